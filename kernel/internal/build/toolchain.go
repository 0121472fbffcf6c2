package build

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
	"strings"
	"syscall"

	"github.com/gamebook/gamebook/kernel/internal/cache"
)

// settings are those of "go env" that change what the compiler writes.
var settings = []string{
	"GOVERSION", "GOOS", "GOARCH", "GOAMD64", "GOARM64", "GOEXPERIMENT", "GOFIPS140",
	"CC", "CGO_CFLAGS", "CGO_CPPFLAGS", "CGO_LDFLAGS",
}

type toolchain struct {
	goCommand string
	env       map[string]string // from "go env"
	environ   []string          // for every tool
	key       cache.Key
}

func findToolchain(ctx context.Context, temp string, goMod []byte) (*toolchain, error) {
	goCommand, err := exec.LookPath("go")
	if err != nil {
		return nil, errors.New("the go command is not on PATH: install Go 1.26 or later from https://go.dev/dl/, then run \"gamebook install\" again")
	}
	// The user's own flags, such as -race or -mod=vendor, are for their projects.
	flags := "-buildvcs=false"
	if strings.Contains(os.Getenv("GOFLAGS"), "-modcacherw") {
		flags += " -modcacherw"
	}
	t := &toolchain{goCommand: goCommand, environ: append(os.Environ(),
		"GOFLAGS="+flags, "GOWORK=off", "GO111MODULE=on", "CGO_ENABLED=1",
		"GOOS="+runtime.GOOS, "GOARCH="+runtime.GOARCH, "TMPDIR="+temp, "GOTMPDIR="+temp, "LC_ALL=C",
	)}

	// Beside go.mod, an older go command hands over to the version that it names.
	if err := os.WriteFile(filepath.Join(temp, "go.mod"), goMod, 0o644); err != nil {
		return nil, err
	}
	output, err := t.run(ctx, temp, nil, goCommand, append([]string{"env", "-json", "GOROOT", "GOTOOLDIR"}, settings...)...)
	if err := errors.Join(err, os.Remove(filepath.Join(temp, "go.mod"))); err != nil {
		return nil, err
	}
	if err := json.Unmarshal(output, &t.env); err != nil {
		return nil, fmt.Errorf("cannot read what go env printed: %w", err)
	}
	values := make([]string, len(settings))
	for i, name := range settings {
		values[i] = t.env[name]
		if name != "GOVERSION" && values[i] != "" {
			t.environ = append(t.environ, name+"="+values[i])
		}
	}
	t.key = cache.KeyOf(values...)
	if chosen, err := exec.LookPath(filepath.Join(t.env["GOROOT"], "bin", "go")); err == nil {
		t.goCommand, t.environ = chosen, append(t.environ, "GOTOOLCHAIN=local")
	}
	return t, nil
}

// requireCC is called only when something must be built, so that cached cells
// run without a C compiler.
func (t *toolchain) requireCC() error {
	cc := t.env["CC"]
	if words := strings.Fields(cc); len(words) > 0 {
		for _, name := range []string{words[0], strings.Trim(cc, `"'`)} {
			if _, err := exec.LookPath(name); err == nil {
				return nil
			}
		}
	}
	return fmt.Errorf("the C compiler %q is not on PATH, and Go needs it to link a cell: install gcc (build-essential on Debian and Ubuntu; xcode-select --install on macOS), then run \"gamebook install\" again", cc)
}

// ToolError is a tool's complaint.
type ToolError struct {
	Tool   string
	Output string
}

func (e *ToolError) Error() string { return e.Tool + ": " + e.Output }

// run returns a tool's standard output. Cancelling ctx kills it and its children.
func (t *toolchain) run(ctx context.Context, dir string, env []string, tool string, args ...string) ([]byte, error) {
	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, tool, args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, &stdout, &stderr
	cmd.Env = append(append([]string{}, t.environ...), env...)
	// A group of its own also keeps it from the SIGINT that Jupyter may send ours.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	err := cmd.Run()
	switch output := strings.TrimSpace(stderr.String() + stdout.String()); {
	case err == nil:
		return stdout.Bytes(), nil
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case output == "":
		return nil, fmt.Errorf("%s: %w", filepath.Base(tool), err)
	default:
		return nil, &ToolError{filepath.Base(tool), output}
	}
}

// runTool runs the compiler or the linker. They end within a second, so
// collecting their garbage is time lost.
func (t *toolchain) runTool(ctx context.Context, dir, name string, args ...string) error {
	_, err := t.run(ctx, dir, []string{"GOGC=off", "GOMEMLIMIT=512MiB"}, filepath.Join(t.env["GOTOOLDIR"], name), args...)
	return err
}
