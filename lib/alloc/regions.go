package alloc

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/gamebook/gamebook/internal/number"
)

// MaxRegionSlots is the most slots for which [Problem.Regions] works.
const MaxRegionSlots = 1000

// A Region is the range of one deck's share over which a split is best. At
// each end the split ties with its neighbour.
type Region struct {
	Split    Split
	From, To *big.Rat // fractions of the whole field
}

// String returns a sentence such as "3+1 from 55.24% to 65.27%".
func (r Region) String() string {
	return fmt.Sprintf("%v from %s to %s", r.Split, number.Chance(r.From, 2), number.Chance(r.To, 2))
}

// Regions returns the best splits as the share of one opposing deck, given by
// its index, grows from 0 to 1, or the context's error. The other decks keep
// their proportions, or count as equal if all their shares are zero.
//
// The deck takes a slot from the others when share·g = (1 − share)·h, where g
// is what its next copy gains against it and h is what the others' weakest
// copy gains against them. So the switch is exactly at h / (g + h).
// It costs about decks × slots² operations.
func (p Problem) Regions(ctx context.Context, deck int) ([]Region, error) {
	if err := p.Check(); err != nil {
		return nil, err
	}
	switch {
	case deck < 0 || deck >= len(p.Shares):
		return nil, fmt.Errorf("there is no opposing deck with index %d among %d", deck, len(p.Shares))
	case len(p.Shares) == 1:
		return nil, errors.New("a share can vary only among two or more opposing decks")
	case p.Slots > MaxRegionSlots:
		return nil, fmt.Errorf("switch points are found for up to %d slots, not %d", MaxRegionSlots, p.Slots)
	}
	rest := p
	rest.Shares = slices.Delete(slices.Clone(p.Shares), deck, deck+1)
	if slices.Max(rest.Shares) == 0 {
		rest.Shares = slices.Repeat([]float64{1}, len(rest.Shares))
	}
	lines, err := rest.lines(ctx, p.filled())
	if err != nil {
		return nil, err
	}
	return upperEnvelope(ctx, lines, deck)
}

// A line is a split whose chance of winning is a straight line in one deck's
// share. It has some copies of that deck's answer, and the best split of the
// other slots among the other decks.
type line struct {
	own           int
	others        Split
	atZero, atOne *big.Int // the games won at those shares, in a unit that all the lines have
}

// lines returns a line for each number of copies, in order, that one more deck
// could take of so many slots from the decks of p.
func (p Problem) lines(ctx context.Context, slots int) ([]line, error) {
	t, err := p.newSplitTable(ctx, 1)
	if err != nil {
		return nil, err
	}
	_, total := wholeWeights(p.Shares)
	var lines []line
	for own := slots - p.filled(); own <= min(p.limit(), slots); own++ {
		others, won := t.split(t.table.Best(slots - own)[0])
		lines = append(lines, line{own, others, won, new(big.Int).Mul(total, t.wins[own])})
	}
	return lines, nil
}

// upperEnvelope returns the range of shares over which each line is highest.
// Each line must start no higher than the one before it, and end no lower.
func upperEnvelope(ctx context.Context, lines []line, deck int) ([]Region, error) {
	var top []line // the line of each region so far
	var regions []Region
	for _, next := range lines {
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		if len(top) > 0 && next.atOne.Cmp(top[len(top)-1].atOne) == 0 {
			continue // the copy gains nothing, so this line never gets above the last
		}
		from := new(big.Rat)
		for last := len(top) - 1; last >= 0; last-- {
			if at := crossing(top[last], next); at.Cmp(regions[last].From) > 0 {
				from = at
				regions[last].To.Set(at)
				break
			}
			top, regions = top[:last], regions[:last]
		}
		top = append(top, next)
		regions = append(regions, Region{slices.Insert(next.others, deck, next.own), from, big.NewRat(1, 1)})
	}
	return regions, nil
}

// crossing returns the share at which a later line overtakes an earlier one.
func crossing(earlier, later line) *big.Rat {
	lost := new(big.Int).Sub(earlier.atZero, later.atZero)
	gained := new(big.Int).Sub(later.atOne, earlier.atOne)
	return new(big.Rat).SetFrac(lost, gained.Add(gained, lost))
}
