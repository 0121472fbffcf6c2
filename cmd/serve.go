package cmd

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"

	"github.com/pkg/browser"
	"github.com/spf13/cobra"

	"github.com/gamebook/gamebook/cmd/internal/course/export"
	"github.com/gamebook/gamebook/cmd/internal/course/live"
	"github.com/gamebook/gamebook/cmd/internal/course/site"
	"github.com/gamebook/gamebook/cmd/internal/input"
	"github.com/gamebook/gamebook/kernel"
)

// defaultPort is fixed because a browser keeps a reader's work by the address, port included.
const defaultPort = 8642

func (a App) serveCommand() *cobra.Command {
	var port uint16
	var noBrowser bool
	cmd := &cobra.Command{
		Use:   "serve [DIR]",
		Short: "Open the course, or exported pages, in a browser; needs only Go",
		Long: `Serve on 127.0.0.1 a folder that "gamebook export --live" wrote. With no DIR, build
the course and open it. Cells run in the browser, and work is saved there.`,
		Example: `  gamebook serve
  gamebook serve site`,
		Args: cobra.MaximumNArgs(1),
		RunE: untilInterrupted(func(ctx context.Context, args []string) error {
			return a.serve(ctx, args, port, len(args) == 0 && !noBrowser)
		}),
	}
	cmd.Flags().Uint16Var(&port, "port", defaultPort, "listen on port `N`; the browser keeps work for each port apart")
	cmd.Flags().BoolVar(&noBrowser, "no-browser", false, "only print the address")
	a.language.addFlag(cmd)
	return cmd
}

func (a App) serve(ctx context.Context, args []string, port uint16, opensBrowser bool) error {
	listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", port))
	if err != nil {
		return fmt.Errorf("%w. If gamebook is serving there already, use that or stop it. Otherwise choose a --port", err)
	}
	defer listener.Close() //nolint:errcheck // the server has closed it, unless there was an error
	dir, err := a.folderToServe(ctx, args)
	if err != nil {
		return err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return input.Bad(err)
	}
	defer root.Close() //nolint:errcheck // only read
	if _, err := root.Stat(site.IndexFile); err != nil {
		return input.Badf(`%s has no %s: make it with "gamebook export %[1]s --live"`, dir, site.IndexFile)
	}

	address := "http://" + listener.Addr().String() + "/"
	fmt.Fprintln(a.Stdout, address)
	fmt.Fprintln(a.Stderr, "Open that address in a browser. Ctrl-C stops serving.")
	if opensBrowser {
		browser.Stdout, browser.Stderr = a.Stderr, a.Stderr
		go browser.OpenURL(address) //nolint:errcheck // the address has been printed
	}
	server := &http.Server{Handler: live.Handler(root.FS())}
	context.AfterFunc(ctx, func() { _ = server.Close() })
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// folderToServe builds the course unless a folder is named.
func (a App) folderToServe(ctx context.Context, args []string) (dir string, err error) {
	if len(args) > 0 {
		return args[0], nil
	}
	cache, err := kernel.CacheDir()
	if err != nil {
		return "", err
	}
	dir = filepath.Join(cache, "site-"+a.language.String())
	if err := os.RemoveAll(dir); err != nil {
		return "", err
	}
	fmt.Fprintln(a.Stderr, "Building the course. The first time, this takes a few minutes.")
	return dir, export.Job{Setup: a.setup(), Language: a.language.String(), Live: true}.Write(ctx, dir, nil)
}
