package infer

import (
	"cmp"
	"fmt"
	"slices"
	"sort"

	"github.com/gamebook/gamebook/kernel/internal/trace/history"
)

// A table is the cells at one depth under one outermost row.
type table struct {
	tableKey
	number int
	name   string
	model  *write // whose spelling names it and its axes
	cells  []*cell
	writes []*write
	axes   []*axis
	sweeps []sweep // nil if it is drawn once
	weight int     // of its values that were worked out; one that was only tested for counts half
	joined bool    // of rows that take turns, such as prev and cur
	readAs string  // the name by which one turn reads another
	isCopy bool    // one of several boards with one name
	// refilled means that some cell got a value, and another one later.
	refilled bool
}

type tableKey struct {
	root   *history.Row
	fields string
	depth  int
}

func keyOf(c *cell) tableKey {
	path := c.Path()
	key := tableKey{root: path[0].Row, depth: len(path)}
	for _, step := range path {
		key.fields += step.Field
	}
	return key
}

// findTables chooses a depth for a container of containers. If elements of the inner
// ones are assigned, those are the cells, and "t[i] = row" only builds the table. If
// they are only appended to, each is one value, like a path in a memo.
func (s *analysis) findTables(scratch map[tableKey]bool) {
	holdsCells := map[tableKey]bool{}
	for _, w := range s.Writes {
		if home := w.Cell.Row.Home; home != nil && !w.Appended && !w.Declined {
			for _, outer := range home.Path() {
				holdsCells[keyOf(outer)] = true
			}
		}
	}
	byKey := map[tableKey]*table{}
	for _, w := range s.Writes {
		key, home := keyOf(w.Cell), w.Cell.Row.Home
		isInValue := home != nil && len(home.Writes) > 0 && !holdsCells[keyOf(home)]
		if byKey[key] == nil && !w.Declined && !holdsCells[key] && !isInValue && !scratch[key] {
			byKey[key] = &table{tableKey: key}
			s.tables = append(s.tables, byKey[key])
		}
	}
	for _, c := range s.Cells {
		if t := byKey[keyOf(c)]; t != nil {
			s.tableOf[c], t.cells = t, append(t.cells, c)
		}
	}
	for _, w := range s.Writes {
		if t := s.tableOf[w.Cell]; t != nil {
			s.writeNumber[w], s.writes, t.writes = len(s.writes), append(s.writes, w), append(t.writes, w)
		}
	}
}

// namesakes groups the tables that have one name and shape, in the order of their first writes.
func (s *analysis) namesakes() (groups [][]*table) {
	numbers := map[string]int{}
	for _, t := range s.tables {
		key := t.name + " " + t.shape()
		if _, seen := numbers[key]; !seen {
			numbers[key], groups = len(groups), append(groups, nil)
		}
		groups[numbers[key]] = append(groups[numbers[key]], t)
	}
	return groups
}

func (t *table) lastWrite() *write { return t.writes[len(t.writes)-1] }

func (t *table) shape() string { return fmt.Sprint(t.root.Type, t.depth, t.fields) }

// eachRead visits the cells that the writes to a table came from.
func (s *analysis) eachRead(t *table, visit func(w *write, x *ref)) {
	for _, w := range t.writes {
		for _, x := range s.steps[w].from {
			if x.cell != nil {
				visit(w, x)
			}
		}
	}
}

// findScratch returns the containers whose values are followed as through variables. Some are
// lists that one row cannot show, such as a queue or a heap. The others are made again and again,
// each for one recursive call, or to hold the candidates for a value of another table.
func (s *analysis) findScratch() map[tableKey]bool {
	readsItself, feedsAnother, isDisturbedList := map[string]bool{}, map[string]bool{}, map[string]bool{}
	for _, t := range s.tables {
		if slices.ContainsFunc(t.writes, func(w *write) bool { return w.Appended && w.Cell.Row.Disturbed }) {
			isDisturbedList[t.name+t.fields] = true
		}
		s.eachRead(t, func(w *write, x *ref) {
			if name := s.tableOf[x.cell].name; name == t.name {
				readsItself[name] = readsItself[name] || x.cell != w.Cell
			} else {
				feedsAnother[name] = true
			}
		})
	}
	isOneCalls := func(t *table) bool {
		owner := t.writes[0].Call.InTree()
		return owner != nil && !slices.ContainsFunc(t.writes, func(w *write) bool { return w.Call.InTree() != owner })
	}
	scratch := map[tableKey]bool{}
	for _, group := range s.namesakes() {
		name := group[0].name
		isLocal := slices.ContainsFunc(group, isOneCalls) && !s.positions[group[0].root] || feedsAnother[name] && !readsItself[name]
		isScratch := len(group) > 1 && isLocal || isDisturbedList[name+group[0].fields]
		if isScratch && !slices.Contains(s.Named, name) {
			for _, t := range group {
				scratch[t.tableKey] = true
			}
		}
	}
	return scratch
}

