package plots

import (
	"errors"
	"image/color"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const margin vg.Length = 12

// New returns an empty plot in the course's style, with a light grid. The
// first line of the title should say the finding; any further lines are set
// smaller by [FromPlot], and suit the parameters.
func New(title, xLabel, yLabel string) *plot.Plot {
	p := newGridless(title, xLabel, yLabel)
	rule := draw.LineStyle{Color: colorGrid, Width: 0.6}
	p.Add(&plotter.Grid{Vertical: rule, Horizontal: rule})
	return p
}

// newGridless is New for bars and maps.
func newGridless(title, xLabel, yLabel string) *plot.Plot {
	p := plot.New()
	label := textStyle(sizeLabel, colorInk)
	p.TextHandler = label.Handler
	p.BackgroundColor = nil
	p.Title.Text, p.X.Label.Text, p.Y.Label.Text = title, xLabel, yLabel
	p.Title.TextStyle = aligned(bold(textStyle(sizeTitle, colorInk)), text.XCenter, text.YTop)
	p.Legend.TextStyle = aligned(textStyle(sizeSmall, colorInk), text.XLeft, text.YBottom)
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Label.TextStyle = aligned(label, text.XCenter, text.YBottom)
		axis.Label.Padding = 6
		axis.Tick.Label = aligned(textStyle(sizeSmall, colorInk), axis.Tick.Label.XAlign, axis.Tick.Label.YAlign)
		axis.Tick.Marker = numberTicks
		axis.Tick.Length = 4
		axis.Color, axis.Tick.Color = colorMuted, colorMuted
	}
	// gonum lifts tick labels by the font's descent, a fifth of their height.
	p.X.Tick.Label.YAlign -= 0.2
	p.Y.Tick.Label.YAlign -= 0.2
	return p
}

// A Key is one entry of a legend: a label, and the plotter that it names.
type Key struct {
	Label string
	Mark  plot.Thumbnailer
}

// FromPlot finishes a plot as a figure of the usual size. The keys make a
// legend under the axes, where it can cover no data. Do not change p afterwards.
func FromPlot(p *plot.Plot, keys ...Key) (*Figure, error) {
	return fromPlotSized(p, figureWidth, figureHeight, keys...)
}

func fromPlotSized(p *plot.Plot, width, height vg.Length, keys ...Key) (*Figure, error) {
	if p == nil {
		return nil, errors.New("cannot draw a nil plot")
	}
	untitled := *p
	untitled.Title.Text = ""
	return Draw(p.Title.Text, width, height, func(c draw.Canvas) {
		untitled.Draw(frame(c, p.Title.Text, keys...))
	})
}

// frame draws a title at the top of c and a legend at the bottom, and returns
// the canvas that is left between them, inside the margins.
func frame(c draw.Canvas, title string, keys ...Key) draw.Canvas {
	c = draw.Crop(c, margin, -margin, margin, -margin)
	style := aligned(bold(textStyle(sizeTitle, colorInk)), text.XLeft, text.YTop)
	if title != "" {
		for _, line := range style.Handler.Lines(title) {
			line = wrap(line, style, c.Size().X)
			c.FillText(style, vg.Point{X: c.Min.X, Y: c.Max.Y}, line)
			c.Max.Y -= style.Height(line) + 3
			style = aligned(textStyle(sizeSmall+0.5, colorMuted), text.XLeft, text.YTop)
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
	style := aligned(textStyle(sizeSmall, colorInk), text.XLeft, text.YCenter)
	type row struct {
		keys  []Key
		width vg.Length
	}
	var rows []row
	for _, key := range keys {
		key.Label = shorten(key.Label, style, c.Size().X-markWidth-gap)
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

// swatch is a legend's mark for a filled area.
type swatch struct{ color color.Color }

func (s swatch) Thumbnail(c *draw.Canvas) { fillRect(*c, c.Rectangle, s.color) }

func fillRect(c draw.Canvas, r vg.Rectangle, fill color.Color) {
	c.SetColor(fill)
	c.Fill(r.Path())
}
