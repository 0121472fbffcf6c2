// Package output takes what cells print and display, batches it, and cuts what
// would flood a page. Every host passes its outputs through an [Outbox].
package output

import (
	"encoding/json"

	"github.com/gamebook/gamebook/internal/terminal"
)

// Output is one thing that a cell shows, in Jupyter's terms.
type Output struct {
	// Type is "stream", "display_data", "execute_result" or "error", or one of two
	// orders. "clear_output" drops the cell's earlier outputs when the next one
	// comes. "update_display_data" gives new Data and Metadata to every output,
	// of any cell, that has the same DisplayID.
	Type           string
	Name, Text     string                     // of a stream: "stdout" or "stderr"
	Data, Metadata map[string]json.RawMessage // by MIME type
	Error          *Error
	DisplayID      string // of a display that can be updated
	ClearNow       bool   // of a "clear_output" that does not wait for the next output
}

// Error is why a cell failed.
type Error struct {
	// Name is CompileError, Panic, StackOverflow, Interrupted, Exit or Error.
	Name      string
	Value     string   // the cause, with its place
	Traceback []string // the lines to show
	// Verdict is that of package check, if the cell failed because a check that it ran did.
	Verdict string `json:",omitempty"`
}

func (e *Error) Error() string { return e.Value }

// Interrupted is the Name of the error that an interrupt gives.
const Interrupted = "Interrupted"

// Printed is a line on standard output.
func Printed(line string) Output { return Output{Type: "stream", Name: "stdout", Text: line + "\n"} }

// Notice is a display of the kernel's own words.
func Notice(text string) Output {
	return Output{Type: "display_data", Data: PlainBundle(shortened(text, textLimit, lineLimit)), Metadata: map[string]json.RawMessage{}}
}

// PlainBundle is the data of a display that is only text.
func PlainBundle(text string) map[string]json.RawMessage {
	encoded, _ := json.Marshal(text) // a string always encodes
	return map[string]json.RawMessage{"text/plain": encoded}
}

// Gathered is outputs that are kept for later, as they would stand on a page.
type Gathered []Output

// Add applies an output, or an order about earlier ones. An update to a display that is
// not among them is kept, as that display stands elsewhere.
func (g *Gathered) Add(output Output) {
	outputs := *g
	switch output.Type {
	case "clear_output":
		*g = g.TakeUpdates()
		return
	case "stream":
		if last := len(outputs) - 1; last >= 0 && outputs[last].Type == "stream" && outputs[last].Name == output.Name {
			outputs[last].Text = terminal.DropOverwritten(outputs[last].Text + output.Text)
			return
		}
	case "update_display_data":
		for i, earlier := range outputs {
			if earlier.DisplayID == output.DisplayID {
				outputs[i].Data, outputs[i].Metadata = output.Data, output.Metadata
				return
			}
		}
	}
	*g = append(outputs, output)
}

// TakeUpdates removes and returns the updates to displays that stand elsewhere.
func (g *Gathered) TakeUpdates() (updates Gathered) {
	var shown Gathered
	for _, output := range *g {
		if output.Type == "update_display_data" {
			updates = append(updates, output)
		} else {
			shown = append(shown, output)
		}
	}
	*g = shown
	return updates
}
