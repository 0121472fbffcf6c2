package replay

import (
	"image/color"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/gamebook/gamebook/plots/internal/diagram"
)

// locate returns the centre of a cell in the picture, if the step shows it.
func (p *replay) locate(s *step, cell spot) (at vg.Point, ok bool) {
	t := p.tableOf[cell.table]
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
	paint(fillWinner, s.from)
	if s.asking {
		paint(fillLoser, s.from)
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
	marks = slices.Grow(marks, len(w.headings)+len(w.cells)+len(fills))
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
