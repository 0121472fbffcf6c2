package instrument

import (
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// condition writes a test that leads to then or to otherwise, and adds it to the guards, unless
// it is a constant.
func (w *writer) condition(test ast.Expr, then, otherwise []ast.Stmt) string {
	if !w.keep(test) {
		return w.node(test)
	}
	w.hookComparisons(test, changesIn(then), changesIn(otherwise), true)
	if endsIn[*ast.ReturnStmt](then) {
		w.followedBy[ast.Unparen(test)] += w.do(shadowCall("MayReturn", w.slot(test)))
	}
	text := w.node(test)
	w.guards = append(slices.Clip(w.guards), w.slot(test))
	return text
}

// hookComparisons follows each <, <=, > and >= in a test with what the branches do to its
// sides. The test leads to then if it comes out as thenIf.
func (w *writer) hookComparisons(test ast.Expr, then, otherwise changes, thenIf bool) {
	if not, ok := ast.Unparen(test).(*ast.UnaryExpr); ok && not.Op == token.NOT {
		w.hookComparisons(not.X, then, otherwise, !thenIf)
	}
	e, ok := ast.Unparen(test).(*ast.BinaryExpr)
	if ok && isLogic(e) {
		w.hookComparisons(e.X, then, otherwise, thenIf)
		w.hookComparisons(e.Y, then, otherwise, thenIf)
	}
	if !ok || !slices.Contains([]token.Token{token.LSS, token.LEQ, token.GTR, token.GEQ}, e.Op) || !w.keep(e) {
		return
	}
	sides := []string{compact(ast.Unparen(e.X)), compact(ast.Unparen(e.Y))}
	if side := then.sideMovedTo(sides); side >= 0 {
		w.followedBy[e] += w.do(shadowCall("Steers", w.slot(e), strconv.Itoa(side), truth(thenIf)))
	}
	side := then.sideReplaced(sides)
	if side < 0 {
		side, thenIf = otherwise.sideReplaced(sides), !thenIf
	}
	if side >= 0 {
		w.followedBy[e] += w.do(shadowCall("Holds", w.site(e), w.slot(e), strconv.Itoa(side), truth(thenIf)))
	}
}

// changes are what some statements assign to and what they assign, as written. The x of x++
// or x += y is only among the updated.
type changes struct{ targets, values, updated []string }

func changesIn(list []ast.Stmt) (c changes) {
	for n := range ast.Preorder(&ast.BlockStmt{List: list}) {
		switch n := n.(type) {
		case *ast.IncDecStmt:
			c.updated, c.targets = append(c.updated, compact(n.X)), append(c.targets, "")
			c.values = append(c.values, compact(n.X)+n.Tok.String()[:1]+"1")
		case *ast.AssignStmt:
			for i, target := range n.Lhs {
				c.updated = append(c.updated, compact(target))
				if n.Tok == token.ASSIGN && len(n.Lhs) == len(n.Rhs) {
					c.targets, c.values = append(c.targets, compact(target)), append(c.values, compact(n.Rhs[i]))
				}
			}
		}
	}
	return c
}

func compact(e ast.Expr) string { return strings.ReplaceAll(types.ExprString(e), " ", "") }

var words = regexp.MustCompile(`[\pL\pN_]+`)

// sideReplaced finds the side that is the best so far, or −1: it is assigned a value that has all the
// words of the other. Fields are left out, so best.cost is replaced by "best = option".
func (c changes) sideReplaced(sides []string) int {
	for i, target := range c.targets {
		for side, other := range []string{sides[1], sides[0]} {
			field, isAssigned := strings.CutPrefix(sides[side]+".", target+".")
			isMissing := func(word string) bool { return !slices.Contains(words.FindAllString(c.values[i]+" "+field, -1), word) }
			if isAssigned && !slices.ContainsFunc(words.FindAllString(other, -1), isMissing) {
				return side
			}
		}
	}
	return -1
}

// sideMovedTo finds the one side whose cell an index is sent to, or −1: the left one in
// "if t[i-1][j] > t[i][j-1] { i-- }", and in "if t[k] < t[best] { best = k }".
func (c changes) sideMovedTo(sides []string) int {
	var isMovedTo [2]bool
	for side := range isMovedTo {
		others := strings.Split(sides[1-side], "[")
		for i, index := range strings.Split(sides[side], "[") {
			differs := i >= len(others) || others[i] != index
			isMovedTo[side] = isMovedTo[side] || i > 0 && differs && slices.Contains(c.values, strings.TrimSuffix(index, "]"))
		}
	}
	if isMovedTo[0] == isMovedTo[1] {
		return -1
	}
	return slices.Index(isMovedTo[:], true)
}

// under writes value with the conditions that it is computed under. If explains, they are
// the origin of a value that has no other.
func (w *writer) under(value string, explains bool) string {
	if len(w.guards) == 0 {
		return value
	}
	return shadowCall("Under", value, truth(explains), strings.Join(w.guards, ", "))
}
