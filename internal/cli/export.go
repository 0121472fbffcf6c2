package cli

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gamebook/gamebook/internal/notebook"
)

func (a App) exportCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "export DIR",
		Short: "Write the course as linked HTML pages",
		Long: `Write each notebook, with its stored outputs, as a page in DIR, through nbconvert.
index.html lists them. The exercises are written without their solutions.`,
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: completeFolders,
		RunE: func(cmd *cobra.Command, args []string) error {
			return a.export(cmd.Context(), args[0])
		},
	}
}

func (a App) export(ctx context.Context, dir string) error {
	if err := checkFolder(dir); err != nil {
		return err
	}
	j, err := a.findJupyter(ctx, "nbconvert")
	if err != nil {
		return err
	}
	c, err := a.studentCourse()
	if err != nil {
		return err
	}
	pages, data, err := webPages(c)
	if err != nil {
		return err
	}
	work, err := os.MkdirTemp("", "gamebook-export-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(work) //nolint:errcheck // a temporary folder
	if _, _, err := pages.write(work); err != nil {
		return err
	}

	fmt.Fprintf(a.Stderr, "Converting %s\n", counted(len(pages), "page"))
	args := []string{"--to", "html"}
	for _, page := range pages {
		args = append(args, page.pathIn(work))
	}
	if _, err := j.Output(ctx, "nbconvert", args...); err != nil {
		return err
	}
	for _, page := range pages {
		page.name = strings.TrimSuffix(page.name, ".ipynb") + ".html"
		html, err := os.ReadFile(page.pathIn(work))
		if err != nil {
			return err
		}
		if err := writeWithFolder(page.pathIn(dir), notebookLink.ReplaceAll(html, []byte(`$1.html$2`))); err != nil {
			return err
		}
	}
	if _, _, err := data.write(dir); err != nil {
		return err
	}
	fmt.Fprintln(a.Stdout, filepath.Join(dir, "index.html"))
	return nil
}

// notebookLink matches a relative link to a notebook.
var notebookLink = regexp.MustCompile(`(href="[^":]+)\.ipynb((?:#[^"]*)?")`)

// webPages splits the course into notebooks and other files. It titles each
// notebook, links it to the contents, and adds the contents as a notebook too.
func webPages(c course) (pages, others course, err error) {
	var contents bytes.Buffer
	contents.WriteString("# gamebook\n\nGo notebooks that teach optimal play.\n\n")
	add := func(name, title string, nb *notebook.Notebook) error {
		nb.SetTitle(title)
		data, err := nb.Marshal()
		pages = append(pages, courseFile{name, data})
		return err
	}
	for _, f := range c {
		if !f.isNotebook() {
			others = append(others, f)
			continue
		}
		nb, err := f.parse()
		if err != nil {
			return nil, nil, err
		}
		title := cmp.Or(nb.Title(), f.name)
		fmt.Fprintf(&contents, "- [%s](%s)\n", title, f.name)
		home := "[Contents](" + strings.Repeat("../", strings.Count(f.name, "/")) + "index.html)"
		nb.Cells = append([]notebook.Cell{{Type: notebook.Markdown, ID: "contents-link", Source: home}}, nb.Cells...)
		if err := add(f.name, title, nb); err != nil {
			return nil, nil, err
		}
	}
	index := &notebook.Notebook{
		Minor:    5,
		Metadata: notebook.Object{},
		Cells:    []notebook.Cell{{Type: notebook.Markdown, ID: "contents", Source: contents.String()}},
	}
	err = add("index.ipynb", "gamebook", index)
	return pages, others, err
}
