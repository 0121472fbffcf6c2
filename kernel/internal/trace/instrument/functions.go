package instrument

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"github.com/gamebook/gamebook/kernel/internal/front/program"
)

// function is a declaration or a literal.
type function struct {
	id, name string
	key      string // what code that calls it mentions; see keyOf
	mentions map[string]bool
}

// keyOf names a function, or a variable that holds one, alike in both passes.
func (u *unit) keyOf(pass *program.Pass, obj types.Object) string {
	if obj == nil || !program.IsUsers(obj) {
		return ""
	}
	if _, ok := obj.Type().Underlying().(*types.Signature); !ok {
		return ""
	}
	if d := pass.DeclOf(obj); d != nil {
		return d.ID
	}
	if _, isInterfaceMethod := obj.(*types.Func); isInterfaceMethod {
		return "." + obj.Name()
	}
	if slices.ContainsFunc(u.analysis.Variables, func(v program.Variable) bool { return v.Object == obj }) {
		return obj.Name()
	}
	return obj.Name() + "@" + strconv.Itoa(int(obj.Pos()))
}

// findFunctions names the functions, and notes which each mentions. What a literal
// with no name mentions counts for the function around it.
func (u *unit) findFunctions() {
	u.functions = map[ast.Node]*function{}
	search := func(root ast.Node, pass *program.Pass) {
		ast.PreorderStack(root, nil, func(n ast.Node, stack []ast.Node) bool {
			switch n := n.(type) {
			case *ast.FuncDecl:
				key := u.keyOf(pass, pass.Info.Defs[n.Name])
				u.functions[n] = &function{id: key, name: n.Name.Name, key: key, mentions: map[string]bool{}}
			case *ast.FuncLit:
				f := &function{id: u.siteID(n), name: "func", mentions: map[string]bool{}}
				if name := assignedName(n, stack); name != nil {
					f.name, f.key = name.Name, u.keyOf(pass, pass.Info.ObjectOf(name))
				}
				u.functions[n] = f
			case *ast.Ident:
				for _, outer := range slices.Backward(stack) {
					if f := u.functions[outer]; f != nil && f.key != "" {
						f.mentions[u.keyOf(pass, pass.Info.Uses[n])] = true
						break
					}
				}
			}
			return true
		})
	}
	for _, decl := range u.analysis.Cell.Decls {
		search(decl, u.analysis.Bodies)
	}
	for _, s := range u.analysis.Cell.Statements {
		search(s.Stmt, u.analysis.Statements)
	}
}

// assignedName returns the f of "f = func…" or "f := memoize(func…)", or nil.
func assignedName(literal *ast.FuncLit, stack []ast.Node) *ast.Ident {
	var value ast.Node = literal
	for _, outer := range slices.Backward(stack) {
		var target ast.Expr
		switch outer := outer.(type) {
		case *ast.CallExpr, *ast.ParenExpr:
			value = outer
			continue
		case *ast.AssignStmt:
			target = outer.Lhs[max(0, slices.Index(outer.Rhs, value.(ast.Expr)))]
		case *ast.ValueSpec:
			target = outer.Names[max(0, slices.Index(outer.Values, value.(ast.Expr)))]
		case *ast.KeyValueExpr:
			target = outer.Key
		}
		if field, ok := target.(*ast.SelectorExpr); ok {
			return field.Sel
		}
		name, _ := target.(*ast.Ident)
		return name
	}
	return nil
}

func (f *function) isMentionedBy(caller *function) bool {
	_, method, isMethod := strings.Cut(f.key, ".")
	return f.key != "" && (caller.mentions[f.key] || isMethod && caller.mentions["."+method])
}

func (u *unit) isRecursive(f *function) bool {
	seen := map[*function]bool{}
	for queue := []*function{f}; len(queue) > 0; queue = queue[1:] {
		for _, callee := range u.functions {
			if !seen[callee] && callee.isMentionedBy(queue[0]) {
				seen[callee] = true
				queue = append(queue, callee)
			}
		}
	}
	return seen[f]
}

