package search_test

import (
	"context"
	"fmt"
	"time"

	"github.com/gamebook/gamebook/lib/games/tictactoe"
	"github.com/gamebook/gamebook/lib/search"
)

// pile is a game in which a turn takes one or two coins, and the last coin wins.
type pile struct {
	coins     int
	minToMove bool
}

func (p pile) Moves() []int       { return []int{1, 2}[:min(2, p.coins)] }
func (p pile) Play(take int) pile { return pile{p.coins - take, !p.minToMove} }
func (p pile) MaxToMove() bool    { return !p.minToMove }

func (p pile) Score() int {
	if p.minToMove {
		return 1 // Max took the last coin
	}
	return -1
}

func Example() {
	ctx := context.Background()
	game := search.From(pile{coins: 10})
	fmt.Println(game.Minimax(ctx))
	fmt.Println(game.AlphaBeta(ctx))
	fmt.Println(game.Cached().AlphaBeta(ctx))
	// Output:
	// value 1, best line [1 1 2 1 2 1 2], 232 nodes <nil>
	// value 1, best line [1 1 2 1 2 1 2], 122 nodes <nil>
	// value 1, best line [1 1 2 1 2 1 2], 41 nodes <nil>
}

func ExampleSearch_Traced() {
	tree, _ := search.ParseTree("[[3 12] [2 4 6]]")
	result, _ := search.From(tree).Traced().AlphaBeta(context.Background())
	fmt.Println(result.Trace)
	// Output:
	// Max = 3
	//   1: Min = 3
	//     1: 3
	//     2: 12
	//   2: Min ≤ 2
	//     1: 2
	//     2: pruned
	//     3: pruned
}

func ExampleSearch_Limit() {
	fmt.Println(search.From(tictactoe.Board{}).Limit(2, tictactoe.Evaluate).Minimax(context.Background()))
	// Output: value 1 (estimated at depth 2), best line [5 1], 82 nodes <nil>
}

func ExampleSearch_Deepen() {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	result, _ := search.From(tictactoe.Board{}).Limit(9, tictactoe.Evaluate).Cached().Deepen(ctx)
	fmt.Println(result.Value, result.Depth, result.Estimated)
	// Output: 0 9 false
}

func ExampleSolver() {
	solver := search.NewSolver(search.Hints[pile, int]{
		Bounds: func(pile) (low, high int) { return -1, 1 },
	})
	for coins := 999; coins <= 1001; coins++ {
		result, _ := solver.Value(context.Background(), pile{coins: coins})
		fmt.Println(coins, result.Value)
	}
	// Output:
	// 999 -1
	// 1000 1
	// 1001 1
}

func ExampleAfter() {
	fmt.Println(search.After(pile{coins: 3}, 2, 2))
	// Output: {3 false} cannot play 2: the legal moves are [1]
}
