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
	names := func(refs []record.Ref) []string {
		all := []string{}
		for _, ref := range refs {
			all = append(all, r.Name(ref))
		}
		return all
	}
	trace := jsonTrace{Calls: []jsonCall{}, Steps: []jsonStep{}, Solution: names(r.Solution), Notes: r.Notes}
	for _, call := range r.Calls {
		trace.Calls = append(trace.Calls, jsonCall{call.Label(), call.FullValue, call.Parent, call.Hit})
	}
	latest := map[string]int{}       // the step that gave each cell its value
	sources := map[string][]string{} // of each cell's value
	for _, w := range r.Writes {
		place := fmt.Sprint(w.Cell.Table, w.Cell.Name)
		if w.Declined { // no write, but perhaps one more candidate for the latest
			if at, written := latest[place]; written && w.Continues {
				trace.Steps[at].Over = names(w.Over)
			} else {
				delete(latest, place)
			}
			continue
		}
		latest[place] = len(trace.Steps)
		step := jsonStep{Cell: w.Cell.Name, Value: w.FullValue, From: names(w.From), Over: names(w.Over), Unknown: w.Unknown}
		if slices.ContainsFunc(w.From, func(ref record.Ref) bool { return ref.Own }) { // what that came from stands for it
			isListed := func(name string) bool { return name == step.Cell || slices.Contains(sources[place], name) }
			step.From = append(append([]string{}, sources[place]...), slices.DeleteFunc(step.From, isListed)...)
		}
		sources[place], step.Early = step.From, names(w.EarlyReads())
		trace.Steps = append(trace.Steps, step)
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
