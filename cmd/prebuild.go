package cmd

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/gamebook/gamebook/cmd/internal/course"
)

// prebuildCommand is a process of its own because lab turns into Jupyter, and
// because priority belongs to a process.
func (a App) prebuildCommand() *cobra.Command {
	var parent int
	var cells bool
	cmd := &cobra.Command{
		Use:    "prebuild",
		Short:  "Warm the cache and build the tutorials' cells into it; lab starts this",
		Hidden: true,
		RunE: untilInterrupted(func(ctx context.Context, _ []string) error {
			notebooks, err := course.Tutorials(a.Shipped)
			if err != nil {
				return err
			}
			if !cells {
				notebooks = nil
			}
			return a.setup().Prebuild(ctx, parent, notebooks)
		}),
	}
	cmd.Flags().IntVar(&parent, "parent", 0, "stop when this process is no longer the parent")
	cmd.Flags().BoolVar(&cells, "cells", true, "build the cells too")
	return cmd
}
