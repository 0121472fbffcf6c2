package metagame

import (
	"math/big"
	"strconv"

	"github.com/gamebook/gamebook/lib/internal/exact"
)

// roundingMargin is far above the rounding error of any chance computed here
// in floats. Two floats closer than this are compared again in integers.
const roundingMargin = 1e-11

// decimal returns the decimal that the finite x is to 15 digits.
func decimal(x float64) *big.Rat {
	r, _ := new(big.Rat).SetString(strconv.FormatFloat(x, 'e', 14, 64))
	return r
}

// commonDenominator returns the least number that makes every value whole.
func commonDenominator(values []*big.Rat) *big.Int {
	multiple := big.NewInt(1)
	for _, v := range values {
		exact.GrowToMultiple(multiple, v.Denom())
	}
	return multiple
}

// scaled returns v × unit, which must be whole.
func scaled(v *big.Rat, unit *big.Int) *big.Int {
	n := product(v.Num(), unit)
	return n.Quo(n, v.Denom())
}

func product(a, b *big.Int) *big.Int    { return new(big.Int).Mul(a, b) }
func times(a *big.Int, n int) *big.Int  { return product(a, big.NewInt(int64(n))) }
func difference(a, b *big.Int) *big.Int { return new(big.Int).Sub(a, b) }

// quotient returns a/b to within a float's precision, at any magnitude of a and b.
func quotient(a, b *big.Int) float64 {
	var x, y, q big.Float
	f, _ := q.SetPrec(53).Quo(x.SetInt(a), y.SetInt(b)).Float64()
	return f
}

func sum(counts []int) int {
	total := 0
	for _, n := range counts {
		total += n
	}
	return total
}
