package toolchain

import (
	"fmt"
	"go/version"
	"regexp"
	"runtime"
	"strconv"
	"strings"
)

// The releases of Go 1 that cells can be built with. From 1.28 "go list -export"
// no longer names the archives that the linker needs. Before raising newest, see
// the checklist in kernel/internal/doc.go, and raise the environment files with it.
const (
	oldest = 26
	newest = 27
)

// builtWith is the Go that built this program.
var builtWith = runtime.Version()

var releasePattern = regexp.MustCompile(`go1\.\d+(\.\d+|rc\d+|beta\d+)?`)

// Release returns the release that a version names, or "". Distributions and
// experiments add to the name, as in "go1.26.8-X:nodwarf5" and "devel go1.28-3f2a".
func Release(goVersion string) string { return releasePattern.FindString(goVersion) }

// minor returns 26 for Go 1.26.8, and 0 for a version that it cannot read.
func minor(goVersion string) int {
	n, _ := strconv.Atoi(strings.TrimPrefix(version.Lang(Release(goVersion)), "go1."))
	return n
}

// newestUsable is never later than the Go that built this program. The kernel
// type-checks cells with that Go's go/types, which cannot represent all that a
// later one compiles: in 1.27, the generic method of rand.Rand.
func newestUsable() int { return max(oldest, min(newest, minor(builtWith))) }

// Usable names the versions that this program can build cells with.
func Usable() string {
	if newestUsable() == oldest {
		return fmt.Sprintf("Go 1.%d", oldest)
	}
	return fmt.Sprintf("Go 1.%d to 1.%d", oldest, newestUsable())
}

// CondaPackage is the package that supplies a usable Go with its C compiler.
func CondaPackage() string { return fmt.Sprintf("go-cgo>=1.%d,<1.%d", oldest, newestUsable()+1) }

// releaseToFetch is the usable Go that the go command may be asked to download.
// This program's own is the likeliest to be at hand, with its cells in the cache.
func releaseToFetch() string {
	if own := Release(builtWith); minor(own) == newestUsable() && strings.Count(own, ".") == 2 {
		return own
	}
	return fmt.Sprintf("go1.%d.0", newestUsable())
}

// wrongVersion is the error for a Go that works, but cannot build this program's cells.
func wrongVersion(program, goVersion string) error {
	text := fmt.Sprintf("%s is %s, but this gamebook builds cells with %s. Do one of these:", program, goVersion, Usable())
	found := minor(goVersion)
	if newestUsable() < found && found <= newest {
		text += "\n  build gamebook again with this Go, and then run \"gamebook install\""
	}
	if found >= firstToSwitch {
		text += fmt.Sprintf("\n  set GOTOOLCHAIN=%s, which has Go download and use that release", releaseToFetch())
	}
	return fmt.Errorf("%s\n  install Go 1.%d from https://go.dev/dl, and put its bin folder first on PATH", text, newestUsable())
}

// firstToSwitch is the release in which GOTOOLCHAIN appeared.
const firstToSwitch = 21
