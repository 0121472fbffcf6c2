package browser

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"os"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/gamebook/gamebook/kernel/internal/browser/plan"
	"github.com/gamebook/gamebook/kernel/internal/front/gen"
	"github.com/gamebook/gamebook/kernel/internal/native/cache"
)

// forKernel are the packages that generated code imports of its own accord.
var forKernel = []string{
	plan.ProgramPackage, plan.TracerPackage,
	gen.Module + "/kernel/internal/testrun", "testing", "testing/internal/testdeps",
}

// listed is the part of "go list -json" that is used.
type listed struct {
	ImportPath, Export, BuildID string
	Imports                     []string
	Module                      *struct{ Path, Dir string }
}

// list builds packages and all that they import.
func (b *Builder) list(ctx context.Context, paths ...string) (packages []listed, err error) {
	args := []string{"list", "-deps", "-export", "-json=ImportPath,Export,BuildID,Imports,Module", "--"}
	printed, err := b.runGo(ctx, append(args, paths...)...)
	if err != nil {
		return nil, err
	}
	for decoder := json.NewDecoder(bytes.NewReader(printed)); decoder.More(); {
		var pkg listed
		if err := decoder.Decode(&pkg); err != nil {
			return nil, err
		}
		if pkg.Module != nil {
			b.modules[pkg.Module.Path] = pkg.Module.Dir
		}
		if pkg.ImportPath != "unsafe" {
			packages = append(packages, pkg)
		}
	}
	return packages, nil
}

func (b *Builder) openLibrary(ctx context.Context) error {
	std, err := b.runGo(ctx, "list", "-e", "-find", "std")
	if err != nil {
		return err
	}
	b.library = plan.Library{
		Index: plan.Index{Packages: map[string]plan.Package{}, ByName: b.catalogue.AutoImports(strings.Fields(string(std)))},
		Read:  func(_ context.Context, key string) ([]byte, error) { return os.ReadFile(b.files[key]) },
		// The cell that imports what cannot be built will say that it is missing.
		Add: func(ctx context.Context, path string) { _ = b.addPackages(ctx, path) },
	}
	return b.addPackages(ctx, append(b.catalogue.Common(), forKernel...)...)
}

func (b *Builder) addPackages(ctx context.Context, paths ...string) error {
	packages, err := b.list(ctx, paths...)
	for _, pkg := range packages {
		added := plan.Package{Key: gen.Hash("objects", pkg.ImportPath, pkg.BuildID), Imports: pkg.Imports}
		b.library.Packages[pkg.ImportPath] = added
		// This computer's tools read the whole archive. The site has it in two parts.
		b.files[added.Key], b.files[added.ExportsKey()] = pkg.Export, pkg.Export
		b.partOf[added.Key], b.partOf[added.ExportsKey()] = added, added
	}
	return err
}

// make has create write the file for key, unless the cache holds it.
func (b *Builder) make(ctx context.Context, key string, create func(output string) error) (err error) {
	b.files[key], err = b.cache.Make(ctx, cache.Key(key), create)
	return err
}

// write gives Config.Write those blobs that it has not had.
func (b *Builder) write(ctx context.Context, keys ...string) error {
	keys = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(keys))), func(key string) bool { return b.sizes[key] > 0 })
	packedFiles := make([]string, len(keys))
	var packing errgroup.Group
	packing.SetLimit(runtime.GOMAXPROCS(0))
	for i, key := range keys {
		packing.Go(func() (err error) {
			packedFiles[i], err = b.cache.Make(ctx, cache.KeyOf("gzip", key), func(output string) error { return b.pack(key, output) })
			return err
		})
	}
	if err := packing.Wait(); err != nil {
		return err
	}
	for i, key := range keys {
		packed, err := os.ReadFile(packedFiles[i])
		if err != nil {
			return err
		}
		if err := b.config.Write(key, packed); err != nil {
			return err
		}
		b.sizes[key] = len(packed)
	}
	return nil
}

// pack compresses a blob, as a static host may not.
func (b *Builder) pack(key, to string) error {
	content, err := os.ReadFile(b.files[key])
	if pkg, isPart := b.partOf[key]; isPart && err == nil {
		var exports []byte
		if exports, content, err = splitArchive(content); key == pkg.ExportsKey() {
			content = exports
		}
	}
	if err != nil {
		return err
	}
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	_, err = writer.Write(content)
	return errors.Join(err, writer.Close(), os.WriteFile(to, packed.Bytes(), 0o644))
}
