package history

import "reflect"

// A Kind says how a term was made.
type Kind uint8

// The kinds of term.
const (
	Input     Kind = iota
	Unknown        // made by code that is not traced
	Opaque         // the same, but known to depend on the operands alone
	Operator       // Symbol joins the operands
	Applied        // Symbol is a function of the operands
	List           // a struct, array or slice: an operand for each part
	Loaded         // read from the place called Symbol; the operand is what was stored there
	Written        // the value of Write; the operand is its origin, or that of a part
	Unwritten      // read from Cell before any write; the operand is its container's origin
	Called         // the result of Call; the operand is what that returned, and Symbol picks a part
	Chosen         // the operand was chosen over Others
	Guarded        // the operand, computed because of the conditions in Others
)

// A Term is a value and what it was made of. It is not changed once in use.
type Term struct {
	Kind     Kind
	Traced   bool // something in it may turn out to be a cell or a call
	Explains bool // the conditions of a guard are the origin of an operand that has none
	IsMax    bool // a choice preferred the larger, as max and || do
	Time     int  // copies of one evaluation share it
	Value    Value
	Symbol   string

	Operands, Others []*Term // an operand that has no origin may be nil
	Write            *Write
	Cell             *Cell
	Call             *Call // also, for a place or a guard, the call that read it

	// Live is for the recorder alone, while the program runs.
	Live struct {
		Value    reflect.Value // may be missing
		Location reflect.Value // of a value that was read from a place
	}
}

// Opaque makes a term a probe.Value.
func (*Term) Opaque() {}

// IsTraced allows t to be nil.
func (t *Term) IsTraced() bool { return t != nil && t.Traced }

// PassesOn returns the term whose value t only hands on, as a variable, a choice or a
// helper function does. Otherwise it returns nil.
func (t *Term) PassesOn() *Term {
	isHelper := t.Kind == Called && !t.Call.Function.Recursive
	if t.Kind == Loaded || t.Kind == Chosen || t.Kind == Guarded || isHelper {
		return t.Operands[0]
	}
	return nil
}

// Winner looks through variables, helpers and choices to the expression that gave t its value.
func (t *Term) Winner() *Term {
	for t.PassesOn() != nil {
		t = t.PassesOn()
	}
	return t
}

// FoundLarger reports whether a <, <=, > or >= found one of its sides the larger, or let that
// side stand for it in a tie. The left side is 0, and so is the winner of a choice.
func (t *Term) FoundLarger(side int) bool {
	foundLeft := t.IsMax || t.Kind == Operator && (t.Symbol[0] == '>') == (t.Value.Text == "true")
	return foundLeft == (side == 0)
}

// Result is all that a call returned, as one term.
func (c *Call) Result() *Term {
	if len(c.Results) == 1 {
		return c.Results[0]
	}
	all := &Term{Kind: List, Operands: c.Results}
	values := make([]Value, len(c.Results))
	for i, result := range c.Results {
		values[i], all.Traced = result.Value, all.Traced || result.Traced
	}
	if len(values) > 0 {
		all.Value = Join("(", ", ", ")", values)
	}
	return all
}

// Join makes one value of several.
func Join(opening, between, closing string, values []Value) Value {
	joined := Value{Text: opening}
	for i, v := range values {
		if i > 0 {
			joined.Text += between
		}
		for _, n := range v.Long {
			n.From, n.To = n.From+len(joined.Text), n.To+len(joined.Text)
			joined.Long = append(joined.Long, n)
		}
		joined.Text += v.Text
	}
	joined.Text += closing
	return joined
}
