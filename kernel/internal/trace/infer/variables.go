package infer

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/gamebook/gamebook/kernel/internal/trace/history"
)

// variablesType is the Type of the row that withVariables makes up.
const variablesType = "variables"

func (t *table) isOfVariables() bool { return t.root.Type == variablesType }

// withVariables returns a copy of a run with one more table, which has a row for each
// pass of a loop and a column for each plain variable that a loop assigned. The run's own
// changes become its writes, so each gets a cell and its column's name.
func withVariables(run *history.Run) *history.Run {
	extended := *run
	extended.Cells = slices.Clip(run.Cells)
	grid := &history.Row{Type: variablesType, IsMap: true, KeyNames: []string{"", ""}}
	addCell := func(row history.KeyPart, name string, first *history.Value) *cell {
		c := &cell{Row: grid, Key: []history.KeyPart{row, {Value: history.Value{Text: name}, Identity: name}}, First: first}
		extended.Cells = append(extended.Cells, c)
		return c
	}
	var names []string
	owners := map[string]*history.Function{}
	for _, change := range run.Changes {
		function := change.Call.Function
		owners[change.Name] = cmp.Or(owners[change.Name], function)
		if change.Name != "" && owners[change.Name] != function {
			change.Name += " in " + cmp.Or(function.Name, "the cell") // another variable of the same name
		}
		if change.Name != "" && !slices.Contains(names, change.Name) {
			if names = append(names, change.Name); change.Old.Text != "" {
				addCell(history.KeyPart{Value: history.Value{Text: "before"}}, change.Name, &change.Old)
			}
		}
	}
	var writes []*write
	rows := splitWhere(run.Changes, func(x, y *history.Change) bool { return x.Pass != y.Pass })
	for i, changes := range rows {
		pass := changes[0].Pass
		if len(changes) == 1 && changes[0].Name == "" && !assignsIn(run, pass) {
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
		for _, w := range changes {
			if c := cells[w.Name]; c != nil {
				w.Cell, c.Writes, writes = c, append(c.Writes, w), append(writes, w)
			}
		}
	}
	extended.Writes = slices.Concat(run.Writes, writes)
	slices.SortFunc(extended.Writes, func(x, y *write) int { return x.Time - y.Time })
	return &extended
}

// assignsIn reports whether any pass of the same loop statement assigns a variable itself.
func assignsIn(run *history.Run, pass *history.Pass) bool {
	return slices.ContainsFunc(run.Changes, func(change *history.Change) bool {
		return change.Name != "" && change.Pass.Line == pass.Line && change.Call.Function == pass.Call.Function
	})
}
