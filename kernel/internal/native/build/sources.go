package build

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/gamebook/gamebook/kernel/internal/front/gen"
	"github.com/gamebook/gamebook/kernel/internal/native/cache"
)

// sources is the part of gamebook's module that cells can import.
type sources struct {
	files map[string][]byte
	key   cache.Key
}

// roots are what cells and the worker are built from, along with the libraries, and
// whichever of gamebook's packages they import. Notebooks and the rest of the kernel
// are left out, so that changing them rebuilds nothing.
var roots = []string{
	"go.mod", "go.sum", "kernel/display", "kernel/widget",
	"kernel/internal/rt", "kernel/internal/testrun", "kernel/internal/trace/tracer", "kernel/internal/worker",
}

// ownImport finds an import of one of gamebook's packages, as gofmt lays it out.
var ownImport = regexp.MustCompile(`"` + regexp.QuoteMeta(gen.Module) + `/([\w/]+)"\r?\n`)

// readSources also takes the packages in the folders extra.
func readSources(module fs.FS, extra ...string) (*sources, error) {
	s := &sources{files: map[string][]byte{}}
	queue := slices.Concat(roots, extra)
	libraries, _ := fs.Glob(module, "*/"+hintsFile) // the pattern is valid
	for _, hints := range libraries {
		queue = append(queue, path.Dir(hints))
	}
	for i := 0; i < len(queue); i++ {
		imported, err := s.add(module, queue[i])
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, fmt.Errorf("cannot read gamebook's sources: %w", err)
		}
		for _, dir := range imported {
			if !slices.ContainsFunc(queue, func(root string) bool { return strings.HasPrefix(dir+"/", root+"/") }) {
				queue = append(queue, dir)
			}
		}
	}
	if s.files["go.mod"] == nil {
		return nil, errors.New("gamebook's sources have no go.mod")
	}
	var parts []string
	for _, name := range slices.Sorted(maps.Keys(s.files)) {
		parts = append(parts, name, string(s.files[name]))
	}
	s.key = cache.KeyOf(parts...)
	return s, nil
}

// add reads all under root but its tests, and returns the folders that it imports.
func (s *sources) add(module fs.FS, root string) (imported []string, err error) {
	err = fs.WalkDir(module, root, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.Name() == "testdata":
			return fs.SkipDir
		case entry.IsDir() || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		s.files[name], err = fs.ReadFile(module, name)
		for _, match := range ownImport.FindAllSubmatch(s.files[name], -1) {
			imported = append(imported, string(match[1]))
		}
		return err
	})
	return imported, err
}

// publicPackages returns the import paths that a notebook may use.
func (s *sources) publicPackages() []string {
	var paths []string
	for name := range s.files {
		if strings.HasSuffix(name, ".go") && isPublic(path.Dir(name)) {
			paths = append(paths, gen.Module+"/"+path.Dir(name))
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

func isPublic(importPath string) bool {
	return !slices.ContainsFunc(strings.Split(importPath, "/"), func(element string) bool {
		return element == "internal" || element == "vendor"
	})
}

// extract writes into dir whichever files are missing or wrong there.
func (s *sources) extract(dir string) error {
	for name, content := range s.files {
		file := filepath.Join(dir, filepath.FromSlash(name))
		if present, err := os.ReadFile(file); err == nil && slices.Equal(present, content) {
			continue
		}
		if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(file, content, 0o644); err != nil {
			return err
		}
	}
	return nil
}
