package program

import (
	"fmt"
	"go/ast"
	"go/types"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/gamebook/gamebook/internal/number"
	"github.com/gamebook/gamebook/kernel/internal/front/cell"
)

// Notice is a note to show under a cell. Some hold only if the worker confirms them.
type Notice struct {
	Text string
	// IfNotEmpty, if set, is the key of a variable that must hold something.
	IfNotEmpty string
	// IfRunning, if set, is code that some goroutine must be in.
	IfRunning []Span
	// IfControlsOf, if not 0, is the number of a cell whose controls must be live.
	IfControlsOf int
}

func noticeOf(format string, args ...any) Notice {
	return Notice{Text: "Note: " + fmt.Sprintf(format, args...)}
}

func (a *Analysis) notice(format string, args ...any) {
	a.Notices = append(a.Notices, noticeOf(format, args...))
}

// addNotices says what the cell sets aside, and what its redefinitions do not reach.
func (a *Analysis) addNotices() {
	renewed := set{}
	for _, v := range a.Variables {
		if v.Decl == nil {
			a.notice("%s stays in this cell: its type, %v, cannot be written outside its own package.", v.Object.Name(), v.Object.Type())
		} else {
			renewed[v.Decl.ID] = true
		}
	}
	for _, id := range slices.Sorted(maps.Keys(a.stale)) {
		// What a dead worker took was reported then.
		if a.prev.usable(id) != nil && !renewed[id] && (len(a.prev.disturbed) == 0 || a.next.decls[id].gone) {
			a.notice("%s.", a.stale[id])
		}
	}

	if r := a.findRedefinition(); len(r.code)+len(r.types) > 0 {
		for _, s := range a.Cell.Statements {
			for _, d := range a.replacedBy(s) {
				renewed[d.ID] = true
			}
		}
		for _, d := range sorted(a.Statements.Decls) {
			if d.Kind == Var && !renewed[d.ID] && a.stale[d.ID] == "" {
				r.noteVariable(d)
			}
		}
		r.noteGoroutines()
		r.noteCallbacks()
	}
	a.noteDifferences()
	a.noteUncalledInits()

	acts := slices.ContainsFunc(a.Cell.Statements, func(s cell.Statement) bool { return !isPackageLevel(s) })
	if a.fresh["main"] != nil && !acts {
		a.notice("main is defined. To run it, call main() in a cell.")
	}
}

// redefinition is what a cell changes of the earlier declarations, by ID.
type redefinition struct {
	*Analysis
	// code is what is edited, and all that uses it.
	code set
	// types are those made anew, if only for a new method. Code that is compiled
	// again for their sake alone does the same as before, unless it uses interfaces.
	types set
}

func (a *Analysis) findRedefinition() redefinition {
	r := redefinition{a, set{}, set{}}
	edited := a.changed()
	maps.DeleteFunc(edited, func(id string, _ bool) bool {
		// What a dead worker took, or a failed cell never made, left nothing behind.
		return a.prev.disturbed[id] || a.prev.usable(id) == nil || sameDecl(a.prev.usable(id), a.Bodies.Decls[id])
	})
	for id := range a.dependents(edited) {
		switch before := a.prev.usable(id); {
		case before == nil:
		case before.Kind == Var && !edited[id]: // it keeps its storage
		case before.Kind == Const && !a.hasNewValue(before):
		default:
			r.code[id] = true
		}
	}
	for id := range a.dirty {
		if before := a.prev.usable(id); before != nil && before.Kind == Type {
			r.types[id] = true
		}
	}
	return r
}

func (a *Analysis) hasNewValue(constant *Decl) bool {
	now := a.Bodies.Decls[constant.ID]
	return now == nil || now.Kind != Const || now.with(a.describe).fingerprint != constant.fingerprint
}

// among returns those of ids that are in the set, in order.
func (s set) among(ids iter.Seq[string]) []string {
	return slices.DeleteFunc(slices.Sorted(ids), func(id string) bool { return !s[id] })
}

// oldVersions describes declarations as in "the old code of f, g and the old type T".
func (r redefinition) oldVersions(ids []string) string {
	var phrases []string
	for _, group := range []struct {
		phrase string
		kinds  []Kind
	}{
		{"the old code of ", []Kind{Func, Method}},
		{"the old value of ", []Kind{Const}},
		{"the old variable ", []Kind{Var}},
		{"the old type ", []Kind{Type}},
	} {
		inGroup := slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return !slices.Contains(group.kinds, r.prev.decls[id].Kind) })
		if len(inGroup) > 0 {
			phrases = append(phrases, group.phrase+Unmark(strings.Join(inGroup, ", ")))
		}
	}
	return strings.Join(phrases, " and ")
}

