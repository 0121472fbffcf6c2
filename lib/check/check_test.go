package check

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

func sum(values []int) (total int) {
	for _, v := range values {
		total += v
	}
	return total
}

var sumProblem = Problem[[]int, int]{
	Name:   "sum",
	Input:  func(d *Draw) []int { return d.Ints(d.Int(0, 12), -50, 50) },
	Large:  func(d *Draw) []int { return d.Ints(d.Int(100, 200), -50, 50) },
	Oracle: sum,
	Limit:  100 * time.Millisecond,
}

func mustFail(t *testing.T, err error, verdict Verdict, call string) Failure {
	t.Helper()
	failure, ok := errors.AsType[*Failure](err)
	if !ok || failure.Verdict != verdict || !strings.HasPrefix(failure.Call, call) {
		t.Fatalf("got %v\nwant %q on %s", err, verdict, call)
	}
	return *failure
}

// A fakeKernel stops goroutines as the kernel does: poll stands for the test
// that it puts at the head of every loop and function.
type fakeKernel struct {
	stopped atomic.Pointer[atomic.Bool]
	stops   atomic.Int32
}

func (k *fakeKernel) context(ctx context.Context) context.Context {
	return context.WithValue(ctx, struct{ GoroutineStopper bool }{}, func() (stop func()) {
		flag := new(atomic.Bool)
		k.stopped.Store(flag)
		return func() { k.stops.Add(1); flag.Store(true) }
	})
}

func (k *fakeKernel) poll() {
	if k.stopped.Load().Load() {
		runtime.Goexit()
	}
}

func (k *fakeKernel) spin() {
	for {
		k.poll()
	}
}

func atDepth(depth int, f func()) {
	if depth == 0 {
		f()
		return
	}
	atDepth(depth-1, f)
}

func TestSmallestFailingInput(t *testing.T) {
	p := sumProblem
	p.Limit = 0
	for want, isWrong := range map[string]func([]int) bool{
		"sum([]int{})":                    func(v []int) bool { return len(v)%5 == 0 },
		"sum([]int{41})":                  func(v []int) bool { return len(v) > 0 && slices.Max(v) > 40 },
		"sum([]int{-37})":                 func(v []int) bool { return slices.Contains(v, -37) },
		"sum([]int{0, 0, 0, -20})":        func(v []int) bool { return len(v) > 3 && v[len(v)-1] <= -20 },
		"sum([]int{21, 21})":              func(v []int) bool { return len(v) > 1 && slices.Max(v) > 20 && count(v, slices.Max(v)) > 1 },
		"sum([]int{0, 0, 0, 0, 0, 0, 0, ": func(v []int) bool { return len(v) > 64 },
	} {
		_, err := p.Run(t.Context(), func(v []int) int {
			defer clear(v) // a function that spoils its input must not spoil the report
			if isWrong(v) {
				return sum(v) + 1
			}
			return sum(v)
		})
		mustFail(t, err, Wrong, want)
	}
}

func count(values []int, v int) int {
	return len(values) - len(slices.DeleteFunc(slices.Clone(values), func(w int) bool { return w == v }))
}

