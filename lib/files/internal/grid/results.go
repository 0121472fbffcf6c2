package grid

import (
	"regexp"
	"strings"

	"github.com/gamebook/gamebook/internal/number"
	"github.com/gamebook/gamebook/lib/files/internal/sheet"
)

const (
	countUnit = `(?: ?(?:decks?|players?|games?|match(?:es)?|[场場局套人副个個次]))`
	tally     = `(0|[1-9]\d{0,7})`
)

var (
	withUnit      = regexp.MustCompile(`(?i)^([\d,. ]*\d)` + countUnit + `$`)
	countInBraces = regexp.MustCompile(`^(.+?) ?\((?:[nN] ?= ?)?([^()]+?)` + countUnit + `?\)$`)
	countAfter    = regexp.MustCompile(`^(.+?%) (?:[nN] ?= ?(\S+)|(\S+?)` + countUnit + `|(\d+[-W胜勝]\S+))$`)
	noValue       = regexp.MustCompile(`(?i)^(-+|n/?a|\?)$`)

	// A record's numbers are parted by dashes, letters or both: 12-8, 12W-8L-1D, 12胜8负1平.
	record = regexp.MustCompile(`(?i)^` + tally + ` ?(?:[W胜勝][ ,-]*|- ?)` + tally +
		` ?(?:[L负負败敗]?|(?:[L负負败敗][ ,-]*|- ?)` + tally + ` ?[DT平和]?)$`)
	isoDate = regexp.MustCompile(`^(19|20)\d\d-\d\d-\d\d$`) // what a spreadsheet makes of a typed 12-10
)

// splitCount parts a cell such as "20.7% (478)" or "60% (12W-8L)" into its number
// and the count or record behind it. "14人" becomes 14, and a dash or n/a empty.
func splitCount(cell sheet.Cell) (value, behind sheet.Cell) {
	value, text := cell, number.ASCII(cell.Text)
	for _, pattern := range []*regexp.Regexp{countInBraces, countAfter} {
		if m := pattern.FindStringSubmatch(text); m != nil {
			if count := (sheet.Cell{Text: strings.Join(m[2:], "")}); count.IsNumber() || IsRecord(count) {
				text, behind = m[1], count
				value.Text = text
			}
		}
	}
	if m := withUnit.FindStringSubmatch(text); m != nil {
		value.Text = m[1]
	} else if noValue.MatchString(text) {
		value.Text = ""
	}
	return value, behind
}

// readRecord reads wins, losses and perhaps draws.
func readRecord(cell sheet.Cell) (won, drawn, games int, ok bool) {
	m := record.FindStringSubmatch(number.ASCII(cell.Text))
	if m == nil || isoDate.MatchString(cell.Text) {
		return 0, 0, 0, false
	}
	won, _ = number.ParseCount(m[1])
	lost, _ := number.ParseCount(m[2])
	drawn, _ = number.ParseCount(m[3]) // 0 if there are none
	return won, drawn, won + lost + drawn, true
}

// IsRecord reports whether a cell holds wins and losses.
func IsRecord(cell sheet.Cell) bool {
	_, _, _, ok := readRecord(cell)
	return ok
}

// IsAmount reports whether a cell holds a number, perhaps with a count behind it.
func IsAmount(cell sheet.Cell) bool {
	value, _ := splitCount(cell)
	return value.IsNumber()
}

// IsBlank reports whether a cell is empty, or holds only a dash or n/a.
func IsBlank(cell sheet.Cell) bool {
	value, _ := splitCount(cell)
	return value.Text == ""
}

// IsResult reports whether a cell could be a win rate.
func IsResult(cell sheet.Cell) bool { return IsAmount(cell) || IsRecord(cell) }

// IsWord reports whether a cell could be a name or a heading.
func IsWord(cell sheet.Cell) bool { return !IsBlank(cell) && !IsResult(cell) }

// gamesIn reads a count of games, or adds up a record.
func gamesIn(cell sheet.Cell) (int, bool) {
	if _, _, games, ok := readRecord(cell); ok {
		return games, true
	}
	value, _ := splitCount(cell)
	return number.ParseCount(value.Text)
}

// WarnOfUnreadCounts keeps a count such as "<10" from hiding a thin sample.
func (g *Grid) WarnOfUnreadCounts() {
	var unread []string
	for _, cell := range g.Cells(Games) {
		if _, ok := gamesIn(cell); !ok && !IsBlank(cell) {
			unread = append(unread, cell.InRow())
		}
	}
	g.WarnAny(unread, "these counts of games are not whole numbers, and were ignored: %s")
}
