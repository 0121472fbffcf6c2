package infer

import (
	"cmp"
	"hash/maphash"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/gamebook/gamebook/kernel/internal/trace/history"
)

// A question is what a call is asked.
type question struct {
	function            *history.Function
	arguments, captured string
}

func questionOf(c *call, varies []bool) question {
	q := question{function: c.Function, captured: c.Captured}
	for i, arg := range c.Arguments {
		// Two slices with the same elements are the same argument, if all of those are known.
		if arg.Kind == reflect.Slice && varies[i] && !strings.HasSuffix(arg.Text, "…") {
			q.arguments += strconv.Quote(arg.Text)
		} else if arg.Kind != reflect.Func {
			q.arguments += strconv.Quote(arg.Identity)
		}
	}
	return q
}

// findRepeats marks the cells that hold calls' values, the calls that a cache answered, and
// those that repeat another. A repeat has the same question and result, and finds all but the
// caches as they were then.
func (s *analysis) findRepeats(asked func(*call) question) {
	type state struct {
		question
		epoch  int
		tables uint64
	}
	calls, isCache := s.record.Calls, map[*table]bool{}
	for i, w := range s.writes {
		if c := w.Call.InTree(); c != nil && s.stores(c, w) {
			calls[s.callNumber[c]].Stored, isCache[s.tableOf[w.Cell]] = i, true
		}
	}
	madeCalls := func(i int) bool { return calls[i].Omitted > 0 || i+1 < len(calls) && calls[i+1].Parent == i }
	firstAsked, firstIn, tablesAt := map[question]*call{}, map[state]int{}, s.hasher(isCache)
	for i, c := range s.calls {
		key := state{asked(c), c.Epoch, tablesAt(c.Began)}
		firstAsked[key.question] = cmp.Or(firstAsked[key.question], c)
		first, seen := firstIn[key]
		didTheSame := sameResult(c, s.calls[first]) && madeCalls(i) == madeCalls(first)
		// The nil children of a tree are no repeats, though they are equal.
		if !seen || c.Returned && s.calls[first].Returned && (!didTheSame || slices.ContainsFunc(c.Arguments, isNil)) {
			first, firstIn[key] = i, i
		}
		if storer := s.storerOf(c, firstAsked[key.question]); storer != nil && !madeCalls(i) {
			by := s.callNumber[storer]
			calls[i].Hit, calls[i].StoredBy, calls[i].Stored = true, by, calls[by].Stored
			if asked(storer) == key.question {
				first = calls[by].State
			}
		}
		calls[i].State = first
	}
}

func isNil(arg history.Argument) bool { return arg.Kind == reflect.Pointer && arg.Identity == "nil" }

func sameResult(x, y *call) bool { return x.Result().Value.Text == y.Result().Value.Text }

// hasher returns a function that hashes what the tables, other than caches, held at some
// time. It must be given times in order.
func (s *analysis) hasher(isCache map[*table]bool) func(time int) uint64 {
	type content struct{ cell, text string } // by name, as each call may have a copy of the board
	seed, writes, hash := maphash.MakeSeed(), s.writes, uint64(0)
	return func(time int) uint64 {
		for ; len(writes) > 0 && writes[0].Time < time; writes = writes[1:] {
			if w, t := writes[0], s.tableOf[writes[0].Cell]; !isCache[t] {
				name, old := t.nameOf(w.Cell, ""), valueAt(w.Cell, w.Time).Text
				hash ^= maphash.Comparable(seed, content{name, old}) ^ maphash.Comparable(seed, content{name, w.New.Text})
			}
		}
		return hash
	}
}

// stores reports whether a call's write holds the value that it returned, and not just an equal
// one: "seen[n] = true" is followed by more tests or calls, and "memo[n] = true" by the return.
func (s *analysis) stores(c *call, w *write) bool {
	result := c.Result()
	if !c.Returned || w.Appended || w.New.Text != result.Value.Text || s.inPosition(w.Cell) {
		return false
	}
	o, written := s.originOf(result), s.steps[w]
	areConstants := (o.tested || len(o.from) == 0) && (written.tested || len(written.from) == 0)
	isAlike := areConstants || slices.EqualFunc(o.from, written.from, sameSource)
	return isAlike && w.Time > c.Tested || s.holderOf(result) == w || len(o.from) == 1 && o.from[0].write == w
}

// storerOf returns the earlier call whose value c found and returned, or nil. first is
// the earliest with the same question.
func (s *analysis) storerOf(c, first *call) *call {
	o := s.originOf(c.Result())
	if c.Repeats != nil || len(o.from) == 0 || o.tested {
		return c.Repeats
	}
	gaveIt := func(other *call) bool {
		return other != nil && other.Returned && other.Ended < c.Began && sameResult(c, other)
	}
	if w := o.from[0].write; w != nil && gaveIt(w.Call.InTree()) && s.stores(w.Call.InTree(), w) {
		first = w.Call.InTree()
	}
	// Its caller may have stored it. One that was kept in a field is known only by the calls that it came from.
	isOthers := func(x *ref) bool {
		if x.write != nil {
			return x.write.Time < first.Began || s.inPosition(x.cell)
		}
		return x.call == nil || x.call.Began < first.Began || x.call.Began > first.Ended
	}
	if !gaveIt(first) || slices.ContainsFunc(o.from, isOthers) {
		return nil
	}
	return first
}
