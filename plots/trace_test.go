package plots

import (
	"encoding/json"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gamebook/gamebook/internal/record"
	"github.com/gamebook/gamebook/plots/internal/replay"
	"github.com/gamebook/gamebook/plots/traceplot"
)

func tracedSteps(t testing.TB, r *record.Record) *Stepper {
	t.Helper()
	_, s := traceOf(t, r)
	return s
}

func with(r *record.Record, change func(*record.Record)) *record.Record {
	change(r)
	return r
}

func brokenOff(ending record.Ending) *record.Record {
	return with(searched(4, false), func(r *record.Record) {
		r.Calls = r.Calls[:3]
		for i := range r.Calls {
			r.Calls[i].Returned, r.Calls[i].Origin = false, record.Origin{}
		}
		r.Ending, r.Failure, r.Result, r.Solution = ending, "index out of range", nil, nil
	})
}

func TestTraceSaysWhy(t *testing.T) {
	backwards := newRun("f", 3)
	early := backwards.read(1)
	early.Early = true
	backwards.writeBest([]option{{early, 1}}, 2)
	backwards.write(5, record.Origin{Unknown: true}, 1)

	overwritten := newRun("t", 2)
	overwritten.write(1, record.Origin{}, 0)
	overwritten.writeBest([]option{{overwritten.read(0), 1}}, 1)
	overwritten.writeBest([]option{{overwritten.read(1), 5}}, 0)

	for name, test := range map[string]struct {
		record *record.Record
		want   []string // in the words, a caption or the last frame
	}{
		"rod": {rodCutting(), []string{
			"The answer is best[7] = 18", "best[7] = 18, from best[1] + 17. 1 + 17 = 18.",
			"Also compared: best[0] + 17 = 17, best[2] + 10 = 15, best[3] + 9 = 17 and more.",
			"best[7] = 18 ← best[1] = 1 ← best[0] = 0", "best[3] + 5 = 13 (a tie)",
		}},
		"knapsack":    {knapsack(3, 50, false), []string{"K[3][50] = 210 ← K[2][20] = 90", "210"}},
		"rolled":      {knapsack(3, 50, true), []string{"K[50] = 210 ← K[20] = 90", "It was 150."}},
		"overwritten": {overwritten.finish(overwritten.read(1)), []string{"t[1] = 2 ← t[0] = 1", "not in the table now is not green"}},
		"tree":        {searched(4, false), []string{"9 calls for 5 states", "f(4) calls f(2) (seen before).", "f(4) = 3, from f(3) = 2. Also read: f(2) = 1."}},
		"memo":        {searched(4, true), []string{"1 cache hit", "which uses the cache and returns 1.", "It is stored in memo[4].", "memo", "f(4)"}},
		"order":       {&backwards.Record, []string{"f[2] read f[1] before it was filled", "Filled only later: f[1]", "Not all that it came from is known"}},
		"panic":       {brokenOff(record.Panicked), []string{"A panic after 3 calls", "(index out of range). It was in f(2).", "never returned"}},
		"overflow":    {brokenOff(record.Overflowed), []string{"is a base case missing?"}},
		"stop":        {brokenOff(record.Stopped), []string{"Stopped after 3 calls"}},
		"long":        {knapsack(30, 400, false), []string{"of 12,030 steps", "The stepper passes over", "of the 12,431 cells of K"}},
		"options": {with(rodCutting(), func(r *record.Record) {
			r.Options.Title, r.Notes = "A <rod>", []string{"Some were left out."}
			r.Tables[0].Axes[0].Name = "mask"
		}), []string{"A <rod>\nSome were left out.", "110"}},
	} {
		t.Run(name, func(t *testing.T) {
			picture, s := traceOf(t, test.record)
			last, _, err := s.Frame(s.Len() - 1)
			said := strings.Join(slices.Concat(stepperCaptions(t, s, nil), drawnTexts(t, last, err), []string{picture.String()}), "\n")
			for _, want := range test.want {
				if !strings.Contains(said, want) {
					t.Errorf("no %q in:\n%.3000s", want, said)
				}
			}
		})
	}
}

