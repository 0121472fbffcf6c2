package probe

// Value is a place in memory, or a value with its origin. Only the worker looks
// inside one. A nil Value has no origin.
type Value interface{ Opaque() }

// These stand for nil, true and false, which the traced code may have declared anew.
var (
	None    Value
	Yes, No = true, false
)

// Shadow is how a hook tells the worker what a statement does. A place is read
// when it is passed where a value is wanted.
type Shadow interface {
	// Var and the next five name places: variables and their parts.
	Var(name string, pointer any) Value
	// Index takes the index as a value and as it was written, and what is read for it.
	Index(container Value, index any, source string, reads ...Value) Value
	// Field follows a pointer first, if x is one.
	Field(x Value, number int) Value
	// Cut is a slice expression, with the value that it came to.
	Cut(container Value, part any) Value
	Deref(pointer Value) Value
	Address(place Value) Value

	// Input is a value that comes from no cell or call.
	Input(value any) Value
	// Is gives the value that x came to.
	Is(value any, x Value) Value
	Kept(slot int) Value
	Recall(slot int) any
	// Op is an operator, and Apply a function whose result depends on all of its arguments.
	Op(symbol string, operands ...Value) Value
	Apply(name string, arguments ...Value) Value
	Convert(typeName string, result, x Value) Value
	// List is a composite literal.
	List(parts ...Value) Value
	// Logic is && or ||, with its operands in slots.
	Logic(symbol string, left, right int) Value
	// Extreme is min or max, with its result in a slot. The candidates may be in one slice.
	Extreme(slot int, isMax bool, candidates ...Value) Value
	// Joined is a new slice, in a slot, that begins with copies of the elements of others.
	Joined(slot int, name string, slices ...Value) Value
	// Returned is the i-th result of the call that [Frame.Calling] announced.
	Returned(slot, i int) Value
	// WillReturn is Returned for Assign, before the call is made.
	WillReturn(slot, i int) Value
	// Untraced is a value that code which is not traced made of inputs.
	Untraced(inputs ...Value) Value
	Unknown() Value

	// Under says that x is computed because of how the conditions came out, and whether they
	// explain it if nothing else does. A condition is in a slot, and so is each comparison in it.
	Under(x Value, explains bool, conditions ...int) Value
	// Holds says that one side of a comparison is the best so far, and that the other
	// replaces it only if the comparison comes out as replacedIf. The left side is 0.
	Holds(site Site, comparison, side int, replacedIf bool)
	// Steers says that an index moves to one side's cell if the comparison comes out
	// as movesIf, and that otherwise the other side is preferred.
	Steers(comparison, side int, movesIf bool)
	// MayReturn says that the function returns if the condition is true.
	MayReturn(condition int)

	// Parameters and Results take pointers, with nil for one that has no name.
	Parameters(pointers ...any)
	Results(pointers ...any)
	// Captures takes the outer variables that a function reads.
	Captures(pointers ...any)
	// Shares says that a statement assigns what other calls may see, and is no element of a table.
	Shares()
	// Pass comes at the start of a loop's body, with the loop's variables, whose names have
	// spaces between them. The site counts the loop itself. The first few are steady, and come as
	// values, which keeps them off the heap. The body assigns the others, so they come as places.
	Pass(site Site, names string, steady int, values ...any)
	// Looped comes after a loop. The site does not count it.
	Looped(site Site)
	// Assign comes before an assignment, once for each target, and Stored after it.
	// The variables that it declares are nil in Assign, and are given to Stored.
	Assign(site Site, target, x Value)
	Stored(declared ...Value)
	// Append comes before "slice = append(slice, elements...)", in place of Assign.
	Append(site Site, slice Value, elements ...Value)
	// Copy comes before copy, or before clear with from nil, and Stored after it.
	Copy(site Site, to, from Value)
	// Bind gives a range statement's variable its origin.
	Bind(variable, element Value)
	Return(site Site, results ...Value)
	// Result is what the cell computes.
	Result(x Value)
	// ResultOfCall is Result for a call that is about to be made.
	ResultOfCall(slot int)
	// Labels names the rows and the columns, by a string's letters or a slice's elements.
	Labels(rows, columns any)
}
