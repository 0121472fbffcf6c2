// Package record describes one run of a dynamic program, ready to be drawn: its
// calls, its tables, and where each value came from. The kernel's %%trace makes
// records, and package plots draws them. A record is plain data and encodes as JSON.
//
// Every value is text, spelt as a picture shows it. Calls, tables and writes refer
// to each other by index, with [None] for "no such thing".
package record

import "slices"

// None is the index that refers to nothing.
const None = -1

// A Record is one run.
type Record struct {
	Calls  []Call    // in the order they began, so a caller comes before its calls
	Tables []Table   // the one that matters most first
	Writes []Write   // to all the tables, in order
	Code   []Listing // of the functions that ran

	// Result is nil if the cell had none, or the run did not finish.
	Result *Result
	// Solution is all that the result came from, followed back through From, depth
	// first and each once. It may be a chain or a tree.
	Solution []Ref
	// Walk is the cells that were read after the last write to their table, in order,
	// as by a loop that recovers a path. It lacks those that it compared and turned away from.
	Walk []Ref

	Ending  Ending
	Failure string // one line on why the run did not finish, such as "index out of range"
	// TotalCalls and TotalWrites count the whole run, kept or not.
	TotalCalls, TotalWrites int
	// Incomplete means that the record ran out of room, so that it has no Solution.
	Incomplete bool
	// Notes are whole sentences on what the record lacks.
	Notes   []string
	Options Options
}

// An Ending is how a run ended.
type Ending string

// The ways to end.
const (
	Finished   Ending = ""
	Panicked   Ending = "panic"
	Overflowed Ending = "overflow" // endless recursion
	Stopped    Ending = "stop"     // interrupted, or ended by --stop
)

// A Listing is the source of a function, or of the traced cell.
type Listing struct {
	FirstLine int // in its cell, from 1
	Text      string
}

// A Site is a line of code at the moment that it ran.
type Site struct {
	Code, Line int      // a listing, and a line of its cell; Line is 0 if it is not known
	Loops      []string // the variables of the loops around it, outermost first: "i = 3"
}

// A Call is one call of a recursive function.
type Call struct {
	Func  string // "fib"
	Args  string // the arguments that vary, as in "3" or "2, 5"; may be empty
	Value string // "" unless Returned; several results are "(3, true)"
	// FullArgs and FullValue have no number rounded or spelt as ∞.
	FullArgs, FullValue string
	// State is the first of the calls that repeat each other. Two states may have the same
	// label, as two tree nodes may hold the same number.
	State    int
	Parent   int  // the caller, or None; there may be several calls with none
	Returned bool `json:",omitzero"` // false for the calls that were under way when the run ended
	Omitted  int  // how many of its own calls were left out of the record, with all the calls below those
	// Hit means that it made no call, and returned what an earlier call had stored.
	// StoredBy is then that call, whose State need not be the same.
	Hit      bool `json:",omitzero"`
	StoredBy int
	// Stored is the write that holds this call's value, or None: the one that it made
	// to its cache or, for a hit, the one that it read.
	Stored       int
	Began, Ended int  // on the clock of [Write.Time]; Ended is 0 unless Returned
	CalledAt     Site // in its caller
	Origin            // of Value
}

// Label is the call in full: "fib(3)".
func (c Call) Label() string { return c.Func + "(" + c.FullArgs + ")" }

// A Table is a slice, array or map, of any depth, that was written to. The variables
// of a loop are a table too, if the run has nothing else to show.
type Table struct {
	Name string // as in the source: "best", "s.memo". Two tables may share one.
	// Axes has one entry for each index, outermost first, and at least one. A map
	// whose keys are small arrays or structs has an axis for each part of the key.
	Axes []Axis
	// InSweeps means that the first axis is no index of the program's. It has the
	// table once for each pass of a loop that overwrites it or makes it afresh.
	InSweeps bool
	// Initial holds the values that no write in the record accounts for.
	Initial []Entry
	// Minor means that it is drawn only if the options name it.
	Minor bool
}

// An Axis is one index of a table.
type Axis struct {
	Name string // the index in the source, if it is simple: "i", "mask"; or ""
	Len  int    // of the longest row, if they differ. It may be far more than was written.
	// Keys, if not nil, has Len entries, which are shown in place of 0, 1, 2…
	Keys []string
	// Labels, if not nil, has Len entries, which are shown beside the numbers: the
	// letters of a word, say. Some may be "".
	Labels []string
}

