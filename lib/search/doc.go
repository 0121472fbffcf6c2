// Package search finds the best play in two-player, zero-sum games where the
// players move in turn and nothing is hidden.
//
// A game is a position type with the four methods of [Game]. The player called
// Max wants a high score and the player called Min a low one; every value in
// this package is Max's, whoever is to move.
//
// [From] starts a search, further calls each add one improvement, and the last
// call runs it:
//
//	search.From(p).Minimax(ctx)
//	search.From(p).AlphaBeta(ctx)
//	search.From(p).Limit(6, evaluate).Ordered(evaluate).Cached().AlphaBeta(ctx)
//	search.From(p).Limit(42, evaluate).Deepen(ctx)
//
// Those are the textbook algorithms, written to be read. A [Solver] gets the
// same values from the same games and is written to be fast.
package search
