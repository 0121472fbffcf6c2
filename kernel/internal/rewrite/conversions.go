package rewrite

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/gamebook/gamebook/kernel/internal/program"
)

// needsCast reports whether a conversion that is right in one package may be
// refused across two, whose lower-case fields never match.
func needsCast(from, to types.Type) bool {
	if from == nil || to == nil || types.Identical(from, to) || isPointer(from) != isPointer(to) {
		return false
	}
	source, ok := program.Deref(from).Underlying().(*types.Struct)
	_, toStruct := program.Deref(to).Underlying().(*types.Struct)
	return ok && toStruct && hasLowerCaseField(source)
}

// converted casts an anonymous struct that is assigned to a named one, and back.
func (e *emitter) converted(n ast.Expr, text string) string {
	if to := e.wanted[n]; needsCast(e.info.TypeOf(n), to) && !isPointer(to) {
		return e.rt("Cast") + "[" + e.typeOf(to) + "](" + text + ")"
	}
	return text
}

// noteAssignments records the type that each of n's operands is assigned to.
func (e *emitter) noteAssignments(node ast.Node) {
	switch n := node.(type) {
	case *ast.AssignStmt:
		for i := 0; len(n.Lhs) == len(n.Rhs) && i < len(n.Lhs); i++ {
			e.wanted[n.Rhs[i]] = e.info.TypeOf(n.Lhs[i])
		}
	case *ast.ValueSpec:
		for _, value := range n.Values {
			if n.Type != nil {
				e.wanted[value] = e.info.TypeOf(n.Type)
			}
		}
	case *ast.ReturnStmt:
		if results := e.results[len(e.results)-1]; results.Len() == len(n.Results) {
			for i, result := range n.Results {
				e.wanted[result] = results.At(i).Type()
			}
		}
	case *ast.SendStmt:
		if channel, ok := e.info.TypeOf(n.Chan).Underlying().(*types.Chan); ok {
			e.wanted[n.Value] = channel.Elem()
		}
	case *ast.BinaryExpr:
		if n.Op == token.EQL || n.Op == token.NEQ {
			e.wanted[n.Y] = e.info.TypeOf(n.X)
		}
	case *ast.IndexExpr:
		if t := e.info.TypeOf(n.X); t != nil && e.info.Types[n.X].IsValue() {
			if m, ok := t.Underlying().(*types.Map); ok {
				e.wanted[n.Index] = m.Key()
			}
		}
	case *ast.CallExpr:
		e.noteArguments(n)
	case *ast.CompositeLit:
		e.noteElements(n)
	}
}

func (e *emitter) noteArguments(n *ast.CallExpr) {
	signature, ok := e.info.TypeOf(n.Fun).Underlying().(*types.Signature)
	if !ok || e.info.Types[n.Fun].IsType() || n.Ellipsis.IsValid() || signature.Params().Len() == 0 {
		return
	}
	last := signature.Params().Len() - 1
	for i, arg := range n.Args {
		t := signature.Params().At(min(i, last)).Type()
		if slice, ok := t.(*types.Slice); ok && signature.Variadic() && i >= last {
			t = slice.Elem()
		}
		e.wanted[arg] = t
	}
}

func (e *emitter) noteElements(n *ast.CompositeLit) {
	for i, value := range n.Elts {
		var key ast.Expr
		if pair, ok := value.(*ast.KeyValueExpr); ok {
			key, value = pair.Key, pair.Value
		}
		switch t := program.Deref(e.info.TypeOf(n)).Underlying().(type) {
		case *types.Struct:
			if key == nil {
				e.wanted[value] = t.Field(i).Type()
			} else {
				e.wanted[value] = e.info.TypeOf(key)
			}
		case *types.Map:
			e.wanted[key], e.wanted[value] = t.Key(), t.Elem()
		case interface{ Elem() types.Type }:
			e.wanted[value] = t.Elem()
		}
	}
}
