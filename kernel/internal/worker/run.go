package worker

import (
	"fmt"
	"os"
	"reflect"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gamebook/gamebook/kernel/internal/protocol"
)

// run is one request being carried out. It implements [rt.Cell].
type run struct {
	w             *worker
	scope         *scope
	silent        bool
	ended         chan struct{} // closed when its goroutine has ended
	reported      chan struct{} // closed when the kernel is told, which may be sooner
	stoppedInRead atomic.Bool   // of os.Stdin

	mu        sync.Mutex
	goroutine goroutineID
	declared  []string
	failure   *protocol.Failure
	cleanUp   func()
}

// start runs body on a goroutine of its own, which an interrupt may end or
// abandon, and tells the kernel how it went.
func (w *worker) start(request protocol.Request, body func(*run)) {
	r := &run{w: w, scope: w.newScope(), silent: request.Silent, ended: make(chan struct{}), reported: make(chan struct{})}
	w.current.Store(r)
	go func() {
		r.scope.enter()
		r.mu.Lock()
		r.goroutine = currentGoroutine()
		r.mu.Unlock()
		defer close(r.ended)
		catch(func() { body(r) }, func(panicked any) { r.fail(failureOf(panicked)) })
	}()
	go r.report()
}

func (r *run) report() {
	select {
	case <-r.ended:
	case <-r.scope.ctx.Done():
	}
	if h := r.scope.halt.Load(); h != nil {
		<-h.settled
		r.fail(h.outcome)
	}
	dir, _ := os.Getwd() // empty if the folder is gone

	r.w.current.Store(nil)
	close(r.reported)
	r.mu.Lock()
	if r.cleanUp != nil {
		r.cleanUp()
	}
	done := protocol.Done{Declared: r.declared, Failure: r.failure, Dir: dir}
	r.mu.Unlock()
	r.w.send(protocol.Event{Done: &done})
}

// atEnd has cleanUp called before the kernel is told that r is over, even if it
// is abandoned.
func (r *run) atEnd(cleanUp func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.cleanUp = cleanUp
}

// lastsAnother waits for a while, and returns false as soon as r is over.
func (r *run) lastsAnother(while time.Duration) bool {
	select {
	case <-r.reported:
		return false
	case <-time.After(while):
		return true
	}
}

func (r *run) hasFailed() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.failure != nil
}

func (r *run) hasEnded() bool {
	select {
	case <-r.ended:
		return true
	default:
		return false
	}
}

func (r *run) goroutineID() goroutineID {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.goroutine
}

// fail records the first cause only: what follows is its consequence.
func (r *run) fail(failure *protocol.Failure) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.failure == nil {
		r.failure = failure
	}
}

func (r *run) failOn(err error) {
	switch {
	case err == nil:
	case r.scope.stopped():
		r.fail(&protocol.Failure{Kind: protocol.Interrupted})
	default:
		frames := append(origin(err), callers(8)...).cellFrames()
		r.fail(&protocol.Failure{Kind: protocol.Failed, Message: fmt.Sprint(err), Verdict: verdictOf(err), Frames: frames})
	}
}

func (r *run) plugin(path string, canAsk bool) {
	statements, err := load(path)
	if err != nil {
		r.fail(&protocol.Failure{Kind: protocol.Unloadable, Message: err.Error()})
		return
	}
	if canAsk {
		r.offerInputBox()
	}
	go r.watchForDeadlock()
	statements(r)
}

func (r *run) showVariable(key string) {
	r.w.mu.Lock()
	variable := reflect.ValueOf(r.w.variables[key]).Elem()
	r.w.mu.Unlock()
	if variable.Type() == reflect.TypeFor[error]() {
		r.ShowOrFail(variable.Interface())
	} else {
		r.Show(variable.Interface())
	}
}

func (r *run) Check() {
	if r.scope.stopped() {
		r.w.Exit()
	}
}

func (r *run) Declared(key string, pointer any) {
	r.w.mu.Lock()
	r.w.variables[key] = pointer
	r.w.mu.Unlock()
	r.mu.Lock()
	r.declared = append(r.declared, key)
	r.mu.Unlock()
}
