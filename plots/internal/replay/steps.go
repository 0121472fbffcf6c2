package replay

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"sort"

	"github.com/gamebook/gamebook/internal/number"
	"github.com/gamebook/gamebook/internal/record"
	"github.com/gamebook/gamebook/plots/internal/diagram"
)

const (
	endOfTime = math.MaxInt

	// Limits that keep a stepper small. Each move of a window stores its cells anew.
	maxSteps      = 400
	maxMovedCells = 6000
)

// A step is one frame.
type step struct {
	time   int   // the picture shows all that had happened by then
	call   int   // the call that begins or returns, or None
	begins bool  // the call is not over yet
	writes []int // to one cell or, if they only set it up, to several
	asking bool  // a quiz hides the value of the call and the written cell
	solved bool  // the record's solution is marked

	// The rest is filled in only for the steps that are shown.
	caption                    diagram.Caption
	written, from, over, early []spot
	marked, walked             []spot // the solution, and the record's Walk
	links                      []link
	windows                    map[*table]*window
}

func (p *replay) lastWrite(s *step) record.Write { return p.Writes[s.writes[len(s.writes)-1]] }

// listSteps returns a step for each event that the panels can show, in order.
func (p *replay) listSteps() (steps []*step) {
	withCall := map[int]bool{} // the writes that are shown as their call returns
	for _, n := range p.tree.nodes {
		if call := p.Calls[n.call]; call.Returned && !call.Hit {
			withCall[call.Stored] = true
		}
	}
	for i, w := range p.Writes {
		if p.tableOf[w.Cell.Table] != nil && !withCall[i] {
			steps = append(steps, &step{time: w.Time, call: record.None, writes: []int{i}})
		}
	}
	writes := len(steps)
	for _, n := range p.tree.nodes {
		call := p.Calls[n.call]
		next := sort.Search(writes, func(i int) bool { return steps[i].time > call.Began })
		n.hasSteps = n.hasSteps || n.hidden == 0 && next < writes && steps[next].time < call.Ended
		if n.hasSteps || !call.Returned {
			steps = append(steps, &step{time: call.Began, call: n.call, begins: true})
		}
		if call.Returned {
			steps = append(steps, &step{time: call.Ended, call: n.call})
		}
	}
	slices.SortStableFunc(steps, func(a, b *step) int { return a.time - b.time })
	// An inner loop that improves one cell again and again is a single step. But one line must
	// not be marked for what another did, so a comparison elsewhere that the value survives has its own.
	steps = p.join(steps, func(previous, w record.Write) bool {
		isElsewhere := w.Kept && (previous.Code != w.Code || previous.Line != w.Line)
		return w.Continues && !isElsewhere && p.spotOf(previous.Cell) == p.spotOf(w.Cell)
	})
	// So is a line that gives cells their starting values, unless there is nothing else.
	if !slices.ContainsFunc(steps, func(s *step) bool { return s.writes == nil || !p.lastWrite(s).Setup }) {
		return steps
	}
	return p.join(steps, func(previous, w record.Write) bool {
		return previous.Setup && w.Setup && previous.Code == w.Code && previous.Line == w.Line
	})
}

// join makes one step of neighbours whose last writes go together.
func (p *replay) join(steps []*step, together func(previous, w record.Write) bool) (joined []*step) {
	var run *step
	for _, s := range steps {
		if run != nil && run.writes != nil && s.writes != nil && together(p.lastWrite(run), p.lastWrite(s)) {
			run.time, run.writes = s.time, append(run.writes, s.writes...)
		} else {
			run, joined = s, append(joined, s)
		}
	}
	return joined
}

// chooseSteps settles the frames. Of a long run it keeps the start and the end.
func (p *replay) chooseSteps(all []*step) {
	if p.Options.Still {
		p.steps = []*step{p.finalStep()}
		p.planWindows()
		return
	}
	limit := maxSteps
	if p.Options.Quiz {
		limit /= 2 // each has a question before it
	}
	const fewest = 8
	for ; ; limit /= 2 {
		p.steps = p.frames(all, limit)
		if p.planWindows() <= maxMovedCells || limit < 2*fewest {
			break
		}
	}
	if len(all) > limit {
		p.note("The stepper has the first %d and the last %d of %s.", limit/2, limit/2, number.Count(len(all), "step"))
	}
}

func (p *replay) frames(all []*step, limit int) (frames []*step) {
	if !p.Options.Quiz {
		// The finished picture is what a reader sees before pressing anything.
		cover := p.finalStep()
		cover.caption.Detail = "Press Forward to see how it got there."
		frames = append(frames, cover)
	}
	for i := 0; i < len(all); i++ {
		if i == limit/2 && len(all) > limit {
			skipped := len(all) - 2*(limit/2)
			i += skipped - 1
			frames = append(frames, &step{time: all[i].time, call: record.None, caption: diagram.Caption{
				Text: fmt.Sprintf("The stepper passes over %s here.", number.Count(skipped, "step")),
			}})
			continue
		}
		s, isWorkedOut := p.describe(*all[i])
		if p.Options.Quiz && isWorkedOut {
			frames = append(frames, p.question(*s))
		}
		frames = append(frames, s)
	}
	return append(frames, p.finalStep())
}

