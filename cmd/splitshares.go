package cmd

import (
	"context"
	"fmt"
	"math/big"

	"github.com/spf13/pflag"

	"github.com/gamebook/gamebook/cmd/internal/input"
	"github.com/gamebook/gamebook/cmd/internal/report"
	"github.com/gamebook/gamebook/internal/number"
	"github.com/gamebook/gamebook/lib/alloc"
	"github.com/gamebook/gamebook/lib/odds"
)

// sharesOptions are the flags of split that go with --shares.
type sharesOptions struct {
	list, mulliganCost string
	mulligans          int
}

func (o *sharesOptions) flagSet() *pflag.FlagSet {
	flags := pflag.NewFlagSet("shares", pflag.ContinueOnError)
	flags.StringVar(&o.list, "shares", "", "each opposing deck's share of the field, as a `LIST` such as 70,30")
	flags.IntVar(&o.mulligans, "mulligans", 0, "allow `N` London mulligans, taken knowing the opposing deck")
	flags.StringVar(&o.mulliganCost, "mulligan-cost", "0",
		"each mulligan multiplies the chance of winning by 1 − `P`: 0.1 or 10%")
	return flags
}

func (o sharesOptions) allowedMulligans() (odds.Mulligans, error) {
	cost, percent, err := number.ParseShare(o.mulliganCost)
	if err != nil {
		return odds.Mulligans{}, fmt.Errorf("--mulligan-cost %q %w", o.mulliganCost, err)
	}
	if percent {
		cost.Quo(cost, big.NewRat(100, 1))
	}
	if cost.Cmp(big.NewRat(1, 1)) > 0 {
		return odds.Mulligans{}, fmt.Errorf("--mulligan-cost %q is more than the whole chance: write a tenth as 0.1 or 10%%", o.mulliganCost)
	}
	return odds.Mulligans{Allowed: o.mulligans, Cost: number.Float(cost)}, nil
}

func (a App) splitShares(ctx context.Context, o sharesOptions, options splitOptions) error {
	field, err := alloc.ParseField(o.list)
	if err != nil {
		return input.Bad(fmt.Errorf("--shares: %w", err))
	}
	problem := alloc.Problem{
		Shares: field.Shares, Slots: options.slots, Deck: options.deck, Seen: options.seen, Max: options.max,
	}
	if problem.Mulligans, err = o.allowedMulligans(); err != nil {
		return input.Bad(err)
	}
	if options.top < 1 || options.top > alloc.MaxTop {
		return input.Bad(fmt.Errorf("--top is %d: it must be from 1 to %d", options.top, alloc.MaxTop))
	}
	progress := a.showProgress("the best splits", "Ctrl-C stops")
	r, err := report.SolveShares(ctx, problem, field.Names, options.top)
	progress.stop()
	if err != nil {
		return input.Bad(err)
	}
	if field.Note != "" {
		a.notef("%s", field.Note)
	}
	if err := a.print(r, options.json); err != nil || options.plot == "" {
		return err
	}
	figure, err := r.Figure()
	if err != nil {
		return err
	}
	return a.savePlot(figure, options.plot)
}
