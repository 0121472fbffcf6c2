package course_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gamebook/gamebook/cmd/internal/e2e"
)

func TestMissingToolsAreNamedWithTheirMend(t *testing.T) {
	t.Parallel()
	u := e2e.NewUser(t)
	delete(u.Env, "GAMEBOOK_CACHE") // it may hold a Jupyter that lab installed
	u.Write(t, "a.ipynb", e2e.Notebook(t, "gamebook", "1"))

	u.OnlyOnPath(t)
	e2e.Contains(t, u.RunExiting(t, 1, "gamebook", "doctor").Stdout,
		"FAIL  Go", "https://go.dev/dl", "FAIL  Jupyter", `run "gamebook lab"`,
		`FAIL  Kernelspec  the kernel is not registered: run "gamebook install"`)
	for _, args := range [][]string{{"lab"}, {"install"}, {"run", "a.ipynb"}} {
		e2e.Contains(t, u.RunExiting(t, 1, "gamebook", args...).Stderr, "https://go.dev/dl")
	}

	u.OnlyOnPath(t, "go")
	if !strings.Contains(e2e.GoEnv(t, "CC"), "conda") { // conda's Go has its compiler beside it
		e2e.Contains(t, u.RunExiting(t, 1, "gamebook", "doctor").Stdout, "ok    Go", "FAIL  C compiler", "apt install gcc")
	}

	u.OnlyOnPath(t, "go", e2e.GoEnv(t, "CC"))
	e2e.Contains(t, u.RunExiting(t, 1, "gamebook", "lab").Stderr, "micromamba", "python3-venv", "https://jupyter.org/install")
}

func TestDoctorFindsAStaleKernelspec(t *testing.T) {
	t.Parallel()
	u := e2e.NewUser(t)
	u.AddToPath(e2e.Tools(t))
	u.Run(t, "gamebook", "install", "--prefix", "my prefix")
	u.Env["JUPYTER_PATH"] = u.Path("my prefix", "share", "jupyter")
	e2e.Contains(t, u.Run(t, "gamebook", "doctor").Stdout, "ok    Kernelspec  "+u.Env["JUPYTER_PATH"], "gave 386206920")

	const dir = "my prefix/share/jupyter/kernels/gamebook"
	mend := `run "gamebook install --prefix '` + u.Path("my prefix") + `'"`
	spec := filepath.Join(dir, "kernel.json")
	u.Write(t, spec, []byte(strings.Replace(u.Read(t, spec), `"gamebook_sources": "`, `"gamebook_sources": "older`, 1)))
	e2e.Contains(t, u.RunExiting(t, 1, "gamebook", "doctor").Stdout, "another version", mend, "ok    Cell")

	e2e.Check(t, os.Remove(u.Path(dir, "gamebook")))
	e2e.Contains(t, u.RunExiting(t, 1, "gamebook", "doctor").Stdout, "gamebook is gone", mend)
}
