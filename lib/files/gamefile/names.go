package gamefile

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/gamebook/gamebook/lib/files/internal/sheet"
)

// Names says which strategies a matrix names. Only names that are numbers can
// need saying.
type Names int

// The first column may name the rows, and the first row the columns.
const (
	GuessNames Names = iota
	NoNames
	RowNames
	ColNames
	BothNames
)

// findNames takes the first row for names if it holds no number, and likewise the
// first column, which is the column left. An empty corner has names on both sides.
func (l *layout) findNames(left int) (Names, error) {
	corner, top := l.Data[0].At(left), l.Data[0][min(left+1, len(l.Data[0])):]
	side := sheet.Row(sheet.Column(l.Data[1:], left))
	isEmptyCorner := corner.Text == "" || isName(corner) && strings.ContainsAny(corner.Text, `\/↓→`) // Me \ You
	namesTop := len(side) > 0 && !hasEntries(top)
	namesSide := !hasEntries(side) && slices.ContainsFunc(append(side, corner), isName)
	hasName := slices.ContainsFunc(slices.Concat(top, side), isName)
	switch {
	case isEntry(corner):
		return NoNames, nil
	case len(top) == 0:
		return ColNames, nil
	case isEmptyCorner && hasName, namesTop && namesSide && slices.ContainsFunc(side, isName):
		return BothNames, nil
	case namesTop && slices.ContainsFunc(side, isName):
		name := side[slices.IndexFunc(side, isName)]
		return NoNames, name.Errorf("%s is not a number, as others in its column are; if they are all names, say so with %s",
			sheet.Quote(name.Text), adviseBothNamed(l.Sheet))
	case namesTop:
		l.noteIfNumbering(side, top)
		return ColNames, nil
	case namesSide:
		l.noteIfNumbering(top, side)
		return RowNames, nil
	}
	return NoNames, corner.Errorf("the corner holds no payoff; write one, or, if the first row and column are names, "+
		"say so with %s", adviseBothNamed(l.Sheet))
}

// noteIfNumbering remarks on payoffs that could as well number the strategies of a square game.
func (l *layout) noteIfNumbering(payoffs, names []sheet.Cell) {
	rising := slices.IsSortedFunc(sheet.Texts(payoffs), func(a, b string) int {
		return cmp.Or(len(a)-len(b), strings.Compare(a, b))
	})
	if len(payoffs) > 1 && len(payoffs) == len(names) && rising {
		l.Notef("%s, %s and so on were read as payoffs; if they are names, say so with %s",
			payoffs[0].Text, payoffs[1].Text, adviseBothNamed(l.Sheet))
	}
}

// notANumber matches nothing at all, and what programs write in place of a number.
var notANumber = regexp.MustCompile(`(?i)^[+-]?(|nan|n/?a|null|inf(inity)?|∞|\?|#.*[!?/].*|.*/0)%?$`)

func isName(cell sheet.Cell) bool { return !isEntry(cell) && !notANumber.MatchString(cell.Text) }
