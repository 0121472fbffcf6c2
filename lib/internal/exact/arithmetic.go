package exact

import "math/big"

// Float returns the float nearest to x.
func Float(x *big.Rat) float64 {
	f, _ := x.Float64()
	return f
}

// GrowToMultiple sets z to the least common multiple of z and d, and returns z.
func GrowToMultiple(z, d *big.Int) *big.Int {
	var t big.Int
	if t.Rem(z, d).Sign() == 0 {
		return z
	}
	return z.Mul(z, t.Quo(d, t.GCD(nil, nil, z, d)))
}
