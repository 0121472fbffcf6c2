package plots

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/gamebook/gamebook/lib/metagame"
)

func answersTo(slots int, shares ...float64) metagame.Problem {
	p := metagame.Problem{Slots: slots, Deck: 60, Seen: 12}
	for d, share := range shares {
		p.Decks = append(p.Decks, metagame.Deck{Name: fmt.Sprintf("<套牌 %d>", d), Share: share})
	}
	p.Cards = metagame.Answers(p.Decks, 4)
	return p
}

func metagameFigures(t *testing.T, p metagame.Problem) []*Figure {
	t.Helper()
	best, err := p.Best(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	var (
		figures [4]*Figure
		errs    [4]error
	)
	figures[0], errs[0] = WinBySlots(t.Context(), p)
	figures[1], errs[1] = GainByMatchup(p, best.Splits[0].Copies...)
	figures[2], errs[2] = ShareRegions(t.Context(), p, p.Decks[0].Name)
	figures[3], errs[3] = Stack(figures[:3]...)
	if errs != [4]error{} {
		t.Fatalf("%+v: %v", p, errs)
	}
	return figures[:]
}

func TestMetagameFiguresSayTheirFinding(t *testing.T) {
	figures := metagameFigures(t, answersTo(4, 70, 30))
	for i, want := range []string{
		"With 4 slots, 0.0% becomes 42.1%",
		"The cards gain 42.1 points, 42.1 of them against &lt;套牌 0&gt;",
		"holds while &lt;套牌 0&gt; is 65.3% to 100.0% of the field",
	} {
		if !strings.Contains(figures[i].SVG(), want) || !strings.Contains(figures[3].SVG(), want) {
			t.Errorf("%v, or the stack, lacks %q", figures[i], want)
		}
	}
	if want := figures[0].picture.Height + figures[1].picture.Height + figures[2].picture.Height; figures[3].picture.Height != want {
		t.Errorf("the stack is %v high, want %v", figures[3].picture.Height, want)
	}
}

func TestMetagameFiguresAtTheEdges(t *testing.T) {
	many := make([]float64, 167)
	for d := range many {
		many[d] = 1 / math.Sqrt(float64(d+1))
	}
	noCards, certain := answersTo(3, 1, 1), answersTo(3, 1, 1)
	noCards.Cards, certain.Seen = nil, 60
	for _, p := range []metagame.Problem{answersTo(0, 1, 2), answersTo(15, 1), answersTo(2, 0, 1), answersTo(40, many...), noCards, certain} {
		for _, figure := range metagameFigures(t, p)[:3] {
			if figure.picture.Height > 800 {
				t.Errorf("%v is %v high", figure, figure.picture.Height)
			}
		}
	}
	if _, err := ShareRegions(t.Context(), noCards, "nobody"); err == nil {
		t.Error("an unknown deck was mapped")
	}
	if _, err := Stack(nil); err == nil {
		t.Error("a nil figure was stacked")
	}
}
