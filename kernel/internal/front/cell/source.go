// Package cell reads the text of a notebook cell: it tells magics from Go, and
// declarations from statements, which Go's parser will not take together.
package cell

import (
	"fmt"
	"go/ast"
	"go/token"
	"strings"
	"unicode/utf8"

	"github.com/gamebook/gamebook/internal/terminal"
)

// Two letters are reserved for the names that the kernel makes up.
const (
	Marker         = "ꭓ" // U+AB53
	ExportedMarker = "Ꭓ" // U+A7B3
)

// Source is the text of a cell as it was run.
type Source struct {
	Count int // the n of In[n]
	Text  string
	Start token.Pos // of Text[0], once parsed
	// Origin, for a cell that the kernel has made of others, gives a byte's place in those.
	Origin func(offset int) Place
	// Graded is set if a grader has said whose the cell is: the teacher's, if Check is not nil.
	Graded bool
	Check  *Check
}

// Label is how messages name the cell.
func (s *Source) Label() string { return fmt.Sprintf("In[%d]", s.Count) }

// Holds reports whether pos lies in the cell or just after it.
func (s *Source) Holds(pos token.Pos) bool {
	return s.Start <= pos && int(pos-s.Start) <= len(s.Text)+len(statementsTail)
}

// Between returns the text from one position up to another.
func (s *Source) Between(from, to token.Pos) string { return s.Text[from-s.Start : to-s.Start] }

// Of returns the text of a node.
func (s *Source) Of(node ast.Node) string { return s.Between(node.Pos(), node.End()) }

// At returns the place of pos.
func (s *Source) At(pos token.Pos) Place { return s.AtOffset(int(pos - s.Start)) }

// AtOffset returns the place of a byte. Past the end it is the last line's end.
func (s *Source) AtOffset(offset int) Place {
	if s.Origin != nil {
		return s.Origin(offset)
	}
	return Place{s, max(0, min(offset, len(strings.TrimRight(s.Text, " \t\r\n"))))}
}

// Place is a point in a cell.
type Place struct {
	Source *Source
	Offset int
}

func (p Place) line() (number int, before, after string) {
	before, after = p.Source.Text[:p.Offset], p.Source.Text[p.Offset:]
	number = strings.Count(before, "\n") + 1
	after, _, _ = strings.Cut(after, "\n")
	return number, before[strings.LastIndexByte(before, '\n')+1:], strings.TrimRight(after, "\r")
}

// String is In[n]:line:column, with the column counted in characters.
func (p Place) String() string {
	number, before, _ := p.line()
	return fmt.Sprintf("%s:%d:%d", p.Source.Label(), number, utf8.RuneCountInString(before)+1)
}

// Quote returns the line, and under it a caret at the place.
func (p Place) Quote() []string {
	const reach = 100 // characters either side
	number, before, after := p.line()
	if runes := []rune(before); len(runes) > reach {
		before = "…" + string(runes[len(runes)-reach:])
	}
	if runes := []rune(after); len(runes) > reach {
		after = string(runes[:reach]) + "…"
	}
	before, after = strings.ReplaceAll(before, "\t", "    "), strings.ReplaceAll(after, "\t", "    ")
	return []string{
		fmt.Sprintf("%5d | %s%s", number, before, after),
		fmt.Sprintf("      | %s^", strings.Repeat(" ", terminal.Columns(before))),
	}
}

// Problem is a compile error.
type Problem struct {
	Place   Place
	Message string
}

// Problems is one or more compile errors.
type Problems []Problem

func (p Problems) Error() string { return p[0].Place.String() + ": " + p[0].Message }
