package matrix_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/optimize/convex/lp"

	"github.com/gamebook/gamebook/lib/internal/lift"
	"github.com/gamebook/gamebook/lib/matrix"
)

// fields splits "1 2; 3 4" into rows.
func fields(text string) (rows [][]string) {
	for row := range strings.SplitSeq(text, ";") {
		rows = append(rows, strings.Fields(row))
	}
	return rows
}

// checkOptimal repeats the solver's proof with nothing but big.Rat.
func checkOptimal(t *testing.T, s *matrix.Solution) {
	t.Helper()
	average := func(mix matrix.Mix, at func(int) *big.Rat) *big.Rat {
		sum, total := new(big.Rat), new(big.Rat)
		for k, chance := range mix {
			if chance.Sign() < 0 {
				t.Fatalf("%v has a negative probability", mix)
			}
			sum.Add(sum, new(big.Rat).Mul(chance, at(k)))
			total.Add(total, chance)
		}
		if total.RatString() != "1" {
			t.Fatalf("%v sums to %v", mix, total)
		}
		return sum
	}
	rows, cols := s.Game.Dims()
	for i := range rows {
		if average(s.Col, func(j int) *big.Rat { return s.Game.At(i, j) }).Cmp(s.Value) > 0 {
			t.Fatalf("row %d beats %v in\n%v", i, s.Col, s.Game)
		}
	}
	for j := range cols {
		if average(s.Row, func(i int) *big.Rat { return s.Game.At(i, j) }).Cmp(s.Value) < 0 {
			t.Fatalf("column %d beats %v in\n%v", j, s.Row, s.Game)
		}
	}
}

func TestKnownValues(t *testing.T) {
	for _, c := range []struct{ name, payoffs, value string }{
		// The first four are games that other solvers were reported to fail on.
		{"no equilibrium found", "0 1 0 -1; -1 0 1 1; 0 -1 0 1; 1 -1 -1 0", "0"},
		{"degeneracy warning", "-100 0 0 -100; 0 0 0 -100; -100 0 0 0; 0 0 0 -33.3333333", "-33333333300/1333333333"},
		{"NaN", "0 -1 1; -1 0 1; -1 0 1", "-1/2"},
		{"uniform for want of a saddle", "4 1; 1 2", "7/4"},
		{"one entry", "-7/3", "-7/3"},
		{"one row", "3 1 2", "1"},
		{"one column", "3; 1; 2", "3"},
		{"all zero", "0 0; 0 0", "0"},
		{"past float64", "1e400 0; 0 1e400", "5" + strings.Repeat("0", 399)},
		{"below float64", "1e-400 0; 0 1e-400", "1/2" + strings.Repeat("0", 400)},
		{"both at once", "1e400 -1e-400; -1e400 1e-400", "0"},
		{"a difference that float64 loses", "1 1.00000000000000000002; 1.00000000000000000002 1", "100000000000000000001/100000000000000000000"},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := solve(t, fields(c.payoffs))
			if s.Value.RatString() != c.value {
				t.Errorf("value %s, want %s", s.Value.RatString(), c.value)
			}
			checkOptimal(t, s)
		})
	}
}

func TestDiagonalGameHasTheHarmonicValue(t *testing.T) {
	const n = 60
	harmonic := new(big.Rat)
	s := solve(t, grid(n, n, func(i, j int) int {
		if i != j {
			return 0
		}
		harmonic.Add(harmonic, big.NewRat(1, int64(i+1)))
		return i + 1
	}))
	if s.Value.Cmp(harmonic.Inv(harmonic)) != 0 {
		t.Errorf("value %v, want %v", s.Value, harmonic)
	}
}

