package plots

import (
	"image/color"
	"math"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const (
	// A notebook shrinks a wide figure to fit; beyond this its text is too small.
	maxDiagramWidth vg.Length = 860
	minDiagramWidth vg.Length = 400
)

// A diagram is a picture of boxes and arrows whose size follows from its
// content. It can become a [Figure] or a [Stepper].
type diagram struct {
	title  string // as for New
	keys   []Key
	size   vg.Point // of the content
	layers []layer  // from the back to the front
}

// A layer is a part of a diagram. It paints with the origin at the top left of
// the content, so y runs from 0 down to −size.Y.
type layer struct {
	during []frameSpan // when a stepper shows it; none means always
	paint  func(draw.Canvas)
}

// A frameSpan runs from one frame until just before another.
type frameSpan struct{ from, until int }

func fromFrame(i int) frameSpan { return frameSpan{i, maxFrames} }
func onlyFrame(i int) frameSpan { return frameSpan{i, i + 1} }

// add puts a layer in front of the others.
func (d *diagram) add(paint func(draw.Canvas), during ...frameSpan) {
	d.layers = append(d.layers, layer{during, paint})
}

func (l layer) showsIn(frame int) bool {
	for _, span := range l.during {
		if span.from <= frame && frame < span.until {
			return true
		}
	}
	return len(l.during) == 0
}

// page returns the size of the whole picture, with its title and legend.
func (d *diagram) page() (width, height vg.Length) {
	width = max(d.size.X+2*margin, minDiagramWidth)
	scratch := draw.NewCanvas(newSVGCanvas(maxSide), width, maxSide)
	return width, maxSide - frame(scratch, d.title, d.keys...).Size().Y + d.size.Y + 6
}

// paintOn draws the title and legend, and hands each layer to visit.
func (d *diagram) paintOn(c draw.Canvas, visit func(layer, draw.Canvas)) {
	c = frame(c, d.title, d.keys...)
	c.Push()
	defer c.Pop()
	c.Translate(vg.Point{X: c.Center().X - d.size.X/2, Y: c.Max.Y})
	c.Rectangle = vg.Rectangle{Min: vg.Point{Y: -d.size.Y}, Max: vg.Point{X: d.size.X}}
	for _, l := range d.layers {
		visit(l, c)
	}
}

// figure returns the diagram as it stands when every step is over.
func (d *diagram) figure() (*Figure, error) { return d.figureAt(maxFrames - 1) }

func (d *diagram) figureAt(frame int) (*Figure, error) {
	width, height := d.page()
	return Draw(d.title, width, height, func(c draw.Canvas) {
		d.paintOn(c, func(l layer, c draw.Canvas) {
			if l.showsIn(frame) {
				l.paint(c)
			}
		})
	})
}

// boxAround returns the rectangle of the given size about a centre.
func boxAround(center, size vg.Point) vg.Rectangle {
	return vg.Rectangle{Min: center.Sub(size.Scale(0.5)), Max: center.Add(size.Scale(0.5))}
}

func fillPath(c draw.Canvas, path vg.Path, fill color.Color) {
	c.SetColor(fill)
	c.Fill(path)
}

func strokePath(c draw.Canvas, path vg.Path, ink color.Color, width vg.Length, dashes ...vg.Length) {
	c.SetLineStyle(draw.LineStyle{Color: ink, Width: width, Dashes: dashes})
	c.Stroke(path)
}

// roundedBox returns the outline of r with its corners rounded off.
func roundedBox(r vg.Rectangle) vg.Path {
	const radius = 5
	var path vg.Path
	corners := []vg.Point{r.Min, {X: r.Max.X, Y: r.Min.Y}, r.Max, {X: r.Min.X, Y: r.Max.Y}}
	for i, corner := range corners {
		if start := towards(corner, corners[(i+3)%4], radius); i == 0 {
			path.Move(start)
		} else {
			path.Line(start)
		}
		path.QuadTo(corner, towards(corner, corners[(i+1)%4], radius))
	}
	path.Close()
	return path
}

// straightPath returns the line through the points.
func straightPath(first vg.Point, rest ...vg.Point) vg.Path {
	var path vg.Path
	path.Move(first)
	for _, p := range rest {
		path.Line(p)
	}
	return path
}

// withArrowhead adds a head at the end of a path, for a line arriving from behind.
func withArrowhead(path vg.Path, behind vg.Point) vg.Path {
	tip := path[len(path)-1].Pos
	back := towards(tip, behind, 4.5).Sub(tip)
	side := vg.Point{X: -back.Y, Y: back.X}.Scale(0.55)
	return append(path, straightPath(tip.Add(back).Add(side), tip, tip.Add(back).Sub(side))...)
}

// towards returns the point at the given distance from p in the direction of q.
func towards(p, q vg.Point, distance vg.Length) vg.Point {
	way := q.Sub(p)
	return p.Add(way.Scale(distance / vg.Length(math.Hypot(way.X.Points(), way.Y.Points()))))
}

// An arrowKey is a legend's mark for an arrow.
type arrowKey struct{ color color.Color }

func (k arrowKey) Thumbnail(c *draw.Canvas) {
	tail, tip := vg.Point{X: c.Min.X, Y: c.Center().Y}, vg.Point{X: c.Max.X, Y: c.Center().Y}
	strokePath(*c, withArrowhead(straightPath(tail, tip), tail), k.color, 1.4)
}
