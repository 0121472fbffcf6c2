// Package toolchain finds the Go and the C compiler that cells are built with.
// The kernel and the commands all ask it, so they agree.
package toolchain

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// The two halves of a toolchain that can be missing.
var (
	ErrNoGo = fmt.Errorf("cells need %s: install it from https://go.dev/dl, and put its bin folder on PATH", Usable())
	ErrNoCC = errors.New(`linking a cell needs one: "sudo apt install gcc" on Debian and Ubuntu, ` +
		`"sudo dnf install gcc" on Fedora, "xcode-select --install" on macOS, or the package go-cgo in conda`)
)

// ErrWindows is returned by Find on Windows, where Go has no plugins.
var ErrWindows = errors.New(`the Jupyter kernel cannot run on Windows. Run "gamebook serve" ("go run . serve" in a ` +
	`checkout), which opens the course in your browser. For Jupyter, run "wsl --install" and use gamebook inside WSL`)

// Settings are those of "go env" that change what the compiler writes.
var Settings = []string{
	"GOVERSION", "GOOS", "GOARCH", "GOAMD64", "GOARM64", "GOEXPERIMENT", "GOFIPS140",
	"CC", "CGO_CFLAGS", "CGO_CPPFLAGS", "CGO_LDFLAGS",
}

// Toolchain is a Go and its C compiler.
type Toolchain struct {
	Go, CC string            // the programs
	Env    map[string]string // GOROOT, GOTOOLDIR and the Settings
}

// Version returns the version as Go prints it, such as "go1.26.8".
func (t Toolchain) Version() string { return t.Env["GOVERSION"] }

// Find returns the Go on PATH, with its C compiler. With [ErrNoCC] it still returns the Go.
func Find(ctx context.Context) (Toolchain, error) {
	if runtime.GOOS == "windows" {
		return Toolchain{}, ErrWindows
	}
	t, err := FindGo(ctx)
	if err != nil {
		return t, err
	}
	t.CC, err = findCC(t.Env["CC"], t.Env["GOROOT"])
	return t, err
}

// FindGo is [Find] for what needs no C compiler, and works on Windows too.
func FindGo(ctx context.Context) (Toolchain, error) {
	program, err := exec.LookPath("go")
	if err != nil {
		return Toolchain{}, fmt.Errorf("the go command is not on PATH; %w", ErrNoGo)
	}
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, program, append([]string{"env", "-json", "GOROOT", "GOTOOLDIR"}, Settings...)...)
	cmd.Dir = "/" // outside any module that asks for another Go
	// With the user's own flags and target, "go env" could describe another machine.
	cmd.Env = append(os.Environ(), "GOOS="+runtime.GOOS, "GOARCH="+runtime.GOARCH, "GOFLAGS=-buildvcs=false", "GOWORK=off")
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if ctx.Err() != nil {
		return Toolchain{}, context.Cause(ctx)
	}
	t := Toolchain{Go: program}
	if err != nil || json.Unmarshal(out, &t.Env) != nil {
		return Toolchain{}, fmt.Errorf("%s does not work (%s); %w", program, bytes.TrimSpace(stderr.Bytes()), ErrNoGo)
	}
	if found := minor(t.Version()); found < oldest || found > newestUsable() {
		return Toolchain{}, wrongVersion(program, t.Version())
	}
	return t, nil
}

// findCC returns the program that a setting of CC runs.
func findCC(cc, goRoot string) (string, error) {
	name := strings.Trim(cc, `"'`)
	if _, err := os.Stat(name); err != nil {
		name, _, _ = strings.Cut(cc, " ") // the rest is flags
	}
	program, err := exec.LookPath(name)
	if err != nil {
		// conda keeps Go in ENV/go and its compiler in ENV/bin, on PATH only once activated.
		program, err = exec.LookPath(filepath.Join(goRoot, "..", "bin", name))
	}
	if err != nil {
		return "", fmt.Errorf("the C compiler %q is not on PATH, and %w", name, ErrNoCC)
	}
	if strings.Contains(filepath.Base(program), "-conda-") && strings.Contains(program, " ") {
		return "", fmt.Errorf("conda's C compiler cannot link from a path with a space (%s), and %w", program, ErrNoCC)
	}
	return program, nil
}

// StandardPackages returns those that a cell can import.
func (t Toolchain) StandardPackages(ctx context.Context) ([]string, error) {
	list := exec.CommandContext(ctx, t.Go, "list", "-e", "-find", "-f", "{{if .GoFiles}}{{.ImportPath}}{{end}}", "std")
	list.Dir = "/" // outside any module
	listed, err := list.Output()
	if err != nil {
		return nil, fmt.Errorf("go list std: %w", err)
	}
	return slices.DeleteFunc(strings.Fields(string(listed)), func(path string) bool {
		return strings.Contains(path, "internal") || strings.HasPrefix(path, "vendor/")
	}), nil
}

// Environ returns the environment to run this toolchain in.
func (t Toolchain) Environ() []string {
	return append(os.Environ(), "PATH="+t.SearchPath(os.Getenv("PATH")))
}

// SearchPath adds the toolchain's folders to the PATH rest. A system folder that
// holds only the C compiler goes last, so that it hides nothing from a cell's
// shell commands.
func (t Toolchain) SearchPath(rest string) string {
	goDir, ccDir := filepath.Dir(t.Go), filepath.Dir(t.CC)
	dirs := []string{goDir, ccDir, rest}
	switch {
	case t.CC == "":
		dirs = []string{goDir, rest}
	case ccDir == "/usr/bin" || ccDir == "/bin":
		dirs = []string{goDir, rest, ccDir}
	}
	separator := string(os.PathListSeparator)
	var path []string
	for _, dir := range filepath.SplitList(strings.Join(dirs, separator)) {
		if dir != "" && !slices.Contains(path, dir) {
			path = append(path, dir)
		}
	}
	return strings.Join(path, separator)
}