// Each value that lost gets a faint arrow, and only the winner a strong one.
func TestTraceArrows(t *testing.T) {
	s := tracedSteps(t, rodCutting())
	const strong, faint, solution = `stroke="#0072b2"`, `stroke-dasharray`, `stroke="#009e73"`
	for frame, want := range map[int]map[string]int{
		s.Len() - 2: {strong: 1, faint: 6, solution: 0},
		s.Len() - 1: {strong: 0, faint: 0, solution: 2},
	} {
		figure, _, _ := s.Frame(frame)
		for look, count := range want {
			curves := 0
			for line := range strings.Lines(figure.SVG()) { // a line holds the shapes of one style
				if strings.Contains(line, look) {
					curves += strings.Count(line, "Q")
				}
			}
			if curves != count {
				t.Errorf("frame %d has %d arrows with %s, want %d", frame, curves, look, count)
			}
		}
	}
}

func TestQuizGivesNothingAway(t *testing.T) {
	s := tracedSteps(t, with(rodCutting(), func(r *record.Record) { r.Options.Quiz = true }))
	f, caption, err := s.Frame(s.Len() - 3)
	if texts := drawnTexts(t, f, err); caption != "What will best[7] be?" || strings.Contains(strings.Join(texts, " "), "18") {
		t.Errorf("it asks %q over %q", caption, texts)
	}
}

func TestClassSizeStepperIsSmall(t *testing.T) {
	if size := len(tracedSteps(t, knapsack(3, 50, false)).HTML()); size > 80_000 {
		t.Errorf("a 4 × 51 knapsack takes %d bytes", size)
	}
}

// Whatever the shape of a table and the order of its writes, every option draws
// it within the page, and a step shows the value that it writes.
func TestTraceDrawsAnyTable(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	for i := range 40 {
		lengths := make([]int, 1+random.IntN(4))
		for j := range lengths {
			lengths[j] = 1 + random.IntN([]int{3, 20, 300}[random.IntN(3)])
		}
		r := newRun("t", lengths...)
		anywhere := func() (index []int) {
			for _, length := range lengths {
				index = append(index, random.IntN(length))
			}
			return index
		}
		var last []int
		for range 1 + random.IntN(60) {
			last = anywhere()
			r.writeBest([]option{{r.read(anywhere()...), random.IntN(5000)}, {r.read(anywhere()...), 0}}, last...)
		}
		r.finish(r.read(last...))
		r.Options = record.Options{Still: i%4 == 1, Graph: i%4 == 2, Quiz: i%4 == 3}
		_, s := traceOf(t, &r.Record)
		f, err := still(s.diagram)
		if s.Len() > 1 {
			f, _, err = s.Frame(s.Len() - 2)
		}
		if !slices.Contains(drawnTexts(t, f, err), r.Result.Value) || f.picture.Width > 900 || f.picture.Height > 800 {
			t.Errorf("%v with %+v: %v × %v, or %s is missing", lengths, r.Options, f.picture.Width, f.picture.Height, r.Result.Value)
		}
	}
}

func BenchmarkTrace(b *testing.B) {
	for name, r := range map[string]*record.Record{
		"rod": rodCutting(), "knapsack": knapsack(3, 50, false), "memo": searched(9, true),
		"2,000 calls": searched(15, false), "20,000 writes": knapsack(40, 500, false),
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				b.ReportMetric(float64(len(tracedSteps(b, r).HTML())), "bytes")
			}
		})
	}
}

// traceOf draws a record as the kernel asks for it, and also as a stepper, whose frames can be looked at.
func traceOf(t testing.TB, r *record.Record) (traceplot.Picture, *Stepper) {
	t.Helper()
	encoded, err := json.Marshal(r)
	if err != nil {
		t.Fatal(err)
	}
	shown, err := traceplot.Draw(encoded)
	if err != nil {
		t.Fatal(err)
	}
	var decoded record.Record
	if err := json.Unmarshal(encoded, &decoded); err != nil {
		t.Fatal(err)
	}
	d, err := replay.Draw(&decoded)
	if err != nil {
		t.Fatal(err)
	}
	return shown, &Stepper{diagram: d, html: shown.HTML()}
}
