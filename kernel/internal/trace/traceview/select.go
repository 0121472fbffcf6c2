package traceview

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gamebook/gamebook/internal/number"
	"github.com/gamebook/gamebook/internal/record"
)

// Apply puts the options into a record. It fails if they name what is not there.
func (o Options) Apply(r *record.Record) error {
	r.Options = o.Options
	recurs := func(call record.Call) bool { return call.Parent >= 0 && r.Calls[call.Parent].Func == call.Func }
	for _, name := range o.Names {
		tables, function := tablesCalled(r, name), name[strings.LastIndexByte(name, '.')+1:] // a method may come with its type
		r.Options.Tables = append(r.Options.Tables, tables...)
		if slices.ContainsFunc(r.Calls, func(call record.Call) bool { return call.Func == function }) {
			r.Options.Funcs = append(r.Options.Funcs, function)
		} else if tables == nil && (len(r.Tables) > 0 || slices.ContainsFunc(r.Calls, recurs)) {
			return fmt.Errorf("the trace has no table or recursive function called %s; it has %s", name, contents(r))
		} else if tables == nil { // the name may be right, and the input a base case
			r.Notes = append(r.Notes, fmt.Sprintf("No table or recursion was recorded, so %s is not drawn.", name))
		}
	}
	return nil
}

// tablesCalled takes memo for s.memo too, and any name that a write used.
func tablesCalled(r *record.Record, name string) (tables []int) {
	for i, table := range r.Tables {
		usesName := func(w record.Write) bool { return w.Cell.Table == i && strings.HasPrefix(w.Spelt, name+"[") }
		if strings.Contains("."+table.Name+".", "."+name+".") || slices.ContainsFunc(r.Writes, usesName) {
			tables = append(tables, i)
		}
	}
	return tables
}

func contents(r *record.Record) string {
	var names []string
	for _, table := range r.Tables {
		names = append(names, "table "+table.Name)
	}
	for _, call := range r.Calls {
		names = append(names, "function "+call.Func)
	}
	slices.Sort(names)
	return strings.Join(slices.Compact(names), ", ")
}

// NothingToDraw says why a record is empty.
const NothingToDraw = "Nothing to draw: no function of the notebook was called, no element of a slice, array or map " +
	"was assigned, and no loop changed a variable. Code in a library is not traced. Nor is a function that a call " +
	"made in an earlier cell, as in f = memoize(…): move that line into this cell."

// AddNotes says what was left out of the record.
func AddNotes(r *record.Record) {
	if omitted := r.TotalCalls - len(r.Calls); omitted > 0 {
		r.Notes = append(r.Notes, fmt.Sprintf("Of the %s calls, %s were left out of the record.",
			number.Commas(r.TotalCalls), number.Commas(omitted)))
	}
	if r.Incomplete && r.Ending == record.Finished {
		r.Notes = append(r.Notes, "The run was too long to record to its end, so no solution is marked. Try a smaller input.")
	}
}
