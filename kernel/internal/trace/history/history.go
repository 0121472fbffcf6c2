// Package history is what happened in a traced run, with nothing inferred. Package
// tracer writes it, and package infer reads it.
//
// Every time is a reading of one clock, which starts above 0 and ticks at each
// term, write, call and return.
package history

import (
	"reflect"

	"github.com/gamebook/gamebook/kernel/internal/trace/probe"
)

// A Run is one trace.
type Run struct {
	Calls  []*Call  // of every traced function, in the order they began
	Writes []*Write // in order
	Cells  []*Cell  // those that were used, and the others of the containers that were written
	// Changes stops at the first recursive call, or when ChangesCut for want of room.
	Changes    []*Change
	ChangesCut bool

	Result  *Term   // the cell's last expression or assignment; may be nil
	Printed []*Term // by package fmt, in order

	Named, RowLabels, ColumnLabels []string // from the options
	Words                          map[IndexName]Word

	Full                        bool // the recorder ran out of room
	OmittedCalls, OmittedWrites int
	SawGoroutine                bool
	HasCharacters               bool // as in probe.Cell
}

// A Value is a copy of a Go value, for showing.
type Value struct {
	Text   string  // much as fmt.Sprint gives it; "" if it is not known
	Number float64 // if it is one
	Long   []LongNumber
}

// A LongNumber is a number at Text[From:To] that a picture may spell otherwise: a float, a
// huge integer, or what may be a byte or a rune.
type LongNumber struct {
	From, To int
	Number   float64
	Kind     reflect.Kind
}

// A Function is a traced function, or the cell's own statements.
type Function = probe.Function

// A Site is a line of a call's function, at the moment that it ran.
type Site struct {
	Line  int
	Pass  *Pass    // of the innermost loop around it, in this call or a caller; may be nil
	Loops []string // as in record.Site
}

// A Pass is one run through the body of a loop.
type Pass struct {
	Call      *Call
	Line      int    // of the loop
	Loop      int    // the time of the loop's first pass, which tells one run of it from another
	Number    int    // from 1
	Variables string // as it began, but for those that its body assigns: "i = 3", or ""
	Outer     *Pass
}

// A Call is one call of a function.
type Call struct {
	Function  *Function
	Parent    *Call // nil for the cell's own statements
	Depth     int   // in the call tree
	Arguments []Argument
	Captured  string // the identities of the outer variables that it reads
	Epoch     int    // how often any function had, by then, assigned an outer variable or a field
	Results   []*Term
	Returned  bool

	CalledAt, ReturnedAt Site
	Began, Ended         int
	Tested               int   // when it last made a recursive call, or a test that might have ended it
	Omitted              int   // how many of the calls below it were left out
	Repeats              *Call // the earlier call, if a cache in a wrapper such as dp.Memo answered this one
}

// InTree returns the nearest call of a recursive function, from c outwards, or nil.
func (c *Call) InTree() *Call {
	for c != nil && !c.Function.Recursive {
		c = c.Parent
	}
	return c
}

// An Argument is a parameter's value at the start of a call.
type Argument struct {
	Value
	Identity string // the same just for equal values; a slice, map or pointer equals only itself
	Kind     reflect.Kind
	Row      *Row // if it is a container
}

// Equals reports whether two arguments have the same identity.
func (a Argument) Equals(other Argument) bool { return a.Identity == other.Identity }

// A Row is a slice, array or map: one level of what may be a table.
type Row struct {
	Name  string // in the outermost call that used it
	Type  string
	Len   int
	IsMap bool
	// Disturbed means that its writes do not account for all that it has held.
	Disturbed bool
	// Shuffled means that a row in it was moved or replaced, so that each is a table of its own.
	Shuffled bool
	KeyNames []string // one for each part of a key; "" unless the key is a struct
	Home     *Cell    // where it lies in another row, if it does
	Since    int      // when it was put there, or 0 if that was before the trace
}

// A Cell is an element of a row, or a field of one.
type Cell struct {
	Row   *Row
	Key   []KeyPart
	Field string // as in ".cost"
	// First is what it held before any write. It is nil if it did not exist, or is not known.
	First     *Value
	FirstZero bool
	Writes    []*Write
	// FirstRead and LastRead are times, or 0. PassedOver is when it was last one side of a
	// comparison that sent an index to the other side.
	FirstRead, LastRead, PassedOver int
	LastReadIn                      *Pass
}

// Path returns the cells that lead to c, outermost first and c last.
func (c *Cell) Path() []*Cell {
	const maxDepth = 8 // past which a container is taken to hold itself
	path := []*Cell{c}
	for c.Row.Home != nil && !c.Row.Home.Row.Shuffled && len(path) < maxDepth {
		c = c.Row.Home
		path = append([]*Cell{c}, path...)
	}
	return path
}

// A KeyPart is an index, a map's key, or one part of a key that is a small array or struct.
type KeyPart struct {
	Value
	Identity string
	IsWhole  bool
}

// A Write is an assignment to a cell.
type Write struct {
	Cell      *Cell
	Name      string   // of the cell, as this statement spells it: "row[2]"
	Container string   // the name before the first index
	Indexes   []string // as in the source: "i", "j+1"
	Old, New  Value
	Origin    *Term
	Call      *Call
	Site
	Time     int
	Appended bool
	HasParts bool // the value is a list, a struct or a pointer
	// Declined means that nothing was assigned, as the test failed in "if x > t[c] { t[c] = x }".
	// It is in Run.Writes, but not in Cell.Writes.
	Declined bool
}

// A Change is an assignment to a plain variable in a loop. With no Name it is the
// start of a pass.
type Change = Write

// An IndexName is a variable that is used as an index in a function.
type IndexName struct {
	Function *Function
	Name     string
}

// A Word is a string whose letters an index picks. Shift is 1 for a[i-1]. Text is
// empty if the index picks from another string too.
type Word struct {
	Text  string
	Shift int
}
