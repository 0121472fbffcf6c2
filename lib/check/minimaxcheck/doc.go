// Package minimaxcheck checks the answers to the exercises on matrix games and
// game trees.
//
// Each function takes the student's function of the same name. The checks are
// here, and not in the notebook, because an oracle gives the answer away.
package minimaxcheck
