// Package lift solves integer linear systems exactly by Dixon's method: it
// factors the matrix once modulo a prime p, finds the solution one base-p
// digit at a time, and recovers the fractions from enough digits. Nearly all
// the work is in machine words, O(n³ log n) for small entries.
package lift

import (
	"context"
	"errors"
	"math/big"
)

// ErrSingular reports a matrix whose determinant is zero.
var ErrSingular = errors.New("singular matrix")

// System is a square integer matrix A, ready to solve Ax = b for any b.
type System struct {
	*factors
	slices  [][][]int64 // A = Σ slices[s] · 2^(s·wordBits)
	detBits int         // |det A| < 2^detBits, by Hadamard's inequality
}

// New prepares the n × n matrix whose entries at gives. n is at most MaxSize.
func New(ctx context.Context, n int, at func(i, j int) *big.Int) (*System, error) {
	if n > MaxSize {
		return nil, errors.New("too many equations")
	}
	s := &System{slices: [][][]int64{zeros(n)}}
	var rest, square, word big.Int
	mask := big.NewInt(1<<wordBits - 1)
	for i := range n {
		var norm big.Int
		for j := range n {
			entry := at(i, j)
			norm.Add(&norm, square.Mul(entry, entry))
			if entry.BitLen() <= wordBits { // the usual case, and much quicker
				s.slices[0][i][j] = entry.Int64()
				continue
			}
			rest.Abs(entry)
			for k := 0; rest.Sign() != 0; k++ {
				if k == len(s.slices) {
					s.slices = append(s.slices, zeros(n))
				}
				s.slices[k][i][j] = int64(entry.Sign()) * word.And(&rest, mask).Int64()
				rest.Rsh(&rest, wordBits)
			}
		}
		s.detBits += (norm.BitLen() + 1) / 2
	}
	// A determinant that is a multiple of primes whose product passes its bound is zero.
	prime := int64(1 << wordBits)
	for bits := 0; bits <= s.detBits; bits += wordBits - 1 {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		prime = primeBelow(prime)
		s.factors = factor(s.modulo(n, prime), prime)
		if s.factors != nil {
			return s, nil
		}
	}
	return nil, ErrSingular
}

func zeros(n int) [][]int64 {
	a := make([][]int64, n)
	for i := range a {
		a[i] = make([]int64, n)
	}
	return a
}

func (s *System) modulo(n int, prime int64) [][]int64 {
	a := zeros(n)
	for k := len(s.slices) - 1; k >= 0; k-- {
		for i, row := range s.slices[k] {
			for j, word := range row {
				a[i][j] = (a[i][j]<<wordBits + word + 2*prime) % prime
			}
		}
	}
	return a
}

// Solve returns the solution of Ax = b as numerators over one positive
// denominator.
func (s *System) Solve(ctx context.Context, b []big.Int) (x []big.Int, denominator *big.Int, err error) {
	// By Cramer's rule each unknown is a determinant below 2^topBits over det A.
	n, topBits := len(b), 0
	residual := make([]big.Int, n)
	for i := range b {
		residual[i].Set(&b[i])
		topBits = max(topBits, b[i].BitLen())
	}
	topBits += s.detBits + big.NewInt(int64(n)).BitLen()

	// Invariant: A·x + modulus·residual = b.
	x = make([]big.Int, n)
	modulus, prime := big.NewInt(1), big.NewInt(s.prime)
	digits, target := make([]int64, n), make([]int64, n)
	var term, word big.Int
	for modulus.BitLen() <= topBits+s.detBits+1 {
		if err := ctx.Err(); err != nil {
			return nil, nil, err
		}
		for i := range residual {
			term.DivMod(&residual[i], prime, &word)
			target[i] = word.Int64()
		}
		s.solve(digits, target)
		for i := range residual {
			last := len(s.slices) - 1
			term.SetInt64(dot(s.slices[last][i], digits))
			for k := last - 1; k >= 0; k-- {
				term.Lsh(&term, wordBits).Add(&term, word.SetInt64(dot(s.slices[k][i], digits)))
			}
			residual[i].QuoRem(term.Sub(&residual[i], &term), prime, &word)
			x[i].Add(&x[i], term.Mul(modulus, word.SetInt64(digits[i])))
		}
		modulus.Mul(modulus, prime)
	}

	// The unknowns share a denominator, so after the first few Euclid has nothing to do.
	denominator = big.NewInt(1)
	for i := range x {
		if err := ctx.Err(); err != nil {
			return nil, nil, err
		}
		top, bottom := reconstruct(term.Mod(term.Mul(&x[i], denominator), modulus), modulus, topBits)
		if bottom.BitLen() > 1 {
			denominator.Mul(denominator, bottom)
			for j := range i {
				x[j].Mul(&x[j], bottom)
			}
		}
		x[i].Set(top)
	}
	return x, denominator, nil
}

// reconstruct finds the fraction with |top| < 2^topBits and the least positive
// bottom that equals value modulo modulus, by stopping Euclid's algorithm early.
func reconstruct(value, modulus *big.Int, topBits int) (top, bottom *big.Int) {
	r0, r1 := new(big.Int).Set(modulus), new(big.Int).Set(value)
	t0, t1 := big.NewInt(0), big.NewInt(1)
	var quotient, product big.Int
	for r1.BitLen() > topBits { // invariant: r = t·value modulo modulus
		quotient.QuoRem(r0, r1, r0)
		t0.Sub(t0, product.Mul(&quotient, t1))
		r0, r1, t0, t1 = r1, r0, t1, t0
	}
	if t1.Sign() < 0 {
		return r1.Neg(r1), t1.Neg(t1)
	}
	return r1, t1
}
