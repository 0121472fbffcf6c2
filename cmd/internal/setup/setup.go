// Package setup readies a machine for notebooks: it registers the kernel, warms its
// cache, installs and starts Jupyter, and says what is wrong.
package setup

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gamebook/gamebook/cmd/internal/setup/jupyter"
	"github.com/gamebook/gamebook/internal/toolchain"
	"github.com/gamebook/gamebook/kernel"
)

// Setup is what a command needs from the program.
type Setup struct {
	Kernel  kernel.Config
	Shipped fs.FS     // holds environment.yml
	Log     io.Writer // for progress and notes
}

// KernelIn is for a kernel whose cells run in dir.
func (s Setup) KernelIn(dir string) kernel.Config {
	s.Kernel.Dir = dir
	return s.Kernel
}

// Warm looks for Go and a C compiler and pays for the cold build, so that no cell has to.
func (s Setup) Warm(ctx context.Context) error {
	if _, err := toolchain.Find(ctx); err != nil {
		return err
	}
	return kernel.Warm(ctx, kernel.Config{Sources: s.Kernel.Sources}, func(step string) {
		fmt.Fprintln(s.Log, "Warming the cache:", step)
	})
}

// jupyterEnvironment is where lab installs Jupyter if there is none: all of
// environment.yml but Go.
func (s Setup) jupyterEnvironment() (jupyter.Environment, error) {
	cache, cacheErr := kernel.CacheDir()
	file, readErr := fs.ReadFile(s.Shipped, "environment.yml")
	return jupyter.Environment{
		Dir:   filepath.Join(cache, "jupyter"),
		Conda: slices.DeleteFunc(jupyter.CondaPackages(file), func(name string) bool { return strings.HasPrefix(name, "go-cgo") }),
		Pip:   []string{"jupyterlab>=4.2", "jupyterlab_widgets"},
	}, errors.Join(cacheErr, readErr)
}

// FindJupyter returns a Jupyter that has the subcommand, and installs none.
func (s Setup) FindJupyter(ctx context.Context, subcommand string) (jupyter.Installation, error) {
	env, err := s.jupyterEnvironment()
	if err != nil {
		return jupyter.Installation{}, err
	}
	j, ok := jupyter.Find(ctx, subcommand, env)
	if !ok {
		return j, fmt.Errorf(`there is no "jupyter %s" on PATH: run "gamebook lab" once, which installs Jupyter, or see https://jupyter.org/install`, subcommand)
	}
	return j, nil
}

// provideJupyter installs Jupyter if there is none.
func (s Setup) provideJupyter(ctx context.Context) (jupyter.Installation, error) {
	env, err := s.jupyterEnvironment()
	if err != nil {
		return jupyter.Installation{}, err
	}
	if j, ok := jupyter.Find(ctx, "lab", env); ok {
		return j, nil
	}
	if err := env.Make(ctx, "JupyterLab", s.Log); err != nil {
		return jupyter.Installation{}, err
	}
	j, ok := jupyter.Find(ctx, "lab", env)
	if !ok {
		return j, fmt.Errorf("the Jupyter in %s does not start: delete that folder and try again", env.Dir)
	}
	return j, nil
}
