package front

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/gamebook/gamebook/kernel/internal/front/cell"
	"github.com/gamebook/gamebook/kernel/internal/front/magic"
	"github.com/gamebook/gamebook/kernel/internal/front/program"
	"github.com/gamebook/gamebook/kernel/internal/front/rewrite"
	"github.com/gamebook/gamebook/kernel/internal/trace/instrument"
	"github.com/gamebook/gamebook/kernel/internal/trace/traceview"
)

// Trace is what a cell with %%trace gathers as its code is planned.
type Trace struct {
	Options  traceview.Options
	untraced []string
}

// TraceOf reads a cell's %%trace line. It returns nil if there is none.
func TraceOf(script *magic.Script) (trace *Trace, err error) {
	for _, line := range script.Segments {
		if line.Magic != magic.Trace {
			continue
		}
		options, err := traceview.Parse(line.Argument)
		if err == nil && trace != nil {
			err = errors.New("a cell takes one " + magic.Trace + " line")
		}
		if err != nil {
			return nil, cell.Problems{{Place: script.Source.AtOffset(line.From), Message: err.Error()}}
		}
		trace = &Trace{Options: options}
	}
	return trace, nil
}

// Instrument returns p with an instrumented plugin in place of its own. The state that
// it leads to is p's, so later cells see only the code that the user wrote.
//
// What cannot be traced runs as it is, and the trace says so.
func (t *Trace) Instrument(ctx context.Context, env *program.Environment, sites *Sites, p *Plan, source cell.Source, segment cell.Segment) *Plan {
	if !p.Runs() {
		return p
	}
	isVariable := func(name string) bool {
		return slices.ContainsFunc(p.Outcome.Completed().Decls(), func(d *program.Decl) bool {
			return d.Display() == name && d.Stale == "" && (d.Kind == program.Var || d.Kind == program.Const)
		})
	}
	request := instrument.Request{
		Source: source, Segment: segment, Earlier: sites.Cells(), HideResult: t.Options.Quiz, StopWhenFull: t.Options.Stop,
		Rows: traceview.Labels(t.Options.Rows, isVariable), Columns: traceview.Labels(t.Options.Cols, isVariable),
		State: p.Outcome.After(func(string) bool { return false }).SlotsOverwritten(), Named: t.Options.Names,
	}
	traced, untraced, err := instrument.Cell(ctx, env, request)
	var hooked *Plan
	if err == nil {
		hooked, err = NewPlan(ctx, env, request.State, *traced, cell.Segment{To: len(traced.Text)})
	}
	if err != nil {
		t.untraced = append(t.untraced, "the cell ("+instrument.WithoutHooks(withUsersNames(err.Error()))+")")
		return p
	}
	t.untraced = append(t.untraced, untraced...)
	allSites := maps.Clone(p.Code.Sites)
	maps.Copy(allSites, hooked.Code.Sites)
	code := &rewrite.Result{Declarations: p.Code.Declarations, Plugin: hooked.Code.Plugin, Sites: allSites}
	return &Plan{Analysis: p.Analysis, Code: code, Outcome: p.Outcome, Notices: p.Notices}
}
