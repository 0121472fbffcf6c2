package frontend_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/gamebook/gamebook/cmd/internal/e2e"
	"github.com/gamebook/gamebook/internal/notebook"
)

// staticHost serves a folder as any plain host would, under a sub-path and with no
// special headers. It also serves testdata/reader.js.
type staticHost struct {
	*httptest.Server
	mux      *http.ServeMux
	sent     atomic.Int64 // bytes of the site
	isDown   atomic.Bool
	isSlow   atomic.Bool // with the large files
	uploaded atomic.Bool // something other than a plain GET came for the site
}

const subPath = "/some/course/"

func serveStatic(t testing.TB, dir string) *staticHost {
	h := &staticHost{mux: http.NewServeMux()}
	files := http.StripPrefix(subPath, http.FileServer(http.Dir(dir)))
	h.mux.HandleFunc(subPath, func(w http.ResponseWriter, r *http.Request) {
		if h.isDown.Load() {
			panic(http.ErrAbortHandler)
		}
		if h.isSlow.Load() && strings.HasSuffix(r.URL.Path, ".bin") {
			time.Sleep(2 * time.Second)
		}
		if r.Method != http.MethodGet || r.URL.RawQuery != "" {
			h.uploaded.Store(true)
		}
		w.Header().Set("Cache-Control", "no-store") // so that only the page's own keeping can help offline
		files.ServeHTTP(countingWriter{w, &h.sent}, r)
	})
	h.mux.HandleFunc("/reader.js", func(w http.ResponseWriter, r *http.Request) { http.ServeFile(w, r, "testdata/reader.js") })
	h.Server = httptest.NewServer(h.mux)
	t.Cleanup(h.Close)
	return h
}

func (h *staticHost) address(file string) string { return h.URL + subPath + file }

type countingWriter struct {
	http.ResponseWriter
	count *atomic.Int64
}

func (w countingWriter) Write(data []byte) (int, error) {
	w.count.Add(int64(len(data)))
	return w.ResponseWriter.Write(data)
}

// reader calls a function of reader.js, and returns its result as text.
func (p page) reader(function string, args ...string) string {
	p.t.Helper()
	encoded := e2e.Must(json.Marshal(append([]string{}, args...)))(p.t)
	return p.eval(fmt.Sprintf(`import("/reader.js").then(reader => reader.%s(...%s))`, function, encoded))
}

// visit opens a live page, and waits until its cells can be edited.
func (p page) visit(address string) {
	p.t.Helper()
	p.do(chromedp.Navigate(address))
	p.await("the editors", `document.querySelector(".cell textarea")`)
}

// newTab opens another tab of the same browser.
func (p page) newTab(t testing.TB, address string) page {
	ctx, closeTab := chromedp.NewContext(p.ctx)
	t.Cleanup(closeTab)
	e2e.Check(t, chromedp.Do(ctx, chromedp.Navigate("about:blank")))
	tab := page{t, ctx}
	tab.visit(address)
	return tab
}

func (p page) textOf(id string) string {
	p.t.Helper()
	return p.eval(fmt.Sprintf(`document.querySelector('.cell[id=%q] textarea').value`, id))
}

// expectRun runs a cell with new text, and wants each of wanted in what it shows.
func (p page) expectRun(id, text string, wanted ...string) {
	p.t.Helper()
	e2e.Contains(p.t, p.reader("run", id, text), wanted...)
}

// runLike gives the page's cells the text that they have in a notebook file, runs those
// that are chosen, and wants the outputs that the file has stored for them.
func (p page) runLike(file string, isChosen func(notebook.Cell) bool) (ran int) {
	p.t.Helper()
	stored := e2e.Must(notebook.ReadFile(file))(p.t)
	for _, cell := range stored.Cells {
		if !cell.Runs() {
			continue
		}
		p.reader("write", cell.ID, cell.Source)
		if isChosen(cell) {
			p.reader("run", cell.ID)
			ran++
		}
	}
	got := e2e.Must(notebook.Parse([]byte(p.reader("download"))))(p.t)
	for i, cell := range stored.Cells {
		if !cell.Runs() || !isChosen(cell) || cell.HasTag(notebook.TagIgnoreOutput) {
			continue
		}
		if difference := notebook.Difference(cell.Outputs, got.Cells[i].Outputs); difference != "" {
			p.t.Errorf("%s: cell %s: %s\n%s", file, cell.ID, difference, cell.Source)
		}
	}
	return ran
}

// homework is a teacher's source. Its secrets are the names bestSoFar and secretOracle.
func homework(t testing.TB) []byte {
	code := func(id, source string) notebook.Cell {
		return notebook.Cell{Type: notebook.Code, ID: id, Source: source}
	}
	nb := notebook.Notebook{Minor: 5, Metadata: notebook.Object{}, Cells: []notebook.Cell{
		{Type: notebook.Markdown, ID: "title", Source: "# Homework"},
		code("answer", `func largest(values []int) int {
	// BEGIN SOLUTION
	bestSoFar := values[0]
	for _, v := range values {
		bestSoFar = max(bestSoFar, v)
	}
	return bestSoFar
	// END SOLUTION
}`),
		code("check", `// POINTS: 2
// BEGIN HIDDEN TESTS
func secretOracle(values []int) int { return slices.Max(values) }
// END HIDDEN TESTS
check.Problem[[]int, int]{
	Name:   "largest",
	Input:  func(d *check.Draw) []int { return d.Ints(d.Int(1, 8), -9, 9) },
	Banned: []string{"slices"},
	Oracle: secretOracle,
}.Run(ctx, largest)`),
		{Type: notebook.Markdown, ID: "why", Source: "BEGIN SOLUTION\nBecause bestSoFar never falls.\nEND SOLUTION"},
		code("free", "1 + 1"),
	}}
	nb.SetKernel("gamebook", "Go", []byte(`{"name":"go"}`))
	return e2e.Must(nb.Marshal())(t)
}

// wantBrowserTests skips a test unless those of the browser edition are asked for.
func wantBrowserTests(t *testing.T) {
	if os.Getenv("GAMEBOOK_TEST_BROWSERS") == "" {
		t.Skip("builds Go's compiler for the browser: set GAMEBOOK_TEST_BROWSERS=1, with -timeout 1h")
	}
}

// isSweep is set for the tests that take many minutes.
var isSweep = os.Getenv("GAMEBOOK_TEST_SWEEP") != ""

func lines(text ...string) string { return strings.Join(text, "\n") }
