package metagame

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/gamebook/gamebook/lib/internal/exact"
)

// A Range is how far one deck's share may move, while the others keep their
// proportions, before a split stops being best. All are fractions of the field.
type Range struct {
	Deck            string
	Share, From, To *big.Rat
	Below, Above    Swaps // to a split that is better just past each end; nil where the end is 0 or 1
}

// Ranges holds a Range for each deck of a problem, in order.
type Ranges []Range

// Ranges returns the exact range of each deck's share in which the given copies
// of each card stay best, or the context's error. They must be a best split.
// It solves the problem again a few times for each deck.
func (p Problem) Ranges(ctx context.Context, copies ...int) (Ranges, error) {
	m, err := p.compileFor(copies)
	if err != nil {
		return nil, err
	}
	if err := p.checkAllowed(m, copies); err != nil {
		return nil, err
	}
	f, x, s := p.field(), m.byKind(copies), newSolver(ctx, m)
	pick := p.newSplit(copies, m.ratWin(f, x))
	switch best, err := s.best(f, x); {
	case err != nil:
		return nil, err
	case best.exact.Cmp(m.exactWin(f, x)) > 0:
		return nil, fmt.Errorf("%v, which is not the best: %v", pick, p.split(m, f, best.x))
	}
	swapsTo := func(rival []int) Swaps {
		if rival == nil {
			return nil
		}
		return pick.SwapsTo(p.newSplit(m.dealNear(copies, rival), pick.Win))
	}
	ranges := make(Ranges, len(p.Decks))
	for d, deck := range p.Decks {
		moving := newSweep(s, f, d)
		from, below, err := moving.edge(x, big.NewRat(0, 1))
		if err != nil {
			return nil, err
		}
		to, above, err := moving.edge(x, big.NewRat(1, 1))
		if err != nil {
			return nil, err
		}
		ranges[d] = Range{deck.Name, new(big.Rat).SetFrac(f.weights[d], f.total), from, to, swapsTo(below), swapsTo(above)}
	}
	return ranges, nil
}

// checkAllowed returns an error unless the copies are a split that Top could return.
func (p Problem) checkAllowed(m *model, copies []int) error {
	for c, n := range copies {
		if n > m.cardLimits[c] {
			return fmt.Errorf("the split has %d copies of %q, which can use at most %d", n, p.Cards[c].Name, m.cardLimits[c])
		}
	}
	if sum(copies) != m.slots {
		return fmt.Errorf("the split has %d cards, and there are %d slots to fill", sum(copies), m.slots)
	}
	return nil
}

// dealNear returns copies of the cards that make x copies of each kind, and
// differ from the given ones as little as they can.
func (m *model) dealNear(copies, x []int) []int {
	copies = slices.Clone(copies)
	for k, have := range m.byKind(copies) {
		for _, c := range m.kinds[k].cards {
			change := min(max(x[k]-have, -copies[c]), m.cardLimits[c]-copies[c])
			copies[c] += change
			have += change
		}
	}
	return copies
}

// A Region is a range of one deck's share over which one split is best.
type Region struct {
	Split          Split    // with its chance of winning at the problem's own shares
	From, To       *big.Rat // fractions of the field; at each end the split ties with its neighbour
	WinFrom, WinTo float64  // its chance of winning at each end, and so a straight line between
}

// Regions holds the regions of one deck's share, from 0 to 1.
type Regions []Region

// Regions returns the best splits as the share of the named deck grows from 0
// to 1, or the context's error. The other decks keep their proportions, or
// count as equal if all their shares are zero.
func (p Problem) Regions(ctx context.Context, deck string) (Regions, error) {
	m, err := p.compile(p.Slots)
	if err != nil {
		return nil, err
	}
	d := slices.IndexFunc(p.Decks, func(d Deck) bool { return d.Name == deck })
	if d < 0 {
		return nil, fmt.Errorf("%q is not one of the decks", deck)
	}
	f := p.field()
	moving := newSweep(newSolver(ctx, m), f, d)
	lines, err := moving.envelope(m.start(f))
	if err != nil {
		return nil, err
	}
	var regions Regions
	from := new(big.Rat)
	for i, l := range lines {
		to := big.NewRat(1, 1)
		if i+1 < len(lines) {
			to = l.crossing(lines[i+1])
		}
		if to.Cmp(from) > 0 {
			regions = append(regions, Region{p.split(m, f, l.x), from, to, exact.Float(l.at(from)), exact.Float(l.at(to))})
			from = new(big.Rat).Set(to)
		}
	}
	return regions, nil
}

