// Package cmd is gamebook's command line: one command a file.
package cmd

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/gamebook/gamebook/cmd/internal/input"
	"github.com/gamebook/gamebook/cmd/internal/setup"
	"github.com/gamebook/gamebook/kernel"
	"github.com/gamebook/gamebook/plots/traceplot"
)

// Exit statuses.
const (
	exitOK       = 0
	exitFailure  = 1
	exitBadInput = 2
)

// App is the command line with everything that it takes from outside.
type App struct {
	Sources fs.FS // the module's go.mod, go.sum, lib, plots and kernel
	Shipped fs.FS // environment.yml and the notebooks folder
	Stdin   io.Reader
	Stdout  io.Writer // results
	Stderr  io.Writer // progress, notes and errors

	language language // of the course
}

// Run carries out one command line and returns its exit status.
func (a App) Run(ctx context.Context, args []string) int {
	root := a.rootCommand()
	root.SetArgs(args)
	root.SetIn(a.Stdin)
	root.SetOut(a.Stdout)
	root.SetErr(a.Stderr)

	// Whatever cobra rejects before a command's own code starts is bad usage.
	started := false
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		err := errors.Join(cmd.ValidateRequiredFlags(), cmd.ValidateFlagGroups())
		started = err == nil
		return err
	}

	cmd, err := root.ExecuteContextC(ctx)
	if err == nil {
		return exitOK
	}
	fmt.Fprintf(a.Stderr, "%s: %v\n", cmd.CommandPath(), err)
	if !started {
		fmt.Fprintf(a.Stderr, "See %q.\n", cmd.CommandPath()+" --help")
		return exitBadInput
	}
	if input.IsBad(err) {
		return exitBadInput
	}
	return exitFailure
}

func (a App) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:           "gamebook",
		Short:         "Go notebooks that teach optimal play",
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.AddCommand(a.labCommand(), a.installCommand(), a.initCommand(), a.doctorCommand())
	root.AddCommand(a.runCommand(), a.handoutCommand(), a.gradeCommand())
	root.AddCommand(a.exportCommand(), a.serveCommand(), a.kernelCommand(), a.prebuildCommand())
	root.AddCommand(a.splitCommand(), a.tablesCommand())
	root.AddCommand(a.solveCommand(), a.chooseCommand())
	root.AddCommand(append(a.sandboxCommands(), a.gradescopeCommand())...)
	return root
}

// interruptible turns the first Ctrl-C into a cancelled context, so that workers
// and temporary files are cleared away. A second one ends the program.
func interruptible(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}

// untilInterrupted makes a command that is [interruptible] from start to end.
func untilInterrupted(run func(ctx context.Context, args []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		ctx, stop := interruptible(cmd.Context())
		defer stop()
		return run(ctx, args)
	}
}

// setup has a kernel that draws %%trace in its own process, so that a traced cell links no plots.
func (a App) setup() setup.Setup {
	return setup.Setup{Kernel: kernel.Config{Sources: a.Sources, DrawTrace: traceplot.Draw}, Shipped: a.Shipped, Log: a.Stderr}
}
