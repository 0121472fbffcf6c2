package dpcheck

import (
	"errors"
	"math"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/gamebook/gamebook/lib/check"
	"github.com/gamebook/gamebook/lib/dp"
)

// Each answer here is written as a student might, by recursion from the rules
// of the problem. With no slip it is right, which also tests the oracle.
type slip string

func memoised[S comparable, V any](state S, r dp.Recurrence[S, V]) V {
	value, err := dp.Memo(r).Solve(state)
	if err != nil {
		panic(err)
	}
	return value
}

func (s slip) avoidsLast(n int) bool {
	switch {
	case n > 1:
		return !s.avoidsLast(n-1) || !s.avoidsLast(n-2)
	case s == "last coin wins":
		return n == 1
	}
	return s != "always false" && n == 0 || s == "always true"
}

func (s slip) countGames(n int) int {
	return memoised(n, func(games func(int) int, n int) int {
		switch {
		case n == 0 && s != "no empty game", n < 0 && s == "overdraws":
			return 1
		case n <= 0:
			return 0
		case s == "forgets three":
			return games(n-1) + games(n-2)
		}
		return games(n-1) + games(n-2) + games(n-3)
	})
}

func (s slip) bestOfThree() func([]int) int {
	cache := map[int]int{}
	return func(values []int) int {
		if s != "shared cache" {
			clear(cache)
		}
		var best func(i int) int
		best = func(i int) int {
			if value, ok := cache[i]; ok || i == len(values) {
				return value
			}
			if s == "grabs the end" && len(values)-i <= 3 {
				return sum(values[i:])
			}
			value := math.MinInt
			if s == "starts from 0" {
				value = 0
			}
			for next := i + 1; next <= min(i+3, len(values)) && (s != "forgets three" || next < i+3); next++ {
				if s == "lead" {
					value = max(value, sum(values[i:next])-best(next))
				} else {
					value = max(value, sum(values[i:])-best(next))
				}
			}
			cache[i] = value
			return value
		}
		return best(0)
	}
}

func (s slip) twoPiles(a, b int) bool {
	return memoised([2]int{a, b}, func(wins func([2]int) bool, p [2]int) bool {
		a, b := p[0], p[1]
		for take := 1; take <= max(a, b) && (s != "takes at most two" || take <= 2); take++ {
			if take <= a && !wins([2]int{a - take, b}) || take <= b && !wins([2]int{a, b - take}) ||
				s != "one pile only" && take <= min(a, b) && !wins([2]int{a - take, b - take}) {
				return true
			}
		}
		return false
	})
}

func (s slip) fewestCoins(amount int, kinds []int) int {
	return memoised(amount, func(fewest func(int) int, amount int) int {
		var options []int
		for _, kind := range kinds {
			if kind <= amount && (fewest(amount-kind) >= 0 || s == "builds on -1") {
				options = append(options, fewest(amount-kind)+1)
			}
		}
		switch {
		case amount == 0:
			return 0
		case options == nil && s == "returns infinity":
			return math.MaxInt32
		case options == nil:
			return -1
		}
		return slices.Min(options)
	})
}

func (s slip) bestLoad(weights, values []int, capacity int) int {
	if s == "most valuable first" {
		total := 0
		for range values {
			i := slices.Index(values, slices.Max(values))
			if weights[i] <= capacity {
				total, capacity = total+values[i], capacity-weights[i]
			}
			values[i] = 0
		}
		return total
	}
	return memoised([2]int{0, capacity}, func(best func([2]int) int, state [2]int) int {
		i, room := state[0], state[1]
		switch {
		case i == len(weights):
			return 0
		case weights[i] > room || s == "never fills the bag" && weights[i] == room:
			return best([2]int{i + 1, room})
		case s == "reuses items":
			return max(best([2]int{i + 1, room}), values[i]+best([2]int{i, room - weights[i]}))
		}
		return max(best([2]int{i + 1, room}), values[i]+best([2]int{i + 1, room - weights[i]}))
	})
}

func TestAnswersAndHints(t *testing.T) {
	ctx := t.Context()
	for name, problem := range map[string]struct {
		run   func(slip) (check.Passed, error)
		hints map[slip]string
	}{
		"avoidsLast": {func(s slip) (check.Passed, error) { return AvoidsLast(ctx, s.avoidsLast) }, map[slip]string{
			"last coin wins": "Here it loses", "always false": "Who won?", "always true": "no choice",
		}},
		"countGames": {func(s slip) (check.Passed, error) { return CountGames(ctx, s.countGames) }, map[slip]string{
			"no empty game": "exactly one game", "overdraws": "more coins than there are", "forgets three": "two or three",
		}},
		"fewestCoins": {func(s slip) (check.Passed, error) { return FewestCoins(ctx, s.fewestCoins) }, map[slip]string{
			"builds on -1": "cannot be paid either", "returns infinity": "the answer is -1",
		}},
		"bestOfThree": {func(s slip) (check.Passed, error) { return BestOfThree(ctx, s.bestOfThree()) }, map[slip]string{
			"grabs the end": "values can be negative", "starts from 0": "start from 0", "forgets three": "also take three",
			"lead": "player's lead", "shared cache": "cache kept",
		}},
		"bestLoad": {func(s slip) (check.Passed, error) { return BestLoad(ctx, s.bestLoad) }, map[slip]string{
			"reuses items": "only once", "never fills the bag": "exactly", "most valuable first": "No order of picking",
		}},
		"twoPiles": {func(s slip) (check.Passed, error) { return TwoPiles(ctx, s.twoPiles) }, map[slip]string{
			"one pile only": "from both", "takes at most two": "up to a whole pile",
		}},
	} {
		if passed, err := problem.run(""); err != nil || passed.Name != name || passed.Cases < 20 {
			t.Errorf("%s, a right answer: %v, %v", name, passed, err)
		}
		for mistake, hint := range problem.hints {
			_, err := problem.run(mistake)
			if failure, ok := errors.AsType[*check.Failure](err); !ok || failure.Verdict != check.Wrong || !strings.Contains(failure.Hint, hint) {
				t.Errorf("%s, %s: got %v\nwant a hint with %q", name, mistake, err, hint)
			}
		}
	}
}

func TestNoCacheIsRightButExponential(t *testing.T) {
	var over atomic.Bool // outside the kernel, the check leaves the function running
	defer over.Store(true)
	var games func(int) int
	games = func(n int) int {
		if over.Load() {
			runtime.Goexit()
		}
		if n <= 0 {
			return max(n+1, 0)
		}
		return games(n-1) + games(n-2) + games(n-3)
	}
	_, err := CountGames(t.Context(), games)
	if err == nil || !strings.HasPrefix(err.Error(), "countGames is right, but exponential: where is the cache?") {
		t.Errorf("got %v", err)
	}
}
