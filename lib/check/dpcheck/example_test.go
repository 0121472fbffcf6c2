package dpcheck_test

import (
	"context"
	"fmt"

	"github.com/gamebook/gamebook/lib/check/dpcheck"
)

func ExampleFewestCoins() {
	_, err := dpcheck.FewestCoins(context.Background(), func(amount int, kinds []int) int {
		count := 0
		for i := len(kinds) - 1; i >= 0; i-- {
			count += amount / kinds[i]
			amount %= kinds[i]
		}
		if amount > 0 {
			return -1
		}
		return count
	})
	fmt.Println(err)
	// Output:
	// fewestCoins gives a wrong answer. The smallest failing input found:
	//   call: fewestCoins(4, []int{2, 3})
	//   got:  -1
	//   want: 2
	// Hint: Paying with the largest coin first is not always best. Try every kind as the last coin.
}
