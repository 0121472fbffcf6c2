package replay

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/gamebook/gamebook/internal/record"
)

func planned(t *testing.T, r *record.Record) *replay {
	t.Helper()
	p := newReplay(r)
	if err := p.plan(); err != nil {
		t.Fatal(err)
	}
	return p
}

// improved records writes to t[2], each on a line of its own. It holds 1 at the start.
func improved(writes ...record.Write) *record.Record {
	table := record.Table{Name: "t", Axes: []record.Axis{{Len: 3}}}
	for i := range 3 {
		table.Initial = append(table.Initial, record.Entry{Index: []int{i}, Value: "1"})
	}
	old := "1"
	for i := range writes {
		w := &writes[i]
		w.Cell, w.Old, w.Time, w.Line, w.Continues = record.Cell{Index: []int{2}, Name: "t[2]"}, old, i+1, i+1, i > 0
		old = w.Value
	}
	return &record.Record{Tables: []record.Table{table}, Writes: writes}
}

func writeFrom(index int, value string) record.Write {
	cell := &record.Cell{Index: []int{index}, Name: "t[" + strconv.Itoa(index) + "]"}
	from := record.Ref{Call: record.None, Write: record.None, Cell: cell, Value: "1"}
	return record.Write{Value: value, Origin: record.Origin{From: []record.Ref{from}}}
}

func TestAStepHasTheLineThatItsCaptionExplains(t *testing.T) {
	kept := writeFrom(0, "5")
	kept.Kept, kept.Over = true, writeFrom(1, "").From
	for name, c := range map[string]struct {
		writes  []record.Write
		line    int
		caption string
	}{
		"one write":              {[]record.Write{writeFrom(0, "5")}, 1, "t[2] = 5, from t[0] = 1. It was 1."},
		"an idle remainder":      {[]record.Write{writeFrom(0, "5"), writeFrom(0, "5")}, 1, "t[2] = 5, from t[0] = 1."},
		"a tie that replaces it": {[]record.Write{writeFrom(0, "5"), writeFrom(1, "5")}, 2, "t[2] = 5, from t[1] = 1."},
		"a copy, then a max":     {[]record.Write{writeFrom(0, "5"), kept}, 1, "t[2] = 5, from t[0] = 1. It was 1."},
		"a reset, then a min":    {[]record.Write{{Value: "∞"}, writeFrom(1, "3")}, 2, "t[2] = 3, from t[1] = 1."},
	} {
		if got := planned(t, improved(c.writes...)).steps[1].caption; got.Site.Line != c.line || got.Text != c.caption {
			t.Errorf("%s: line %d says %q", name, got.Site.Line, got.Text)
		}
	}
	got := planned(t, improved(writeFrom(0, "5"), kept)).steps[2].caption
	if got.Site.Line != 2 || got.Text != "t[2] stays 5." || !strings.Contains(got.Detail, "t[1] = 1") {
		t.Errorf("for the max, line %d says %q", got.Site.Line, got)
	}
}

// calls records a tree of f from each call's caller and argument.
func calls(parents []int, args ...string) *record.Record {
	r := &record.Record{}
	for i, parent := range parents {
		r.Calls = append(r.Calls, record.Call{
			Func: "f", Args: args[i], Value: "1", Parent: parent, State: slices.Index(args, args[i]),
			Returned: true, Stored: record.None, Began: i + 1, Ended: 2*len(parents) - i,
		})
	}
	return r
}

func TestBaseCasesAloneAreNotSolvedAgain(t *testing.T) {
	for want, r := range map[int]*record.Record{
		0: calls([]int{record.None, 0, 1, 0}, "3", "2", "1", "1"),
		2: calls([]int{record.None, 0, 1, 0, 3}, "3", "2", "1", "2", "1"),
	} {
		repeats := slices.DeleteFunc(planned(t, r).tree.nodes, func(n *node) bool { return n.kind != kindRepeat })
		if len(repeats) != want {
			t.Errorf("%d calls are solved again, want %d", len(repeats), want)
		}
	}
}

func TestATreeDropsNamesBeforeCalls(t *testing.T) {
	parents, args := []int{record.None}, []string{"0"}
	for level, caller := 0, 0; level < 7; level++ {
		next := len(parents)
		for range 3 {
			parents, args = append(parents, caller), append(args, strconv.Itoa(len(args)))
		}
		caller = next + 2
	}
	r := calls(parents, args...)
	for i := range r.Calls {
		r.Calls[i].Func = "countTheWaysThroughTheMaze"
	}
	nodes := planned(t, r).tree.nodes
	if len(nodes) != len(r.Calls) || !strings.HasPrefix(nodes[0].name, "count") || nodes[1].name != "1" {
		t.Errorf("%d of %d calls are drawn, as %q and %q", len(nodes), len(r.Calls), nodes[0].name, nodes[1].name)
	}
}

func TestAnEqualValueOfAnotherWriteIsNotGreen(t *testing.T) {
	cell := record.Cell{Index: []int{0, 0}, Name: "t[0]"}
	used := record.Ref{Call: record.None, Cell: &cell, Write: 0, Value: "5"}
	r := &record.Record{
		Tables:   []record.Table{{Name: "t", InSweeps: true, Axes: []record.Axis{{Len: 1}, {Len: 1}}}},
		Writes:   []record.Write{{Cell: cell, Value: "5", Time: 1}, {Cell: cell, Old: "5", Value: "5", Time: 2}},
		Result:   &record.Result{Value: "5", Origin: record.Origin{From: []record.Ref{used}}},
		Solution: []record.Ref{used},
	}
	if marked := planned(t, r).steps[0].marked; marked != nil {
		t.Errorf("%v is green", marked)
	}
	r.Writes[1].Kept = true
	if marked := planned(t, r).steps[0].marked; len(marked) != 1 {
		t.Errorf("after a write that kept the value, %v is green", marked)
	}
}
