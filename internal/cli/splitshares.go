package cli

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"

	"github.com/gamebook/gamebook/lib/alloc"
	"github.com/gamebook/gamebook/lib/odds"
	"github.com/gamebook/gamebook/lib/table"
	"github.com/gamebook/gamebook/plots"
)

// A sharesReport is everything that split --shares prints.
type sharesReport struct {
	problem   alloc.Problem
	names     []string
	best      alloc.Result
	ranked    []alloc.Outcome // the best first
	drawn     []float64       // the chance of seeing each answer of the best split
	model     alloc.Mix
	rule      alloc.Mix
	pick      alloc.Outcome // the rule, rounded
	zeroCards []float64
}

func (a App) splitShares(shares string, options splitOptions) error {
	list, err := parseShareList(shares)
	if err != nil {
		return badInput(fmt.Errorf("--shares: %w", err))
	}
	problem := alloc.Problem{Shares: list.shares, Slots: options.slots, Deck: options.deck, Seen: options.seen, Max: options.max}
	report, err := newSharesReport(problem, list.names, options.top)
	if err != nil {
		return badInput(err)
	}
	if note := list.note(); note != "" {
		fmt.Fprintf(a.Stderr, "note: %s\n", note)
	}
	if options.max > 0 && options.max < options.slots && options.max*len(list.shares) < options.slots {
		fmt.Fprintf(a.Stderr, "note: --max %d lets only %d of the %d slots be filled\n", options.max, options.max*len(list.shares), options.slots)
	}

	if options.json {
		err = a.printJSON(report.json())
	} else {
		_, err = fmt.Fprint(a.Stdout, report)
	}
	if err != nil || options.plot == "" {
		return err
	}
	figure, err := report.figure()
	if err != nil {
		return err
	}
	return a.savePlot(figure, options.plot)
}

func newSharesReport(p alloc.Problem, names []string, top int) (r sharesReport, err error) {
	r = sharesReport{problem: p, names: names, drawn: make([]float64, len(names))}
	if err := p.Check(); err != nil {
		return r, err
	}
	if r.ranked, err = alloc.Rank(p, top); err != nil {
		return r, fmt.Errorf("--top: %w", err)
	}
	var errs [4]error
	r.best, errs[0] = alloc.Best(p)
	r.model, errs[1] = alloc.ModelCopies(p)
	r.rule, errs[2] = alloc.Rule(p)
	r.zeroCards, errs[3] = alloc.ZeroCards(p)
	if err := errors.Join(errs[:]...); err != nil {
		return r, err
	}
	for i, copies := range r.best.Split {
		if r.drawn[i], err = (odds.Draw{Deck: p.Deck, Seen: p.Seen}).Chance(odds.AtLeast(1, copies)); err != nil {
			return r, err
		}
	}
	r.pick, err = alloc.Win(p, r.rule.Round()...)
	return r, err
}

func (r sharesReport) figure() (*plots.Figure, error) {
	if len(r.names) == 2 {
		return plots.WinBySplit(r.problem)
	}
	return plots.CopiesByDeck(r.problem, r.names...)
}

// gap is how much less often an outcome wins than the best.
func (r sharesReport) gap(o alloc.Outcome) float64 {
	gap, _ := new(big.Rat).Sub(r.best.Win, o.Win).Float64()
	return gap
}

// gapText never shows a real gap as zero.
func (r sharesReport) gapText(o alloc.Outcome) string {
	points := new(big.Rat).Sub(r.best.Win, o.Win)
	points.Mul(points, big.NewRat(100, 1))
	if points.Sign() == 0 {
		return "0"
	}
	if points.Cmp(big.NewRat(1, 1000)) < 0 {
		return new(big.Float).SetPrec(64).SetRat(points).Text('e', 1)
	}
	return points.FloatString(3)
}

