package minimaxcheck

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/gamebook/gamebook/lib/check"
	"github.com/gamebook/gamebook/lib/internal/exact"
	"github.com/gamebook/gamebook/lib/matrix"
)

func drawMatrix(d *check.Draw, largest int) [][]int {
	a, cols := make([][]int, d.Int(1, 4)), d.Int(1, 4)
	for i := range a {
		a[i] = d.Ints(cols, -largest, largest)
	}
	return a
}

// literal writes a matrix as the notebook does, without a type on each row.
func literal(a [][]int) string {
	return "[][]int" + strings.NewReplacer("[", "{", "]", "}", " ", ", ").Replace(fmt.Sprint(a))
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

// SafestColumn checks the index of a column whose maximum is least.
func SafestColumn(ctx context.Context, f func(a [][]int) int) (check.Passed, error) {
	judgingBy := func(worstCase func(column []int) int) func([][]int) int {
		return func(a [][]int) int {
			var cases []int
			for _, column := range transposed(a) {
				cases = append(cases, worstCase(column))
			}
			return slices.Index(cases, slices.Min(cases))
		}
	}
	return check.Problem[[][]int, int]{
		Name:   "safestColumn",
		Args:   literal,
		Input:  func(d *check.Draw) [][]int { return drawMatrix(d, 9) },
		Oracle: func(a [][]int) int { return game(a).Minimax().Strategies[0] },
		Accept: func(a [][]int, got, _ int) bool { return slices.Contains(game(a).Minimax().Strategies, got) },
		Mistakes: []check.Mistake[[][]int, int]{{
			Like: judgingBy(slices.Min[[]int]),
			Hint: "Col pays, so the worst case in a column is its largest entry.",
		}, {
			Like: judgingBy(func(column []int) int { return max(0, slices.Max(column)) }),
			Hint: "A whole column can be negative. Does your maximum start from 0?",
		}},
		Hint: func([][]int, int, int) string {
			return "Column j is a[0][j], a[1][j] and so on. Find its largest entry."
		},
	}.Run(ctx, f)
}

// CountSaddles checks the number of entries that are least in their row and
// greatest in their column, ties included.
func CountSaddles(ctx context.Context, f func(a [][]int) int) (check.Passed, error) {
	saddles := func(a [][]int) int { return len(game(a).Saddles()) }
	return check.Problem[[][]int, int]{
		Name:   "countSaddles",
		Args:   literal,
		Input:  func(d *check.Draw) [][]int { return drawMatrix(d, 2) },
		Oracle: saddles,
		Mistakes: []check.Mistake[[][]int, int]{{
			Like: func(a [][]int) int { return saddles(transposed(a)) },
			Hint: "That is the wrong way round. A saddle point is the least in its row and the greatest in its column.",
		}, {
			Like: func(a [][]int) int { return min(1, saddles(a)) },
			Hint: "There can be several saddle points. Count them all.",
		}},
		Hint: func(_ [][]int, got, want int) string {
			if got < want {
				return "Ties count: an entry may equal others in its row or column, so one row can hold several saddle points."
			}
			return "An entry must pass both tests: nothing smaller in its row, and nothing greater in its column."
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
	return check.Problem[play, float64]{
		Name: "guaranteed",
		Args: func(p play) string { return fmt.Sprintf("%s, %#v", literal(p.a), p.mix) },
		Input: func(d *check.Draw) play {
			p, quarters := play{a: drawMatrix(d, 9)}, 4 // which are exact, and easy by hand
			for range p.a[1:] {
				share := d.Int(0, quarters)
				p.mix, quarters = append(p.mix, float64(share)/4), quarters-share
			}
			p.mix = append(p.mix, float64(quarters)/4)
			return p
		},
		Oracle: func(p play) float64 {
			mix, _ := matrix.NewMix(p.mix...)
			reply, _ := game(p.a).BestResponse(matrix.Col, mix)
			return exact.Float(reply.Value)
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
		Hint: func(play, float64, float64) string {
			return "Against column j, Row expects the sum of mix[i] * a[i][j] over the rows i."
		},
	}.Run(ctx, func(p play) float64 { return f(p.a, p.mix) })
}

// Value2x2 checks the value of the game with the rows (a, b) and (c, d).
func Value2x2(ctx context.Context, f func(a, b, c, d int) float64) (check.Passed, error) {
	type payoffs struct{ a, b, c, d int }
	gameOf := func(p payoffs) *matrix.Game { return game([][]int{{p.a, p.b}, {p.c, p.d}}) }
	value := func(p payoffs) float64 {
		solution, _ := matrix.Solve(context.Background(), gameOf(p)) // too small to need stopping
		return exact.Float(solution.Value)
	}
	const mustMix = "There is no saddle point here, so both players mix, and the value lies between the maximin and the minimax."
	return check.Problem[payoffs, float64]{
		Name:   "value2x2",
		Input:  func(d *check.Draw) payoffs { return payoffs{d.Int(-9, 9), d.Int(-9, 9), d.Int(-9, 9), d.Int(-9, 9)} },
		Oracle: value,
		Mistakes: []check.Mistake[payoffs, float64]{
			{Like: func(p payoffs) float64 { return exact.Float(gameOf(p).Maximin().Value) }, Hint: "That is the maximin. " + mustMix},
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
