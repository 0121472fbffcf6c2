package alloccheck

import (
	"errors"
	"math"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/gamebook/gamebook/lib/check"
)

// An attempt is a student's set of answers with the named fault in it. With
// none they are right, and share no code with the oracles.
type attempt string

func (a attempt) modelHit(deck, seen, copies int) float64 {
	oneMiss := float64(deck-copies) / float64(deck)
	switch a {
	case "divides ints":
		oneMiss = 1 - float64(copies/deck)
	case "uses the hit":
		oneMiss = 1 - oneMiss
	}
	return 1 - math.Pow(oneMiss, float64(seen))
}

func (a attempt) ruleCopies(deck, seen, slots, first, second int) float64 {
	k, scale, log := float64(slots), float64(deck)/float64(seen), math.Log(float64(max(first, second))/float64(min(first, second)))
	switch a {
	case "divides ints":
		scale = float64(deck / seen)
	case "base ten":
		log /= math.Ln10
	case "no floor":
		return min(k, (k-scale*math.Copysign(log, float64(first-second)))/2)
	case "no ceiling":
		return max(0, (k-scale*math.Copysign(log, float64(first-second)))/2)
	}
	smaller := max(0, (k-scale*log)/2)
	if second > first && a != "ignores the order" {
		return k - smaller
	}
	return smaller
}

func (a attempt) miss(deck, seen, copies int) float64 {
	factorial := func(n int) float64 { return math.Gamma(float64(n + 1)) }
	switch {
	case a == "model":
		return math.Pow(1-float64(copies)/float64(deck), float64(seen))
	case a == "returns the hit":
		return 1 - attempt("").miss(deck, seen, copies)
	case seen+copies > deck:
		return 0
	case a == "factorials":
		return factorial(deck-copies) / factorial(deck) * factorial(deck-seen) / factorial(deck-copies-seen)
	}
	chance := 1.0
	for i := range copies { // each copy in turn must lie below the cards seen
		chance *= float64(deck-seen-i) / float64(deck-i)
	}
	return chance
}

func (a attempt) allInShare(deck, seen, slots int) float64 {
	if a == "one too far" {
		slots++
	}
	first, last := 1-a.miss(deck, seen, 1), a.miss(deck, seen, slots-1)-a.miss(deck, seen, slots)
	switch a {
	case "ratio":
		return first / last
	case "other deck":
		return last / (first + last)
	}
	return first / (first + last)
}

func (a attempt) combo(deck, seen, x, y int) float64 {
	missX, missY, missBoth := a.miss(deck, seen, x), a.miss(deck, seen, y), a.miss(deck, seen, x+y)
	switch a {
	case "multiplies":
		missBoth = missX * missY
	case "no overlap":
		missBoth = 0
	}
	return 1 - missX - missY + missBoth
}

// hits is the chance of seeing one copy, or two.
func (a attempt) hits(needed, deck, seen, copies int) float64 {
	chance := 1 - a.miss(deck, seen, copies)
	if needed == 2 && copies > 0 {
		chance -= float64(copies*seen) / float64(deck) * a.miss(deck-1, seen-1, copies-1)
	}
	return chance
}

func (a attempt) greedy(needed int) func(deck, seen, slots int, players []int) []int {
	return func(deck, seen, slots int, players []int) []int {
		split, gains := make([]int, len(players)), make([]float64, len(players))
		if a == "a slot short" {
			slots--
		}
		for range slots {
			for i, copies := range split {
				gains[i] = a.hits(needed, deck, seen, copies+1)
				if a != "compares totals" {
					gains[i] -= a.hits(needed, deck, seen, copies)
				}
				if a != "ignores players" {
					gains[i] *= float64(players[i])
				}
			}
			split[slices.Index(gains, slices.Max(gains))]++
		}
		return split
	}
}

// exhaustive tries every number of copies for each deck in turn. It stops when
// told to, since outside the kernel a check cannot stop it.
func exhaustive(needed int, cached bool, stop *atomic.Bool) func(deck, seen, slots int, players []int) []int {
	type plan struct {
		win   float64
		split []int
	}
	return func(deck, seen, slots int, players []int) []int {
		cache := map[[2]int]plan{}
		var from func(i, left int) plan
		from = func(i, left int) plan {
			value := func(copies int) float64 { return float64(players[i]) * attempt("").hits(needed, deck, seen, copies) }
			if stop.Load() {
				runtime.Goexit()
			}
			best, known := cache[[2]int{i, left}]
			switch {
			case i == len(players)-1:
				return plan{value(left), []int{left}}
			case known && cached:
				return best
			}
			best = plan{win: -1}
			for copies := range left + 1 {
				if rest := from(i+1, left-copies); rest.win+value(copies) > best.win {
					best = plan{rest.win + value(copies), append([]int{copies}, rest.split...)}
				}
			}
			cache[[2]int{i, left}] = best
			return best
		}
		return from(0, slots).split
	}
}

func TestRightAnswersPassAndWrongOnesGetTheirHint(t *testing.T) {
	ctx := t.Context()
	type hints = map[attempt]string
	for _, c := range []struct {
		name  string
		mark  func(attempt) (check.Passed, error)
		hints hints
	}{
		{"modelHit", func(a attempt) (check.Passed, error) { return ModelHit(ctx, a.modelHit) },
			hints{"divides ints": "drops the fraction", "uses the hit": "that it misses"}},
		{"ruleCopies", func(a attempt) (check.Passed, error) { return RuleCopies(ctx, a.ruleCopies) },
			hints{"divides ints": "drops the fraction", "base ten": "natural", "no floor": "not a negative", "no ceiling": "more than all", "ignores the order": "always the smaller"}},
		{"miss", func(a attempt) (check.Passed, error) { return Miss(ctx, a.miss) },
			hints{"model": "puts each card back", "returns the hit": "seeing none", "factorials": "overflowed"}},
		{"allInShare", func(a attempt) (check.Passed, error) { return AllInShare(ctx, a.allInShare) },
			hints{"one too far": "too far", "ratio": "the ratio", "other deck": "second deck's share", "model": "the model's switch"}},
		{"combo", func(a attempt) (check.Passed, error) { return Combo(ctx, a.combo) },
			hints{"multiplies": "not independent", "no overlap": "twice"}},
		{"bestSplit", func(a attempt) (check.Passed, error) { return BestSplit(ctx, a.greedy(1)) },
			hints{"compares totals": "always go all in", "ignores players": "largest players ×", "a slot short": "add up to the slots", "model": "Your split wins"}},
		{"bestPairs", func(a attempt) (check.Passed, error) {
			if a == "" {
				return BestPairs(ctx, exhaustive(2, true, new(atomic.Bool)))
			}
			return BestPairs(ctx, a.greedy(2))
		}, hints{"one slot at a time": "do not diminish"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			if passed, err := c.mark(""); err != nil || passed.Name != c.name {
				t.Errorf("a right answer got %v, %v", passed, err)
			}
			for fault, hint := range c.hints {
				var failure *check.Failure
				if _, err := c.mark(fault); !errors.As(err, &failure) || !strings.Contains(failure.Hint, hint) {
					t.Errorf("%s: want a hint with %q, got %v", fault, hint, err)
				}
			}
		})
	}
}

func TestTryingEverySplitIsTooSlow(t *testing.T) {
	stop := new(atomic.Bool)
	defer stop.Store(true)
	var failure *check.Failure
	if _, err := BestSplit(t.Context(), exhaustive(1, false, stop)); !errors.As(err, &failure) || failure.Verdict != check.TooSlow {
		t.Errorf("got %v", err)
	}
}