func (r sharesReport) String() string {
	p := r.problem
	text := fmt.Sprintf("Best: %v.\nA game is won when its answer is among the first %d of %d cards.\n\n", r.best, p.Seen, p.Deck)

	decks := table.New("", "against", "share", "copies", "drawn", "model", "rule", "zero-cards")
	for i, share := range p.Fractions() {
		zeroCards := table.Float(r.zeroCards[i], 2)
		if math.IsInf(r.zeroCards[i], 1) {
			zeroCards = table.Text("never")
		}
		decks.Add(table.Text(r.names[i]), table.Percent(share, 1), table.Int(r.best.Split[i]), table.Percent(r.drawn[i], 1),
			table.Float(r.model[i], 2), table.Float(r.rule[i], 2), zeroCards)
	}
	text += decks.String() + "\n"

	if len(r.ranked) > 1 {
		splits := table.New("", "split", "win", "points behind")
		for _, o := range r.ranked {
			splits.Add(table.Text(o.Split.String()), table.Percent(o.Chance(), 3), table.Number(r.gap(o), r.gapText(o)))
		}
		text += splits.String() + "\n"
	}

	if r.pick.Win.Cmp(r.best.Win) == 0 {
		text += fmt.Sprintf("The zero-cards rule picks %v, which is optimal.\n", r.pick.Split)
	} else {
		text += fmt.Sprintf("The zero-cards rule picks %v, which is %s points behind.\n", r.pick.Split, r.gapText(r.pick))
	}
	return text + r.stability()
}

// stability says how far the first of two shares may move, where that is known.
func (r sharesReport) stability() string {
	const largestDeck = 10_000 // beyond it, reducing the fractions takes seconds
	if len(r.names) != 2 || r.problem.Deck > largestDeck {
		return ""
	}
	regions, err := alloc.Regions(r.problem, 0)
	at := slices.IndexFunc(regions, func(region alloc.Region) bool { return slices.Equal(region.Split, r.best.Split) })
	if err != nil || at < 0 { // too many slots, or best only at a single share
		return ""
	}
	from, _ := regions[at].From.Float64()
	to, _ := regions[at].To.Float64()
	return fmt.Sprintf("%v is best while the first deck's share is from %.2f%% to %.2f%%.\n", r.best.Split, 100*from, 100*to)
}

func answerTo(deck string) string { return "answer to " + deck }

type cardCopiesJSON struct {
	Card   string `json:"card"`
	Copies int    `json:"copies"`
}

type outcomeJSON struct {
	Split []cardCopiesJSON `json:"split"`
	Win   float64          `json:"win"`
	Gap   float64          `json:"gap"`
}

type sharesRuleJSON struct {
	outcomeJSON
	Unrounded alloc.Mix    `json:"unrounded"`
	ZeroCards []table.Cell `json:"zero_cards"` // a Cell, so that infinity is null
}

type sharesReportJSON struct {
	Split     []cardCopiesJSON   `json:"split"`
	Win       float64            `json:"win"`
	WinExact  string             `json:"win_exact"`
	Ties      [][]cardCopiesJSON `json:"ties"`
	MoreTies  bool               `json:"more_ties"`
	RunnersUp []outcomeJSON      `json:"runners_up"`
	Rule      sharesRuleJSON     `json:"rule"`
	Model     alloc.Mix          `json:"model"`
	Shares    []float64          `json:"shares"`
	Slots     int                `json:"slots"`
	Deck      int                `json:"deck"`
	Seen      int                `json:"seen"`
}

func (r sharesReport) json() sharesReportJSON {
	cards := func(split alloc.Split) []cardCopiesJSON {
		list := make([]cardCopiesJSON, len(split))
		for i, copies := range split {
			list[i] = cardCopiesJSON{answerTo(r.names[i]), copies}
		}
		return list
	}
	outcome := func(o alloc.Outcome) outcomeJSON {
		return outcomeJSON{cards(o.Split), o.Chance(), r.gap(o)}
	}
	p := r.problem
	out := sharesReportJSON{
		Split: cards(r.best.Split), Win: r.best.Chance(), WinExact: r.best.Win.RatString(),
		Ties: [][]cardCopiesJSON{}, MoreTies: r.best.MoreTies, RunnersUp: []outcomeJSON{},
		Rule: sharesRuleJSON{outcomeJSON: outcome(r.pick), Unrounded: r.rule}, Model: r.model,
		Shares: p.Fractions(), Slots: p.Slots, Deck: p.Deck, Seen: p.Seen,
	}
	for _, tie := range r.best.Ties {
		out.Ties = append(out.Ties, cards(tie))
	}
	for _, o := range r.ranked[1:] {
		out.RunnersUp = append(out.RunnersUp, outcome(o))
	}
	for _, z := range r.zeroCards {
		out.Rule.ZeroCards = append(out.Rule.ZeroCards, table.Number(z, ""))
	}
	return out
}
