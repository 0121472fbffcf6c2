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
	"slices"
	"strings"
	"time"

	"github.com/gamebook/gamebook/internal/filelock"
	"github.com/gamebook/gamebook/internal/progress"
)

// Environment is a folder of programs that gamebook installs for itself.
type Environment struct {
	Dir   string
	Conda []string // the packages to install from conda-forge
	Pip   []string // what to install where there is no conda
}

// CondaPackages returns the dependencies that an environment.yml lists, one a line.
func CondaPackages(environmentFile []byte) []string {
	_, dependencies, _ := strings.Cut(string(environmentFile), "dependencies:")
	var packages []string
	for line := range strings.Lines(dependencies) {
		line, _, _ = strings.Cut(line, "#")
		if name, ok := strings.CutPrefix(strings.TrimSpace(line), "- "); ok {
			packages = append(packages, name)
		}
	}
	return packages
}

// Bin returns the folder of the environment's programs.
func (e Environment) Bin() string { return filepath.Join(e.Dir, "bin") }

// An environment cannot be moved into place once made, so a file that is
// written last tells a whole one from an interrupted or outdated one.
func (e Environment) receipt() string { return filepath.Join(e.Dir, "made-from.yml") }

// Ready reports whether the environment has been made, to the end.
func (e Environment) Ready() bool {
	madeFrom, err := os.ReadFile(e.receipt())
	return err == nil && slices.Equal(CondaPackages(madeFrom), e.Conda)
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

// Make creates the environment unless it is ready. It says on log that it is
// installing what, and shows the installer's own output only in an error.
// Several processes may call it at once.
func (e Environment) Make(ctx context.Context, what string, log io.Writer) error {
	if e.Ready() {
		return nil
	}
	steps, err := e.steps()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(e.Dir), 0o700); err != nil {
		return err
	}
	unlock, err := filelock.Wait(ctx, e.Dir+".lock", func() { fmt.Fprintf(log, "Waiting for another process to make %s\n", e.Dir) })
	if err != nil {
		return err
	}
	defer unlock()
	if e.Ready() {
		return nil
	}

	fmt.Fprintf(log, "Installing %s in %s with %s. This is done once.\n", what, e.Dir, filepath.Base(steps[0][0]))
	if err := os.RemoveAll(e.Dir); err != nil {
		return err
	}
	defer progress.Report(15*time.Second, 15*time.Second, func(elapsed time.Duration) {
		fmt.Fprintf(log, "Installing %s, %v so far\n", what, elapsed)
	})()
	for _, step := range steps {
		cmd := exec.CommandContext(ctx, step[0], step[1:]...)
		cmd.WaitDelay = time.Second // for its children, once it is killed
		output, err := cmd.CombinedOutput()
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if err != nil && !errors.Is(err, exec.ErrWaitDelay) {
			return fmt.Errorf("%s could not be installed:\n%s\n%s: %w\n"+
				"Fix what it reports above and try again, or install %[1]s yourself", what, bytes.TrimSpace(output), cmd, err)
		}
	}
	return os.WriteFile(e.receipt(), []byte("dependencies:\n  - "+strings.Join(e.Conda, "\n  - ")+"\n"), 0o644)
}

func (e Environment) steps() ([][]string, error) {
	if conda := Conda(); conda != "" {
		// Not "env create": that consults the default channels too, and a fresh
		// Miniconda stops to have their terms accepted.
		create := []string{conda, "create", "--yes", "--prefix", e.Dir, "--override-channels", "--channel", "conda-forge"}
		return [][]string{append(create, e.Conda...)}, nil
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
