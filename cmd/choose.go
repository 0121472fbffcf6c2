package cmd

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/gamebook/gamebook/cmd/internal/input"
	"github.com/gamebook/gamebook/cmd/internal/report"
	"github.com/gamebook/gamebook/lib/files/metafile"
	"github.com/gamebook/gamebook/lib/metagame/choose"
)

type chooseFlags struct {
	field, worksheet, plot string
	reading                fieldFlags
	skip                   []string
	minGames               int
	json                   bool
}

func (a App) chooseCommand() *cobra.Command {
	var flags chooseFlags
	cmd := &cobra.Command{
		Use:   "choose MATCHUPS",
		Short: "Rank decks against a field, and find the equilibrium",
		Long: `Say which deck to play: how often each wins against the field, and the exact
equilibrium, a field in which no deck wins more than half of its matches.

MATCHUPS holds each deck's win rate against each other, or your own few decks'
against the field. It is a matrix or has a row for each pair, in CSV, TSV,
Markdown or xlsx. A cell may count its games, as in "60% (12W-8L)". A MATCHUPS
of - is standard input.`,
		Example: `  gamebook choose matchups.csv --meta field.csv --plot decks.svg
  gamebook choose matchups.csv --min-games 100 --json`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := flags.check(cmd.Flags().Changed); err != nil {
				return input.Bad(err)
			}
			return a.choose(cmd.Context(), args[0], flags)
		},
	}
	cmd.Flags().StringVar(&flags.field, "meta", "",
		"a `FILE` with each deck's share of the field (default: the table's own shares, or equal ones)")
	cmd.Flags().StringArrayVar(&flags.skip, "skip", nil,
		"do not offer this `DECK`; it stays in the field (may be repeated)")
	cmd.Flags().IntVar(&flags.minGames, "min-games", 0, "do not offer decks with fewer than `N` games in all")
	cmd.Flags().StringVar(&flags.plot, "plot", "",
		"draw the ranking and the matchups to a `FILE` ending in .svg, .png or .pdf")
	cmd.Flags().BoolVar(&flags.json, "json", false, "print JSON")
	cmd.Flags().StringVar(&flags.worksheet, "sheet", "", "the worksheet's `NAME` in MATCHUPS")
	flags.reading.addTo(cmd.Flags())
	a.language.addFlag(cmd)
	return cmd
}

func (f chooseFlags) check(given func(flag string) bool) error {
	switch {
	case given("meta") && f.field == "" || given("plot") && f.plot == "":
		return errors.New("a file's name is empty")
	case f.field == "" && (given("meta-sheet") || given("column") || given("subtotals")):
		return errors.New("--meta-sheet, --column and --subtotals need --meta")
	case f.minGames < 0:
		return fmt.Errorf("--min-games is %d: it cannot be negative", f.minGames)
	}
	return checkPlotPath(f.plot)
}

func (a App) choose(ctx context.Context, path string, flags chooseFlags) error {
	var r report.Choice
	problem, err := a.readChoice(path, flags, &r.Remarks)
	if err != nil {
		return input.Bad(err)
	}
	a.remark(r.Remarks)
	progress := a.showProgress("the equilibrium", "Ctrl-C stops it")
	r.Answer, err = problem.Solve(ctx)
	progress.stop()
	if err != nil {
		return input.Bad(err)
	}
	err = a.print(r, flags.json)
	// These come last, where a long ranking cannot push them off the screen.
	a.remark(metafile.Remarks{Warnings: r.Answer.Warnings})
	if len(r.Answer.Warnings) > 0 && r.Answer.Trials > 0 && flags.minGames == 0 {
		a.notef("--min-games N leaves out the decks with fewer than N games")
	}
	if err != nil || flags.plot == "" {
		return err
	}
	figure, err := r.Figure()
	if err != nil {
		return err
	}
	return a.savePlot(figure, flags.plot)
}

// readChoice reads both files, and adds their remarks.
func (a App) readChoice(path string, flags chooseFlags, remarks *metafile.Remarks) (p choose.Problem, err error) {
	options, err := flags.reading.options()
	if err != nil {
		return p, err
	}
	for role := range options.Columns {
		if role != "deck" && role != "share" {
			return p, fmt.Errorf("--column names %q: write deck or share and its heading, such as share=Meta", role)
		}
	}
	field := new(metafile.Metagame)
	if flags.field != "" {
		if field, err = metafile.ReadField(flags.field, options); err != nil {
			return p, err
		}
	}
	options.Stdin = a.Stdin
	matchups, err := options.ReadMatchups(path, flags.worksheet, field.Decks)
	if err != nil {
		return p, err
	}
	p, fit, err := matchups.Against(field.Decks)
	if err != nil {
		return p, err
	}
	remarks.Add(matchups.Remarks)
	remarks.Add(field.Remarks)
	remarks.Add(fit)
	p.MinGames = flags.minGames
	for _, name := range flags.skip {
		deck, err := matchups.FindDeck(name)
		if err != nil {
			return p, fmt.Errorf("--skip: %w", err)
		}
		p.Skip = append(p.Skip, deck)
	}
	return p, nil
}
