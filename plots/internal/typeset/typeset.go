// Package typeset measures and sets text, the same whichever fonts are installed.
package typeset

import (
	"image/color"
	"math"
	"strings"
	"sync"
	"unicode"

	"codeberg.org/go-fonts/liberation/liberationmonoregular"
	"codeberg.org/go-fonts/liberation/liberationsansbold"
	"codeberg.org/go-fonts/liberation/liberationsansregular"
	xfont "golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
)

// Sizes of text, in points.
const (
	Title vg.Length = 13
	Label vg.Length = 11
	Small vg.Length = 9.5
)

// fonts has the three faces that figures use. gonum's own cache has twelve, and
// would bring them all into a program.
var fonts = font.NewCache(font.Collection{
	liberation("Sans", xfont.WeightNormal, liberationsansregular.TTF),
	liberation("Sans", xfont.WeightBold, liberationsansbold.TTF),
	liberation("Mono", xfont.WeightNormal, liberationmonoregular.TTF),
})

func liberation(variant font.Variant, weight xfont.Weight, ttf []byte) font.Face {
	face, err := sfnt.Parse(ttf)
	if err != nil {
		panic(err) // it is built in
	}
	return font.Face{Font: font.Font{Typeface: "Liberation", Variant: variant, Weight: weight}, Face: face}
}

// Style returns sans-serif text that is centred on its point.
func Style(size vg.Length, c color.Color) text.Style {
	return text.Style{
		Color:   c,
		Font:    font.Font{Typeface: "Liberation", Variant: "Sans", Size: size},
		XAlign:  text.XCenter,
		YAlign:  text.YCenter,
		Handler: typesetter{text.Plain{Fonts: fonts}},
	}
}

// Bold returns s in bold.
func Bold(s text.Style) text.Style {
	s.Font.Weight = xfont.WeightBold
	return s
}

// Aligned returns s, placed by the given side or centre.
func Aligned(s text.Style, x text.XAlignment, y text.YAlignment) text.Style {
	s.XAlign, s.YAlign = x, y
	return s
}

// typesetter is gonum's plain text handler, except that it allows a full em
// for a character that the font lacks, as a Chinese font will. So a layout
// does not depend on which fonts are installed.
type typesetter struct{ text.Plain }

func (t typesetter) Box(line string, f font.Font) (width, height, depth vg.Length) {
	face := t.Fonts.Lookup(f, f.Size)
	extents := face.Extents()
	return Width(face, line), extents.Ascent, extents.Descent
}

// Width measures a line of text.
func Width(face font.Face, line string) (width vg.Length) {
	for _, r := range Drawable(line) {
		width += Advance(face, r)
	}
	return width
}

func (t typesetter) Draw(c vg.Canvas, s string, style text.Style, at vg.Point) {
	if strings.TrimSpace(s) == "" {
		return
	}
	s = Worded(c, s)
	c.SetColor(style.Color)
	if style.Rotation != 0 {
		c.Push()
		defer c.Pop()
		c.Translate(at)
		c.Rotate(math.Mod(style.Rotation, 2*math.Pi))
		at = vg.Point{}
	}
	face := t.Fonts.Lookup(style.Font, style.Font.Size)
	extents := face.Extents()
	baseline := at.Y + style.Height(s)*vg.Length(1+style.YAlign) - extents.Ascent
	for _, line := range t.Lines(s) {
		width, _, _ := t.Box(line, style.Font)
		c.FillString(face, vg.Point{X: at.X + width*vg.Length(style.XAlign), Y: baseline}, line)
		baseline -= extents.Height
	}
}

// advances remembers each glyph's, since reading them from the font would take
// much of a figure's time.
var advances = struct {
	sync.Mutex
	of map[glyph]vg.Length
}{of: map[glyph]vg.Length{}}

type glyph struct {
	font *sfnt.Font
	size vg.Length
	r    rune
}

// Advance returns how far r moves the next character along.
func Advance(face font.Face, r rune) vg.Length {
	advances.Lock()
	defer advances.Unlock()
	g := glyph{face.Face, face.Font.Size, r}
	width, known := advances.of[g]
	if !known {
		width = measure(face, r)
		advances.of[g] = width
	}
	return width
}

func measure(face font.Face, r rune) vg.Length {
	switch {
	case unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf):
		return 0
	case GlyphIndex(face.Face, r) == 0:
		return face.Font.Size
	}
	return face.Width(string(r))
}

// GlyphIndex is 0 if the font has no glyph for r.
func GlyphIndex(f *sfnt.Font, r rune) sfnt.GlyphIndex {
	index, err := f.GlyphIndex(nil, r)
	if err != nil {
		return 0
	}
	return index
}

// Drawable replaces the characters that have no shape, or that XML forbids.
func Drawable(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) || r == 0xFFFE || r == 0xFFFF {
			return ' '
		}
		return r
	}, s)
}

// Wrap breaks s at spaces, and after Chinese commas, into lines no wider than
// width. It shortens a word that is wider by itself.
func Wrap(s string, style text.Style, width vg.Length) string {
	var lines []string
	for paragraph := range strings.SplitSeq(s, "\n") {
		line := ""
		for word := range strings.FieldsSeq(openCommas.Replace(paragraph)) {
			if longer := closeCommas.Replace(line + " " + word); line != "" && style.Width(longer) <= width {
				line = longer
				continue
			}
			if line != "" {
				lines = append(lines, line)
			}
			line = Shorten(word, style, width)
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}

// Chinese has no space after a comma, so Wrap adds one to break at, and takes it out again.
var (
	openCommas  = strings.NewReplacer("，", "， ", "；", "； ")
	closeCommas = strings.NewReplacer("， ", "，", "； ", "；")
)

// Shorten puts a name on one line, and cuts it with an ellipsis to fit width.
func Shorten(name string, style text.Style, width vg.Length) string {
	name = Drawable(name)
	if style.Width(name) <= width {
		return name
	}
	used := style.Width("…")
	for i, r := range name {
		used += style.Width(string(r))
		if used > width {
			return name[:i] + "…"
		}
	}
	return name
}
