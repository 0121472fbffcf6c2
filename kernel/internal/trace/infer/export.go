package infer

import (
	"cmp"
	"math"
	"slices"

	"github.com/gamebook/gamebook/internal/record"
	"github.com/gamebook/gamebook/kernel/internal/trace/history"
)

func (s *analysis) addWrites() {
	previous := map[*table]*write{}
	for _, w := range s.writes {
		o, t := s.ofWrite[w], s.tableOf[w.Cell]
		exported := record.Write{
			Cell: t.locate(w.Cell, t.sweepOf(w.Time), w.Name), Old: s.spell(w.Old), Value: s.spell(w.New),
			FullValue: w.New.Text, Kept: o.kept, Declined: w.Declined, Time: w.Time, Origin: s.explain(o, o.winner, w),
			Setup:     o.isEmpty() && !t.isOfVariables(),
			Continues: o.continues && t.sweepOf(previous[t].Time) == t.sweepOf(w.Time),
		}
		exported.Site = s.siteOf(w.Call, w.Site)
		s.record.Writes, previous[t] = append(s.record.Writes, exported), w
	}
}

// siteOf exports a site in a call's function, with that call's own loops.
func (s *analysis) siteOf(c *call, site history.Site) record.Site {
	number, listed := s.codeNumber[c.Function]
	if !listed {
		number = len(s.record.Code)
		s.codeNumber[c.Function] = number
		s.record.Code = append(s.record.Code, record.Listing{FirstLine: c.Function.FirstLine, Text: c.Function.Source})
	}
	exported := record.Site{Code: number, Line: site.Line}
	for pass := site.Pass; pass != nil && pass.Call.InTree() == c.InTree(); pass = pass.Outer {
		if pass.Variables != "" {
			exported.Loops = slices.Insert(exported.Loops, 0, pass.Variables)
		}
	}
	return exported
}

// exportAll exports what reader read. reader may be nil.
func (s *analysis) exportAll(refs []*ref, reader *write) (exported []record.Ref) {
	for _, x := range refs {
		one := record.Ref{Call: s.callNumber[x.call], Write: record.None, Value: s.spell(x.value), Carried: x.carried}
		if t := s.tableOf[x.cell]; t != nil {
			name := x.name
			if x.write != nil {
				one.Write = s.writeNumber[x.write]
			}
			if x.write != nil && (!t.joined || name == "") { // rows that take turns have since changed names
				name = x.write.Name
			}
			one.Cell = new(t.locate(x.cell, t.sweepHolding(x), cmp.Or(name, t.nameOf(x.cell))))
			one.Own = reader != nil && reader.Cell == x.cell
			one.Early = reader != nil && s.tableOf[reader.Cell] == t && s.wasEarly(x)
		}
		exported = append(exported, one)
	}
	return exported
}

// explain exports the origin of t. w is its write, if it has one.
func (s *analysis) explain(o origin, t *term, w *write) record.Origin {
	// Past so many in all, origins name no losers, and only the first few winners.
	const maxTotalRefs, fewRefs = 200_000, 4
	o = o.settled()
	s.totalRefs += len(o.from) + len(o.over)
	if s.totalRefs > maxTotalRefs {
		o.unknown = o.unknown || len(o.from) > fewRefs
		o.from, o.over, s.shortened = o.from[:min(len(o.from), fewRefs)], nil, true
	}
	exported := record.Origin{From: s.exportAll(o.from, w), Over: s.exportAll(o.over, w), Unknown: o.unknown, Tested: o.tested}
	if t == nil {
		return exported
	}
	var own *cell
	if w != nil && !slices.ContainsFunc(o.from, func(x *ref) bool { return x.cell == w.Cell }) {
		own = w.Cell
	}
	if len(o.from) > 0 && !o.tested || t.Winner().Kind == history.Operator {
		exported.Expr, exported.Worked = s.expression(t, own, false), s.expression(t, own, true)
	}
	s.addRivals(&exported, o.rivals, t.Value, own)
	return exported
}

// addRivals counts the candidates that were not chosen, and names the nearest.
func (s *analysis) addRivals(o *record.Origin, rivals []*ref, winner history.Value, own *cell) {
	const named = 3
	if ofWhole := without(rivals, func(x *ref) bool { return x.inPart }); len(ofWhole) > 0 {
		rivals = ofWhole
	}
	o.InPart = len(rivals) > 0 && rivals[0].inPart
	gap := func(x *ref) float64 { return math.Abs(x.candidate.Value.Number - winner.Number) }
	byGap := func(x, y *ref) int { return cmp.Compare(gap(x), gap(y)) }
	for i, x := range slices.SortedStableFunc(slices.Values(rivals), byGap) {
		if x.tied {
			o.Tied++
		} else {
			o.Beat++
		}
		if i >= named || x.candidate.Value.Text == "" {
			continue
		}
		if expr := s.expression(x.candidate, own, false); expr != "" {
			o.Rivals = append(o.Rivals, record.Rival{Expr: expr, Value: s.spell(x.candidate.Value), Tied: x.tied})
		}
	}
}
