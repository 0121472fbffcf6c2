package program

import (
	"fmt"
	"go/ast"
	"go/types"
	"maps"
	"slices"
	"strings"

	"github.com/gamebook/gamebook/kernel/internal/cell"
)

// addNotices says what a redefinition does not reach.
func (a *Analysis) addNotices() {
	redeclared := set{}
	for _, v := range a.Variables {
		if v.Decl == nil {
			a.notice("%s stays in this cell: its type, %v, cannot be written outside its own package.", v.Object.Name(), v.Object.Type())
		} else {
			redeclared[v.Decl.ID] = true
		}
	}
	for _, id := range slices.Sorted(maps.Keys(a.stale)) {
		// What a dead worker took was reported then.
		if a.prev.usable(id) != nil && !redeclared[id] && len(a.prev.disturbed) == 0 {
			a.notice("%s.", a.stale[id])
		}
	}

	remadeTypes := a.redefined(a.dirty, Type)
	// Code that is only compiled again for a type's sake still does the same.
	remadeCode := a.redefined(a.dependents(a.redefined(a.changed(), Const, Func, Method, Var)), Func, Method)
	if len(remadeTypes)+len(remadeCode) > 0 {
		retyped := a.dependents(remadeTypes)
		for _, d := range sorted(a.Statements.Decls) {
			if d.Kind == Var && !redeclared[d.ID] && a.stale[d.ID] == "" {
				a.noteOldValue(d, remadeTypes, retyped, remadeCode)
			}
		}
	}

	acts := slices.ContainsFunc(a.Cell.Statements, func(s cell.Statement) bool { return s.VarSpec() == nil && !s.IsInit })
	if a.Cell.HasPackage && a.fresh["main"] != nil && !acts {
		a.notice("main is defined. To run it, call main() in a cell.")
	}
}

// redefined returns those of ids that were of one of the kinds, and still exist.
func (a *Analysis) redefined(ids set, kinds ...Kind) set {
	found := set{}
	for id := range ids {
		if before := a.prev.usable(id); before != nil && a.Bodies.Decls[id] != nil && slices.Contains(kinds, before.Kind) {
			found[id] = true
		}
	}
	return found
}

func (a *Analysis) notice(format string, args ...any) {
	a.Notices = append(a.Notices, "Note: "+fmt.Sprintf(format, args...))
}

func (a *Analysis) noteOldValue(d *Decl, remadeTypes, retyped, remadeCode set) {
	t := a.Statements.ObjectOf(d).Type()
	mayHoldOldType := containsType(t, func(t types.Type) (found, descend bool) {
		if iface, ok := t.Underlying().(*types.Interface); ok {
			return d.madeWith.meets(retyped) || a.anyImplements(remadeTypes, iface), false
		}
		named, ok := t.(*types.Named)
		return false, ok && IsUsers(named.Obj())
	})
	holdsFunctions := containsType(t, func(t types.Type) (found, descend bool) {
		named, ok := t.(*types.Named)
		return isFunc(t), ok && !types.IsInterface(named)
	})
	switch {
	case mayHoldOldType:
		a.notice("a value already inside an interface in %s keeps its old type and method set (%s changed). Run %s again to renew it.",
			d.Display(), names(remadeTypes, remadeTypes), d.Source.Label())
	case holdsFunctions && d.madeWith.meets(remadeCode):
		a.notice("the function value in %s keeps the old code of %s. Run %s again to renew it.",
			d.Display(), names(d.madeWith, remadeCode), d.Source.Label())
	}
}

func (a *Analysis) anyImplements(typeIDs set, iface *types.Interface) bool {
	for id := range typeIDs {
		named, ok := a.Statements.Pkg.Scope().Lookup(id).(*types.TypeName)
		if ok && iface.NumMethods() > 0 && types.Implements(types.NewPointer(named.Type()), iface) {
			return true
		}
	}
	return false
}

// names lists the IDs that are in both sets.
func names(these, those set) string {
	return Unmark(strings.Join(slices.DeleteFunc(slices.Sorted(maps.Keys(these)), func(id string) bool { return !those[id] }), ", "))
}

// assignedIn returns the variables that node assigns to, or to a part of.
func (a *Analysis) assignedIn(node ast.Node) []types.Object {
	var assigned []types.Object
	for n := range ast.Preorder(node) {
		switch n := n.(type) {
		case *ast.ValueSpec:
			for _, name := range n.Names {
				assigned = append(assigned, a.Statements.Info.Defs[name])
			}
		case *ast.AssignStmt:
			for _, target := range n.Lhs {
				for first := range ast.Preorder(target) {
					if ident, ok := first.(*ast.Ident); ok {
						assigned = append(assigned, a.Statements.Info.ObjectOf(ident))
						break
					}
				}
			}
		}
	}
	return assigned
}
