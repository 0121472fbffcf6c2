package markup

import (
	"encoding/json"
	"html"
	"regexp"
	"strings"
	"testing"

	"github.com/gamebook/gamebook/internal/notebook"
)

var (
	anyTag  = regexp.MustCompile(`<[^>]*>`)
	formula = regexp.MustCompile(`(?s)<span class="math( wide)?">(.*?)</span>`)
)

// brief writes each formula as its characters: in ‹ › within a line, and in « » if displayed.
func brief(page string) string {
	return formula.ReplaceAllStringFunc(page, func(match string) string {
		if strings.Contains(match, "math wide") {
			return "«" + anyTag.ReplaceAllString(match, "") + "»"
		}
		return "‹" + anyTag.ReplaceAllString(match, "") + "›"
	})
}

func display(mime, content string) notebook.Output {
	data, _ := json.Marshal(content)
	return notebook.Output{Type: notebook.Display, Data: notebook.Object{mime: data}}
}

func TestProse(t *testing.T) {
	attachments := map[string]notebook.Output{"my pic.png": display("image/png", "AAAA\n"), "my": display("image/gif", "BBBB")}
	for source, want := range map[string]string{
		`$a_1 * b_1 * c<d$`:    `<p>‹a1∗b1∗c&lt;d›</p>`,
		"$$\nx\n=\ny\n$$":      "<p>«x=y»</p>",
		"$a$$b$":               "‹a›‹b›",
		"`$HOME` and `$PATH`":  "<p><code>$HOME</code> and <code>$PATH</code></p>",
		"    $a_1$ and $b_1$":  "<code>$a_1$ and $b_1$",
		`\$5 or \$6`:           "<p>$5 or $6</p>",
		`\\$5 or \\$10.`:       "<p>$5 or $10.</p>",
		"$5\n\nand $6":         "<p>$5</p>\n<p>and $6</p>",
		"a $$\n\n*b*\n\nc $$":  "<p>a $$</p>\n<p><em>b</em></p>\n<p>c $$</p>",
		"$a_1 + b_1\n$ end":    "‹a1+b1› end",
		`$\text{if $x$}$.`:     "‹if\u00a0x›.",
		`\\(p_1\\), \\[q_2\\]`: "‹p1›, «q2»",
		`\(not one\)`:          "<p>(not one)</p>",
		"| $|x|$ |\n|---|":     "<th>‹|x|›</th>",
		`$\ce{A}$`:             `<code class="unset" title="\ce is not known">$\ce{A}$</code>`,
		"## Who wins $n$?":     `<h2 id="Who-wins-$n$?">Who wins ‹n›?</h2>`,

		`\begin{pmatrix} 3 \\ -1 \end{pmatrix}`: "«(3−1)»",
		"```go\nif a < 1 { $x$ }\n```":          `<span class="keyword">if</span> a &lt; <span class="literal">1</span> { $x$ }`,
		"<details>\n\n*hint*\n\n</details>":     "<details>\n<p><em>hint</em></p>\n</details>",
		`<table class="plain"><td>1</table>`:    `<div class="wide"><table class="plain">`,
		"![a](attachment:my pic.png)":           `src="data:image/png;base64,AAAA"`,
		"<img src='attachment:my%20pic.png'>":   `src="data:image/png;base64,AAAA"`,
		"[a](b$1$.html)":                        `href="b$1$.html"`,
	} {
		var got string
		for _, passage := range new(Page).Prose(source, attachments) {
			got += brief(passage.HTML)
		}
		if !strings.Contains(got, want) {
			t.Errorf("%q: got %q, want %q", source, got, want)
		}
	}
}

func TestOutput(t *testing.T) {
	printed := func(text string) notebook.Output { return notebook.Output{Type: notebook.Stream, Text: text} }
	for want, output := range map[string]notebook.Output{
		"<p>‹x2›</p>":           display("text/html", "<p>$x^2$</p>"),
		"<pre>$x$</pre>":        display("text/html", "<pre>$x$</pre>"),
		`ignore">$x$</b>`:       display("text/html", `<b class="mathjax_ignore">$x$`),
		"if (a < b) f(`$x$`)":   display("text/html", "<script>if (a < b) f(`$x$`)</script>"),
		"The value is ‹1/3›.":   display("text/latex", "The value is $1/3$."),
		"\nround 2\n&lt;b&gt;<": printed("\rround 0\rround 1\rround 2\r\n<b>"),
		"\nxyc\nac<":            printed("abc\rxy\nab\bc\x1b[2K"),

		`<span style="color:#d93a3a;">red</span> plain`:          printed("\x1b[31mred\x1b[0m plain"),
		`"background:rgb(255,0,0);font-weight:bold;">x</span>y<`: printed("\x1b[1;48;5;196mx\x1b[49;22my"),
	} {
		if got := brief(Output(output)); !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestLargePicturesComeThroughWhole(t *testing.T) {
	first := "data:image/png;base64," + strings.Repeat("Ab+/", 300) + "=="
	second := "data:image/gif;base64," + strings.Repeat("0zzC", 400)
	both := `<img src="` + first + `"/><img src="` + second + `"/>`
	for source, want := range map[string]string{
		both:                                     both,
		"$x$ ![a](" + first + ") *b*":            `‹x› <img src="` + first + `" alt="a"/> <em>b</em>`,
		"![a][1]\n\n## B\n\n[1]: " + second:      `<img src="` + second + `" alt="a"/>`,
		"`" + first + "`":                        "<code>" + first + "</code>",
		"PictureSetAside0PictureSetAside" + both: "PictureSetAside0PictureSetAside" + both,
	} {
		if got := brief(Output(display("text/markdown", source))); !strings.Contains(got, want) {
			t.Errorf("%.60q: got %.200q", source, got)
		}
	}
	if got := Output(display("text/html", both)); got != both {
		t.Errorf("as HTML: got %.200q", got)
	}
}

func FuzzAnyTextRenders(f *testing.F) {
	f.Add("%%trace\nf(`a\n<b>`, 'x') // $x$ & \"\x1b[38;5;9m\r\b\\\\(a\\\\)")
	f.Add("0*\x80\r0")
	f.Fuzz(func(t *testing.T, source string) {
		new(Page).Prose(source, nil)
		terminal(source)
		if got := html.UnescapeString(anyTag.ReplaceAllString(Code(source), "")); got != strings.ReplaceAll(source, "\r", "") {
			t.Errorf("highlighting changed the text to %q", got)
		}
	})
}
