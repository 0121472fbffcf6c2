package dp

import (
	"fmt"
	"strings"
)

// DefaultTraceLimit is how many calls [Solver.Trace] records.
const DefaultTraceLimit = 10_000

// A Call is one call of a recurrence.
type Call[S comparable, V any] struct {
	State    S
	Value    V    // set if Returned
	Parent   int  // the caller's index in Trace.Calls, or -1 for the first call
	Depth    int  // 0 for the first call
	Hit      bool // answered from the cache
	Repeat   bool // an earlier call had the same state; every hit is a repeat
	Returned bool // false if Trace.Err ended the run first
}

// A Trace is the record of one run of a recurrence.
type Trace[S comparable, V any] struct {
	Calls  []Call[S, V] // in the order they began, up to the limit
	Value  V            // the answer, if Err is nil
	Stats  Stats        // of the whole run, however few calls were recorded
	Cached bool         // whether the solver came from Memo
	Err    error        // what Solve would return; Calls shows the way to it
}

// Trace solves a state and records the first [DefaultTraceLimit] calls. It
// starts from an empty cache, so it gives the same trace every time, and
// leaves the solver's own cache and counts alone.
func (s *Solver[S, V]) Trace(state S) *Trace[S, V] {
	return s.TraceUpTo(state, DefaultTraceLimit)
}

// TraceUpTo is [Solver.Trace] with a limit of the caller's choice. The limit
// bounds the memory, not the run, which goes on to the answer.
func (s *Solver[S, V]) TraceUpTo(state S, limit int) *Trace[S, V] {
	t := &Trace[S, V]{Cached: s.cached}
	run := newSolver(s.recurrence, s.cached)
	first := map[S]int{} // the earliest call of each state
	parent := -1
	untraced := run.solve
	run.solve = func(state S) V {
		index := len(t.Calls)
		if index >= limit {
			return untraced(state)
		}
		earlier, repeat := first[state]
		if !repeat {
			first[state] = index
		}
		cycle := repeat && !t.Calls[earlier].Returned
		t.Calls = append(t.Calls, Call[S, V]{
			State: state, Parent: parent, Depth: len(run.waiting),
			Repeat: repeat, Hit: repeat && s.cached && !cycle,
		})
		if cycle { // stop at once, so that the trace shows a single lap
			run.calls++
			run.giveUp(state)
		}
		parent = index
		value := untraced(state)
		call := &t.Calls[index]
		call.Value, call.Returned = value, true
		parent = call.Parent
		return value
	}
	t.Value, t.Err = run.Solve(state)
	t.Stats = run.Stats()
	return t
}

// String lists the first calls, indented by depth, and then the counts.
func (t *Trace[S, V]) String() string {
	const maxLines = 60
	var b strings.Builder
	shown := t.Calls[:min(len(t.Calls), maxLines)]
	for _, call := range shown {
		fmt.Fprintf(&b, "%s%v", strings.Repeat("  ", call.Depth), call.State)
		if call.Returned {
			fmt.Fprintf(&b, " = %v", call.Value)
		}
		switch {
		case call.Hit:
			b.WriteString(" (cache hit)")
		case call.Repeat:
			b.WriteString(" (again)")
		}
		b.WriteByte('\n')
	}
	if rest := t.Stats.Calls - len(shown); rest > 0 {
		fmt.Fprintf(&b, "… and %s\n", plural(rest, "more call"))
	}
	b.WriteString(t.Stats.String())
	if t.Err != nil {
		fmt.Fprintf(&b, "\nerror: %v", t.Err)
	}
	return b.String()
}
