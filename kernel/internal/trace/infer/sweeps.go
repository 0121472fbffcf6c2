package infer

import (
	"cmp"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/gamebook/gamebook/kernel/internal/trace/history"
)

// A sweep is one pass over a table that is overwritten, or made afresh, again and again.
type sweep struct {
	root        *history.Row
	first, last int // the times of its writes; both 0 for the values at the start
	label       string
}

// joinTurns makes one table of the containers that are filled in turn under one name, such as
// cur. The first turn may read one that was filled in another way, as prev is at the start.
func (s *analysis) joinTurns() {
	for _, turns := range s.namesakes() {
		t, readAs, isEachNew, isOneFunctions := turns[0], "", true, true
		for i, next := range turns[1:] {
			last, first := turns[i].lastWrite(), next.writes[0]
			isEachNew = isEachNew && last.Time < first.Time && loopBetween(last.Pass, first.Pass) != 0
			isOneFunctions = isOneFunctions && next.model.Call.Function == t.model.Call.Function
			s.eachRead(next, func(_ *write, x *ref) {
				if s.tableOf[x.cell] == turns[i] {
					readAs = containerIn(x.name)
				}
			})
		}
		areBoards := len(turns) > 1 && slices.ContainsFunc(turns, func(one *table) bool { return s.positions[one.root] })
		if takeTurns := isOneFunctions && (readAs != "" || isEachNew); len(turns) == 1 || areBoards || !takeTurns {
			for _, one := range turns {
				one.isCopy = areBoards
				if t.root.Name != turns[len(turns)-1].root.Name { // one helper filled them, and its caller tells them apart
					one.name = one.root.Name
				}
			}
			continue
		}
		for _, next := range turns[1:] {
			s.merge(t, next)
		}
		s.eachRead(t, func(_ *write, x *ref) {
			if start := s.tableOf[x.cell]; start != t && containerIn(x.name) == readAs && start.shape() == t.shape() {
				s.merge(t, start)
			}
		})
		t.readAs = readAs
		s.splitIntoTurns(t)
	}
	s.tables = slices.DeleteFunc(s.tables, func(t *table) bool { return t.cells == nil })
}

func (s *analysis) merge(t, other *table) {
	for _, c := range other.cells {
		s.tableOf[c] = t
	}
	t.writes, t.cells = append(t.writes, other.writes...), append(t.cells, other.cells...)
	t.weight, t.joined, other.cells = t.weight+other.weight, true, nil
}

func (s *analysis) splitIntoTurns(t *table) {
	slices.SortFunc(t.writes, func(x, y *write) int { return x.Time - y.Time })
	runs := splitWhere(t.writes, func(x, y *write) bool { return keyOf(x.Cell).root != keyOf(y.Cell).root })
	var loops []int // the lines of those that move on from one turn to the next
	for i, run := range runs[1:] {
		if pass := passOf(loopBetween(run[0].Pass, runs[i][0].Pass), run[0].Pass); pass != nil {
			loops = append(loops, pass.Line)
		}
	}
	s.addSweeps(t, runs, func(pass *history.Pass) bool { return slices.Contains(loops, pass.Line) })
	// The first turn may read a container that has had none, as it does prev.
	for _, c := range t.cells {
		if root := keyOf(c).root; root != t.sweeps[0].root && 0 < c.FirstRead && c.FirstRead < t.sweeps[0].last {
			t.sweeps = slices.Insert(t.sweeps, 0, sweep{root: root, label: "start"})
		}
	}
}

