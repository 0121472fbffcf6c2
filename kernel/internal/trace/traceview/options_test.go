package traceview

import (
	"go/parser"
	"reflect"
	"strings"
	"testing"

	"github.com/gamebook/gamebook/internal/record"
)

func TestParse(t *testing.T) {
	for line, want := range map[string]Options{
		"":                                 {},
		"best s.memo --still":              {Names: []string{"best", "s.memo"}, Options: record.Options{Still: true}},
		"--table=m --func fib -json":       {Names: []string{"m", "fib"}, JSON: true},
		`--title "Tom's // rod" // a note`: {Options: record.Options{Title: "Tom's // rod"}},
		"--title=“two words” --quiz":       {Options: record.Options{Title: "two words", Quiz: true}},
		"--title Tom's --cols 'x y'":       {Options: record.Options{Title: "Tom's"}, Cols: "x y"},
		`--rows a --labels "A, B"`:         {Rows: "a", Cols: "A, B"},
	} {
		if got, err := Parse(line); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("Parse(%q) = %+v, %v; want %+v", line, got, err, want)
		}
	}
}

func TestParseErrors(t *testing.T) {
	for line, want := range map[string]string{
		"fib(5)":         "the code goes on the lines below",
		"--tree":         "has no option --tree",
		"--title":        "needs a value",
		"--rows --still": "needs a value",
		"--json=yes":     "has no option --json=yes",
		`--title "open`:  `closing " is missing`,
		"--still --quiz": "needs the stepper",
	} {
		if _, err := Parse(line); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Parse(%q) gives %v, want %q", line, err, want)
		}
	}
}

func TestLabelsAsGo(t *testing.T) {
	for word, want := range map[string]string{
		"a":      `a`,
		"kitten": `"kitten"`,
		"A,B c":  `[]string{"A", "B c"}`,
		"A B":    `[]string{"A", "B"}`,
	} {
		if got := Labels(word, func(name string) bool { return name == "a" }); got != want {
			t.Errorf("%+v gives %s, want %s", word, got, want)
		}
	}
}

// FuzzParse also checks that labels, which become part of a cell, are always one Go expression.
func FuzzParse(f *testing.F) {
	f.Add(`best --rows "a,b" --cols=‘x y’ --title t --graph // c`)
	f.Add("--labels `\"),\x00(` -- - =")
	f.Fuzz(func(t *testing.T, line string) {
		options, err := Parse(line)
		if err != nil {
			return
		}
		for _, word := range []string{options.Rows, options.Cols} {
			code := Labels(word, func(string) bool { return false })
			if _, err := parser.ParseExpr(code); err != nil {
				t.Errorf("%q gives %s: %v", line, code, err)
			}
		}
	})
}
