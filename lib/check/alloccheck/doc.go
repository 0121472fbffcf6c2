// Package alloccheck checks the answers to the exercises on allocation.
//
// Each function takes the student's function of the same name. Throughout, deck
// is the number of cards in the deck and seen is the number drawn.
package alloccheck
