package batch

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gamebook/gamebook/cmd/internal/course/runner"
	"github.com/gamebook/gamebook/cmd/internal/setup/jupyter"
	"github.com/gamebook/gamebook/internal/notebook"
	"github.com/gamebook/gamebook/internal/number"
	"github.com/gamebook/gamebook/kernel"
)

// tally counts what happened to a notebook's cells.
type tally struct {
	ran, failed, timedOut, differed int
	checks, checksPassed            int // cells that nbgrader would give points for
}

func (t tally) ok() bool { return t.failed+t.timedOut+t.differed == 0 }

func (t tally) String() string {
	text := number.Count(t.ran, "cell") + " ran"
	note := func(n int, what string) {
		if n > 0 {
			text += fmt.Sprintf(", %d %s", n, what)
		}
	}
	note(t.failed, "failed")
	note(t.timedOut, "timed out")
	note(t.differed, "differed from the stored output")
	if t.checks > 0 {
		text += fmt.Sprintf("; %d of %s passed", t.checksPassed, number.Count(t.checks, "check"))
	}
	return text
}

// execute runs the notebook in a new kernel and replaces its outputs. A cell that
// fails is described and counted; the error is for everything else.
func (j *Job) execute(ctx context.Context, file string, nb *notebook.Notebook) (t tally, err error) {
	nb.SetKernel(jupyter.DefaultKernel, jupyter.DisplayName(jupyter.DefaultKernel), kernel.LanguageInfo())
	stored := slices.Clone(nb.Cells)
	for _, cell := range nb.Cells {
		if cell.IsCheck() && !cell.HasTag(notebook.TagSkip) {
			t.checks++
		}
	}

	r := runner.Runner{Config: j.KernelIn(filepath.Dir(file)), Timeout: j.Timeout}
	if j.echoes {
		r.Echo = j.echo
	}
	var toCheck []int
	err = r.Run(ctx, nb, func(ran runner.Ran) error {
		t.ran++
		where := placeOf(file, ran.Index, ran.Cell)
		switch {
		case ran.TimedOut:
			t.timedOut++
			fmt.Fprintf(j.Log, "%s: timed out after %s\n", where, j.Timeout)
		case ran.Unexpected() != nil:
			t.failed++
			fmt.Fprintf(j.Log, "%s: failed\n%s", where, indentedErrors(ran.Cell.Outputs))
		case j.Check && !ran.Cell.HasTag(notebook.TagIgnoreOutput):
			toCheck = append(toCheck, ran.Index)
		}
		if ran.Failure == nil && ran.Cell.IsCheck() {
			t.checksPassed++
		}
		if !t.ok() && !j.KeepGoing {
			return runner.ErrStop
		}
		return nil
	})
	if err != nil {
		return t, fmt.Errorf("%s: %w", file, err)
	}
	// Only now, as a cell may update an earlier one's display.
	for _, i := range toCheck {
		if difference := notebook.Difference(stored[i].Outputs, nb.Cells[i].Outputs); difference != "" {
			t.differed++
			fmt.Fprintf(j.Log, "%s: %s\n", placeOf(file, i, &nb.Cells[i]), difference)
		}
	}
	return t, nil
}

func placeOf(file string, index int, cell *notebook.Cell) string {
	return fmt.Sprintf("%s: cell %d, In[%d]", file, index+1, cell.Count)
}

// echo prints an output. A failure is left out, as it is described when the cell ends.
func (j *Job) echo(cell *notebook.Cell, output notebook.Output) {
	switch {
	case output.Type == notebook.Error && !cell.HasTag(notebook.TagMayFail):
	case output.Type == notebook.Stream && output.Name == "stderr":
		fmt.Fprint(j.Log, output.Plain())
	default:
		fmt.Fprint(j.Out, output.Plain())
	}
}

func indentedErrors(outputs []notebook.Output) string {
	var text strings.Builder
	for _, o := range outputs {
		if o.Type != notebook.Error {
			continue
		}
		for line := range strings.Lines(o.Plain()) {
			text.WriteString("  " + line)
		}
	}
	return text.String()
}
