package rewrite

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"strings"

	"github.com/gamebook/gamebook/kernel/internal/front/cell"
	"github.com/gamebook/gamebook/kernel/internal/front/program"
)

// emitter writes the syntax of one site into one file.
type emitter struct {
	*file
	pass *program.Pass
	info *types.Info
	site *Site

	parents []ast.Node
	results []*types.Tuple // of the functions being written, innermost last
	// variables holds the text for the cell's own top-level variables, and for
	// those that a loop has copied.
	variables map[types.Object]string
	verbatim  map[ast.Node]bool       // the channel operations of a select
	wanted    map[ast.Expr]types.Type // what an expression is assigned to
	storedAs  map[ast.Expr]types.Type // what a range or a select assigns to an expression
	toAny     map[ast.Expr]bool       // the interface values to convert; see interfaces.go
	hidden    []types.Type            // written as type parameters; see variable
}

func (f *file) emitter(pass *program.Pass, site *Site) *emitter {
	return &emitter{
		file: f, pass: pass, info: pass.Info, site: site,
		variables: map[types.Object]string{}, verbatim: map[ast.Node]bool{},
		wanted: map[ast.Expr]types.Type{}, storedAs: map[ast.Expr]types.Type{}, toAny: map[ast.Expr]bool{},
	}
}

// at says that the code after it stands for the place pos.
func (e *emitter) at(pos token.Pos) string {
	return fmt.Sprintf(" /*line %s:%d*/", e.site.file, pos-e.site.origin+1)
}

func (e *emitter) parent() ast.Node {
	if len(e.parents) < 2 {
		return nil
	}
	return e.parents[len(e.parents)-2]
}

func (e *emitter) limit(format string, args ...any) {
	place := e.analysis.Cell.Source.AtOffset(0)
	if len(e.parents) > 0 {
		place = e.site.source.At(e.parents[len(e.parents)-1].Pos())
	}
	e.problems = cell.Problems{{Place: place, Message: fmt.Sprintf(format, args...)}}
}

// node writes n.
func (e *emitter) node(n ast.Node) string {
	e.parents = append(e.parents, n)
	defer func() { e.parents = e.parents[:len(e.parents)-1] }()
	e.noteAssignments(n)
	switch n := n.(type) {
	case *ast.DeclStmt:
		return e.at(n.Pos()) + e.localDeclaration(n)
	case *ast.TypeSwitchStmt:
		return e.at(n.Pos()) + e.typeSwitch(n)
	case ast.Stmt:
		return e.at(n.Pos()) + e.statement(n)
	case ast.Expr:
		return e.converted(n, e.stoppable(n))
	}
	return e.copy(n)
}

func (e *emitter) list(exprs []ast.Expr) string {
	texts := make([]string, len(exprs))
	for i, expr := range exprs {
		texts[i] = e.node(expr)
	}
	return strings.Join(texts, ", ")
}

// insertion is text to add at a position between a node's children.
type insertion struct {
	pos  token.Pos
	text string
}

// copy writes n as the user did, with its children rewritten.
func (e *emitter) copy(n ast.Node, insertions ...insertion) string {
	return e.copyRange(n, n.Pos(), n.End(), insertions...)
}

// copyRange is copy for the part of n between two positions.
func (e *emitter) copyRange(n ast.Node, from, to token.Pos, insertions ...insertion) string {
	var text strings.Builder
	advance := func(until token.Pos) {
		for ; len(insertions) > 0 && insertions[0].pos <= until; insertions = insertions[1:] {
			text.WriteString(e.site.source.Between(from, insertions[0].pos) + insertions[0].text)
			from = insertions[0].pos
		}
		text.WriteString(e.site.source.Between(from, until))
	}
	for _, child := range program.Children(n) {
		if child.Pos() >= from && child.End() <= to {
			advance(child.Pos())
			text.WriteString(e.node(child))
			from = child.End()
		}
	}
	advance(to)
	return text.String()
}
