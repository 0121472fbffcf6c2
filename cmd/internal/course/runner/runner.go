// Package runner runs a notebook from top to bottom in a new kernel, with no
// Jupyter. Every command that needs a kernel starts it here.
package runner

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/gamebook/gamebook/internal/notebook"
	"github.com/gamebook/gamebook/kernel"
)

// A Runner says how notebooks are run. It may be used from several goroutines.
type Runner struct {
	Config kernel.Config
	// Timeout is how long one cell may run, apart from its build. Zero is no limit.
	Timeout time.Duration
	// Limit, if not nil, is called as each cell begins, and may stop it then or later.
	Limit func(index int, stop context.CancelFunc)
	// Echo, if not nil, is given each output as it comes.
	Echo func(cell *notebook.Cell, output notebook.Output)
}

// Ran is a cell that has just run, and now holds its outputs.
type Ran struct {
	Index    int // in the notebook, from 0
	Cell     *notebook.Cell
	Failure  *kernel.CellError // nil if the cell ran to its end
	TimedOut bool              // Failure is then the interrupt that ended it

	session *kernel.Session
}

// Unexpected returns the cell's failure, unless its tag allows for one.
func (r Ran) Unexpected() error {
	if r.Failure == nil || r.Cell.HasTag(notebook.TagMayFail) && !r.TimedOut {
		return nil
	}
	return fmt.Errorf("cell %d: %w", r.Index+1, r.Failure)
}

// Frames returns one of the cell's outputs as HTML whose slider needs no kernel.
func (r Ran) Frames(ctx context.Context, output notebook.Output) (notebook.Output, error) {
	frames, err := r.session.Frames(ctx, output.DisplayID)
	return stored(frames, r.Cell.Count), err
}

// ErrStop may be returned by the function given to [Runner.Run], to skip the
// remaining cells. Run then returns nil.
var ErrStop = errors.New("skip the remaining cells")

// Run runs the cells that Run All would, and replaces their outputs. It calls after
// when each has ended, and stops if that returns an error.
func (r Runner) Run(ctx context.Context, nb *notebook.Notebook, after func(Ran) error) (err error) {
	session, err := kernel.Start(r.Config)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, session.Close()) }()

	for i, cell := range nb.Cells {
		if cell.Type == notebook.Code && !cell.HasTag(notebook.TagSkip) {
			nb.Cells[i].Clear() // now, so that a failure leaves no output of another run below it
		}
	}
	var building sync.WaitGroup
	buildCtx, stopBuilding := context.WithCancel(ctx)
	defer building.Wait()
	defer stopBuilding()
	program := nb.Program()
	building.Go(func() { session.Prepare(buildCtx, program) })
	if r.Timeout > 0 || r.Limit != nil {
		building.Wait() // the limit is on the cell's code, not on the compiler
	}

	for i := range nb.Cells {
		if !nb.Cells[i].Runs() {
			continue
		}
		ran := r.runCell(ctx, session, nb, i)
		if ctx.Err() != nil {
			return fmt.Errorf("cell %d: %w", i+1, context.Cause(ctx))
		}
		if err := after(ran); errors.Is(err, ErrStop) {
			return nil
		} else if err != nil {
			return err
		}
	}
	return nil
}

// Build compiles the notebook's cells into the cache, and runs none of them.
func (r Runner) Build(ctx context.Context, nb *notebook.Notebook) error {
	session, err := kernel.Start(r.Config)
	if err != nil {
		return err
	}
	session.Prepare(ctx, nb.Program())
	return errors.Join(session.Close(), context.Cause(ctx))
}

func (r Runner) runCell(ctx context.Context, session *kernel.Session, nb *notebook.Notebook, index int) Ran {
	if r.Timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, r.Timeout)
		defer cancel()
	}
	if r.Limit != nil {
		var stop context.CancelFunc
		ctx, stop = context.WithCancel(ctx)
		defer stop()
		r.Limit(index, stop)
	}
	cell := &nb.Cells[index]
	var shown kernel.Gathered
	count, err := session.Execute(ctx, cell.Source, func(out kernel.Output) {
		shown.Add(out)
		if r.Echo != nil && out.Type != "clear_output" {
			r.Echo(cell, stored(out, 0))
		}
	})
	for _, update := range shown.TakeUpdates() {
		nb.Update(update.DisplayID, update.Data, update.Metadata)
	}
	cell.Count = count
	for _, out := range shown {
		cell.Outputs = append(cell.Outputs, stored(out, count))
	}
	failure, _ := errors.AsType[*kernel.CellError](err)
	return Ran{Index: index, Cell: cell, Failure: failure, TimedOut: failure != nil && ctx.Err() != nil, session: session}
}

// stored returns an output as a notebook file holds it.
func stored(out kernel.Output, count int) notebook.Output {
	if out.Error != nil {
		return notebook.Output{Type: notebook.Error, Name: out.Error.Name, Text: out.Error.Value, Traceback: out.Error.Traceback}
	}
	return notebook.Output{
		Type: out.Type, Name: out.Name, Text: out.Text, Count: count,
		Data: out.Data, Metadata: out.Metadata, DisplayID: out.DisplayID,
	}
}
