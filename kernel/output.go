package kernel

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/gamebook/gamebook/kernel/internal/protocol"
)

// Output is one thing that a cell shows, in Jupyter's terms.
type Output struct {
	// Type is "stream", "display_data", "execute_result" or "error", or
	// "clear_output": drop the cell's earlier outputs when the next one comes.
	Type           string
	Name, Text     string                     // of a stream: "stdout" or "stderr"
	Data, Metadata map[string]json.RawMessage // by MIME type
	Error          *CellError
}

// Jupyter's server drops what exceeds 1,000 messages or 1 MB a second, and a
// browser chokes on not much more.
const (
	batchTime    = 50 * time.Millisecond
	textLimit    = 1_000_000 // bytes a cell
	tailKept     = 2_000     // of text that was cut
	displayBurst = 200       // displays a cell before they are slowed
	displayPause = 4 * time.Millisecond
	displayLimit = 2_000 // on view at once
)

// audience is where a cell's output goes and its input comes from.
type audience struct {
	emit  func(Output)
	input func(prompt string, answer func(string, error)) // nil if nobody can answer
}

// outbox batches a worker's output and cuts a flood. It implements host.Listener.
type outbox struct {
	describe func(protocol.Failure) *CellError

	mu       sync.Mutex
	audience audience
	held     []Output // for want of an audience
	batch    []Output // streams
	timer    *time.Timer

	printed, displayed, onView int
	tail                       []byte
}

func (o *outbox) attach(to audience) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.flush(true)
	o.audience, o.printed, o.displayed, o.onView = to, 0, 0, 0
	held := o.held
	o.held = nil
	for _, output := range held {
		o.deliver(output)
	}
}

func (o *outbox) detach() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.audience = audience{}
}

func (o *outbox) deliver(output Output) {
	if o.audience.emit != nil {
		o.audience.emit(output)
	} else if len(o.held) < displayLimit {
		o.held = append(o.held, output)
	}
}

// send puts output after all that has been printed.
func (o *outbox) send(output Output) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.flush(true)
	o.deliver(output)
}

// notice shows the kernel's own words. They are in neither stream: the program's
// output stays its own, and nbgrader fails a cell for anything on stderr.
func (o *outbox) notice(text string) { o.send(noticeOf(text)) }

func noticeOf(text string) Output {
	return Output{Type: "display_data", Data: plainBundle(text), Metadata: map[string]json.RawMessage{}}
}

func plainBundle(text string) map[string]json.RawMessage {
	encoded, _ := json.Marshal(text) // a string always encodes
	return map[string]json.RawMessage{"text/plain": encoded}
}

func (o *outbox) Stream(name string, text []byte) {
	o.mu.Lock()
	defer o.mu.Unlock()
	room := max(0, min(len(text), textLimit-o.printed))
	if room > 0 {
		// Two streams written in turn would make a message of every line.
		i := len(o.batch) - 1
		if len(o.batch) >= 8 && o.batch[i].Name != name {
			i--
		}
		if i >= 0 && o.batch[i].Name == name {
			o.batch[i].Text += string(text[:room])
		} else {
			o.batch = append(o.batch, Output{Type: "stream", Name: name, Text: string(text[:room])})
		}
		o.flushSoon()
	}
	if room < len(text) {
		if o.printed <= textLimit {
			o.flush(true)
			o.deliver(noticeOf("Note: the output was cut here, at 1 MB. The cell runs on until it ends or you interrupt it."))
		}
		o.tail = append(o.tail, text[max(room, len(text)-tailKept):]...)
		o.tail = o.tail[max(0, len(o.tail)-tailKept):]
	}
	o.printed += len(text)
}

func (o *outbox) flushSoon() {
	if o.timer == nil {
		o.timer = time.AfterFunc(batchTime, func() {
			o.mu.Lock()
			defer o.mu.Unlock()
			o.timer = nil
			o.flush(false)
		})
	}
}

// flush sends the batch. Unless whole is set, half a character waits for the rest.
func (o *outbox) flush(whole bool) {
	batch := o.batch
	o.batch = nil
	for i, output := range batch {
		cut := len(output.Text)
		if !whole && i == len(batch)-1 {
			cut = wholeCharacters(output.Text)
		}
		if cut < len(output.Text) {
			o.batch = []Output{{Type: "stream", Name: output.Name, Text: output.Text[cut:]}}
		}
		if output.Text = strings.ToValidUTF8(output.Text[:cut], "\uFFFD"); output.Text != "" {
			o.deliver(output)
		}
	}
}

func wholeCharacters(text string) int {
	for start := len(text) - 1; start >= max(0, len(text)-utf8.UTFMax); start-- {
		if utf8.RuneStart(text[start]) && !utf8.FullRuneInString(text[start:]) {
			return start
		}
	}
	return len(text)
}

// finish sends all that the cell has printed, and the end of what was cut.
func (o *outbox) finish() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.endText()
}

func (o *outbox) endText() {
	o.flush(true)
	if len(o.tail) == 0 {
		return
	}
	if line := slices.Index(o.tail[:len(o.tail)-1], '\n'); line >= 0 {
		o.tail = o.tail[line+1:]
	}
	o.deliver(noticeOf(fmt.Sprintf("Note: %d bytes were left out. The output ended:", o.printed-textLimit-len(o.tail))))
	o.batch, o.tail = []Output{{Type: "stream", Name: "stdout", Text: string(o.tail)}}, nil
	o.flush(true)
}

func (o *outbox) Display(d protocol.Display) {
	o.mu.Lock()
	o.flush(true)
	o.displayed++
	o.onView++
	switch {
	case d.Clear:
		o.onView = 0
		o.deliver(Output{Type: "clear_output"})
	case d.IsResult:
		o.endText()
		o.deliver(Output{Type: "execute_result", Data: d.Data, Metadata: d.Metadata})
	case o.onView <= displayLimit:
		o.deliver(Output{Type: "display_data", Data: d.Data, Metadata: d.Metadata})
	case o.onView == displayLimit+1:
		o.deliver(noticeOf(fmt.Sprintf("Note: the output was cut here, at %d displays.", displayLimit)))
	}
	slow := o.displayed > displayBurst && o.onView <= displayLimit
	o.mu.Unlock()
	if slow {
		time.Sleep(displayPause) // the cell waits too
	}
}

func (o *outbox) Stray(failure protocol.Failure) {
	o.notice(strings.Join(o.describe(failure).Traceback, "\n"))
}

func (o *outbox) Input(prompt string, answer func(string, error)) {
	o.mu.Lock()
	o.flush(true)
	input := o.audience.input
	o.mu.Unlock()
	if input == nil {
		answer("", errors.New("nobody can answer: this notebook is not being run by hand"))
		return
	}
	input(prompt, answer)
}
