package infer

import (
	"cmp"
	"go/token"
	"slices"
	"strconv"
	"strings"

	"github.com/gamebook/gamebook/internal/record"
	"github.com/gamebook/gamebook/kernel/internal/trace/history"
)

// An axis gathers the keys that are in use, and then numbers them.
type axis struct {
	record.Axis
	isOfMap  bool
	keys     []history.KeyPart
	position map[string]int // by identity
}

// eachKey visits the parts of a cell's index, outermost first.
func (t *table) eachKey(c *cell, visit func(a *axis, row *history.Row, key history.KeyPart)) {
	axes := t.axes
	for _, step := range c.Path() {
		for _, key := range step.Key {
			visit(axes[0], step.Row, key)
			axes = axes[1:]
		}
	}
}

func (t *table) locate(c *cell, sweep int, spelt string) record.Cell {
	located := record.Cell{Table: t.number, Name: t.nameOf(c, spelt)}
	if t.sweeps != nil {
		located.Index = []int{sweep}
	}
	t.eachKey(c, func(a *axis, _ *history.Row, key history.KeyPart) {
		located.Index = append(located.Index, a.position[key.Identity])
	})
	return located
}

// nameOf returns a cell's name as the code spelt it, if that uses the name in the table's heading.
// So row[2], or s[2] in a helper, is called t[1][2].
func (t *table) nameOf(c *cell, spelt string) string {
	name := t.name
	if container := containerIn(spelt); spelt != "" && (container == name || container == t.readAs || t.isOfVariables()) {
		return spelt
	}
	for _, step := range c.Path() {
		for _, key := range step.Key {
			name += "[" + key.Text + "]"
		}
		name += step.Field
	}
	return name
}

func containerIn(cellName string) string {
	container, _, _ := strings.Cut(cellName, "[")
	return container
}

// addTables lays out each table, with room for the keys that a map was asked for and lacked.
func (s *analysis) addTables(ofResult origin) {
	used, usedBlank := map[*cell]bool{}, map[*cell]bool{}
	note := func(o origin) {
		for _, x := range slices.Concat(o.from, o.over) {
			used[x.cell], usedBlank[x.cell] = true, usedBlank[x.cell] || x.write == nil
		}
	}
	note(ofResult)
	for _, w := range s.writes {
		used[w.Cell] = true
		note(s.steps[w].origin)
	}
	for _, c := range s.calls {
		note(s.originOf(c.Result()))
	}
	for _, t := range s.tables {
		t.cells = slices.DeleteFunc(t.cells, func(c *cell) bool { return c.First == nil && !used[c] })
		name := t.name
		if t.readAs != "" && t.readAs != name {
			name = t.readAs + " / " + name
		}
		s.setAxes(t)
		laid := record.Table{Name: name + t.fields, InSweeps: t.sweeps != nil, Initial: s.entries(t, usedBlank), Minor: true}
		if laid.InSweeps {
			laid.Axes = []record.Axis{{Len: len(t.sweeps)}}
			for _, one := range t.sweeps {
				laid.Axes[0].Keys = append(laid.Axes[0].Keys, one.label)
			}
		}
		for _, a := range t.axes {
			laid.Axes = append(laid.Axes, a.Axis)
		}
		s.record.Tables = append(s.record.Tables, laid)
	}
}

