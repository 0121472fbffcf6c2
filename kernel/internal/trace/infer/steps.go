package infer

import (
	"slices"

	"github.com/gamebook/gamebook/kernel/internal/trace/history"
)

// A step is what is known of one write to a table.
type step struct {
	origin
	// continues means that it goes on with the write before it, as when an inner loop improves
	// one cell. That write isInterim: the cell serves as a variable, and is followed like one.
	continues, isInterim bool
	kept                 bool // the cell's own value won, as in t[c] = max(t[c], …)
	isDerived            bool // another cell or a call had a part in it
}

// findSteps joins a call's neighbouring writes to one cell, unless a loop that writes other
// cells too has moved on between them. It then finds the origins.
func (s *analysis) findSteps() {
	type writer struct {
		table *table
		call  *call
		loop  int
	}
	onlyCell := map[writer]*cell{} // nil for a loop that writes several
	for _, w := range s.writes {
		for pass := w.Pass; pass != nil && pass.Call.InTree() == w.Call.InTree(); pass = pass.Outer {
			key := writer{table: s.tableOf[w.Cell], loop: pass.Loop}
			if other, seen := onlyCell[key]; seen && other != w.Cell {
				onlyCell[key] = nil
			} else {
				onlyCell[key] = w.Cell
			}
		}
	}
	latest := map[writer]*write{}
	for _, w := range s.writes {
		key := writer{table: s.tableOf[w.Cell], call: w.Call.InTree()}
		previous := latest[key]
		latest[key] = w
		if previous == nil || previous.Cell != w.Cell || previous.New.Text == "" || s.inPosition(w.Cell) {
			continue
		}
		staysOnCell := func(pass *history.Pass) bool { return onlyCell[writer{table: key.table, loop: pass.Loop}] != nil }
		if allApart(previous.Pass, w.Pass, staysOnCell) && allApart(w.Pass, previous.Pass, staysOnCell) {
			s.steps[previous] = step{continues: s.steps[previous].continues, isInterim: true}
			s.steps[w] = step{continues: true}
		}
	}
	for _, w := range s.writes {
		st := s.withOrigin(w, s.steps[w])
		s.steps[w] = st
		t := s.tableOf[w.Cell]
		if !w.Declined && s.isBetterModel(w, t.model) {
			t.model, t.name = w, w.Container
			if isAlias := len(w.Indexes) < t.depth; isAlias { // as in row[j]
				t.name = t.root.Name
			}
		}
		if st.isDerived && st.tested {
			t.weight++
		} else if st.isDerived {
			t.weight += 2
		}
	}
}

// isBetterModel reports whether w names its table better than an earlier write does, which may be nil.
// The best is the last to use another cell or a call, in the function that was the first to.
func (s *analysis) isBetterModel(w, earlier *write) bool {
	usesOthers := func(w *write) bool {
		return slices.ContainsFunc(s.steps[w].from, func(x *ref) bool { return x.cell != w.Cell })
	}
	return !usesOthers(earlier) || usesOthers(w) && w.Call.Function == earlier.Call.Function
}

// allApart reports whether ok is true of each pass that x is in, and y is not.
func allApart(x, y *history.Pass, ok func(*history.Pass) bool) bool {
	for ; x != nil && passOf(x.Loop, y) != x; x = x.Outer {
		if !ok(x) {
			return false
		}
	}
	return true
}

func (s *analysis) withOrigin(w *write, st step) step {
	o := s.originOf(w.Origin)
	if o.tested && s.inPosition(w.Cell) {
		o = origin{} // a move is not a result of the moves that were tried before it
	}
	for part := w.Origin; part != nil && !st.kept; part = part.PassesOn() {
		st.kept = w.Declined || part.Cell == w.Cell && w.New.Text == w.Old.Text
	}
	// The cell's own earlier value is no rival, and explains nothing if it was only tested, or a blank.
	isOwn := func(x *ref) bool { return x.cell == w.Cell }
	o.rivals = without(o.rivals, func(r rival) bool { return r.Winner().Kind != history.Operator && isOwn(s.originOf(r.term).from[0]) })
	o.from = without(o.from, func(x *ref) bool { return isOwn(x) && o.tested || s.isBlank(x, w) && !st.kept })
	o.tested = o.tested && len(o.from) > 0
	isOwnInput := func(x *ref) bool { return isOwn(x) && !s.isDerived(x.write) }
	o.over = without(o.over, isOwnInput)
	st.origin, st.isDerived = o, o.unknown || len(o.over) > 0 || len(without(o.from, isOwnInput)) > 0

	for part := w.Origin; part.IsTraced() && s.refOf(part) == nil && !st.kept; part = part.PassesOn() {
		if s.storedBy[part.Time] == nil && !w.Appended && !s.tableOf[w.Cell].isOfVariables() {
			s.storedBy[part.Time] = w
		}
	}
	return st
}

// isBlank reports whether x is the zero that w's cell began with, as a sum does.
func (s *analysis) isBlank(x *ref, w *write) bool {
	return w != nil && x.cell == w.Cell && x.value.Text == "0" && !s.isDerived(x.write)
}

func (s *analysis) isDerived(w *write) bool { return s.steps[w].isDerived }

// makerOf returns what gave w's cell its value, which w may only have kept.
func (s *analysis) makerOf(w *write) source {
	if st := s.steps[w]; st.kept && len(st.from) == 1 && st.from[0].cell == w.Cell && st.from[0].value.Text == w.New.Text {
		return st.from[0].source
	}
	return source{write: w, cell: w.Cell}
}

// holderOf returns the write that stored the same evaluation as t, or nil.
func (s *analysis) holderOf(t *term) *write {
	for part := t; part.IsTraced() && s.refOf(part) == nil; part = part.PassesOn() {
		if w := s.storedBy[part.Time]; w != nil && w.New.Text == t.Value.Text {
			return w
		}
		if s.steps[part.Write].isInterim {
			return part.Write
		}
	}
	return nil
}
