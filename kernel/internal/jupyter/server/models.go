package server

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"math"
	"slices"

	"github.com/gamebook/gamebook/internal/terminal"
	"github.com/gamebook/gamebook/kernel/internal/panel"
)

// The names of Jupyter's widget protocol, as ipywidgets 8 speaks it.
const (
	widgetProtocol = "2.1.0"
	widgetTarget   = "jupyter.widget"
	controlTarget  = "jupyter.widget.control"
)

// module is one of the front end's packages of widgets.
type module struct{ name, version string }

var (
	baseModule     = module{"@jupyter-widgets/base", "2.0.0"}
	controlsModule = module{"@jupyter-widgets/controls", "2.0.0"}
	outputModule   = module{"@jupyter-widgets/output", "1.0.0"}
)

// model is the kernel's copy of one widget's state. Its id is that of its comm.
type model struct {
	id    string
	state object
}

// newModel makes a model of the front end's class nameModel. Attributes that are
// left out of state take the front end's defaults.
func newModel(from module, name string, state object) *model {
	state["_model_name"], state["_model_module"], state["_model_module_version"] = name+"Model", from.name, from.version
	return &model{id: rand.Text(), state: state}
}

// reference is how one model's state names another.
func (m *model) reference() string { return "IPY_MODEL_" + m.id }

// described is the model as update_states gives it.
func (m *model) described() object {
	return object{
		"model_name": m.state["_model_name"], "model_module": m.state["_model_module"],
		"model_module_version": m.state["_model_module_version"], "state": m.state,
	}
}

var modelNames = map[panel.Kind]string{
	panel.IntSlider: "IntSlider", panel.FloatSlider: "FloatSlider", panel.Choice: "Dropdown",
	panel.Checkbox: "Checkbox", panel.Text: "Text", panel.Button: "Button",
}

// attributesOf returns the part of a model's state that a control decides.
func attributesOf(c panel.Control) object {
	state := object{"description": c.Label}
	switch c.Kind {
	case panel.IntSlider, panel.FloatSlider:
		step := stepThroughStart(c)
		state["min"], state["max"], state["step"], state["value"] = c.Min, c.Max, step, c.Value.Number
		state["readout_format"] = fmt.Sprintf(".%df", decimalsFor(c))
		state["disabled"] = c.Min == c.Max
		if c.Min == c.Max {
			state["max"] = c.Max + c.Step // the front end cannot draw an empty range
		}
	case panel.Choice:
		state["_options_labels"], state["index"] = c.Options, slices.Index(c.Options, c.Value.Text)
	case panel.Checkbox:
		state["value"] = c.Value.Checked
	case panel.Text:
		state["value"], state["continuous_update"] = c.Value.Text, false
	case panel.Button:
	}
	return state
}

// maxStepParts is the most parts that a slider's step is divided into.
const maxStepParts = 1000

// stepThroughStart divides a slider's step so that the handle can rest at the start.
// The front end would move it to the nearest step by itself: a start of 20.5 with a
// step of 1 needs a step of 0.5.
func stepThroughStart(c panel.Control) float64 {
	const tolerance = 1e-6
	steps := (c.Start - c.Min) / c.Step
	parts := 1.0
	for parts < maxStepParts && math.Abs(steps*parts-math.Round(steps*parts)) > tolerance {
		parts++
	}
	return c.Step / parts
}

// isRounding reports whether a slider's new value is only the front end's rounding
// of its present one.
func isRounding(c panel.Control, value panel.Value) bool {
	return c.Kind.IsSlider() && math.Abs(value.Number-c.Value.Number) < 0.9*c.Step/maxStepParts
}

// decimalsFor is how many digits after the point a slider's value is shown with.
func decimalsFor(c panel.Control) int {
	const mostBeyondStep = 2
	least := decimalsOf(c.Step)
	return min(max(least, decimalsOf(c.Min), decimalsOf(stepThroughStart(c))), least+mostBeyondStep)
}

// decimalsOf counts the digits after the point that it takes to show x.
func decimalsOf(x float64) int {
	const most, tolerance = 10, 1e-9
	decimals := 0
	for ; decimals < most && math.Abs(x-math.Round(x)) > tolerance*math.Abs(x); x *= 10 {
		decimals++
	}
	return decimals
}

// valueIn reads a control's new value from the state that a front end sent.
func valueIn(state map[string]json.RawMessage, c panel.Control) (value panel.Value, ok bool) {
	read := func(name string, into any) bool {
		return string(state[name]) != "null" && json.Unmarshal(state[name], into) == nil
	}
	switch c.Kind {
	case panel.IntSlider, panel.FloatSlider:
		ok = read("value", &value.Number)
	case panel.Choice:
		var index int
		ok = read("index", &index) && index >= 0 && index < len(c.Options)
		if ok {
			value.Text = c.Options[index]
		}
	case panel.Checkbox:
		ok = read("value", &value.Checked)
	case panel.Text:
		ok = read("value", &value.Text)
	case panel.Button:
	}
	return value, ok
}

// labelWidth is the room, in CSS, that lines up the controls after their labels.
func labelWidth(controls []panel.Control) string {
	const column, margin = 0.55, 1.0 // in em
	longest := 0
	for _, c := range controls {
		if c.Kind != panel.Button && c.Kind != panel.Checkbox { // their labels are elsewhere
			longest = max(longest, terminal.Columns(c.Label))
		}
	}
	return fmt.Sprintf("%.1fem", column*float64(longest)+margin)
}

// stored returns outputs as a notebook stores them, which is how an Output widget
// holds them.
func stored(outputs []Output) []object {
	list := []object{}
	for _, output := range outputs {
		content := contentOf(output)
		content["output_type"] = output.Type
		delete(content, "transient")
		list = append(list, content)
	}
	return list
}
