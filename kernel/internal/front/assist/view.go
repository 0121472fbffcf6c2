// Package assist answers an editor's questions about a cell that is still being
// typed: what completes a name, and what a name means.
package assist

import (
	"context"
	"go/ast"
	"go/token"
	"slices"
	"strings"
	"unicode"

	"github.com/gamebook/gamebook/internal/lex"
	"github.com/gamebook/gamebook/kernel/internal/front/cell"
	"github.com/gamebook/gamebook/kernel/internal/front/program"
)

// view is a type-checked cell, seen from the cursor.
type view struct {
	ctx  context.Context
	env  *program.Environment
	pass *program.Pass
	pos  token.Pos
	path []ast.Node // the nodes around pos, outermost first
}

// look analyses code. If that does not parse, it tries what comes before end with
// its brackets closed. It returns nil if there is nothing to go on.
func look(ctx context.Context, env *program.Environment, state *program.State, code string, cursor, end int) *view {
	code = cell.GoOnly(code, state.Declares)
	before := code[:end]
	closers := lex.Scan(before).Closers()
	braces := strings.TrimLeft(closers, ")]") // what is left once the expression is closed
	brackets := strings.TrimSuffix(closers, braces)
	var parsed *cell.Parsed
	for _, text := range []string{
		code,
		before + closers,
		before + brackets + " {}" + braces, // the head of an if or a for
		before + ":" + closers,             // a case
		before + "; {}" + closers,          // the condition of a for
		before + closers,                   // nothing parses, and this comes nearest
	} {
		var err error
		if parsed, err = cell.Parse(env.Fset, &cell.Source{Text: text}, cell.Segment{To: len(text)}); err == nil {
			break
		}
	}
	analysis, _ := program.Analyze(ctx, env, state, parsed) // unfinished code has errors
	v := &view{ctx: ctx, env: env, pass: analysis.Statements, pos: parsed.Source.Start + token.Pos(cursor)}
	for _, decl := range parsed.Decls {
		if v.descend(decl) && analysis.Bodies != nil && analysis.Bodies.Info != nil {
			v.pass = analysis.Bodies
		}
	}
	for _, s := range parsed.Statements {
		v.descend(s.Stmt)
	}
	if v.pass == nil {
		return nil
	}
	return v
}

// descend sets the path if pos is in root.
func (v *view) descend(root ast.Node) (found bool) {
	ast.PreorderStack(root, nil, func(n ast.Node, stack []ast.Node) bool {
		if n.Pos() > v.pos || n.End() < v.pos {
			return false
		}
		if _, onName := v.node(0).(*ast.Ident); !onName {
			v.path, found = append(slices.Clone(stack), n), true
		}
		return true
	})
	return found
}

// node returns the innermost node for 0, its parent for 1, and so on.
func (v *view) node(up int) ast.Node {
	if up >= len(v.path) {
		return nil
	}
	return v.path[len(v.path)-1-up]
}

// guard locks the environment for one answer. Half-typed code makes odd syntax
// trees, so a panic only means that there is no answer.
func guard(env *program.Environment, answer func()) {
	env.Lock()
	defer env.Unlock()
	defer func() { _ = recover() }()
	answer()
}

func inName(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

func wordEnd(code string, cursor int) int {
	return len(code) - len(strings.TrimLeftFunc(code[cursor:], inName))
}
