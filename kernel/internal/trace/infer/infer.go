// Package infer says what a traced run means: which containers are tables, which cells
// and calls each value came from, and what the result came from. [Record] is a plain
// function of the run's history, and claims only what that shows.
package infer

import (
	"slices"

	"github.com/gamebook/gamebook/internal/record"
	"github.com/gamebook/gamebook/kernel/internal/trace/history"
)

type (
	term  = history.Term
	cell  = history.Cell
	write = history.Write
	call  = history.Call
)

// An analysis is the state of one call of [Record].
type analysis struct {
	*history.Run
	record *record.Record

	tables    []*table
	tableOf   map[*cell]*table
	positions map[*history.Row]bool

	// The writes to tables and the calls of recursive functions, with their indexes in the record.
	writes      []*write
	calls       []*call
	writeNumber map[*write]int
	callNumber  map[*call]int
	codeNumber  map[*history.Function]int

	ofTerm   map[*term]origin
	steps    map[*write]step
	storedBy map[int]*write // by the time of a term whose very value was stored

	infinities []float64 // the usual ones that the run used
	totalRefs  int
	hasUnknown bool // some origin does
	shortened  bool // some list of origins is
}

// Record returns the record of a run.
func Record(run *history.Run) *record.Record {
	s := analyse(run, nil)
	scratch := s.findScratch()
	if len(scratch) > 0 {
		s = analyse(run, scratch)
	}
	// If the result is one cell, its table is what matters, however that was filled.
	if len(s.calls) == 0 && !slices.ContainsFunc(s.writes, s.isDerived) && len(s.originOfResult(s.findResult()).from) != 1 {
		s = analyse(withVariables(run), scratch)
	}
	s.joinTurns()
	s.findSweeps()
	result := s.findResult()
	ofResult := s.originOfResult(result)
	s.findInfinities()
	s.rank()
	s.addTables(ofResult)
	s.addCalls()
	s.addWrites()
	r := s.record
	if result != nil {
		r.Result = &record.Result{Value: s.spell(result.Value), Origin: s.explain(ofResult, result, nil)}
	}
	// Of several results one may be a path, which need not be the one that a score came from.
	if result != nil && result.Winner().Kind == history.List {
		s.addWalks(nil)
	}
	if r.Walk == nil && !s.Full {
		solution := s.followBack(ofResult.from)
		if slices.ContainsFunc(solution, s.mixesParts) {
			solution, r.Result.Unknown = nil, true
		}
		r.Solution = s.exportAll(solution, nil)
		s.addWalks(solution)
	}
	s.chooseView()
	s.addTotals()
	return r
}

// analyse finds the tables, and the origin of each write.
func analyse(run *history.Run, scratch map[tableKey]bool) *analysis {
	s := &analysis{
		Run: run, record: &record.Record{}, tableOf: map[*cell]*table{}, positions: findPositions(run),
		writeNumber: map[*write]int{nil: record.None}, callNumber: map[*call]int{nil: record.None},
		codeNumber: map[*history.Function]int{},
		ofTerm:     map[*term]origin{}, steps: map[*write]step{}, storedBy: map[int]*write{},
	}
	for _, c := range run.Calls {
		if c.Function.Recursive {
			s.callNumber[c], s.calls = len(s.calls), append(s.calls, c)
		}
	}
	s.findTables(scratch)
	s.findSteps()
	return s
}

// findResult returns the cell's own value or, if it has none, the last value printed
// that came from a cell or a call. It may be nil.
func (s *analysis) findResult() *term {
	if s.Result != nil || s.Full {
		return s.Result
	}
	for _, t := range slices.Backward(s.Printed) {
		if len(s.originOfResult(t).from) > 0 {
			return t
		}
	}
	return nil
}

