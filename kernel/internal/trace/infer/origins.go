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
	name    string // of a cell, as the read spelt it
	value   history.Value
	time    int   // of the read
	reader  *call // of a cell
	carried bool  // as in record.Ref

	candidate *term // of a rival
	tied      bool
	inPart    bool // it lost to a part of the value only, as b does in 1 + max(a, b)
}

// A source is the same for two uses of one value.
type source struct {
	write *write
	cell  *cell // also set with write
	call  *call
}

// An origin is a term flattened to the cells and calls in it.
type origin struct {
	from, over []*ref
	rivals     []*ref // for each candidate that was not chosen, the first thing that it came from
	unknown    bool
	tested     bool // from is only what conditions read

	// These are for a write, as in record.Write. winner gave the cell its value.
	winner          *term
	kept, continues bool
}

func (o origin) isEmpty() bool { return len(o.from) == 0 && len(o.over) == 0 && !o.unknown }

func (s *analysis) isDerived(w *write) bool { return !s.ofWrite[w].isEmpty() }

// union returns refs with those of more that are new. A new use replaces a carried one.
func (s *analysis) union(refs, more []*ref) []*ref {
	if len(refs) == 0 {
		return more
	}
	refs = slices.Clip(refs)
	for _, x := range more {
		switch at := slices.IndexFunc(refs, func(y *ref) bool { return x.source == y.source }); {
		case at >= 0 && refs[at].carried:
			refs = slices.Concat(refs[:at], []*ref{x}, refs[at+1:])
		case at >= 0:
		case len(refs) < maxRefs:
			refs = append(refs, x)
		default:
			s.shortened = true
			return refs
		}
	}
	return refs
}

func (s *analysis) join(o, part origin) origin {
	if len(part.from) > 0 {
		o.tested = part.tested && (o.tested || len(o.from) == 0)
	}
	o.from, o.over = s.union(o.from, part.from), s.union(o.over, part.over)
	o.rivals = s.union(o.rivals, part.rivals)
	o.unknown = o.unknown || part.unknown || len(o.from) >= maxRefs
	return o
}

// prefer adds a candidate that o was chosen over, and all that it had been chosen over.
func (s *analysis) prefer(o, other origin, candidate *term, tied bool) origin {
	o.over = s.union(s.union(o.over, other.over), other.from)
	rivals := slices.Clip(other.rivals)
	if !tied && slices.ContainsFunc(rivals, func(x *ref) bool { return x.tied }) {
		rivals = changed(rivals, func(x *ref) { x.tied = false }) // with one that has now lost
	}
	isItself := tied && slices.EqualFunc(o.from, other.from, func(x, y *ref) bool { return x.source == y.source })
	if len(other.from) > 0 && !isItself {
		rivals = append(rivals, changed(other.from[:1], func(x *ref) { x.candidate, x.tied, x.inPart = candidate, tied, false })...)
	}
	o.rivals = s.union(o.rivals, rivals)
	return o
}

// without copies only if it must, as the lists of a long run are many and long.
func without(refs []*ref, unwanted func(*ref) bool) []*ref {
	if !slices.ContainsFunc(refs, unwanted) {
		return refs
	}
	return slices.DeleteFunc(slices.Clone(refs), unwanted)
}

func changed(refs []*ref, change func(*ref)) []*ref {
	copies := make([]*ref, len(refs))
	for i, x := range refs {
		copies[i] = new(*x)
		change(copies[i])
	}
	return copies
}

