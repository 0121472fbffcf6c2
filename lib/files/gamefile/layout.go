package gamefile

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"

	"github.com/gamebook/gamebook/lib/files/internal/grid"
	"github.com/gamebook/gamebook/lib/files/internal/sheet"
)

// layout is where the parts of a matrix stand in a sheet.
type layout struct {
	*grid.Grid
	remarks            grid.Remarks
	rowNames, colNames []string
	payoffs            []sheet.Cell // row by row, none empty
}

func isEntry(cell sheet.Cell) bool { return cell.IsNumber() || splitPair(cell) != nil }

func hasEntries(row sheet.Row) bool { return slices.ContainsFunc(row, isEntry) }

func findLayout(s *sheet.Sheet, names Names) (l *layout, err error) {
	end := grid.Width(s.Rows, isEntry)
	if end == 0 {
		last := s.Rows[len(s.Rows)-1]
		_, err := s.Numbers(last[len(last)-1:])
		return nil, fmt.Errorf("%w. No cell holds a payoff", err)
	}
	l = new(layout)
	l.Grid = grid.New(s, &l.remarks)
	l.leaveOutMargins()
	left := end
	for _, row := range l.Data {
		left = min(left, row.Filled()[0].Col-1)
	}
	if names == GuessNames {
		if names, err = l.findNames(left); err != nil {
			return nil, err
		}
	}
	if names == ColNames || names == BothNames {
		l.Header, l.Data = l.Data[0], l.Data[1:]
	}
	if names == RowNames || names == BothNames {
		l.Columns[grid.Deck] = left
		left++
	}
	if len(l.Header) == end-1 && l.Heading(grid.Deck) != "" {
		l.AddCorner()
	}
	return l, l.readCells(left, end)
}

// leaveOutMargins leaves out the titles and footnotes. A row that may be one of
// payoffs stays, so that a damaged row is an error and not a smaller game.
func (l *layout) leaveOutMargins() {
	top, bottom := grid.FirstFullRow(l.Rows, isEntry), len(l.Rows)
	isHeader := !hasEntries(l.Rows[top])
	for i, row := range slices.Backward(l.Rows[:top]) {
		isDetail := isHeader && len(row) == 2 && !isEntry(row[0]) // of an export, such as "Rows,3"
		if hasEntries(row) && !isDetail {
			top = i
		}
	}
	for i := bottom - 1; i > top && len(l.Rows[i].Filled()) == 1 && !hasEntries(l.Rows[i]); i-- {
		if afterBlank := l.Rows[i][0].Row > l.Rows[i-1][0].Row+1; afterBlank {
			bottom = i
		}
	}
	l.NoteLeftOut("a title", l.Rows[:top])
	l.NoteLeftOut("a footnote", l.Rows[bottom:])
	l.Data = l.Rows[top:bottom]
}

// summary matches the totals that people add to a matrix. A plain "min" or "max" could be a strategy.
var summary = regexp.MustCompile(`^(totals?|sum|average|mean|overall|合计|总计|平均|` +
	`(rowmin|col(umn)?max)(imum|ima)?)[:.]*$`)

// readCells reads the names, and the payoffs in the columns from left up to end, but for a last row or column of totals.
func (l *layout) readCells(left, end int) error {
	l.LeaveOut("a total", func(row sheet.Row) bool {
		isLast := len(l.Data) > 1 && row[0] == l.Data[len(l.Data)-1][0]
		return isLast && summary.MatchString(sheet.Key(l.Cell(row, grid.Deck).Text))
	})
	if len(l.Header) > 0 && len(l.Header) < end {
		return l.Header.At(len(l.Header)).Errorf("this column has payoffs but no name")
	}
	if len(l.Data) == 0 || end <= left {
		return l.Errorf("the file holds names but no payoffs")
	}
	end = max(end, len(l.Header), len(slices.MinFunc(l.Data, func(a, b sheet.Row) int { return len(a) - len(b) })))
	width := end
	if last := l.Header.At(end - 1).Text; end-left > 1 && summary.MatchString(sheet.Key(last)) {
		l.Notef("the column %q was left out", last)
		end--
	}
	for j := left; j < end; j++ {
		l.colNames = append(l.colNames, cmp.Or(l.Header.At(j).Text, fmt.Sprint("C", j-left+1)))
	}
	for i, row := range l.Data {
		if afterBlank := i > 0 && row[0].Row > l.Data[i-1][0].Row+1; afterBlank && !hasEntries(row) {
			return row.Filled()[0].Errorf("this row holds no payoff, and seems to start a second table; " +
				"keep one table in the file")
		}
		if last := row[len(row)-1]; last.Col > width {
			return last.Errorf("%s stands past the end of the matrix, which is column %d", sheet.Quote(last.Text), width)
		}
		for j := left; j < end; j++ {
			if row.At(j).Text == "" {
				return row.At(j).Errorf("a payoff is missing: every row needs %d, so write 0 if that is meant", end-left)
			}
		}
		l.rowNames = append(l.rowNames, cmp.Or(l.Cell(row, grid.Deck).Text, fmt.Sprint("R", i+1)))
		l.payoffs = append(l.payoffs, row[left:end]...)
	}
	return nil
}
