package cmd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/gamebook/gamebook/cmd/internal/input"
	"github.com/gamebook/gamebook/cmd/internal/report"
	"github.com/gamebook/gamebook/lib/files/metafile"
	"github.com/gamebook/gamebook/lib/metagame"
)

// metaOptions are the flags of split that go with --meta.
type metaOptions struct {
	field, cards, compare    string
	cardsSheet, compareSheet string
	reading                  fieldFlags
	skip                     []string
	bestOf, cuts             int
	sampling                 metagame.Sampling
	timeLimit                time.Duration
	plotDeck                 string

	given func(flag string) bool
}

func (o *metaOptions) flagSet() *pflag.FlagSet {
	flags := pflag.NewFlagSet("meta", pflag.ContinueOnError)
	flags.StringVar(&o.field, "meta", "",
		"a `FILE` with a row for each opposing deck: deck, share, and optionally my_win, seen, cuts, archetype")
	flags.StringVar(&o.cards, "cards", "",
		"a `FILE` with a row for each card and matchup: card, against, gain, and optionally max")
	flags.IntVar(&o.bestOf, "best-of", 1, "1 for a single game, or 3 for a match whose first game is without the cards")
	flags.IntVar(&o.cuts, "cuts", 0,
		"at most `N` cards can come out in a matchup, so only the best N come in (default no limit)")
	flags.StringArrayVar(&o.skip, "skip", nil, "give no card to this `DECK` or group (may be repeated)")
	flags.StringVar(&o.compare, "compare", "", "score the list in `FILE`, and name the swaps to the best")
	flags.IntVar(&o.sampling.Counted, "sample", 0,
		"the shares were counted from `N` decks: resample the field to see how sure the answer is")
	flags.IntVar(&o.sampling.Trials, "trials", 1000, "fields that --sample draws")
	flags.Uint64Var(&o.sampling.Seed, "seed", 1, "seed for --sample")
	flags.DurationVar(&o.timeLimit, "time", time.Minute,
		"stop searching after this long, and give the best so far; 0 for never")
	o.reading.addTo(flags)
	flags.StringVar(&o.cardsSheet, "cards-sheet", "", "the worksheet's `NAME` in --cards")
	flags.StringVar(&o.compareSheet, "compare-sheet", "", "the worksheet's `NAME` in --compare")
	flags.StringVar(&o.plotDeck, "plot-deck", "",
		"the `DECK` whose share moves in --plot (default the largest that is not skipped)")
	return flags
}

// check refuses flags that would otherwise be ignored, before any file is read.
func (o metaOptions) check(options splitOptions) error {
	for _, pair := range [][2]string{{"cards-sheet", "cards"}, {"compare-sheet", "compare"}, {"trials", "sample"}, {"seed", "sample"}, {"plot-deck", "plot"}} {
		if o.given(pair[0]) && !o.given(pair[1]) {
			return fmt.Errorf("--%s needs --%s", pair[0], pair[1])
		}
	}
	switch {
	case o.field == "" || o.given("cards") && o.cards == "" || o.given("compare") && o.compare == "":
		return errors.New("a file's name is empty")
	case o.bestOf != 1 && o.bestOf != 3:
		return fmt.Errorf("--best-of is %d: it must be 1 or 3", o.bestOf)
	case options.top < 1 || options.top > metagame.MaxTop:
		return fmt.Errorf("--top is %d: it must be from 1 to %d", options.top, metagame.MaxTop)
	case options.deck < 1:
		return fmt.Errorf("--deck is %d: a deck must have at least 1 card", options.deck)
	case options.seen < 1 || options.seen > options.deck:
		return fmt.Errorf("--seen is %d: the cards seen must be from 1 to the %d in the deck", options.seen, options.deck)
	case o.cuts < 0:
		return fmt.Errorf("--cuts is %d: it cannot be negative", o.cuts)
	case o.timeLimit < 0:
		return fmt.Errorf("--time is %v: it cannot be negative", o.timeLimit)
	case o.given("sample"):
		if err := o.sampling.Check(); err != nil {
			return fmt.Errorf("--sample: %w", err)
		}
	}
	return nil
}

func (o metaOptions) read(options splitOptions) (*metafile.Metagame, error) {
	reading, err := o.reading.options()
	if err := cmp.Or(o.check(options), err); err != nil {
		return nil, err
	}
	reading.CardsSheet, reading.Skip, reading.BestOf = o.cardsSheet, o.skip, o.bestOf
	reading.Max, reading.DeckSize = options.max, options.deck
	if o.given("seen") {
		reading.Seen = options.seen
	}
	if o.given("max") && options.max == 0 {
		reading.Max = metagame.NoLimit
	}
	return metafile.Read(o.field, o.cards, reading)
}

// load reads the files into a report that is yet to be solved, and spells --plot-deck as they do.
func (o *metaOptions) load(options splitOptions) (*report.Meta, error) {
	file, err := o.read(options)
	if err != nil {
		return nil, err
	}
	problem := metagame.Problem{
		Decks: file.Decks, Cards: file.Cards, Slots: options.slots, Deck: options.deck, Seen: options.seen, BestOf: o.bestOf,
	}
	if o.given("cuts") {
		problem.Cuts = cmp.Or(o.cuts, metagame.NoCuts)
	}
	if o.given("cuts") && !slices.ContainsFunc(file.Decks, func(d metagame.Deck) bool { return d.Cuts == 0 }) {
		file.Notes = append(file.Notes,
			"--cuts is not used, as the file gives the cuts against every deck; --column cuts=none leaves those out")
	}
	if o.plotDeck != "" {
		if o.plotDeck, err = file.FindDeck(o.plotDeck); err != nil {
			return nil, fmt.Errorf("--plot-deck: %w", err)
		}
	}
	r, err := report.NewMeta(problem, file, o.cards == "")
	if err != nil || o.compare == "" {
		return r, err
	}
	list, err := file.ReadList(o.compare, o.compareSheet)
	if err != nil {
		return nil, err
	}
	if err := r.CompareWith(list); err != nil {
		return nil, fmt.Errorf("%s: %w", o.compare, err)
	}
	return r, nil
}

const stopAdvice = "Ctrl-C gives the answer so far"

func (a App) splitMeta(ctx context.Context, o metaOptions, options splitOptions) error {
	if o.timeLimit > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, o.timeLimit, fmt.Errorf("--time %v ran out", o.timeLimit))
		defer cancel()
	}
	r, err := o.load(options)
	if err != nil {
		return input.Bad(err)
	}
	a.remark(r.Remarks)

	ctx, stop := interruptible(ctx)
	defer stop()
	progress := a.showProgress("the proof", stopAdvice)
	leftOut, err := r.Solve(ctx, options.top, o.sampling, progress.set)
	progress.stop()
	if err != nil {
		return err
	}
	if len(leftOut) > 0 {
		note := fmt.Sprintf("stopped (%v) before finishing %s", context.Cause(ctx), strings.Join(leftOut, ", "))
		r.Remarks.Notes = append(r.Remarks.Notes, note)
		a.notef("%s", note)
	}
	if err := a.print(r, options.json); err != nil || options.plot == "" {
		return err
	}
	progress = a.showProgress("the figure", stopAdvice)
	figure, complete, err := r.Figure(ctx, o.plotDeck)
	progress.stop()
	if err != nil {
		return err
	}
	if !complete {
		a.notef("stopped (%v), so the figure has only the matchups", context.Cause(ctx))
	}
	return a.savePlot(figure, options.plot)
}
