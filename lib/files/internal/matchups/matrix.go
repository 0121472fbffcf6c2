package matchups

import (
	"cmp"
	"regexp"
	"slices"

	"github.com/gamebook/gamebook/lib/files/internal/grid"
	"github.com/gamebook/gamebook/lib/files/internal/sheet"
)

// versus matches the words round a deck's name in headings such as "WR against Red" and 对奥秘法胜率.
var versus = regexp.MustCompile(`(?i)^(.*[ _%])?(vs?\.?|versus|against|gegen|contr[ea])[ :_]+|^[对對][阵陣战戰]? ?|` +
	`[ _]+\(?(wr|win[ _]?rate|win|matchup|%)( ?%)?\)?$|的?[胜勝]率$`)

// deckIn returns the known deck that a heading names.
func deckIn(heading string, isKnown func(name string) bool) (string, bool) {
	if isKnown(heading) {
		return heading, true
	}
	name := versus.ReplaceAllString(heading, "")
	return name, isKnown(name)
}

// sharedNames returns the column of the first name under the header that the header has too, or −1.
func sharedNames(header sheet.Row, data []sheet.Row) int {
	var decks grid.Names
	for _, heading := range header.Where(grid.IsWord) {
		decks.Add(heading.Text)
		decks.Add(versus.ReplaceAllString(heading.Text, ""))
	}
	for _, row := range grid.Top(data) {
		if col := slices.IndexFunc(row, func(c sheet.Cell) bool { return c.Text != "" && decks.Has(c.Text) }); col >= 0 {
			return col
		}
	}
	return -1
}

func (t *Table) errNoMatchups() error {
	return t.Errorf("found no matchups; put decks down the side and their opponents along the top, " +
		"with win rates between, or head three columns deck, opponent and win rate")
}

// readMatrix reads a table with decks down the side and their opponents along the top.
func (t *Table) readMatrix(field *grid.Names) error {
	if err := t.readSide(); err != nil {
		return err
	}
	columns, err := t.readTop(field)
	if err := cmp.Or(err, t.makeRoom()); err != nil {
		return err
	}
	var cells []sheet.Cell
	for i, row := range t.Data {
		for _, c := range columns {
			cell := row.At(c.col)
			if i == c.deck && !grid.IsAmount(cell) { // a mirror may be marked in any way
				cell.Text = ""
			}
			cells = append(cells, cell)
		}
	}
	rates, err := t.WinRates(cells)
	for k, rate := range rates {
		t.Rates[k/len(columns)][columns[k%len(columns)].deck] = rate
	}
	return err
}

// findSide returns the column of the rows' names, or −1. It is the first with words that is
// headed Deck or not at all, or that shares a name with the header. Failing that, any words will do.
func (t *Table) findSide() int {
	shared, first := sharedNames(t.Header, t.Data), slices.IndexFunc(t.Data, hasResult)
	if first < 0 || hasResult(t.Header) {
		return shared
	}
	for col, heading := range t.Header {
		isHeaded := heading.Text == "" || grid.Suits(heading.Text, grid.Deck, grid.Player)
		if col == shared || isHeaded && grid.IsWord(t.Data[first].At(col)) {
			return col
		}
	}
	return slices.IndexFunc(t.Data[first], grid.IsWord)
}

func (t *Table) readSide() error {
	t.StartAt(grid.FirstFullRow(t.Rows, grid.IsResult))
	col := t.findSide()
	if col < 0 {
		return t.errNoMatchups()
	}
	t.Columns[grid.Deck] = col
	isCornersRow := func(row sheet.Row) bool {
		return len(row) > len(t.Header) && sheet.Key(row.At(col).Text) == sheet.Key(t.Heading(grid.Deck))
	}
	if t.Heading(grid.Deck) != "" && slices.ContainsFunc(t.Data, isCornersRow) {
		t.AddCorner()
	}
	if err := t.TrimRows(); err != nil {
		return err
	}
	t.LeaveOutTotals()
	t.LeaveOut("no deck", func(row sheet.Row) bool {
		return isStatistic(row.At(col).Text) && !slices.Contains(sheet.Texts(t.Header), row.At(col).Text)
	})
	for _, name := range t.Cells(grid.Deck) {
		if name.Text == "" {
			return grid.Unnamed(name, "deck")
		}
		if first, isNew := t.Decks.Add(name.Text); !isNew {
			return grid.Repeated(name, "the deck "+sheet.Quote(name.Text), t.Data[first][0].Row)
		}
		t.Players.Add(name.Text)
	}
	return nil
}

