// Package terminal knows how wide printed text is, and what a carriage return does to it.
package terminal

import (
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// DropOverwritten returns text that looks the same, but in which no line has
// more than two carriage returns: "a\rbb\rc\rd" becomes "a\rcb\rd". The first and
// last parts stay apart, as they may continue in other messages. So the result does
// not depend on whether pieces of the text were shortened before they were joined.
func DropOverwritten(text string) string {
	if !strings.Contains(text, "\r") {
		return text
	}
	var short strings.Builder
	for line := range strings.Lines(text) {
		parts := strings.Split(line, "\r")
		if last := len(parts) - 1; last > 2 {
			parts = []string{parts[0], overlay(parts[1:last]), parts[last]}
		}
		short.WriteString(strings.Join(parts, "\r"))
	}
	return short.String()
}

// overlay writes each text over the start of those before it.
func overlay(texts []string) string {
	var shown []rune
	for _, text := range texts {
		runes := []rune(text)
		covered := copy(shown, runes)
		shown = append(shown, runes[covered:]...)
	}
	return string(shown)
}

// Columns counts the terminal columns that s takes.
func Columns(s string) int {
	columns := 0
	for _, r := range s {
		kind := width.LookupRune(r).Kind()
		switch {
		case unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf): // takes no room
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			columns += 2
		default:
			columns++
		}
	}
	return columns
}
