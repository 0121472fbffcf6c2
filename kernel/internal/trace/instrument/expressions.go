package instrument

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"github.com/gamebook/gamebook/kernel/internal/front/program"
)

// expression writes e, keeping what its hooks cannot work out again.
func (w *writer) expression(e ast.Expr) string {
	value := w.info.Types[e]
	if value.Type != nil {
		w.types[program.Underlying(value.Type).String()] = true
	}
	if value.Value != nil || value.IsType() {
		return w.verbatim(e)
	}
	if !w.isKept(e) {
		return w.copy(e)
	}
	if logic, ok := e.(*ast.BinaryExpr); ok && isLogic(logic) {
		w.keep(logic.X)
		w.keep(logic.Y)
	}
	code, frame, typeArgument := w.copy(e), w.frame, ""
	call, isCall := e.(*ast.CallExpr)
	if isCall && w.isAnnounced(call) {
		frame = w.announce(call)
	}
	// A comparison takes its type from where it stands.
	if _, isNamed := types.Unalias(w.info.TypeOf(e)).(*types.Named); isNamed && !isCall {
		if name, ok := w.typeOf(w.info.TypeOf(e), e.Pos()); ok {
			typeArgument = "[" + name + "]"
		}
	}
	code = fmt.Sprintf("%s%s.Keep%s(%s, %s, %s, %[1]s%[7]s)", at(e.Pos()), probe, typeArgument, frame, w.slot(e), code, valueHook(w.origin(e)))
	if next := w.followedBy[e]; next != "" {
		return fmt.Sprintf("%s%s.Then(%s, %[1]sfunc() {%[4]s})", at(e.Pos()), probe, code, next)
	}
	return code
}

func isLogic(e *ast.BinaryExpr) bool { return e.Op == token.LAND || e.Op == token.LOR }

func (w *writer) isConstant(e ast.Expr) bool {
	return w.info.Types[e].Value != nil || w.info.Types[e].IsNil()
}

func (w *writer) isTuple(e ast.Expr) bool {
	_, ok := w.info.TypeOf(e).(*types.Tuple)
	return ok
}

// keep has e kept in a slot, and reports whether it can be.
func (w *writer) keep(e ast.Expr) bool {
	e = ast.Unparen(e)
	if w.isConstant(e) {
		return false
	}
	w.kept[e] = true
	return true
}

// isKept reports whether e has a slot. Those that have one without asking are the
// expressions that Go evaluates in order, so to wrap one in a call changes nothing.
func (w *writer) isKept(e ast.Expr) bool {
	if w.isPlain || w.isConstant(e) || w.isTuple(e) || w.info.Types[e].IsVoid() {
		return false
	}
	if kept, decided := w.kept[e]; decided {
		return kept
	}
	switch e := e.(type) {
	case *ast.CallExpr:
		return !w.info.Types[e.Fun].IsType() && !slices.Contains([]string{"len", "cap", "real", "imag", "complex"}, w.pass.CalleeName(e))
	case *ast.UnaryExpr:
		return e.Op == token.ARROW
	case *ast.BinaryExpr:
		return isLogic(e)
	}
	return false
}

// lastKept returns the kept expression that is evaluated last, or nil.
func (w *writer) lastKept(exprs []ast.Expr) (last ast.Expr) {
	for _, root := range exprs {
		ast.Inspect(root, func(n ast.Node) bool {
			e, ok := n.(ast.Expr)
			_, isLiteral := n.(*ast.FuncLit)
			switch {
			case !ok || isLiteral || w.isConstant(e):
				return false
			case w.isKept(e):
				last = e
				return false
			}
			return true
		})
	}
	return last
}

// again writes e for a hook to evaluate, with no effects. It is "" if that cannot be done.
func (w *writer) again(e ast.Expr) string {
	possible := true
	var write func(n ast.Node) string
	write = func(n ast.Node) string {
		e, isExpr := n.(ast.Expr)
		_, isLiteral := n.(*ast.FuncLit)
		switch {
		case !isExpr || w.isConstant(e) || w.info.Types[e].IsType():
			return w.verbatim(n)
		case isLiteral || w.isTuple(e):
			possible = false
			return ""
		case w.isKept(e):
			name, ok := w.typeOf(w.info.TypeOf(e), e.Pos())
			possible = possible && ok
			return fmt.Sprintf("%s.Recall(%s, %s, func(%s) {})", probe, shadow, w.slot(e), name)
		}
		return w.copyWith(n, write)
	}
	text := write(e)
	if possible {
		return text
	}
	return ""
}

// shadow writes the probe.Value of e, for a hook that runs after e has been evaluated.
func (w *writer) shadow(e ast.Expr) string {
	e = ast.Unparen(e)
	if w.isKept(e) {
		return shadowCall("Kept", w.slot(e))
	}
	return w.origin(e)
}

// joined writes a list with commas.
func joined[N any](nodes []N, write func(N) string) string {
	texts := make([]string, len(nodes))
	for i, n := range nodes {
		texts[i] = write(n)
	}
	return strings.Join(texts, ", ")
}

// valued is shadow for where the value itself is needed too.
func (w *writer) valued(e ast.Expr) string {
	e = ast.Unparen(e)
	_, isSlice := e.(*ast.SliceExpr)
	if w.isKept(e) || w.isConstant(e) || isPath(e) || isSlice {
		return w.shadow(e)
	}
	if value := w.again(e); value != "" {
		return shadowCall("Is", value, w.shadow(e))
	}
	return w.shadow(e)
}

