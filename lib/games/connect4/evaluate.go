package connect4

import "math/bits"

// Evaluate guesses what a position is worth to X, for a search with a depth
// limit or for ordering moves. A stone counts once for each line of four that
// passes through its square, from 3 in a corner to 13 in the centre, and the
// guess is X's count minus O's, kept within ±99. A finished game is worth
// 100 times its Score, so that any win outranks any guess.
func Evaluate(b Board) int {
	if b.Over() {
		return 100 * b.Score()
	}
	return min(max(b.turn()*(weight(b.mover)-weight(b.waiter())), -99), 99)
}

func weight(stones bitboard) (sum int) {
	for ; stones != 0; stones &= stones - 1 {
		sum += linesThrough[bits.TrailingZeros64(uint64(stones))]
	}
	return sum
}

var linesThrough = func() (lines [64]int) {
	for _, step := range []int{up, across, rising, falling} {
		for starts := wholeBoard.fours(uint(step)); starts != 0; starts &= starts - 1 {
			for i := range 4 {
				lines[bits.TrailingZeros64(uint64(starts))+i*step]++
			}
		}
	}
	return lines
}()
