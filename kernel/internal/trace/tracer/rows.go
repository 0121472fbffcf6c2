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
	namedIn *history.Call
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

// keysOf takes a slice, or a map, which has no end.
func keysOf(v reflect.Value) (key rowKey, end rowEnd) {
	key = rowKey{v.UnsafePointer(), v.Type().Elem()}
	if v.Kind() == reflect.Slice {
		end = rowEnd{uintptr(key.base) + uintptr(v.Cap())*key.element.Size(), key.element}
	}
	return key, end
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
func (c *cell) noteFirst(v reflect.Value, shown history.Value) {
	if c.Writes == nil {
		c.First, c.FirstZero = new(shown), v.IsZero()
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
	if known != nil && !p.isCut && (known.namedIn == nil || a.call.Began <= known.namedIn.Began) {
		known.Name, known.namedIn = p.name, a.call
	}
	return known, offset
}

// rowOf returns the row that v is, or that it was cut from at offset. It is nil if
// v is no container, or has no room. home is the cell that holds v, if one does.
func (r *recorder) rowOf(v reflect.Value, home *cell) (known *row, offset int) {
	if v.Kind() == reflect.Array && v.CanAddr() {
		v = v.Slice(0, v.Len())
	}
	isMap, isSlice := v.Kind() == reflect.Map && !v.IsNil(), v.Kind() == reflect.Slice && v.Cap() > 0
	if !isMap && !isSlice {
		return nil, 0
	}
	key, end := keysOf(v)
	known = r.rows[key]
	// The rows of a grid may be cut from one slice, and are still rows of their own.
	whole := r.rowEnds[end]
	if known == nil && home == nil && whole != nil && uintptr(whole.base) < uintptr(key.base) {
		return whole, int((uintptr(key.base) - uintptr(whole.base)) / key.element.Size())
	}
	if known == nil {
		r.spend()
		known = &row{base: key.base, cells: map[cellKey]*cell{}}
		known.Type, known.IsMap, known.KeyNames = v.Type().String(), isMap, []string{""}
		if known.IsMap {
			_, known.KeyNames = keyParts(reflect.Zero(v.Type().Key()))
		}
		r.rows[key] = known
		if end.end != 0 && r.rowEnds[end] == nil {
			r.rowEnds[end] = known
		}
	}
	if home != nil && home.row != known {
		known.settleIn(home)
	}
	// A longer slice from elsewhere may be the one that all the rows of a grid were cut from.
	if !known.value.IsValid() || home == known.home && (home != nil || v.Len() > known.Len) {
		known.value = copyOf(v)
	}
	known.Len = known.value.Len()
	return known, 0
}

// settleIn notes that a cell holds the row.
func (known *row) settleIn(home *cell) {
	if known.home == nil {
		known.home, known.Home = home, &home.Cell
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
			now := valueOf(element)
			c.noteFirst(element, now)
			if len(c.Writes) > 0 && !slices.Contains([]string{"", now.Text}, c.Writes[len(c.Writes)-1].New.Text) {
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
