package cell

import (
	"go/token"
	"strings"

	"github.com/gamebook/gamebook/internal/lex"
)

// InLiteral reports whether text ends inside a string, a rune or a comment.
func InLiteral(text string) bool {
	const probe = "x"
	for _, l := range lex.Scan(text + " " + probe).Words {
		if l.Offset == len(text)+1 && l.Text == probe {
			return false
		}
	}
	return true
}

// Normalize returns code without its comments and layout.
func Normalize(code string) string {
	var words []string
	lexemes := lex.Scan(code).Words
	for i, l := range lexemes {
		closes := i+1 == len(lexemes) || lexemes[i+1].Token == token.RBRACE || lexemes[i+1].Token == token.RPAREN
		switch {
		case l.Token.IsLiteral():
			words = append(words, l.Text)
		case !closes || l.Token != token.SEMICOLON && l.Token != token.COMMA:
			words = append(words, l.Token.String())
		}
	}
	return strings.Join(words, " ")
}

// Blank turns text[from:to] into spaces, so that offsets and lines stay put.
func Blank(text []byte, from, to int) {
	for i := from; i < min(to, len(text)); i++ {
		if text[i] != '\n' {
			text[i] = ' '
		}
	}
}
