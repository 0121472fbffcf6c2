package cmd

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/gamebook/gamebook/cmd/internal/input"
	"github.com/gamebook/gamebook/cmd/internal/setup/jupyter"
)

func (a App) doctorCommand() *cobra.Command {
	var name string
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Say what is missing and how to fix it",
		Long:  "Look for Go, a C compiler, Jupyter and an up-to-date kernelspec, then run a cell.",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			userDir, err := jupyter.KernelDir("", name)
			if err != nil {
				return input.Bad(err)
			}
			return a.setup().Doctor(cmd.Context(), a.Stdout, strings.ToLower(name), userDir)
		},
	}
	cmd.Flags().StringVar(&name, "name", jupyter.DefaultKernel, "the `NAME` of the kernel to examine")
	return cmd
}
