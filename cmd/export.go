package cmd

import (
	"context"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/gamebook/gamebook/cmd/internal/course/export"
	"github.com/gamebook/gamebook/cmd/internal/course/site"
)

func (a App) exportCommand() *cobra.Command {
	j := export.Job{Setup: a.setup()}
	cmd := &cobra.Command{
		Use:   "export DIR [NOTEBOOK...]",
		Short: "Write notebooks as web pages, slides or PDF",
		Long: `Write each notebook, with its stored outputs, as a page in DIR. index.html lists
them. With no NOTEBOOK it writes the course. Exercises lose their solutions.
The pages load nothing from the web, and replace only what export wrote before.`,
		Example: `  gamebook export site
  gamebook export site homework.ipynb --live
  gamebook export site my-lessons --execute --slides --pdf`,
		Args: cobra.MinimumNArgs(1),
		RunE: untilInterrupted(func(ctx context.Context, args []string) error {
			j.Language = a.language.String()
			if err := j.Write(ctx, args[0], args[1:]); err != nil {
				return err
			}
			fmt.Fprintln(a.Stdout, filepath.Join(args[0], site.IndexFile))
			return nil
		}),
	}
	cmd.Flags().BoolVar(&j.Slides, "slides", false, "also write each notebook as slides, split at its headings")
	cmd.Flags().BoolVar(&j.PDF, "pdf", false, "also write each notebook as a PDF; needs Chromium")
	cmd.Flags().BoolVar(&j.Execute, "execute", false, "run each notebook first, for new outputs and sliders that move")
	cmd.Flags().BoolVar(&j.Live, "live", false, "make pages whose cells can be edited and run in the browser")
	a.language.addFlag(cmd)
	return cmd
}
