package exercise

import (
	"context"
	"fmt"
	"go/token"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/gamebook/gamebook/cmd/internal/course/runner"
	"github.com/gamebook/gamebook/cmd/internal/course/submission"
	"github.com/gamebook/gamebook/internal/lex"
	"github.com/gamebook/gamebook/internal/notebook"
	"github.com/gamebook/gamebook/kernel"
)

// BuildLibraries puts in the teacher's cache the packages of Go and gonum that the
// submissions seem to use. A sandbox would build each for itself, and from nothing.
// None of a student's code is built here.
func (g Grader) BuildLibraries(ctx context.Context, config kernel.Config, submissions []submission.Submission) error {
	std, err := g.Sandbox.Toolchain.StandardPackages(ctx)
	if err != nil {
		return err
	}
	sources := g.Exercise.notebook.Program()
	for _, s := range submissions {
		if s.Notebook != nil {
			sources = append(sources, s.Notebook.Program()...)
		}
	}
	return runner.Runner{Config: config}.Build(ctx, notebook.OfCode(cellsToBuild(sources, std)...))
}

// cellsToBuild returns cells that need the same libraries as the sources.
func cellsToBuild(sources, std []string) (cells []string) {
	named, magics := map[string]bool{}, map[string]bool{}
	for _, source := range sources {
		words := lex.Scan(source).Words
		for i, w := range words {
			if text, err := strconv.Unquote(w.Text); w.Token == token.STRING && err == nil {
				named[text] = true
			}
			if w.Token == token.PERIOD && i > 0 {
				named[words[i-1].Text+"."] = true
			}
		}
		for magic, cell := range map[string]string{
			"%%trace": "%%trace\nrow := []int{0}\nrow[0]++",
			"%test":   "%test\nfunc TestNothing(*testing.T) {}",
		} {
			magics[cell] = magics[cell] || strings.Contains(source, magic)
		}
	}
	for _, text := range slices.Sorted(maps.Keys(named)) {
		if strings.HasPrefix(text, "gonum.org/v1/") {
			cells = append(cells, fmt.Sprintf("import library %q", text))
		}
	}
	for _, pkg := range std {
		if named[pkg] || named[path.Base(strings.TrimSuffix(pkg, "/v2"))+"."] {
			cells = append(cells, fmt.Sprintf("import library %q", pkg))
		}
	}
	for _, cell := range slices.Sorted(maps.Keys(magics)) {
		if magics[cell] {
			cells = append(cells, cell)
		}
	}
	return cells
}
