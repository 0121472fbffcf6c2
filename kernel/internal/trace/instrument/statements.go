package instrument

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"github.com/gamebook/gamebook/kernel/internal/front/program"
)

// statement writes s where a list of statements may stand.
func (w *writer) statement(s ast.Stmt) string {
	switch n := s.(type) {
	case *ast.BlockStmt:
		return "{" + w.statements(n.List) + "}"
	case *ast.AssignStmt:
		return w.assignStatement(n)
	case *ast.IncDecStmt:
		return w.assign(assignment{n, []ast.Expr{n.X}, nil, n.Tok - token.INC + token.ADD}) // or DEC and SUB
	case *ast.DeclStmt:
		return w.declaration(n)
	case *ast.ReturnStmt:
		if w.signature != nil {
			return w.returnStatement(n)
		}
	case *ast.ExprStmt:
		if call, ok := ast.Unparen(n.X).(*ast.CallExpr); ok && !w.analysis.Unused[n] {
			return w.callStatement(n, call)
		}
	case *ast.LabeledStmt:
		w.labelled = n.Stmt
		return w.between(n.Pos(), n.Colon+1) + w.node(n.Stmt)
	case *ast.IfStmt:
		return strings.TrimSuffix(w.statements([]ast.Stmt{n}), "\n") // which puts the guards back
	case *ast.SwitchStmt:
		return w.switchStatement(n)
	case *ast.ForStmt:
		return w.forStatement(n)
	case *ast.RangeStmt:
		return w.rangeStatement(n)
	case *ast.TypeSwitchStmt, *ast.SelectStmt:
		return w.copyWith(n, func(child ast.Node) string {
			if _, isBody := child.(*ast.BlockStmt); isBody {
				return w.node(child)
			}
			return w.plain(child)
		})
	case *ast.CaseClause: // its head has no hooks
		return w.plain(&ast.CaseClause{Case: n.Case, List: n.List, Colon: n.Colon}) + w.statements(n.Body)
	case *ast.CommClause:
		return w.plain(&ast.CommClause{Case: n.Case, Comm: n.Comm, Colon: n.Colon}) + w.statements(n.Body)
	case *ast.EmptyStmt:
		return ""
	}
	return w.plain(s)
}

// statements writes a list. An "if" that leaves it guards all that follows.
func (w *writer) statements(list []ast.Stmt) string {
	outer := w.guards
	defer func() { w.guards = outer }()
	var text strings.Builder
	for i, s := range list {
		var code string
		if n, ok := s.(*ast.IfStmt); ok {
			code = w.ifStatement(n, list[i+1:])
		} else {
			code = w.node(s)
		}
		text.WriteString(strings.TrimSuffix(code, ";") + "\n")
		if i+1 < len(list) { // the last may have to stay so, as "for {}" does
			text.WriteString(w.looped(s))
		}
	}
	return text.String()
}

func (w *writer) looped(s ast.Stmt) string {
	if !has[*ast.ForStmt](s) && !has[*ast.RangeStmt](s) {
		return ""
	}
	return w.do(shadowCall("Looped", w.site(s)))
}

// withInit moves a statement's init out in front of it, where it can have hooks.
func (w *writer) withInit(n ast.Stmt, keyword string, init ast.Stmt, rest func() string) string {
	start := at(n.Pos()) + keyword + " "
	switch {
	case init == nil:
		return start + rest()
	case w.labelled == n:
		return start + w.plain(init) + ";" + rest()
	}
	return "{" + strings.TrimSuffix(w.node(init), ";") + ";" + start + rest() + "}"
}

// ifStatement keeps the guards that hold for the statements that follow it.
func (w *writer) ifStatement(n *ast.IfStmt, following []ast.Stmt) string {
	outer, otherwise := w.guards, following
	if !leaves(n.Body.List) {
		otherwise = nil
		defer func() { w.guards = outer }()
	}
	if n.Else != nil {
		otherwise = []ast.Stmt{n.Else}
	}
	return w.withInit(n, "if", n.Init, func() string {
		code := "(" + w.condition(n.Cond, n.Body.List, otherwise) + ")" + w.node(n.Body)
		if chained, ok := n.Else.(*ast.IfStmt); ok {
			code += " else " + w.ifStatement(chained, following)
		} else if n.Else != nil {
			code += " else " + w.node(n.Else)
		}
		return code
	})
}

// leaves reports whether a list of statements ends by going elsewhere.
func leaves(list []ast.Stmt) bool {
	return endsIn[*ast.BranchStmt](list) || endsIn[*ast.ReturnStmt](list)
}

func endsIn[S ast.Stmt](list []ast.Stmt) (ok bool) {
	if len(list) > 0 {
		_, ok = list[len(list)-1].(S)
	}
	return ok
}

