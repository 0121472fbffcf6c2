package instrument

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/types"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/gamebook/gamebook/kernel/internal/front/program"
)

// The functions whose results have a known origin. The rest of packages math and
// math/bits are like operators.
var choosers = []string{"min", "max", "math.Min", "math.Max", "slices.Min", "slices.Max"}

const cloner = "slices.Clone"

func isArithmetic(name string) bool {
	return strings.HasPrefix(name, "math.") || strings.HasPrefix(name, "math/bits.")
}

var isPrint = regexp.MustCompile(`^fmt\.(Print|Fprint|Sprint|Append)`).MatchString

// isAnnounced reports whether a call may lead to a traced function.
func (w *writer) isAnnounced(call *ast.CallExpr) bool {
	name := w.pass.CalleeName(call)
	isFollowed := slices.Contains(choosers, name) || name == cloner || isArithmetic(name) && !w.isTuple(call)
	return !w.info.Types[call.Fun].IsType() && !w.info.Types[call.Fun].IsBuiltin() && !isFollowed
}

func (w *writer) isLibraryCall(call *ast.CallExpr) bool {
	callee := typeutil.StaticCallee(w.info, call)
	return w.info.Types[call.Fun].IsBuiltin() || callee != nil && !program.IsUsers(callee)
}

// announce writes a call of Frame.Calling, which must come before that of call. The
// call itself is then left bare, unless it is being kept.
func (w *writer) announce(call *ast.CallExpr) string {
	text := at(call.Pos()) + w.frame + w.calling(call, "")
	if inner, ok := w.tupleCall(call.Args); ok && !w.isLibraryCall(inner) { // as in max(rob(root))
		text += w.calling(inner, "IsArguments: "+truth(true)+", ")
	}
	return text
}

// calling writes ".Calling(…)", with some more fields of the probe.Callee.
func (w *writer) calling(call *ast.CallExpr, fields string) string {
	signature, _ := program.Underlying(w.info.TypeOf(call.Fun)).(*types.Signature)
	var callee string
	describe := w.shadow
	switch d := w.pass.DeclOf(typeutil.Callee(w.info, call)); {
	case d != nil && typeutil.StaticCallee(w.info, call) != nil:
		callee = "ID: " + strconv.Quote(d.ID)
	case !w.isLibraryCall(call) && signature != nil:
		callee = fmt.Sprintf("Signature: %q, Source: %q", signatureOf(signature), types.ExprString(call.Fun))
		describe = w.valued
	case isPrint(w.pass.CalleeName(call)):
		callee, describe = "Prints: "+truth(true), w.valued
	}
	takesList := signature != nil && signature.Variadic() && !call.Ellipsis.IsValid() && !w.isLibraryCall(call)
	callee = fields + "Site: " + w.site(call) + ", " + callee
	var arguments []string
	inner, takesResults := w.tupleCall(call.Args)
	switch {
	case !takesResults:
		for _, argument := range call.Args {
			arguments = append(arguments, describe(argument))
		}
	case w.isLibraryCall(inner) || fields != "":
		arguments = slices.Repeat([]string{unknown}, w.info.TypeOf(inner).(*types.Tuple).Len())
	default:
		for i := range w.info.TypeOf(inner).(*types.Tuple).Len() {
			arguments = append(arguments, shadowCall("Returned", w.slot(inner), strconv.Itoa(i)))
		}
	}
	if takesList {
		fixed := signature.Params().Len() - 1
		arguments = append(arguments[:fixed], shadowCall("List", arguments[fixed:]...))
	}
	if receiver := w.receiverOf(call); receiver != nil {
		arguments = slices.Insert(arguments, 0, w.shadow(receiver))
	}
	values := "[]" + probe + ".Value"
	return fmt.Sprintf(".Calling(%s, %s.Callee{%s}, func(%s %[2]s.Shadow) %[5]s { return %[5]s{%[6]s} })",
		w.slot(call), probe, callee, shadow, values, strings.Join(arguments, ", "))
}

// receiverOf returns the x of x.m(…) if m gets just that, and not its address or a
// field of it. Otherwise it is nil.
func (w *writer) receiverOf(call *ast.CallExpr) ast.Expr {
	selector, _ := ast.Unparen(call.Fun).(*ast.SelectorExpr)
	selection := w.info.Selections[selector]
	if selection == nil || selection.Kind() != types.MethodVal || typeutil.StaticCallee(w.info, call) == nil ||
		!types.Identical(selection.Recv(), selection.Obj().(*types.Func).Signature().Recv().Type()) {
		return nil
	}
	return selector.X
}

// call writes the origin of a call's only result.
func (w *writer) call(e *ast.CallExpr) string {
	name := w.pass.CalleeName(e)
	switch {
	case w.info.Types[e.Fun].IsType():
		result := shadowCall("Input", cmp.Or(w.again(e), none))
		return shadowCall("Convert", strconv.Quote(types.ExprString(e.Fun)), result, w.valued(e.Args[0]))
	case w.isAnnounced(e):
		return shadowCall("Returned", w.slot(e), "0")
	case len(e.Args) == 1 && w.isTuple(e.Args[0]):
		return unknown
	case slices.Contains(choosers, name):
		return shadowCall("Extreme", w.slot(e), truth(strings.HasSuffix(strings.ToLower(name), "max")), joined(e.Args, w.valued))
	case name == cloner || name == "append" && e.Ellipsis.IsValid():
		return shadowCall("Joined", w.slot(e), strconv.Quote(name), joined(e.Args, w.valued))
	case name == "make":
		return shadowCall("Apply", `"make"`)
	case (name == "len" || name == "cap") && w.again(e) != "":
		return shadowCall("Is", w.again(e), shadowCall("Apply", strconv.Quote(name), w.shadow(e.Args[0])))
	case isArithmetic(name) || slices.Contains([]string{"append", "real", "imag", "complex"}, name):
		return shadowCall("Apply", strconv.Quote(types.ExprString(e.Fun)), joined(e.Args, w.shadow))
	}
	return none
}

// callStatement writes a call whose results are dropped.
func (w *writer) callStatement(n *ast.ExprStmt, call *ast.CallExpr) string {
	w.kept[call] = false
	name := w.pass.CalleeName(call)
	if !w.isLibraryCall(call) || isPrint(name) {
		return w.announce(call) + ";" + w.copy(n) + ";" + w.do(shadowCall("Returned", w.slot(call), "0"))
	}
	var before string
	operands, receiver := call.Args, w.receiverOf(call)
	_, isPointer := w.info.TypeOf(receiver).(*types.Pointer)
	switch {
	case len(call.Args) == 0 || w.isTuple(call.Args[0]):
		return w.copy(n)
	case isPointer: // as in sum.Add(a, b)
		before, operands = shadowCall("Assign", w.site(n), w.shadow(receiver), unknown), []ast.Expr{receiver}
	case name == "delete":
		before = shadowCall("Assign", w.site(n), w.element(&ast.IndexExpr{X: call.Args[0], Index: call.Args[1]}), none)
	case name == "copy":
		before = shadowCall("Copy", w.site(n), w.valued(call.Args[0]), w.valued(call.Args[1]))
	case name == "clear":
		before = shadowCall("Copy", w.site(n), w.valued(call.Args[0]), none)
	default:
		return w.copy(n)
	}
	return w.hookBefore(operands, w.do(before)) + w.copy(n) + ";" + w.do(shadowCall("Stored"))
}
