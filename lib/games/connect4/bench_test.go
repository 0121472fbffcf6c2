package connect4_test

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/gamebook/gamebook/lib/games/connect4"
	"github.com/gamebook/gamebook/lib/search"
)

var positionsFile = flag.String("positions", "", "`path` of a file for BenchmarkScore: on each line, the moves and the score")

type scored struct {
	moves string
	score int
}

func readPositions(b *testing.B, path string) []scored {
	b.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		b.Fatal(err)
	}
	var positions []scored
	for i, line := range strings.Split(strings.TrimPrefix(string(data), "\ufeff"), "\n") {
		if line = strings.TrimSpace(line); line == "" {
			continue
		}
		var p scored
		if _, err := fmt.Sscanln(line, &p.moves, &p.score); err != nil {
			b.Fatalf("%s:%d: want moves and a score, got %q: %v", path, i+1, line, err)
		}
		positions = append(positions, p)
	}
	if len(positions) == 0 {
		b.Fatalf("%s has no positions", path)
	}
	return positions
}

// BenchmarkScore scores a whole file in each operation, and fails on a wrong score.
func BenchmarkScore(b *testing.B) {
	if *positionsFile == "" {
		b.Skip("give a file of positions: -args -positions PATH")
	}
	positions := readPositions(b, *positionsFile)
	b.ReportAllocs()
	for b.Loop() {
		for _, p := range positions {
			if got, err := connect4.Score(b.Context(), p.moves); err != nil || got != p.score {
				b.Fatalf("Score(%q) = %d, %v; want %d", p.moves, got, err, p.score)
			}
		}
	}
	b.ReportMetric(b.Elapsed().Seconds()/float64(b.N), "s/file")

	// Score does not return its node count, so repeat its search off the clock.
	solver, nodes := search.NewSolver(connect4.Hints()), 0
	for _, p := range positions {
		solver.Reset()
		result, err := solver.Value(b.Context(), parse(b, p.moves))
		if err != nil {
			b.Fatal(err)
		}
		nodes += result.Nodes
	}
	b.ReportMetric(float64(nodes)/float64(len(positions)), "nodes/position")
}

func parse(t testing.TB, moves string) connect4.Board {
	t.Helper()
	b, err := connect4.Parse(moves)
	if err != nil {
		t.Fatal(err)
	}
	return b
}
