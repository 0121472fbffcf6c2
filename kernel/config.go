package kernel

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"go/version"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"

	"github.com/gamebook/gamebook/internal/toolchain"
	"github.com/gamebook/gamebook/kernel/internal/front/cell"
	"github.com/gamebook/gamebook/kernel/internal/native/build"
)

const defaultCacheMB = 2048

// Config is what a kernel needs from the program that holds it. The zero value is ready to use.
type Config struct {
	// Sources is gamebook's module, from which the worker and the packages that
	// cells import are built. If it is nil, the module is taken from where this
	// package was compiled.
	Sources fs.FS
	// Dir is the cells' working directory; empty means the current one. If it lies
	// in a Go module, cells can import that module's packages.
	Dir string
	// DrawTrace draws what %%trace records: pass traceplot.Draw. Without it, %%trace
	// prints the record as it does with --json.
	DrawTrace func(record []byte) (Picture, error)

	// Teachers is for a grader. If it is not nil, it has the teacher's cells by their text,
	// and any other cell is the student's, whatever it says of itself. Dir's module is not used.
	Teachers map[string]TeachersCell
	// Launcher, if set, is a command that is given the worker's path and becomes the worker.
	Launcher []string
}

// A TeachersCell is a check, or the set-up for one. What it declares, and what Go does, is
// kept apart from the student's declarations, except for the names that it Asks for. The
// types of a SetUp cell are shared, and the student cannot use what is declared in Hidden.
type TeachersCell = cell.Check

// A Stretch is the bytes of a cell From one offset up To another.
type Stretch = cell.Stretch

// A Picture is a drawing in HTML, with the same in words for a console.
type Picture = interface {
	HTML() string
	String() string
}

// CacheDir is $GAMEBOOK_CACHE, or else gamebook in the user's cache folder. The
// kernel manages its subfolder "kernel".
func CacheDir() (string, error) {
	if dir := os.Getenv("GAMEBOOK_CACHE"); dir != "" {
		return filepath.Abs(dir)
	}
	dir, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("there is no folder for the build cache (%w): set GAMEBOOK_CACHE", err)
	}
	return filepath.Join(dir, "gamebook"), nil
}

func openBuilder(ctx context.Context, sources fs.FS, dir string) (*build.Builder, error) {
	cacheDir, err := CacheDir()
	if err != nil {
		return nil, err
	}
	if sources == nil {
		if sources, err = ownSources(); err != nil {
			return nil, err
		}
	}
	options := build.Options{Sources: sources, Dir: dir, CacheDir: filepath.Join(cacheDir, "kernel"), CacheLimit: defaultCacheMB << 20}
	var shared []string
	for _, dir := range filepath.SplitList(os.Getenv("GAMEBOOK_SHARED_CACHE")) {
		if dir, err = filepath.Abs(filepath.Join(dir, "kernel")); err != nil {
			return nil, err
		}
		shared = append(shared, dir)
	}
	options.SharedCache = strings.Join(shared, string(filepath.ListSeparator))
	if text := os.Getenv("GAMEBOOK_CACHE_MB"); text != "" {
		megabytes, err := strconv.ParseUint(text, 10, 32)
		if err != nil {
			return nil, fmt.Errorf("GAMEBOOK_CACHE_MB is %q, and must be a whole number of megabytes", text)
		}
		options.CacheLimit = int64(megabytes) << 20
	}
	return build.Open(ctx, options)
}

// Warm downloads the modules and builds the worker and the commonest imports, so
// that no cell has to. It calls progress for each step that takes time, and is
// quick when there is nothing to do.
func Warm(ctx context.Context, config Config, progress func(step string)) error {
	builder, err := openBuilder(ctx, config.Sources, "")
	if err != nil {
		return err
	}
	if progress == nil {
		progress = func(string) {}
	}
	return errors.Join(builder.Warm(ctx, progress), builder.Close())
}

// LanguageInfo is the language_info of a notebook's metadata. It names no patch
// release, so that a notebook does not change with the machine that runs it.
func LanguageInfo() json.RawMessage {
	language := strings.TrimPrefix(version.Lang(toolchain.Release(runtime.Version())), "go")
	info, _ := json.Marshal(map[string]string{ // strings always encode
		"name": "go", "version": language, "mimetype": "text/x-go", "file_extension": ".go",
		"codemirror_mode": "go", "pygments_lexer": "go",
	})
	return info
}
