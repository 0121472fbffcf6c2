package tracer

import (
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
			tests = append(tests, k.term)
		}
	}
	return a.under(a.read(x), explains, tests)
}

func (a *activation) under(t *term, explains bool, conditions []*term) *term {
	if t.Symbol == "make" || !slices.ContainsFunc(conditions, (*term).IsTraced) { // an empty container comes from nothing
		return t
	}
	return withValueOf(t, a.newTerm(term{Kind: history.Guarded, Operands: []*term{t}, Others: conditions, Explains: explains, Call: a.call}))
}

func (a *activation) MayReturn(condition int) {
	a.call.Tested = a.tick()
	if test := a.slots[condition].term; isTrue(test) {
		a.passed = nil // this test, and no earlier one, is why it returns
	} else if test.Traced && len(a.passed) < maxPassedTests {
		a.passed = append(a.passed, test)
	}
}

// chooseOver returns winner, chosen over one side of a comparison.
func (a *activation) chooseOver(winner, test *term, side int) *term {
	choice := term{Kind: history.Chosen, Operands: []*term{winner}, Others: []*term{test.Operands[side]}}
	choice.IsMax = !test.FoundLarger(side)
	return withValueOf(winner, a.newTerm(choice))
}

// Holds records that a value stays where it is, as no statement will. If it does not, the
// choice stands for the comparison, so that the index of a new best comes from the winner alone.
func (a *activation) Holds(site probe.Site, comparison, side int, replacedIf bool) {
	test := a.slots[comparison].term
	if isTrue(test) == replacedIf {
		a.slots[comparison].term = withValueOf(test, a.chooseOver(test.Operands[1-side], test, side))
		return
	}
	holder := test.Operands[side]
	if !holder.Live.Location.IsValid() || !test.Operands[1-side].Traced {
		return
	}
	kept := a.chooseOver(holder, test, 1-side)
	c := holder.Cell
	w := &history.Write{Cell: c, Name: holder.Symbol, Old: holder.Value, New: holder.Value, Origin: kept, Declined: true}
	if c == nil {
		a.store(holder.Live.Location, a.noteChange(site, holder.Live.Location, w))
	} else if exists := c.First != nil || c.Writes != nil; exists && a.addWrite(site, w) {
		a.store(holder.Live.Location, a.written(w))
	}
}

func (a *activation) Steers(comparison, side int, movesIf bool) {
	test := a.slots[comparison].term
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