// originOfResult starts at the cell that holds the very value, as t[i] does after
// "t[i] = v; best = max(best, v)".
func (s *analysis) originOfResult(result *term) origin {
	if w := s.holderOf(result); w != nil {
		return origin{from: []*ref{{source: source{write: w, cell: w.Cell}, value: w.New, time: w.Time}}}
	}
	// A path or an index is not made of the cells that were compared to find it. But one
	// cell is the origin of "yes" in: if t[n] { return "yes" }.
	if o := s.originOf(result); !o.tested || len(o.from) == 1 && len(o.over) == 0 && isConstant(result) {
		return o
	}
	return origin{}
}

// followBack lists starts and all that they came from, depth first. A cell's own earlier
// value is listed only if an earlier sweep shows it.
func (s *analysis) followBack(starts []*ref) (solution []*ref) {
	seen := map[source]bool{}
	var follow func(refs []*ref, reader *write)
	follow = func(refs []*ref, reader *write) {
		for _, x := range refs {
			if t := s.tableOf[x.cell]; reader == nil || reader.Cell != x.cell || s.sweepHolding(t, x) < t.sweepOf(reader.Time) {
				if seen[x.source] {
					continue
				}
				seen[x.source], solution = true, append(solution, x)
			}
			follow(s.originOf(x.returned).from, nil)
			follow(s.steps[x.write].from, x.write)
		}
	}
	follow(starts, nil)
	return solution
}

// mixesParts is true of a cell that holds a struct whose fields came from different cells.
// To follow it back would mark those of a field that was never used.
func (s *analysis) mixesParts(x *ref) bool {
	if x.write == nil || x.write.Origin.Winner().Kind != history.List {
		return false
	}
	return slices.ContainsFunc(x.write.Origin.Winner().Operands, func(part *term) bool {
		o := s.originOf(part)
		return !o.tested && len(o.from) > 0 && len(o.from) < len(s.steps[x.write].from)
	})
}

// addWalks lists the cells that were read after loops had filled their table, unless
// the solution goes through that table, or all of it was read.
func (s *analysis) addWalks(solution []*ref) {
	for _, t := range s.tables {
		last := t.lastWrite()
		isInTable := func(x *ref) bool { return s.tableOf[x.cell] == t }
		first := slices.IndexFunc(t.writes, s.isDerived)
		if s.Full || first < 0 || t.isOfVariables() || last.Call.InTree() != nil || slices.ContainsFunc(solution, isInTable) {
			continue
		}
		filling := loopBetween(t.writes[first].Pass, last.Pass)
		read := without(t.cells, func(c *cell) bool {
			return c.LastRead < last.Time || passOf(filling, c.LastReadIn) != nil || valueAt(c, c.LastRead).Text == ""
		})
		var walk []*ref
		for _, c := range without(read, func(c *cell) bool { return c.PassedOver > c.LastRead }) {
			held := source{cell: c, write: writeBefore(c, c.LastRead)}
			walk = append(walk, &ref{source: held, value: valueAt(c, c.LastRead), time: c.LastRead})
		}
		isUnread := func(w *write) bool { return w.Cell.LastRead < last.Time || w.Cell.PassedOver > last.Time }
		if goesSomewhere := len(read) > 1; goesSomewhere && slices.ContainsFunc(t.writes, isUnread) {
			slices.SortFunc(walk, func(x, y *ref) int { return x.time - y.time })
			s.record.Walk = append(s.record.Walk, s.exportAll(walk, nil)...)
		}
	}
}

func (s *analysis) addTotals() {
	r := s.record
	made := without(s.writes, func(w *write) bool { return w.Declined })
	r.TotalCalls, r.TotalWrites, r.Incomplete = len(r.Calls)+s.OmittedCalls, len(made)+s.OmittedWrites, s.Full
	note := func(applies bool, text string) {
		if applies {
			r.Notes = append(r.Notes, text)
		}
	}
	note(s.ChangesCut && slices.ContainsFunc(s.tables, (*table).isOfVariables), "Only the first passes were recorded.")
	note(s.shortened, "Some values came from, or were chosen over, too many others to list them all.")
	note(s.SawGoroutine, "What other goroutines did was not recorded.")
	note(s.hasUnknown && !s.Full && !s.shortened,
		"Some values have no arrows, as they passed through a library or were built up in a list.")
}
