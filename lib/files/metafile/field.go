package metafile

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"regexp"
	"slices"

	"github.com/gamebook/gamebook/internal/number"
	"github.com/gamebook/gamebook/lib/files/internal/grid"
	"github.com/gamebook/gamebook/lib/files/internal/sheet"
	"github.com/gamebook/gamebook/lib/metagame"
)

// A field is a table of decks.
type field struct {
	*grid.Grid
	options Options
	decks   []metagame.Deck // one for each row, once repeats are added up
	names   grid.Names      // of the decks
	groups  grid.Names
	members [][]int // by group
}

func readField(path string, optional []grid.Role, options Options, remarks *Remarks) (*field, error) {
	want := grid.Shape{Required: []grid.Role{grid.Deck, grid.Share}, Optional: optional, Chosen: options.chosen()}
	g, err := open(options.source(path, options.FieldSheet), "decks", want, remarks)
	if err != nil {
		return nil, err
	}
	if err := g.Arrange(want); err != nil {
		return nil, err
	}
	f := &field{Grid: g, options: options}
	f.dropSecondMeanings()
	if err := f.findGames(); err != nil {
		return nil, err
	}
	g.SayColumns()
	if err := f.readDecks(); err != nil {
		return nil, err
	}
	f.readGroups()
	return f, cmp.Or(f.readSeen(), f.readCuts())
}

// dropSecondMeanings takes back the roles of Draws and Out where they mean something else.
func (f *field) dropSecondMeanings() {
	// Beside wins or losses, draws are games and not cards.
	hasResults := f.Candidates(grid.Wins, "") != nil || f.Candidates(grid.Losses, "") != nil
	if f.options.chosen()[grid.Seen] == "" && hasResults && grid.Suits(f.Heading(grid.Seen), grid.Draws) {
		delete(f.Columns, grid.Seen)
	}
	// Under Out, a sideboard guide may name the cards, or count them as −3.
	_, err := f.Wholes(f.Cells(grid.Cuts), "", 0, metagame.MaxDeckSize)
	isGuide := err != nil && !grid.Cuts.IsName(f.Heading(grid.Cuts))
	if f.options.chosen()[grid.Cuts] == "" && (isGuide || !slices.ContainsFunc(f.Cells(grid.Cuts), grid.IsAmount)) {
		delete(f.Columns, grid.Cuts)
	}
}

// readDecks makes a deck of each name, and keeps its first row.
func (f *field) readDecks() error {
	shares, err := f.rowShares()
	if err != nil {
		return err
	}
	var firstRows []sheet.Row
	var sums []*big.Rat
	var repeated grid.Names
	for i, row := range f.Data {
		name := f.Cell(row, grid.Deck)
		if err := checkShare(name, shares[i]); err != nil {
			return err
		}
		d, isNew := f.names.Add(name.Text)
		if isNew {
			firstRows, sums = append(firstRows, row), append(sums, new(big.Rat))
		} else if err := f.checkRepeat(firstRows[d], row); err != nil {
			return err
		} else {
			repeated.Add(name.Text)
		}
		sums[d].Add(sums[d], shares[i].Value)
	}
	f.Data = firstRows
	switch {
	case len(sums) > metagame.MaxDecks:
		return f.Errorf("there are %d decks, and the limit is %d", len(sums), metagame.MaxDecks)
	case !slices.ContainsFunc(sums, func(sum *big.Rat) bool { return sum.Sign() > 0 }):
		return f.Errorf("no deck has a share above zero; at least one must be played")
	case !f.Has(grid.Share):
		f.Notef("there is no share column, so each of the %s was counted as one entry", number.Count(len(shares), "row"))
		f.WarnOfLookalikes(f.names.List, "decks")
	default:
		f.NoteAny(repeated.List, "the shares of decks that have several rows were added up: %s")
		f.noteTotal(newTally(shares))
	}
	for d, share := range shareFloats(sums) {
		f.decks = append(f.decks, metagame.Deck{Name: f.names.List[d], Share: share})
	}
	return nil
}

// rowShares leaves out the rows that are no deck, and returns the others' shares. In a list of entries each is 1.
func (f *field) rowShares() ([]grid.Amount, error) {
	if !f.Has(grid.Share) {
		f.LeaveOutTotals()
		f.LeaveOut("an entry with no deck", func(row sheet.Row) bool { return grid.IsBlank(f.Cell(row, grid.Deck)) })
		return slices.Repeat([]grid.Amount{{Number: sheet.Number{Value: big.NewRat(1, 1)}}}, len(f.Data)), nil
	}
	if len(f.Data) > 2*metagame.MaxDecks { // which leaves room for a subtotal to each deck
		return nil, f.Errorf("there are %d rows, and the limit is %d decks", len(f.Data), metagame.MaxDecks)
	}
	return f.sharesWithoutTotals()
}

