package lessoncheck_test

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/gamebook/gamebook/lib/check/internal/extremes/extremestest"
	"github.com/gamebook/gamebook/lib/check/lessoncheck"
	"github.com/gamebook/gamebook/lib/coins"
)

func TestChecksOnOrderAndCyclesRejectMistakes(t *testing.T) {
	ctx := t.Context()
	// schedule tries every plan, with the break that needed makes of rest.
	schedule := func(needed func(rest int) int) func(start, end, pay []int, rest int) int {
		return func(start, end, pay []int, rest int) int {
			var from func(job, free int) int
			from = func(job, free int) int {
				if job == len(pay) {
					return 0
				}
				if start[job] < free {
					return from(job+1, free)
				}
				return max(from(job+1, free), pay[job]+from(job+1, end[job]+needed(rest)))
			}
			return from(0, 0)
		}
	}
	rejectedWith(t, "no break")(lessoncheck.BestWithBreak(ctx, schedule(func(int) int { return 0 })))
	rejectedWith(t, "exactly rest")(lessoncheck.BestWithBreak(ctx, schedule(func(rest int) int { return rest + 1 })))

	rejectedWith(t, "exactly once")(lessoncheck.SolvingOrder(ctx, func([][]int) []int { return []int{0} }))
	rejectedWith(t, "comes later")(lessoncheck.SolvingOrder(ctx, func(needs [][]int) (order []int) {
		for state := range slices.Backward(needs) {
			order = append(order, state)
		}
		return order
	}))

	rejectedWith(t, "")(lessoncheck.LongestFrom(ctx, func(nodes int, edges [][3]int) int {
		from := make([]int, nodes)
		for _, edge := range slices.Backward(edges) { // by number, which is no topological order
			from[edge[0]] = max(from[edge[0]], edge[2]+from[edge[1]])
		}
		return from[0]
	}))

	rejectedWith(t, "")(lessoncheck.HeavyLoad(ctx, func(weights, values []int, room int) (total int) {
		for i, weight := range weights {
			if weight <= room {
				total, room = total+values[i], room-weight
			}
		}
		return total
	}))

	rejectedWith(t, "node 0 can reach")(lessoncheck.HasNegativeCycle(ctx, func(nodes int, edges [][3]int) (changed bool) {
		distance := map[int]int{0: 0}
		for range nodes {
			changed = false
			for _, edge := range edges {
				before, reached := distance[edge[0]]
				if known, found := distance[edge[1]]; reached && (!found || before+edge[2] < known) {
					distance[edge[1]], changed = before+edge[2], true
				}
			}
		}
		return changed
	}))
}

// Each answer is right, and ends its check when it is given the far end of the range that its lesson states.
func TestChecksTryTheExtremes(t *testing.T) {
	var ctx context.Context
	stopAt, reached := extremestest.Watch(t, &ctx)
	reached(lessoncheck.WinsWith(ctx, func(n int, takes []int) bool {
		stopAt(n == 1000)
		line, err := coins.PlayLastCoin(n, takes...)
		return err == nil && line.Outcome == coins.Win
	}))
	reached(lessoncheck.Rolling134(ctx, func(n int) bool { stopAt(n == 1_000_000); return n%7 != 0 && n%7 != 2 }))
	reached(lessoncheck.FewestJumps(ctx, func(river string) (jumps int) {
		stopAt(len(river) == 10_000)
		for ; len(river) > 1; jumps++ {
			farthest := strings.LastIndexByte(river[:min(4, len(river))], 'o')
			if farthest == 0 {
				return -1
			}
			river = river[farthest:]
		}
		return jumps
	}))
	for _, value := range []int{-99, 99} {
		reached(lessoncheck.BestLead(ctx, func(values []int) int {
			stopAt(slices.Equal(values, slices.Repeat([]int{value}, 200)))
			line, _ := coins.PlayFront(values) // these values cannot overflow
			return line.Totals[0] - line.Totals[1]
		}))
	}
	reached(lessoncheck.CheapestRoute(ctx, func(toll [][]int) int {
		stopAt(slices.Equal(slices.Concat(toll...), slices.Repeat([]int{99}, 50*50)))
		row := slices.Repeat([]int{1e9}, len(toll[0])+1)
		row[1] = 0
		for _, tolls := range toll {
			for j, price := range tolls {
				row[j+1] = price + min(row[j], row[j+1])
			}
		}
		return row[len(row)-1]
	}))
}
