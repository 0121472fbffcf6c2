// Package probe is what traced code calls. Package instrument shows how.
//
// It is linked into every traced cell, so it imports next to nothing and leaves
// the work to the worker, behind [Host]. Whatever a hook does, the traced code
// goes on as it would have without it.
package probe

import (
	"errors"
	"sync/atomic"
)

// Path is this package's import path.
const Path = "github.com/gamebook/gamebook/kernel/internal/trace/probe"

// Recorder is the worker's side of a trace.
type Recorder interface {
	// Start begins a trace, or goes on with one, on the calling goroutine.
	Start(cell Cell) *Frame
	// Enter returns nil for a call that is not recorded.
	Enter(function Function) *Frame
	// Replace looks in a variable for the function whose code begins between two lines
	// of a file, and puts twin there until the trace ends.
	Replace(variable any, file string, fromLine, toLine int, twin any)
}

// Host is set by the worker.
var Host Recorder

// The state of the trace, which the worker sets.
var (
	Recording atomic.Bool // a function value can outlive a trace
	// Full means that the record has no more room, and that most hooks are skipped.
	Full atomic.Bool
	// Skipped counts the writes to tables since the record became full.
	Skipped atomic.Int64
	// StopsWhenFull is that of the [Cell].
	StopsWhenFull atomic.Bool

	top atomic.Pointer[Frame]
)

// Cell describes the traced cell.
type Cell struct {
	Source, Named    string // Named is the tables and functions that the options ask for
	Fields           string // those that the code assigns in an element, as in t[i].cost = 0
	StartsGoroutines bool
	HasCharacters    bool // its uint8 and int32 values are all declared as byte or rune
	StopsWhenFull    bool // the run ends with [ErrFull] once the record has no more room
}

// ErrFull is the panic that ends a run under %%trace --stop.
var ErrFull = errors.New("%%trace --stop ended the run here, as it had gone on too long to draw")

// Function describes a function, a method or a function literal.
type Function struct {
	ID, Name, Signature string
	ResultNames         string // "value, move", or ", " if they have none
	Recursive           bool   // its calls are in the call tree; the worker may find more than the source shows
	FirstLine           int    // of Source, in its cell
	Source              string
}

// Site is a line of a cell, and how many loops of its function are around it.
type Site struct{ Line, Loops int }

// Callee describes what a call expression calls.
type Callee struct {
	// ID is that of a notebook's function that is called by name. A function value
	// or an interface's method has Signature and Source instead. A library's has none.
	ID, Signature, Source string
	Prints                bool // it is one of package fmt's functions that write values
	IsArguments           bool // its several results are the arguments of the call announced before it
	Site                  Site
}

// Frame is one call of a traced function. A nil Frame records nothing.
type Frame struct {
	Activation Activation
	// Shown means that the call is in the call tree, and so is followed to its end
	// even when the record is full.
	Shown bool
}

// Activation is the worker's side of a [Frame].
type Activation interface {
	Shadow
	// Lock reports whether the trace is still going on. If so, Unlock must follow.
	Lock() bool
	Unlock()
	// Keep puts a value in a slot, and Explain gives it its origin.
	Keep(slot int, value any)
	Explain(slot int, origin Value)
	Calling(slot int, callee Callee, arguments func(Shadow) []Value)
	Leave()
}

// Start is the first statement of a traced cell.
func Start(cell Cell) { top.Store(Host.Start(cell)) }

// Top returns the frame of the cell's own statements.
func Top() *Frame { return top.Load() }

// Enter is the first statement of a traced function.
func Enter(function Function, parameters func(Shadow)) *Frame {
	if !Recording.Load() {
		return nil
	}
	f := Host.Enter(function)
	f.stopIfDue()
	f.Run(parameters)
	return f
}

// stopIfDue leaves alone other goroutines, which have no frames: a panic there would end the worker.
func (f *Frame) stopIfDue() {
	if f != nil && Full.Load() && StopsWhenFull.Load() {
		panic(ErrFull)
	}
}

// Pass is [Frame.Do] at the start of a loop's body.
func (f *Frame) Pass(hook func(Shadow)) {
	f.stopIfDue()
	f.Do(hook)
}

// Run runs a hook even if the record is full, as that of a return statement must.
func (f *Frame) Run(hook func(Shadow)) {
	if f != nil && f.Activation.Lock() {
		defer f.unlock()
		hook(f.Activation)
	}
}

// unlock also stops a panic. A hook that reads out of range, say, is followed by
// the code that does the same, and that panic is the one to report.
func (f *Frame) unlock() {
	_ = recover()
	f.Activation.Unlock()
}

// Do runs a hook.
func (f *Frame) Do(hook func(Shadow)) {
	if !Full.Load() {
		f.Run(hook)
	}
}

// Wrote is [Frame.Do] after an assignment to an element.
func (f *Frame) Wrote(hook func(Shadow)) {
	if Full.Load() {
		Skipped.Add(1)
		return
	}
	f.Run(hook)
}

// Calling announces a call, before its arguments are evaluated. They are asked for
// when the callee begins.
func (f *Frame) Calling(slot int, callee Callee, arguments func(Shadow) []Value) *Frame {
	f.Do(func(Shadow) { f.Activation.Calling(slot, callee, arguments) })
	return f
}

// Leave ends the call. It follows the hook of a return, or is deferred by a function that defers other calls.
func (f *Frame) Leave() { f.Run(func(Shadow) { f.Activation.Leave() }) }

// Keep returns value, and keeps it in a slot with the origin that hook gives.
func Keep[T any](f *Frame, slot int, value T, hook func(Shadow) Value) T {
	if f != nil && (f.Shown || !Full.Load()) {
		f.keep(slot, value, hook)
	}
	return value
}

func (f *Frame) keep(slot int, value any, hook func(Shadow) Value) {
	f.Run(func(s Shadow) {
		f.Activation.Keep(slot, value)
		if !Full.Load() {
			f.Activation.Explain(slot, hook(s))
		}
	})
}

// Recall returns what [Keep] kept, so that a hook need not make a call again. The
// function only gives the type, where nothing can take its name for a variable's.
func Recall[T any](s Shadow, slot int, _ func(T)) T {
	kept, _ := s.Recall(slot).(T) // an interface may have been nil
	return kept
}

// Then runs a hook in the middle of an expression.
func Then[T any](value T, next func()) T {
	next()
	return value
}

// Answer returns the value of the cell's last expression, and records it.
func Answer[T any](f *Frame, value T, hook func(Shadow) Value) T {
	f.Run(func(s Shadow) {
		s.Result(s.Input(value))
		if !Full.Load() {
			s.Result(s.Is(value, hook(s)))
		}
	})
	return value
}
