// Package coinrow is the game of coins with values as a game for package search.
//
// The players take turns to take one or two coins from the front of a row. The
// first player is Max, and the score is the total that Max collects: as the
// rest goes to Min, what one gains the other loses. Package coins solves the
// same game by dynamic programming, in linear time.
package coinrow
