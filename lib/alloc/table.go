package alloc

import (
	"cmp"
	"context"
	"iter"
	"math/big"
	"slices"

	"github.com/gamebook/gamebook/internal/number"
	"github.com/gamebook/gamebook/lib/internal/knapsack"
)

// A splitTable holds the best splits of every number of slots, found by dynamic
// programming in about decks × slots² steps. That is too slow for the largest
// problems, which [counter.ranking] serves. But it does not need gains that diminish,
// and where mulligans cost something a later copy can gain more than an earlier one.
type splitTable struct {
	table   knapsack.Table
	order   []int      // the decks, largest first, so that ties favour those
	weights []*big.Int // the shares
	wins    []*big.Int // against one deck, by copies
	unit    *big.Int   // of a weight times a win
}

// newSplitTable keeps the best size splits for each number of slots.
func (p Problem) newSplitTable(ctx context.Context, size int) (t splitTable, err error) {
	wins := make([]*big.Rat, min(p.limit(), p.Slots)+1)
	for copies := range wins {
		search, err := p.draw().Search(copies, p.Mulligans)
		if err := cmp.Or(err, context.Cause(ctx)); err != nil {
			return t, err
		}
		wins[copies] = search.Win
	}
	t.wins, _ = number.Wholes(wins)
	t.weights, t.unit = wholeWeights(p.Shares)
	t.unit.Mul(t.unit, number.CommonDenominator(wins))
	for deck := range p.Shares {
		t.order = append(t.order, deck)
	}
	slices.SortStableFunc(t.order, func(a, b int) int { return t.weights[b].Cmp(t.weights[a]) })
	t.table, err = knapsack.Fill(ctx, len(t.order), p.filled(), size, func(k int) (gains []*big.Int) {
		for _, win := range t.wins {
			gains = append(gains, new(big.Int).Mul(t.weights[t.order[k]], win))
		}
		return gains
	})
	return t, err
}

// split turns one of the table's splits into the order of the shares, and counts the games that it wins.
func (t splitTable) split(sorted []int) (split Split, won *big.Int) {
	split, won = make(Split, len(sorted)), new(big.Int)
	for k, deck := range t.order {
		split[deck] = sorted[k]
		won.Add(won, new(big.Int).Mul(t.weights[deck], t.wins[sorted[k]]))
	}
	return split, won
}

func (p Problem) rankWithMulligans(ctx context.Context, size int) (iter.Seq[Outcome], error) {
	t, err := p.newSplitTable(ctx, size)
	return func(yield func(Outcome) bool) {
		for _, sorted := range t.table.Best(p.filled()) {
			split, won := t.split(sorted)
			if ctx.Err() != nil || !yield(Outcome{split, new(big.Rat).SetFrac(won, t.unit)}) {
				return
			}
		}
	}, err
}
