package e2e

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/gamebook/gamebook/cmd/internal/setup/jupyter"
	"github.com/gamebook/gamebook/internal/filelock"
)

// Must fails the test on an error, and otherwise passes the value on:
//
//	data := e2e.Must(os.ReadFile(name))(t)
func Must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		Check(t, err)
		return value
	}
}

// Check fails the test on an error.
func Check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

var goEnv = sync.OnceValues(func() (env map[string]string, err error) {
	listed, err := exec.Command("go", "env", "-json").Output()
	if err == nil {
		err = json.Unmarshal(listed, &env)
	}
	return env, err
})

// GoEnv returns a setting of the go command that runs the tests.
func GoEnv(t testing.TB, name string) string {
	t.Helper()
	return Must(goEnv())(t)[name]
}

// Checkout returns a path in the repository.
func Checkout(t testing.TB, path ...string) string {
	t.Helper()
	return filepath.Join(filepath.Dir(GoEnv(t, "GOMOD")), filepath.Join(path...))
}

// built is done once the program is up to date.
var built sync.Once

// Program returns a gamebook binary built from the checkout. It is kept in a folder
// that git ignores, so that go build links it again only if it has changed.
func Program(t testing.TB) string {
	t.Helper()
	root, dir := Checkout(t), Checkout(t, ".test-program")
	built.Do(func() {
		Check(t, errors.Join(DependOn(root), os.MkdirAll(dir, 0o755)))
		unlock := Must(filelock.Wait(t.Context(), filepath.Join(dir, "lock"), nil))(t) // against the other packages
		defer unlock()
		if out, err := exec.Command("go", "-C", root, "build", "-buildvcs=false", "-o", dir, ".").CombinedOutput(); err != nil {
			panic(fmt.Sprintf("go build: %v\n%s", err, out)) // or the other tests would use an old program
		}
	})
	return filepath.Join(dir, "gamebook")
}

// DependOn tells go test's cache that the result depends on every file under
// root. It sees the files that a test looks at, not those that its children do.
func DependOn(root string) error {
	return filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && path != root && entry.IsDir() && strings.HasPrefix(entry.Name(), ".") {
			return fs.SkipDir
		}
		return err // opening a folder records its files' sizes and times
	})
}

//go:embed tools.yml
var toolsSpec []byte

// InstallTools makes the environment of tools.yml, once for a user, and returns
// the folder of its programs.
func InstallTools(ctx context.Context, log io.Writer) (bin string, err error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	env := jupyter.Environment{Dir: filepath.Join(cache, "gamebook", "test-tools"), Conda: jupyter.CondaPackages(toolsSpec)}
	if err = env.Make(ctx, "the tests' tools", log); errors.Is(err, jupyter.ErrNoInstaller) {
		err = errors.New(`these tests need micromamba, mamba or conda: install one, or run "go test -short"`)
	}
	return env.Bin(), err
}

// ColdInstall skips a test that installs and compiles everything from nothing,
// which takes ten minutes on two cores, unless such tests are asked for.
func ColdInstall(t testing.TB) {
	t.Helper()
	if os.Getenv("GAMEBOOK_TEST_INSTALLS") == "" {
		t.Skip("installs from nothing: set GAMEBOOK_TEST_INSTALLS=1, with -timeout 1h")
	}
}

// Sweeping reports whether to run the lessons in more ways than "go test ./..." has time for.
func Sweeping() bool { return os.Getenv("GAMEBOOK_TEST_SWEEP") != "" }

// Tools is InstallTools for a test, which it skips under -short.
func Tools(t testing.TB) (bin string) {
	t.Helper()
	if testing.Short() {
		t.Skip("needs Python")
	}
	var log bytes.Buffer
	bin, err := InstallTools(t.Context(), &log)
	if err != nil {
		t.Fatalf("%v\n%s", err, &log)
	}
	return bin
}