func TestVerdicts(t *testing.T) {
	var kernel fakeKernel
	release := make(chan struct{})
	defer close(release)
	for _, test := range []struct {
		verdict Verdict
		text    string
		from    int  // the length at which the function goes wrong
		stopped bool // stopping is slow, so only a call that has not ended is stopped
		act     func()
	}{
		{NotWritten, "sum is not written yet", 0, false, func() { panic("not written yet") }},
		{Panicked, "got:  panic: runtime error: index out of range", 2, false, func() { _ = make([]int, kernel.stops.Load())[1<<30] }},
		{Endless, "every loop", 1, true, kernel.spin},
		{Endless, "base case missing", 1, false, func() { atDepth(2*deepStack, runtime.Goexit) }},
		{Endless, "base case missing", 0, true, func() { atDepth(2*deepStack, kernel.spin) }},
		{Endless, "goroutine was ended", 1, false, runtime.Goexit},
		{Endless, "waiting on a channel", 0, true, func() { <-release }},
		{TooSlow, "sum is right, but exponential: where is the cache?", 13, true, kernel.spin},
		{TooSlow, "recurses too deeply", 13, false, func() { atDepth(2*deepStack, runtime.Goexit) }},
	} {
		p := sumProblem
		if test.verdict == TooSlow {
			p.Limit *= 5
		} else if strings.Contains(test.text, "waiting") {
			p.Limit /= 2
		}
		_, err := p.Run(kernel.context(t.Context()), func(v []int) int {
			if len(v) >= test.from {
				test.act()
			}
			return sum(v)
		})
		call := "sum([]int{"
		if test.verdict != TooSlow {
			call = fmt.Sprintf("sum(%#v)", make([]int, test.from))
		}
		if failure := mustFail(t, err, test.verdict, call); !strings.Contains(failure.Error(), test.text) {
			t.Errorf("got %v\nwant %q in it", failure, test.text)
		}
		if stopped := kernel.stops.Swap(0) > 0; stopped != test.stopped {
			t.Errorf("%s: stopped a goroutine: %v, want %v", test.text, stopped, test.stopped)
		}
	}
}

func TestEndlessAllocation(t *testing.T) {
	var kernel fakeKernel
	size := 2*heapBytes() + 16<<20
	result := guard(kernel.context(t.Context()), allowance{2 * time.Second, 1 << 20}, func() {
		hoard := make([]byte, size)
		defer runtime.KeepAlive(hoard)
		kernel.spin()
	})
	if result.ending != ranOutOfMemory {
		t.Errorf("got %+v", result)
	}
}

// On a crowded machine a function spends most of its time waiting for a turn.
func TestWaitingIsNotComputing(t *testing.T) {
	const limit = 100 * time.Millisecond
	if result := guard(t.Context(), allowance{limit, maxGrowth}, func() { time.Sleep(3 * limit) }); result.ending != returned {
		t.Errorf("got %+v", result)
	}
}

func TestManySlowCallsEndTheCheck(t *testing.T) {
	_, err := sumProblem.Run(t.Context(), func(v []int) int {
		for start := processorTime(); processorTime()-start < sumProblem.Limit/10; {
			runtime.Gosched()
		}
		return sum(v)
	})
	mustFail(t, err, TooSlow, "sum(")
}

