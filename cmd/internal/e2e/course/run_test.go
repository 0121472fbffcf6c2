package course_test

import (
	"strings"
	"syscall"
	"testing"

	"github.com/gamebook/gamebook/cmd/internal/e2e"
	"github.com/gamebook/gamebook/internal/notebook"
)

func edit(t *testing.T, u *e2e.User, name string, change func(cells []notebook.Cell)) {
	t.Helper()
	nb := e2e.Must(notebook.ReadFile(u.Path(name)))(t)
	change(nb.Cells)
	u.Write(t, name, e2e.Must(nb.Marshal())(t))
}

func tag(cell *notebook.Cell, name string) { cell.Metadata["tags"] = []byte(`["` + name + `"]`) }

func TestRunPrintsSavesAndChecks(t *testing.T) {
	t.Parallel()
	u := e2e.NewUser(t)
	original := e2e.Notebook(t, "gophernotes", `x := 6`, ` `, `fmt.Println("x is", x)`, `x * 7`,
		`data, _ := os.ReadFile("beside.txt"); string(data) == "here"`)
	u.Write(t, "sub/a.ipynb", original)
	u.Write(t, "sub/beside.txt", []byte("here"))
	if got := u.Run(t, "gamebook", "run", "sub/a.ipynb"); got.Stdout != "x is 6\n42\ntrue\n" {
		t.Errorf("printed %q", got.Stdout)
	}
	e2e.Contains(t, u.RunExiting(t, 1, "gamebook", "run", "--check", "sub").Stderr, `cell 3, In[2]: new stdout: "x is 6\n"`, "3 differed")
	if u.Read(t, "sub/a.ipynb") != string(original) {
		t.Error("the notebook changed without -o")
	}

	u.Run(t, "gamebook", "run", "sub/a.ipynb", "-o", "sub/a.ipynb")
	cells := e2e.Must(notebook.ReadFile(u.Path("sub/a.ipynb")))(t).Cells
	if result := cells[3].Outputs[0]; cells[1].Count != 0 || cells[3].Count != 3 || result.Count != 3 || result.Plain() != "42\n" {
		t.Errorf("saved %+v", cells)
	}
	e2e.Contains(t, u.Read(t, "sub/a.ipynb"), `"name": "gophernotes"`, `"file_extension": ".go"`)
	e2e.Contains(t, u.Run(t, "gamebook", "run", "--check", "sub/a.ipynb").Stdout, "ok    sub/a.ipynb: 4 cells ran\n")

	edit(t, u, "sub/a.ipynb", func(cells []notebook.Cell) { cells[3].Source = "x * 8" })
	e2e.Contains(t, u.RunExiting(t, 1, "gamebook", "run", "--check", "sub/a.ipynb").Stderr, "cell 4", `stored: "42"`, `now:    "48"`)
	edit(t, u, "sub/a.ipynb", func(cells []notebook.Cell) { tag(&cells[3], notebook.TagIgnoreOutput) })
	u.Run(t, "gamebook", "run", "--check", "sub/a.ipynb")
}

func TestRunStopsAtAFailedCell(t *testing.T) {
	t.Parallel()
	u := e2e.NewUser(t)
	u.Write(t, "a.ipynb", e2e.Notebook(t, "gamebook", `panic("expected")`, `not Go`, `panic("boom")`, `fmt.Println("after")`))
	edit(t, u, "a.ipynb", func(cells []notebook.Cell) {
		tag(&cells[0], notebook.TagMayFail)
		tag(&cells[1], notebook.TagSkip)
		cells[3].Outputs = []notebook.Output{{Type: notebook.Stream, Name: "stdout", Text: "stale"}}
	})
	got := u.RunExiting(t, 1, "gamebook", "run", "a.ipynb", "-o", "out.ipynb")
	e2e.Contains(t, got.Stderr, "a.ipynb: cell 3, In[2]: failed", "boom", "2 cells ran, 1 failed")
	cells := e2e.Must(notebook.ReadFile(u.Path("out.ipynb")))(t).Cells
	if cells[2].Outputs[0].Type != notebook.Error || len(cells[3].Outputs) != 0 {
		t.Errorf("saved %+v", cells)
	}
}

func TestRunGoesThroughAFolderOfSubmissions(t *testing.T) {
	t.Parallel()
	u := e2e.NewUser(t)
	for name, answer := range map[string]string{
		"loop/ex.ipynb":       `for { time.Sleep(time.Millisecond) }`,
		"quit/ex.ipynb":       `os.Exit(3); return 0`,
		"right 对/ex.ipynb":    `return 42`,
		"typo/ex (1).IPYNB":   `retrun 42`,
		"wrong/ex.ipynb":      `return 41`,
		"wrong/.old/ex.ipynb": `return 40`,
	} {
		u.Write(t, "in/"+name, e2e.Notebook(t, "gamebook", "func answer() int { "+answer+" }", `if answer() != 42 { panic("wrong") }`, `1 + 1`))
		edit(t, u, "in/"+name, func(cells []notebook.Cell) {
			cells[1].Metadata["nbgrader"] = []byte(`{"grade":true}`)
			cells[2].Metadata["nbgrader"] = []byte(`{"grade":true}`)
		})
	}
	u.Write(t, "in/cut/ex.ipynb", []byte(`{"cells": [`))
	u.Write(t, "in/cut/._ex.ipynb", []byte("\x00\x05"))

	got := u.RunExiting(t, 1, "gamebook", "run", "--keep-going", "--timeout", "5s", "in")
	want := `FAIL  in/cut/ex.ipynb: cannot be read as a Go notebook
FAIL  in/loop/ex.ipynb: 3 cells ran, 1 timed out; 1 of 2 checks passed
FAIL  in/quit/ex.ipynb: 3 cells ran, 1 failed; 1 of 2 checks passed
ok    in/right 对/ex.ipynb: 3 cells ran; 2 of 2 checks passed
FAIL  in/typo/ex (1).IPYNB: 3 cells ran, 2 failed; 1 of 2 checks passed
FAIL  in/wrong/ex.ipynb: 3 cells ran, 1 failed; 1 of 2 checks passed
`
	if got.Stdout != want {
		t.Errorf("got:\n%swant:\n%s", got.Stdout, want)
	}
	e2e.Contains(t, got.Stderr, "cut short", "timed out after 5s", "5 of 6 notebooks failed")
}

func TestInterruptedRunLeavesTheNotebookAlone(t *testing.T) {
	t.Parallel()
	u := e2e.NewUser(t)
	original := e2e.Notebook(t, "gamebook", `panic("reached")`, `for {}`)
	u.Write(t, "a.ipynb", original)
	cmd := u.Command("gamebook", "run", "--keep-going", "a.ipynb", "-o", "a.ipynb")
	run := e2e.StartServer(t, cmd)
	run.Await(t, "reached")
	e2e.Check(t, cmd.Process.Signal(syscall.SIGINT))
	run.Await(t, "interrupt signal")
	if u.Read(t, "a.ipynb") != string(original) || strings.Contains(run.Log(), "FAIL") {
		t.Errorf("the notebook was changed or judged:\n%s", run.Log())
	}
}
