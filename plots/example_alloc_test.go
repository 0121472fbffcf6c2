package plots_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/gamebook/gamebook/lib/alloc"
	"github.com/gamebook/gamebook/plots"
)

func ExampleWinBySplit() {
	figure, err := plots.WinBySplit(alloc.Problem{Shares: []float64{60, 40}, Slots: 4, Deck: 60, Seen: 12})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(strings.Contains(figure.SVG(), "best: 3+1"))
	// Output: true
}
