package frontend_test

import (
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/gamebook/gamebook/internal/e2e"
)

var pageLink = regexp.MustCompile(`<a [^>]*href="([^":#]+)[^":]*"`)

func TestExportLinksEveryPage(t *testing.T) {
	u := jupyterUser(t)
	u.Run(t, "gamebook", "export", "my site")
	reached := map[string]bool{}
	var visit func(name string)
	visit = func(name string) {
		if reached[name] {
			return
		}
		reached[name] = true
		for _, link := range pageLink.FindAllStringSubmatch(u.Read(t, "my site/"+name), -1) {
			visit(path.Join(path.Dir(name), link[1]))
		}
	}
	visit("index.html")

	u.Run(t, "gamebook", "init", ".")
	notebooks := append(e2e.Must(filepath.Glob(u.Path("*.ipynb")))(t), e2e.Must(filepath.Glob(u.Path("exercises/*.ipynb")))(t)...)
	for _, file := range notebooks {
		page := strings.TrimSuffix(strings.TrimPrefix(file, u.Dir+string(os.PathSeparator)), ".ipynb") + ".html"
		if !reached[page] {
			t.Errorf("no link leads to %s", page)
		} else if html := u.Read(t, "my site/"+page); strings.Contains(html, "BEGIN SOLUTION") || !strings.Contains(html, `index.html">Contents`) {
			t.Errorf("%s shows a solution, or has no way back", page)
		}
	}
	e2e.Contains(t, u.Read(t, "my site/05-four-plus-zero.html"), "image/svg+xml")
}
