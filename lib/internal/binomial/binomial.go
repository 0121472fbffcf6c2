// Package binomial counts the ways to choose k things from n.
package binomial

import "math/big"

// Of returns C(n, k), which is 0 where k is out of range. big.Int.Binomial does
// not promise that for a negative k, and is many times slower for a large one.
func Of(n, k int) *big.Int {
	if k < 0 || k > n {
		return new(big.Int)
	}
	k = min(k, n-k)
	ways := new(big.Int).MulRange(int64(n-k+1), int64(n))
	return ways.Quo(ways, new(big.Int).MulRange(1, int64(k)))
}
