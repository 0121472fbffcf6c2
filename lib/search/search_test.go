package search_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gamebook/gamebook/lib/search"
)

// maze is a random game made to be awkward: many paths of different lengths
// reach each position, turns do not alternate, and scores tie or are extreme.
type maze struct {
	rooms *[]room
	at    int
}

type room struct {
	doors     []int
	maxToMove bool
	score     int
}

func (m maze) Moves() []int     { return (*m.rooms)[m.at].doors }
func (m maze) Play(to int) maze { return maze{m.rooms, to} }
func (m maze) MaxToMove() bool  { return (*m.rooms)[m.at].maxToMove }
func (m maze) Score() int       { return (*m.rooms)[m.at].score }
func (m maze) String() string   { return fmt.Sprint("room ", m.at) }

func randomMaze(seed int) maze {
	random := rand.New(rand.NewPCG(uint64(seed), 1))
	extremes := []int{search.Inf, -search.Inf, search.Inf - 1, math.MaxInt32, math.MinInt32, 1 << 40, -1 << 40, 0}
	rooms := make([]room, 1+seed%20)
	for i := range rooms {
		rooms[i] = room{maxToMove: random.IntN(2) == 0, score: random.IntN(11) - 5}
		if seed%7 == 0 {
			rooms[i].score = extremes[random.IntN(len(extremes))]
		}
		if i < 3 || random.IntN(4) > 0 {
			ahead := random.Perm(min(6, len(rooms)-1-i))
			for _, step := range ahead[:min(len(ahead), 1+random.IntN(4))] {
				rooms[i].doors = append(rooms[i].doors, i+1+step)
			}
		}
	}
	return maze{rooms: &rooms}
}

// oracle is the definition of the value, looking depth moves ahead.
func oracle(m maze, depth int) int {
	if depth == 0 || len(m.Moves()) == 0 {
		return m.Score()
	}
	var values []int
	for _, move := range m.Moves() {
		values = append(values, oracle(m.Play(move), depth-1))
	}
	if m.MaxToMove() {
		return slices.Max(values)
	}
	return slices.Min(values)
}

// checkResult demands the right value, and a whole line that never gives it up.
func checkResult(t *testing.T, name string, m maze, depth int, got search.Result[int], err error) {
	t.Helper()
	want := oracle(m, depth)
	if err != nil || got.Value != want {
		t.Fatalf("%s = %v, %v; want value %d", name, got, err, want)
	}
	for _, move := range got.Line {
		depth--
		if m, err = search.After(m, move); err != nil || depth < 0 || oracle(m, depth) != want {
			t.Fatalf("%s = %v: %d is not a best move (%v)", name, got, move, err)
		}
	}
	if depth > 0 && len(m.Moves()) > 0 {
		t.Fatalf("%s = %v: the line stops early", name, got)
	}
}

const wholeGame = 100

func TestEveryVariantMatchesTheDefinition(t *testing.T) {
	noise := func(m maze) int { return m.at * 7 % 5 }
	for seed := range 700 {
		m := randomMaze(seed)
		for _, depth := range []int{0, 1, 2, 3, 5, wholeGame} {
			plain := search.From(m)
			if depth != wholeGame {
				plain = plain.Limit(depth, maze.Score)
			}
			for i, s := range []search.Search[maze, int]{plain, plain.Cached(), plain.Ordered(noise), plain.Cached().Ordered(maze.Score)} {
				name := fmt.Sprintf("seed %d, depth %d, variant %d: ", seed, depth, i)
				full, err := s.Minimax(t.Context())
				checkResult(t, name+"Minimax", m, depth, full, err)
				pruned, err := s.AlphaBeta(t.Context())
				checkResult(t, name+"AlphaBeta", m, depth, pruned, err)
				deepened, err := s.Deepen(t.Context())
				checkResult(t, name+"Deepen", m, depth, deepened, err)

				if !slices.Equal(pruned.Line, full.Line) {
					t.Fatalf("%sAlphaBeta = %v, but Minimax = %v", name, pruned, full)
				}
				if !pruned.Estimated && pruned.Value != oracle(m, wholeGame) {
					t.Fatalf("%s%v claims to be exact", name, pruned)
				}
			}
		}
	}
}

func TestMoveValues(t *testing.T) {
	for seed := range 300 {
		m, depth := randomMaze(seed), 1+seed%6
		values, err := search.From(m).Limit(depth, nil).Cached().Traced().MoveValues(t.Context())
		if err != nil || len(values) != len(m.Moves()) {
			t.Fatalf("seed %d: %v, %v", seed, values, err)
		}
		for move, got := range values {
			if want := oracle(m.Play(move), depth-1); got != want {
				t.Fatalf("seed %d: move %d is worth %d, want %d", seed, move, got, want)
			}
		}
	}
}

// uniform has b moves a turn for d turns. Each move costs its player more than
// the move before it, by more than all later moves can make up.
func uniform(b, d, score, sign int) search.Tree {
	if d == 0 {
		return search.Leaf(score)
	}
	children := make([]search.Tree, b)
	for i := range children {
		children[i] = uniform(b, d-1, score*2*b-sign*i, -sign)
	}
	return search.Branch(children...)
}

