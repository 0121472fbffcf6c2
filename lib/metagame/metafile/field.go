package metafile

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/gamebook/gamebook/lib/metagame"
	"github.com/gamebook/gamebook/lib/sheet"
)

// fewGames is the number of games under which a win rate gets a warning: its
// standard error is then over ten points.
const fewGames = 20

// A field is a table of decks.
type field struct {
	*grid
	decks     []metagame.Deck
	limits    []int // of each deck's answer, if there is no table of cards
	deckNames names
	groups    names
	members   [][]int // by group
}

func readField(path string, answers bool, options Options, remarks *Remarks) (*field, error) {
	g, err := openGrid(path, options.FieldSheet, remarks)
	if err != nil {
		return nil, err
	}
	want := shape{[]Role{Deck, Share}, []Role{MyWin, Seen, Archetype}, options.Columns}
	if answers {
		want.optional = []Role{Seen, Archetype, Max}
	}
	if err := g.arrange(want); err != nil {
		return nil, err
	}
	f := &field{grid: g}
	if err := f.findGames(options.Columns); err != nil {
		return nil, err
	}
	g.sayColumns()
	if err := f.readDecks(); err != nil {
		return nil, err
	}
	if f.readGroups(); !answers {
		g.warnOfLookalikes(&f.groups, "groups")
	}
	seen, err := g.wholes(g.cells(Seen), "a number of cards seen", 1, cmp.Or(options.DeckSize, metagame.MaxDeckSize))
	if err != nil {
		return nil, err
	}
	for d := range f.decks {
		f.decks[d].Seen = max(seen[d], 0)
	}
	if !answers {
		return f, f.readWinRates()
	}
	if f.limits, err = g.limits(g.cells(Max)); err != nil {
		return nil, err
	}
	g.settleLimits(f.limits, f.deckNames.list, options.Max)
	return f, nil
}

func (f *field) readDecks() error {
	if len(f.rows) > 2*metagame.MaxDecks {
		return f.tooManyDecks()
	}
	shares, err := f.readShares()
	if err != nil {
		return err
	}
	if len(f.rows) > metagame.MaxDecks {
		return f.tooManyDecks()
	}
	total := 0.0
	for i, name := range f.cells(Deck) {
		share := shares[i]
		switch first, isNew := f.deckNames.add(name.Text); {
		case name.Text == "":
			return name.Errorf("the deck has no name; give it one, or delete the row")
		case !isNew:
			return name.Errorf("the deck %s is already in row %d; add the two shares together in one row, or rename one", quote(name.Text), shares[first].cell.Row)
		case share.Value == nil:
			return share.cell.Errorf("%s has no share; write one, 0 if nobody plays it, or delete the row", quote(name.Text))
		case share.float() > 1e100 || share.float() < 1e-100 && share.Value.Sign() > 0:
			return share.cell.Errorf("%s is too large or too small for a share; write a percentage or a count", quote(share.cell.Text))
		}
		f.decks = append(f.decks, metagame.Deck{Name: name.Text, Share: share.float()})
		total += share.float()
	}
	if total == 0 {
		return fmt.Errorf("%s: no deck has a share above zero in column %d; at least one must be played", f.Name, f.columns[Share]+1)
	}
	f.noteTotal(shares, total)
	return nil
}

func (f *field) tooManyDecks() error {
	return fmt.Errorf("%s: there are %d rows, and the limit is %d decks", f.Name, len(f.rows), metagame.MaxDecks)
}

// noteTotal says so if the shares are not a whole field.
func (f *field) noteTotal(shares []amount, total float64) {
	_, percent := find(shares, func(a amount) bool { return a.Percent })
	_, large := find(shares, amount.isLarge)
	_, fractional := find(shares, func(a amount) bool { return !a.Value.IsInt() })
	points := total
	if percent || !large && fractional && total < 1.5 {
		points = 100 * total
	}
	switch {
	case math.Abs(points-100) <= 0.5:
	case !percent && !fractional:
		f.notef("the shares sum to %.15g, and were taken as counts and normalised to 100%%", total)
	case points > 105:
		f.warnf("the shares sum to %.5g%% and were normalised to 100%%; if a row is a subtotal, delete it", points)
	default:
		f.notef("the shares sum to %.5g%% and were normalised to 100%%", points)
	}
}

var listSeparator = regexp.MustCompile(`\s*[|;,，；、]\s*`)

func (f *field) readGroups() {
	for d, cell := range f.cells(Archetype) {
		for _, name := range listSeparator.Split(cell.Text, -1) {
			if name == "" {
				continue
			}
			group, isNew := f.groups.add(name)
			if isNew {
				f.members = append(f.members, nil)
			}
			if members := f.members[group]; isNew || members[len(members)-1] != d {
				f.members[group] = append(members, d)
			}
		}
	}
}

