package plots

import (
	"errors"

	"github.com/gamebook/gamebook/lib/dp"
)

// DPTable draws a table with arrows into one cell from the cells that it read.
// A path, such as [dp.Table.Path] returns, is marked too, in the order given. A
// table too large to read is cut to the part round that cell, with a note. If
// there was a mistake in filling it, the title says so.
func DPTable[V any](t *dp.Table[V], cell int, path ...int) (*Figure, error) {
	if t == nil {
		return nil, errNoTable
	}
	return viewOfTable(t).figure(dp.Cell{Col: cell}, inOneRow(path))
}

// DPGrid is [DPTable] in two dimensions.
func DPGrid[V any](g *dp.Grid[V], cell dp.Cell, path ...dp.Cell) (*Figure, error) {
	if g == nil {
		return nil, errNoTable
	}
	return viewOfGrid(g).figure(cell, path)
}

// DPTableStepper replays the filling of a table, one write at a time.
func DPTableStepper[V any](t *dp.Table[V]) (*Stepper, error) {
	if t == nil {
		return nil, errNoTable
	}
	return viewOfTable(t).stepper()
}

// DPGridStepper is [DPTableStepper] in two dimensions.
func DPGridStepper[V any](g *dp.Grid[V]) (*Stepper, error) {
	if g == nil {
		return nil, errNoTable
	}
	return viewOfGrid(g).stepper()
}

var errNoTable = errors.New("cannot draw a nil table")

func viewOfTable[V any](t *dp.Table[V]) *fillView {
	v := &fillView{flat: true, rows: 1, cols: t.Len(), colLabels: t.Labels, err: t.Err()}
	for _, w := range t.Writes() {
		v.writes = append(v.writes, cellWrite{Cell: dp.Cell{Col: w.Cell}, Value: compactText(w.Value), Reads: inOneRow(w.Reads)})
	}
	return v
}

func viewOfGrid[V any](g *dp.Grid[V]) *fillView {
	v := &fillView{rowLabels: g.RowLabels, colLabels: g.ColLabels, err: g.Err()}
	v.rows, v.cols = g.Dims()
	for _, w := range g.Writes() {
		v.writes = append(v.writes, cellWrite{Cell: w.Cell, Value: compactText(w.Value), Reads: w.Reads})
	}
	return v
}

func inOneRow(indexes []int) []dp.Cell {
	cells := make([]dp.Cell, len(indexes))
	for i, index := range indexes {
		cells[i].Col = index
	}
	return cells
}
