package cmd

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/gamebook/gamebook/cmd/internal/course"
	"github.com/gamebook/gamebook/cmd/internal/input"
	"github.com/gamebook/gamebook/cmd/internal/setup/jupyter"
)

func (a App) installCommand() *cobra.Command {
	var prefix, name string
	var shared bool
	cmd := &cobra.Command{
		Use:   "install [--prefix DIR] [--name NAME] [--shared [NOTEBOOK...]]",
		Short: "Register the kernel with Jupyter and warm its build cache",
		Long: `Register the kernel, for this user or under a prefix, and warm its build cache.
The kernelspec holds a copy of this program and the place of today's Go, so
install again after either changes.

With --shared the modules and a warm cache go under the prefix too, for every
user to read, and the cells of the given notebooks (by default the tutorials)
are built ahead. That is the install for JupyterHub.`,
		Example: `  gamebook install
  gamebook install --prefix "$CONDA_PREFIX"
  gamebook install --name gophernotes
  gamebook install --prefix /opt/gamebook --shared`,
		ValidArgsFunction: completeNotebooks,
		RunE: untilInterrupted(func(ctx context.Context, args []string) error {
			dir, err := jupyter.KernelDir(prefix, name)
			switch {
			case err != nil:
				return input.Bad(err)
			case shared && prefix == "":
				return input.Bad(errors.New("--shared needs --prefix"))
			case !shared && len(args) > 0:
				return input.Badf("unexpected %q: to install there, say --prefix %s", args[0], args[0])
			}
			if prefix != "" {
				if err := input.CheckFolder(prefix); err != nil {
					return err
				}
			}
			if !shared {
				return a.setup().Install(ctx, dir, name)
			}
			notebooks, err := input.GoNotebooks(args)
			if len(args) == 0 {
				notebooks, err = course.Tutorials(a.Shipped)
			}
			if err != nil {
				return err
			}
			return a.setup().InstallShared(ctx, prefix, dir, name, notebooks)
		}),
	}
	cmd.Flags().StringVar(&prefix, "prefix", "", "install in `DIR`/share/jupyter, not for this user alone")
	cmd.Flags().StringVar(&name, "name", jupyter.DefaultKernel, "the `NAME` by which notebooks ask for the kernel")
	cmd.Flags().BoolVar(&shared, "shared", false, "put the modules and a warm cache under the prefix, for all users")
	_ = cmd.MarkFlagDirname("prefix") // fails only for an unknown flag
	return cmd
}
