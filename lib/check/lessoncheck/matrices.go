package lessoncheck

import (
	"context"
	"slices"

	"github.com/gamebook/gamebook/lib/check"
)

// drawPayoffs draws a matrix of up to side rows and columns, with payoffs within
// widest of 0.
func drawPayoffs(d *check.Draw, side, widest int) [][]int {
	rows, cols := d.Int(1, side), d.Int(1, side)
	a := make([][]int, rows)
	for i := range a {
		a[i] = d.Ints(cols, -widest, widest)
	}
	return a
}

// SafestRows checks the indexes, in order, of the rows whose least payoff is greatest.
func SafestRows(ctx context.Context, f func(a [][]int) []int) (check.Passed, error) {
	// unbeaten lists the rows that no other row beats, by the given measure.
	unbeaten := func(a [][]int, measure func([]int) int) (rows []int) {
		for i, row := range a {
			if !slices.ContainsFunc(a, func(other []int) bool { return measure(other) > measure(row) }) {
				rows = append(rows, i)
			}
		}
		return rows
	}
	safest := func(a [][]int) []int { return unbeaten(a, slices.Min) }
	return check.Problem[[][]int, []int]{
		Name:   "safestRows",
		Input:  func(d *check.Draw) [][]int { return drawPayoffs(d, 4, 3) },
		Wide:   func(d *check.Draw) [][]int { return drawPayoffs(d, 8, 99) },
		Oracle: safest,
		Mistakes: []check.Mistake[[][]int, []int]{
			{Like: func(a [][]int) []int { return safest(a)[:1] }, Hint: "That is only the first of the safest rows. Others may tie with it."},
			{Like: func(a [][]int) []int { return unbeaten(a, slices.Max) }, Hint: "That judges a row by its best payoff. A careful player looks at its worst."},
		},
	}.Run(ctx, f)
}

// ColumnDominates checks whether column j is strictly better than column k for the
// player who pays.
func ColumnDominates(ctx context.Context, f func(a [][]int, j, k int) bool) (check.Passed, error) {
	type columns struct {
		a    [][]int
		j, k int
	}
	draw := func(d *check.Draw, side, widest int) columns {
		a := drawPayoffs(d, side, widest)
		last := len(a[0]) - 1
		return columns{a, d.Int(0, last), d.Int(0, last)}
	}
	// savings lists how much less column j pays than column k, row by row.
	savings := func(c columns) (saved []int) {
		for _, row := range c.a {
			saved = append(saved, row[c.k]-row[c.j])
		}
		return saved
	}
	return check.Problem[columns, bool]{
		Name:   "columnDominates",
		Input:  func(d *check.Draw) columns { return draw(d, 3, 3) },
		Wide:   func(d *check.Draw) columns { return draw(d, 8, 99) },
		Oracle: func(c columns) bool { return slices.Min(savings(c)) > 0 },
		Mistakes: []check.Mistake[columns, bool]{
			{Like: func(c columns) bool { return slices.Max(savings(c)) < 0 }, Hint: "That prefers the larger payoffs. Col pays them, so smaller is better."},
			{Like: func(c columns) bool { return slices.Min(savings(c)) >= 0 }, Hint: "That accepts a tie. Column j must be smaller in every row."},
			{Like: func(c columns) bool { return slices.Max(savings(c)) > 0 }, Hint: "That is true if column j is smaller in any one row. It must be smaller in all of them."},
		},
	}.Run(ctx, func(c columns) bool { return f(c.a, c.j, c.k) })
}

// drawMix draws n probabilities that sum to 1, in tenths.
func drawMix(d *check.Draw, n int) []float64 {
	mix := make([]float64, n)
	left := 10
	for i := 1; i < n; i++ {
		tenths := d.Int(0, left)
		mix[i] = float64(tenths) / 10
		left -= tenths
	}
	mix[0] = float64(left) / 10
	return mix
}

// ExpectedPayoff checks what Row wins on average when both players mix.
func ExpectedPayoff(ctx context.Context, f func(a [][]int, rowMix, colMix []float64) float64) (check.Passed, error) {
	type play struct {
		a              [][]int
		rowMix, colMix []float64
	}
	draw := func(d *check.Draw, side, widest int) play {
		a := drawPayoffs(d, side, widest)
		return play{a, drawMix(d, len(a)), drawMix(d, len(a[0]))}
	}
	// against gives what Row's mix wins against each column.
	against := func(p play) []float64 {
		wins := make([]float64, len(p.colMix))
		for j := range wins {
			for i, chance := range p.rowMix {
				wins[j] += chance * float64(p.a[i][j])
			}
		}
		return wins
	}
	return check.Problem[play, float64]{
		Name:  "expectedPayoff",
		Input: func(d *check.Draw) play { return draw(d, 3, 5) },
		Wide:  func(d *check.Draw) play { return draw(d, 8, 99) },
		Oracle: func(p play) (total float64) {
			for j, win := range against(p) {
				total += p.colMix[j] * win
			}
			return total
		},
		Mistakes: []check.Mistake[play, float64]{{
			Like: func(p play) (total float64) {
				for _, win := range against(p) {
					total += win
				}
				return total
			},
			Hint: "That leaves out Col's probabilities. A payoff needs both its row and its column to be played.",
		}},
	}.Run(ctx, func(p play) float64 { return f(p.a, p.rowMix, p.colMix) })
}

// ChanceOfC1 checks how often Col should play the first column of the game
// {{a, b}, {c, d}}, which has no saddle point.
func ChanceOfC1(ctx context.Context, f func(a, b, c, d float64) float64) (check.Passed, error) {
	type game struct{ a, b, c, d float64 }
	// There is no saddle point when one diagonal is wholly above the other.
	draw := func(d *check.Draw, widest int) game {
		low, rise := d.Ints(2, -widest, widest), d.Ints(2, 1, widest)
		top := slices.Max(low)
		g := game{float64(top + rise[0]), float64(low[0]), float64(low[1]), float64(top + rise[1])}
		if d.Int(0, 1) == 1 {
			return game{g.b, g.a, g.d, g.c}
		}
		return g
	}
	// best finds by bisection where R1 and R2 win the same.
	best := func(g game) float64 {
		low, high := 0.0, 1.0
		for range 60 {
			q := (low + high) / 2
			firstRowLeads := g.a*q+g.b*(1-q) > g.c*q+g.d*(1-q)
			if firstRowLeads == (g.a > g.c) {
				high = q
			} else {
				low = q
			}
		}
		return low
	}
	return check.Problem[game, float64]{
		Name:    "chanceOfC1",
		NoTrace: true,
		Input:   func(d *check.Draw) game { return draw(d, 4) },
		Wide:    func(d *check.Draw) game { return draw(d, 49) },
		Oracle:  best,
		Mistakes: []check.Mistake[game, float64]{
			{Like: func(g game) float64 { return best(game{g.a, g.c, g.b, g.d}) }, Hint: "That is Row's p. Col's mix must make the two rows equal, not the two columns."},
			{Like: func(g game) float64 { return 1 - best(g) }, Hint: "That is the chance of C2."},
		},
	}.Run(ctx, func(g game) float64 { return f(g.a, g.b, g.c, g.d) })
}
