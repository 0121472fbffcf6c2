package tracer

import (
	"cmp"
	"slices"

	"github.com/gamebook/gamebook/kernel/internal/trace/history"
	"github.com/gamebook/gamebook/kernel/internal/trace/probe"
)

// maxPassedTests bounds the tests that are kept for the value that a call goes on to return.
const maxPassedTests = 128

func (a *activation) Under(x probe.Value, explains bool, conditions ...int) probe.Value {
	var tests []*term
	for _, slot := range conditions {
		if k := a.slots[slot]; k != nil {
			tests = append(tests, cmp.Or(k.contest, k.term))
		}
	}
	return a.under(a.read(x), explains, tests)
}

func (a *activation) under(t *term, explains bool, conditions []*term) *term {
	if !slices.ContainsFunc(conditions, (*term).IsTraced) {
		return t
	}
	return withValueOf(t, a.newTerm(term{Kind: history.Guarded, Operands: []*term{t}, Others: conditions, Explains: explains, Call: a.call}))
}

func (a *activation) MayReturn(condition int) {
	a.call.Tested = a.tick()
	if test := a.slots[condition].term; !isTrue(test) && test.Traced && len(a.passed) < maxPassedTests {
		a.passed = append(a.passed, test)
	}
}

// comparisonIn returns a comparison in the latest evaluation of a condition, or nil
// if && or || passed it by.
func (a *activation) comparisonIn(condition, comparison int) *term {
	whole, part := a.slots[condition], a.slots[comparison]
	if whole == nil || part == nil || part.term == nil || part.time <= whole.previous || len(part.term.Operands) != 2 {
		return nil
	}
	return part.term
}

// chooseOver returns winner, chosen over one side of a comparison.
func (a *activation) chooseOver(winner, test *term, side int) *term {
	return withValueOf(winner, a.newTerm(term{Kind: history.Chosen, Operands: []*term{winner}, Others: []*term{test.Operands[side]}}))
}

// Holds records that a value stays where it is, as no statement will.
func (a *activation) Holds(site probe.Site, condition, comparison, side int, replacedIf bool) {
	test := a.comparisonIn(condition, comparison)
	if test == nil {
		return
	}
	if isTrue(test) == replacedIf {
		a.slots[condition].contest = a.chooseOver(test.Operands[1-side], test, side)
		return
	}
	holder := test.Operands[side]
	if !holder.Live.Location.IsValid() || !test.Operands[1-side].Traced {
		return
	}
	kept := a.chooseOver(holder, test, 1-side)
	if c := holder.Cell; c != nil {
		w := &history.Write{Cell: c, Name: holder.Symbol, Old: holder.Value, New: holder.Value, Origin: kept, Declined: true}
		if isAbsent := c.First == nil && c.Writes == nil; isAbsent || !a.addWrite(site, w) {
			return
		}
		kept = a.written(w)
	}
	a.store(holder.Live.Location, kept)
}

func (a *activation) Steers(condition, comparison, side int, movesIf bool) {
	test := a.comparisonIn(condition, comparison)
	if test == nil {
		return
	}
	if isTrue(test) == movesIf {
		side = 1 - side
	}
	for t := test.Operands[side]; t != nil; t = t.PassesOn() {
		if t.Cell != nil {
			t.Cell.PassedOver = a.tick()
			return
		}
	}
}