// findSweeps finds the tables that one picture could not hold, as a later pass of some loop
// comes back to a cell whose value has been used. The outermost such loop makes the sweeps.
func (s *analysis) findSweeps() {
	const mostCells = 2000 // in all the sweeps together
	loops := map[*table]int{}
	latest, used := map[*cell]*write{}, map[*cell]bool{}
	for _, w := range s.writes {
		t, o := s.tableOf[w.Cell], s.steps[w]
		if previous := latest[w.Cell]; previous != nil && w.Call.InTree() == nil {
			t.refilled = t.refilled || !o.continues && o.isDerived
			if loop := loopBetween(previous.Pass, w.Pass); used[w.Cell] && loop != 0 && !o.continues {
				loops[t] = min(cmp.Or(loops[t], loop), loop)
			}
		}
		if o.isDerived {
			latest[w.Cell] = w
		}
		for _, x := range slices.Concat(o.from, o.over) {
			// A table of choices only tests the value: if c < t[j] { t[j], parent[j] = c, i }.
			onlyTests := o.tested && s.tableOf[x.cell] != t
			used[x.cell] = used[x.cell] || x.cell != w.Cell && !onlyTests
		}
	}
	for t, loop := range loops {
		runs := splitWhere(t.writes, func(x, y *write) bool { return passOf(loop, x.Pass) != passOf(loop, y.Pass) })
		if t.joined || len(runs)*len(t.cells) > mostCells {
			continue
		}
		if passOf(loop, t.writes[0].Pass) != nil {
			t.sweeps = []sweep{{root: t.root, label: "start"}}
		}
		s.addSweeps(t, runs, func(pass *history.Pass) bool { return pass.Loop == loop })
	}
}

func splitWhere(writes []*write, differ func(x, y *write) bool) (runs [][]*write) {
	for i, w := range writes {
		if i == 0 || differ(writes[i-1], w) {
			runs = append(runs, nil)
		}
		runs[len(runs)-1] = append(runs[len(runs)-1], w)
	}
	return runs
}

// loopBetween returns the loop that x and y are in different passes of, or 0.
func loopBetween(x, y *history.Pass) int {
	for ; x != nil; x = x.Outer {
		if other := passOf(x.Loop, y); other != nil && other != x {
			return x.Loop
		}
	}
	return 0
}

// passOf returns the pass of a loop that inner is in, or nil.
func passOf(loop int, inner *history.Pass) *history.Pass {
	for inner != nil && inner.Loop != loop {
		inner = inner.Outer
	}
	return inner
}

func labelOf(pass *history.Pass) string {
	return cmp.Or(pass.Variables, "pass "+strconv.Itoa(pass.Number))
}

// addSweeps makes a sweep of each run of writes, named after the passes that count, as they
// were when it first worked out a value.
func (s *analysis) addSweeps(t *table, runs [][]*write, counts func(*history.Pass) bool) {
	for _, run := range runs {
		last := run[len(run)-1]
		var labels []string
		for pass := run[max(0, slices.IndexFunc(run, s.isDerived))].Pass; pass != nil; pass = pass.Outer {
			if counts(pass) {
				labels = slices.Insert(labels, 0, labelOf(pass))
			}
		}
		label := cmp.Or(strings.Join(labels, ", "), "then")
		if labels == nil && t.sweeps == nil {
			label = "start"
		}
		t.sweeps = append(t.sweeps, sweep{root: keyOf(last.Cell).root, first: run[0].Time, last: last.Time, label: label})
	}
}

// sweepOf returns the sweep that a write or a read at some time belongs to.
func (t *table) sweepOf(time int) int {
	return sort.Search(len(t.sweeps)-1, func(i int) bool { return t.sweeps[i].last >= time })
}

// sweepHolding returns a sweep that shows the value that x read.
func (s *analysis) sweepHolding(t *table, x *ref) int {
	now, seen := t.sweepOf(x.time), cmp.Or(x.seen, x.write)
	switch {
	case t.sweeps == nil:
		return 0
	case seen != nil && (t.joined || t.sweepOf(seen.Time) == now):
		return t.sweepOf(seen.Time)
	case t.joined:
		isOwn := func(one sweep) bool { return one.root == keyOf(x.cell).root }
		for now > 0 && !isOwn(t.sweeps[now]) {
			now--
		}
		return max(now, slices.IndexFunc(t.sweeps, isOwn))
	}
	// Rows are drawn as a textbook does, each from the one above. In grids, an arrow
	// is easier to follow if it stays in its own.
	isAtEnd := x.time > t.sweeps[now].last
	last := writeBefore(x.cell, t.sweeps[now].last+1)
	stays := last == nil || s.makerOf(last) == x.source
	if isAtEnd || t.depth > 1 && stays {
		return now
	}
	return max(now-1, 0)
}
