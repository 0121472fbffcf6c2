package frontend_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/gamebook/gamebook/cmd/internal/e2e"
	"github.com/gamebook/gamebook/internal/record"
	"github.com/gamebook/gamebook/plots/traceplot"
)

// halving is a quiz on t[i] = t[i-1] / 2, from 7.
func halving() *record.Record {
	values := []string{"7", "3.5", "1.75"}
	r := &record.Record{Tables: []record.Table{{Name: "t", Axes: []record.Axis{{Len: len(values)}}}}, Options: record.Options{Quiz: true}}
	for i, value := range values {
		cell := record.Cell{Index: []int{i}, Name: fmt.Sprintf("t[%d]", i)}
		w := record.Write{Cell: cell, Value: value, Setup: i == 0, Time: i + 1}
		if i > 0 {
			w.From = []record.Ref{{Call: record.None, Cell: &r.Writes[i-1].Cell, Write: i - 1, Value: values[i-1]}}
		}
		r.Writes = append(r.Writes, w)
	}
	return r
}

// counting fills t with 100, 101 and so on.
func counting(options record.Options) *record.Record {
	const length = 24
	r := &record.Record{Tables: []record.Table{{Name: "t", Axes: []record.Axis{{Len: length}}}}, Options: options}
	r.Code = []record.Listing{{FirstLine: 2, Text: "for i := range t {\n\tt[i] = next(t, i) // <b>\n}"}}
	for i := range length {
		cell := record.Cell{Index: []int{i}, Name: fmt.Sprintf("t[%d]", i)}
		w := record.Write{Cell: cell, Value: fmt.Sprint(100 + i), Time: i + 1}
		w.Site = record.Site{Line: 3, Loops: []string{fmt.Sprint("i = ", i)}}
		if i > 0 {
			w.From = []record.Ref{{Call: record.None, Cell: &r.Writes[i-1].Cell, Write: i - 1, Value: r.Writes[i-1].Value}}
		}
		r.Writes = append(r.Writes, w)
	}
	return r
}

func TestPicturesInABrowser(t *testing.T) {
	t.Parallel()
	picture := func(r *record.Record) string { return e2e.Must(traceplot.Draw(e2e.Must(json.Marshal(r))(t)))(t).HTML() }
	file := filepath.Join(t.TempDir(), "pictures.html")
	e2e.Check(t, os.WriteFile(file, fmt.Appendf(nil,
		`<!doctype html><meta charset="utf-8"><div id="steps">%s</div><div id="quiz">%s</div><div id="figure">%s</div>`,
		picture(counting(record.Options{})), picture(halving()), picture(counting(record.Options{Still: true, Title: "Counting"}))), 0o644))
	p := openPage(t, findChromium(t), "file://"+file)
	holds := func(what, condition string) {
		t.Helper()
		if p.eval(condition) != "true" {
			t.Errorf("want %s, but the page reads:\n%s", what, p.eval("document.body.innerText"))
		}
	}
	says := func(id, text string) {
		t.Helper()
		holds(text, fmt.Sprintf("%s.innerText.includes(%q)", id, text))
	}

	p.do(chromedp.Click(chromedp.CSS("#steps button + button")))
	says("steps", "2 of 26") // the finished table comes first and last
	for _, press := range []struct{ keys, want string }{
		{kb.ArrowRight + kb.ArrowRight, "t[2] = 102"}, {kb.ArrowLeft, "t[1] = 101"},
		{kb.End + kb.ArrowRight + kb.ArrowLeft, "t[23] = 123"}, {kb.Home + kb.ArrowLeft + kb.ArrowRight, "t[0] = 100"},
	} {
		p.do(chromedp.KeyEvent(press.keys))
		says("steps", press.want)
	}
	holds("only the first value", `[...steps.querySelectorAll("text")].map(t => t.textContent).filter(s => s >= 100) == "100"`)

	holds("the running line", `steps.querySelector("[aria-current]").textContent == "  t[i] = next(t, i) // <b>"`)
	says("steps", "i = 0")

	p.do(chromedp.Click(chromedp.CSS("#steps input")), chromedp.KeyEvent(kb.Home+kb.PageUp))
	says("steps", "1 of 26") // the slider leaves the Page keys to the slides
	p.do(chromedp.Click(chromedp.CSS("#steps button:nth-of-type(3)")))
	p.await("it to play by itself", `parseInt(steps.querySelector(".bar span").textContent) > 2`)
	p.do(chromedp.EmulateViewport(1920, 1080), chromedp.Click(chromedp.CSS("#steps button:nth-of-type(4)")))
	p.await("a picture that fills the screen", `steps.querySelector(":fullscreen svg")?.clientWidth > innerWidth / 2`)
	p.do(chromedp.KeyEvent(kb.Home + kb.PageDown))
	says("steps", "2 of 26")
	says("steps", "Play")
	p.do(chromedp.Click(chromedp.CSS("#steps button:nth-of-type(4)")))
	p.await("the page again", "!document.fullscreenElement")

	p.do(chromedp.Click(chromedp.CSS("#quiz button + button")))
	says("quiz", "What will t[1] be?")
	holds("a hidden answer", `!(quiz.innerText + quiz.querySelector("svg").textContent).includes("3.5")`)
	p.do(chromedp.KeyEvent("3" + kb.Enter))
	says("quiz", "Not 3.")
	p.do(chromedp.KeyEvent("7/2" + kb.Enter))
	says("quiz", "Right. t[1] = 3.5")
	p.do(chromedp.KeyEvent(kb.Enter))
	says("quiz", "What will t[2] be?")

	const fitsThePage = `document.documentElement.scrollWidth <= innerWidth`
	p.do(chromedp.EmulateViewport(390, 800), chromedp.Click(chromedp.CSS("#steps button + button")), chromedp.KeyEvent(kb.End+kb.ArrowLeft))
	holds("a figure that scrolls on a phone", fitsThePage+` && figure.querySelector("img").width > 600 && figure.querySelector("div").scrollWidth > 600`)
	holds("the last write in view", `[...steps.querySelectorAll("text")].find(t => t.textContent == "123").getBoundingClientRect().right < 390`)
	holds("the finding as alt text", `figure.querySelector("img").alt.startsWith("Counting")`)

	p.do(chromedp.KeyEvent(kb.Home + kb.ArrowRight))
	e2e.Must(chromedp.Call(p.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: "print"}))(t)
	says("steps", "Nothing is green")
	says("quiz", "What will t[1] be?")
	holds("whole pictures and no controls on paper", `[...document.images].every(i => i.width > 300 && i.width <= 390) && !document.body.innerText.includes("Forward")`)
}
