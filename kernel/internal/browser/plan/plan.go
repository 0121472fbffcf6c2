// Package plan turns a notebook's cells into what a browser must compile, link and
// run, so that the last of them gives what it would after Restart and Run All.
//
// It runs in the page, and also during an export, which builds ahead what the
// unedited cells need.
package plan

import (
	"context"
	"fmt"
	"slices"

	"github.com/gamebook/gamebook/kernel/internal/browser/needs"
	"github.com/gamebook/gamebook/kernel/internal/browser/steps"
	"github.com/gamebook/gamebook/kernel/internal/front"
	"github.com/gamebook/gamebook/kernel/internal/front/gen"
	"github.com/gamebook/gamebook/kernel/internal/front/program"
	"github.com/gamebook/gamebook/kernel/internal/output"
	"github.com/gamebook/gamebook/kernel/internal/protocol"
)

// Cell is a code cell that Run All would execute.
type Cell struct {
	Source  string
	MayFail bool // it is tagged raises-exception
}

// A Planner serves one notebook, and one caller at a time.
type Planner struct {
	library *Library
	env     *program.Environment
	// read are the cells as last seen, from the first. An edit drops those from
	// the edited one on, unless it changes only parameters.
	read []*readCell
}

// NewPlanner returns a planner whose cells import from library.
func NewPlanner(library *Library) *Planner {
	return &Planner{library: library, env: program.NewEnvironment(library)}
}

// Run is what it takes to run a cell.
type Run struct {
	Jobs []Job `json:",omitempty"` // each after those that it needs
	// Main and Program are the keys of the jobs that compile package main and link it.
	// They are empty if no step is a request.
	Main, Program string
	Steps         []steps.Step
	// PlacesLogs is set if what is printed must pass through [Planner.PlaceLogs].
	PlacesLogs bool
	IsTraced   bool
}

// Plan returns the run of the last of cells. A mistake in that cell is a step that
// shows the error. The error returned is the library's, such as a failed download.
func (p *Planner) Plan(ctx context.Context, cells []Cell) (Run, error) {
	earlier, last, err := p.readAll(ctx, cells)
	if err != nil {
		return Run{}, err
	}
	var run Run
	for _, c := range earlier {
		if c.failure != nil && !c.MayFail {
			note := output.Notice(fmt.Sprintf("Note: %s was left out, because of this error: %s", c.label, c.failure.Value))
			run.Steps = append(run.Steps, steps.Step{Show: &note})
		}
	}

	own := p.partsToRun(ctx, earlier, last)
	var plugins, declarations []*gen.Package
	for _, part := range append(neededParts(earlier, own), own...) {
		run.Steps = append(run.Steps, part.step)
		if part.plan != nil && part.plan.Code.Plugin != nil {
			plugins = append(plugins, part.plan.Code.Plugin)
		}
	}
	for _, part := range own {
		if part.plan != nil && part.plan.Code.Declarations != nil {
			declarations = append(declarations, part.plan.Code.Declarations)
		}
	}
	run.IsTraced = last.trace != nil && slices.ContainsFunc(own, part.isRequest)
	if run.IsTraced {
		run.Steps = append(run.Steps, steps.Step{Request: &protocol.Request{Op: protocol.OpTrace}})
	}
	if last.failure != nil {
		run.Steps = append(run.Steps, steps.Step{Show: &output.Output{Type: "error", Error: last.failure}})
	}
	run.PlacesLogs = last.placesLogs

	jobs := jobList{ctx: ctx, library: p.library, cells: map[string]string{}}
	for _, g := range declarations {
		jobs.compile(g) // even if nothing uses it yet, as the compiler may refuse it
	}
	if slices.ContainsFunc(own, part.isRequest) {
		run.Main, run.Program = jobs.link(plugins, run.IsTraced)
	}
	run.Jobs = jobs.jobs
	return run, jobs.err
}

// neededParts returns the parts of earlier cells that can affect own.
func neededParts(earlier []*readCell, own []part) (needed []part) {
	if !slices.ContainsFunc(own, part.isRequest) {
		return nil
	}
	var candidates []part
	for _, c := range earlier {
		if c.resets {
			candidates = nil
		}
		for _, part := range c.parts {
			if part.isRequest() {
				part.step.Earlier, part.step.MayFail, part.step.Timed = c.label, c.MayFail, false
				candidates = append(candidates, part)
			}
		}
	}
	for i, isTaken := range needs.Choose(effectsOf(candidates), effectsOf(own)) {
		if isTaken {
			needed = append(needed, candidates[i])
		}
	}
	return needed
}

func effectsOf(parts []part) (effects []needs.Effects) {
	for _, part := range parts {
		effects = append(effects, part.effects)
	}
	return effects
}

// partsToRun returns a cell's parts, with hooks in them if it has %%trace. As an
// earlier cell it runs without.
func (p *Planner) partsToRun(ctx context.Context, earlier []*readCell, c *readCell) []part {
	if c.trace == nil {
		return c.parts
	}
	if c.traced == nil {
		sites := sitesOf(earlier, nil)
		for _, part := range c.parts {
			if part.plan != nil {
				part.setPlan(c.trace.Instrument(ctx, p.env, sites, part.plan, c.source, part.segment))
				sites.Add(part.plan)
			}
			c.traced = append(c.traced, part)
		}
	}
	return c.traced
}

func sitesOf(earlier []*readCell, own []part) *front.Sites {
	var parts []part
	for _, c := range earlier {
		parts = append(parts, c.parts...)
	}
	sites := &front.Sites{}
	for _, part := range append(parts, own...) {
		if part.plan != nil {
			sites.Add(part.plan)
		}
	}
	return sites
}
