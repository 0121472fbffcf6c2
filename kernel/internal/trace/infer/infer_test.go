package infer

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/gamebook/gamebook/internal/record"
	"github.com/gamebook/gamebook/kernel/internal/trace/history"
)

// A script writes the history of a program with one table, t, as the recorder would.
type script struct {
	history.Run
	clock int
	call  *call
	pass  *history.Pass
}

func newScript(values ...int) *script {
	s := &script{call: &call{Function: &history.Function{}}}
	row := &history.Row{Name: "t", Len: len(values), KeyNames: []string{""}}
	for i, value := range values {
		key := history.KeyPart{Value: number(i), Identity: strconv.Itoa(i), IsWhole: true}
		s.Cells = append(s.Cells, &cell{Row: row, Key: []history.KeyPart{key}, First: new(number(value)), FirstZero: value == 0})
	}
	return s
}

func number(n int) history.Value {
	v := history.Value{Text: strconv.Itoa(n), Number: float64(n)}
	if max(n, -n) >= 1e9 {
		v.Long = []history.LongNumber{{To: len(v.Text), Number: v.Number}}
	}
	return v
}

func (s *script) tick() int {
	s.clock++
	return s.clock
}

func (s *script) constant(n int) *term { return &term{Value: number(n), Time: s.tick()} }

func (s *script) made(kind history.Kind, value history.Value, operands ...*term) *term {
	return &term{Kind: kind, Traced: slices.ContainsFunc(operands, (*term).IsTraced), Time: s.tick(), Value: value, Operands: operands}
}

func (s *script) read(i int) *term {
	c := s.Cells[i]
	t := s.made(history.Unwritten, *c.First, nil)
	if w := writeBefore(c, t.Time); w != nil {
		t = s.made(history.Loaded, w.New, &term{Kind: history.Written, Traced: true, Write: w, Operands: []*term{w.Origin}})
	}
	t.Traced, t.Cell, t.Symbol, t.Call, c.LastRead = true, c, fmt.Sprintf("t[%d]", i), s.call, t.Time
	return t
}

func (s *script) plus(x *term, n int) *term {
	sum := s.made(history.Operator, number(int(x.Value.Number)+n), x, s.constant(n))
	sum.Symbol = "+"
	return sum
}

func (s *script) max(x, y *term) *term {
	if y.Value.Number > x.Value.Number {
		x, y = y, x
	}
	choice := s.made(history.Chosen, x.Value, x)
	choice.Traced, choice.Others = true, []*term{y}
	return choice
}

func (s *script) write(i int, origin *term) {
	c := s.Cells[i]
	w := &write{Cell: c, Name: fmt.Sprintf("t[%d]", i), Container: "t", Indexes: []string{"i"}, Origin: origin, Call: s.call}
	w.Time, w.New, w.Pass = s.tick(), origin.Value, s.pass
	w.Old = valueAt(c, w.Time)
	s.Writes, c.Writes = append(s.Writes, w), append(c.Writes, w)
}

func (s *script) loop(variable string, count int, body func(i int)) {
	outer, start := s.pass, s.tick()
	for i := range count {
		s.pass = &history.Pass{Call: s.call, Loop: start, Number: i + 1, Variables: fmt.Sprint(variable, " = ", i), Outer: outer}
		body(i)
	}
	s.pass = outer
}

var recursive = &history.Function{Name: "f", Recursive: true}

// f makes a call of a recursive function.
func (s *script) f(argument int, captured string, body func() *term) *term {
	c := &call{Function: recursive, Parent: s.call, Began: s.tick(), Captured: captured, Returned: true}
	c.Arguments = []history.Argument{{Value: number(argument), Identity: strconv.Itoa(argument)}}
	s.call.Tested, s.Calls, s.call = c.Began, append(s.Calls, c), c
	c.Results = []*term{body()}
	c.Ended, s.call = s.tick(), c.Parent
	result := s.made(history.Called, c.Results[0].Value, c.Results[0])
	result.Traced, result.Call = true, c
	return result
}

func names(r *record.Record, refs []record.Ref) string {
	var all []string
	for _, ref := range refs {
		all = append(all, r.Name(ref))
	}
	return strings.Join(all, " ")
}

func chain() *script {
	s := newScript(1, 0, 0, 0)
	s.loop("i", 3, func(i int) { s.write(i+1, s.plus(s.read(i), 1)) })
	return s
}

func TestSolutionIsOnlyWhatTheResultCameFrom(t *testing.T) {
	for name, test := range map[string]struct {
		end            func(s *script)
		solution, walk string
	}{
		"a cell":    {func(s *script) { s.Result = s.read(2) }, "t[2] t[1] t[0]", ""},
		"no result": {func(*script) {}, "", ""},
		"printed":   {func(s *script) { s.Printed = []*term{s.read(1), s.constant(7)} }, "t[1] t[0]", ""},
		"a value that was also stored": {func(s *script) {
			s.Result = s.max(s.constant(0), s.Writes[2].Origin)
		}, "t[3] t[2] t[1] t[0]", ""},
		"an index that a comparison chose": {func(s *script) {
			s.Result = s.made(history.Guarded, number(1), s.constant(1))
			s.Result.Traced, s.Result.Others = true, []*term{s.made(history.Operator, history.Value{}, s.read(1), s.read(3))}
			s.Cells[3].PassedOver = s.tick()
		}, "", "t[1]"},
	} {
		s := chain()
		test.end(s)
		if r := Record(&s.Run); names(r, r.Solution) != test.solution || names(r, r.Walk) != test.walk {
			t.Errorf("%s: the solution is %q and the walk %q", name, names(r, r.Solution), names(r, r.Walk))
		}
	}
}

