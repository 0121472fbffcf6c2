package markup

import (
	"fmt"
	"strconv"
	"strings"
)

// setPicturesAside returns a text without the base 64 of the pictures in it, and a function
// that puts that back into the rendered HTML. Parsing it would take most of an export's time.
func setPicturesAside(text string) (without string, restore func(string) string) {
	const (
		start    = ";base64,"
		standIn  = "PictureSetAside" // letters, so that it is parsed as base 64 would be
		shortest = 1 << 10
	)
	if !strings.Contains(text, start) || strings.Contains(text, standIn) {
		return text, func(page string) string { return page }
	}
	parts := strings.Split(text, start)
	var pictures []string
	for i, part := range parts[1:] {
		rest := strings.TrimLeft(part, base64Alphabet)
		if picture := part[:len(part)-len(rest)]; len(picture) >= shortest {
			parts[i+1] = fmt.Sprint(standIn, len(pictures), standIn, rest)
			pictures = append(pictures, picture)
		}
	}
	return strings.Join(parts, start), func(page string) string {
		pieces := strings.Split(page, standIn)
		for i := 1; i < len(pieces); i += 2 {
			if number, err := strconv.Atoi(pieces[i]); err == nil && number < len(pictures) {
				pieces[i] = pictures[number]
			}
		}
		return strings.Join(pieces, "")
	}
}

const base64Alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
