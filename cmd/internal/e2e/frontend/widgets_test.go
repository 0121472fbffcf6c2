package frontend_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/gamebook/gamebook/cmd/internal/e2e"
)

const (
	slidersCell = `widget.Interact(func(ui *widget.Controls) (*plots.Figure, error) {
	share := ui.FloatSlider("share of the first deck", 0.7, 0.5, 0.95, 0.01)
	slots := ui.IntSlider("slots", 4, 1, 8)
	offStep := ui.FloatSlider("off its step", 0.205, 0.025, 0.6, 0.025)
	ui.Choice("game", "one", []string{"one", "best of three"})
	ui.Checkbox("mark the best", true)
	ui.Text("title", "Win chance")
	fmt.Printf("share=%v slots=%d off=%v\n", share, slots, offStep)
	return plots.WinBySplit(alloc.Problem{Shares: []float64{share, 1 - share}, Slots: slots, Deck: 60, Seen: 12})
})`
	buttonsCell = `board := connect4.Board{}
widget.Interact(func(ui *widget.Controls) (*plots.Figure, error) {
	for column := 1; column <= 7; column++ {
		if ui.Button(fmt.Sprint(column)) {
			board = board.Play(column)
			fmt.Println("played", column)
		}
	}
	return plots.ConnectFour(board, nil)
})`

	liveText   = `[...document.querySelectorAll(".widget-output")].map(node => node.textContent).join()`
	liveFigure = `document.querySelector(".widget-output img")`
)

func TestLiveControlsInJupyterLab(t *testing.T) {
	t.Parallel()
	u := jupyterUser(t)
	chromium := findChromium(t)
	u.Write(t, "course/live.ipynb", e2e.Notebook(t, "gamebook", slidersCell, buttonsCell))
	url := *u.StartLab(t, "course", "--expose-app-in-browser").URL
	url.Path = "/lab/tree/live.ipynb"
	p := openPage(t, chromium, url.String())
	p.awaitKernel()
	p.command("notebook:run-all-cells")
	p.awaitLive("share=0.7 slots=4")
	before := p.eval(liveFigure + ".outerHTML")
	p.drag(0, 1)
	p.awaitLive("share=0.95 slots=4 off=0.205")
	if p.eval(liveFigure+".outerHTML") == before {
		t.Error("the figure did not change")
	}
	p.screenshot("dragged")

	p.see("button", ".jupyter-button", "node.offsetWidth > 0")
	p.do(chromedp.Click(chromedp.CSS(".jupyter-button:nth-child(4)")))
	p.awaitLive("played 4")
	p.screenshot("clicked")

	p.command("docmanager:save")
	p.reload()
	p.awaitLive("share=0.95 slots=4")
	p.drag(1, 0)
	p.awaitLive("share=0.95 slots=1")
	p.screenshot("reloaded")

	p.command("notebook:run-all-cells") // so that the panels on view are not those in the file
	p.awaitLive("share=0.7 slots=4")
	p.drag(1, 1)
	p.awaitLive("share=0.7 slots=8")
	p.eval(panel + ".sessionContext.restartKernel()")
	p.await("the controls to go", `!document.querySelector(".noUi-handle")`)
	p.awaitLive("Run this cell to bring back its controls.share=0.7 slots=8")
	p.screenshot("restarted")

	// The saved widgets are of a kernel that is gone, as on the next day. While a cell
	// runs, the page gives up its usual way of asking for them.
	p.eval(`void ` + panel + `.sessionContext.session.kernel.requestExecute({code: "!while [ ! -e go-on ]; do sleep 0.1; done"})`)
	p.await("the long cell", panel+`.sessionContext.session.kernel.status == "busy"`)
	p.eval(panel + ".context.model.dirty = false")
	p.do(chromedp.Reload())
	p.await("the page to give up", `window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?._futures?.values().some(
		future => future.msg.header.msg_type == "comm_info_request")`)
	u.Write(t, "course/go-on", nil)
	p.awaitLive("Run this cell to bring back its controls.share=0.7 slots=4")
	p.see("still picture", ".widget-output img", "node.clientWidth > 100")

	u.Run(t, "gamebook", "run", "--check", "course/live.ipynb")

	u.Run(t, "gamebook", "export", "site", "course/live.ipynb", "--execute")
	p.eval(panel + ".context.model.dirty = false")
	p.do(chromedp.Navigate("file://" + u.Path("site/live.html")))
	const shownFrame = `document.querySelector(".gamebook-frames").innerText`
	p.await("the first frame", shownFrame+`.includes("share=0.7 slots=4")`)
	p.eval(`document.querySelector(".gamebook-frames input").focus()`)
	p.do(chromedp.KeyEvent(kb.ArrowRight))
	p.await("the next frame alone", shownFrame+`.match(/share=\S+/g).join() == "share=0.71"`)
	p.screenshot("exported")
}

func (p page) awaitKernel() {
	p.t.Helper()
	p.await("the notebook", `window.jupyterapp && document.querySelector(".jp-Notebook .cm-content") && !document.querySelector("#jupyterlab-splash")`)
	// Commands go to the notebook in focus. Its tab stays put while the cells are being drawn.
	tab := p.numbers(`(box => [box.x + box.width/2, box.y + box.height/2])(
		document.querySelector("#jp-main-dock-panel .lm-mod-current .lm-TabBar-tabLabel").getBoundingClientRect())`)
	p.do(chromedp.MouseClickXY(tab[0], tab[1]))
	p.await("the kernel", panel+`?.sessionContext?.session?.kernel?.status == "idle"`)
}

func (p page) reload() {
	p.t.Helper()
	p.eval(panel + ".context.model.dirty = false") // or the page asks whether to leave
	p.do(chromedp.Reload())
	p.awaitKernel()
}

func (p page) awaitLive(text string) {
	p.t.Helper()
	p.await("the text "+text, fmt.Sprintf("%s.includes(%q)", liveText, text))
}

// drag takes a slider's handle, with the mouse, to a fraction of its length.
func (p page) drag(slider int, fraction float64) {
	p.t.Helper()
	p.see("slider", ".noUi-handle", "node.offsetWidth > 0")
	place := p.numbers(fmt.Sprintf(`(track => {
		const handle = track.querySelector(".noUi-handle").getBoundingClientRect(), whole = track.getBoundingClientRect();
		return [handle.x + handle.width/2, handle.y + handle.height/2, whole.x - 10 + (whole.width + 20) * %v];
	})(document.querySelectorAll(".noUi-target")[%d])`, fraction, slider))
	from, y, to := place[0], place[1], place[2]
	const steps = 20
	p.do(chromedp.MouseEvent(chromedp.MousePressed, from, y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
	for step := 1.0; step <= steps; step++ {
		p.do(chromedp.MouseEvent(chromedp.MouseMoved, from+(to-from)*step/steps, y, chromedp.ButtonLeft))
	}
	p.do(chromedp.MouseEvent(chromedp.MouseReleased, to, y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
}

// numbers evaluates a JavaScript array of them.
func (p page) numbers(expression string) (numbers []float64) {
	p.t.Helper()
	for text := range strings.SplitSeq(p.eval(expression), ",") {
		numbers = append(numbers, e2e.Must(strconv.ParseFloat(text, 64))(p.t))
	}
	return numbers
}
