package program

import (
	"go/ast"
	"maps"
	"slices"

	"github.com/gamebook/gamebook/kernel/internal/build"
)

// ToCompile returns the types, functions and methods that are new or out of
// date. Constants are written out wherever they are used, and variables live in
// the worker.
func (a *Analysis) ToCompile() []*Decl {
	var decls []*Decl
	for _, d := range sorted(a.Bodies.Decls) {
		if a.dirty[d.ID] && d.Kind != Const && d.Kind != Var && !slices.Contains(a.throwaway, d.ID) {
			if d.Kind == Method {
				d = d.with(a.describeMethod) // its slot goes by layouts, which may have changed
			}
			decls = append(decls, d)
		}
	}
	return decls
}

// Declared returns the constants, types, functions and methods in the cell.
func (a *Analysis) Declared() []*Decl { return sorted(a.fresh) }

// HomeOf returns the package that holds d, or nil if that is the cell's own.
func (a *Analysis) HomeOf(d *Decl) *build.Generated {
	if now := a.Bodies.Decls[d.ID]; a.dirty[d.ID] && now != nil && now.Kind == d.Kind {
		return nil
	}
	return a.prev.decls[d.ID].Home
}

// ShapeHome returns the package that holds a [Shape], or nil if none does.
func (a *Analysis) ShapeHome(name string) *build.Generated {
	shape := a.prev.shapes[name]
	if slices.ContainsFunc(shape.Uses, func(id string) bool { return a.dirty[id] }) {
		return nil
	}
	return shape.Home
}

// EmptySlots returns the methods whose current code the worker has not been given.
func (a *Analysis) EmptySlots() []*Decl {
	return slices.DeleteFunc(sorted(a.Bodies.Decls), func(d *Decl) bool {
		if d.Kind != Method || d.Attached || slices.Contains(a.throwaway, d.ID) {
			return true
		}
		return !a.dirty[d.ID] && a.prev.decls[d.ID].loaded
	})
}

// ShownVariable returns the key of the variable that is all there is to the cell,
// if the worker can show it with nothing built.
func (a *Analysis) ShownVariable() (key string, ok bool) {
	if len(a.Cell.Statements) != 1 || !a.Cell.Statements[0].Shown || len(a.SideEffects)+len(a.EmptySlots()) > 0 {
		return "", false
	}
	ident, _ := a.Cell.Statements[0].Stmt.(*ast.ExprStmt).X.(*ast.Ident)
	d := a.Statements.DeclOf(a.Statements.Info.Uses[ident])
	if d == nil || d.Kind != Var || !d.loaded || a.dirty[d.ID] {
		return "", false
	}
	return d.Key, true
}

// Outcome is the state that a cell leads to, short of how far its statements get.
type Outcome struct {
	state     *State
	variables []*Decl
	replaced  map[string]*Decl // what the variables' IDs stood for before
}

// Outcome records that what had to be compiled is now in home, along with shapes,
// and whether a plugin fills the empty slots.
func (a *Analysis) Outcome(home *build.Generated, shapes map[string][]string, fillsSlots bool) *Outcome {
	next := a.next.clone()
	clear(next.disturbed)
	maps.DeleteFunc(next.shapes, func(name string, _ Shape) bool { return a.ShapeHome(name) == nil })
	for name, uses := range shapes {
		next.shapes[name] = Shape{home, uses}
	}
	for id, d := range next.decls {
		before, checked := a.prev.decls[id], a.Bodies.Decls[id] == d
		next.decls[id] = d.with(func(d *Decl) {
			d.Stale = a.stale[id]
			switch {
			case !checked:
			case !a.dirty[id]:
				d.Home, d.loaded = before.Home, before.loaded
			case d.Kind == Var:
				d.loaded = false
			default:
				a.describe(d)
				d.Home, d.loaded = home, false
			}
			d.loaded = d.loaded || checked && d.Kind == Method && fillsSlots
		})
	}
	for _, id := range a.throwaway {
		delete(next.decls, id)
	}

	o := &Outcome{state: next, replaced: map[string]*Decl{}}
	for _, v := range a.Variables {
		if v.Decl != nil {
			o.variables, o.replaced[v.Decl.ID] = append(o.variables, v.Decl), next.decls[v.Decl.ID]
		}
	}
	a.recordOrigins(next)
	return o
}

// recordOrigins notes what each variable's value may have been made with.
func (a *Analysis) recordOrigins(next *State) {
	for _, s := range a.Cell.Statements {
		uses := a.Statements.usesIn(s.Stmt)
		for _, obj := range a.assignedIn(s.Stmt) {
			d := a.Statements.DeclOf(obj)
			if d != nil {
				d = next.decls[d.ID] // a copy that nothing else has seen yet
			} else if i := slices.IndexFunc(a.Variables, func(v Variable) bool { return v.Object == obj }); i >= 0 {
				d = a.Variables[i].Decl
			}
			if d != nil {
				all := maps.Clone(uses)
				maps.Copy(all, d.madeWith)
				d.madeWith = all
			}
		}
	}
}

// Completed is the state if every statement runs.
func (o *Outcome) Completed() *State {
	return o.After(func(string) bool { return true })
}

// After is the state if the statements declared only some of their variables.
// The others are as they were.
func (o *Outcome) After(declared func(key string) bool) *State {
	next := o.state.clone()
	reached := set{}
	for _, d := range o.variables {
		before := o.replaced[d.ID]
		switch {
		case declared(d.Key):
			next.decls[d.ID], reached[d.ID] = d.with(func(d *Decl) { d.loaded = true }), true
		case reached[d.ID]:
			next.disturbed[d.ID] = true
		case before == nil:
			next.decls[d.ID] = d.with(func(d *Decl) {
				d.gone = true
				d.Stale = d.Display() + " has no value, as " + d.Source.Label() + " stopped before giving it one: run that cell again"
			})
			next.disturbed[d.ID] = true
		default:
			// Functions have been compiled for the variable that never came.
			next.decls[d.ID] = before.with(func(d *Decl) { d.loaded = false })
			next.disturbed[d.ID] = before.Key != d.Key || before.Stale != ""
		}
	}
	maps.DeleteFunc(next.disturbed, func(_ string, disturbed bool) bool { return !disturbed })
	return next
}