// findPositions returns the outermost rows that a search changes and changes back,
// such as a board or a path. A cache only fills up.
func findPositions(run *history.Run) map[*history.Row]bool {
	positions := map[*history.Row]bool{}
	for _, w := range run.Writes {
		c, previous := w.Call.InTree(), writeBefore(w.Cell, w.Time)
		if w.Declined || c == nil || previous == nil {
			continue
		}
		isResult := w.New.Text != "" && w.New.Text == c.Result().Value.Text
		undoes := previous.Call.InTree() == c && w.New.Text != w.Old.Text && w.New.Text == previous.Old.Text && !isResult
		if undoes || w.Appended && w.Cell.Row.Home == nil {
			positions[w.Cell.Path()[0].Row] = true
		}
	}
	return positions
}

func (s *analysis) inPosition(c *cell) bool {
	return len(s.positions) > 0 && s.positions[c.Path()[0].Row]
}

// writeBefore returns the last write to a cell before some time, or nil.
func writeBefore(c *cell, time int) *write {
	if count := sort.Search(len(c.Writes), func(i int) bool { return c.Writes[i].Time >= time }); count > 0 {
		return c.Writes[count-1]
	}
	return nil
}

// valueAt has no text if the cell did not exist, or is not known.
func valueAt(c *cell, time int) history.Value {
	if w := writeBefore(c, time); w != nil {
		return w.New
	}
	return *cmp.Or(c.First, &history.Value{})
}

// rank puts first the tables with the most values that were worked out.
func (s *analysis) rank() {
	slices.SortStableFunc(s.tables, func(x, y *table) int {
		return cmp.Or(y.weight-x.weight, len(y.writes)-len(x.writes))
	})
	for i, t := range s.tables {
		t.number = i
	}
}

// chooseView marks as minor all but the tables that the solution or the walk goes through, the
// first that holds answers, a search's board, and those that their values came from. A search's
// lists hold no answers, but are what there is to see if its calls return nothing. One copy of
// a board among several would be taken for the one in use, so none is drawn.
func (s *analysis) chooseView() {
	const most = 4
	var drawn, settled []*table
	draw := func(t *table) {
		switch {
		case len(drawn) == most || t.isCopy || slices.Contains(settled, t):
			return
		case slices.ContainsFunc(t.writes, func(w *write) bool { return w.Cell.Row.Disturbed }):
			note := t.name + " also changed in ways that are not followed, so it is drawn only if you name it."
			s.record.Notes = append(s.record.Notes, note)
		default:
			drawn, s.record.Tables[t.number].Minor = append(drawn, t), false
		}
		settled = append(settled, t)
	}
	for _, x := range slices.Concat(s.record.Solution, s.record.Walk) {
		if x.Cell != nil {
			draw(s.tables[x.Cell.Table])
		}
	}
	returnNothing := !slices.ContainsFunc(s.calls, func(c *call) bool { return len(c.Results) > 0 })
	hasAnswers := false
	for _, t := range s.tables {
		holdsAnswers := !t.isOfVariables() && !s.positions[t.root] && (len(s.calls) == 0 || t.weight > 0 || !t.writes[0].Appended)
		isSearched := s.positions[t.root] || returnNothing && t.lastWrite().Call.InTree() != nil
		if holdsAnswers && !hasAnswers || isSearched || t.isOfVariables() {
			draw(t)
		}
		hasAnswers = hasAnswers || holdsAnswers && slices.Contains(drawn, t)
	}
	for i := 0; i < len(drawn); i++ {
		s.eachRead(drawn[i], func(_ *write, x *ref) { draw(s.tableOf[x.cell]) })
	}
}

// wasEarly reports whether x read a cell that held no answer yet, and got one later. In a table
// that is refilled, every value but the last is like that. What a statement had put there is
// no answer only if the reader's own cell began with the same.
func (s *analysis) wasEarly(x *ref, reader *write) bool {
	t := s.tableOf[x.cell]
	heldData := x.cell.First != nil && !x.cell.FirstZero
	if x.write != nil {
		heldData = !slices.ContainsFunc(reader.Cell.Writes, func(w *write) bool { return w.Old.Text == x.value.Text })
	}
	if t.refilled || t.sweeps != nil || heldData || s.isDerived(x.write) {
		return false
	}
	return slices.ContainsFunc(x.cell.Writes, func(w *write) bool {
		// A constant that replaces another is a reset, as for a judge's next test case.
		fills := s.isDerived(w) || x.write == nil && w.New.Text != x.value.Text
		return w.Time > reader.Time && fills && w.Call.InTree() == nil
	})
}
