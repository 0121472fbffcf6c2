package metafile

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/width"

	"github.com/gamebook/gamebook/lib/metagame"
	"github.com/gamebook/gamebook/lib/sheet"
)

// A List is the cards that a player has now.
type List struct {
	Copies []int // of each of the metagame's cards
	Remarks
}

// An item is one line of a list.
type item struct{ name, copies sheet.Cell }

// ReadList reads a table with columns for card and copies, from the named
// worksheet unless that is empty; or a deck list with lines such as "4 Duress".
// Of a deck list with a sideboard, only the sideboard is read. Every card must
// be one of the metagame's.
func (m *Metagame) ReadList(path, worksheet string) (*List, error) {
	list := &List{Copies: make([]int, len(m.Cards))}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	var data bytes.Buffer
	s, err := sheet.Read(path, io.TeeReader(file, &data), worksheet)
	if err != nil {
		return nil, err
	}
	g := newGrid(s, &list.Remarks)
	items, ok := g.deckList(textLines(data.Bytes(), g.Rows))
	if !ok {
		if items, err = g.listTable(m.columns); err != nil {
			return nil, err
		}
	}
	cells := make([]sheet.Cell, len(items))
	for i, it := range items {
		cells[i] = it.copies
	}
	copies, err := g.wholes(cells, "a number of copies", 0, metagame.MaxSlots)
	if err != nil {
		return nil, err
	}
	var known names
	for _, card := range m.Cards {
		known.add(card.Name)
	}
	for i, it := range items {
		c, err := m.findCard(&known, it.name)
		switch {
		case err != nil:
			return nil, err
		case copies[i] == absent:
			return nil, it.copies.Errorf("%s has no number of copies; write one, or delete the row", quote(it.name.Text))
		case list.Copies[c] > 0:
			g.notef("%s is listed again in row %d, and its copies were added up", quote(it.name.Text), it.name.Row)
		}
		list.Copies[c] += copies[i]
	}
	return list, nil
}

// decoration is what may stand round a card's name: the set and number that
// Arena adds, and the words that name an answer.
var decoration = regexp.MustCompile(`(?i)^answer to | [(\[][0-9a-z]{2,6}[)\]]( \S+)?( \*\w\*)?$`)

func (m *Metagame) findCard(known *names, name sheet.Cell) (int, error) {
	for _, text := range []string{name.Text, decoration.ReplaceAllString(name.Text, "")} {
		if c, ok := known.find(text); ok {
			return c, nil
		}
	}
	if name.Text == "" {
		return 0, name.Errorf("the card has no name; give it one, or delete the row")
	}
	mend := "Mend the name, or add the card to the table of cards, with no deck and no gain if it has none"
	if m.answers {
		mend = "With no table of cards, each card has the name of the deck that it answers"
	}
	return 0, name.Errorf("%s is not one of the cards; %s %s", quote(name.Text), suggest(name.Text, known.list), mend)
}

func (g *grid) listTable(chosen map[Role]string) ([]item, error) {
	// The card column that was chosen is that of the table of cards.
	want := shape{required: []Role{Card, Copies}, chosen: map[Role]string{Copies: chosen[Copies]}}
	if byDeck := (shape{[]Role{Deck, Copies}, nil, want.chosen}); !slices.ContainsFunc(g.Rows, want.heads) && byDeck.heads(g.Rows[0]) {
		want = byDeck
	}
	name := want.required[0]
	if first := filled(g.Rows[0]); len(first) == 2 && isAmount(first[0]) && !isAmount(first[1]) {
		want.chosen = map[Role]string{Copies: fmt.Sprint(first[0].Col), name: fmt.Sprint(first[1].Col)}
	}
	if err := g.arrange(want); err != nil {
		return nil, err
	}
	g.sayColumns()
	g.leaveOutTotals(Against)
	items := make([]item, len(g.rows))
	for i, row := range g.rows {
		items[i] = item{g.cell(row, name), g.cell(row, Copies)}
	}
	return items, nil
}

// textLines returns each row as one cell. From a text file that is the line as
// written, since a card's name may hold a comma or a space.
func textLines(data []byte, rows []sheet.Row) []sheet.Cell {
	whole := map[int]string{}
	if text, _, err := sheet.Decode(data); err == nil && !strings.HasPrefix(text, "PK\x03\x04") {
		// Read again with each line quoted, it is tidied as any cell is.
		quoted := `"` + strings.NewReplacer(`"`, `""`, "\n", "\"\n\"").Replace(text) + `"`
		if lines, err := sheet.Read("", strings.NewReader(quoted), ""); err == nil {
			for _, line := range sheet.Column(lines.Rows, 0) {
				whole[line.Row] = line.Text
			}
		}
	}
	cells := make([]sheet.Cell, len(rows))
	for i, row := range rows {
		parts := filled(row)
		if cells[i] = parts[0]; len(parts) > 1 {
			cells[i].Text = whole[parts[0].Row]
		}
	}
	return cells
}

var (
	copiesFirst = regexp.MustCompile(`(?i)^(?:SB: ?)?(\d+)(?: ?[x×] | |[x×]|张)(\S.*)$`)
	copiesLast  = regexp.MustCompile(`(?i)^([^|]*?[^,;| ])(?: x| ?[×*]| ) ?(\d{1,3})$`)
	sideboard   = regexp.MustCompile(`(?i)^(// ?)?(sideboard|备牌|備牌)( ?\(\d+\))?:?$`)
	section     = regexp.MustCompile(`(?i)^(//|#|(deck|main ?(deck|board)?|companion|commander|about|name .*|套牌|主牌)( ?\(\d+\))?:?$)`)
)

// leastMainDeck is the fewest cards that make the first part of a list a main deck.
const leastMainDeck = 40

// deckList reads lines such as "4 Duress", and reports whether the file is such a list.
func (g *grid) deckList(lines []sheet.Cell) (items []item, ok bool) {
	side := -1 // the first item of the sideboard
	var headings []sheet.Row
	for i, line := range lines {
		text := width.Fold.String(line.Text)
		it := item{line, line}
		if m := copiesFirst.FindStringSubmatch(text); m != nil {
			it.copies.Text, it.name.Text = m[1], m[2]
		} else if m := copiesLast.FindStringSubmatch(text); m != nil {
			it.name.Text, it.copies.Text = m[1], m[2]
		} else if sideboard.MatchString(text) {
			side = len(items)
			continue
		} else if section.MatchString(text) {
			headings = append(headings, sheet.Row{line})
			continue
		} else if it.copies.Text = ""; text == "" || len(items) == 0 {
			return nil, false
		}
		afterGap := i > 0 && line.Row > lines[i-1].Row+1
		if side < 0 && (strings.HasPrefix(strings.ToUpper(text), "SB:") || afterGap && cardsIn(items) >= leastMainDeck) {
			side = len(items)
		}
		items = append(items, it)
	}
	if len(items) == 0 {
		return nil, false
	}
	g.leaveOut(headings, "a heading or remark")
	if side > 0 && side < len(items) {
		g.notef("only the sideboard was read, from row %d", items[side].name.Row)
		items = items[side:]
	}
	return items, true
}

func cardsIn(items []item) (total int) {
	for _, it := range items {
		total += positive(it.copies.Text)
	}
	return total
}
