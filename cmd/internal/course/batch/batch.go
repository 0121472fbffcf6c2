// Package batch is "gamebook run": it runs notebooks, compares their outputs and saves them.
package batch

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gamebook/gamebook/cmd/internal/input"
	"github.com/gamebook/gamebook/cmd/internal/setup"
	"github.com/gamebook/gamebook/internal/notebook"
	"github.com/gamebook/gamebook/internal/number"
	"github.com/gamebook/gamebook/internal/replace"
)

// A Job is one command line.
type Job struct {
	setup.Setup
	Out io.Writer // for results

	Output     string   // the file to save, or ""
	Parameters []string // each NAME=VALUE
	Check      bool
	KeepGoing  bool
	Timeout    time.Duration // for one cell

	echoes bool // what the cells show is printed
}

// Run runs the notebooks at the paths, and under those that are folders.
func (j *Job) Run(ctx context.Context, paths []string) error {
	files, err := input.FindNotebooks(paths)
	if err != nil {
		return err
	}
	if err := j.validate(files); err != nil {
		return err
	}
	j.echoes = len(files) == 1 && files[0] == paths[0] && j.Output == "" && !j.Check && !j.KeepGoing
	if err := j.Warm(ctx); err != nil {
		return err
	}

	failed := 0
	for _, file := range files {
		t, err := j.runFile(ctx, file)
		switch {
		case input.IsBad(err) && j.KeepGoing:
			fmt.Fprintln(j.Log, err)
			fmt.Fprintf(j.Out, "FAIL  %s: cannot be read as a Go notebook\n", file)
		case err != nil:
			return err
		case t.ok():
			if !j.echoes {
				fmt.Fprintf(j.Out, "ok    %s: %s\n", file, t)
			}
			continue
		case !j.KeepGoing:
			return fmt.Errorf("%s: %s", file, t)
		default:
			fmt.Fprintf(j.Out, "FAIL  %s: %s\n", file, t)
		}
		failed++
	}
	if failed > 0 {
		return fmt.Errorf("%d of %s failed", failed, number.Count(len(files), "notebook"))
	}
	return nil
}

// validate finds what would stop the run, before minutes are spent on it.
func (j *Job) validate(files []string) error {
	if j.Timeout < 0 {
		return input.Badf("--timeout %s is negative", j.Timeout)
	}
	for _, parameter := range j.Parameters {
		if !strings.Contains(parameter, "=") {
			return input.Badf("-p %s: write it as NAME=VALUE", parameter)
		}
	}
	if j.Output != "" {
		if len(files) > 1 {
			return input.Badf("-o takes one notebook, not %d", len(files))
		}
		if err := input.CheckWritable(j.Output); err != nil {
			return err
		}
	}
	if j.KeepGoing && len(files) > 1 {
		return nil
	}
	for _, file := range files {
		if _, err := j.read(file); err != nil {
			return err
		}
	}
	return nil
}

func (j *Job) runFile(ctx context.Context, file string) (tally, error) {
	before, _ := os.ReadFile(j.Output) // nothing, if there is no such file yet
	nb, err := j.read(file)
	if err != nil {
		return tally{}, err
	}
	t, err := j.execute(ctx, file, nb)
	if err != nil || j.Output == "" {
		return t, err
	}
	data, emptied, err := nb.MarshalReadable()
	if err != nil {
		return t, fmt.Errorf("-o %s: %w", j.Output, err)
	}
	for _, i := range emptied {
		fmt.Fprintf(j.Log, "note: %s: the output of cell %d was left out, as the file would be too large to read\n",
			j.Output, i+1)
	}
	return t, saveUnlessChanged(j.Output, before, data)
}

// saveUnlessChanged replaces a file that still holds what it did before. If it has been
// edited since, the data goes in a new file beside it, and the error names that.
func saveUnlessChanged(file string, before, data []byte) error {
	if now, err := os.ReadFile(file); err != nil || bytes.Equal(now, before) {
		return replace.File(file, data, 0o644)
	}
	extension := filepath.Ext(file)
	beside, err := os.CreateTemp(filepath.Dir(file), strings.TrimSuffix(filepath.Base(file), extension)+".run-*"+extension)
	if err != nil {
		return err
	}
	_, err = beside.Write(data)
	if err := errors.Join(err, beside.Close()); err != nil {
		return err
	}
	return fmt.Errorf("%s was changed while the notebook ran, so it is kept as it is: the result of the run is in %s",
		file, beside.Name())
}

// read returns a notebook with its parameters set.
func (j *Job) read(file string) (*notebook.Notebook, error) {
	nb, err := input.GoNotebook(file)
	if err != nil {
		return nil, err
	}
	for _, parameter := range j.Parameters {
		name, value, _ := strings.Cut(parameter, "=")
		if err := nb.SetParameter(strings.TrimSpace(name), value); err != nil {
			return nil, input.Badf("%s: %w", file, err)
		}
	}
	return nb, nil
}
