package metafile

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/gamebook/gamebook/lib/matrix"
	"github.com/gamebook/gamebook/lib/sheet"
)

// Matchups is a matrix of win rates, made consistent.
type Matchups struct {
	Decks []string

	// Game pays the chance that the row's deck beats the column's. Opposite
	// entries sum to 1, so its value is 1/2, and an optimal mix is a field in
	// which no deck wins more than half of its matches.
	Game *matrix.Game

	Remarks
}

// String returns the number of decks, and the remarks.
func (m *Matchups) String() string {
	return fmt.Sprintf("the matchups of %s\n%v", count(len(m.Decks), "deck"), m.Remarks)
}

// ReadMatchups reads a table with the same decks down the side and along the
// top, in any order, from the named worksheet unless that is empty. Each cell is
// the win rate of its row against its column.
//
// Mirrors are 50%. Opposite cells a and b that do not sum to 100% each move half
// way, to (a + 1 − b)/2 and (b + 1 − a)/2. A blank cell is 100% less its
// opposite, or 50% if both are blank. Each such change gets a note.
func ReadMatchups(path, worksheet string) (*Matchups, error) {
	m := new(Matchups)
	g, err := openGrid(path, worksheet, &m.Remarks)
	if err != nil {
		return nil, err
	}
	decks, err := g.matchupRows()
	if err != nil {
		return nil, err
	}
	columns, err := g.matchupColumns(decks)
	if err != nil {
		return nil, err
	}
	var cells []sheet.Cell
	for i, row := range g.rows {
		for j, col := range columns {
			cell := row.At(col)
			if i == j && !isAmount(cell) { // a mirror may be marked in any way
				cell.Text = ""
			}
			cells = append(cells, cell)
		}
	}
	rates, err := g.winRates(cells)
	if err != nil {
		return nil, err
	}
	m.Decks = decks.list
	if m.Game, err = matrix.New(g.reconcile(m.Decks, slices.Collect(slices.Chunk(rates, len(columns))))); err == nil {
		m.Game, err = m.Game.Named(m.Decks, m.Decks)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", g.Name, err)
	}
	return m, nil
}

// namesColumn returns the column with the most different texts that are not numbers.
func (g *grid) namesColumn() int {
	type text struct {
		col  int
		text string
	}
	seen, counts, best := map[text]bool{}, map[int]int{}, 0
	for _, row := range g.Rows[:min(len(g.Rows), 2*headerDepth)] {
		for col, cell := range row {
			if number, _ := splitCount(cell); number.Text == "" || number.IsNumber() || seen[text{col, cell.Text}] {
				continue
			}
			seen[text{col, cell.Text}] = true
			if counts[col]++; counts[col] > counts[best] || counts[col] == counts[best] && col < best {
				best = col
			}
		}
	}
	return best
}

// matchupHeader returns the index of the row that names most of the rows below it, or −1.
func (g *grid) matchupHeader() int {
	lastRow := map[string]int{}
	for i, row := range g.Rows {
		lastRow[nameKey(g.cell(row, Deck).Text)] = i
	}
	at, most := -1, 0
	for i, row := range g.Rows[:min(len(g.Rows), headerDepth)] {
		named := slices.DeleteFunc(filled(row), func(c sheet.Cell) bool { return lastRow[nameKey(c.Text)] <= i || isAmount(c) })
		if len(named) > most {
			at, most = i, len(named)
		}
	}
	return at
}

