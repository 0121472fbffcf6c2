package alloccheck

import (
	"context"
	"fmt"
	"math"

	"github.com/gamebook/gamebook/lib/check"
	"github.com/gamebook/gamebook/lib/odds"
)

const wholeDivision = "Dividing one int by another drops the fraction. Convert each to float64 first."

// solvers would do the exercises for the student.
var solvers = []string{"odds", "alloc", "article", "metagame"}

// A look is a draw from a deck that holds some copies of a card.
type look struct{ deck, seen, copies int }

func drawLook(d *check.Draw, largestDeck int) look {
	deck := d.Int(1, largestDeck)
	return look{deck, d.Int(1, min(deck, 30)), d.Int(0, min(deck, 30))}
}

func (l look) chance(wants ...odds.Want) float64 {
	chance, _ := odds.Draw{Deck: l.deck, Seen: l.seen}.Chance(wants...) // the checks draw valid inputs only
	return chance
}

func (l look) miss(copies int) float64 { return l.chance(odds.Exactly(0, copies)) }

func (l look) modelMiss(copies int) float64 {
	return math.Pow(1-float64(copies)/float64(l.deck), float64(l.seen))
}

// ModelHit checks the chance of seeing a copy when the draws are independent.
func ModelHit(ctx context.Context, f func(deck, seen, copies int) float64) (check.Passed, error) {
	atLeastOnce := func(oneMiss float64, l look) float64 { return 1 - math.Pow(oneMiss, float64(l.seen)) }
	return check.Problem[look, float64]{
		Name:    "modelHit",
		NoTrace: true,
		Banned:  solvers,
		Input:   func(d *check.Draw) look { return drawLook(d, 60) },
		Oracle:  func(l look) float64 { return 1 - l.modelMiss(l.copies) },
		Mistakes: []check.Mistake[look, float64]{
			{Like: func(l look) float64 { return atLeastOnce(float64(1-l.copies/l.deck), l) }, Hint: wholeDivision},
			{Like: func(l look) float64 { return atLeastOnce(float64((l.deck-l.copies)/l.deck), l) }, Hint: wholeDivision},
			{
				Like: func(l look) float64 { return atLeastOnce(float64(l.copies)/float64(l.deck), l) },
				Hint: "That is the chance that one card hits. You need the chance that it misses.",
			},
		},
		Hint: func(l look, _, _ float64) string {
			return fmt.Sprintf("Here %d of the %d cards are not copies.", l.deck-l.copies, l.deck)
		},
	}.Run(ctx, func(l look) float64 { return f(l.deck, l.seen, l.copies) })
}

// Miss checks the exact chance of seeing no copy.
func Miss(ctx context.Context, f func(deck, seen, copies int) float64) (check.Passed, error) {
	return check.Problem[look, float64]{
		Name:   "miss",
		Banned: solvers,
		Input:  func(d *check.Draw) look { return drawLook(d, 1000) },
		Wide: func(d *check.Draw) look {
			deck := d.Int(1, 1000)
			return look{deck, d.Int(1, deck), d.Int(0, deck)}
		},
		Oracle: func(l look) float64 { return l.miss(l.copies) },
		Mistakes: []check.Mistake[look, float64]{
			{
				Like: func(l look) float64 { return l.modelMiss(l.copies) },
				Hint: "That is the model, which puts each card back. In a real deck each miss leaves one blank fewer, and one card fewer.",
			},
			{
				Like: func(l look) float64 { return 1 - l.miss(l.copies) },
				Hint: "That is the chance of seeing a copy. Return the chance of seeing none.",
			},
			{Like: func(l look) float64 { return float64(1 - min(l.copies, 1)) }, Hint: wholeDivision},
		},
		Hint: func(l look, _, _ float64) string {
			if l.deck > 20 { // 20! is the last factorial that fits in an int
				return "Smaller decks came out right, so a number has probably overflowed. Multiply one card's chance at a time."
			}
			return fmt.Sprintf("The first card misses with chance %d/%d. Each miss leaves one blank fewer, and one card fewer.", l.deck-l.copies, l.deck)
		},
	}.Run(ctx, func(l look) float64 { return f(l.deck, l.seen, l.copies) })
}

