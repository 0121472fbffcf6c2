package replay

import (
	"slices"
	"sort"

	"gonum.org/v1/plot/vg"

	"github.com/gamebook/gamebook/internal/record"
	"github.com/gamebook/gamebook/plots/internal/typeset"
)

// A table is the panel of one of the record's tables.
type table struct {
	panel
	record.Table
	index       int
	axes        [3]axis
	history     map[spot][]content // in order of time
	widest      vg.Length          // of the values
	widestIn    map[spot]vg.Length
	lastWritten spot
	layout
}

// content is what a cell shows from some time on.
type content struct {
	time  int
	text  string
	faint bool // a value that only holds the place
	write int  // that changed the cell then, or None
}

const maxCellText vg.Length = 80

func (p *replay) newTable(index int) *table {
	t := &table{Table: p.Tables[index], index: index, history: map[spot][]content{}, widestIn: map[spot]vg.Length{}}
	// In a cache, -1 usually stands for "not yet known".
	isPlaceholder := func(value string) bool { return value == "∞" || value == "−∞" || value == "-1" && p.hasTree() }
	for _, entry := range t.Initial {
		cell := p.spotOf(record.Cell{Table: index, Index: entry.Index})
		isFaint := entry.Faint || isPlaceholder(entry.Value)
		t.history[cell] = append(t.history[cell], content{entry.Time, entry.Value, isFaint, record.None})
	}
	used := p.cellsRead()
	for i, w := range p.Writes {
		if w.Cell.Table != index {
			continue
		}
		if w.Kept {
			i = record.None
		}
		cell, holdsPlace := p.spotOf(w.Cell), w.Setup && isPlaceholder(w.Value)
		t.history[cell] = append(t.history[cell], content{w.Time, w.Value, holdsPlace, i})
		t.lastWritten = cell
		if changesNothing := w.Setup && w.Value == w.Old; !holdsPlace && !changesNothing {
			used = append(used, cell)
		}
	}
	t.setAxes(used)
	t.shortenValues()
	return t
}

// cellsRead returns the cells that some value came from or was chosen over,
// or that hold a call's value.
func (p *replay) cellsRead() []spot {
	refs := slices.Concat(p.Solution, p.Walk)
	for _, w := range p.Writes {
		refs = append(append(refs, w.From...), w.Over...)
	}
	for i, call := range p.Calls {
		refs = append(append(append(refs, call.From...), call.Over...), record.Ref{Call: i})
	}
	return p.spotsHolding(refs)
}

func (t *table) shortenValues() {
	for cell, history := range t.history {
		for i, c := range history {
			history[i].text = typeset.Shorten(c.text, *styleValue, maxCellText)
			t.widestIn[cell] = max(t.widestIn[cell], styleValue.Width(history[i].text))
		}
		t.widest = max(t.widest, t.widestIn[cell])
	}
}

func (t *table) contentAt(cell spot, time int) content {
	history := t.history[cell]
	if i := sort.Search(len(history), func(i int) bool { return history[i].time > time }); i > 0 {
		return history[i-1]
	}
	return content{}
}

// stands reports whether a ref's cell is drawn, and at some time still shows the value that
// was used. An arrow from one that does not would seem to come from its new value.
func (p *replay) stands(ref record.Ref, time int) bool {
	cell, ok := p.spotHolding(ref)
	if !ok || p.tableOf[cell.table] == nil {
		return false
	}
	now := p.tableOf[cell.table].contentAt(cell, time)
	isAnothers := p.Tables[cell.table].InSweeps && ref.Write != record.None && now.write != record.None && now.write != ref.Write
	return !isAnothers && now.text == typeset.Shorten(ref.Value, *styleValue, maxCellText)
}
