package metagame

import (
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/gamebook/gamebook/lib/internal/exact"
)

// A Matchup is how a split does against one deck.
type Matchup struct {
	Deck    string
	Share   float64 // as a fraction of the field
	Without float64 // the chance of winning the match with none of the cards
	With    float64 // and with the split
	Game    float64 // the chance of winning one game with the split: With, unless it is best of three
}

// Matchups holds a Matchup for each deck of a problem, in order.
type Matchups []Matchup

// Matchups returns how the given copies of each card do against each deck.
func (p Problem) Matchups(copies ...int) (Matchups, error) {
	m, err := p.compileFor(copies)
	if err != nil {
		return nil, err
	}
	f, x, none := p.field(), m.byKind(copies), make([]int, len(m.kinds))
	matchups := make(Matchups, len(p.Decks))
	for d, deck := range p.Decks {
		matchups[d] = Matchup{
			Deck:    deck.Name,
			Share:   f.shares[d],
			Without: quotient(m.exactMatchup(d, none), m.matchUnit),
			With:    quotient(m.exactMatchup(d, x), m.matchUnit),
			Game:    quotient(m.exactGame(d, x), m.gameUnit),
		}
	}
	return matchups, nil
}

// A Worth is what the copies of one card add to the chance of winning, with
// the rest of the split as it is.
type Worth struct {
	Card   string
	Copies []float64 // by the first copy, the second, and so on: the last is what cutting one would lose
}

// Worths holds a Worth for each card that a split plays, in order.
type Worths []Worth

// Worths returns what each slot is worth in the split with the given copies of
// each card. Where cards overlap, the worths do not add up to the whole gain.
func (p Problem) Worths(copies ...int) (Worths, error) {
	m, err := p.compileFor(copies)
	if err != nil {
		return nil, err
	}
	f, x := p.field(), m.byKind(copies)
	kindOf := make([]int, len(p.Cards))
	for k, kind := range m.kinds {
		for _, c := range kind.cards {
			kindOf[c] = k
		}
	}
	var worths Worths
	for c, n := range copies {
		if n == 0 {
			continue
		}
		worth, k := Worth{Card: p.Cards[c].Name}, kindOf[c]
		x[k] -= n
		for range n {
			worth.Copies = append(worth.Copies, quotient(m.exactGain(f, x, k), m.winUnit(f)))
			x[k]++
		}
		worths = append(worths, worth)
	}
	return worths, nil
}

// Notes returns a sentence for each way in which the answer will depart from
// the problem as written: gains cut to reach 100%, cards that help nowhere,
// and slots left empty. An invalid problem has none.
func (p Problem) Notes() []string {
	m, err := p.compile(p.Slots)
	if err != nil {
		return nil
	}
	var notes []string
	for _, card := range p.Cards {
		if cut := p.cutsOf(card); len(cut) > 0 {
			notes = append(notes, fmt.Sprintf("%s would take a win rate past 100%%, so its gain is cut against %s", card.Name, strings.Join(cut, ", ")))
		}
	}
	if k := slices.IndexFunc(m.kinds, func(k kind) bool { return len(k.decks) == 0 }); k >= 0 {
		for _, c := range m.kinds[k].cards {
			if p.Cards[c].Max > 0 {
				notes = append(notes, fmt.Sprintf("%s gains nothing against any deck, so it gets no slot", p.Cards[c].Name))
			}
		}
	}
	if m.slots < p.Slots {
		notes = append(notes, fmt.Sprintf("the cards' limits fill only %d of the %d slots", m.slots, p.Slots))
	}
	return notes
}

// cutsOf describes each gain of the card that passes 100%.
func (p Problem) cutsOf(card Card) []string {
	var cut []string
	for _, deck := range p.Decks {
		gain, helps := card.Gains[deck.Name]
		if !helps {
			continue
		}
		room := new(big.Rat).Sub(big.NewRat(1, 1), decimal(deck.Base))
		if decimal(gain).Cmp(room) > 0 {
			cut = append(cut, fmt.Sprintf("%s (from %.4g%% to %.4g%%)", deck.Name, 100*gain, 100*exact.Float(room)))
		}
	}
	return cut
}
