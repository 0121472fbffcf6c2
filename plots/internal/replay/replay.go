// Package replay draws the record of a dynamic program: its calls as a tree or a
// graph, and its tables as they fill. Every picture of %%trace comes from here.
//
// A record becomes a list of steps (steps.go), each with a caption (captions.go).
// The tree and each table are panels, which say what to show at any step.
package replay

import (
	"errors"
	"fmt"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/gamebook/gamebook/internal/record"
	"github.com/gamebook/gamebook/plots/internal/diagram"
	"github.com/gamebook/gamebook/plots/internal/page"
)

// A replay is a record with the panels that draw it.
type replay struct {
	*record.Record
	tree    tree
	tables  []*table
	tableOf map[int]*table // by index in the record, if it is drawn
	solves  map[int]bool   // the calls in the solution
	steps   []*step
	notes   []string // on what the picture leaves out
	keys    []page.Key
}

// A panel is one part of the picture, with its origin at its top left.
type panel struct {
	corner, size vg.Point
	alone        bool // no other goes beside it
}

// The room that a table may take.
const (
	tableWidth       vg.Length = 760
	tableHeight      vg.Length = 540
	tableHeightShare vg.Length = 380 // beside a tree
	leastTableHeight vg.Length = 200
	panelGap         vg.Length = 16
)

// Draw returns the picture that the record's options ask for.
func Draw(r *record.Record) (*diagram.Diagram, error) {
	p := newReplay(r)
	if r.Options.Graph && slices.ContainsFunc(r.Calls, p.drawsCall) {
		return p.graph(), nil
	}
	if err := p.plan(); err != nil {
		return nil, err
	}
	return p.diagram(), nil
}

func newReplay(r *record.Record) *replay {
	return &replay{Record: r, tableOf: map[int]*table{}, solves: solutionCalls(r)}
}

func (p *replay) hasTree() bool { return len(p.tree.nodes) > 0 }

// plan lays out the panels, and chooses the steps.
func (p *replay) plan() error {
	p.addTree()
	p.addTables(p.chosenTables())
	all := p.listSteps()
	if len(all) == 0 {
		return errors.New("there is nothing to draw: the functions and tables chosen were not used")
	}
	p.chooseSteps(all)
	return nil
}

// drawsCall reports whether the options leave a call in the picture.
func (p *replay) drawsCall(call record.Call) bool {
	if p.Options.Funcs == nil {
		return p.Options.Tables == nil
	}
	return slices.Contains(p.Options.Funcs, call.Func)
}

// chosenTables returns those that the options name, or else those that are not minor.
func (p *replay) chosenTables() (chosen []int) {
	if p.Options.Tables != nil || p.Options.Funcs != nil {
		return p.Options.Tables
	}
	var others []string
	for i, t := range p.Tables {
		if !t.Minor {
			chosen = append(chosen, i)
		} else if !slices.Contains(others, t.Name) {
			others = append(others, t.Name)
		}
	}
	if others != nil {
		p.note("Also written, but not drawn: %s.", list(others))
	}
	return chosen
}

func (p *replay) addTables(chosen []int) {
	space := vg.Point{X: tableWidth, Y: tableHeight}
	if p.hasTree() {
		space.Y = tableHeightShare
	}
	space.Y = max(space.Y/vg.Length(max(len(chosen), 1)), leastTableHeight)
	for _, i := range chosen {
		if p.tableOf[i] == nil { // two names may choose it
			p.tableOf[i] = p.newTable(i)
			p.tables = append(p.tables, p.tableOf[i])
		}
	}
	alignRows(p.tables)
	for _, t := range p.tables {
		t.fit(space)
		p.noteHiddenCells(t)
	}
}

// alignRows makes tables of one row go one under another, with their columns in line.
func alignRows(tables []*table) {
	flat := slices.DeleteFunc(slices.Clone(tables), func(t *table) bool { return !t.flat() })
	var widest, heading vg.Length
	for _, t := range flat {
		widest, heading = max(widest, t.widest), max(heading, styleHeading.Width(t.heading(0)))
	}
	for _, t := range flat {
		t.widest, t.header.X, t.alone = widest, heading+6, len(flat) > 1
	}
}

