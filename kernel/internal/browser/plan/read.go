package plan

import (
	"context"
	"errors"
	"slices"

	"github.com/gamebook/gamebook/kernel/internal/browser/needs"
	"github.com/gamebook/gamebook/kernel/internal/browser/steps"
	"github.com/gamebook/gamebook/kernel/internal/front"
	"github.com/gamebook/gamebook/kernel/internal/front/assist"
	"github.com/gamebook/gamebook/kernel/internal/front/cell"
	"github.com/gamebook/gamebook/kernel/internal/front/magic"
	"github.com/gamebook/gamebook/kernel/internal/front/program"
	"github.com/gamebook/gamebook/kernel/internal/output"
	"github.com/gamebook/gamebook/kernel/internal/protocol"
	"github.com/gamebook/gamebook/kernel/internal/trace/traceview"
)

// A readCell is a cell that the front end has been through.
type readCell struct {
	Cell
	label  string // "In[3]"
	source cell.Source
	parts  []part
	// failure is why the rest of the cell, after its parts, cannot run.
	failure *output.Error

	trace      *front.Trace
	traced     []part // see [Planner.partsToRun]
	resets     bool   // it has %reset
	placesLogs bool
	// zeroed is its text with zeros for its parameters, or "" if it has none.
	zeroed string

	// What the next cell sees.
	state     *program.State
	functions needs.Functions
}

// A part is one segment of a cell, or one note on it.
type part struct {
	step    steps.Step
	effects needs.Effects
	// Of a segment of Go.
	segment cell.Segment
	plan    *front.Plan
}

func (p part) isRequest() bool { return p.step.Request != nil }

func (p *part) setPlan(plan *front.Plan) {
	p.plan, p.step.EndKey = plan, plan.Code.EndKey
	switch {
	case plan.Code.Plugin != nil:
		p.step.Request = &protocol.Request{Op: protocol.OpRun, Arg: plan.Code.Plugin.Path}
	case plan.ShownVariable != "":
		p.step.Request = &protocol.Request{Op: protocol.OpShow, Arg: plan.ShownVariable}
	}
}

// readAll brings p.read up to date with cells, of which there must be one at least.
func (p *Planner) readAll(ctx context.Context, cells []Cell) (earlier []*readCell, last *readCell, err error) {
	for i, c := range cells {
		if i < len(p.read) && p.read[i].Cell == c {
			continue
		}
		next := &readCell{Cell: c, source: cell.Source{Count: i + 1, Text: c.Source}, state: program.NewState()}
		next.label = next.source.Label()
		if i > 0 {
			next.state, next.functions = p.read[i-1].state, p.read[i-1].functions
		}
		if err := p.readScript(ctx, next); err != nil {
			next.failure = new(front.Sites).DescribeError(err).Shortened()
		}
		// A failed download is no mistake in the cell, and must not be remembered as one.
		if err := p.library.takeFailure(); err != nil {
			return nil, nil, err
		}
		if i < len(p.read) && next.differsInParametersOnly(p.read[i]) {
			next.state = p.read[i].state // which the later cells have been read with
			p.read[i] = next
		} else {
			p.read = append(p.read[:i], next)
		}
	}
	return p.read[:len(cells)-1], p.read[len(cells)-1], nil
}

