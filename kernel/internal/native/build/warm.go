package build

import (
	"context"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/gamebook/gamebook/internal/progress"
	"github.com/gamebook/gamebook/kernel/internal/front/gen"
)

// commonStd are built ahead. Any other standard package takes a few seconds on
// its first use.
var commonStd = []string{
	"bufio", "bytes", "cmp", "container/heap", "container/list", "context", "encoding/csv",
	"encoding/json", "errors", "fmt", "image", "image/color", "image/draw", "image/png", "io", "iter",
	"log", "maps", "math", "math/big", "math/bits", "math/cmplx", "math/rand", "math/rand/v2", "os",
	"reflect", "regexp", "slices", "sort", "strconv", "strings", "sync", "sync/atomic",
	"text/tabwriter", "time", "unicode", "unicode/utf8",
}

// Warm does ahead of time all that needs a network or takes long.
func (b *Builder) Warm(ctx context.Context, say func(step string)) error {
	libraries := slices.Concat(b.sources.publicPackages(), gonumPackages)
	steps := []struct {
		name string
		do   func() error
	}{
		{"downloading modules", func() error { return b.download(ctx) }},
		{"compiling the standard library for notebooks", func() error { return b.prebuild(ctx, append(slices.Clone(commonStd), gen.WorkerPackage)) }},
		{"linking the worker", func() error { _, err := b.Worker(ctx); return err }},
		// A cell may be waiting, so what the first lessons need comes first.
		{"linking the heavy libraries", func() error { return b.buildPreloaders(ctx) }},
		{"compiling the rest of gamebook and gonum", func() error { return b.prebuild(ctx, libraries) }},
	}
	for i, step := range steps {
		label := fmt.Sprintf("%s (step %d of %d)", step.name, i+1, len(steps))
		stop := progress.Report(100*time.Millisecond, 10*time.Second, func(elapsed time.Duration) {
			if elapsed > 5*time.Second {
				say(fmt.Sprintf("%s, %v so far", label, elapsed))
			} else {
				say(label)
			}
		})
		err := step.do()
		stop()
		if err != nil {
			return err
		}
	}
	return nil
}

// buildPreloaders builds those of gamebook's own packages.
func (b *Builder) buildPreloaders(ctx context.Context) error {
	for _, importPath := range b.sources.publicPackages() {
		if !b.hints.isPreloaded(importPath) {
			continue
		}
		if _, err := b.Plugin(ctx, preloader(importPath)); err != nil {
			return err
		}
	}
	return nil
}

// download fetches every module that go.mod requires, so that no import of
// gonum's needs the network later.
func (b *Builder) download(ctx context.Context) error {
	if err := b.lock(ctx); err != nil {
		return err
	}
	defer b.unlock()
	if found, complete := closure(b.index.Packages, gonumPackages...); complete {
		if _, err := os.Stat(found[0].Dir); err == nil {
			return nil
		}
	}
	unlock, err := b.lockIndex(ctx)
	if err != nil {
		return err
	}
	defer unlock()
	_, err = b.tools.run(ctx, b.index.sourceDir(), nil, b.tools.goCommand, "mod", "download")
	return b.cache.Explain(err)
}

func (b *Builder) prebuild(ctx context.Context, paths []string) error {
	if err := b.lock(ctx); err != nil {
		return err
	}
	defer b.unlock()
	_, err := b.listFixed(ctx, paths)
	return err
}
