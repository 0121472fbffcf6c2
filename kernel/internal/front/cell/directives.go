package cell

import (
	"go/ast"
	"slices"
	"strings"

	"github.com/gamebook/gamebook/internal/lex"
)

// refusedDirectives are the comments that change what a program means, and that
// would do nothing in a cell, with what to do instead.
var refusedDirectives = []struct{ prefix, message string }{
	{"//go:embed", "a cell cannot use //go:embed: read the file with os.ReadFile, or a folder with os.DirFS"},
	{"//go:debug", "a cell cannot use //go:debug: set GODEBUG before the kernel starts"},
	{"//go:linkname", "a cell cannot use //go:linkname: put the code in a package of your module, and import that"},
	{"//go:uintptr", "a cell cannot use this directive: put the code in a package of your module, and import that"},
	{gonbPrefix + "%", misplacedMagic},
	{gonbPrefix + "!", misplacedMagic},
}

const misplacedMagic = "a magic goes on a line of its own, outside all brackets"

func (p *reader) checkDirectives(l lex.Result) {
	for _, comment := range l.Comments {
		for _, directive := range refusedDirectives {
			if strings.HasPrefix(comment.Text, directive.prefix) {
				p.report(comment.Offset, directive.message)
			}
		}
	}
}

// NoInline is the one directive that a function takes along to the compiler.
const NoInline = "//go:noinline"

// HasNoInline reports whether a function's doc comment, which may be nil, has that directive.
func HasNoInline(doc *ast.CommentGroup) bool {
	isDirective := func(comment *ast.Comment) bool { return strings.TrimSpace(comment.Text) == NoInline }
	return doc != nil && slices.ContainsFunc(doc.List, isDirective)
}
