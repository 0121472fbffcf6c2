package kernel

import (
	"fmt"
	"maps"
	"math"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/gamebook/gamebook/internal/record"
)

// everyOfferVariable has all the answers tried, and not only the sample.
const everyOfferVariable = "GAMEBOOK_TEST_SWEEP"

// The sample has slow answers, endless ones, a slice of structs and a wrong table.
var sampleOfAnswers = []string{
	"written.1", "written.3", "written.7", "written.14", "written.20", "written.26", "written.27",
	"dpcheck.FewestCoins, builds on -1",
}

// The checks whose answer is one formula offer no cell, as there are no steps to show.
var formulas = []string{"ModelHit", "RuleCopies", "AllInShare", "Combo", "ChanceOfC1", "Value2x2"}

// noCell has every other answer that gets no cell, and the reason.
var noCell = map[string]*regexp.Regexp{
	"alloccheck.BestPairs, one slot at a time": isRight, // the test's first call, which it makes for no slip
	"dpcheck.BestOfThree, shared cache":        isRight, // once cut out, it has a new cache for each call
	"lessoncheck.BestMoves, test":              isRight,
	"dpcheck.CountPaths, counts in 32 bits":    hasALongInput,
	"lessoncheck.FewestJumps, test 3":          hasALongInput,
	"written.23":                               regexp.MustCompile(`is not written yet`),
	"written.25":                               regexp.MustCompile(`To see the position before its last move`),
}

// The reasons, as a failure gives them.
var (
	isRight       = regexp.MustCompile(`^✓`)
	hasALongInput = regexp.MustCompile(`call: .{100,} … `)
)

// writtenAnswers returns those in testdata, which has the ones that the tests of grading use too.
func writtenAnswers(t *testing.T) (all []answer) {
	for i, text := range strings.Split(contentOf(t, "testdata/trace/answers.go"), "\n// check: ")[1:] {
		check, code, _ := strings.Cut(text, "\n")
		all = append(all, answer{fmt.Sprint("written.", i+1), code, check})
	}
	return all
}

// TestOfferedTrace runs each failing answer's check, and then the cell that the failure offers.
func TestOfferedTrace(t *testing.T) {
	t.Parallel()
	isSweep, checks := os.Getenv(everyOfferVariable) != "", []string{"./dpcheck"}
	if isSweep {
		checks = append(checks, "./alloccheck", "./lessoncheck", "./minimaxcheck")
	}
	byKernel := map[string][]answer{}
	for _, a := range append(loadChecks(t, checks...).answers(), writtenAnswers(t)...) {
		if group, _, _ := strings.Cut(a.name, "."); isSweep {
			byKernel[group] = append(byKernel[group], a)
		} else if slices.Contains(sampleOfAnswers, a.name) {
			byKernel["sample"] = append(byKernel["sample"], a)
		}
	}
	if !isSweep && len(byKernel["sample"]) != len(sampleOfAnswers) {
		t.Errorf("only %d answers of the sample were found", len(byKernel["sample"]))
	}
	for _, group := range slices.Sorted(maps.Keys(byKernel)) {
		t.Run(group, func(t *testing.T) {
			n, drawer := openTraced(t)
			for _, a := range byKernel[group] {
				t.Run(a.name, func(t *testing.T) { tryOffer(notebook{n.Session, t}, drawer, a) })
			}
		})
	}
}

func tryOffer(n notebook, drawer *textDrawer, a answer) {
	n.run("%reset")
	verdict := n.try(n.t.Context(), a.code+"\n"+a.check, nil).text
	_, offered, isOffered := strings.Cut(verdict, "paste this into a new cell:\n%%trace")
	isFormula := slices.ContainsFunc(formulas, func(name string) bool { return strings.Contains(a.check, "."+name+"(") })
	switch reason := noCell[a.name]; {
	case isOffered && reason == nil && !isFormula:
	case isOffered:
		n.t.Fatalf("want no cell, got:\n%s", verdict)
	case strings.Contains(verdict, "which is not allowed"): // it was never run
		n.t.Skip("it calls the library's solver")
	case reason != nil && reason.MatchString(verdict), isFormula && strings.Contains(verdict, "gives a wrong answer"):
		return
	default:
		n.t.Fatalf("no cell is offered:\n%s\n%s", verdict, a.code)
	}
	// Where a panic happened comes after the cell.
	offered, _, _ = strings.Cut("%%trace"+offered, "\nIn[")
	drawer.latest = nil
	shown := n.try(n.t.Context(), offered, nil).text
	if drawer.latest == nil || strings.Contains(shown, "could not be traced") {
		n.t.Fatalf("%s\ndraws nothing:\n%.1000s", offered, shown)
	}
	r := drawer.latest
	n.t.Logf("%.100q: %d calls, %d writes, incomplete: %t", offered, len(r.Calls), len(r.Writes), r.Incomplete)
	if fault := missingFrom(r, verdict); fault != "" {
		n.t.Errorf("%s\nThe picture does not show %s:\n%.1000s", verdict, fault, shown)
	}
}

var answerGot = regexp.MustCompile(`got:  (.*)`)

// missingFrom returns what a verdict is about if the record lacks it, and otherwise "".
func missingFrom(r *record.Record, verdict string) string {
	got := answerGot.FindStringSubmatch(verdict)[1]
	switch {
	case strings.Contains(verdict, "Every answer that it gave was right"):
		if r.Incomplete || !repeatsWork(r) {
			return "repeated work"
		}
	case strings.HasPrefix(got, "panic: "):
		if r.Ending != record.Panicked || !strings.HasSuffix(r.Failure, got[strings.LastIndex(got, ": ")+2:]) {
			return "the panic"
		}
	case strings.Contains(verdict, "does not finish"):
		solverGaveUp := strings.Contains(verdict, "gave up") && r.Incomplete
		if r.Ending != record.Stopped && r.Ending != record.Overflowed && !solverGaveUp {
			return "a run that does not end"
		}
	case r.Result == nil || !isSameValue(r.Result.Value, got):
		return "the wrong answer"
	case len(r.Calls) == 1 && len(r.Writes) == 0 && len(r.Calls[0].From) > 0:
		return "how the answer was worked out"
	}
	return ""
}

func repeatsWork(r *record.Record) bool {
	for i, call := range r.Calls[:max(len(r.Calls)-1, 0)] {
		if madeCalls := r.Calls[i+1].Parent == i; call.State != i && madeCalls {
			return true
		}
	}
	return false
}

var valueWords = regexp.MustCompile(`[\w.+∞−-]+:?`)

// isSameValue allows for a picture's rounding, infinities and cuts, and for a struct's field names.
func isSameValue(drawn, got string) bool {
	drawn, _, isCut := strings.Cut(strings.ReplaceAll(drawn, "nil", "[]"), "…") // as fmt writes a nil slice
	isName := func(word string) bool { return strings.HasSuffix(word, ":") }
	drawnWords, gotWords := valueWords.FindAllString(drawn, -1), slices.DeleteFunc(valueWords.FindAllString(got, -1), isName)
	if isCut {
		drawnWords = drawnWords[:len(drawnWords)-1]
		gotWords = gotWords[:min(len(gotWords), len(drawnWords))]
	}
	return slices.EqualFunc(drawnWords, gotWords, func(drawn, got string) bool {
		number, err := strconv.ParseFloat(got, 64)
		return drawn == got || err == nil && (drawn == record.Brief(number) || strings.HasSuffix(drawn, "∞") && math.Abs(number) > 9e8)
	})
}
