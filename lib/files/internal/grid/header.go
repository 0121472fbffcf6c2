package grid

import (
	"slices"
	"strconv"

	"github.com/gamebook/gamebook/lib/files/internal/sheet"
)

// Top returns the rows among which a header is looked for.
func Top(rows []sheet.Row) []sheet.Row { return rows[:min(len(rows), 50)] }

// StartAt takes a row for the header, and those below it for data.
func (g *Grid) StartAt(header int) {
	g.NoteLeftOut("above the header", g.Rows[:header])
	g.Header, g.Data = g.Rows[header], g.Rows[header+1:]
}

// Width returns the column, counted from 1, in which the rows' numbers end. It is
// the median, so that a damaged row does not move it, and 0 if there are no numbers.
func Width(rows []sheet.Row, isNumber func(sheet.Cell) bool) int {
	var ends []int
	for _, row := range rows {
		for _, cell := range slices.Backward(row) {
			if isNumber(cell) {
				ends = append(ends, cell.Col)
				break
			}
		}
	}
	if len(ends) == 0 {
		return 0
	}
	slices.Sort(ends)
	return ends[len(ends)/2]
}

// FirstFullRow returns the index of the row where a matrix starts: the first that is as
// wide as its numbers. A header may lack its corner, as R writes it. A wide title is
// known by the full row of names below it, which is after a blank line, longer, or has fewer gaps.
func FirstFullRow(rows []sheet.Row, isNumber func(sheet.Cell) bool) int {
	width := Width(rows, isNumber)
	isNames := func(row sheet.Row) bool { return len(row.Filled()) > 1 && !slices.ContainsFunc(row, isNumber) }
	for i, row := range Top(rows) {
		next := rows[min(i+1, len(rows)-1)]
		standsApart := next[0].Row > row[0].Row+1 || len(row) < len(next) || len(row.Filled())+1 < len(next.Filled())
		isTitle := standsApart && len(next.Where(IsWord)) >= width-1 && isNames(next)
		isAboveNamedRow := len(next) > len(row) && slices.IndexFunc(next.Filled(), isNumber) > 0
		lacksCorner := len(row) == width-1 && isNames(row) && isAboveNamedRow
		if len(row) >= width && !isTitle || lacksCorner {
			return i
		}
	}
	return 0
}

// ChooseTable keeps, of a sheet with several tables, the one that fits. Fits is
// given a table from its header down.
func (g *Grid) ChooseTable(what string, fits func(rows []sheet.Row) bool) error {
	tables := splitTables(g.Rows)
	one := *g.Sheet
	var starts []string
	for _, rows := range tables {
		if len(tables) > 1 && fits(rows) {
			one.Rows, starts = rows, append(starts, strconv.Itoa(rows[0][0].Row))
		}
	}
	if len(starts) > 1 {
		return g.Errorf("there are several tables of %s, at rows %s; keep one in the file", what, sheet.SomeOf(starts))
	}
	if len(starts) == 1 {
		g.Sheet = &one
		end := one.Rows[len(one.Rows)-1][0].Row
		g.Notef("there are %d tables, and the one in rows %s to %d was read", len(tables), starts[0], end)
	}
	return nil
}

// splitTables cuts rows where a blank line, and perhaps a title, is followed by
// a new header. Titles are dropped.
func splitTables(rows []sheet.Row) (tables [][]sheet.Row) {
	start, end, afterBlank := -1, 0, true // the table so far is rows[start:end]
	for i, row := range rows {
		afterBlank = afterBlank || row[0].Row > rows[i-1][0].Row+1
		if isTitle := afterBlank && len(row.Filled()) == 1; isTitle {
			continue
		}
		if start < 0 {
			start = i
		} else if afterBlank && i+1 < len(rows) && startsTable(row, rows[i+1]) && !row.SameTexts(rows[start]) {
			tables, start = append(tables, rows[start:end]), i
		}
		end, afterBlank = i+1, false
	}
	return append(tables, rows[max(start, 0):])
}

// startsTable is strict, so that a damaged row of data is an error and not the end of its table.
func startsTable(row, next sheet.Row) bool {
	if slices.ContainsFunc(row, IsResult) || !slices.ContainsFunc(next, IsResult) {
		return false
	}
	words := NamesOf(sheet.Texts(row.Where(IsWord))).List
	hasCorner := row[0].Text == "" && next[0].Text != ""
	hasHeading := slices.ContainsFunc(words, func(word string) bool { return Suits(word, Choosable...) })
	return len(words) > 2 || hasCorner || hasHeading
}
