package export

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gamebook/gamebook/cmd/internal/course"
	"github.com/gamebook/gamebook/cmd/internal/course/exercise"
	"github.com/gamebook/gamebook/cmd/internal/course/site"
	"github.com/gamebook/gamebook/cmd/internal/input"
	"github.com/gamebook/gamebook/internal/notebook"
)

// courseToExport writes the course in scratch, and returns its notebooks in reading order.
func (j Job) courseToExport(s *site.Site, scratch string) (notebooks []string, err error) {
	c, err := course.WithBlanks(j.Shipped, j.Language)
	if err != nil {
		return nil, err
	}
	s.Title, s.Tracks = "gamebook", site.CourseTracks(s.Language)
	for _, f := range c {
		if f.IsNotebook() {
			notebooks = append(notebooks, f.PathIn(scratch))
		} else {
			s.Data = append(s.Data, f.Name)
		}
	}
	return notebooks, c.Write(scratch, io.Discard)
}

// A lesson is a page that is not an exercise, with the file that it came from.
type lesson struct {
	site.Page
	file string
}

// readPages adds the notebooks to the site, each named by its place under the folder that
// holds them all. Exercises become handouts, and the others are returned.
func (j Job) readPages(ctx context.Context, s *site.Site, paths []string) (lessons []lesson, err error) {
	files, err := input.FindNotebooks(paths)
	if err != nil {
		return nil, err
	}
	root, names, err := underOneFolder(files)
	if err != nil {
		return nil, err
	}
	s.Files = os.DirFS(root)
	if s.Title == "" {
		s.Title = filepath.Base(root)
	}
	for i, file := range files {
		nb, err := notebook.ReadFile(file)
		if err != nil {
			return nil, input.Bad(err)
		}
		page := site.Page{Name: names[i], Notebook: nb}
		s.Pages = append(s.Pages, page)
		for _, note := range nb.MisspeltMarkers() {
			fmt.Fprintf(j.Log, "Note: %s: %s.\n", page.Name, note)
		}
		if !slices.ContainsFunc(nb.Cells, belongsToExercise) {
			lessons = append(lessons, lesson{page, file})
			continue
		}
		if j.Live {
			if err := j.provideExamples(ctx, file, nb); err != nil {
				return nil, err
			}
		}
		solutions, err := nb.Handout()
		if err != nil {
			return nil, input.Badf("%s: %w", file, err)
		}
		if solutions > 0 {
			fmt.Fprintf(j.Log, "Note: %s is an exercise, so its page has no solutions or outputs.\n", page.Name)
		}
	}
	return lessons, nil
}

// provideExamples lets the checks on a live page do without the oracles that it hides.
func (j Job) provideExamples(ctx context.Context, file string, nb *notebook.Notebook) error {
	if len(exercise.FindHiddenOracles(nb)) > 0 && !j.Execute {
		return input.Badf("%s hides the oracles of its checks, so its page needs examples of their answers. "+
			"Add --execute to run it and save some, or export the copy that \"gamebook handout\" writes", file)
	}
	return course.ReplaceHiddenOracles(ctx, j.Setup, file, nb)
}

func belongsToExercise(c notebook.Cell) bool {
	regions, err := c.Regions()
	hasMarkers := len(regions) > 0 || err != nil
	return hasMarkers || c.IsAnswer() && c.GradeID() != ""
}

// provideOutputs runs a lesson if it was asked to. Unasked, it runs only the course's own.
func (j Job) provideOutputs(ctx context.Context, l lesson, isCourse bool) error {
	nb, dir := l.Notebook, filepath.Dir(l.file)
	hasRun := slices.ContainsFunc(nb.Cells, func(c notebook.Cell) bool { return c.Count > 0 })
	switch {
	case j.Execute:
		if _, err := input.GoNotebook(l.file); err != nil {
			return err
		}
		fmt.Fprintf(j.Log, "Running %s\n", l.Name)
		if err := j.runWithFrames(ctx, nb, nb, dir); err != nil {
			return fmt.Errorf("%s: %w", l.file, err)
		}
	case j.Live: // the reader can run it
	case len(nb.Program()) > 0 && !hasRun:
		fmt.Fprintf(j.Log, "Note: %s has no stored outputs. To run it, add --execute.\n", l.Name)
	case !slices.ContainsFunc(nb.Cells, hasSlider):
	case !isCourse:
		fmt.Fprintf(j.Log, "Note: the sliders in %s will not move. To run it and draw their frames, add --execute.\n", l.Name)
	default:
		fmt.Fprintf(j.Log, "Drawing the frames for the sliders in %s\n", l.Name)
		if err := j.addFrames(ctx, nb, dir); err != nil && ctx.Err() == nil {
			fmt.Fprintf(j.Log, "Note: in %s a figure will not have its slider: %v\n", l.Name, err)
		}
	}
	return context.Cause(ctx)
}

// underOneFolder returns the deepest folder that holds all the files, and their
// slash-separated names in it.
func underOneFolder(files []string) (root string, names []string, err error) {
	absolute := make([]string, len(files))
	for i, file := range files {
		if absolute[i], err = filepath.Abs(file); err != nil {
			return "", nil, err
		}
	}
	for root = filepath.Dir(absolute[0]); ; root = filepath.Dir(root) {
		names = nil
		for _, file := range absolute {
			if name, err := filepath.Rel(root, file); err == nil && filepath.IsLocal(name) {
				names = append(names, filepath.ToSlash(name))
			}
		}
		if len(names) == len(files) {
			return root, names, nil
		}
		if root == filepath.Dir(root) {
			return "", nil, input.Badf("%s are not all on one drive", strings.Join(files, ", "))
		}
	}
}
