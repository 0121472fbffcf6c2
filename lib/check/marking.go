package check

import (
	"context"
	"fmt"
	"time"
)

// budget is how many time limits one stage of a check may use.
const budget = 4

// A marking is one run of a Problem on a student's function.
type marking struct {
	problem
	f      func(boxed) boxed
	saved  map[string]example // in place of an oracle, by size and choices
	passed int
	spent  time.Duration
}

// A trial is one call of the student's function.
type trial struct {
	outcome
	size      size
	inputs    generator
	choices   choices
	got, want boxed
	wantText  string // set if the answer is known only as text
	right     bool
}

func (t trial) input() boxed { return t.inputs.build(t.choices) }

func (m *marking) overBudget() bool { return m.spent > budget*m.Limit }

// call runs f, which may be the student's, under guard.
func (m *marking) call(ctx context.Context, f func(boxed) boxed, input boxed) (got boxed, o outcome) {
	result := new(boxed) // not got, which an abandoned goroutine might write later
	if o = guard(ctx, allowance{m.Limit, maxGrowth}, func() { *result = f(input) }); o.ending == returned {
		got = *result
	}
	m.spent += o.cost
	return got, o
}

// tryAll returns the failure for the first of a stage's cases that fails, or nil.
func (m *marking) tryAll(ctx context.Context, s stage) *Failure {
	m.spent = 0
	for _, c := range s.cases {
		t := m.try(ctx, s.size, c)
		switch {
		case ctx.Err() != nil:
			return nil
		case s.size != small && t.exhausted():
			return m.tooSlow(ctx, t, m.describe(t))
		case !t.right:
			return m.explain(ctx, m.shrink(ctx, t))
		case m.overBudget() && s.size == wide:
			return nil // every call was in time, and the number of calls is not the student's doing
		case m.overBudget():
			return m.tooSlow(ctx, t, fmt.Sprintf("the right answer, but the calls so far took over %v in all", budget*m.Limit))
		}
		m.passed++
	}
	return nil
}

func (m *marking) try(ctx context.Context, s size, c choices) trial {
	t := m.ask(s, c)
	t.got, t.outcome = m.call(ctx, m.f, t.input())
	t.right = m.isRight(t)
	return t
}

// ask returns a trial that has its input and the right answer, but no call yet.
func (m *marking) ask(s size, c choices) trial {
	t := trial{size: s, inputs: m.generator(s), choices: c}
	if m.Oracle != nil {
		t.want = m.Oracle(t.input())
	} else {
		t.want, t.wantText = m.savedAnswer(s, c)
	}
	return t
}

func (m *marking) isRight(t trial) bool {
	switch {
	case t.ending != returned:
		return false
	case t.wantText != "":
		return answer(t.got) == t.wantText
	}
	return m.accepts(t.input(), t.got, t.want)
}

// accepts takes an answer so malformed that Accept panics for a wrong one.
func (m *marking) accepts(input, got, want boxed) (ok bool) {
	defer func() { _ = recover() }()
	return m.Accept(input, got, want)
}

// shrink returns the simplest failing trial that it can find, starting from t.
func (m *marking) shrink(ctx context.Context, t trial) trial {
	if m.Oracle == nil {
		return t // no other input's answer is known
	}
	s := shrinker{
		best:     t.choices,
		complete: t.inputs.complete,
		giveUp:   func() bool { return m.overBudget() || t.ending == blocked || ctx.Err() != nil },
		fails: func(c choices) bool {
			next := m.try(ctx, t.size, c)
			if next.right || t.size != small && next.ending != t.ending {
				return false
			}
			t = next
			return true
		},
	}
	s.run()
	return t
}
