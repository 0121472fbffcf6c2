package metafile

import (
	"cmp"
	"math"
	"slices"

	"github.com/gamebook/gamebook/lib/files/internal/grid"
)

// A tally is a column of shares, in which to look for sums.
type tally struct {
	shares   []float64
	sum      float64 // of them all, as written
	total    float64 // the same in percent, unless they are counts
	rounding float64 // the most by which a share was rounded; 0 for counts
}

func newTally(shares []grid.Amount) (t tally) {
	decimals, toPercent := 0, 100.0
	for _, share := range shares {
		t.shares, t.sum = append(t.shares, share.Float()), t.sum+share.Float()
		if share.Value != nil {
			written, isDecimal := share.Value.FloatPrec()
			if !isDecimal || share.Percent {
				written = max(written, 2)
			}
			decimals = max(decimals, min(written, 9))
		}
		if !share.Percent && share.Float() > 1 {
			toPercent = 1
		}
	}
	if t.total = t.sum; decimals > 0 {
		t.total, t.rounding = t.sum*toPercent, math.Pow10(-decimals)/2
	}
	return t
}

func (t tally) isCounts() bool   { return t.rounding == 0 }
func (t tally) isWhole() bool    { return math.Abs(t.total-100) <= 1 }
func (t tally) isOverfull() bool { return !t.isCounts() && t.total > 105 }

// isSorted reports whether the shares are in order of size, as a table with subtotals seldom is.
func (t tally) isSorted() bool {
	descending := func(a, b float64) int { return cmp.Compare(b, a) }
	return slices.IsSorted(t.shares) || slices.IsSortedFunc(t.shares, descending)
}

// near reports whether two sums of so many shares in all differ only by rounding.
func (t tally) near(a, b float64, shares int) bool {
	return a > 0 && math.Abs(a-b) <= min(t.rounding*float64(shares), a/20)+1e-9*a
}

func (t tally) sumOf(rows []int) (sum float64) {
	for _, i := range rows {
		sum += t.shares[i]
	}
	return sum
}

// areHalf reports whether the rows sum to all the others. In an overfull table they
// may sum to more, since it may list only the larger decks of each group.
func (t tally) areHalf(rows []int) bool {
	own := t.sumOf(rows)
	others := t.sum - own
	return t.near(own, others, len(t.shares)) || t.isOverfull() && own > others && others > 0
}

// secondField returns the few rows at the top or the bottom that are a whole field, as the others are.
func (t tally) secondField() []int {
	if math.Abs(t.total-200) > 10 || t.isCounts() && t.isSorted() {
		return nil
	}
	all := upTo(len(t.shares))
	for k := 2; 2*k < len(all); k++ {
		for _, rows := range [][]int{all[len(all)-k:], all[:k]} {
			if t.near(2*t.sumOf(rows), t.sum, len(all)) {
				return rows
			}
		}
	}
	return nil
}

// run returns how many rows below row i (step +1) or above it (step −1) add up to it, or 0.
func (t tally) run(i, step int) (rows int) {
	sum, least := 0.0, math.Inf(1)
	for j, n := i+step, 1; j >= 0 && j < len(t.shares) && sum < t.shares[i]; j, n = j+step, n+1 {
		sum += t.shares[j]
		if miss := math.Abs(sum - t.shares[i]); t.near(t.shares[i], sum, n+1) && miss < least {
			rows, least = n, miss
		}
	}
	return rows
}

// blocks returns the subtotals of a table that is wholly made of blocks, each a
// subtotal and the rows below it (step +1) or above it (step −1).
func (t tally) blocks(step int) (subtotals []int) {
	i, n := 0, len(t.shares)
	if step < 0 {
		i = n - 1
	}
	for i >= 0 && i < n {
		rows := t.run(i, step)
		if rows == 0 {
			return nil
		}
		subtotals, i = append(subtotals, i), i+step*(rows+1)
	}
	if onlyPairs := 2*len(subtotals) == n; onlyPairs || t.isSorted() {
		return nil
	}
	return subtotals
}
