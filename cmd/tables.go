package cmd

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/spf13/cobra"

	"github.com/gamebook/gamebook/cmd/internal/input"
	"github.com/gamebook/gamebook/internal/number"
	"github.com/gamebook/gamebook/lib/alloc/article"
	"github.com/gamebook/gamebook/lib/chinese"
	"github.com/gamebook/gamebook/lib/table"
)

func (a App) tablesCommand() *cobra.Command {
	var (
		setting       = article.Original()
		share, format string
	)
	cmd := &cobra.Command{
		Use:   "tables",
		Short: `Print the tables of the article "4+0 or 3+1?"`,
		Long: `Print the tables of the article "4+0 or 3+1?" by 花市灯如昼, for its own
parameters or for yours. With its own, the last tables set each figure that it
prints beside the computed one, and give a verdict on each of its conclusions.`,
		Example: `  gamebook tables
  gamebook tables --lang zh
  gamebook tables --share 60 --deck 40 --seen 10 --format md`,
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			as, err := table.ParseFormat(format)
			if err != nil {
				return input.Bad(fmt.Errorf("--format: %w", err))
			}
			if setting.Share, err = a.largerShare(share); err != nil {
				return input.Bad(fmt.Errorf("--share %q %w", share, err))
			}
			tables, err := setting.Tables()
			if err != nil {
				return input.Bad(err)
			}
			if as != table.FormatCSV && as != table.FormatJSON { // programs find a table by its place
				tables = slices.Insert(tables, 0, article.Symbols())
				if setting == article.Original() {
					tables = append(tables, article.Verdicts())
				}
			}
			if !a.language.isEnglish() {
				for i, t := range tables {
					tables[i] = chinese.Of(t)
				}
			}
			return table.Write(a.Stdout, as, tables...)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&share, "share", "70", "the larger deck's share of the field: a `percentage`, or a fraction of 1")
	flags.IntVar(&setting.Deck, "deck", setting.Deck, "cards in your deck")
	flags.IntVar(&setting.Seen, "seen", setting.Seen, "cards you see in time")
	flags.StringVar(&format, "format", "text", "text, md, html, csv or json")
	a.language.addFlag(cmd)
	formats := cobra.FixedCompletions([]string{"text", "md", "html", "csv", "json"}, cobra.ShellCompDirectiveNoFileComp)
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("format", formats))
	return cmd
}

// largerShare reads one of two decks' share, and returns the larger of the two
// as a fraction of 1. Its errors read as the end of a sentence about the text.
func (a App) largerShare(text string) (float64, error) {
	exact, percent, err := number.ParseShare(text)
	if err != nil {
		return 0, err
	}
	share := number.Float(exact)
	if !percent && share <= 1 {
		share *= 100
	}
	if share > 100 {
		return 0, errors.New("is more than 100%")
	}
	if share < 50 {
		fmt.Fprintf(a.Stderr, "note: the tables are for the larger deck, which has the other %.6g%%\n", 100-share)
		share = 100 - share
	}
	return math.Round(share*1e12) / 1e14, nil // so that 70 and 0.7 are the same float64
}
