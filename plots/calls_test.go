package plots

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/gamebook/gamebook/lib/dp"
)

func fibonacci(fib func(int) int, n int) int {
	if n < 2 {
		return n
	}
	return fib(n-1) + fib(n-2)
}

// kingRoutes counts the ways to a corner by steps left, down or both.
func kingRoutes(routes func([2]int) int, at [2]int) int {
	x, y := at[0], at[1]
	if x == 0 || y == 0 {
		return 1
	}
	return routes([2]int{x - 1, y}) + routes([2]int{x - 1, y - 1}) + routes([2]int{x, y - 1})
}

func roundAndRound(solve func(int) int, n int) int { return solve(n%3 + 1) }

// wantPhrases checks a figure's text, whichever way its lines were wrapped.
func wantPhrases(t *testing.T, f *Figure, err error, phrases ...string) {
	t.Helper()
	texts := drawnTexts(t, f, err)
	for _, phrase := range phrases {
		if !strings.Contains(strings.ReplaceAll(f.picture.Title, "\n", " "), phrase) && !slices.Contains(texts, phrase) {
			t.Errorf("no %q in %q or among %q", phrase, f.picture.Title, texts)
		}
	}
}

func TestCallTree(t *testing.T) {
	fanOut := func(solve func(int) int, n int) (total int) {
		for i := range n {
			total += solve(-i)
		}
		return total
	}
	for name, test := range map[string]struct {
		trace   *dp.Trace[int, int]
		phrases []string
	}{
		"naive":   {dp.Naive(fibonacci).Trace(6), []string{"25 calls for 7 states: 18 wasted", "solved again"}},
		"memo":    {dp.Memo(fibonacci).Trace(6), []string{"11 calls for 7 states: the cache answers 4", "cache hit"}},
		"one":     {dp.Memo(fibonacci).Trace(0), []string{"1 call for 1 state"}},
		"wide":    {dp.Naive(fibonacci).Trace(22), []string{"57,313 calls", "Cut to the top 31 calls"}},
		"deep":    {dp.Memo(fibonacci).Trace(40), []string{"Cut to the top 27 calls"}},
		"fan out": {dp.Memo(fanOut).Trace(500), []string{"Cut to the top"}},
		"cycle":   {dp.Memo(roundAndRound).Trace(0), []string{"1 → 2 → 3 → 1", "closes the cycle"}},
	} {
		t.Run(name, func(t *testing.T) {
			f, err := CallTree(test.trace)
			wantPhrases(t, f, err, test.phrases...)
			// Every call is either a box or counted in one note.
			calls := strings.Count(f.SVG(), `Q`) / 8 // a box has four corners, and is filled and stroked
			for _, text := range drawnTexts(t, f, err) {
				if hidden, err := strconv.Atoi(strings.ReplaceAll(text, ",", "")); err == nil && text[0] == '+' {
					calls += hidden
				}
			}
			if calls != test.trace.Stats.Calls {
				t.Errorf("the tree accounts for %d calls of %d", calls, test.trace.Stats.Calls)
			}
		})
	}
}

func TestCallTreeInTwoDimensions(t *testing.T) {
	trace := dp.Memo(kingRoutes).Trace([2]int{3, 3})
	f, err := CallTree(trace)
	wantPhrases(t, f, err, "28 calls for 16 states", "3, 3", "63")
}

func TestCountedCallsAreThoseMade(t *testing.T) {
	for n := range 7 {
		state := [2]int{n, 4}
		naive, memo, err := countCalls(kingRoutes, state)
		if err != nil || int(naive) != dp.Naive(kingRoutes).Trace(state).Stats.Calls || memo != dp.Memo(kingRoutes).Trace(state).Stats.Calls {
			t.Errorf("%v: counted %v and %d, %v", state, naive, memo, err)
		}
	}
}

func TestCallGrowth(t *testing.T) {
	for maxN, want := range map[int]string{2: "saves nothing", 40: "turns 331,160,281 calls into 79", 300: "turns 7.2e+62 calls into 599"} {
		t.Run(strconv.Itoa(maxN), func(t *testing.T) {
			f, err := CallGrowth(fibonacci, maxN)
			wantPhrases(t, f, err, want)
		})
	}
}

func TestCallPlotsRefuseBadInput(t *testing.T) {
	second := func(_ *Figure, err error) error { return err }
	for want, err := range map[string]error{
		"no calls":     second(CallTree[int, int](nil)),
		"n = 1: the r": second(CallGrowth(roundAndRound, 5)),
		"from 2 to":    second(CallGrowth(fibonacci, math.MaxInt)),
		"nil function": second(CallGrowth[int](nil, 5)),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
