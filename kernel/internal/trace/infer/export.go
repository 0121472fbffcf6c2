package infer

import (
	"cmp"
	"math"
	"slices"

	"github.com/gamebook/gamebook/internal/record"
	"github.com/gamebook/gamebook/kernel/internal/trace/history"
)

func (s *analysis) addWrites() {
	for _, w := range s.writes {
		st, t := s.steps[w], s.tableOf[w.Cell]
		exported := record.Write{
			Cell: t.locate(w.Cell, t.sweepOf(w.Time), w.Name), Spelt: w.Name, Time: w.Time,
			Old: s.spell(w.Old), Value: s.spell(w.New), FullValue: w.New.Text, Origin: s.explain(st.origin, w.Origin, w),
			Kept: st.kept, Declined: w.Declined, Continues: st.continues,
			Setup: !st.isDerived && !w.Declined && !t.isOfVariables(),
		}
		exported.Site = s.siteOf(w.Call, w.Site)
		s.record.Writes = append(s.record.Writes, exported)
	}
}

// siteOf exports a site in a call's function.
func (s *analysis) siteOf(c *call, site history.Site) record.Site {
	number, listed := s.codeNumber[c.Function]
	if !listed {
		number = len(s.record.Code)
		s.codeNumber[c.Function] = number
		s.record.Code = append(s.record.Code, record.Listing{FirstLine: c.Function.FirstLine, Text: c.Function.Source})
	}
	return record.Site{Code: number, Line: site.Line, Loops: site.Loops}
}

// exportAll exports what reader read. reader may be nil.
func (s *analysis) exportAll(refs []*ref, reader *write) (exported []record.Ref) {
	isListed := map[*call]bool{}
	for _, x := range refs {
		if x.call != nil && isListed[x.call] { // for another part of its result
			continue
		}
		isListed[x.call] = true
		one := record.Ref{Call: s.callNumber[x.call], Write: s.writeNumber[x.write], Value: s.spell(x.value)}
		if t := s.tableOf[x.cell]; t != nil {
			one.Cell = new(t.locate(x.cell, s.sweepHolding(t, x), x.name))
			if x.cell.Row.IsMap && valueAt(x.cell, x.time).Text == "" {
				one.Value += " (no such key)"
			}
			one.Old = x.isOldAt(reader)
			one.Own = reader != nil && reader.Cell == x.cell
			one.Early = reader != nil && !one.Own && s.tableOf[reader.Cell] == t && s.wasEarly(x, reader)
		}
		exported = append(exported, one)
	}
	return exported
}

// explain exports the origin of t. w is its write, if it has one.
func (s *analysis) explain(o origin, t *term, w *write) record.Origin {
	// Past so many in all, origins name no losers, and only the first few winners.
	const maxTotalRefs, fewRefs = 200_000, 4
	alsoWon := func(x *ref) bool {
		return slices.ContainsFunc(o.from, func(y *ref) bool { return x.call == y.call && x.cell == y.cell && x.write == y.write })
	}
	o.over = slices.SortedStableFunc(slices.Values(without(o.over, alsoWon)), func(x, y *ref) int { return x.time - y.time })
	s.hasUnknown = s.hasUnknown || o.unknown
	s.totalRefs += len(o.from) + len(o.over)
	s.shortened = s.shortened || max(len(o.from), len(o.over)) >= maxRefs
	if s.totalRefs > maxTotalRefs {
		o.unknown = o.unknown || len(o.from) > fewRefs
		o.from, o.over, s.shortened = o.from[:min(len(o.from), fewRefs)], nil, true
	}
	exported := record.Origin{From: s.exportAll(o.from, w), Over: s.exportAll(o.over, w), Unknown: o.unknown, Tested: o.tested}
	if len(o.from) > 0 && !o.tested || t.Winner().Kind == history.Operator {
		exported.Expr, exported.Worked = s.expression(t, w, false), s.expression(t, w, true)
	}
	if exported.Expr == s.spell(t.Value) { // which says nothing more
		exported.Expr = ""
	}
	// The rivals that came nearest in the last choice are named, and not those of a max within a min.
	o.rivals = without(o.rivals, func(r rival) bool { return r.inMax != o.rivals[len(o.rivals)-1].inMax })
	const named = 3
	gap := func(r rival) float64 { return math.Abs(r.Value.Number - t.Value.Number) }
	rivals := slices.SortedStableFunc(slices.Values(o.rivals), func(x, y rival) int { return cmp.Compare(gap(x), gap(y)) })
	for _, r := range rivals {
		one := record.Rival{Expr: s.expression(r.term, w, false), Value: s.spell(r.Value), Tied: r.Value.Text == t.Value.Text}
		switch saysNothing := one.Expr != "" && (one.Expr == exported.Expr || one.Expr == one.Value); {
		case saysNothing || slices.Contains(exported.Rivals, one):
		case one.Expr == "" || one.Value == "" || len(exported.Rivals) == named:
			exported.MoreRivals = true
			return exported
		default:
			exported.Rivals = append(exported.Rivals, one)
		}
	}
	return exported
}
