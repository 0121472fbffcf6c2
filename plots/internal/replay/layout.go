package replay

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/plot/vg"

	"github.com/gamebook/gamebook/internal/number"
)

// A layout sets a table out as blocks of cells: one for each slab, or several
// bands of a table that is too wide or too tall for one.
type layout struct {
	cell                 vg.Point // the size of a cell
	header               vg.Point // the room for the names of rows, and of columns
	blockRows, blockCols int
	across               int // blocks
}

const (
	arcRoom    vg.Length = 30 // over a table of one row
	headerLine vg.Length = 13
	blockGap   vg.Length = 12
)

func (t *table) flat() bool { return len(t.Axes) == 1 }

// fit chooses the first layout that shows the whole table in the space. If none
// does, it shows a window.
func (t *table) fit(space vg.Point) {
	colKey, colLabel := t.axes[cols].widths()
	rowKey, rowLabel := t.axes[rows].widths()
	t.header.Y = headerLine
	if !t.flat() { // alignRows has made room for a single row's heading
		t.header.X = rowKey + 6
	}
	if rowLabel > 0 {
		t.header.X += rowLabel + 6
	}
	if colLabel > 0 {
		t.header.Y += headerLine
	}
	least := max(colKey, colLabel) + 5
	// A roomy cell has space for an arrow between two values.
	roomy := vg.Point{X: whole(max(t.widest+16, 30, least)), Y: 27}
	tight := vg.Point{X: whole(max(t.widest+10, 21, least)), Y: 21}
	if t.flat() {
		tight.Y = roomy.Y
	}
	for _, inBands := range []bool{false, true} {
		for _, t.cell = range []vg.Point{roomy, tight} {
			if t.fitWhole(space, inBands) {
				return
			}
		}
	}
	t.fitWindow(space)
}

func whole(l vg.Length) vg.Length { return vg.Length(math.Ceil(l.Points())) }

func (t *table) fitWhole(space vg.Point, inBands bool) bool {
	allRows, allCols := len(t.axes[rows].kept), len(t.axes[cols].kept)
	mostRows, mostCols := t.capacity(space)
	t.blockRows, t.blockCols = allRows, allCols
	switch {
	case inBands && allCols > mostCols:
		t.blockCols = divideUp(allCols, divideUp(allCols, mostCols))
	case inBands && allRows > mostRows:
		t.blockRows = divideUp(allRows, divideUp(allRows, mostRows))
	}
	t.flow(len(t.axes[slabs].kept)*divideUp(allRows, t.blockRows)*divideUp(allCols, t.blockCols), space)
	return t.size.X <= space.X && t.size.Y <= space.Y
}

func (t *table) fitWindow(space vg.Point) {
	const windowRows, windowCols = 14, 20
	mostRows, mostCols := t.capacity(space)
	t.blockRows = min(len(t.axes[rows].kept), mostRows, windowRows)
	t.blockCols = min(len(t.axes[cols].kept), mostCols, windowCols)
	t.axes[rows].room, t.axes[cols].room = t.blockRows, t.blockCols
	pitch := t.blockPitch()
	blocks := max(1, int((space.X+blockGap)/pitch.X)*int((space.Y+blockGap)/pitch.Y))
	t.axes[slabs].room = min(len(t.axes[slabs].kept), blocks)
	t.flow(t.axes[slabs].room, space)
}

func divideUp(a, b int) int { return (a + b - 1) / b }

// capacity returns the size of the largest block that fits the space.
func (t *table) capacity(space vg.Point) (mostRows, mostCols int) {
	const fewest = 3
	above, below := t.margins()
	return max(int((space.Y-above-below)/t.cell.Y), fewest), max(int((space.X-t.header.X)/t.cell.X), fewest)
}

// margins returns the room that a block needs over and under its cells.
func (t *table) margins() (above, below vg.Length) {
	if t.flat() {
		return arcRoom, t.header.Y
	}
	return headerLine + 3 + t.header.Y, 1
}

func (t *table) blockPitch() vg.Point {
	above, below := t.margins()
	width := t.header.X + vg.Length(t.blockCols)*t.cell.X
	if !t.flat() {
		kept := t.axes[slabs].kept
		for _, slab := range kept[max(len(kept)-20, 0):] {
			width = max(width, styleHeading.Width(t.heading(slab)))
		}
	}
	return vg.Point{X: whole(width) + blockGap, Y: above + vg.Length(t.blockRows)*t.cell.Y + below + blockGap}
}

// flow sets the panel's size, for blocks in as few and as even rows as can be.
func (t *table) flow(blocks int, space vg.Point) {
	pitch := t.blockPitch()
	down := divideUp(blocks, max(1, int((space.X+blockGap)/pitch.X)))
	t.across = divideUp(blocks, down)
	t.size = vg.Point{X: vg.Length(t.across)*pitch.X - blockGap, Y: vg.Length(down)*pitch.Y - blockGap}
}

// heading names a slab as the program would: "dp[i][j]", "d[2][i][j]" or "d[i][j], k = 2".
func (t *table) heading(slab int) string {
	var indexes, sweep string
	for i, a := range slices.Backward(t.Axes) {
		index := a.Name
		if i < len(t.Axes)-2 {
			index = axis{Axis: a}.key(slab % a.Len)
			slab /= a.Len
		}
		if i > 0 || !t.InSweeps {
			indexes = "[" + index + "]" + indexes
		} else if index != "" {
			sweep = ", " + index
		}
	}
	indexes, _, _ = strings.Cut(indexes, "[]") // an index with no name, and those after it, are left out
	return clip(t.Name, 24) + indexes + sweep
}

func (p *replay) noteHiddenCells(t *table) {
	all, kept, shown := 1, 1, 1
	for _, a := range t.axes {
		all, kept, shown = all*a.Len, kept*len(a.kept), shown*a.room
	}
	switch name := cmp.Or(t.Name, "the table"); {
	case shown < kept || kept < all && p.Incomplete:
		p.note("Cut to %s of the %s of %s.", number.Commas(shown), number.Count(all, "cell"), name)
	case kept < all:
		p.note("Rows and columns of %s that are not used are left out.", name)
	}
}
