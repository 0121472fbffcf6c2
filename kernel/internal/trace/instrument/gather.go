package instrument

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"github.com/gamebook/gamebook/kernel/internal/front/cell"
	"github.com/gamebook/gamebook/kernel/internal/front/program"
)

// Request is a stretch of Go to trace.
type Request struct {
	Source  cell.Source
	Segment cell.Segment
	// State has the cell's own types and functions, and not yet its variables.
	State *program.State
	// Earlier are the cells whose statements have run.
	Earlier []*cell.Source
	// Rows and Columns are Go expressions whose letters or elements label those axes.
	Rows, Columns string
	Named         []string // the tables and functions to draw
	// HideResult keeps the last expression from being shown, unless it is an error.
	HideResult bool
	// StopWhenFull ends the run once the record has no more room.
	StopWhenFull bool
}

// A gatherer puts a cell's statements together with the functions that they reach, as
// one cell, so that all of it can be type-checked.
type gatherer struct {
	Request
	names     mentions
	twins     []twin
	untraced  []string
	text      strings.Builder
	stretches []stretch
}

func (g *gatherer) copy(source *cell.Source, from, to int) {
	g.stretches = append(g.stretches, stretch{g.text.Len(), to - from, cell.Place{Source: source, Offset: from}})
	g.text.WriteString(source.Text[from:to])
}

func (g *gatherer) copyNode(source *cell.Source, n ast.Node) {
	g.copy(source, int(n.Pos()-source.Start), int(n.End()-source.Start))
	g.text.WriteString("\n")
}

// gather goes by names alone, so it may take a function that is never called.
func (g *gatherer) gather(fset *token.FileSet) (*cell.Parsed, error) {
	source := &g.Source
	parsed, err := cell.Parse(token.NewFileSet(), source, g.Segment)
	if err != nil {
		return nil, err
	}
	for _, s := range parsed.Statements {
		g.names.add(s.Stmt)
	}
	reached := g.reach(g.names)
	g.findTwins()
	for _, d := range append(reached, g.reach(g.names)...) {
		// Editing an attached method makes a new type, which a type assertion could tell.
		if d.Attached && g.names[typeAssertion] || g.isHidden(d, parsed) {
			g.untraced = append(g.untraced, d.Display())
		} else {
			g.copyNode(d.Source, d.Node)
		}
	}
	for _, t := range g.twins {
		g.text.WriteString("_ = ")
		g.copyNode(t.source, t.code)
	}
	from := g.Segment.From
	for _, decl := range parsed.Decls {
		g.copy(source, from, int(decl.Pos()-source.Start))
		from = int(decl.End() - source.Start)
	}
	g.copy(source, from, g.Segment.To)
	return cell.Parse(fset, mapped(g.text.String(), g.stretches, source), cell.Segment{To: g.text.Len()})
}

// isHidden reports whether the code wants an earlier variable that has a function's
// name, as after "sum := sum(xs)". To declare the function again would remove it.
func (g *gatherer) isHidden(function *program.Decl, parsed *cell.Parsed) bool {
	for _, s := range parsed.Statements {
		if slices.ContainsFunc(s.Declares(), func(name *ast.Ident) bool { return name.Name == function.ID }) {
			return false
		}
	}
	return g.names["value "+function.ID] && g.isVariable(function.ID)
}

func (g *gatherer) isVariable(name string) bool {
	return slices.ContainsFunc(g.State.Decls(), func(d *program.Decl) bool {
		return d.Kind == program.Var && d.Display() == name && d.Stale == ""
	})
}

// mentions holds names, with a dot before that of a field or a method, "value " before one that
// is used without being called, and "func " before the ID of each function reached.
type mentions map[string]bool

// These are in mentions if the code has one. A type switch has an assertion.
const typeAssertion, goStatement = ".()", "go"

// mayStartGoroutines errs on the side of yes.
func (m mentions) mayStartGoroutines() bool { return m[goStatement] || m[".Go"] || m[".AfterFunc"] }

func (m mentions) add(root ast.Node) {
	callees := map[ast.Expr]bool{}
	for n := range ast.Preorder(root) {
		switch n := n.(type) {
		case *ast.CallExpr:
			callees[n.Fun] = true
		case *ast.FuncDecl:
			callees[n.Name] = true
		case *ast.Ident:
			m[n.Name] = true
			m["value "+n.Name] = m["value "+n.Name] || !callees[n]
		case *ast.SelectorExpr:
			m["."+n.Sel.Name] = true
		case *ast.TypeAssertExpr:
			m[typeAssertion] = true
		case *ast.GoStmt:
			m[goStatement] = true
		}
	}
}

// reach returns the functions and methods that names lead to, and adds their names.
func (r *Request) reach(names mentions) (reached []*program.Decl) {
	decls := r.State.Decls()
	for before := -1; before != len(reached); {
		before = len(reached)
		for _, d := range decls {
			name, taken := d.Name.Name, "func "+d.ID
			if d.Kind == program.Method {
				name = "." + name
			}
			if (d.Kind == program.Func || d.Kind == program.Method) && d.Stale == "" && names[name] && !names[taken] {
				names[taken] = true
				names.add(d.Node)
				reached = append(reached, d)
			}
		}
	}
	return reached
}
