package infer

import (
	"hash/maphash"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/gamebook/gamebook/internal/record"
	"github.com/gamebook/gamebook/kernel/internal/trace/history"
)

// varying reports which parameters tell one of some calls from another: those whose value
// varies, and a slice that stays the same while a search changes what it holds.
func (s *analysis) varying(calls []*call) []bool {
	varies := make([]bool, len(calls[0].Arguments))
	for _, c := range calls {
		for i, arg := range c.Arguments {
			first := calls[0].Arguments[i]
			differs := arg.Identity != first.Identity || arg.Text != first.Text && s.positions[arg.Row]
			varies[i] = varies[i] || differs && arg.Kind != reflect.Func && arg.Kind != reflect.Map
		}
	}
	if !slices.Contains(varies, true) { // a single call, or one that repeats for ever
		for i, arg := range calls[0].Arguments {
			varies[i] = arg.Kind != reflect.Func && arg.Kind != reflect.Map
		}
	}
	return varies
}

// kindsOf is the same for functions that are labelled alike. Otherwise minValue(n, alpha)
// could stand beside maxValue(n, beta).
func kindsOf(c *call) (kinds string) {
	for _, arg := range c.Arguments {
		kinds += arg.Kind.String() + " "
	}
	return kinds
}

// A state is all that two calls must share for one to repeat the other.
type state struct {
	function            *history.Function
	arguments, captured string
	position            uint64 // a hash of what a search has changed and not yet changed back
}

func (s *analysis) addCalls() {
	alike, shownOf := map[string][]*call{}, map[string][]bool{}
	for _, c := range s.calls {
		alike[kindsOf(c)] = append(alike[kindsOf(c)], c)
	}
	for kinds, calls := range alike {
		shownOf[kinds] = s.varying(calls)
	}
	firstOf, positionAt := map[state]int{}, s.positionHasher()
	for i, c := range s.calls {
		key := state{function: c.Function, captured: c.Captured, position: positionAt(c.Began)}
		var shown []history.Value
		for j, varies := range shownOf[kindsOf(c)] {
			arg := c.Arguments[j]
			if varies {
				shown = append(shown, arg.Value)
			}
			// Two slices with the same elements are the same state, if all of those are known.
			if arg.Kind == reflect.Slice && varies && !strings.HasSuffix(arg.Text, "…") {
				key.arguments += strconv.Quote(arg.Text)
			} else if arg.Kind != reflect.Func {
				key.arguments += strconv.Quote(arg.Identity)
			}
		}
		// A different result shows that something else had changed. The nil children of a
		// tree are no repeats, though they are equal.
		args := history.Join("", ", ", "", shown)
		first, seen := firstOf[key]
		if !seen || c.Returned && s.calls[first].Returned && (args.Text == "nil" || !sameResult(c, s.calls[first])) {
			first, firstOf[key] = i, i
		}
		s.record.Calls = append(s.record.Calls, record.Call{
			Func: c.Function.Name, Args: s.spell(args), FullArgs: args.Text, State: first,
			Parent: s.callNumber[c.Parent.InTree()], Returned: c.Returned, Omitted: c.Omitted,
			Stored: record.None, Began: c.Began, CalledAt: s.siteOf(c.Parent, c.CalledAt),
		})
	}
	for i, c := range s.calls {
		if exported, result := &s.record.Calls[i], c.Result(); c.Returned {
			exported.Value, exported.FullValue = s.spell(result.Value), result.Value.Text
			exported.Ended = max(c.Ended, c.Began+1)
			exported.Origin = s.explain(s.originOf(result), result, nil)
			exported.Site = s.siteOf(c, c.ReturnedAt)
		}
	}
}

func sameResult(x, y *call) bool { return x.Result().Value.Text == y.Result().Value.Text }

// positionHasher returns a function that must be given times in order.
func (s *analysis) positionHasher() func(time int) uint64 {
	type content struct{ cell, text string } // by name, as each call may have a copy of the board
	seed, writes, hash := maphash.MakeSeed(), s.writes, uint64(0)
	return func(time int) uint64 {
		for ; len(writes) > 0 && writes[0].Time < time; writes = writes[1:] {
			if w := writes[0]; s.inPosition(w.Cell) && !w.Appended {
				name := s.tableOf[w.Cell].nameOf(w.Cell)
				hash ^= maphash.Comparable(seed, content{name, w.Old.Text}) ^ maphash.Comparable(seed, content{name, w.New.Text})
			}
		}
		return hash
	}
}

func (s *analysis) labelOf(c *call) string {
	exported := s.record.Calls[s.callNumber[c]]
	return exported.Func + "(" + exported.Args + ")"
}

// findHits marks the cells that hold calls' values, and the calls that a cache answered.
func (s *analysis) findHits() {
	calls := s.record.Calls
	for i, w := range s.writes {
		if c := w.Call.InTree(); c != nil && s.stores(c, w) {
			calls[s.callNumber[c]].Stored = i
		}
	}
	for i, c := range s.calls {
		madeCalls := c.Omitted > 0 || i+1 < len(calls) && calls[i+1].Parent == i
		if first := s.storerOf(c, calls[i].State); first != nil && !madeCalls {
			calls[i].Hit, calls[i].StoredBy, calls[i].Stored = true, s.callNumber[first], calls[s.callNumber[first]].Stored
			s.record.TotalHits++
		}
	}
}

// stores reports whether a call's write holds the value that it returned, and not just an equal
// one: "seen[n] = true" is followed by more tests or calls, and "memo[n] = true" by the return.
func (s *analysis) stores(c *call, w *write) bool {
	result := c.Result()
	if !c.Returned || w.Declined || w.Appended || w.New.Text != result.Value.Text || s.inPosition(w.Cell) {
		return false
	}
	from := s.originOf(result).from
	return w.Time > c.Tested || s.holderOf(result) == w || len(from) == 1 && from[0].write == w
}

// storerOf returns the earlier call whose value c found and returned, or nil.
func (s *analysis) storerOf(c *call, state int) *call {
	o := s.originOf(c.Result())
	if c.Repeats != nil || len(o.from) == 0 || o.tested {
		return c.Repeats
	}
	// A value that was kept in a field or a variable is known only by the calls that it came from.
	first := s.calls[state]
	if w := o.from[0].write; w != nil {
		first = w.Call.InTree()
	}
	isOthers := func(x *ref) bool {
		if x.write != nil {
			return x.write.Call.InTree() != first
		}
		return x.call == nil || x.call.Began < first.Began || x.call.Began > first.Ended
	}
	wasOver := first != nil && first.Returned && first.Ended < c.Began
	if !wasOver || !sameResult(c, first) || slices.ContainsFunc(o.from, isOthers) {
		return nil
	}
	return first
}
