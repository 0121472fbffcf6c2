package alloc

import (
	"context"
	"math"
	"math/big"
)

func (p Problem) ruleVessel() vessel {
	return proportional(logShares(p.Shares), float64(p.limit()), float64(p.Deck)/float64(p.Seen))
}

// ZeroCards returns, for each opposing deck, the number of slots up to which
// the rule gives its answer nothing; p.Slots plays no part. That is 0 for the
// largest share and +Inf for a share of zero. For the smaller of two it is
//
//	Z = (m/n) · ln(share₁/share₂),
//
// and among many it is the sum of that over all the larger shares.
func (p Problem) ZeroCards() ([]float64, error) {
	if err := p.Check(); err != nil {
		return nil, err
	}
	v := p.ruleVessel()
	if p.Max == 0 {
		v.limit = math.Inf(1) // Z may well be more than the deck holds
	}
	return v.totals(0), nil
}

// Rule applies the zero-cards rule: the first Z slots go to the larger share,
// and the rest are shared equally. For many decks that becomes
//
//	copiesᵢ = max(0, (m/n) · ln(shareᵢ/λ)),
//
// with λ such that they sum to the slots. [Mix.Round] makes whole cards of them.
func (p Problem) Rule() (Mix, error) {
	if err := p.Check(); err != nil {
		return nil, err
	}
	return p.ruleVessel().fill(float64(p.Slots)), nil
}

// RuleLoss returns by how much the rounded rule wins less often than the best
// split, or the context's error. It is exactly zero where the rule is optimal.
func (p Problem) RuleLoss(ctx context.Context) (*big.Rat, error) {
	best, err := p.Best(ctx)
	if err != nil {
		return nil, err
	}
	pick, err := p.Score(p.ruleVessel().fill(float64(p.Slots)).Round()...)
	if err != nil {
		return nil, err
	}
	return pick.Win.Sub(best.Win, pick.Win), nil
}