func (f *field) readWinRates() error {
	rates, err := f.winRates(f.cells(MyWin))
	if err != nil {
		return err
	}
	var blank []string
	for d, rate := range rates {
		if f.decks[d].Base = DefaultWin; rate.Value != nil {
			f.decks[d].Base = rate.float()
		} else {
			blank = append(blank, f.decks[d].Name)
		}
	}
	own := f.ownRateColumn()
	switch _, found := f.columns[MyWin]; {
	case !found && own >= 0:
		f.notef("your win rate is taken as 50%% against every deck. A column such as %s is usually each deck's own; if it is yours, choose it with --column my_win=%d",
			quote(f.header[own].Text), own+1)
		return nil
	case !found:
		f.notef("there is no my_win column, so your win rate is taken as 50%% against every deck")
		return nil
	case len(blank) > 0:
		f.notef("your win rate is taken as 50%% against %s", someOf(blank))
	}
	f.warnOfFewGames(rates)
	return nil
}

// ownRateColumn returns a column of win rates that are not mine, or −1.
func (f *field) ownRateColumn() int {
	return slices.IndexFunc(f.header, func(c sheet.Cell) bool {
		_, isGames := fit(Games, bare(c.Text))
		return f.roleOf(c.Col-1) == "" && anyWinRate.MatchString(bare(c.Text)) && !isGames
	})
}

// findGames finds the column that says how many games my win rates come from.
// Where decks have win rates of their own, a plain "games" column may count theirs.
func (f *field) findGames(chosen map[Role]string) error {
	rates, found := f.columns[MyWin]
	switch choice := chosen[Games]; {
	case !found || strings.EqualFold(choice, "none"):
		return nil
	case choice != "":
		return f.assignRole(Games, choice, false)
	}
	if next := f.header.At(rates + 1); f.roleOf(rates+1) == "" && gamesHeading.MatchString(bare(next.Text)) {
		f.columns[Games] = rates + 1
	} else if candidates := f.candidates(Games, ""); len(candidates) == 1 {
		if rank, _ := fit(Games, bare(f.header[candidates[0]].Text)); rank == 0 || f.ownRateColumn() < 0 {
			f.columns[Games] = candidates[0]
		}
	}
	return nil
}

// warnOfFewGames passes over counts that cannot be read, since the answer does not depend on them.
func (f *field) warnOfFewGames(rates []amount) {
	var doubtful []string
	for d, cell := range f.cells(Games) {
		if cell.Text == "" {
			_, cell = splitCount(rates[d].cell)
		}
		counts, err := f.wholes([]sheet.Cell{cell}, "few games", 0, fewGames-1)
		if err == nil && counts[0] != absent && rates[d].Value != nil {
			doubtful = append(doubtful, fmt.Sprintf("%s (%d)", f.decks[d].Name, counts[0]))
		}
	}
	if len(doubtful) > 0 {
		f.warnf("your win rate comes from fewer than %d games, and may be far off, against %s", fewGames, someOf(doubtful))
	}
}

// A target is the decks that a name stands for.
type target struct {
	decks []int
	targetID
}

type targetID struct {
	breadth int // 0 for one deck by name, 1 for a group, 2 for the whole field
	index   int // among those of its breadth
}

var (
	qualified = regexp.MustCompile(`(?i)^(deck|group) ?[:：] ?(.+)$`)
	everyDeck = regexp.MustCompile(`(?i)^(\*|all|any|全部|所有)$`)
)

// resolve finds a deck, a group or the whole field by name.
func (f *field) resolve(name string) (target, error) {
	deck, isDeck := f.deckNames.find(name)
	group, isGroup := f.groups.find(name)
	if m := qualified.FindStringSubmatch(name); m != nil && !isDeck && !isGroup {
		if strings.EqualFold(m[1], "deck") {
			deck, isDeck = f.deckNames.find(m[2])
		} else {
			group, isGroup = f.groups.find(m[2])
		}
	}
	switch {
	case isDeck && isGroup && !slices.Equal(f.members[group], []int{deck}):
		return target{}, fmt.Errorf("%s is both a deck and a group in %s; write deck:%s or group:%[3]s", quote(name), f.Name, name)
	case isDeck:
		return target{[]int{deck}, targetID{0, deck}}, nil
	case isGroup:
		return target{f.members[group], targetID{1, group}}, nil
	case everyDeck.MatchString(name):
		all := make([]int, len(f.decks))
		for d := range all {
			all[d] = d
		}
		return target{all, targetID{2, 0}}, nil
	}
	return target{}, fmt.Errorf("%s is not a deck or group in %s; %s Mend the name, or add the deck there",
		quote(name), f.Name, suggest(name, slices.Concat(f.deckNames.list, f.groups.list)))
}

// resolveList is resolve for a name, or failing that for a list of them.
func (f *field) resolveList(text string) ([]target, error) {
	whole, err := f.resolve(text)
	if err == nil || !listSeparator.MatchString(text) {
		return []target{whole}, err
	}
	var targets []target
	for _, name := range slices.DeleteFunc(listSeparator.Split(text, -1), func(s string) bool { return s == "" }) {
		t, err := f.resolve(name)
		if err != nil {
			return nil, err
		}
		targets = append(targets, t)
	}
	if len(targets) == 0 {
		return nil, err
	}
	return targets, nil
}

// skipped returns the decks that the names stand for, in order.
func (f *field) skipped(names []string) ([]int, error) {
	var decks []int
	for _, name := range names {
		targets, err := f.resolveList(name)
		if err != nil {
			return nil, fmt.Errorf("cannot skip: %w", err)
		}
		for _, t := range targets {
			decks = append(decks, t.decks...)
		}
	}
	slices.Sort(decks)
	return slices.Compact(decks), nil
}
