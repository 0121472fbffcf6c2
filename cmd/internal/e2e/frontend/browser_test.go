package frontend_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/gamebook/gamebook/cmd/internal/e2e"
)

// JavaScript for parts of the open notebook.
const (
	panel     = `jupyterapp.shell.currentWidget`
	cellModel = panel + `.content.activeCell.model`
	lastCell  = panel + `.content.widgets.at(-1).node`
)

func TestTutorialInJupyterLab(t *testing.T) {
	t.Parallel()
	u := jupyterUser(t)
	chromium := findChromium(t)
	url := *u.StartLab(t, "course", "--expose-app-in-browser").URL
	url.Path = "/lab/tree/" + e2e.Tutorial
	p := openPage(t, chromium, url.String())
	p.awaitKernel()
	p.moveStepper() // a stored one: its script runs only if lab had the notebook trusted

	p.command("notebook:clear-all-cell-outputs")
	p.await("the outputs to go", `!document.querySelector(".jp-OutputArea-output")`)
	p.command("notebook:run-all-cells")
	unfinished := p.eval(panel + `.model.toJSON().cells.filter(c => c.cell_type == "code" && String(c.source).trim() && (!c.execution_count ||
		c.outputs.some(o => o.output_type == "error") && !c.metadata.tags?.includes("raises-exception"))).map(c => JSON.stringify(c))`)
	if unfinished != "" {
		t.Fatalf("after Run All: %.2000s", unfinished)
	}
	p.see("formula", `.jp-MarkdownCell mjx-container[display]`, `node.offsetWidth > 20`)
	p.see("plot", `.jp-RenderedHTML > .gamebook-figure img`, `node.naturalWidth > 100`) // not a stepper's hidden last frame
	p.moveStepper()

	p.typeInNewCell("survivor := 6 * 7")
	p.runCell()
	p.typeInNewCell(`for { fmt.Print("x") }`)
	p.runCell()
	p.awaitOutput("lines are cut")
	p.do(chromedp.Click(chromedp.CSS(`.jp-NotebookPanel-toolbar [data-command="notebook:interrupt-kernel"]`)))
	p.awaitOutput("interrupt")

	p.typeInNewCell("surviv" + kb.Tab)
	p.await("the completion", cellModel+`.sharedModel.getSource() == "survivor" || document.querySelector(".jp-Completer:not(.lm-mod-hidden) .jp-Completer-item")`)
	if p.eval(cellModel+`.sharedModel.getSource()`) != "survivor" {
		p.do(chromedp.KeyEvent(kb.Enter))
	}
	p.runCell()
	p.awaitOutput("42")

	p.typeWithoutIndenting()
	p.screenshot("end")
}

// typedProgram is as gofmt would leave it, and has brackets that do not count.
const typedProgram = `total := 0
for _, text := range []string{
	"{",
	` + "`(`" + `,
} {
	switch text[0] { // not }
	case '{':
		if total == 0 &&
			text != "" {
			total++
		} else {
			total--
		}
	default:
		slices.IndexFunc([]int{1}, func(n int) bool {
			total += 10
			return true
		})
	}
}
fmt.Println("total", total)`

// typeWithoutIndenting types a program straight through, with no space at the start of a line.
func (p page) typeWithoutIndenting() {
	p.t.Helper()
	p.typeInNewCell(strings.NewReplacer("\t", "", "\n", kb.Enter).Replace(typedProgram))
	got := p.eval(cellModel + `.sharedModel.getSource()`)
	if want := strings.ReplaceAll(typedProgram, "\t", "    "); got != want {
		p.t.Fatalf("typing gives\n%s\nwant\n%s", got, want)
	}
	p.runCell()
	p.awaitOutput("total 11")
}

func (p page) command(id string) {
	p.t.Helper()
	p.eval(fmt.Sprintf("jupyterapp.commands.execute(%q)", id))
}

// see scrolls down the notebook to a node, and waits until it has been drawn.
func (p page) see(what, selector, drawn string) {
	p.t.Helper()
	p.eval(`window.cellIndex = 0`)
	p.await("a "+what, fmt.Sprintf(`(() => {
		const notebook = %s.content, node = notebook.node.querySelector(%q);
		if (node) node.scrollIntoView({block: "center"});
		else notebook.scrollToItem(cellIndex++ %% notebook.widgets.length);
		return node && %s && node.checkVisibility({contentVisibilityAuto: true});
	})()`, panel, selector, drawn))
	p.screenshot(what)
}

func (p page) moveStepper() {
	p.t.Helper()
	const stepper = `document.querySelector(".gamebook-stepper")`
	p.see("stepper", ".gamebook-stepper input", "node.offsetWidth > 0")
	before := p.eval(stepper + `.querySelector("svg").innerHTML`)
	p.do(chromedp.Click(chromedp.CSS(".gamebook-stepper button + button")))
	p.await("the second step", stepper+`.innerText.includes("2 of")`)
	if p.eval(stepper+`.querySelector("svg").innerHTML`) == before {
		p.t.Error("the stepper's picture did not change")
	}
	p.do(chromedp.KeyEvent(kb.ArrowRight)) // JupyterLab must leave the key to the stepper
	p.await("the third step", stepper+`.innerText.includes("3 of")`)
}

func (p page) typeInNewCell(keys string) {
	p.t.Helper()
	p.eval(`(notebook => notebook.activeCellIndex = notebook.widgets.length - 1)(` + panel + `.content)`)
	p.command("notebook:insert-cell-below")
	p.command("notebook:enter-edit-mode")
	p.await("the new cell's editor", `document.activeElement.matches(".cm-content") && `+lastCell+`.contains(document.activeElement)`)
	p.do(chromedp.KeyEvent(keys))
}

func (p page) runCell() {
	p.t.Helper()
	p.do(chromedp.KeyEvent(kb.Enter, chromedp.KeyModifiers(chromedp.ModifierCtrl)))
}

func (p page) awaitOutput(text string) {
	p.t.Helper()
	p.await("the output "+text, fmt.Sprintf(`%s.querySelector(".jp-OutputArea").innerText.toLowerCase().includes(%q)`, lastCell, text))
}
