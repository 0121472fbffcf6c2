package infer

import (
	"cmp"
	"slices"

	"github.com/gamebook/gamebook/kernel/internal/trace/history"
)

// originUnder adds the conditions of a guarded value to its origin. A value that is made of one
// side of a comparison was chosen over the other. A constant that was chosen over nothing comes
// from what the conditions read, and the index of a new best from that best.
func (s *analysis) originUnder(guarded *term, value origin) origin {
	// What went into a recursive call's arguments chose its state, and is no candidate for
	// its value: beta in "if v >= beta { return v }".
	caller := guarded.Call.InTree()
	sourcesOf := func(t *term) origin {
		isNoSource := func(x *ref) bool { return caller != nil && x.time < caller.Began || s.isBookkeeping(x) }
		o := s.originOf(t)
		o.from, o.over = without(o.from, isNoSource), without(o.over, isNoSource)
		return o
	}
	// The tests are taken from the last, as a loser may have won an earlier one: in a max of
	// three, c beats a, which beat b.
	o, contenders := value, []*term{cmp.Or(guarded.Operands[0], &term{Value: guarded.Value})}
	for _, test := range slices.Backward(comparisonsIn(guarded.Others)) {
		sides := slices.Concat(test.Operands, test.Others)
		contends := func(side *term) bool {
			return slices.ContainsFunc(contenders, func(t *term) bool { return s.isMadeOf(t, test, side) })
		}
		won := slices.IndexFunc(sides, contends)
		if won == 0 && contends(sides[1]) { // then only the variable that was taken can tell
			isTaken := func(side *term) bool { return side.Kind == history.Loaded && side.Symbol == contenders[0].Symbol }
			won = slices.IndexFunc(sides, isTaken)
		}
		if won < 0 || sourcesOf(sides[1-won]).isEmpty() {
			continue
		}
		before, winner, loser := o.rivals, sides[won], sides[1-won]
		o = o.prefer(rival{loser, test.FoundLarger(won)}, sourcesOf(loser))
		isWinner := func(t *term) bool {
			return isSame(t, winner) && len(s.originOf(t).from) == len(s.originOf(winner).from)
		}
		if slices.ContainsFunc(contenders, isWinner) {
			contenders = append(contenders, loser)
		} else {
			o.rivals = before // the winner is only a part of the value
		}
	}
	if !o.isEmpty() || !guarded.Explains {
		return o
	}
	// The tests that failed on the way count only if none that held does.
	held := without(guarded.Others, func(t *term) bool { return t.Value.Text == "false" || len(sourcesOf(t).from) == 0 })
	if !isConstant(guarded) {
		held = without(comparisonsIn(held), func(t *term) bool { return t.Kind != history.Chosen })
	} else if len(held) == 0 {
		held = guarded.Others
	}
	for _, condition := range held {
		o = o.join(sourcesOf(condition))
	}
	o.tested = len(o.from) > 0
	return o
}

// isSame reports whether two terms are one constant, variable or kind of expression, with one value.
func isSame(x, y *term) bool {
	return x.Value.Text == y.Value.Text && x.Winner().Symbol == y.Winner().Symbol
}

func isConstant(t *term) bool {
	isLiteral := t.Winner().Kind == history.Input || t.Winner().Kind == history.List && !t.Winner().Traced
	return isLiteral || t.Value.Text == "true" || t.Value.Text == "false"
}

// comparisonsIn returns the <, <=, > and >= that were evaluated for some conditions, and
// the choices that stand for those which found a new best.
func comparisonsIn(conditions []*term) (found []*term) {
	for _, t := range conditions {
		switch {
		case !t.IsTraced():
		case t.Symbol == "&&" || t.Symbol == "||" || t.Symbol == "!":
			found = append(found, comparisonsIn(slices.Concat(t.Others, t.Operands))...)
		case slices.Contains([]string{"<", "<=", ">", ">="}, t.Symbol), t.Kind == history.Chosen && len(t.Others) == 1:
			found = append(found, t)
		}
	}
	return found
}

// isMadeOf reports whether a guarded value takes one side of a test.
func (s *analysis) isMadeOf(value, test, side *term) bool {
	o, needed := s.originOf(value), s.originOf(side).from
	isMissing := func(x *ref) bool {
		return !slices.ContainsFunc(o.from, func(y *ref) bool { // a call may be made again
			isOneFunction := x.call != nil && y.call != nil && x.call.Function == y.call.Function
			return sameSource(x, y) || isOneFunction && slices.EqualFunc(x.call.Arguments, y.call.Arguments, history.Argument.Equals)
		})
	}
	if len(needed) > 0 || len(o.from) > 0 {
		return len(needed) > 0 && !slices.ContainsFunc(needed, isMissing)
	}
	// The input stands for the 0 in "if t[i-1] < 0 { t[i] = a[i] }". The index of a new best does not.
	return isSame(value, side) || isConstant(side) && !isConstant(value) && test.Kind != history.Chosen
}

// isBookkeeping reports whether x is a recursive call's look at its own position, or
// at a cell that no call has filled. Neither is a source of the value that it goes
// on to compute.
func (s *analysis) isBookkeeping(x *ref) bool {
	if x.cell == nil || x.reader.InTree() == nil {
		return false
	}
	if x.write == nil || s.inPosition(x.cell) {
		return true
	}
	return x.write.Call.InTree() == nil && len(s.originOf(x.write.Origin).from) == 0
}
