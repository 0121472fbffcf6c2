package rewrite

import (
	"fmt"
	"go/ast"
	"go/types"
)

// Compiled code tells what an interface holds by the address of its method table.
// A program has one table for each pair of interface and type. The worker can have
// two: one that the runtime made for a conversion, and one that a later plugin
// brought. The worker mends that when it loads the plugin (worker.shareItabs). As
// that has been run only on Linux, assertions, type switches and comparisons do not
// rely on it: they go by way of any, which holds the type itself.

// hasMethodTable reports whether expr is of an interface type with methods.
func (e *emitter) hasMethodTable(expr ast.Expr) bool {
	t := e.info.TypeOf(expr)
	if t == nil || !e.info.Types[expr].IsValue() || isTypeParam(t) {
		return false
	}
	iface, ok := t.Underlying().(*types.Interface)
	return ok && iface.NumMethods() > 0
}

func isTypeParam(t types.Type) bool {
	_, ok := types.Unalias(t).(*types.TypeParam)
	return ok
}

// mayBeConcrete is false of nil and of an interface type.
func (e *emitter) mayBeConcrete(typeExpr ast.Expr) bool {
	t := e.info.Types[typeExpr]
	return t.IsType() && (isTypeParam(t.Type) || !types.IsInterface(t.Type))
}

func asAny(text string) string { return "interface{}(" + text + ")" }

// noteComparison has both sides of a comparison converted to any, if they need it.
func (e *emitter) noteComparison(x, y ast.Expr) {
	if e.info.Types[x].IsNil() || e.info.Types[y].IsNil() {
		return
	}
	e.toAny[x] = e.hasMethodTable(x)
	e.toAny[y] = e.hasMethodTable(y)
	e.wanted[y] = e.info.TypeOf(x)
}

func (e *emitter) typeAssertion(n *ast.TypeAssertExpr) string {
	blame := e.at(n.X.End())
	if n.Type == nil || !e.hasMethodTable(n.X) || !e.mayBeConcrete(n.Type) {
		return e.copy(n, insertion{n.X.End(), blame})
	}
	x, target := e.node(n.X), e.node(n.Type)
	if _, commaOK := e.info.TypeOf(n).(*types.Tuple); commaOK || e.pass.Recovers(n.X) {
		return asAny(x) + blame + ".(" + target + ")"
	}
	// The assertion as it was written is kept for the wording of its panic.
	const held, value, ok = private + "x", private + "v", private + "ok"
	return "func() " + target + " { " + held + " := " + x + ";" +
		fmt.Sprintf("if %s, %s := %s.(%s); %[2]s { return %[1]s };", value, ok, asAny(held), target) +
		"return " + held + blame + ".(" + target + ") }" + blame + "()"
}

func (e *emitter) typeSwitch(n *ast.TypeSwitchStmt) string {
	var name string
	var guard ast.Expr
	switch assign := n.Assign.(type) {
	case *ast.ExprStmt:
		guard = assign.X
	case *ast.AssignStmt:
		name, guard = assign.Lhs[0].(*ast.Ident).Name, assign.Rhs[0]
	}
	x := ast.Unparen(guard).(*ast.TypeAssertExpr).X
	if !e.hasMethodTable(x) {
		return e.copy(n)
	}
	if name == "" {
		e.toAny[x] = true
		return e.copy(n)
	}

	// In a clause that names no single type, the variable has the type of x.
	const held = private + "held"
	text := fmt.Sprintf("switch %s := %s; %s := %s.(type) {", held, e.node(x), name, asAny(held))
	for _, stmt := range n.Body.List {
		clause := stmt.(*ast.CaseClause)
		if len(clause.List) == 1 && !e.info.Types[clause.List[0]].IsNil() {
			text += e.node(clause) + "\n"
			continue
		}
		e.parents = append(e.parents, clause)
		opening := fmt.Sprintf("_ = %s; { %[1]s := %s; _ = %[1]s;", name, held)
		text += e.copy(clause, insertion{clause.Colon + 1, opening}) + "\n}\n"
		e.parents = e.parents[:len(e.parents)-1]
	}
	text += "}"
	if n.Init == nil {
		return text
	}
	return "switch " + e.copyRange(n, n.Init.Pos(), n.Init.End()) + "; { default: " + text + "}"
}
