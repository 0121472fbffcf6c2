package solver

import (
	"math/big"
	"slices"

	"github.com/gamebook/gamebook/lib/internal/lift"
)

// cannotBeat reports whether, in exact arithmetic, no split in the present node
// wins more often than target. Floats cannot show that of a node whose best
// split ties with the target, and a field of equal shares has billions of those.
func (s *search) cannotBeat(target *big.Int) bool {
	if s.exactCeiling().Cmp(target) <= 0 {
		return true
	}
	if slices.ContainsFunc(s.curved, s.layered) {
		return false // the relaxation only approximates such a match, so it cannot show a tie
	}
	bound, unit := s.exactBound()
	return bound != nil && bound.Cmp(product(target, unit)) <= 0
}

// exactCeiling returns the win with every term at the top of its range.
func (s *search) exactCeiling() *big.Int {
	var win, part big.Int
	most := func(t int) int { return s.hi[len(s.kinds)+t] }
	for d, weight := range s.field.weights {
		win.Add(&win, part.Mul(weight, s.exactMatch(d, s.exactGameAt(d, most))))
	}
	return &win
}

// An exactCurve is a term's worth by its copies, over the denominator winUnit.
type exactCurve struct {
	worth   func(y int) *big.Int
	concave bool
}

// exactCurves returns each term's curve, and the win with no cards. No curved deck may be layered.
func (s *search) exactCurves() (curves []exactCurve, none *big.Int) {
	curves, none = make([]exactCurve, len(s.terms)), new(big.Int)
	gameToMatch := new(big.Int).Quo(s.matchUnit, s.gameUnit)
	for d, against := range s.matchups {
		weight := s.field.weights[d]
		match := func(y int) *big.Int {
			return product(weight, s.exactMatch(d, s.exactGameAt(d, func(int) int { return y })))
		}
		base := match(0)
		none.Add(none, base)
		if _, curved := slices.BinarySearch(s.curved, d); curved {
			curves[against.first].worth = func(y int) *big.Int { return difference(match(y), base) }
			continue
		}
		for t := against.first; t < against.end; t++ {
			scale := product(product(weight, gameToMatch), s.terms[t].exactStep)
			curves[t] = exactCurve{func(y int) *big.Int { return product(scale, against.draws.exactHit(y)) }, true}
		}
	}
	return curves, none
}

// slope returns the rise from at to at+1 of the least concave curve above c from lo to hi.
func (c exactCurve) slope(lo, at, hi int) (rise *big.Int, run int) {
	if c.concave {
		lo, hi = at, at+1
	}
	worths := make([]*big.Int, hi+1)
	for y := lo; y <= hi; y++ {
		worths[y] = c.worth(y)
	}
	for lo <= at { // each edge is the steepest from its left corner
		from := lo
		rise = nil
		for y := from + 1; y <= hi; y++ {
			up := difference(worths[y], worths[from])
			if rise == nil || times(up, run).Cmp(times(rise, y-from)) > 0 {
				rise, run, lo = up, y-from, y
			}
		}
	}
	return rise, run
}

// surplus returns the most that unit·worth(y) − price·y reaches from lo to hi, looking first at at.
func (c exactCurve) surplus(unit, price *big.Int, lo, at, hi int) *big.Int {
	surplus := func(y int) *big.Int { return difference(product(unit, c.worth(y)), times(price, y)) }
	at = min(max(at, lo), hi)
	best := surplus(at)
	for _, step := range []int{1, -1} {
		for y := at + step; lo <= y && y <= hi; y += step {
			if next := surplus(y); next.Cmp(best) > 0 {
				best = next
			} else if c.concave {
				break
			}
		}
	}
	return best
}

// exactBound is the relaxation's bound on exactWin at the prices of the present
// basis, over the denominator unit. It is nil if those cannot be found.
func (s *search) exactBound() (bound, unit *big.Int) {
	kinds := len(s.kinds)
	curves, none := s.exactCurves()
	unit = big.NewInt(1)
	if len(s.curved) > 0 { // so that every slope is whole, as its run is at most the slots
		unit.MulRange(1, int64(s.slots))
	}
	prices := make([]big.Int, len(s.terms))
	for t, curve := range curves {
		i := kinds + t
		if s.basic[i] && (s.at[i] < s.hi[i] || curve.concave && s.at[i] < s.slots) {
			rise, run := curve.slope(s.lo[i], s.at[i], s.hi[i])
			prices[t].Quo(product(rise, unit), big.NewInt(int64(run)))
		}
	}
	solution, finer, err := s.exactBasisPrices(s.exactIncomes(prices))
	if err != nil {
		return nil, nil
	}
	unit.Mul(unit, finer)
	for t := range prices {
		prices[t].Mul(&prices[t], finer)
	}
	slotPrice := &solution[0]
	for row, i := range s.pinned {
		prices[i-kinds].Neg(&solution[row+1])
	}

	bound = times(slotPrice, s.slots)
	bound.Add(bound, product(none, unit))
	incomes := s.exactIncomes(prices)
	for k := range incomes {
		profit, copies := difference(&incomes[k], slotPrice), s.lo[k]
		if profit.Sign() > 0 {
			copies = s.hi[k]
		}
		bound.Add(bound, times(profit, copies))
	}
	for t, curve := range curves {
		i := kinds + t
		lo, hi := s.lo[i], s.hi[i]
		if curve.concave && s.basic[i] && s.at[i] < s.slots { // priced at its own slope, so it does best where it is
			lo, hi = s.at[i], s.at[i]
		}
		bound.Add(bound, curve.surplus(unit, &prices[t], lo, s.at[i], hi))
	}
	return bound, unit
}

// exactIncomes returns for each kind the sum of the prices of the terms that count it.
func (m *Model) exactIncomes(prices []big.Int) []big.Int {
	incomes := make([]big.Int, len(m.kinds))
	for _, against := range m.matchups {
		var total big.Int
		for t := against.end - 1; t >= against.first; t-- {
			total.Add(&total, &prices[t])
			for _, k := range m.terms[t].kinds {
				incomes[k].Add(&incomes[k], &total)
			}
		}
	}
	return incomes
}

// exactBasisPrices solves the system of reprice. It returns the slot's price and
// then each pinned term's, negated, over one denominator.
func (s *search) exactBasisPrices(incomes []big.Int) ([]big.Int, *big.Int, error) {
	zero, one := big.NewInt(0), big.NewInt(1)
	system, err := lift.New(s.ctx, len(s.basicKinds), func(row, column int) *big.Int {
		if column == 0 || slices.Contains(s.counted(s.pinned[column-1]), s.basicKinds[row]) {
			return one
		}
		return zero
	})
	if err != nil {
		return nil, nil, err
	}
	right := make([]big.Int, len(s.basicKinds))
	for row, k := range s.basicKinds {
		right[row].Set(&incomes[k])
	}
	return system.Solve(s.ctx, right)
}
