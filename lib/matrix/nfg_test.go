package matrix_test

import (
	"fmt"
	"math/big"
	"strings"
	"testing"

	"github.com/gamebook/gamebook/lib/matrix"
)

const (
	nfgTitle    = "NFG 1 R \"a \\\"long\\\"\ntitle\" { \"Me\" \"You\" }\n"
	nfgCounts   = "{ 2 3 }\n"
	nfgNames    = `{{"1" "2"} {"1" "" "3"}} "a { comment"` + "\n"
	nfgPayoffs  = "1 -1  0 0  1/3 -1/3  2.5 -25e-1  0 0  1 -1\n"
	nfgOutcomes = `{ {"" 1, -1} {"x" 1/3 -1/3} {"" 2.5,-2.5} } 1 0 2 3 0 1` + "\n"
)

func readConstantSum(text string) (*matrix.Game, error) {
	f, err := matrix.ParseNFG(text)
	if err != nil {
		return nil, err
	}
	g, _, err := f.ConstantSum()
	return g, err
}

func TestEitherHeaderGoesWithEitherBody(t *testing.T) {
	for _, header := range []string{nfgCounts, nfgNames} {
		for _, body := range []string{nfgPayoffs, nfgOutcomes} {
			g, err := readConstantSum(nfgTitle + header + body)
			if err != nil {
				t.Fatal(err)
			}
			got := fmt.Sprint(grid(2, 3, func(i, j int) *big.Rat { return g.At(i, j) }), g.Names(matrix.Col))
			if want := "[[1/1 1/3 0/1] [0/1 5/2 1/1]] [1 2 3]"; got != want {
				t.Errorf("%s%s reads as %s, want %s", header, body, got, want)
			}
		}
	}
}

func TestBadNFG(t *testing.T) {
	for text, want := range map[string]string{
		"":                                     "line 1: expected NFG, but the file ends",
		`NFG 2 R`:                              `expected 1, but found "2"`,
		`NFG 1 R "open`:                        "never closed",
		`NFG 1 R "" {} {}`:                     "needs a player",
		nfgTitle + "{ 2 }":                     "line 3: expected player 2's count",
		nfgTitle + "{ 2 99999999999 }":         "from 1 to 1000",
		nfgTitle + `{ {} {"a"} }`:              "player 1 has 0 strategies",
		nfgTitle + nfgCounts + "1 -1 0 0":      "line 4: the file ends after 2 of the game's 6 entries; (1, 2) is missing",
		nfgTitle + nfgCounts + "1 -1 0":        "expected player 2's payoff",
		nfgTitle + nfgCounts + "1 one":         `line 4: the payoff "one" is not a number`,
		nfgTitle + nfgCounts + "1e9999 0":      "exponent",
		nfgTitle + nfgNames + nfgPayoffs + "7": `line 5: "7" is left over`,
		nfgTitle + `{1 1} {{"" 1 -1}} 2`:       "an outcome's number from 0 to 1",
		nfgTitle + `{1 1} {{"" 1 -1 0}} 1`:     `expected }, but found "0"`,
		nfgTitle + "{1 2} 1 1 1 2":             "sum to 2 at (1, 1), but to 3 at (1, 2), in row 1, column 2",
		`NFG 1 D "" {"" "" ""} {1 1 1} 0 0 0`:  "two players can be solved, and this has 3",
		`NFG 1 D "" {"" "" ""} {999 999 999}`:  "more than the limit",
	} {
		if _, err := readConstantSum(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: error %v, want %q", text, err, want)
		}
	}
}

func FuzzParseNFG(f *testing.F) {
	f.Add(nfgTitle + nfgCounts + nfgPayoffs)
	f.Add(nfgTitle + nfgNames + nfgOutcomes)
	f.Fuzz(func(t *testing.T, text string) {
		form, err := matrix.ParseNFG(text)
		if err != nil {
			return
		}
		low, _ := form.Maximin(0)
		if high, _ := form.Minimax(0); low.Value.Cmp(high.Value) > 0 {
			t.Errorf("maximin %v is above minimax %v", low, high)
		}
	})
}
