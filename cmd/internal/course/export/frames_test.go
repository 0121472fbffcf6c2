package export

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gamebook/gamebook/cmd/internal/course/batch"
	"github.com/gamebook/gamebook/cmd/internal/e2e"
	"github.com/gamebook/gamebook/cmd/internal/setup"
	"github.com/gamebook/gamebook/internal/notebook"
	"github.com/gamebook/gamebook/kernel"
)

func TestFramesAreMadeForPagesAndNotStored(t *testing.T) {
	t.Setenv("GAMEBOOK_CACHE_MB", e2e.CacheMB())
	s := setup.Setup{Kernel: kernel.Config{Sources: os.DirFS("../../../..")}, Log: io.Discard}
	nb := &notebook.Notebook{Metadata: notebook.Object{}}
	for _, source := range []string{
		`var status display.Updatable; status.Show("waiting")`,
		`fmt.Println("above")
widget.Interact(func(ui *widget.Controls) (string, error) {
	n := ui.IntSlider("n", 3, 1, 1000)
	return fmt.Sprint("square ", n*n, "."), nil
})`,
		`status.Show("done")`,
	} {
		nb.Cells = append(nb.Cells, notebook.Cell{Type: notebook.Code, Source: source})
	}
	dir := t.TempDir()
	file := filepath.Join(dir, "a.ipynb")
	e2e.Check(t, os.WriteFile(file, e2e.Must(nb.Marshal())(t), 0o644))
	for _, run := range []*batch.Job{{Output: file}, {Check: true}} {
		run.Setup, run.Out = s, io.Discard
		e2e.Check(t, run.Run(t.Context(), []string{file}))
	}
	nb = e2e.Must(notebook.ReadFile(file))(t)
	if status, still := nb.Cells[0].Outputs[0], nb.Cells[1].Outputs[1]; status.Plain() != "done\n" || still.Plain() != "square 9.\n" || len(still.Data) != 1 {
		t.Errorf("stored %v and %v", status, still)
	}

	if err := (Job{Setup: s}).addFrames(t.Context(), nb, dir); err != nil {
		t.Fatal(err)
	}
	page := nb.Cells[1].Outputs[1].Content("text/html")
	for _, want := range []string{"square 1.", `data-value="3"><div><pre>square 9.`, "square 1000000."} {
		if !strings.Contains(page, want) {
			t.Errorf("the page lacks %q: %s", want, page)
		}
	}
	if frames := strings.Count(page, "square"); frames < 50 || frames > 62 {
		t.Errorf("the page has %d frames", frames)
	}
}
