package tracer

import (
	"cmp"
	"reflect"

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
// if p is new. It returns the write, if there is just one.
func (a *activation) assign(site probe.Site, p *place, origin *term, old reflect.Value) *history.Write {
	if p.cell == nil && old.Kind() != reflect.Array {
		a.store(p.value, a.noteChange(site, p, origin, old))
		a.dropCells(site, p, old)
		return nil
	}
	a.rowAt(p)
	if made := origin.Winner(); made.Kind == history.Applied && made.Symbol == "make" { // a row, not a value
		a.store(p.value, nil)
		return nil
	}
	if p.value.Kind() == reflect.Array && !p.absent {
		a.assignElements(site, p, origin, old)
		return nil
	}
	if a.call.InTree() != nil { // as in "memo[n] = false" after every move has failed
		origin = a.under(origin, true, a.passed)
	}
	w := &history.Write{Cell: &p.cell.Cell, Name: p.name, Container: p.container, Indexes: p.indexes, Origin: origin}
	if old.IsValid() {
		w.Old = valueOf(old)
		p.cell.noteFirst(old)
	}
	if !p.absent {
		w.New, w.HasParts = valueOf(p.value), !isPlain(p.value)
	}
	if !a.addWrite(site, w) {
		probe.Skipped.Add(1)
		return nil
	}
	if p.cell.Writes == nil {
		a.writtenCells = append(a.writtenCells, p.cell)
	}
	p.cell.Writes, p.cell.row.written = append(p.cell.Writes, w), true
	a.store(p.value, a.written(w))
	return w
}

func (r *recorder) written(w *history.Write) *term {
	return r.newTerm(term{Kind: history.Written, Traced: true, Write: w, Value: w.New})
}

// dropCells empties the cells that "list = list[:n]" cuts off, if append had made them.
func (a *activation) dropCells(site probe.Site, p *place, old reflect.Value) {
	if old.Kind() != reflect.Slice || old.UnsafePointer() != p.value.UnsafePointer() {
		return
	}
	for i := p.value.Len(); i < old.Len() && !probe.Full.Load(); i++ {
		element := a.Index(&place{value: old, name: p.name}, i, "").(*place)
		if writes := element.cell.Writes; writes != nil && writes[0].Appended {
			element.absent, element.cell.Row.Disturbed = true, element.cell.Row.Disturbed || element.cell.Row.Home != nil
			a.assign(site, element, a.read(nil), element.value)
		}
	}
}

// assignElements treats "t[0] = [2]int{a, b}" as a write to each element.
func (a *activation) assignElements(site probe.Site, p *place, origin *term, old reflect.Value) {
	for i := 0; i < p.value.Len() && !probe.Full.Load(); i++ {
		var oldElement reflect.Value
		if old.IsValid() {
			oldElement = old.Index(i)
		}
		part := cmp.Or(a.part(origin, i), a.read(nil))
		a.assign(site, a.Index(p, i, "").(*place), part, oldElement)
	}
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
		for i, origin := range origins {
			if w := a.assign(site, a.Index(p, before.Len()+i, "").(*place), origin, reflect.Value{}); w != nil {
				w.Appended = true
			}
		}
		// One row of cells cannot show a queue, or the lists of several variables that share an array.
		if list, offset := a.rowAt(p); list != nil {
			variable := p.value.Addr().UnsafePointer()
			list.grownIn = cmp.Or(list.grownIn, variable)
			list.Disturbed = list.Disturbed || offset > 0 || list.grownIn != variable
		}
	})
}

// move follows a slice that append has copied to a larger array.
func (r *recorder) move(from, to reflect.Value) {
	if from.UnsafePointer() == to.UnsafePointer() {
		return
	}
	if known, offset := r.rowOf(from, nil); known != nil && offset == 0 {
		known.base = to.UnsafePointer()
		element := to.Type().Elem()
		r.rows[rowKey{known.base, element}] = known
		r.rowEnds[rowEnd{uintptr(known.base) + uintptr(to.Cap())*element.Size(), element}] = known
	}
	for i := range from.Len() {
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

func (a *activation) Joined(slot int, sources ...probe.Value) probe.Value {
	joined, terms, next := a.slots[slot].term.Live.Value, a.readAll(sources), 0
	for _, source := range terms {
		if source.Live.Value.Kind() != reflect.Slice || a.call.InTree() != nil {
			break // nil, a string, or a call's list, whose elements come from it
		}
		for i := 0; i < source.Live.Value.Len() && !probe.Full.Load(); i++ {
			a.copyShadows(source.Live.Value.Index(i), joined.Index(next))
			next++
		}
	}
	return a.newTerm(term{Kind: history.Applied, Symbol: "joined", Operands: terms})
}

func (a *activation) Copy(site probe.Site, to, from probe.Value) {
	target := a.placeOf(to)
	for i := 0; i < target.value.Len() && !probe.Full.Load(); i++ {
		if from == nil {
			a.Assign(site, a.Index(target, i, ""), nil)
		} else if i < a.placeOf(from).value.Len() {
			a.Assign(site, a.Index(target, i, ""), a.Index(from, i, ""))
		}
	}
}

// Lend records what a library changes in a slice, and forgets the other origins in it:
// marks alone would miss a value that was moved onto an equal one.
func (a *activation) Lend(site probe.Site, containers ...probe.Value) {
	for _, container := range containers {
		p := a.placeOf(container)
		known, _ := a.rowOf(p.value, nil)
		if known == nil || !known.written || p.value.Kind() != reflect.Slice || p.value.Len() > maxWrites {
			continue
		}
		before := reflect.AppendSlice(reflect.Zero(p.value.Type()), p.value)
		a.work += before.Len() / 16 // it costs time, but no memory
		a.afterStore = append(a.afterStore, func([]probe.Value) {
			if identityOfParts(p.value) == identityOfParts(before) {
				return
			}
			for i := range before.Len() {
				if identityOf(p.value.Index(i)) != identityOf(before.Index(i)) {
					a.assign(site, a.Index(p, i, "").(*place), a.unknown(), before.Index(i))
				}
				a.store(p.value.Index(i), a.unknown())
			}
			known.Disturbed = false // though a comparison may have seen it half sorted
		})
	}
}

func (a *activation) Bind(variable, element probe.Value) {
	v, t := variable.(*place).value, a.read(element)
	if identityOfTerm(t) != identityOf(v) { // the loop has a copy of an array, which has changed
		t = a.unknown()
	}
	a.initialise(v, t)
}
