package tracer

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/gamebook/gamebook/kernel/internal/trace/history"
	"github.com/gamebook/gamebook/kernel/internal/trace/probe"
)

// awaited is the result of a call that has not been made yet.
type awaited struct{ slot, i int }

func (awaited) Opaque() {}

func (a *activation) WillReturn(slot, i int) probe.Value { return awaited{slot, i} }

func (a *activation) Assign(site probe.Site, target, x probe.Value) {
	if _, isAwaited := x.(awaited); !isAwaited {
		x = a.read(x) // before the statement changes it
	}
	if target == nil {
		number := len(a.afterStore)
		a.afterStore = append(a.afterStore, func(declared []probe.Value) {
			a.assign(site, declared[number].(*place), a.read(x), reflect.Value{})
		})
		return
	}
	p, isPlace := target.(*place)
	if !isPlace { // such as a library's variable
		return
	}
	var old reflect.Value
	isSmallArray := p.value.Kind() == reflect.Array && p.value.Type().Size() <= maxFollowedSize
	if !p.absent && (p.cell != nil || !hasParts(p.value) || isSmallArray) {
		old = copyOf(p.value)
	}
	a.afterStore = append(a.afterStore, func([]probe.Value) {
		if p.refresh != nil {
			p.refresh()
		}
		a.assign(site, p, a.read(x), old)
	})
}

func (a *activation) Stored(declared ...probe.Value) {
	steps := a.afterStore
	a.afterStore = nil
	for _, step := range steps {
		step(declared)
	}
}

// assign records that p has just been given a value in place of old, which is missing
// if p is new.
func (a *activation) assign(site probe.Site, p *place, origin *term, old reflect.Value) {
	w := &history.Write{Name: p.name, Container: p.container, Indexes: p.indexes, Origin: origin}
	if old.IsValid() {
		w.Old = valueOf(old)
	}
	if p.cell == nil && old.Kind() != reflect.Array {
		a.store(p.value, a.noteChange(site, p.value, w))
		a.dropCells(site, p, old)
		return
	}
	if stored, _ := a.rowAt(p); stored != nil && p.value.Kind() != reflect.Array {
		stored.Since = cmp.Or(stored.Since, a.tick())
		if stored.content != nil && a.call.InTree() == nil { // only a call's list is followed from its elements
			origin = a.newTerm(term{Kind: history.List, Operands: []*term{origin, stored.content}})
		}
	}
	if made := origin.Winner(); made.Kind == history.Applied && made.Symbol == "make" { // a row, not a value
		a.store(p.value, nil)
		return
	}
	if a.isWrittenInParts(p.value) && !p.absent {
		for i := 0; i < countParts(p.value) && !probe.Full.Load(); i++ {
			var oldPart reflect.Value
			if old.IsValid() {
				oldPart = partOf(old, i)
			}
			a.assign(site, a.partAt(p, i), cmp.Or(a.part(origin, i), a.read(nil)), oldPart)
		}
		return
	}
	if a.call.InTree() != nil { // as in "memo[n] = false" after every move has failed
		origin = a.under(origin, true, a.passed)
	}
	w.Cell, w.Origin = &p.cell.Cell, origin
	if old.IsValid() {
		p.cell.noteFirst(old, w.Old)
	}
	if !p.absent {
		w.New, w.HasParts = valueOf(p.value), !isPlain(p.value)
	}
	if !a.addWrite(site, w) {
		probe.Skipped.Add(1)
		return
	}
	if p.cell.Writes == nil {
		a.writtenCells = append(a.writtenCells, p.cell)
	}
	p.cell.Writes = append(p.cell.Writes, w)
	p.cell.row.content = a.newTerm(term{Kind: history.Opaque, Operands: []*term{p.cell.row.content, origin}})
	a.store(p.value, a.written(w))
}

func (r *recorder) written(w *history.Write) *term {
	return r.newTerm(term{Kind: history.Written, Traced: true, Write: w, Value: w.New, Operands: []*term{w.Origin}})
}

// dropCells empties the cells that "list = list[:n]" cuts off, if append had made them.
func (a *activation) dropCells(site probe.Site, p *place, old reflect.Value) {
	if old.Kind() != reflect.Slice || old.UnsafePointer() != p.value.UnsafePointer() {
		return
	}
	for i := p.value.Len(); i < old.Len() && !probe.Full.Load(); i++ {
		element := a.partAt(&place{value: old, name: p.name}, i)
		if writes := element.cell.Writes; writes != nil && writes[0].Appended {
			element.absent, element.cell.Row.Disturbed = true, element.cell.Row.Disturbed || element.cell.Row.Home != nil
			a.assign(site, element, a.read(nil), element.value)
		}
	}
}

