package cmd

import (
	"github.com/spf13/cobra"

	"github.com/gamebook/gamebook/cmd/internal/course/grade"
)

func (a App) gradescopeCommand() *cobra.Command {
	j := grade.Job{Setup: a.setup()}
	var program string
	var force bool
	cmd := &cobra.Command{
		Use:   "gradescope SOURCE [-o FILE]",
		Short: "Make an autograder zip for Gradescope",
		Long: `Write the zip that Gradescope builds an autograder from. It holds SOURCE with its
solutions, its data folder, this program, and scripts that run "gamebook grade".`,
		Example:           "  gamebook gradescope hw3.ipynb -o autograder.zip",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: completeNotebooks,
		RunE:              func(_ *cobra.Command, args []string) error { return j.Gradescope(args[0], program, force) },
	}
	cmd.Flags().StringVarP(&j.Output, "output", "o", "autograder.zip", "write to `FILE`")
	cmd.Flags().BoolVar(&force, "force", false, "replace FILE if it exists")
	cmd.Flags().StringVar(&program, "program", "", "put in the Linux amd64 gamebook at `PATH`, not this one")
	addLimitFlags(cmd.Flags(), &j)
	return cmd
}
