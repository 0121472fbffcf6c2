package cmd

import (
	"errors"
	"fmt"

	"github.com/gamebook/gamebook/cmd/internal/input"
	"github.com/gamebook/gamebook/plots"
)

// checkPlotPath refuses a bad --plot name before any work is done. An empty
// one means no plot.
func checkPlotPath(path string) error {
	if path == "" {
		return nil
	}
	return input.Bad(plots.CheckPath(path))
}

// savePlot writes a figure. A missing font is worth a note, but is no failure.
func (a App) savePlot(figure *plots.Figure, path string) error {
	err := a.figureInLanguage(figure).Save(path)
	switch {
	case errors.Is(err, plots.ErrMissingFont):
		fmt.Fprintf(a.Stderr, "note: %v\n", err)
	case err != nil:
		return err
	default:
		fmt.Fprintf(a.Stderr, "wrote %s\n", path)
	}
	return nil
}

func (a App) figureInLanguage(figure *plots.Figure) *plots.Figure {
	if a.language.isEnglish() {
		return figure
	}
	return figure.Reworded(a.inLanguage)
}
