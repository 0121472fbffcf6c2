package exercise

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gamebook/gamebook/cmd/internal/course/sandbox"
	"github.com/gamebook/gamebook/cmd/internal/course/submission"
	"github.com/gamebook/gamebook/internal/notebook"
	"github.com/gamebook/gamebook/kernel"
)

// cells makes a notebook from "id|source". An ID that starts with "md" is of a cell of prose.
func cells(sources ...string) *notebook.Notebook {
	nb := &notebook.Notebook{Minor: 5, Metadata: notebook.Object{}}
	for _, text := range sources {
		id, source, _ := strings.Cut(text, "|")
		c := notebook.Cell{Type: notebook.Code, ID: id, Source: source}
		if strings.HasPrefix(id, "md") {
			c.Type = notebook.Markdown
		}
		nb.Cells = append(nb.Cells, c)
	}
	return nb
}

const (
	teachersSetUp = "s|// BEGIN HIDDEN TESTS\nfunc oracle() {}\n// END HIDDEN TESTS"
	teachersF     = "f|func f() {\n// BEGIN SOLUTION\n// END SOLUTION\n}"
	checkF        = "cf|// POINTS: 2\ndpcheck.F(f, oracle)"
	teachersG     = "g|func g() {\n// BEGIN SOLUTION\n// END SOLUTION\n}"
	checkG        = "cg|// POINTS: 0.5\ntest(g)"
)

