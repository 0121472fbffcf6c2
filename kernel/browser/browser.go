// Package browser builds what a web page needs to run cells with no server: Go's own
// compiler and linker as WebAssembly, the kernel's front end, and the compiled
// packages that cells import. It needs only the go command.
//
// The page's side is in [Scripts], whose host.js is the way in.
package browser

import (
	"cmp"
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/gamebook/gamebook/internal/toolchain"
	"github.com/gamebook/gamebook/kernel"
	"github.com/gamebook/gamebook/kernel/internal/browser/plan"
	"github.com/gamebook/gamebook/kernel/internal/front/gen"
	"github.com/gamebook/gamebook/kernel/internal/native/build"
	"github.com/gamebook/gamebook/kernel/internal/native/cache"
)

//go:embed *.js
var scripts embed.FS

const (
	frontEndDir = "kernel/internal/browser/frontend"
	programDir  = "kernel/internal/browser/program"
	cacheLimit  = 1 << 30
)

// Config is what a [Builder] needs from the program that holds it.
type Config struct {
	Sources fs.FS // gamebook's module, as in [kernel.Config]
	// Drawer is the folder, in Sources, of the command that draws what %%trace records.
	Drawer string
	// Write is given each blob once, in gzip. A key names the same bytes for good.
	Write func(key string, packed []byte) error
	// Progress is told of each step that can take long.
	Progress func(step string)
}

// A Builder makes the blobs of one site. It is not safe for concurrent use.
type Builder struct {
	config    Config
	cache     *cache.Cache
	catalogue build.Catalogue
	dir       string // of the sources
	goTools   toolchain.Toolchain

	library plan.Library
	files   map[string]string       // where each thing that has been built is, by key
	partOf  map[string]plan.Package // by the keys of its two parts: see splitArchive
	modules map[string]string       // the folder of each module that is shipped, by path
	sizes   map[string]int          // of the blobs that have been written, by key
	tools   Tools
}

// Tools has the keys of the blobs that every page shares.
type Tools struct {
	Compile, Link, FrontEnd, Drawer string
	Index                           string // of the compiled packages
	// Always has the archives that every program is linked from.
	Always []string
	// Sizes has the bytes of every blob, by key, so that a download can show its progress.
	Sizes map[string]int
}

// Open builds the tools and the common packages. The first time, that takes minutes.
func Open(ctx context.Context, config Config) (_ *Builder, err error) {
	b := &Builder{
		config: config, files: map[string]string{}, partOf: map[string]plan.Package{},
		modules: map[string]string{}, sizes: map[string]int{},
	}
	if b.catalogue, err = build.ReadCatalogue(config.Sources, "LICENSE", frontEndDir, programDir, config.Drawer); err != nil {
		return nil, err
	}
	root, err := kernel.CacheDir()
	if err != nil {
		return nil, err
	}
	if b.cache, err = cache.Open(filepath.Join(root, "browser"), "", cacheLimit); err != nil {
		return nil, err
	}
	if err := b.buildShared(ctx); err != nil {
		return nil, errors.Join(err, b.Close())
	}
	return b, nil
}

// Close removes the temporary files.
func (b *Builder) Close() error { return b.cache.Close() }

func (b *Builder) buildShared(ctx context.Context) (err error) {
	b.dir = filepath.Join(b.cache.Temp(), "src")
	if err := b.catalogue.Extract(b.dir); err != nil {
		return err
	}
	if b.goTools, err = toolchain.FindGo(ctx); err != nil {
		return err
	}
	b.config.Progress("Go's compiler and linker")
	if err := b.buildGoTools(ctx); err != nil {
		return err
	}
	b.config.Progress("the packages that cells import")
	if err := b.openLibrary(ctx); err != nil {
		return err
	}
	b.config.Progress("the kernel's front end")
	if b.tools.FrontEnd, err = b.buildCommand(ctx, gen.Module+"/"+frontEndDir); err != nil {
		return err
	}
	b.tools.Drawer, err = b.buildCommand(ctx, gen.Module+"/"+b.config.Drawer)
	return err
}

// AddFile makes a blob of any content, and returns its key.
func (b *Builder) AddFile(ctx context.Context, content []byte) (key string, err error) {
	key = gen.Hash(string(content))
	if err := b.make(ctx, key, func(output string) error { return os.WriteFile(output, content, 0o644) }); err != nil {
		return "", err
	}
	return key, b.write(ctx, key)
}

// Finish writes the compiled packages, with those that the notebooks have added.
func (b *Builder) Finish(ctx context.Context) (Tools, error) {
	index, err := json.Marshal(b.library.Index)
	if err != nil {
		return Tools{}, err
	}
	if b.tools.Index, err = b.AddFile(ctx, index); err != nil {
		return Tools{}, err
	}
	always := map[string]string{}
	if err := b.library.Closure(ctx, always, plan.ProgramPackage); err != nil {
		return Tools{}, err
	}
	b.tools.Always = slices.Sorted(maps.Values(always))
	keys := []string{b.tools.Compile, b.tools.Link, b.tools.FrontEnd, b.tools.Drawer}
	for _, pkg := range b.library.Packages {
		keys = append(keys, pkg.Key, pkg.ExportsKey())
	}
	b.tools.Sizes = b.sizes
	err = b.write(ctx, keys...)
	return b.tools, err
}

// Scripts returns the JavaScript of the host, by file name. Go's own wasm_exec.js is
// among them, as it must come from the Go that built the blobs.
func (b *Builder) Scripts() (map[string][]byte, error) {
	support, failure := os.ReadFile(filepath.Join(b.goTools.Env["GOROOT"], "lib", "wasm", "wasm_exec.js"))
	files := map[string][]byte{"wasm_exec.js": support}
	entries, _ := scripts.ReadDir(".") // it is embedded
	for _, entry := range entries {
		content, err := scripts.ReadFile(entry.Name())
		files[entry.Name()], failure = content, cmp.Or(failure, err)
	}
	return files, failure
}

// Licences returns the licences of Go and of the modules that are in the blobs.
func (b *Builder) Licences() ([]byte, error) {
	var text []byte
	for _, module := range slices.Sorted(maps.Keys(b.modules)) {
		title := module
		if module == "golang.org/x/tools" {
			title = "Go's compiler, linker and standard library, and " + module // under one licence
		}
		entries, err := os.ReadDir(b.modules[module])
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			if entry.IsDir() || !licenceFile.MatchString(entry.Name()) {
				continue
			}
			licence, err := os.ReadFile(filepath.Join(b.modules[module], entry.Name()))
			if err != nil {
				return nil, err
			}
			text = fmt.Appendf(text, "\n======== %s: %s\n\n%s", title, entry.Name(), licence)
		}
	}
	return text, nil
}

var licenceFile = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|patents)`)
