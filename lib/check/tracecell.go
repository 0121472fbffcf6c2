package check

import (
	"context"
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
	return magic + "\n" + call
}

// busyInput returns the small input on which the function does just enough work to show
// whether it repeats any. If it does less on all, that is the one on which it does most.
func (m *marking) busyInput(ctx context.Context) boxed {
	const candidates, enough = 100, 200
	g := m.generator(small)
	var best choices
	bestSteps := -1
	m.spent = 0
	for c := range g.random(usualSeed, candidates) {
		steps := stepsOf(ctx, func() { m.call(ctx, m.f, g.build(c)) })
		isBusier := bestSteps < enough && steps > bestSteps
		if isBusier || enough <= steps && steps < bestSteps {
			best, bestSteps = c, steps
		}
		if m.overBudget() {
			break
		}
	}
	return g.build(best)
}