// isPath reports whether e has the form of a variable or of a part of one.
func isPath(e ast.Expr) bool {
	switch ast.Unparen(e).(type) {
	case *ast.Ident, *ast.IndexExpr, *ast.SelectorExpr, *ast.StarExpr:
		return true
	}
	return false
}

var unknown = shadowCall("Unknown")

func (w *writer) origin(e ast.Expr) string {
	if w.isConstant(e) {
		return w.constant(e)
	}
	switch e := e.(type) {
	case *ast.Ident:
		if v, ok := w.info.ObjectOf(e).(*types.Var); ok && program.IsUsers(v) {
			return shadowCall("Var", strconv.Quote(e.Name), "&"+e.Name)
		} else if ok {
			return shadowCall("Input", e.Name)
		}
	case *ast.IndexExpr:
		return w.element(e)
	case *ast.SelectorExpr:
		return w.field(e)
	case *ast.StarExpr:
		return shadowCall("Deref", w.valued(e.X))
	case *ast.SliceExpr:
		if value := w.again(e); value != "" {
			return shadowCall("Cut", w.valued(e.X), value)
		}
		return unknown
	case *ast.TypeAssertExpr:
		return w.shadow(e.X)
	case *ast.UnaryExpr:
		return w.unary(e)
	case *ast.BinaryExpr:
		if isLogic(e) && !w.isConstant(e.X) && !w.isConstant(e.Y) {
			return shadowCall("Logic", strconv.Quote(e.Op.String()), w.slot(e.X), w.slot(e.Y))
		} else if isLogic(e) {
			return unknown // its other operand may not have been evaluated
		}
		describe := w.shadow
		if w.kept[e] || e.Op == token.REM {
			describe = w.valued // a side of a comparison may be named as a rival, and a remainder may be left out
		}
		return shadowCall("Op", strconv.Quote(e.Op.String()), describe(e.X), describe(e.Y))
	case *ast.CompositeLit:
		return w.compositeLiteral(e)
	case *ast.CallExpr:
		return w.call(e)
	}
	return none
}

// constant gives a constant the type that it has where it stands, as 1e9 may be an int.
func (w *writer) constant(e ast.Expr) string {
	if w.info.Types[e].IsNil() {
		return shadowCall("Input", none)
	}
	if name, ok := w.typeOf(w.info.TypeOf(e), e.Pos()); ok {
		return shadowCall("Input", name+"("+w.verbatim(e)+")")
	}
	return none
}

func (w *writer) element(e *ast.IndexExpr) string {
	if _, isGenericFunction := w.info.TypeOf(e.X).(*types.Signature); isGenericFunction {
		return none
	}
	index := w.again(e.Index)
	if index == "" {
		return unknown
	}
	if value := w.info.Types[e.Index].Value; value != nil && value.Kind() == constant.Int {
		if _, fits := constant.Int64Val(value); !fits {
			index = "uint64(" + index + ")"
		}
	}
	// The names in the index label the table's axes.
	parts := []ast.Expr{e.Index}
	if key, ok := e.Index.(*ast.CompositeLit); ok {
		parts = key.Elts
	}
	arguments := []string{w.valued(e.X), index, strconv.Quote(joined(parts, compact))}
	if has[*ast.IndexExpr](e.Index) {
		arguments = append(arguments, w.shadow(e.Index))
	}
	return shadowCall("Index", arguments...)
}

func (w *writer) field(e *ast.SelectorExpr) string {
	if _, isVariable := w.info.Uses[e.Sel].(*types.Var); !isVariable {
		return none
	}
	selection := w.info.Selections[e]
	if selection == nil {
		return shadowCall("Input", w.verbatim(e))
	}
	value := w.valued(e.X)
	for _, number := range selection.Index() {
		value = shadowCall("Field", value, strconv.Itoa(number))
	}
	return value
}

func (w *writer) unary(e *ast.UnaryExpr) string {
	switch {
	case e.Op == token.ARROW:
		return unknown
	case e.Op != token.AND:
		return shadowCall("Op", strconv.Quote(e.Op.String()), w.shadow(e.X))
	case isPath(e.X):
		return shadowCall("Address", w.shadow(e.X))
	}
	return w.shadow(e.X)
}

func (w *writer) compositeLiteral(e *ast.CompositeLit) string {
	const maxParts = 64 // a longer one is data, as is one of numbers alone
	if len(e.Elts) > maxParts || !slices.ContainsFunc(e.Elts, func(part ast.Expr) bool { return has[*ast.Ident](part) }) {
		return none
	}
	fields, isStruct := program.Underlying(program.Deref(w.info.TypeOf(e))).(*types.Struct)
	if _, keyed := e.Elts[0].(*ast.KeyValueExpr); isStruct && keyed {
		parts := slices.Repeat([]string{none}, fields.NumFields())
		for _, element := range e.Elts {
			pair := element.(*ast.KeyValueExpr)
			for i := range parts {
				if fields.Field(i).Name() == pair.Key.(*ast.Ident).Name {
					parts[i] = w.shadow(pair.Value)
				}
			}
		}
		return shadowCall("List", parts...)
	}
	var parts []string
	method := "List"
	for _, element := range e.Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			element, method = pair.Value, "Untraced"
		}
		parts = append(parts, w.shadow(element))
	}
	return shadowCall(method, parts...)
}