// describe fills in what a step shows and says, and reports whether its value was worked out.
func (p *replay) describe(s step) (described *step, isWorkedOut bool) {
	var origin record.Origin
	switch {
	case s.begins:
		s.caption = diagram.Caption{Text: p.sayCall(s.call) + ".", Site: p.Calls[s.call].CalledAt}
		return &s, false
	case s.call != record.None:
		call := p.Calls[s.call]
		origin = p.originOfCall(s.call)
		s.caption = p.sayReturn(s.call, origin)
		if call.Stored != record.None && !call.Hit {
			s.written = []spot{p.spotOf(p.Writes[call.Stored].Cell)}
		}
		if origin.Line == 0 {
			origin.Site = call.CalledAt // a cache in a library answered it
		}
	default:
		s.written = slices.Compact(each(s.writes, func(i int) spot { return p.spotOf(p.Writes[i].Cell) }))
		origin = p.originOfStep(&s)
		s.caption = p.sayWrites(&s, origin)
	}
	standing := func(refs []record.Ref) []spot {
		return p.spotsHolding(where(refs, func(ref record.Ref) bool { return p.stands(ref, s.time) }))
	}
	s.from, s.over, s.early = standing(origin.From), standing(origin.Over), standing(origin.EarlyReads())
	s.caption.Site = origin.Site
	if early := origin.EarlyReads(); len(early) > 0 {
		s.caption.Warning = "Filled only later: " + list(each(early, p.name)) + "."
	}
	return &s, len(origin.From) > 0 || len(origin.Over) > 0 || s.writes != nil && origin.Expr != ""
}

// originOfStep has the line of the last write that changed the value or compared it, and only the
// loop variables that all of the step's writes share.
func (p *replay) originOfStep(s *step) record.Origin {
	origin := p.lastWrite(s).Origin
	if p.stays(s) {
		origin.From, origin.Expr, origin.Worked = nil, "", ""
	}
	var made *record.Write
	for _, i := range s.writes {
		w, shared := p.Writes[i], 0
		isIdle := made != nil && w.Value == made.Value && reflect.DeepEqual(w.From, made.From) && len(w.Over) == len(made.Over)
		if len(s.written) == 1 && !isIdle {
			made, origin.Code, origin.Line = &w, w.Code, w.Line
		}
		for shared < min(len(origin.Loops), len(w.Loops)) && origin.Loops[shared] == w.Loops[shared] {
			shared++
		}
		origin.Loops = origin.Loops[:shared]
	}
	return origin
}

// stays reports whether a step's cell keeps the value that it had.
func (p *replay) stays(s *step) bool {
	return !slices.ContainsFunc(s.writes, func(i int) bool { return !p.Writes[i].Kept })
}

// question returns the frame that asks for a step's value. It shades all that the
// step read alike, so as not to give the winner away.
func (p *replay) question(s step) *step {
	var name, value, detail string
	if s.call != record.None {
		name, value = callLabel(p.Calls[s.call]), p.Calls[s.call].Value
		s.time--
	} else {
		first, last := p.Writes[s.writes[0]], p.lastWrite(&s)
		name, value, s.time = last.Cell.Name, last.Value, first.Time-1
		if t := p.tableOf[first.Cell.Table]; t.contentAt(s.written[0], s.time).text != "" {
			detail = "It is " + inWords(first.Old) + " now."
		}
	}
	s.asking = true
	s.caption = diagram.Caption{Text: "What will " + name + " be?", Detail: detail, Answer: value, Site: s.caption.Site}
	return &s
}

// finalStep shows the solution, or where the run broke off.
func (p *replay) finalStep() *step {
	s := &step{time: endOfTime, call: record.None}
	if p.Ending == record.Finished {
		walk := where(p.Walk, func(ref record.Ref) bool { return p.stands(ref, endOfTime) })
		s.solved, s.walked, s.caption.Text = len(p.Solution) > 0, p.spotsHolding(walk), p.saySolution(walk)
		if whole := p.markSolution(s); !whole {
			s.caption.Text += " A value that is not in the table now is not green."
		}
		return s
	}
	s.caption.Text = p.sayFailure()
	for _, n := range p.tree.nodes {
		if !p.Calls[n.call].Returned {
			s.call = n.call
		}
	}
	for _, w := range slices.Backward(p.Writes) {
		if p.tableOf[w.Cell.Table] != nil && !w.Declined {
			s.written = []spot{p.spotOf(w.Cell)}
			s.caption.Text += fmt.Sprintf(" The last write recorded was %s = %s.", w.Cell.Name, inWords(w.Value))
			break
		}
	}
	return s
}
