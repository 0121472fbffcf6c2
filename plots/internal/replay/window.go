package replay

import (
	"slices"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"

	"github.com/gamebook/gamebook/plots/internal/diagram"
	"github.com/gamebook/gamebook/plots/internal/pen"
)

// A window is the part of a table that a step shows, which is often all of it.
type window struct {
	indexes  [3][]int // by direction
	cells    []spot
	centres  map[spot]vg.Point
	headings []diagram.Mark // with the rules
	texts    []vg.Rectangle // the room that the values and the headings take at any time
}

// planWindows gives each step a window on each table, which holds the cell that
// is written, the result, and what the value came from. A window stays where it
// is for as long as it can. The count is of the cells that the moves bring in.
func (p *replay) planWindows() (moved int) {
	var previous map[*table]*window
	for _, s := range p.steps {
		s.windows = map[*table]*window{}
		wanted := slices.Concat(s.written, s.from, s.early, s.marked, s.walked)
		for _, t := range p.tables {
			pinned := p.spotsHolding(p.Solution[:min(len(p.Solution), 1)])
			if pinned == nil { // so that a table in sweeps ends on its last
				pinned = []spot{t.lastWritten}
			}
			s.windows[t] = t.windowFor(previous[t], pinned, wanted)
			if s.windows[t] != previous[t] {
				moved += len(s.windows[t].cells)
			}
		}
		previous = s.windows
	}
	return moved
}

func (t *table) windowFor(current *window, pinned, wanted []spot) *window {
	var indexes [3][]int
	for direction, a := range t.axes {
		pins, needed := t.along(direction, pinned), t.along(direction, wanted)
		isHidden := func(index int) bool { return !slices.Contains(current.indexes[direction], index) }
		if current != nil && !slices.ContainsFunc(needed, isHidden) {
			indexes[direction] = current.indexes[direction]
		} else {
			indexes[direction] = a.pick(pins, needed)
		}
	}
	if current != nil && slices.EqualFunc(current.indexes[:], indexes[:], slices.Equal) {
		return current
	}
	return t.newWindow(indexes)
}

// along returns the indexes in one direction of those cells that are in t.
func (t *table) along(direction int, cells []spot) (indexes []int) {
	for _, cell := range cells {
		if cell.table == t.index {
			indexes = append(indexes, cell.index[direction])
		}
	}
	return indexes
}

func (t *table) newWindow(indexes [3][]int) *window {
	w := &window{indexes: indexes, centres: map[spot]vg.Point{}}
	pitch, blocks := t.blockPitch(), 0
	for _, slab := range indexes[slabs] {
		for someRows := range slices.Chunk(indexes[rows], t.blockRows) {
			for someCols := range slices.Chunk(indexes[cols], t.blockCols) {
				corner := vg.Point{X: vg.Length(blocks%t.across) * pitch.X, Y: -vg.Length(blocks/t.across) * pitch.Y}
				t.addBlock(w, corner, slab, someRows, someCols)
				blocks++
			}
		}
	}
	return w
}

func (t *table) addBlock(w *window, corner vg.Point, slab int, someRows, someCols []int) {
	above, _ := t.margins()
	left, top := corner.X+whole(t.header.X), corner.Y-above
	right, bottom := left+vg.Length(len(someCols))*t.cell.X, top-vg.Length(len(someRows))*t.cell.Y
	write := func(s string, style *text.Style, x, y vg.Length) {
		if s != "" {
			at := vg.Point{X: x, Y: y}
			w.headings = append(w.headings, diagram.Mark{Shape: label{s, style}, At: at, Level: levelHeading})
			w.texts = append(w.texts, label{s, style}.around(at))
		}
	}

	// A row's numbers go under it, since its arrows go over it.
	headingY, keyY, labelY := corner.Y-headerLine/2, top+headerLine/2, top+headerLine*3/2
	if t.flat() {
		headingY, keyY, labelY = top-t.cell.Y/2, bottom-headerLine/2-1, bottom-headerLine*3/2
	}
	heading := t.heading(slab)
	if heading != "" && !t.flat() && someCols[0] != w.indexes[cols][0] {
		heading += ", continued"
	}
	write(heading, styleHeading, corner.X, headingY)
	for j, col := range someCols {
		x := left + vg.Length(j)*t.cell.X
		write(t.axes[cols].key(col), styleIndex, x+t.cell.X/2, keyY)
		write(t.axes[cols].label(col), styleName, x+t.cell.X/2, labelY)
		if j > 0 && t.axes[cols].skipsBetween(someCols[j-1], col) {
			w.headings = append(w.headings, lineBreak.through(vg.Point{X: x, Y: top}, vg.Point{X: x, Y: bottom}))
		}
	}
	for i, row := range someRows {
		y := top - vg.Length(i)*t.cell.Y
		if !t.flat() {
			write(t.axes[rows].key(row), styleRow, left-5, y-t.cell.Y/2)
			write(t.axes[rows].label(row), styleHeading, corner.X, y-t.cell.Y/2)
		}
		if i > 0 && t.axes[rows].skipsBetween(someRows[i-1], row) {
			w.headings = append(w.headings, lineBreak.through(vg.Point{X: left, Y: y}, vg.Point{X: right, Y: y}))
		}
		for j, col := range someCols {
			cell := spot{t.index, [3]int{slab, row, col}}
			w.cells = append(w.cells, cell)
			w.centres[cell] = vg.Point{X: left + (vg.Length(j)+0.5)*t.cell.X, Y: y - t.cell.Y/2}
			if t.history[cell] != nil { // or it may not exist, as in a triangle or a map
				w.headings = append(w.headings, diagram.Mark{Shape: border{t.cell}, At: w.centres[cell], Level: levelRule})
			}
			if widest := t.widestIn[cell]; widest > 0 {
				w.texts = append(w.texts, pen.BoxAround(w.centres[cell], vg.Point{X: widest + 2, Y: styleValue.Font.Size}))
			}
		}
	}
}