func TestKnuthAndMooreLeafCount(t *testing.T) {
	power := func(b, d int) int { return int(math.Pow(float64(b), float64(d))) }
	exact := func(p search.Tree) int {
		result, _ := search.From(p).AlphaBeta(t.Context())
		return result.Value
	}
	for b := 1; b <= 4; b++ {
		for d := range 7 {
			fewest := power(b, (d+1)/2) + power(b, d/2) - 1
			best, worst := search.From(uniform(b, d, 0, 1)), search.From(uniform(b, d, 0, -1))
			for _, c := range []struct {
				name   string
				run    func(context.Context) (search.Result[int], error)
				leaves int
			}{
				{"minimax", best.Minimax, power(b, d)},
				{"best first", best.AlphaBeta, fewest},
				{"worst first", worst.AlphaBeta, power(b, d)},
				{"worst first, reordered", worst.Ordered(exact).AlphaBeta, fewest},
			} {
				if got, err := c.run(t.Context()); err != nil || got.Leaves != c.leaves {
					t.Errorf("b=%d d=%d %s: %d leaves, %v; want %d", b, d, c.name, got.Leaves, err, c.leaves)
				}
			}
		}
	}
}

func TestTiesArePruned(t *testing.T) {
	tree, _ := search.ParseTree("[[1 1 1] [1 1 1] [1 1 1]]")
	if got, _ := search.From(tree).AlphaBeta(t.Context()); got.Leaves != 5 {
		t.Errorf("%d leaves, want 5", got.Leaves)
	}
}

// endless is the commonest mistake in a game: it never finishes.
type endless int

func (endless) Moves() []string       { return []string{"left", "right"} }
func (e endless) Play(string) endless { return e + 1 }
func (e endless) MaxToMove() bool     { return e%2 == 0 }
func (e endless) Score() int          { return int(e) }

func TestEndlessGame(t *testing.T) {
	s := search.From(endless(0))
	solve := func(ctx context.Context) (search.Result[string], error) {
		return new(search.Solver[endless, string]).Solve(ctx, 0)
	}
	for _, run := range []func(context.Context) (search.Result[string], error){s.Minimax, s.Cached().Traced().AlphaBeta, solve} {
		if _, err := run(t.Context()); !errors.Is(err, search.ErrEndless) {
			t.Errorf("got %v, want ErrEndless", err)
		}
	}
	if got, err := s.Limit(5, nil).Traced().AlphaBeta(t.Context()); err != nil || got.Value != 5 || !got.Estimated {
		t.Errorf("with a limit: %v, %v", got, err)
	}
}

func TestContextEndsTheSearch(t *testing.T) {
	// cancelAt makes a search that ends its own context on first seeing a depth.
	cancelAt := func(depth endless) (context.Context, search.Search[endless, string]) {
		ctx, cancel := context.WithCancel(t.Context())
		t.Cleanup(cancel)
		return ctx, search.From(endless(0)).Limit(60, func(e endless) int {
			if e >= depth {
				cancel()
			}
			return int(e)
		}).Traced()
	}
	ctx, s := cancelAt(1)
	if _, err := s.Minimax(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("Minimax: %v", err)
	}
	ctx, s = cancelAt(1)
	if _, err := s.MoveValues(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("MoveValues: %v", err)
	}
	ctx, s = cancelAt(1)
	if _, err := s.Deepen(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("Deepen with no round finished: %v", err)
	}
	ctx, s = cancelAt(5)
	if got, err := s.Deepen(ctx); err != nil || got.Depth != 4 || got.Value != 4 || len(got.Line) != 4 {
		t.Errorf("Deepen = %v, %v; want the round of depth 4", got, err)
	}
}

func TestDeepenTriesTheLastBestMoveFirst(t *testing.T) {
	tree, _ := search.ParseTree("[[1 2] [-5 -6] 7]")
	got, err := search.From(tree).Traced().Deepen(t.Context())
	// Round one visits 4 nodes; round two starts from the 7 and so prunes 2 of 8.
	if err != nil || got.Trace.Children[0].Move != "3" || got.Nodes != 4+6 || got.Estimated {
		t.Errorf("got %v, %v\n%v", got, err, got.Trace)
	}
}

func TestBadArguments(t *testing.T) {
	s := search.From(search.Leaf(1)).Limit(-1, nil)
	for _, run := range []func(context.Context) (search.Result[int], error){s.Minimax, s.AlphaBeta, s.Deepen} {
		if _, err := run(t.Context()); err == nil || !strings.Contains(err.Error(), "the depth limit is -1") {
			t.Errorf("got %v", err)
		}
	}
	tree := search.Branch(search.Leaf(math.MinInt))
	if got, _ := search.From(tree).AlphaBeta(t.Context()); got.Value != -search.Inf {
		t.Errorf("the lowest int gave %v, want -Inf", got)
	}
	if _, err := search.After(tree, 1, 1); err == nil || !strings.Contains(err.Error(), "the game is over") {
		t.Errorf("got %v", err)
	}
}