func TestTieIsJudgedWhereTheChoiceIsMade(t *testing.T) {
	s := newScript(3, 3, 2, 0, 0)
	s.write(3, s.max(s.read(0), s.read(1)))
	s.write(4, s.plus(s.max(s.read(0), s.read(2)), -1)) // which comes to what the loser was
	r := Record(&s.Run)
	if tie, win := r.Writes[0], r.Writes[1]; !tie.Rivals[0].Tied || win.Rivals != nil || len(win.Over) != 1 {
		t.Errorf("got %+v and %+v", tie.Origin, win.Origin)
	}
}

func TestSweepsOnlyWhereAUsedValueIsOverwritten(t *testing.T) {
	rolled := newScript(0, 0, 0)
	rolled.loop("item", 2, func(item int) {
		rolled.loop("c", 2, func(c int) { rolled.write(2-c, rolled.max(rolled.read(2-c), rolled.plus(rolled.read(1-c), 5-item))) })
	})
	r := Record(&rolled.Run)
	if keys := r.Tables[0].Axes[0].Keys; !slices.Equal(keys, []string{"start", "item = 0", "item = 1"}) {
		t.Fatalf("the sweeps are %q", keys)
	}
	// t[1] stays 5 for the second item.
	if w := r.Writes[3]; !w.Kept || !w.From[0].Own || len(w.Rivals) != 1 || w.Cell.Index[0] != 2 {
		t.Errorf("got %+v", w)
	}

	pushed := newScript(1, 0, 0, 0)
	pushed.loop("i", 3, func(i int) {
		pushed.loop("j", 3-i, func(j int) { pushed.write(i+j+1, pushed.max(pushed.read(i+j+1), pushed.plus(pushed.read(i), 1))) })
	})
	if Record(&pushed.Run).Tables[0].InSweeps {
		t.Error("cells that are final when they are used are drawn in sweeps")
	}
}

func TestHitsAndRepeats(t *testing.T) {
	s := newScript(0)
	leaf := func() *term { return s.constant(1) }
	cached := func() *term { return s.read(0) }
	s.f(3, "", func() *term {
		value := s.plus(s.f(2, "", leaf), 1)
		s.write(0, value)
		return value
	})
	s.f(3, "", cached)
	s.f(4, "", cached)
	s.f(2, "", leaf)
	s.f(2, "another closure", leaf)
	s.f(2, "", func() *term { return s.constant(9) })
	var got []string
	for i, c := range Record(&s.Run).Calls[2:] {
		got = append(got, fmt.Sprint(c.Hit && c.StoredBy == 0 && c.Stored == 0, c.State != i+2))
	}
	if want := []string{"true true", "true false", "false true", "false false", "false false"}; !slices.Equal(got, want) {
		t.Errorf("hit and repeat are %q, want %q", got, want)
	}
}

func TestOnlyAStandInThatWasGivenIsInfinite(t *testing.T) {
	for _, c := range []struct {
		name       string
		first, add int
		want       string
	}{
		{"2³⁰ paths", 1 << 29, 1 << 29, "1073741824: 536870912 + 536870912"},
		{"the moves of 31 discs", 1, 1<<31 - 2, "2147483647: 1 + 2147483646"},
		{"1e9 and an edge", 1e9, 6, "∞: ∞ + 6"},
		{"twice math.MaxInt32/2", 1<<30 - 1, 1<<30 - 1, "∞: ∞ + ∞"},
		{"minus infinity", -1 << 62, 1, "−∞: −∞ + 1"},
	} {
		s := newScript(c.first, 0)
		s.write(1, s.plus(s.read(0), c.add))
		w := Record(&s.Run).Writes[0]
		if got := w.Value + ": " + w.Worked; got != c.want || w.FullValue != strconv.Itoa(c.first+c.add) {
			t.Errorf("%s is drawn as %s (%s), want %s", c.name, got, w.FullValue, c.want)
		}
	}
}

func TestTablesThatALoopMakesAfreshAreDrawnInTurn(t *testing.T) {
	whole := newScript()
	whole.loop("k", 2, func(k int) {
		one := newScript(k, 0)
		one.clock, one.call, one.pass = whole.clock, whole.call, whole.pass
		one.write(1, one.plus(one.read(0), 1))
		whole.Result, whole.clock = one.read(1), one.tick()
		whole.Cells, whole.Writes = append(whole.Cells, one.Cells...), append(whole.Writes, one.Writes...)
	})
	r := Record(&whole.Run)
	if len(r.Tables) != 1 || r.Tables[0].Minor || !slices.Equal(r.Tables[0].Axes[0].Keys, []string{"k = 0", "k = 1"}) {
		t.Fatalf("got %+v", r.Tables)
	}
	if got := r.Solution[0].Cell.Index; !slices.Equal(got, []int{1, 1}) {
		t.Errorf("the result is drawn at %v", got)
	}
}