// switchStatement treats the cases of a switch with no tag as a chain of "else if".
func (w *writer) switchStatement(n *ast.SwitchStmt) string {
	outer := w.guards
	defer func() { w.guards = outer }()
	return w.withInit(n, "switch", n.Init, func() string {
		var text string
		if n.Tag != nil {
			text = "(" + w.condition(n.Tag, nil, nil) + ")"
		}
		// A case that was fallen into has not been tested.
		isChain := n.Tag == nil && !strings.Contains(w.source.Of(n.Body), "fallthrough")
		clauses := make([]string, len(n.Body.List))
		for i, clause := range n.Body.List {
			switch clause := clause.(*ast.CaseClause); {
			case isChain && len(clause.List) == 1:
				clauses[i] = "case " + w.condition(clause.List[0], clause.Body, nil) + ":" + w.statements(clause.Body)
			case clause.List != nil:
				clauses[i] = w.node(clause)
			}
		}
		for i, clause := range n.Body.List {
			if clauses[i] == "" { // the default, which comes after every test
				clauses[i] = w.node(clause)
			}
		}
		return text + "{" + strings.Join(clauses, "\n") + "}"
	})
}

// loopBody writes the body of a loop that declares some variables. first is a hook's code, or "".
func (w *writer) loopBody(loop ast.Stmt, body *ast.BlockStmt, variables []ast.Expr, first string) string {
	outer := w.guards
	if w.loops == 0 {
		w.guards = nil // a test that is made once explains no one value of the many that a loop makes
	}
	w.loops++
	defer func() { w.loops, w.guards = w.loops-1, outer }()
	var steady, assigned, places []string
	updated := changesIn(body.List).updated
	for _, variable := range variables {
		switch name, ok := variable.(*ast.Ident); {
		case !ok || isBlank(name):
		case slices.Contains(updated, name.Name):
			assigned, places = append(assigned, name.Name), append(places, w.shadow(name))
		default:
			steady = append(steady, name.Name)
		}
	}
	names := strconv.Quote(strings.Join(slices.Concat(steady, assigned), " "))
	arguments := slices.Concat([]string{w.site(loop), names, strconv.Itoa(len(steady))}, steady, places)
	start := w.frame + ".Pass(" + hook(shadowCall("Pass", arguments...)+";"+first) + ");"
	return at(loop.Pos()) + "{" + start + w.statements(body.List) + "}"
}

// forStatement leaves the counters alone: they are indexes, and have no origin. If it sets none
// at its start, they are the numbers in its condition that it changes.
func (w *writer) forStatement(n *ast.ForStmt) string {
	var counters []ast.Expr
	if init, ok := n.Init.(*ast.AssignStmt); ok {
		counters = init.Lhs
	} else if n.Cond != nil {
		counters = w.changedIn(n.Cond, n)
	}
	return w.copyWith(n, func(child ast.Node) string {
		switch {
		case child == n.Body:
			return w.loopBody(n, n.Body, counters, "")
		case child == n.Post && has[*ast.IndexExpr](n.Post):
			return "func() {" + w.node(child) + "}()"
		}
		return w.plain(child)
	})
}

// changedIn lists the plain variables of a condition that a loop assigns.
func (w *writer) changedIn(condition ast.Expr, loop ast.Stmt) (variables []ast.Expr) {
	updated := changesIn([]ast.Stmt{loop}).updated
	for n := range ast.Preorder(condition) {
		name, _ := n.(*ast.Ident)
		if v, ok := w.info.Uses[name].(*types.Var); ok && program.IsUsers(v) && !v.IsField() && !isDeclaredIn(condition, v) {
			if _, isPlain := v.Type().Underlying().(*types.Basic); isPlain && slices.Contains(updated, name.Name) {
				variables = append(variables, name)
				updated = slices.DeleteFunc(updated, func(other string) bool { return other == name.Name })
			}
		}
	}
	return variables
}

func (w *writer) rangeStatement(n *ast.RangeStmt) string {
	key, bind := "", ""
	switch container := program.Underlying(program.Deref(w.info.TypeOf(n.X))); container.(type) {
	case *types.Slice, *types.Map, *types.Array:
		if n.Tok != token.DEFINE || n.Value == nil || isBlank(n.Value) {
			break
		}
		_, isArray := container.(*types.Array)
		if _, isVariable := n.X.(*ast.Ident); !isArray || !isVariable {
			w.keep(n.X)
		}
		key = n.Key.(*ast.Ident).Name
		if key == "_" {
			key = probe + "k"
		}
		bind = shadowCall("Bind", w.shadow(n.Value), shadowCall("Index", w.shadow(n.X), key, `""`))
	}
	return w.copyWith(n, func(child ast.Node) string {
		switch {
		case child == n.Body:
			return w.loopBody(n, n.Body, []ast.Expr{n.Key, n.Value}, bind)
		case child == n.Key && key != "":
			return key
		case child == n.X && bind != "":
			return w.node(child)
		}
		return w.plain(child)
	})
}
