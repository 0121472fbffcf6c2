package course_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/gamebook/gamebook/cmd/internal/e2e"
	"github.com/gamebook/gamebook/internal/notebook"
)

// shipped writes the course as it is embedded, and lists the notebooks that match pattern.
func shipped(t *testing.T, u *e2e.User, pattern string) []string {
	t.Helper()
	u.Run(t, "gamebook", "init", "--solutions", "course")
	files := e2e.Must(filepath.Glob(u.Path("course", pattern)))(t)
	if len(files) == 0 {
		t.Fatalf("no notebook matches %s", pattern)
	}
	return files
}

func TestTutorialsGiveTheirStoredOutputsAndQuotedFigures(t *testing.T) {
	t.Parallel()
	u := e2e.NewUser(t)
	for _, file := range shipped(t, u, "*.ipynb") {
		t.Run(filepath.Base(file), func(t *testing.T) {
			t.Parallel()
			runAsShipped(t, u, file)
		})
	}
}

func TestSolutionsPassAndBlanksFail(t *testing.T) {
	t.Parallel()
	u := e2e.NewUser(t)
	for _, source := range shipped(t, u, "exercises/*.ipynb") {
		name := filepath.Base(source)
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			checks := 0
			for _, cell := range e2e.Must(notebook.ReadFile(source))(t).Cells {
				if cell.IsCheck() {
					checks++
				}
			}
			if checks < 3 {
				t.Errorf("%d checks, want at least 3", checks)
			}
			solved := runAsShipped(t, u, source)
			e2e.Contains(t, solved, fmt.Sprintf("%d of %d checks passed", checks, checks))

			blank := filepath.Join(filepath.Dir(source), "blank-"+name)
			u.Run(t, "gamebook", "handout", source, "-o", blank)
			unsolved := u.RunExiting(t, 1, "gamebook", "run", "--keep-going", blank, "-o", blank)
			e2e.Contains(t, unsolved.Stdout, fmt.Sprintf("; 0 of %d checks passed", checks))
			// Failing for the stub's sake shows that the handout compiles.
			for i, cell := range e2e.Must(notebook.ReadFile(blank))(t).Cells {
				for _, o := range cell.Outputs {
					if o.Type == notebook.Error && !cell.HasTag(notebook.TagMayFail) && !strings.Contains(o.Text, "not written yet") {
						t.Errorf("cell %d of the handout fails for another reason than a blank:\n%s", i+1, o.Plain())
					}
				}
			}
		})
	}
}

func TestEveryCommittedNotebookFileIsEmbedded(t *testing.T) {
	t.Parallel()
	list := exec.Command("git", "ls-files", "-z")
	list.Dir = e2e.Checkout(t, "notebooks")
	out, err := list.Output()
	if err != nil {
		t.Skip("not a git checkout")
	}
	u := e2e.NewUser(t)
	shipped(t, u, "*.ipynb")
	for name := range strings.SplitSeq(strings.TrimSuffix(string(out), "\x00"), "\x00") {
		if _, err := os.Stat(u.Path("course", name)); err != nil {
			t.Errorf("notebooks/%s is not named in embed.go", name)
		}
	}
}

var relativeLink = regexp.MustCompile(`\]\(([\w./-]+\.\w+)(?:#[^)]*)?\)`)

func TestLinksHoldAwayFromTheCheckout(t *testing.T) {
	t.Parallel()
	u := e2e.NewUser(t)
	for _, file := range append(shipped(t, u, "*.ipynb"), shipped(t, u, "exercises/*.ipynb")...) {
		for i, cell := range e2e.Must(notebook.ReadFile(file))(t).Cells {
			for _, link := range relativeLink.FindAllStringSubmatch(cell.Source, -1) {
				if _, err := os.Stat(filepath.Join(filepath.Dir(file), link[1])); err != nil && cell.Type == notebook.Markdown {
					t.Errorf("%s: cell %d links to %s, which init does not write", filepath.Base(file), i+1, link[1])
				}
			}
		}
	}
}
