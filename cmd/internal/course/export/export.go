// Package export is "gamebook export": it reads notebooks, runs those that need it, and has
// packages site and live write their pages.
package export

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/gamebook/gamebook/cmd/internal/course/live"
	"github.com/gamebook/gamebook/cmd/internal/course/site"
	"github.com/gamebook/gamebook/cmd/internal/input"
	"github.com/gamebook/gamebook/cmd/internal/setup"
)

// A Job is one command line.
type Job struct {
	setup.Setup
	Language    string
	Slides, PDF bool // beside each page
	Execute     bool // run the user's notebooks
	Live        bool // the pages run their cells
}

// Write exports the notebooks at the paths into dir. With no paths it exports the course.
func (j Job) Write(ctx context.Context, dir string, paths []string) (err error) {
	if filepath.Ext(dir) == ".ipynb" {
		return input.Badf(`%s is a file, not a folder: name the folder for the pages first, as in "export site %[1]s"`, dir)
	}
	if err := input.CheckFolder(dir); err != nil {
		return err
	}
	var chromium string
	if j.PDF {
		if chromium, err = site.FindChromium(); err != nil {
			return err
		}
	}
	s := site.Site{Language: j.Language, Slides: j.Slides, PDF: j.PDF}
	isCourse := len(paths) == 0
	if isCourse {
		scratch, err := os.MkdirTemp("", "gamebook-export-")
		if err != nil {
			return err
		}
		defer os.RemoveAll(scratch) //nolint:errcheck // a temporary folder
		if paths, err = j.courseToExport(&s, scratch); err != nil {
			return err
		}
	}
	lessons, err := j.readPages(ctx, &s, paths)
	if err != nil {
		return err
	}
	for _, l := range lessons {
		if err := j.provideOutputs(ctx, l, isCourse); err != nil {
			return err
		}
	}
	err = j.writeSite(ctx, s, dir, chromium)
	if _, ok := errors.AsType[site.Clash](err); ok {
		return input.Bad(err)
	}
	return err
}

func (j Job) writeSite(ctx context.Context, s site.Site, dir, chromium string) (err error) {
	folder, err := site.OpenFolder(dir)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, folder.Close()) }()
	if j.Live {
		if err := live.Add(ctx, &s, folder, j.Kernel.Sources, func(line string) { fmt.Fprintln(j.Log, line) }); err != nil {
			return err
		}
	}
	notes, err := s.Write(folder)
	if err != nil {
		return err
	}
	for _, note := range notes {
		fmt.Fprintln(j.Log, "Note:", note)
	}
	for i := 0; s.PDF && i < len(s.Pages); i++ {
		fmt.Fprintf(j.Log, "Printing %d of %d: %s\n", i+1, len(s.Pages), s.Pages[i].PDFFile())
		if err := folder.Print(ctx, chromium, s.Pages[i]); err != nil {
			return err
		}
	}
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return folder.Commit()
}
