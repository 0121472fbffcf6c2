package replay

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gamebook/gamebook/internal/number"
	"github.com/gamebook/gamebook/internal/record"
)

// title returns the finding and, under it, what the picture leaves out.
func (p *replay) title() string {
	lines := []string{cmp.Or(p.Options.Title, p.finding())}
	if p.Options.Still && p.Code != nil && p.steps != nil {
		lines = append(lines, p.steps[0].caption.Text)
	}
	if notes := slices.Concat(p.sayOthersHit(), p.sayEarlyRead(), p.notes, p.Notes); len(notes) > 0 {
		lines = append(lines, strings.Join(notes, " "))
	}
	return strings.Join(lines, "\n")
}

func (p *replay) finding() string {
	const longestFailure = 120 // characters
	switch {
	case p.Ending == record.Panicked:
		return "A panic after " + p.cost() + "\n" + clip(p.Failure, longestFailure)
	case p.Ending == record.Overflowed:
		return "The recursion goes too deep: is a base case missing?"
	case p.Ending == record.Stopped:
		return "Stopped after " + p.cost()
	case p.Options.Quiz && !p.Options.Still && !p.Options.Graph:
		return "Work out each value before you see it"
	case p.Result == nil || inWords(p.Result.Value) != p.Result.Value:
		return "The run is over, after " + p.cost()
	}
	answer := inWords(p.Result.Value)
	if from := p.Result.From; len(from) == 1 && from[0].Value == p.Result.Value {
		answer = p.name(from[0]) + " = " + answer
	}
	return "The answer is " + answer + ", after " + p.cost()
}

// sayOthersHit names the first call that got a value stored for other arguments.
func (p *replay) sayOthersHit() []string {
	for _, call := range p.Calls {
		if p.isOthersHit(call) {
			return []string{callLabel(call) + " returned what " + callLabel(p.Calls[call.StoredBy]) + " stored."}
		}
	}
	return nil
}

// sayEarlyRead names the first read of a cell that was filled only later. If the solution
// is known, only a read that bears on it counts.
func (p *replay) sayEarlyRead() []string {
	solution := p.spotsHolding(p.Solution)
	for _, w := range p.Writes {
		if early := w.EarlyReads(); len(early) > 0 && (solution == nil || slices.Contains(solution, p.spotOf(w.Cell))) {
			return []string{w.Cell.Name + " read " + p.name(early[0]) + " before it was filled."}
		}
	}
	return nil
}

// cost counts the work of the whole run.
func (p *replay) cost() string {
	calls := max(p.TotalCalls, len(p.Calls))
	if calls == 0 || p.Options.Tables != nil && p.Options.Funcs == nil {
		return number.Count(cmp.Or(p.TotalWrites, len(p.Writes)), "write")
	}
	states, labels, hits := map[int]bool{}, map[string]bool{}, 0
	for _, call := range p.Calls {
		states[call.State], labels[call.Func+call.Args] = true, true
		if call.Hit {
			hits++
		}
	}
	cost := number.Count(calls, "call")
	switch {
	case hits > 0:
		return cost + " with " + number.Count(hits, "cache hit")
	case calls == len(p.Calls) && len(states) < calls && len(states) == len(labels): // so that a reader can count them
		return cost + " for " + number.Count(len(states), "state")
	}
	return cost
}

func (p *replay) sayFailure() string {
	if p.Ending == record.Overflowed {
		return "The calls went too deep, and none of those in grey returned."
	}
	text := "The run was stopped here."
	if p.Ending == record.Panicked {
		text = "The run ended in a panic (" + strings.TrimSuffix(p.Failure, ".") + ")."
	}
	for _, call := range slices.Backward(p.Calls) {
		if !call.Returned && call.Omitted == 0 {
			return text + " It was in " + callLabel(call) + "."
		}
	}
	return text
}

// saySolution says what the answer comes from, if that is known, and what the walk read.
func (p *replay) saySolution(walk []record.Ref) (text string) {
	switch {
	case len(p.Solution) > 0:
		text = p.sayMembers()
	case p.Incomplete:
		text = "This is as much of the run as was recorded."
	case p.Result != nil && p.Result.Unknown:
		text = "What the answer came from is not known, so no solution is marked."
	case slices.ContainsFunc(p.tables, func(t *table) bool { return t.Name != "" }):
		text = "Nothing is green: to see what a value came from, end the traced code with its cell."
	default:
		text = "The run is over."
	}
	if len(walk) > 0 {
		text += " After the last write it read the pink cells: " + p.namesAndValues(walk) + "."
	}
	return text
}

// sayMembers spells out a solution that is a chain, and sums up any other.
func (p *replay) sayMembers() string {
	var members []record.Ref // a call and the cell that caches it count as one
	var previous spot
	isChain, unknown := len(p.Result.From) <= 1, p.Result.Unknown
	for i, ref := range p.Solution {
		isChain = isChain && len(p.sourcesOf(ref)) <= 1
		unknown = unknown || p.OriginOf(ref).Unknown
		cell, stored := p.spotHolding(ref)
		if i == 0 || !stored || cell != previous || ref.Value != p.Solution[i-1].Value {
			members = append(members, ref)
		}
		previous = cell
	}
	text := "Every value marked in green went into the answer."
	if len(members) == 1 {
		text = "The answer is followed back no further than " + p.nameAndValue(members[0]) + "."
	} else if isChain {
		const mostLinks = 10
		links := each(members, p.nameAndValue)
		if len(links) > mostLinks {
			links = slices.Replace(links, mostLinks-2, len(links)-1, "…")
		}
		text = "The solution, followed back: " + strings.Join(links, " ← ") + "."
	}
	if from, _ := p.sayFrom(p.Result.Value, p.Result.Origin); len(p.Result.From) > 1 || members[0].Value != p.Result.Value {
		text = "The answer is " + inWords(p.Result.Value) + from + ". " + text
	}
	if unknown {
		text += perhapsMore
	}
	return text
}
