package picture

import (
	"encoding/base64"
	"fmt"
	"strings"

	"github.com/gamebook/gamebook/plots/internal/diagram"
	"github.com/gamebook/gamebook/plots/internal/svg"
)

// leastScale is how far a figure shrinks on a narrow screen before it scrolls
// instead. Its smallest text is then about 9 pixels high.
const leastScale = 0.72

// On paper there is no scrolling, so a figure shrinks until it fits the sheet. It
// also shrinks to fit where a sanitiser removes this style.
const figureStyle = `<style>@media screen{.gamebook-figure>*{min-width:var(--least-width)}}` +
	`@media print{.gamebook-figure>*{max-height:90vh;object-fit:contain}}</style>`

// HTML returns the picture as a fragment of a page.
func (p *Picture) HTML() string {
	// An img with a data address is the one kind of picture that passes every
	// viewer's sanitiser.
	return fmt.Sprintf(`%s<div class="gamebook-figure" style="overflow-x:auto">`+
		`<img alt="%s" style="max-width:100%%;height:auto;--least-width:%.0fpt" src="data:image/svg+xml;base64,%s"></div>`,
		figureStyle, svg.Escape(strings.Replace(p.Title, "\n", ". ", 1)), leastScale*p.Width.Points(),
		base64.StdEncoding.EncodeToString([]byte(p.svg)))
}

// Stepper returns the HTML that steps through a diagram, with a still for where scripts do not run.
func Stepper(d *diagram.Diagram) (html string, err error) {
	poster, err := Frame(d, d.Poster())
	if err != nil {
		return "", err
	}
	return d.HTML(poster.HTML())
}
