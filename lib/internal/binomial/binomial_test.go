package binomial

import (
	"fmt"
	"math/big"
	"testing"
)

func ExampleOf() {
	fmt.Println(Of(60, 7), Of(2, 3), Of(2, -1))
	// Output: 386206920 0 0
}

func TestPascalsRule(t *testing.T) {
	for n := 1; n <= 80; n++ {
		for k := -1; k <= n+1; k++ {
			if want := new(big.Int).Add(Of(n-1, k-1), Of(n-1, k)); Of(n, k).Cmp(want) != 0 {
				t.Fatalf("C(%d, %d) = %v, want %v", n, k, Of(n, k), want)
			}
		}
	}
}
