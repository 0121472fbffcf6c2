package dp_test

import (
	"errors"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/gamebook/gamebook/lib/dp"
)

var solvers = map[string]func(dp.Recurrence[int, int]) *dp.Solver[int, int]{
	"naive": dp.Naive[int, int],
	"memo":  dp.Memo[int, int],
}

// A graph lists the states that each state needs. Its recurrence counts the
// calls that plain recursion makes.
type graph [][]int

func (g graph) recurrence(solve func(int) int, state int) int {
	calls := 1
	for _, next := range g[state] {
		calls += solve(next)
	}
	return calls
}

// explore walks the graph from state 0 with no help from the package.
func (g graph) explore() (calls, states, edges int, cyclic bool) {
	seen := map[int]bool{}
	var walk func(path []int)
	walk = func(path []int) {
		state := path[len(path)-1]
		calls++
		if !seen[state] {
			seen[state] = true
			edges += len(g[state])
		}
		for _, next := range g[state] {
			if cyclic = cyclic || slices.Contains(path, next); !cyclic {
				walk(append(path, next))
			}
		}
	}
	walk([]int{0})
	return calls, len(seen), edges, cyclic
}

func randomGraph(rng *rand.Rand) graph {
	g := make(graph, 1+rng.IntN(12))
	for from := range g {
		for to := range g {
			if to > from && rng.IntN(3) == 0 || rng.IntN(60) == 0 {
				g[from] = append(g[from], to)
			}
		}
	}
	return g
}

func TestRandomGraphs(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	cycles := 0
	for range 2000 {
		g := randomGraph(rng)
		calls, states, edges, cyclic := g.explore()
		want := map[string]dp.Stats{
			"naive": {Calls: calls, States: states},
			"memo":  {Calls: edges + 1, Hits: edges + 1 - states, States: states},
		}
		for name, newSolver := range solvers {
			solver := newSolver(g.recurrence)
			value, err := solver.Solve(0)
			trace := solver.Trace(0)
			if cyclic {
				cycles++
				checkCycle(t, g, err)
				checkCycle(t, g, trace.Err)
				if last := trace.Calls[len(trace.Calls)-1]; !last.Repeat || last.Hit || last.Returned {
					t.Fatalf("%s on %v: the trace ends with %+v, not with the call that closes the cycle", name, g, last)
				}
				continue
			}
			if err != nil || value != calls || solver.Stats() != want[name] {
				t.Fatalf("%s on %v = %d, %v with %v; want %d with %v", name, g, value, err, solver.Stats(), calls, want[name])
			}
			if trace.Value != calls || trace.Stats != want[name] {
				t.Fatalf("%s on %v: traced %d with %v; want %d with %v", name, g, trace.Value, trace.Stats, calls, want[name])
			}
			checkTrace(t, g, trace)
		}
	}
	if cycles < 100 {
		t.Errorf("only %d runs met a cycle", cycles)
	}
}

func checkCycle(t *testing.T, g graph, err error) {
	t.Helper()
	found, ok := errors.AsType[*dp.CycleError[int]](err)
	if !ok {
		t.Fatalf("%v: got %v, want a cycle", g, err)
	}
	lap := found.Cycle[1:]
	if found.Cycle[0] != lap[len(lap)-1] || len(slices.Compact(slices.Sorted(slices.Values(lap)))) != len(lap) {
		t.Fatalf("%v: %v is not a single lap", g, found.Cycle)
	}
	for i, next := range lap {
		if !slices.Contains(g[found.Cycle[i]], next) {
			t.Fatalf("%v: %v leaves the graph", g, found.Cycle)
		}
	}
}

func checkTrace(t *testing.T, g graph, trace *dp.Trace[int, int]) {
	t.Helper()
	children := make([][]int, len(trace.Calls))
	for _, call := range trace.Calls[1:] {
		children[call.Parent] = append(children[call.Parent], call.State)
		if call.Depth != trace.Calls[call.Parent].Depth+1 {
			t.Fatalf("%v: %+v has the wrong depth", g, call)
		}
	}
	seen := map[int]bool{}
	for i, call := range trace.Calls {
		want := g[call.State]
		if call.Hit {
			want = nil
		}
		if !slices.Equal(children[i], want) || !trace.Cached && call.Below != call.Value-1 || call.Repeat != seen[call.State] || call.Hit != (call.Repeat && trace.Cached) {
			t.Fatalf("%v: call %+v has children %v", g, call, children[i])
		}
		seen[call.State] = true
	}
}

func TestTraceLimitKeepsTheTopOfTheTree(t *testing.T) {
	whole := dp.Naive(fibonacci).Trace(12)
	// describe lists calls level by level, each with its caller's state.
	describe := func(calls []dp.Call[int, int]) []dp.Call[int, int] {
		list := slices.Clone(calls)
		for i := range list {
			list[i].Parent = calls[max(list[i].Parent, 0)].State
		}
		slices.SortStableFunc(list, func(a, b dp.Call[int, int]) int { return a.Depth - b.Depth })
		return list
	}
	for _, limit := range []int{-1, 0, 1, 2, 7, 100, 464} {
		cut := dp.Naive(fibonacci).TraceUpTo(12, limit)
		if !slices.Equal(describe(cut.Calls), describe(whole.Calls)[:max(limit, 0)]) || cut.Value != 144 || cut.Stats != whole.Stats {
			t.Errorf("limit %d: got %v", limit, cut)
		}
	}
	if text := whole.String(); !strings.Contains(text, "… and 405 more calls") {
		t.Errorf("a long trace prints as\n%s", text)
	}
}

func TestMissingBaseCase(t *testing.T) {
	for name, newSolver := range solvers {
		_, err := newSolver(func(solve func(int) int, n int) int { return solve(n - 1) }).Solve(2)
		if !errors.Is(err, dp.ErrTooDeep) || !strings.Contains(err.Error(), "(2 → 1 → 0 → -1 → -2 → -3 → -4 → -5 → … → ") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestSolverOutlivesPanicAndGoexit(t *testing.T) {
	for name, leave := range map[string]func(){"panic": func() { panic("mine") }, "Goexit": runtime.Goexit} {
		solver := dp.Memo(func(solve func(int) int, n int) int {
			if n == 0 && leave != nil {
				leave()
			}
			return fibonacci(solve, n)
		})
		recovered := make(chan any)
		go func() {
			defer func() { recovered <- recover() }()
			_, err := solver.Solve(10)
			t.Errorf("%s: Solve returned %v", name, err)
		}()
		if r := <-recovered; (r == "mine") != (name == "panic") {
			t.Errorf("%s: recovered %v", name, r)
		}
		leave = nil
		if got, err := solver.Solve(10); got != 55 || err != nil {
			t.Errorf("after %s: got %d, %v", name, got, err)
		}
	}
}

func TestNoRecurrence(t *testing.T) {
	if _, err := dp.Memo[int, int](nil).Solve(1); err == nil {
		t.Error("a nil recurrence gave no error")
	}
}
