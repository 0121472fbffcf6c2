package sheet

import (
	"fmt"
	"slices"
)

const maxCells = 2_000_000

// maxColumns counts the empty cells of a row too. A spreadsheet has 16,384.
const maxColumns = 100_000

// Sheet is the rows of a text file or of one worksheet.
type Sheet struct {
	Source
	Name  string   // the file, as errors name it
	Rows  []Row    // at least one, and none is blank
	Notes []string // what was assumed in reading it, for the user to see

	separator rune // 0 in a workbook
}

// Row is the cells of one row, from the first column to its last cell that is
// not empty. Rows of one sheet may differ in length.
type Row []Cell

// At returns the cell in a column, counted from 0. Past the end of the row it
// is an empty cell that still knows its place.
func (r Row) At(col int) Cell {
	if col < len(r) {
		return r[col]
	}
	cell := Cell{Col: col + 1}
	if len(r) > 0 {
		cell.File, cell.Row = r[0].File, r[0].Row
	}
	return cell
}

// Where returns the cells that pass a test.
func (r Row) Where(test func(Cell) bool) []Cell {
	return slices.DeleteFunc(slices.Clone(r), func(c Cell) bool { return !test(c) })
}

// Filled returns the cells that are not empty.
func (r Row) Filled() []Cell { return r.Where(func(c Cell) bool { return c.Text != "" }) }

// Texts returns what the cells say.
func Texts(cells []Cell) (texts []string) {
	for _, cell := range cells {
		texts = append(texts, cell.Text)
	}
	return texts
}

// SameTexts reports whether two rows say the same.
func (r Row) SameTexts(other Row) bool {
	return slices.EqualFunc(r, other, func(a, b Cell) bool { return a.Text == b.Text })
}

// Column returns one cell from each of the rows. Columns count from 0.
func Column(rows []Row, col int) []Cell {
	cells := make([]Cell, len(rows))
	for i, row := range rows {
		cells[i] = row.At(col)
	}
	return cells
}

var errTooManyCells = fmt.Errorf("the table has more than the limit of %d cells", maxCells)

// newRow tidies the fields of a line. A blank line gives an empty Row.
func newRow(file string, line int, fields []string) Row {
	for i, field := range slices.Backward(fields) {
		if Tidy(field) != "" {
			break
		}
		fields = fields[:i]
	}
	row := make(Row, len(fields))
	for i, field := range fields {
		row[i] = Cell{Text: Tidy(field), File: file, Row: line, Col: i + 1}
	}
	return row
}
