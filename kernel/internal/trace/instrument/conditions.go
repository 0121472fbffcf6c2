package instrument

import (
	"go/ast"
	"go/token"
	"go/types"
	"iter"
	"slices"
	"strconv"
	"strings"
)

// guard is a condition that was tested on the way to the code being written.
type guard = string // its slot

// comparison is a <, <=, > or >= in a condition.
type comparison struct {
	slot    string
	sides   [2]ast.Expr
	negated bool
}

func (w *writer) guard(guards ...guard) { w.guards = slices.Concat(w.guards, guards) }

// condition writes a test that leads to then or to otherwise. It returns no guard
// for a constant.
func (w *writer) condition(test ast.Expr, then, otherwise []ast.Stmt) (string, []guard) {
	if !w.keep(test) {
		return w.node(test), nil
	}
	g := w.slot(test)
	var hooks []string
	for _, c := range w.comparisonsIn(test, false) {
		if side, found := c.sideAssignedIn(then); found {
			hooks = append(hooks, shadowCall("Holds", w.site(test), g, c.slot, strconv.Itoa(side), truth(!c.negated)))
		} else if side, found := c.sideAssignedIn(otherwise); found {
			hooks = append(hooks, shadowCall("Holds", w.site(test), g, c.slot, strconv.Itoa(side), truth(c.negated)))
		}
		if side, found := c.sideMovedTo(then); found {
			hooks = append(hooks, shadowCall("Steers", g, c.slot, strconv.Itoa(side), truth(!c.negated)))
		}
	}
	if endsIn[*ast.ReturnStmt](then) {
		hooks = append(hooks, shadowCall("MayReturn", g))
	}
	if len(hooks) > 0 {
		w.hookBefore([]ast.Expr{test}, w.do(strings.Join(hooks, ";")))
	}
	return w.node(test), []guard{g}
}

func (w *writer) comparisonsIn(test ast.Expr, negated bool) []comparison {
	switch e := ast.Unparen(test).(type) {
	case *ast.UnaryExpr:
		if e.Op == token.NOT {
			return w.comparisonsIn(e.X, !negated)
		}
	case *ast.BinaryExpr:
		if isLogic(e) {
			return append(w.comparisonsIn(e.X, negated), w.comparisonsIn(e.Y, negated)...)
		}
		if slices.Contains([]token.Token{token.LSS, token.LEQ, token.GTR, token.GEQ}, e.Op) && w.keep(e) {
			return []comparison{{w.slot(e), [2]ast.Expr{ast.Unparen(e.X), ast.Unparen(e.Y)}, negated}}
		}
	}
	return nil
}

// assignmentsIn yields the target and the value of each plain assignment.
func assignmentsIn(list []ast.Stmt) iter.Seq2[ast.Expr, ast.Expr] {
	return func(yield func(target, value ast.Expr) bool) {
		for n := range ast.Preorder(&ast.BlockStmt{List: list}) {
			assign, ok := n.(*ast.AssignStmt)
			if !ok || assign.Tok != token.ASSIGN || len(assign.Lhs) != len(assign.Rhs) {
				continue
			}
			for i, target := range assign.Lhs {
				if !yield(target, assign.Rhs[i]) {
					return
				}
			}
		}
	}
}

// sideAssignedIn finds the side that is the best so far: the one that the statements replace.
func (c comparison) sideAssignedIn(list []ast.Stmt) (side int, found bool) {
	for target := range assignmentsIn(list) {
		for side, e := range c.sides {
			if strings.HasPrefix(compact(e)+".", compact(target)+".") { // best.value is replaced with best
				return side, true
			}
		}
	}
	return 0, false
}

// sideMovedTo finds the side whose cell the statements send an index to: the left one
// in "if t[i-1][j] > t[i][j-1] { i-- }", and in "if t[k] < t[best] { best = k }".
func (c comparison) sideMovedTo(list []ast.Stmt) (side int, found bool) {
	moves := map[string]bool{}
	for _, value := range assignmentsIn(list) {
		moves[compact(value)] = true
	}
	for _, s := range list {
		if step, ok := s.(*ast.IncDecStmt); ok {
			moves[compact(step.X)+step.Tok.String()[:1]+"1"] = true
		}
	}
	var isMovedTo [2]bool
	for side := range c.sides {
		others := indexesOf(c.sides[1-side])
		for i, index := range indexesOf(c.sides[side]) {
			differs := i >= len(others) || others[i] != index
			isMovedTo[side] = isMovedTo[side] || differs && moves[index]
		}
	}
	return slices.Index(isMovedTo[:], true), isMovedTo[0] != isMovedTo[1]
}

// indexesOf gives "j" and "i-1" for t[i-1][j].
func indexesOf(e ast.Expr) []string {
	if element, ok := e.(*ast.IndexExpr); ok {
		return append([]string{compact(element.Index)}, indexesOf(element.X)...)
	}
	return nil
}

func compact(e ast.Expr) string { return strings.ReplaceAll(types.ExprString(e), " ", "") }

// under writes value with the conditions that it is computed under. If explains, they are
// the origin of a value that has no other.
func (w *writer) under(value string, explains bool) string {
	if len(w.guards) == 0 {
		return value
	}
	return shadowCall("Under", value, truth(explains), strings.Join(w.guards, ", "))
}
