package input

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gamebook/gamebook/internal/notebook"
)

// GoNotebook reads a notebook, and refuses one in another language.
func GoNotebook(file string) (*notebook.Notebook, error) {
	nb, err := notebook.ReadFile(file)
	if err != nil {
		return nil, Bad(err)
	}
	if language := nb.Language(); language != "" && language != "go" {
		return nil, Badf("%s: a notebook in %s, not Go: change its kernel in Jupyter", file, language)
	}
	return nb, nil
}

// FindNotebooks replaces each folder by the notebooks under it. Hidden names are
// passed over: they are Jupyter's checkpoints and what macOS adds to archives.
func FindNotebooks(paths []string) ([]string, error) {
	var files []string
	for _, root := range paths {
		info, err := os.Stat(root)
		if err != nil {
			return nil, Bad(err)
		}
		if !info.IsDir() {
			files = append(files, root)
			continue
		}
		before := len(files)
		err = fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
			if err != nil {
				return fmt.Errorf("%s: %w", root, err)
			}
			hidden := name != "." && strings.HasPrefix(entry.Name(), ".")
			if hidden && entry.IsDir() {
				return fs.SkipDir
			}
			if !hidden && !entry.IsDir() && strings.EqualFold(filepath.Ext(name), ".ipynb") {
				files = append(files, filepath.Join(root, name))
			}
			return nil
		})
		if err != nil {
			return nil, Bad(err)
		}
		if len(files) == before {
			return nil, Badf("%s holds no .ipynb file", root)
		}
	}
	return files, nil
}

// GoNotebooks reads all that [FindNotebooks] finds.
func GoNotebooks(paths []string) ([]*notebook.Notebook, error) {
	files, err := FindNotebooks(paths)
	notebooks := make([]*notebook.Notebook, len(files))
	for i := 0; i < len(files) && err == nil; i++ {
		notebooks[i], err = GoNotebook(files[i])
	}
	return notebooks, err
}
