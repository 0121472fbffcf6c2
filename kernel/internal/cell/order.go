package cell

import (
	"go/ast"
	"go/token"
	"slices"
)

// orderVariables sorts each unbroken run of var declarations and init functions
// as Go orders a package's: a variable after those that it needs, init last.
// Other statements keep their places, as in a function.
func (p *Parsed) orderVariables() {
	for start := 0; start < len(p.Statements); start++ {
		end := start
		for end < len(p.Statements) && (p.Statements[end].IsInit || p.Statements[end].VarSpec() != nil) {
			end++
		}
		if end-start > 1 {
			p.orderRun(p.Statements[start:end])
		}
		start = end
	}
}

func (p *Parsed) orderRun(run []Statement) {
	needs := map[ast.Stmt]map[string]bool{}
	for _, s := range run {
		needs[s.Stmt] = map[string]bool{}
		if spec := s.VarSpec(); spec != nil {
			for _, value := range spec.Values {
				p.reach(value, needs[s.Stmt])
			}
			if spec.Type != nil {
				p.reach(spec.Type, needs[s.Stmt])
			}
		}
	}
	for ; len(run) > 1; run = run[1:] {
		ready := slices.IndexFunc(run, func(s Statement) bool {
			return !s.IsInit && !slices.ContainsFunc(run, func(other Statement) bool {
				return other.Stmt != s.Stmt && slices.ContainsFunc(other.Declares(), func(name *ast.Ident) bool {
					// A second declaration of a name cannot be needed by what precedes the first.
					return needs[s.Stmt][name.Name] && !p.declaredAround(name.Name, s.Stmt.Pos())
				})
			})
		})
		if ready > 0 {
			next := run[ready]
			copy(run[1:ready+1], run[:ready])
			run[0] = next
		}
	}
}

// declaredAround reports whether name is declared both before pos and after it.
func (p *Parsed) declaredAround(name string, pos token.Pos) bool {
	before, after := false, false
	for _, s := range p.Statements {
		for _, declared := range s.Declares() {
			if declared.Name == name {
				before, after = before || declared.Pos() < pos, after || declared.Pos() >= pos
			}
		}
	}
	return before && after
}

// reach adds the names that node mentions, also by way of the cell's functions.
func (p *Parsed) reach(node ast.Node, names map[string]bool) {
	for name := range Mentions(node) {
		if names[name] {
			continue
		}
		names[name] = true
		for _, decl := range p.Decls {
			if f, ok := decl.(*ast.FuncDecl); ok && (f.Recv == nil && f.Name.Name == name || f.Recv != nil && "."+f.Name.Name == name) {
				p.reach(f, names)
			}
		}
	}
}

// Mentions returns the names that node uses and does not itself declare, and
// ".name" for each selector. It goes by syntax, for use before types are known.
func Mentions(node ast.Node) map[string]bool {
	used, declared := map[string]bool{}, map[string]bool{}
	skip := map[ast.Node]bool{}
	declare := func(targets ...ast.Expr) {
		for _, target := range targets {
			if name, ok := target.(*ast.Ident); ok {
				declared[name.Name] = true
			}
		}
	}
	ast.Inspect(node, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.Ident:
			used[n.Name] = used[n.Name] || !skip[n]
		case *ast.SelectorExpr:
			used["."+n.Sel.Name], skip[n.Sel] = true, true
		case *ast.CompositeLit:
			if _, isMap := n.Type.(*ast.MapType); !isMap {
				for _, element := range n.Elts {
					if pair, ok := element.(*ast.KeyValueExpr); ok {
						skip[pair.Key] = true
					}
				}
			}
		case *ast.Field:
			for _, name := range n.Names {
				declare(name)
			}
		case *ast.ValueSpec:
			for _, name := range n.Names {
				declare(name)
			}
		case *ast.AssignStmt:
			if n.Tok == token.DEFINE {
				declare(n.Lhs...)
			}
		case *ast.RangeStmt:
			if n.Tok == token.DEFINE {
				declare(n.Key, n.Value)
			}
		}
		return true
	})
	for name, isUsed := range used {
		if !isUsed || declared[name] {
			delete(used, name)
		}
	}
	return used
}
