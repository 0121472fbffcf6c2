package plots

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/gamebook/gamebook/lib/matrix"
)

func solvedGame[T matrix.Number](t *testing.T, payoffs [][]T, rows, cols []string) *matrix.Solution {
	t.Helper()
	g, err := matrix.New(payoffs)
	if err == nil {
		g, err = g.Named(rows, cols)
	}
	if err != nil {
		t.Fatal(err)
	}
	s, err := matrix.Solve(t.Context(), g)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestMatrixFigures(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	large := make([][]int, 70)
	for i := range large {
		large[i] = random.Perm(30)
	}
	saddle := solvedGame(t, [][]int{{3, -2, 0}, {2, 1, 4}, {-1, 0, 5}}, nil, nil)
	mixed := solvedGame(t, [][]int{{3, -2, 2}, {-1, 0, 4}}, []string{"<上>", "a name that is far too long for its place"}, nil)
	for name, c := range map[string]struct {
		draw func() (*Figure, error)
		want []string
	}{
		"saddle": {func() (*Figure, error) { return PayoffMatrix(saddle.Game) },
			[]string{"A saddle point: maximin and minimax are both 1", "row min", "column max", "saddle point"}},
		"no saddle": {func() (*Figure, error) { return PayoffMatrix(mixed.Game) },
			[]string{"No saddle point: maximin -1 is below minimax 0", "<上>"}},
		"solved": {func() (*Figure, error) { return SolvedMatrix(mixed) },
			[]string{"The game is worth -1/3 to the row player", "1/6", "5/6", "1/3", "2/3"}},
		"past float64": {func() (*Figure, error) { return SolvedMatrix(solvedGame(t, [][]string{{"1e400"}}, nil, nil)) },
			[]string{"≈1e+400"}},
		"large": {func() (*Figure, error) { return SolvedMatrix(solvedGame(t, large, nil, nil)) },
			[]string{"70 rows and 30 columns, of which 60 and 30 are drawn", "R1", "C30"}},
		"envelope": {func() (*Figure, error) { return Envelope(mixed.Game) },
			[]string{"Playing <上> with probability 1/6 guarantees -1/3", "(1/6, -1/3)", "against C3"}},
		"envelope of many": {func() (*Figure, error) { return Envelope(solvedGame(t, large[:2], nil, nil).Game) },
			[]string{"against each of the 30 columns"}},
		"flat envelope": {func() (*Figure, error) { return Envelope(solvedGame(t, [][]int{{2}, {2}}, nil, nil).Game) },
			[]string{"against C1"}},
		"curved surface": {func() (*Figure, error) {
			return Saddle(func(x, y float64) float64 { return 1 + (y-0.4)*(y-0.4) - (x-0.6)*(x-0.6) })
		}, []string{"A saddle point at x = 0.6, y = 0.4, where f is 1"}},
		"saddle off the grid": {func() (*Figure, error) {
			return Saddle(func(x, y float64) float64 { return 1 + (7*x-2)*(7*y-3) })
		}, []string{"saddle point"}},
		"bowl": {func() (*Figure, error) { return Saddle(func(x, y float64) float64 { return (x - y) * (x - y) }) },
			[]string{"No saddle point: max min is 0, but min max is 0.25"}},
		"flat surface": {func() (*Figure, error) { return Saddle(func(_, _ float64) float64 { return 0 }) },
			[]string{"f = 0"}},
	} {
		t.Run(name, func(t *testing.T) {
			f, err := c.draw()
			texts := drawnTexts(t, f, err)
			for _, want := range c.want {
				if !slices.Contains(texts, want) {
					t.Errorf("%q is not among %q", want, texts)
				}
			}
		})
	}
}

func TestLargeMatricesKeepTheirNames(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for _, n := range []int{12, 17, 22, 45} {
		t.Run(strconv.Itoa(n), func(t *testing.T) {
			payoffs, names := make([][]string, n), make([]string, n)
			for i := range n {
				names[i] = fmt.Sprintf("Midrange deck %d", i)
				for range n {
					payoffs[i] = append(payoffs[i], fmt.Sprintf("0.%d", 300+random.IntN(400)))
				}
			}
			f, err := SolvedMatrix(solvedGame(t, payoffs, names, names))
			counts := map[string]int{}
			for _, text := range drawnTexts(t, f, err) {
				counts[text]++
			}
			if i := slices.IndexFunc(names, func(name string) bool { return counts[name] != 2 }); i >= 0 || f.picture.Width > 900 {
				t.Errorf("name %d is not on both sides of a figure %v wide", i, f.picture.Width)
			}
		})
	}
}

func TestMatrixFiguresRefuseBadInput(t *testing.T) {
	errorOf := func(_ *Figure, err error) error { return err }
	for want, err := range map[string]error{
		"empty game":      errorOf(PayoffMatrix(nil)),
		"empty solution":  errorOf(SolvedMatrix(&matrix.Solution{})),
		"2 rows, not 1":   errorOf(Envelope(solvedGame(t, [][]int{{1}}, nil, nil).Game)),
		"too large":       errorOf(Envelope(solvedGame(t, [][]string{{"1e400"}, {"1e400"}}, nil, nil).Game)),
		"f(0, 0) is -Inf": errorOf(Saddle(func(x, _ float64) float64 { return math.Log(x) })),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error %v, want %q", err, want)
		}
	}
}

func TestLowerEnvelopeIsTheMinimum(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for range 200 {
		lines := make([]payoffLine, 1+random.IntN(7))
		for j := range lines {
			lines[j] = payoffLine{float64(random.IntN(9)), float64(random.IntN(9))}
		}
		corners := lowerEnvelope(lines)
		for k := range corners[1:] {
			x, y := (corners[k].X+corners[k+1].X)/2, (corners[k].Y+corners[k+1].Y)/2
			least := math.Inf(1)
			for _, line := range lines {
				least = min(least, line.point(x).Y)
			}
			if math.Abs(least-y) > 1e-9 || corners[0].X != 0 || corners[len(corners)-1].X != 1 {
				t.Fatalf("%v has the envelope %v", lines, corners)
			}
		}
	}
}

func TestAMixIsAllFractionsOrAllPercentages(t *testing.T) {
	for want, weights := range map[string][]int{"1/6 5/6 0": {1, 5, 0}, "4.0% 96.0% 0.0%": {45, 1094, 0}} {
		mix, err := matrix.NewMix(weights...)
		if got := strings.Join(chanceLabels(mix), " "); err != nil || got != want {
			t.Errorf("%v is labelled %q (%v), want %q", weights, got, err, want)
		}
	}
}
