package plots

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/gamebook/gamebook/internal/replace"
	"github.com/gamebook/gamebook/plots/internal/picture"
	"github.com/gamebook/gamebook/plots/internal/render"
)

const (
	// The usual size, in points, fits a notebook and a README.
	figureWidth  vg.Length = 540
	figureHeight vg.Length = 330
)

// ErrMissingFont is wrapped in the error from [Figure.Save] when a PNG or PDF
// was written, but with boxes for characters that no installed font has.
var ErrMissingFont = errors.New("no installed font has some characters")

// A Figure is a finished picture.
type Figure struct{ picture *picture.Picture }

// Draw returns the figure that paint draws on a blank canvas of the given
// size, with the origin at the bottom left. The title is not drawn: it stands
// for the figure where pictures cannot be seen. Paint is called again for each
// PNG or PDF, so it must draw the same every time.
func Draw(title string, width, height vg.Length, paint func(draw.Canvas)) (*Figure, error) {
	return figureOf(picture.New(title, width, height, paint))
}

func figureOf(p *picture.Picture, err error) (*Figure, error) {
	if err != nil {
		return nil, err
	}
	return &Figure{p}, nil
}

// HTML returns the figure as a fragment of a page, with its title as the alt text.
// It shrinks to fit the page while it can be read, and beyond that it scrolls.
func (f *Figure) HTML() string { return f.picture.HTML() }

// SVG returns the figure as an SVG document. The same figure always gives the
// same text.
func (f *Figure) SVG() string { return f.picture.SVG() }

// String returns the first line of the title, for places that cannot show a picture.
func (f *Figure) String() string { return "Figure: " + headline(f.picture.Title) }

func headline(title string) string {
	first, _, _ := strings.Cut(title, "\n")
	return first
}

// CheckPath reports whether [Figure.Save] knows the format that path names.
func CheckPath(path string) error {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".svg", ".png", ".pdf":
		return nil
	}
	return fmt.Errorf("cannot save a figure as %q: end the name in .svg, .png or .pdf", path)
}

// Save writes the figure, whole or not at all, in the format that the file's
// extension names: .svg, .png or .pdf.
//
// SVG leaves fonts to the viewer. PNG and PDF take Chinese, Japanese and
// Korean characters from an installed font; see [ErrMissingFont].
func (f *Figure) Save(path string) error { return saveFigure(f, path) }

// saveFigure is set by init, so that only init mentions the code for PNG and PDF.
// A notebook's cell links all of Figure's methods but not init, and is a quarter
// smaller for it.
var saveFigure func(f *Figure, path string) error

func init() {
	saveFigure = func(f *Figure, path string) error { return save(f, path, render.InstalledFont) }
}

func save(f *Figure, path string, fallback render.FontSource) error {
	if err := CheckPath(path); err != nil {
		return err
	}
	data, missing, err := encode(f, strings.ToLower(filepath.Ext(path)), fallback)
	if err != nil {
		return err
	}
	if err := replace.File(path, data, 0o666); err != nil {
		if info, statErr := os.Stat(path); statErr == nil && info.IsDir() {
			err = errors.New("it is a folder")
		} else if cause := errors.Unwrap(err); cause != nil {
			err = cause // without the name of the temporary file
		}
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	if len(missing) > 0 {
		return fmt.Errorf("wrote %s, but %w (%q), so they show as boxes: save as .svg, "+
			"or set GAMEBOOK_FONT to a font file that has them, such as Noto Sans CJK, in place of %s",
			path, ErrMissingFont, string(missing[:min(len(missing), 8)]), render.FontFile())
	}
	return nil
}

func encode(f *Figure, extension string, fallback render.FontSource) (data []byte, missing []rune, err error) {
	switch extension {
	case ".png":
		return render.PNG(f.picture.Width, f.picture.Height, fallback, f.picture.PaintOn)
	case ".pdf":
		return render.PDF(f.picture.Width, f.picture.Height, fallback, f.picture.PaintOn)
	}
	return []byte(f.picture.SVG()), nil, nil
}
