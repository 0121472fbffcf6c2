// Package traceplot draws what a notebook's %%trace recorded. To draw a program outside
// a notebook, see plots.CallTree.
package traceplot

import (
	"encoding/json"

	"github.com/gamebook/gamebook/internal/record"
	"github.com/gamebook/gamebook/plots/internal/picture"
	"github.com/gamebook/gamebook/plots/internal/replay"
)

// A Picture shows itself in a notebook. In a console, its words are all that there is to see.
type Picture = interface {
	HTML() string
	String() string
}

// Draw takes a record as the kernel encodes it.
func Draw(encoded []byte) (Picture, error) {
	var r record.Record
	if err := json.Unmarshal(encoded, &r); err != nil {
		return nil, err
	}
	d, err := replay.Draw(&r)
	if err != nil {
		return nil, err
	}
	if len(d.Captions) <= 1 {
		drawn, err := picture.Still(d)
		return still{drawn}, err
	}
	html, err := picture.Stepper(d)
	return stepper{html, d.Title + "\n" + d.Captions[d.Poster()].String()}, err
}

type still struct{ *picture.Picture }

func (s still) String() string { return s.Title }

type stepper struct{ html, words string }

func (s stepper) HTML() string   { return s.html }
func (s stepper) String() string { return s.words }
