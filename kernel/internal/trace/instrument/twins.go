package instrument

import (
	"fmt"
	"go/ast"
	"go/token"
	"slices"

	"github.com/gamebook/gamebook/kernel/internal/front/cell"
	"github.com/gamebook/gamebook/kernel/internal/front/program"
	"github.com/gamebook/gamebook/kernel/internal/front/rewrite"
)

// twin is a function value that an earlier cell put in a variable, as in
// "fib = func(n int) int {…}" or "solver := dp.Memo(step)". It is compiled already,
// so for the length of the trace an instrumented copy takes its place.
//
// A literal in a top-level assignment captures only top-level variables, which the
// copy shares.
type twin struct {
	variable string
	source   *cell.Source
	code     ast.Expr // a literal, or a function's name
	// The worker knows the original by where its code begins.
	file             string
	fromLine, toLine int
}

// findTwins also adds to the names what the twins mention.
func (g *gatherer) findTwins() {
	candidates := g.candidates()
	for before := -1; before != len(g.twins); {
		before = len(g.twins)
		candidates = slices.DeleteFunc(candidates, func(t twin) bool {
			isUsed := g.names[t.variable] && g.isCurrent(t)
			if isUsed {
				g.twins = append(g.twins, t)
				g.names.add(t.code)
			}
			return isUsed
		})
	}
}

// isCurrent reports whether a copy of t would mean the same: a function value keeps
// its old code when what it uses is declared again.
func (g *gatherer) isCurrent(t twin) bool {
	names := mentions{}
	names.add(t.code)
	g.reach(names)
	for _, d := range g.State.Decls() {
		if d.Kind != program.Var && (names[d.ID] || names["func "+d.ID]) && d.Source.Count > t.source.Count {
			return false
		}
	}
	return g.isVariable(t.variable)
}

// candidates returns a twin for each function in the earlier cells' top-level assignments.
func (g *gatherer) candidates() (twins []twin) {
	for _, source := range g.Earlier {
		for _, segment := range cell.Split(source.Text, g.State.Declares) {
			if segment.Magic != "" {
				continue
			}
			own := *source                                             // each parse gives it a start of its own
			parsed, _ := cell.Parse(token.NewFileSet(), &own, segment) // it has run
			for _, s := range parsed.Statements {
				twins = append(twins, g.candidatesIn(&own, s)...)
			}
		}
	}
	return twins
}

// firstAssigned returns the first variable that a statement assigns, or nil, and its values.
func firstAssigned(s cell.Statement) (variable *ast.Ident, values []ast.Expr) {
	if spec := s.VarSpec(); spec != nil {
		return spec.Names[0], spec.Values
	}
	if assign, ok := s.Stmt.(*ast.AssignStmt); ok {
		variable, _ = assign.Lhs[0].(*ast.Ident)
		return variable, assign.Rhs
	}
	return nil, nil
}

func (g *gatherer) candidatesIn(source *cell.Source, s cell.Statement) (twins []twin) {
	variable, values := firstAssigned(s)
	if variable == nil || len(values) != 1 {
		return nil
	}
	var literals []twin
	callees := map[ast.Node]bool{}
	ast.Inspect(values[0], func(n ast.Node) bool {
		t := twin{variable: variable.Name, source: source}
		switch n := n.(type) {
		case *ast.CallExpr:
			callees[n.Fun] = true
		case *ast.SelectorExpr:
			callees[n.Sel] = true
		case *ast.FuncLit:
			t.code, t.file = n, rewrite.FileOf(source.Text)
			t.fromLine, t.toLine = int(s.Stmt.Pos()-source.Start)+1, int(n.Body.Lbrace-source.Start)+1
			literals = append(literals, t)
			return false
		case *ast.Ident:
			for _, d := range g.State.Decls() {
				if d.ID == n.Name && d.Kind == program.Func && !callees[n] && d.Node.(*ast.FuncDecl).Type.TypeParams == nil {
					t.code, t.file = n, rewrite.FileOf(d.Source.Of(d.Node))
					t.fromLine, t.toLine = 1, int(d.Node.(*ast.FuncDecl).Body.Lbrace-d.Node.Pos())+1
					twins = append(twins, t)
				}
			}
		}
		return true
	})
	if len(literals) == 1 { // two in one statement could not be told apart
		twins = append(twins, literals...)
	}
	return twins
}

// replacement takes the statement "_ = code" that gather wrote for t.
func (w *writer) replacement(t twin, statement ast.Stmt) string {
	code := statement.(*ast.AssignStmt).Rhs[0]
	if f := w.functions[code]; f != nil {
		f.name = t.variable
	}
	return fmt.Sprintf("%s%s.Host.Replace(&%s, %q, %d, %d, %s);\n", at(code.Pos()), probe, t.variable, t.file, t.fromLine, t.toLine, w.node(code))
}
