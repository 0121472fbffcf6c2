package build

import (
	"io/fs"
	"slices"
)

// A Catalogue tells the export for browsers what this package would offer cells, so
// that both hosts offer the same.
type Catalogue struct {
	sources *sources
	public  []string
}

// ReadCatalogue reads the part of module that cells import, and the packages in the
// folders extra, which cells do not.
func ReadCatalogue(module fs.FS, extra ...string) (Catalogue, error) {
	forCells, err := readSources(module)
	if err != nil {
		return Catalogue{}, err
	}
	all, err := readSources(module, extra...)
	return Catalogue{all, forCells.publicPackages()}, err
}

// Extract writes the sources into dir.
func (c Catalogue) Extract(dir string) error { return c.sources.extract(dir) }

// Common returns the packages that are built ahead.
func (c Catalogue) Common() []string { return slices.Concat(commonStd, c.public, gonumPackages) }

// AutoImports is [Builder.AutoImports], given what "go list std" prints.
func (c Catalogue) AutoImports(std []string) map[string][]string {
	return byName(c.public, slices.DeleteFunc(std, func(p string) bool { return !isPublic(p) }))
}

// CommonStd returns those of them that are in the standard library.
func (Catalogue) CommonStd() []string { return slices.Clone(commonStd) }
