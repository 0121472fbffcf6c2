package jupyter

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

// Environment is a folder of programs that gamebook installs for itself.
type Environment struct {
	Dir   string
	Conda []byte   // what to install, as an environment.yml
	Pip   []string // what to install where there is no conda
}

// Bin returns the folder of the environment's programs.
func (e Environment) Bin() string { return filepath.Join(e.Dir, "bin") }

// An environment cannot be moved into place once made, so a file that is
// written last tells a whole one from an interrupted or outdated one.
func (e Environment) receipt() string { return filepath.Join(e.Dir, "made-from.yml") }

// Ready reports whether the environment has been made, to the end.
func (e Environment) Ready() bool {
	madeFrom, err := os.ReadFile(e.receipt())
	return err == nil && bytes.Equal(madeFrom, e.Conda)
}

// ErrNoInstaller is returned by Make on a machine with nothing to make it with.
var ErrNoInstaller = errors.New(`there is no micromamba, mamba, conda or python3 to install Jupyter with. Install one of:
  micromamba      https://mamba.readthedocs.io, or "brew install micromamba"
  Python 3        "sudo apt install python3-venv", or https://www.python.org
  JupyterLab 4    https://jupyter.org/install, with "jupyter" on PATH`)

// Conda returns the first of micromamba, mamba and conda that is installed, or "".
func Conda() string {
	// A shell that knows them only as functions still sets these variables.
	for _, name := range []string{"micromamba", "mamba", os.Getenv("MAMBA_EXE"), "conda", os.Getenv("CONDA_EXE")} {
		if program, err := exec.LookPath(name); err == nil {
			return program
		}
	}
	return ""
}

// Make creates the environment unless it is ready, showing the installer's
// output on log. Several processes may call it at once.
func (e Environment) Make(ctx context.Context, log io.Writer) error {
	if e.Ready() {
		return nil
	}
	specFile := e.Dir + ".yml"
	steps, err := e.steps(specFile)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(e.Dir), 0o700); err != nil {
		return err
	}
	lock := flock.New(e.Dir + ".lock")
	if locked, _ := lock.TryLock(); !locked {
		fmt.Fprintf(log, "Waiting for another process to make %s\n", e.Dir)
		if _, err := lock.TryLockContext(ctx, 200*time.Millisecond); err != nil {
			return err
		}
	}
	defer lock.Unlock() //nolint:errcheck // the lock ends with the process anyway
	if e.Ready() {
		return nil
	}

	fmt.Fprintf(log, "Installing Jupyter in %s with %s. This is done once.\n", e.Dir, filepath.Base(steps[0][0]))
	if err := errors.Join(os.RemoveAll(e.Dir), os.WriteFile(specFile, e.Conda, 0o644)); err != nil {
		return err
	}
	for _, step := range steps {
		cmd := exec.CommandContext(ctx, step[0], step[1:]...)
		// Not every version of conda has --yes here, but all read these.
		cmd.Env = append(os.Environ(), "CONDA_ALWAYS_YES=true", "MAMBA_ALWAYS_YES=true")
		cmd.Stdout, cmd.Stderr = log, log
		if err := cmd.Run(); err != nil {
			return fmt.Errorf("%s: %w\nMend what it reports above and try again, or install JupyterLab yourself (https://jupyter.org/install)", cmd, err)
		}
	}
	return os.Rename(specFile, e.receipt())
}

func (e Environment) steps(specFile string) ([][]string, error) {
	if conda := Conda(); conda != "" {
		return [][]string{{conda, "env", "create", "--prefix", e.Dir, "--file", specFile}}, nil
	}
	python, err := exec.LookPath("python3")
	if err != nil || len(e.Pip) == 0 {
		return nil, ErrNoInstaller
	}
	return [][]string{
		{python, "-m", "venv", e.Dir},
		append([]string{filepath.Join(e.Bin(), "python"), "-m", "pip", "install"}, e.Pip...),
	}, nil
}
