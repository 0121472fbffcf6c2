// Package picture is the part of a figure that a page needs: its SVG and its HTML.
// It leaves out charts, PNG and PDF, so that a browser need not fetch those to draw a trace.
package picture

import (
	"fmt"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/gamebook/gamebook/plots/internal/diagram"
	"github.com/gamebook/gamebook/plots/internal/palette"
	"github.com/gamebook/gamebook/plots/internal/pen"
	"github.com/gamebook/gamebook/plots/internal/svg"
)

// maxSide is the largest page that PDF allows.
const maxSide vg.Length = 14400

// A Picture has been drawn once, as SVG, and can be drawn again on another canvas.
type Picture struct {
	Title         string
	Width, Height vg.Length
	Paint         func(draw.Canvas)

	svg string
}

// New returns what paint draws on a blank canvas of the given size.
func New(title string, width, height vg.Length, paint func(draw.Canvas)) (*Picture, error) {
	if !(width >= 1 && width <= maxSide && height >= 1 && height <= maxSide) {
		return nil, fmt.Errorf("cannot draw a figure of %.0f × %.0f points: each side must be from 1 to %.0f", width, height, maxSide)
	}
	p := &Picture{Title: title, Width: width, Height: height, Paint: paint}
	canvas := svg.NewCanvas(height)
	if err := p.PaintOn(canvas); err != nil {
		return nil, err
	}
	if !canvas.Finite() {
		return nil, fmt.Errorf("cannot draw %q: a coordinate is NaN or infinite", title)
	}
	p.svg = canvas.Document(title, width)
	return p, nil
}

// Frame returns one frame of a diagram.
func Frame(d *diagram.Diagram, frame int) (*Picture, error) {
	width, height := d.Page()
	return New(d.Title, width, height, func(c draw.Canvas) { d.Paint(c, frame) })
}

// Still returns a diagram as it stands when every step is over.
func Still(d *diagram.Diagram) (*Picture, error) { return Frame(d, len(d.Captions)) }

// PaintOn turns a panic into an error, since that is how gonum/plot refuses data.
func (p *Picture) PaintOn(canvas vg.Canvas) (err error) {
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("cannot draw %q: %v", p.Title, r)
		}
	}()
	c := draw.NewCanvas(canvas, p.Width, p.Height)
	pen.FillRect(c, c.Rectangle, palette.Paper)
	p.Paint(c)
	return nil
}

// SVG returns the picture as an SVG document.
func (p *Picture) SVG() string { return p.svg }