func exerciseOf(t testing.TB, sources ...string) *Exercise {
	t.Helper()
	e, err := New("x.ipynb", cells(sources...))
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func sample(t testing.TB) *Exercise {
	return exerciseOf(t, teachersSetUp, teachersF, checkF, teachersG, checkG)
}

func TestProblemsAreNamedAfterTheirFunctions(t *testing.T) {
	if got, want := sample(t).Problems, []Problem{{"f", 2, false, 2}, {"g", 0.5, false, 4}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if _, err := New("x.ipynb", cells(teachersF)); err == nil {
		t.Error("an exercise with no check was accepted")
	}
}

func TestDeclared(t *testing.T) {
	const source = `import r "math/rand"
		func f() { inner := 1 }
		func (t T) method() {}
		for i := 0; i < 3; i++ { j := i }
		if k := 1; k > 0 {}
		a, _, b := 1, 2, 3
		var ( c, d int; e = g(1, 2)
		)
		type T[K any] struct{ field int }
		const n = 1; h = 2`
	if got, want := strings.Join(declared(source), " "), "f a b c d e T n"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

// outline has the student's cells by number, S for the teacher's, C for a check, and - for what is not run.
func outline(p *plan) string {
	var parts []string
	for _, s := range p.steps {
		switch {
		case s.problem > 0:
			parts = append(parts, fmt.Sprint("C", s.problem))
		case s.cell > 0:
			parts = append(parts, fmt.Sprint(s.cell))
		default:
			parts = append(parts, "S")
		}
	}
	for _, s := range p.skipped {
		parts = append(parts, fmt.Sprint(-s.Cell))
	}
	return strings.Join(parts, " ")
}

func TestPlan(t *testing.T) {
	const f, g = "f|func f() {}", "g|func g() {}"
	for name, c := range map[string]struct {
		submission []string
		want       string
	}{
		"as handed out":           {[]string{"s|", f, checkF, g, checkG}, "S 2 C1 4 C2"},
		"checks edited":           {[]string{"s|", f, "cf|true", g, "cg|true"}, "S 2 C1 4 C2 -3 -5"},
		"checks deleted":          {[]string{f, g}, "S 1 2 C1 C2"},
		"a check copied":          {[]string{f, checkF, g, "new" + checkF[2:], checkG}, "S 1 C1 3 C2"},
		"answered again":          {[]string{f, checkF, g, checkG, "again|func f() { better() }"}, "S 1 3 C2 5 C1"},
		"answered over a check":   {[]string{f, checkF, "cf|func f() { better() }", g, checkG}, "S 1 3 C1 4 C2"},
		"answered in a text cell": {[]string{f, checkF, "md|func g() {}", checkG}, "S 1 C1 C2 -3"},
	} {
		if got := outline(sample(t).plan(cells(c.submission...))); got != c.want {
			t.Errorf("%s: got %v, want %s", name, got, c.want)
		}
	}
}

func TestWhatACheckNeedsIsTheTeachers(t *testing.T) {
	const helper, demo = "h|var calls int\nfunc helper() {}", "d|func demo() {}"
	e := exerciseOf(t, helper, demo, teachersF, "cf|// POINTS: 1\nsame(f, helper)")
	for submitted, want := range map[string]string{
		helper:                 "S 2 3 C1 [f]",
		helper + "\ncalls = 1": "S 1 2 3 C1 [f calls]",
	} {
		p := e.plan(cells(submitted, demo, "f|func f() {}"))
		if got := fmt.Sprint(outline(p), " ", p.steps[len(p.steps)-1].scope.Asks); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	if got := outline(e.plan(cells("mine|calls := 5", helper, "f|func f() {}"))); got != "1 S 2 3 C1" {
		t.Errorf("after the student's own variable: got %s", got)
	}
	// Were this answer taken for the teacher's, everyone would pass.
	unmarked := exerciseOf(t, "f|func f() {}", "cf|// POINTS: 1\ntest(f)")
	if got := outline(unmarked.plan(cells("f|func f() {}"))); got != "1 C1" {
		t.Errorf("with no markers: got %s", got)
	}
}

func TestABuiltInsNameIsAskedForOnlyAsTheAnswer(t *testing.T) {
	const answers = "a|// BEGIN SOLUTION\nfunc max() {}\nfunc best() {}\n// END SOLUTION"
	e := exerciseOf(t, answers, "1|// POINTS: 1\ntest(max())", "2|// POINTS: 1\ntest(best, max())")
	if got := fmt.Sprint(e.askedBy(1), e.askedBy(2)); got != "[best max] [best]" {
		t.Errorf("got %s", got)
	}
}

func TestHelpersOutliveABrokenAnswer(t *testing.T) {
	e := exerciseOf(t, teachersF, "cf|// POINTS: 1\nfunc secret() {}\ngot := f()\ntest(got, secret)", teachersG, "cg|// POINTS: 1\ntest(g, secret)")
	p := e.plan(cells("f|broken", "g|func g() {}"))
	if got := strings.Fields(p.steps[0].source); outline(p) != "S 1 2 C1 C2" || strings.Join(got[:4], " ") != "func secret() {} //" {
		t.Errorf("%s, starting with %q", outline(p), got)
	}
}

// The values are what nbgrader's get_partial_grade gives, apart from the last two.
func TestANumberIsTheMark(t *testing.T) {
	for shown, want := range map[string]string{
		"0": "0", "0.5": "0.5", "2": "2", "1e-1": "0.1", "": "2", "✓": "2", "-1": "2", "NaN": "2", "1 2": "2",
		"3": "open", "+Inf": "open",
	} {
		m := Mark{Problem: Problem{Points: 2}}
		m.record(sandbox.Outcome{Shown: shown}, 1)
		if got := Points(m.Earned); m.Open != (want == "open") || !m.Open && got != want {
			t.Errorf("%q: got %+v, want %s", shown, m, want)
		}
	}
}

func TestOnlyAVerdictGivesHalfMarks(t *testing.T) {
	for verdict, want := range map[string]float64{"too slow": 1, "wrong": 0, "": 0} {
		m := Mark{Problem: Problem{Points: 2}}
		failure := &kernel.CellError{Name: "Error", Value: "too slow\nEvery answer that it gave was right.", Verdict: verdict}
		if m.record(sandbox.Outcome{Failure: failure}, 1); m.Earned != want {
			t.Errorf("%q earned %v", verdict, m.Earned)
		}
	}
}

func TestFaultsQuoteNoLineOfTheTeachers(t *testing.T) {
	traceback := []string{"In[1]:2:3: panic", "    2 | secret", "      | ^", "called from In[2]:1:1", "    1 | mine", "      | ^"}
	got := withoutTeachersLines(traceback, []step{{}, {cell: 1}})
	if want := "In[1]:2:3: panic\ncalled from In[2]:1:1\n    1 | mine\n      | ^"; got != want {
		t.Errorf("got %q", got)
	}
}

func TestWrittenAnswersAreGathered(t *testing.T) {
	const (
		why   = "md1|Why?\n\nPOINTS: 3\n<!-- BEGIN SOLUTION -->\nBecause.\n<!-- END SOLUTION -->"
		how   = "md2|How?\n\nPOINTS: 1"
		space = "md3|<!-- BEGIN SOLUTION -->\nSo.\n<!-- END SOLUTION -->"
	)
	e := exerciseOf(t, why, how, space, teachersF, checkF)
	grade := func(name string, sources ...string) Result {
		r := Result{Submission: submission.Submission{Name: name, Notebook: cells(sources...)}}
		for _, p := range e.Problems {
			r.Marks = append(r.Marks, Mark{Problem: p, Open: p.Written})
		}
		return r
	}
	results := []Result{
		grade("s01", "md1|Why?\n\nPOINTS: 3\n<b>first", "md9|and more", how, "md3|second", "f|func f() {}"),
		grade("s02", "md1|"+e.handout[0].Source, how, "md3|third"),
	}
	if got, want := e.Grades(results).CSV(), "submission,written,written-2,f,total,possible,note\ns01,,,0,0,6,\ns02,,,0,0,6,\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	page, err := e.WrittenPage(results)
	rest := string(page)
	for _, want := range []string{"Because.", "s01", ">&lt;b&gt;first\n\nand more<", "s02", "No answer.", "How?", ">second<", ">third<"} {
		var found bool
		if _, rest, found = strings.Cut(rest, want); !found || err != nil {
			t.Fatalf("%q is not in its place (%v):\n%s", want, err, page)
		}
	}
}

func TestNamesStayText(t *testing.T) {
	e := sample(t)
	marks := []Mark{{Problem: e.Problems[0], Earned: 0.1, Comment: "<script>"}, {Problem: e.Problems[1], Earned: 0.2}}
	results := []Result{{Submission: submission.Submission{Name: "=1+1/<b>"}, Marks: marks}}
	if got, want := e.Grades(results).CSV(), "submission,f,g,total,possible,note\n'=1+1/<b>,0.1,0.2,0.3,2.5,\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	page, err := e.Feedback(results[0])
	if err != nil || results[0].FileName() != "=1+1__b_" || bytes.Contains(page, []byte("<b>")) || bytes.Contains(page, []byte("<script>")) {
		t.Errorf("got %s, %v:\n%s", results[0].FileName(), err, page)
	}
}

func TestLibrariesAreChosenByName(t *testing.T) {
	got := cellsToBuild([]string{"h := fnv.New32()", `import t "net/url"`}, []string{"hash/fnv", "net", "net/url"})
	if want := []string{`import library "hash/fnv"`, `import library "net/url"`}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func FuzzCells(f *testing.F) {
	f.Add("func brute() {}", "p := check.Problem[int, int]{\nInput: in,\n// BEGIN HIDDEN TESTS\nOracle: brute,\n// END HIDDEN TESTS\n}\np.Run(ctx, f)")
	f.Add("// BEGIN HIDDEN TESTS\nfunc brute() {}\n// END HIDDEN TESTS", "check.Problem[int, int]{Input: in, Oracle: brute}.Run(ctx, f)")
	f.Fuzz(func(t *testing.T, first, second string) {
		nb := cells("a|"+first, "b|"+second)
		for _, oracle := range FindHiddenOracles(nb) {
			source := nb.Cells[oracle.cell].Source
			if oracle.printingExamples(source, 0); !strings.Contains(oracle.withExamples(source, "saved"), `Examples: "saved"`) {
				t.Errorf("no examples in %q", source)
			}
		}
		if e, err := New("x.ipynb", cells("a|"+first, "b|"+second, checkF)); err == nil {
			e.plan(nb)
		}
		checks := 0
		for _, s := range sample(t).plan(nb).steps {
			checks += min(s.problem, 1)
		}
		if checks != 2 {
			t.Errorf("%d checks would run, want 2", checks)
		}
	})
}
