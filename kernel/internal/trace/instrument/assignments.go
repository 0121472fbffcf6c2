package instrument

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"
)

// hookBefore arranges for a hook to run after the calls in a statement's expressions
// and before the rest of it. It returns the code that must precede the statement,
// which must be written afterwards.
func (w *writer) hookBefore(exprs []ast.Expr, statement string) string {
	last := w.lastKept(exprs)
	if last != nil {
		w.followedBy[last], statement = statement, ""
	}
	return statement
}

// assignment is a statement that gives values to targets.
type assignment struct {
	statement       ast.Node
	targets, values []ast.Expr
	operator        token.Token // ASSIGN, DEFINE, or the + of += or ++
}

func (w *writer) assignStatement(n *ast.AssignStmt) string {
	a := assignment{n, n.Lhs, n.Rhs, n.Tok}
	if token.ADD_ASSIGN <= n.Tok && n.Tok <= token.AND_NOT_ASSIGN {
		a.operator = n.Tok - token.ADD_ASSIGN + token.ADD
	}
	return w.assign(a)
}

// write writes a var piece by piece, as the kernel may have made it from part of another.
func (w *writer) write(a assignment) string {
	spec, isVar := a.statement.(*ast.ValueSpec)
	if !isVar {
		return w.copy(a.statement)
	}
	text := at(spec.Pos()) + "var " + joined(spec.Names, func(name *ast.Ident) string { return w.verbatim(name) })
	if spec.Type != nil {
		text += " " + w.verbatim(spec.Type)
	}
	if len(spec.Values) > 0 {
		text += " = " + joined(spec.Values, w.expression)
	}
	return text
}

func (w *writer) declaration(n *ast.DeclStmt) string {
	group := n.Decl.(*ast.GenDecl)
	if group.Tok != token.VAR {
		return w.verbatim(n)
	}
	var parts []string
	for _, spec := range group.Specs {
		spec := spec.(*ast.ValueSpec)
		a := assignment{spec, nil, spec.Values, token.DEFINE}
		for _, name := range spec.Names {
			a.targets = append(a.targets, name)
		}
		parts = append(parts, strings.TrimSuffix(w.assign(a), ";"))
	}
	return strings.Join(parts, ";")
}

func isBlank(e ast.Expr) bool {
	name, ok := ast.Unparen(e).(*ast.Ident)
	return ok && name.Name == "_"
}

func (w *writer) assign(a assignment) string {
	call, returnsSeveral := w.tupleCall(a.values)
	isZero := a.operator == token.DEFINE && a.values == nil
	if isZero || returnsSeveral && w.lastKept(a.targets) != nil {
		return w.write(a)
	}
	var hooks, declared []string
	after := "Do"
	for i, target := range a.targets {
		if isBlank(target) {
			continue
		}
		place, site := none, w.site(a.statement)
		if a.operator == token.DEFINE {
			declared = append(declared, w.shadow(target))
		} else {
			place = w.shadow(target)
		}
		if field, ok := target.(*ast.SelectorExpr); ok && has[*ast.IndexExpr](field) {
			w.fields = append(w.fields, field.Sel.Name)
		}
		elements, appends := w.appendedTo(target, a)
		if has[*ast.IndexExpr](target) || appends {
			after = "Wrote"
		}
		if a.operator != token.DEFINE && a.operator != token.ADD && w.isShared(target) { // a count of calls changes no call
			hooks = append(hooks, shadowCall("Shares"))
		}
		if appends {
			hooks = append(hooks, shadowCall("Append", site, place, elements))
		} else {
			hooks = append(hooks, shadowCall("Assign", site, place, w.assigned(a, i)))
		}
	}
	if len(hooks) == 0 {
		return w.write(a)
	}
	before := w.do(strings.Join(hooks, ";"))
	if returnsSeveral {
		before += w.announce(call) + ";"
	} else {
		before = w.hookBefore(slices.Concat(a.targets, a.values), before)
	}
	start := at(a.statement.Pos())
	return start + before + w.write(a) + ";" + start + w.frame + "." + after + "(" + hook(shadowCall("Stored", declared...)) + ");"
}

