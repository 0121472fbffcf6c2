package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"time"

	"github.com/spf13/cobra"

	"github.com/gamebook/gamebook/internal/notebook"
	"github.com/gamebook/gamebook/kernel"
)

// prebuildCommand is a process of its own because lab turns into Jupyter, and
// because priority belongs to a process.
func (a App) prebuildCommand() *cobra.Command {
	var parent int
	cmd := &cobra.Command{
		Use:    "prebuild [NOTEBOOK...]",
		Short:  "Build notebooks' cells into the cache; lab starts this",
		Hidden: true,
		RunE: func(cmd *cobra.Command, args []string) error {
			notebooks, err := a.notebooksToBuild(args)
			if err != nil {
				return err
			}
			ctx, stop := interruptible(cmd.Context())
			defer stop()
			if parent != 0 {
				go func() {
					for os.Getppid() == parent {
						time.Sleep(200 * time.Millisecond)
					}
					stop()
				}()
			}
			return a.buildAhead(ctx, notebooks)
		},
	}
	cmd.Flags().IntVar(&parent, "parent", 0, "stop when this process is no longer the parent")
	return cmd
}

// startPrebuild builds the tutorials' cells with the time that the machine has to spare.
func startPrebuild(program, dir string) error {
	cmd := exec.Command("nice", "-n", "19", program, "prebuild", "--parent", fmt.Sprint(os.Getpid()))
	cmd.Dir = dir
	return cmd.Start()
}

// notebooksToBuild reads the notebooks at paths or, given none, the tutorials.
func (a App) notebooksToBuild(paths []string) ([]*notebook.Notebook, error) {
	if len(paths) == 0 {
		c, err := a.solvedCourse()
		if err != nil {
			return nil, err
		}
		return c.tutorials()
	}
	files, err := findNotebooks(paths)
	if err != nil {
		return nil, err
	}
	notebooks := make([]*notebook.Notebook, len(files))
	for i, file := range files {
		if notebooks[i], err = readGoNotebook(file); err != nil {
			return nil, err
		}
	}
	return notebooks, nil
}

func (a App) buildAhead(ctx context.Context, notebooks []*notebook.Notebook) error {
	for i, nb := range notebooks {
		cells := nb.Program()
		fmt.Fprintf(a.Stderr, "Building %d of %d: %s (%s)\n", i+1, len(notebooks), cmp.Or(nb.Title(), "untitled"), counted(len(cells), "cell"))
		session, err := kernel.Start(kernel.Config{Sources: a.Sources})
		if err != nil {
			return err
		}
		session.Prepare(ctx, cells)
		if err := cmp.Or(session.Close(), context.Cause(ctx)); err != nil {
			return err
		}
	}
	return nil
}
