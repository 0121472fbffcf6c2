package kernel

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"html"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/gamebook/gamebook/internal/record"
)

// recordsVariable names a folder to keep every record in, for the tests of plots/internal/replay to draw.
const recordsVariable = "GAMEBOOK_TEST_RECORDS"

// textDrawer keeps the latest record, and draws it as lines that a script can match.
type textDrawer struct {
	t      testing.TB
	latest *record.Record
}

func openTraced(t testing.TB) (notebook, *textDrawer) {
	n, drawer := open(t), &textDrawer{t: t}
	n.config.DrawTrace = drawer.draw
	return n, drawer
}

type textPicture string

func (p textPicture) String() string { return string(p) }
func (p textPicture) HTML() string   { return html.EscapeString(string(p)) }

func (d *textDrawer) draw(encoded []byte) (Picture, error) {
	const maxLines = 200 // of each kind
	r := &record.Record{}
	if err := json.Unmarshal(encoded, r); err != nil {
		return nil, err
	}
	d.latest = r
	checkRecord(d.t, r)
	if dir := os.Getenv(recordsVariable); dir != "" {
		if err := os.WriteFile(filepath.Join(dir, fmt.Sprintf("%x.json", sha256.Sum256(encoded))), encoded, 0o644); err != nil {
			return nil, err
		}
	}
	var lines []string
	for _, table := range r.Tables {
		kind := "table"
		if table.Minor {
			kind = "minor table"
		}
		lines = append(lines, fmt.Sprintf("%s %s %v", kind, table.Name, table.Axes))
		holds := "holds"
		for _, entry := range table.Initial[:min(len(table.Initial), maxLines)] {
			holds += " " + entry.Value
			if entry.Time > 0 && !table.InSweeps {
				holds += " (later)"
			}
		}
		lines = append(lines, holds+".")
	}
	for i, call := range r.Calls[:min(len(r.Calls), maxLines)] {
		line := call.Label() + " = " + call.Value + describeOrigin(r, call.Origin)
		if call.Hit {
			line += " (hit)"
			if by := r.Calls[call.StoredBy]; by.State != call.State {
				line += " stored by " + by.Label()
			}
		} else if call.State != i {
			line += " (again)"
		}
		lines = append(lines, line+".")
	}
	for _, w := range r.Writes[:min(len(r.Writes), maxLines)] {
		verb := " = "
		if w.Declined {
			verb = " stays "
		}
		lines = append(lines, w.Cell.Name+verb+w.Value+describeOrigin(r, w.Origin)+".")
	}
	if len(r.Writes) > 0 {
		lines = append(lines, "last write with: "+strings.Join(r.Writes[len(r.Writes)-1].Loops, "; ")+".")
	}
	lines = append(lines, "walk: "+refNames(r, r.Walk)+".")
	lines = append(lines, "solution: "+refNames(r, r.Solution)+".", fmt.Sprintf("options: %+v", r.Options), string(r.Ending))
	return textPicture(strings.Join(append(lines, r.Notes...), "\n")), nil
}

func refNames(r *record.Record, refs []record.Ref) string {
	var names []string
	for _, ref := range refs {
		name := r.Name(ref)
		if strings.HasSuffix(ref.Value, "(no such key)") {
			name += " (absent)"
		}
		if ref.Early {
			name += " (early)"
		}
		names = append(names, name)
	}
	return strings.Join(names, ", ")
}

func describeOrigin(r *record.Record, o record.Origin) (text string) {
	if len(o.From) > 0 {
		text += " from " + refNames(r, o.From)
	}
	if len(o.Over) > 0 {
		text += " over " + refNames(r, o.Over)
	}
	if o.Unknown {
		text += " (unknown)"
	}
	if o.Expr != "" && o.Expr != refNames(r, o.From) {
		text += " as " + o.Expr
	}
	for _, rival := range o.Rivals {
		verb := ". Not "
		if rival.Tied {
			verb = ". It tied with "
		}
		text += verb + rival.Expr + " = " + rival.Value
	}
	return text
}

// checkRecord checks what package record promises of every record.
func checkRecord(t testing.TB, r *record.Record) {
	checkCell := func(c record.Cell) {
		axes := r.Tables[c.Table].Axes
		for i, index := range c.Index {
			if len(c.Index) != len(axes) || index < 0 || index >= axes[i].Len {
				t.Errorf("%s is at %v, outside %v", c.Name, c.Index, axes)
			}
		}
	}
	checkOrigin := func(name string, o record.Origin, time int) {
		for _, ref := range o.From {
			if ref.Cell != nil {
				checkCell(*ref.Cell)
			}
			if ref.Write != record.None && r.Writes[ref.Write].Time > time || ref.Call != record.None && r.Calls[ref.Call].Ended > time {
				t.Errorf("%s comes from %s, which was later", name, r.Name(ref))
			}
		}
	}
	for _, w := range r.Writes {
		checkCell(w.Cell)
		checkOrigin(w.Cell.Name, w.Origin, w.Time)
	}
	for i, call := range r.Calls {
		if call.Parent >= i {
			t.Errorf("%s comes before its caller", call.Label())
		}
		checkOrigin(call.Label(), call.Origin, call.Ended)
	}
}

