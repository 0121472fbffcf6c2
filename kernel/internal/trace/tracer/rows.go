package tracer

import (
	"cmp"
	"reflect"
	"slices"
	"unsafe"

	"github.com/gamebook/gamebook/kernel/internal/trace/history"
)

type row struct {
	history.Row
	value   reflect.Value // as last seen whole
	base    unsafe.Pointer
	home    *cell
	cells   map[cellKey]*cell
	content *term          // stands for all that was written to it; nil if nothing was
	grownIn unsafe.Pointer // the variable that append was first assigned to
}

type rowKey struct {
	base    unsafe.Pointer
	element reflect.Type
}

// rowEnd is the same for a slice and for those cut from it.
type rowEnd struct {
	end     uintptr
	element reflect.Type
}

type cellKey struct {
	index any // an int, or a map's key
	field string
}

type cell struct {
	history.Cell
	index   any // as in cellKey
	row     *row
	holds   *row          // the latest, if its value is one
	standIn reflect.Value // for a map's element, which has no address
}

// noteFirst keeps v as the cell's first value, if nothing has been written yet. It replaces one
// that was seen earlier, as a library may since have sorted the row.
func (c *cell) noteFirst(v reflect.Value) {
	if c.Writes == nil {
		c.First, c.FirstZero = new(valueOf(v)), v.IsZero()
	}
}

// keyParts splits a key that is a small array or struct, so that each part can be an axis.
func keyParts(key reflect.Value) (parts []reflect.Value, names []string) {
	const most = 3
	if !hasParts(key) || countParts(key) == 0 || countParts(key) > most {
		return []reflect.Value{key}, []string{""}
	}
	names = make([]string, countParts(key))
	for i := range names {
		parts = append(parts, partOf(key, i))
		if key.Kind() == reflect.Struct {
			names[i] = key.Type().Field(i).Name
		}
	}
	return parts, names
}

func (r *recorder) cellIn(known *row, key cellKey) *cell {
	if c := known.cells[key]; c != nil {
		return c
	}
	r.spend()
	c := &cell{Cell: history.Cell{Row: &known.Row, Field: key.field}, index: key.index, row: known}
	parts := []reflect.Value{reflect.ValueOf(key.index)}
	if len(known.KeyNames) > 1 {
		parts, _ = keyParts(parts[0])
	}
	for _, part := range parts {
		isWhole := part.CanInt() || part.CanUint()
		c.Key = append(c.Key, history.KeyPart{Value: valueOf(part), Identity: identityOf(part), IsWhole: isWhole})
	}
	known.cells[key], r.run.Cells = c, append(r.run.Cells, &c.Cell)
	return c
}

func (a *activation) rowAt(p *place) (known *row, offset int) {
	known, offset = a.rowOf(p.value, p.cell)
	if known != nil && !p.isCut {
		known.Name = p.name // the latest, as the first may be that in a helper which made it
	}
	return known, offset
}

// rowOf returns the row that v is, or that it was cut from at offset. It is nil if
// v is no container, or has no room. home is the cell that holds v, if one does.
func (r *recorder) rowOf(v reflect.Value, home *cell) (known *row, offset int) {
	var key rowKey
	var end rowEnd
	switch {
	case v.Kind() == reflect.Map && !v.IsNil():
		key = rowKey{v.UnsafePointer(), v.Type().Elem()}
	case v.Kind() == reflect.Slice && v.Cap() > 0:
		key = rowKey{v.UnsafePointer(), v.Type().Elem()}
		end = rowEnd{uintptr(key.base) + uintptr(v.Cap())*key.element.Size(), key.element}
	case v.Kind() == reflect.Array && v.CanAddr():
		key = rowKey{v.Addr().UnsafePointer(), v.Type().Elem()}
		end = rowEnd{uintptr(key.base) + v.Type().Size(), key.element}
	default:
		return nil, 0
	}
	known = r.rows[key]
	// The rows of a grid may be cut from one slice, and are still rows of their own.
	whole := r.rowEnds[end]
	if known == nil && home == nil && whole != nil && uintptr(whole.base) < uintptr(key.base) {
		return whole, int((uintptr(key.base) - uintptr(whole.base)) / key.element.Size())
	}
	if known == nil {
		r.spend()
		known = &row{base: key.base, cells: map[cellKey]*cell{}}
		known.Type, known.IsMap, known.KeyNames = v.Type().String(), v.Kind() == reflect.Map, []string{""}
		if known.IsMap {
			_, known.KeyNames = keyParts(reflect.Zero(v.Type().Key()))
		}
		r.rows[key] = known
		if end.end != 0 && r.rowEnds[end] == nil {
			r.rowEnds[end] = known
		}
	}
	switch {
	case v.Kind() == reflect.Array:
		known.value = v
	case !known.value.IsValid() || v.Len() > known.value.Len() && home == known.home:
		known.value = copyOf(v)
	}
	if home != nil && home.row != known {
		known.settleIn(home, v)
	}
	known.Len = known.value.Len()
	return known, 0
}

// settleIn notes that a cell holds the row, as v.
func (known *row) settleIn(home *cell, v reflect.Value) {
	if known.home == nil {
		known.home, known.Home = home, &home.Cell
		if v.Kind() == reflect.Slice {
			known.value = copyOf(v)
		}
	}
	isMoved := known.home != home && known.home.row == home.row
	isReplacing := home.holds != nil && home.holds != known && len(home.holds.cells) > 0
	home.holds, home.row.Shuffled = known, home.row.Shuffled || isMoved || isReplacing
}

// addUnusedCells adds the rest of each container that was written to, with its values. It also
// checks that the cells which were written hold what the record says.
func (r *recorder) addUnusedCells() {
	type table struct {
		root  *row
		depth int
	}
	done := map[table]bool{}
	for _, c := range r.writtenCells {
		t := table{c.row, len(c.Path())}
		for range t.depth - 1 {
			t.root = t.root.home.row
		}
		if !done[t] {
			done[t] = true
			r.addCellsOf(t.root, t.depth, len(r.run.Cells)+maxWrites)
		}
	}
}

// addCellsOf visits the cells at some depth under a row, until there are limit in all.
func (r *recorder) addCellsOf(known *row, depth, limit int) {
	visit := func(index any, element reflect.Value) {
		c := r.cellIn(known, cellKey{index: index})
		if depth == 1 {
			c.noteFirst(element)
			if len(c.Writes) > 0 && !slices.Contains([]string{"", valueOf(element).Text}, c.Writes[len(c.Writes)-1].New.Text) {
				known.Disturbed = true
			}
		} else if inner, _ := r.rowOf(element, c); inner != nil {
			r.addCellsOf(inner, depth-1, limit)
		}
	}
	switch v := known.value; {
	case !known.IsMap:
		for i := 0; i < v.Len() && len(r.run.Cells) < limit; i++ {
			visit(i, v.Index(i))
		}
	case v.Len() <= maxWrites:
		keys := v.MapKeys()
		slices.SortFunc(keys, func(x, y reflect.Value) int { return cmp.Compare(valueOf(x).Text, valueOf(y).Text) })
		for _, key := range keys {
			if element := v.MapIndex(key); element.IsValid() && len(r.run.Cells) < limit {
				visit(key.Interface(), element)
			}
		}
	}
}
