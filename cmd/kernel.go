package cmd

import (
	"github.com/spf13/cobra"

	"github.com/gamebook/gamebook/kernel"
)

func (a App) kernelCommand() *cobra.Command {
	return &cobra.Command{
		Use:    "kernel CONNECTION_FILE",
		Short:  "Serve one notebook; Jupyter starts this",
		Hidden: true,
		// "jupyter console" and "jupyter run" append their own arguments.
		Args:               cobra.MinimumNArgs(1),
		FParseErrWhitelist: cobra.FParseErrWhitelist{UnknownFlags: true},
		RunE: func(cmd *cobra.Command, args []string) error {
			return kernel.Serve(cmd.Context(), a.setup().Kernel, args[0])
		},
	}
}
