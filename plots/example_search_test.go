package plots_test

import (
	"context"
	"fmt"

	"github.com/gamebook/gamebook/lib/games/tictactoe"
	"github.com/gamebook/gamebook/lib/search"
	"github.com/gamebook/gamebook/plots"
)

func ExampleGameTree() {
	tree, _ := search.ParseTree("[[3 12] [2 4 6]]")
	result, _ := search.From(tree).Traced().AlphaBeta(context.Background())
	figure, _ := plots.GameTree(result.Trace)
	fmt.Println(figure)
	// Output:
	// Figure: The value is 3, with 6 nodes visited and 2 moves pruned
}

func ExampleTicTacToe() {
	board := tictactoe.Board{}.Play(1)
	values, _ := search.From(board).MoveValues(context.Background())
	figure, _ := plots.TicTacToe(board, values)
	fmt.Println(figure)
	// Output:
	// Figure: O to move: square 5 scores best
}
