package check

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

func (m *marking) failure(verdict Verdict, t trial, got, hint string) *Failure {
	call := fmt.Sprintf("%s(%s)", m.Name, shorten(m.Args(t.input())))
	want := cmp.Or(t.wantText, answer(t.want))
	return &Failure{Verdict: verdict, Name: m.Name, Call: call, Got: got, Want: want, Hint: hint, stack: t.stack}
}

func (m *marking) tooSlow(ctx context.Context, t trial, got string) *Failure {
	failure := m.failure(TooSlow, t, got, m.SlowHint)
	if t.ending == recursedForEver {
		failure.Hint = "right on small inputs, but recurses too deeply for this one: can a loop do it?"
	}
	failure.toTrace = m.traceCell(ctx, TooSlow, t)
	return failure
}

func (m *marking) explain(ctx context.Context, t trial) *Failure {
	m.spent = 0
	failure := m.failure(Endless, t, m.describe(t), "")
	if t.panic == blank {
		failure.Verdict = NotWritten
		return failure
	}
	earlier, depends := dependence{}, false
	if t.finished() {
		earlier, depends = m.dependenceOnEarlierCalls(ctx, t)
		m.spent = 0
	}
	switch {
	case earlier.rightAlone:
		failure.Verdict, failure.Hint = Unrepeatable, earlier.hint(m.Name)
		return failure
	case t.gaveUp != nil:
		failure.Hint = "The solver from package dp gave up: " + t.gaveUp.Error()
	case t.ending == returned:
		failure.Verdict, failure.Hint = Wrong, m.matchingMistake(ctx, t)
		if failure.Hint == "" && m.Hint != nil && t.wantText == "" {
			failure.Hint = m.Hint(t.input(), t.got, t.want)
		}
	case t.ending == panicked:
		failure.Verdict, failure.Hint = Panicked, cmp.Or(m.matchingMistake(ctx, t), panicHint(t.panic))
	case t.ending == recursedForEver:
		failure.Hint = "Is a base case missing, or can a call step over it?"
	case t.ending == ranOutOfTime, t.ending == ranOutOfMemory:
		failure.Hint = "Does every loop get nearer to its end, and every call to a base case?"
	case t.ending == blocked:
		failure.Hint = "Is it waiting on a channel or a lock?"
	}
	if failure.Hint == "" && t.size != small {
		failure.Hint = "It was right on every small input. Does something assume that numbers stay small: " +
			"the size of a table, the key of a cache, or a value that stands for \"impossible\"?"
	}
	if depends {
		failure.Hint = strings.TrimSpace(failure.Hint + " " + earlier.hint(m.Name))
	}
	if t.finished() && inNotebook(ctx) {
		failure.printed = firstLinesPrinted(func() { m.call(ctx, m.f, t.input()) })
	}
	failure.toTrace = m.traceCell(ctx, failure.Verdict, t)
	return failure
}

// describe says what a call gave.
func (m *marking) describe(t trial) string {
	switch t.ending {
	case returned:
		return answer(t.got)
	case panicked:
		return "panic: " + shorten(t.panic)
	case recursedForEver:
		return "a stack overflow"
	case ranOutOfTime:
		return fmt.Sprintf("no answer after %v of computing", m.Limit)
	case ranOutOfMemory:
		return fmt.Sprintf("no answer after using %d MiB of memory", maxGrowth>>20)
	case blocked:
		return fmt.Sprintf("no answer after waiting for %v", patience*m.Limit)
	}
	return "no answer: its goroutine was ended"
}

var indexAtLength = regexp.MustCompile(`index out of range \[(\d+)\] with length (\d+)`)

// panicHint says only what the panic itself shows.
func panicHint(message string) string {
	index := indexAtLength.FindStringSubmatch(message)
	switch {
	case index != nil && index[2] == "0":
		return "That slice is empty, so it has no index at all."
	case index != nil && index[1] == index[2]:
		return "That is one past the end: indexes start from 0, so the last is one less than the length."
	case strings.Contains(message, "index out of range [-"):
		return "An index went below 0. Test for that before you use it."
	case strings.Contains(message, "nil map"):
		return "A map must be made before it is written to, as in cache := map[int]int{}."
	}
	return ""
}

// matchingMistake returns the hint of the first mistake that the function behaves
// like. Agreeing on one input proves little when there are few possible answers,
// so it asks for many.
func (m *marking) matchingMistake(ctx context.Context, t trial) string {
	const sample = 60
	inputs := m.generator(small)
	others := distinct(inputs.smallest(sample), inputs.random(usualSeed, sample))
	for _, mistake := range m.Mistakes {
		differs := func(g generator, c choices) bool {
			if m.overBudget() {
				return true
			}
			got, student := m.call(ctx, m.f, g.build(c))
			like, model := m.call(ctx, mistake.Like, g.build(c))
			if student.ending == returned {
				return model.ending != returned || !sameAnswer(got, like)
			}
			// A wrong answer may have this mistake's cause, and a crash elsewhere another.
			return t.ending == panicked && model.ending != student.ending
		}
		if !differs(t.inputs, t.choices) && !slices.ContainsFunc(others, func(c choices) bool { return differs(inputs, c) }) {
			return mistake.Hint
		}
	}
	return ""
}
