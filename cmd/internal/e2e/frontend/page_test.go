package frontend_test

import (
	"context"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/gamebook/gamebook/cmd/internal/e2e"
)

// page is a tab in headless Chromium.
type page struct {
	t   testing.TB
	ctx context.Context
}

func findChromium(t testing.TB) string {
	t.Helper()
	for _, name := range []string{os.Getenv("CHROMIUM"), "chromium", "chromium-browser", "google-chrome"} {
		if program, err := exec.LookPath(name); err == nil {
			return program
		}
	}
	const missing = "there is no chromium on PATH or in $CHROMIUM"
	if os.Getenv("CI") != "" {
		t.Fatal(missing)
	}
	t.Skip(missing)
	return ""
}

func openPage(t testing.TB, chromium, url string, more ...chromedp.ExecAllocatorOption) page {
	t.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(chromium), chromedp.WindowSize(1280, 1000), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0)) // root cannot have the sandbox
	ctx, stopBrowser := chromedp.NewExecAllocator(context.WithoutCancel(t.Context()), append(options, more...)...)
	t.Cleanup(stopBrowser)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(closeTab)
	p := page{t, ctx}
	e2e.Check(t, chromedp.Do(ctx, chromedp.Navigate(url)))
	return p
}

func (p page) do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, 5*time.Minute)
	defer cancel()
	e2e.Check(p.t, chromedp.Do(ctx, steps...))
}

// eval runs JavaScript, waits for it if it is a promise, and returns it as text.
func (p page) eval(expression string) string {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, 5*time.Minute)
	defer cancel()
	return e2e.Must(chromedp.Run(ctx, chromedp.Evaluate[string]("(async () => String(await ("+expression+")))()", chromedp.EvalAwaitPromise)))(p.t)
}

// await waits until a JavaScript condition holds.
func (p page) await(what, condition string) {
	p.t.Helper()
	poll := chromedp.Poll[chromedp.Void](condition, chromedp.WithPollingInterval(100*time.Millisecond), chromedp.WithPollingTimeout(2*time.Minute))
	if _, err := chromedp.Run(p.ctx, poll); err != nil {
		p.screenshot("failure")
		p.t.Fatalf("waiting for %s: %v", what, err)
	}
}

// screenshot takes one if go test is given -artifacts.
func (p page) screenshot(name string) {
	p.t.Helper()
	if flag.Lookup("test.artifacts").Value.String() != "true" {
		return
	}
	png := e2e.Must(chromedp.Run(p.ctx, chromedp.CaptureScreenshot()))(p.t)
	e2e.Check(p.t, os.WriteFile(filepath.Join(p.t.ArtifactDir(), name+".png"), png, 0o644))
}
