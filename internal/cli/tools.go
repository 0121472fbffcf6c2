package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gamebook/gamebook/internal/jupyter"
	"github.com/gamebook/gamebook/kernel"
)

// environment returns the place where lab installs Jupyter if there is none.
func (a App) environment() (jupyter.Environment, error) {
	cache, err := kernel.CacheDir()
	if err != nil {
		return jupyter.Environment{}, err
	}
	dir, absErr := filepath.Abs(filepath.Join(cache, "jupyter"))
	spec, readErr := fs.ReadFile(a.Shipped, "environment.yml")
	return jupyter.Environment{Dir: dir, Conda: spec, Pip: []string{"jupyterlab>=4.2"}}, errors.Join(absErr, readErr)
}

func (a App) findJupyter(ctx context.Context, subcommand string) (jupyter.Installation, error) {
	env, err := a.environment()
	if err != nil {
		return jupyter.Installation{}, err
	}
	j, ok := jupyter.Find(ctx, subcommand, env)
	if !ok {
		return j, fmt.Errorf(`there is no "jupyter %s" on PATH: run "gamebook lab" once, which installs Jupyter, or see https://jupyter.org/install`, subcommand)
	}
	return j, nil
}

// useToolchain prefers the Go on PATH, then one beside this program, as in a
// conda environment that is not activated, then the one that lab installed.
func (a App) useToolchain(ctx context.Context) (jupyter.Toolchain, error) {
	env, err := a.environment()
	if err != nil {
		return jupyter.Toolchain{}, err
	}
	var otherDirs []string
	if self, err := os.Executable(); err == nil {
		otherDirs = append(otherDirs, filepath.Dir(self))
	}
	if env.Ready() {
		otherDirs = append(otherDirs, env.Bin())
	}
	return jupyter.UseToolchain(ctx, otherDirs...)
}

// warm pays for the cold build, so that no cell has to.
func (a App) warm(ctx context.Context) error {
	return kernel.Warm(ctx, kernel.Config{Sources: a.Sources}, func(step string) {
		fmt.Fprintln(a.Stderr, "Warming the cache:", step)
	})
}
