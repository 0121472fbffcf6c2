package alloc

import (
	"context"
	"math/big"

	"github.com/gamebook/gamebook/lib/internal/binomial"
)

// A counter does a problem's exact arithmetic in whole numbers. The unit is
// one game: one opponent, weighted by share, meeting one of the C(m, n) hands.
type counter struct {
	Problem
	ctx     context.Context // once it ends, results are unfinished and must be dropped
	weights []*big.Int      // the shares
	total   *big.Int        // their sum
	hands   *big.Int        // C(m, n)
}

func newCounter(ctx context.Context, p Problem) (*counter, error) {
	if err := p.Check(); err != nil {
		return nil, err
	}
	c := &counter{Problem: p, ctx: ctx, hands: binomial.Of(p.Deck, p.Seen)}
	c.weights, c.total = wholeWeights(p.Shares)
	return c, nil
}

// A rung is a number of copies of one answer, with the C(m−copies, n) hands
// that hold none of them. Its numbers are never changed, so rungs share them.
type rung struct {
	copies int
	misses *big.Int
}

// up adds a copy. Of the hands that missed before, n/(m−copies) hold the new card.
func (c *counter) up(r rung) rung {
	blanks := int64(c.Deck - r.copies)
	if blanks <= int64(c.Seen) {
		return rung{r.copies + 1, new(big.Int)}
	}
	misses := new(big.Int).Mul(r.misses, big.NewInt(blanks-int64(c.Seen)))
	return rung{r.copies + 1, misses.Quo(misses, big.NewInt(blanks))}
}

// down takes a copy away.
func (c *counter) down(r rung) rung {
	blanks := int64(c.Deck - r.copies + 1)
	switch {
	case blanks < int64(c.Seen):
		return rung{r.copies - 1, r.misses}
	case blanks == int64(c.Seen):
		return rung{r.copies - 1, big.NewInt(1)}
	}
	misses := new(big.Int).Mul(r.misses, big.NewInt(blanks))
	return rung{r.copies - 1, misses.Quo(misses, big.NewInt(blanks-int64(c.Seen)))}
}

// A step is one more copy of an answer, with the games that it wins.
type step struct {
	deck     int
	from, to rung
	gain     *big.Int
}

func (c *counter) step(deck int, from, to rung) step {
	gain := new(big.Int).Sub(from.misses, to.misses)
	return step{deck, from, to, gain.Mul(gain, c.weights[deck])}
}

// lost counts the games lost with each answer on its rung.
func (c *counter) lost(rungs []rung) *big.Int {
	lost, term := new(big.Int), new(big.Int)
	for i, r := range rungs {
		lost.Add(lost, term.Mul(c.weights[i], r.misses))
	}
	return lost
}

func (c *counter) outcome(rungs []rung, lost *big.Int) Outcome {
	games := new(big.Int).Mul(c.total, c.hands)
	return Outcome{splitOf(rungs), new(big.Rat).SetFrac(new(big.Int).Sub(games, lost), games)}
}

func splitOf(rungs []rung) Split {
	split := make(Split, len(rungs))
	for i, r := range rungs {
		split[i] = r.copies
	}
	return split
}
