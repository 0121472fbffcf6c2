package cmd

import (
	"github.com/spf13/cobra"

	"github.com/gamebook/gamebook/cmd/internal/course/batch"
)

func (a App) runCommand() *cobra.Command {
	j := batch.Job{Setup: a.setup(), Out: a.Stdout}
	cmd := &cobra.Command{
		Use:   "run NOTEBOOK|DIR... [-o FILE] [-p NAME=VALUE]... [--check] [--keep-going] [--timeout D]",
		Short: "Execute notebooks, without Python",
		Long: `Execute each notebook from top to bottom, in a new kernel and in the notebook's
own folder. A folder stands for all the notebooks under it.

One notebook with no flags prints what its cells show. Otherwise each notebook
gets one line, and failed cells are described on standard error. No file changes
except the one named by -o.`,
		Example: `  gamebook run lesson.ipynb -o lesson.ipynb
  gamebook run 05-four-plus-zero.ipynb -p m1=0.9
  gamebook run --check notebooks
  gamebook run --keep-going --timeout 30s submissions`,
		Args:              cobra.MinimumNArgs(1),
		ValidArgsFunction: completeNotebooks,
		RunE:              untilInterrupted(j.Run),
	}
	cmd.Flags().StringVarP(&j.Output, "output", "o", "", "save the executed notebook as `FILE`")
	cmd.Flags().StringArrayVarP(&j.Parameters, "parameter", "p", nil,
		"replace a value in the cell tagged \"parameters\", as `NAME=VALUE`")
	cmd.Flags().BoolVar(&j.Check, "check", false, "fail where an output differs from the stored one")
	cmd.Flags().BoolVarP(&j.KeepGoing, "keep-going", "k", false, "go on after a cell or a notebook fails")
	cmd.Flags().DurationVar(&j.Timeout, "timeout", 0, "interrupt a cell that runs for longer than `D`, such as 30s")
	return cmd
}
