package cmd

import (
	"context"
	"fmt"
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/mod/modfile"

	"github.com/gamebook/gamebook/cmd/internal/course"
)

func (a App) labCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "lab [DIR] [-- JUPYTER_FLAGS]",
		Short: "Set up what is missing and open the notebooks in JupyterLab",
		Long: `Open JupyterLab on DIR, writing the course there, with blanks, if it is missing
or empty. DIR is by default "course" in gamebook's checkout, and "notebooks"
anywhere else. Jupyter is taken from PATH, or else installed in gamebook's cache.
The kernel is registered, and its build cache warms while the page opens.

Jupyter listens on loopback and asks for its token. Flags after -- go to it.`,
		Example: `  gamebook lab
  gamebook lab my-course -- --no-browser --port 9000`,
		DisableFlagsInUseLine: true,
		Args: func(cmd *cobra.Command, args []string) error {
			own, _ := splitAtDash(cmd, args)
			return cobra.MaximumNArgs(1)(cmd, own)
		},
		ValidArgsFunction: completeFolders,
	}
	cmd.RunE = untilInterrupted(func(ctx context.Context, args []string) error {
		own, flags := splitAtDash(cmd, args)
		dir := a.defaultLabDir()
		if len(own) == 1 {
			dir = own[0]
		}
		return course.OpenLab(ctx, a.setup(), a.language.String(), dir, flags)
	})
	a.language.addFlag(cmd)
	cmd.SetFlagErrorFunc(func(_ *cobra.Command, err error) error {
		return fmt.Errorf(`%w (Jupyter's flags go after --, as in "lab -- --no-browser")`, err)
	})
	return cmd
}

func splitAtDash(cmd *cobra.Command, args []string) (before, after []string) {
	if dash := cmd.ArgsLenAtDash(); dash >= 0 {
		return args[:dash], args[dash:]
	}
	return args, nil
}

// copyDir holds the reader's copy in a checkout, whose own notebooks are tracked and have
// their solutions. Git ignores it.
const copyDir = "course"

// defaultLabDir is the same on every run, so that a reader comes back to their work.
func (a App) defaultLabDir() string {
	switch {
	case !a.language.isEnglish():
		return "notebooks-" + a.language.String()
	case inCheckout():
		return copyDir
	}
	return "notebooks"
}

// inCheckout reports whether the working folder holds gamebook's own source.
func inCheckout() bool {
	goMod, _ := os.ReadFile("go.mod") // nothing, if there is none
	return modfile.ModulePath(goMod) == "github.com/gamebook/gamebook"
}
