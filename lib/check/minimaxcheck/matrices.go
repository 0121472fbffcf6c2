package minimaxcheck

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/gamebook/gamebook/internal/number"
	"github.com/gamebook/gamebook/lib/check"
	"github.com/gamebook/gamebook/lib/matrix"
)

// solvers would do the exercises for the student.
var solvers = []string{"matrix", "search.From", "search.Solver"}

// The most rows and columns in a small input and in a wide one, and the largest
// payoff in a wide one.
const (
	smallSide    = 4
	wideSide     = 12
	widestPayoff = 100_000
)

func drawMatrix(d *check.Draw, side, largest int) [][]int {
	a, cols := make([][]int, d.Int(1, side)), d.Int(1, side)
	for i := range a {
		a[i] = d.Ints(cols, -largest, largest)
	}
	return a
}

// drawWideMatrix draws close payoffs, which may all be far above 0 or far below it.
func drawWideMatrix(d *check.Draw, spread int) [][]int {
	shift := (widestPayoff - spread) * (1 - d.Int(0, 2))
	a, cols := make([][]int, d.Int(1, wideSide)), d.Int(1, wideSide)
	for i := range a {
		a[i] = d.Ints(cols, shift-spread, shift+spread)
	}
	return a
}

func game(a [][]int) *matrix.Game {
	g, _ := matrix.New(a) // a drawn matrix is always well formed
	return g
}

func transposed(a [][]int) [][]int {
	columns := make([][]int, len(a[0]))
	for _, row := range a {
		for j, payoff := range row {
			columns[j] = append(columns[j], payoff)
		}
	}
	return columns
}

// leastBy returns the first index below n whose value is least.
func leastBy(n int, value func(int) int) (least int) {
	for i := range n {
		if value(i) < value(least) {
			least = i
		}
	}
	return least
}

// SafestColumn checks the index of a column whose maximum is least.
func SafestColumn(ctx context.Context, f func(a [][]int) int) (check.Passed, error) {
	judgingBy := func(worstCase func(column []int) int) func([][]int) int {
		return func(a [][]int) int {
			return leastBy(len(a[0]), func(j int) int { return worstCase(transposed(a)[j]) })
		}
	}
	return check.Problem[[][]int, int]{
		Name:   "safestColumn",
		Banned: solvers,
		Input:  func(d *check.Draw) [][]int { return drawMatrix(d, smallSide, 9) },
		Wide:   func(d *check.Draw) [][]int { return drawWideMatrix(d, 99) },
		Oracle: func(a [][]int) int { return game(a).Minimax().Strategies[0] },
		Accept: func(a [][]int, got, _ int) bool { return slices.Contains(game(a).Minimax().Strategies, got) },
		Mistakes: []check.Mistake[[][]int, int]{{
			Like: judgingBy(slices.Min[[]int]),
			Hint: "Col pays, so the worst case in a column is its largest entry.",
		}, {
			Like: judgingBy(func(column []int) int { return max(0, slices.Max(column)) }),
			Hint: "A whole column can be negative. Does your maximum start from 0?",
		}, {
			Like: func(a [][]int) int { return leastBy(len(a[0]), func(j int) int { return slices.Max(a[j]) }) },
			Hint: "a[j] is row j. Column j is a[0][j], a[1][j] and so on.",
		}, {
			Like: func(a [][]int) int {
				return leastBy(len(a[0]), func(j int) int { return slices.Max(a[j][:len(a):len(a[j])]) })
			},
			Hint: "The indexes are the wrong way round. The entry in row i and column j is a[i][j].",
		}, {
			Like: func(a [][]int) int {
				return leastBy(len(a[0]), func(j int) int { return slices.Max(transposed(a[:len(a[0]):len(a)])[j]) })
			},
			Hint: "A column has len(a) entries, one for each row. len(a[0]) is the number of columns.",
		}},
		Hint: func(a [][]int, _, _ int) string {
			var worst []int
			for _, column := range transposed(a) {
				worst = append(worst, slices.Max(column))
			}
			return fmt.Sprintf("The worst cases of the columns are %v.", worst)
		},
	}.Run(ctx, f)
}

// CountSaddles checks the number of entries that are least in their row and
// greatest in their column, ties included.
func CountSaddles(ctx context.Context, f func(a [][]int) int) (check.Passed, error) {
	saddles := func(a [][]int) int { return len(game(a).Saddles()) }
	// A large random matrix has no saddle point, so some are put in.
	withSaddles := func(d *check.Draw) [][]int {
		a := drawWideMatrix(d, 1)
		value := a[0][0]
		row := a[d.Int(0, len(a)-1)]
		for j := range row {
			row[j] = max(row[j], value)
		}
		column := d.Int(0, len(row)-1)
		for i := range a {
			a[i][column] = min(a[i][column], value)
		}
		return a
	}
	return check.Problem[[][]int, int]{
		Name:   "countSaddles",
		Banned: solvers,
		Input:  func(d *check.Draw) [][]int { return drawMatrix(d, smallSide, 2) },
		Wide:   withSaddles,
		Oracle: saddles,
		Mistakes: []check.Mistake[[][]int, int]{{
			Like: func(a [][]int) int { return saddles(transposed(a)) },
			Hint: "That is the wrong way round. A saddle point is the least in its row and the greatest in its column.",
		}, {
			Like: func(a [][]int) int { return min(1, saddles(a)) },
			Hint: "There can be several saddle points. Count them all.",
		}},
		Hint: func(a [][]int, _, want int) string {
			if want == 0 {
				return "No entry here is both the least in its row and the greatest in its column."
			}
			var places []string
			for _, saddle := range game(a).Saddles() {
				places = append(places, fmt.Sprintf("a[%d][%d]", saddle.Row, saddle.Col))
			}
			return "The saddle points are " + strings.Join(places, ", ") + "."
		},
	}.Run(ctx, f)
}

