package plan

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gamebook/gamebook/kernel/internal/front/gen"
	"github.com/gamebook/gamebook/kernel/internal/protocol"
)

// The packages that a program is linked from, besides those that its cells import.
const (
	ProgramPackage = gen.Module + "/kernel/internal/browser/program"
	TracerPackage  = gen.Module + "/kernel/internal/trace/tracer"
)

// A Job is one call of Go's compiler or linker, in an empty folder that is given
// Files, and each of Inputs as a file named by its key. It writes the file "out".
type Job struct {
	Key    string // stands for all that goes into the result
	Tool   string // "compile" or "link"
	Args   []string
	Files  map[string]string
	Inputs []string // keys of libraries' archives and of earlier jobs
}

// jobList gathers the jobs of one run.
type jobList struct {
	ctx     context.Context
	library *Library
	jobs    []Job
	cells   map[string]string // the key of each generated package's job, by import path
	err     error
}

// compile adds the jobs for g and the generated packages below it.
func (l *jobList) compile(g *gen.Package) {
	for _, below := range g.InBuildOrder() {
		if l.cells[below.Path] == "" {
			// A package asks the worker for its variables as it is initialised. The
			// import makes sure that the worker is ready by then.
			ready := fmt.Sprintf("package main\n\nimport _ %q\n", gen.WorkerPackage)
			l.cells[below.Path] = l.addCompile(below.Path, below.Source, ready, append(below.Imports(), gen.WorkerPackage))
		}
	}
}

func (l *jobList) addCompile(path, source, extraSource string, imports []string) (key string) {
	archives := map[string]string{}
	for _, imported := range imports {
		archives[imported] = l.cells[imported]
		if archives[imported] == "" {
			pkg, err := l.library.find(l.ctx, imported)
			archives[imported], l.err = pkg.ExportsKey(), cmp.Or(l.err, err)
		}
	}
	args := []string{"-p", path, "-complete", "-pack", "cell.go", "extra.go"}
	return l.add("compile", args, map[string]string{"cell.go": source, "extra.go": extraSource}, archives)
}

// link adds the jobs for a program that holds the plugins.
func (l *jobList) link(plugins []*gen.Package, isTraced bool) (mainKey, programKey string) {
	// The last is compiled as package main, which saves one call of the compiler.
	main := plugins[len(plugins)-1]
	imports := append(main.Imports(), ProgramPackage)
	libraries := []string{"runtime", ProgramPackage}
	header := fmt.Sprintf("package main\n\nimport ꭓprogram %q\n", ProgramPackage)
	var body strings.Builder
	for i, plugin := range plugins {
		for _, g := range plugin.InBuildOrder() {
			libraries = append(libraries, g.Libraries...)
			if g.Path != main.Path {
				l.compile(g)
			}
		}
		entry := protocol.EntryPoint
		if plugin.Path != main.Path {
			imports, entry = append(imports, plugin.Path), fmt.Sprintf("ꭓcell%d.%s", i, entry)
			header += fmt.Sprintf("import ꭓcell%d %q\n", i, plugin.Path)
		}
		fmt.Fprintf(&body, "\tꭓprogram.Add(%q, %s)\n", plugin.Path, entry)
	}
	finishTrace := "nil"
	if isTraced {
		imports, libraries = append(imports, TracerPackage), append(libraries, TracerPackage)
		header, finishTrace = header+fmt.Sprintf("import ꭓtracer %q\n", TracerPackage), "ꭓtracer.Finish"
	}
	start := fmt.Sprintf("%s\nfunc main() {\n%s\tꭓprogram.Main(%s)\n}\n", header, &body, finishTrace)
	mainKey = l.addCompile("main", main.Source, start, imports)

	archives := maps.Clone(l.cells)
	archives["main"] = mainKey
	for _, path := range libraries {
		l.err = cmp.Or(l.err, l.library.Closure(l.ctx, archives, path))
	}
	return mainKey, l.add("link", []string{"-s", "-w", mainKey}, map[string]string{}, archives)
}

// add takes the keys of the job's archives, by import path.
func (l *jobList) add(tool string, args []string, files, archives map[string]string) (key string) {
	job := Job{Tool: tool, Args: append([]string{"-o", "out", "-importcfg", "importcfg"}, args...), Files: files}
	var config strings.Builder
	for _, path := range slices.Sorted(maps.Keys(archives)) {
		fmt.Fprintf(&config, "packagefile %s=%s\n", path, archives[path])
		job.Inputs = append(job.Inputs, archives[path])
	}
	files["importcfg"] = config.String()
	job.Key = gen.Hash(append(slices.Clone(job.Args), files["importcfg"], files["cell.go"], files["extra.go"])...)
	l.jobs = append(l.jobs, job)
	return job.Key
}
