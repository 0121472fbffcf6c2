package metafile

import (
	"math/big"
	"regexp"
	"slices"
	"strings"

	"github.com/gamebook/gamebook/lib/sheet"
)

var (
	one     = big.NewRat(1, 1)
	hundred = big.NewRat(100, 1)

	withCount = regexp.MustCompile(`^(.+?) ?[(（](?:[nN] ?= ?)?([^()（）]+?)(?: ?(?:decks?|games?|matches|场|局|套))?[)）]$`)
	noValue   = regexp.MustCompile(`(?i)^([-–—−－]+|n/?a|\?)$`)
)

// splitCount parts a cell such as "20.7% (478)" into its number and the count
// behind it. A dash or n/a becomes empty.
func splitCount(cell sheet.Cell) (number, behind sheet.Cell) {
	number, behind = cell, cell
	behind.Text = ""
	if m := withCount.FindStringSubmatch(cell.Text); m != nil {
		if number.Text, behind.Text = m[1], m[2]; !behind.IsNumber() {
			number.Text, behind.Text = cell.Text, ""
		}
	}
	if noValue.MatchString(number.Text) {
		number.Text = ""
	}
	return number, behind
}

func isAmount(cell sheet.Cell) bool {
	number, _ := splitCount(cell)
	return number.IsNumber()
}

// An amount is a cell's number. Its Value is nil if the cell is empty.
type amount struct {
	sheet.Number
	cell sheet.Cell
}

func (a amount) float() float64 {
	f, _ := a.Value.Float64()
	return f
}

// isBare reports whether the amount leaves its scale open: it is not zero, and has no % sign.
func (a amount) isBare() bool { return a.Value != nil && a.Value.Sign() != 0 && !a.Percent }

func (a amount) isSmall() bool { return a.isBare() && a.Value.Cmp(one) <= 0 }
func (a amount) isLarge() bool { return a.isBare() && a.Value.Cmp(one) > 0 }

// amounts reads cells that belong together. None may be negative.
func (g *grid) amounts(cells []sheet.Cell, what string) ([]amount, error) {
	bare := make([]sheet.Cell, len(cells))
	for i, cell := range cells {
		bare[i], _ = splitCount(cell)
	}
	numbers, err := g.Numbers(bare)
	if err != nil {
		return nil, err
	}
	amounts := make([]amount, len(cells))
	for i, number := range numbers {
		if number.Value != nil && number.Value.Sign() < 0 {
			return nil, cells[i].Errorf("%s is negative, which %s cannot be; write 0 or more", quote(cells[i].Text), what)
		}
		amounts[i] = amount{number, cells[i]}
	}
	return amounts, nil
}

func find(amounts []amount, test func(amount) bool) (amount, bool) {
	if i := slices.IndexFunc(amounts, test); i >= 0 {
		return amounts[i], true
	}
	return amount{}, false
}

// asPercentages reads the bare amounts as percentages.
func asPercentages(amounts []amount) {
	for i, a := range amounts {
		if a.isBare() {
			amounts[i].Number = sheet.Number{Value: new(big.Rat).Quo(a.Value, hundred), Percent: true}
		}
	}
}

// followSigns settles a column in which some amounts have a % sign, and reports whether it is one.
func (g *grid) followSigns(amounts []amount) (bool, error) {
	signed, ok := find(amounts, func(a amount) bool { return a.Percent })
	if !ok {
		return false, nil
	}
	if small, ok := find(amounts, amount.isSmall); ok {
		return true, twoWays(small, "row %d has %s", signed.cell.Row, quote(signed.cell.Text))
	}
	if large, ok := find(amounts, amount.isLarge); ok {
		g.notef("%s in row %d has no %% sign, and was read as a percentage like the rest of its column", quote(large.cell.Text), large.cell.Row)
	}
	asPercentages(amounts)
	return true, nil
}

func twoWays(small amount, evidence string, args ...any) error {
	return small.cell.Errorf("%s could be %.6g%% or %.6g%%, since "+evidence+"; write it with a %% sign",
		slices.Concat([]any{quote(small.cell.Text), small.float(), 100 * small.float()}, args)...)
}

var percentHeading = regexp.MustCompile(`%|percent|pct|points|pts|\bpp\b|百分`)

// gains reads a column of gains as fractions of 1.
func (g *grid) gains(cells []sheet.Cell, heading string) ([]amount, error) {
	amounts, err := g.amounts(cells, "a gain")
	if err != nil {
		return nil, err
	}
	if signed, err := g.followSigns(amounts); signed {
		return amounts, err
	}
	small, anySmall := find(amounts, amount.isSmall)
	large, anyLarge := find(amounts, amount.isLarge)
	switch {
	case anyLarge:
		if anySmall && !small.Value.IsInt() {
			g.warnf("the gains were read as percentages, since row %d has %s, so %s in row %d is %.6g%%",
				large.cell.Row, quote(large.cell.Text), quote(small.cell.Text), small.cell.Row, small.float())
		}
		asPercentages(amounts)
	case anySmall && percentHeading.MatchString(strings.ToLower(strings.ReplaceAll(heading, "％", "%"))):
		return nil, twoWays(small, "its heading is %s but no gain is above 1", quote(heading))
	case anySmall:
		g.notef("no gain is above 1, so they were read as fractions: %s is %.6g%%", quote(small.cell.Text), 100*small.float())
	}
	return amounts, nil
}

// winRates reads a column of win rates as fractions of 1.
func (g *grid) winRates(cells []sheet.Cell) ([]amount, error) {
	amounts, err := g.amounts(cells, "a win rate")
	if err != nil {
		return nil, err
	}
	signed, err := g.followSigns(amounts)
	if err != nil {
		return nil, err
	}
	if large, ok := find(amounts, amount.isLarge); ok && !signed {
		// Unlike a gain, a win rate under 1% is more likely a slip than a measurement.
		if small, ok := find(amounts, func(a amount) bool { return a.isSmall() && !a.Value.IsInt() }); ok {
			return nil, twoWays(small, "row %d has %s", large.cell.Row, quote(large.cell.Text))
		}
		asPercentages(amounts)
	}
	if over, ok := find(amounts, func(a amount) bool { return a.Value != nil && a.Value.Cmp(one) > 0 }); ok {
		return nil, over.cell.Errorf("%s is a win rate above 100%%; write one from 0%% to 100%%", quote(over.cell.Text))
	}
	return amounts, nil
}

// absent stands for an empty cell among whole numbers.
const absent = -1

// wholes reads a column of whole numbers from least to most.
func (g *grid) wholes(cells []sheet.Cell, what string, least, most int) ([]int, error) {
	amounts, err := g.amounts(cells, what)
	if err != nil {
		return nil, err
	}
	wholes := make([]int, len(amounts))
	for i, a := range amounts {
		switch {
		case a.Value == nil:
			wholes[i] = absent
		case a.Percent || !a.Value.IsInt() || a.float() < float64(least) || a.float() > float64(most):
			return nil, a.cell.Errorf("%s is not %s; write a whole number from %d to %d", quote(a.cell.Text), what, least, most)
		default:
			wholes[i] = int(a.float())
		}
	}
	return wholes, nil
}
