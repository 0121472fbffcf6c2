// Package tracer is the part of the worker that records a %%trace.
//
// Traced code describes each statement through package probe as it runs. Every
// value gets a term, which says what it was made of. Terms are kept by the address
// of the variable or element that holds the value, so aliases, closures and fields
// need no special case. Beside each is a mark of the value itself: if the two no
// longer agree, untraced code has written there, and the origin is unknown.
//
// It only writes a [history.Run]. Package infer says what that means.
package tracer

import (
	"encoding/json"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"unsafe"

	"github.com/gamebook/gamebook/kernel/internal/protocol"
	"github.com/gamebook/gamebook/kernel/internal/trace/history"
	"github.com/gamebook/gamebook/kernel/internal/trace/infer"
	"github.com/gamebook/gamebook/kernel/internal/trace/probe"
)

// The record is full when it reaches any of these.
const (
	maxCalls  = 10_000
	maxWrites = 20_000
	maxWork   = 600_000 // terms, cells and calls of any function, at some 250 bytes each
)

// A full record still takes the calls near the root, so that the top of the tree is whole.
const (
	topLevels     = 10
	callsPerLevel = 128
)

// littleGarbage is a percentage of the heap, for a long run. Hooks and inference make much
// garbage, and it would grow as large as the program's tables and the history.
const littleGarbage = 10

// recorder is one trace.
type recorder struct {
	run       history.Run
	cell      probe.Cell
	top       *activation // the innermost call under way
	cellFrame *activation
	functions map[string]*history.Function
	clock     int
	work      int
	epoch     int // as in history.Call

	shownCalls int
	lateCalls  [topLevels]int // by depth, those taken since the record was full
	// answered holds the calls that function values led to, so that a cache in
	// code that is not traced can be seen to hit.
	answered   map[string]*activation
	resultCall *pendingCall // whose several results are the cell's

	shadows      map[unsafe.Pointer]shadow
	pointedAt    map[unsafe.Pointer]*place // the cells whose addresses were taken
	rows         map[rowKey]*row
	rowEnds      map[rowEnd]*row
	namesakes    map[string]map[unsafe.Pointer]string
	writtenCells []*cell // each once

	restorers []func() // undo what the trace has changed in the worker

	goroutine  string
	goroutines int
}

// current is the trace that is going on, or nil. The lock guards all of it.
var (
	lock    sync.Mutex
	current *recorder
)

// Host implements [probe.Recorder].
type Host struct{}

func init() { probe.Host = Host{} }

// Start implements [probe.Recorder].
func (Host) Start(cell probe.Cell) *probe.Frame {
	lock.Lock()
	defer lock.Unlock()
	if current == nil {
		current = newRecorder(cell)
		probe.StopsWhenFull.Store(cell.StopsWhenFull)
		probe.Full.Store(false)
		probe.Skipped.Store(0)
		probe.Recording.Store(true)
	}
	r := current
	r.goroutine, r.goroutines = protocol.CurrentGoroutine(), runtime.NumGoroutine()
	r.run.HasCharacters = cell.HasCharacters
	r.cell.StartsGoroutines = r.cell.StartsGoroutines || cell.StartsGoroutines
	return &r.cellFrame.frame
}

func newRecorder(cell probe.Cell) *recorder {
	r := &recorder{
		cell: cell, functions: map[string]*history.Function{}, answered: map[string]*activation{},
		shadows: map[unsafe.Pointer]shadow{}, pointedAt: map[unsafe.Pointer]*place{},
		rows: map[rowKey]*row{}, rowEnds: map[rowEnd]*row{}, namesakes: map[string]map[unsafe.Pointer]string{},
	}
	r.run.Words, r.run.Named = map[history.IndexName]history.Word{}, strings.Fields(cell.Named)
	r.cellFrame = r.newActivation(&history.Function{FirstLine: 1, Source: cell.Source}, nil)
	r.top = r.cellFrame
	return r
}

// Finish ends the trace and returns its record as JSON, or nil if none began.
func Finish() json.RawMessage {
	lock.Lock()
	defer lock.Unlock()
	r := current
	defer func() { current = nil }()
	probe.Recording.Store(false)
	probe.StopsWhenFull.Store(false)
	if r == nil {
		return nil
	}
	for _, restore := range slices.Backward(r.restorers) {
		restore()
	}
	r.run.Full, r.run.OmittedWrites = probe.Full.Load(), int(probe.Skipped.Load())
	r.takeResultOfCall()
	isAssignment := func(change *history.Change) bool { return change.Name != "" }
	// With no recursion, table or loop to show, the calls that were made are the whole story.
	if r.shownCalls+len(r.run.Writes) == 0 && !slices.ContainsFunc(r.run.Changes, isAssignment) && len(r.run.Calls) < maxCalls {
		for _, f := range r.functions {
			f.Recursive = true
		}
	}
	// What was never written is still there, unless writes went unrecorded.
	if !r.run.Full && !r.run.SawGoroutine && !r.cell.StartsGoroutines {
		r.addUnusedCells()
	}
	if r.run.Full {
		defer debug.SetGCPercent(debug.SetGCPercent(littleGarbage))
	}
	inferred := infer.Record(&r.run)
	// The cell's frame outlives the trace, and must not keep the history alive.
	*r.cellFrame = activation{recorder: r}
	*r = recorder{}
	encoded, _ := json.Marshal(inferred) // plain data always encodes
	return encoded
}

func (r *recorder) tick() int {
	r.clock++
	return r.clock
}

func (r *recorder) spend() {
	const lookEvery, largeHeap = 1 << 16, 128 << 20
	r.work++
	if r.work > maxWork {
		probe.Full.Store(true)
	} else if r.work%lookEvery == 0 {
		var memory runtime.MemStats
		if runtime.ReadMemStats(&memory); memory.HeapAlloc > largeHeap {
			usual := debug.SetGCPercent(littleGarbage)
			r.restorers = append(r.restorers, func() { debug.SetGCPercent(usual) })
		}
	}
}

// onOtherGoroutine takes a slow look only if there may be another.
func (r *recorder) onOtherGoroutine() bool {
	mayBeAnother := r.cell.StartsGoroutines || runtime.NumGoroutine() != r.goroutines
	return mayBeAnother && protocol.CurrentGoroutine() != r.goroutine
}
