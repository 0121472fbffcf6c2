package plots

import (
	"fmt"

	"github.com/gamebook/gamebook/plots/internal/diagram"
	"github.com/gamebook/gamebook/plots/internal/picture"
)

// A Stepper is a picture that changes step by step. In a notebook it has Back
// and Forward buttons and a slider, answers the arrow keys, Home and End, and
// needs no network or extension. On paper, and where scripts do not run, as on
// GitHub, it shows its last frame.
type Stepper struct {
	diagram *diagram.Diagram
	html    string
}

func newStepper(d *diagram.Diagram) (*Stepper, error) {
	html, err := picture.Stepper(d)
	if err != nil {
		return nil, err
	}
	return &Stepper{diagram: d, html: html}, nil
}

func still(d *diagram.Diagram) (*Figure, error) { return figureOf(picture.Still(d)) }

// HTML returns the stepper as a fragment of a page. A page may hold any number.
func (s *Stepper) HTML() string { return s.html }

// String returns the first line of the title, for places that cannot show a picture.
func (s *Stepper) String() string {
	return fmt.Sprintf("Stepper of %d frames: %s", s.Len(), headline(s.diagram.Title))
}

// Len returns the number of frames.
func (s *Stepper) Len() int { return len(s.diagram.Captions) }

// Frame returns frame i, counted from 0, as a figure that can be saved, and the
// caption that goes with it.
func (s *Stepper) Frame(i int) (figure *Figure, caption string, err error) {
	if i < 0 || i >= s.Len() {
		return nil, "", fmt.Errorf("there is no frame %d: they run from 0 to %d", i, s.Len()-1)
	}
	figure, err = figureOf(picture.Frame(s.diagram, i))
	return figure, s.diagram.Captions[i].String(), err
}
