package check

import (
	"context"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
)

// traceCell returns the %%trace cell that a failure offers, or "" if none would show the fault.
func (m *marking) traceCell(ctx context.Context, verdict Verdict, t trial) string {
	const longestCall = 2000
	if !inNotebook(ctx) || m.NoTrace {
		return ""
	}
	magic, input := "%%trace", t.input()
	switch {
	case t.ending == blocked:
		return "" // it would wait for ever
	case verdict == TooSlow:
		input = m.busyInput(ctx)
	case t.ending == ranOutOfTime, t.ending == ranOutOfMemory:
		magic += " --stop"
	}
	call := m.Name + "(" + m.Args(input) + ")"
	hasAddress := strings.Contains(call, ")(0x") // as fmt writes a pointer, which no cell can give
	if len(call) > longestCall || hasAddress {
		return ""
	}
	return magic + "\n" + m.emptyCaches(ctx, t) + call
}

// emptyCaches returns statements that empty the notebook's variables which the check's calls have
// filled, where that changes no answer. Otherwise the trace would show one look in a cache.
func (m *marking) emptyCaches(ctx context.Context, t trial) (statements string) {
	variables := notebookVariables(ctx)
	for _, name := range slices.Sorted(maps.Keys(variables)) {
		statement := emptying(name, reflect.ValueOf(variables[name]).Elem())
		if statement == "" || !t.finished() || m.overBudget() {
			continue
		}
		again, isWritten := m.tryEmptied(ctx, t, variables, []string{name}, true)
		if isWritten && again.ending == t.ending && sameAnswer(again.got, t.got) {
			statements += statement + "\n"
		}
	}
	return statements
}

// emptying writes what [emptied] does as a statement, or returns "" if one would not do.
func emptying(name string, v reflect.Value) string {
	typeName := withoutMain(v.Type().String())
	hasRows := strings.Contains(typeName[1:], "[]") || strings.Contains(typeName[1:], "map[")
	switch {
	case v.Kind() == reflect.Map:
		return "clear(" + name + ")"
	case v.Kind() == reflect.Array && !hasRows:
		return name + " = " + typeName + "{}"
	case v.Kind() == reflect.Slice && !hasRows:
		return fmt.Sprintf("%s = make(%s, %d)", name, typeName, v.Len())
	}
	return ""
}

// busyInput returns a small input on which the function does just enough work to show whether
// it repeats any: the longest such, as a short one with large numbers has few choices to combine.
// If there is none, it is the one that comes nearest.
func (m *marking) busyInput(ctx context.Context) boxed {
	const candidates, enough, plenty = 100, 200, 600
	g := m.generator(small)
	var best choices
	var bestFaults []int
	m.spent = 0
	for c := range g.random(usualSeed, candidates) {
		steps := stepsOf(ctx, func() { m.call(ctx, m.f, g.build(c)) })
		faults := []int{max(enough-steps, 0), max(steps-plenty, 0), -len(c), steps} // the worst first
		if best == nil || slices.Compare(faults, bestFaults) < 0 {
			best, bestFaults = c, faults
		}
		if m.overBudget() {
			break
		}
	}
	return g.build(best)
}
