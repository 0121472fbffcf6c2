// Package matchups reads decks' win rates against each other, from a matrix or
// from a row for each pair.
package matchups

import (
	"cmp"
	"slices"

	"github.com/gamebook/gamebook/lib/files/internal/grid"
	"github.com/gamebook/gamebook/lib/files/internal/sheet"
	"github.com/gamebook/gamebook/lib/matrix"
)

// A Table is the win rates as the file gives them.
type Table struct {
	*grid.Grid
	Decks     grid.Names      // on either side
	Rates     [][]grid.Amount // by deck and opponent
	Players   grid.Names      // the decks that have rows
	Opponents grid.Names      // the decks that they are against

	ByPairs bool      // whether the file has a row for each pair
	Shares  []float64 // from a column of a matrix, if it has one
	Strays  []string  // the columns of numbers that were left out, and are no known statistic
}

var pairs = grid.Shape{
	Required: []grid.Role{grid.Player, grid.Opponent},
	Optional: []grid.Role{grid.WinRate, grid.Record, grid.Wins, grid.Losses, grid.Draws, grid.Games},
}

// Read reads the matchups in a sheet. A column that names a deck of the field is
// always an opponent. With an error, it returns what it had read.
func Read(s *sheet.Sheet, field []string, remarks *grid.Remarks) (*Table, error) {
	t := &Table{Grid: grid.New(s, remarks)}
	err := t.ChooseTable("matchups", func(rows []sheet.Row) bool {
		return sharedNames(rows[0], rows[1:]) >= 0 || pairs.Heads(rows[0])
	})
	if err != nil {
		return t, err
	}
	if listsPairs(t.Rows) {
		return t, t.readPairs()
	}
	return t, t.readMatrix(grid.NamesOf(field))
}

// listsPairs reports whether the opponents' names are in a column. Under a matrix's Deck 2 there are results.
func listsPairs(rows []sheet.Row) bool {
	at := slices.IndexFunc(grid.Top(rows), pairs.Heads)
	if at < 0 {
		return false
	}
	col := slices.IndexFunc(rows[at], func(c sheet.Cell) bool { return grid.Suits(c.Text, grid.Opponent) })
	first := slices.IndexFunc(rows[at:], hasResult)
	return first < 0 || grid.IsWord(rows[at+first].At(col))
}

func (t *Table) readPairs() error {
	t.ByPairs = true
	if err := t.Arrange(pairs); err != nil {
		return err
	}
	t.SayColumns()
	t.LeaveOut("a total", func(row sheet.Row) bool {
		return grid.IsTotal(t.Cell(row, grid.Player).Text) || grid.IsTotal(t.Cell(row, grid.Opponent).Text)
	})
	if !t.Has(grid.WinRate) && !t.Has(grid.Record) && !t.hasWinsAndLosses() {
		return t.Errorf("found no column of win rates, of records, or of wins and losses; %s", t.ListHeadings())
	}
	results := t.Cells(grid.WinRate)
	for k, row := range t.Data {
		player, opponent := t.Cell(row, grid.Player), t.Cell(row, grid.Opponent)
		for _, name := range []sheet.Cell{player, opponent} {
			if name.Text == "" {
				return grid.Unnamed(name, "deck")
			}
			t.Decks.Add(name.Text)
		}
		t.Players.Add(player.Text)
		t.Opponents.Add(opponent.Text)
		if !t.Has(grid.WinRate) {
			results[k] = t.recordIn(row)
		}
	}
	rates, err := t.WinRates(results)
	if err := cmp.Or(err, t.makeRoom()); err != nil {
		return err
	}
	t.WarnOfLookalikes(t.Decks.List, "decks")
	t.WarnOfUnreadCounts()
	for k, row := range t.Data {
		i, _ := t.Decks.Find(t.Cell(row, grid.Player).Text)
		j, _ := t.Decks.Find(t.Cell(row, grid.Opponent).Text)
		if first := t.Rates[i][j].Cell.Row; first > 0 {
			return grid.Repeated(t.Cell(row, grid.Player), t.pair(i, j), first)
		}
		t.Rates[i][j] = rates[k].Counted(t.recordIn(row)).Counted(t.Cell(row, grid.Games))
	}
	return nil
}

func (t *Table) hasWinsAndLosses() bool { return t.Has(grid.Wins) && t.Has(grid.Losses) }

// recordIn returns a row's record, put together if it stands in several columns.
func (t *Table) recordIn(row sheet.Row) sheet.Cell {
	if t.Has(grid.Record) || !t.hasWinsAndLosses() {
		return t.Cell(row, grid.Record)
	}
	part := func(role grid.Role) string { return cmp.Or(t.Cell(row, role).Text, "0") }
	cell := t.Cell(row, grid.Wins)
	cell.Text = part(grid.Wins) + "W-" + part(grid.Losses) + "L-" + part(grid.Draws) + "D"
	return cell
}

// makeRoom gives every pair of the decks a blank rate.
func (t *Table) makeRoom() error {
	n := len(t.Decks.List)
	if n == 0 || n > matrix.MaxStrategies {
		return t.Errorf("there are %d decks, and there must be from 1 to %d", n, matrix.MaxStrategies)
	}
	t.Rates = slices.Collect(slices.Chunk(make([]grid.Amount, n*n), n))
	return nil
}

// IsRoundRobin reports whether the table is of every deck against every other,
// and not of a few decks against a field. Where each pair is listed once, the
// first deck is never an opponent and the last has no row.
func (t *Table) IsRoundRobin() bool {
	spare := 0
	if t.ByPairs {
		spare = 1
	}
	return min(len(t.Players.List), len(t.Opponents.List)) >= len(t.Decks.List)-spare
}

func (t *Table) pair(i, j int) string { return t.Decks.List[i] + " against " + t.Decks.List[j] }
