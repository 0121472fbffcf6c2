package plots

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gamebook/gamebook/lib/games/connect4"
	"github.com/gamebook/gamebook/lib/games/tictactoe"
	"github.com/gamebook/gamebook/lib/search"
)

func tracedTree(t *testing.T, text string) search.Search[search.Tree, int] {
	t.Helper()
	tree, err := search.ParseTree(text)
	if err != nil {
		t.Fatal(err)
	}
	return search.From(tree).Traced()
}

func TestGameTree(t *testing.T) {
	trace := func(result search.Result[int], err error) *search.Node {
		if err != nil {
			t.Fatal(err)
		}
		return result.Trace
	}
	ctx := t.Context()
	late, _ := tictactoe.Parse("15923")
	small := tracedTree(t, "[[3 5] [-2 [8 9]]]")
	cycle := &search.Node{Move: "<b>", Valued: true}
	cycle.Children = []*search.Node{cycle, nil}
	for name, test := range map[string]struct {
		trace *search.Node
		want  []string
	}{
		"minimax":    {trace(small.Minimax(ctx)), []string{"The value is 3, with 9 nodes visited Max takes", "−2", "best line"}},
		"alpha-beta": {trace(small.AlphaBeta(ctx)), []string{"6 nodes visited and 1 move pruned", "(3, ∞)", "≤ −2", "8", "pruned"}},
		"subtree":    {trace(small.AlphaBeta(ctx)).Children[1], []string{"The value is at most −2"}},
		"leaf":       {trace(tracedTree(t, "7").AlphaBeta(ctx)), []string{"The value is 7, with 1 node visited"}},
		"wide":       {trace(tracedTree(t, "["+strings.Repeat("1 ", 3000)+"]").AlphaBeta(ctx)), []string{"Cut to the top"}},
		"deep":       {trace(tracedTree(t, strings.Repeat("[", 3000)+"1"+strings.Repeat("]", 3000)).Minimax(ctx)), []string{"Cut to the top 12 nodes"}},
		"table":      {trace(search.From(late).Cached().Traced().AlphaBeta(ctx)), []string{"from the table", "X O X"}},
		"whole game": {trace(search.From(tictactoe.Board{}).Traced().AlphaBeta(ctx)), []string{"The value is 0 Each", "Cut to the top 10 nodes"}},
		"limit":      {trace(search.From(connect4.Board{}).Limit(1, connect4.Evaluate).Traced().Minimax(ctx)), []string{"The estimate is 7", "estimate"}},
		"cycle":      {cycle, []string{"Cut to the top", "<b>"}},
	} {
		t.Run(name, func(t *testing.T) {
			f, err := GameTree(test.trace)
			wantPhrases(t, f, err, test.want...)
			s, err := GameTreeStepper(test.trace)
			stepperCaptions(t, s, err)
			if last, _, err := s.Frame(s.Len() - 1); err != nil || !slices.Equal(drawnTexts(t, last, err), drawnTexts(t, f, nil)) {
				t.Errorf("the last frame does not read as the figure does (%v)", err)
			}
		})
	}
	if _, err := GameTree(nil); err == nil || !strings.Contains(err.Error(), "Traced()") {
		t.Errorf("with no trace: %v", err)
	}
	if _, err := GameTreeStepper(&search.Node{Kind: search.Pruned}); err == nil {
		t.Error("a pruned node was accepted")
	}
}

func TestGameTreeStepperTellsTheStory(t *testing.T) {
	result, _ := tracedTree(t, "[3 [2 9]]").AlphaBeta(t.Context())
	s, err := GameTreeStepper(result.Trace)
	want := []string{
		"Start at the root. Max is to move, with the window (−∞, ∞).",
		"Max tries move 1. The game is over, with score 3. Max raises α to 3.",
		"Max tries move 2. Min is to move, with the window (3, ∞).",
		"Min tries move 1. The game is over, with score 2. Min lowers β to 2.",
		"α = 3 ≥ β = 2, so the window has closed. Max can get 3 elsewhere, and gains nothing by coming here: prune 1 move.",
		"Min is done: this position is worth at most 2. That is no better for Max.",
		"Max is done: this position is worth 3.",
	}
	if got := stepperCaptions(t, s, err); !slices.Equal(got, want) {
		t.Errorf("got\n%s", strings.Join(got, "\n"))
	}
	f, _, err := s.Frame(3)
	if texts := drawnTexts(t, f, err); !slices.Contains(texts, "(3, 2)") || slices.Contains(texts, "≤ 2") {
		t.Errorf("frame 3 should show the closed window and no result yet: %q", texts)
	}
}

