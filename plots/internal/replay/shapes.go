package replay

import (
	"image/color"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/gamebook/gamebook/plots/internal/diagram"
	"github.com/gamebook/gamebook/plots/internal/palette"
	"github.com/gamebook/gamebook/plots/internal/pen"
	"github.com/gamebook/gamebook/plots/internal/svg"
	"github.com/gamebook/gamebook/plots/internal/typeset"
)

// The levels of marks, from the back to the front.
const (
	levelShade = iota
	levelRule
	levelFaintLine
	levelLine
	levelBox
	levelFaintText
	levelText
	levelHeading
)

var (
	fillWritten  = palette.Tint(palette.Yellow, 0.7)
	fillWinner   = palette.Tint(palette.Sky, 0.45)
	fillLoser    = palette.Tint(palette.Muted, 0.13)
	fillSolution = palette.Tint(palette.Best, 0.35)
	fillWasted   = palette.Tint(palette.Loss, 0.45)
	fillSolved   = palette.Tint(palette.Sky, 0.25)
	fillOther    = palette.Tint(palette.Yellow, 0.3)
	fillOtherHit = palette.Tint(palette.Rule, 0.75)
	fillWalk     = fillHit
	fillHit      = palette.Tint(palette.Rule, 0.4)
)

var (
	styleName    = new(typeset.Bold(typeset.Style(typeset.Small+0.5, palette.Ink)))
	styleValue   = new(typeset.Style(typeset.Label, palette.Ink))
	styleFaint   = new(typeset.Style(typeset.Label, palette.Tint(palette.Muted, 0.8)))
	styleSmall   = new(typeset.Style(typeset.Small, palette.Ink))
	styleIndex   = new(typeset.Style(typeset.Small, palette.Muted))
	styleNote    = new(typeset.Style(typeset.Small-1, palette.Muted))
	styleRow     = new(typeset.Aligned(*styleIndex, text.XRight, text.YCenter))
	styleHeading = new(typeset.Aligned(*styleName, text.XLeft, text.YCenter))
)

// A label is text about the origin.
type label struct {
	text  string
	style *text.Style
}

func (l label) Paint(c draw.Canvas) { c.FillText(*l.style, vg.Point{}, l.text) }

// around returns the room that the label's digits and capitals take, with a little to spare.
func (l label) around(at vg.Point) vg.Rectangle {
	width := l.style.Width(l.text)
	at.X += width * vg.Length(l.style.XAlign-text.XCenter)
	return pen.BoxAround(at, vg.Point{X: width + 2, Y: l.style.Font.Size})
}

// A shade colours a cell.
type shade struct {
	size vg.Point
	fill color.Color
}

func (s shade) Paint(c draw.Canvas) { pen.FillRect(c, pen.BoxAround(vg.Point{}, s.size), s.fill) }

// A box is the rounded outline of a call.
type box struct {
	size vg.Point
	fill color.Color
	edge line
}

func (b box) Paint(c draw.Canvas) {
	outline := pen.RoundedBox(pen.BoxAround(vg.Point{}, b.size))
	pen.Fill(c, outline, b.fill)
	b.edge.stroke(c, outline)
}

// A line is how an arrow or an outline looks. It is its own mark in a legend.
type line struct {
	ink          color.Color
	width        vg.Length
	head, dashed bool
	curved       bool // it goes from the first of three points to the last, and only leans towards the second
}

var (
	linePlain    = line{ink: palette.Muted, width: 0.8}
	lineToCome   = line{ink: palette.Grid, width: 0.8}
	lineCurrent  = line{ink: palette.Ink, width: 2.2}
	lineWinner   = line{ink: palette.First, width: 1.8, head: true}
	lineLoser    = line{ink: palette.Tint(palette.Muted, 0.7), width: 0.8, head: true, dashed: true}
	lineSolution = line{ink: palette.Best, width: 2, head: true}
	lineEarly    = line{ink: palette.Loss, width: 1.8, head: true}
	lineRule     = line{ink: palette.Tint(palette.Muted, 0.5), width: 0.6}
	lineBreak    = line{ink: palette.Ink, width: 1.6, dashed: true}
)

func (l line) stroke(c draw.Canvas, path vg.Path) {
	if l.dashed {
		pen.Stroke(c, path, l.ink, l.width, 3, 2)
		return
	}
	pen.Stroke(c, path, l.ink, l.width)
}

func (l line) Thumbnail(c *draw.Canvas) {
	tail, tip := vg.Point{X: c.Min.X, Y: c.Center().Y}, vg.Point{X: c.Max.X, Y: c.Center().Y}
	l.stroke(*c, pen.WithArrowhead(pen.Line(tail, tip), tail))
}

// through returns the mark of a line through a few points.
func (l line) through(points ...vg.Point) diagram.Mark {
	shape := polyline{line: l, count: len(points)}
	for i, p := range points {
		p = p.Sub(points[0]) // rounded, so that arrows which look alike are equal, and are stored once
		shape.points[i] = vg.Point{X: vg.Length(svg.Round(p.X.Points(), 1)), Y: vg.Length(svg.Round(p.Y.Points(), 1))}
	}
	if l.width < 1 {
		return diagram.Mark{Shape: shape, At: points[0], Level: levelFaintLine}
	}
	return diagram.Mark{Shape: shape, At: points[0], Level: levelLine}
}

// A polyline has its points in an array, so that it is comparable.
type polyline struct {
	line
	points [5]vg.Point
	count  int
}

func (p polyline) Paint(c draw.Canvas) {
	path := pen.Line(p.points[0], p.points[1:p.count]...)
	if p.curved {
		path = pen.Line(p.points[0])
		path.QuadTo(p.points[1], p.points[2])
	}
	if p.head {
		path = pen.WithArrowhead(path, p.points[p.count-2])
	}
	p.stroke(c, path)
}

// A border is the outline of a cell.
type border struct{ size vg.Point }

func (b border) Paint(c draw.Canvas) { lineRule.stroke(c, pen.BoxAround(vg.Point{}, b.size).Path()) }
