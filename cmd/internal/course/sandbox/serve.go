package sandbox

import (
	"context"
	"encoding/json"
	"io"
	"sync"

	"github.com/gamebook/gamebook/cmd/internal/course/runner"
	"github.com/gamebook/gamebook/internal/notebook"
	"github.com/gamebook/gamebook/kernel"
)

// An order is the first thing that a kernel is sent. After it come the indexes of cells to stop.
type order struct {
	Job
	Launcher []string
}

// A report is what a kernel sends back: an empty one at once, then two for each cell.
type report struct {
	Began   bool     `json:",omitempty"`
	Outcome *Outcome `json:",omitempty"`
}

// Serve is the kernel's side of [Sandbox.Run]. It ends if in is closed.
func Serve(ctx context.Context, config kernel.Config, in io.Reader, out io.Writer) error {
	requests, reports := json.NewDecoder(in), json.NewEncoder(out)
	var o order
	if err := requests.Decode(&o); err != nil {
		return err
	}
	if err := reports.Encode(report{}); err != nil {
		return err
	}
	ctx, quit := context.WithCancel(ctx)
	defer quit()
	var stops sync.Map // of context.CancelFunc, by index
	go func() {
		defer quit()
		for index := 0; requests.Decode(&index) == nil; {
			if stop, ok := stops.Load(index); ok {
				stop.(context.CancelFunc)()
			}
		}
	}()

	config.Teachers, config.Launcher = o.Teachers, o.Launcher
	r := runner.Runner{Config: config, Limit: func(index int, stop context.CancelFunc) {
		stops.Store(index, stop)
		_ = reports.Encode(report{Began: true}) // the next report meets the same error
	}}
	return r.Run(ctx, notebook.OfCode(o.Cells...), func(ran runner.Ran) error {
		outcome := Outcome{Failure: ran.Failure}
		for _, output := range ran.Cell.Outputs {
			if output.Type == notebook.Result {
				outcome.Shown = output.Content("text/plain")
			}
		}
		ran.Cell.Clear()
		return reports.Encode(report{Outcome: &outcome})
	})
}
