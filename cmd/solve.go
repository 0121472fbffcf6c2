package cmd

import (
	"fmt"
	"maps"
	"runtime"
	"slices"

	"github.com/spf13/cobra"

	"github.com/gamebook/gamebook/cmd/internal/input"
	"github.com/gamebook/gamebook/cmd/internal/report"
	"github.com/gamebook/gamebook/lib/files/gamefile"
	"github.com/gamebook/gamebook/lib/matrix"
	"github.com/gamebook/gamebook/plots"
)

var namesByFlag = map[string]gamefile.Names{
	"auto": gamefile.GuessNames, "none": gamefile.NoNames,
	"rows": gamefile.RowNames, "cols": gamefile.ColNames, "both": gamefile.BothNames,
}

type solveFlags struct {
	json                             bool
	plot, worksheet, encoding, names string
}

func (a App) solveCommand() *cobra.Command {
	var flags solveFlags
	cmd := &cobra.Command{
		Use:   "solve FILE",
		Short: "Solve a zero-sum matrix game exactly",
		Long: `Solve a two-player zero-sum or constant-sum game in exact fractions.

FILE is in Gambit's .nfg format, or holds the row player's payoffs as CSV, TSV
or xlsx, with or without row and column names. Payoffs may be integers,
decimals, fractions or percentages. A FILE of - is standard input.

To pick a deck from a table of matchups, see "gamebook choose".`,
		Example: `  gamebook solve game.csv --plot game.svg
  printf '3,-2,2\n-1,0,4\n-4,-3,1\n' | gamebook solve - --json`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return a.solve(cmd, args[0], flags) },
	}
	cmd.Flags().BoolVar(&flags.json, "json", false, "print JSON, with every number as an exact fraction")
	cmd.Flags().StringVar(&flags.plot, "plot", "",
		"draw the matrix and its solution to a `FILE` ending in .svg, .png or .pdf")
	cmd.Flags().StringVar(&flags.worksheet, "sheet", "",
		"the `NAME` of the worksheet to read (default: the first that is not empty)")
	cmd.Flags().StringVar(&flags.encoding, "encoding", "", encodingUsage)
	cmd.Flags().StringVar(&flags.names, "names", "auto",
		"which strategies the matrix names: auto, none, rows, cols or both")
	names := cobra.FixedCompletions(slices.Sorted(maps.Keys(namesByFlag)), cobra.ShellCompDirectiveNoFileComp)
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("names", names))
	return cmd
}

func (a App) solve(cmd *cobra.Command, path string, flags solveFlags) error {
	if cmd.Flags().Changed("plot") {
		if err := plots.CheckPath(flags.plot); err != nil {
			return input.Bad(err)
		}
	}
	// Nearly all that is read is kept, so collecting garbage while the heap is small
	// only costs time. This block puts that off, and takes no memory as it is never touched.
	ballast := make([]byte, 64<<20)
	defer runtime.KeepAlive(ballast)

	file, err := a.readGame(path, flags)
	if err != nil {
		return input.Bad(err)
	}
	for _, note := range file.Notes {
		a.notef("%s", note)
	}
	if file.Matchups && len(file.Notes) > 0 {
		a.notef(`to pick a deck, use "gamebook choose", which counts a draw as half a win; ` +
			"--names both makes solve take every cell as written")
	}
	rows, cols := file.Game.Dims()
	progress := a.showProgress(fmt.Sprintf("the exact solution of a %d × %d game", rows, cols),
		"Ctrl-C stops it; shorter payoffs are quicker")
	solution, err := matrix.Solve(cmd.Context(), file.Game)
	progress.stop()
	if err != nil {
		return err
	}
	if err := a.print(report.Solution{Solved: solution, Sum: file.Sum}, flags.json); err != nil || flags.plot == "" {
		return err
	}
	figure, err := plots.SolvedMatrix(solution)
	if err != nil {
		return err
	}
	return a.savePlot(figure, flags.plot)
}

func (a App) readGame(path string, flags solveFlags) (*gamefile.File, error) {
	names, ok := namesByFlag[flags.names]
	if !ok {
		return nil, fmt.Errorf("--names is %q, but must be auto, none, rows, cols or both", flags.names)
	}
	return gamefile.ReadFile(path, gamefile.Options{
		Worksheet: flags.worksheet, Encoding: flags.encoding, Names: names, Stdin: a.Stdin, Flags: true,
	})
}
