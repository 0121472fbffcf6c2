package grid

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/gamebook/gamebook/lib/files/internal/sheet"
)

// A Shape is the columns that one kind of table has.
type Shape struct {
	Required []Role // in the order of a file with no header; the last is a number
	Optional []Role
	Chosen   map[Role]string // by the user: a heading, a number from 1, or "none"
}

// Heads reports whether the row has a heading of its own for each required role.
func (s Shape) Heads(row sheet.Row) bool {
	trial := Grid{Header: row, Columns: map[Role]int{}}
	for _, role := range s.Required {
		if found := trial.Candidates(role, s.Chosen[role]); found != nil && IsWord(row.At(found[0])) {
			trial.Columns[role] = found[0]
		}
	}
	return len(trial.Columns) == len(s.Required)
}

// Arrange finds the header, gives the columns their roles, and keeps the rows of data.
func (g *Grid) Arrange(want Shape) error {
	byNumbers := !slices.ContainsFunc(want.Required, func(role Role) bool { return columnNumber(want.Chosen[role]) < 0 })
	at, isHeaded := want.findHeader(g.Rows, byNumbers)
	g.StartAt(at)
	first := g.Header.Filled()
	isNamesThenNumber := len(first) == len(want.Required) && slices.IndexFunc(first, IsAmount) == len(first)-1
	if isData := at == 0 && !isHeaded && isNamesThenNumber || byNumbers && slices.ContainsFunc(first, IsAmount); isData {
		g.Header, g.Data = nil, g.Rows[at:]
		for i, role := range want.Required {
			if want.Chosen[role] == "" {
				g.Columns[role] = first[i].Col - 1
			}
		}
	}
	if err := g.Assign(want); err != nil {
		return err
	}
	return g.TrimRows()
}

// findHeader returns the first row with all the required headings, or else with
// that of the names. Where there is none, it returns the first full row.
func (s Shape) findHeader(rows []sheet.Row, byNumbers bool) (at int, isHeaded bool) {
	for _, shape := range []Shape{s, {Required: s.Required[:1], Chosen: s.Chosen}} {
		if at := slices.IndexFunc(Top(rows), shape.Heads); at >= 0 && !byNumbers {
			return at, true
		}
	}
	return FirstFullRow(rows, IsAmount), false
}

// columnNumber returns the column, counted from 0, that a choice such as "3" names, or −1.
func columnNumber(choice string) int {
	if n, err := strconv.ParseUint(choice, 10, 24); err == nil {
		return int(n) - 1
	}
	return -1
}

// Candidates returns the free columns that have the chosen heading or number. With
// no choice, they are those with the role's own name, or else with its
// other headings, or else with those of a role that stands in for it.
func (g *Grid) Candidates(role Role, choice string) []int {
	if choice != "" {
		found := g.headed(func(heading string) bool { return sheet.Key(heading) == sheet.Key(choice) })
		if col := columnNumber(choice); found == nil && col >= 0 && !g.IsUsed(col) {
			return []int{col}
		}
		return found
	}
	found := g.headed(role.IsName)
	for _, r := range append([]Role{role}, standIns[role]...) {
		if found == nil {
			found = g.headed(r.suits)
		}
	}
	return found
}

// headed returns the free columns whose headings pass a test.
func (g *Grid) headed(test func(heading string) bool) (columns []int) {
	for col, cell := range g.Header {
		if !g.IsUsed(col) && test(cell.Text) {
			columns = append(columns, col)
		}
	}
	return columns
}

// IsUsed reports whether a column has a role.
func (g *Grid) IsUsed(col int) bool {
	return slices.Contains(slices.Collect(maps.Values(g.Columns)), col)
}

// Assign gives columns to the roles that have none: first those that the user chose.
func (g *Grid) Assign(want Shape) error {
	for _, byChoice := range []bool{true, false} {
		for _, role := range slices.Concat(want.Required, want.Optional) {
			choice, required := want.Chosen[role], slices.Contains(want.Required, role)
			declined := strings.EqualFold(choice, "none")
			if role == Share && (declined || g.listsEntries()) {
				required = false // the rows are counted instead
			}
			if g.Has(role) || byChoice != (choice != "") || declined && !required {
				continue
			}
			if err := g.assignRole(role, choice, required); err != nil {
				return err
			}
		}
	}
	return nil
}

