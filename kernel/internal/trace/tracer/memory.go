package tracer

import (
	"cmp"
	"reflect"
	"strconv"

	"github.com/gamebook/gamebook/kernel/internal/trace/history"
	"github.com/gamebook/gamebook/kernel/internal/trace/probe"
)

// maxFollowedSize is the size in bytes of the largest array or struct whose parts
// keep their origins when it is copied.
const maxFollowedSize = 4096

// shadow is the origin of the value at an address. A struct or an array has one
// for each of its parts.
type shadow struct {
	origin *term
	mark   string // the identity of the value that was stored
}

func hasParts(v reflect.Value) bool { return v.Kind() == reflect.Struct || v.Kind() == reflect.Array }

func countParts(v reflect.Value) int {
	if v.Kind() == reflect.Struct {
		return v.NumField()
	}
	return v.Len()
}

func partOf(v reflect.Value, i int) reflect.Value {
	if v.Kind() != reflect.Struct {
		return v.Index(i)
	}
	if !v.CanAddr() {
		v = copyOf(v)
	}
	return unlocked(v.Field(i))
}

func partName(v reflect.Value, i int) string {
	if v.Kind() == reflect.Struct {
		return "." + v.Type().Field(i).Name
	}
	return "[" + strconv.Itoa(i) + "]"
}

// load reads a place.
func (a *activation) load(p *place) *term {
	a.rowAt(p) // so that "row := t[i]" is known to be a row of t
	value := valueOf(p.value)
	var t *term
	switch {
	case !hasParts(p.value):
		t = a.originAt(p, value)
	case p.value.Type().Size() > maxFollowedSize:
		return a.withValue(p.value, a.unknown())
	default:
		parts := make([]*term, countParts(p.value))
		for i := range parts {
			parts[i] = a.load(a.partAt(p, i))
		}
		t = a.newTerm(term{Kind: history.List, Operands: parts, Symbol: p.name})
	}
	if t == nil || t == p.inherited || t.Kind == history.Opaque {
		t = a.newTerm(term{Kind: history.Loaded, Symbol: p.name, Operands: []*term{t}})
	}
	t.Value, t.Live.Value, t.Live.Location = value, copyOf(p.value), p.value
	if c := p.cell; c != nil {
		t.Cell, c.FirstRead, c.LastRead = &c.Cell, cmp.Or(c.FirstRead, t.Time), t.Time
		c.LastReadIn = a.passAt(len(a.loops))
		if !p.absent {
			c.noteFirst(p.value, value)
		}
	}
	return t
}

func (a *activation) partAt(p *place, i int) *place {
	if p.value.Kind() == reflect.Struct {
		return a.Field(p, i).(*place)
	}
	return a.Index(p, i, "").(*place)
}

// originAt returns the origin of the value, without parts, that is at p. It may be nil.
func (a *activation) originAt(p *place, value history.Value) *term {
	s, found := a.shadows[p.value.Addr().UnsafePointer()]
	if !found || p.absent || p.isBehindCell || p.value.Type().Size() == 0 {
		return a.inheritedAt(p, value)
	}
	t := a.newTerm(term{Kind: history.Loaded, Symbol: p.name, Value: value, Call: a.call, Operands: []*term{s.origin}})
	if p.cell != nil {
		t.Cell = &p.cell.Cell
	}
	if s.mark == identityOf(p.value) {
		return t
	}
	// Code that is not traced has changed it, perhaps by moving another cell's value here, as a sort does.
	if p.cell != nil {
		p.cell.Row.Disturbed, t = true, cmp.Or(p.cell.row.content, t)
	}
	return a.newTerm(term{Kind: history.Opaque, Operands: []*term{t}})
}

func (a *activation) inheritedAt(p *place, value history.Value) *term {
	if p.cell == nil {
		return p.inherited
	}
	if value.Text == "" && hasParts(p.value) {
		value = valueOf(p.value)
	}
	return a.newTerm(term{
		Kind: history.Unwritten, Traced: true, Cell: &p.cell.Cell, Call: a.call,
		Symbol: p.name, Value: value, Operands: []*term{p.inherited},
	})
}

// unshown is for the origin of a container, whose own value no picture shows.
var unshown history.Value

// initialise is store for a new variable, which has no shadows to remove.
func (r *recorder) initialise(v reflect.Value, t *term) {
	if t.IsTraced() {
		r.store(v, t)
	}
}

// store records t as the origin of what v now holds.
func (r *recorder) store(v reflect.Value, t *term) {
	if hasParts(v) {
		for i := 0; i < countParts(v) && !probe.Full.Load(); i++ {
			r.store(partOf(v, i), r.part(t, i))
		}
		return
	}
	if t = r.spread(v, t); t.IsTraced() {
		r.spend()
		r.shadows[v.Addr().UnsafePointer()] = shadow{t, identityOf(v)}
	} else {
		delete(r.shadows, v.Addr().UnsafePointer())
	}
}

// spread gives the elements of []T{…} their own origins. It returns what is left as the origin of v.
func (r *recorder) spread(v reflect.Value, t *term) *term {
	if !t.IsTraced() || v.Kind() != reflect.Slice {
		return t
	}
	literal := t
	for literal != nil && (literal.Kind == history.Guarded || literal.Kind == history.Called) {
		literal = literal.PassesOn()
	}
	if literal == nil || literal.Kind != history.List {
		return t
	}
	for i := range min(v.Len(), len(literal.Operands)) {
		r.initialise(v.Index(i), literal.Operands[i])
	}
	return r.newTerm(term{})
}
