package replay

import (
	"image/color"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/gamebook/gamebook/internal/number"
	"github.com/gamebook/gamebook/internal/record"
	"github.com/gamebook/gamebook/plots/internal/diagram"
	"github.com/gamebook/gamebook/plots/internal/palette"
)

// A tree is the panel of the calls.
type tree struct {
	panel
	nodes    []*node // those shown, in the order that they began
	byCall   map[int]*node
	sideways bool // it grows to the right, which suits long labels
}

// A node is one call.
type node struct {
	call     int
	parent   *node
	hidden   int  // calls below it that no box or other note accounts for
	hasSteps bool // something is drawn between its start and its end
	won      bool // it went into its caller's value
	lost     bool
	kind     callKind

	name, value string
	at, size    vg.Point
	nameWidth   vg.Length
}

// A callKind is how a finished call is coloured.
type callKind struct {
	label string
	fill  color.Color
}

var (
	kindFirst      = callKind{"returned", fillSolved}
	kindRepeat     = callKind{"solved again", fillWasted}
	kindHit        = callKind{"cache hit", fillHit}
	kindOtherHit   = callKind{"cache hit, stored by a different call", fillOtherHit}
	kindCycle      = callKind{"closes the cycle", fillWasted}
	kindUnreturned = callKind{"never returned", palette.Grid}
)

func (p *replay) addTree() {
	all := p.listNodes()
	if len(all) == 0 {
		return
	}
	t := &p.tree
	t.byCall = map[int]*node{}
	t.layOut(p, all)
	for _, n := range t.nodes {
		t.byCall[n.call] = n
		if n.parent != nil {
			n.parent.hasSteps = true
		}
	}
	for _, n := range slices.Backward(all) {
		if t.byCall[n.call] == nil && n.parent != nil {
			n.parent.hidden += 1 + n.hidden
		}
	}
	if p.Calls[0].Func == "" {
		p.note("Each box is a call, with its state before its value.")
	}
	if len(t.nodes) < len(all) || slices.ContainsFunc(t.nodes, func(n *node) bool { return n.hidden > 0 }) {
		p.note("Cut to the top %s; +n counts those left out below a box.", number.Count(len(t.nodes), "call"))
	}
}

// listNodes returns a node for each call that the options ask for. Its parent is
// the nearest such call above it.
func (p *replay) listNodes() (nodes []*node) {
	nearest := map[int]*node{} // by call
	// If only calls that make none come up again, they are base cases or look-ups in a cache that works.
	isInRepeat := func(c record.Call) bool { return c.Parent != record.None && p.Calls[c.Parent].State != c.Parent }
	repeatsWork := slices.ContainsFunc(p.Calls, isInRepeat)
	for i, call := range p.Calls {
		if !p.drawsCall(call) {
			nearest[i] = nearest[call.Parent]
			continue
		}
		n := &node{call: i, parent: nearest[call.Parent], hidden: call.Omitted, kind: kindFirst}
		nodes, nearest[i] = append(nodes, n), n
		isRepeat := call.State != i
		switch {
		case p.isOthersHit(call):
			n.kind = kindOtherHit
		case call.Hit:
			n.kind = kindHit
		case !call.Returned && isRepeat && !p.Calls[call.State].Returned:
			n.kind = kindCycle
		case !call.Returned:
			n.kind = kindUnreturned
		case isRepeat && repeatsWork:
			n.kind = kindRepeat
		case call.Func != p.Calls[0].Func: // such as the other player
			n.kind = callKind{call.Func + " returned", fillOther}
		}
		if n.parent != nil {
			origin := p.originOfCall(n.parent.call)
			isThis := func(ref record.Ref) bool { return ref.Call == i }
			n.won, n.lost = slices.ContainsFunc(origin.From, isThis), slices.ContainsFunc(origin.Over, isThis)
		}
	}
	return nodes
}

// isOthersHit is true of a call that got a value stored for other arguments, as with a wrong key.
func (p *replay) isOthersHit(call record.Call) bool {
	return call.Hit && callLabel(call) != callLabel(p.Calls[call.StoredBy])
}

// treeMarks returns what the tree shows at a step. Calls still to come are faint outlines.
func (p *replay) treeMarks(s *step) []diagram.Mark {
	t := &p.tree
	marks := make([]diagram.Mark, 0, 4*len(t.nodes))
	for _, n := range t.nodes {
		call, at := p.Calls[n.call], t.corner.Add(n.at)
		if n.parent != nil {
			tail, tip := t.edge(n)
			marks = append(marks, p.edgeLook(n, s).through(t.corner.Add(tail), t.corner.Add(tip)))
		}
		begun, ended := call.Began <= s.time, s.time == endOfTime || call.Returned && call.Ended <= s.time
		outline, value := box{n.size, palette.Paper, lineToCome}, ""
		if begun {
			outline.edge = linePlain
		}
		if ended {
			outline.fill, value = n.kind.fill, n.value
		}
		switch {
		case n.call == s.call && s.asking:
			outline.edge, outline.fill, value = lineCurrent, fillWritten, "?"
		case n.call == s.call:
			outline.edge = lineCurrent
		case s.solved && p.solves[n.call]:
			outline.edge = lineSolution
			outline.edge.width = 1.4
		}
		marks = append(marks, diagram.Mark{Shape: outline, At: at, Level: levelBox})
		nameAt, valueAt, noteAt := t.textPlaces(n)
		if begun {
			marks = append(marks, diagram.Mark{Shape: label{n.name, styleName}, At: at.Add(nameAt), Level: levelHeading})
		}
		if value != "" {
			marks = append(marks, diagram.Mark{Shape: label{value, styleSmall}, At: at.Add(valueAt), Level: levelText})
		}
		if ended && n.hidden > 0 {
			note := hiddenNote(n.hidden)
			backing := shade{vg.Point{X: styleNote.Width(note) + 2, Y: 9}, palette.Paper} // lines may pass behind it
			marks = append(marks, diagram.Mark{Shape: backing, At: at.Add(noteAt), Level: levelBox},
				diagram.Mark{Shape: label{note, styleNote}, At: at.Add(noteAt), Level: levelFaintText})
		}
	}
	return marks
}

func hiddenNote(calls int) string { return "+" + number.Commas(calls) }

// edgeLook returns the line from a call up to its caller.
func (p *replay) edgeLook(n *node, s *step) line {
	caller := p.Calls[n.parent.call]
	switch {
	case p.Calls[n.call].Began > s.time:
		return lineToCome
	case !caller.Returned || caller.Ended > s.time:
		return linePlain
	case n.won && s.solved && p.solves[n.parent.call] && p.solves[n.call]:
		return lineSolution
	case n.won && n.parent.call == s.call:
		return lineWinner
	case n.won:
		return line{ink: palette.First, width: 1}
	case n.lost:
		return line{ink: lineLoser.ink, width: lineLoser.width, dashed: true}
	}
	return linePlain
}
