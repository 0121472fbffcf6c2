// Package instrument writes the cell that %%trace runs in place of the user's: the
// same statements and the functions that they reach, with hooks that describe each
// step to package probe. That cell goes through the kernel like any other, and is
// forgotten afterwards.
//
// The user's expressions stay as they are, so they compute the same values in the
// same order. A hook is a function literal that works out the same places again.
// With f the frame of the call and s its shadow, an assignment gets two:
//
//	f.Do(func(s) { s.Assign(site, s.Index(s.Var("t", &t), i), s.Op("+", s.Var("x", &x), s.Input(1))) })
//	t[i] = x + 1
//	f.Wrote(func(s) { s.Stored() })
//
// A hook cannot make a call again, so each call keeps its result in a numbered slot
// of the frame, and so do &&, || and conditions. Go reads a statement's variables
// after its calls, so the statement's hook then runs after the last of them:
//
//	x = y + Then(Keep(f.Calling(1, "g", arguments), 1, g(n), …), func() { f.Do(…s.Kept(1)…) })
//
// A value that is assigned or returned under a condition says so:
//
//	if Keep(f, 2, c > best, …) {
//		f.Do(func(s) { s.Assign(site, s.Var("best", &best), s.Under(s.Var("c", &c), true, 2)) })
//		best = c
package instrument

import (
	"context"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/gamebook/gamebook/kernel/internal/front/cell"
	"github.com/gamebook/gamebook/kernel/internal/front/program"
	hooks "github.com/gamebook/gamebook/kernel/internal/trace/probe"
)

// The names that hooks use start with a letter that no one types.
const (
	probe    = "ꭕ" // U+AB55
	ownFrame = probe + "f"
	shadow   = probe + "s"
)

// WithoutHooks takes the generated names out of a message.
func WithoutHooks(message string) string { return strings.ReplaceAll(message, probe, "trace") }

// unit is the state of one call of [Cell].
type unit struct {
	analysis  *program.Analysis
	source    *cell.Source
	functions map[ast.Node]*function
	imports   map[string]string // names by path
	types     map[string]bool   // the underlying ones of the expressions written so far
	fields    []string          // as in probe.Cell
}

// Cell returns the instrumented cell, and the names of the functions that it left as they are.
func Cell(ctx context.Context, env *program.Environment, request Request) (_ *cell.Source, untraced []string, err error) {
	env.Lock()
	defer env.Unlock()
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("a fault in the kernel: %v", fault)
		}
	}()
	g := &gatherer{Request: request, names: mentions{}}
	gathered, err := g.gather(env.Fset)
	if err != nil {
		return nil, nil, err
	}
	analysis, err := program.Analyze(ctx, env, request.State, gathered)
	if err != nil {
		return nil, nil, err
	}
	return g.instrument(analysis), g.untraced, nil
}

// Only the type checker can tell a byte from a uint8, or a rune from an int32.
var characterType, smallNumberType = regexp.MustCompile(`\b(byte|rune)\b`), regexp.MustCompile(`\b(uint8|int32)\b`)

func (g *gatherer) instrument(analysis *program.Analysis) *cell.Source {
	u := &unit{analysis: analysis, source: analysis.Cell.Source, types: map[string]bool{}}
	u.imports = map[string]string{hooks.Path: probe}
	u.findFunctions()
	var declarations, body strings.Builder
	for _, decl := range analysis.Cell.Decls {
		declarations.WriteString(u.writer(analysis.Bodies).node(decl) + "\n")
	}
	top := u.writer(analysis.Statements)
	top.frame = probe + ".Top()"
	statements := analysis.Cell.Statements
	for _, twin := range g.twins {
		body.WriteString(top.replacement(twin, statements[0].Stmt))
		statements = statements[1:]
	}
	body.WriteString(top.cellStatements(statements, g.Request))
	typeNames := strings.Join(slices.Collect(maps.Keys(u.types)), " ")
	hasCharacters := characterType.MatchString(typeNames) && !smallNumberType.MatchString(typeNames)
	start := fmt.Sprintf("%s.Start(%[1]s.Cell{Source: %q, Named: %q, Fields: %q, ",
		probe, g.Source.Text, strings.Join(g.Named, " "), strings.Join(u.fields, " "))
	start += fmt.Sprintf("StartsGoroutines: %s, StopsWhenFull: %s, HasCharacters: %s});\n",
		truth(g.names.mayStartGoroutines()), truth(g.StopWhenFull), truth(hasCharacters))

	var head strings.Builder
	for _, path := range slices.Sorted(maps.Keys(u.imports)) {
		fmt.Fprintf(&head, "import %s %q\n", u.imports[path], path)
	}
	for _, spec := range analysis.Cell.Imports {
		head.WriteString("import " + top.verbatim(spec) + "\n")
	}
	return sourceOf(head.String()+declarations.String()+start+body.String(), u.source)
}

// cellStatements writes the top level. Its last value is the result of the trace.
func (w *writer) cellStatements(statements []cell.Statement, request Request) (text string) {
	labelling := w.do(shadowCall("Labels", request.Rows, request.Columns)) + "\n"
	for i, s := range statements {
		var code string
		expr, isExpr := s.Stmt.(*ast.ExprStmt)
		switch isLast := i == len(statements)-1; {
		case s.IsInit:
			code = strings.Replace(w.node(expr.X), "init", "    ", 1) + "()"
		case isLast && isExpr:
			isShown := s.Shown && (!request.HideResult || w.mayFail(expr))
			if code = labelling + w.lastExpression(expr, isShown); isShown {
				return text + code
			}
		default:
			code = w.node(s.Stmt)
			if name, _ := firstAssigned(s); isLast && name != nil && name.Name != "_" {
				code += ";" + w.do(shadowCall("Result", w.shadow(name)))
			}
		}
		text += strings.TrimSuffix(code, ";") + ";\n" + w.looped(s.Stmt)
	}
	return text + labelling
}

// mayFail reports whether a cell's last expression ends in an error.
func (w *writer) mayFail(s *ast.ExprStmt) bool {
	last := w.info.TypeOf(s.X)
	if results, ok := last.(*types.Tuple); ok && results.Len() > 0 {
		last = results.At(results.Len() - 1).Type()
	}
	return types.Identical(last, types.Universe.Lookup("error").Type())
}

func (w *writer) lastExpression(n *ast.ExprStmt, shown bool) string {
	value := w.info.Types[n.X]
	call, isCall := ast.Unparen(n.X).(*ast.CallExpr)
	switch {
	case value.IsVoid() || isCall && w.isTuple(call) && isPrint(w.pass.CalleeName(call)):
		return w.node(n) + ";"
	case value.Value != nil || value.IsNil():
		return w.verbatim(n)
	case isCall && w.isTuple(call):
		return w.announce(call) + ";" + w.do(shadowCall("ResultOfCall", w.slot(call))) + w.node(call)
	}
	answer := fmt.Sprintf("%s%s.Answer(%s, %s, %s)", at(n.Pos()), probe, w.frame, w.node(n.X), valueHook(w.shadow(n.X)))
	if !shown {
		return "_ = " + answer
	}
	return answer
}

func truth(value bool) string {
	if value {
		return probe + ".Yes"
	}
	return probe + ".No"
}

// at says that the generated code after it stands for the place pos.
func at(pos token.Pos) string { return mark(int(pos), 0) }