func checkShare(name sheet.Cell, share grid.Amount) error {
	isTiny := share.Float() < 1e-100 && !share.IsZero()
	switch at := share.Cell; {
	case name.Text == "":
		return grid.Unnamed(name, "deck")
	case share.Value == nil:
		return at.Errorf("%s has no share; write one, 0 if nobody plays it, or delete the row", sheet.Quote(name.Text))
	case at.Merged:
		return at.Errorf("this share is merged with the one above, so it could be each row's or their sum; " +
			"give each deck one row and one share")
	case share.Float() > 1e100 || isTiny:
		return at.Errorf("%s is too large or too small for a share; write a percentage or a count", sheet.Quote(at.Text))
	}
	return nil
}

// shareFloats keeps fractions such as 1/3 in their exact ratio. A decimal is taken
// as a float, which drops the noise in an exported 20.499999999999996.
func shareFloats(shares []*big.Rat) []float64 {
	floats := make([]float64, len(shares))
	for d, share := range shares {
		if _, isDecimal := share.FloatPrec(); !isDecimal {
			return number.InProportion(shares)
		}
		floats[d] = number.Float(share)
	}
	return floats
}

// checkRepeat refuses a deck's second row unless it is plainly more of the same deck.
func (f *field) checkRepeat(first, again sheet.Row) error {
	name := f.Cell(again, grid.Deck)
	if f.Has(grid.Share) && (f.HeaderRepeats || first.SameTexts(again)) { // it may have been pasted twice
		return grid.Repeated(name, "the deck "+sheet.Quote(name.Text), first[0].Row)
	}
	for _, role := range []grid.Role{grid.MyWin, grid.Seen, grid.Cuts, grid.Archetype, grid.Max} {
		if cell := f.Cell(again, role); cell.Text != "" && sheet.Key(cell.Text) != sheet.Key(f.Cell(first, role).Text) {
			return cell.Errorf("the deck %s is already in row %d, with another %s; make the two agree, or rename one",
				sheet.Quote(name.Text), first[0].Row, role)
		}
	}
	return nil
}

// noteTotal says so if the shares are not a whole field.
func (f *field) noteTotal(t tally) {
	switch {
	case math.Abs(t.total-100) <= 0.5:
	case t.isCounts():
		f.Notef("the shares sum to %.15g, and were taken as counts and normalised to 100%%", t.total)
	case t.isOverfull():
		f.Warnf("the shares sum to %.5g%% and were normalised to 100%%; if a row is a subtotal, delete it", t.total)
	default:
		f.Notef("the shares sum to %.5g%% and were normalised to 100%%", t.total)
	}
}

var listSeparator = regexp.MustCompile(`\s*[|;,，；、]\s*`)

func splitList(text string) []string {
	return slices.DeleteFunc(listSeparator.Split(text, -1), func(item string) bool { return item == "" })
}

func (f *field) readGroups() {
	for d, cell := range f.Cells(grid.Archetype) {
		for _, name := range splitList(cell.Text) {
			group, isNew := f.groups.Add(name)
			if isNew {
				f.members = append(f.members, nil)
			}
			f.members[group] = slices.Compact(append(f.members[group], d))
		}
	}
}

func (f *field) deckSize() int { return cmp.Or(f.options.DeckSize, metagame.MaxDeckSize) }

func (f *field) readSeen() error {
	seen, err := f.Wholes(f.Cells(grid.Seen), "a number of cards seen", 1, f.deckSize())
	var given []string
	for d, cards := range seen {
		if cards != grid.Absent {
			f.decks[d].Seen, given = cards, append(given, f.decks[d].Name)
		}
	}
	asked, column := fmt.Sprint("seen = ", f.options.Seen), sheet.Quote(f.Heading(grid.Seen))
	switch {
	case f.options.Seen == 0 || len(given) == 0:
	case len(given) == len(f.decks):
		f.Notef("%s changes nothing, since the column %s has a number for every deck; to use it for all, set %s",
			asked, column, f.AdviseColumn(grid.Seen, "none"))
	default:
		f.Notef("%s counts only where the column %s is blank, so not against %s", asked, column, sheet.SomeOf(given))
	}
	return err
}

func (f *field) readCuts() error {
	cuts, err := f.Wholes(f.Cells(grid.Cuts), "a number of cards to take out", 0, f.deckSize())
	for d, most := range cuts {
		if most != grid.Absent {
			f.decks[d].Cuts = cmp.Or(most, metagame.NoCuts)
		}
	}
	return err
}