func TestValuesAgreeWithGonum(t *testing.T) {
	for seed := range uint64(40) {
		n := 2 + int(seed)%12
		payoffs := randomPayoffs(n, seed)
		const shift = 101
		a, cost, bound := mat.NewDense(n, 2*n, nil), make([]float64, 2*n), make([]float64, n)
		for i, row := range payoffs {
			for j, payoff := range row {
				a.Set(i, j, float64(payoff+shift))
			}
			a.Set(i, n+i, 1)
			cost[i], bound[i] = -1, 1
		}
		least, _, err := lp.Simplex(cost, a, bound, 1e-12, nil)
		if got, _ := solve(t, payoffs).Value.Float64(); err != nil || math.Abs(got-(-1/least-shift)) > 1e-8 {
			t.Errorf("seed %d: value %v, but gonum finds %v, %v", seed, got, -1/least-shift, err)
		}
	}
}

func TestAwkwardGames(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for name, entry := range map[string]func() string{
		"many ties":   func() string { return fmt.Sprint(random.IntN(3) - 1) },
		"fractions":   func() string { return fmt.Sprint(random.IntN(19)-9, "/", 1+random.IntN(30)) },
		"near ties":   func() string { return fmt.Sprintf("%d.%030d", random.IntN(2), random.IntN(3)) },
		"wide ranges": func() string { return fmt.Sprintf("%de%d", random.IntN(7)-3, random.IntN(61)-30) },
	} {
		t.Run(name, func(t *testing.T) {
			for range 60 {
				checkOptimal(t, solve(t, grid(1+random.IntN(8), 1+random.IntN(8), func(_, _ int) string { return entry() })))
			}
		})
	}
}

func TestSolveStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := matrix.Solve(ctx, game(t, randomPayoffs(20, 1))); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func errorOf[T any](_ T, err error) error { return err }

func TestBadInput(t *testing.T) {
	g := game(t, [][]int{{1, 2}, {3, 4}})
	half := matrix.Mix{big.NewRat(1, 2), big.NewRat(1, 2)}
	next := int64(1e15)
	unlike := grid(60, 60, func(_, _ int) *big.Rat { next++; return big.NewRat(1, next) })
	for want, err := range map[string]error{
		"at least one row":                       errorOf(matrix.New([][]int{{}})),
		"row 2 has 1 payoffs, but row 1 has 2":   errorOf(matrix.New([][]int{{1, 2}, {3}})),
		`row 1, column 2: "NaN" is not a number`: errorOf(matrix.New([][]float64{{1, math.NaN()}})),
		"the number is nil":                      errorOf(matrix.New([][]*big.Rat{{nil}})),
		"limit of 1000":                          errorOf(matrix.New([][]int{make([]int, 1001)})),
		"common denominator":                     errorOf(matrix.New(unlike)),
		"1 names for 2 columns":                  errorOf(g.Named(nil, []string{"a"})),
		"the game is empty":                      errorOf(matrix.Solve(t.Context(), nil)),
		"none may be negative":                   errorOf(matrix.NewMix(2, -1)),
		"a positive weight":                      errorOf(matrix.NewMix(0, 0)),
		"mix has 1 probabilities":                errorOf(g.Expected(half, half[:1])),
		"sums to 3/2":                            errorOf(g.Expected(matrix.Mix{half[0], big.NewRat(1, 1)}, half)),
		"nil or negative":                        errorOf(g.BestResponse(matrix.Row, matrix.Mix{nil, nil})),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error %v, want %q", err, want)
		}
	}
}

func TestLargeTablesAreCut(t *testing.T) {
	s := solve(t, randomPayoffs(40, 1))
	if text := s.Game.String(); strings.Contains(text, "R21") || !strings.Contains(text, "40 × 40") {
		t.Error(text)
	}
	if text := s.String(); strings.Contains(text, "/") || strings.Contains(text, " 0.00%") || !strings.Contains(text, "never played") {
		t.Error(text)
	}
}

func TestTheLargestGameFitsTheLiftingSolver(t *testing.T) {
	if equations := matrix.MaxStrategies + 1; equations > lift.MaxSize {
		t.Errorf("a game may need %d equations, and sums overflow past %d", equations, lift.MaxSize)
	}
}
