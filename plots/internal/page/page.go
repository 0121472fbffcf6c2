// Package page draws what surrounds a figure: margins, title and legend.
package page

import (
	"image/color"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/gamebook/gamebook/plots/internal/palette"
	"github.com/gamebook/gamebook/plots/internal/pen"
	"github.com/gamebook/gamebook/plots/internal/typeset"
)

// Margin is left blank on every side.
const Margin vg.Length = 12

// A Key is one entry of a legend.
type Key struct {
	Label string
	Mark  Mark
}

// A Mark can draw a small sample of itself.
type Mark interface{ Thumbnail(*draw.Canvas) }

// Frame draws a title at the top of c and a legend at the bottom, and returns
// the canvas that is left between them, inside the margins.
func Frame(c draw.Canvas, title string, keys ...Key) draw.Canvas {
	c = draw.Crop(c, Margin, -Margin, Margin, -Margin)
	style := typeset.Aligned(typeset.Bold(typeset.Style(typeset.Title, palette.Ink)), text.XLeft, text.YTop)
	if title != "" {
		for _, line := range style.Handler.Lines(typeset.Worded(c, title)) {
			line = typeset.Wrap(line, style, c.Size().X)
			c.FillText(style, vg.Point{X: c.Min.X, Y: c.Max.Y}, line)
			c.Max.Y -= style.Height(line) + 3
			style = typeset.Aligned(typeset.Style(typeset.Small+0.5, palette.Muted), text.XLeft, text.YTop)
		}
		c.Max.Y -= 8
	}
	c.Min.Y += drawLegend(c, keys)
	return c
}

// drawLegend sets the keys in centred rows at the bottom of c, and returns
// the height that they take.
func drawLegend(c draw.Canvas, keys []Key) vg.Length {
	if len(keys) == 0 {
		return 0
	}
	const markWidth, markHeight, gap, space, rowHeight vg.Length = 18, 9, 5, 14, 15
	style := typeset.Aligned(typeset.Style(typeset.Small, palette.Ink), text.XLeft, text.YCenter)
	type row struct {
		keys  []Key
		width vg.Length
	}
	var rows []row
	for _, key := range keys {
		key.Label = typeset.Shorten(typeset.Worded(c, key.Label), style, c.Size().X-markWidth-gap)
		width := markWidth + gap + style.Width(key.Label) + space
		if len(rows) == 0 || rows[len(rows)-1].width+width-space > c.Size().X {
			rows = append(rows, row{})
		}
		last := &rows[len(rows)-1]
		last.keys, last.width = append(last.keys, key), last.width+width
	}
	for i, row := range rows {
		x := c.Center().X - (row.width-space)/2
		y := c.Min.Y + vg.Length(len(rows)-1-i)*rowHeight
		for _, key := range row.keys {
			box := vg.Rectangle{Min: vg.Point{X: x, Y: y}, Max: vg.Point{X: x + markWidth, Y: y + markHeight}}
			key.Mark.Thumbnail(&draw.Canvas{Canvas: c.Canvas, Rectangle: box})
			c.FillText(style, vg.Point{X: box.Max.X + gap, Y: y + markHeight/2}, key.Label)
			x = box.Max.X + gap + style.Width(key.Label) + space
		}
	}
	return vg.Length(len(rows))*rowHeight + 4
}

// A Swatch is a legend's mark for a filled area.
type Swatch struct{ Color color.Color }

func (s Swatch) Thumbnail(c *draw.Canvas) { pen.FillRect(*c, c.Rectangle, s.Color) }
