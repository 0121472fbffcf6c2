package metagame

import (
	"math/big"
	"slices"
)

// cannotBeat reports whether, in exact arithmetic, no split in the present node
// wins more often than target. Floats cannot show that of a node whose best
// split ties with the target, and a field of equal shares has billions of those.
func (s *search) cannotBeat(target *big.Int) bool {
	if s.exactCeiling().Cmp(target) <= 0 {
		return true
	}
	if len(s.curved) > 0 {
		return false
	}
	// Here each match is won as often as a game, so the relaxation bounds it directly.
	gains, unit := s.exactBound()
	if gains == nil {
		return false
	}
	gains.Add(gains, product(unit, s.exactBases()))
	return product(gains, s.matchUnit).Cmp(product(target, product(unit, s.gameUnit))) <= 0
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

// exactBases returns the weighted sum of the games won with no cards.
func (s *search) exactBases() *big.Int {
	var total, part big.Int
	for d, weight := range s.field.weights {
		total.Add(&total, part.Mul(weight, s.matchups[d].exactBase))
	}
	return total.Mul(&total, s.hitUnit)
}

// exactBound is the relaxation's bound at the prices of the present basis, in
// weighted game units over unit. It is nil if the basis is singular.
func (s *search) exactBound() (bound, unit *big.Int) {
	kinds := len(s.kinds)
	weights := make([]*big.Int, len(s.terms))
	prices := make([]big.Int, len(s.terms))
	for t, term := range s.terms {
		weights[t] = product(s.field.weights[term.deck], term.exactStep)
		if hit, y := s.matchups[term.deck].draws.exactHit, s.at[kinds+t]; s.basic[kinds+t] && y+1 < len(hit) {
			prices[t].Mul(weights[t], difference(hit[y+1], hit[y]))
		}
	}
	solution := s.exactBasisPrices(s.exactIncomes(prices))
	if solution == nil {
		return nil, nil
	}
	unit = commonDenominator(solution)
	for t := range prices {
		prices[t].Mul(&prices[t], unit)
		weights[t].Mul(weights[t], unit)
	}
	slotPrice := scaled(solution[0], unit)
	for row, i := range s.pinned {
		prices[i-kinds].Neg(scaled(solution[row+1], unit))
	}

	bound = product(slotPrice, big.NewInt(int64(s.slots)))
	incomes := s.exactIncomes(prices)
	for k := range incomes {
		profit, copies := incomes[k].Sub(&incomes[k], slotPrice), s.lo[k]
		if profit.Sign() > 0 {
			copies = s.hi[k]
		}
		bound.Add(bound, profit.Mul(profit, big.NewInt(int64(copies))))
	}
	for t := range s.terms {
		bound.Add(bound, s.exactSurplus(t, weights[t], &prices[t]))
	}
	return bound, unit
}

// exactIncomes returns for each kind the sum of the prices of the terms that count it.
func (m *model) exactIncomes(prices []big.Int) []big.Int {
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

// exactSurplus returns the most that weight·hit(y) − price·y reaches in term t's range.
func (r *relaxation) exactSurplus(t int, weight, price *big.Int) *big.Int {
	i, hit := len(r.kinds)+t, r.matchups[r.terms[t].deck].draws.exactHit
	surplus := func(y int) *big.Int {
		worth := product(weight, hit[y])
		return worth.Sub(worth, product(price, big.NewInt(int64(y))))
	}
	y := min(max(r.at[i], r.lo[i]), r.hi[i])
	best := surplus(y)
	for _, step := range []int{1, -1} { // it is concave, so climbing finds the top
		for ; r.lo[i] <= y+step && y+step <= r.hi[i]; y += step {
			next := surplus(y + step)
			if next.Cmp(best) <= 0 {
				break
			}
			best = next
		}
	}
	return best
}

// exactBasisPrices solves the system of reprice by Gauss-Jordan elimination. It
// returns the slot's price and then each pinned term's, negated; or nil.
func (r *relaxation) exactBasisPrices(incomes []big.Int) []*big.Rat {
	n := len(r.basicKinds)
	rows := make([][]big.Rat, n)
	for j, k := range r.basicKinds {
		rows[j] = make([]big.Rat, n+1)
		rows[j][0].SetInt64(1)
		for column, i := range r.pinned {
			if slices.Contains(r.counted(i), k) {
				rows[j][column+1].SetInt64(1)
			}
		}
		rows[j][n].SetInt(&incomes[k])
	}
	var factor, part big.Rat
	for j := range n {
		pivot := j
		for rows[pivot][j].Sign() == 0 {
			if pivot++; pivot == n {
				return nil
			}
		}
		rows[j], rows[pivot] = rows[pivot], rows[j]
		for i, row := range rows {
			if i == j || row[j].Sign() == 0 {
				continue
			}
			factor.Quo(&row[j], &rows[j][j])
			for c := j; c <= n; c++ {
				if rows[j][c].Sign() != 0 {
					row[c].Sub(&row[c], part.Mul(&factor, &rows[j][c]))
				}
			}
		}
	}
	solution := make([]*big.Rat, n)
	for j, row := range rows {
		solution[j] = new(big.Rat).Quo(&row[n], &row[j])
	}
	return solution
}
