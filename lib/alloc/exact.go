package alloc

import (
	"cmp"
	"context"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/gamebook/gamebook/internal/number"
)

// Limits on what a [Result] lists.
const (
	maxTies = 20
	MaxTop  = 1000 // splits ranked by [Problem.Top]
)

// Score returns the exact chance of winning with the given copies of each answer,
//
//	Σ shareᵢ · (1 − C(m−kᵢ, n) / C(m, n)).
//
// With mulligans, each deck's part comes from [odds.Draw.Search] instead.
// The copies must fit in the deck, but need not keep to p.Slots or p.Max.
func (p Problem) Score(copies ...int) (Outcome, error) {
	if err := p.Check(); err != nil {
		return Outcome{}, err
	}
	if len(copies) != len(p.Shares) {
		return Outcome{}, fmt.Errorf("give a number of copies for each of the %d opposing decks, not %d numbers", len(p.Shares), len(copies))
	}
	room := p.Deck
	for _, k := range copies {
		if k < 0 || k > room {
			return Outcome{}, fmt.Errorf("a deck of %d cards cannot hold the split %v", p.Deck, Split(copies))
		}
		room -= k
	}
	weights, total := wholeWeights(p.Shares)
	win := new(big.Rat)
	for deck, k := range copies {
		search, err := p.draw().Search(k, p.Mulligans)
		if err != nil {
			return Outcome{}, err
		}
		share := new(big.Rat).SetFrac(weights[deck], total)
		win.Add(win, share.Mul(share, search.Win))
	}
	return Outcome{slices.Clone(copies), win}, nil
}

// A Result is an optimal split and any others that are exactly as good.
type Result struct {
	Outcome
	Splits   []Outcome // those asked for, the best first
	Ties     []Split   // up to maxTies other splits with the same Win
	MoreTies bool      // whether there are still more
}

// String returns a sentence such as "2+1 wins 28.136%, and so does 1+2", or
// a line for each split where there are several.
func (r Result) String() string {
	if len(r.Splits) > 1 {
		lines := make([]string, len(r.Splits))
		for i, split := range r.Splits {
			lines[i] = split.String()
		}
		return strings.Join(lines, "\n")
	}
	if len(r.Ties) == 0 {
		return r.Outcome.String()
	}
	if len(r.Ties) == 1 {
		return fmt.Sprintf("%v, and so does %v", r.Outcome, r.Ties[0])
	}
	const listed = 3
	var names []string
	for _, tie := range r.Ties[:min(len(r.Ties), listed)] {
		names = append(names, tie.String())
	}
	rest := len(r.Ties) - listed
	switch {
	case r.MoreTies:
		names = append(names, "many more")
	case rest > 0:
		names = append(names, fmt.Sprintf("%d more", rest))
	}
	return fmt.Sprintf("%v, and so do %s", r.Outcome, number.And(names))
}

// Best returns the split that wins most often, decided in whole numbers, or the
// context's error. Among ties it picks the split that favours larger shares,
// then the most even, and then the one that favours earlier decks.
//
// It costs about Slots operations on numbers the size of C(Deck, Seen).
func (p Problem) Best(ctx context.Context) (Result, error) { return p.Top(ctx, 1) }

// Top is [Problem.Best] with the n best splits, or all of them if there are
// fewer. It visits only the splits near those, however many there are in all.
func (p Problem) Top(ctx context.Context, n int) (Result, error) {
	if n < 1 || n > MaxTop {
		return Result{}, fmt.Errorf("cannot rank %d splits: the number must be from 1 to %d", n, MaxTop)
	}
	c, err := newCounter(ctx, p)
	if err != nil {
		return Result{}, err
	}
	ranking := c.ranking()
	if p.mulligans() {
		// The best, its ties, and one more to show whether the ties go on.
		if ranking, err = p.rankWithMulligans(ctx, max(n, 1+maxTies+1)); err != nil {
			return Result{}, err
		}
	}
	var result Result
	for outcome := range ranking {
		if !result.add(outcome, n) {
			break
		}
	}
	if ctx.Err() != nil {
		return Result{}, context.Cause(ctx)
	}
	return result, nil
}

// add takes the next best split, of n wanted, and reports whether one more could matter.
func (r *Result) add(next Outcome, n int) (more bool) {
	if len(r.Splits) < n {
		r.Splits = append(r.Splits, next)
	}
	switch {
	case r.Win == nil:
		r.Outcome = next
	case next.Win.Cmp(r.Win) < 0:
		return len(r.Splits) < n
	case len(r.Ties) == maxTies:
		r.MoreTies = true
		return len(r.Splits) < n
	default:
		r.Ties = append(r.Ties, next.Copies)
	}
	return true
}

// optimum gives each slot in turn to the answer that gains most from it. That
// is optimal because no copy gains more than the one before it, so the k
// largest gains of all are the ones taken.
func (c *counter) optimum() []rung {
	next := queue[step]{before: func(a, b step) bool {
		return cmp.Or(
			b.gain.Cmp(a.gain),
			c.weights[b.deck].Cmp(c.weights[a.deck]),
			cmp.Compare(a.from.copies, b.from.copies),
			cmp.Compare(a.deck, b.deck),
		) < 0
	}}
	none := rung{0, c.hands}
	rungs, first := slices.Repeat([]rung{none}, len(c.weights)), c.up(none)
	for deck := range c.weights {
		next.push(c.step(deck, none, first))
	}
	for slot := 0; slot < c.filled() && c.ctx.Err() == nil; slot++ {
		s := next.pop()
		rungs[s.deck] = s.to
		if s.to.copies < c.limit() {
			next.push(c.step(s.deck, s.to, c.up(s.to)))
		}
	}
	return rungs
}
