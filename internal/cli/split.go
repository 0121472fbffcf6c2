package cli

import "github.com/spf13/cobra"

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
		shares  string
	)
	cmd := &cobra.Command{
		Use:   "split --shares LIST --slots N",
		Short: "Find the best use of a few deck slots against a field of decks",
		Long: `Find how many copies of each answer to play, exactly.

Each opposing deck has one card that answers it, and a game is won when that
card is among the cards seen. Shares may be percentages, fractions of 1 or
counts, and may be named.`,
		Example: `  gamebook split --shares 70,30 --slots 4
  gamebook split --shares Burn=40%,Dredge=30%,Tron=15% --slots 8 --max 4 --plot split.svg`,
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			if err := checkPlotPath(options.plot); err != nil {
				return err
			}
			return a.splitShares(shares, options)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&shares, "shares", "", "each opposing deck's share of the field, as a `LIST` such as 70,30")
	flags.IntVar(&options.slots, "slots", 0, "cards to choose")
	flags.IntVar(&options.deck, "deck", 60, "cards in your deck, the slots included")
	flags.IntVar(&options.seen, "seen", 12, "cards you see in time")
	flags.IntVar(&options.max, "max", 0, "most copies of one card (default no limit)")
	flags.IntVar(&options.top, "top", 5, "splits to list, the best included")
	flags.StringVar(&options.plot, "plot", "", "save a figure as `FILE`: .svg, .png or .pdf")
	flags.BoolVar(&options.json, "json", false, "print JSON")
	cobra.CheckErr(cmd.MarkFlagRequired("shares"))
	cobra.CheckErr(cmd.MarkFlagRequired("slots"))
	return cmd
}
