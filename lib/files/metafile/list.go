package metafile

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/gamebook/gamebook/lib/files/internal/grid"
	"github.com/gamebook/gamebook/lib/files/internal/sheet"
	"github.com/gamebook/gamebook/lib/metagame"
)

// A List is the cards that a player has now.
type List struct {
	Copies  []int          // of each of the metagame's cards
	Unrated map[string]int // the copies of other cards, which gain nothing
	Remarks
}

// ReadList reads a table with columns for card and copies, from the named
// worksheet unless that is empty; a deck list with lines such as "4 Duress"; or
// an MTGO .dek file. Of a list with a sideboard, only the sideboard is read. A
// card that is not one of the metagame's gets a warning, and a near miss of a
// name is an error.
func (m *Metagame) ReadList(path, worksheet string) (*List, error) {
	list := &List{Copies: make([]int, len(m.Cards)), Unrated: map[string]int{}}
	g, err := readListTable(m.options.source(path, worksheet), m.options.chosen(), &list.Remarks)
	if err != nil {
		return nil, err
	}
	if len(g.Data) == 0 {
		return nil, g.Errorf(`found no cards; write lines such as "4 Duress"`)
	}
	isMain := func(row sheet.Row) bool { return !saysSideboard.MatchString(g.Cell(row, grid.Sideboard).Text) }
	if side := slices.DeleteFunc(slices.Clone(g.Data), isMain); len(side) > 0 && len(side) < len(g.Data) {
		g.Notef("only the sideboard was read, from row %d", side[0][0].Row)
		g.Data = side
	}
	copies, err := g.Wholes(g.Cells(grid.Copies), "a number of copies", 0, metagame.MaxSlots)
	if err != nil {
		return nil, err
	}
	var known grid.Names
	for _, card := range m.Cards {
		known.Add(card.Name)
	}
	for i, name := range g.Cells(grid.Card) {
		c, err := m.findCard(&known, name)
		switch {
		case err != nil:
			return nil, err
		case copies[i] == grid.Absent:
			return nil, name.Errorf("%s has no number of copies; write one, or delete the row", sheet.Quote(name.Text))
		case c == grid.Absent:
			list.Unrated[decoration.ReplaceAllString(name.Text, "")] += copies[i]
			continue
		case list.Copies[c] > 0:
			g.Notef("%s is listed again in row %d, and its copies were added up", sheet.Quote(name.Text), name.Row)
		}
		list.Copies[c] += copies[i]
	}
	g.WarnAny(slices.Sorted(maps.Keys(list.Unrated)), "these are not in the table of cards, so they gain nothing: %s")
	return list, nil
}

var saysSideboard = regexp.MustCompile(`(?i)^(yes|y|true|1|x|side(board)?|sb|是|备牌|備牌)$`)

// decoration is what may stand round a card's name: the set, number, finish and
// tags that Arena, Archidekt and Forge add, and the words that name an answer.
var decoration = regexp.MustCompile(`(?i)^answer to |\|.*| \([0-9a-z]{2,6}\)( [^\s\[]+)?( \*\w\*)?( [\[^#].*)?$| \[.*$`)

// findCard returns the card's number, or absent if it has no gains.
func (m *Metagame) findCard(known *grid.Names, name sheet.Cell) (int, error) {
	if name.Text == "" {
		return 0, grid.Unnamed(name, "card")
	}
	plain := decoration.ReplaceAllString(name.Text, "")
	for _, text := range []string{name.Text, plain} {
		if c, ok := known.Find(text); ok {
			return c, nil
		}
	}
	// Some exports give only the first half of a card with two.
	front := func(name string) string { return strings.Split(grid.NameKey(name), "/")[0] }
	isHalf := func(card string) bool {
		return front(card) == grid.NameKey(plain) || grid.NameKey(card) == front(plain)
	}
	if c := slices.IndexFunc(known.List, isHalf); c >= 0 {
		return c, nil
	}
	advice := "Fix the name, or add the card to the table of cards, with no deck and no gain if it has none"
	if m.answers {
		advice = "With no table of cards, each card has the name of the deck that it answers"
	} else if _, slip := grid.NearMiss(plain, known.List); !slip {
		return grid.Absent, nil
	}
	return 0, name.Errorf("%s is not one of the cards; %s %s",
		sheet.Quote(name.Text), grid.Suggest(plain, known.List), advice)
}