// isShared reports whether a target is an outer variable, or is reached through a pointer.
func (w *writer) isShared(target ast.Expr) bool {
	switch e := ast.Unparen(target).(type) {
	case *ast.Ident:
		return w.owner == nil || !isDeclaredIn(w.owner, w.info.ObjectOf(e))
	case *ast.SelectorExpr:
		selection := w.info.Selections[e]
		return selection == nil || selection.Indirect() || w.isShared(e.X)
	}
	return !has[*ast.IndexExpr](target)
}

func (w *writer) tupleCall(values []ast.Expr) (call *ast.CallExpr, ok bool) {
	if len(values) == 1 {
		call, ok = ast.Unparen(values[0]).(*ast.CallExpr)
	}
	return call, ok && w.isTuple(call)
}

// assigned writes the value that the i-th target gets.
func (w *writer) assigned(a assignment, i int) string {
	target := a.targets[i]
	if call, ok := w.tupleCall(a.values); ok {
		return shadowCall("WillReturn", w.slot(call), strconv.Itoa(i))
	}
	switch {
	case a.operator != token.ASSIGN && a.operator != token.DEFINE:
		operand := shadowCall("Input", "1")
		if len(a.values) > 0 {
			// Conditions explain only some of what was added to a count, but they do explain a flag.
			operand = w.under(w.shadow(a.values[0]), a.operator == token.OR || a.operator == token.AND)
		}
		return shadowCall("Op", strconv.Quote(a.operator.String()), w.shadow(target), operand)
	case len(a.values) < len(a.targets): // v, ok
		return w.shadow(a.values[0])
	}
	return w.under(w.valued(a.values[i]), a.operator == token.ASSIGN)
}

// appendedTo returns the values that "target = append(target, …)" adds.
func (w *writer) appendedTo(target ast.Expr, a assignment) (elements string, ok bool) {
	if a.operator != token.ASSIGN || len(a.targets) != 1 {
		return "", false
	}
	call, ok := a.values[0].(*ast.CallExpr)
	if !ok || w.pass.CalleeName(call) != "append" || call.Ellipsis.IsValid() || types.ExprString(call.Args[0]) != types.ExprString(target) {
		return "", false
	}
	return joined(call.Args[1:], func(e ast.Expr) string { return w.under(w.valued(e), true) }), true
}

func (w *writer) returnStatement(n *ast.ReturnStmt) string {
	arguments := []string{w.site(n)}
	if call, ok := w.tupleCall(n.Results); ok {
		var names []string
		for i := range w.signature.Results().Len() {
			names = append(names, probe+"r"+strconv.Itoa(i))
			arguments = append(arguments, shadowCall("Is", names[i], shadowCall("Returned", w.slot(call), strconv.Itoa(i))))
		}
		results := strings.Join(names, ", ")
		return fmt.Sprintf("{%s; %s := %s; %s%s return %[2]s}",
			w.announce(call), results, w.node(call), at(n.Pos()), w.returning(arguments...))
	}
	for _, result := range n.Results {
		arguments = append(arguments, w.under(w.valued(result), true))
	}
	if len(n.Results) == 0 {
		for result := range w.signature.Results().Variables() {
			if result.Name() == "_" {
				arguments = append(arguments, none)
			} else {
				arguments = append(arguments, w.under(shadowCall("Var", strconv.Quote(result.Name()), "&"+result.Name()), true))
			}
		}
	}
	return at(n.Pos()) + w.hookBefore(n.Results, w.returning(arguments...)) + w.copy(n)
}

// returning writes the hooks of a return.
func (w *writer) returning(siteAndResults ...string) string {
	code := w.frame + ".Run(" + hook(shadowCall("Return", siteAndResults...)) + ");"
	if !w.defers {
		code += w.frame + ".Leave();"
	}
	return code
}
