package metagame

import (
	"context"
	"fmt"
	"math"
)

// A Result holds the best splits that a search found.
type Result struct {
	Splits []Split // the best first; never empty

	// Proven says that the search finished: no split that is left out wins more
	// often than one in Splits. It is false if the context ended first.
	Proven bool

	// Bound is a chance of winning that no split passes. If Proven, it is the first split's.
	Bound float64
}

// Best returns the split that wins most often. It is [Problem.Top] with n = 1.
func (p Problem) Best(ctx context.Context) (Result, error) { return p.Top(ctx, 1) }

// Top returns the n splits that win most often, or all if there are fewer.
// Their order is decided in exact arithmetic, and is the same on every run.
//
// A split fills every slot, unless the limits of the cards that help against
// some deck add up to fewer. If ctx ends first, Top returns the best so far,
// not Proven, and no error.
//
// The problem is NP-hard, as it includes maximum coverage. In practice a single
// game takes milliseconds at hundreds of decks and cards, and best of three longer.
func (p Problem) Top(ctx context.Context, n int) (Result, error) {
	if n < 1 || n > MaxTop {
		return Result{}, fmt.Errorf("cannot rank %d splits: the number must be from 1 to %d", n, MaxTop)
	}
	m, err := p.compile(p.Slots)
	if err != nil {
		return Result{}, err
	}
	f := p.field()
	r, open := newSolver(ctx, m).rank(f, n, m.start(f))
	splits := p.splits(m, f, r.splits(), n)
	return Result{Splits: splits, Proven: math.IsInf(open, -1), Bound: max(splits[0].Chance(), min(1, open+roundingMargin))}, nil
}

// A Curve holds the best split for each number of slots, from 0.
type Curve []Split

// BySlots returns the proven best split for each number of slots up to
// p.Slots, or the context's error. The rise from one to the next is what that
// slot is worth. A split need not contain the one before it.
func (p Problem) BySlots(ctx context.Context) (Curve, error) {
	m, err := p.compile(p.Slots)
	if err != nil {
		return nil, err
	}
	f, most := p.field(), m.slots
	x := make([]int, len(m.kinds))
	curve := Curve{p.split(m, f, x)}
	for slots := 1; slots <= p.Slots; slots++ {
		if slots <= most {
			m.slots = slots
			x[m.richest(x, m.gains(f, x))]++
			best, err := newSolver(ctx, m).best(f, x)
			if err != nil {
				return nil, err
			}
			x = best.x
		}
		curve = append(curve, p.split(m, f, x))
	}
	return curve, nil
}

// A solver ranks the splits of one model, for any number of fields.
type solver struct {
	*search
	separate bool
}

func newSolver(ctx context.Context, m *model) solver {
	return solver{newSearch(ctx, m), m.separate()}
}

// rank returns the n best splits, starting from a good one. open is as for [search.run].
func (s solver) rank(f field, n int, start []int) (r *ranking, open float64) {
	r = &ranking{model: s.model, field: f, size: n}
	r.offer(start, s.win(f, start))
	if s.slots == 0 || s.separate && s.rankSeparate(s.ctx, r) {
		return r, math.Inf(-1)
	}
	r.climb(s.stopped)
	return r, s.run(r)
}

// best returns the proven best split, or the context's error.
func (s solver) best(f field, start []int) (ranked, error) {
	r, _ := s.rank(f, 1, start)
	return r.entries[0], context.Cause(s.ctx)
}

// split turns copies of kinds into a split of cards.
func (p Problem) split(m *model, f field, x []int) Split { return p.splits(m, f, [][]int{x}, 1)[0] }

// splits turns ranked copies of kinds into the first n splits of cards.
func (p Problem) splits(m *model, f field, ranked [][]int, n int) []Split {
	var splits []Split
	for _, x := range ranked {
		win := m.ratWin(f, x)
		for copies := range m.deals(x) {
			if len(splits) == n {
				return splits
			}
			splits = append(splits, p.newSplit(copies, win))
		}
	}
	return splits
}
