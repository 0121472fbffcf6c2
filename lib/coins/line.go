package coins

import (
	"cmp"
	"fmt"
	"strings"
)

// An Outcome is how a game ends for the first player.
type Outcome int

// The outcomes, from worst to best.
const (
	Loss Outcome = iota - 1
	Tie
	Win
)

// String returns "loss", "tie" or "win".
func (o Outcome) String() string {
	switch {
	case o < Tie:
		return "loss"
	case o > Tie:
		return "win"
	}
	return "tie"
}

// A Move takes Count coins that lie side by side, from index Start of the whole
// row.
type Move struct{ Start, Count int }

// A Line is a whole game as two perfect players play it.
type Line struct {
	Coins   int     // how many the row had
	Values  []int   // nil in game I
	Moves   []Move  // the first player's are at even indexes
	Totals  [2]int  // the value that each player took; in game I, the number of coins
	Outcome Outcome // for the first player
}

// BestMove returns the first player's opening move. It reports false if there
// is no move to make.
func (l Line) BestMove() (Move, bool) {
	if len(l.Moves) == 0 {
		return Move{}, false
	}
	return l.Moves[0], true
}

// Summary says in a few words how the game ends.
func (l Line) Summary() string {
	first, second := l.Totals[0], l.Totals[1]
	switch {
	case l.Values == nil && l.Outcome == Win:
		return "The first player wins"
	case l.Values == nil:
		return "The second player wins"
	case l.Outcome == Win:
		return fmt.Sprintf("The first player wins, %d to %d", first, second)
	case l.Outcome == Loss:
		return fmt.Sprintf("The second player wins, %d to %d", second, first)
	}
	return fmt.Sprintf("A tie, %d each", first)
}

// String lists the first moves, one a line, and then the summary.
func (l Line) String() string {
	const maxMoves = 40
	var b strings.Builder
	for i, move := range l.Moves[:min(len(l.Moves), maxMoves)] {
		b.WriteString([2]string{"first  takes ", "second takes "}[i%2])
		if l.Values == nil {
			fmt.Fprintf(&b, "%d, leaving %d\n", move.Count, l.Coins-move.Start-move.Count)
		} else {
			fmt.Fprintln(&b, l.Values[move.Start:move.Start+move.Count])
		}
	}
	if len(l.Moves) > maxMoves {
		fmt.Fprintf(&b, "… and so on, for %d moves in all\n", len(l.Moves))
	}
	return b.String() + l.Summary()
}

// scoredLine adds up the moves of a game with values.
func scoredLine(values []int, moves []Move) Line {
	line := Line{Coins: len(values), Values: append([]int{}, values...), Moves: moves}
	for i, move := range moves {
		for _, v := range values[move.Start : move.Start+move.Count] {
			line.Totals[i%2] += v
		}
	}
	line.Outcome = Outcome(cmp.Compare(line.Totals[0], line.Totals[1]))
	return line
}
