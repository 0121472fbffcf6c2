package kernel

import (
	"context"
	"encoding/json"
	"errors"
	"strconv"

	ipynb "github.com/gamebook/gamebook/internal/notebook"
	"github.com/gamebook/gamebook/kernel/internal/native/host"
	"github.com/gamebook/gamebook/kernel/internal/output"
	"github.com/gamebook/gamebook/kernel/internal/panel"
	"github.com/gamebook/gamebook/kernel/internal/protocol"
)

// livePanel is a function that a cell gave to widget.Interact. It lives as long
// as its worker.
type livePanel struct {
	session *Session
	worker  *host.Worker
	id      int
}

func (s *Session) panelOf(d output.Drawing) livePanel { return livePanel{s, s.currentWorker(), d.ID} }

// countingSliders has each panel's still picture say how many sliders it stands for.
func countingSliders(to output.Audience) output.Audience {
	adopt := to.Adopt
	to.Adopt = func(d output.Drawing, still *Output) {
		sliders := 0
		for _, control := range d.Controls {
			if control.Kind.IsSlider() {
				sliders++
			}
		}
		still.Metadata[ipynb.SlidersKey] = json.RawMessage(strconv.Itoa(sliders))
		if adopt != nil {
			adopt(d, still)
		}
	}
	return to
}

var errPanelGone = errors.New("the program that these controls belonged to has ended: run the cell again")

// Alive reports whether the function can still be called.
func (p livePanel) Alive() bool {
	return p.worker != nil && p.worker == p.session.currentWorker() && p.worker.Death() == nil
}

// GiveWay asks the call that is running to stop.
func (p livePanel) GiveWay() { p.worker.StopRequest() }

// Redraw calls the function, with nothing to build. If it fails, the error is also
// the last of the outputs.
func (p livePanel) Redraw(ctx context.Context, settings panel.Settings, preview func([]Output)) (output.Drawing, *CellError) {
	s := p.session
	s.running.Lock()
	defer s.running.Unlock()
	ctx, cancel := s.within(ctx)
	defer cancel()

	var err error
	d := s.out.Redraw(p.id, preview, func() { err = p.call(ctx, settings) })
	if err == nil {
		return d, nil
	}
	failure := s.sites.DescribeError(err).Shortened()
	d.Outputs = append(d.Outputs, Output{Type: "error", Error: failure})
	return d, failure
}

func (p livePanel) call(ctx context.Context, settings panel.Settings) error {
	if !p.Alive() {
		return errPanelGone
	}
	request, err := json.Marshal(panel.Request{ID: p.id, Settings: settings})
	if err != nil {
		return err
	}
	done, err := p.session.do(ctx, p.worker, protocol.OpRedraw, string(request))
	if err == nil && done.Failure != nil {
		return p.session.sites.DescribeFailure(*done.Failure)
	}
	return err
}
