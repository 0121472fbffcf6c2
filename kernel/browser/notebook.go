package browser

import (
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gamebook/gamebook/kernel/internal/browser/plan"
)

// Cell is a code cell that Run All would execute.
type Cell struct {
	Source  string
	MayFail bool // it is tagged raises-exception
	// Ahead asks for the cell to be linked now, so that it runs with no compiler
	// for as long as nothing down to it is edited.
	Ahead bool
}

// Notebook is what has been built for one page. host.js takes it as JSON.
type Notebook struct {
	// Ahead has the runs of the cells that asked for that, by their index.
	Ahead map[int]plan.Run
	// Wanted has the blobs to keep, so that the cells can be edited with no network.
	Wanted []string
	// Problems has the error of each cell that cannot run in a browser, by its index.
	Problems map[int]string `json:"-"`
}

// Notebook adds the packages that a notebook imports, and builds ahead what an edit
// of another cell will leave as it is.
func (b *Builder) Notebook(ctx context.Context, cells []Cell) (Notebook, error) {
	nb := Notebook{Ahead: map[int]plan.Run{}, Problems: map[int]string{}}
	planner := plan.NewPlanner(&b.library)
	wanted := map[string]bool{}
	var soFar []plan.Cell
	for i, c := range cells {
		soFar = append(soFar, plan.Cell{Source: c.Source, MayFail: c.MayFail})
		run, err := planner.Plan(ctx, soFar)
		if err != nil {
			return nb, err
		}
		if problem := problemIn(run); problem != "" && !c.MayFail {
			nb.Problems[i] = problem
			continue
		}
		if err := b.buildAhead(ctx, run, c.Ahead, wanted); err != nil {
			nb.Problems[i] = err.Error()
		} else if c.Ahead && run.Program != "" {
			run.Jobs = nil
			nb.Ahead[i] = run
		}
		if ctx.Err() != nil {
			return nb, context.Cause(ctx)
		}
	}
	// What an answer is likely to import, and what tracing it takes.
	likely := map[string]string{}
	for _, path := range append(b.catalogue.CommonStd(), plan.ProgramPackage, plan.TracerPackage) {
		if err := b.library.Closure(ctx, likely, path); err != nil {
			return nb, err
		}
	}
	for _, key := range likely {
		wanted[key] = true
	}
	for _, pkg := range b.library.Packages {
		if wanted[pkg.Key] {
			wanted[pkg.ExportsKey()] = true // an edit may import it
		}
	}
	nb.Wanted = slices.Sorted(maps.Keys(wanted))
	return nb, b.write(ctx, nb.Wanted...)
}

func problemIn(run plan.Run) string {
	for _, step := range run.Steps {
		if step.Show != nil && step.Show.Error != nil {
			return step.Show.Error.Value
		}
	}
	return ""
}

// buildAhead does the jobs of a run, and notes in wanted the blobs that the page will
// use. The program itself is left to the page unless whole is set.
func (b *Builder) buildAhead(ctx context.Context, run plan.Run, whole bool, wanted map[string]bool) error {
	isLeft := func(key string) bool { return !whole && (key == run.Main || key == run.Program) }
	for _, job := range run.Jobs {
		if !isLeft(job.Key) {
			if err := b.do(ctx, job); err != nil {
				return err
			}
		}
		for _, key := range append(slices.Clone(job.Inputs), job.Key) {
			if !isLeft(key) {
				wanted[key] = true
			}
		}
	}
	return nil
}

// do runs a job with this computer's own tools, which write what the page's would.
func (b *Builder) do(ctx context.Context, job plan.Job) error {
	return b.make(ctx, job.Key, func(output string) error {
		dir := filepath.Dir(output)
		files := maps.Clone(job.Files)
		args := slices.Clone(job.Args)
		// The inputs stay where they are, as links need a privilege on Windows.
		for _, key := range job.Inputs {
			files["importcfg"] = strings.ReplaceAll(files["importcfg"], "="+key+"\n", "="+b.files[key]+"\n")
			if i := slices.Index(args, key); i >= 0 {
				args[i] = b.files[key]
			}
		}
		for name, text := range files {
			if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
				return err
			}
		}
		if job.Tool == "compile" { // or this computer's folders would be in the archive
			args = append([]string{"-trimpath", dir}, args...)
		}
		if _, err := runIn(ctx, dir, []string{"GOROOT="}, filepath.Join(b.goTools.Env["GOTOOLDIR"], job.Tool), args...); err != nil {
			return err
		}
		return os.Rename(filepath.Join(dir, "out"), output)
	})
}
