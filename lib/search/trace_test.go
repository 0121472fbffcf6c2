package search_test

import (
	"fmt"
	"slices"
	"strconv"
	"testing"

	"github.com/gamebook/gamebook/lib/games/tictactoe"
	"github.com/gamebook/gamebook/lib/search"
)

func walk(n *search.Node, depth int, visit func(n *search.Node, depth int)) {
	visit(n, depth)
	for _, child := range n.Children {
		walk(child, depth+1, visit)
	}
}

func TestTraceTellsTheTruth(t *testing.T) {
	for seed := range 700 {
		m, limit := randomMaze(seed), []int{2, 4, wholeGame}[seed%3]
		s := search.From(m).Limit(limit, nil).Ordered(maze.Score)
		if seed%2 == 0 {
			s = s.Cached()
		}
		plain, _ := s.AlphaBeta(t.Context())
		got, err := s.Traced().AlphaBeta(t.Context())
		if err != nil || plain.Trace != nil || got.String() != plain.String() {
			t.Fatalf("seed %d: traced %v, %v; untraced %v", seed, got, err, plain)
		}
		visits := 0
		var best []int
		walk(got.Trace, 0, func(n *search.Node, depth int) {
			at, _ := strconv.Atoi(n.Move)
			here := m.Play(at)
			value := oracle(here, limit-depth)
			holds := map[search.Bound]bool{search.Exactly: value == n.Value, search.AtLeast: value >= n.Value, search.AtMost: value <= n.Value}
			if n.Valued && !holds[n.Bound] || n.Position != here.String() || n.MaxToMove != here.MaxToMove() {
				t.Fatalf("seed %d: %v is worth %d, but traced as %+v", seed, here, value, *n)
			}
			if n.Kind == search.Searched && len(n.Children) != len(here.Moves()) {
				t.Fatalf("seed %d: %v has %d children", seed, here, len(n.Children))
			}
			if n.Kind != search.Pruned {
				visits++
			}
			if n.Best && depth > 0 {
				best = append(best, at)
			}
		})
		if visits != got.Nodes || !slices.Equal(best, got.Line[:len(best)]) || seed%2 == 1 && len(best) != len(got.Line) {
			t.Fatalf("seed %d: %v, but %d visits and the line %v in\n%v", seed, got, visits, best, got.Trace)
		}
	}
}

func TestTraceWindowsAndPrunedBranches(t *testing.T) {
	tree, _ := search.ParseTree("[[3 5] [2 [8 9]]]")
	result, _ := search.From(tree).Traced().AlphaBeta(t.Context())
	var got []string
	walk(result.Trace, 0, func(n *search.Node, _ int) {
		if n.Kind == search.Pruned {
			got = append(got, fmt.Sprint("pruned ", n.Valued, " ", n.Value))
		} else {
			got = append(got, search.FormatValue(n.Alpha)+" "+search.FormatValue(n.Beta))
		}
	})
	want := []string{"-∞ ∞", "-∞ ∞", "-∞ ∞", "-∞ 3", "3 ∞", "3 ∞", "pruned false 0", "pruned true 8", "pruned true 9"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestLargeTraceKeepsTheTop(t *testing.T) {
	result, err := search.From(tictactoe.Board{}.Play(5)).Traced().Minimax(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	var levels [9]int
	walk(result.Trace, 0, func(n *search.Node, depth int) {
		levels[depth]++
		if n.Kind == search.Pruned || n.Kind == search.Searched && len(n.Children) == 0 && !n.Omitted {
			t.Fatalf("a node at depth %d is cut without saying so: %+v", depth, *n)
		}
	})
	if want := [9]int{1, 8, 8 * 7, 8 * 7 * 6}; levels != want {
		t.Errorf("nodes by depth = %v, want %v", levels, want)
	}
}