func hasResult(row sheet.Row) bool { return slices.ContainsFunc(row, grid.IsResult) }

// A column holds the win rates against one deck.
type column struct{ col, deck int }

// readTop returns the opponents' columns. Those are the columns that name a row
// or a deck of the field. If some row has no column, the rows are the player's
// own decks, and any other column of results is an opponent too, unless it is a statistic.
func (t *Table) readTop(field *grid.Names) (columns []column, err error) {
	add := func(col int, name string) {
		if first, isNew := t.Opponents.Add(name); !isNew && err == nil {
			err = t.Header[col].Errorf("the deck %s already heads column %d; keep one of the two",
				sheet.Quote(name), columns[first].col+1)
		}
		deck, _ := t.Decks.Add(name)
		columns = append(columns, column{col, deck})
	}
	var leftOut []string
	var strays []sheet.Cell
	for col, heading := range t.Header {
		name, isDeck := deckIn(heading.Text, func(name string) bool { return t.Players.Has(name) || field.Has(name) })
		switch cells := sheet.Column(t.Data, col); {
		case col == t.Columns[grid.Deck] || heading.Text == "":
		case isDeck:
			add(col, name)
		case isStatistic(heading.Text) || !slices.ContainsFunc(cells, grid.IsResult):
			leftOut = append(leftOut, heading.Text)
			t.readShares(heading.Text, cells)
		default:
			strays = append(strays, heading)
		}
	}
	columnless := slices.DeleteFunc(slices.Clone(t.Players.List), t.Opponents.Has)
	if err := t.checkOwnDecks(columnless, strays); err != nil {
		return nil, err
	}
	for _, heading := range strays {
		if len(columnless) == 0 {
			t.Strays = append(t.Strays, heading.Text)
		} else {
			add(slices.Index(t.Header, heading), heading.Text)
		}
	}
	if len(columns) == 0 {
		return nil, t.errNoMatchups()
	}
	t.NoteAny(append(leftOut, t.Strays...), "columns left out, since no row has their name: %s")
	return columns, err
}

// checkOwnDecks refuses to take the rows that have no column for the player's own
// decks, if they are no names, or if the stray columns may be theirs under other names.
func (t *Table) checkOwnDecks(rows []string, strays []sheet.Cell) error {
	isResult := func(name string) bool { return grid.IsResult(sheet.Cell{Text: name}) }
	if len(rows) > 0 && (slices.ContainsFunc(rows, isResult) || slices.ContainsFunc(t.Header, grid.IsResult)) {
		return t.errNoMatchups()
	}
	nearlySquare := len(rows) == len(strays) && len(rows) < len(t.Opponents.List)
	for _, row := range rows {
		at := slices.IndexFunc(strays, func(heading sheet.Cell) bool { return grid.IsSlip(row, heading.Text) })
		if at >= 0 || nearlySquare {
			heading := strays[max(at, 0)]
			return heading.Errorf("the deck %s has no column; did you mean %s? Spell it alike on both sides, "+
				"or, if they are two decks, give a field that has the opponent", sheet.Quote(row), sheet.Quote(heading.Text))
		}
	}
	return nil
}

// readShares takes the first column that is plainly of shares, and not of counts, for the field.
func (t *Table) readShares(heading string, cells []sheet.Cell) {
	if !grid.Suits(heading, grid.Share) || heading == "%" || t.Shares != nil { // % alone may be of wins
		return
	}
	shares, err := t.Grid.Shares(cells)
	if err == nil && slices.ContainsFunc(shares, func(a grid.Amount) bool { return a.Float() > 0 }) {
		for _, share := range shares {
			t.Shares = append(t.Shares, share.Float())
		}
	}
}

// isStatistic reports whether a name is that of a figure about the decks, such as Share or Overall.
func isStatistic(name string) bool {
	// These roles count only by their own names, since Lifegain and My Twin are decks.
	isRole := func(role grid.Role) bool { return role.IsName(name) }
	roles := []grid.Role{grid.MyWin, grid.Seen, grid.Cuts, grid.Gain, grid.Max}
	return grid.IsTotal(name) || slices.ContainsFunc(roles, isRole) ||
		grid.Suits(name, grid.Share, grid.Count, grid.Copies, grid.MyGames, grid.Rank) || grid.Suits(name, pairs.Optional...)
}
