package search

import (
	"cmp"
	"slices"
)

// order returns the moves in the order to try them: the best of the last round
// of deepening, then by guess, then as the game lists them.
func (r *run[P, M]) order(p P, moves []M) []M {
	if r.guess != nil {
		moves = byGuess(p, moves, r.guess)
	}
	if best, ok := r.lastBest[p]; ok {
		if i := slices.Index(moves, best); i > 0 {
			moves = slices.Concat(moves[i:i+1], moves[:i], moves[i+1:])
		}
	}
	return moves
}

// byGuess returns a new slice, as the game may own the one it gave.
func byGuess[P Game[P, M], M comparable](p P, moves []M, guess func(P) int) []M {
	worth := make(map[M]int, len(moves))
	for _, move := range moves {
		worth[move] = guess(p.Play(move))
	}
	return slices.SortedStableFunc(slices.Values(moves), func(a, b M) int {
		if p.MaxToMove() {
			a, b = b, a
		}
		return cmp.Compare(worth[a], worth[b])
	})
}