func (r redefinition) noteVariable(d *Decl) {
	t := r.Statements.ObjectOf(d).Type()
	noteValue := func(text string, ids []string, storedBy map[string]*cell.Source) {
		notice := noticeOf("%s. Run %s again to renew it.", text, cellsOf(d, ids, storedBy))
		notice.IfNotEmpty = d.Key
		r.Notices = append(r.Notices, notice)
	}

	spelling := slices.DeleteFunc(r.code.among(maps.Keys(d.origins.spelling)), func(id string) bool { return !r.mayHaveSpelled(id, t) })
	if len(spelling) > 0 {
		r.notice("%s keeps its type, %s, which was written with %s. Run %s again to renew it.",
			d.Display(), types.TypeString(t, Qualifier), r.oldVersions(spelling), d.Source.Label())
	}

	oldTypes := slices.DeleteFunc(r.types.among(maps.Keys(d.origins.types)), func(id string) bool { return !r.fitsInterfaceIn(id, t) })
	oldCode, storedBy := r.code.among(maps.Keys(d.origins.code)), d.origins.code
	if len(oldCode) == 0 {
		oldCode, storedBy = r.types.among(maps.Keys(d.origins.boxed)), d.origins.boxed
	}
	switch {
	case len(oldTypes) > 0 && !isFunc(t):
		noteValue(fmt.Sprintf("a value already inside an interface in %s keeps its old type and method set (%s changed)",
			d.Display(), strings.Join(oldTypes, ", ")), oldTypes, d.origins.types)
	case len(oldCode) > 0 && isFunc(t):
		noteValue(fmt.Sprintf("the function value in %s keeps %s", d.Display(), r.oldVersions(oldCode)), oldCode, storedBy)
	case len(oldCode) > 0 && canHoldFunction(t):
		noteValue(fmt.Sprintf("a function value in %s may keep %s", d.Display(), r.oldVersions(oldCode)), oldCode, storedBy)
	}
}

// cellsOf lists the cell that declared d, and those that stored one of ids in it.
func cellsOf(d *Decl, ids []string, storedBy map[string]*cell.Source) string {
	sources := []*cell.Source{d.Source}
	for _, id := range ids {
		// What it copied from an older variable is in that variable's note.
		if storedBy[id].Start > d.Source.Start {
			sources = append(sources, storedBy[id])
		}
	}
	slices.SortFunc(sources, func(x, y *cell.Source) int { return x.Count - y.Count })
	var labels []string
	for _, source := range sources {
		labels = append(labels, source.Label())
	}
	return number.And(slices.Compact(labels))
}

// mayHaveSpelled reports whether t can have been written with a constant or an
// alias. What is inside a named type is not its concern: see leaveOutOldValues.
func (r redefinition) mayHaveSpelled(id string, t types.Type) bool {
	if r.prev.decls[id].Kind == Type {
		before, after := r.prev.decls[id], r.Bodies.Decls[id]
		if after != nil && layoutOf(r.Bodies.Pkg.Scope().Lookup(id).Type()) == before.layout {
			return false
		}
		return containsType(t, func(t types.Type) (found, descend bool) { return layoutOf(t) == before.layout, false })
	}
	return containsType(t, func(t types.Type) (found, descend bool) {
		_, isArray := t.(*types.Array)
		return isArray, false
	})
}

// fitsInterfaceIn reports whether t has an interface that could hold the old
// version of the type id.
func (r redefinition) fitsInterfaceIn(id string, t types.Type) bool {
	hadMethod := func(method *types.Func) bool {
		if r.prev.usable(id+"."+method.Name()) != nil {
			return true
		}
		now := r.Statements.Pkg.Scope().Lookup(id)
		if now == nil {
			return false
		}
		_, path, _ := types.LookupFieldOrMethod(now.Type(), true, method.Pkg(), method.Name())
		return len(path) > 1 // by embedding
	}
	if spec := r.prev.decls[id].Node.(*ast.TypeSpec); spec.Assign.IsValid() || is[*ast.InterfaceType](spec.Type) {
		return false // no value has this type
	}
	return containsType(t, func(t types.Type) (found, descend bool) {
		iface, ok := t.Underlying().(*types.Interface)
		if !ok {
			return false, true
		}
		for method := range iface.Methods() {
			if !hadMethod(method) {
				return false, false
			}
		}
		return true, false
	})
}

// canHoldFunction leaves out error, whose values are hardly ever functions.
func canHoldFunction(t types.Type) bool {
	return containsType(t, func(t types.Type) (found, descend bool) {
		isError := t == types.Universe.Lookup("error").Type()
		return !isError && (isFunc(t) || types.IsInterface(t)), !isError
	})
}

// noteGoroutines covers the old functions, and the statements that use them.
func (r redefinition) noteGoroutines() {
	var spans []Span
	for id := range r.dirty {
		if d := r.prev.usable(id); d != nil && (d.Kind == Func || d.Kind == Method) {
			spans = append(spans, Span{d.Node.Pos(), d.Node.End()})
		}
	}
	for _, s := range r.prev.lingering {
		if s.uses.meets(r.dirty) {
			spans = append(spans, s.Span)
		}
	}
	if len(spans) > 0 {
		changed := slices.DeleteFunc(slices.Sorted(maps.Keys(r.changed())), func(id string) bool { return !r.code[id] && !r.types[id] })
		notice := noticeOf("a goroutine that is still running keeps %s. Interrupt the kernel to end it, then start it again.", r.oldVersions(changed))
		notice.IfRunning = spans
		r.Notices = append(r.Notices, notice)
	}
}
