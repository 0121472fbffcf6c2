package e2e

import (
	"bytes"
	"cmp"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// User runs commands with a home folder of its own, so that no test reads or
// changes the developer's Jupyter.
type User struct {
	Home    string
	Dir     string // the working folder, at first empty
	Program string // what the command "gamebook" stands for
	Env     map[string]string
	account *syscall.SysProcAttr
}

// NewUser returns a user who has the developer's PATH and warm caches, and a
// gamebook built from the checkout.
func NewUser(t testing.TB) *User {
	t.Helper()
	u := NewNeighbour(t, "home")
	u.Env["GAMEBOOK_CACHE_MB"] = CacheMB()
	u.Env["GAMEBOOK_CACHE"] = os.Getenv("GAMEBOOK_CACHE")
	if u.Env["GAMEBOOK_CACHE"] == "" {
		u.Env["GAMEBOOK_CACHE"] = filepath.Join(Must(os.UserCacheDir())(t), "gamebook")
	}
	return u
}

// CacheMB is the tests' GAMEBOOK_CACHE_MB. Their cells outgrow the kernel's default,
// with which each run would evict what the next one needs.
func CacheMB() string { return cmp.Or(os.Getenv("GAMEBOOK_CACHE_MB"), "8192") }

// NewNeighbour is NewUser with a home of the given name, and only Go's own caches warm.
func NewNeighbour(t testing.TB, home string) *User {
	t.Helper()
	u := NewStranger(t, home)
	u.Program = Program(t)
	for _, name := range []string{"GOCACHE", "GOMODCACHE"} {
		u.Env[name] = GoEnv(t, name)
	}
	return u
}

// NewStranger returns a user with an empty home of the given name, and nothing
// of the developer's but PATH and the way to the network.
func NewStranger(t testing.TB, home string) *User {
	t.Helper()
	u := &User{Home: filepath.Join(PublicDir(t), home), Env: map[string]string{}}
	u.Dir = filepath.Join(u.Home, "work")
	Check(t, os.MkdirAll(u.Dir, 0o755))
	for _, entry := range os.Environ() {
		name, value, _ := strings.Cut(entry, "=")
		upper := strings.ToUpper(name)
		if name == "PATH" || strings.HasSuffix(upper, "_PROXY") || strings.Contains(upper, "SSL") || strings.HasSuffix(upper, "_CA_BUNDLE") {
			u.Env[name] = value
		}
	}
	u.Env["HOME"], u.Env["LANG"] = u.Home, "C.UTF-8"
	u.Env["GOPROXY"] = GoEnv(t, "GOPROXY")
	return u
}

// PublicDir is t.TempDir for what other users must reach. Its path is short, as
// conda needs, and it can be removed with a read-only module cache inside.
func PublicDir(t testing.TB) string {
	t.Helper()
	dir := Must(os.MkdirTemp("", "gb"))(t) //nolint:usetesting // t.TempDir's parent is private
	t.Cleanup(func() {
		_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
			if err == nil && entry.IsDir() {
				_ = os.Chmod(path, 0o755)
			}
			return nil
		})
		if err := os.RemoveAll(dir); err != nil {
			t.Error(err)
		}
	})
	Check(t, os.Chmod(dir, 0o755))
	return dir
}

// DropRoot makes the user an ordinary one, if the tests run as root.
func (u *User) DropRoot(t testing.TB) {
	t.Helper()
	if os.Geteuid() != 0 {
		return
	}
	const nobody = 65534
	u.account = asUser(nobody)
	Check(t, filepath.WalkDir(u.Home, func(path string, _ fs.DirEntry, err error) error {
		return errors.Join(err, os.Lchown(path, nobody, nobody))
	}))
}

// AddToPath puts a folder first on the user's PATH.
func (u *User) AddToPath(dir string) {
	u.Env["PATH"] = dir + string(os.PathListSeparator) + u.Env["PATH"]
}

// OnlyOnPath leaves the user with just the named programs, from the developer's PATH.
func (u *User) OnlyOnPath(t testing.TB, programs ...string) {
	t.Helper()
	u.Env["PATH"] = PublicDir(t)
	for _, name := range programs {
		Check(t, os.Symlink(Must(exec.LookPath(name))(t), filepath.Join(u.Env["PATH"], filepath.Base(name))))
	}
}

// Path returns the place of a file in the working folder.
func (u *User) Path(name ...string) string { return filepath.Join(u.Dir, filepath.Join(name...)) }

// Write makes a file, and its folder, in the working folder.
func (u *User) Write(t testing.TB, name string, data []byte) {
	t.Helper()
	Check(t, os.MkdirAll(filepath.Dir(u.Path(name)), 0o755))
	Check(t, os.WriteFile(u.Path(name), data, 0o644))
}

// Read returns a file in the working folder.
func (u *User) Read(t testing.TB, name string) string {
	t.Helper()
	return string(Must(os.ReadFile(u.Path(name)))(t))
}

// Command prepares a command, looking for it on the user's PATH.
func (u *User) Command(name string, args ...string) *exec.Cmd {
	if name == "gamebook" {
		name = u.Program
	}
	cmd := exec.Command("/usr/bin/env", append([]string{name}, args...)...)
	cmd.Dir, cmd.SysProcAttr = u.Dir, u.account
	for name, value := range u.Env {
		cmd.Env = append(cmd.Env, name+"="+value)
	}
	return cmd
}

// Outcome is what a command printed.
type Outcome struct{ Stdout, Stderr string }

// Run runs a command that must succeed.
func (u *User) Run(t testing.TB, name string, args ...string) Outcome {
	t.Helper()
	return u.RunExiting(t, 0, name, args...)
}

// RunExiting runs a command that must exit with the given status.
func (u *User) RunExiting(t testing.TB, status int, name string, args ...string) Outcome {
	t.Helper()
	var stdout, stderr bytes.Buffer
	cmd := u.Command(name, args...)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); cmd.ProcessState.ExitCode() != status {
		t.Fatalf("%s %q: %v, want exit status %d\n%s%s", name, args, err, status, &stdout, &stderr)
	}
	return Outcome{stdout.String(), stderr.String()}
}

// Contains fails the test for each wanted string that is not in text.
func Contains(t testing.TB, text string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in:\n%.4000s", want, text)
		}
	}
}