func ofAPart(rivals []*ref) []*ref {
	if !slices.ContainsFunc(rivals, func(x *ref) bool { return !x.inPart }) {
		return rivals
	}
	return changed(rivals, func(x *ref) { x.inPart = true })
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
	if t.Kind == history.Written { // to what is no table's cell, such as a whole row
		return s.originOf(t.Write.Origin)
	}
	// Of a score and the move that gets it, the score says where the pair came from.
	isComputed := func(part *term) bool { return !s.originOf(part).isEmpty() && !s.originOf(part).tested }
	skipsTested := t.Kind == history.List && slices.ContainsFunc(t.Operands, isComputed)
	for _, operand := range t.Operands {
		part := s.originOf(operand)
		if isConversion := t.Kind == history.Operator && t.Symbol == ""; t.PassesOn() == nil && !isConversion {
			part.rivals = ofAPart(part.rivals)
		}
		if !part.tested || !skipsTested {
			o = s.join(o, part)
		}
	}
	switch t.Kind {
	case history.Unknown:
		o.unknown = true
	case history.Opaque:
		o = origin{unknown: len(o.from) > 0 || o.unknown}
	case history.Chosen:
		for i, candidate := range slices.Concat(t.Others, t.Ties) {
			// What was worked out before the call that only tests it is a bound, and no
			// candidate: beta in "if v >= beta { return v }".
			other := s.originOf(candidate)
			if t.Call == nil || slices.ContainsFunc(other.from, func(x *ref) bool { return x.time > t.Call.Began }) {
				o = s.prefer(o, other, candidate, i >= len(t.Others))
			}
		}
	case history.Guarded:
		if o.isEmpty() && s.originOf(t.Whole).isEmpty() {
			o = s.originOfConditions(t)
		}
	}
	return o
}

// refOf returns the cell or call that t is the value of, or nil.
func (s *analysis) refOf(t *term) *ref {
	isInTable := s.tableOf[t.Cell] != nil
	var stored *term
	if t.Kind == history.Loaded {
		stored = t.Operands[0]
	}
	switch {
	case t.Kind == history.Called && t.Call.Function.Recursive:
		return &ref{source: source{call: t.Call}, value: t.Call.Result().Value, time: t.Time} // whole, though t may be a part
	case stored != nil && stored.Kind == history.Written && s.tableOf[stored.Write.Cell] != nil:
		w := stored.Write
		return &ref{source: source{write: w, cell: w.Cell}, name: t.Symbol, value: w.New, time: t.Time, reader: t.Call}
	case t.Kind == history.Unwritten && isInTable,
		t.Kind == history.Loaded && isInTable && s.originOf(stored).isEmpty(): // as after t := []int{a[0], a[1]}
		return &ref{source: source{cell: t.Cell}, name: t.Symbol, value: t.Value, time: t.Time, reader: t.Call}
	}
	return nil
}

func (s *analysis) originOfConditions(guarded *term) (o origin) {
	// What went into a recursive call's arguments chose its state, and not its value.
	caller := guarded.Call.InTree()
	isNoSource := func(x *ref) bool { return caller != nil && x.time < caller.Began || s.isBookkeeping(x) }
	for _, condition := range guarded.Others {
		read := s.originOf(condition)
		read.from, read.over = without(read.from, isNoSource), without(read.over, isNoSource)
		read.rivals = nil // a test that failed is no candidate
		o = s.join(o, read)
	}
	o.tested = len(o.from) > 0
	return o
}

// isBookkeeping reports whether x is a recursive call's look at its own position, or
// at a cell that no call has filled. Neither is a source of the value that it goes
// on to compute.
func (s *analysis) isBookkeeping(x *ref) bool {
	if x.cell == nil || x.reader.InTree() == nil {
		return false
	}
	if x.write == nil || s.inPosition(x.cell) {
		return true
	}
	return x.write.Call.InTree() == nil && len(s.originOf(x.write.Origin).from) == 0
}

func (s *analysis) findOrigins() {
	latestInTable, latestInCell := map[*table]*write{}, map[*cell]*write{}
	for _, w := range s.writes {
		t := s.tableOf[w.Cell]
		s.ofWrite[w] = s.originOfWrite(w, latestInCell[w.Cell], continues(latestInTable[t], w))
		latestInTable[t], latestInCell[w.Cell] = w, w
		for part := w.Origin; part.IsTraced() && s.refOf(part) == nil && !w.Declined; part = part.PassesOn() {
			if s.storedBy[part.Time] == nil && !w.Appended && !t.isOfVariables() {
				s.storedBy[part.Time] = w
			}
		}
	}
}

