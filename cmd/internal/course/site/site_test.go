package site

import (
	"encoding/base64"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gamebook/gamebook/internal/notebook"
)

func prose(name, source string) Page {
	return Page{name, &notebook.Notebook{Cells: []notebook.Cell{{Type: notebook.Markdown, Source: source}}}}
}

func export(s Site, dir string) (notes []string, err error) {
	folder, err := OpenFolder(dir)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, folder.Close()) }()
	s.Language = "en"
	if notes, err = s.Write(folder); err != nil {
		return nil, err
	}
	return notes, folder.Commit()
}

func write(t testing.TB, dir string, files map[string]string) {
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func read(dir, name string) string {
	data, _ := os.ReadFile(filepath.Join(dir, name))
	return string(data)
}

func TestExportReplacesOnlyItsOwnFiles(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, map[string]string{"index.html": "mine", "pic.png": "my picture"})
	attempt := func(text string) error {
		pages := []Page{prose("a.ipynb", text+" ![](pic.png) [up](index.html)")}
		_, err := export(Site{Pages: pages, Files: os.DirFS(dir)}, dir)
		return err
	}
	err := attempt("first")
	entries, _ := os.ReadDir(dir)
	if _, ok := errors.AsType[Clash](err); !ok || read(dir, "index.html") != "mine" || len(entries) != 2 {
		t.Fatalf("over the user's index.html: %v, leaving %v", err, entries)
	}
	err = errors.Join(os.Remove(filepath.Join(dir, "index.html")), attempt("first"), attempt("second"))
	if err != nil || !strings.Contains(read(dir, "a.html"), "second") || strings.Contains(read(dir, recordFile), "pic.png") {
		t.Fatalf("over its own files: %v, with the record %s", err, read(dir, recordFile))
	}
	write(t, dir, map[string]string{"a.html": "edited by hand"})
	if err := attempt("third"); err == nil || read(dir, "a.html") != "edited by hand" {
		t.Errorf("over an edited page: %v", err)
	}
}

func TestTwoFilesCannotShareAName(t *testing.T) {
	source := t.TempDir()
	write(t, source, map[string]string{"a.html": "the user's"})
	for want, pages := range map[string][]Page{
		"the slides of a.ipynb and the page of a.slides.ipynb": {prose("a.ipynb", ""), prose("a.slides.ipynb", "")},
		"the contents page and the page of Index.ipynb":        {prose("Index.ipynb", "")},
		"two files would be exported as a.html":                {prose("a.ipynb", "[mine](a.html)")},
	} {
		_, err := export(Site{Pages: pages, Slides: true, Files: os.DirFS(source)}, t.TempDir())
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestLinkedFilesAreCopied(t *testing.T) {
	source, dir := t.TempDir(), t.TempDir()
	files := map[string]string{"a.png": "1", "b c.mp4": "2", "poster.png": "3", "big.png": "4", "100%.csv": "5"}
	write(t, source, files)
	write(t, source, map[string]string{"answers.ipynb": "secret"})
	notes, err := export(Site{Files: os.DirFS(source), Pages: []Page{prose("a.ipynb", `# A [title](a.ipynb#top) with $n^2$

<img src='a.png' srcset="big.png 2x"> <video poster=poster.png><source src="b%20c.mp4"></video>
<a href="100%.csv">data</a> [answers](answers.ipynb) <iframe src="//example.org/x"></iframe>`)}}, dir)
	if err != nil || len(notes) != 2 || read(dir, "answers.ipynb") != "" {
		t.Fatalf("got %v and the notes %q", err, notes)
	}
	for name, content := range files {
		if read(dir, name) != content {
			t.Errorf("%s was not copied", name)
		}
	}
	contains(t, read(dir, "a.html"), `href="a.html#top"`, `<a href="//example.org/x">`, "<title>A title with n^2</title>")
	contains(t, read(dir, IndexFile), `<a href="a.html">A title with <span class="math">`)
}

func contains(t *testing.T, text string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			t.Errorf("%q is not in %s", want, text[max(0, strings.Index(text, "<title>")):])
		}
	}
}

func TestCellsAndSlides(t *testing.T) {
	nb, err := notebook.Parse([]byte(`{"nbformat":4,"cells":[
		{"cell_type":"markdown","id":"top","source":"# Title\n\none\n\n## Second\n\n<details>\n\n### Folded\n\n</details>"},
		{"cell_type":"code","id":"x","source":"two","metadata":{"jupyter":{"source_hidden":true}},"outputs":[
			{"output_type":"stream","name":"stdout","text":"10%"},{"output_type":"stream","name":"stdout","text":"\r99%"},
			{"output_type":"display_data","data":{"text/plain":"board"},"metadata":{"gamebook/sliders":0}}]},
		{"cell_type":"markdown","source":"for the speaker","metadata":{"slideshow":{"slide_type":"notes"}}},
		{"cell_type":"markdown","source":"### Third","metadata":{"slideshow":{"slide_type":"slide"}}},
		{"cell_type":"code","source":"four","metadata":{"slideshow":{"slide_type":"slide"}}}]}`))
	dir := t.TempDir()
	if err == nil {
		_, err = export(Site{Pages: []Page{{"a.ipynb", nb}}, Slides: true}, dir)
	}
	if err != nil {
		t.Fatal(err)
	}
	contains(t, read(dir, "a.html"), `<div class="cell markdown" id="top">`, `id="x"><details>`, `id="cell-3"`,
		"\n99%</pre>", "live edition", "for the speaker")
	slides := strings.Split(read(dir, "a.slides.html"), "<section>")[1:]
	if len(slides) != 4 || strings.Contains(slides[1], "for the speaker") {
		t.Fatalf("got %q", slides)
	}
	for i, want := range [][]string{{"one"}, {"Folded", "two"}, {"Third"}, {"four"}} {
		contains(t, slides[i], want...)
	}
}

// BenchmarkPictures exports a notebook of twenty 3 MB pictures, beside copying its file.
func BenchmarkPictures(b *testing.B) {
	picture := base64.StdEncoding.EncodeToString(make([]byte, 3<<20))
	const shown = `{"cell_type":"code","outputs":[{"output_type":"display_data","data":{%s}}]}`
	for place, cell := range map[string]string{
		"outputs":     fmt.Sprintf(shown, `"image/png":"PICTURE"`),
		"html":        fmt.Sprintf(shown, `"text/html":["<img src='data:image/png;base64,PICTURE'>"]`),
		"attachments": `{"cell_type":"markdown","source":"![](attachment:a)","attachments":{"a":{"image/png":"PICTURE"}}}`,
		"prose":       `{"cell_type":"markdown","source":["$x$ ![](data:image/png;base64,PICTURE)"]}`,
	} {
		dir, cells := b.TempDir(), strings.Repeat(strings.Replace(cell, "PICTURE", picture, 1)+",", 20)
		write(b, dir, map[string]string{"a.ipynb": `{"nbformat":4,"cells":[` + cells + `{"cell_type":"raw"}]}`})
		b.Run(place+"/copy", func(b *testing.B) {
			for b.Loop() {
				write(b, dir, map[string]string{"copy": read(dir, "a.ipynb")})
			}
		})
		b.Run(place+"/export", func(b *testing.B) {
			for b.Loop() {
				nb, err := notebook.ReadFile(filepath.Join(dir, "a.ipynb"))
				if err == nil {
					_, err = export(Site{Pages: []Page{{"a.ipynb", nb}}}, b.TempDir())
				}
				if err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
