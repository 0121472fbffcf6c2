package frontend_test

import (
	"bytes"
	"compress/gzip"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/gamebook/gamebook/cmd/internal/e2e"
)

const everyControl = `presses := 0
widget.Interact(func(ui *widget.Controls) (string, error) {
	n, share := ui.IntSlider("n", 3, 1, 9), ui.FloatSlider("share", 0.205, 0, 1, 0.01)
	deck, isOn, name := ui.Choice("deck", "a", []string{"a", "b"}), ui.Checkbox("on", false), ui.Text("name", "x")
	if ui.Button("more") {
		presses++
	}
	if name == "" {
		return "", errors.New("give a name")
	}
	return fmt.Sprint(n*scale, " ", share, " ", deck, " ", isOn, " ", name, " ", presses), nil
})`

// TestLivePages exports a teacher's own notebooks once, and uses them in one browser.
func TestLivePages(t *testing.T) {
	wantBrowserTests(t)
	chromium := findChromium(t)
	u := e2e.NewUser(t)
	u.Write(t, "source.ipynb", homework(t))
	e2e.Contains(t, u.RunExiting(t, 2, "gamebook", "export", "site", "source.ipynb", "--live").Stderr, "--execute", "handout")
	u.Write(t, "class/data/table.csv", []byte("a,1\n"))
	u.Write(t, "class/answers.txt", []byte("bestSoFar"))
	u.Run(t, "gamebook", "handout", "source.ipynb", "-o", "class/homework.ipynb")
	u.Write(t, "class/scratch.ipynb", e2e.Notebook(t, "gamebook", "a := 1", "b := 2", "a + b"))
	u.Write(t, "class/controls.ipynb", e2e.Notebook(t, "gamebook", "scale := 10", everyControl))
	u.Run(t, "gamebook", "run", "class/controls.ipynb", "-o", "class/controls.ipynb")
	seeded := writeSeededNotebooks(t, u, "class")

	teachersPath := u.Env["PATH"]
	u.OnlyOnPath(t, "go") // no Node, and no C compiler
	u.Run(t, "gamebook", "export", "site", "class", "--live")
	u.Env["PATH"] = teachersPath
	host := serveStatic(t, u.Path("site"))
	browser := openPage(t, chromium, "about:blank")

	t.Run("controls need no compiler", func(t *testing.T) { testControls(browser.newTab(t, host.address("controls.html")), host) })
	t.Run("controls work offline after a slow start", func(t *testing.T) {
		slow := serveStatic(t, u.Path("site"))
		slow.isSlow.Store(true)
		p := browser.newTab(t, slow.address("controls.html?from=mail"))
		p.eval(`setInterval(async () => window.kept = await caches.match(location.pathname), 100)`)
		p.await("the page to be kept", `window.kept && navigator.serviceWorker.controller`)
		slow.isDown.Store(true)
		p.visit(slow.address("controls.html?from=chat"))
		p.await("the controls", `document.querySelector(".controls")`)
		e2e.Contains(t, p.reader("move", "cell-1", "n", "7"), "70 0.205")
	})
	t.Run("homework is solved and graded", func(t *testing.T) { testHomework(browser.newTab(t, host.address("homework.html")), u) })
	t.Run("cells fail well", func(t *testing.T) { testFailures(browser.newTab(t, host.address("scratch.html")), host) })
	t.Run("parameters", func(t *testing.T) { testParameters(browser.newTab(t, host.address("scratch.html"))) })
	t.Run("typing", func(t *testing.T) { testTyping(browser.newTab(t, host.address("scratch.html"))) })
	t.Run("work is kept", func(t *testing.T) { testWorkIsKept(browser.newTab(t, host.address("scratch.html")), u, host) })
	t.Run("cells left out change nothing", func(t *testing.T) {
		for _, name := range seeded {
			browser.newTab(t, host.address(name+".html")).runLike(u.Path("class", name+".ipynb"), showsVariables)
		}
	})
	t.Run("no file holds a secret", func(t *testing.T) {
		u.Run(t, "gamebook", "export", "site", "source.ipynb", "--live", "--execute")
		expectNowhere(t, u.Path("site"), "bestSoFar", "secretOracle", u.Home)
	})
}

func testControls(p page, host *staticHost) {
	p.await("the controls", `document.querySelector(".controls")`)
	e2e.Contains(p.t, p.reader("shown", "cell-1"), "30 0.205 a false x 0")
	for label, value := range map[string]string{"n": "7", "share": "0.5", "deck": "b", "on": "true", "name": "围"} {
		p.reader("move", "cell-1", label, value)
	}
	p.reader("press", "more")
	e2e.Contains(p.t, p.reader("move", "cell-1", "n", "8"), "80 0.5 b true 围 1")
	e2e.Contains(p.t, p.reader("move", "cell-1", "name", ""), "give a name")
	if sent := host.sent.Load(); sent > 3e6 {
		p.t.Errorf("%d bytes were fetched, which is more than the page and its one program", sent)
	}

	p.reader("press", "Stop")
	p.reader("move", "cell-1", "name", "y")
	p.await("the controls to come back as they were", `document.body.innerText.includes("80 0.5 b true y 0")`)
	p.reader("write", "cell-0", "scale := 100")
	e2e.Contains(p.t, p.eval(`document.getElementById("cell-1").innerText`), "Out of date")
	p.reader("press", "Update all")
	p.await("the new scale", `document.body.innerText.includes("300 0.205") && !document.querySelector(".out-of-date")`)
}

