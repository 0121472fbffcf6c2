package search_test

import (
	"strings"
	"testing"

	"github.com/gamebook/gamebook/lib/search"
)

func TestParseTree(t *testing.T) {
	for text, want := range map[string]string{
		"7":                      "7",
		"[[3,12],\n\t[−2，[+4]]]": "[[3 12] [-2 [4]]]",
		"[[1][2 3]4,]":           "[[1] [2 3] 4]",
	} {
		if got, err := search.ParseTree(text); err != nil || got.String() != want {
			t.Errorf("ParseTree(%q) = %v, %v; want %s", text, got, err, want)
		}
	}
	for text, want := range map[string]string{
		" ":                         "the tree is empty",
		"[[1 2] [3":                 `character 8: this "[" is never closed`,
		"[1]]":                      `character 4: this "]" closes nothing`,
		"[1 []]":                    `character 4: "[]" has no moves`,
		"[1.5]":                     `character 2: "1.5" is not a whole number`,
		"(1 2)":                     `character 1: "(1" is not a whole number or a square bracket`,
		"[1 2] [3 4]":               "character 7: a second tree",
		"[99999999999999999999]":    "too large",
		strings.Repeat("[", 20_000): "more than 10000 moves deep",
	} {
		if _, err := search.ParseTree(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("ParseTree(%.20q): %v; want %q", text, err, want)
		}
	}
}

func TestVastTreePrintsBriefly(t *testing.T) {
	tree := search.Leaf(1)
	for range 100 {
		tree = search.Branch(tree, tree)
	}
	if text := tree.String(); len(text) > 2200 || !strings.HasSuffix(text, "…") {
		t.Errorf("got %d bytes", len(text))
	}
	if got, err := search.From(tree).Cached().Minimax(t.Context()); err != nil || got.Nodes != 201 {
		t.Errorf("got %v, %v; want 201 nodes", got, err)
	}
}

func FuzzParseTree(f *testing.F) {
	f.Add("[[3,12] [−2 [4]]]")
	f.Add("[1 []]")
	f.Fuzz(func(t *testing.T, text string) {
		tree, err := search.ParseTree(text)
		if err != nil || len(text) > 1000 {
			return
		}
		if again, err := search.ParseTree(tree.String()); err != nil || again.String() != tree.String() {
			t.Fatalf("%v read back as %v, %v", tree, again, err)
		}
		want, _ := search.From(tree).Minimax(t.Context())
		pruned, _ := search.From(tree).Traced().AlphaBeta(t.Context())
		solved, err := new(search.Solver[search.Tree, int]).Solve(t.Context(), tree)
		if err != nil || pruned.Value != want.Value || solved.Value != want.Value {
			t.Fatalf("%v: minimax %v, alpha-beta %v, solver %v, %v", tree, want, pruned, solved, err)
		}
	})
}
