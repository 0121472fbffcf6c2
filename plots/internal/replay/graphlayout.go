package replay

import (
	"cmp"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/gamebook/gamebook/plots/internal/diagram"
	"github.com/gamebook/gamebook/plots/internal/pen"
)

// A stateGraph sets states in columns so that every arrow runs left to right.
type stateGraph struct {
	diagram.Diagram
	states   []*stateNode
	columns  [][]*stateNode
	boxWidth vg.Length // of the widest
}

const (
	stateColumnGap vg.Length = 28
	stateRowPitch            = callBoxHeight + 32
)

func newStateGraph(states []*stateNode) *stateGraph {
	g := &stateGraph{states: states}
	for _, s := range states {
		s.column, g.boxWidth = 0, max(g.boxWidth, s.size.X)
	}
	for range states { // a state's column is the longest way to it
		for _, s := range states {
			for _, next := range s.needs {
				if next.column >= 0 {
					next.column = min(max(next.column, s.column+1), len(states)-1)
				}
			}
		}
	}
	rows := 0
	for _, s := range states {
		for len(g.columns) <= s.column {
			g.columns = append(g.columns, nil)
		}
		g.columns[s.column] = append(g.columns[s.column], s)
		rows = max(rows, len(g.columns[s.column]))
	}
	pitch := g.boxWidth + stateColumnGap
	g.Size = vg.Point{X: vg.Length(len(g.columns))*pitch - stateColumnGap, Y: vg.Length(rows)*stateRowPitch + 12}

	// Few arrows cross if each state is near the mean height of its callers.
	callers := map[*stateNode]struct{ heights, count vg.Length }{}
	for i, column := range g.columns {
		slices.SortStableFunc(column, func(a, b *stateNode) int {
			return cmp.Compare(callers[b].heights*callers[a].count, callers[a].heights*callers[b].count)
		})
		for row, s := range column {
			s.at = vg.Point{X: vg.Length(i)*pitch + g.boxWidth/2, Y: (vg.Length(len(column)-1-2*row)*stateRowPitch - g.Size.Y) / 2}
			for _, next := range s.needs {
				sum := callers[next]
				sum.heights, sum.count = sum.heights+s.at.Y, sum.count+1
				callers[next] = sum
			}
		}
	}
	return g
}

// route returns an arrow that passes between the boxes of the columns on its way.
func (g *stateGraph) route(from, to *stateNode) vg.Path {
	points := []vg.Point{from.at}
	span := to.column - from.column
	for step := 1; step < span; step++ {
		p := from.at.Add(to.at.Sub(from.at).Scale(vg.Length(step) / vg.Length(span)))
		lane := 2 * vg.Length(min(span, 5)) // longer arrows keep further out
		for _, s := range g.columns[from.column+step] {
			top, bottom := s.at.Y+callBoxHeight/2+lane, s.at.Y-callBoxHeight/2-10-lane
			switch offset := p.Y - s.at.Y; {
			case p.Y >= top || p.Y <= bottom:
			case offset > 1 || offset > -1 && from.column%2 == 0:
				p.Y = top
			default:
				p.Y = bottom
			}
		}
		points = append(points, p)
	}
	points = append(points, to.at)

	// An arrow leaves and arrives off centre, on the side that it is heading for.
	lean := func(at, toward vg.Point) vg.Length { return min(max((toward.Y-at.Y)/3, -9), 9) }
	end := from.at.Add(vg.Point{X: from.size.X / 2, Y: lean(from.at, points[1])})
	path := pen.Line(end)
	for _, p := range points[1:span] {
		enter, bend := p.Sub(vg.Point{X: g.boxWidth / 2}), vg.Point{X: stateColumnGap / 2}
		path.CubeTo(end.Add(bend), enter.Sub(bend), enter)
		end = p.Add(vg.Point{X: g.boxWidth / 2})
		path.Line(end)
	}
	tip := to.at.Add(vg.Point{X: -to.size.X/2 - 1, Y: lean(to.at, points[span-1])})
	if span == 1 {
		path.Line(tip)
		return pen.WithArrowhead(path, end)
	}
	bend := end.Add(vg.Point{X: stateColumnGap / 2})
	path.QuadTo(bend, tip)
	return pen.WithArrowhead(path, bend)
}
