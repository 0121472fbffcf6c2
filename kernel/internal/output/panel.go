package output

import (
	"errors"

	"github.com/gamebook/gamebook/kernel/internal/panel"
)

// Drawing is what one call of a panel's function asked for and showed.
type Drawing struct {
	ID       int // of the panel, in its worker
	Controls []panel.Control
	Outputs  Gathered
}

// audience gathers the call's output.
func (d *Drawing) audience() Audience {
	return Audience{
		Emit: d.Outputs.Add, Aside: true,
		Input: func(_ string, answer func(string, error)) {
			answer("", errors.New("a function with controls cannot ask for input: give it a Text control"))
		},
	}
}

// Redraw gathers what call puts out, which has the worker call a panel's function again.
// preview, unless it is nil, gets what the function wants on view meanwhile.
func (o *Outbox) Redraw(id int, preview func([]Output), call func()) Drawing {
	d := Drawing{ID: id}
	to := d.audience()
	to.preview = preview
	leave := o.Attach(to)
	call()
	o.Finish()
	o.mu.Lock()
	d.Controls = o.kernelView().controls
	o.mu.Unlock()
	leave()
	for _, update := range d.Outputs.TakeUpdates() {
		o.Send(update)
	}
	return d
}

// firstDrawing is the first call of a panel's function, or a preview, while it goes on.
type firstDrawing struct {
	Drawing
	view *view
}

// panelReported makes one display of all that a panel's first call puts out.
func (o *Outbox) panelReported(report panel.Report) {
	switch report.Stage {
	case panel.Begun:
		o.first = &firstDrawing{}
		o.first.view = &view{Audience: o.first.audience()}
	case panel.Opened:
		if first := o.endFirstDrawing(); first != nil {
			first.ID, first.Controls = report.ID, report.Controls
			o.kernelView().showPanel(*first)
		}
	case panel.Failed:
		o.dropFirstDrawing()
	case panel.Previewed:
		if shown, v := o.endFirstDrawing(), o.kernelView(); shown != nil && v.preview != nil {
			v.preview(shown.Outputs)
		}
	case panel.Redrawn:
		o.kernelView().controls = report.Controls
	}
}

func (o *Outbox) endFirstDrawing() *Drawing {
	first := o.first
	if first == nil {
		return nil
	}
	o.first = nil
	first.view.finish()
	for _, update := range first.Outputs.TakeUpdates() {
		o.kernelView().update(update)
	}
	return &first.Drawing
}

// dropFirstDrawing shows what a call that failed had put out, as ordinary output.
func (o *Outbox) dropFirstDrawing() {
	if first := o.endFirstDrawing(); first != nil {
		v := o.kernelView()
		for _, output := range first.Outputs {
			if output.Type == "stream" {
				v.print(output.Name, []byte(output.Text))
			} else {
				v.show(output)
			}
		}
	}
}

// showPanel shows the still picture that stands for a panel wherever it cannot be
// live. An audience that can do better adds to it.
func (v *view) showPanel(d Drawing) {
	still, lines := bounded(StillOf(d.Outputs))
	if !v.admit(dataSize(still), lines) {
		return
	}
	if v.Adopt != nil {
		v.Adopt(d, &still)
	}
	v.send(still)
}