// A sweep solves a problem at any share of one deck.
type sweep struct {
	solver
	deck int
	rest field // the field with none of that deck
}

func newSweep(s solver, f field, deck int) sweep {
	weights := slices.Clone(f.weights)
	if f.weights[deck].Cmp(f.total) == 0 {
		weights = slices.Repeat([]*big.Int{big.NewInt(1)}, len(weights))
	}
	if len(weights) > 1 { // a deck that is alone is the whole field at any share
		weights[deck] = new(big.Int)
	}
	return sweep{s, deck, newField(weights)}
}

func (s sweep) fieldAt(share *big.Rat) field {
	others := difference(share.Denom(), share.Num())
	weights := make([]*big.Int, len(s.rest.weights))
	for d, weight := range s.rest.weights {
		weights[d] = product(weight, others)
	}
	weights[s.deck].Add(weights[s.deck], product(s.rest.total, share.Num()))
	return newField(weights)
}

// A line is a split's chance of winning as the share goes from 0 to 1.
type line struct {
	x           []int
	start, rise *big.Rat
}

func (s sweep) lineOf(x []int) line {
	start := s.ratWin(s.rest, x)
	end := new(big.Rat).SetFrac(s.exactMatchup(s.deck, x), s.matchUnit)
	return line{x, start, end.Sub(end, start)}
}

func (l line) at(share *big.Rat) *big.Rat {
	win := new(big.Rat).Mul(l.rise, share)
	return win.Add(win, l.start)
}

// crossing returns the share at which two lines that are not parallel meet.
func (l line) crossing(other line) *big.Rat {
	share := new(big.Rat).Sub(l.start, other.start)
	return share.Quo(share, new(big.Rat).Sub(other.rise, l.rise))
}

// beat returns the best split at the share if it beats x there, and otherwise nil.
func (s sweep) beat(x []int, share *big.Rat) ([]int, error) {
	f := s.fieldAt(share)
	best, err := s.best(f, x)
	if err != nil || best.exact.Cmp(s.exactWin(f, x)) <= 0 {
		return nil, err
	}
	return best.x, nil
}

// edge returns the share nearest to end at which x, which is best somewhere,
// is still best, and a split that is better beyond it, if there is one.
//
// The best chance of winning is the highest of many lines, and so convex. A
// split that beats x at some share therefore does so at all shares further
// out, and the edge is no further out than where the two cross.
func (s sweep) edge(x []int, end *big.Rat) (share *big.Rat, rival []int, err error) {
	own := s.lineOf(x)
	for share = end; ; share = own.crossing(s.lineOf(rival)) {
		better := s.bestSwap(s.fieldAt(share), x) // far cheaper than a proof, and mostly enough
		if better == nil {
			better, err = s.beat(x, share)
		}
		if better == nil {
			return share, rival, err
		}
		rival = better
	}
}

// envelope returns lines, each steeper than the last, among which is a best one for every share.
func (s sweep) envelope(start []int) ([]line, error) {
	first, err := s.best(s.rest, start)
	if err != nil {
		return nil, err
	}
	lines := []line{s.lineOf(first.x)}
	last, err := s.beat(first.x, big.NewRat(1, 1))
	if last == nil {
		return lines, err
	}
	// Invariant: lines[:i+1] are neighbours. Where two cross, either nothing
	// beats them, or what does belongs between them.
	lines = append(lines, s.lineOf(last))
	for i := 0; i+1 < len(lines); {
		between, err := s.beat(lines[i].x, lines[i].crossing(lines[i+1]))
		switch {
		case err != nil:
			return nil, err
		case between == nil:
			i++
		default:
			lines = slices.Insert(lines, i+1, s.lineOf(between))
		}
	}
	return lines, nil
}
