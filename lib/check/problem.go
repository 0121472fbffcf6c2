package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"time"
)

// How many inputs of each kind a check tries.
const (
	smallCases  = 500
	randomCases = 200
	largeCases  = 3
)

// A Problem describes what a function from In to Out should do. Only Input and
// Oracle are required. For a function of several arguments, make In a struct
// and pass Run a closure that unpacks it.
type Problem[In, Out any] struct {
	// Name is what messages call the function.
	Name string
	// Input builds one input. Keep inputs small enough for brute force.
	Input func(*Draw) In
	// Oracle gives the right answer.
	Oracle func(In) Out

	// Large builds an input that only an efficient function can finish. The
	// oracle must be efficient too.
	Large func(*Draw) In
	// SlowHint completes "<Name> is ..." for a function that is too slow. The
	// default is "right, but exponential: where is the cache?"
	SlowHint string
	// Mistakes are wrong solutions that students often write.
	Mistakes []Mistake[In, Out]
	// Hint explains a wrong answer that matches none of the Mistakes.
	Hint func(input In, got, want Out) string
	// Accept judges an answer, where several may be right. The default compares
	// got and want part by part: floats to within 1e-9 (relative, above 1),
	// *big.Rat by value, and a nil slice or map equal to an empty one.
	Accept func(input In, got, want Out) bool
	// Args writes an input as the arguments of a call. The default uses its
	// String method, or else Go syntax, with a struct as a list of its fields.
	Args func(In) string
	// Limit is the processor time allowed for one call. The default is 2 s.
	Limit time.Duration
}

// A Mistake is a wrong solution and the hint for it. The hint is given to a
// function that agrees with Like on the failing input and on a sample of others.
type Mistake[In, Out any] struct {
	Like func(In) Out
	Hint string
}

// Run tries f on the smallest inputs, then on random ones, then on large ones.
// It tries the same inputs every time. The error is a [*Failure] if f is at
// fault, or the context's error if that ends first.
func (p Problem[In, Out]) Run(ctx context.Context, f func(In) Out) (Passed, error) {
	if p.Input == nil || p.Oracle == nil || f == nil {
		return Passed{}, errors.New("a check needs an Input, an Oracle and a function to check")
	}
	p.Name = cmp.Or(p.Name, "f")
	p.SlowHint = cmp.Or(p.SlowHint, "right, but exponential: where is the cache?")
	p.Limit = cmp.Or(max(p.Limit, 0), 2*time.Second)
	if p.Args == nil {
		p.Args = arguments[In]
	}
	if p.Accept == nil {
		p.Accept = func(_ In, got, want Out) bool { return sameAnswer(got, want) }
	}

	m := &marking[In, Out]{Problem: p, f: f}
	inputs := generator[In](p.Input)
	failure := m.tryAll(ctx, inputs, false, inputs.smallest(smallCases), inputs.random(randomCases))
	if large := generator[In](p.Large); failure == nil && large != nil {
		failure = m.tryAll(ctx, large, true, large.random(largeCases))
	}
	switch {
	case ctx.Err() != nil:
		return Passed{}, fmt.Errorf("checking %s: %w", p.Name, ctx.Err())
	case failure != nil:
		return Passed{}, failure
	}
	return Passed{Name: p.Name, Cases: m.passed}, nil
}

// tryAll returns the failure for the first of the cases that fails, or nil.
func (m *marking[In, Out]) tryAll(ctx context.Context, g generator[In], large bool, lists ...iter.Seq[choices]) *Failure {
	seen := map[string]bool{}
	for _, list := range lists {
		for c := range list {
			key := fmt.Sprint(c)
			if seen[key] {
				continue
			}
			seen[key] = true
			t := m.try(ctx, g, c)
			switch {
			case large && (t.ending == ranOutOfTime || t.ending == ranOutOfMemory):
				return m.tooSlow(t, m.describe(t))
			case !t.right:
				return m.explain(ctx, m.shrink(ctx, t, large))
			case m.overBudget():
				return m.tooSlow(t, fmt.Sprintf("the right answer, but the calls so far took over %v in all", budget*m.Limit))
			}
			m.passed++
		}
	}
	return nil
}
