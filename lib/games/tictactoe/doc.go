// Package tictactoe is noughts and crosses as a game for package search.
//
// X moves first and is Max. A win for X scores 1, a draw 0 and a win for O −1.
// A move is the number of a square:
//
//	1 2 3
//	4 5 6
//	7 8 9
package tictactoe
