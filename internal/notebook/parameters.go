package notebook

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gamebook/gamebook/internal/lex"
)

// TagParameters marks the cells that [Notebook.SetParameter] edits, as in papermill.
const TagParameters = "parameters"

// SetParameter replaces the first value that a cell tagged "parameters" gives to
// name at its top level. The rest of the cell stays, so what is derived from the
// value follows it.
//
// value is a Go expression, and is read in the light of the one that it replaces:
// text needs no quotes, {1, 2} needs no type, and in place of a number such as 0.5,
// 1 and 2/3 are floating-point numbers.
func (nb *Notebook) SetParameter(name, value string) error {
	var names []string
	for i := range nb.Cells {
		cell := &nb.Cells[i]
		if !cell.Runs() || !cell.HasTag(TagParameters) {
			continue
		}
		for _, p := range parametersIn(cell.Source) {
			if p.name != name {
				names = append(names, p.name)
				continue
			}
			code, err := codeFor(value, cell.Source[p.from:p.to])
			if err != nil {
				return fmt.Errorf("the value of %s, %q, is not a Go expression", name, value)
			}
			cell.Source = cell.Source[:p.from] + code + cell.Source[p.to:]
			return nil
		}
	}
	if names == nil {
		return fmt.Errorf("no cell tagged %q sets a value, so %s cannot be replaced", TagParameters, name)
	}
	slices.Sort(names)
	return fmt.Errorf("there is no parameter %s; the parameters are %s", name, strings.Join(slices.Compact(names), ", "))
}

// parameter is a name, and the offsets of its value in the cell.
type parameter struct {
	name     string
	from, to int
}

var magicLine = regexp.MustCompile(`(?m)^[%!$].*`)

// parametersIn parses each statement alone, as a cell mixes statements with
// declarations that no Go function could hold.
func parametersIn(source string) []parameter {
	source = magicLine.ReplaceAllStringFunc(source, func(line string) string { return strings.Repeat(" ", len(line)) })
	var parameters []parameter
	start := 0
	for _, w := range lex.Scan(source).Words {
		if w.Token == token.SEMICOLON && w.Depth == 0 {
			parameters = append(parameters, parametersOf(source[start:w.Offset], start)...)
			start = min(w.Offset+1, len(source))
		}
	}
	return parameters
}

// parametersOf reads one statement, which starts at offset in its cell.
func parametersOf(statement string, offset int) []parameter {
	const opening = "package p; func _() {"
	file, err := parser.ParseFile(token.NewFileSet(), "", opening+statement+"\n}", parser.SkipObjectResolution)
	if err != nil {
		return nil
	}
	inCell := func(pos token.Pos) int { return int(pos-file.FileStart) - len(opening) + offset }
	var parameters []parameter
	add := func(target, value ast.Expr) {
		if name, ok := target.(*ast.Ident); ok && name.Name != "_" {
			parameters = append(parameters, parameter{name.Name, inCell(value.Pos()), inCell(value.End())})
		}
	}
	for _, statement := range file.Decls[0].(*ast.FuncDecl).Body.List {
		switch s := statement.(type) {
		case *ast.AssignStmt:
			if (s.Tok == token.DEFINE || s.Tok == token.ASSIGN) && len(s.Lhs) == len(s.Rhs) {
				for i := range s.Lhs {
					add(s.Lhs[i], s.Rhs[i])
				}
			}
		case *ast.DeclStmt:
			for _, spec := range s.Decl.(*ast.GenDecl).Specs {
				if v, ok := spec.(*ast.ValueSpec); ok && len(v.Names) == len(v.Values) {
					for i := range v.Names {
						add(v.Names[i], v.Values[i])
					}
				}
			}
		}
	}
	return parameters
}

// codeFor returns the Go for a value that replaces the expression old.
func codeFor(value, old string) (string, error) {
	oldExpr, _ := parser.ParseExpr(old) // it was parsed with its statement
	switch e := oldExpr.(type) {
	case *ast.BasicLit:
		if e.Kind == token.STRING {
			if _, err := strconv.Unquote(value); err != nil || value[0] == '\'' {
				return strconv.Quote(value), nil
			}
		}
	case *ast.CompositeLit:
		if strings.HasPrefix(strings.TrimSpace(value), "{") {
			value = old[:e.Lbrace-1] + strings.TrimSpace(value)
		}
	}
	expr, err := parser.ParseExpr(value)
	if err != nil {
		return "", err
	}
	value = value[expr.Pos()-1 : expr.End()-1] // a comment after it would hide the rest of the line
	if isFloat(oldExpr) {
		value = asFloats(value)
	}
	return value, nil
}

// isFloat reports whether e is arithmetic with a floating-point literal in it.
func isFloat(e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.BasicLit:
		return e.Kind == token.FLOAT
	case *ast.ParenExpr:
		return isFloat(e.X)
	case *ast.UnaryExpr:
		return isFloat(e.X)
	case *ast.BinaryExpr:
		return isFloat(e.X) || isFloat(e.Y)
	}
	return false
}

var wholeNumber = regexp.MustCompile(`^[0-9_]+$`)

// asFloats writes 2/3 as 2.0/3.0.
func asFloats(code string) string {
	var floats strings.Builder
	copied := 0
	for _, w := range lex.Scan(code).Words {
		if w.Token == token.INT && wholeNumber.MatchString(w.Text) {
			floats.WriteString(code[copied:w.Offset] + w.Text + ".0")
			copied = w.Offset + len(w.Text)
		}
	}
	return floats.String() + code[copied:]
}
