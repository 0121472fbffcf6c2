package frontend_test

import (
	"fmt"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/gamebook/gamebook/cmd/internal/e2e"
	"github.com/gamebook/gamebook/internal/notebook"
)

var pageLink = regexp.MustCompile(`<a [^>]*href="([^":#]+)[^":]*"`)

// reachable lists the files that links lead to from the contents page.
func reachable(t *testing.T, u *e2e.User, site string) map[string]bool {
	reached := map[string]bool{}
	var visit func(name string)
	visit = func(name string) {
		if reached[name] {
			return
		}
		reached[name] = true
		for _, link := range pageLink.FindAllStringSubmatch(u.Read(t, site+"/"+name), -1) {
			visit(path.Join(path.Dir(name), e2e.Must(url.PathUnescape(link[1]))(t)))
		}
	}
	visit("index.html")
	return reached
}

// unreadable lists what a reader could not read: formulas that are not set, pictures
// that are missing or have no words, and whatever is cut off and cannot be scrolled to.
const unreadable = `(async () => {
	await document.fonts.ready;
	const faults = [], note = (what, node) => faults.push(what + ": " + node.outerHTML.slice(0, 120));
	if (document.documentElement.scrollWidth > innerWidth) faults.push("the page is wider than the screen");
	for (const node of document.querySelectorAll(".unset")) note("not typeset", node);
	if ([...document.fonts].some(font => font.status == "error")) faults.push("the math font is missing");
	for (const node of document.querySelectorAll("img"))
		if (!node.naturalWidth || node.alt.length < 5) note("no picture, or no alt text", node);
	for (const node of document.querySelectorAll("img, table, pre, math, .live svg")) {
		let seen = node;
		while (seen && !(getComputedStyle(seen).overflowX == "auto" && seen.scrollWidth > seen.clientWidth)) seen = seen.parentElement;
		if ((seen ?? node).getBoundingClientRect().right > innerWidth + 1) note("cut off", node);
	}
	for (const entry of performance.getEntriesByType("resource"))
		if (entry.name.startsWith("http")) faults.push("loads " + entry.name);
	return faults.join("\n");
})()`

var offline = chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND")

func (p page) open(file string, width int64) {
	p.t.Helper()
	address := url.URL{Scheme: "file", Path: file}
	p.do(chromedp.EmulateViewport(width, 844), chromedp.Navigate(address.String()))
}

func TestSweepDrawsTheFramesOfTheCourse(t *testing.T) {
	t.Parallel()
	if !e2e.Sweeping() {
		t.Skip("runs the lessons again: set GAMEBOOK_TEST_SWEEP=1")
	}
	u := e2e.NewUser(t)
	if notes := u.Run(t, "gamebook", "export", "site").Stderr; strings.Contains(notes, "Note:") {
		t.Error(notes)
	}
	p := openPage(t, findChromium(t), "about:blank", offline)
	p.open(u.Path("site/05-four-plus-zero.html"), 390)
	const frame = `document.querySelector(".gamebook-frames [data-value]:not([hidden]) img").src`
	before := p.eval(frame)
	p.eval(`document.querySelector(".gamebook-frames input").focus()`)
	p.do(chromedp.KeyEvent(kb.ArrowRight))
	p.await("the slider's next frame", fmt.Sprintf("%s != %q", frame, before))
	if faults := p.eval(unreadable); faults != "" {
		t.Errorf("%.1500s", faults)
	}
}

// With no Go, conda or Node on PATH, the course lacks only its sliders.
func TestExportedCourseReadsOffline(t *testing.T) {
	t.Parallel()
	u := e2e.NewUser(t)
	u.OnlyOnPath(t)
	for line := range strings.Lines(u.Run(t, "gamebook", "export", "my site", "--slides").Stderr) {
		if strings.Contains(line, "Note:") && !strings.Contains(line, "will not have its slider") {
			t.Error(line)
		}
	}
	reached := reachable(t, u, "my site")
	p := openPage(t, findChromium(t), "about:blank", offline)

	u.Run(t, "gamebook", "init", ".")
	for _, file := range append(e2e.Must(filepath.Glob(u.Path("*.ipynb")))(t), e2e.Must(filepath.Glob(u.Path("exercises/*.ipynb")))(t)...) {
		name := strings.TrimSuffix(e2e.Must(filepath.Rel(u.Dir, file))(t), ".ipynb") + ".html"
		if html := u.Read(t, "my site/"+name); !reached[name] || strings.Contains(html, "BEGIN SOLUTION") || !strings.Contains(html, `index.html">Contents`) {
			t.Errorf("%s has no link to it, shows a solution, or has no way back", name)
		}
		p.open(u.Path("my site", name), 390)
		for _, width := range []int64{390, 1280} {
			p.do(chromedp.EmulateViewport(width, 844))
			if faults := p.eval(unreadable); faults != "" {
				t.Errorf("%s at %d px:\n%.1500s", name, width, faults)
			}
		}
	}

	p.open(u.Path("my site/index.html"), 390)
	const outsideTracks = `[...document.querySelectorAll("h1 + ul a:first-child")].map(a => a.getAttribute("href"))`
	if got := p.eval(outsideTracks); got != "00-start-here.html" {
		t.Errorf("in no track: %s", got)
	}
	e2e.Contains(t, p.eval(`document.body.innerText`), "Dynamic programming\n1. Coins in a line")
	e2e.Contains(t, u.Read(t, "my site/04-game-trees.html"), "in the live edition")

	p.open(u.Path("my site", strings.TrimSuffix(e2e.Tutorial, ".ipynb")+".slides.html"), 1280)
	const stepper = `document.querySelector("section:not(.other) .gamebook-stepper .live")`
	const place = `document.querySelector("nav output").value + scrollY`
	for p.eval(stepper) == "null" {
		before := p.eval(place)
		p.do(chromedp.KeyEvent(kb.ArrowRight))
		p.await("the slides to go on", fmt.Sprintf("%s != %q", place, before))
	}
	p.do(chromedp.Click(chromedp.CSS("section:not(.other) .gamebook-stepper button + button")), chromedp.KeyEvent(kb.Home), chromedp.KeyEvent(kb.ArrowRight))
	p.await("the second step, on the same slide", stepper+`?.innerText.includes("2 of")`)
	p.screenshot("slide")
}

