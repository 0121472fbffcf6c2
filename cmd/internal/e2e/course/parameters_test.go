package course_test

import (
	"io/fs"
	"os"
	"testing"

	"github.com/gamebook/gamebook/cmd/internal/e2e"
	"github.com/gamebook/gamebook/internal/notebook"
)

func TestRunSetsParametersAndSavesThroughALink(t *testing.T) {
	t.Parallel()
	u := e2e.NewUser(t)
	u.Write(t, "a.ipynb", e2e.Notebook(t, "gamebook", "m1 := 0.70\nm2 := 1 - m1", `fmt.Println("gone"); display.Clear()`, `m2`))
	edit(t, u, "a.ipynb", func(cells []notebook.Cell) { tag(&cells[0], notebook.TagParameters) })
	e2e.Check(t, os.Chmod(u.Path("a.ipynb"), 0o600))
	e2e.Check(t, os.Symlink("a.ipynb", u.Path("link.ipynb")))
	e2e.Contains(t, u.RunExiting(t, 2, "gamebook", "run", "a.ipynb", "-p", "m3=1").Stderr, "the parameters are m1, m2")

	u.Run(t, "gamebook", "run", "link.ipynb", "-p", "m1=3/4", "-o", "link.ipynb")
	cells := e2e.Must(notebook.ReadFile(u.Path("a.ipynb")))(t).Cells
	if len(cells[1].Outputs) != 0 || len(cells[2].Outputs) != 1 || cells[2].Outputs[0].Plain() != "0.25\n" {
		t.Errorf("saved %+v", cells)
	}
	if mode := e2e.Must(os.Stat(u.Path("a.ipynb")))(t).Mode(); mode != fs.FileMode(0o600) {
		t.Errorf("the file's mode is %v", mode)
	}
}
