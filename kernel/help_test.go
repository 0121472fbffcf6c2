package kernel

import (
	"slices"
	"strings"
	"testing"
)

const helpDeclarations = `
// pile is a heap of stones.
type pile struct {
	sync.Mutex
	left int // not yet taken
}

// take removes n stones.
func (p *pile) take(n int) { p.left -= n }

// stones is how many there are at the start.
const stones = 21

// heap1 is the first pile.
var heap1 = pile{left: stones}
max := 3`

// cursorIn takes out the | that marks the cursor.
func cursorIn(code string) (string, int) {
	return strings.Replace(code, "|", "", 1), strings.Index(code, "|")
}

func TestComplete(t *testing.T) {
	t.Parallel()
	n := open(t)
	n.run(helpDeclarations)
	for marked, want := range map[string]string{
		"sto|":                               "stones",
		"ma|":                                "make map maphash maps mat math max",
		"heap1.|":                            "Lock Mutex TryLock Unlock left take",
		"heap1.t|\nstones":                   "take",
		"strings.HasP|":                      "HasPrefix",
		"strings.hasp|":                      "HasPrefix",
		"strco|":                             "strconv",
		"fmt.Println(1, []int{heap1.le|":     "left",
		"if heap1.le|":                       "left",
		"for i := 0; i < heap1.le|":          "left",
		"switch {\ncase heap1.le|":           "left",
		"time.Now().Weekday().St|":           "String",
		"fresh := pile{lef|}":                "left",
		"fresh := &heap1\nfresh.ta|":         "take",
		"func f(amount int) {\n\tamo|":       "amount",
		"func f(amount int) {}\namo|":        "",
		"func (q pile) f() { q.le| }":        "left",
		"for _, each := range []pile{} {ea|": "each",
		"display.Mark|":                      "Markdown Markdowner",
		`import "container/h|`:               "container/heap",
		"import str \"strings\"\nstr.Cou|":   "Count",
		"%%time\nsto|":                       "stones",
		"%w|":                                "%who",
		`"sto|`:                              "",
		"// sto|":                            "",
		"nothing.|":                          "",
		"}{)(.zz|":                           "",
	} {
		code, cursor := cursorIn(marked)
		matches, start := n.complete(t.Context(), code, cursor)
		var texts []string
		for _, match := range matches {
			texts = append(texts, match.Text)
		}
		// Packages come and go with Go's releases.
		if marked == "ma|" {
			texts = slices.DeleteFunc(texts, func(text string) bool { return !slices.Contains(strings.Fields(want), text) })
		}
		if got := strings.Join(texts, " "); got != want || want != "" && !strings.HasPrefix(strings.ToLower(want), strings.ToLower(code[start:cursor])) {
			t.Errorf("%q completes %q to %q, want %q", marked, code[start:cursor], got, want)
		}
	}
}

func TestInspect(t *testing.T) {
	t.Parallel()
	n := open(t)
	n.run(helpDeclarations)
	for marked, want := range map[string][]string{
		"pi|le":                    {"type pile struct", "func (*pile).take(n int)", "a heap of stones"},
		"heap1.take|":              {"func (*pile).take(n int)", "take removes n stones"},
		"heap1.take(1, |":          {"take removes"},
		"heap1.left|":              {"left int", "not yet taken"},
		"heap1|.left":              {"var heap1 pile", "the first pile"},
		"x := sto|nes + 1":         {"= 21", "at the start"},
		"max|":                     {"var max int"},
		"strings.Repeat(|)":        {"func strings.Repeat(s string, count int) string", "count copies"},
		"heap1.Lo|ck()":            {"Lock locks m"},
		"stri|ngs.Repeat":          {`import "strings"`, "Package strings implements"},
		"sort|":                    {"Package sort provides"},
		"append(|":                 {"func append(slice []Type", "appends elements"},
		"slices.Index([]int{1}, |": {"func slices.Index[", "first occurrence"},
		"display.Input|":           {"asks the user"},
		"ctx|":                     {"context.Context", "interrupt"},
		"// new is new.\nfunc fresh() {}\nfresh|": {"new is new"},
	} {
		code, cursor := cursorIn(marked)
		got := n.inspect(t.Context(), code, cursor)
		for _, part := range want {
			if !strings.Contains(got, part) {
				t.Errorf("%q is described without %q:\n%s", marked, part, got)
			}
		}
	}
	if got := n.inspect(t.Context(), "nothing", 3); got != "" {
		t.Errorf("an unknown name is described as %q", got)
	}
}
