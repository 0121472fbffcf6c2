package frontend_test

import (
	"bytes"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/gamebook/gamebook/cmd/internal/e2e"
	"github.com/gamebook/gamebook/internal/notebook"
	"github.com/gamebook/gamebook/kernel"
)

// The longest common subsequence of two words of 1,000 letters. Each prints its milliseconds.
const (
	goTable = `func lcs(a, b string) int {
	t := make([][]int, len(a)+1)
	for i := range t {
		t[i] = make([]int, len(b)+1)
	}
	for i := 1; i <= len(a); i++ {
		for j := 1; j <= len(b); j++ {
			if a[i-1] == b[j-1] {
				t[i][j] = t[i-1][j-1] + 1
			} else {
				t[i][j] = max(t[i-1][j], t[i][j-1])
			}
		}
	}
	return t[len(a)][len(b)]
}
began := time.Now()
lcs(strings.Repeat("abcde", 200), strings.Repeat("badc", 250))
time.Since(began).Seconds() * 1000`
	pythonTable = `
import time
def lcs(a, b):
    t = [[0] * (len(b) + 1) for _ in range(len(a) + 1)]
    for i in range(1, len(a) + 1):
        for j in range(1, len(b) + 1):
            if a[i - 1] == b[j - 1]:
                t[i][j] = t[i - 1][j - 1] + 1
            else:
                t[i][j] = max(t[i - 1][j], t[i][j - 1])
    return t[-1][-1]
began = time.perf_counter()
lcs("abcde" * 200, "badc" * 250)
(time.perf_counter() - began) * 1000`
	pyodidePage = `<script type="module">window.started = import("/pyodide/pyodide.mjs").then(async ({loadPyodide}) => {
		window.python = await loadPyodide(); python.runPython("1"); return performance.now() })</script>`
)

const liveRounds = 7

// BenchmarkLive reports medians. Each pair is measured in turns, in one browser.
func BenchmarkLive(b *testing.B) {
	pyodide := e2e.Checkout(b, ".ci", "js", "node_modules", "pyodide")
	if _, err := os.Stat(pyodide); err != nil {
		b.Skip("needs Pyodide, which .ci/js/lint installs")
	}
	u := e2e.NewUser(b)
	u.Run(b, "gamebook", "export", "site", "--live")
	host := serveStatic(b, u.Path("site"))
	host.mux.Handle("/pyodide/", http.StripPrefix("/pyodide/", http.FileServer(http.Dir(pyodide))))
	host.mux.HandleFunc("/python.html", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, pyodidePage) })
	profile := e2e.PublicDir(b)
	browser := openPage(b, findChromium(b), "about:blank", chromedp.UserDataDir(profile))

	calculator := browser.newTab(b, host.address("calculator.html"))
	calculator.await("the controls", `document.querySelector(".controls")`)
	time.Sleep(3 * time.Second) // for what it keeps in the background
	b.ReportMetric(float64(host.sent.Swap(0))/1e6, "calculator-MB")
	e2e.Check(b, chromedp.Cancel(calculator.ctx))

	sheet := newEdit(b, "exercises/dp", "two-piles", "two-piles-check", func(source string, nonce int64) string {
		return strings.Replace(source, "{\n", fmt.Sprintf("{\n\t_ = %d\n", nonce), 1)
	})
	peaks := watchRenderers(profile)
	tab := browser.newTab(b, host.address("exercises/dp.html"))
	sheet.inBrowser(tab, "✓")
	tab.expectRun("avoids-last", "%%trace\nvar t [3]int\nt[1] = 1\nt[2] = t[1] + 1\nt[2]\nfunc avoidsLast(int) bool { return true }", "Forward")
	tab.await("the page to be kept", `document.body.innerText.includes("works offline")`)
	b.ReportMetric(float64(host.sent.Load())/1e6, "sheet-MB")
	compare(b, "verdict", func() float64 { return sheet.inBrowser(tab, "✓") }, sheet.inKernel)
	for range 50 - liveRounds {
		sheet.inBrowser(tab, "✓")
	}
	footprint, resident := peaks()
	b.ReportMetric(footprint, "peak-MB")
	b.ReportMetric(resident, "peak-resident-MB")
	e2e.Check(b, chromedp.Cancel(tab.ctx))

	inNewTab := func(address, measure string) float64 {
		ctx, closeTab := chromedp.NewContext(browser.ctx)
		defer closeTab()
		e2e.Check(b, chromedp.Do(ctx, chromedp.Navigate(address)))
		return page{b, ctx}.number(measure)
	}
	inNewTab(host.URL+"/python.html", "started") // so that its files are cached too
	compare(b, "first-verdict", func() float64 {
		const editAndCheck = `import("/reader.js").then(async reader => {
			await reader.until(() => reader.box("two-piles"))
			reader.write("two-piles", %q)
			return (await reader.run("two-piles-check")).includes("✓") && performance.now()
		})`
		return inNewTab(host.address("exercises/dp.html"), fmt.Sprintf(editAndCheck, sheet.newText()))
	}, func() float64 { return inNewTab(host.URL+"/python.html", "started") })

	plot := newEdit(b, "05-four-plus-zero", "parameters", "headline", func(source string, nonce int64) string {
		return strings.Replace(source, "m1 := 0.70", fmt.Sprint("m1 := 0.70", nonce), 1)
	})
	tab = browser.newTab(b, host.address("05-four-plus-zero.html"))
	plot.inBrowser(tab, "cards seen")
	compare(b, "plot", func() float64 { return plot.inBrowser(tab, "cards seen") }, plot.inKernel)
	// A changed number needs no link, so this is the same plot after a change of code.
	plot.change = func(source string, nonce int64) string { return fmt.Sprint(source, "\n_ = ", nonce) }
	compare(b, "plot-linked", func() float64 { return plot.inBrowser(tab, "cards seen") }, plot.inKernel)

	python := browser.newTab(b, host.address("calculator.html"))
	python.do(chromedp.Navigate(host.URL + "/python.html"))
	compare(b, "table", func() float64 { return e2e.Must(strconv.ParseFloat(tab.reader("run", "parameters", goTable), 64))(b) },
		func() float64 {
			return python.number(fmt.Sprintf("started.then(() => python.runPython(%q))", pythonTable))
		})
	b.ReportMetric(0, "ns/op")
}

