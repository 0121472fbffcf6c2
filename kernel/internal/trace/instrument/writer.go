package instrument

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"strconv"
	"strings"

	"github.com/gamebook/gamebook/kernel/internal/front/gen"
	"github.com/gamebook/gamebook/kernel/internal/front/program"
)

const none = probe + ".None"

// writer writes one function, or the cell's own statements.
type writer struct {
	*unit
	pass      *program.Pass
	info      *types.Info
	frame     string           // the expression for its *probe.Frame
	owner     ast.Node         // the function; nil at the top level
	signature *types.Signature // nil at the top level
	defers    bool             // the function has a defer statement

	slots map[ast.Expr]int
	// kept is true for an expression that must be kept though it is no call, and false
	// for a call that must stay bare, such as one that is a whole statement.
	kept       map[ast.Expr]bool
	followedBy map[ast.Expr]string // the hook that runs after a kept expression
	isPlain    bool                // only function literals get hooks
	guards     []string            // the slots of the conditions on the way here
	loops      int                 // around the code being written
	labelled   ast.Stmt
}

func (u *unit) writer(pass *program.Pass) *writer {
	return &writer{
		unit: u, pass: pass, info: pass.Info,
		slots: map[ast.Expr]int{}, kept: map[ast.Expr]bool{}, followedBy: map[ast.Expr]string{},
	}
}

// node writes n with its hooks.
func (w *writer) node(n ast.Node) string {
	switch n := n.(type) {
	case *ast.FuncDecl:
		return w.between(n.Pos(), n.Body.Pos()) + w.body(n, w.info.Defs[n.Name].Type().(*types.Signature), n.Body)
	case *ast.FuncLit:
		return w.between(n.Pos(), n.Body.Pos()) + w.body(n, w.info.TypeOf(n).(*types.Signature), n.Body)
	case ast.Expr:
		return w.expression(n)
	case ast.Stmt:
		if !w.isPlain {
			return w.statement(n)
		}
	}
	return w.copy(n)
}

// plain writes n with hooks only in its function literals.
func (w *writer) plain(n ast.Node) string {
	before := w.isPlain
	w.isPlain = true
	defer func() { w.isPlain = before }()
	return w.node(n)
}

func (w *writer) between(from, to token.Pos) string {
	return mark(int(from), int(to-from)) + w.source.Between(from, to)
}

func (w *writer) verbatim(n ast.Node) string { return w.between(n.Pos(), n.End()) }

// copy writes n as the user did, with hooks in its children.
func (w *writer) copy(n ast.Node) string { return w.copyWith(n, w.node) }

func (w *writer) copyWith(parent ast.Node, write func(child ast.Node) string) string {
	var text strings.Builder
	from := parent.Pos()
	for _, child := range program.Children(parent) {
		text.WriteString(w.between(from, child.Pos()) + write(child))
		from = child.End()
	}
	return text.String() + w.between(from, parent.End())
}

func (w *writer) slot(e ast.Expr) string {
	e = ast.Unparen(e)
	if w.slots[e] == 0 {
		w.slots[e] = len(w.slots) + 1
	}
	return strconv.Itoa(w.slots[e])
}

func shadowCall(method string, arguments ...string) string {
	return shadow + "." + method + "(" + strings.Join(arguments, ", ") + ")"
}

func hook(code string) string { return "func(" + shadow + " " + probe + ".Shadow) {" + code + "}" }

func valueHook(value string) string {
	return "func(" + shadow + " " + probe + ".Shadow) " + probe + ".Value { return " + value + "}"
}

// do writes a statement that runs a hook.
func (w *writer) do(code string) string { return w.frame + ".Do(" + hook(code) + ");" }

// siteID names a node by its place in its cell's text, so that the code is the same
// whatever number the cell has.
func (u *unit) siteID(n ast.Node) string {
	place := u.source.At(n.Pos())
	return gen.Hash(place.Source.Text)[:8] + ":" + strconv.Itoa(place.Offset)
}

// site writes the probe.Site of a node in the code being written.
func (w *writer) site(n ast.Node) string {
	return fmt.Sprintf("%s.Site{Line: %d, Loops: %d}", probe, w.lineOf(n.Pos()), w.loops)
}

// lineOf returns the line of a position in the cell where the user wrote it.
func (u *unit) lineOf(pos token.Pos) int {
	place := u.source.At(pos)
	return 1 + strings.Count(place.Source.Text[:place.Offset], "\n")
}

// linesOf returns the whole lines that the user wrote n on.
func (u *unit) linesOf(n ast.Node) string {
	first, last := u.source.At(n.Pos()), u.source.At(n.End()-1)
	text := first.Source.Text
	rest, _, _ := strings.Cut(text[last.Offset:], "\n")
	return text[strings.LastIndexByte(text[:first.Offset], '\n')+1:last.Offset] + rest
}

// typeOf writes t as code at pos can name it, if it can.
func (w *writer) typeOf(t types.Type, pos token.Pos) (text string, ok bool) {
	ok = true
	byName := func(name string) string {
		for _, scope := range w.info.Scopes {
			if obj := scope.Lookup(name); obj != nil && scope.Contains(pos) {
				_, isType := obj.(*types.TypeName)
				ok = ok && isType
			}
		}
		return name
	}
	var printer program.TypePrinter
	printer.Special = func(t types.Type) (string, bool) {
		switch t := t.(type) {
		case *types.Basic:
			ok = ok && t.Kind() != types.UnsafePointer
			return byName(types.Default(t).String()), true
		case *types.TypeParam:
			return byName(t.Obj().Name()), true
		case *types.Named:
			obj, arguments := t.Obj(), printer.TypeArgs(t.TypeArgs())
			if obj.Pkg() == nil || program.IsUsers(obj) {
				ok = ok && (obj.Pkg() == nil || w.pass.DeclOf(obj) != nil || obj.Parent().Contains(pos))
				return byName(program.Unmark(obj.Name())) + arguments, true
			}
			if program.IsHidden(t) {
				ok = false
				return "", true
			}
			if w.imports[obj.Pkg().Path()] == "" {
				w.imports[obj.Pkg().Path()] = probe + strconv.Itoa(len(w.imports))
			}
			return w.imports[obj.Pkg().Path()] + "." + obj.Name() + arguments, true
		}
		return "", false
	}
	text = printer.Type(t)
	return text, ok
}
