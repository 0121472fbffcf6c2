package plots

import (
	"errors"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Stack returns one figure that holds the others from the top down, under the first one's title.
func Stack(figures ...*Figure) (*Figure, error) {
	if len(figures) == 0 || slices.Contains(figures, nil) {
		return nil, errors.New("cannot stack figures: there must be at least one, and none may be nil")
	}
	figures = slices.Clone(figures)
	var width, height vg.Length
	for _, f := range figures {
		width, height = max(width, f.picture.Width), height+f.picture.Height
	}
	return Draw(figures[0].picture.Title, width, height, func(c draw.Canvas) {
		top := c.Max.Y
		for _, f := range figures {
			c.Push()
			c.Translate(vg.Point{X: (width - f.picture.Width) / 2, Y: top - f.picture.Height})
			f.picture.Paint(draw.NewCanvas(c.Canvas, f.picture.Width, f.picture.Height))
			c.Pop()
			top -= f.picture.Height
		}
	})
}
