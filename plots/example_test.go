package plots_test

import (
	"fmt"
	"log"

	"gonum.org/v1/plot/plotter"

	"github.com/gamebook/gamebook/plots"
)

func ExampleFromPlot() {
	line := plotter.NewFunction(func(x float64) float64 { return 1 - (1-x)*(1-x) })
	line.Color = plots.SeriesColor(0)

	p := plots.New("Two draws at one half hit 75% of the time", "chance per draw", "chance of a hit")
	p.X.Min, p.X.Max, p.Y.Min, p.Y.Max = 0, 1, 0, 1
	p.X.Tick.Marker, p.Y.Tick.Marker = plots.PercentTicks{}, plots.PercentTicks{}
	p.Add(line)

	figure, err := plots.FromPlot(p, plots.Key{Label: "two draws", Mark: line})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(figure)
	fmt.Println(figure.SVG()[:4])
	// Output:
	// Figure: Two draws at one half hit 75% of the time
	// <svg
}
