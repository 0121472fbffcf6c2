package cell

import (
	"go/ast"
	"go/parser"
	"go/token"
	"strings"

	"github.com/gamebook/gamebook/internal/lex"
)

// Segment is a stretch of Go, or a line that is a magic or a shell command. Such a
// line goes on to the next if it ends in a backslash.
type Segment struct {
	From, To int    // byte offsets in the cell
	Magic    string // "%who", "%%time", or "!" for a shell command; empty for Go
	Argument string
	Driver   Driver // for Go
}

// Split cuts a cell into segments. isName tells whether an earlier cell declared
// a name, which makes "!done" a negation rather than a command.
func Split(text string, isName func(string) bool) []Segment {
	var segments []Segment
	from, offset := 0, 0
	endGo := func(to int) {
		if before := lex.Scan(text[from:to]); len(before.Words) > 0 || before.Unterminated {
			segments = append(segments, Segment{From: from, To: to})
		}
	}
	for line := range strings.Lines(text) {
		start := offset
		offset += len(line)
		command, inComment := strings.CutPrefix(strings.TrimSpace(line), gonbPrefix)
		command = strings.TrimSpace(command)
		if start < from || command == "" || !strings.ContainsAny(command[:1], "%!$") {
			continue
		}
		before := lex.Scan(text[from:start])
		isGo := command[0] == '!' && !inComment && isNegation(command, before, isName)
		if isGo || !before.AtRest() {
			continue
		}
		endGo(start)
		command, from = continued(command, text, offset)
		segments = append(segments, commandSegment(command, start, from))
	}
	endGo(len(text))
	return segments
}

// gonbPrefix lets a magic pass for a comment in an editor, as in "//gonb:%test".
const gonbPrefix = "//gonb:"

// continued adds to a command the lines that its backslashes ask for, which start at
// text[offset]. It returns where they end.
func continued(command, text string, offset int) (whole string, end int) {
	for line := range strings.Lines(text[offset:]) {
		backslashes := len(command) - len(strings.TrimRight(command, `\`))
		if backslashes%2 == 0 { // each pair is an escaped backslash
			break
		}
		command = command[:len(command)-1] + strings.TrimRight(line, " \t\r\n")
		offset += len(line)
	}
	return command, offset
}

func commandSegment(command string, from, to int) Segment {
	name, argument := "!", command[1:]
	if command[0] == '%' {
		name = strings.Fields(command)[0]
		argument = command[len(name):]
	}
	return Segment{From: from, To: to, Magic: name, Argument: strings.TrimSpace(argument)}
}

// isNegation reports whether a line that starts with "!" is Go and not a command:
// it parses, and its first operand is a known name or no name at all.
func isNegation(line string, before lex.Result, isName func(string) bool) bool {
	expr, err := parser.ParseExpr(strings.TrimSuffix(line, ";"))
	if err != nil {
		return false
	}
	for binary, ok := expr.(*ast.BinaryExpr); ok; binary, ok = expr.(*ast.BinaryExpr) {
		if binary.Op != token.LAND && binary.Op != token.LOR && binary.Op != token.EQL && binary.Op != token.NEQ {
			return false // !ls -l
		}
		expr = binary.X
	}
	for unary, ok := expr.(*ast.UnaryExpr); ok; unary, ok = expr.(*ast.UnaryExpr) {
		expr = unary.X
	}
	for selector, ok := expr.(*ast.SelectorExpr); ok; selector, ok = expr.(*ast.SelectorExpr) {
		expr = selector.X
	}
	name, ok := expr.(*ast.Ident)
	if !ok || name.Name == "true" || name.Name == "false" || isName(name.Name) {
		return true
	}
	for _, l := range before.Words {
		if l.Token == token.IDENT && l.Depth == 0 && l.Text == name.Name {
			return true
		}
	}
	return false
}

// GoOnly returns text with its magics and shell commands blanked.
func GoOnly(text string, isName func(string) bool) string {
	code := []byte(text)
	for _, segment := range Split(text, isName) {
		if segment.Magic != "" {
			Blank(code, segment.From, segment.To)
		}
	}
	return string(code)
}

// Completeness is Jupyter's answer to "may this input be run yet?".
type Completeness string

// The answers.
const (
	Complete   Completeness = "complete"
	Incomplete Completeness = "incomplete"
	Invalid    Completeness = "invalid"
)

// Judge says whether text is a whole cell, and if it is only unfinished, how
// many brackets are open.
func Judge(text string) (Completeness, int) {
	code := GoOnly(text, func(string) bool { return false })
	l := lex.Scan(code + "\n")
	switch {
	case l.Stray != nil || l.Broken:
		return Invalid, 0
	case !l.AtRest():
		return Incomplete, len(l.Open)
	}
	if _, err := Parse(token.NewFileSet(), &Source{Text: code}, Segment{To: len(code)}); err != nil {
		return Invalid, 0
	}
	return Complete, 0
}
