package frontend_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/gamebook/gamebook/cmd/internal/e2e"
)

// jupyterUser has Jupyter on PATH, and no kernel installed yet.
func jupyterUser(t testing.TB) *e2e.User {
	t.Helper()
	tools := e2e.Tools(t)
	u := e2e.NewUser(t)
	u.AddToPath(tools)
	return u
}

func TestNbclientGivesTheStoredOutputs(t *testing.T) {
	t.Parallel()
	u := jupyterUser(t)
	u.Run(t, "gamebook", "install")
	u.Run(t, "gamebook", "init", ".")
	stored := e2e.Must(filepath.Glob(u.Path("05-*.ipynb")))(t)[0]
	u.Run(t, "jupyter", "execute", "--output=executed", stored)
	e2e.SameOutputs(t, stored, u.Path("executed.ipynb"))
}

func TestAnswersToGophernotesKernelspec(t *testing.T) {
	t.Parallel()
	u := jupyterUser(t)
	u.Run(t, "gamebook", "install", "--name", "gophernotes")
	u.Write(t, "old.ipynb", e2e.Notebook(t, "gophernotes", `import "fmt"`, `display.Markdown(fmt.Sprint("**", 6*7, "**"))`))
	u.Run(t, "jupyter", "execute", "--inplace", "old.ipynb")
	e2e.Contains(t, u.Read(t, "old.ipynb"), `"text/markdown"`, "**42**")
}

func TestConformance(t *testing.T) {
	t.Parallel()
	u := jupyterUser(t)
	u.Run(t, "gamebook", "install")
	report := u.Run(t, "python", e2e.Must(filepath.Abs("testdata/conformance.py"))(t)).Stderr
	if !strings.HasSuffix(report, "\nOK\n") { // not "OK (skipped=1)": every feature has a sample
		t.Error(report)
	}
}
