// Package connect4 is Connect Four on the usual board of seven columns and six
// rows, as a game for package search, with an exact solver.
//
// X moves first and is Max. A game is written as the columns played, from 1 on
// the left to 7: "4453". A draw scores 0 and a win scores 22 minus the number
// of stones that the winner has played, so a quicker win is worth more.
//
// The scoring, and the ideas behind [Hints], follow Pascal Pons' tutorial
// "Solving Connect 4: how to build a perfect AI" (blog.gamesolver.org).
package connect4
