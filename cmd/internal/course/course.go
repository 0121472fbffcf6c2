// Package course has the shipped notebooks, and writes them out for a reader. The packages
// below it run, grade, export and translate notebooks.
package course

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/gamebook/gamebook/cmd/internal/course/translation"
	"github.com/gamebook/gamebook/cmd/internal/input"
	"github.com/gamebook/gamebook/cmd/internal/setup/jupyter"
	"github.com/gamebook/gamebook/internal/notebook"
	"github.com/gamebook/gamebook/internal/number"
	"github.com/gamebook/gamebook/internal/replace"
)

// A File is a shipped notebook or data file.
type File struct {
	Name string // slash-separated, relative to the course's folder
	data []byte
}

// IsNotebook is false of a data file.
func (f File) IsNotebook() bool { return path.Ext(f.Name) == ".ipynb" }

func (f File) isExercise() bool { return f.IsNotebook() && path.Dir(f.Name) == "exercises" }

// PathIn is the file's place in a copy of the course.
func (f File) PathIn(dir string) string { return filepath.Join(dir, filepath.FromSlash(f.Name)) }

func (f File) parse() (*notebook.Notebook, error) {
	nb, err := notebook.Parse(f.data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.Name, err)
	}
	return nb, nil
}

func (f File) unchangedIn(dir string) bool {
	data, err := os.ReadFile(f.PathIn(dir))
	return err == nil && bytes.Equal(data, f.data)
}

// A Course is the shipped files in reading order.
type Course []File

// Solved returns the folder "notebooks" of shipped in a language, the exercises with their solutions.
func Solved(shipped fs.FS, language string) (c Course, err error) {
	err = fs.WalkDir(shipped, "notebooks", func(file string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		f := File{Name: strings.TrimPrefix(file, "notebooks/")}
		if f.data, err = fs.ReadFile(shipped, file); err == nil {
			f.data, err = translation.File(language, f.Name, f.data)
		}
		c = append(c, f)
		return err
	})
	if err != nil || language == translation.English {
		return c, err
	}
	glossary, err := translation.Glossary(language, c[0].data)
	return append(c, File{translation.GlossaryFile, glossary}), err
}

// WithBlanks is [Solved] with each exercise as a handout.
func WithBlanks(shipped fs.FS, language string) (Course, error) {
	c, err := Solved(shipped, language)
	if err != nil {
		return nil, err
	}
	for i, f := range c {
		if !f.isExercise() {
			continue
		}
		nb, err := f.parse()
		if err != nil {
			return nil, err
		}
		if c[i].data, err = handout(nb); err != nil {
			return nil, fmt.Errorf("%s: %w", f.Name, err)
		}
	}
	return c, nil
}

// Tutorials returns the English notebooks that are no exercise.
func Tutorials(shipped fs.FS) (tutorials []*notebook.Notebook, err error) {
	c, err := Solved(shipped, translation.English)
	for _, f := range c {
		if !f.IsNotebook() || f.isExercise() {
			continue
		}
		nb, err := f.parse()
		if err != nil {
			return nil, err
		}
		tutorials = append(tutorials, nb)
	}
	return tutorials, err
}

// Write adds to dir the files that it lacks, and names on log those that it has in another form.
func (c Course) Write(dir string, log io.Writer) error {
	if err := input.CheckFolder(dir); err != nil {
		return err
	}
	written := 0
	for _, f := range c {
		file := f.PathIn(dir)
		if _, err := os.Lstat(file); err == nil {
			if !f.unchangedIn(dir) {
				fmt.Fprintf(log, "Kept your %s; move it away to get the original.\n", file)
			}
			continue
		}
		if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
			return err
		}
		if err := replace.File(file, f.data, 0o644); err != nil {
			return err
		}
		written++
	}
	fmt.Fprintf(log, "Wrote %s to %s\n", number.Count(written, "file"), dir)
	return nil
}

// Trust lets Jupyter run the scripts in the stored outputs, which the steppers
// need. It vouches only for files that are byte for byte as shipped.
func (c Course) Trust(ctx context.Context, j jupyter.Installation, dir string) error {
	args := []string{"--"}
	for _, f := range c {
		if f.IsNotebook() && f.unchangedIn(dir) {
			args = append(args, f.PathIn(dir))
		}
	}
	if len(args) == 1 {
		return nil
	}
	_, err := j.Output(ctx, "trust", args...)
	return err
}