// matchupRows finds the decks down the side.
func (g *grid) matchupRows() (*names, error) {
	g.columns[Deck] = g.namesColumn()
	at := g.matchupHeader()
	if at < 0 {
		return nil, fmt.Errorf("%s: found no matchups; put the decks' names along the top and down the side, and win rates between", g.Name)
	}
	g.leaveOut(g.Rows[:at], "above the header")
	g.header, g.rows = g.Rows[at], g.Rows[at+1:]
	if corner := g.cell(g.header, Deck); corner.Text != "" && slices.ContainsFunc(g.rows, func(row sheet.Row) bool {
		return sheet.Key(g.cell(row, Deck).Text) == sheet.Key(corner.Text)
	}) {
		g.notef("the header has no corner, so its names were moved one column to the right")
		g.header = slices.Insert(slices.Clone(g.header), corner.Col-1, sheet.Cell{File: corner.File, Row: corner.Row, Col: corner.Col})
	}
	if err := g.trimRows(); err != nil {
		return nil, err
	}
	g.leaveOutTotals(Against)
	if len(g.rows) == 0 || len(g.rows) > matrix.MaxStrategies {
		return nil, fmt.Errorf("%s: there are %d decks, and there must be from 1 to %d", g.Name, len(g.rows), matrix.MaxStrategies)
	}
	decks := new(names)
	for _, name := range g.cells(Deck) {
		if name.Text == "" {
			return nil, name.Errorf("the deck has no name; give it one, or delete the row")
		}
		if first, isNew := decks.add(name.Text); !isNew {
			return nil, name.Errorf("the deck %s is already in row %d; keep one of the two", quote(name.Text), g.rows[first][0].Row)
		}
	}
	return decks, nil
}

// matchupColumns returns each deck's column.
func (g *grid) matchupColumns(decks *names) ([]int, error) {
	columns := slices.Repeat([]int{absent}, len(decks.list))
	var others []string
	for col, heading := range g.header {
		switch d, ok := decks.find(heading.Text); {
		case col == g.columns[Deck]:
		case ok && columns[d] != absent:
			return nil, heading.Errorf("the deck %s already heads column %d; keep one of the two", quote(heading.Text), columns[d]+1)
		case ok:
			columns[d] = col
		case heading.Text != "":
			others = append(others, heading.Text)
		}
	}
	if d := slices.Index(columns, absent); d >= 0 {
		name := g.cell(g.rows[d], Deck)
		if len(others) == 0 {
			return nil, name.Errorf("the deck %s has no column; add one, or delete the row", quote(name.Text))
		}
		return nil, name.Errorf("the deck %s has no column; %s Use the same names along the top as down the side", quote(name.Text), suggest(name.Text, others))
	}
	if len(others) > 0 {
		g.notef("columns left out, since no row has their name: %s", someOf(others))
	}
	return columns, nil
}

func (g *grid) reconcile(decks []string, rates [][]amount) [][]*big.Rat {
	half := big.NewRat(1, 2)
	wins := make([][]*big.Rat, len(decks))
	var mirrors, derived, unknown []string
	uneven, worst, worstPair := 0, new(big.Rat), ""
	for i := range decks {
		wins[i] = slices.Repeat([]*big.Rat{half}, len(decks))
		if mirror := rates[i][i].Value; mirror == nil || mirror.Cmp(half) != 0 {
			mirrors = append(mirrors, decks[i])
		}
		for j := range i {
			a, b, pair := rates[j][i].Value, rates[i][j].Value, decks[j]+" against "+decks[i]
			switch {
			case a == nil && b == nil:
				a, unknown = half, append(unknown, pair)
			case a == nil:
				a, derived = new(big.Rat).Sub(one, b), append(derived, pair)
			case b == nil:
				derived = append(derived, decks[i]+" against "+decks[j])
			default:
				excess := new(big.Rat).Add(a, b)
				if excess.Sub(excess, one).Sign() != 0 {
					uneven++
				}
				if size := new(big.Rat).Abs(excess); size.Cmp(worst) > 0 {
					worst, worstPair = size, fmt.Sprintf("%s, %s and %s", pair, rates[j][i].cell.Text, rates[i][j].cell.Text)
				}
				a = new(big.Rat).Sub(a, excess.Mul(excess, half))
			}
			wins[j][i], wins[i][j] = a, new(big.Rat).Sub(one, a)
		}
	}
	if len(mirrors) > 0 {
		g.notef("50%% was put in %s", count(len(mirrors), "mirror"))
	}
	if uneven > 0 {
		g.notef("opposite cells were made to sum to 100%% in %s; the furthest off was %s", count(uneven, "matchup"), worstPair)
	}
	if len(derived) > 0 {
		g.notef("a blank was taken as 100%% less its opposite cell for %s", someOf(derived))
	}
	if len(unknown) > 0 {
		g.warnf("neither cell has a win rate, so 50%% was taken, for %s", someOf(unknown))
	}
	return wins
}
