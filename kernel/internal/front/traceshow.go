package front

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/gamebook/gamebook/internal/record"
	"github.com/gamebook/gamebook/kernel/internal/front/magic"
	"github.com/gamebook/gamebook/kernel/internal/output"
	"github.com/gamebook/gamebook/kernel/internal/trace/probe"
	"github.com/gamebook/gamebook/kernel/internal/trace/traceview"
)

// Shown is what a traced cell ends with: an output or, if Draw is not nil, a record
// for traceplot.Draw. It may be neither.
type Shown struct {
	Output *output.Output
	Draw   []byte
}

// Show takes what the worker recorded, which is nil if no trace began, and why the
// cell failed, if it did.
func (t *Trace) Show(recorded []byte, failure *output.Error) (Shown, error) {
	notice := func(text string) (Shown, error) { return Shown{Output: new(output.Notice(text))}, nil }
	switch {
	case recorded != nil:
	case len(t.untraced) > 0:
		return notice(t.untracedNote())
	case failure == nil:
		return notice("Nothing to draw: the cell runs no code. Put a call under " + magic.Trace + ", as in fib(5).")
	default:
		return Shown{}, nil
	}

	r := &record.Record{}
	if err := json.Unmarshal(recorded, r); err != nil {
		return Shown{}, err
	}
	if len(t.untraced) > 0 {
		r.Notes = append(r.Notes, t.untracedNote())
	}
	if failure != nil {
		noteEnding(r, failure)
	}
	traceview.AddNotes(r)
	isEmpty := len(r.Calls)+len(r.Writes) == 0
	if isEmpty {
		r.Notes = append([]string{traceview.NothingToDraw}, r.Notes...)
	} else if err := t.Options.Apply(r); err != nil {
		return Shown{}, err
	}
	isDrawn := func(table record.Table) bool { return !table.Minor }
	switch {
	case t.Options.JSON:
		return Shown{Output: new(output.Printed(traceview.JSON(r)))}, nil
	case len(r.Calls)+len(r.Options.Tables) == 0 && !slices.ContainsFunc(r.Tables, isDrawn): // the notes say why
		return notice(strings.Join(r.Notes, "\n"))
	}
	encoded, err := json.Marshal(r)
	return Shown{Draw: encoded}, err
}

func (t *Trace) untracedNote() string {
	return "This could not be traced, and ran as usual: " + strings.Join(t.untraced, ", ") + "."
}

func noteEnding(r *record.Record, failure *output.Error) {
	switch {
	case failure.Name == output.Interrupted, strings.Contains(failure.Value, probe.ErrFull.Error()):
		r.Ending = record.Stopped
	case failure.Name == "Panic":
		r.Ending = record.Panicked
	case failure.Name == "StackOverflow":
		r.Ending = record.Overflowed
	default:
		return // the code ran to its end, and gave an error
	}
	r.Failure, _, _ = strings.Cut(failure.Value, "\n")
	r.Failure = strings.NewReplacer("panic: ", "", "runtime error: ", "").Replace(r.Failure)
	r.Result, r.Solution, r.Walk = nil, nil, nil
}
