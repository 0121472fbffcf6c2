package server

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"sync"

	"github.com/gamebook/gamebook/kernel/internal/jupyter/wire"
	"github.com/gamebook/gamebook/kernel/internal/panel"
)

// widgets keeps the front ends' widgets in step with the session's panels.
//
// A panel is drawn as a column of its controls above an Output widget. The figure
// is that widget's state, and not a display, as only state survives a page reload.
type widgets struct {
	iopub *wire.Channel

	mu     sync.Mutex
	models map[string]*model // by ID
	boards []*board
}

// board is the widgets of one panel.
type board struct {
	panel Panel  // nil once it is retired
	cell  string // see cellOf
	count int    // the n of that cell's In[n]

	column, output *model
	controls       []*control
	rows           []*model // of buttons
	look           look
	moved          bool // since it was last drawn
}

// look is the layouts and the style that a board's controls share.
type look struct{ wide, button, row, label *model }

type control struct {
	panel.Control
	*model
}

// cellOf names the cell that a request runs: by the ID that notebooks send, or
// else by its code.
func cellOf(request wire.Message, code string) (name string, hasID bool) {
	var metadata struct{ CellID string }
	if json.Unmarshal(request.Metadata, &metadata) != nil || metadata.CellID == "" {
		return "code " + code, false
	}
	return cellWithID(metadata.CellID), true
}

func cellWithID(id string) (name string) { return "id " + id }

func (w *widgets) open(parent wire.Message, from module, name string, state object) *model {
	m := newModel(from, name, state)
	w.models[m.id] = m
	content := object{"comm_id": m.id, "target_name": widgetTarget, "data": object{"state": m.state, "buffer_paths": []string{}}}
	w.iopub.SendWithMetadata(parent, "comm_open", object{"version": widgetProtocol}, content)
	return m
}

func (w *widgets) send(parent wire.Message, id, method string, state object) {
	w.iopub.Send(parent, "comm_msg", object{"comm_id": id, "data": object{"method": method, "state": state, "buffer_paths": []string{}}})
}

// set sends the attributes that have changed. A slider that is being dragged would
// jump back if it were sent its own earlier value.
func (w *widgets) set(parent wire.Message, m *model, state object) {
	maps.DeleteFunc(state, func(name string, value any) bool { return reflect.DeepEqual(m.state[name], value) })
	if len(state) > 0 {
		maps.Copy(m.state, state)
		w.send(parent, m.id, "update", state)
	}
}

func (w *widgets) close(parent wire.Message, models ...*model) {
	for _, m := range models {
		delete(w.models, m.id)
		w.iopub.Send(parent, "comm_close", object{"comm_id": m.id, "data": object{}})
	}
}

// add opens a new panel's widgets, and returns what a display needs to show them.
func (w *widgets) add(parent wire.Message, cell string, count int, p Panel, first Drawing) json.RawMessage {
	w.mu.Lock()
	defer w.mu.Unlock()
	b := &board{panel: p, cell: cell, count: count, look: look{
		wide:   w.open(parent, baseModule, "Layout", object{"width": "36em", "max_width": "98%"}),
		button: w.open(parent, baseModule, "Layout", object{"width": "auto", "min_width": "3.4em"}),
		row:    w.open(parent, baseModule, "Layout", object{"flex_flow": "row wrap", "padding": "0 0 0 2.5em"}), // in line with a board's columns
		label:  w.open(parent, controlsModule, "DescriptionStyle", object{"description_width": labelWidth(first.Controls)}),
	}}
	b.output = w.open(parent, outputModule, "Output", object{"outputs": stored(first.Outputs)})
	b.column = w.open(parent, controlsModule, "VBox", object{"children": []string{}})
	w.arrange(parent, b, first.Controls)
	w.boards = append(w.boards, b)
	view, _ := json.Marshal(object{"model_id": b.column.id, "version_major": 2, "version_minor": 0}) // plain values
	return view
}

// preview changes a board's figure, and leaves its controls.
func (w *widgets) preview(parent wire.Message, b *board, outputs []Output) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if b.panel != nil {
		w.set(parent, b.output, object{"outputs": stored(outputs)})
	}
}

// show puts a new drawing on a board.
func (w *widgets) show(parent wire.Message, b *board, d Drawing, failed bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if b.panel == nil {
		return
	}
	w.set(parent, b.output, object{"outputs": stored(d.Outputs)})
	controls := d.Controls
	if failed { // perhaps before it had asked for them all
		for _, old := range b.controls {
			if !slices.ContainsFunc(controls, func(c panel.Control) bool { return c.Key == old.Key }) {
				controls = append(controls, old.Control)
			}
		}
	}
	w.arrange(parent, b, controls)
}

