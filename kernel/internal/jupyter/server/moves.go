package server

import (
	"context"
	"fmt"
	"maps"
	"time"

	"github.com/gamebook/gamebook/kernel/internal/jupyter/wire"
	"github.com/gamebook/gamebook/kernel/internal/panel"
)

// giveWayAfter is how long a panel's function may run before it is interrupted for
// the sake of a newer move or a cell.
const giveWayAfter = 5 * time.Second

// move is a call that a panel's function is due.
type move struct {
	board    *board
	panel    Panel
	settings panel.Settings
}

// take records what the reader did to a control. It returns no move if there is
// nothing to draw, or if one of the later messages will draw the same panel.
func (w *widgets) take(request wire.Message, message commMessage, later []commMessage) *move {
	w.mu.Lock()
	defer w.mu.Unlock()
	b, c := w.find(message.ID)
	if b == nil {
		return nil
	}
	settings := panel.Settings{Values: map[string]panel.Value{}}
	if message.isClick() {
		settings.Pressed = c.Key
	} else {
		value, ok := valueIn(message.Data.State, c.Control)
		if ok && c.Value != value && !isRounding(c.Control, value) {
			c.Value, b.moved = value, true
			maps.Copy(c.state, attributesOf(c.Control))
		}
		// For the other pages that show this notebook. The sender waits for it too.
		echo := object{}
		for name := range message.Data.State {
			if value, known := c.state[name]; known {
				echo[name] = value
			}
		}
		w.send(request, c.id, "echo_update", echo)
		if !b.moved || w.movesAgain(b, later) {
			return nil
		}
	}
	b.moved = false
	for _, c := range b.controls {
		settings.Values[c.Key] = c.Value
	}
	return &move{b, b.panel, settings}
}

func (w *widgets) movesAgain(b *board, later []commMessage) bool {
	for _, message := range later {
		if owner, _ := w.find(message.ID); owner == b && message.isUpdate() {
			return true
		}
	}
	return false
}

// controlUsed answers a move of a control, or a click.
func (s *server) controlUsed(request wire.Message, message commMessage) {
	s.widgets.retireDead(request)
	later, _ := s.requests.commsBeforeCell()
	m := s.widgets.take(request, message, later)
	if m == nil {
		return
	}
	ctx, cancel := context.WithCancel(s.ctx)
	s.setRunning(cancel)
	defer s.setRunning(nil)
	gaveWay := make(chan bool)
	go func() { gaveWay <- s.giveWay(ctx, request, m) }()
	drawing, failure := m.panel.Redraw(ctx, m.settings, func(outputs []Output) { s.widgets.preview(request, m.board, outputs) })
	cancel()
	if <-gaveWay && failure != nil {
		text := fmt.Sprintf("The function was stopped: it had run for over %v, and something else was waiting.\n", giveWayAfter)
		drawing.Outputs = append(drawing.Outputs, Output{Type: "stream", Name: "stdout", Text: text})
	}
	s.widgets.show(request, m.board, drawing, failure != nil)
	s.widgets.retireDead(request)
}

// giveWay stops a slow call once something waits for it, and reports whether it did.
func (s *server) giveWay(ctx context.Context, request wire.Message, m *move) bool {
	select {
	case <-time.After(giveWayAfter):
	case <-ctx.Done():
		return false
	}
	// A front end holds back a control's next move until it sees idle.
	s.publishStatus(request, "idle")
	s.publishStatus(request, "busy")
	for !s.isAwaited(m) {
		select {
		case <-time.After(lookInterval):
		case <-ctx.Done():
			return false
		}
	}
	m.panel.GiveWay()
	return true
}

// isAwaited reports whether a cell waits, or a move that outdates m. Nothing
// outdates a click, which may be a move in a game.
func (s *server) isAwaited(m *move) bool {
	later, cellWaits := s.requests.commsBeforeCell()
	s.widgets.mu.Lock()
	defer s.widgets.mu.Unlock()
	return cellWaits || m.settings.Pressed == "" && s.widgets.movesAgain(m.board, later)
}
