package export

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/gamebook/gamebook/cmd/internal/course/runner"
	"github.com/gamebook/gamebook/internal/notebook"
)

// framesTime is how long one cell, or the frames of one figure, may take.
const framesTime = 10 * time.Minute

// addFrames readies a notebook for a web page: each stored figure that has a slider
// becomes HTML in which the slider works with no kernel. It runs the notebook in
// dir as far as the last such figure, and does nothing if there is none.
//
// After an error, the figures that it did not reach are as they were stored.
func (j Job) addFrames(ctx context.Context, nb *notebook.Notebook, dir string) error {
	needed := &notebook.Notebook{}
	for i, cell := range nb.Cells {
		if hasSlider(cell) {
			needed.Cells = slices.Clone(nb.Cells[:i+1])
		}
	}
	if needed.Cells == nil {
		return nil
	}
	return j.runWithFrames(ctx, needed, nb, dir)
}

func hasSlider(cell notebook.Cell) bool {
	return slices.ContainsFunc(cell.Outputs, notebook.Output.HasSlider)
}

// runWithFrames runs one notebook, and puts the frames of its sliders into another that has
// the same cells. They may be the same notebook.
func (j Job) runWithFrames(ctx context.Context, toRun, nb *notebook.Notebook, dir string) error {
	if err := j.Warm(ctx); err != nil {
		return err
	}
	r := runner.Runner{Config: j.KernelIn(dir), Timeout: framesTime}
	return r.Run(ctx, toRun, func(ran runner.Ran) error {
		if err := ran.Unexpected(); err != nil {
			return err
		}
		if err := addCellFrames(ctx, ran, nb.Cells[ran.Index].Outputs); err != nil {
			return fmt.Errorf("cell %d: %w", ran.Index+1, err)
		}
		return nil
	})
}

// addCellFrames replaces each stored output that has a slider by its frames.
func addCellFrames(ctx context.Context, ran runner.Ran, stored []notebook.Output) error {
	ctx, cancel := context.WithTimeout(ctx, framesTime)
	defer cancel()
	live := slices.DeleteFunc(slices.Clone(ran.Cell.Outputs), func(o notebook.Output) bool { return !o.HasSlider() })
	for i := range stored {
		if !stored[i].HasSlider() {
			continue
		}
		if len(live) == 0 {
			return errors.New("it no longer shows the slider that is stored")
		}
		frames, err := ran.Frames(ctx, live[0])
		if err != nil {
			return err
		}
		stored[i], live = frames, live[1:]
	}
	return nil
}