func (p *Planner) readScript(ctx context.Context, c *readCell) error {
	if name := assist.AskedAbout(c.Source); name != "" {
		c.show(output.Notice(assist.Explain(ctx, p.env, c.state, name)))
		return nil
	}
	script, err := magic.Read(c.source, c.state.Declares)
	if err != nil {
		return err
	}
	c.source, c.placesLogs = script.Source, script.Has("%test")
	for _, line := range script.Segments {
		if reason := cannotWork[line.Magic]; reason != "" {
			return &output.Error{Name: "Error", Value: reason, Traceback: append([]string{reason}, c.source.AtOffset(line.From).Quote()...)}
		}
	}
	trace, err := front.TraceOf(script)
	switch {
	case err != nil:
		return err
	case trace != nil && trace.Options.Help:
		c.show(output.Printed(traceview.Help))
		return nil
	case script.Has(magic.Generated):
		listing, err := front.Listing(ctx, p.env, c.state, script)
		if err == nil {
			c.show(output.Printed(listing))
		}
		return err
	}
	for _, segment := range script.Segments {
		if err := p.readSegment(ctx, c, script, segment); err != nil {
			return err
		}
	}
	c.trace = trace
	if trace != nil && !slices.ContainsFunc(c.parts, part.isRequest) {
		nothing, _ := trace.Show(nil, nil) // with no record, there is nothing to fail
		c.show(*nothing.Output)
	}
	return nil
}

const useJupyter = " Download the notebook, and open it with \"gamebook lab\"."

// cannotWork says, for a magic that needs a computer of its own, what to do instead.
var cannotWork = map[string]string{
	magic.Shell:   "A shell command cannot run in a browser." + useJupyter,
	"%%bash":      "%%bash cannot run in a browser." + useJupyter,
	"%get":        "%get cannot fetch a module in a browser." + useJupyter,
	"%cd":         "%cd does not work in a browser: call os.Chdir.",
	"%env":        "%env does not work in a browser: call os.Setenv or os.Getenv.",
	"%%writefile": "%%writefile does not work in a browser: call os.WriteFile, or add the file under Files.",
	"%stdin":      "%stdin does not work in a browser: open the file with os.Open, or type the input when the cell asks.",
}

func (p *Planner) readSegment(ctx context.Context, c *readCell, script *magic.Script, segment cell.Segment) error {
	switch segment.Magic {
	case "":
		return p.readGo(ctx, c, script, segment)
	case "%help":
		c.show(output.Printed(magic.Help()))
	case "%who":
		c.show(output.Printed(assist.Who(ctx, p.env, c.state)))
	case "%reset":
		if len(c.parts) > 0 {
			return errors.New("in a browser, %reset goes on the first line of its cell")
		}
		c.state, c.functions, c.resets = program.NewState(), nil, true
	default:
		if note := magic.Note(segment); note != "" {
			c.show(output.Notice(note))
		}
	}
	return nil
}

func (p *Planner) readGo(ctx context.Context, c *readCell, script *magic.Script, segment cell.Segment) error {
	// Any earlier cell may be left out, so each fills all the methods' slots itself.
	before := c.state.SlotsOverwritten()
	plan, err := front.NewPlan(ctx, p.env, before, c.source, segment)
	if err != nil {
		return err
	}
	for _, notice := range plan.Notices {
		if notice.IfRunning == nil && notice.IfControlsOf == 0 { // neither goroutines nor controls outlive a run
			c.show(output.Notice(notice.Text))
		}
	}
	next := part{segment: segment, step: steps.Step{Timed: script.Has("%%time")}}
	compiled := plan
	if isPlainGo := len(script.Segments) == 1 && segment == (cell.Segment{To: len(c.Source)}); isPlainGo {
		compiled, next.step.Parameters = p.withParameters(ctx, before, plan)
	}
	if compiled != plan {
		c.zeroed = compiled.Analysis.Cell.Source.Text
	}
	next.setPlan(compiled)
	c.functions, next.effects = c.functions.After(plan.Analysis)
	for _, v := range plan.Analysis.Variables {
		if v.Decl != nil {
			next.step.Declares = append(next.step.Declares, v.Decl.Key)
		}
	}
	plan.Analysis, compiled.Analysis = nil, nil // each holds two type-checks of the whole notebook
	c.parts, c.state = append(c.parts, next), plan.Outcome.Completed()
	return nil
}

func (c *readCell) show(shown output.Output) {
	c.parts = append(c.parts, part{step: steps.Step{Show: &shown}})
}
