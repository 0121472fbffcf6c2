package minimaxcheck_test

import (
	"context"
	"fmt"

	"github.com/gamebook/gamebook/lib/check/minimaxcheck"
)

func ExampleValue2x2() {
	_, err := minimaxcheck.Value2x2(context.Background(), func(a, b, c, d int) float64 {
		return float64(a*d-b*c) / float64(a-b-c+d)
	})
	fmt.Println(err)
	// Output:
	// value2x2 gives a wrong answer. The smallest failing input found:
	//   call: value2x2(0, 0, 0, 0)
	//   got:  NaN
	//   want: 0
	// Hint: This game has a saddle point, so nobody mixes and the formula does not apply. Compare the maximin with the minimax first.
}
