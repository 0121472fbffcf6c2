package infer

import (
	"slices"
	"strconv"

	"github.com/gamebook/gamebook/kernel/internal/trace/history"
)

// variablesType is the Type of the row that withVariables makes up.
const variablesType = "variables"

func (t *table) isOfVariables() bool { return t.root.Type == variablesType }

// withVariables returns a copy of a run with one more table, which has a row for each pass of a
// loop and a column for each plain variable that a loop assigned. It is of the function that was
// the last to assign one, as a helper's loops would come between those of its caller.
func withVariables(run *history.Run) *history.Run {
	var last *history.Function
	for _, change := range run.Changes {
		if change.Name != "" {
			last = change.Call.Function
		}
	}
	changes := without(run.Changes, func(change *history.Change) bool { return change.Call.Function != last })
	extended := *run
	extended.Cells = slices.Clip(run.Cells)
	grid := &history.Row{Type: variablesType, IsMap: true, KeyNames: []string{"", ""}}
	addCell := func(row history.KeyPart, name string, first *history.Value) *cell {
		c := &cell{Row: grid, Key: []history.KeyPart{row, {Value: history.Value{Text: name}, Identity: name}}, First: first}
		extended.Cells = append(extended.Cells, c)
		return c
	}
	var names []string
	assigning := map[int]bool{} // the lines of the loops that assign a variable themselves
	for _, change := range changes {
		assigning[change.Pass.Line] = assigning[change.Pass.Line] || change.Name != ""
		if change.Name != "" && !slices.Contains(names, change.Name) {
			if names = append(names, change.Name); change.Old.Text != "" {
				addCell(history.KeyPart{Value: history.Value{Text: "before"}}, change.Name, &change.Old)
			}
		}
	}
	var writes []*write
	for i, inPass := range splitWhere(changes, func(x, y *history.Change) bool { return x.Pass != y.Pass }) {
		pass := inPass[0].Pass
		if !assigning[pass.Line] {
			continue
		}
		row := history.KeyPart{Value: history.Value{Text: labelOf(pass)}, Identity: strconv.Itoa(i)}
		if pass.Outer != nil && pass.Outer.Call == pass.Call {
			row.Text = labelOf(pass.Outer) + ", " + row.Text
		}
		cells := map[string]*cell{}
		for _, name := range names {
			cells[name] = addCell(row, name, &history.Value{})
		}
		for _, w := range inPass {
			if c := cells[w.Name]; c != nil {
				w.Cell, c.Writes, writes = c, append(c.Writes, w), append(writes, w)
			}
		}
	}
	extended.Writes = slices.Concat(run.Writes, writes)
	slices.SortFunc(extended.Writes, func(x, y *write) int { return x.Time - y.Time })
	return &extended
}
