package check

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"
)

// budget is how many time limits a whole check may use.
const budget = 4

// A marking is one run of a Problem on a student's function.
type marking[In, Out any] struct {
	Problem[In, Out]
	f      func(In) Out
	passed int
	spent  time.Duration
}

// A trial is one call of the student's function.
type trial[In, Out any] struct {
	outcome
	inputs    generator[In]
	choices   choices
	got, want Out
	right     bool
}

func (t trial[In, Out]) input() In { return t.inputs.build(t.choices) }

func (m *marking[In, Out]) overBudget() bool { return m.spent > budget*m.Limit }

// call runs f, which may be the student's, under guard.
func (m *marking[In, Out]) call(ctx context.Context, f func(In) Out, input In) (got Out, o outcome) {
	result := new(Out) // not got, which an abandoned goroutine might write later
	if o = guard(ctx, allowance{m.Limit, maxGrowth}, func() { *result = f(input) }); o.ending == returned {
		got = *result
	}
	m.spent += o.cost
	return got, o
}

func (m *marking[In, Out]) try(ctx context.Context, g generator[In], c choices) trial[In, Out] {
	t := trial[In, Out]{inputs: g, choices: c}
	t.want = m.Oracle(t.input())
	t.got, t.outcome = m.call(ctx, m.f, t.input())
	t.right = t.ending == returned && m.accepts(t.input(), t.got, t.want)
	return t
}

// accepts takes an answer so malformed that Accept panics for a wrong one.
func (m *marking[In, Out]) accepts(input In, got, want Out) (ok bool) {
	defer func() { _ = recover() }()
	return m.Accept(input, got, want)
}

// shrink returns the simplest failing trial that it can find, starting from t.
func (m *marking[In, Out]) shrink(ctx context.Context, t trial[In, Out], large bool) trial[In, Out] {
	s := shrinker{
		best:     t.choices,
		complete: t.inputs.complete,
		giveUp:   func() bool { return m.overBudget() || t.ending == blocked || ctx.Err() != nil },
		fails: func(c choices) bool {
			next := m.try(ctx, t.inputs, c)
			if next.right || large && next.ending != t.ending {
				return false
			}
			t = next
			return true
		},
	}
	s.run()
	return t
}

func (m *marking[In, Out]) failure(verdict Verdict, t trial[In, Out], got, hint string) *Failure {
	call := fmt.Sprintf("%s(%s)", m.Name, shorten(m.Args(t.input())))
	return &Failure{Verdict: verdict, Name: m.Name, Call: call, Got: got, Want: answer(t.want), Hint: hint, stack: t.stack}
}

func (m *marking[In, Out]) tooSlow(t trial[In, Out], got string) *Failure {
	return m.failure(TooSlow, t, got, m.SlowHint)
}

func (m *marking[In, Out]) explain(ctx context.Context, t trial[In, Out]) *Failure {
	verdict, hint := Endless, ""
	switch t.ending {
	case returned:
		verdict, hint = Wrong, m.hint(ctx, t)
	case panicked:
		verdict, hint = Panicked, panicHint(t.panic)
		if t.panic == blank {
			verdict = NotWritten
		}
	case recursedForEver:
		hint = "Is a base case missing, or can a call step over it?"
	case ranOutOfTime, ranOutOfMemory:
		hint = "Does every loop get nearer to its end, and every call to a base case?"
	case blocked:
		hint = "Is it waiting on a channel or a lock?"
	}
	return m.failure(verdict, t, m.describe(t), hint)
}

// describe says what a call gave.
func (m *marking[In, Out]) describe(t trial[In, Out]) string {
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

func panicHint(message string) string {
	switch {
	case strings.Contains(message, "out of range"):
		return "Follow the indexes by hand on this input. A table for the states 0 to n needs n+1 cells."
	case strings.Contains(message, "nil map"):
		return "A map must be made before it is written to, as in cache := map[int]int{}."
	}
	return ""
}

// hint finds the words for a wrong answer. Agreeing with a mistake on one input
// proves little when there are few possible answers, so it asks for many.
func (m *marking[In, Out]) hint(ctx context.Context, t trial[In, Out]) string {
	const sample = 60
	inputs := generator[In](m.Input)
	others := slices.AppendSeq(slices.Collect(inputs.smallest(sample)), inputs.random(sample))
	for _, mistake := range m.Mistakes {
		differs := func(g generator[In], c choices) bool {
			if m.overBudget() {
				return true
			}
			got, student := m.call(ctx, m.f, g.build(c))
			like, model := m.call(ctx, mistake.Like, g.build(c))
			// A function may have the mistake and crash elsewhere too.
			return student.ending == returned && (model.ending != returned || !sameAnswer(got, like))
		}
		if !differs(t.inputs, t.choices) && !slices.ContainsFunc(others, func(c choices) bool { return differs(inputs, c) }) {
			return mistake.Hint
		}
	}
	if m.Hint == nil {
		return ""
	}
	return m.Hint(t.input(), t.got, t.want)
}
