package diagram

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"regexp"
	"strings"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/gamebook/gamebook/plots/internal/page"
	"github.com/gamebook/gamebook/plots/internal/palette"
	"github.com/gamebook/gamebook/plots/internal/pen"
	"github.com/gamebook/gamebook/plots/internal/svg"
)

var (
	//go:embed stepper.js
	script string
	//go:embed stepper.css
	style string
)

// padding matches indentation and the comments that have lines to themselves.
var padding = regexp.MustCompile(`(?m)^\s*((//.*|(?s:/\*.*?\*/))\n\s*)*`)

// inOneLine keeps a notebook small, as it stores the script and the style with every stepper.
func inOneLine(code string) string {
	return strings.ReplaceAll(padding.ReplaceAllString(code, ""), "\n", "")
}

// A film is every frame of a diagram, as the script reads it. Each shape and
// each mark is listed once, and a frame lists only how it differs from the last.
type film struct {
	Backdrop string    `json:"backdrop"` // an SVG document with the title and legend
	Shapes   []string  `json:"shapes"`   // as SVG
	Marks    []float64 `json:"marks"`    // four numbers each: shape, x, y and level
	Changes  [][]int   `json:"changes"`  // for each frame, the marks that come or go
	Captions []string  `json:"captions"` // as HTML
	Code     []listing `json:"code"`
	Lines    [][2]int  `json:"lines"` // for each frame, a listing and the line that ran, or 0
	Loops    []string  `json:"loops"` // for each frame, the loop variables, as HTML
	Focus    []int     `json:"focus"` // for each frame, an x on the page, or 0

	Answers map[int]string `json:"answers"` // by frame
}

type listing struct {
	First int      `json:"first"` // the number of its first line
	Lines []string `json:"lines"` // as HTML
}

// HTML returns the diagram as a fragment of a page, with controls to step through
// it. The poster is HTML for the frame that [Diagram.Poster] names.
func (d *Diagram) HTML(poster string) (string, error) {
	var data strings.Builder
	encoder := json.NewEncoder(&data)
	encoder.SetEscapeHTML(false) // all text in a film is escaped already, so none can end the script
	if err := encoder.Encode(d.film()); err != nil {
		return "", fmt.Errorf("cannot draw %q: %w", d.Title, err)
	}
	// The last two classes keep MathJax from reading a $ in a caption as a formula.
	return fmt.Sprintf(`<div class="gamebook-stepper tex2jax_ignore mathjax_ignore"><style>%s</style>`+
		`<div class="poster">%s<p style="margin:4px 0">%s</p></div>`+
		`<script>(%s)(document.currentScript.parentElement,%s)</script></div>`,
		inOneLine(style), poster, d.Captions[d.Poster()].html(), inOneLine(script), strings.TrimSpace(data.String())), nil
}

func (c Caption) html() string {
	html := svg.Escape(c.Text)
	if c.Detail != "" {
		html += " <i>" + svg.Escape(c.Detail) + "</i>"
	}
	if c.Warning != "" {
		html += " <b style='color:#d55e00'>" + svg.Escape(c.Warning) + "</b>"
	}
	return html
}

func (d *Diagram) listings() []listing {
	listings := make([]listing, len(d.Code))
	for i, code := range d.Code {
		listings[i].First = code.FirstLine
		for line := range strings.SplitSeq(strings.ReplaceAll(code.Text, "\t", "  "), "\n") {
			listings[i].Lines = append(listings[i].Lines, svg.Escape(strings.TrimRight(line, "\r")))
		}
	}
	return listings
}

func (d *Diagram) film() *film {
	width, height := d.Page()
	backdrop := svg.NewCanvas(height)
	c := draw.NewCanvas(backdrop, width, height)
	pen.FillRect(c, c.Rectangle, palette.Paper)
	origin := d.origin(page.Frame(c, d.Title, d.Keys...))
	f := &film{Backdrop: singleQuoted(backdrop.Document(d.Title, width)), Code: d.listings(), Answers: map[int]string{}}

	marks := numbering[Mark]{numbers: map[Mark]int{}}
	var before []bool // for each mark, whether the previous frame has it
	for frame := range d.Captions {
		shown, changes := d.marksIn(frame), []int{}
		now := make([]bool, len(marks.values)+len(shown))
		for _, mark := range shown {
			now[marks.of(mark)] = true
		}
		for n := range marks.values {
			if now[n] != (n < len(before) && before[n]) {
				changes = append(changes, n)
			}
		}
		f.Changes, before = append(f.Changes, changes), now
	}

	shapes := numbering[Shape]{numbers: map[Shape]int{}}
	for _, mark := range marks.values {
		at := origin.Add(mark.At)
		f.Marks = append(f.Marks, float64(shapes.of(mark.Shape)), tenths(at.X), tenths(height-at.Y), float64(mark.Level))
	}
	for _, shape := range shapes.values {
		canvas := svg.NewCanvas(0)
		shape.Paint(draw.Canvas{Canvas: canvas})
		f.Shapes = append(f.Shapes, singleQuoted(canvas.Elements()))
	}

	for frame, caption := range d.Captions {
		f.Captions = append(f.Captions, caption.html())
		f.Lines = append(f.Lines, [2]int{caption.Site.Code, caption.Site.Line})
		f.Loops = append(f.Loops, svg.Escape(strings.Join(caption.Site.Loops, ", ")))
		focus := 0
		if caption.Focus != 0 {
			focus = int(tenths(origin.X + caption.Focus))
		}
		f.Focus = append(f.Focus, focus)
		if caption.Answer != "" {
			f.Answers[frame] = svg.Escape(caption.Answer)
		}
	}
	return f
}

func tenths(l vg.Length) float64 { return svg.Round(l.Points(), 1) }

// singleQuoted respells SVG so that JSON need not escape it. Text in it has no quotes.
var singleQuoted = strings.NewReplacer(`"`, `'`, "\n", "").Replace

// A numbering gives each distinct value a number, from 0.
type numbering[T comparable] struct {
	values  []T
	numbers map[T]int
}

func (n *numbering[T]) of(value T) int {
	number, known := n.numbers[value]
	if !known {
		number = len(n.values)
		n.numbers[value], n.values = number, append(n.values, value)
	}
	return number
}
