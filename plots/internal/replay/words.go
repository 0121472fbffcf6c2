package replay

import (
	"slices"

	"github.com/gamebook/gamebook/internal/number"
	"github.com/gamebook/gamebook/internal/record"
)

// inWords shortens a value for a sentence, which has no room for a whole table.
func inWords(s string) string { return clip(s, 40) }

func clip(s string, most int) string {
	if runes := []rune(s); len(runes) > most {
		return string(runes[:most-1]) + "…"
	}
	return s
}

// callLabel is "fib(3)", or "3" for a recurrence that has no name.
func callLabel(call record.Call) string {
	if call.Func == "" {
		return inWords(call.Args)
	}
	return call.Func + "(" + inWords(call.Args) + ")"
}

func (p *replay) name(ref record.Ref) string {
	switch {
	case ref.Old:
		return "old " + ref.Cell.Name
	case ref.Cell != nil:
		return ref.Cell.Name
	}
	return callLabel(p.Calls[ref.Call])
}

// list writes "a", "a and b", "a, b and c" or "a, b, c and 5 more".
func list(items []string) string {
	const mostNamed = 4
	if len(items) > mostNamed {
		items = append(slices.Clone(items[:mostNamed-1]), number.Commas(len(items)-mostNamed+1)+" more")
	}
	return number.And(items)
}

func (p *replay) nameAndValue(ref record.Ref) string { return p.name(ref) + " = " + inWords(ref.Value) }

func (p *replay) namesAndValues(refs []record.Ref) string { return list(each(refs, p.nameAndValue)) }

func each[T, U any](items []T, change func(T) U) (changed []U) {
	for _, item := range items {
		changed = append(changed, change(item))
	}
	return changed
}
