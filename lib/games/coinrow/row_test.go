package coinrow_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/gamebook/gamebook/lib/coins"
	"github.com/gamebook/gamebook/lib/games/coinrow"
	"github.com/gamebook/gamebook/lib/search"
)

func Example() {
	row, _ := coinrow.New(1, 2, 4, 8)
	result, _ := search.From(row).Minimax(context.Background())
	fmt.Println(row, result)
	// Output: [1 2 4 8] value 9, best line [1 2 1], 12 nodes
}

func TestAgreesWithDynamicProgramming(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 300 {
		values := make([]int, i%15)
		scale := []int{1, 1 << 40}[i%2] // past what the solver's table holds exactly
		for j := range values {
			values[j] = (random.IntN(19) - 6) * scale
		}
		want, _ := coins.BestTotal(values)
		row, err := coinrow.New(values...)
		if err != nil {
			t.Fatal(err)
		}
		var solver search.Solver[coinrow.Row, int]
		for name, run := range map[string]func(context.Context) (search.Result[int], error){
			"minimax":    search.From(row).Minimax,
			"alpha-beta": search.From(row).Cached().AlphaBeta,
			"deepening":  search.From(row).Deepen,
			"solver":     func(ctx context.Context) (search.Result[int], error) { return solver.Solve(ctx, row) },
		} {
			if got, err := run(t.Context()); err != nil || got.Value != want {
				t.Fatalf("%s on %v = %v, %v; want %d", name, values, got, err, want)
			}
		}
	}
}

func TestBadInput(t *testing.T) {
	if _, err := coinrow.New(math.MaxInt, 1); !errors.Is(err, coins.ErrOverflow) {
		t.Errorf("got %v, want ErrOverflow", err)
	}
	one, _ := coinrow.New(7)
	for _, row := range []coinrow.Row{{}, one} {
		if row.Play(2) != row || row.Play(0) != row {
			t.Errorf("an illegal move changed %v", row)
		}
	}
}
