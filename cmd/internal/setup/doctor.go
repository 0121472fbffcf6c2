package setup

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/gamebook/gamebook/cmd/internal/setup/jupyter"
	"github.com/gamebook/gamebook/internal/notebook"
	"github.com/gamebook/gamebook/internal/number"
	"github.com/gamebook/gamebook/internal/toolchain"
)

// Doctor writes a line for each part that the named kernel needs, and fails if one does.
// userDir is the kernel's folder, unless Jupyter takes it from another.
func (s Setup) Doctor(ctx context.Context, out io.Writer, name, userDir string) error {
	problems := 0
	report := func(part, found string, err error) {
		verdict := "ok"
		if err != nil {
			verdict, found = "FAIL", strings.ReplaceAll(err.Error(), "\n", "\n"+strings.Repeat(" ", 18))
			problems++
		}
		fmt.Fprintf(out, "%-5s %-11s %s\n", verdict, part, found)
	}

	tools, toolchainErr := toolchain.Find(ctx)
	if errors.Is(toolchainErr, toolchain.ErrWindows) {
		return toolchainErr
	}
	if tools.Go == "" { // and it is Go that names the C compiler
		report("Go", "", toolchainErr)
	} else {
		report("Go", tools.Version()+", "+tools.Go, nil)
		report("C compiler", tools.CC, toolchainErr)
	}

	dir := userDir
	j, err := s.FindJupyter(ctx, "lab")
	if err == nil {
		var dirs map[string]string
		dirs, err = j.KernelDirs(ctx)
		if dirs[name] != "" {
			dir = dirs[name]
		}
	}
	report("Jupyter", "JupyterLab "+j.Version+", "+j.Program, err)

	spec, err := s.currentSpec(dir)
	if err != nil {
		err = fmt.Errorf("%w: run %s", err, installHint(name, dir, userDir))
	}
	report("Kernelspec", dir, err)

	// The cell runs as Jupyter would run it, if Jupyter can.
	program, environ := "", os.Environ()
	switch {
	case err == nil:
		program, environ = spec.Argv[0], spec.Environ()
	case toolchainErr != nil:
		report("Cell", "", errors.New("not tried, for want of Go or a C compiler"))
		return fmt.Errorf("found %s", number.Count(problems-1, "problem"))
	default:
		if program, err = os.Executable(); err != nil {
			return err
		}
	}
	report("Cell", trialCell+" gave "+trialAnswer, s.runTrialCell(ctx, program, environ))
	if problems > 0 {
		return fmt.Errorf("found %s", number.Count(problems, "problem"))
	}
	return nil
}

// currentSpec reads the kernelspec in dir, and fails if it is missing or stale.
func (s Setup) currentSpec(dir string) (jupyter.Spec, error) {
	spec, err := jupyter.ReadSpec(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return spec, errors.New("the kernel is not registered")
	} else if err != nil {
		return spec, err
	}
	sources, err := digest(s.Kernel.Sources)
	if err != nil {
		return spec, err
	}
	if missing := spec.Missing(); missing != "" {
		return spec, fmt.Errorf("%s is stale (%s is gone)", dir, missing)
	}
	if spec.Metadata.Sources != sources {
		return spec, fmt.Errorf("%s is stale (it starts another version of gamebook, or another program)", dir)
	}
	return spec, nil
}

func installHint(name, dir, userDir string) string {
	hint := "gamebook install"
	if name != jupyter.DefaultKernel {
		hint += " --name " + name
	}
	if prefix, ok := strings.CutSuffix(dir, "/share/jupyter/kernels/"+name); ok && dir != userDir {
		hint += " --prefix '" + prefix + "'"
		if _, err := os.Stat(sharedRoot(prefix)); err == nil {
			hint += " --shared"
		}
	}
	return `"` + hint + `"`
}

const trialCell, trialAnswer = "new(big.Int).Binomial(60, 7)", "386206920"

func (s Setup) runTrialCell(ctx context.Context, program string, environ []string) error {
	dir, err := os.MkdirTemp("", "gamebook-doctor-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir) //nolint:errcheck // a temporary folder
	data, err := notebook.OfCode(trialCell).Marshal()
	if err != nil {
		return err
	}
	file := filepath.Join(dir, "doctor.ipynb")
	if err := os.WriteFile(file, data, 0o600); err != nil {
		return err
	}
	cmd := exec.CommandContext(ctx, program, "run", file)
	cmd.Env, cmd.Stderr = environ, s.Log // a cold build shows its progress
	out, err := cmd.Output()
	if err != nil {
		return fmt.Errorf("it did not run, for the reason above (%w)", err)
	}
	if got := string(bytes.TrimSpace(out)); got != trialAnswer {
		return fmt.Errorf("%s gave %q, not %s", trialCell, got, trialAnswer)
	}
	return nil
}
