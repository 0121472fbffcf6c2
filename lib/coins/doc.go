// Package coins solves three games in which two perfect players take turns to
// remove coins from a row.
//
// In game I a turn takes one or two coins from the front, and whoever takes the
// last coin wins. [FirstWins] says who that is, and [PlayLastCoin] plays it out.
//
// In game II the coins have values, and the larger total wins. [BestTotal]
// gives the first player's total, and [PlayFront] plays it out.
//
// In game III a turn takes one coin from either end. [PlayEnds] plays it out.
//
// The functions that end in Naive, TwoAhead, Memo, Table and Rolling solve the
// same games by each method of dynamic programming in turn. They are there to
// be read and compared.
//
// Values may be negative, and a player must move while a move is possible. A
// row is refused with [ErrOverflow] if its positive values, or its negative
// ones, add up to more than an int holds.
package coins
