package program

import (
	"cmp"
	"go/ast"
	"slices"
)

// Children returns the nodes just below parent, in the order of the text, without comments.
func Children(parent ast.Node) []ast.Node {
	var children []ast.Node
	ast.Inspect(parent, func(n ast.Node) bool {
		if _, isComment := n.(*ast.CommentGroup); n != nil && n != parent && !isComment && n.Pos().IsValid() {
			children = append(children, n)
		}
		return n == parent
	})
	slices.SortStableFunc(children, func(a, b ast.Node) int { return cmp.Compare(a.Pos(), b.Pos()) })
	return children
}
