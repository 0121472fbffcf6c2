package table

import (
	"html"
	"regexp"
	"strings"
)

// Markdown returns the table in GitHub's dialect of Markdown.
func (t *Table) Markdown() string {
	grid := t.grid()
	numeric := numericColumns(grid)
	lines, widths := render(grid, func(c Cell) string {
		s := escapeMarkdown(c.text)
		if c.marked && s != "" {
			return "**" + s + "**"
		}
		return s
	})
	rules := make([]string, len(widths))
	for j := range widths {
		widths[j] = max(widths[j], 3)
		rules[j] = strings.Repeat("-", widths[j])
		if numeric[j] {
			rules[j] = rules[j][1:] + ":"
		}
	}

	var b strings.Builder
	if title := escapeMarkdown(t.Title); title != "" {
		b.WriteString("**" + title + "**\n\n")
	}
	for i, line := range lines {
		b.WriteString("| " + strings.Join(align(line, widths, numeric), " | ") + " |\n")
		if i == 0 {
			b.WriteString("| " + strings.Join(rules, " | ") + " |\n")
		}
	}
	for _, note := range t.Notes {
		b.WriteString("\n" + blockMarker.ReplaceAllString(escapeMarkdown(note), `$1\$2$3`) + "\n")
	}
	return b.String()
}

var (
	markdownEscaper = strings.NewReplacer(
		`\`, `\\`, "`", "\\`", `*`, `\*`, `_`, `\_`, `[`, `\[`, `]`, `\]`, `|`, `\|`, `~`, `\~`, `$`, `\$`,
		`<`, `&lt;`, `>`, `&gt;`, `&`, `&amp;`,
	)
	// blockMarker matches what makes a paragraph a heading, a rule or a list.
	blockMarker = regexp.MustCompile(`^(\d*)([-+#.)])([-# ]|$)`)
)

func escapeMarkdown(s string) string {
	return markdownEscaper.Replace(strings.TrimSpace(printable(s)))
}

// HTML returns the table as an HTML fragment. It sets no colour, so that it
// follows the theme of the page.
func (t *Table) HTML() string {
	grid := t.grid()
	numeric := numericColumns(grid)
	var b strings.Builder
	writeRow := func(tag string, row []Cell) {
		b.WriteString("<tr>")
		for j, c := range row {
			side, s := "left", escapeHTML(c.text)
			if numeric[j] {
				side = "right"
			}
			if c.marked {
				s = "<b>" + s + "</b>"
			}
			b.WriteString("<" + tag + ` style="text-align:` + side + `">` + s + "</" + tag + ">")
		}
		b.WriteString("</tr>\n")
	}

	if t.Title != "" {
		b.WriteString("<p><b>" + escapeHTML(t.Title) + "</b></p>\n")
	}
	b.WriteString("<table>\n<thead>\n")
	writeRow("th", grid[0])
	b.WriteString("</thead>\n<tbody>\n")
	for _, row := range grid[1:] {
		writeRow("td", row)
	}
	b.WriteString("</tbody>\n</table>\n")
	for _, note := range t.Notes {
		b.WriteString("<p>" + escapeHTML(note) + "</p>\n")
	}
	return b.String()
}

// Jupyter typesets whatever lies between $ signs or \( and \) in an HTML
// output, unless an element comes between them.
var mathBreaker = strings.NewReplacer(`$`, `<span>$</span>`, `\`, `<span>\</span>`)

func escapeHTML(s string) string {
	return mathBreaker.Replace(html.EscapeString(printable(s)))
}