func (p *replay) note(format string, args ...any) {
	p.notes = append(p.notes, fmt.Sprintf(format, args...))
}

func (p *replay) diagram() *diagram.Diagram {
	var panels []*panel
	if p.hasTree() {
		panels = append(panels, &p.tree.panel)
	}
	for _, t := range p.tables {
		panels = append(panels, &t.panel)
	}
	p.explainMarks()
	d := &diagram.Diagram{Size: arrange(panels), Title: p.title(), Code: p.Code, Keys: p.keys}
	for i, s := range p.steps {
		if i > 0 { // a narrow screen opens on the start of the title
			s.caption.Focus = p.focus(s)
		}
		d.Captions = append(d.Captions, s.caption)
	}
	d.Marks = func(frame int) []diagram.Mark {
		return append(p.tableMarks(p.steps[frame]), p.treeMarks(p.steps[frame])...)
	}
	return d
}

// arrange sets panels side by side where they fit, in centred rows, and returns their size.
func arrange(panels []*panel) (size vg.Point) {
	var rows [][]*panel
	var widths []vg.Length
	for _, next := range panels {
		shares := len(rows) > 0 && !next.alone && !rows[len(rows)-1][0].alone
		if !shares || widths[len(rows)-1]+panelGap+next.size.X > diagram.MaxWidth {
			rows, widths = append(rows, nil), append(widths, -panelGap)
		}
		last := len(rows) - 1
		rows[last] = append(rows[last], next)
		widths[last] += panelGap + next.size.X
	}
	size = vg.Point{X: slices.Max(widths), Y: -panelGap}
	for i, row := range rows {
		corner := vg.Point{X: (size.X - widths[i]) / 2, Y: -size.Y - panelGap}
		for _, next := range row {
			next.corner = corner
			corner.X += next.size.X + panelGap
			size.Y = max(size.Y, next.size.Y-corner.Y)
		}
	}
	return size
}

// focus returns how far across the picture a step happens, or 0.
func (p *replay) focus(s *step) vg.Length {
	if p.tree.byCall[s.call] != nil {
		return p.tree.corner.X + p.tree.byCall[s.call].at.X
	}
	for _, cell := range slices.Concat(s.written, s.marked) {
		if at, ok := p.locate(s, cell); ok {
			return at.X
		}
	}
	return 0
}

// explain adds a mark to the legend, once.
func (p *replay) explain(label string, mark page.Mark) {
	if !slices.ContainsFunc(p.keys, func(k page.Key) bool { return k.Label == label }) {
		p.keys = append(p.keys, page.Key{Label: label, Mark: mark})
	}
}

// explainMarks explains those that some step shows.
func (p *replay) explainMarks() {
	for _, n := range p.tree.nodes {
		p.explain(n.kind.label, page.Swatch{Color: n.kind.fill})
	}
	add := func(label string, mark page.Mark, shows func(*step) bool) {
		if slices.ContainsFunc(p.steps, shows) {
			p.explain(label, mark)
		}
	}
	won := slices.ContainsFunc(p.tree.nodes, func(n *node) bool { return n.won })
	lost := slices.ContainsFunc(p.tree.nodes, func(n *node) bool { return n.lost })
	add("this step", page.Swatch{Color: fillWritten}, func(s *step) bool { return p.tables != nil && len(s.written) > 0 })
	add("went into the value", lineWinner, func(s *step) bool { return len(s.from) > 0 || won })
	add(notChosen, lineLoser, func(s *step) bool { return lost || len(s.over) > 0 })
	add("solution", lineSolution, func(s *step) bool { return s.solved })
	add("read after the last write", page.Swatch{Color: fillWalk}, func(s *step) bool { return len(s.walked) > 0 })
	add("read before it was filled", page.Swatch{Color: fillWasted}, func(s *step) bool { return len(s.early) > 0 })
}

const notChosen = "not chosen"
