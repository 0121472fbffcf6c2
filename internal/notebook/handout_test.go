package notebook

import (
	"strings"
	"testing"
)

func TestHandout(t *testing.T) {
	const stub = "// YOUR CODE HERE\npanic(\"not written yet\")"
	solution := func() Object { return Object{"nbgrader": []byte(`{"solution":true}`)} }
	for _, c := range []struct {
		name      string
		cell      Cell
		want      string
		solutions int
	}{
		{"two regions", Cell{Type: Code, Source: "// BEGIN SOLUTION\na\n// END SOLUTION\nb\n//BEGIN SOLUTION\nc\n//END SOLUTION"}, stub + "\nb\n" + stub, 2},
		{"Windows line ends", Cell{Type: Code, Source: "a\r\n// BEGIN SOLUTION\r\nb\r\n// END SOLUTION\r\nc"}, "a\r\n" + stub + "\nc", 1},
		{"whole cell", Cell{Type: Code, Source: "secret", Metadata: solution()}, stub, 1},
		{"a handout already", Cell{Type: Code, Source: "func f() {\n" + stub + "\n}", Metadata: solution()}, "func f() {\n" + stub + "\n}", 0},
		{"written answer", Cell{Type: Markdown, Source: "secret", Metadata: solution()}, "YOUR ANSWER HERE", 1},
		{"marked prose", Cell{Type: Markdown, Source: "Why?\n<!-- BEGIN SOLUTION -->\nsecret\n<!-- END SOLUTION -->"}, "Why?\nYOUR ANSWER HERE", 1},
		{"prose about markers", Cell{Type: Markdown, Source: "Write `// BEGIN SOLUTION` first."}, "Write `// BEGIN SOLUTION` first.", 0},
		{"hidden tests", Cell{Type: Code, Source: "a\n// BEGIN HIDDEN TESTS\nb\n// END HIDDEN TESTS"}, "a", 0},
	} {
		c.cell.Count, c.cell.Outputs = 1, []Output{{Type: Stream, Text: "secret"}}
		nb := Notebook{Cells: []Cell{c.cell}}
		solutions, err := nb.Handout()
		if got := nb.Cells[0]; err != nil || solutions != c.solutions || got.Source != c.want || got.Count != 0 || got.Outputs != nil {
			t.Errorf("%s: got %+v, %d, %v; want %q, %d", c.name, got, solutions, err, c.want, c.solutions)
		}
	}
}

func TestHandoutRefusesUnpairedMarkers(t *testing.T) {
	for source, want := range map[string]string{
		"a\n// BEGIN SOLUTION\nb":                               "cell 1: line 2: BEGIN SOLUTION has no END SOLUTION",
		"// BEGIN SOLUTON\nb\n// END SOLUTION":                  "line 3: END SOLUTION has no BEGIN SOLUTION",
		"// BEGIN SOLUTION\n// BEGIN SOLUTION\n// END SOLUTION": "line 2: BEGIN SOLUTION inside the one on line 1",
		"// BEGIN HIDDEN TESTS":                                 "has no END HIDDEN TESTS",
	} {
		nb := Notebook{Cells: []Cell{{Type: Code, Source: source}}}
		if _, err := nb.Handout(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", source, err, want)
		}
	}
}
