package dpcheck

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/gamebook/gamebook/lib/check/internal/extremes/extremestest"
)

// Each answer is right, and ends its check when it is given the far end of the range that its
// exercise states. A table that is one cell too small fails only there.
func TestChecksTryTheExtremes(t *testing.T) {
	right := slip("")
	var ctx context.Context
	stopAt, reached := extremestest.Watch(t, &ctx)
	t.Setenv("GAMEBOOK_CHECK_SEED", "7") // the corners must not depend on the seed

	reached(CountGames(ctx, func(n int) int { stopAt(n == 70); return right.countGames(n) }))
	reached(FewestCoins(ctx, func(amount int, kinds []int) int {
		stopAt(amount == 3000 && len(kinds) == 12)
		return fewestCoins(payment{amount, kinds})
	}))
	for _, total := range []int{-200 * 1000, 200 * 1000} {
		reached(BestOfThree(ctx, func(values []int) int { stopAt(sum(values) == total); return right.bestOfThree()(values) }))
	}
	reached(BestLoad(ctx, func(weights, values []int, capacity int) int {
		best := knapsack{weights, values, capacity}.best(false)
		stopAt(best == 100*1000 && capacity == 1000)
		return best
	}))
	reached(TwoPiles(ctx, func(a, b int) bool { stopAt(a+b == 220); return right.twoPiles(a, b) }))

	reached(BestApart(ctx, func(values []int) int { stopAt(sum(values) == 200*1000); return right.bestApart(values) }))
	reached(CountRoutes(ctx, func(rows []string) int {
		stopAt(strings.Count(strings.Join(rows, ""), ".") == 30*30)
		return right.countRoutes(rows)
	}))
	reached(BestStretch(ctx, func(values []int) int { stopAt(sum(values) == 500*1000); return right.bestStretch(values) }))
	reached(CountPayments(ctx, func(amount int, kinds []int) int {
		stopAt(amount == 500 && len(kinds) == 10 && kinds[9] == 10)
		return right.countPayments(amount, kinds)
	}))
	reached(CanSplit(ctx, func(values []int) bool { stopAt(sum(values) == 60*100); return right.canSplit(values) }))
	reached(ShortestWithBoth(ctx, func(a, b string) string {
		stopAt(a+b == strings.Repeat("z", 200))
		return right.shortestWithBoth(a, b)
	}))

	reached(LongestPalindrome(ctx, func(word string) int {
		stopAt(word == strings.Repeat("z", 150))
		return right.longestPalindrome(word)
	}))
	reached(BestParty(ctx, func(boss, fun []int) int {
		stopAt(sum(fun) == 300*1000 && sum(boss) == 298*299/2-1) // one chain of command
		return right.bestParty(boss, fun)
	}))
	reached(CheapestTrip(ctx, func(price [][]int, flights int) int {
		cost := right.cheapestTrip(price, flights)
		stopAt(cost == 24*1000 && flights == 25)
		return cost
	}))
	reached(CheapestMerge(ctx, func(piles []int) int { stopAt(sum(piles) == 60*1000); return right.cheapestMerge(piles) }))
	reached(CheapestJobs(ctx, func(cost [][]int) int {
		stopAt(sum(slices.Concat(cost...)) == 13*13*1000)
		return right.cheapestJobs(cost)
	}))

	reached(ChanceOfTotal(ctx, func(dice, total int) float64 {
		stopAt(dice == 50 && total == 300)
		return right.chanceOfTotal(dice, total)
	}))
	reached(ExpectedRolls(ctx, func(distance int) float64 { stopAt(distance == 1000); return right.expectedRolls(distance) }))
	reached(BestStop(ctx, func(red, black int) float64 { stopAt(red+black == 240); return right.bestStop(red, black) }))
	reached(BestChance(ctx, func(money, goal, bets int, p float64) float64 {
		stopAt(money == 60 && bets == 20)
		return right.bestChance(money, goal, bets, p)
	}))

	reached(CountPaths(ctx, func(nodes int, edges [][2]int, target int) int {
		stopAt(len(edges) == 60*59/2)
		return right.countPaths(nodes, edges, target)
	}))
	reached(BestJobs(ctx, func(start, end, pay []int) []int {
		stopAt(sum(pay) == 200*1000)
		return diary{start, end, pay}.best()
	}))
	reached(CheapestSearchTree(ctx, func(counts []int) int {
		stopAt(sum(counts) == 60*1000)
		return right.cheapestSearchTree(counts)
	}))
	reached(NegativeCycle(ctx, func(nodes int, edges [][3]int) []int {
		cycle := right.negativeCycle(nodes, edges)
		stopAt(len(cycle) == 40)
		return cycle
	}))
}