// holderOf returns the write that stored the same evaluation as t, or nil.
func (s *analysis) holderOf(t *term) *write {
	for part := t; part.IsTraced() && s.refOf(part) == nil; part = part.PassesOn() {
		if w := s.storedBy[part.Time]; w != nil && w.New.Text == t.Value.Text {
			return w
		}
	}
	return nil
}

// continues reports whether w goes on with the work of its table's previous write.
func continues(previous, w *write) bool {
	outermostLoop := func(pass *history.Pass) (loop int) {
		for ; pass != nil; pass = pass.Outer {
			loop = pass.Loop
		}
		return loop
	}
	return previous != nil && previous.Cell == w.Cell && previous.Call.InTree() == w.Call.InTree() &&
		outermostLoop(previous.Pass) == outermostLoop(w.Pass)
}

// originOfWrite replaces the cell's own earlier value by what that came from, unless an
// earlier sweep shows that value.
func (s *analysis) originOfWrite(w, previous *write, continues bool) origin {
	direct := s.originOf(w.Origin)
	if direct.tested && s.inPosition(w.Cell) {
		direct = origin{} // a move is not a result of the moves that were tried before it
	}
	isOwn := func(x *ref) bool { return x.cell == w.Cell }
	earlier := func(x *ref) origin {
		o := s.ofWrite[x.write]
		if x.write == writeBefore(w.Cell, w.Time) {
			o = s.ofWrite[previous] // which has what was declined since
		}
		if !continues {
			o.from, o.over, o.rivals = changed(o.from, func(x *ref) { x.carried = true }), nil, nil
		}
		return o
	}
	o := direct
	isOwnRival := func(x *ref) bool { return isOwn(x) && x.candidate.Winner().Kind != history.Operator }
	o.from, o.over, o.rivals = without(o.from, isOwn), without(o.over, isOwn), without(o.rivals, isOwnRival)
	o.tested = o.tested && len(o.from) > 0
	if at := slices.IndexFunc(direct.from, isOwn); at >= 0 && !direct.tested {
		own := direct.from[at]
		kept := len(direct.from) == 1 && own.value.Text == w.New.Text && w.Origin.Winner().Kind != history.Operator
		if t := s.tableOf[w.Cell]; !kept && t.sweepHolding(own) < t.sweepOf(w.Time) {
			o.from = direct.from
		} else if before := earlier(own); kept {
			o = s.join(before, o)
		} else if !before.tested { // a sum does not come from the tests that led to its first 0
			before.rivals = ofAPart(before.rivals)
			o = s.join(before, o)
		}
		o.kept = kept
	}
	if !o.kept || o.winner == nil || !continues {
		o.winner = &term{Kind: history.Chosen, Traced: true, Operands: []*term{w.Origin}, Value: w.New}
	}
	if at := slices.IndexFunc(direct.rivals, isOwnRival); at >= 0 {
		own := direct.rivals[at]
		replaced, candidate := earlier(own), own.candidate
		if continues && replaced.winner != nil && candidate.Value.Text == w.Old.Text {
			candidate = replaced.winner
		}
		if o = s.prefer(o, replaced, candidate, own.tied); own.inPart {
			o.rivals = ofAPart(o.rivals)
		}
	}
	o.continues = continues
	return o
}

// settled orders the losers as they were read, and drops those that also won.
func (o origin) settled() origin {
	alsoWon := func(x *ref) bool {
		return slices.ContainsFunc(o.from, func(winner *ref) bool { return winner.cell == x.cell && winner.call == x.call })
	}
	o.over = slices.DeleteFunc(slices.Clone(o.over), alsoWon)
	slices.SortStableFunc(o.over, func(x, y *ref) int { return x.time - y.time })
	return o
}
