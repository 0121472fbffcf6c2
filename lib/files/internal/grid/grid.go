// Package grid finds the meaning in a sheet: which row is the header, what each
// column holds, and which rows are data. It also reads the names and the kinds
// of number that every table of decks has.
package grid

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/gamebook/gamebook/lib/files/internal/sheet"
)

// Remarks are for the user to see.
type Remarks struct{ Notes, Warnings []string }

// A Grid is a sheet whose columns have been given roles.
type Grid struct {
	*sheet.Sheet
	Header  sheet.Row // empty if the file has none
	Data    []sheet.Row
	Columns map[Role]int // counted from 0

	// HeaderRepeats is whether the data came in parts, each under the header: pages, or perhaps several tables.
	HeaderRepeats bool

	remarks *Remarks
}

// New returns a grid with no header and no data yet, which adds to the remarks.
func New(s *sheet.Sheet, remarks *Remarks) *Grid {
	remarks.Notes = append(remarks.Notes, s.Notes...)
	return &Grid{Sheet: s, Columns: map[Role]int{}, remarks: remarks}
}

// Notef remarks on something that was assumed or left out.
func (g *Grid) Notef(format string, args ...any) {
	g.remarks.Notes = append(g.remarks.Notes, g.Name+": "+fmt.Sprintf(format, args...))
}

// Warnf remarks on something that was read, but is doubtful.
func (g *Grid) Warnf(format string, args ...any) {
	g.remarks.Warnings = append(g.remarks.Warnings, g.Name+": "+fmt.Sprintf(format, args...))
}

// NoteAny is Notef for a list, which is the format's last argument. An empty list gets no note.
func (g *Grid) NoteAny(list []string, format string, args ...any) {
	if len(list) > 0 {
		g.Notef(format, append(args, sheet.SomeOf(list))...)
	}
}

// WarnAny is the same for Warnf.
func (g *Grid) WarnAny(list []string, format string, args ...any) {
	if len(list) > 0 {
		g.Warnf(format, append(args, sheet.SomeOf(list))...)
	}
}

// Errorf returns an error that starts with the file's name.
func (g *Grid) Errorf(format string, args ...any) error {
	return fmt.Errorf("%s: %w", g.Name, fmt.Errorf(format, args...))
}

// Has reports whether a role has a column.
func (g *Grid) Has(role Role) bool {
	_, ok := g.Columns[role]
	return ok
}

// Cell returns the row's cell for a role. It is empty if the role has no column.
func (g *Grid) Cell(row sheet.Row, role Role) sheet.Cell {
	if col, ok := g.Columns[role]; ok {
		return row.At(col)
	}
	return sheet.Cell{}
}

// Cells returns a role's cell in each row of data.
func (g *Grid) Cells(role Role) []sheet.Cell {
	cells := make([]sheet.Cell, len(g.Data))
	for i, row := range g.Data {
		cells[i] = g.Cell(row, role)
	}
	return cells
}

// Heading returns the text above a role's column.
func (g *Grid) Heading(role Role) string { return g.Cell(g.Header, role).Text }

// AddCorner mends a header that has no cell above the rows' names, as R writes it.
func (g *Grid) AddCorner() {
	corner := g.Cell(g.Header, Deck)
	corner.Text = ""
	g.Header = slices.Insert(slices.Clone(g.Header), g.Columns[Deck], corner)
	g.Notef("the header has no corner, so its names were moved one column to the right")
}

// LeaveOut removes the rows of data that pass a test, with a note of what they were taken for.
func (g *Grid) LeaveOut(as string, test func(sheet.Row) bool) {
	g.NoteLeftOut(as, slices.DeleteFunc(slices.Clone(g.Data), func(row sheet.Row) bool { return !test(row) }))
	g.Data = slices.DeleteFunc(slices.Clone(g.Data), test)
}

// NoteLeftOut says what some rows were taken for, if there are any.
func (g *Grid) NoteLeftOut(as string, rows []sheet.Row) {
	var names []string
	for _, row := range rows {
		names = append(names, row.Filled()[0].InRow())
	}
	g.NoteAny(names, "left out as %s: %s", as)
}

// LeaveOutTotals leaves out the rows that start with Total, unless they are against something.
func (g *Grid) LeaveOutTotals() {
	g.LeaveOut("a total", func(row sheet.Row) bool {
		return IsTotal(row.Filled()[0].Text) && g.Cell(row, Against).Text == ""
	})
}

var (
	remark = regexp.MustCompile(`(?i)^(#|//|\*|(sources?|notes?|data|updated|generated|exported|page|end of)\b|` +
		`注|备注|来源|数据|\(?\d+ (rows?|records?)\b)|[:：] ?\S|(\S+ ){6}`)
	unit = regexp.MustCompile(`(?i)^([(\[（]\D*[)\]）]|[%％#]|-+|percent|cards|copies|points)$`)
)

// isRemark reports whether a row is a comment, or a footnote: a sentence that stands alone.
func isRemark(row sheet.Row) bool {
	cells := row.Filled()
	isComment := strings.HasPrefix(cells[0].Text, "# ") && !slices.ContainsFunc(cells, IsAmount)
	return isComment || len(cells) == 1 && remark.MatchString(cells[0].Text)
}

// isUnits reports whether a row holds only units, such as (%).
func isUnits(row sheet.Row) bool {
	return !slices.ContainsFunc(row.Filled(), func(c sheet.Cell) bool { return !c.Merged && !unit.MatchString(c.Text) })
}

// TrimRows leaves out remarks and repeats of the header, and refuses a row whose cells have slipped.
func (g *Grid) TrimRows() error {
	first := g.Data[:min(1, len(g.Data))]
	g.LeaveOut("a remark", func(row sheet.Row) bool { return isRemark(row) || row[0] == first[0][0] && isUnits(row) })
	g.HeaderRepeats = slices.ContainsFunc(g.Data, g.Header.SameTexts)
	g.LeaveOut("a repeat of the header", g.Header.SameTexts)
	if len(g.Data) == 0 {
		return g.Errorf("there are no rows under the header")
	}
	width := len(g.Header)
	if width == 0 {
		width = len(g.Data[0])
	}
	for _, col := range g.Columns {
		width = max(width, col+1)
	}
	for _, row := range g.Data {
		if extra := row.At(width); IsAmount(extra) {
			return extra.Errorf("%s is under no heading; if a name or number in this row holds a comma or a space, "+
				"put it in quotes, and otherwise give the column a heading", sheet.Quote(extra.Text))
		}
	}
	return nil
}

// Repeated is the error for something that an earlier row already gave.
func Repeated(at sheet.Cell, what string, firstRow int) error {
	return at.Errorf("%s is already in row %d; keep one of the two, and of several tables keep one", what, firstRow)
}

// Unnamed is the error for a deck or a card whose name is blank.
func Unnamed(at sheet.Cell, what string) error {
	return at.Errorf("the %s has no name; give it one, or delete the row", what)
}
