package metafile

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gamebook/gamebook/lib/files/internal/grid"
	"github.com/gamebook/gamebook/lib/files/internal/sheet"
)

var (
	category = regexp.MustCompile(`(?i)^(aggro|control|combo|midrange|tempo|ramp|快攻|控制|[组組]合技?|中速)( decks)?$`)
	section  = regexp.MustCompile(`^(AGGRO|CONTROL|COMBO|MIDRANGE|TEMPO|RAMP)$`) // as MTGTop8 heads its decks
)

// sharesWithoutTotals leaves out the rows that their names, or the user, mark as
// totals, and returns the shares of the rest. A row that only adds up like one is an error.
func (f *field) sharesWithoutTotals() ([]grid.Amount, error) {
	stated := grid.NamesOf(f.options.Subtotals)
	known := grid.NamesOf(append(sheet.Texts(f.Cells(grid.Deck)), "none"))
	f.LeaveOut("a total or subtotal", func(row sheet.Row) bool {
		name, number := f.Cell(row, grid.Deck).Text, strconv.Itoa(row[0].Row)
		known.Add(number)
		if name == "" { // the word may stand in the column of ranks
			name = row.Filled()[0].Text
		}
		isStated := stated.Has(number) || stated.Has(name) && !strings.EqualFold(name, "none")
		return isStated || grid.IsTotal(name)
	})
	if missing := slices.DeleteFunc(slices.Clone(stated.List), known.Has); len(missing) > 0 {
		return nil, f.Errorf("no row has the name or number %s, so it cannot be a subtotal", sheet.Quote(missing[0]))
	}
	shares, err := f.Shares(f.Cells(grid.Share))
	if err != nil || len(stated.List) > 0 {
		return shares, err
	}
	marked, err := f.markedSubtotals(newTally(shares))
	if err != nil {
		return nil, err
	}
	f.LeaveOut("a total or subtotal", func(row sheet.Row) bool { return marked[row[0].Row] })
	shares = slices.DeleteFunc(shares, func(a grid.Amount) bool { return marked[a.Cell.Row] })
	if rows := f.possibleSubtotals(newTally(shares)); rows != nil {
		return nil, f.errSubtotals(rows)
	}
	return shares, nil
}

// markedSubtotals returns the numbers of the rows that are marked as sums: those
// with no name, and MTGTop8's sections, whose capitals stand out from the decks
// below them. It is an error if their shares show otherwise.
func (f *field) markedSubtotals(t tally) (map[int]bool, error) {
	names := sheet.Texts(f.Cells(grid.Deck))
	all := strings.Join(names, "")
	hasSections := len(names) > 0 && section.MatchString(names[0]) && all != strings.ToUpper(all)
	marked := map[int]bool{}
	var sections []int
	for i, cell := range f.Cells(grid.Deck) {
		switch {
		case cell.Text == "" && t.run(i, -1) < 2:
			return nil, grid.Unnamed(cell, "deck")
		case cell.Text == "":
			marked[cell.Row] = true
		case hasSections && section.MatchString(cell.Text):
			marked[cell.Row], sections = true, append(sections, i)
		}
	}
	if hasSections && t.sum > 2.1*t.sumOf(sections) { // they must hold the other rows, but for rounding
		return nil, f.errSubtotals(append(sections, f.possibleSubtotals(t)...))
	}
	return marked, nil
}

// possibleSubtotals returns the rows that may sum up others. Shares often add up
// by chance, so a sum counts only with a second sign: such rows are half of the
// table, the row is named like a group, or the table holds more than a field.
func (f *field) possibleSubtotals(t tally) []int {
	members := map[string][]int{} // the rows that have a name in a column other than the deck's
	for i, row := range f.Data {
		for _, cell := range row.Where(grid.IsWord) {
			if key := grid.NameKey(cell.Text); key != grid.NameKey(f.Cell(row, grid.Deck).Text) {
				members[key] = slices.Compact(append(members[key], i))
			}
		}
	}
	var groups, sums []int
	for i, name := range f.Cells(grid.Deck) {
		own := members[grid.NameKey(name.Text)]
		isGroup := len(own) > 0 || category.MatchString(name.Text)
		if isGroup {
			groups = append(groups, i)
		}
		sumsGroup := len(own) > 1 && t.near(t.shares[i], t.sumOf(own), len(own)+1)
		sumsNeighbours := !t.isWhole() && (t.run(i, +1) > 1 || t.run(i, -1) > 1)
		if sumsGroup || sumsNeighbours && (isGroup || t.isOverfull()) {
			sums = append(sums, i)
		}
	}
	for _, rows := range [][]int{t.blocks(+1), t.blocks(-1), groups, t.secondField()} {
		if len(rows) > 1 && !t.isWhole() && t.areHalf(rows) {
			return rows
		}
	}
	return sums
}

func (f *field) errSubtotals(indexes []int) error {
	var rows, numbers []string
	for _, i := range slices.Compact(slices.Sorted(slices.Values(indexes))) {
		name := f.Cell(f.Data[i], grid.Deck)
		rows = append(rows, name.InRow())
		numbers = append(numbers, strconv.Itoa(name.Row))
	}
	advise := func(rows ...string) string {
		return f.Advise("subtotals "+strings.Join(rows, ","), fmt.Sprintf("Subtotals = %#v", rows))
	}
	return f.Errorf("these may be subtotals of other rows, and no decks: %s; leave them out with %s, or keep them with %s",
		sheet.SomeOf(rows), advise(numbers...), advise("none"))
}
