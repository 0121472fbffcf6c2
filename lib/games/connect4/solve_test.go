package connect4_test

import (
	"context"
	"errors"
	"maps"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gamebook/gamebook/lib/games/connect4"
	"github.com/gamebook/gamebook/lib/search"
)

// quietGame returns a position in which neither side has yet missed a win in
// one, as most random positions are decided at once.
func quietGame(t *testing.T, random *rand.Rand, stones int) string {
	t.Helper()
	for {
		var b connect4.Board
		var moves []byte
		for len(moves) < stones {
			var quiet []int
			for _, column := range b.Moves() {
				reply, _ := search.From(b.Play(column)).Limit(1, nil).Minimax(t.Context())
				if reply.Value == 0 {
					quiet = append(quiet, column)
				}
			}
			if len(quiet) == 0 {
				break
			}
			column := quiet[random.IntN(len(quiet))]
			b, moves = b.Play(column), append(moves, byte('0'+column))
		}
		if len(moves) == stones {
			return string(moves)
		}
	}
}

func TestSolverMatchesTextbookSearch(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	seen := map[int]bool{}
	for i := range 260 {
		moves, _ := randomGame(random, 30+i%13)
		if i%2 == 0 {
			moves = quietGame(t, random, 30+i%13)
		}
		b := parse(t, moves)
		want, err := search.From(b).Cached().AlphaBeta(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		seen[want.Value] = true
		forMover := want.Value
		if !b.MaxToMove() {
			forMover = -forMover
		}
		if got, err := connect4.Score(t.Context(), moves); err != nil || got != forMover {
			t.Fatalf("Score(%q) = %d, %v; want %d", moves, got, err, forMover)
		}
		solved, err := connect4.Solve(t.Context(), b)
		end, illegal := search.After(b, solved.Line...)
		if err != nil || illegal != nil || solved.Value != want.Value || !end.Over() || end.Score() != want.Value {
			t.Fatalf("Solve(%q) = %v, %v; want a line that ends in %d", moves, solved, err, want.Value)
		}
		wantValues, _ := search.From(b).Cached().MoveValues(t.Context())
		if got, err := connect4.MoveValues(t.Context(), b); err != nil || !maps.Equal(got, wantValues) {
			t.Fatalf("MoveValues(%q) = %v, %v; want %v", moves, got, err, wantValues)
		}
	}
	if len(seen) < 9 {
		t.Errorf("the positions had only the values %v", seen)
	}
}

func TestEachHintIsRightAlone(t *testing.T) {
	all := connect4.Hints()
	random := rand.New(rand.NewPCG(7, 8))
	for range 20 {
		b := parse(t, quietGame(t, random, 28))
		want, _ := connect4.Solve(t.Context(), b)
		for i, hints := range []search.Hints[connect4.Board, int]{{}, {Key: all.Key}, {Bounds: all.Bounds}, {Candidates: all.Candidates}} {
			if got, err := search.NewSolver(hints).Solve(t.Context(), b); err != nil || got.Value != want.Value {
				t.Fatalf("hints %d: %v, %v; want %d for\n%v", i, got, err, want.Value, b)
			}
		}
	}
}

func TestKeysAreSharedOnlyByMirrorImages(t *testing.T) {
	mirror := func(r rune) rune { return '8' + '0' - r }
	key, owner := connect4.Hints().Key, map[uint64]connect4.Board{}
	random := rand.New(rand.NewPCG(9, 10))
	for i := range 5000 {
		moves, _ := randomGame(random, i%16)
		b, image := parse(t, moves), parse(t, strings.Map(mirror, moves))
		if len(moves) <= 12 && key(b) != key(image) {
			t.Fatalf("%s and its mirror image have different keys", moves)
		}
		if other, ok := owner[key(b)]; ok && other != b && other != image {
			t.Fatalf("one key for\n%v\nand\n%v", b, other)
		}
		owner[key(b)] = b
	}
}

func TestMiddleGameNodeCount(t *testing.T) {
	random := rand.New(rand.NewPCG(11, 12))
	solver, nodes := search.NewSolver(connect4.Hints()), 0
	for range 30 {
		solver.Reset()
		result, err := solver.Value(t.Context(), parse(t, quietGame(t, random, 16)))
		if err != nil {
			t.Fatal(err)
		}
		nodes += result.Nodes
	}
	if most := 2_000_000; nodes > most {
		t.Errorf("%d nodes, want at most %d: the search prunes less than it did", nodes, most)
	}
}

func TestScoreReusesItsTable(t *testing.T) {
	moves := quietGame(t, rand.New(rand.NewPCG(13, 14)), 18)
	// The least of several, as a garbage collection may empty the pool.
	least := 1e9
	for range 10 {
		least = min(least, testing.AllocsPerRun(1, func() {
			if _, err := connect4.Score(t.Context(), moves); err != nil {
				t.Error(err)
			}
		}))
	}
	if least != 0 {
		t.Errorf("Score allocates %v times a call", least)
	}
}

func TestScoreStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	for _, moves := range []string{"", "445566"} {
		if _, err := connect4.Score(ctx, moves); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("Score(%q): %v, want the deadline", moves, err)
		}
	}
	if got, err := connect4.Score(t.Context(), "4455"); got != 18 || err != nil {
		t.Errorf("after the deadline, Score = %d, %v; want 18", got, err)
	}
}

func TestScoreSideBySide(t *testing.T) {
	random := rand.New(rand.NewPCG(15, 16))
	var group sync.WaitGroup
	for range 8 {
		moves := quietGame(t, random, 20)
		want, _ := connect4.Score(t.Context(), moves)
		group.Go(func() {
			for range 5 {
				if got, err := connect4.Score(t.Context(), moves); err != nil || got != want {
					t.Errorf("Score(%q) = %d, %v; want %d", moves, got, err, want)
				}
			}
		})
	}
	group.Wait()
}
