//go:build js

// Package program is the main function of every program that a page runs. It carries
// out the steps of one run, and then stays to redraw its panels. It speaks to
// program-worker.js.
package program

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"syscall/js"
	"time"

	"github.com/gamebook/gamebook/kernel/internal/browser/steps"
	"github.com/gamebook/gamebook/kernel/internal/output"
	"github.com/gamebook/gamebook/kernel/internal/panel"
	"github.com/gamebook/gamebook/kernel/internal/protocol"
	"github.com/gamebook/gamebook/kernel/internal/rt"
	"github.com/gamebook/gamebook/kernel/internal/worker"
)

// message goes to the page. One of Output, Preview, Prompt, Stray and Ending is set.
type message struct {
	Output  *output.Output    `json:",omitempty"`
	Preview []output.Output   `json:",omitempty"` // of a panel, while it is redrawn
	Prompt  *string           `json:",omitempty"`
	Stray   *protocol.Failure `json:",omitempty"`
	Ending  *steps.Ending     `json:",omitempty"`
	// Panel comes with the Output that is its still picture, and with the Ending of a redraw.
	Panel *output.Drawing `json:",omitempty"`
}

// order comes from the page. One of its fields is set.
type order struct {
	Steps  []steps.Step
	Redraw *panel.Request
	Answer *string
}

var (
	cells  = map[string]func(rt.Cell){}
	out    = output.NewOutbox(nil)
	handle func(protocol.Request)
	done   = make(chan protocol.Done, 1)
	answer func(string, error) // to the latest prompt
	host   = js.Global().Get("gamebookHost")

	parameters map[string]string // of the step under way
)

// Add names the statements of a cell by the import path of their package.
// Inlined, it would be compiled again for every run.
//
//go:noinline
func Add(path string, statements func(rt.Cell)) {
	cells[path] = func(cell rt.Cell) { statements(withParameters{cell, parameters}) }
}

// withParameters gives variables the numbers that the planner has kept out of the code.
type withParameters struct {
	rt.Cell
	numbers map[string]string
}

func (c withParameters) Declared(key string, pointer any) {
	if number, isParameter := c.numbers[key]; isParameter {
		if err := json.Unmarshal([]byte(number), pointer); err != nil {
			panic(err)
		}
	}
	c.Cell.Declared(key, pointer)
}

// Main serves the page until it ends the program.
func Main(finishTrace func() json.RawMessage) {
	handle = worker.Serve(worker.Linked{Cells: cells, FinishTrace: finishTrace}, dispatch)
	host.Set("print", js.FuncOf(func(_ js.Value, args []js.Value) any {
		text := make([]byte, args[1].Length())
		js.CopyBytesToGo(text, args[1])
		stream(args[0].String(), text)
		return nil
	}))
	host.Set("obey", js.FuncOf(func(_ js.Value, args []js.Value) any {
		var o order
		if err := json.Unmarshal([]byte(args[0].String()), &o); err != nil {
			panic(err)
		}
		go obey(o)
		return nil
	}))
	select {}
}

func obey(o order) {
	switch {
	case o.Answer != nil:
		answer(*o.Answer, nil)
	case o.Redraw != nil:
		request, _ := json.Marshal(o.Redraw) // it has just been decoded
		var ending steps.Ending
		drawing := out.Redraw(o.Redraw.ID, func(shown []output.Output) { post(message{Preview: shown}) }, func() {
			ending.Failure = do(protocol.Request{Op: protocol.OpRedraw, Arg: string(request)}).Failure
		})
		post(message{Panel: &drawing, Ending: &ending})
	default:
		ending := run(o.Steps)
		out.Finish()
		post(message{Ending: &ending})
	}
}

func run(all []steps.Step) (ending steps.Ending) {
	for i, step := range all {
		if i == 0 || step.Earlier != all[i-1].Earlier {
			out.Attach(audienceOf(step))
		}
		parameters = step.Parameters
		switch {
		case step.Request != nil && step.Request.Op == protocol.OpTrace:
			traced := do(*step.Request) // also after a failure, to draw what led to it
			ending.Trace = traced.Trace
			if ending.Failure == nil {
				ending.Failure = traced.Failure
			}
		case ending.Failure != nil:
		case step.Show != nil:
			out.Send(*step.Show)
		case step.Request != nil && step.Earlier == "":
			ending.Failure = runOwn(step)
		case step.Request != nil:
			if failure := runEarlier(step); failure != nil {
				return steps.Ending{Failure: failure, Earlier: step.Earlier}
			}
		}
	}
	return ending
}

func runOwn(step steps.Step) *protocol.Failure {
	started := time.Now()
	failure := do(*step.Request).FailureOfCell(step.EndKey)
	if step.Timed {
		out.Send(output.Printed(fmt.Sprint("Wall time: ", time.Since(started).Round(100*time.Microsecond))))
	}
	return failure
}

// runEarlier returns the step's failure only if later cells cannot go on without
// the variables that it did not reach.
func runEarlier(step steps.Step) *protocol.Failure {
	result := do(*step.Request)
	hasNoValue := func(key string) bool { return !slices.Contains(result.Declared, key) }
	switch {
	case result.Failure == nil:
	case slices.ContainsFunc(step.Declares, hasNoValue):
		return result.Failure
	case !step.MayFail:
		post(message{Output: new(output.Notice("Note: " + step.Earlier + " failed. This cell sees what it had done until then."))})
	}
	return nil
}

// audienceOf shows nothing of an earlier cell but its questions.
func audienceOf(step steps.Step) output.Audience {
	ask := func(prompt string, reply func(string, error)) {
		answer = reply
		post(message{Prompt: &prompt})
	}
	if step.Earlier != "" {
		return output.Audience{Emit: func(output.Output) {}, Input: ask}
	}
	var opened *output.Drawing // the panel whose still picture comes next
	return output.Audience{
		Input: ask, Paced: true,
		Adopt: func(d output.Drawing, still *output.Output) {
			opened, still.DisplayID = &d, panelMark
		},
		Emit: func(shown output.Output) {
			if shown.DisplayID == panelMark {
				shown.DisplayID = ""
				post(message{Output: &shown, Panel: opened})
			} else {
				post(message{Output: &shown})
			}
		},
	}
}

// panelMark tells a panel's still picture from the text that is sent just before it.
const panelMark = "panel"

func do(request protocol.Request) protocol.Done {
	defer out.Work(nil)()
	handle(request)
	return <-done
}

func dispatch(event protocol.Event) {
	reply := func(text string, err error) {
		request := protocol.Request{Op: protocol.OpReply, ID: event.ID, Arg: text}
		if err != nil {
			request.Refusal = err.Error()
		}
		handle(request)
	}
	takeRuntimeText()
	switch {
	case event.Display != nil:
		out.Display(*event.Display)
		reply("", nil)
	case event.Prompt != nil:
		out.Input(*event.Prompt, reply)
	case event.Stray != nil:
		post(message{Stray: event.Stray})
	case event.Done != nil:
		done <- *event.Done
	}
}

func post(m message) {
	encoded, err := json.Marshal(m)
	if err != nil {
		panic(errors.Join(errors.New("cannot send an output to the page"), err))
	}
	host.Call("post", string(encoded))
}
