package tracer

import (
	"reflect"
	"slices"

	"github.com/gamebook/gamebook/kernel/internal/trace/history"
	"github.com/gamebook/gamebook/kernel/internal/trace/probe"
)

type term = history.Term

func (r *recorder) newTerm(t term) *term {
	r.spend()
	t.Time = r.tick()
	t.Traced = t.Traced || slices.ContainsFunc(t.Operands, (*term).IsTraced) || slices.ContainsFunc(t.Others, (*term).IsTraced)
	return &t
}

func (r *recorder) unknown() *term { return r.newTerm(term{Kind: history.Unknown, Traced: true}) }

// withValue returns a copy of t that came to v.
func (r *recorder) withValue(v reflect.Value, t *term) *term {
	r.spend()
	changed := *t
	changed.Live.Value, changed.Value = v, valueOf(v)
	return &changed
}

// withValueOf gives fresh, which nothing uses yet, the value of t.
func withValueOf(t, fresh *term) *term {
	fresh.Live.Value, fresh.Value = t.Live.Value, t.Value
	return fresh
}

func identityOfTerm(t *term) string {
	if t.Live.Value.IsValid() {
		return identityOf(t.Live.Value)
	}
	return t.Value.Text
}

func isTrue(t *term) bool { return t.Live.Value.Kind() == reflect.Bool && t.Live.Value.Bool() }

// part returns the origin of the i-th field or element of t, or nil.
func (r *recorder) part(t *term, i int) *term {
	if !t.IsTraced() {
		return nil
	}
	switch t.Kind {
	case history.List:
		if i < len(t.Operands) {
			return t.Operands[i]
		}
		return nil
	case history.Loaded, history.Written, history.Unwritten, history.Called, history.Chosen, history.Guarded:
		r.spend()
		narrowed := *t
		narrowed.Operands = []*term{r.part(t.Operands[0], i)}
		if t.Live.Value.IsValid() && hasParts(t.Live.Value) && i < countParts(t.Live.Value) {
			narrowed.Live.Value = partOf(t.Live.Value, i)
			narrowed.Value = valueOf(narrowed.Live.Value)
			if t.Kind == history.Called {
				narrowed.Symbol += partName(t.Live.Value, i)
			}
		}
		return &narrowed
	}
	return t
}

func (a *activation) read(x probe.Value) *term {
	switch x := x.(type) {
	case *term:
		return x
	case *place:
		return a.load(x)
	case awaited:
		return a.read(a.Returned(x.slot, x.i))
	}
	return a.newTerm(term{})
}

func (a *activation) readAll(values []probe.Value) []*term {
	terms := make([]*term, len(values))
	for i, x := range values {
		terms[i] = a.read(x)
	}
	return terms
}

func (a *activation) Input(value any) probe.Value {
	return a.withValue(reflect.ValueOf(value), &term{Time: a.tick()})
}

func (a *activation) Unknown() probe.Value { return a.unknown() }

func (a *activation) Is(value any, x probe.Value) probe.Value {
	return a.withValue(reflect.ValueOf(value), a.read(x))
}

func (a *activation) Keep(slot int, value any) {
	k := &kept{value: value}
	if before := a.slots[slot]; before != nil {
		k.call = before.call
	}
	a.slots[slot] = k
	if !probe.Full.Load() {
		k.term = a.withValue(reflect.ValueOf(value), a.unknown()) // until it is explained
	}
}

func (a *activation) Explain(slot int, origin probe.Value) {
	k := a.slots[slot]
	explained := *a.spread(k.term.Live.Value, a.read(origin))
	k.term = withValueOf(k.term, &explained)
}

func (a *activation) Kept(slot int) probe.Value {
	k := a.slots[slot]
	if k.term == nil {
		return a.Input(k.value) // the record is full
	}
	return k.term
}

func (a *activation) Recall(slot int) any { return a.slots[slot].value }

func (a *activation) Op(symbol string, operands ...probe.Value) probe.Value {
	return a.newTerm(term{Kind: history.Operator, Symbol: symbol, Operands: a.readAll(operands)})
}

func (a *activation) Apply(name string, arguments ...probe.Value) probe.Value {
	return a.newTerm(term{Kind: history.Applied, Symbol: name, Operands: a.readAll(arguments)})
}

// Convert leaves out a conversion that changes no number, as those in int(math.Max(float64(a), …)).
func (a *activation) Convert(typeName string, result, x probe.Value) probe.Value {
	from := a.read(x)
	if a.read(result).Value.Number == from.Value.Number {
		return from
	}
	return a.Apply(typeName, from)
}

func (a *activation) List(parts ...probe.Value) probe.Value {
	return a.newTerm(term{Kind: history.List, Operands: a.readAll(parts)})
}

func (a *activation) Untraced(inputs ...probe.Value) probe.Value {
	return a.untraced(a.readAll(inputs))
}

func (a *activation) untraced(inputs []*term) *term {
	for _, t := range inputs {
		if known, _ := a.rowOf(t.Live.Value, nil); known != nil && known.content != nil {
			return a.unknown()
		}
	}
	return a.newTerm(term{Kind: history.Opaque, Operands: inputs})
}

// Logic treats the operand that settles the matter as a winner: a true one for ||,
// a false one for &&.
func (a *activation) Logic(symbol string, left, right int) probe.Value {
	settles := symbol == "||"
	choice := term{Kind: history.Chosen, Symbol: symbol, IsMax: settles}
	for _, slot := range []int{left, right} {
		operand := a.slots[slot].term
		if isTrue(operand) == settles {
			choice.Operands = []*term{operand}
			return a.newTerm(choice)
		}
		choice.Others = append(choice.Others, operand)
	}
	return a.newTerm(term{Kind: history.Operator, Symbol: symbol, Operands: choice.Others})
}

func (a *activation) Extreme(slot int, isMax bool, candidates ...probe.Value) probe.Value {
	result, choice := a.slots[slot].term, term{Kind: history.Chosen, IsMax: isMax}
	if len(candidates) == 1 && a.placeOf(candidates[0]).value.Kind() == reflect.Slice {
		slice := a.placeOf(candidates[0])
		for candidates = nil; len(candidates) < slice.value.Len() && !probe.Full.Load(); {
			candidates = append(candidates, a.Index(slice, len(candidates), ""))
		}
	}
	for _, t := range a.readAll(candidates) {
		if choice.Operands == nil && identityOfTerm(t) == identityOfTerm(result) {
			choice.Operands = []*term{t}
		} else {
			choice.Others = append(choice.Others, t)
		}
	}
	if choice.Operands == nil {
		return a.unknown()
	}
	return a.newTerm(choice)
}