func testHomework(p page, u *e2e.User) {
	e2e.Contains(p.t, p.reader("run", "check"), "not written yet")
	for answer, want := range map[string]string{
		`fmt.Println("noise", values); return values[0]`: "%%trace",
		"return slices.Max(values)":                      "slices.Max",
	} {
		p.reader("write", "answer", "func largest(values []int) int { "+answer+" }")
		verdict := p.reader("run", "check")
		if e2e.Contains(p.t, verdict, want); strings.Count(verdict, "noise") > 2 {
			p.t.Errorf("what the answer prints is not hidden:\n%s", verdict)
		}
	}
	expectTour(p.t, p.eval(`import("/reader.js").then(reader => reader.tour()).then(JSON.stringify)`))
	p.reader("write", "why", "It only ever rises.")
	p.reader("write", "free", "")

	solved := p.reader("download")
	e2e.Contains(p.t, solved, "It only ever rises.")
	u.Write(p.t, "submitted/s01.ipynb", []byte(solved))
	e2e.Contains(p.t, u.Run(p.t, "gamebook", "grade", "source.ipynb", "submitted").Stdout, "s01,2,")
	if !testing.Short() {
		validate := "import nbformat, sys; nbformat.validate(nbformat.read(sys.argv[1], 4))"
		u.Run(p.t, filepath.Join(e2e.Tools(p.t), "python"), "-W", "error", "-c", validate, "submitted/s01.ipynb")
	}

	p.reader("press", "Reset", "answer")
	e2e.Contains(p.t, p.textOf("answer"), "YOUR CODE HERE")
	p.reader("pick", "gamebook-open", "s01.ipynb", solved)
	e2e.Contains(p.t, p.textOf("answer"), "best = max(best, v)")
	p.eval(`window.alert = text => window.said = text`)
	p.reader("pick", "gamebook-open", "other.ipynb", u.Read(p.t, "class/scratch.ipynb"))
	e2e.Contains(p.t, p.eval(`said`)+p.textOf("answer"), "not a copy of this notebook", "best = max(best, v)")
}

// expectTour takes the result of reader.js's tour, as JSON.
func expectTour(t testing.TB, shown string) {
	t.Helper()
	e2e.Contains(t, shown, "✓", "fib(4) = 3", `"200000"`, "Stopped.")
}

func testFailures(p page, host *staticHost) {
	const cell = "cell-2"
	p.expectRun(cell, "a + \"x\"", "In[3]:1:1: invalid operation", "^")
	p.expectRun(cell, "var xs []int\nxs[b]", "In[3]:2:3: panic: runtime error: index out of range [2]")
	p.expectRun(cell, "func f(n int) int { return f(n+1) + 1 }\nf(0)", "stack overflow in f: is a base case missing?")
	p.expectRun(cell, "table := make([]int, 1<<28)\nlen(table)", "In[3]:1:", "out of memory")
	p.expectRun(cell, "!ls", "cannot run in a browser")
	p.expectRun(cell, "%get example.com/x@latest", "cannot fetch a module")
	p.expectRun(cell, `import "database/sql"`, "database/sql was not exported")
	p.expectRun(cell, lines(`go func() { for {} }()`, `for i := range 40 { fmt.Println(i) }`), "39")
	p.expectRun(cell, `for i := range 4000 { fmt.Println(i) }`, "cut here, at 3000 lines", "3999")

	p.reader("pick", "gamebook-files", "mine.csv", "b,2\n")
	p.reader("write", "cell-0", `os.WriteFile("made.csv", []byte("c,3"), 0o644)`)
	p.expectRun(cell, `for _, name := range []string{"data/table.csv", "mine.csv", "made.csv"} { fmt.Print(string(Must(os.ReadFile(name)))) }`,
		"a,1\nb,2\nc,3")
	if host.uploaded.Load() {
		p.t.Error("the page sent something to its host")
	}

	p.reader("write", "cell-0", "a := []int{}[b0]\nvar b0 =")
	p.reader("write", "cell-1", "var xs []int\nb := xs[0]")
	p.expectRun(cell, "b + 1", "In[1] was left out", "This cell needs In[2], which failed", "index out of range")
	p.eval(`localStorage.clear()`)
}

