package host

import "github.com/gamebook/gamebook/kernel/internal/protocol"

// The pipes, in the order that they are read.
const (
	stdoutPipe = iota
	stderrPipe
	runtimePipe
	eventsPipe
	requestsPipe
	pipeCount
)

func (w *Worker) stream(name string, text []byte) {
	if len(text) > 0 {
		w.listener.Stream(name, text)
	}
}

func (w *Worker) dispatch(event protocol.Event) {
	reply := func(answer string, err error) {
		request := protocol.Request{Op: protocol.OpReply, ID: event.ID, Arg: answer}
		if err != nil {
			request.Refusal = err.Error()
		}
		w.send(request)
	}
	switch {
	case event.Display != nil:
		w.listener.Display(*event.Display)
		reply("", nil)
	case event.Prompt != nil:
		w.listener.Input(*event.Prompt, reply)
	case event.Stray != nil:
		w.listener.Stray(*event.Stray)
	case event.Stubborn != nil:
		select {
		case w.stubborn <- *event.Stubborn:
		default: // nobody is waiting for it to stop
		}
	case event.Done != nil:
		w.stream("stderr", w.crash.falseAlarm())
		select {
		case w.done <- *event.Done:
		default: // nobody asked, so a cell wrote it; waiting would keep the worker's end from being seen
		}
	}
}
