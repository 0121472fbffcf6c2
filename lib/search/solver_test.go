package search_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/gamebook/gamebook/lib/games/tictactoe"
	"github.com/gamebook/gamebook/lib/search"
)

func TestSolverMatchesTheDefinition(t *testing.T) {
	key := func(m maze) uint64 { return uint64(m.at) }
	bounds := func(m maze) (low, high int) {
		low, high = search.Inf, -search.Inf
		for _, room := range (*m.rooms)[m.at:] {
			low, high = min(low, room.score), max(high, room.score)
		}
		return low, high
	}
	backwards := func(m maze, moves []int) []int {
		for i := range m.Moves() {
			moves = append(moves, m.Moves()[len(m.Moves())-1-i])
		}
		return moves
	}
	for i, hints := range []search.Hints[maze, int]{{}, {Key: key}, {Bounds: bounds}, {Key: key, Bounds: bounds, Candidates: backwards}} {
		solver := search.NewSolver(hints)
		for seed := range 700 {
			solver.Reset()
			// Later positions meet what the earlier ones left in the table.
			for m := randomMaze(seed); m.at < len(*m.rooms); m.at += 2 {
				got, err := solver.Solve(t.Context(), m)
				checkResult(t, fmt.Sprintf("hints %d, seed %d, %v", i, seed, m), m, wholeGame, got, err)
			}
		}
	}
}

func TestSolverRemembersUntilReset(t *testing.T) {
	var solver search.Solver[tictactoe.Board, int]
	nodes := func() int {
		result, err := solver.Value(t.Context(), tictactoe.Board{})
		if err != nil || result.Value != 0 {
			t.Fatalf("got %v, %v; want a draw", result, err)
		}
		return result.Nodes
	}
	cold, warm := nodes(), nodes()
	solver.Reset()
	if again := nodes(); again != cold || warm > cold/100 || cold > 18_297/3 {
		t.Errorf("%d nodes at first, %d the second time and %d after Reset", cold, warm, again)
	}
}

func TestInterruptedSolverLearnsNothingFalse(t *testing.T) {
	board := tictactoe.Board{}.Play(2)
	want, _ := search.From(board).MoveValues(t.Context())
	for stop := 1; stop < 600; stop += 50 {
		ctx, cancel := context.WithCancel(t.Context())
		calls := 0
		solver := search.NewSolver(search.Hints[tictactoe.Board, int]{Bounds: func(tictactoe.Board) (int, int) {
			if calls++; calls == stop {
				cancel()
			}
			return -1, 1
		}})
		if _, err := solver.Solve(ctx, board); !errors.Is(err, context.Canceled) {
			t.Fatalf("stopped at call %d: %v", stop, err)
		}
		cancel()
		for move, value := range want {
			if got, err := solver.Value(t.Context(), board.Play(move)); err != nil || got.Value != value {
				t.Fatalf("stopped at call %d, move %d = %v, %v; want %d", stop, move, got, err, value)
			}
		}
	}
}

func TestSolverReportsContradictoryHints(t *testing.T) {
	tree, _ := search.ParseTree("[[1 2] [3 4]]")
	for _, hints := range []search.Hints[search.Tree, int]{
		{Bounds: func(search.Tree) (int, int) { return 5, -5 }},
		{Bounds: func(search.Tree) (int, int) { return -9, 2 }},
		{Candidates: func(_ search.Tree, moves []int) []int { return moves }},
	} {
		if got, err := search.NewSolver(hints).Solve(t.Context(), tree); err == nil || !strings.Contains(err.Error(), "hints") {
			t.Errorf("got %v, %v; want an error about the hints", got, err)
		}
	}
}
