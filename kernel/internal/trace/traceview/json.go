package traceview

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/gamebook/gamebook/internal/record"
)

// maxJSON is in bytes. A cell's output is cut at 1 MB, and half an object is of no use.
const maxJSON = 900_000

type jsonTrace struct {
	Calls    []jsonCall `json:"calls"`
	Steps    []jsonStep `json:"steps"`
	Solution []string   `json:"solution"`
	Notes    []string   `json:"notes,omitempty"`
}

type jsonCall struct {
	Call   string `json:"call"`
	Value  string `json:"value"`
	Parent int    `json:"parent"`
	Hit    bool   `json:"hit"`
}

type jsonStep struct {
	Cell    string   `json:"cell"`
	Value   string   `json:"value"`
	From    []string `json:"from"`
	Over    []string `json:"over"`
	Unknown bool     `json:"unknown,omitempty"`
	Early   []string `json:"early,omitempty"`
}

// JSON is what %%trace --json prints.
func JSON(r *record.Record) string {
	sources := make([][]string, len(r.Writes)) // of each write
	// A cell is spelt as at the write that gave it its value, so that the step can be found. What
	// a cell's own earlier value came from stands for it.
	names := func(refs []record.Ref) []string {
		all := []string{}
		for _, ref := range refs {
			switch {
			case ref.Write == record.None && !ref.Own:
				all = append(all, r.Name(ref))
			case ref.Write == record.None:
			case ref.Own:
				all = append(all, sources[ref.Write]...)
			default:
				all = append(all, r.Writes[ref.Write].Spelt)
			}
		}
		return all
	}
	trace := jsonTrace{Calls: []jsonCall{}, Steps: []jsonStep{}, Solution: names(r.Solution), Notes: r.Notes}
	for _, call := range r.Calls {
		trace.Calls = append(trace.Calls, jsonCall{call.Label(), call.FullValue, call.Parent, call.Hit})
	}
	latest := map[string]int{} // the step that gave each cell its value
	for i, w := range r.Writes {
		place := fmt.Sprint(w.Cell.Table, w.Spelt)
		sources[i] = distinct(names(w.From), nil)
		over := distinct(names(w.Over), sources[i])
		switch at, written := latest[place]; {
		case !w.Declined:
			latest[place] = len(trace.Steps)
			trace.Steps = append(trace.Steps, jsonStep{w.Spelt, w.FullValue, sources[i], over, w.Unknown, names(w.EarlyReads())})
		case written && w.Continues: // no write, but one more candidate for the latest
			trace.Steps[at].Over = over
		default:
			delete(latest, place)
		}
	}
	text := encode(trace)
	for len(text) > maxJSON {
		trace.Calls, trace.Steps, trace.Solution = shorter(trace.Calls), shorter(trace.Steps), shorter(trace.Solution)
		trace.Notes = append(slices.Clip(r.Notes), "The ends of the long lists were left out, to fit a cell's output.")
		text = encode(trace)
	}
	return text
}

// distinct lists each name once, and none of those in except.
func distinct(names, except []string) []string {
	seen := map[string]bool{}
	return slices.DeleteFunc(names, func(name string) bool {
		isRepeat := seen[name]
		seen[name] = true
		return isRepeat || slices.Contains(except, name)
	})
}

// shorter drops the last quarter of a list, unless it is short already.
func shorter[T any](list []T) []T {
	const short = 10
	return list[:max(len(list)*3/4, min(len(list), short))]
}

func encode(trace jsonTrace) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(trace) // plain data always encodes
	return strings.TrimSuffix(text.String(), "\n")
}
