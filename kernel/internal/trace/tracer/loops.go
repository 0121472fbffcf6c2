package tracer

import (
	"reflect"
	"strings"

	"github.com/gamebook/gamebook/kernel/internal/trace/history"
	"github.com/gamebook/gamebook/kernel/internal/trace/probe"
)

// maxChanges bounds the log of loops over plain variables, which has a row for each pass.
const maxChanges = 2000

// at returns a site as it is now. Outside the call's own loops, it is in its caller's.
func (a *activation) at(site probe.Site) history.Site {
	if site.Loops == 0 || site.Loops > len(a.passes) {
		return history.Site{Line: site.Line, Pass: a.call.CalledAt.Pass}
	}
	return history.Site{Line: site.Line, Pass: a.passes[site.Loops-1]}
}

func (a *activation) Pass(site probe.Site, names string, values ...any) {
	a.spend()
	texts := strings.Fields(names)
	for i, value := range values {
		texts[i] += " = " + quoted(reflect.ValueOf(value)).Text
	}
	outer := a.at(probe.Site{Loops: site.Loops - 1}).Pass
	pass := &history.Pass{
		Call: a.call, Line: site.Line, Loop: a.tick(), Number: 1, Variables: strings.Join(texts, ", "), Outer: outer,
	}
	previous := a.at(site).Pass
	if previous != nil && previous.Call == a.call && previous.Line == site.Line && previous.Outer == outer {
		pass.Loop, pass.Number = previous.Loop, previous.Number+1
	}
	a.passes = append(a.passes[:min(site.Loops-1, len(a.passes))], pass)
	a.addChange(site, &history.Change{Origin: &term{}})
}

func (a *activation) Looped(site probe.Site) { a.passes = a.passes[:min(site.Loops, len(a.passes))] }

// noteChange logs an assignment to a plain variable, if it is in a loop, and returns the
// origin of what the variable then holds.
func (a *activation) noteChange(site probe.Site, p *place, origin *term, old reflect.Value) *term {
	if site.Loops == 0 || !a.logsChanges() || !isPlain(p.value) {
		return origin
	}
	change := &history.Change{Name: p.name, New: valueOf(p.value), Origin: origin}
	if old.IsValid() {
		change.Old = valueOf(old)
	}
	a.addChange(site, change)
	return a.newTerm(term{Kind: history.Loaded, Traced: true, Write: change, Value: change.New, Operands: []*term{origin}})
}

func isPlain(v reflect.Value) bool {
	return v.CanInt() || v.CanUint() || v.CanFloat() || v.Kind() == reflect.Bool || v.Kind() == reflect.String
}

func (r *recorder) logsChanges() bool { return r.shownCalls == 0 && !r.run.ChangesCut }

func (a *activation) addChange(site probe.Site, change *history.Change) {
	if a.logsChanges() {
		a.run.Changes = append(a.run.Changes, a.completed(site, change))
		a.run.ChangesCut = len(a.run.Changes) >= maxChanges
	}
}
