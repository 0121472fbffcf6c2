package plots

import (
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/gamebook/gamebook/plots/internal/typeset"
)

// Reworded returns the figure with each text put through reword, as for a
// translation. Rewording a text twice must change nothing more.
func (f *Figure) Reworded(reword func(string) string) *Figure {
	reworded, err := Draw(reword(f.picture.Title), f.picture.Width, f.picture.Height, func(c draw.Canvas) {
		c.Canvas = typeset.Rewording{Canvas: c.Canvas, Reword: reword}
		f.picture.Paint(c)
	})
	if err != nil { // the new words left no room to draw in
		return f
	}
	return reworded
}

// Narrow returns a chart drawn again to fit a phone, with text of the same size.
// It suits figures with axes; a tree or a table would be cut off.
func (f *Figure) Narrow() (*Figure, error) {
	const (
		phoneWidth vg.Length = 290
		extraLines vg.Length = 40 // the title and the legend wrap
	)
	return Draw(f.picture.Title, phoneWidth, f.picture.Height+extraLines, f.picture.Paint)
}

// fewerTicks keeps every second or third of an axis's ticks, or as many as have room for their labels.
func fewerTicks(axis plot.Axis, length vg.Length) plot.Ticker {
	const gap = 6
	all, widest := axis.Tick.Marker.Ticks(axis.Min, axis.Max), vg.Length(0)
	for _, tick := range all {
		widest = max(widest, axis.Tick.Label.Width(tick.Label)+gap)
	}
	step := 1 + int(widest*vg.Length(len(all))/length)
	var kept plot.ConstantTicks
	for i := 0; i < len(all); i += step {
		kept = append(kept, all[i])
	}
	return kept
}
