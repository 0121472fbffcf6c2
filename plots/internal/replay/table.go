package replay

import (
	"image/color"
	"slices"
	"sort"

	"gonum.org/v1/plot/vg"

	"github.com/gamebook/gamebook/internal/record"
	"github.com/gamebook/gamebook/plots/internal/diagram"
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
}

const maxCellText vg.Length = 80

func (p *replay) newTable(index int) *table {
	t := &table{Table: p.Tables[index], index: index, history: map[spot][]content{}, widestIn: map[spot]vg.Length{}}
	// In a cache, -1 usually stands for "not yet known".
	isPlaceholder := func(value string) bool { return value == "∞" || value == "−∞" || value == "-1" && p.tree != nil }
	for _, entry := range t.Initial {
		cell := p.spotOf(record.Cell{Table: index, Index: entry.Index})
		t.history[cell] = append(t.history[cell], content{entry.Time, entry.Value, entry.Faint || isPlaceholder(entry.Value)})
	}
	used := p.cellsRead()
	for _, w := range p.Writes {
		if w.Cell.Table != index {
			continue
		}
		cell, holdsPlace := p.spotOf(w.Cell), w.Setup && isPlaceholder(w.Value)
		t.history[cell] = append(t.history[cell], content{w.Time, w.Value, holdsPlace})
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
	refs := slices.Concat(p.Solution, p.Walk, p.PassedOver)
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
	if !ok || p.tableOf(cell.table) == nil {
		return false
	}
	return p.tableOf(cell.table).contentAt(cell, time).text == typeset.Shorten(ref.Value, *styleValue, maxCellText)
}

// locate returns the centre of a cell in the picture, if the step shows it.
func (p *replay) locate(s *step, cell spot) (at vg.Point, ok bool) {
	t := p.tableOf(cell.table)
	if t == nil {
		return at, false
	}
	at, ok = s.windows[t].centres[cell]
	return t.corner.Add(at), ok
}

// tableMarks returns what all the tables show at a step.
func (p *replay) tableMarks(s *step) (marks []diagram.Mark) {
	// More arrows than these would hide the values.
	const mostArrows, mostLinks = 12, 150
	fills := map[spot]color.Color{}
	paint := func(fill color.Color, cells []spot) {
		for _, cell := range cells {
			fills[cell] = fill
		}
	}
	paint(fillLoser, s.over)
	if s.asking {
		paint(fillLoser, s.from)
	} else {
		paint(fillWinner, s.from)
	}
	paint(fillWalk, s.walked)
	paint(fillSolution, s.marked)
	paint(fillWasted, s.early)
	paint(fillWritten, s.written)

	for _, t := range p.tables {
		marks = p.appendCells(marks, t, s, fills)
	}
	texts := p.texts(s)
	if len(s.written) == 1 && !s.asking {
		point := func(look line, cells []spot) {
			for _, cell := range cells[:min(len(cells), mostArrows)] {
				if look == lineEarly || !slices.Contains(s.early, cell) {
					marks = p.appendArrow(marks, s, texts, look, link{cell, s.written[0]})
				}
			}
		}
		point(lineLoser, s.over)
		point(lineWinner, s.from)
		point(lineEarly, s.early)
	}
	// Arcs over a row nest, but in a grid arrows share lanes, and only a path or a tree can be read.
	room := 2 * len(s.marked)
	if s.solved && slices.ContainsFunc(p.tables, func(t *table) bool { return !t.flat() }) {
		room = len(s.marked) - len(p.Result.From)
	}
	if len(s.links) <= min(mostLinks, room) {
		for _, l := range s.links {
			marks = p.appendArrow(marks, s, texts, lineSolution, l)
		}
	}
	return marks
}

func (p *replay) appendCells(marks []diagram.Mark, t *table, s *step, fills map[spot]color.Color) []diagram.Mark {
	w := s.windows[t]
	for _, mark := range w.headings {
		mark.At = mark.At.Add(t.corner)
		marks = append(marks, mark)
	}
	for _, cell := range w.cells {
		at, c := t.corner.Add(w.centres[cell]), t.contentAt(cell, s.time)
		if fill, ok := fills[cell]; ok {
			marks = append(marks, diagram.Mark{Shape: shade{t.cell, fill}, At: at, Level: levelShade})
			c.faint = false // grey is hard to read on a colour
			if s.asking && fill == fillWritten {
				c = content{text: "?"}
			}
		}
		switch {
		case c.faint:
			marks = append(marks, diagram.Mark{Shape: label{c.text, styleFaint}, At: at, Level: levelFaintText})
		case c.text != "":
			marks = append(marks, diagram.Mark{Shape: label{c.text, styleValue}, At: at, Level: levelText})
		}
	}
	return marks
}
