package markup

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"strings"

	"golang.org/x/net/html"

	"github.com/gamebook/gamebook/internal/notebook"
)

// Output returns one output as HTML, with no state from the rest of a page.
func Output(o notebook.Output) string { return new(Page).Output(o) }

// Output returns the richest form of an output that works with no kernel.
func (p *Page) Output(o notebook.Output) string {
	has := func(mime string) bool { return o.Data[mime] != nil }
	switch {
	case o.Type == notebook.Error:
		return preformatted("error", cmp.Or(strings.Join(o.Traceback, "\n"), o.Plain()))
	case o.Type == notebook.Stream && o.Name == "stderr":
		return preformatted("stderr", o.Text)
	case has("text/html"):
		fragment, restore := setPicturesAside(o.Content("text/html"))
		root := parse(fragment)
		p.finish(root, true)
		return restore(render(children(root)...))
	case has("text/markdown"):
		var page strings.Builder
		for _, passage := range p.Prose(o.Content("text/markdown"), nil) {
			page.WriteString(passage.HTML)
		}
		return page.String()
	case has("text/latex"):
		return p.withFormulas(o.Content("text/latex"))
	}
	if mime, encoded := picture(o); mime != "" {
		return `<div class="wide picture"><img alt="` + html.EscapeString(altText(o)) + `"` + sizeOf(o, mime) +
			` src="data:` + mime + ";base64," + html.EscapeString(encoded) + `"></div>`
	}
	if script := o.Content("application/javascript"); script != "" {
		return "<script>" + strings.ReplaceAll(script, "</script", `<\/script`) + "</script>"
	}
	return preformatted("", o.Plain())
}

func preformatted(class, text string) string {
	// A browser drops the first line break in a <pre>.
	return `<pre class="` + class + `">` + "\n" + terminal(text) + "</pre>"
}

// picture returns the best picture in an output, in base 64, or "" if it has none.
func picture(o notebook.Output) (mime, encoded string) {
	if svg := o.Content("image/svg+xml"); strings.Contains(svg, "<svg") {
		return "image/svg+xml", base64.StdEncoding.EncodeToString([]byte(svg))
	}
	for _, mime := range []string{"image/svg+xml", "image/png", "image/jpeg", "image/gif", "image/webp", "image/bmp"} {
		if encoded := o.Content(mime); encoded != "" {
			return mime, strings.ReplaceAll(encoded, "\n", "")
		}
	}
	return "", ""
}

func altText(o notebook.Output) string {
	_, title, _ := strings.Cut(o.Content("image/svg+xml"), "<title>")
	title, _, _ = strings.Cut(title, "</title>")
	return cmp.Or(html.UnescapeString(title), strings.TrimSpace(o.Content("text/plain")), "A figure")
}

// sizeOf returns the attributes for the size that a picture asks to be shown at.
func sizeOf(o notebook.Output, mime string) (attributes string) {
	var size struct{ Width, Height float64 }
	_ = json.Unmarshal(o.Metadata[mime], &size) // metadata is free-form, so anything else is no size
	if size.Width > 0 {
		return fmt.Sprintf(` width="%.0f"`, size.Width)
	}
	if size.Height > 0 {
		return fmt.Sprintf(` style="max-height:%.0fpx"`, size.Height)
	}
	return ""
}
