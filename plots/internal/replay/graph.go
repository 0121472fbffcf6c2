package replay

import (
	"errors"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/gamebook/gamebook/internal/number"
	"github.com/gamebook/gamebook/internal/record"
	"github.com/gamebook/gamebook/plots/internal/diagram"
	"github.com/gamebook/gamebook/plots/internal/page"
	"github.com/gamebook/gamebook/plots/internal/pen"
)

// A stateNode is all the calls with the same arguments or, if the run made no
// calls, all the writes to one cell.
type stateNode struct {
	node
	calls  int
	needs  []*stateNode
	lost   map[*stateNode]bool // among those that it needs
	won    map[*stateNode]bool
	solves bool       // it is part of the solution
	wasted bool       // it was solved more than once
	closes *stateNode // the state that it called to close a cycle, if any
	column int        // or −1 if it was cut
}

// graph draws one box for each state, with an arrow to each state that it needs.
func (p *replay) graph() (*diagram.Diagram, error) {
	const maxStates = 80
	states := p.statesOfCalls()
	if states != nil {
		p.note("Each box is a state above its value; ×n counts the calls to it.")
	} else {
		states = p.statesOfCells()
	}
	if states == nil {
		return nil, errors.New("--graph needs recursive calls, or a cell that ends with one value of a table")
	}
	var g *stateGraph
	for count := min(len(states), maxStates); ; count-- {
		g = newStateGraph(states[:count])
		if count == 1 || g.Size.X <= diagram.MaxWidth && g.Size.Y <= maxTreeHeight {
			break
		}
	}
	if len(g.states) < len(states) {
		p.note("Cut to the %s nearest the start.", number.Count(len(g.states), "state"))
	}
	p.explain("needs", linePlain)
	p.addArrows(g)
	p.addBoxes(g)
	g.Title, g.Keys = p.title(), p.keys
	return &g.Diagram, nil
}

func newStateNode(call record.Call) *stateNode {
	s := &stateNode{lost: map[*stateNode]bool{}, won: map[*stateNode]bool{}}
	s.measure(call, false)
	return s
}

func (s *stateNode) need(next *stateNode, won, lost bool) {
	if !slices.Contains(s.needs, next) {
		s.needs = append(s.needs, next)
	}
	s.won[next], s.lost[next] = s.won[next] || won, s.lost[next] || lost
}

// statesOfCalls merges the calls of each state. The nearest to the first call come first.
func (p *replay) statesOfCalls() (states []*stateNode) {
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
			s = newStateNode(call)
			byState[call.State], states = s, append(states, s)
		}
		s.calls++
		s.solves = s.solves || p.solves[n.call]
		s.wasted = s.wasted || n.kind == kindRepeat
		switch {
		case n.parent == nil:
		case n.kind == kindCycle:
			byState[p.Calls[n.parent.call].State].closes = s
		default:
			byState[p.Calls[n.parent.call].State].need(s, n.won, n.lost)
		}
	}
	return states
}

// statesOfCells gives each value that the result might have come from a box of its own.
func (p *replay) statesOfCells() (states []*stateNode) {
	const most = 200
	if len(p.Solution) == 0 {
		return nil
	}
	type identity struct {
		name  string
		write int
	}
	var queue []record.Ref
	known := map[identity]*stateNode{}
	stateOf := func(ref record.Ref) *stateNode {
		key := identity{p.name(ref), ref.Write}
		if known[key] == nil {
			known[key] = newStateNode(record.Call{Args: key.name, Value: ref.Value, Returned: true})
			queue, states = append(queue, ref), append(states, known[key])
		}
		return known[key]
	}
	each(p.Result.From, stateOf)
	for i := 0; i < min(len(queue), most); i++ {
		origin := p.OriginOf(queue[i])
		for j, ref := range slices.Concat(origin.From, origin.Over) {
			states[i].need(stateOf(ref), j < len(origin.From), j >= len(origin.From))
		}
	}
	for _, ref := range p.Solution {
		stateOf(ref).solves = true
	}
	return states
}

func (p *replay) addArrows(g *stateGraph) {
	for _, s := range g.states {
		for _, next := range s.needs {
			if next.column <= s.column {
				continue
			}
			look := linePlain
			switch {
			case s.won[next] && s.solves && next.solves:
				look = lineSolution
				p.explain("solution", look)
			case s.lost[next] && !s.won[next]:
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
			if s.calls > 0 {
				c.FillText(*styleNote, vg.Point{Y: -callBoxHeight/2 - 6}, "×"+number.Commas(s.calls))
			}
		})
	}
}