// The stepper works the windows out again, so it must agree with the search.
func TestGameTreeWindowsMatchTheSearch(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var grow func(depth int) search.Tree
	grow = func(depth int) search.Tree {
		if depth == 0 || random.IntN(6) == 0 {
			return search.Leaf(random.IntN(19) - 9)
		}
		children := make([]search.Tree, 1+random.IntN(3))
		for i := range children {
			children[i] = grow(depth - 1)
		}
		return search.Branch(children...)
	}
	for range 100 {
		game := grow(4)
		result, _ := search.From(game).Traced().AlphaBeta(t.Context())
		tree, err := newGameTree(result.Trace)
		if err != nil {
			t.Fatal(err)
		}
		for _, n := range tree.nodes[1:] {
			if n.parent.Kind == search.Pruned {
				continue
			}
			var now gameProgress
			for _, p := range n.parent.progress {
				if p.frame < n.begins {
					now = p
				}
			}
			pruned := n.Kind == search.Pruned
			if pruned != (now.alpha >= now.beta) || !pruned && tree.windows && (n.Alpha != now.alpha || n.Beta != now.beta) {
				t.Fatalf("%v: shows %+v on the way to %+v", game, now, n.Node)
			}
		}
	}
}

func TestBoards(t *testing.T) {
	for moves, want := range map[string]string{"": "X to move", "1212121": "X has won", "12121232": "O has won"} {
		t.Run("connect4 "+want, func(t *testing.T) {
			b, _ := connect4.Parse(moves)
			f, err := ConnectFour(b, nil)
			wantPhrases(t, f, err, want)
			stones := slices.DeleteFunc(drawnTexts(t, f, err), func(s string) bool { return s != "X" && s != "O" })
			if len(stones) != len(moves) {
				t.Errorf("%d stones, want %d", len(stones), len(moves))
			}
		})
	}
	for moves, want := range map[string]string{
		"":          "X to move: all moves score the same",
		"1":         "O to move: square 5 scores best",
		"52":        "X to move: 6 squares score best",
		"152374698": "The game is drawn",
	} {
		t.Run("tictactoe "+moves, func(t *testing.T) {
			b, _ := tictactoe.Parse(moves)
			values, _ := search.From(b).MoveValues(t.Context())
			f, err := TicTacToe(b, values)
			wantPhrases(t, f, err, want)
		})
	}
	f, err := ConnectFour(connect4.Board{}, map[int]int{1: -search.Inf, 4: 1800})
	wantPhrases(t, f, err, "column 4 scores best", "−∞", "+1800")
	full, _ := connect4.Parse("444444")
	if _, err := ConnectFour(full, map[int]int{4: 0}); err == nil || !strings.Contains(err.Error(), "column 4") {
		t.Errorf("a value for a full column: %v", err)
	}
}

func TestNodesByDepth(t *testing.T) {
	f, err := NodesByDepth(NodeCounts{"minimax", []int{8, 57, 4000}}, NodeCounts{"剪枝", []int{8, 42, 174, 913}})
	wantPhrases(t, f, err, "At depth 3, the improvements cut 4,000 nodes to 174", "剪枝", "1,000")
	f, err = NodesByDepth(NodeCounts{"minimax", []int{1}})
	wantPhrases(t, f, err, "At depth 1, minimax visits 1 node")
	for want, searches := range map[string][]NodeCounts{
		"no node counts to plot": nil,
		`"a" has no node counts`: {{Name: "a"}},
		"0 nodes at depth 2":     {{"a", []int{1, 0}}},
	} {
		if _, err := NodesByDepth(searches...); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