func TestCancelOutsideTheKernel(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	_, err := sumProblem.Run(ctx, func([]int) int {
		cancel()
		<-t.Context().Done()
		return 0
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestHintNeedsMoreThanACoincidence(t *testing.T) {
	p := Problem[int, bool]{
		Input:    func(d *Draw) int { return d.Int(0, 20) },
		Oracle:   func(n int) bool { return n%3 != 0 },
		Mistakes: []Mistake[int, bool]{{Like: func(n int) bool { return n%3 == 0 }, Hint: "inverted"}},
		Hint:     func(n int, _, _ bool) string { return fmt.Sprint("try ", n) },
	}
	for want, f := range map[string]func(int) bool{
		"inverted": func(n int) bool { return n/3*3 == n },
		"try 0":    func(n int) bool { return n%2 == 0 },
	} {
		if _, err := p.Run(t.Context(), f); mustFail(t, err, Wrong, "f(0)").Hint != want {
			t.Errorf("got %v, want the hint %q", err, want)
		}
	}
}

func TestAcceptThatPanicsRejects(t *testing.T) {
	p := sumProblem
	p.Accept = func(v []int, got, _ int) bool { return v[got] == 0 }
	_, err := p.Run(t.Context(), sum)
	mustFail(t, err, Wrong, "sum([]int{})")
}

func TestIncompleteProblem(t *testing.T) {
	if _, err := (Problem[int, int]{}).Run(t.Context(), nil); err == nil {
		t.Error("no error")
	}
}

func TestSmallestListsEachInputOnce(t *testing.T) {
	g := generator(func(d *Draw) boxed { return fmt.Sprint(d.Word(d.Int(0, 3), "aé"), d.Int(-1, 3)) })
	seen, weight := map[boxed]bool{}, uint(0)
	for c := range g.smallest(1000) {
		total := uint(0)
		for _, rank := range c {
			total += rank
		}
		if seen[g.build(c)] || total < weight {
			t.Fatalf("%q is repeated or out of order", g.build(c))
		}
		seen[g.build(c)], weight = true, total
	}
	if want := (1 + 2 + 4 + 8) * 5; len(seen) != want {
		t.Errorf("got %d inputs, want %d", len(seen), want)
	}
}

func TestIntOrder(t *testing.T) {
	for bounds, want := range map[[2]int][]int{
		{-1, 3}: {0, 1, -1, 2, 3}, {-3, 1}: {0, 1, -1, -2, -3}, {4, 6}: {4, 5, 6}, {-6, -4}: {-4, -5, -6},
		{math.MinInt, math.MaxInt}: {0, 1, -1, 2, -2},
	} {
		g := generator(func(d *Draw) boxed { return d.Int(bounds[0], bounds[1]) })
		var got []int
		for c := range g.smallest(5) {
			got = append(got, g.build(c).(int))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%v: got %v, want %v", bounds, got, want)
		}
		for c := range g.random(usualSeed, 50) {
			if n := g.build(c).(int); n < bounds[0] || n > bounds[1] {
				t.Errorf("%v: drew %d", bounds, n)
			}
		}
	}
}

func TestSameAnswer(t *testing.T) {
	type pair struct {
		p     float64
		moves []int
	}
	for _, test := range []struct {
		a, b any
		want bool
	}{
		{pair{0.3, nil}, pair{0.3 + 1e-12, []int{}}, true},
		{pair{0.3, []int{1}}, pair{0.3, []int{2}}, false},
		{0.3, 0.3001, false},
		{math.NaN(), 0.3, false},
		{math.Inf(1), 0.3, false},
		{new(big.Rat), big.NewRat(0, 5), true},
		{big.NewRat(1, 3), (*big.Rat)(nil), false},
		{(*big.Rat)(nil), big.NewRat(1, 3), false},
		{map[int]int{1: 0}, map[int]int{2: 0}, false},
		{nil, 0, false},
	} {
		if got := sameAnswer(test.a, test.b); got != test.want {
			t.Errorf("sameAnswer(%v, %v) = %v", test.a, test.b, got)
		}
	}
}

func TestCornersOfTheWideRangeAreTried(t *testing.T) {
	p := Problem[[2]int, bool]{
		Input:  func(d *Draw) [2]int { return [2]int{d.Int(0, 3), d.Int(1, 3)} },
		Wide:   func(d *Draw) [2]int { return [2]int{d.Int(0, 1e9), d.Int(1, 1e9)} },
		Oracle: func([2]int) bool { return true },
	}
	_, err := p.Run(t.Context(), func(in [2]int) bool { return in != [2]int{1e9, 1} })
	mustFail(t, err, Wrong, "f([2]int{1000000000, 1})")
}

func TestSeedChangesTheRandomInputs(t *testing.T) {
	inputsFor := func(seed string) (inputs []int) {
		t.Setenv("GAMEBOOK_CHECK_SEED", seed)
		p := Problem[int, int]{Input: func(d *Draw) int { return d.Int(0, 1e9) }, Oracle: func(int) int { return 0 }}
		if _, err := p.Run(t.Context(), func(n int) int { inputs = append(inputs, n); return 0 }); err != nil {
			t.Fatal(err)
		}
		return inputs
	}
	if first := inputsFor("7"); !slices.Equal(first, inputsFor("7")) || slices.Equal(first, inputsFor("8")) {
		t.Error("a seed must repeat its inputs, and another seed must not")
	}
}

func TestExamplesStandInForTheOracle(t *testing.T) {
	type private struct{ total int } // which JSON cannot carry
	p := Problem[[]int, private]{Name: "sum", Input: sumProblem.Input, Large: sumProblem.Large, Oracle: func(v []int) private { return private{sum(v)} }}
	q := sumProblem
	var errP, errQ error
	p.Examples, errP = p.SaveExamples()
	q.Examples, errQ = q.SaveExamples()
	if err := errors.Join(errP, errQ); err != nil {
		t.Fatal(err)
	}
	p.Oracle, q.Oracle = nil, nil
	for limit, wantFailure := range map[int]string{1000: "", 50: "sum([]int{", 1: "sum([]int{0, "} {
		capped := func(v []int) int { return sum(v[:min(len(v), limit)]) }
		_, errP = p.Run(t.Context(), func(v []int) private { return private{capped(v)} })
		_, errQ = q.Run(t.Context(), capped)
		for _, err := range []error{errP, errQ} {
			if wantFailure != "" {
				mustFail(t, err, Wrong, wantFailure)
			} else if err != nil {
				t.Error(err)
			}
		}
	}
	q.Input = func(d *Draw) []int { return d.Ints(3, 0, 1) }
	if _, err := q.Run(t.Context(), sum); !errors.Is(err, errExamples) {
		t.Errorf("another check's examples: got %v", err)
	}
}

func FuzzExamples(f *testing.F) {
	saved, _ := sumProblem.SaveExamples()
	f.Add(saved)
	f.Fuzz(func(t *testing.T, examples string) {
		p := Problem[[]int, int]{Input: sumProblem.Input, Examples: examples}
		if passed, err := p.Run(t.Context(), sum); err == nil && passed.Cases == 0 {
			t.Error("passed with no input tried")
		}
	})
}

func TestPrintsAreShownForTheFailingInputOnly(t *testing.T) {
	var kernel fakeKernel
	var err error
	leaked := firstLinesPrinted(func() {
		_, err = sumProblem.Run(kernel.context(t.Context()), func(v []int) int {
			for range 20 {
				fmt.Println("given", v)
				println("and to standard error")
			}
			return len(v)
		})
	})
	const want = "On that input it printed:\n  given [0]\n  and to standard error\n"
	if text := fmt.Sprint(err); leaked != "" || !strings.Contains(text, want) || !strings.HasSuffix(text, "  …\n\nTo see what it does, paste this into a new cell:\n%%trace\nsum([]int{0})") {
		t.Errorf("printed %q, and failed with %v", leaked, err)
	}
}

func TestNoTraceIsOfferedForAFormula(t *testing.T) {
	var kernel fakeKernel
	formula := sumProblem
	formula.NoTrace = true
	_, err := formula.Run(kernel.context(t.Context()), func(v []int) int { return len(v) })
	if err == nil || strings.Contains(err.Error(), "%%trace") {
		t.Errorf("failed with %v", err)
	}
}

func TestBans(t *testing.T) {
	ctx := context.WithValue(t.Context(), libraryUsesKey, func(string) []string { return []string{"math/big.NewInt"} })
	for ban, applies := range map[string]bool{
		"big": true, "math/big": true, "big.NewInt": true, "math/big.NewInt": true, "math": false, "big.NewRat": false,
	} {
		p := sumProblem
		p.Banned = []string{"sort", ban}
		if _, err := p.Run(ctx, sum); strings.Contains(fmt.Sprint(err), "sum uses big.NewInt") != applies {
			t.Errorf("%s: got %v", ban, err)
		}
	}
}

func TestPracticeForgivesOnlyABlank(t *testing.T) {
	reminder, err := Practice(sumProblem.Run(t.Context(), func([]int) int { panic(blank) }))
	if err != nil || !strings.HasPrefix(reminder.String(), "Your turn: write sum") {
		t.Errorf("a blank: %v, %v", reminder, err)
	}
	_, err = Practice(sumProblem.Run(t.Context(), func([]int) int { return 1 }))
	mustFail(t, err, Wrong, "sum(")
}
