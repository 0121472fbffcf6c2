package setup

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/gamebook/gamebook/cmd/internal/setup/jupyter"
	"github.com/gamebook/gamebook/internal/notebook"
	"github.com/gamebook/gamebook/internal/toolchain"
)

// sharedCacheMB is room enough that building one notebook ahead evicts no other.
const sharedCacheMB = "16384"

// InstallShared makes an install that other users only read: each has a private
// cache for new cells, and finds the rest here.
func (s Setup) InstallShared(ctx context.Context, prefix, kernelDir, name string, notebooks []*notebook.Notebook) error {
	tools, err := toolchain.Find(ctx)
	if err != nil {
		return err
	}
	if prefix, err = filepath.Abs(prefix); err != nil {
		return err
	}
	root := sharedRoot(prefix)
	cache, modules := filepath.Join(root, "cache"), filepath.Join(root, "modules")

	if err := useModuleCache(ctx, modules); err != nil {
		return err
	}
	if err := errors.Join(os.Setenv("GAMEBOOK_CACHE", cache), os.Unsetenv("GAMEBOOK_SHARED_CACHE")); err != nil {
		return err
	}
	if os.Getenv("GAMEBOOK_CACHE_MB") == "" {
		if err := os.Setenv("GAMEBOOK_CACHE_MB", sharedCacheMB); err != nil {
			return err
		}
	}
	if err := s.Warm(ctx); err != nil {
		return err
	}
	standard, err := standardImports(ctx, tools)
	if err != nil {
		return err
	}
	if err := s.buildAhead(ctx, append(notebooks, standard)); err != nil {
		return err
	}

	spec := jupyter.NewSpec(name, tools)
	for _, private := range []string{"GAMEBOOK_CACHE", "GOCACHE", "GOPATH"} {
		delete(spec.Env, private)
	}
	spec.Setenv("GAMEBOOK_SHARED_CACHE", cache)
	spec.Setenv("GOPROXY", "off") // the module cache is read-only: fail at once
	if _, err := s.register(spec, kernelDir); err != nil {
		return err
	}
	if err := errors.Join(openToAll(root), openToAll(kernelDir)); err != nil {
		return err
	}
	for _, needed := range []string{root, kernelDir, tools.Go, tools.CC} {
		if closed := closedToOthers(needed); closed != "" {
			fmt.Fprintf(s.Log, "Warning: other users cannot reach %s, because %s is closed to them.\n", needed, closed)
		}
	}
	return nil
}

func sharedRoot(prefix string) string { return filepath.Join(prefix, "share", "gamebook") }

// standardImports returns a notebook that imports the whole standard library. A
// package left out would cost each student who wants it a cold build of all below it.
func standardImports(ctx context.Context, tools toolchain.Toolchain) (*notebook.Notebook, error) {
	paths, err := tools.StandardPackages(ctx)
	var imports strings.Builder
	for _, path := range paths {
		fmt.Fprintf(&imports, "import _ %q\n", path)
	}
	return &notebook.Notebook{Cells: []notebook.Cell{
		{Type: notebook.Markdown, Source: "# The standard library"},
		{Type: notebook.Code, Source: imports.String()},
	}}, err
}

// useModuleCache has Go keep modules in dir, copying those that this user already has.
func useModuleCache(ctx context.Context, dir string) error {
	out, err := exec.CommandContext(ctx, "go", "env", "GOMODCACHE", "GOPROXY").Output()
	if err != nil {
		return fmt.Errorf("go env: %w", err)
	}
	own, proxy, _ := strings.Cut(strings.TrimSpace(string(out)), "\n")
	downloads := url.URL{Scheme: "file", Path: filepath.Join(own, "cache", "download")}
	return errors.Join(os.Setenv("GOPROXY", downloads.String()+"|"+proxy), os.Setenv("GOMODCACHE", dir))
}

// openToAll is chmod -R a+rX,go-w.
func openToAll(root string) error {
	return filepath.WalkDir(root, func(file string, entry fs.DirEntry, err error) error {
		if err != nil || entry.Type()&fs.ModeSymlink != 0 {
			return err
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		mode := info.Mode().Perm()&^0o022 | 0o444
		if mode&0o100 != 0 {
			mode |= 0o111
		}
		return os.Chmod(file, mode)
	})
}

// closedToOthers returns a step on the way to file that only its owner or group may take.
func closedToOthers(file string) string {
	for ; file != filepath.Dir(file); file = filepath.Dir(file) {
		if info, err := os.Stat(file); err == nil && info.Mode()&0o001 == 0 {
			return file
		}
	}
	return ""
}