// TestTraceScripts plays the notebooks in testdata/trace, which are written as
// [TestScripts] describes.
func TestTraceScripts(t *testing.T) {
	files, err := filepath.Glob("testdata/trace/*.txt")
	if err != nil || len(files) == 0 {
		t.Fatalf("found %d scripts: %v", len(files), err)
	}
	for _, file := range files {
		t.Run(strings.TrimSuffix(filepath.Base(file), ".txt"), func(t *testing.T) {
			t.Parallel()
			n, _ := openTraced(t)
			for _, step := range strings.Split("\n"+contentOf(t, file), "\n--- ")[1:] {
				n.play(step + "\n!> could not be traced\n!> ꭕ")
			}
		})
	}
}

func contentOf(t testing.TB, file string) string {
	text, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// wholeCellUntraced is in the note on code that no longer compiled with its hooks.
const wholeCellUntraced = "ran as usual: the cell"

// TestTracedAgainstGoRun wants each program to print under %%trace what it does
// under "go run".
func TestTracedAgainstGoRun(t *testing.T) {
	files, err := filepath.Glob("testdata/programs/*.go")
	if err != nil || len(files) == 0 {
		t.Fatalf("found %d programs: %v", len(files), err)
	}
	for _, file := range append(files, "testdata/trace/order.go") {
		t.Run(strings.TrimSuffix(filepath.Base(file), ".go"), func(t *testing.T) {
			t.Parallel()
			want, err := exec.CommandContext(t.Context(), "go", "run", file).CombinedOutput()
			if err != nil || len(want) == 0 {
				t.Fatalf("go run: %v\n%s", err, want)
			}
			n, _ := openTraced(t)
			n.run(contentOf(t, file))
			got := n.run("%%trace\nmain()")
			if got.stdout != string(want) {
				t.Errorf("traced, it prints:\n%s\nbut go run prints:\n%s", got.stdout, want)
			}
			if _, why, found := strings.Cut(got.text, wholeCellUntraced); found {
				t.Errorf("it could not be traced: %s", why)
			}
		})
	}
}

// tracedSweepVariable is a number n, and has every n-th of Go's own test programs traced.
const tracedSweepVariable = "GAMEBOOK_TEST_TRACE_EVERY"

// watchesMemory finds the programs that could tell that a trace allocates, keeps values
// alive and reads them.
var watchesMemory = regexp.MustCompile(`"runtime|"testing"|syscall\.Mprotect`)

// TestTracedGosOwnPrograms runs programs that fail by panicking, so no output is compared.
func TestTracedGosOwnPrograms(t *testing.T) {
	every, err := strconv.Atoi(os.Getenv(tracedSweepVariable))
	if err != nil {
		t.Skipf("set %s to run it", tracedSweepVariable)
	}
	goroot, err := exec.CommandContext(t.Context(), "go", "env", "GOROOT").Output()
	if err != nil {
		t.Fatal(err)
	}
	root := filepath.Join(strings.TrimSpace(string(goroot)), "test")
	for i, name := range gosPrograms(t, root) {
		source := contentOf(t, filepath.Join(root, name))
		if i%every != 0 || limitOn(name, "whole") != "" || watchesMemory.MatchString(source) {
			continue
		}
		t.Run(strings.ReplaceAll(name, "/", ":"), func(t *testing.T) {
			ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
			defer cancel()
			n, _ := openTraced(t)
			got := n.try(ctx, "%%trace\n"+source+"\nmain()", nil)
			failed := got.err != nil && !strings.Contains(got.text, "exited with status 0")
			if failed || strings.Contains(got.text, wholeCellUntraced) || strings.Contains(got.stdout, "BUG") {
				t.Errorf("traced, it ends with:\n%s", got.text[max(0, len(got.text)-600):])
			}
		})
	}
}

// TestTraceLeavesNoHooks checks what later cells get: the user's own code, and what
// was in their variables.
func TestTraceLeavesNoHooks(t *testing.T) {
	t.Parallel()
	n, _ := openTraced(t)
	n.run(`type counter struct{}
func (c counter) down(n int) int { if n == 0 { return 0 }; return c.down(n-1) + 1 }
func sum(n int) int { return n + 1 }
var steps func(int) int
steps = func(n int) int { if n == 0 { return 0 }; return steps(n-1) + 1 }
var method interface{ down(int) int } = counter{}
sum := sum(6)`)
	// Hooks put a function's variables on the heap. The mean is rounded down, so that over many
	// runs a few allocations by the worker's own goroutines count for nothing.
	const allocations = "testing.AllocsPerRun(1000, func() { method.down(300); steps(300) })"
	if traced := n.run("%%trace\nfmt.Println(method.down(2), steps(2), sum)"); traced.stdout != "2 2 7\n" || !strings.Contains(traced.text, "steps(1) = 1") {
		t.Errorf("the trace shows:\n%s", traced.text)
	}
	if got := n.run(allocations).text; got != "0\n" {
		t.Errorf("after the trace, the same functions make %s allocations", got)
	}
}
