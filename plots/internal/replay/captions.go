package replay

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gamebook/gamebook/internal/number"
	"github.com/gamebook/gamebook/internal/record"
	"github.com/gamebook/gamebook/plots/internal/diagram"
)

// sayWhy finishes a sentence that gives a value, such as "best[7] = 18". also leads to the losers.
func (p *replay) sayWhy(start, value string, origin record.Origin, also string) diagram.Caption {
	from, working := p.sayFrom(value, origin)
	c := diagram.Caption{Text: start + from + ".", Detail: strings.TrimSpace(working + " " + p.sayRivals(origin, also))}
	if origin.Unknown {
		c.Text += perhapsMore
	}
	return c
}

// A note under the title says why.
const perhapsMore = " Not all that it came from is known."

// sayFrom returns a clause on what went into a value, and a sentence with the numbers.
func (p *replay) sayFrom(value string, origin record.Origin) (clause, working string) {
	expr, worked := origin.Expr, origin.Worked
	if worked != "" && worked != expr && worked != value {
		working = worked + " = " + inWords(value) + "."
	}
	notInExpr := func(ref record.Ref) bool { return !strings.Contains(origin.Expr, p.name(ref)) }
	switch {
	case expr == "" && len(origin.From) == 0:
		return "", ""
	case origin.Tested && len(origin.From) > 0:
		return ", after testing " + p.namesAndValues(origin.From), ""
	case expr == "" || slices.ContainsFunc(origin.From, notInExpr):
		return ", from " + p.namesAndValues(origin.From), ""
	}
	return ", from " + expr, working
}

// sayRivals names the candidates that were not chosen, or else the cells in them.
func (p *replay) sayRivals(origin record.Origin, also string) string {
	var rivals []string
	for _, r := range origin.Rivals {
		text := r.Expr + " = " + inWords(r.Value)
		if r.Tied {
			text += " (a tie)"
		}
		rivals = append(rivals, text)
	}
	if origin.MoreRivals && rivals != nil {
		rivals = append(rivals, "more")
	}
	if rivals != nil {
		return also + " compared: " + list(rivals) + "."
	}
	if others := where(origin.Over, func(ref record.Ref) bool { return !ref.Own }); len(others) > 0 {
		return also + " read: " + p.namesAndValues(others) + "."
	}
	return ""
}

func (p *replay) sayWrites(s *step, origin record.Origin) diagram.Caption {
	first, last := p.Writes[s.writes[0]], p.lastWrite(s)
	also := "Also"
	if first.Continues { // its origin covers earlier steps too
		also = "So far also"
	}
	sayWrite := func(i int) string {
		if p.Writes[i].Value == "" {
			return p.Writes[i].Cell.Name + " is now empty"
		}
		return p.Writes[i].Cell.Name + " = " + inWords(p.Writes[i].Value)
	}
	isImproved := func(i int) bool { return slices.Contains(s.writes, i+1) && p.Writes[i+1].Continues }
	switch {
	case len(s.written) > 1 || last.Value == "":
		return diagram.Caption{Text: list(each(slices.DeleteFunc(slices.Clone(s.writes), isImproved), sayWrite)) + "."}
	case p.stays(s):
		return p.sayWhy(last.Cell.Name+" stays "+inWords(last.Value), last.Value, origin, also)
	}
	c := p.sayWhy(last.Cell.Name+" = "+inWords(last.Value), last.Value, origin, also)
	made := slices.DeleteFunc(slices.Clone(s.writes), func(i int) bool { return p.Writes[i].Kept })
	before := p.tableOf[first.Cell.Table].contentAt(s.written[0], first.Time-1)
	namesOld := slices.ContainsFunc(origin.From, func(ref record.Ref) bool { return ref.Own })
	if before.text != "" && first.Old != "" && first.Old != last.Value && !namesOld && len(made) == 1 {
		c.Text += " It was " + inWords(first.Old) + "."
	}
	return c
}

func (p *replay) sayCall(i int) string {
	n := p.tree.byCall[i]
	text := "Start with " + callLabel(p.Calls[i])
	if n.parent != nil {
		text = callLabel(p.Calls[n.parent.call]) + " calls " + callLabel(p.Calls[i])
	}
	if p.Calls[i].State != i && !p.Calls[i].Hit {
		text += " (seen before)"
	}
	return text
}

func (p *replay) sayReturn(i int, origin record.Origin) diagram.Caption {
	call, n := p.Calls[i], p.tree.byCall[i]
	value := inWords(call.Value)
	var c diagram.Caption
	switch {
	case p.isOthersHit(call):
		c.Text = fmt.Sprintf("%s. The cache gives %s, which %s stored.", p.sayCall(i), value, callLabel(p.Calls[call.StoredBy]))
	case call.Hit:
		c.Text = fmt.Sprintf("%s, which uses the cache and returns %s.", p.sayCall(i), value)
	case call.Value == "" && n.hasSteps:
		c.Text = callLabel(call) + " is done."
	case call.Value == "":
		c.Text = p.sayCall(i) + ", which returns."
	case n.hasSteps:
		c = p.sayWhy(callLabel(call)+" = "+value, call.Value, origin, "Also")
	case n.hidden > 0:
		c.Text = fmt.Sprintf("%s, which returns %s after %s not shown.", p.sayCall(i), value, number.Count(n.hidden, "call"))
	default:
		c = p.sayWhy(p.sayCall(i)+", which returns "+value, call.Value, origin, "Also")
	}
	if call.Stored != record.None && !call.Hit && p.tableOf[p.Writes[call.Stored].Cell.Table] != nil {
		c.Text += " It is stored in " + p.Writes[call.Stored].Cell.Name + "."
	}
	return c
}
