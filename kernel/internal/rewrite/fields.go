package rewrite

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/gamebook/gamebook/kernel/internal/program"
)

// operand is an expression on its way to a field.
type operand struct {
	text        string
	typ         types.Type
	addressable bool
}

// follow writes n.X and then the fields at path, one embedded in the last.
func (e *emitter) follow(n *ast.SelectorExpr, path []int) operand {
	x := operand{e.node(n.X), e.info.TypeOf(n.X), e.info.Types[n.X].Addressable()}
	for _, i := range path {
		owner := program.Deref(x.typ).Underlying().(*types.Struct)
		field := owner.Field(i)
		switch {
		case e.canName(field):
		case isPointer(x.typ):
			x.text = e.pointerTo(e.twin(owner, i+1), x.text)
		case x.addressable:
			x.text = e.pointerTo(e.twin(owner, i+1), "&"+x.text)
		default:
			x.text = e.rt("Cast") + "[" + e.twin(owner, i+1) + "](" + x.text + ")"
		}
		x = operand{x.text + e.at(n.Sel.Pos()) + "." + field.Name(), field.Type(), x.addressable || isPointer(x.typ)}
	}
	return x
}

func (e *emitter) pointerTo(typeText, pointer string) string {
	return "(*" + typeText + ")(" + e.from("unsafe", "Pointer") + "(" + pointer + "))"
}

// twin writes a struct of this package's with the layout of t's first n fields.
func (e *emitter) twin(t *types.Struct, n int) string {
	fields := make([]string, n)
	for i := range fields {
		fields[i] = t.Field(i).Name() + " " + e.typeOf(t.Field(i).Type())
	}
	return "struct{" + strings.Join(fields, "; ") + "}"
}

// canName reports whether this file may write the field's name: it is exported,
// or belongs to a named type that the file declares.
func (e *emitter) canName(field *types.Var) bool {
	return field.Exported() || !program.IsUsers(field) || e.fields[field.Origin().Pos()]
}

// declaresFields records the fields of the named structs in root, which is
// written into this file.
func (f *file) declaresFields(root ast.Node) {
	for n := range ast.Preorder(root) {
		spec, ok := n.(*ast.TypeSpec)
		if !ok || spec.Assign.IsValid() {
			continue
		}
		if definition, ok := spec.Type.(*ast.StructType); ok {
			for _, field := range definition.Fields.List {
				for _, name := range field.Names {
					f.fields[name.Pos()] = true
				}
				if name := program.BaseIdent(field.Type); name != nil && field.Names == nil {
					f.fields[name.Pos()] = true
				}
			}
		}
	}
}

func (e *emitter) needsTwin(n *ast.CompositeLit) bool {
	t, ok := program.Deref(e.info.TypeOf(n)).Underlying().(*types.Struct)
	return ok && len(n.Elts) > 0 && slices.ContainsFunc(slices.Collect(t.Fields()), func(field *types.Var) bool { return !e.canName(field) })
}

// compositeLiteral writes n, or &n.
func (e *emitter) compositeLiteral(n *ast.CompositeLit, addressed bool) string {
	if !e.needsTwin(n) {
		return e.copy(n)
	}
	t := e.info.TypeOf(n) // a pointer where &T is elided
	fields := program.Deref(t).Underlying().(*types.Struct)
	literal := e.twin(fields, fields.NumFields()) + e.copyRange(n, n.Lbrace, n.End())
	var typeText string
	if n.Type != nil {
		typeText = e.node(n.Type)
	} else {
		typeText = e.typeOf(program.Deref(t))
	}
	if addressed || isPointer(t) {
		return e.pointerTo(typeText, "&"+literal)
	}
	return e.rt("Cast") + "[" + typeText + "](" + literal + ")"
}
