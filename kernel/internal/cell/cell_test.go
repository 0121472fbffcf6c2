package cell

import (
	"errors"
	"fmt"
	"go/ast"
	"go/token"
	"strings"
	"testing"
)

func parse(text string) (*Parsed, error) {
	return Parse(token.NewFileSet(), &Source{Text: text}, Segment{To: len(text)})
}

var samples = map[string]string{ // imports, declarations, statements, whether the last is shown
	"x":                                     "0 0 1 true",
	"x; // hidden":                          "0 0 1 false",
	"\uFEFFx := 1\r\nx\r\n":                 "0 0 2 true",
	"package main\nimport (\"a\"; b \"c\")": "2 0 0 false",
	"f(); func f() {}":                      "0 1 1 false",
	"func (p *T[K]) m() {}; func(p T) U {}(1)": "0 1 1 true",
	"func(p T) U[int] { return nil }(1)":       "0 0 1 true",
	"for i := 0; i < 1; i++ { type t int }":    "0 0 1 false",
	"var (a = 1; b = 2); const c = `\nfunc f`": "0 1 2 false",
	"func init() {}":                           "0 0 1 false",
}

func TestParseSortsItems(t *testing.T) {
	for text, want := range samples {
		p, err := parse(text)
		if err != nil {
			t.Errorf("%q: %v", text, err)
			continue
		}
		shown := len(p.Statements) > 0 && p.Statements[len(p.Statements)-1].Shown
		if got := fmt.Sprint(len(p.Imports), len(p.Decls), len(p.Statements), shown); got != want {
			t.Errorf("%q has %s, want %s", text, got, want)
		}
	}
}

func TestVariablesAreOrderedAsInAPackage(t *testing.T) {
	for text, want := range map[string]string{
		"var a = b; var b = c; var c = 1":                           "c b a",
		"var a = f(); var b = 1; func f() int { return b }":         "b a",
		"var a = f(1); var b = 1; func f(b int) int { return b }":   "a b",
		"var a = t{}.m(); var b = 1; func (t) m() int { return b }": "b a",
		"var a = b; f(); var b = 1":                                 "a b",
		"var a = 1; var b = a; var a = 2":                           "a b a",
	} {
		p, err := parse(text)
		if err != nil {
			t.Fatal(err)
		}
		var names []string
		for _, s := range p.Statements {
			for _, name := range s.Declares() {
				names = append(names, name.Name)
			}
		}
		if got := strings.Join(names, " "); got != want {
			t.Errorf("%q runs in the order %s, want %s", text, got, want)
		}
	}
}

func TestSplitTellsCommandsFromGo(t *testing.T) {
	for text, want := range map[string]string{
		"!ls": "!", "!ls -l": "!", "!done": "go", "!done && x > 1": "go", "!f(x)": "go", "! pip list": "!",
		"ok := true\n!ok": "go", "x := a &&\n!ls": "go", "x := 5\n%who\nx": "go %who go", "/*\n%who\n*/ 1": "go",
		"if x {\n!ls\n}": "go", "$echo `\nx": "! go", "// only this": "",
	} {
		var kinds []string
		for _, segment := range Split(text, func(name string) bool { return name == "done" }) {
			kinds = append(kinds, map[bool]string{true: "go", false: segment.Magic}[segment.Magic == ""])
		}
		if got := strings.Join(kinds, " "); got != want {
			t.Errorf("%q splits into %q, want %q", text, got, want)
		}
	}
}

func TestJudge(t *testing.T) {
	for want, texts := range map[Completeness][]string{
		Complete:   {"", "1", "x := 1 // one", "func f() {\n}", "%who", "!echo ("},
		Incomplete: {"func f() {", "f(1,", "x := 1 +", "s := `a", "/* a", "x."},
		Invalid:    {"}", "x := )", `"open`, "1 2", "f(]"},
	} {
		for _, text := range texts {
			if got, _ := Judge(text); got != want {
				t.Errorf("%q is %s, want %s", text, got, want)
			}
		}
	}
}

// FuzzParse wants every cell to give errors that can be shown, or syntax that
// points back into its text.
func FuzzParse(f *testing.F) {
	for text := range samples {
		f.Add(text)
	}
	f.Add("%%time\n!ls `\nfunc (")
	f.Add("} func x() { //line a:1\nvar")
	f.Fuzz(func(t *testing.T, text string) {
		Judge(text)
		for _, segment := range Split(text, func(string) bool { return false }) {
			if segment.Magic != "" {
				continue
			}
			source := &Source{Text: text}
			p, err := Parse(token.NewFileSet(), source, segment)
			if problems, ok := errors.AsType[Problems](err); ok {
				if len(problems[0].Place.Quote()) != 2 || !strings.HasPrefix(err.Error(), "In[0]:") {
					t.Errorf("the error %v has no place", err)
				}
				continue
			}
			var roots []ast.Node
			for _, decl := range p.Decls {
				roots = append(roots, decl)
			}
			for _, s := range p.Statements {
				roots = append(roots, s.Stmt)
			}
			for _, root := range roots {
				for n := range ast.Preorder(root) {
					if name, ok := n.(*ast.Ident); ok && source.Of(name) != name.Name {
						t.Errorf("%s is placed at %q", name.Name, source.Of(name))
					}
				}
			}
		}
	})
}
