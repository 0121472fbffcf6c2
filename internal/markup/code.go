package markup

import (
	"go/token"
	"html"
	"slices"
	"strings"

	"github.com/gamebook/gamebook/internal/lex"
)

// Code returns a cell's source as HTML. What is not Go, such as a magic, stays plain.
func Code(source string) string {
	source = strings.ReplaceAll(source, "\r", "") // the scanner drops these from its tokens
	scanned := lex.Scan(source)
	words := append(scanned.Words, scanned.Comments...)
	slices.SortFunc(words, func(a, b lex.Word) int { return a.Offset - b.Offset })
	var b strings.Builder
	done := 0
	for _, w := range words {
		if class := classOf(w.Token); class != "" && w.Offset >= done && strings.HasPrefix(source[w.Offset:], w.Text) {
			b.WriteString(html.EscapeString(source[done:w.Offset]))
			b.WriteString(`<span class="` + class + `">` + html.EscapeString(w.Text) + "</span>")
			done = w.Offset + len(w.Text)
		}
	}
	return b.String() + html.EscapeString(source[done:])
}

func classOf(tok token.Token) string {
	switch {
	case tok == token.COMMENT:
		return "comment"
	case tok.IsKeyword():
		return "keyword"
	case tok.IsLiteral() && tok != token.IDENT:
		return "literal"
	}
	return ""
}
