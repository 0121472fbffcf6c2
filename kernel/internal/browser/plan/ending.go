package plan

import (
	"context"
	"slices"
	"strings"

	"github.com/gamebook/gamebook/kernel/internal/browser/steps"
	"github.com/gamebook/gamebook/kernel/internal/front"
	"github.com/gamebook/gamebook/kernel/internal/output"
	"github.com/gamebook/gamebook/kernel/internal/protocol"
)

// Closing is what a cell shows last, in this order. Any of it may be missing.
type Closing struct {
	Draw    string // a record for traceplot.Draw
	Outputs []output.Output
}

// Close puts the ending of a run of cells into the kernel's words. isPanel is set
// if it is the ending of a later call of a panel's function, which is never traced.
func (p *Planner) Close(ctx context.Context, cells []Cell, ending steps.Ending, isPanel bool) (Closing, error) {
	earlier, last, err := p.readAll(ctx, cells)
	if err != nil {
		return Closing{}, err
	}
	own := p.partsToRun(ctx, earlier, last)
	failure := describe(ending, sitesOf(earlier, own), own)

	var closing Closing
	if last.trace != nil && !isPanel && ending.Earlier == "" {
		shown, err := last.trace.Show(ending.Trace, failure)
		if err != nil && failure == nil {
			failure = new(front.Sites).DescribeError(err)
		}
		closing.Draw = string(shown.Draw)
		if shown.Output != nil {
			closing.Outputs = append(closing.Outputs, *shown.Output)
		}
	}
	if failure == nil {
		return closing, nil
	}
	if ending.Earlier != "" {
		failure.Traceback = slices.Insert(failure.Traceback, 0, "This cell needs "+ending.Earlier+", which failed:")
	}
	closing.Outputs = append(closing.Outputs, output.Output{Type: "error", Error: failure.Shortened()})
	return closing, nil
}

// describe returns nil if nothing failed.
func describe(ending steps.Ending, sites *front.Sites, own []part) *output.Error {
	switch {
	case ending.Failure != nil:
		return sites.DescribeFailure(*ending.Failure)
	case ending.Crash != "":
		cause, frames := protocol.ReadCrash(ending.Crash)
		if cause == "" {
			cause = strings.TrimSpace(ending.Crash)
		}
		return sites.Traceback("Exit", cause+". The program had to end.", frames)
	case ending.Complaint == "":
		return nil
	}
	for _, part := range own {
		if part.plan == nil {
			continue
		}
		if problems := part.plan.CompilerProblems(ending.Complaint); problems != nil {
			return sites.DescribeError(problems)
		}
	}
	return sites.Traceback("Error", sites.PlaceLogs(ending.Complaint), nil)
}

// PlaceLogs turns the generated file names in what %test prints into places in cells.
func (p *Planner) PlaceLogs(ctx context.Context, cells []Cell, printed string) (string, error) {
	earlier, last, err := p.readAll(ctx, cells)
	if err != nil {
		return "", err
	}
	return sitesOf(earlier, last.parts).PlaceLogs(printed), nil
}
