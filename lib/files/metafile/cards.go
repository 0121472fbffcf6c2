package metafile

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gamebook/gamebook/lib/files/internal/grid"
	"github.com/gamebook/gamebook/lib/files/internal/sheet"
	"github.com/gamebook/gamebook/lib/metagame"
)

// maxGains bounds the pairs of a card and a deck, which groups can multiply far past the size of the file.
const maxGains = 200_000

// A cardTable is a table of cards being read against a field.
type cardTable struct {
	*grid.Grid
	field     *field
	cardNames grid.Names
	cardOf    []int // by row
}

func readCards(path string, f *field, remarks *Remarks) ([]metagame.Card, error) {
	f.WarnOfLookalikes(f.groups.List, "groups")
	long := grid.Shape{
		Required: []grid.Role{grid.Card, grid.Against, grid.Gain},
		Optional: []grid.Role{grid.Max},
		Chosen:   f.options.chosen(),
	}
	g, err := open(f.options.source(path, f.options.CardsSheet), "cards", long, remarks)
	if err != nil {
		return nil, err
	}
	t := &cardTable{Grid: g, field: f}
	if at := t.wideHeader(long); at >= 0 {
		err = t.readWide(at, long.Chosen)
	} else {
		err = t.readLong(long)
	}
	if err == nil {
		err = t.readNames()
	}
	if err != nil {
		return nil, err
	}
	cards, err := limitedCards(g, t.cardNames.List, t.cardOf, f.options.Max)
	if err != nil {
		return nil, err
	}
	return cards, t.readGains(cards)
}

// answers returns a card for each deck, with the limits in the table of decks.
func (f *field) answers() ([]metagame.Card, error) {
	cards, err := limitedCards(f.Grid, f.names.List, upTo(len(f.decks)), f.options.Max)
	for _, card := range cards {
		card.Gains[card.Name] = 1
	}
	return cards, err
}

// readLong reads a table with a row for each card and matchup.
func (t *cardTable) readLong(long grid.Shape) error {
	if err := t.Arrange(long); err != nil {
		return err
	}
	t.SayColumns()
	t.LeaveOutTotals()
	t.ignoreFieldColumns()
	for _, row := range t.Data {
		against, gain := t.Cell(row, grid.Against), t.Cell(row, grid.Gain)
		switch {
		case against.Text == "" && !grid.IsBlank(gain):
			return against.Errorf("the gain %s is against no deck; name a deck or a group, or write all", sheet.Quote(gain.Text))
		case against.Text != "" && grid.IsBlank(gain):
			return gain.Errorf("there is no gain against %s; write one such as 20%%, or delete the row", sheet.Quote(against.Text))
		}
	}
	return nil
}

// ignoreFieldColumns warns of the columns that only the table of decks can have, and returns their headings.
func (t *cardTable) ignoreFieldColumns() []sheet.Cell {
	ignored := t.Header.Where(func(c sheet.Cell) bool {
		return !t.field.names.Has(c.Text) && !t.IsUsed(c.Col-1) && grid.Suits(c.Text, grid.Seen, grid.Cuts)
	})
	for _, heading := range ignored {
		t.Warnf("the answer ignores the column %s, since that can differ by deck but not by card; "+
			"put it in the table of decks", sheet.Quote(heading.Text))
	}
	return ignored
}

// wideHeader returns the index of a header with decks along it, or −1 if the table is not of that form.
func (t *cardTable) wideHeader(long grid.Shape) int {
	at := grid.FirstFullRow(t.Rows, grid.IsAmount)
	isTarget := func(c sheet.Cell) bool { return t.field.names.Has(c.Text) || t.field.groups.Has(c.Text) }
	isLong := slices.ContainsFunc(grid.Top(t.Rows), long.Heads) || slices.ContainsFunc(t.Rows[at], grid.IsAmount)
	if isLong || !slices.ContainsFunc(t.Rows[at], isTarget) {
		return -1
	}
	return at
}

// readWide turns a table with a row for each card and a column for each matchup into one with a row for each gain.
func (t *cardTable) readWide(at int, chosen map[grid.Role]string) error {
	t.StartAt(at)
	if err := t.Assign(grid.Shape{Optional: []grid.Role{grid.Card, grid.Max}, Chosen: chosen}); err != nil {
		return err
	}
	if err := t.TrimRows(); err != nil {
		return err
	}
	if !t.Has(grid.Card) {
		t.Columns[grid.Card] = t.Data[0].Filled()[0].Col - 1
		if err := t.checkNotMatchups(); err != nil {
			return err
		}
	}
	t.LeaveOutTotals()
	t.Notef("read as a row for each card, named in column %d, and a column for each matchup", t.Columns[grid.Card]+1)
	ignored := t.ignoreFieldColumns()
	var long []sheet.Row
	for _, row := range t.Data {
		card := sheet.Row{t.Cell(row, grid.Card), t.Cell(row, grid.Max)}
		long = append(long, card) // which may gain nothing
		for _, gain := range row {
			switch against := t.Header.At(gain.Col - 1); {
			case t.IsUsed(gain.Col-1) || grid.IsBlank(gain) || slices.Contains(ignored, against):
			case against.Text == "":
				return gain.Errorf("%s is under no heading; name a deck above it", sheet.Quote(gain.Text))
			default:
				long = append(long, slices.Concat(card, sheet.Row{against, gain}))
			}
		}
	}
	t.Header, t.Data = nil, long
	t.Columns = map[grid.Role]int{grid.Card: 0, grid.Max: 1, grid.Against: 2, grid.Gain: 3}
	return nil
}

