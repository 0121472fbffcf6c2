package jupyter

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"go/version"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

const oldestGo = "go1.26"

// The two halves of a toolchain that can be missing.
var (
	ErrNoGo = errors.New("cells need Go 1.26 or later: install it from https://go.dev/dl and put its bin folder on PATH")
	ErrNoCC = errors.New(`cells need a C compiler: "sudo apt install gcc" on Debian and Ubuntu, "sudo dnf install gcc" on Fedora, "xcode-select --install" on macOS, or the package go-cgo in conda`)
)

// Toolchain is the Go and the C compiler that cells are built with.
type Toolchain struct {
	Go, GoVersion, CC string
}

// UseToolchain finds a toolchain and changes this process's PATH, if need be, so
// that the kernel finds it too. The Go on PATH is tried first, then one in each
// of the other folders. With an error it returns what it did find on PATH.
func UseToolchain(ctx context.Context, otherDirs ...string) (Toolchain, error) {
	onPath, pathErr := inspect(ctx, "go", os.Environ())
	if pathErr == nil {
		return onPath, os.Setenv("PATH", onPath.searchPath(os.Getenv("PATH")))
	}
	// These would describe the Go on PATH, not the one tried.
	environ := append(os.Environ(), "GOROOT=", "CC=")
	for _, dir := range otherDirs {
		if t, err := inspect(ctx, filepath.Join(dir, "go"), environ); err == nil {
			return t, errors.Join(os.Unsetenv("GOROOT"), os.Unsetenv("CC"), os.Setenv("PATH", t.searchPath(os.Getenv("PATH"))))
		}
	}
	return onPath, pathErr
}

func inspect(ctx context.Context, goCommand string, environ []string) (Toolchain, error) {
	program, err := exec.LookPath(goCommand)
	if err != nil {
		return Toolchain{}, fmt.Errorf("there is no go on PATH; %w", ErrNoGo)
	}
	cmd := exec.CommandContext(ctx, program, "env", "-json", "GOVERSION", "GOTOOLCHAIN", "GOROOT", "CC")
	cmd.Dir, cmd.Env = "/", environ // outside any module that asks for another Go
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	var settings struct{ GoVersion, GoToolchain, GoRoot, CC string }
	out, err := cmd.Output()
	if err != nil || json.Unmarshal(out, &settings) != nil {
		return Toolchain{}, fmt.Errorf("%s does not work (%s); %w", program, bytes.TrimSpace(stderr.Bytes()), ErrNoGo)
	}
	release, _, _ := strings.Cut(settings.GoVersion, " ")
	fetchesNewer := strings.HasSuffix(settings.GoToolchain, "auto")
	if version.IsValid(release) && version.Compare(release, oldestGo) < 0 && !fetchesNewer {
		return Toolchain{}, fmt.Errorf("%s is %s; %w", program, release, ErrNoGo)
	}

	t := Toolchain{Go: program, GoVersion: settings.GoVersion}
	cc := settings.CC
	if _, err := os.Stat(cc); err != nil {
		cc, _, _ = strings.Cut(cc, " ") // the rest is flags
	}
	// conda keeps Go in ENV/go and its compiler in ENV/bin, on PATH only once activated.
	for _, candidate := range []string{cc, filepath.Join(settings.GoRoot, "..", "bin", cc)} {
		if t.CC, err = exec.LookPath(candidate); err == nil {
			break
		}
	}
	if err != nil {
		return t, fmt.Errorf("there is no %s on PATH; %w", cc, ErrNoCC)
	}
	if strings.Contains(filepath.Base(t.CC), "-conda-") && strings.Contains(t.CC, " ") {
		return t, fmt.Errorf("conda's compiler cannot link from a path with a space (%s); %w", t.CC, ErrNoCC)
	}
	return t, nil
}

// SystemCC looks for the usual C compilers, for when there is no Go to ask.
func SystemCC() (string, error) {
	for _, name := range []string{"gcc", "clang"} {
		if program, err := exec.LookPath(name); err == nil {
			return program, nil
		}
	}
	return "", fmt.Errorf("there is no gcc or clang on PATH; %w", ErrNoCC)
}

// searchPath adds the toolchain's folders to rest. A system folder that holds only
// the C compiler goes last, so that it hides nothing from a cell's shell commands.
func (t Toolchain) searchPath(rest string) string {
	goDir, ccDir := filepath.Dir(t.Go), filepath.Dir(t.CC)
	switch ccDir {
	case goDir:
		return joinPath(goDir, rest)
	case "/usr/bin", "/bin":
		return joinPath(goDir, rest, ccDir)
	}
	return joinPath(goDir, ccDir, rest)
}
