package metafile

import (
	"encoding/xml"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"github.com/gamebook/gamebook/internal/number"
	"github.com/gamebook/gamebook/lib/files/internal/grid"
	"github.com/gamebook/gamebook/lib/files/internal/sheet"
)

// readListTable reads a list of any form as a table of cards, copies and whether they are in the sideboard.
func readListTable(source sheet.Source, chosen map[grid.Role]string, remarks *Remarks) (*grid.Grid, error) {
	file, err := source.Open()
	if err != nil {
		return nil, err
	}
	s, err := file.Table()
	if err != nil {
		return nil, err
	}
	g := grid.New(s, (*grid.Remarks)(remarks))
	for _, name := range []grid.Role{grid.Card, grid.Deck} { // with no table of cards, each is named after a deck
		want := grid.Shape{
			Required: []grid.Role{name, grid.Copies},
			Optional: []grid.Role{grid.Sideboard},
			Chosen:   map[grid.Role]string{grid.Copies: chosen[grid.Copies]},
		}
		if slices.ContainsFunc(grid.Top(g.Rows), want.Heads) {
			return g, readHeaded(g, want)
		}
	}
	g.Columns = map[grid.Role]int{grid.Card: 0, grid.Copies: 1, grid.Sideboard: 2}
	if strings.HasPrefix(strings.TrimSpace(file.Text), "<") {
		return g, readXML(g, file.Text)
	}
	readLines(g, strings.Split(file.Text, "\n"))
	return g, nil
}

func readHeaded(g *grid.Grid, want grid.Shape) error {
	if err := g.Arrange(want); err != nil {
		return err
	}
	if slices.ContainsFunc(g.Cells(grid.Sideboard), func(c sheet.Cell) bool { return countIn(c.Text) > 1 }) {
		delete(g.Columns, grid.Sideboard) // it holds counts, not yes or no
	}
	g.SayColumns()
	g.LeaveOutTotals()
	g.Columns[grid.Card] = g.Columns[want.Required[0]]
	return nil
}

// readXML reads the cards of an MTGO .dek file. Each counts as a row.
func readXML(g *grid.Grid, text string) error {
	decoder := xml.NewDecoder(strings.NewReader(text))
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	var deck struct {
		Cards []struct {
			Name, Quantity, Sideboard string `xml:",attr"`
		}
	}
	if err := decoder.Decode(&deck); err != nil {
		return g.Errorf("%w", err)
	}
	for i, card := range deck.Cards {
		at := sheet.Cell{File: g.Name, Row: i + 1, Col: 1}
		g.Data = append(g.Data, sheet.Row{at.With(card.Name), at.With(card.Quantity), at.With(card.Sideboard)})
	}
	return nil
}

// countIn is 0 for a text that is no count.
func countIn(text string) int {
	count, _ := number.ParseCount(text)
	return count
}

var (
	copiesFirst = regexp.MustCompile(`(?i)^(?:SB: ?)?(\d+)(?: ?[x×] | |[x×]|张)(\S.*)$`)
	copiesLast  = regexp.MustCompile(`(?i)^([^|]*?[^,;| ])(?: x| ?[×*]| ) ?(\d{1,3})$`)
	sideboard   = regexp.MustCompile(`(?i)^(// ?|#+ ?|\[)?(sideboard|备牌|備牌)( ?\(\d+\))?[:\]]?$`)
	otherPart   = regexp.MustCompile(`(?i)^(// ?|#+ ?|\[)?(deck|main ?(deck|board)?|maybe ?board|considering|` +
		`companion|commander|about|metadata|套牌|主牌)( ?\(\d+\))?[:\]]?$`)
	comment = regexp.MustCompile(`(?i)^(//|#|name |[\w ]+=|total \d+$)`)
	sideTag = regexp.MustCompile(`(?i)^SB:|\[[^\]]*\bsideboard\b[^\]]*\]`)
)

// lineOf returns a row as one cell. A row of a name and a number is the two with a
// space between. Any other is the line as written, since a name may hold a comma.
func lineOf(row sheet.Row, lines []string) sheet.Cell {
	cells := row.Filled()
	isPair := len(cells) == 2 && cells[0].IsNumber() != cells[1].IsNumber()
	if isWorkbook := lines[0] == "" && len(lines) == 1; isPair || isWorkbook || len(cells) == 1 {
		return cells[0].With(strings.Join(sheet.Texts(cells), " "))
	}
	return cells[0].With(sheet.Tidy(lines[row[0].Row-1]))
}

// readLines reads lines such as "4 Duress". Where nothing marks the
// sideboard, it follows a blank line that comes after a main deck's 40 cards.
func readLines(g *grid.Grid, lines []string) {
	const leastMainDeck = 40
	marked := slices.ContainsFunc(g.Rows, func(row sheet.Row) bool {
		text := lineOf(row, lines).Text
		return sideboard.MatchString(text) || sideTag.MatchString(text)
	})
	inSide, cards := false, 0
	var remarks []sheet.Row
	for i, row := range g.Rows {
		line := lineOf(row, lines)
		text := width.Fold.String(line.Text)
		name, copies := line.Text, ""
		first, last := copiesFirst.FindStringSubmatch(text), copiesLast.FindStringSubmatch(text)
		switch {
		case first != nil:
			copies, name = first[1], first[2]
		case sideboard.MatchString(text), otherPart.MatchString(text):
			inSide = sideboard.MatchString(text)
			continue
		case comment.MatchString(text):
			remarks = append(remarks, sheet.Row{line})
			continue
		case last != nil:
			name, copies = last[1], last[2]
		}
		afterMainDeck := cards >= leastMainDeck && line.Row > g.Rows[i-1][0].Row+1
		inSide = inSide || !marked && afterMainDeck
		inSideboard := strconv.FormatBool(inSide || sideTag.MatchString(text))
		g.Data = append(g.Data, sheet.Row{line.With(name), line.With(copies), line.With(inSideboard)})
		cards += countIn(copies)
	}
	g.NoteLeftOut("a heading or remark", remarks)
}
