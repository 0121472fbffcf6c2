package lift

import "math/big"

// wordBits bounds the primes and the slices of an entry, so that a sum of
// MaxSize products of two of them fits an int64 and needs reducing only once.
const wordBits = 26

// MaxSize is the most equations that a system may have.
const MaxSize = 1 << (63 - 2*wordBits - 1)

// factors is a matrix modulo a prime, as PA = LU.
type factors struct {
	prime   int64
	lu      [][]int64 // L below the diagonal, whose own diagonal is 1, and U from it on
	inverse []int64   // of U's diagonal
	order   []int     // row i of lu comes from row order[i] of A
}

// factor does Gaussian elimination in place, on entries in [0, prime). It
// returns nil if the matrix is singular modulo the prime.
func factor(a [][]int64, prime int64) *factors {
	f := &factors{prime, a, make([]int64, len(a)), make([]int, len(a))}
	for i := range f.order {
		f.order[i] = i
	}
	for k := range a {
		pivot := -1
		for i := k; i < len(a); i++ {
			a[i][k] %= prime
			if a[i][k] != 0 && pivot < 0 {
				pivot = i
			}
		}
		if pivot < 0 {
			return nil
		}
		a[k], a[pivot] = a[pivot], a[k]
		f.order[k], f.order[pivot] = f.order[pivot], f.order[k]
		f.inverse[k] = new(big.Int).ModInverse(big.NewInt(a[k][k]), big.NewInt(prime)).Int64()
		top := a[k][k+1:]
		for j := range top {
			top[j] %= prime
		}
		for _, row := range a[k+1:] {
			row[k] = row[k] * f.inverse[k] % prime
			minus, rest := prime-row[k], row[k+1:][:len(top)]
			for j, t := range top {
				rest[j] += minus * t
			}
		}
	}
	return f
}

// solve sets x so that Ax = b modulo the prime.
func (f *factors) solve(x, b []int64) {
	p := f.prime
	for i, row := range f.lu {
		x[i] = (b[f.order[i]] + p - dot(row[:i], x)%p) % p
	}
	for i := len(x) - 1; i >= 0; i-- {
		x[i] = (x[i] + p - dot(f.lu[i][i+1:], x[i+1:])%p) * f.inverse[i] % p
	}
}

// dot is where most of the time goes. Four products a step keep the processor busy.
func dot(a, b []int64) (sum int64) {
	b = b[:len(a)]
	for ; len(a) >= 4 && len(b) >= 4; a, b = a[4:], b[4:] {
		sum += a[0]*b[0] + a[1]*b[1] + a[2]*b[2] + a[3]*b[3]
	}
	for i, v := range a {
		sum += v * b[i]
	}
	return sum
}

func primeBelow(n int64) int64 {
	n--
	for !big.NewInt(n).ProbablyPrime(0) { // exact below 2^64
		n--
	}
	return n
}
