package exercise

import (
	"go/token"
	"slices"
	"strings"

	"github.com/gamebook/gamebook/internal/lex"
)

// A statement is one of a cell's outermost statements or declarations.
type statement struct {
	span
	keyword token.Token // FUNC, VAR, CONST, TYPE or IMPORT; VAR too for ":="
	names   []string    // that it declares; none for a method
}

func statementsOf(source string) (statements []statement) {
	words := lex.Scan(source).Words
	for len(words) > 0 {
		// The head of one of these may have semicolons of its own.
		hasHead := slices.Contains([]token.Token{token.FOR, token.IF, token.SWITCH}, words[0].Token)
		length, end := len(words), len(source)
		for i, w := range words {
			if w.Token == token.SEMICOLON && w.Depth <= 0 && (!hasHead || words[i-1].Token == token.RBRACE) {
				length, end = i, w.Offset
				break
			}
		}
		if length > 0 {
			s := statement{span: span{words[0].Offset, end}}
			s.keyword, s.names = declaration(words[:length])
			statements = append(statements, s)
		}
		words = words[min(length+1, len(words)):]
	}
	return statements
}

func declaration(words []lex.Word) (keyword token.Token, names []string) {
	keyword = words[0].Token
	switch keyword {
	case token.FUNC, token.IMPORT:
		names, _ = leadingNames(words[1:])
	case token.VAR, token.CONST, token.TYPE:
		isGroup := len(words) > 1 && words[1].Token == token.LPAREN
		for i, w := range words {
			opensSpec := w.Token == token.SEMICOLON && w.Depth == 1 || i == 1
			if isGroup && opensSpec || !isGroup && i == 0 {
				listed, _ := leadingNames(words[i+1:])
				names = append(names, listed...)
			}
		}
	default:
		listed, next := leadingNames(words)
		if next != token.DEFINE {
			return token.ILLEGAL, nil
		}
		keyword, names = token.VAR, listed
	}
	return keyword, slices.DeleteFunc(names, func(name string) bool { return name == "_" })
}

// leadingNames reads "a, b, c", and returns the token after it too.
func leadingNames(words []lex.Word) (names []string, next token.Token) {
	for len(words) > 0 && words[0].Token == token.IDENT {
		names = append(names, words[0].Text)
		if len(words) == 1 {
			break
		}
		if words[1].Token != token.COMMA {
			return names, words[1].Token
		}
		words = words[2:]
	}
	return names, token.ILLEGAL
}

// declared returns the names that a cell declares with the given keywords, or with any.
func declared(source string, keywords ...token.Token) (names []string) {
	for _, s := range statementsOf(source) {
		if s.keyword != token.IMPORT && (keywords == nil || slices.Contains(keywords, s.keyword)) {
			names = append(names, s.names...)
		}
	}
	return names
}

// codeOf is the same for two cells that differ only in comments, layout and saved examples.
func codeOf(source string) string {
	var code strings.Builder
	words := lex.Scan(source).Words
	for i, w := range words {
		isExamples := i >= 2 && words[i-2].Text == "Examples"
		if w.Token != token.SEMICOLON && !isExamples {
			code.WriteString(w.Token.String() + w.Text + " ")
		}
	}
	return code.String()
}

// mentions reports whether the source uses one of the names, other than as a field.
func mentions(source string, names []string) bool {
	words := lex.Scan(source).Words
	for i, w := range words {
		if w.Token == token.IDENT && slices.Contains(names, w.Text) && (i == 0 || words[i-1].Token != token.PERIOD) {
			return true
		}
	}
	return false
}