func (g *Grid) assignRole(role Role, choice string, required bool) error {
	found := g.Candidates(role, choice)
	if found == nil && choice == "" && required && (role == Deck || role == Card) {
		found = g.namesUnderBlank()
	}
	switch {
	case found == nil && choice != "":
		return g.Errorf("there is no free column %s for %s; %s", sheet.Quote(choice), role, g.ListHeadings())
	case found == nil && required:
		return g.Errorf("found no %s column; %s. Head one %q, or choose one with %s",
			role, g.ListHeadings(), role, g.AdviseColumn(role, "HEADING"))
	case found == nil:
		return nil
	}
	first := found[0]
	if !slices.ContainsFunc(g.Rows, func(row sheet.Row) bool { return first < len(row) }) {
		return g.Errorf("there is no column %d for %s", first+1, role)
	}
	for _, other := range found[1:] {
		if slices.ContainsFunc(g.Data, func(row sheet.Row) bool { return row.At(first).Text != row.At(other).Text }) {
			a, b := g.Header[first], g.Header[other]
			fix := "keep one of the two"
			if slices.Contains(Choosable, role) {
				fix = "choose with " + g.AdviseColumn(role, strconv.Itoa(a.Col)) + " or " + g.AdviseColumn(role, strconv.Itoa(b.Col))
			}
			return g.Errorf("row %d: the %s could be column %d (%s) or column %d (%s); %s",
				a.Row, role, a.Col, sheet.Quote(a.Text), b.Col, sheet.Quote(b.Text), fix)
		}
	}
	g.Columns[role] = first
	return nil
}

// AdviseColumn says how to give a role its column.
func (g *Grid) AdviseColumn(role Role, column string) string {
	return g.Advise(fmt.Sprintf("column %s=%s", role, column), fmt.Sprintf("Columns[%q] = %q", role, column))
}

// namesUnderBlank returns the first column of words that has no heading, as a data frame's index has none.
func (g *Grid) namesUnderBlank() []int {
	if len(g.Data) == 0 {
		return nil
	}
	for col, cell := range g.Data[len(g.Data)/2] { // a middle row holds neither units nor totals
		if IsWord(cell) && g.Header.At(col).Text == "" {
			return []int{col}
		}
	}
	return nil
}

// listsEntries reports whether the rows are a tournament's entries: at least one
// in five repeats a deck, and no second column names an opponent.
func (g *Grid) listsEntries() bool {
	names := sheet.Texts(sheet.Row(g.Cells(Deck)).Filled())
	repeats := len(names) - len(NamesOf(names).List)
	isOfDecks := g.Heading(Deck) != "" && g.Candidates(Opponent, "") == nil
	return isOfDecks && repeats > 0 && 5*repeats >= len(g.Data)
}

// ListHeadings says what the header holds.
func (g *Grid) ListHeadings() string {
	if len(g.Header) == 0 {
		return "the file has no header"
	}
	return fmt.Sprintf("row %d has %s", g.Header[0].Row, quoteAll(g.Header.Filled()))
}

func quoteAll(cells []sheet.Cell) string {
	var texts []string
	for _, cell := range cells {
		texts = append(texts, sheet.Quote(cell.Text))
	}
	return sheet.SomeOf(texts)
}

// SayColumns notes which columns have a role, and which have none.
func (g *Grid) SayColumns() {
	var used []string
	for _, role := range slices.SortedFunc(maps.Keys(g.Columns), func(a, b Role) int { return g.Columns[a] - g.Columns[b] }) {
		if g.Heading(role) == "" {
			used = append(used, fmt.Sprintf("%s = column %d", role, g.Columns[role]+1))
		} else {
			used = append(used, fmt.Sprintf("%s = %s", role, sheet.Quote(g.Heading(role))))
		}
	}
	note := "columns used: " + strings.Join(used, ", ")
	if unused := g.Header.Where(func(c sheet.Cell) bool { return c.Text != "" && !g.IsUsed(c.Col-1) }); len(unused) > 0 {
		note += "; not used: " + quoteAll(unused)
	}
	g.Notef("%s", note)
}
