package kernel

import (
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// TestAgainstGoRun cuts each program in testdata/programs into cells, once at every
// point and once at seeded ones, and wants what "go run" prints.
func TestAgainstGoRun(t *testing.T) {
	files, err := filepath.Glob("testdata/programs/*.go")
	if err != nil || len(files) == 0 {
		t.Fatalf("found %d programs: %v", len(files), err)
	}
	for seed, file := range files {
		t.Run(strings.TrimSuffix(filepath.Base(file), ".go"), func(t *testing.T) {
			t.Parallel()
			want, err := exec.CommandContext(t.Context(), "go", "run", file).CombinedOutput()
			if err != nil || len(want) == 0 {
				t.Fatalf("go run: %v\n%s", err, want)
			}
			declarations, statements := piecesOf(t, file)
			random := rand.New(rand.NewPCG(uint64(seed), 1))
			// A statement costs a link, so fewer of those are cut.
			for _, odds := range [][2]float64{{1, 0.3}, {0.3, 0.15}} {
				cells := append(join(declarations, odds[0], random), join(statements, odds[1], random)...)
				n, got := open(t), ""
				for _, code := range cells {
					got += n.run(code).stdout
				}
				if got != string(want) {
					t.Errorf("in %d cells it prints:\n%s\nbut go run prints:\n%s", len(cells), got, want)
				}
			}
		})
	}
}

func join(pieces []string, cutOdds float64, random *rand.Rand) []string {
	var cells []string
	for i, piece := range pieces {
		if i == 0 || random.Float64() < cutOdds {
			cells = append(cells, "")
		}
		cells[len(cells)-1] += piece + "\n"
	}
	return cells
}

// piecesOf returns a program's declarations, in the smallest groups that need no
// later one, and the statements of its main.
func piecesOf(t *testing.T, path string) (declarations, statements []string) {
	source, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, path, source, parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	text := func(n ast.Node) string { return string(source[n.Pos()-file.FileStart : n.End()-file.FileStart]) }
	imports, group := importer.Default(), ""
	for i, decl := range file.Decls {
		if f, ok := decl.(*ast.FuncDecl); ok && f.Name.Name == "main" {
			for _, statement := range f.Body.List {
				statements = append(statements, text(statement)+";")
			}
			break
		}
		group += text(decl) + "\n"
		whole, prefix := true, *file
		prefix.Decls = file.Decls[:i+1]
		config := types.Config{Importer: imports, Error: func(err error) {
			whole = whole && strings.Contains(fmt.Sprint(err), "and not used")
		}}
		if _, _ = config.Check("main", fset, []*ast.File{&prefix}, nil); whole {
			declarations, group = append(declarations, group), ""
		}
	}
	if group != "" || len(statements) == 0 {
		t.Fatal("main must come last, after declarations that compile")
	}
	return declarations, statements
}
