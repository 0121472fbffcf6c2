// Package steps describes one run in a browser: what the planner asks a program to
// do, and how that ended. The page carries both as JSON.
package steps

import (
	"encoding/json"

	"github.com/gamebook/gamebook/kernel/internal/output"
	"github.com/gamebook/gamebook/kernel/internal/protocol"
)

// A Step is a request to the worker, or else something of the kernel's own to show.
type Step struct {
	Request *protocol.Request `json:",omitempty"`
	Show    *output.Output    `json:",omitempty"`
	Timed   bool              `json:",omitempty"` // by %%time
	EndKey  string            `json:",omitempty"` // as for [protocol.Done.FailureOfCell]
	// Parameters has, by their keys, the numbers that variables start as, in JSON.
	Parameters map[string]string `json:",omitempty"`

	// Earlier names the step's cell, as in "In[3]", unless that is the cell being run.
	// Its output is not shown.
	Earlier string `json:",omitempty"`
	// MayFail is set for an earlier cell whose tag says so.
	MayFail bool `json:",omitempty"`
	// Declares has the keys of the variables that later cells take to have a value.
	Declares []string `json:",omitempty"`
}

// An Ending is how a run, or a call of a panel's function, ended. At most one of
// Failure, Crash and Complaint is set.
type Ending struct {
	Failure   *protocol.Failure `json:",omitempty"`
	Crash     string            `json:",omitempty"` // what Go's runtime wrote as the program ended
	Complaint string            `json:",omitempty"` // of the compiler or the linker
	Earlier   string            `json:",omitempty"` // as in the [Step] that failed
	Trace     json.RawMessage   `json:",omitempty"` // what %%trace recorded
}
