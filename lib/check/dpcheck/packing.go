package dpcheck

import (
	"cmp"
	"context"
	"slices"

	"github.com/gamebook/gamebook/lib/check"
)

type payment struct {
	amount int
	kinds  []int
}

// FewestCoins checks the fewest coins that add up to an amount, with any number
// of each kind, or −1 if none do.
func FewestCoins(ctx context.Context, f func(amount int, kinds []int) int) (check.Passed, error) {
	// kinds are in increasing order, with gaps of up to maxGap.
	kinds := func(d *check.Draw, n, maxGap int) []int {
		kinds := d.Ints(n, 1, maxGap)
		for i := 1; i < n; i++ {
			kinds[i] += kinds[i-1]
		}
		return kinds
	}
	return check.Problem[payment, int]{
		Name:   "fewestCoins",
		Input:  func(d *check.Draw) payment { return payment{d.Int(0, 18), kinds(d, d.Int(1, 3), 4)} },
		Large:  func(d *check.Draw) payment { return payment{d.Int(2000, 3000), kinds(d, 12, 9)} },
		Oracle: fewestCoins,
		Mistakes: []check.Mistake[payment, int]{{
			Like: largestCoinFirst,
			Hint: "Paying with the largest coin first is not always best. Try every kind as the last coin.",
		}},
		Hint: func(p payment, got, want int) string {
			switch {
			case p.amount == 0:
				return "An amount of 0 takes no coins."
			case want == -1:
				return "This amount cannot be paid, so the answer is -1. Do you add a coin to an amount that cannot be paid either?"
			case got < want && got != -1:
				return "That is too few. Do you add a coin to an amount that cannot be paid?"
			}
			return "Try every kind as the last coin. A kind may be used more than once."
		},
	}.Run(ctx, func(p payment) int { return f(p.amount, p.kinds) })
}

func fewestCoins(p payment) int {
	fewest := make([]int, p.amount+1)
	for amount := 1; amount <= p.amount; amount++ {
		fewest[amount] = -1
		for _, kind := range p.kinds {
			if kind <= amount && fewest[amount-kind] >= 0 && (fewest[amount] < 0 || fewest[amount-kind] < fewest[amount]) {
				fewest[amount] = fewest[amount-kind] + 1
			}
		}
	}
	return fewest[p.amount]
}

func largestCoinFirst(p payment) (count int) {
	for _, kind := range slices.Backward(p.kinds) {
		count, p.amount = count+p.amount/kind, p.amount%kind
	}
	if p.amount > 0 {
		return -1
	}
	return count
}

type knapsack struct {
	weights, values []int
	capacity        int
}

// BestLoad checks the greatest value of items, each taken at most once, whose
// weights add up to no more than the capacity.
func BestLoad(ctx context.Context, f func(weights, values []int, capacity int) int) (check.Passed, error) {
	draw := func(d *check.Draw, items, largest, least, most int) (k knapsack) {
		k.weights, k.values = make([]int, items), make([]int, items)
		for i := range items {
			k.weights[i], k.values[i] = d.Int(1, largest), d.Int(1, largest)
		}
		k.capacity = d.Int(least, most)
		return k
	}
	const greedy = "No order of picking is always best. For each item, compare taking it with leaving it."
	return check.Problem[knapsack, int]{
		Name:   "bestLoad",
		Input:  func(d *check.Draw) knapsack { return draw(d, d.Int(0, 8), 9, 0, 20) },
		Large:  func(d *check.Draw) knapsack { return draw(d, 100, 40, 800, 1000) },
		Oracle: func(k knapsack) int { return k.best(false) },
		Mistakes: []check.Mistake[knapsack, int]{{
			Like: func(k knapsack) int { return k.best(true) },
			Hint: "Each item can be taken only once. If you keep a single row, fill it from the largest capacity down.",
		}, {
			Like: func(k knapsack) int { k.capacity = max(k.capacity-1, 0); return k.best(false) },
			Hint: "A load may fill the bag exactly. Is there a < that should be <=?",
		}, {
			Like: func(k knapsack) int {
				return k.greedy(func(i int) float64 { return float64(k.values[i]) / float64(k.weights[i]) })
			},
			Hint: greedy,
		}, {
			Like: func(k knapsack) int { return k.greedy(func(i int) float64 { return float64(k.values[i]) }) },
			Hint: greedy,
		}},
	}.Run(ctx, func(k knapsack) int { return f(k.weights, k.values, k.capacity) })
}

func (k knapsack) best(reuse bool) int {
	best := make([]int, k.capacity+1)
	for i, weight := range k.weights {
		rest := best
		if !reuse {
			rest = slices.Clone(best)
		}
		for room := weight; room <= k.capacity; room++ {
			best[room] = max(best[room], rest[room-weight]+k.values[i])
		}
	}
	return best[k.capacity]
}

// greedy takes every item that fits, in order of appeal.
func (k knapsack) greedy(appeal func(item int) float64) (total int) {
	order := make([]int, len(k.weights))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(appeal(j), appeal(i)) })
	for _, i := range order {
		if k.weights[i] <= k.capacity {
			total, k.capacity = total+k.values[i], k.capacity-k.weights[i]
		}
	}
	return total
}
