package replay

import (
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/gamebook/gamebook/internal/record"
	"github.com/gamebook/gamebook/plots/internal/diagram"
	"github.com/gamebook/gamebook/plots/internal/tidy"
	"github.com/gamebook/gamebook/plots/internal/typeset"
)

const (
	callBoxHeight vg.Length = 28 // with the name over the value
	callRowHeight vg.Length = 15 // with the name beside it
	maxCallName   vg.Length = 150
	maxCallValue  vg.Length = 80
	boxPadding    vg.Length = 4

	levelGap      vg.Length = 17
	maxLevels               = 14
	maxTreeHeight vg.Length = 640
)

// layOut places the nodes in the first way that shows them all: downwards, sideways, then with
// the function's name in the first box alone. If none does, it shows the top of the tree, and
// most of all the way to the solution or the failure.
func (t *tree) layOut(p *replay, all []*node) {
	// Several first calls hang from a root that is not drawn.
	root := &node{call: record.None}
	candidates := append([]*node{root}, all...)
	if !slices.ContainsFunc(all[1:], func(n *node) bool { return n.parent == nil }) {
		candidates = candidates[1:]
	}
	shape := tidy.Tree{Parents: make([]int, len(candidates)), Widths: make([]vg.Length, len(candidates)), First: make([]bool, len(candidates))}
	position := map[*node]int{}
	for i, n := range candidates {
		position[n] = i
		shape.Parents[i] = position[n.parent]
		leadsOn := n.parent != nil && (p.solves[n.parent.call] || !p.Calls[n.parent.call].Returned)
		shape.First[i] = n.parent == nil || shape.First[shape.Parents[i]] && leadsOn
	}
	below := map[*node]int{}
	for _, n := range slices.Backward(all) {
		below[n] += n.hidden
		below[n.parent] += 1 + below[n]
	}

	const mostUncut = 600 // more could never fit, and measuring them is slow
	isOneFunction := !slices.ContainsFunc(all, func(n *node) bool { return p.Calls[n.call].Func != p.Calls[all[0].call].Func })
	attempts := []struct{ sideways, bare, cut bool }{{}, {sideways: true}, {sideways: true, bare: isOneFunction}, {cut: true}}
	for _, a := range attempts {
		if !a.cut && len(all) > mostUncut {
			continue
		}
		t.sideways = a.sideways
		for i, n := range candidates {
			if n == root {
				continue
			}
			call := p.Calls[n.call]
			if a.bare && n.parent != nil {
				call.Func = ""
			}
			n.measure(call, a.sideways)
			shape.Widths[i] = t.breadth(n, below[n])
		}
		room := diagram.MaxWidth
		if a.sideways {
			room = maxTreeHeight
		}
		placed := shape.Layout(room, maxLevels)
		if placed.Count < len(candidates) && !a.cut {
			continue
		}
		t.place(candidates, placed, a.cut || below[nil] > len(all))
		if t.size.X <= diagram.MaxWidth || a.cut {
			return
		}
	}
}

// measure sets a node's text and size.
func (n *node) measure(call record.Call, sideways bool) {
	const room, least = 24, 6 // letters; a long name must not crowd out the arguments
	call.Func = clip(call.Func, max(room-len(call.Args), least))
	n.name, n.value = typeset.Shorten(callLabel(call), *styleName, maxCallName), "?"
	if call.Returned {
		n.value = call.Value
	}
	if sideways && n.value != "" { // "8 = 21", with no name, would read as a false equation
		n.value = "→ " + n.value
	}
	n.value = typeset.Shorten(n.value, *styleSmall, maxCallValue)
	n.nameWidth = styleName.Width(n.name)
	value := styleSmall.Width(n.value)
	n.size = vg.Point{X: whole(max(n.nameWidth, value, 16) + 2*boxPadding), Y: callBoxHeight}
	if sideways {
		n.size = vg.Point{X: whole(n.nameWidth + value + 3*boxPadding), Y: callRowHeight}
	}
}

// breadth returns the room that a node needs among its siblings.
func (t *tree) breadth(n *node, below int) vg.Length {
	if t.sideways {
		return n.size.Y + 3
	}
	return max(n.size.X, styleNote.Width(hiddenNote(below))) + 5
}

func (t *tree) place(candidates []*node, placed tidy.Layout, withNotes bool) {
	const edge, sidewaysGap, noteHeight, noteWidth vg.Length = 2, 24, 13, 40
	// A level starts where the longest box of the one before it ends.
	starts := make([]vg.Length, placed.Levels+1)
	t.nodes = nil
	for i, n := range candidates {
		if !placed.Shown[i] || n.call == record.None {
			continue
		}
		t.nodes = append(t.nodes, n)
		length := n.size.Y + levelGap
		if t.sideways {
			length = n.size.X + sidewaysGap
		}
		starts[placed.Depth[i]+1] = max(starts[placed.Depth[i]+1], length)
	}
	for level := range placed.Levels {
		starts[level+1] += starts[level]
	}
	for i, n := range candidates {
		if !placed.Shown[i] {
			continue
		}
		start := edge + starts[placed.Depth[i]]
		n.at = vg.Point{X: placed.X[i], Y: -start - n.size.Y/2}
		if t.sideways {
			n.at = vg.Point{X: start + n.size.X/2, Y: -placed.X[i]}
		}
	}
	length, forNotes := starts[placed.Levels]+2*edge, vg.Point{Y: noteHeight}
	t.size = vg.Point{X: placed.Width, Y: length - levelGap}
	if t.sideways {
		t.size, forNotes = vg.Point{X: length - sidewaysGap, Y: placed.Width}, vg.Point{X: noteWidth}
	}
	if withNotes {
		t.size = t.size.Add(forNotes)
	}
}

// edge returns the ends of the line from a call to its caller. Lines arrive a
// little apart, so that their arrowheads do not pile up.
func (t *tree) edge(n *node) (tail, tip vg.Point) {
	caller := n.parent
	lean := func(offset, size vg.Length) vg.Length { return min(max(offset/4, -size/3), size/3) }
	if t.sideways {
		return n.at.Sub(vg.Point{X: n.size.X / 2}), caller.at.Add(vg.Point{X: caller.size.X/2 + 1, Y: lean(n.at.Y-caller.at.Y, caller.size.Y)})
	}
	return n.at.Add(vg.Point{Y: n.size.Y / 2}), caller.at.Add(vg.Point{X: lean(n.at.X-caller.at.X, caller.size.X), Y: -caller.size.Y/2 - 1})
}

// textPlaces returns where a node's texts go, from its centre.
func (t *tree) textPlaces(n *node) (name, value, note vg.Point) {
	if !t.sideways {
		if n.value != "" {
			name.Y = 6
		}
		return name, vg.Point{Y: -6.5}, vg.Point{Y: -n.size.Y/2 - 7}
	}
	inner := n.size.X/2 - boxPadding
	return vg.Point{X: n.nameWidth/2 - inner}, vg.Point{X: (n.nameWidth + boxPadding) / 2}, vg.Point{X: n.size.X/2 + 20}
}
