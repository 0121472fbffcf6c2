package replay

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/gamebook/gamebook/plots/internal/diagram"
)

// appendArrow adds the simplest arrow between two cells that crosses no text. If every
// one would, the cells' colours must do alone.
func (p *replay) appendArrow(marks []diagram.Mark, s *step, texts []vg.Rectangle, look line, l link) []diagram.Mark {
	tail, showsTail := p.locate(s, l.from)
	tip, showsTip := p.locate(s, l.to)
	if !showsTail || !showsTip || l.from == l.to {
		return marks
	}
	source, target := p.tableOf[l.from.table], p.tableOf[l.to.table]
	if source == target && target.flat() && tail.Y == tip.Y {
		return append(marks, target.arc(look, tail, tip))
	}
	for _, points := range routes(source, target, tail, tip) {
		// From one table to another, a detour would seem to belong to the cells that it passes.
		if (source == target || len(points) == 2) && !crosses(points, texts) {
			return append(marks, look.through(points...))
		}
	}
	return marks
}

// texts returns the room taken by all that an arrow must not cross.
func (p *replay) texts(s *step) (texts []vg.Rectangle) {
	for _, t := range p.tables {
		for _, r := range s.windows[t].texts {
			texts = append(texts, r.Add(t.corner))
		}
	}
	return append(texts, vg.Rectangle{Min: vg.Point{Y: -p.tree.size.Y}, Max: vg.Point{X: p.tree.size.X}}.Add(p.tree.corner))
}

// routes lists the ways between the centres of two cells, the simplest first: the straight
// one, and those that keep to the lines between cells.
func routes(source, target *table, tail, tip vg.Point) [][]vg.Point {
	way, all := tip.Sub(tail), [][]vg.Point{{source.besideValue(tail, tip), target.besideValue(tip, tail)}}
	// Each pair says on which side the arrow leaves, and on which it arrives.
	sides := func(distance vg.Length) [][2]vg.Length {
		if distance == 0 {
			return [][2]vg.Length{{0.5, 0.5}, {-0.5, -0.5}}
		}
		half := vg.Length(math.Copysign(0.5, distance.Points()))
		return [][2]vg.Length{{half, -half}}
	}
	for _, x := range sides(way.X) {
		for _, y := range sides(way.Y) {
			out := tail.Add(vg.Point{X: x[0] * source.cell.X, Y: y[0] * source.cell.Y})
			in := tip.Add(vg.Point{X: x[1] * target.cell.X, Y: y[1] * target.cell.Y})
			start, end := source.besideValue(tail, out), target.besideValue(tip, in)
			all = append(all, []vg.Point{start, out, {X: in.X, Y: out.Y}, in, end}, []vg.Point{start, out, {X: out.X, Y: in.Y}, in, end})
		}
	}
	return all
}

// crosses reports whether a line through some points passes through any of some rectangles.
func crosses(points []vg.Point, texts []vg.Rectangle) bool {
	for i, b := range points[1:] {
		if slices.ContainsFunc(texts, func(r vg.Rectangle) bool { return meets(points[i], b, r) }) {
			return true
		}
	}
	return false
}

// meets reports whether the segment from a to b has a point in r. If their bounds overlap,
// it does unless all of r is on one side of it.
func meets(a, b vg.Point, r vg.Rectangle) bool {
	if max(a.X, b.X) < r.Min.X || min(a.X, b.X) > r.Max.X || max(a.Y, b.Y) < r.Min.Y || min(a.Y, b.Y) > r.Max.Y {
		return false
	}
	way, centre, half := b.Sub(a), r.Min.Add(r.Max).Scale(0.5).Sub(a), r.Size().Scale(0.5)
	return abs(way.X*centre.Y-way.Y*centre.X) <= abs(way.X)*half.Y+abs(way.Y)*half.X
}

func abs(l vg.Length) vg.Length { return max(l, -l) }

// arc returns an arrow over a table of one row, between the centres of two cells.
func (t *table) arc(look line, from, to vg.Point) diagram.Mark {
	// Longer arrows rise higher and land further on, so that they nest.
	cells := float64((to.X - from.X) / t.cell.X)
	reach, edge := vg.Length(1-1/math.Abs(cells)), vg.Point{Y: t.cell.Y/2 + 1}
	tail, tip := from.Add(edge), to.Add(edge)
	tip.X += vg.Length(math.Copysign(1, cells)) * t.cell.X * (0.45*reach - 0.25)
	look.curved = true
	return look.through(tail, tail.Add(tip).Scale(0.5).Add(vg.Point{Y: 20 + 36*reach}), tip)
}

// besideValue returns where a line from a cell's centre towards p leaves its value.
func (t *table) besideValue(centre, p vg.Point) vg.Point {
	way := p.Sub(centre)
	halfWidth, halfHeight := min(t.widest/2+4, t.cell.X/2-3), vg.Length(7)
	return centre.Add(way.Scale(1 / max(abs(way.X)/halfWidth, abs(way.Y)/halfHeight)))
}
