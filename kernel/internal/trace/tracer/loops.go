package tracer

import (
	"reflect"
	"slices"
	"strings"

	"github.com/gamebook/gamebook/kernel/internal/trace/history"
	"github.com/gamebook/gamebook/kernel/internal/trace/probe"
)

// maxChanges bounds the log of loops over plain variables, which has a row for each pass.
const maxChanges = 2000

// A loop is one that is under way.
type loop struct {
	latest *history.Pass
	names  []string
	values []any // of its variables; a *place for one that its body assigns
}

// describe spells the first few variables as they are now, since a slice's elements may have changed.
func (l loop) describe(count int) string {
	texts := make([]string, count)
	for i := range texts {
		v := reflect.ValueOf(l.values[i])
		if variable, ok := l.values[i].(*place); ok {
			v = variable.value
		}
		texts[i] = l.names[i] + " = " + quoted(v).Text
	}
	return strings.Join(texts, ", ")
}

// passAt returns the pass that code in so many of the call's loops is in. In none, it is in its caller's.
func (a *activation) passAt(depth int) *history.Pass {
	if depth == 0 || depth > len(a.loops) {
		return a.call.CalledAt.Pass
	}
	return a.loops[depth-1].latest
}

// at returns a site as it is now.
func (a *activation) at(site probe.Site) history.Site {
	now := history.Site{Line: site.Line, Pass: a.passAt(site.Loops)}
	if !a.function.Recursive { // a helper works for its caller's loops
		now.Loops = slices.Clip(a.call.CalledAt.Loops)
	}
	for _, around := range a.loops[:min(site.Loops, len(a.loops))] {
		if len(around.names) > 0 {
			now.Loops = append(now.Loops, around.describe(len(around.names)))
		}
	}
	return now
}

func (a *activation) Pass(site probe.Site, names string, steady int, values ...any) {
	a.spend()
	outer, previous := a.passAt(site.Loops-1), a.passAt(site.Loops)
	pass := &history.Pass{Call: a.call, Line: site.Line, Loop: a.tick(), Number: 1, Outer: outer}
	if previous != nil && previous.Call == a.call && previous.Line == site.Line && previous.Outer == outer {
		pass.Loop, pass.Number = previous.Loop, previous.Number+1
	}
	current := loop{pass, strings.Fields(names), values}
	pass.Variables = current.describe(steady)
	a.loops = append(a.loops[:min(site.Loops-1, len(a.loops))], current)
	a.addChange(site, &history.Change{Origin: &term{}})
}

func (a *activation) Looped(site probe.Site) { a.loops = a.loops[:min(site.Loops, len(a.loops))] }

// noteChange logs an assignment to a plain variable, if it is in a loop, and returns the
// origin of what the variable then holds.
func (a *activation) noteChange(site probe.Site, variable reflect.Value, change *history.Change) *term {
	if site.Loops == 0 || !a.logsChanges() || !isPlain(variable) {
		return change.Origin
	}
	origin := change.Origin
	change.New = valueOf(variable)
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
