package sheet

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// Cell is one value and where it stands.
type Cell struct {
	// Text has single spaces inside, none around it, and no control
	// characters. A workbook's number is written with a decimal point, and
	// as a percentage or a fraction if it is formatted as one.
	Text string

	File     string
	Row, Col int // from 1, as an editor or a spreadsheet shows them

	// Merged marks a cell that repeats the first of a workbook's merged cells.
	Merged bool

	typed bool // a workbook's number, whose point is certainly a decimal point
}

// With returns a cell in the same place, with another text.
func (c Cell) With(text string) Cell {
	c.Text = text
	return c
}

// Place names the cell, as in "game.csv: row 3, column 2".
func (c Cell) Place() string {
	return fmt.Sprintf("%s: row %d, column %d", c.File, c.Row, c.Col)
}

// InRow names the cell by its row and its text, as in: row 3 ("Total").
func (c Cell) InRow() string { return fmt.Sprintf("row %d (%s)", c.Row, Quote(c.Text)) }

// Errorf returns an error that starts with the cell's place.
func (c Cell) Errorf(format string, args ...any) error {
	return fmt.Errorf("%s: %w", c.Place(), fmt.Errorf(format, args...))
}

// Key is the form in which names are compared: without regard to case,
// spacing, character width or the style of apostrophes and dashes.
func Key(name string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return -1
		case unicode.Is(unicode.Pd, r):
			return '-'
		case r == '‘' || r == '’':
			return '\''
		case r == '“' || r == '”':
			return '"'
		}
		return r
	}, cases.Fold().String(norm.NFKC.String(name)))
}

var colourCode = regexp.MustCompile("\x1b\\[[0-9;]*m")

// Tidy removes what cannot be seen in a spreadsheet but would make two equal
// names differ, or would act on a terminal.
func Tidy(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return text
	}
	visible := strings.Map(func(r rune) rune {
		joiner := r == '\u200c' || r == '\u200d' // part of emoji and of some scripts
		if unicode.In(r, unicode.Cc, unicode.Cf) && !unicode.IsSpace(r) && !joiner {
			return -1
		}
		return r
	}, colourCode.ReplaceAllString(text, ""))
	return norm.NFC.String(strings.Join(strings.Fields(visible), " "))
}

// Quote puts a text in quotation marks for a message, and keeps a runaway one from filling the screen.
func Quote(text string) string { return fmt.Sprintf("%.60q", text) }

// SomeOf lists the items for a message, or the first of very many.
func SomeOf(items []string) string {
	const most = 20
	if len(items) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(items[:most], ", "), len(items)-most)
	}
	return strings.Join(items, ", ")
}
