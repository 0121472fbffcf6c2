package cmd

import (
	"github.com/spf13/cobra"

	"github.com/gamebook/gamebook/cmd/internal/course"
)

func (a App) initCommand() *cobra.Command {
	var solutions, trust bool
	cmd := &cobra.Command{
		Use:   "init DIR",
		Short: "Write the notebooks into a folder",
		Long: `Write the tutorials, their data and the exercises into DIR, making it if need be.
A file that is already there is never overwritten.`,
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: completeFolders,
		RunE: func(cmd *cobra.Command, args []string) error {
			dir, load := args[0], course.WithBlanks
			if solutions {
				load = course.Solved
			}
			c, err := load(a.Shipped, a.language.String())
			if err != nil {
				return err
			}
			if err := c.Write(dir, a.Stderr); err != nil || !trust {
				return err
			}
			j, err := a.setup().FindJupyter(cmd.Context(), "trust")
			if err != nil {
				return err
			}
			return c.Trust(cmd.Context(), j, dir)
		},
	}
	cmd.Flags().BoolVar(&solutions, "solutions", false, "keep the exercises' solutions, for a teacher")
	cmd.Flags().BoolVar(&trust, "trust", false, "have Jupyter trust the notebooks, so that stored steppers move")
	a.language.addFlag(cmd)
	return cmd
}

func completeFolders(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
	return nil, cobra.ShellCompDirectiveFilterDirs
}

var completeNotebooks = cobra.FixedCompletions([]cobra.Completion{"ipynb"}, cobra.ShellCompDirectiveFilterFileExt)
