package replay

import (
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/gamebook/gamebook/internal/number"
	"github.com/gamebook/gamebook/plots/internal/diagram"
	"github.com/gamebook/gamebook/plots/internal/page"
	"github.com/gamebook/gamebook/plots/internal/pen"
)

// A stateNode is all the calls with the same arguments.
type stateNode struct {
	node
	calls           int
	needs           []*stateNode
	winners, losers []*stateNode // among those that it needs
	solves          bool         // it is part of the solution
	wasted          bool         // it was solved more than once
	closes          *stateNode   // the state that it called to close a cycle, if any
	column          int          // or −1 if it was cut
}

// graph draws one box for each state, with an arrow to each state that it needs.
func (p *replay) graph() *diagram.Diagram {
	const maxStates = 80
	states := p.listStates()
	p.note("Each box is a state above its value; ×n counts the calls to it.")
	var g *stateGraph
	for count := min(len(states), maxStates); ; count-- {
		g = newStateGraph(states[:count])
		if count == 1 || g.Size.X <= diagram.MaxWidth && g.Size.Y <= maxTreeHeight {
			break
		}
		states[count-1].column = -1
	}
	if len(g.states) < len(states) {
		p.note("Cut to the %s nearest the start.", number.Count(len(g.states), "state"))
	}
	p.explain("needs", linePlain)
	p.addArrows(g)
	p.addBoxes(g)
	g.Title, g.Keys = p.title(), p.keys
	return &g.Diagram
}

// listStates merges the calls of each state. The nearest to the first call come first.
func (p *replay) listStates() (states []*stateNode) {
	nodes, depth := p.listNodes(), map[*node]int{}
	for _, n := range nodes {
		depth[n] = depth[n.parent] + 1
	}
	slices.SortStableFunc(nodes, func(a, b *node) int { return depth[a] - depth[b] })
	byState := map[int]*stateNode{}
	for _, n := range nodes {
		call := p.Calls[n.call]
		s := byState[call.State]
		if s == nil {
			s = &stateNode{column: -1}
			s.measure(call, false)
			byState[call.State], states = s, append(states, s)
		}
		s.calls++
		s.solves = s.solves || p.solves[n.call]
		s.wasted = s.wasted || n.kind == kindRepeat
		if n.parent != nil {
			byState[p.Calls[n.parent.call].State].need(s, n)
		}
	}
	return states
}

// need adds one of a state's calls, which led to next.
func (s *stateNode) need(next *stateNode, call *node) {
	switch {
	case call.kind == kindCycle:
		s.closes = next
	case !slices.Contains(s.needs, next):
		s.needs = append(s.needs, next)
	}
	if call.won {
		s.winners = append(s.winners, next)
	} else if call.lost {
		s.losers = append(s.losers, next)
	}
}

func (p *replay) addArrows(g *stateGraph) {
	for _, s := range g.states {
		for _, next := range s.needs {
			if next.column <= s.column {
				continue
			}
			look := linePlain
			switch won := slices.Contains(s.winners, next); {
			case won && s.solves && next.solves:
				look = lineSolution
				p.explain("solution", look)
			case !won && slices.Contains(s.losers, next):
				look = lineLoser
				p.explain(notChosen, look)
			}
			g.Add(func(c draw.Canvas) { look.stroke(c, g.route(s, next)) })
		}
		if s.closes != nil && slices.Contains(g.states, s.closes) {
			from, to := s.at.Add(vg.Point{X: 6, Y: callBoxHeight / 2}), s.closes.at.Add(vg.Point{X: -6, Y: callBoxHeight / 2})
			path, lift := pen.Line(from), vg.Point{Y: 24}
			path.CubeTo(from.Add(lift), to.Add(lift), to)
			g.Add(func(c draw.Canvas) { lineEarly.stroke(c, pen.WithArrowhead(path, to.Add(lift))) })
		}
	}
}

func (p *replay) addBoxes(g *stateGraph) {
	for _, s := range g.states {
		fill := fillSolved
		if s.wasted {
			fill = fillWasted
			p.explain("solved once", page.Swatch{Color: fillSolved})
			p.explain(kindRepeat.label, page.Swatch{Color: fill})
		}
		g.Add(func(c draw.Canvas) {
			c.Translate(s.at)
			box{s.size, fill, linePlain}.Paint(c)
			c.FillText(*styleName, vg.Point{Y: 6}, s.name)
			c.FillText(*styleSmall, vg.Point{Y: -6.5}, s.value)
			c.FillText(*styleNote, vg.Point{Y: -callBoxHeight/2 - 6}, "×"+number.Commas(s.calls))
		})
	}
}
