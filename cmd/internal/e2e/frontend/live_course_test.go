package frontend_test

import (
	"io"
	"net/http"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/gamebook/gamebook/cmd/internal/e2e"
	"github.com/gamebook/gamebook/internal/notebook"
	"github.com/gamebook/gamebook/internal/process"
)

// TestEveryCellInABrowser gives the exercises their solutions, as the stored outputs are of those.
func TestEveryCellInABrowser(t *testing.T) {
	wantBrowserTests(t)
	u := e2e.NewUser(t)
	if notes := u.Run(t, "gamebook", "export", "site", "--live").Stderr; strings.Contains(notes, "will not run") {
		t.Error(notes)
	}
	host := serveStatic(t, u.Path("site"))
	browser := openPage(t, findChromium(t), "about:blank")
	course := e2e.Checkout(t, "notebooks")
	lessons := e2e.Must(filepath.Glob(filepath.Join(course, "*.ipynb")))(t)
	for _, file := range append(lessons, e2e.Must(filepath.Glob(filepath.Join(course, "*", "*.ipynb")))(t)...) {
		name := strings.TrimSuffix(e2e.Must(filepath.Rel(course, file))(t), ".ipynb")
		t.Run(name, func(t *testing.T) {
			ran := browser.newTab(t, host.address(name+".html")).runLike(file, func(notebook.Cell) bool { return true })
			t.Logf("%d cells", ran)
		})
	}
}

// TestOtherEngines needs no driver: the page is given a script that takes the tour and
// posts what it saw. It needs Debian's firefox-esr, webkit2gtk-driver and xvfb.
func TestOtherEngines(t *testing.T) {
	wantBrowserTests(t)
	u := e2e.NewUser(t)
	u.Write(t, "homework.ipynb", homework(t))
	u.Run(t, "gamebook", "export", "site", "homework.ipynb", "--live", "--execute")
	const tour = `<script type="module">import("/reader.js").then(reader => reader.tour()).catch(String)
		.then(shown => fetch("/shown", {method: "POST", body: JSON.stringify([navigator.userAgent, shown])}))</script>`
	u.Write(t, "site/homework.html", []byte(u.Read(t, "site/homework.html")+tour))
	host := serveStatic(t, u.Path("site"))
	posted := make(chan string, 1)
	host.mux.HandleFunc("/shown", func(_ http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body) // a part of it fails the test
		posted <- string(body)
	})

	miniBrowser, _ := filepath.Glob("/usr/lib/*/webkit2gtk-4.*/MiniBrowser")
	if len(miniBrowser) == 0 {
		t.Fatal("WebKitGTK's MiniBrowser is missing: install webkit2gtk-driver")
	}
	for engine, command := range map[string][]string{
		"Firefox": {"firefox-esr", "--headless", "--no-remote", "--profile", t.TempDir()},
		"WebKit":  {"xvfb-run", "--auto-servernum", miniBrowser[0]},
	} {
		t.Run(engine, func(t *testing.T) {
			browser := u.Command(e2e.Must(exec.LookPath(command[0]))(t), append(command[1:], host.address("homework.html"))...)
			process.Isolate(browser)
			e2e.Check(t, browser.Start())
			defer browser.Wait()                                            //nolint:errcheck // it is killed
			defer process.SignalGroup(browser.Process.Pid, syscall.SIGKILL) //nolint:errcheck // it may have ended
			select {
			case shown := <-posted:
				t.Log(strings.Split(shown, `"`)[1])
				expectTour(t, shown)
			case <-time.After(5 * time.Minute):
				t.Errorf("%s posted nothing", command)
			}
		})
	}
}
