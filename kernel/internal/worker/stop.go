package worker

import (
	"context"
	"runtime"
	"sync"
	"syscall"
	"time"

	"github.com/gamebook/gamebook/kernel/internal/protocol"
	"github.com/gamebook/gamebook/kernel/internal/rt"
)

const (
	// cleanUpTime is how long deferred calls may go on after an interrupt.
	cleanUpTime = 500 * time.Millisecond
	// abandonAfter is how long a stopped cell may stay blocked.
	abandonAfter = 300 * time.Millisecond
	// settleTime is how long a stopped cell waits for other goroutines to end.
	settleTime = time.Second
)

// An epoch lasts until an interrupt, and stays stopped until the next request.
type epoch struct {
	ctx       context.Context
	cancel    context.CancelFunc
	stopping  chan struct{}
	once      sync.Once
	stoppedAt time.Time
}

// stopperKey finds [doomedGoroutines.arm] in ctx. The type has no name, so that
// a library can write it without importing the kernel.
var stopperKey = struct{ GoroutineStopper bool }{}

func (w *worker) newEpoch() *epoch {
	e := &epoch{stopping: make(chan struct{})}
	e.ctx, e.cancel = context.WithCancel(context.WithValue(context.Background(), stopperKey, w.doomed.arm))
	return e
}

func (e *epoch) stopped() bool {
	select {
	case <-e.stopping:
		return true
	default:
		return false
	}
}

func (w *worker) liveEpoch() *epoch {
	if w.epoch.Load().stopped() {
		w.epoch.Store(w.newEpoch())
		rt.Alert.Add(-1)
	}
	return w.epoch.Load()
}

// stop ends all cell code.
func (w *worker) stop() {
	e := w.epoch.Load()
	e.once.Do(func() {
		e.stoppedAt = time.Now()
		rt.Alert.Add(1)
		rt.Interrupts.Add(1)
		close(e.stopping)
		e.cancel()
		_ = syscall.Kill(0, syscall.SIGINT) // for child processes; there may be none
	})
}

// settle waits until the stopped run has ended or is blocked for good, and no
// other cell code is still on its way to a poll. If the run does neither, the
// kernel loses patience and ends the worker.
func (r *run) settle() *protocol.Failure {
	r.mu.Lock()
	self := r.goroutine
	r.mu.Unlock()

	lastMoved := time.Now()
	for pause := time.Millisecond; ; pause = min(2*pause, 50*time.Millisecond) {
		time.Sleep(pause)
		var own goroutine
		othersBusy := false
		for _, g := range allGoroutines() {
			if g.id == self {
				own = g
			} else if len(g.frames) > 0 && !g.blocked() {
				othersBusy = true
			}
		}
		if !own.blocked() {
			lastMoved = time.Now()
		}
		if othersBusy && time.Since(r.epoch.stoppedAt) < settleTime {
			continue
		}
		select {
		case <-r.ended:
			return &protocol.Failure{Kind: protocol.Interrupted}
		default:
		}
		if time.Since(lastMoved) > abandonAfter {
			return &protocol.Failure{Kind: protocol.Abandoned, Frames: own.frames}
		}
	}
}

func (w *worker) Poll() {
	if e := w.epoch.Load(); e.stopped() {
		if time.Since(e.stoppedAt) > cleanUpTime || !callers(32).passesThrough(runtime.Goexit) {
			exitInterrupted()
		}
		return
	}
	if w.probe.findsOverflow() {
		exitOverflowed()
	}
	if w.doomed.claimCaller() {
		exitInterrupted()
	}
}

func (w *worker) Stopping() <-chan struct{} { return w.epoch.Load().stopping }

func (w *worker) Context() any { return w.epoch.Load().ctx }

func (w *worker) Sleep(nanoseconds int64) {
	timer := time.NewTimer(time.Duration(nanoseconds))
	defer timer.Stop()
	select {
	case <-timer.C:
	case <-w.Stopping():
		exitInterrupted()
	}
}