// Guaranteed checks the row player's expected payoff when the column player
// makes the best reply to a mix.
func Guaranteed(ctx context.Context, f func(a [][]int, mix []float64) float64) (check.Passed, error) {
	type play struct {
		a   [][]int
		mix []float64
	}
	average := func(mix []float64, payoffs []int) (sum float64) {
		for i, chance := range mix {
			sum += chance * float64(payoffs[i])
		}
		return sum
	}
	byColumn := func(p play) (expected []float64) {
		for _, column := range transposed(p.a) {
			expected = append(expected, average(p.mix, column))
		}
		return expected
	}
	// Parts that are a power of two give exact chances, and quarters are easy by hand.
	withMix := func(d *check.Draw, a [][]int, parts int) play {
		p, left := play{a: a}, parts
		for range a[1:] {
			share := d.Int(0, left)
			p.mix, left = append(p.mix, float64(share)/float64(parts)), left-share
		}
		p.mix = append(p.mix, float64(left)/float64(parts))
		return p
	}
	return check.Problem[play, float64]{
		Name:   "guaranteed",
		Banned: solvers,
		Input:  func(d *check.Draw) play { return withMix(d, drawMatrix(d, smallSide, 9), 4) },
		Wide:   func(d *check.Draw) play { return withMix(d, drawWideMatrix(d, 99), 1024) },
		Oracle: func(p play) float64 {
			mix, _ := matrix.NewMix(p.mix...)
			reply, _ := game(p.a).BestResponse(matrix.Col, mix)
			return number.Float(reply.Value)
		},
		Mistakes: []check.Mistake[play, float64]{{
			Like: func(p play) float64 { return slices.Max(byColumn(p)) },
			Hint: "Col picks the column, and wants the expected payoff low.",
		}, {
			Like: func(p play) float64 { return min(0, slices.Min(byColumn(p))) },
			Hint: "Every column can be good for Row. Does your minimum start from 0?",
		}, {
			Like: func(p play) float64 {
				var minima []int
				for _, row := range p.a {
					minima = append(minima, slices.Min(row))
				}
				return average(p.mix, minima)
			},
			Hint: "That lets Col see which row came up. Col knows only the mix: average each column first, then take the least.",
		}},
		Hint: func(p play, _, _ float64) string {
			return fmt.Sprintf("Against each column in turn, Row expects %v.", byColumn(p))
		},
	}.Run(ctx, func(p play) float64 { return f(p.a, p.mix) })
}

// Value2x2 checks the value of the game with the rows (a, b) and (c, d).
func Value2x2(ctx context.Context, f func(a, b, c, d int) float64) (check.Passed, error) {
	type payoffs struct{ a, b, c, d int }
	gameOf := func(p payoffs) *matrix.Game { return game([][]int{{p.a, p.b}, {p.c, p.d}}) }
	value := func(p payoffs) float64 {
		solution, _ := matrix.Solve(context.Background(), gameOf(p)) // too small to need stopping
		return number.Float(solution.Value)
	}
	const mustMix = "There is no saddle point here, so both players mix, and the value lies between the maximin and the minimax."
	return check.Problem[payoffs, float64]{
		Name:    "value2x2",
		NoTrace: true,
		Input:   func(d *check.Draw) payoffs { return payoffs{d.Int(-9, 9), d.Int(-9, 9), d.Int(-9, 9), d.Int(-9, 9)} },
		Wide: func(d *check.Draw) payoffs {
			// Counted up from the lowest payoff, so that the check's corners are the two ends.
			payoff := func() int { return d.Int(0, 2*widestPayoff) - widestPayoff }
			return payoffs{payoff(), payoff(), payoff(), payoff()}
		},
		Oracle: value,
		Banned: solvers,
		Mistakes: []check.Mistake[payoffs, float64]{
			{Like: func(p payoffs) float64 { return number.Float(gameOf(p).Maximin().Value) }, Hint: "That is the maximin. " + mustMix},
			{Like: func(p payoffs) float64 { return math.Trunc(value(p)) }, Hint: "Dividing two ints drops the fraction. Convert each to float64 first."},
		},
		Hint: func(p payoffs, _, _ float64) string {
			if gameOf(p).Saddles() != nil {
				return "This game has a saddle point, so nobody mixes and the formula does not apply. Compare the maximin with the minimax first."
			}
			return mustMix
		},
	}.Run(ctx, func(p payoffs) float64 { return f(p.a, p.b, p.c, p.d) })
}
