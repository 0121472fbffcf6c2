package metafile

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/gamebook/gamebook/lib/metagame"
)

// What a file need not say.
const (
	DefaultWin = 0.5 // my win rate against a deck
	DefaultMax = 4   // copies of a card
)

// Options settle what the files leave open. The zero value suits most files.
type Options struct {
	// Columns gives a role its column, by heading or by number from 1.
	// "none" leaves an optional role without one.
	Columns map[Role]string

	// The worksheets of workbooks; by default the first that has anything in it.
	FieldSheet, CardsSheet string

	// Max, unless 0, replaces DefaultMax, and lowers any higher limit in a file.
	Max int

	// Skip names decks or groups, such as Other, against which no card counts.
	// They keep their share of the field.
	Skip []string

	// DeckSize, unless 0, is the most cards that the table may say are seen.
	DeckSize int
}

// A Metagame is the decks and cards of a [metagame.Problem], as they were read.
type Metagame struct {
	Decks []metagame.Deck // a share that was a percentage is a fraction of 1
	Cards []metagame.Card
	Remarks

	answers bool // whether the cards are metagame.Answers
	columns map[Role]string
}

// Remarks are for the user to see.
type Remarks struct {
	Notes    []string // the columns used, and what was assumed or left out
	Warnings []string // what was read, but is doubtful
}

// String returns one line for each remark.
func (r Remarks) String() string {
	var text strings.Builder
	for _, note := range r.Notes {
		fmt.Fprintln(&text, "note:", note)
	}
	for _, warning := range r.Warnings {
		fmt.Fprintln(&text, "warning:", warning)
	}
	return text.String()
}

// String returns the numbers of decks and cards, and the remarks.
func (m *Metagame) String() string {
	return fmt.Sprintf("%s and %s\n%v", count(len(m.Decks), "deck"), count(len(m.Cards), "card"), m.Remarks)
}

// Read reads the table of decks in the file named field, and the table of cards
// in the file named cards. If that name is empty the cards are
// [metagame.Answers], my win rates are not read, and every base is 0.
func Read(field, cards string, options Options) (*Metagame, error) {
	if options.Max < 0 {
		return nil, fmt.Errorf("the copy limit is %d: it cannot be negative", options.Max)
	}
	for _, role := range slices.Sorted(maps.Keys(options.Columns)) {
		if !slices.Contains(Roles(), role) {
			return nil, fmt.Errorf("no column has the role %q: the roles are %v", role, Roles())
		}
		if cards == "" && slices.Contains([]Role{MyWin, Games, Card, Against, Gain}, role) {
			return nil, fmt.Errorf("a column was chosen for %s, which is not used without a table of cards", role)
		}
	}
	m := &Metagame{answers: cards == "", columns: options.Columns}
	f, err := readField(field, m.answers, options, &m.Remarks)
	if err != nil {
		return nil, err
	}
	skipped, err := f.skipped(options.Skip)
	if err != nil {
		return nil, err
	}
	m.Decks = f.decks
	if m.answers {
		m.Cards = metagame.Answers(f.decks, 0)
		for d, limit := range f.limits {
			m.Cards[d].Max = limit
		}
	} else if m.Cards, err = readCards(cards, f, options, &m.Remarks); err != nil {
		return nil, err
	}
	m.skip(skipped)
	m.noteBuckets()
	return m, nil
}

// FindDeck returns the name of a deck as the file spells it, given in any case or spacing.
func (m *Metagame) FindDeck(name string) (string, error) {
	var decks names
	for _, deck := range m.Decks {
		decks.add(deck.Name)
	}
	if d, ok := decks.find(name); ok {
		return decks.list[d], nil
	}
	return "", fmt.Errorf("%s is not one of the decks; %s", quote(name), suggest(name, decks.list))
}

func (m *Metagame) skip(decks []int) {
	var names []string
	for _, d := range decks {
		names = append(names, m.Decks[d].Name)
		if m.answers {
			m.Cards[d].Max = 0
		}
		for _, card := range m.Cards {
			delete(card.Gains, m.Decks[d].Name)
		}
	}
	if len(names) > 0 {
		m.Notes = append(m.Notes, "skipped, so no card counts against them, but still part of the field: "+someOf(names))
	}
}

var bucketName = regexp.MustCompile(`(?i)^(others?|rogue|unknown|misc|rest|sonstige|其[他它])( decks| ?[-(].*)?$`)

// noteBuckets points out rows that get an answer but are probably many decks.
func (m *Metagame) noteBuckets() {
	var buckets []string
	for _, card := range m.Cards {
		if m.answers && card.Max > 0 && bucketName.MatchString(card.Name) {
			buckets = append(buckets, card.Name)
		}
	}
	if len(buckets) > 0 {
		m.Notes = append(m.Notes, "one card may not answer all of "+someOf(buckets)+"; --skip gives such a row none")
	}
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// someOf joins the items, or the first of very many.
func someOf(items []string) string {
	const most = 20
	if len(items) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(items[:most], ", "), len(items)-most)
	}
	return strings.Join(items, ", ")
}