// signatureOf is the same for a function and for a variable that can hold it, even
// where one of them is generic.
func signatureOf(signature *types.Signature) string {
	return fmt.Sprintf("%d:%d", signature.Params().Len(), signature.Results().Len())
}

// body writes the body of a function, with a frame of its own.
func (w *writer) body(owner ast.Node, signature *types.Signature, block *ast.BlockStmt) string {
	inner, f := w.writer(w.pass), w.functions[owner]
	inner.frame, inner.owner, inner.signature, inner.defers = ownFrame, owner, signature, has[*ast.DeferStmt](block)

	parameters, results := slices.Collect(signature.Params().Variables()), slices.Collect(signature.Results().Variables())
	if receiver := signature.Recv(); receiver != nil {
		parameters = slices.Insert(parameters, 0, receiver)
	}
	entry := shadowCall("Parameters", joined(parameters, pointerTo))
	if inner.defers {
		entry += ";" + shadowCall("Results", joined(results, pointerTo))
	}
	recursive := w.isRecursive(f)
	if _, isLiteral := owner.(*ast.FuncLit); recursive || isLiteral {
		entry += ";" + shadowCall("Captures", joined(w.captured(owner), pointerTo))
	}
	described := fmt.Sprintf("ID: %q, Name: %q, Signature: %q, ResultNames: %q, ",
		f.id, f.name, signatureOf(signature), joined(results, (*types.Var).Name))
	described += fmt.Sprintf("Recursive: %s, FirstLine: %d, Source: %q",
		truth(recursive), w.lineOf(owner.Pos()), w.linesOf(owner))
	text := fmt.Sprintf("%s%s := %s.Enter(%[3]s.Function{%s}, %s); _ = %[2]s;",
		at(owner.Pos()), ownFrame, probe, described, hook(entry))
	if inner.defers {
		text += "defer " + ownFrame + ".Leave();"
	}
	text += inner.statements(block.List)
	if len(results) == 0 {
		end := inner.site(&ast.EmptyStmt{Semicolon: block.Rbrace})
		text += at(block.Rbrace) + inner.returning(end)
	}

	// A literal in the cell's statements may be kept in a variable, for untraced cells.
	hasNamedResults := len(results) > 0 && results[0].Name() != ""
	if w.signature == nil && w.frame != "" && !hasNamedResults && !has[*ast.LabeledStmt](block) {
		return "{ if " + probe + ".Recording.Load() {" + text + "} else " + w.verbatim(block) + "}"
	}
	return "{" + text + "}"
}

// captured returns the outer variables that are part of a function's state. One that it only
// adds to, such as a count of calls, is not. Nor is an array or a struct, which may be a cache.
func (w *writer) captured(function ast.Node) (read []*types.Var) {
	ast.PreorderStack(function, nil, func(n ast.Node, stack []ast.Node) bool {
		name, _ := n.(*ast.Ident)
		v, ok := w.info.Uses[name].(*types.Var)
		if !ok || !program.IsUsers(v) || v.IsField() || isDeclaredIn(function, v) || slices.Contains(read, v) {
			return true
		}
		_, isCounted := stack[len(stack)-1].(*ast.IncDecStmt)
		assign, isAssign := stack[len(stack)-1].(*ast.AssignStmt)
		_, isArray := v.Type().Underlying().(*types.Array)
		_, isStruct := v.Type().Underlying().(*types.Struct)
		if isTarget := isCounted || isAssign && assign.Lhs[0] == name; !isTarget && !isArray && !isStruct {
			read = append(read, v)
		}
		return true
	})
	return read
}

func isDeclaredIn(n ast.Node, object types.Object) bool {
	return n.Pos() <= object.Pos() && object.Pos() < n.End()
}

func pointerTo(v *types.Var) string {
	if v.Name() == "" || v.Name() == "_" {
		return none
	}
	return "&" + program.Unmark(v.Name())
}

// has reports whether there is a node of type N in root, outside function literals.
func has[N ast.Node](root ast.Node) (found bool) {
	ast.Inspect(root, func(n ast.Node) bool {
		_, is := n.(N)
		_, isLiteral := n.(*ast.FuncLit)
		found = found || is
		return !isLiteral
	})
	return found
}