func TestExportATeachersNotebooks(t *testing.T) {
	t.Parallel()
	u := e2e.NewUser(t)
	u.Env["CHROMIUM"] = findChromium(t)
	lesson := notebook.Notebook{Minor: 5, Metadata: notebook.Object{}, Cells: []notebook.Cell{{
		Type: notebook.Markdown, ID: "prose",
		Source: "# 第一课\n\nSo $a_1 * b_1 * c$ holds. Try [this](week%202/quiz.ipynb).\n\n![a red dot](dot.svg) ![from the web](https://example.org/x.png)",
	}}}
	u.Write(t, "mine/第一课.ipynb", e2e.Must(lesson.Marshal())(t))
	u.Write(t, "mine/dot.svg", []byte(`<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><circle r="9" fill="red"/></svg>`))
	u.Write(t, "mine/week 2/quiz.ipynb", e2e.Notebook(t, "gamebook", "func f() int {\n// begin solution\nreturn 12345\n// end solution\n}"))

	e2e.Contains(t, u.Run(t, "gamebook", "export", "site", "mine", "--pdf").Stderr, "is on the web", "quiz.ipynb is an exercise")
	if reached := reachable(t, u, "site"); !reached["week 2/quiz.html"] || strings.Contains(u.Read(t, "site/week 2/quiz.html"), "12345") {
		t.Errorf("the quiz is missing or solved; the links reach %v", reached)
	}
	e2e.Contains(t, u.Read(t, "site/第一课.pdf"), "%PDF-")
	p := openPage(t, u.Env["CHROMIUM"], "about:blank", offline)
	p.open(u.Path("site/第一课.html"), 390)
	if faults := p.eval(unreadable); faults != "" {
		t.Error(faults)
	}

	delete(u.Env, "CHROMIUM")
	u.OnlyOnPath(t)
	e2e.Contains(t, u.RunExiting(t, 1, "gamebook", "export", "site", "mine", "--pdf").Stderr, "apt install chromium")
}

func TestSlidesWithASlider(t *testing.T) {
	t.Parallel()
	u := e2e.NewUser(t)
	u.Write(t, "talk.ipynb", e2e.Notebook(t, "gamebook", "# One", `_ = os.WriteFile("ran", nil, 0o644)
widget.Interact(func(ui *widget.Controls) (display.Data, error) {
	n := ui.IntSlider("n", 1, 1, 3) * ui.IntSlider("m", 1, 1, 3)
	return display.HTML(fmt.Sprintf("<table style='width:3000px;height:2000px'><td>%d</table>", n)), nil
})`, "# Two"))
	talk := e2e.Must(notebook.ReadFile(u.Path("talk.ipynb")))(t)
	talk.Cells[0].Type, talk.Cells[2].Type = notebook.Markdown, notebook.Markdown
	talk.Cells[1].Count = 1
	talk.Cells[1].Outputs = []notebook.Output{{Type: notebook.Display, Metadata: notebook.Object{notebook.SlidersKey: []byte("2")}}}
	u.Write(t, "talk.ipynb", e2e.Must(talk.Marshal())(t))

	e2e.Contains(t, u.Run(t, "gamebook", "export", ".", "talk.ipynb").Stderr, "add --execute")
	if _, err := os.Stat(u.Path("ran")); err == nil {
		t.Error("export ran the notebook unasked")
	}
	u.Run(t, "gamebook", "export", ".", "talk.ipynb", "--execute", "--slides")
	e2e.Contains(t, u.Read(t, "talk.html"), "in the live edition") // for the second slider

	p := openPage(t, findChromium(t), "about:blank", offline)
	p.open(u.Path("talk.slides.html"), 1280)
	const frame = `document.querySelector("[data-value]:not([hidden]) .wide")`
	p.eval(`(` + frame + `.scrollLeft = 700, document.querySelector("input").focus())`)
	p.do(chromedp.KeyEvent(kb.ArrowRight))
	p.await("the next frame, scrolled as the last was", frame+`.innerText.trim() == "2" && `+frame+`.scrollLeft == 700`)

	const slide = `document.querySelector("nav output").value`
	const seenToItsEnd = `document.querySelector("section").getBoundingClientRect().bottom <= innerHeight`
	seen := false
	for presses := 0; p.eval(slide) == "1 / 2" && presses < 10; presses++ {
		seen = p.eval(seenToItsEnd) == "true"
		p.do(chromedp.KeyEvent(kb.PageDown))
	}
	if got := p.eval(slide + ` + ", slider at " + document.querySelector("input").value`); !seen || got != "2 / 2, slider at 1" {
		t.Errorf("Page Down led to %s; the first slide was seen to its end: %v", got, seen)
	}
}
