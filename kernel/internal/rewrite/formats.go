package rewrite

import (
	"go/ast"
	"go/constant"
	"go/types"
	"regexp"
	"strconv"
	"strings"
)

// formatArgument is the index of the format among a function's arguments.
var formatArgument = map[string]int{
	"fmt.Printf": 0, "fmt.Sprintf": 0, "fmt.Errorf": 0, "log.Printf": 0, "fmt.Fprintf": 1, "fmt.Appendf": 1,
}

var verbPattern = regexp.MustCompile(`%[-+# 0-9.]*.`)

// typeNamingCall writes a call whose format prints a type's name. The compiler
// spells a type argument with its package's path, not its name, so %T alone would
// print main.stack[cell1f2e….point].
func (e *emitter) typeNamingCall(n *ast.CallExpr, open string) (text string, ok bool) {
	at, formats := formatArgument[e.calleeName(n)]
	if !formats || n.Ellipsis.IsValid() || len(n.Args) <= at || e.info.Types[n.Args[at]].Value == nil {
		return "", false
	}
	next, spelled := at+1, map[int]string{}
	format := verbPattern.ReplaceAllStringFunc(constant.StringVal(e.info.Types[n.Args[at]].Value), func(verb string) string {
		switch {
		case strings.HasSuffix(verb, "%"):
			return verb
		case strings.ContainsAny(verb, "*["):
			next = len(n.Args) // arguments are no longer taken in turn
		case next < len(n.Args) && (strings.HasSuffix(verb, "T") || verb == "%#v") && !e.isBasic(n.Args[next]):
			spelled[next], verb = verb, "%s"
		}
		next++
		return verb
	})
	if len(spelled) == 0 || strings.Contains(format, "%[") {
		return "", false
	}
	args := make([]string, len(n.Args))
	for i, arg := range n.Args {
		switch args[i] = e.node(arg); {
		case i == at:
			args[i] = strconv.Quote(format)
		case spelled[i] != "":
			args[i] = e.rt("Host") + ".Spell(" + strconv.Quote(spelled[i]) + ", " + args[i] + ")"
		}
	}
	return e.node(n.Fun) + open + "(" + strings.Join(args, ", ") + ")", true
}

func (e *emitter) isBasic(expr ast.Expr) bool {
	_, ok := e.info.TypeOf(expr).(*types.Basic)
	return ok
}