// An Entry is what a cell held from some time until it was written.
type Entry struct {
	Index []int
	Value string
	Time  int
	Faint bool `json:",omitzero"` // it is a zero or a placeholder, or is left from an earlier sweep
}

// A Cell is a place in a table.
type Cell struct {
	Table int
	Index []int  // one for each axis, from 0 to below its Len
	Name  string // as a caption spells it: "best[7]", `memo["ab"]`
}

// A Write is one assignment to a cell. A cell may have many.
type Write struct {
	Cell             Cell
	Spelt            string // the cell as the statement named it: "row[2]"
	Old              string // the value before; "" if it had none
	Value, FullValue string // "" if the cell was deleted
	// Kept means that the cell's earlier value won, as in t[c] = max(t[c], …).
	Kept bool `json:",omitzero"`
	// Declined is a Kept write that no statement made: the test failed in
	// "if x > t[c] { t[c] = x }".
	Declined bool `json:",omitzero"`
	// Continues means that it goes on with the cell's previous write, as when an inner
	// loop improves it. The origin then covers that write as well.
	Continues bool `json:",omitzero"`
	// Setup means that the value came from no cell or call and beat none.
	Setup  bool `json:",omitzero"`
	Time   int  // on a clock that starts above 0, and never gives one reading twice
	Origin      // of Value
}

// A Result is the value of the cell's last expression, or else the last one printed.
type Result struct {
	Value  string
	Origin // From is usually one cell or call: the answer's
}

// An Origin says why a value is what it is.
type Origin struct {
	// From is the cells and calls whose values went into this one, each once.
	From []Ref `json:",omitzero"`
	// Over is those that were compared and not chosen. None of them is in From.
	Over []Ref `json:",omitzero"`
	// Tested means that the value is a constant, and From is what the conditions read.
	Tested bool `json:",omitzero"`
	// Unknown means that some of the value passed through code that is not traced.
	// What From lists is true, but there may be more.
	Unknown bool `json:",omitzero"`
	// Expr is the winning expression, with cells and calls by name and all else by
	// value: "best[1] + 17". Worked has them by value too: "1 + 17". Either may be "".
	Expr, Worked string
	// Rivals are the few candidates that came nearest to being chosen, the nearest first.
	Rivals     []Rival `json:",omitzero"`
	MoreRivals bool    `json:",omitzero"`
	Site               // of the assignment or return statement
}

// EarlyReads returns the cells that were read for this value before they were filled.
func (o Origin) EarlyReads() []Ref {
	return slices.DeleteFunc(slices.Concat(o.From, o.Over), func(ref Ref) bool { return !ref.Early })
}

// A Rival is a candidate that was not chosen: "best[5] + 5", which came to "18".
type Rival struct {
	Expr, Value string
	Tied        bool `json:",omitzero"`
}

// A Ref names a value that was used: a call's result, or what a cell held at the time.
type Ref struct {
	Call int   // or None, if the value is a cell's
	Cell *Cell // or nil, if the value is a call's
	// Write is the write that gave Cell the value, which need not be its last.
	// It is None for a call, and for a cell that had not been written.
	Write int
	Value string
	Own   bool `json:",omitzero"` // it is an earlier value of the cell that is written
	Old   bool `json:",omitzero"` // the cell had been overwritten by the time of the write
	// Early means that the cell was read before it was filled, and was filled later.
	Early bool `json:",omitzero"`
}

// Name spells a reference: "best[7]" or "fib(3)".
func (r *Record) Name(ref Ref) string {
	if ref.Cell != nil {
		return ref.Cell.Name
	}
	return r.Calls[ref.Call].Label()
}

// OriginOf returns the origin of the value that ref names. That of a cell that had
// not been written is empty.
func (r *Record) OriginOf(ref Ref) Origin {
	switch {
	case ref.Call != None:
		return r.Calls[ref.Call].Origin
	case ref.Write != None:
		return r.Writes[ref.Write].Origin
	}
	return Origin{}
}

// Options say how to draw a record. With none set, the picture has the call tree
// and the tables that are not minor.
type Options struct {
	// Tables, if not nil, are the tables to draw, and Funcs the functions whose
	// calls to draw. If only one of them is set, nothing of the other kind is drawn.
	Tables []int
	Funcs  []string
	Graph  bool   // the graph of states, in place of the call tree
	Still  bool   // one figure of the end, in place of a stepper
	Quiz   bool   // the stepper asks for each value before showing it
	Title  string // in place of the picture's own
}
