package check_test

import (
	"context"
	"fmt"
	"slices"

	"github.com/gamebook/gamebook/lib/check"
)

func ExampleProblem_Run() {
	problem := check.Problem[[]int, int]{
		Name:   "largest",
		Input:  func(d *check.Draw) []int { return d.Ints(d.Int(1, 8), -9, 9) },
		Oracle: slices.Max[[]int],
		Mistakes: []check.Mistake[[]int, int]{{
			Like: func(values []int) int { return max(0, slices.Max(values)) },
			Hint: "Start from the first value, not from 0.",
		}},
	}
	_, err := problem.Run(context.Background(), func(values []int) int {
		best := 0
		for _, v := range values {
			best = max(best, v)
		}
		return best
	})
	fmt.Println(err)
	// Output:
	// largest gives a wrong answer. The smallest failing input found:
	//   call: largest([]int{-1})
	//   got:  0
	//   want: -1
	// Hint: Start from the first value, not from 0.
}

func ExampleProblem_Run_severalArguments() {
	remainder := func(a, b int) int { return a - a/b*b } // the student's

	type args struct{ a, b int }
	fmt.Println(check.Problem[args, int]{
		Name:   "remainder",
		Input:  func(d *check.Draw) args { return args{d.Int(0, 19), d.Int(1, 5)} },
		Oracle: func(in args) int { return in.a % in.b },
	}.Run(context.Background(), func(in args) int { return remainder(in.a, in.b) }))
	// Output: ✓ remainder is right on all 100 inputs. <nil>
}