func (s *analysis) setAxes(t *table) {
	// An alias, as in row[j], leaves out the first indexes.
	indexes := append(make([]string, max(0, t.depth-len(t.model.Indexes))), t.model.Indexes...)
	for depth, step := range t.model.Cell.Path() {
		sources := strings.Split(indexes[len(indexes)-t.depth+depth], ", ")
		for i, name := range step.Row.KeyNames {
			if name == "" && i < len(sources) {
				name = plainName(sources[i])
			}
			t.axes = append(t.axes, &axis{Axis: record.Axis{Name: name}, isOfMap: step.Row.IsMap, position: map[string]int{}})
		}
	}
	for _, c := range t.cells {
		t.eachKey(c, func(a *axis, row *history.Row, key history.KeyPart) {
			if _, seen := a.position[key.Identity]; !seen {
				a.position[key.Identity], a.keys = int(key.Number), append(a.keys, key)
			}
			if !row.IsMap {
				a.Len = max(a.Len, row.Len)
			}
		})
	}
	for i, a := range t.axes {
		s.number(a)
		variable, isAhead := strings.CutSuffix(a.Name, "+1")
		word := s.Words[history.IndexName{Function: t.model.Call.Function, Name: variable}]
		if isAhead {
			word.Shift, a.Name = word.Shift+1, "" // "i+1" would seem to say how the keys are counted
		}
		// If one write says j and another j+1, either might be the place of letter j.
		says := func(index string) bool {
			return slices.ContainsFunc(t.writes, func(w *write) bool { return s.isDerived(w) && slices.Contains(w.Indexes, index) })
		}
		if word.Text != "" && a.Keys == nil && (!says(variable) || !says(variable+"+1")) {
			a.label(strings.Split(word.Text, ""), word.Shift)
		}
		// The options label the last two axes. With one label too few, the first place is a border.
		for fromEnd, labels := range [][]string{s.ColumnLabels, s.RowLabels} {
			switch {
			case len(labels) == 0 || i != max(0, len(t.axes)-1-fromEnd):
			case a.Len == len(labels)+1:
				a.label(labels, 1)
			case t.number == 0 || a.Len == len(labels):
				a.label(labels, 0)
			}
		}
	}
}

// plainName returns what to call an index such as "i", "i+1" or "mask|1<<v", or "".
func plainName(source string) string {
	name, _, _ := strings.Cut(source, "|")
	if token.IsIdentifier(strings.TrimSuffix(name, "+1")) {
		return name
	}
	return ""
}

// number gives the keys their places. Those that are small whole numbers keep their own.
func (s *analysis) number(a *axis) {
	const allowedGaps, gapsPerKey = 64, 4
	areWhole := !slices.ContainsFunc(a.keys, func(key history.KeyPart) bool { return !key.IsWhole })
	if areWhole {
		slices.SortFunc(a.keys, func(x, y history.KeyPart) int { return cmp.Compare(x.Number, y.Number) })
	}
	first, last := a.keys[0].Number, a.keys[len(a.keys)-1].Number
	areSmall := areWhole && first >= 0 && last < float64(allowedGaps+gapsPerKey*len(a.keys))
	if areSmall || !a.isOfMap {
		a.Len = max(a.Len, int(last)+1)
		return
	}
	a.Len = len(a.keys)
	for i, key := range a.keys {
		text := s.spell(key.Value)
		if !strconv.CanBackquote(text) {
			text = strconv.Quote(text) // or it could not be seen
		}
		a.position[key.Identity], a.Keys = i, append(a.Keys, text)
	}
}

func (a *axis) label(labels []string, shift int) {
	const longest = 1000
	if shift < a.Len && a.Len <= longest {
		a.Labels = make([]string, a.Len)
		copy(a.Labels[shift:], labels)
	}
}

// entries lists what the cells held at the start, and at the start of each sweep. A zero
// that only waits to be overwritten is left out, so that the table is seen to fill.
func (s *analysis) entries(t *table, usedBlank map[*cell]bool) (entries []record.Entry) {
	const most = 40_000
	holdsData := slices.ContainsFunc(t.cells, func(c *cell) bool { return c.First != nil && !c.FirstZero })
	byRoot := map[*history.Row][]*cell{}
	for _, c := range t.cells {
		byRoot[keyOf(c).root] = append(byRoot[keyOf(c).root], c)
	}
	sweeps := t.sweeps
	if sweeps == nil {
		sweeps = []sweep{{root: t.root, last: t.lastWrite().Time}}
	}
	for i, one := range sweeps {
		for _, c := range byRoot[one.root] {
			value, isFirst := valueAt(c, one.first), writeBefore(c, one.first) == nil
			isWaiting := isFirst && c.FirstZero && !holdsData && len(c.Writes) > 0 && c.Writes[0].Time <= one.last
			if value.Text == "" || len(entries) >= most || isWaiting && !usedBlank[c] {
				continue
			}
			isLeftOver, isBlank := i > 0 && !t.joined || !isFirst, c.FirstZero && !holdsData
			entry := record.Entry{Index: t.locate(c, i, "").Index, Value: s.spell(value), Faint: isBlank || isLeftOver}
			if i > 0 {
				entry.Time = sweeps[i-1].last + 1
			} else if t.sweeps == nil && writeBefore(c, c.Row.Since) == nil {
				entry.Time = c.Row.Since
			}
			entries = append(entries, entry)
		}
	}
	return entries
}
