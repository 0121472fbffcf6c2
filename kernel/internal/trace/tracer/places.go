package tracer

import (
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/gamebook/gamebook/kernel/internal/trace/history"
	"github.com/gamebook/gamebook/kernel/internal/trace/probe"
)

// place is a variable, or a part of one.
type place struct {
	value reflect.Value // addressable; for a map's element, a copy that stands for it
	name  string
	cell  *cell
	// inherited is the origin of what is there if nothing has been stored: that of
	// the call that returned the whole slice, say.
	inherited    *term
	container    string   // the name before the first index
	indexes      []string // as they were written
	absent       bool     // the map has no such key
	isBehindCell bool     // it was reached by a pointer in a cell, and so comes from that cell
	isCut        bool     // name is that of the whole slice, not of this part of it
	// refresh brings the copy of a map's element up to date.
	refresh func()
}

func (*place) Opaque() {}

// indexedBy returns the container and the indexes of an element of p.
func (p *place) indexedBy(source string) (container string, indexes []string) {
	if p.cell == nil {
		return p.name, []string{source}
	}
	return p.container, append(slices.Clip(p.indexes), source)
}

func (a *activation) Var(name string, pointer any) probe.Value {
	return &place{value: reflect.ValueOf(pointer).Elem(), name: name}
}

// placeOf puts a value that is in no variable, such as a call's result, in one.
func (a *activation) placeOf(x probe.Value) *place {
	if p, ok := x.(*place); ok {
		return p
	}
	t := x.(*term)
	name := t.Symbol
	if t.Kind != history.Loaded && t.Kind != history.Unwritten {
		name = "(…)"
	}
	return &place{value: copyOf(t.Live.Value), name: name, inherited: t, isCut: true}
}

func (a *activation) Cut(container probe.Value, part any) probe.Value {
	p := a.containerAt(container)
	a.rowAt(p)
	var origin *term
	if !hasParts(p.value) {
		origin = a.originAt(p, unshown)
	}
	cut := a.newTerm(term{Kind: history.Loaded, Symbol: p.name, Operands: []*term{origin}})
	return a.withValue(reflect.ValueOf(part), cut)
}

func copyOf(v reflect.Value) reflect.Value {
	copied := reflect.New(v.Type()).Elem()
	copied.Set(v)
	return copied
}

// unlocked lets a lower-case field be used like any other value.
func unlocked(field reflect.Value) reflect.Value {
	return reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Elem()
}

func (a *activation) Deref(pointer probe.Value) probe.Value { return a.containerAt(pointer) }

// containerAt is placeOf, but follows a pointer, as p.x and p[i] do.
func (a *activation) containerAt(x probe.Value) *place {
	p := a.placeOf(x)
	if p.value.Kind() != reflect.Pointer {
		return p
	}
	// A cell and its first field share an address.
	if element := a.pointedAt[p.value.UnsafePointer()]; element != nil && element.value.Type() == p.value.Type().Elem() {
		return element
	}
	return &place{value: p.value.Elem(), name: p.name, inherited: a.originAt(p, unshown), isBehindCell: p.cell != nil}
}

func (a *activation) Address(x probe.Value) probe.Value {
	p := a.placeOf(x)
	if p.cell != nil {
		a.pointedAt[p.value.Addr().UnsafePointer()] = p
	} else if p.value.Kind() == reflect.Struct { // as for &T{…}
		return a.withValue(p.value.Addr(), a.load(p))
	}
	return a.Input(p.value.Addr().Interface())
}

func (a *activation) Field(x probe.Value, number int) probe.Value {
	p := a.containerAt(x)
	name := "." + p.value.Type().Field(number).Name
	field := &place{
		value: unlocked(p.value.Field(number)), name: p.name + name, container: p.container, indexes: p.indexes,
		inherited: a.part(a.inheritedAt(p, unshown), number), absent: p.absent, isBehindCell: p.isBehindCell,
	}
	if c := p.cell; c != nil {
		field.cell = a.cellIn(c.row, cellKey{c.index, c.Field + name})
	}
	return field
}

func (a *activation) Index(container probe.Value, index any, source string, reads ...probe.Value) probe.Value {
	a.readAll(reads)
	p := a.containerAt(container)
	key := reflect.ValueOf(index)
	if p.value.Kind() == reflect.Map {
		return a.entry(p, key, source)
	}
	a.noticeWord(p.value, source)
	i := int(key.Convert(reflect.TypeFor[int]()).Int())
	if p.value.Kind() == reflect.String {
		return a.withValue(p.value.Index(i), a.newTerm(term{Kind: history.Opaque, Operands: []*term{a.originAt(p, unshown)}}))
	}
	element := &place{value: p.value.Index(i), name: p.name + "[" + strconv.Itoa(i) + "]"}
	element.container, element.indexes = p.indexedBy(source)
	if p.value.Kind() == reflect.Array {
		element.inherited = a.part(a.inheritedAt(p, unshown), i)
	} else {
		element.inherited = a.originAt(p, unshown)
	}
	known, offset := a.rowAt(p)
	if p.isCut && offset > 0 {
		element.name = p.name + "[" + strconv.Itoa(offset+i) + "]"
	}
	element.cell = a.cellIn(known, cellKey{index: offset + i})
	return element
}

func (a *activation) entry(p *place, key reflect.Value, source string) *place {
	mapType := p.value.Type()
	if key.IsValid() {
		key = key.Convert(mapType.Key()) // a constant has its default type
	} else {
		key = reflect.Zero(mapType.Key())
	}
	entry := &place{
		value: reflect.New(mapType.Elem()).Elem(), name: p.name + "[" + quoted(key).Text + "]",
		inherited: a.originAt(p, unshown),
	}
	entry.container, entry.indexes = p.indexedBy(source)
	if known, _ := a.rowAt(p); known != nil {
		entry.cell = a.cellIn(known, cellKey{index: key.Interface()})
		if !entry.cell.standIn.IsValid() {
			entry.cell.standIn = entry.value
		}
		entry.value = entry.cell.standIn
	}
	whole := copyOf(p.value)
	entry.refresh = func() {
		found := whole.MapIndex(key)
		entry.absent = !found.IsValid()
		if entry.absent {
			entry.value.SetZero()
		} else {
			entry.value.Set(found)
		}
	}
	entry.refresh()
	return entry
}

// noticeWord notes a string whose letters an index picks, as in a[i-1].
func (a *activation) noticeWord(v reflect.Value, source string) {
	text, isText := textOf(v)
	// An index into "naïve" counts bytes, not letters, and a []int32 may hold numbers.
	if !isText || utf8.RuneCountInString(text) != v.Len() || v.Kind() == reflect.Slice && !a.run.HasCharacters {
		return
	}
	name, shifted := strings.CutSuffix(source, "-1")
	found := history.Word{Text: text}
	if shifted {
		found.Shift = 1
	}
	key := history.IndexName{Function: a.call.Function, Name: name}
	if before, seen := a.run.Words[key]; seen && before != found {
		found.Text = ""
	}
	a.run.Words[key] = found
}
