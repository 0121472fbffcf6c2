// Package server connects a notebook's session to Jupyter. It answers the
// requests that arrive on the kernel's sockets, and publishes what cells show.
package server

import (
	"context"
	"encoding/json"

	"github.com/gamebook/gamebook/kernel/internal/front/assist"
	"github.com/gamebook/gamebook/kernel/internal/front/cell"
	"github.com/gamebook/gamebook/kernel/internal/output"
	"github.com/gamebook/gamebook/kernel/internal/panel"
)

// Session runs the cells. Package kernel provides it.
type Session interface {
	// NextCount returns the n of In[n], after adding one to it if advance is set.
	NextCount(advance bool) int
	// Execute runs a cell, and returns why it failed, or nil.
	Execute(ctx context.Context, source *cell.Source, to Audience) *Failure
	// PanelOf returns the function that has just made its first drawing.
	PanelOf(first Drawing) Panel
	// BuildAhead returns a function that builds cells which will run next, in
	// this order, from the declarations as they are now.
	BuildAhead(cells []string) func(context.Context)
	// InterruptIdle ends the goroutines that earlier cells left running.
	InterruptIdle()

	// Declares reports whether a cell has declared name.
	Declares(name string) bool
	// HelpOn answers a cell that is only "name?".
	HelpOn(ctx context.Context, code string) (help string, asked bool)
	// Inspect describes what is at a byte offset in code, or returns "".
	Inspect(ctx context.Context, code string, cursor int) string
	// Complete returns what could replace code[start:cursor].
	Complete(ctx context.Context, code string, cursor int) (matches []assist.Match, start int)
	LanguageInfo() json.RawMessage

	Close() error
}

// Panel is a function that a cell gave to widget.Interact.
type Panel interface {
	// Redraw calls it. Cancelling ctx interrupts the call. preview gets what the
	// function wants on view until it returns. A failure is also among the outputs.
	Redraw(ctx context.Context, settings panel.Settings, preview func([]Output)) (Drawing, *Failure)
	// GiveWay asks that call alone to stop. Unlike an interrupt, it never ends the program.
	GiveWay()
	// Alive reports whether the program that holds it still runs.
	Alive() bool
}

// These are package output's.
type (
	Audience = output.Audience
	Drawing  = output.Drawing
	Output   = output.Output
	Failure  = output.Error
)
