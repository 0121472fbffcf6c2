// Package host starts a worker process and talks to it.
package host

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"sync"
	"syscall"
	"time"

	"github.com/gamebook/gamebook/internal/process"
	"github.com/gamebook/gamebook/kernel/internal/protocol"
)

// lastResort is how long an interrupted worker may say nothing at all.
const lastResort = 30 * time.Second

// Listener receives, in order and on one goroutine, what a worker puts out.
type Listener interface {
	Stream(name string, text []byte)
	Display(protocol.Display)
	Stray(protocol.Failure)
	// CanAsk reports whether Input could get an answer.
	CanAsk() bool
	// Silent reports whether the output of the next request is unwanted.
	Silent() bool
	// Input must not block: it calls answer later, from any goroutine.
	Input(prompt string, answer func(string, error))
}

// Worker is a running worker process.
type Worker struct {
	cmd      *exec.Cmd
	listener Listener
	done     chan protocol.Done
	stubborn chan protocol.Failure
	exited   chan struct{}
	crash    crashReport

	sending  sync.Mutex
	requests *os.File
}

// Death is the error for a worker that ended in the middle of a request.
type Death struct {
	Cause  string
	Frames []protocol.Frame
	// Stubborn is set if it was killed for ignoring an interrupt.
	Stubborn bool
}

func (d *Death) Error() string { return d.Cause }

// Start runs the worker's command in dir, in a process group of its own so that a
// terminal's or Jupyter's signals do not reach it.
func Start(command []string, dir string, listener Listener) (*Worker, error) {
	limit, err := memoryLimit()
	if err != nil {
		return nil, err
	}
	var ours, theirs [pipeCount]*os.File
	defer closeAll(theirs[:])
	for i := range ours {
		read, write, err := os.Pipe()
		if err != nil {
			closeAll(ours[:])
			return nil, err
		}
		ours[i], theirs[i] = read, write
		if i == requestsPipe {
			ours[i], theirs[i] = write, read
		}
	}
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), fmt.Sprintf("%s=%d", protocol.MemoryLimitVariable, limit))
	cmd.Stdout, cmd.Stderr = theirs[stdoutPipe], theirs[runtimePipe]
	cmd.ExtraFiles = []*os.File{
		protocol.RequestsFD - 3: theirs[requestsPipe],
		protocol.EventsFD - 3:   theirs[eventsPipe],
		protocol.StderrFD - 3:   theirs[stderrPipe],
	}
	process.Isolate(cmd)
	if err := cmd.Start(); err != nil {
		closeAll(ours[:])
		return nil, fmt.Errorf("cannot start the worker: %w", err)
	}
	offerToOOMKiller(cmd.Process.Pid)

	w := &Worker{
		cmd: cmd, listener: listener, requests: ours[requestsPipe],
		done: make(chan protocol.Done, 1), stubborn: make(chan protocol.Failure), exited: make(chan struct{}),
	}
	go func() {
		w.listen(ours[:requestsPipe])
		w.killGroup()
		_ = cmd.Wait() // the status is read from ProcessState
		closeAll(ours[:])
		close(w.exited)
	}()
	return w, nil
}

func closeAll(files []*os.File) {
	for _, file := range files {
		_ = file.Close() // pipes: nothing is buffered
	}
}

func (w *Worker) send(request protocol.Request) {
	line, _ := json.Marshal(request) // it holds only strings and numbers
	w.sending.Lock()
	defer w.sending.Unlock()
	_, _ = w.requests.WriteString(protocol.Doorbell + string(line) + "\n") // a dead worker is noticed by listen
}

// Do carries out one request. Cancelling ctx interrupts it. The error, if any,
// is a [*Death].
func (w *Worker) Do(ctx context.Context, op protocol.Op, arg string) (protocol.Done, error) {
	select {
	case <-w.done: // it came unasked, and is no answer to this request
	default:
	}
	w.send(protocol.Request{Op: op, Arg: arg, CanAsk: w.listener.CanAsk(), Silent: w.listener.Silent()})
	var stubborn <-chan protocol.Failure // both nil until the interrupt
	var silent <-chan time.Time
	for interrupt := ctx.Done(); ; {
		select {
		case done := <-w.done:
			return done, nil
		case <-w.exited:
			return protocol.Done{}, w.Death()
		case <-interrupt:
			w.Interrupt()
			interrupt, stubborn, silent = nil, w.stubborn, time.After(lastResort)
		case stuck := <-stubborn:
			return protocol.Done{}, w.giveUp(protocol.Patience, stuck.Frames)
		case <-silent:
			return protocol.Done{}, w.giveUp(lastResort, nil)
		}
	}
}

func (w *Worker) giveUp(after time.Duration, frames []protocol.Frame) *Death {
	w.Close()
	return &Death{Stubborn: true, Frames: frames, Cause: fmt.Sprintf("the cell had not stopped %v after the interrupt", after)}
}

// Interrupt stops all cell code, also between requests.
func (w *Worker) Interrupt() { w.send(protocol.Request{Op: protocol.OpInterrupt}) }

// Death says how the worker ended, and is nil while it lives.
func (w *Worker) Death() *Death {
	select {
	case <-w.exited:
	default:
		return nil
	}
	if death := w.crash.death(); death != nil {
		return death
	}
	status := w.cmd.ProcessState.Sys().(syscall.WaitStatus)
	switch {
	case !status.Signaled():
		return &Death{Cause: fmt.Sprintf("the program exited with status %d (os.Exit or log.Fatal)", status.ExitStatus())}
	case status.Signal() == syscall.SIGKILL:
		return &Death{Cause: "the program was killed, perhaps for running out of memory"}
	}
	return &Death{Cause: fmt.Sprintf("the program was ended by a signal (%v)", status.Signal())}
}

// Close ends the worker and whatever it started.
func (w *Worker) Close() {
	if w.Death() == nil {
		w.killGroup()
	}
	<-w.exited
}

func (w *Worker) killGroup() {
	if err := process.SignalGroup(w.cmd.Process.Pid, syscall.SIGKILL); errors.Is(err, syscall.ESRCH) {
		_ = w.cmd.Process.Kill() // it may have left its group, or ended already
	}
}
