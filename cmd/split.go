package cmd

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/gamebook/gamebook/cmd/internal/input"
)

// splitOptions are the flags of split that do not depend on where the field comes from.
type splitOptions struct {
	slots, deck, seen int
	max               int // 0 for no limit
	top               int
	plot              string
	json              bool
}

func (a App) splitCommand() *cobra.Command {
	var (
		options splitOptions
		shares  sharesOptions
		meta    metaOptions
	)
	sharesFlags, metaFlags := shares.flagSet(), meta.flagSet()
	cmd := &cobra.Command{
		Use:   "split (--shares LIST | --meta FILE [--cards FILE]) --slots N",
		Short: "Find the best use of a few deck slots against a field of decks",
		Long: `Find how many copies of each card to play, exactly.

With --shares, or --meta alone, each opposing deck has one card that answers it,
and the result is the chance that the answer is among the cards seen. Shares may
be percentages, fractions of 1 or counts.

With --cards, each card adds to your win rate against some decks, and the best
card seen counts. The files may be CSV, TSV or xlsx:

    deck,share,my_win,seen        card,against,gain,max
    Dredge,12%,30%,10             Rest in Peace,Dredge,40%,4
    Burn,20.5%,45%,               Rest in Peace,Burn,5%,

With --cuts, only the best few cards come in against each deck. The model charges
nothing for the cards taken out, and the opponent has no sideboard.`,
		Example: `  gamebook split --shares 70,30 --slots 4
  gamebook split --shares 70,30 --slots 4 --mulligans 1 --mulligan-cost 10%
  gamebook split --shares Burn=40%,Dredge=30%,Tron=15% --slots 8 --max 4 --plot split.svg
  gamebook split --meta field.csv --slots 15 --lang zh
  gamebook split --meta field.csv --cards cards.csv --slots 15 --best-of 3 --cuts 5 --compare mine.txt --sample 400`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := checkPlotPath(options.plot); err != nil {
				return err
			}
			meta.given = cmd.Flags().Changed
			if meta.given("meta") {
				if name := firstGiven(sharesFlags); name != "" {
					return input.Bad(fmt.Errorf("--%s goes with --shares, not with --meta", name))
				}
				return a.splitMeta(cmd.Context(), meta, options)
			}
			if name := firstGiven(metaFlags); name != "" {
				return input.Bad(fmt.Errorf("--%s goes with --meta, not with --shares", name))
			}
			if meta.given("mulligan-cost") && !meta.given("mulligans") {
				return input.Bad(errors.New("--mulligan-cost needs --mulligans"))
			}
			return a.splitShares(cmd.Context(), shares, options)
		},
	}
	flags := cmd.Flags()
	flags.AddFlagSet(sharesFlags)
	flags.IntVar(&options.slots, "slots", 0, "cards to choose")
	flags.IntVar(&options.deck, "deck", 60, "cards in your deck, the slots included")
	flags.IntVar(&options.seen, "seen", 12, "cards you see in time")
	flags.IntVar(&options.max, "max", 0,
		"most copies of one card (default 4 with --meta, and no limit with --shares); 0 for no limit")
	flags.IntVar(&options.top, "top", 5, "splits to list, the best included")
	flags.StringVar(&options.plot, "plot", "", "save a figure as `FILE`: .svg, .png or .pdf")
	flags.BoolVar(&options.json, "json", false, "print JSON")
	flags.AddFlagSet(metaFlags)
	a.language.addFlag(cmd)
	cmd.MarkFlagsOneRequired("shares", "meta")
	cmd.MarkFlagsMutuallyExclusive("shares", "meta")
	cobra.CheckErr(cmd.MarkFlagRequired("slots"))
	return cmd
}

// firstGiven names a flag of the set that is on the command line, if there is one.
func firstGiven(flags *pflag.FlagSet) (name string) {
	flags.VisitAll(func(flag *pflag.Flag) {
		if flag.Changed && name == "" {
			name = flag.Name
		}
	})
	return name
}
