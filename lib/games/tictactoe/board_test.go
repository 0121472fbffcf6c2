package tictactoe_test

import (
	"context"
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/gamebook/gamebook/lib/games/tictactoe"
	"github.com/gamebook/gamebook/lib/search"
)

func Example() {
	board, _ := tictactoe.Parse("52") // O answers the centre with an edge
	fmt.Println(board)
	values, _ := search.From(board).MoveValues(context.Background())
	fmt.Println(values)
	// Output:
	// . O .
	// . X .
	// . . .
	// map[1:1 3:1 4:1 6:1 7:1 8:0 9:1]
}

func ExampleEvaluate() {
	for _, moves := range []string{"2", "1", "5", "14253"} {
		board, _ := tictactoe.Parse(moves)
		fmt.Println(moves, tictactoe.Evaluate(board))
	}
	// Output:
	// 2 2
	// 1 3
	// 5 4
	// 14253 99
}

func TestKnownCounts(t *testing.T) {
	games, positions := map[int]int{}, map[tictactoe.Board]bool{}
	var walk func(tictactoe.Board)
	walk = func(b tictactoe.Board) {
		positions[b] = true
		if b.Over() {
			games[b.Score()]++
		}
		for _, move := range b.Moves() {
			walk(b.Play(move))
		}
	}
	walk(tictactoe.Board{})
	if want := map[int]int{1: 131_184, -1: 77_904, 0: 46_080}; !maps.Equal(games, want) {
		t.Errorf("games by score = %v, want %v", games, want)
	}
	if len(positions) != 5478 {
		t.Errorf("%d positions, want 5478", len(positions))
	}
}

func TestNodeCounts(t *testing.T) {
	from := search.From(tictactoe.Board{})
	for _, c := range []struct {
		name  string
		run   func(context.Context) (search.Result[int], error)
		nodes int
	}{
		{"minimax", from.Minimax, 549_946},
		{"alpha-beta", from.AlphaBeta, 18_297},
		{"cached minimax", from.Cached().Minimax, 1 + 16_167}, // the root, and each move of each position once
	} {
		got, err := c.run(t.Context())
		if err != nil || got.Value != 0 || got.Nodes != c.nodes || len(got.Line) != 9 {
			t.Errorf("%s = %v, %v; want a draw in 9 moves and %d nodes", c.name, got, err, c.nodes)
		}
	}
}

func TestIllegalMoves(t *testing.T) {
	for moves, want := range map[string]string{
		"50":     `move 2 is '0'`,
		"5 1":    `move 2 is ' '`,
		"五":      `move 1 is '五'`,
		"515":    "move 3 is on square 5, which X has taken",
		"142536": "the game ended at move 5",
	} {
		if _, err := tictactoe.Parse(moves); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Parse(%q): %v, want %q", moves, err, want)
		}
	}
	b := tictactoe.Board{}.Play(5)
	for _, square := range []int{-1, 0, 5, 10} {
		if b.Play(square) != b {
			t.Errorf("Play(%d) changed the board", square)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("142536")
	f.Add(" 519\n")
	f.Fuzz(func(t *testing.T, moves string) {
		var squares []int
		for _, r := range strings.TrimSpace(moves) {
			squares = append(squares, int(r-'0'))
		}
		want, wantErr := search.After(tictactoe.Board{}, squares...)
		if got, err := tictactoe.Parse(moves); got != want || (err == nil) != (wantErr == nil) {
			t.Errorf("Parse(%q) = %v, %v; want %v, %v", moves, got, err, want, wantErr)
		}
	})
}
