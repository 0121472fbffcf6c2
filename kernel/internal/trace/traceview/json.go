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
	// A cell is spelt as at the write that gave it its value, so that the step can be found.
	nameOf := func(ref record.Ref) string {
		if ref.Write != record.None {
			return r.Writes[ref.Write].Cell.Name
		}
		return r.Name(ref)
	}
	names := func(refs []record.Ref) []string {
		all := []string{}
		for _, ref := range refs {
			all = append(all, nameOf(ref))
		}
		return all
	}
	trace := jsonTrace{Calls: []jsonCall{}, Steps: []jsonStep{}, Solution: names(r.Solution), Notes: r.Notes}
	for _, call := range r.Calls {
		trace.Calls = append(trace.Calls, jsonCall{call.Label(), call.FullValue, call.Parent, call.Hit})
	}
	latest := map[string]int{}                 // the step that gave each cell its value
	sources := make([][]string, len(r.Writes)) // of each write
	// What a cell's own earlier value came from stands for it.
	beyondOwn := func(refs []record.Ref, listed []string) []string {
		all := []string{}
		for _, ref := range refs {
			more := []string{nameOf(ref)}
			if ref.Own {
				more = nil
			}
			if ref.Own && ref.Write != record.None {
				more = sources[ref.Write]
			}
			for _, name := range more {
				if !slices.Contains(all, name) && !slices.Contains(listed, name) {
					all = append(all, name)
				}
			}
		}
		return all
	}
	for i, w := range r.Writes {
		place := fmt.Sprint(w.Cell.Table, w.Cell.Name)
		sources[i] = beyondOwn(w.From, nil)
		over := beyondOwn(w.Over, sources[i])
		switch at, written := latest[place]; {
		case !w.Declined:
			latest[place] = len(trace.Steps)
			trace.Steps = append(trace.Steps, jsonStep{w.Cell.Name, w.FullValue, sources[i], over, w.Unknown, names(w.EarlyReads())})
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
