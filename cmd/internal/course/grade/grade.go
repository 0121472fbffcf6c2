// Package grade is "gamebook grade" and "gamebook gradescope". It finds a class's
// submissions, has package exercise mark them, and writes the results.
package grade

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/gamebook/gamebook/cmd/internal/course/confine"
	"github.com/gamebook/gamebook/cmd/internal/course/exercise"
	"github.com/gamebook/gamebook/cmd/internal/course/sandbox"
	"github.com/gamebook/gamebook/cmd/internal/course/submission"
	"github.com/gamebook/gamebook/cmd/internal/input"
	"github.com/gamebook/gamebook/cmd/internal/setup"
	"github.com/gamebook/gamebook/internal/charset"
	"github.com/gamebook/gamebook/internal/number"
	"github.com/gamebook/gamebook/internal/toolchain"
)

// A Job is one command line.
type Job struct {
	setup.Setup
	Out io.Writer // for the grades, if there is no Output

	Output, Feedback, Results string // each is "" if it is not wanted
	Roster, Column            string
	Encoding                  string
	Seed                      uint64

	Timeout    time.Duration
	MemoryMB   uint32
	Unconfined bool
}

func (j Job) checkLimits() error {
	const leastMemoryMB = 64
	switch {
	case j.Timeout <= 0:
		return input.Badf("--timeout %s leaves no time", j.Timeout)
	case j.MemoryMB < leastMemoryMB:
		return input.Badf("--memory %d is too little for any notebook: give at least %d", j.MemoryMB, leastMemoryMB)
	}
	return nil
}

func (j Job) readExercise(source string) (*exercise.Exercise, error) {
	nb, err := input.GoNotebook(source)
	if err != nil {
		return nil, err
	}
	e, err := exercise.New(source, nb)
	if err != nil {
		return nil, input.Badf("%s: %w", source, err)
	}
	j.printNotes(e.Notes)
	return e, nil
}

func (j Job) printNotes(notes []string) {
	for _, note := range notes {
		fmt.Fprintf(j.Log, "Note: %s.\n", note)
	}
}

// Grade marks the submissions at the paths by the exercise in the file source.
func (j Job) Grade(ctx context.Context, source string, paths []string) error {
	if err := errors.Join(j.checkLimits(), input.Bad(charset.Check(j.Encoding))); err != nil {
		return err
	}
	e, err := j.readExercise(source)
	if err != nil {
		return err
	}
	report, err := j.newReport(e)
	if err != nil {
		return err
	}
	finder := submission.Finder{
		Source: source, Answered: e.Answered, Encoding: j.Encoding, Ignore: append(report.paths(), e.DataFolder()),
	}
	found, err := finder.Find(paths)
	if err != nil {
		return input.Bad(err)
	}
	for _, file := range found.PassedOver {
		fmt.Fprintf(j.Log, "Note: %q is not a copy of %s, and was passed over.\n",
			filepath.FromSlash(file), filepath.Base(source))
	}
	if found.Undecoded {
		fmt.Fprintln(j.Log, "Note: some file names could not be read. Name their encoding, as in --encoding gbk.")
	}
	grader, err := j.newGrader(ctx, e, paths)
	if err != nil {
		return err
	}
	if err := report.prepare(found.Submissions); err != nil {
		return err
	}
	if err := grader.BuildLibraries(ctx, j.KernelIn(os.TempDir()), found.Submissions); err != nil {
		return err
	}
	fmt.Fprintf(j.Log, "Grading %s with --seed %d.\n", number.Count(len(found.Submissions), "submission"), j.Seed)
	results, err := j.gradeAll(ctx, grader, found.Submissions)
	if err != nil {
		return err
	}
	for i, p := range e.Problems {
		passed := func(r exercise.Result) bool { return r.Marks[i].Passed }
		if len(results) > 2 && !p.Written && !slices.ContainsFunc(results, passed) {
			fmt.Fprintf(j.Log, "Note: nobody passed %s. To test its check, run: gamebook grade %s %[2]s\n", p.Name, source)
		}
	}
	return report.write(results)
}

func cannotConfine(reason error) error {
	return fmt.Errorf("students' code cannot be confined here: %w.\n"+
		"With --unconfined it runs as you, and can read and change your files: "+
		"do that from an account that holds nothing else", reason)
}

// newGrader refuses unless a submission can be both confined and run.
func (j Job) newGrader(ctx context.Context, e *exercise.Exercise, paths []string) (g exercise.Grader, err error) {
	g.Exercise = e
	g.Sandbox = sandbox.Sandbox{Unconfined: j.Unconfined, Seed: j.Seed, Timeout: j.Timeout, Memory: uint64(j.MemoryMB) << 20}
	if g.Files, err = e.DataFiles(); err != nil {
		return g, input.Bad(err)
	}
	for name, file := range g.Files {
		if input.SameFile(file, e.File) {
			return g, input.Badf("%s is the exercise itself, and every student gets the data folder: move it", name)
		}
	}
	if g.Sandbox.Toolchain, err = toolchain.Find(ctx); err != nil {
		return g, err
	}
	if !j.Unconfined {
		errs := []error{confine.Available()}
		for _, path := range append([]string{e.File}, paths...) {
			errs = append(errs, g.Sandbox.Hides(path))
		}
		if err := errors.Join(errs...); err != nil {
			return g, cannotConfine(err)
		}
	}
	if err := j.Warm(ctx); err != nil {
		return g, err
	}
	if err = g.Sandbox.Try(ctx); err != nil && !j.Unconfined && ctx.Err() == nil {
		err = cannotConfine(fmt.Errorf("a trial cell failed: %w", err))
	}
	return g, err
}

func (j Job) gradeAll(
	ctx context.Context, grader exercise.Grader, submissions []submission.Submission,
) ([]exercise.Result, error) {
	results := make([]exercise.Result, len(submissions))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	outOf := exercise.Points(grader.Exercise.Possible() - grader.Exercise.WrittenPoints())
	var progress sync.Mutex
	done := 0
	for i, s := range submissions {
		group.Go(func() (err error) {
			if ctx.Err() != nil {
				return context.Cause(ctx)
			}
			if results[i], err = grader.Grade(ctx, s); err != nil {
				return fmt.Errorf("%q: %w", s.Name, err)
			}
			report := exercise.Points(results[i].Total()) + " of " + outOf
			if note := results[i].Note(); note != "" {
				report += fmt.Sprintf(", %q", note)
			}
			progress.Lock()
			defer progress.Unlock()
			done++
			fmt.Fprintf(j.Log, "[%d/%d] %q: %s\n", done, len(submissions), s.Name, report)
			return nil
		})
	}
	return results, group.Wait()
}
