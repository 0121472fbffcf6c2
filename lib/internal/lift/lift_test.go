package lift

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"testing"
)

func small(a [][]int64) func(i, j int) *big.Int {
	return func(i, j int) *big.Int { return big.NewInt(a[i][j]) }
}

func ExampleSystem_Solve() {
	system, _ := New(context.Background(), 2, small([][]int64{{2, 1}, {1, 3}}))
	x, denominator, _ := system.Solve(context.Background(), []big.Int{*big.NewInt(1), *big.NewInt(1)})
	fmt.Println(&x[0], &x[1], denominator)
	// Output: 2 1 5
}

func TestSolutionsSatisfyTheEquations(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		n, bits := 1+random.IntN(8), uint(random.IntN(200))
		number := func() *big.Int {
			v := big.NewInt(random.Int64N(2001) - 1000)
			return v.Add(v.Lsh(v, bits), big.NewInt(random.Int64N(1<<30)))
		}
		a, b := make([]*big.Int, n*n), make([]big.Int, n)
		for k := range a {
			a[k] = number()
			b[k%n].Set(number())
		}
		system, err := New(t.Context(), n, func(i, j int) *big.Int { return a[i*n+j] })
		if err != nil {
			t.Fatal(err)
		}
		x, denominator, err := system.Solve(t.Context(), b)
		if err != nil || denominator.Sign() <= 0 {
			t.Fatal(denominator, err)
		}
		for i := range n {
			rest := new(big.Int).Mul(&b[i], denominator)
			for j := range n {
				rest.Sub(rest, new(big.Int).Mul(a[i*n+j], &x[j]))
			}
			if rest.Sign() != 0 {
				t.Fatalf("equation %d of %v is off by %v", i, a, rest)
			}
		}
	}
}

func TestSingularMeansZeroAndNotAMultipleOfThePrime(t *testing.T) {
	if _, err := New(t.Context(), 2, small([][]int64{{1, 2}, {2, 4}})); !errors.Is(err, ErrSingular) {
		t.Errorf("a singular matrix gives %v", err)
	}
	p := primeBelow(1 << wordBits)
	if _, err := New(t.Context(), 2, small([][]int64{{p, 0}, {0, primeBelow(p)}})); err != nil {
		t.Errorf("a matrix that is singular only modulo the first two primes gives %v", err)
	}
}
