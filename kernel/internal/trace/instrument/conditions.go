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
type guard struct {
	slot        string
	comparisons []comparison
	branches    []ast.Stmt // those on either side of the test
}

// comparison is a <, <=, > or >= in a condition.
type comparison struct {
	slot    string
	sides   [2]ast.Expr
	negated bool
}

func (w *writer) guard(guards ...*guard) { w.guards = slices.Concat(w.guards, guards) }

// condition writes a test that leads to then or to otherwise. It returns no guard
// for a constant.
func (w *writer) condition(test ast.Expr, then, otherwise []ast.Stmt) (string, []*guard) {
	if !w.keep(test) {
		return w.node(test), nil
	}
	g := &guard{slot: w.slot(test), comparisons: w.comparisonsIn(test, false), branches: slices.Concat(then, otherwise)}
	var hooks []string
	for _, c := range g.comparisons {
		if side, found := c.sideAssignedIn(then); found {
			hooks = append(hooks, shadowCall("Holds", w.site(test), g.slot, c.slot, strconv.Itoa(side), truth(!c.negated)))
		} else if side, found := c.sideAssignedIn(otherwise); found {
			hooks = append(hooks, shadowCall("Holds", w.site(test), g.slot, c.slot, strconv.Itoa(side), truth(c.negated)))
		}
		if side, found := c.sideMovedTo(then); found {
			hooks = append(hooks, shadowCall("Steers", g.slot, c.slot, strconv.Itoa(side), truth(!c.negated)))
		}
	}
	if endsIn[*ast.ReturnStmt](then) {
		hooks = append(hooks, shadowCall("MayReturn", g.slot))
	}
	if len(hooks) > 0 {
		w.hookBefore([]ast.Expr{test}, w.do(strings.Join(hooks, ";")))
	}
	return w.node(test), []*guard{g}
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
	for target, value := range assignmentsIn(list) {
		if side, found = c.sideReplaced(target, value); found {
			return side, true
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

// sideUsed finds the one side that value is made of.
func (c comparison) sideUsed(value ast.Expr) (side int, found bool) {
	left, right := uses(value, c.sides[0]), uses(value, c.sides[1])
	if right {
		side = 1
	}
	return side, left != right
}

// loser finds the side that is given up when value is chosen. target may be nil.
func (w *writer) loser(g *guard, c comparison, value, target ast.Expr) (side int, found bool) {
	if target != nil {
		if side, found = c.sideReplaced(target, value); found {
			return side, true
		}
	}
	if winner, found := c.sideUsed(value); found {
		return 1 - winner, true
	}
	if target == nil || w.isConstant(value) || uses(value, c.sides[0]) {
		return 0, false
	}
	// The other branch would have used it, as in
	// "if t[i-1] > 0 { t[i] = t[i-1] + a[i] } else { t[i] = a[i] }".
	for otherTarget, otherValue := range assignmentsIn(g.branches) {
		if side, found = c.sideUsed(otherValue); found && types.ExprString(otherTarget) == types.ExprString(target) {
			return side, true
		}
	}
	return 0, false
}

// sideReplaced finds the side that "target = value" replaces with the other.
func (c comparison) sideReplaced(target, value ast.Expr) (side int, found bool) {
	for side, e := range c.sides {
		if isPartOf(types.ExprString(e), types.ExprString(target)) && uses(value, c.sides[1-side]) && !uses(value, e) {
			return side, true
		}
	}
	return 0, false
}

// under writes value with the conditions that it is computed under.
func (w *writer) under(value string) string {
	if len(w.guards) == 0 {
		return value
	}
	return shadowCall("Under", value, joined(w.guards, func(g *guard) string { return g.slot }))
}

// beating writes value, which is that of e, with what it was chosen over. e goes to
// target, unless that is nil.
func (w *writer) beating(value string, e, target ast.Expr) string {
	guards := w.guards
	if w.isConstant(e) { // a base case's 0 is no rival of the cell in an earlier "if memo[n] >= 0"
		guards = guards[max(len(guards)-1, 0):]
	}
	for _, g := range guards {
		for _, c := range g.comparisons {
			if loser, found := w.loser(g, c, e, target); found {
				replaced := target != nil && isPartOf(types.ExprString(c.sides[loser]), types.ExprString(target))
				value = shadowCall("Beat", value, g.slot, c.slot, strconv.Itoa(loser), truth(replaced))
			}
		}
	}
	return value
}

// uses reports whether value is made of all that side is, as 1+t[j] is of t[j]+1.
func uses(value, side ast.Expr) bool {
	needed, present := operandsOf(side), operandsOf(value)
	if len(needed) == 0 {
		return types.ExprString(value) == types.ExprString(side)
	}
	for _, operand := range needed {
		if !slices.ContainsFunc(present, func(whole string) bool { return isPartOf(operand, whole) }) {
			return false
		}
	}
	return true
}

// isPartOf is true of best.value and best.
func isPartOf(part, whole string) bool { return part == whole || strings.HasPrefix(part, whole+".") }

// operandsOf spells the variables, elements and calls that e is computed from.
func operandsOf(e ast.Expr) []string {
	switch e := ast.Unparen(e).(type) {
	case *ast.BasicLit:
		return nil
	case *ast.BinaryExpr:
		return append(operandsOf(e.X), operandsOf(e.Y)...)
	case *ast.UnaryExpr:
		return operandsOf(e.X)
	case *ast.KeyValueExpr:
		return operandsOf(e.Value)
	case *ast.CompositeLit:
		var operands []string
		for _, element := range e.Elts {
			operands = append(operands, operandsOf(element)...)
		}
		return operands
	default:
		return []string{types.ExprString(e)}
	}
}
