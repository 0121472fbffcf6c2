package coinrow

import (
	"fmt"
	"slices"

	"github.com/gamebook/gamebook/lib/coins"
)

// Row is a position: the coins left, whose turn it is and what Max has so far.
// The zero Row has no coins.
type Row struct {
	values    *[]int // shared by all positions of a game; a pointer keeps Row comparable
	taken     int
	total     int
	minToMove bool
}

// New returns the start of a game with the coins in the order given.
// The only error is [coins.ErrOverflow].
func New(values ...int) (Row, error) {
	if _, err := coins.BestTotal(values); err != nil {
		return Row{}, err
	}
	own := slices.Clone(values)
	return Row{values: &own}, nil
}

func (r Row) left() []int {
	if r.values == nil {
		return nil
	}
	return (*r.values)[r.taken:]
}

// Moves lists how many coins can be taken.
func (r Row) Moves() []int { return []int{1, 2}[:min(2, len(r.left()))] }

// Play takes coins from the front. An illegal move changes nothing.
func (r Row) Play(take int) Row {
	if !slices.Contains(r.Moves(), take) {
		return r
	}
	if r.MaxToMove() {
		for _, value := range r.left()[:take] {
			r.total += value
		}
	}
	r.taken += take
	r.minToMove = !r.minToMove
	return r
}

// MaxToMove reports whether it is the first player's turn.
func (r Row) MaxToMove() bool { return !r.minToMove }

// Score is the total of the coins that Max has taken.
func (r Row) Score() int { return r.total }

// String shows the first few coins left.
func (r Row) String() string {
	const most = 12
	left := r.left()
	switch {
	case len(left) == 0:
		return "none"
	case len(left) > most:
		return fmt.Sprintf("%v and %d more", left[:most], len(left)-most)
	}
	return fmt.Sprint(left)
}
