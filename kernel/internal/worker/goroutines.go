package worker

import (
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/gamebook/gamebook/kernel/internal/protocol"
	"github.com/gamebook/gamebook/kernel/internal/rt"
)

type goroutineID string

// goroutine is one entry of a traceback, which begins "goroutine 7 [select]:".
type goroutine struct {
	id     goroutineID
	state  string
	frames []protocol.Frame // those in cell code
	calls  string           // the rest of the entry
}

func parseGoroutine(traceback string) goroutine {
	header, calls, _ := strings.Cut(traceback, "\n")
	id, _, _ := strings.Cut(strings.TrimPrefix(header, "goroutine "), " ")
	_, state, _ := strings.Cut(header, "[")
	return goroutine{id: goroutineID(id), state: state, frames: protocol.FramesIn(calls), calls: calls}
}

// innermostFile looks past the runtime's own calls. A traceback gives each call
// two lines, and the second names its file.
func (g goroutine) innermostFile() string {
	for line := range strings.Lines(g.calls) {
		if place, ok := strings.CutPrefix(line, "\t"); ok && !strings.HasPrefix(place, "runtime/") {
			file, _, _ := strings.Cut(place, ":")
			return file
		}
	}
	return ""
}

// inLibrary reports whether g's innermost call is in code that never polls.
func (g goroutine) inLibrary() bool {
	file := g.innermostFile()
	return file != "" && !strings.Contains(file, protocol.SiteFilePrefix) && !strings.Contains(file, "/kernel/internal/")
}

func currentGoroutine() goroutineID { return goroutineID(protocol.CurrentGoroutine()) }

func allGoroutines() []goroutine {
	const limit = 64 << 20
	dump := make([]byte, 64<<10)
	size := runtime.Stack(dump, true)
	for size == len(dump) && size < limit {
		dump = make([]byte, 32*size)
		size = runtime.Stack(dump, true)
	}
	var all []goroutine
	for traceback := range strings.SplitSeq(string(dump[:size]), "\n\n") {
		all = append(all, parseGoroutine(traceback))
	}
	return all
}

func (g goroutine) inState(prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(g.state, prefix) })
}

func (g goroutine) blocked() bool {
	return g.inState("sync.", "semacquire", "chan ", "select", "sleep", "IO wait", "syscall", "coroutine")
}

// computing is false for the zero goroutine, which stands for one not found.
func (g goroutine) computing() bool { return g.id != "" && !g.blocked() }

// doomedGoroutines are single goroutines that must end at their next poll: the
// way an exercise check gives up on a student's endless loop.
type doomedGoroutines struct {
	mu       sync.Mutex
	alerting map[goroutineID]bool // true once rt.Alert has been raised for it
	sweeping bool
}

// arm returns a function that dooms the calling goroutine.
func (d *doomedGoroutines) arm() (stop func()) {
	id := currentGoroutine()
	return sync.OnceFunc(func() {
		d.mu.Lock()
		defer d.mu.Unlock()
		if d.alerting == nil {
			d.alerting = map[goroutineID]bool{}
		}
		d.alerting[id] = false
		if !d.sweeping {
			d.sweeping = true
			go d.sweep()
		}
	})
}

// sweep keeps the alert, which slows all cell code, raised only for goroutines
// that are running. Most have ended by the time that they are doomed.
func (d *doomedGoroutines) sweep() {
	for pause := 5 * time.Millisecond; ; pause = min(2*pause, 200*time.Millisecond) {
		time.Sleep(pause)
		d.mu.Lock()
		alive := map[goroutineID]bool{}
		for _, g := range allGoroutines() {
			if _, doomed := d.alerting[g.id]; doomed {
				alive[g.id] = true
				d.setAlert(g.id, !g.blocked() || g.inState("sync.Mutex"))
			}
		}
		for id := range d.alerting {
			if !alive[id] {
				d.forget(id)
			}
		}
		finished := len(d.alerting) == 0
		d.sweeping = !finished
		d.mu.Unlock()
		if finished {
			return
		}
	}
}

func (d *doomedGoroutines) setAlert(id goroutineID, on bool) {
	switch was := d.alerting[id]; {
	case on && !was:
		rt.Alert.Add(1)
	case was && !on:
		rt.Alert.Add(-1)
	}
	d.alerting[id] = on
}

func (d *doomedGoroutines) forget(id goroutineID) {
	d.setAlert(id, false)
	delete(d.alerting, id)
}

// claimCaller reports, once, that the calling goroutine is doomed.
func (d *doomedGoroutines) claimCaller() bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	if len(d.alerting) == 0 {
		return false
	}
	id := currentGoroutine()
	_, doomed := d.alerting[id]
	d.forget(id)
	return doomed
}
