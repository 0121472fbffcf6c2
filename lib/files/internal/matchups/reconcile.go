package matchups

import (
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/gamebook/gamebook/internal/number"
	"github.com/gamebook/gamebook/lib/files/internal/grid"
	"github.com/gamebook/gamebook/lib/files/internal/sheet"
	"github.com/gamebook/gamebook/lib/matrix"
)

// MostDraws is how far from 100% opposite cells may sum through draws and rounding.
const MostDraws = 0.15

var one, half = big.NewRat(1, 1), big.NewRat(1, 2)

// HasResult reports whether either of a matchup's cells is a win rate. Two decks cannot both never win.
func (t *Table) HasResult(i, j int) bool {
	a, b := t.Rates[i][j], t.Rates[j][i]
	bothBlank, bothZero := a.Value == nil && b.Value == nil, a.IsZero() && b.IsZero()
	return !bothBlank && !bothZero
}

// Excess returns by how much a matchup's two cells pass 100%, or nil unless both are given.
func (t *Table) Excess(i, j int) *big.Rat {
	a, b := t.Rates[i][j].Value, t.Rates[j][i].Value
	if a == nil || b == nil || !t.HasResult(i, j) {
		return nil
	}
	sum := new(big.Rat).Add(a, b)
	return sum.Sub(sum, one)
}

// Unevenness counts the matchups whose cells do not sum to 100%, and describes the worst.
func (t *Table) Unevenness() (matchups int, worst float64, where string) {
	for j := range t.Rates {
		for i := range j {
			excess := t.Excess(i, j)
			if excess == nil || excess.Sign() == 0 {
				continue
			}
			matchups++
			if size := number.Float(excess.Abs(excess)); size > worst {
				worst, where = size, fmt.Sprintf("%s, %s and %s", t.pair(i, j), t.Rates[i][j].Cell.Text, t.Rates[j][i].Cell.Text)
			}
		}
	}
	return matchups, worst, where
}

// Unknown lists the matchups that have no result.
func (t *Table) Unknown() (pairs []string) {
	for j := range t.Rates {
		for i := range j {
			if !t.HasResult(i, j) {
				pairs = append(pairs, t.pair(i, j))
			}
		}
	}
	return pairs
}

// ShowsChances reports whether some cell is a percentage or a record.
func (t *Table) ShowsChances() bool {
	isChance := func(c sheet.Cell) bool { return strings.ContainsAny(c.Text, "%％") || grid.IsRecord(c) }
	return slices.ContainsFunc(t.Rows, func(row sheet.Row) bool { return slices.ContainsFunc(row, isChance) })
}

// Reconcile returns the game in which opposite entries sum to 1, and the games
// behind each entry. A matchup with no result has 0 games, and 50% to fill its place.
func (t *Table) Reconcile() (*matrix.Game, [][]int, error) {
	n := len(t.Rates)
	wins, games := make([][]*big.Rat, n), make([][]int, n)
	for j := range n {
		wins[j], games[j] = slices.Repeat([]*big.Rat{half}, n), make([]int, n)
		for i := range j {
			if t.HasResult(i, j) {
				wins[i][j], games[i][j] = t.combine(i, j)
				wins[j][i], games[j][i] = new(big.Rat).Sub(one, wins[i][j]), games[i][j]
			}
		}
	}
	t.noteChanges()
	game, err := matrix.New(wins)
	if err == nil {
		game, err = game.Named(t.Decks.List, t.Decks.List)
	}
	if err != nil {
		return nil, nil, t.Errorf("%w", err)
	}
	return game, games, nil
}

// combine returns the chance that deck i beats deck j, from both cells, and its sample.
func (t *Table) combine(i, j int) (win *big.Rat, games int) {
	a, b := t.Rates[i][j], t.Rates[j][i]
	switch {
	case a.Value == nil:
		return new(big.Rat).Sub(one, b.Value), b.Games
	case b.Value == nil:
		return a.Value, a.Games
	}
	part := half
	if a.Games > 0 && b.Games > 0 { // the smaller sample moves further
		part = big.NewRat(int64(b.Games), int64(a.Games)+int64(b.Games))
	}
	move := new(big.Rat).Mul(t.Excess(i, j), part)
	return move.Sub(a.Value, move), max(a.Games, b.Games)
}

func (t *Table) noteChanges() {
	var derived []string
	mirrors := 0
	for i, row := range t.Rates {
		if row[i].Float() != 0.5 {
			mirrors++
		}
		for j, rate := range row {
			if rate.Value == nil && t.HasResult(i, j) {
				derived = append(derived, t.pair(i, j))
			}
		}
	}
	isSquare := t.IsRoundRobin() && !t.ByPairs // in other forms such blanks are expected
	if mirrors > 0 && isSquare {
		t.Notef("50%% was put in %s", number.Count(mirrors, "mirror"))
	}
	if uneven, worst, where := t.Unevenness(); uneven > 0 {
		remark := t.Notef
		if worst > MostDraws {
			remark = t.Warnf
		}
		if worst > MostDraws && !t.ShowsChances() {
			where += ". If the cells count wins, write each as a record, such as 12-8"
		}
		remark("opposite cells were made to sum to 100%% in %s; the furthest off was %s",
			number.Count(uneven, "matchup"), where)
	}
	if isSquare {
		t.NoteAny(derived, "a blank was taken as 100%% less its opposite cell for %s")
	}
	if t.IsRoundRobin() {
		t.WarnAny(t.Unknown(), "there is no result for %s")
	}
}
