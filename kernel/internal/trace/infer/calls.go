package infer

import (
	"reflect"
	"slices"

	"github.com/gamebook/gamebook/internal/record"
	"github.com/gamebook/gamebook/kernel/internal/trace/history"
)

// varying reports which parameters tell one of some calls from another: those whose value
// varies, and a short slice that stays the same while a search changes what it holds.
func (s *analysis) varying(calls []*call) []bool {
	const longestBoard = 24
	varies := make([]bool, len(calls[0].Arguments))
	for _, c := range calls {
		for i, arg := range c.Arguments {
			first := calls[0].Arguments[i]
			differs := arg.Identity != first.Identity || arg.Text != first.Text && s.positions[arg.Row] && len(first.Text) <= longestBoard
			varies[i] = varies[i] || differs && arg.Kind != reflect.Func && arg.Kind != reflect.Map
		}
	}
	if !slices.Contains(varies, true) { // a single call, or one that repeats for ever
		for i, arg := range calls[0].Arguments {
			varies[i] = arg.Kind != reflect.Func && arg.Kind != reflect.Map
		}
	}
	return varies
}

func (s *analysis) addCalls() {
	// Functions with as many parameters are labelled alike, or minValue(n, alpha) could stand beside maxValue(n, beta).
	alike, shownOf := map[int][]*call{}, map[int][]bool{}
	for _, c := range s.calls {
		alike[len(c.Arguments)] = append(alike[len(c.Arguments)], c)
	}
	for count, calls := range alike {
		shownOf[count] = s.varying(calls)
	}
	for _, c := range s.calls {
		var shown []history.Value
		for j, varies := range shownOf[len(c.Arguments)] {
			if varies {
				shown = append(shown, c.Arguments[j].Value)
			}
		}
		args := history.Join("", ", ", "", shown)
		s.record.Calls = append(s.record.Calls, record.Call{
			Func: c.Function.Name, Args: s.spell(args), FullArgs: args.Text,
			Parent: s.callNumber[c.Parent.InTree()], Returned: c.Returned, Omitted: c.Omitted,
			Stored: record.None, Began: c.Began, CalledAt: s.siteOf(c.Parent, c.CalledAt),
		})
	}
	for i, c := range s.calls {
		if exported, result := &s.record.Calls[i], c.Result(); c.Returned {
			exported.Value, exported.FullValue = s.spell(result.Value), result.Value.Text
			exported.Ended = max(c.Ended, c.Began+1)
			exported.Origin = s.explain(s.originOf(result), result, nil)
			exported.Site = s.siteOf(c, c.ReturnedAt)
		}
	}
	s.findRepeats(func(c *call) question { return questionOf(c, shownOf[len(c.Arguments)]) })
}
