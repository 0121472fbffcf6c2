package instrument

import (
	"flag"
	"go/format"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/gamebook/gamebook/kernel/internal/front/cell"
	"github.com/gamebook/gamebook/kernel/internal/front/program"
)

var update = flag.Bool("update", false, "write the instrumented code into the golden files")

// instrumented takes a cell of statements that imports nothing, so it needs no toolchain.
func instrumented(t *testing.T, code string) string {
	env, state := program.NewEnvironment(nil), program.NewState()
	request := Request{Source: cell.Source{Text: code}, Segment: cell.Segment{To: len(code)}, State: state, Rows: `""`, Columns: `""`}
	traced, _, err := Cell(t.Context(), env, request)
	if err != nil {
		t.Fatal(err)
	}
	_, statements, _ := strings.Cut(traced.Text, "\n")
	formatted, err := format.Source([]byte(statements))
	if err != nil {
		t.Fatalf("%v in:\n%s", err, statements)
	}
	return string(formatted)
}

// listing matches the copies of the cell's own text, which would only repeat it.
var listing = regexp.MustCompile(`Source: "(?:[^"\\]|\\.)*\\n(?:[^"\\]|\\.)*"`)

// TestGolden wants the cell in each file to become the code that follows it.
func TestGolden(t *testing.T) {
	files, err := filepath.Glob("testdata/*.txt")
	if err != nil || len(files) == 0 {
		t.Fatalf("found %d golden files: %v", len(files), err)
	}
	for _, file := range files {
		golden, err := txtar.ParseFile(file)
		if err != nil {
			t.Fatal(err)
		}
		code := listing.ReplaceAllString(instrumented(t, string(golden.Files[0].Data)), "Source: …")
		code = strings.NewReplacer(shadow, "s", ownFrame, "f", probe, "probe").Replace(code)
		got := txtar.Format(&txtar.Archive{Comment: golden.Comment, Files: []txtar.File{golden.Files[0], {Name: "traced", Data: []byte(code)}}})
		if *update {
			if err := os.WriteFile(file, got, 0o644); err != nil {
				t.Fatal(err)
			}
		} else if string(got) != string(txtar.Format(golden)) {
			t.Errorf("%s has changed: run with -update, and read the difference. It is now:\n%s", file, got)
		}
	}
}
