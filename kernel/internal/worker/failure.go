package worker

import (
	"errors"
	"fmt"
	"path"
	"reflect"
	"runtime"
	"strings"

	"github.com/gamebook/gamebook/kernel/internal/protocol"
)

// framesKept bounds a traceback, as an endless recursion has millions.
const framesKept = 256

// catch runs body, and calls failed if it panics or is made to exit.
func catch(body func(), failed func(*protocol.Failure)) {
	returned := false
	defer func() {
		if returned {
			return
		}
		// Deferred calls run on top of the stack that is being given up.
		failure, stack := &protocol.Failure{}, callers(framesKept)
		switch value := recover(); {
		case value != nil:
			failure.Kind, failure.Message = protocol.Panicked, fmt.Sprint(value)
		case stack.passesThrough(exitOverflowed):
			failure.Kind = protocol.Overflowed
		case stack.passesThrough(exitInterrupted):
			failure.Kind = protocol.Interrupted
		default:
			return // the cell's own runtime.Goexit
		}
		failure.Frames = stack.cellFrames()
		failed(failure)
	}()
	body()
	returned = true
}

// Cell code is stopped by Goexit, as a recover in it or in fmt would swallow a
// panic. Goexit carries no value, so the reason is which of these called it.

//go:noinline
func exitInterrupted() { runtime.Goexit() }

//go:noinline
func exitOverflowed() { runtime.Goexit() }

func (w *worker) Exit() { exitInterrupted() }

func (w *worker) Guard(function any) any {
	owner := w.current.Load()
	guarded := func(body func()) {
		w.goroutines.Add(1)
		defer w.goroutines.Add(-1)
		catch(body, func(failure *protocol.Failure) { w.goroutineFailed(owner, failure) })
	}
	if plain, ok := function.(func()); ok {
		return func() { guarded(plain) }
	}
	f := reflect.ValueOf(function)
	call := f.Call
	if f.Type().IsVariadic() {
		call = f.CallSlice
	}
	return reflect.MakeFunc(f.Type(), func(args []reflect.Value) (results []reflect.Value) {
		guarded(func() { call(args) })
		for result := range f.Type().Outs() {
			results = append(results, reflect.Zero(result))
		}
		return results
	}).Interface()
}

// goroutineFailed stops the cell that started the goroutine, as the crash of a
// program would: the cell may well be waiting for it.
func (w *worker) goroutineFailed(owner *run, failure *protocol.Failure) {
	if failure.Kind == protocol.Interrupted {
		return
	}
	failure.InGoroutine = true
	if owner == nil || owner != w.current.Load() {
		w.send(protocol.Event{Stray: failure})
		return
	}
	owner.fail(failure)
	w.stop()
}

type stack []runtime.Frame

func callers(limit int) stack {
	pcs := make([]uintptr, limit)
	return stackOf(pcs[:runtime.Callers(2, pcs)])
}

// origin returns where an error arose, if it keeps a record of that.
func origin(err error) stack {
	// The error's own methods may panic, as those of a nil pointer do.
	defer func() { _ = recover() }()
	var traced interface{ Callers() []uintptr }
	if !errors.As(err, &traced) {
		return nil
	}
	return stackOf(traced.Callers())
}

func stackOf(pcs []uintptr) stack {
	frames := runtime.CallersFrames(pcs)
	var s stack
	for more := len(pcs) > 0; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		s = append(s, frame)
	}
	return s
}

func (s stack) passesThrough(function func()) bool {
	name := runtime.FuncForPC(reflect.ValueOf(function).Pointer()).Name()
	for _, frame := range s {
		if frame.Function == name {
			return true
		}
	}
	return false
}

func (s stack) cellFrames() []protocol.Frame {
	var frames []protocol.Frame
	for _, frame := range s {
		if file := path.Base(frame.File); strings.HasPrefix(file, protocol.SiteFilePrefix) {
			frames = append(frames, protocol.Frame{File: file, Line: frame.Line})
		}
	}
	return frames
}
