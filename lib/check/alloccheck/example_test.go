package alloccheck_test

import (
	"context"
	"fmt"
	"math"

	"github.com/gamebook/gamebook/lib/check/alloccheck"
)

func ExampleMiss() {
	_, err := alloccheck.Miss(context.Background(), func(deck, seen, copies int) float64 {
		return math.Pow(1-float64(copies)/float64(deck), float64(seen))
	})
	fmt.Println(err)
	// Output:
	// miss gives a wrong answer. The smallest failing input found:
	//   call: miss(2, 2, 1)
	//   got:  0.25
	//   want: 0
	// Hint: That is the model, which puts each card back. In a real deck each miss leaves one blank fewer, and one card fewer.
}
