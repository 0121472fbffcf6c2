package course

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/gamebook/gamebook/cmd/internal/course/exercise"
	"github.com/gamebook/gamebook/cmd/internal/input"
	"github.com/gamebook/gamebook/cmd/internal/setup"
	"github.com/gamebook/gamebook/internal/notebook"
	"github.com/gamebook/gamebook/internal/number"
	"github.com/gamebook/gamebook/internal/replace"
	"github.com/gamebook/gamebook/kernel"
)

// Handout returns the student's copy of the exercise in the file source.
func Handout(ctx context.Context, s setup.Setup, source string) ([]byte, error) {
	nb, err := notebook.ReadFile(source)
	if err != nil {
		return nil, input.Bad(err)
	}
	for _, note := range nb.MisspeltMarkers() {
		fmt.Fprintf(s.Log, "Note: %s: %s. nbgrader needs that exact spelling.\n", source, note)
	}
	if err := ReplaceHiddenOracles(ctx, s, source, nb); err != nil {
		return nil, err
	}
	data, err := handout(nb)
	if err != nil {
		return nil, input.Badf("%s: %w", source, err)
	}
	return data, nil
}

// SaveHandout never replaces the source, and replaces another file only if forced.
func SaveHandout(data []byte, source, output string, force bool) error {
	if err := input.CheckWritable(output); err != nil {
		return err
	}
	if input.SameFile(source, output) {
		return input.Badf("-o %s is the source: its solutions would be lost", output)
	}
	if old, err := os.ReadFile(output); err == nil && !force && len(old) > 0 && !bytes.Equal(old, data) {
		return input.Badf("%s exists and may hold someone's work: add --force to replace it", output)
	}
	return replace.File(output, data, 0o644)
}

// ReplaceHiddenOracles starts a kernel only for an exercise that has one.
func ReplaceHiddenOracles(ctx context.Context, s setup.Setup, source string, nb *notebook.Notebook) error {
	hidden := exercise.FindHiddenOracles(nb)
	if len(hidden) == 0 {
		return nil
	}
	if err := s.Warm(ctx); err != nil {
		return err
	}
	fmt.Fprintf(s.Log, "Saving examples for %s.\n", number.Count(len(hidden), "hidden oracle"))
	err := hidden.Replace(ctx, s.KernelIn(filepath.Dir(source)), nb)
	if _, ok := errors.AsType[*kernel.CellError](err); ok {
		return input.Badf("%s: %w", source, err)
	}
	return err
}

func handout(nb *notebook.Notebook) ([]byte, error) {
	solutions, err := nb.Handout()
	if err != nil {
		return nil, err
	}
	if solutions == 0 {
		return nil, errors.New("no solution to remove: put each between the lines // BEGIN SOLUTION and // END SOLUTION")
	}
	return nb.Marshal()
}
