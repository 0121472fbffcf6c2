package replay

import (
	"slices"

	"github.com/gamebook/gamebook/internal/record"
)

// A spot is a cell, as it is drawn: a table of one index has one row, and one of
// three or more is a pile of slabs, numbered through all but the last two indexes.
type spot struct {
	table int
	index [3]int // by slabs, rows and cols
}

// The directions in a table.
const (
	slabs = iota
	rows
	cols
)

// A link is an arrow between cells.
type link struct{ from, to spot }

func (p *replay) spotOf(cell record.Cell) spot {
	s := spot{table: cell.Table}
	for i, index := range cell.Index {
		switch len(cell.Index) - i {
		case 1:
			s.index[cols] = index
		case 2:
			s.index[rows] = index
		default:
			s.index[slabs] = s.index[slabs]*p.Tables[cell.Table].Axes[i].Len + index
		}
	}
	return s
}

// spotHolding returns the cell that ref read, or the one that caches its call.
func (p *replay) spotHolding(ref record.Ref) (s spot, ok bool) {
	if ref.Cell != nil {
		return p.spotOf(*ref.Cell), true
	}
	if stored := p.Calls[ref.Call].Stored; stored != record.None {
		return p.spotOf(p.Writes[stored].Cell), true
	}
	return spot{}, false
}

// originOfCall sees through "memo[n] = …; return memo[n]" to the assignment.
func (p *replay) originOfCall(i int) record.Origin {
	call := p.Calls[i]
	if !call.Hit && call.Stored != record.None && len(call.From) == 1 && call.From[0].Write == call.Stored {
		return p.Writes[call.Stored].Origin
	}
	return call.Origin
}

// solutionCalls returns the calls in the solution. A cache hit brings in the call that
// first found the value.
func solutionCalls(r *record.Record) map[int]bool {
	calls, writes := map[int]bool{}, map[int]bool{}
	for _, ref := range r.Solution {
		calls[ref.Call], writes[ref.Write] = ref.Call != record.None, ref.Write != record.None
	}
	for i, call := range r.Calls {
		calls[i] = calls[i] || !call.Hit && writes[call.Stored]
	}
	return calls
}

// markSolution gives a step the solution's cells and arrows, the result's first. It reports
// whether that is all of it: a value that has been overwritten cannot be marked.
func (p *replay) markSolution(s *step) (whole bool) {
	whole = true
	marked, linked := map[spot]bool{}, map[link]bool{}
	join := func(from, to spot) {
		if from != to && !linked[link{from, to}] {
			linked[link{from, to}], s.links = true, append(s.links, link{from, to})
		}
	}
	// A value may be used some sweeps after the one that made it. Both places are marked.
	mark := func(ref record.Ref) (made, used spot, ok bool) {
		if !p.stands(ref, endOfTime) {
			return made, used, false
		}
		used, _ = p.spotHolding(ref)
		made = used
		if ref.Write != record.None {
			made = p.spotOf(p.Writes[ref.Write].Cell)
		}
		join(made, used)
		for _, cell := range []spot{used, made} {
			if !marked[cell] {
				marked[cell], s.marked = true, append(s.marked, cell)
			}
		}
		return made, used, true
	}
	for _, ref := range p.Solution {
		to, _, stands := mark(ref)
		if !stands {
			whole = whole && (ref.Cell == nil || p.tableOf[ref.Cell.Table] == nil)
			continue
		}
		for _, source := range p.sourcesOf(ref) {
			if source.Call != record.None && !p.solves[source.Call] {
				continue // it went into another of the results
			}
			if _, from, ok := mark(source); ok {
				join(from, to)
			}
		}
	}
	return whole
}

// sourcesOf returns what a value came from. It looks through the cell's own earlier values,
// unless an earlier sweep shows them.
func (p *replay) sourcesOf(ref record.Ref) (sources []record.Ref) {
	for _, source := range p.OriginOf(ref).From {
		if source.Own && p.spotOf(*source.Cell) == p.spotOf(p.Writes[ref.Write].Cell) {
			sources = append(p.sourcesOf(source), sources...)
		} else {
			sources = append(sources, source)
		}
	}
	return sources
}

func (p *replay) spotsHolding(refs []record.Ref) (cells []spot) {
	for _, ref := range refs {
		if cell, ok := p.spotHolding(ref); ok {
			cells = append(cells, cell)
		}
	}
	return cells
}

// where returns the refs that keep accepts.
func where(refs []record.Ref, keep func(record.Ref) bool) []record.Ref {
	return slices.DeleteFunc(slices.Clone(refs), func(ref record.Ref) bool { return !keep(ref) })
}
