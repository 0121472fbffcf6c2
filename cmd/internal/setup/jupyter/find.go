package jupyter

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// Installation is a working Jupyter.
type Installation struct {
	Program string // the jupyter command
	Version string // of the subcommand that it was found for
}

// Find returns the first Jupyter that has the subcommand, such as "lab": the
// one on PATH, else the one in env.
func Find(ctx context.Context, subcommand string, env Environment) (Installation, bool) {
	var candidates []string
	if program, err := exec.LookPath("jupyter"); err == nil {
		candidates = append(candidates, program)
	}
	// pipx and uv put only a link to jupyter-lab on PATH.
	if link, err := exec.LookPath("jupyter-" + subcommand); err == nil {
		if target, err := filepath.EvalSymlinks(link); err == nil {
			candidates = append(candidates, filepath.Join(filepath.Dir(target), "jupyter"))
		}
	}
	if env.Ready() {
		candidates = append(candidates, filepath.Join(env.Bin(), "jupyter"))
	}
	for _, program := range candidates {
		j := Installation{Program: program}
		if version, err := j.Output(ctx, subcommand, "--version"); err == nil {
			j.Version = strings.TrimSpace(string(version))
			return j, true
		}
	}
	return Installation{}, false
}

// Output runs a Jupyter subcommand and returns its standard output.
func (j Installation) Output(ctx context.Context, subcommand string, args ...string) ([]byte, error) {
	cmd := exec.CommandContext(ctx, j.Program, append([]string{subcommand}, args...)...)
	cmd.Env = j.Environ()
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("jupyter %s: %w\n%s", subcommand, err, bytes.TrimSpace(stderr.Bytes()))
	}
	return out, nil
}

// Environ returns the environment to run this Jupyter in. Its own folder comes
// last on PATH, so that a Go beside it does not hide the user's.
func (j Installation) Environ() []string {
	return withVariable(os.Environ(), "PATH", joinPath(os.Getenv("PATH"), filepath.Dir(j.Program)))
}

func joinPath(dirs ...string) string {
	return strings.Trim(strings.Join(dirs, string(os.PathListSeparator)), string(os.PathListSeparator))
}

func withVariable(environ []string, name, value string) []string {
	return (&exec.Cmd{Env: append(environ, name+"="+value)}).Environ() // which keeps the last of each name
}