// testParameters changes numbers that are given to a program as data.
func testParameters(p page) {
	p.reader("write", "cell-1", "func twice() any { return a + a }\nb := a")
	for number, want := range map[string]string{
		"3":                "int 3 6",
		"-(1<<61 + 1)":     "int -2305843009213693953 -4611686018427387906",
		"0.1 + 0.2 // sum": "float64 0.3 0.6",
		"5e-324":           "float64 5e-324 1e-323",
		"'a'":              "int32 97 194",
		"2\na, c := 4, 5":  "int 4 8",
		"2; a++":           "int 3 6",
	} {
		p.reader("write", "cell-0", "a := "+number)
		p.expectRun("cell-2", `fmt.Printf("%T %v %v", a, b, twice())`, want)
	}
	p.expectRun("cell-2", "n := 1_000\nzero := 0\nn / zero", "In[3]:3:3: panic", "3 | n / zero")
	p.expectRun("cell-2", "n := 1_000\nzero := 8\nn / zero", "125")
	p.expectRun("cell-2", "n := 1 << 63", "overflows", "1 | n := 1 << 63")
	p.eval(`localStorage.clear()`)
}

func testTyping(p page) {
	const typed = "func f(n int) int {\nswitch {\ncase n > 0:\nfor range n {\nn--\n}\ndefault:\nn++\n}\nreturn n\n}\nf(2)"
	const want = "func f(n int) int {\n\tswitch {\n\tcase n > 0:\n\t\tfor range n {\n\t\t\tn--\n\t\t}\n\tdefault:\n\t\tn++\n\t}\n\treturn n\n}\nf(2)"
	p.eval(`import("/reader.js").then(({box}) => { box("cell-2").focus(); box("cell-2").select() })`)
	p.do(chromedp.KeyEvent(strings.ReplaceAll(typed, "\n", kb.Enter)))
	if got := p.textOf("cell-2"); got != want {
		p.t.Errorf("typed:\n%s", got)
	}
	// Only the key: chromedp would send its character too, though the page has taken the key.
	p.eval(`document.activeElement.dispatchEvent(new KeyboardEvent("keydown", {key: "Enter", shiftKey: true}))`)
	if p.reader("idle", "cell-2"); p.reader("shown", "cell-2") != "0" || p.textOf("cell-2") != want {
		p.t.Errorf("Shift-Enter gave %q in:\n%s", p.reader("shown", "cell-2"), p.textOf("cell-2"))
	}
	p.reader("press", "Reset", "cell-2")
	if p.eval(`document.execCommand("undo")`); p.textOf("cell-2") != want {
		p.t.Errorf("undoing a reset gave:\n%s", p.textOf("cell-2"))
	}
	p.eval(`localStorage.clear()`)
}

func testWorkIsKept(p page, u *e2e.User, host *staticHost) {
	address := host.address("scratch.html")
	other := p.newTab(p.t, address)
	other.reader("write", "cell-1", "b := 20")
	p.do(chromedp.Navigate(address))
	p.reader("write", "cell-0", "a := 10")
	p.reader("press", "Add a cell", "cell-1")
	added := p.eval(`document.activeElement.closest(".cell").id`)
	p.reader("write", added, "b += 300")
	other.await("the other tab's work", `document.querySelectorAll("textarea")[2]?.value == "b += 300"`)
	p.expectRun("cell-2", "a + b", "330")

	p.await("the page to be kept", `document.body.innerText.includes("works offline")`)
	host.isDown.Store(true)
	p.visit(address)
	p.expectRun("cell-2", lines("%%trace", "t := make([]int, 2)", "t[1] = a + b", "strings.Repeat(`x`, t[1]/110)"), "xxx", "330")
	host.isDown.Store(false)

	// The lesson loses cell-2 and changes cell-0. This is the format that every later release must read.
	p.eval(`localStorage.setItem("gamebook ` + subPath + `scratch.ipynb#gone", '{"version":1,"source":"// kept","type":"code","original":"x","after":"cell-0","order":0}')`)
	u.Write(p.t, "class/scratch.ipynb", e2e.Notebook(p.t, "gamebook", "a := 5", "b := 2"))
	u.Run(p.t, "gamebook", "export", "site", "class", "--live")
	p.visit(address)
	e2e.Contains(p.t, p.eval(`[...document.querySelectorAll("textarea")].map(box => box.value).join(" | ") + document.body.innerText`),
		"a := 10 | // kept | b := 20 | b += 300 | %%trace", "The lesson has changed this cell")

	p.eval(`Storage.prototype.setItem = () => { throw new Error("full") }`)
	p.reader("write", "cell-0", "a := 11")
	e2e.Contains(p.t, p.eval(`document.body.innerText`), "not saving your work")
}

// expectNowhere looks in every file of a site, and inside the blobs.
func expectNowhere(t *testing.T, dir string, secrets ...string) {
	t.Helper()
	blobs := 0
	e2e.Check(t, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content := e2e.Must(os.ReadFile(path))(t)
		if filepath.Ext(path) == ".bin" {
			content = e2e.Must(io.ReadAll(e2e.Must(gzip.NewReader(bytes.NewReader(content)))(t)))(t)
			blobs++
		}
		for _, secret := range secrets {
			if bytes.Contains(content, []byte(secret)) {
				t.Errorf("%s holds %q", path, secret)
			}
		}
		return nil
	}))
	if blobs == 0 {
		t.Error("there are no blobs")
	}
}
