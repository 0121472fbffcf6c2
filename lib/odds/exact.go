package odds

import (
	"math/big"

	"github.com/gamebook/gamebook/lib/internal/binomial"
)

// maxWordSteps bounds Exact's work to a few seconds.
const maxWordSteps = 5e8

// Exact returns the chance that the draw meets every want. Each is about a
// different kind of card, and no card is of two kinds.
//
// One kind is always within reach, in a second or two for the largest deck.
// Several kinds cost Seen² operations on big numbers each, and are refused at
// once where that would take long, from about 2,000 cards seen.
func (d Draw) Exact(wants ...Want) (*big.Rat, error) {
	wants, steps, err := d.plan(wants)
	if err != nil {
		return nil, err
	}
	if len(wants) == 0 {
		return big.NewRat(1, 1), nil
	}
	hands := binomial.Of(d.Deck, d.Seen)
	if steps*float64(len(hands.Bits())+8) > maxWordSteps {
		return nil, d.tooLarge(len(wants), "use Chance, which works in floating point")
	}

	// ways[s] counts the ways to take s cards of the kinds so far, as wanted.
	ways := map[int]*big.Int{0: big.NewInt(1)}
	last, others := wants[len(wants)-1], d.Deck
	for _, w := range wants[:len(wants)-1] {
		ways = withKind(ways, w, d.Seen)
		others -= w.copies
	}
	good := new(big.Int)
	for taken, count := range ways {
		rest := countHands(last, others-last.copies, d.Seen-taken)
		good.Add(good, rest.Mul(rest, count))
	}
	return new(big.Rat).SetFrac(good, hands), nil
}

func withKind(ways map[int]*big.Int, w Want, seen int) map[int]*big.Int {
	next := map[int]*big.Int{}
	fewest := binomial.Of(w.copies, w.least)
	for taken, count := range ways {
		term := new(big.Int).Mul(count, fewest)
		for hits := w.least; hits <= min(w.most, seen-taken); hits++ {
			if next[taken+hits] == nil {
				next[taken+hits] = new(big.Int)
			}
			next[taken+hits].Add(next[taken+hits], term)
			scale(term, int64(w.copies-hits), int64(hits+1))
		}
	}
	return next
}

// countHands sums C(copies, h) · C(blanks, size−h) over the wanted h, getting
// each term from the one before.
func countHands(w Want, blanks, size int) *big.Int {
	sum := new(big.Int)
	first := max(w.least, size-blanks)
	term := binomial.Of(w.copies, first)
	term.Mul(term, binomial.Of(blanks, size-first))
	for hits := first; hits <= min(w.most, size); hits++ {
		sum.Add(sum, term)
		scale(term, int64(w.copies-hits)*int64(size-hits), int64(hits+1)*int64(blanks-size+hits+1))
	}
	return sum
}

// scale multiplies x by up/down. The result must be whole.
func scale(x *big.Int, up, down int64) {
	x.Quo(x.Mul(x, big.NewInt(up)), big.NewInt(down))
}
