package build

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gamebook/gamebook/kernel/internal/cache"
)

// sources is the part of gamebook's module that cells can import.
type sources struct {
	files map[string][]byte
	goMod []byte
	key   cache.Key
}

// importable lists its roots. Notebooks and the rest of the kernel are left out,
// so that changing them rebuilds nothing.
var importable = []string{
	"go.mod", "go.sum", "lib", "plots",
	"kernel/display", "kernel/internal/protocol", "kernel/internal/rt", "kernel/internal/worker",
}

func readSources(module fs.FS) (*sources, error) {
	if module == nil {
		return nil, errors.New("the kernel was given no sources")
	}
	s := &sources{files: map[string][]byte{}}
	for _, root := range importable {
		err := fs.WalkDir(module, root, func(name string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil:
			case entry.Name() == "testdata":
				return fs.SkipDir
			case !entry.IsDir() && !strings.HasSuffix(name, "_test.go"):
				s.files[name], err = fs.ReadFile(module, name)
			}
			return err
		})
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, fmt.Errorf("cannot read gamebook's sources: %w", err)
		}
	}
	if s.goMod = s.files["go.mod"]; s.goMod == nil {
		return nil, errors.New("gamebook's sources have no go.mod")
	}
	var parts []string
	for _, name := range slices.Sorted(maps.Keys(s.files)) {
		parts = append(parts, name, string(s.files[name]))
	}
	s.key = cache.KeyOf(parts...)
	return s, nil
}

// publicPackages returns the import paths that a notebook may use.
func (s *sources) publicPackages() []string {
	var paths []string
	for name := range s.files {
		if strings.HasSuffix(name, ".go") && isPublic(path.Dir(name)) {
			paths = append(paths, Module+"/"+path.Dir(name))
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
