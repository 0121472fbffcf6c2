package cmd

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/gamebook/gamebook/cmd/internal/course"
)

func (a App) handoutCommand() *cobra.Command {
	var output string
	var force bool
	cmd := &cobra.Command{
		Use:   "handout SOURCE [-o FILE]",
		Short: "Write the student's copy of an exercise",
		Long: `Write an exercise in nbgrader's format without its solutions, hidden tests and
outputs. Each region from // BEGIN SOLUTION to // END SOLUTION becomes

	// YOUR CODE HERE
	panic("not written yet")

Where a check's Oracle is hidden, the exercise is run, and the copy gets some of
the oracle's answers in its place.`,
		Example:           "  gamebook handout notebooks/exercises/dp.ipynb -o dp.ipynb",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: completeNotebooks,
		RunE: untilInterrupted(func(ctx context.Context, args []string) error {
			data, err := course.Handout(ctx, a.setup(), args[0])
			if err != nil {
				return err
			}
			if output == "" {
				_, err := a.Stdout.Write(data)
				return err
			}
			return course.SaveHandout(data, args[0], output, force)
		}),
	}
	cmd.Flags().StringVarP(&output, "output", "o", "", "write to `FILE`, not to standard output")
	cmd.Flags().BoolVar(&force, "force", false, "replace FILE if it exists")
	return cmd
}
