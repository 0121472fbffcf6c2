package connect4_test

import (
	"context"
	"fmt"

	"github.com/gamebook/gamebook/lib/games/connect4"
)

func ExampleScore() {
	// X, to move, makes three with both ends open and wins with a fourth stone: 22 − 4.
	fmt.Println(connect4.Score(context.Background(), "4455"))
	// One move later it is O's turn, and O's score.
	fmt.Println(connect4.Score(context.Background(), "44553"))
	// Output:
	// 18 <nil>
	// -18 <nil>
}

func ExampleSolve() {
	board, _ := connect4.Parse("4455")
	result, _ := connect4.Solve(context.Background(), board)
	for _, column := range result.Line {
		board = board.Play(column)
	}
	fmt.Println(result.Value, result.Line)
	fmt.Println(board)
	// Output:
	// 18 [3 3 2]
	// . . . . . . .
	// . . . . . . .
	// . . . . . . .
	// . . . . . . .
	// . . O O O . .
	// . X X X X . .
	// 1 2 3 4 5 6 7
}
