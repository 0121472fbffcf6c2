package check

import (
	"fmt"
	"iter"
	"math"
	"math/rand/v2"
	"slices"
)

// maxChoices ends an Input function that would draw for ever.
const maxChoices = 1_000_000

// A Draw supplies the choices that an input is built from. An input must depend
// on its Draw alone, and should be simplest when the numbers drawn are nearest
// to 0: that is what "smallest" means in a [Failure].
type Draw struct {
	script choices    // choices to repeat
	rng    *rand.Rand // makes those after the script; if nil, they are all 0
	made   choices
	limits choices // the largest that each choice could have been
}

// choices identify an input. Each is a rank, with 0 for the simplest option.
type choices []uint

// Int returns a number from lo to hi, both included. It panics if lo > hi.
func (d *Draw) Int(lo, hi int) int {
	if lo > hi {
		panic(fmt.Sprintf("check: Draw.Int(%d, %d) has nothing to choose from", lo, hi))
	}
	// Ranks run outwards from the number nearest to 0: 0, 1, −1, 2, −2, ...
	origin := min(max(0, lo), hi)
	above, below := uint(hi-origin), uint(origin-lo)
	rank, bothSides := d.choose(above+below), min(above, below)
	switch {
	case rank > 2*bothSides && above > below:
		return origin + int(rank-bothSides)
	case rank > 2*bothSides:
		return origin - int(rank-bothSides)
	case rank%2 == 1:
		return origin + int(rank/2+1)
	}
	return origin - int(rank/2)
}

// Ints returns n numbers, each from lo to hi. Draw n too, to vary the length.
func (d *Draw) Ints(n, lo, hi int) []int {
	numbers := make([]int, n)
	for i := range numbers {
		numbers[i] = d.Int(lo, hi)
	}
	return numbers
}

// Word returns n characters, each from alphabet.
func (d *Draw) Word(n int, alphabet string) string {
	letters, word := []rune(alphabet), make([]rune, n)
	for i := range word {
		word[i] = letters[d.Int(0, len(letters)-1)]
	}
	return string(word)
}

func (d *Draw) choose(limit uint) uint {
	var rank uint
	switch i := len(d.made); {
	case i >= maxChoices:
		panic(fmt.Sprintf("check: an input took over %d draws: it must end when every draw gives the number nearest to 0", maxChoices))
	case i < len(d.script):
		rank = min(d.script[i], limit)
	case d.rng != nil && limit == math.MaxUint:
		rank = d.rng.Uint()
	case d.rng != nil:
		rank = d.rng.UintN(limit + 1)
	}
	d.made, d.limits = append(d.made, rank), append(d.limits, limit)
	return rank
}

// A generator builds inputs. Inputs are kept as their choices and built afresh
// for every call, so a function that changes its argument spoils nothing.
type generator func(*Draw) boxed

func (g generator) build(c choices) boxed { return g(&Draw{script: c}) }

// complete returns the choices that g really makes when it is given c.
func (g generator) complete(c choices) choices {
	d := &Draw{script: c}
	g(d)
	return d.made
}

// smallest yields up to count inputs, in order of the sum of their ranks.
func (g generator) smallest(count int) iter.Seq[choices] {
	return func(yield func(choices) bool) {
		queue := []choices{nil}
		for next := 0; next < len(queue); next++ {
			d := &Draw{script: queue[next]}
			if g(d); !yield(d.made) {
				return
			}
			// Raising only the last raised choice, or a later one, reaches
			// each input by one route.
			for i := max(len(d.script)-1, 0); i < len(d.made) && len(queue) < count; i++ {
				if d.made[i] < d.limits[i] {
					queue = append(queue, append(slices.Clone(d.made[:i]), d.made[i]+1))
				}
			}
		}
	}
}

// random yields count inputs, the same ones for the same seed.
func (g generator) random(seed uint64, count int) iter.Seq[choices] {
	return func(yield func(choices) bool) {
		rng := rand.New(rand.NewPCG(seed, 2))
		for range count {
			d := &Draw{rng: rng}
			if g(d); !yield(d.made) {
				return
			}
		}
	}
}

// corners yields the inputs whose first few choices are each as low or as high
// as they can be. The other choices are random.
func (g generator) corners(seed uint64) iter.Seq[choices] {
	const extremeChoices = 4
	return func(yield func(choices) bool) {
		rng := rand.New(rand.NewPCG(seed, 3))
		for corner := range 1 << extremeChoices {
			d := &Draw{rng: rng, script: make(choices, extremeChoices)}
			for i := range d.script {
				if corner>>i&1 == 1 {
					d.script[i] = math.MaxUint // choose lowers it to the limit
				}
			}
			if g(d); !yield(d.made) {
				return
			}
		}
	}
}

func (c choices) key() string { return fmt.Sprint([]uint(c)) }

// distinct joins lists of inputs, leaving out repeats.
func distinct(lists ...iter.Seq[choices]) (cases []choices) {
	seen := map[string]bool{}
	for _, list := range lists {
		for c := range list {
			if key := c.key(); !seen[key] {
				seen[key] = true
				cases = append(cases, c)
			}
		}
	}
	return cases
}

const usualSeed = 1
