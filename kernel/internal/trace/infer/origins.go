package infer

import (
	"slices"

	"github.com/gamebook/gamebook/kernel/internal/trace/history"
)

// maxRefs bounds each list in an origin. A running sum could otherwise make the
// record grow with the square of the run.
const maxRefs = 128

// A ref is one use of a table's cell, or of a call in the tree.
type ref struct {
	source
	name     string // of a cell, as the read spelt it
	value    history.Value
	time     int    // of the read
	reader   *call  // of a cell
	returned *term  // the part of a call's result, though value is all of it
	seen     *write // which made the value or, if later than write, kept it
}

// isOldAt reports whether x's cell had been overwritten by the time of a write, which may be nil.
func (x *ref) isOldAt(w *write) bool {
	return w != nil && writeBefore(x.cell, w.Time) != writeBefore(x.cell, x.time)
}

// A source is the same for two uses of one value.
type source struct {
	write *write
	cell  *cell // also set with write
	call  *call
	part  string // of the call's result, as in ".sum"
}

// An origin is a term flattened to the cells and calls in it.
type origin struct {
	from, over []*ref
	rivals     []rival
	unknown    bool
	tested     bool // from is only what conditions read
}

// A rival is a candidate for a whole value that has a cell or a call in it, and lost.
type rival struct {
	*term
	inMax bool // or else in a min
}

func (o origin) isEmpty() bool { return len(o.from) == 0 && len(o.over) == 0 && !o.unknown }

func sameSource(x, y *ref) bool { return x.source == y.source }

// union returns items with those of more that are new, up to maxRefs in all.
func union[T any](items, more []T, same func(x, y T) bool) []T {
	if len(items) == 0 {
		return more
	}
	items = slices.Clip(items)
	for _, x := range more {
		if len(items) < maxRefs && !slices.ContainsFunc(items, func(y T) bool { return same(x, y) }) {
			items = append(items, x)
		}
	}
	return items
}

// without copies only if it must, as the lists of a long run are many and long.
func without[T any](items []T, unwanted func(T) bool) []T {
	if !slices.ContainsFunc(items, unwanted) {
		return items
	}
	return slices.DeleteFunc(slices.Clone(items), unwanted)
}

func (o origin) join(part origin) origin {
	if len(part.from) > 0 {
		o.tested = part.tested && (o.tested || len(o.from) == 0)
	}
	o.from, o.over = union(o.from, part.from, sameSource), union(o.over, part.over, sameSource)
	o.unknown = o.unknown || part.unknown || len(o.from) >= maxRefs
	return o
}

// prefer adds a candidate that o was chosen over, and all that it had been chosen over. Those
// are no rivals if they lost the other way, as c does in min(a, max(b, c)).
func (o origin) prefer(candidate rival, other origin) origin {
	o.over = union(union(o.over, other.over, sameSource), other.from, sameSource)
	losers := without(other.rivals, func(r rival) bool { return r.inMax != candidate.inMax })
	if len(other.from) > 0 {
		losers = append(slices.Clip(losers), candidate)
	}
	o.rivals = union(o.rivals, losers, func(x, y rival) bool { return x.Time == y.Time })
	return o
}

func (s *analysis) originOf(t *term) origin {
	if !t.IsTraced() {
		return origin{}
	}
	o, done := s.ofTerm[t]
	if !done {
		o = s.flatten(t)
		s.ofTerm[t] = o
	}
	return o
}

func (s *analysis) flatten(t *term) (o origin) {
	if x := s.refOf(t); x != nil {
		return origin{from: []*ref{x}}
	}
	if t.Kind == history.Written {
		if s.tableOf[t.Write.Cell] != nil && !s.steps[t.Write].isInterim {
			return origin{} // it is input
		}
		return s.originOf(t.Operands[0])
	}
	// Of a score and the move that gets it, the score says where the pair came from.
	isComputed := func(part *term) bool { return !s.originOf(part).isEmpty() && !s.originOf(part).tested }
	skipsTested := t.Kind == history.List && slices.ContainsFunc(t.Operands, isComputed)
	for _, operand := range t.Operands {
		if part := s.originOf(operand); !part.tested || !skipsTested {
			o = o.join(part)
		}
	}
	o.rivals = s.originOf(t.PassesOn()).rivals
	switch t.Kind {
	case history.Unknown:
		o.unknown = true
	case history.Opaque:
		o = origin{unknown: len(o.from) > 0 || o.unknown}
	case history.Chosen:
		for _, candidate := range t.Others {
			o = o.prefer(rival{candidate, t.IsMax}, s.originOf(candidate))
		}
	case history.Guarded:
		o = s.originUnder(t, o)
	}
	return o
}

// refOf returns the cell or call that t is the value of, or nil.
func (s *analysis) refOf(t *term) *ref {
	if t.Kind == history.Called && t.Call.Function.Recursive {
		return &ref{source: source{call: t.Call, part: t.Symbol}, returned: t.Operands[0], value: t.Call.Result().Value, time: t.Time}
	}
	var w *write // whose value t read
	var maker *call
	if t.Kind == history.Loaded && t.Operands[0] != nil && t.Operands[0].Write != nil {
		w, maker = t.Operands[0].Write, t.Operands[0].Write.Call.InTree()
	}
	isInput := w != nil && w.HasParts && s.tableOf[w.Cell].isInput(t.Time)
	switch {
	case s.steps[w].isInterim && maker == t.Call.InTree():
	case isInput && t.Cell == w.Cell:
	case w != nil && s.tableOf[w.Cell] != nil && !isInput:
		name := t.Symbol
		if t.Cell == nil || t.Cell.Field != w.Cell.Field { // it read a part
			name = w.Name
		}
		return &ref{source: s.makerOf(w), seen: w, name: name, value: w.New, time: t.Time, reader: t.Call}
	case maker != nil && maker.Returned && maker.Ended < t.Time && !isInput: // a list that it made to return
		return &ref{source: source{call: maker, part: "[" + w.Cell.Key[0].Text + "]"}, returned: w.Origin, value: maker.Result().Value, time: t.Time}
	case s.tableOf[t.Cell] == nil:
	case t.Kind == history.Unwritten,
		t.Kind == history.Loaded && s.originOf(t.Operands[0]).isEmpty(): // as after t := []int{a[0], a[1]}
		return &ref{source: source{cell: t.Cell}, name: t.Symbol, value: t.Value, time: t.Time, reader: t.Call}
	}
	return nil
}

// isInput reports whether a table had been finished by some time, and had only been filled
// in, as a list of items or edges is.
func (t *table) isInput(time int) bool {
	return t != nil && t.weight == 0 && t.lastWrite().Time < time
}
