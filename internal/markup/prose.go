package markup

import (
	"net/url"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	goldmarkhtml "github.com/yuin/goldmark/renderer/html"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/gamebook/gamebook/internal/notebook"
)

// Notebooks hold HTML of their own, such as folded hints.
var markdown = goldmark.New(
	goldmark.WithExtensions(extension.Table, extension.Strikethrough, extension.TaskList, extension.Linkify, extension.CJK),
	goldmark.WithRendererOptions(goldmarkhtml.WithUnsafe()),
)

// A Passage is some of a cell of prose, as HTML.
type Passage struct {
	HTML string
	// Headed is true if it begins with a heading of level 1 to 3.
	Headed bool
}

// Prose renders Markdown, cut before each heading of level 1 to 3. A heading inside
// another element, such as a folded answer, makes no cut.
func (p *Page) Prose(source string, attachments map[string]notebook.Output) []Passage {
	source, restore := setPicturesAside(source)
	root := parse(markdownToHTML(source, attachments))
	for _, node := range slices.Collect(root.Descendants()) {
		switch node.DataAtom {
		case atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
			if attribute(node, "id") == "" { // Jupyter's anchor, so that links between notebooks hold
				node.Attr = append(node.Attr, html.Attribute{Key: "id", Val: strings.ReplaceAll(textOf(node), " ", "-")})
			}
		case atom.Code:
			if attribute(node, "class") == "language-go" && node.Parent.DataAtom == atom.Pre {
				Replace(node.Parent, newRaw(`<pre class="code">`+Code(textOf(node))+"</pre>"))
			}
		}
		attach(node, attachments)
	}
	p.finish(root, true)
	return passages(root, restore)
}

// Title returns the first top-level heading in a notebook's prose, as plain text and as
// HTML that has no links. Both are "" if there is none.
func Title(nb *notebook.Notebook) (text, fragment string) {
	for _, cell := range nb.Cells {
		has := func(sign string) bool { return strings.Contains(cell.Source, sign) }
		if cell.Type != notebook.Markdown || !slices.ContainsFunc([]string{"#", "\n=", "<h1", "<H1"}, has) {
			continue
		}
		source, _ := setPicturesAside(cell.Source) // a title has none
		for node := range parse(markdownToHTML(source, nil)).Descendants() {
			if node.DataAtom != atom.H1 {
				continue
			}
			text = strings.TrimSpace(withoutDelimiters(textOf(node)))
			p := Page{Visit: func(element *html.Node) {
				if element.DataAtom == atom.A || element.DataAtom == atom.Img {
					Replace(element, newRaw(render(children(element)...)))
				}
			}}
			p.finish(node, true)
			return text, render(children(node)...)
		}
	}
	return "", ""
}

func markdownToHTML(source string, attachments map[string]notebook.Output) string {
	for name := range attachments {
		if strings.Contains(name, " ") { // which would end an address in Markdown
			source = strings.ReplaceAll(source, attachmentScheme+name, attachmentScheme+url.PathEscape(name))
		}
	}
	source, restore := setFormulasAside(strings.ToValidUTF8(source, "\ufffd")) // or goldmark may panic
	var page strings.Builder
	_ = markdown.Convert([]byte(source), &page) // a Builder takes every write
	return restore(page.String())
}

const attachmentScheme = "attachment:"

// attach puts a pasted picture in the place of its name.
func attach(element *html.Node, attachments map[string]notebook.Output) {
	for i, a := range element.Attr {
		name, isAttachment := strings.CutPrefix(a.Val, attachmentScheme)
		if !isAttachment {
			continue
		}
		if unescaped, err := url.PathUnescape(name); err == nil && attachments[name].Data == nil {
			name = unescaped
		}
		if mime, encoded := picture(attachments[name]); mime != "" {
			element.Attr[i].Val = "data:" + mime + ";base64," + encoded
		}
	}
}

func passages(root *html.Node, restore func(string) string) (all []Passage) {
	nodes := children(root)
	isHeading := func(n *html.Node) bool {
		return n.DataAtom == atom.H1 || n.DataAtom == atom.H2 || n.DataAtom == atom.H3
	}
	for len(nodes) > 0 {
		end := 1 + slices.IndexFunc(nodes[1:], isHeading)
		if end == 0 {
			end = len(nodes)
		}
		all = append(all, Passage{HTML: restore(render(nodes[:end]...)), Headed: isHeading(nodes[0])})
		nodes = nodes[end:]
	}
	return all
}
