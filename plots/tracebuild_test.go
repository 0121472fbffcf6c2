package plots

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gamebook/gamebook/internal/record"
)

// A run builds a record by hand, as the kernel would from a program.
type run struct {
	record.Record
	clock  int
	latest map[string]int // the last write to each cell, by name
	call   int
}

func newRun(name string, lengths ...int) *run {
	r := &run{latest: map[string]int{}, call: record.None}
	r.Code = []record.Listing{{FirstLine: 3, Text: "for i := range t {\n\tt[i] = max(t[i], a < b)\n}"}}
	if name != "" {
		r.Tables = []record.Table{{Name: name}}
		for _, length := range lengths {
			r.Tables[0].Axes = append(r.Tables[0].Axes, record.Axis{Len: length})
		}
	}
	return r
}

func (r *run) tick() int {
	r.clock++
	return r.clock
}

func (r *run) read(index ...int) record.Ref {
	cell := &record.Cell{Index: index, Name: r.Tables[0].Name + strings.ReplaceAll(fmt.Sprint(index), " ", "][")}
	if w, ok := r.latest[cell.Name]; ok {
		return record.Ref{Call: record.None, Cell: cell, Write: w, Value: r.Writes[w].Value}
	}
	return record.Ref{Call: record.None, Cell: cell, Write: record.None, Value: "0"}
}

func (r *run) write(value int, origin record.Origin, index ...int) {
	old := r.read(index...)
	r.latest[old.Cell.Name] = len(r.Writes)
	r.Writes = append(r.Writes, record.Write{
		Cell: *old.Cell, Old: old.Value, Value: strconv.Itoa(value), Setup: origin.From == nil && origin.Over == nil,
		Continues: len(r.Writes) > 0 && r.Writes[len(r.Writes)-1].Cell.Name == old.Cell.Name,
		Time:      r.tick(), Origin: origin,
	})
}

// An option is a candidate for a cell: another cell, plus a number.
type option struct {
	ref  record.Ref
	plus int
}

func (o option) value() int {
	n, _ := strconv.Atoi(o.ref.Value)
	return n + o.plus
}

func (r *run) writeBest(options []option, index ...int) {
	best := slices.MaxFunc(options, func(a, b option) int { return a.value() - b.value() })
	origin := record.Origin{
		From: []record.Ref{best.ref}, Site: record.Site{Line: 4, Loops: []string{fmt.Sprint("i = ", index[0])}},
		Expr: fmt.Sprint(best.ref.Cell.Name, " + ", best.plus), Worked: fmt.Sprint(best.ref.Value, " + ", best.plus),
	}
	for _, o := range options {
		if o != best {
			origin.Over = append(origin.Over, o.ref)
			rival := record.Rival{Expr: fmt.Sprint(o.ref.Cell.Name, " + ", o.plus), Value: strconv.Itoa(o.value()), Tied: o.value() == best.value()}
			origin.MoreRivals = len(origin.Rivals) == 3
			if len(origin.Rivals) < 3 {
				origin.Rivals = append(origin.Rivals, rival)
			}
		}
	}
	r.write(best.value(), origin, index...)
}

// finish makes ref the result, and follows it back.
func (r *run) finish(ref record.Ref) *record.Record {
	r.Result = &record.Result{Value: ref.Value, Origin: record.Origin{From: []record.Ref{ref}}}
	type identity struct{ call, write int }
	seen := map[identity]bool{}
	var follow func(record.Ref)
	follow = func(ref record.Ref) {
		if id := (identity{ref.Call, ref.Write}); !seen[id] {
			seen[id] = true
			r.Solution = append(r.Solution, ref)
			for _, source := range r.OriginOf(ref).From {
				follow(source)
			}
		}
	}
	follow(ref)
	return &r.Record
}

func rodCutting() *record.Record {
	price := []int{0, 1, 5, 8, 9, 10, 17, 17}
	r := newRun("best", len(price))
	r.Tables[0].Initial = []record.Entry{{Index: []int{0}, Value: "0"}}
	for n := 1; n < len(price); n++ {
		var options []option
		for piece := n; piece >= 1; piece-- {
			options = append(options, option{r.read(n - piece), price[piece]})
			r.writeBest(options, n)
		}
	}
	return r.finish(r.read(len(price) - 1))
}

// knapsack has items of weights 10, 20, 30… If rolled, it keeps one row.
func knapsack(items, capacity int, rolled bool) *record.Record {
	r, at := newRun("K", items+1, capacity+1), func(i, w int) []int { return []int{i, w} }
	if rolled {
		r, at = newRun("K", capacity+1), func(_, w int) []int { return []int{w} }
	}
	for i := 1; i <= items; i++ {
		for w := capacity; w >= 0; w-- {
			options := []option{{r.read(at(i-1, w)...), 0}}
			if w >= 10*i {
				options = append(options, option{r.read(at(i-1, w-10*i)...), 30 + 30*i})
			}
			r.writeBest(options, at(i, w)...)
		}
	}
	return r.finish(r.read(at(items, capacity)...))
}

// search records f(n) = 1 + max(f(n-1), f(n-2)), with a cache if the run has a table.
func (r *run) search(n int) record.Ref {
	i, caller := len(r.Calls), r.call
	r.Calls = append(r.Calls, record.Call{Func: "f", Args: strconv.Itoa(n), Parent: caller, Stored: record.None, Began: r.tick()})
	r.Calls[i].State = slices.IndexFunc(r.Calls, func(c record.Call) bool { return c.Args == r.Calls[i].Args })
	r.call = i
	value := 0
	switch {
	case r.Tables != nil && r.read(n).Write != record.None:
		cached := r.read(n)
		r.Calls[i].Hit, r.Calls[i].Stored, r.Calls[i].From = true, cached.Write, []record.Ref{cached}
		r.Calls[i].StoredBy = r.Calls[i].State
		value = option{ref: cached}.value()
	case n >= 2:
		winner, loser := r.search(n-1), r.search(n-2)
		r.Calls[i].Origin = record.Origin{From: []record.Ref{winner}, Over: []record.Ref{loser}}
		value = option{winner, 1}.value()
		if r.Tables != nil {
			r.Calls[i].Stored = len(r.Writes)
			r.write(value, r.Calls[i].Origin, n)
		}
	}
	r.Calls[i].Value, r.Calls[i].Returned, r.Calls[i].Ended, r.call = strconv.Itoa(value), true, r.tick(), caller
	return record.Ref{Call: i, Write: record.None, Value: r.Calls[i].Value}
}

func searched(n int, cached bool) *record.Record {
	r := newRun("")
	if cached {
		r = newRun("memo", n+1)
	}
	return r.finish(r.search(n))
}