// arrange gives a board these controls, keeping the widgets of those that it has.
func (w *widgets) arrange(parent wire.Message, b *board, controls []panel.Control) {
	unused := map[string]*control{}
	for _, old := range b.controls {
		unused[old.Key] = old
	}
	b.controls = nil
	for _, c := range controls {
		old, kept := unused[c.Key]
		if !kept {
			b.controls = append(b.controls, &control{c, w.openControl(parent, c, b.look)})
			continue
		}
		delete(unused, c.Key)
		state := attributesOf(c)
		if isRounding(old.Control, c.Value) {
			delete(state, "value")
		}
		w.set(parent, old.model, state)
		b.controls = append(b.controls, &control{c, old.model})
	}
	w.set(parent, b.look.label, object{"description_width": labelWidth(controls)})
	w.set(parent, b.column, object{"children": append(w.lines(parent, b), b.output.reference())})
	for _, old := range unused {
		w.close(parent, old.model)
	}
}

func (w *widgets) openControl(parent wire.Message, c panel.Control, shared look) *model {
	state := attributesOf(c)
	if c.Kind == panel.Button {
		state["layout"] = shared.button.reference()
	} else {
		state["layout"], state["style"] = shared.wide.reference(), shared.label.reference()
	}
	return w.open(parent, controlsModule, modelNames[c.Kind], state)
}

// lines returns a widget for each line of controls. Neighbouring buttons share one.
func (w *widgets) lines(parent wire.Message, b *board) (lines []string) {
	rowsUsed := 0
	for rest := b.controls; len(rest) > 0; {
		var buttons []string
		for ; len(rest) > 0 && rest[0].Kind == panel.Button; rest = rest[1:] {
			buttons = append(buttons, rest[0].reference())
		}
		if buttons == nil {
			lines, rest = append(lines, rest[0].reference()), rest[1:]
			continue
		}
		if rowsUsed == len(b.rows) {
			b.rows = append(b.rows, w.open(parent, controlsModule, "HBox", object{"children": buttons, "layout": b.look.row.reference()}))
		}
		w.set(parent, b.rows[rowsUsed], object{"children": buttons})
		lines = append(lines, b.rows[rowsUsed].reference())
		rowsUsed++
	}
	for _, spare := range b.rows[rowsUsed:] {
		w.set(parent, spare, object{"children": []string{}})
	}
	return lines
}

// runAgainNote stands where controls were.
var runAgainNote = object{"output_type": "display_data", "data": object{"text/plain": "Run this cell to bring back its controls."}, "metadata": object{}}

// retireIf takes the controls off the live boards that match, and leaves their figures.
func (w *widgets) retireIf(parent wire.Message, match func(*board) bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, b := range w.boards {
		if b.panel != nil && match(b) {
			w.set(parent, b.column, object{"children": []string{b.output.reference()}})
			w.set(parent, b.output, object{"outputs": append([]object{runAgainNote}, b.output.state["outputs"].([]object)...)})
			w.closeControls(parent, b)
		}
	}
}

func (w *widgets) retireDead(parent wire.Message) {
	w.retireIf(parent, func(b *board) bool { return !b.panel.Alive() })
}

func (w *widgets) closeControls(parent wire.Message, b *board) {
	w.close(parent, b.rows...)
	for _, c := range b.controls {
		w.close(parent, c.model)
	}
	w.close(parent, b.look.wide, b.look.button, b.look.row, b.look.label)
	b.panel, b.controls, b.rows = nil, nil, nil
}

// cellStarts ends what the cell showed when it last ran, and returns its name.
func (w *widgets) cellStarts(request wire.Message, code string) (cell string) {
	cell, hasID := cellOf(request, code)
	if !hasID { // as in a console, where the earlier output stays on view
		w.retireIf(request, func(b *board) bool { return b.cell == cell })
		return cell
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.boards = slices.DeleteFunc(w.boards, func(b *board) bool {
		if b.cell != cell {
			return false
		}
		w.close(request, b.column, b.output)
		if b.panel != nil {
			w.closeControls(request, b)
		}
		return true
	})
	return cell
}

// liveCounts returns the numbers of the cells that have a live board.
func (w *widgets) liveCounts() (counts []int) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, b := range w.boards {
		if b.panel != nil {
			counts = append(counts, b.count)
		}
	}
	return counts
}

// find returns the live control with this ID, or nils. The caller holds w.mu.
func (w *widgets) find(id string) (*board, *control) {
	for _, b := range w.boards {
		for _, c := range b.controls {
			if c.id == id {
				return b, c
			}
		}
	}
	return nil, nil
}