func (p page) number(expression string) float64 {
	p.t.Helper()
	return e2e.Must(strconv.ParseFloat(p.eval(expression), 64))(p.t)
}

// compare takes two functions that return milliseconds.
func compare(b *testing.B, name string, ours, peer func() float64) {
	var own, peers []float64
	for range liveRounds {
		own, peers = append(own, ours()), append(peers, peer())
	}
	slices.Sort(own)
	slices.Sort(peers)
	b.Logf("%s: %.0f ms against %.0f ms", name, own[liveRounds/2], peers[liveRounds/2])
	b.ReportMetric(own[liveRounds/2]/peers[liveRounds/2], name+"-ratio")
}

// An edit changes one cell of a shipped notebook to text that no cache has seen, and
// then runs another.
type edit struct {
	b              *testing.B
	edited, target notebook.Cell
	change         func(source string, nonce int64) string
	session        *kernel.Session
}

func newEdit(b *testing.B, name, editedID, targetID string, change func(string, int64) string) edit {
	e := edit{b: b, change: change}
	e.session = e2e.Must(kernel.Start(kernel.Config{Sources: os.DirFS(e2e.Checkout(b)), Dir: b.TempDir()}))(b)
	b.Cleanup(func() { e2e.Check(b, e.session.Close()) })
	for _, cell := range e2e.Must(notebook.ReadFile(e2e.Checkout(b, "notebooks", name+".ipynb")))(b).Cells {
		if cell.ID == editedID {
			e.edited = cell
		}
		if cell.Runs() {
			e.execute(cell.Source)
		}
		if e.target = cell; cell.ID == targetID {
			break
		}
	}
	return e
}

func (e edit) execute(source string) {
	e2e.Must(e.session.Execute(e.b.Context(), source, func(kernel.Output) {}))(e.b)
}

func (e edit) newText() string { return e.change(e.edited.Source, time.Now().UnixMicro()) }

func (e edit) inKernel() float64 {
	began := time.Now()
	e.execute(e.newText())
	e.execute(e.target.Source)
	return time.Since(began).Seconds() * 1000
}

func (e edit) inBrowser(tab page, want string) float64 {
	tab.reader("write", e.edited.ID, e.newText())
	began := time.Now()
	e2e.Contains(e.b, tab.reader("run", e.target.ID), want)
	return time.Since(began).Seconds() * 1000
}

// watchRenderers samples the processes of a browser's tabs until peaks is called. That returns
// the most megabytes that one has held: as Chromium's task manager counts them, and with the
// pages of the browser's own program, which all tabs share. It needs Linux.
func watchRenderers(profile string) (peaks func() (footprint, resident float64)) {
	var footprint, resident float64
	stop := make(chan struct{})
	go func() {
		for {
			statuses, _ := filepath.Glob("/proc/[0-9]*/status") // the pattern is valid
			for _, file := range statuses {
				command, _ := os.ReadFile(filepath.Join(filepath.Dir(file), "cmdline")) // the process may have ended
				if bytes.Contains(command, []byte(profile)) && bytes.Contains(command, []byte("--type=renderer")) {
					status, _ := os.ReadFile(file)
					footprint = max(footprint, megabytesOf(status, "RssAnon")+megabytesOf(status, "VmSwap"))
					resident = max(resident, megabytesOf(status, "VmHWM"))
				}
			}
			select {
			case <-stop:
				return
			case <-time.After(50 * time.Millisecond):
			}
		}
	}()
	return func() (float64, float64) {
		stop <- struct{}{}
		return footprint, resident
	}
}

func megabytesOf(status []byte, field string) float64 {
	_, rest, _ := bytes.Cut(status, []byte(field+":"))
	var kibibytes float64
	_, _ = fmt.Sscan(string(rest), &kibibytes) // a process that has ended has none
	return kibibytes * 1024 / 1e6
}
