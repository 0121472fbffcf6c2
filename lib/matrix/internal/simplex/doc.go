// Package simplex finds optimal strategies for an integer matrix game.
//
// With every payoff shifted to be positive, the column player's problem is
// the linear program
//
//	maximise Σy  subject to  Ay ≤ 1, y ≥ 0,
//
// and the row player's is its dual. A simplex method in floats guesses the
// optimal basis, which is then solved exactly. Where rounding misled the
// guess, exact pivots lead from it to the optimum, after a second guess in
// higher precision if the way is long. So rounding affects only the time taken.
package simplex
