package cmd

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/gamebook/gamebook/cmd/internal/course/grade"
	"github.com/gamebook/gamebook/cmd/internal/course/sandbox"
)

func (a App) gradeCommand() *cobra.Command {
	j := grade.Job{Setup: a.setup(), Out: a.Stdout}
	cmd := &cobra.Command{
		Use:   "grade SOURCE SUBMISSION... [-o FILE]",
		Short: "Grade students' notebooks, without Python",
		Long: `Run each student's answers under the checks of SOURCE, on fresh inputs, and write
the grades as CSV. A submission is a notebook, a folder or a zip; a folder or a
zip may hold a whole class. An answer that is right but too slow gets half marks.

Each submission is confined to a folder of its own, with a copy of the folder
"data" beside SOURCE and no network. That needs Linux 6.12 or later.`,
		Example: `  gamebook grade teacher/exercises/dp.ipynb submitted -o grades.csv
  gamebook grade hw3.ipynb submissions.zip --roster export.csv -o import.csv`,
		Args: cobra.MinimumNArgs(2),
	}
	flags := cmd.Flags()
	cmd.RunE = untilInterrupted(func(ctx context.Context, args []string) error {
		if !flags.Changed("seed") {
			j.Seed = uint64(rand.Uint32())
		}
		return j.Grade(ctx, args[0], args[1:])
	})
	flags.StringVarP(&j.Output, "output", "o", "", "write the grades to `FILE`, not to standard output")
	flags.StringVar(&j.Feedback, "feedback", "", "write a page for each student in `DIR` (default: beside the grades)")
	flags.StringVar(&j.Roster, "roster", "", "write the grades for Canvas or Moodle, to the class list in `FILE`")
	flags.StringVar(&j.Column, "column", "", "put them in the roster's column `NAME`")
	flags.StringVar(&j.Results, "results", "", "write one student's marks to `FILE`, as Gradescope's results.json")
	flags.Uint64Var(&j.Seed, "seed", 0, "repeat the inputs of the run that reported seed `N`")
	flags.StringVar(&j.Encoding, "encoding", "", "read names in zips, and the roster, as `NAME`, such as gbk")
	addLimitFlags(flags, &j)
	return cmd
}

// addLimitFlags adds the flags that an autograder for Gradescope passes on.
func addLimitFlags(flags *pflag.FlagSet, j *grade.Job) {
	flags.DurationVar(&j.Timeout, "timeout", time.Minute, "stop a cell that computes or waits for longer than `D`")
	flags.Uint32Var(&j.MemoryMB, "memory", 2048, "stop a submission that takes more than `MB` megabytes")
	flags.BoolVar(&j.Unconfined, "unconfined", false, "let students' code use your files and the network")
}

// sandboxCommands are the processes that grade starts for each submission.
func (a App) sandboxCommands() []*cobra.Command {
	return []*cobra.Command{{
		Use: sandbox.ConfineCommand + " POLICY PROGRAM [ARG...]", Hidden: true, Args: cobra.MinimumNArgs(2),
		DisableFlagParsing: true,
		RunE:               func(_ *cobra.Command, args []string) error { return sandbox.Launch(args[0], args[1:]) },
	}, {
		Use: sandbox.KernelCommand, Hidden: true, Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return sandbox.Serve(cmd.Context(), a.setup().Kernel, a.Stdin, a.Stdout)
		},
	}}
}
