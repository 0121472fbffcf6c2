package gamefile

import (
	"fmt"
	"math"
	"math/big"
	"slices"

	"github.com/gamebook/gamebook/internal/number"
	"github.com/gamebook/gamebook/lib/files/internal/grid"
	"github.com/gamebook/gamebook/lib/files/internal/matchups"
	"github.com/gamebook/gamebook/lib/files/internal/sheet"
	"github.com/gamebook/gamebook/lib/matrix"
)

// asMatchups returns the game that a table of win rates stands for, or nil if the
// sheet is no such table. Written is its cells as they stand, or nil if they are no game.
func asMatchups(s *sheet.Sheet, written *File) (*File, error) {
	var remarks grid.Remarks
	t, err := matchups.Read(s, nil, &remarks)
	isSquare := len(t.Rates) > 0 && t.IsRoundRobin()
	seemsMatchups := t.ByPairs || isSquare && t.ShowsChances()
	switch {
	case err != nil && written == nil && seemsMatchups:
		return nil, err
	case err != nil, !t.ByPairs && (!isSquare || !isWinRates(t)):
		return nil, nil
	case len(t.Strays) > 0:
		return nil, errStrays(s, t.Strays)
	case written != nil && isWhole(t, written.Game):
		if uneven, _, where := t.Unevenness(); uneven > 0 {
			written.Notes = append(written.Notes, fmt.Sprintf("%s: opposite cells do not sum to 100%% (%s), "+
				"and were solved as written, so a draw counts as the row player's loss", s.Name, where))
		}
		written.Matchups = true
		return written, nil
	case len(t.Unknown()) > 0:
		return nil, t.Errorf(`there is no result for %s, so there is no game to solve; "gamebook choose" can rank the decks`,
			sheet.SomeOf(t.Unknown()))
	}
	t.Notef("read as the matchups of %s", number.Count(len(t.Rates), "deck"))
	game, _, err := t.Reconcile()
	return &File{Game: game, Sum: new(big.Rat), Notes: slices.Concat(remarks.Notes, remarks.Warnings), Matchups: true}, err
}

// isWhole reports whether the cells as written are just the matchups, with no deck said never to beat itself.
func isWhole(t *matchups.Table, written *matrix.Game) bool {
	rows, cols := written.Dims()
	for i, rates := range t.Rates {
		if rates[i].IsZero() {
			return false
		}
	}
	return rows == len(t.Rates) && cols == rows
}

// isWinRates tells matchups from another game whose players have the same
// choices, such as left and right in a penalty kick: opposite cells mostly sum to
// about 100%, and a mirror is about 50%, unless it is blank or 0.
func isWinRates(t *matchups.Table) bool {
	even, uneven, onlyWhole := 0, 0, true // only 0 and 1, as in a table of who beats whom
	for j, row := range t.Rates {
		if mirror := row[j].Float(); mirror != 0 && math.Abs(mirror-0.5) > matchups.MostDraws {
			return false
		}
		for i, rate := range row {
			onlyWhole = onlyWhole && (rate.Value == nil || rate.Value.IsInt())
			switch excess := t.Excess(i, j); {
			case i >= j || excess == nil:
			case math.Abs(number.Float(excess)) > matchups.MostDraws:
				uneven++
			default:
				even++
			}
		}
	}
	const leastEvidence = 3 // even matchups, where nothing else says that the numbers are chances
	return !onlyWhole && 2*uneven <= even && (t.ShowsChances() || even >= leastEvidence)
}

// strayColumns returns the columns of a game that may be no strategy: those with
// a heading such as Players and no row, or else those beside a square of win rates.
func strayColumns(g *matrix.Game) []string {
	rows, names := grid.NamesOf(g.Names(matrix.Row)), g.Names(matrix.Col)
	statistics := slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		const shortest = 3 // bytes; L and N are more likely strategies than losses and games
		isStatistic := grid.Suits(name, grid.Share, grid.Count, grid.Games, grid.WinRate, grid.Wins, grid.Losses) || grid.IsTotal(name)
		return len(name) < shortest || rows.Has(name) || !isStatistic
	})
	n, cols := g.Dims()
	if len(statistics) > 0 && len(statistics) < cols {
		return statistics
	}
	for first := 0; n > 1 && cols > n && first+n <= cols; first++ {
		if isSquareOfRates(g, first) {
			return slices.Delete(slices.Clone(names), first, first+n)
		}
	}
	return nil
}

// isSquareOfRates reports whether the columns from the first on, as many as there
// are rows, have 50% down their diagonal and opposite cells that sum to about 100%.
func isSquareOfRates(g *matrix.Game, first int) bool {
	n, _ := g.Dims()
	whole := 2 * number.Float(g.At(0, first))
	if whole != 1 && whole != 100 {
		return false
	}
	for i := range n {
		for j := range i + 1 {
			sum := number.Float(g.At(i, first+j)) + number.Float(g.At(j, first+i))
			if math.Abs(sum/whole-1) > matchups.MostDraws {
				return false
			}
		}
	}
	return true
}

func errStrays(s *sheet.Sheet, columns []string) error {
	return fmt.Errorf("%s: these columns may or may not be opponents: %s; delete them, or play every column with %s",
		s.Name, sheet.SomeOf(columns), adviseBothNamed(s))
}

func adviseBothNamed(s *sheet.Sheet) string { return s.Advise("names both", "Names = BothNames") }