// isWrittenInParts is true of an array, so that "t[0] = [2]int{a, b}" is a write to each element,
// and of a struct that has a table for each field, as the code also assigns t[i].cost.
func (r *recorder) isWrittenInParts(v reflect.Value) bool {
	isAssigned := func(name string) bool { return v.FieldByName(name).IsValid() }
	return v.Kind() == reflect.Array || v.Kind() == reflect.Struct && slices.ContainsFunc(strings.Fields(r.cell.Fields), isAssigned)
}

// addWrite completes w, and reports whether there was room for it.
func (a *activation) addWrite(site probe.Site, w *history.Write) bool {
	if len(a.run.Writes) >= maxWrites {
		probe.Full.Store(true)
		return false
	}
	a.run.Writes = append(a.run.Writes, a.completed(site, w))
	return true
}

func (a *activation) completed(site probe.Site, w *history.Write) *history.Write {
	w.Call, w.Site, w.Time, w.Origin = a.call, a.at(site), a.tick(), new(*w.Origin)
	w.Origin.Value = w.New
	return w
}

func (a *activation) Append(site probe.Site, slice probe.Value, elements ...probe.Value) {
	p, origins := slice.(*place), a.readAll(elements)
	if p.cell != nil { // a list in a table is one value
		operands := append([]*term{a.load(p)}, origins...)
		a.Assign(site, p, a.newTerm(term{Kind: history.Applied, Symbol: "append", Operands: operands}))
		return
	}
	before, inherited := copyOf(p.value), a.originAt(p, unshown)
	if a.call.InTree() != nil { // the list may be what a call returns
		inherited = a.newTerm(term{Kind: history.Applied, Symbol: "append", Operands: append([]*term{inherited}, origins...)})
	}
	a.afterStore = append(a.afterStore, func([]probe.Value) {
		a.move(before, p.value)
		a.store(p.value, inherited)
		count := len(a.run.Writes)
		for i, origin := range origins {
			a.assign(site, a.partAt(p, before.Len()+i), origin, reflect.Value{})
		}
		// One row of cells cannot show a queue, or the lists of several variables that share an array.
		list, offset := a.rowAt(p)
		for _, w := range a.run.Writes[count:] {
			variable := p.value.Addr().UnsafePointer()
			list.grownIn = cmp.Or(list.grownIn, variable)
			w.Appended, w.Cell.Row.Disturbed = true, w.Cell.Row.Disturbed || offset > 0 || list.grownIn != variable
		}
	})
}

// move follows a slice that append has copied to a larger array.
func (r *recorder) move(from, to reflect.Value) {
	if from.UnsafePointer() == to.UnsafePointer() {
		return
	}
	if known, offset := r.rowOf(from, nil); known != nil && offset == 0 {
		key, end := keysOf(to)
		known.base, r.rows[key], r.rowEnds[end] = key.base, known, known
	}
	r.copyElements(from, to)
}

// copyElements gives the first elements of one slice the origins of all of another's.
func (r *recorder) copyElements(from, to reflect.Value) {
	for i := 0; i < from.Len() && !probe.Full.Load(); i++ {
		r.copyShadows(from.Index(i), to.Index(i))
	}
}

func (r *recorder) copyShadows(from, to reflect.Value) {
	if hasParts(from) {
		for i := range countParts(from) {
			r.copyShadows(partOf(from, i), partOf(to, i))
		}
	} else if s, found := r.shadows[from.Addr().UnsafePointer()]; found {
		r.spend()
		r.shadows[to.Addr().UnsafePointer()] = s
	} else {
		delete(r.shadows, to.Addr().UnsafePointer())
	}
}

func (a *activation) Joined(slot int, name string, sources ...probe.Value) probe.Value {
	rest, terms := a.slots[slot].term.Live.Value, a.readAll(sources)
	for _, source := range terms {
		elements := source.Live.Value
		if elements.Kind() != reflect.Slice || a.call.InTree() != nil {
			break // nil, a string, or a call's list, whose elements come from it
		}
		a.copyElements(elements, rest)
		rest = rest.Slice(elements.Len(), rest.Len())
	}
	return a.newTerm(term{Kind: history.Applied, Symbol: name, Operands: terms})
}

func (a *activation) Copy(site probe.Site, to, from probe.Value) {
	target := a.placeOf(to)
	for i := 0; target.value.Kind() == reflect.Slice && i < target.value.Len() && !probe.Full.Load(); i++ {
		if from == nil {
			a.Assign(site, a.Index(target, i, ""), nil)
		} else if i < a.placeOf(from).value.Len() {
			a.Assign(site, a.Index(target, i, ""), a.Index(from, i, ""))
		}
	}
}

func (a *activation) Bind(variable, element probe.Value) {
	v, t := variable.(*place).value, a.read(element)
	if identityOfTerm(t) != identityOf(v) { // the loop has a copy of an array, which has changed
		t = a.unknown()
	}
	a.initialise(v, t)
}
