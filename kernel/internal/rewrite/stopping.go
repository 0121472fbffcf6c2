package rewrite

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"
)

// statement writes s so that an interrupt can stop it.
func (e *emitter) statement(s ast.Stmt) string {
	switch n := s.(type) {
	case *ast.BlockStmt:
		if e.needsPoll(e.parent(), n) {
			return e.copy(n, insertion{e.pollPlace(e.parent(), n), e.poll(e.parent().Pos())})
		}
	case *ast.BranchStmt:
		if n.Tok == token.GOTO {
			return "{" + e.poll(n.Pos()) + e.copy(n) + "}"
		}
	case *ast.RangeStmt:
		if isChannel(e.info.TypeOf(n.X)) {
			return e.copy(n, insertion{n.X.Pos(), e.rt("Range") + "("}, insertion{n.X.End(), ")"})
		}
	case *ast.SendStmt:
		if !e.verbatim[n] {
			return e.rt("To") + "(" + e.node(n.Chan) + ").Send" + e.at(n.Arrow) + "(" + e.node(n.Value) + ")"
		}
	case *ast.SelectStmt:
		return e.selectStatement(n)
	case *ast.GoStmt:
		return e.goStatement(n)
	case *ast.ExprStmt:
		return e.waitStatement(n)
	case *ast.AssignStmt:
		return e.copy(n, insertion{n.TokPos, e.at(n.Pos())})
	case *ast.IncDecStmt:
		return e.copy(n, insertion{n.TokPos, e.at(n.Pos())})
	}
	return e.copy(s)
}

// isChannel also looks into a type parameter's constraint.
func isChannel(t types.Type) bool {
	switch t := t.Underlying().(type) {
	case *types.Union:
		return isChannel(t.Term(0).Type())
	case *types.Interface:
		return slices.ContainsFunc(slices.Collect(t.EmbeddedTypes()), isChannel)
	case *types.Chan:
		return true
	}
	return false
}

func (e *emitter) poll(pos token.Pos) string {
	return e.at(pos) + "if " + e.rt("Alerted") + "() { " + e.rt("Poll") + "() };"
}

// pollPlace is the top of a loop, or in a function the first statement with a
// call, so that the base cases of a recursion pay nothing.
func (e *emitter) pollPlace(owner ast.Node, body *ast.BlockStmt) token.Pos {
	if _, isLoop := owner.(ast.Stmt); isLoop {
		return body.Lbrace + 1
	}
	return body.List[slices.IndexFunc(body.List, func(s ast.Stmt) bool { return e.makesCalls(s) })].Pos()
}

// needsPoll reports whether body, of a loop or a function, could go on for ever
// without one. A poll keeps a small function from being inlined.
func (e *emitter) needsPoll(owner ast.Node, body *ast.BlockStmt) bool {
	switch owner := owner.(type) {
	case *ast.ForStmt:
		return true
	case *ast.RangeStmt:
		switch e.info.TypeOf(owner.X).Underlying().(type) {
		case *types.Slice, *types.Array, *types.Map:
			return e.makesCalls(body)
		}
		return true
	case *ast.FuncDecl:
		return e.makesCalls(body)
	case *ast.FuncLit:
		// Stopping on the way into a deferred literal would skip its Unlock.
		_, deferred := e.parents[max(0, len(e.parents)-4)].(*ast.DeferStmt)
		call, _ := e.parents[max(0, len(e.parents)-3)].(*ast.CallExpr)
		deferred = deferred && call != nil && call.Fun == owner
		return !deferred && e.makesCalls(body)
	}
	return false
}

// quickPackages have functions that are brief and never call back into a cell.
var quickPackages = []string{"math", "math/bits", "sync/atomic", "unicode", "unicode/utf8"}

// makesCalls reports whether node calls anything that could lead back to it.
func (e *emitter) makesCalls(node ast.Node) bool {
	for n := range ast.Preorder(node) {
		call, ok := n.(*ast.CallExpr)
		if !ok || e.info.Types[call.Fun].IsType() || e.info.Types[call.Fun].IsBuiltin() {
			continue
		}
		callee := typeutil.StaticCallee(e.info, call)
		if callee == nil || callee.Pkg() == nil || !slices.Contains(quickPackages, callee.Pkg().Path()) {
			return true
		}
	}
	return false
}

