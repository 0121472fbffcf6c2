package course

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/gamebook/gamebook/cmd/internal/course/translation"
	"github.com/gamebook/gamebook/cmd/internal/input"
	"github.com/gamebook/gamebook/cmd/internal/setup"
	"github.com/gamebook/gamebook/cmd/internal/setup/jupyter"
	"github.com/gamebook/gamebook/internal/toolchain"
)

// OpenLab becomes JupyterLab on a folder, or on a notebook in one. flags are for Jupyter.
func OpenLab(ctx context.Context, s setup.Setup, language, dir string, flags []string) error {
	page := ""
	if filepath.Ext(dir) == ".ipynb" {
		if _, err := os.Stat(dir); err != nil {
			return input.Bad(err)
		}
		dir, page = filepath.Dir(dir), filepath.Base(dir)
	}
	if err := input.CheckFolder(dir); err != nil {
		return err
	}
	dir, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	tools, err := toolchain.Find(ctx) // before anything is written
	if err != nil {
		return err
	}
	solved, err := Solved(s.Shipped, language)
	if err != nil {
		return err
	}
	firstLesson, err := provide(s, language, solved, dir)
	if err != nil {
		return err
	}
	return s.OpenLab(ctx, tools, setup.Lab{
		Dir: dir, Page: cmp.Or(page, firstLesson), Flags: flags, HasTutorials: firstLesson != "",
		Trust: func(j jupyter.Installation) error { return solved.Trust(ctx, j, dir) },
	})
}

// provide fills dir if it is empty, and returns the first lesson that it holds.
func provide(s setup.Setup, language string, solved Course, dir string) (firstLesson string, err error) {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	if len(entries) == 0 {
		c, err := WithBlanks(s.Shipped, language)
		if err != nil {
			return "", err
		}
		if err := c.Write(dir, s.Log); err != nil {
			return "", err
		}
	}
	if _, err := os.Stat(filepath.Join(dir, translation.GlossaryFile)); err != nil && language != translation.English {
		fmt.Fprintf(s.Log, "%s has files already, and they are not translated. "+
			"For the course in Chinese, give lab a new folder.\n", dir)
	}
	if slices.ContainsFunc(solved, func(f File) bool { return f.isExercise() && f.unchangedIn(dir) }) {
		fmt.Fprintln(s.Log, "The exercises in this folder hold their solutions. For blanks, give lab a new folder.")
	}
	for _, f := range solved {
		if _, err := os.Stat(f.PathIn(dir)); err == nil && f.IsNotebook() && !f.isExercise() {
			return f.Name, nil
		}
	}
	return "", nil
}
