package search

// Bound says how a node's true value relates to the value that a search returned.
type Bound int

// Pruning can leave a node's value known on one side only.
const (
	Exactly Bound = iota
	AtLeast
	AtMost
)

// String returns "=", "≥" or "≤".
func (b Bound) String() string {
	switch b {
	case AtLeast:
		return "≥"
	case AtMost:
		return "≤"
	}
	return "="
}

// boundOf says what a value means that was found in the window (alpha, beta).
func boundOf(value, alpha, beta int) Bound {
	switch {
	case value <= alpha && value != -Inf:
		return AtMost
	case value >= beta && value != Inf:
		return AtLeast
	}
	return Exactly
}

const maxEntries = 1_000_000

// table is the textbook transposition table. A nil table remembers nothing.
type table[P, M comparable] map[key[P]]entry[M]

// key includes the depth left, as a position may look different from further off.
type key[P comparable] struct {
	position  P
	depthLeft int
}

type entry[M comparable] struct {
	outcome[M]
	bound Bound
}

func (r *run[P, M]) key(p P, ply int) key[P] {
	if !r.limited {
		return key[P]{position: p}
	}
	return key[P]{p, r.depth - ply}
}

// lookUp returns an entry if it settles the position for this window.
// A mere bound does that only from outside the window.
func (t table[P, M]) lookUp(k key[P], alpha, beta int) (entry[M], bool) {
	e, ok := t[k]
	return e, ok && (e.bound == Exactly ||
		e.bound == AtLeast && e.value >= beta ||
		e.bound == AtMost && e.value <= alpha)
}

func (t table[P, M]) store(k key[P], e entry[M]) {
	if t != nil && len(t) < maxEntries {
		t[k] = e
	}
}
