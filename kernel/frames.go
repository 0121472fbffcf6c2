package kernel

import (
	"context"
	"crypto/rand"
	"errors"
	"slices"

	ipynb "github.com/gamebook/gamebook/internal/notebook"
	"github.com/gamebook/gamebook/kernel/internal/frames"
	"github.com/gamebook/gamebook/kernel/internal/output"
	"github.com/gamebook/gamebook/kernel/internal/panel"
)

// slidingPanel is a panel that [Session.Frames] can draw.
type slidingPanel struct {
	livePanel
	slider panel.Control // its first
	first  output.Drawing
}

// keepForFrames gives a panel's display an ID, if it has a slider.
func (s *Session) keepForFrames(d output.Drawing, still *Output) {
	i := slices.IndexFunc(d.Controls, func(c panel.Control) bool { return c.Kind.IsSlider() })
	if i < 0 {
		return
	}
	still.DisplayID = rand.Text()
	kept := slidingPanel{s.panelOf(d), d.Controls[i], d}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.sliding[still.DisplayID] = kept
}

var errNoSlider = errors.New("the display has no slider")

// Frames takes the DisplayID of what widget.Interact showed under
// [Session.Execute], and returns a display in HTML whose first slider works with
// no kernel. It calls the function for each position of that slider, with the other
// controls as they started, and last for the starting position.
func (s *Session) Frames(ctx context.Context, displayID string) (Output, error) {
	s.mu.Lock()
	p, found := s.sliding[displayID]
	s.mu.Unlock()
	if !found {
		return Output{}, errNoSlider
	}
	drawn, err := frames.Draw(p.slider, p.first.Outputs, func(position float64) ([]Output, error) {
		d, failure := p.Redraw(ctx, panel.Settings{Values: map[string]panel.Value{p.slider.Key: {Number: position}}}, nil)
		if failure != nil && (ctx.Err() != nil || !p.Alive()) {
			return nil, failure
		}
		return d.Outputs, nil // an error is a frame like any other
	})
	if err == nil && len(p.first.Controls) > 1 {
		drawn.Metadata[ipynb.SlidersKey] = []byte("0") // it has controls still, which a page cannot show
	}
	return drawn, err
}