// checkNotMatchups refuses a first column that is headed Deck, or that names a deck
// of the field. A card may have a deck's name, but then its column must say so.
func (t *cardTable) checkNotMatchups() error {
	names := append(t.Cells(grid.Card), t.Cell(t.Header, grid.Card))
	at := slices.IndexFunc(names, func(c sheet.Cell) bool {
		return t.field.names.Has(c.Text) || grid.Suits(c.Text, grid.Deck, grid.DeckType, grid.Player)
	})
	if at < 0 {
		return nil
	}
	return names[at].Errorf(`%s suggests that the rows are decks, as in the matchups that "gamebook choose" reads; `+
		`if they are cards, head the column "card", or choose it with %s`,
		sheet.Quote(names[at].Text), t.AdviseColumn(grid.Card, fmt.Sprint(names[at].Col)))
}

// readNames numbers the cards. A blank name, as merged cells leave in a CSV file, is the one above.
func (t *cardTable) readNames() error {
	var continued []string
	for i, name := range t.Cells(grid.Card) {
		switch {
		case name.Text != "":
			c, _ := t.cardNames.Add(name.Text)
			t.cardOf = append(t.cardOf, c)
		case i == 0:
			return grid.Unnamed(name, "card")
		default:
			t.cardOf = append(t.cardOf, t.cardOf[i-1])
			continued = append(continued, fmt.Sprint(name.Row))
		}
		if len(t.cardNames.List) > metagame.MaxCards {
			return name.Errorf("this is one card more than the limit of %d", metagame.MaxCards)
		}
	}
	t.WarnOfLookalikes(t.cardNames.List, "cards")
	t.NoteAny(slices.Compact(continued), "a row with no card's name was taken to continue the one above: row %s")
	return nil
}

// limitedCards returns cards with no gains yet. Any of a card's rows may give its
// limit. Most, unless 0, is the limit where none does, and lowers any higher one.
func limitedCards(g *grid.Grid, names []string, cardOf []int, most int) ([]metagame.Card, error) {
	cells := g.Cells(grid.Max)
	limits, err := g.Wholes(cells, "a number of copies", 0, metagame.MaxDeckSize)
	if err != nil {
		return nil, err
	}
	cards := make([]metagame.Card, len(names))
	for c, name := range names {
		cards[c] = metagame.Card{Name: name, Max: cmp.Or(most, defaultMax), Gains: map[string]float64{}}
	}
	var lowered grid.Names
	givenIn := map[int]int{} // an index of the rows, by card
	for i, limit := range limits {
		c := cardOf[i]
		switch first, again := givenIn[c]; {
		case limit == grid.Absent:
			continue
		case again && limits[first] != limit:
			return nil, cells[i].Errorf("%s is limited to %d here and to %d in row %d; keep one limit for the card",
				sheet.Quote(names[c]), limit, limits[first], cells[first].Row)
		case most > 0 && limit > most:
			lowered.Add(names[c])
		default:
			cards[c].Max = limit
		}
		givenIn[c] = i
	}
	g.NoteAny(lowered.List, "the limit of %d for every card lowers the file's for %s", most)
	return cards, nil
}

// readGains gives the cards their gains. A deck's own row overrides its
// group's, and of two groups that it is in, the larger gain counts.
func (t *cardTable) readGains(cards []metagame.Card) error {
	gains, err := t.Gains(t.Cells(grid.Gain), t.Heading(grid.Gain))
	if err != nil {
		return err
	}
	type pair struct{ card, deck int }
	type stated struct {
		card   int
		target targetID
	}
	breadths, rows, pairs := map[pair]int{}, map[stated]int{}, 0
	var departed grid.Names
	for i, against := range t.Cells(grid.Against) {
		if against.Text == "" {
			continue
		}
		targets, gone, err := t.field.findAll(against.Text)
		if err != nil {
			return against.Errorf("%w", err)
		}
		for _, name := range gone {
			if _, isSlip := grid.NearMiss(name, t.field.allNames()); isSlip {
				return against.Errorf("%w", t.field.errUnknown(name))
			}
			departed.Add(name)
		}
		c, gain, cell := t.cardOf[i], gains[i].Float(), gains[i].Cell
		if gain > 1 {
			t.Notef("the gain %s in row %d is cut to reach 100%%", sheet.Quote(cell.Text), cell.Row)
			gain = 1
		}
		for _, target := range targets {
			pairs += len(target.decks)
			if pairs > maxGains {
				return cell.Errorf("the cards have more than the limit of %d matchups", maxGains)
			}
			if row, again := rows[stated{c, target.targetID}]; again {
				return grid.Repeated(against, sheet.Quote(cards[c].Name)+" against "+sheet.Quote(against.Text), row)
			}
			rows[stated{c, target.targetID}] = cell.Row
			for _, d := range target.decks {
				name := t.field.decks[d].Name
				breadth, known := breadths[pair{c, d}]
				isLargerGain := target.breadth == breadth && gain > cards[c].Gains[name]
				if !known || target.breadth < breadth || isLargerGain {
					breadths[pair{c, d}], cards[c].Gains[name] = target.breadth, gain
				}
			}
		}
	}
	if len(departed.List) > 0 && pairs == 0 {
		return t.Errorf("none of the decks that the cards are against (%s) is in %s; use the same names in both",
			sheet.SomeOf(departed.List), t.field.Name)
	}
	t.NoteAny(departed.List, "these have left the field, or were never in it, so gains against them count for nothing: %s")
	return nil
}
