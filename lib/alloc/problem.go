package alloc

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"

	"github.com/gamebook/gamebook/internal/number"
	"github.com/gamebook/gamebook/lib/odds"
)

// The most that a problem may have.
const (
	maxDecks         = 1000
	maxMulliganSlots = 250
)

// A Problem asks how to fill some slots of a deck.
type Problem struct {
	// Shares has each opposing deck's part of the field, on any scale:
	// percentages, fractions of 1 or counts. A share stands for the decimal
	// that it is to 15 digits, so 0.7 is exactly 7/10 and 1 − 0.7 is 3/10.
	Shares []float64

	Slots int // k, the cards to choose
	Deck  int // m, the cards in the deck, those slots included
	Seen  int // n, the cards seen in time; at least 1

	// Max limits the copies of each answer; 0 is no limit. Slots that
	// the limit makes it impossible to fill are left blank.
	Max int

	// Mulligans are taken knowing the opposing deck, wherever they help. They
	// count in the exact chances; the model and the rule know nothing of them.
	Mulligans odds.Mulligans
}

// Check returns an error that names what is wrong with p, if anything is.
func (p Problem) Check() error {
	if err := checkShares(p.Shares); err != nil {
		return err
	}
	if err := p.Mulligans.Check(p.draw()); err != nil {
		return err
	}
	switch {
	case p.Seen == 0:
		return errNothingSeen
	case p.Slots < 0:
		return fmt.Errorf("the number of slots cannot be negative: %d", p.Slots)
	case p.Slots > p.Deck:
		return fmt.Errorf("%d slots is more than the deck of %d holds", p.Slots, p.Deck)
	case p.mulligans() && p.Slots > maxMulliganSlots:
		return fmt.Errorf("with mulligans there can be up to %d slots, not %d", maxMulliganSlots, p.Slots)
	case p.Max < 0:
		return fmt.Errorf("the copy limit cannot be negative: %d", p.Max)
	}
	return nil
}

var errNothingSeen = errors.New("at least 1 card must be seen")

func checkShares(shares []float64) error {
	if len(shares) == 0 || len(shares) > maxDecks {
		return fmt.Errorf("give the shares of 1 to %d opposing decks, not %d", maxDecks, len(shares))
	}
	for i, s := range shares {
		if math.IsNaN(s) || math.IsInf(s, 0) {
			return fmt.Errorf("share %d is %v: it must be a finite number", i+1, s)
		}
		if s < 0 {
			return fmt.Errorf("share %d is negative: %v", i+1, s)
		}
	}
	if slices.Max(shares) == 0 {
		return errors.New("all shares are zero: at least one deck must be played")
	}
	return nil
}

// Fractions returns the shares scaled to sum to 1, or nil if they are not valid.
func (p Problem) Fractions() []float64 {
	if checkShares(p.Shares) != nil {
		return nil
	}
	weights, total := wholeWeights(p.Shares)
	fractions := make([]float64, len(weights))
	for i, w := range weights {
		fractions[i] = number.Float(new(big.Rat).SetFrac(w, total))
	}
	return fractions
}

func (p Problem) mulligans() bool { return p.Mulligans.Allowed > 0 }

func (p Problem) draw() odds.Draw { return odds.Draw{Deck: p.Deck, Seen: p.Seen} }

// limit is the most copies that one answer may have.
func (p Problem) limit() int {
	if p.Max == 0 {
		return p.Deck
	}
	return min(p.Max, p.Deck)
}

// filled is the number of slots that the copy limit lets a split use.
func (p Problem) filled() int { return min(p.Slots, p.limit()*len(p.Shares)) }

// wholeWeights returns whole numbers in the ratio of the shares, and their sum.
func wholeWeights(shares []float64) (weights []*big.Int, total *big.Int) {
	exact := make([]*big.Rat, len(shares))
	for i, share := range shares {
		exact[i] = number.Exact(share)
	}
	return number.Wholes(exact)
}
