// Package lex cuts a cell into Go's tokens. A cell is no whole Go file, and may not
// compile, so package parser cannot read it as it is.
package lex

import (
	"go/scanner"
	"go/token"
)

// A Word is one token.
type Word struct {
	Token  token.Token
	Text   string // of an identifier, a keyword, a literal or a comment; "\n" for an inserted semicolon
	Offset int
	Depth  int // brackets open around it; a bracket counts as outside itself
}

// Result is a text's tokens and the state at its end.
type Result struct {
	Words        []Word // without the comments
	Comments     []Word
	Open         []Word // brackets not closed
	Stray        *Word  // the first bracket that closes nothing, or the wrong thing
	Unterminated bool   // it ends inside a raw string or a comment
	Broken       bool   // it has any other lexical error
}

var closers = map[token.Token]token.Token{token.LPAREN: token.RPAREN, token.LBRACK: token.RBRACK, token.LBRACE: token.RBRACE}

// Scan reads any text.
func Scan(text string) (result Result) {
	var s scanner.Scanner
	file := token.NewFileSet().AddFile("", -1, len(text))
	s.Init(file, []byte(text), func(_ token.Position, message string) {
		if message == "raw string literal not terminated" || message == "comment not terminated" {
			result.Unterminated = true
		} else {
			result.Broken = true
		}
	}, scanner.ScanComments)
	for {
		pos, tok, literal := s.Scan()
		w := Word{tok, literal, file.Offset(pos), len(result.Open)}
		switch tok {
		case token.EOF:
			return result
		case token.COMMENT:
			result.Comments = append(result.Comments, w)
			continue
		case token.LPAREN, token.LBRACK, token.LBRACE:
			result.Open = append(result.Open, w)
		case token.RPAREN, token.RBRACK, token.RBRACE:
			matches := w.Depth > 0 && closers[result.Open[w.Depth-1].Token] == tok
			if result.Stray == nil && !matches {
				result.Stray = &w
			}
			w.Depth = max(0, w.Depth-1)
			result.Open = result.Open[:w.Depth]
		}
		result.Words = append(result.Words, w)
	}
}

// AtRest reports whether a new top-level statement could start after the text.
func (r Result) AtRest() bool {
	n := len(r.Words)
	return !r.Unterminated && len(r.Open) == 0 && (n == 0 || r.Words[n-1].Token == token.SEMICOLON)
}

// Closers returns the brackets that would close all that the text leaves open.
func (r Result) Closers() (closing string) {
	for _, bracket := range r.Open {
		closing = closers[bracket.Token].String() + closing
	}
	return closing
}
