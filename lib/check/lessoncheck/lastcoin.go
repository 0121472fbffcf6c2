package lessoncheck

import (
	"context"
	"math"
	"slices"
	"strings"

	"github.com/gamebook/gamebook/lib/check"
)

// CountAbove checks how many of the values are greater than the limit.
func CountAbove(ctx context.Context, f func(values []int, limit int) int) (check.Passed, error) {
	type purse struct {
		values []int
		limit  int
	}
	above := func(p purse) []int {
		return slices.DeleteFunc(slices.Clone(p.values), func(v int) bool { return v <= p.limit })
	}
	return check.Problem[purse, int]{
		Name:   "countAbove",
		Input:  func(d *check.Draw) purse { return purse{d.Ints(d.Int(0, 8), 1, 9), d.Int(0, 9)} },
		Oracle: func(p purse) int { return len(above(p)) },
		Mistakes: []check.Mistake[purse, int]{
			{Like: func(p purse) int { return len(above(purse{p.values, p.limit - 1})) }, Hint: "That also counts a coin that is worth exactly the limit."},
			{Like: func(p purse) int { return coinSum(above(p)) }, Hint: "That adds up the coins' values. Add 1 for each coin."},
		},
	}.Run(ctx, func(p purse) int { return f(p.values, p.limit) })
}

// Wins134 checks who wins the last coin when a turn takes 1, 3 or 4, for up to 25 coins.
func Wins134(ctx context.Context, f func(n int) bool) (check.Passed, error) {
	return oneThreeFour("wins134").Run(ctx, f)
}

// Rolling134 checks the game of [Wins134] for up to a million coins.
func Rolling134(ctx context.Context, f func(n int) bool) (check.Passed, error) {
	problem := oneThreeFour("rolling134")
	problem.Wide = func(d *check.Draw) int { return d.Int(999_990, 1_000_000) }
	problem.SlowHint = "right, but too slow for a million coins: use one loop"
	return problem.Run(ctx, f)
}

func oneThreeFour(name string) check.Problem[int, bool] {
	return check.Problem[int, bool]{
		Name:  name,
		Input: func(d *check.Draw) int { return d.Int(0, 25) },
		// The lost positions are 0 and 2, and then repeat every 7 coins.
		Oracle: func(n int) bool { return n%7 != 0 && n%7 != 2 },
		Mistakes: []check.Mistake[int, bool]{
			{Like: func(n int) bool { return n%3 != 0 }, Hint: "That is the game in which a turn takes 1 or 2."},
			{Like: func(n int) bool { return n%2 != 0 }, Hint: "That is the game without the move that takes 4."},
		},
	}
}

// WinsWith checks who wins the last coin when a turn takes any number that is in takes.
// A player who cannot move loses.
func WinsWith(ctx context.Context, f func(n int, takes []int) bool) (check.Passed, error) {
	type game struct {
		n     int
		takes []int
	}
	draw := func(d *check.Draw, mostCoins int) game {
		g := game{d.Int(0, mostCoins), d.Ints(d.Int(1, 4), 1, 9)}
		slices.Sort(g.takes)
		return game{g.n, slices.Compact(g.takes)}
	}
	return check.Problem[game, bool]{
		Name:  "winsWith",
		Input: func(d *check.Draw) game { return draw(d, 15) },
		Wide:  func(d *check.Draw) game { return draw(d, 1000) },
		Large: func(d *check.Draw) game { return game{d.Int(900, 1000), []int{1, 2, d.Int(3, 9)}} },
		// Each lost position makes a win of every position that can move to it.
		Oracle: func(g game) bool {
			won := map[int]bool{}
			for n := range g.n {
				for _, take := range g.takes {
					won[n+take] = won[n+take] || !won[n]
				}
			}
			return won[g.n]
		},
	}.Run(ctx, func(g game) bool { return f(g.n, g.takes) })
}

// FewestJumps checks the fewest jumps of 1, 2 or 3 places from the first stone of a river
// to its last, or −1 if there is no way. A stone is 'o' and water is '~'.
func FewestJumps(ctx context.Context, f func(river string) int) (check.Passed, error) {
	// The farthest stone in reach is never a worse place to be than a nearer one.
	fewest := func(river string, longestJump int) (jumps int) {
		for len(river) > 1 {
			farthest := strings.LastIndexByte(river[:min(longestJump+1, len(river))], 'o')
			if farthest == 0 {
				return -1
			}
			river = river[farthest:]
			jumps++
		}
		return jumps
	}
	// A long river drawn place by place could almost never be crossed.
	long := func(d *check.Draw) string {
		places, widestGap := d.Int(2, 10_000), d.Int(2, 3)
		var river strings.Builder
		for river.Len() < places {
			river.WriteString("o" + strings.Repeat("~", d.Int(0, widestGap)))
		}
		return river.String()[:places-1] + "o"
	}
	return check.Problem[string, int]{
		Name:   "fewestJumps",
		Input:  func(d *check.Draw) string { return "o" + d.Word(d.Int(0, 9), "o~") + "o" },
		Wide:   long,
		Oracle: func(river string) int { return fewest(river, 3) },
		Mistakes: []check.Mistake[string, int]{
			{Like: func(river string) int { return fewest(strings.ReplaceAll(river, "~", "o"), 3) }, Hint: "That frog also lands on water. A place with no stone must stay impossible."},
			{Like: func(river string) int { return fewest(river, 2) }, Hint: "That frog never jumps 3 places."},
			{Like: func(string) int { return 0 }, Hint: "Every answer is 0. A new slice is full of zeros, which win every min: start each cell at impossible."},
		},
		Hint: func(_ string, got, want int) string {
			if got < math.MinInt/2 {
				return "Such a large negative number comes from an overflow, as in math.MaxInt + 1."
			}
			if want == -1 {
				return "This river cannot be crossed, and the answer for that is -1."
			}
			return ""
		},
	}.Run(ctx, f)
}
