package table

import (
	"slices"
	"strings"
	"unicode"

	"github.com/gamebook/gamebook/internal/terminal"
)

// String returns the table as text aligned for a terminal, where a Chinese
// character takes two columns. A row with a marked cell ends in a star.
func (t *Table) String() string {
	grid := t.grid()
	numeric := numericColumns(grid)
	lines, widths := render(grid, func(c Cell) string { return printable(c.text) })

	var b strings.Builder
	if t.Title != "" {
		b.WriteString(printable(t.Title) + "\n")
	}
	for i, line := range lines {
		text := strings.Join(align(line, widths, numeric), "  ")
		if slices.ContainsFunc(grid[i], func(c Cell) bool { return c.marked }) {
			text += "  *"
		}
		b.WriteString(strings.TrimRight(text, " ") + "\n")
		if i == 0 {
			rules := make([]string, len(widths))
			for j, w := range widths {
				rules[j] = strings.Repeat("-", w)
			}
			b.WriteString(strings.Join(rules, "  ") + "\n")
		}
	}
	for _, note := range t.Notes {
		b.WriteString(printable(note) + "\n")
	}
	return b.String()
}

// render turns each cell into a string and measures the columns.
func render(grid [][]Cell, show func(Cell) string) (lines [][]string, widths []int) {
	widths = make([]int, len(grid[0]))
	for _, row := range grid {
		line := make([]string, len(row))
		for j, c := range row {
			line[j] = show(c)
			widths[j] = max(widths[j], terminal.Columns(line[j]))
		}
		lines = append(lines, line)
	}
	return lines, widths
}

// align pads each string to its column's width.
func align(line []string, widths []int, right []bool) []string {
	padded := make([]string, len(line))
	for j, s := range line {
		gap := strings.Repeat(" ", widths[j]-terminal.Columns(s))
		if right[j] {
			padded[j] = gap + s
		} else {
			padded[j] = s + gap
		}
	}
	return padded
}

// printable keeps s on one line and replaces whatever would steer a terminal
// or reorder the text around it.
func printable(s string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsControl(r) && unicode.IsSpace(r), unicode.In(r, unicode.Zl, unicode.Zp):
			return ' '
		case unicode.IsControl(r), unicode.Is(unicode.Bidi_Control, r):
			return unicode.ReplacementChar
		}
		return r
	}, s)
}
