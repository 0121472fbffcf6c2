package grade

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/gamebook/gamebook/cmd/internal/course/exercise"
	"github.com/gamebook/gamebook/cmd/internal/course/gradebook"
	"github.com/gamebook/gamebook/cmd/internal/input"
	"github.com/gamebook/gamebook/internal/replace"
)

// Gradescope writes an autograder to Output. It holds program, or else this one.
func (j Job) Gradescope(source, program string, force bool) error {
	if err := errors.Join(j.checkLimits(), input.CheckWritable(j.Output)); err != nil {
		return err
	}
	if !strings.EqualFold(filepath.Ext(j.Output), ".zip") {
		return input.Badf("-o %s: name a .zip file", j.Output)
	}
	if _, err := os.Stat(j.Output); err == nil && !force {
		return input.Badf("%s exists: add --force to replace it", j.Output)
	}
	e, err := j.readExercise(source)
	if err != nil {
		return err
	}
	if program == "" {
		if program, err = os.Executable(); err != nil {
			return err
		}
	}
	flags := []string{fmt.Sprint("--timeout=", j.Timeout), fmt.Sprint("--memory=", j.MemoryMB)}
	if j.Unconfined {
		flags = append(flags, "--unconfined")
	}
	data, err := gradebook.Autograder{Exercise: e, Program: program, Flags: flags}.Zip()
	if errors.Is(err, gradebook.ErrWrongSystem) {
		err = fmt.Errorf(`%w: make one with "GOOS=linux GOARCH=amd64 go build" in the checkout, `+
			"and name it with --program", err)
	}
	if err != nil {
		return input.Bad(err)
	}
	if err := replace.File(j.Output, data, 0o644); err != nil {
		return err
	}
	fmt.Fprintf(j.Log, "Upload %s to Gradescope, and set the autograder's points to %s.\n",
		j.Output, exercise.Points(e.Possible()-e.WrittenPoints()))
	if e.WrittenPoints() > 0 {
		fmt.Fprintf(j.Log, "Note: turn on manual grading there for the written questions, worth %s.\n",
			exercise.Points(e.WrittenPoints()))
	}
	return nil
}
