package plan

import (
	"bytes"
	"context"
	"embed"
	"fmt"
	"io"
	"io/fs"
)

// Index lists the compiled packages that a site has.
type Index struct {
	Packages map[string]Package  // by import path
	ByName   map[string][]string // the import paths that a cell may use with no import
}

// Package is a compiled package.
type Package struct {
	Key     string // names its archive for the linker
	Imports []string
}

// ExportsKey names the package's export data, for the front end and the compiler.
func (p Package) ExportsKey() string { return p.Key + "x" }

// A Library is an index with a way to its archives.
type Library struct {
	Index
	Read func(ctx context.Context, key string) ([]byte, error)
	// Add, if not nil, tries to put a package that is missing into the index.
	Add func(ctx context.Context, path string)

	failure error // of the latest Read that failed
}

func (l *Library) find(ctx context.Context, path string) (Package, error) {
	if _, found := l.Packages[path]; !found && l.Add != nil {
		l.Add(ctx, path)
	}
	pkg, found := l.Packages[path]
	if !found {
		return pkg, fmt.Errorf("package %s was not exported with these pages, so it cannot be used in the browser", path)
	}
	return pkg, nil
}

// Archive returns a package's export data. A site has no sources, so dir is empty.
func (l *Library) Archive(ctx context.Context, path string) (archive io.ReadCloser, dir string, err error) {
	pkg, err := l.find(ctx, path)
	if err != nil {
		return nil, "", err
	}
	content, err := l.Read(ctx, pkg.ExportsKey())
	if err != nil {
		l.failure = err
	}
	return io.NopCloser(bytes.NewReader(content)), "", err
}

func (l *Library) takeFailure() (err error) {
	err, l.failure = l.failure, nil
	return err
}

// AutoImports returns the packages that need no import.
func (l *Library) AutoImports(context.Context) (map[string][]string, error) { return l.ByName, nil }

// Folder gives no files, as a site has no sources.
func (l *Library) Folder(string) fs.FS { return embed.FS{} }

// Discard does nothing, as a page cannot build an archive again.
func (l *Library) Discard(string) {}

// Unchanged returns nil, as a key names one archive for good.
func (l *Library) Unchanged(string) error { return nil }

// Closure adds to keys, by import path, a package and all below it.
func (l *Library) Closure(ctx context.Context, keys map[string]string, path string) error {
	if keys[path] != "" || path == "unsafe" {
		return nil
	}
	pkg, err := l.find(ctx, path)
	if err != nil {
		return err
	}
	keys[path] = pkg.Key
	for _, imported := range pkg.Imports {
		if err := l.Closure(ctx, keys, imported); err != nil {
			return err
		}
	}
	return nil
}