// AllInShare checks the first of two decks' share at which slots+0 ties with
// (slots−1)+1.
func AllInShare(ctx context.Context, f func(deck, seen, slots int) float64) (check.Passed, error) {
	// tie takes the last copy of the first answer to be the one after so many.
	tie := func(miss func(int) float64, before int) float64 {
		first, last := 1-miss(1), miss(before)-miss(before+1)
		return first / (first + last)
	}
	oracle := func(l look) float64 { return tie(l.miss, l.copies-1) }
	return check.Problem[look, float64]{
		Name:    "allInShare",
		NoTrace: true,
		Banned:  solvers,
		Input: func(d *check.Draw) look {
			deck := d.Int(2, 60)
			return look{deck, d.Int(1, deck/2), d.Int(1, min(deck/2, 8))}
		},
		Oracle: oracle,
		Mistakes: []check.Mistake[look, float64]{
			{Like: func(l look) float64 { return 1 - oracle(l) }, Hint: "That is the second deck's share. Return the first deck's."},
			{Like: func(l look) float64 { return 100 * oracle(l) }, Hint: "Return a fraction of 1, not a percentage."},
			{
				Like: func(l look) float64 { return oracle(l) / (1 - oracle(l)) },
				Hint: "That is the ratio of the two shares. They sum to 1: what is the first?",
			},
			{
				Like: func(l look) float64 { return tie(l.miss, l.copies) },
				Hint: "You are one copy too far. The last copy takes the first answer from slots−1 copies to slots.",
			},
			{
				Like: func(l look) float64 { return tie(l.modelMiss, l.copies-1) },
				Hint: "That is the model's switch. Use the chance of a miss in a real deck.",
			},
		},
		Hint: func(look, float64, float64) string {
			return "The splits differ in one slot. They tie when share × (the last copy's gain) = (1 − share) × (a first copy's gain)."
		},
	}.Run(ctx, func(l look) float64 { return f(l.deck, l.seen, l.copies) })
}

// Combo checks the chance of seeing both one of a copies and one of b others.
func Combo(ctx context.Context, f func(deck, seen, a, b int) float64) (check.Passed, error) {
	type pieces struct{ deck, seen, a, b int }
	miss := func(p pieces, copies int) float64 { return look{deck: p.deck, seen: p.seen}.miss(copies) }
	return check.Problem[pieces, float64]{
		Name:    "combo",
		NoTrace: true,
		Banned:  solvers,
		Input: func(d *check.Draw) pieces {
			deck := d.Int(2, 60)
			return pieces{deck, d.Int(1, min(deck, 20)), d.Int(1, min(deck/2, 8)), d.Int(1, min(deck/2, 8))}
		},
		Oracle: func(p pieces) float64 {
			return look{deck: p.deck, seen: p.seen}.chance(odds.AtLeast(1, p.a), odds.AtLeast(1, p.b))
		},
		Mistakes: []check.Mistake[pieces, float64]{
			{
				Like: func(p pieces) float64 { return (1 - miss(p, p.a)) * (1 - miss(p, p.b)) },
				Hint: "The two are not independent: a card that is one piece cannot be the other. Count the ways to fail.",
			},
			{
				Like: func(p pieces) float64 { return 1 - miss(p, p.a+p.b) },
				Hint: "That is the chance of seeing either piece. You need both.",
			},
			{
				Like: func(p pieces) float64 { return 1 - miss(p, p.a) - miss(p, p.b) },
				Hint: "A hand with neither piece has been taken away twice.",
			},
		},
		Hint: func(pieces, float64, float64) string {
			return "You fail if you miss the first piece or the second. To miss both is to miss a+b copies."
		},
	}.Run(ctx, func(p pieces) float64 { return f(p.deck, p.seen, p.a, p.b) })
}
