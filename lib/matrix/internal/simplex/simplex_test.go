package simplex

import (
	"context"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
)

func payoffs(m, n int, at func(i, j int) int64) [][]big.Int {
	a := make([][]big.Int, m)
	for i := range a {
		a[i] = make([]big.Int, n)
		for j := range n {
			a[i][j].SetInt64(at(i, j))
		}
	}
	return a
}

func ExampleSolve() {
	game := payoffs(2, 2, func(i, j int) int64 { return [][]int64{{3, -2}, {-1, 0}}[i][j] })
	row, _, _ := Solve(context.Background(), game)
	fmt.Println(new(big.Rat).SetFrac(&row[0], &row[1]))
	// Output: 1/5
}

// optimal checks that the weights are strategies, and that no column does
// better against row than any row does against col.
func optimal(a [][]big.Int, row, col []big.Int) bool {
	average := func(weights []big.Int, at func(int) *big.Int) *big.Rat {
		var sum, total big.Int
		for k := range weights {
			sum.Add(&sum, new(big.Int).Mul(&weights[k], at(k)))
			total.Add(&total, &weights[k])
		}
		return new(big.Rat).SetFrac(&sum, &total)
	}
	for i := range row {
		won := average(col, func(j int) *big.Int { return &a[i][j] })
		for j := range col {
			if won.Cmp(average(row, func(i int) *big.Int { return &a[i][j] })) > 0 {
				return false
			}
		}
	}
	return feasible(row) && feasible(col)
}

func TestExactPivotsReachTheOptimumFromAnyBasis(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 400 {
		m, n, spread := 1+random.IntN(6), 1+random.IntN(6), []int64{2, 3, 50}[random.IntN(3)]
		a := payoffs(m, n, func(_, _ int) int64 { return random.Int64N(spread) - 1 })
		k := random.IntN(min(m, n) + 1)
		start := basis{random.Perm(m)[:k], random.Perm(n)[:k]}
		row, col, err := gameProgram(a).solveFrom(t.Context(), start, math.MaxInt)
		if err != nil || !optimal(a, row, col) {
			t.Fatalf("%v from %v: %v, %v, %v", a, start, row, col, err)
		}
	}
}

// The guesses cannot make an answer wrong, so only a count of exact pivots
// shows that they work.
func TestGuessesNeedNoExactPivots(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	const n = 30
	for name, at := range map[string]func(i, j int) int64{
		"random":     func(_, _ int) int64 { return random.Int64N(201) - 100 },
		"degenerate": func(_, _ int) int64 { return random.Int64N(2) },
		"forbidden moves": func(i, j int) int64 {
			if i == j && i < 3 {
				return -1e18
			}
			return random.Int64N(201)
		},
	} {
		a := payoffs(n, n, at)
		if _, _, err := gameProgram(a).solveFrom(t.Context(), guess(t.Context(), a), 0); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}

	a := payoffs(n, n, func(i, j int) int64 { return int64(1e18*math.Sin(float64(i-j))) + random.Int64N(9) })
	p := gameProgram(a)
	if _, _, err := p.solveFrom(t.Context(), guess(t.Context(), a), nearMiss); err == nil {
		t.Error("floats solved a game that was meant to be beyond them")
	}
	if _, _, err := p.solveFrom(t.Context(), guessPrecisely(t.Context(), p), 0); err != nil {
		t.Errorf("the precise guess: %v", err)
	}
	if row, col, err := Solve(t.Context(), a); err != nil || !optimal(a, row, col) {
		t.Errorf("Solve is not optimal after a second guess: %v", err)
	}
}
