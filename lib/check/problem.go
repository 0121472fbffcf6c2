package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"
)

// How many inputs of each kind a check tries.
const (
	smallCases  = 500
	randomCases = 200
	wideCases   = 40
	largeCases  = 3
)

// A Problem describes what a function from In to Out should do. Only Input and
// Oracle (or Examples) are required. For a function of several arguments, make
// In a struct and pass Run a closure that unpacks it.
type Problem[In, Out any] struct {
	// Name is what messages call the function.
	Name string
	// Input builds one input. Keep inputs small enough for brute force.
	Input func(*Draw) In
	// Oracle gives the right answer.
	Oracle func(In) Out

	// Examples stands in for the Oracle in a student's copy. It is the text that
	// [Problem.SaveExamples] returns, and "gamebook handout" fills it in.
	Examples string

	// Wide builds an input from anywhere in the range that the problem states.
	// Draw its sizes first: the first four numbers drawn are tried nearest to 0 and
	// farthest from it, in every combination. The oracle must be efficient.
	Wide func(*Draw) In
	// Large builds an input that only an efficient function can finish. The
	// oracle must be efficient too.
	Large func(*Draw) In
	// SlowHint completes "<Name> is ..." for a function that is too slow. The
	// default is "right, but exponential: where is the cache?"
	SlowHint string
	// Mistakes are wrong solutions that students often write.
	Mistakes []Mistake[In, Out]
	// Hint explains a wrong answer that matches none of the Mistakes. It should
	// state what is true of this input, and not guess at the student's code.
	Hint func(input In, got, want Out) string
	// Accept judges an answer, where several may be right. The default compares
	// got and want part by part: floats to within 1e-9 (relative, above 1),
	// *big.Rat by value, and a nil slice or map equal to an empty one.
	Accept func(input In, got, want Out) bool
	// Args writes an input as the arguments of a call. The default uses its
	// String method, or else Go syntax, with a struct as a list of its fields.
	Args func(In) string
	// Banned lists what the function must not use, itself or through the
	// notebook's other functions: packages ("sort", "math/big") or their members
	// ("slices.Max"). Only the gamebook kernel can tell.
	Banned []string
	// NoTrace leaves the %%trace cell out of a failure. Set it where a solution is
	// one formula, with no steps to draw.
	NoTrace bool
	// Limit is the processor time allowed for one call. The default is 2 s.
	Limit time.Duration
}

// A Mistake is a wrong solution and the hint for it. The hint is given to a
// function that agrees with Like on the failing input and on a sample of others.
// If the failure is a panic, Like must panic on the same inputs.
type Mistake[In, Out any] struct {
	Like func(In) Out
	Hint string
}

// Run tries f on the smallest inputs, then on random ones, then on wide and large
// ones. It tries the same inputs every time, unless the program started with the
// environment variable GAMEBOOK_CHECK_SEED, as "gamebook grade" starts it. The error
// is a [*Failure] if f is at fault, or the context's error if that ends first.
func (p Problem[In, Out]) Run(ctx context.Context, f func(In) Out) (Passed, error) {
	return p.boxed().run(ctx, boxFunc(f))
}

func (p problem) run(ctx context.Context, f func(boxed) boxed) (Passed, error) {
	if p.Input == nil || p.Oracle == nil && p.Examples == "" || f == nil {
		return Passed{}, errors.New("a check needs an Input, an Oracle and a function to check")
	}
	m := &marking{problem: p.withDefaults(), f: f}
	if err := Ban(ctx, m.Name, p.Banned...); err != nil {
		return Passed{}, err
	}
	seed, graded := gradersSeed(ctx)
	stages := m.stages(seed)
	if p.Oracle == nil {
		var err error
		if stages, err = m.loadExamples(); err != nil {
			return Passed{}, err
		}
	}

	defer silence(ctx)()
	for _, s := range stages {
		failure := m.tryAll(ctx, s)
		if ctx.Err() != nil {
			return Passed{}, fmt.Errorf("checking %s: %w", m.Name, ctx.Err())
		}
		if failure != nil {
			failure.issued, failure.graded = failure.Verdict, graded
			return Passed{}, failure
		}
	}
	return Passed{Name: m.Name, Cases: m.passed}, nil
}

func (p problem) withDefaults() problem {
	p.Name = cmp.Or(p.Name, "f")
	p.SlowHint = cmp.Or(p.SlowHint, "right, but exponential: where is the cache?")
	p.Limit = cmp.Or(max(p.Limit, 0), 2*time.Second)
	if p.Args == nil {
		p.Args = arguments
	}
	if p.Accept == nil {
		p.Accept = func(_, got, want boxed) bool { return sameAnswer(got, want) }
	}
	return p
}

// A size says which of a Problem's functions builds an input. Saved examples
// hold these words.
type size string

const (
	small size = "small"
	wide  size = "wide"
	large size = "large"
)

func (p problem) generator(s size) generator {
	switch s {
	case wide:
		return p.Wide
	case large:
		return p.Large
	}
	return p.Input
}

// A stage is the inputs of one size.
type stage struct {
	size  size
	cases []choices
}

func (p problem) stages(seed uint64) []stage {
	g := p.generator(small)
	stages := []stage{{small, distinct(g.smallest(smallCases), g.random(seed, randomCases))}}
	if p.Wide != nil {
		g = p.generator(wide)
		stages = append(stages, stage{wide, distinct(g.corners(seed), g.random(seed, wideCases))})
	}
	if p.Large != nil {
		stages = append(stages, stage{large, distinct(p.generator(large).random(seed, largeCases))})
	}
	return stages
}