func (e *emitter) functionLiteral(n *ast.FuncLit) string {
	e.results = append(e.results, e.info.TypeOf(n).(*types.Signature).Results())
	defer func() { e.results = e.results[:len(e.results)-1] }()
	return e.copy(n)
}

func (e *emitter) selectStatement(n *ast.SelectStmt) string {
	blocks := true
	for _, clause := range n.Body.List {
		switch comm := clause.(*ast.CommClause).Comm.(type) {
		case nil:
			blocks = false
		case *ast.SendStmt:
			e.verbatim[comm] = true
		case *ast.ExprStmt:
			e.verbatim[ast.Unparen(comm.X)] = true
		case *ast.AssignStmt:
			e.verbatim[ast.Unparen(comm.Rhs[0])] = true
		}
	}
	if !blocks {
		return e.copy(n)
	}
	// The endless loop keeps a select that ends its function a terminating statement.
	stop := fmt.Sprintf("case <-%s.Stopping(): for { %[1]s.Exit() };", e.rt("Host"))
	return "select " + e.copy(n.Body, insertion{n.Body.Lbrace + 1, stop})
}

// goStatement keeps a panic in the goroutine from ending the worker.
func (e *emitter) goStatement(n *ast.GoStmt) string {
	guarded, call := "go "+e.rt("Guarded"), n.Call
	if e.info.Types[call.Fun].IsBuiltin() {
		return guarded + "(func() { " + e.node(call) + " })()"
	}
	e.noteAssignments(call)
	return guarded + "(" + e.instantiated(call.Fun) + ")" + e.copyRange(call, call.Lparen, call.End())
}

// instantiated writes a function with the type arguments that its call infers.
func (e *emitter) instantiated(function ast.Expr) string {
	base := ast.Unparen(function)
	switch indexed := base.(type) {
	case *ast.IndexExpr:
		base = indexed.X
	case *ast.IndexListExpr:
		base = indexed.X
	}
	name, _ := base.(*ast.Ident)
	if selector, ok := base.(*ast.SelectorExpr); ok {
		name = selector.Sel
	}
	if instance, ok := e.info.Instances[name]; ok {
		return e.node(base) + e.printer().TypeArgs(instance.TypeArgs)
	}
	return e.node(function)
}

// undoes maps the waits that an interrupt cannot end to what gives their prize back.
var undoes = map[string]string{
	"(*sync.Mutex).Lock": "Unlock", "(*sync.RWMutex).Lock": "Unlock", "(*sync.RWMutex).RLock": "RUnlock",
	"(*sync.WaitGroup).Wait": "",
}

// waitStatement keeps code that was interrupted in a wait from going on when the
// wait ends, perhaps many cells later.
func (e *emitter) waitStatement(n *ast.ExprStmt) string {
	call, ok := n.X.(*ast.CallExpr)
	if !ok || !e.inStatementList(n) {
		return e.copy(n)
	}
	undo, waits := undoes[e.calleeName(call)]
	selector, ok := call.Fun.(*ast.SelectorExpr)
	if !waits || !ok || len(call.Args) > 0 || e.makesCalls(selector.X) {
		return e.copy(n)
	}
	if undo != "" {
		undo = e.node(selector.X) + "." + undo + "();"
	}
	return fmt.Sprintf("{ %s := %s.Load(); %s; if %[1]s != %[2]s.Load() { %[4]s %[5]s.Exit() } }",
		private+"before", e.rt("Interrupts"), e.copy(n), undo, e.rt("Host"))
}

func (e *emitter) inStatementList(s ast.Stmt) bool {
	switch parent := e.parent().(type) {
	case nil, *ast.BlockStmt, *ast.CaseClause:
		return true
	case *ast.CommClause:
		return parent.Comm != s
	}
	return false
}
