package plots

import (
	"slices"
	"strings"
	"testing"

	"github.com/gamebook/gamebook/lib/alloc"
)

var allocFigures = map[string]func(alloc.Problem) (*Figure, error){
	"WinBySplit": WinBySplit, "WinByShare": WinByShare, "ShareBySeen": ShareBySeen, "SplitMap": SplitMap, "RuleLossMap": RuleLossMap,
	"CopiesByDeck": func(p alloc.Problem) (*Figure, error) { return CopiesByDeck(p) },
}

func TestAllocFigures(t *testing.T) {
	article := alloc.Problem{Shares: []float64{70, 30}, Slots: 4, Deck: 60, Seen: 12}
	for name, c := range map[string]struct {
		p    alloc.Problem
		want []string
	}{
		"WinBySplit":       {article, []string{"best: 4+0", "42.07%", "40.62%", "3+1", "0+4", "zero-cards rule: 4.00 + 0.00"}},
		"WinBySplit-wrong": {alloc.Problem{Shares: []float64{82, 18}, Slots: 4, Deck: 40, Seen: 20}, []string{"3+1 wins most often; the zero-cards rule picks 4+0"}},
		"WinBySplit-large": {alloc.Problem{Shares: []float64{70, 30}, Slots: 200, Deck: 1000, Seen: 200}, []string{"best: 102+98"}},
		"WinByShare":       {article, []string{"3+1 gives way to 4+0 at a share of 65.27%", "55.24%", "0+4"}},
		"ShareBySeen":      {article, []string{"best with 12 seen", "100%"}},
		"SplitMap":         {article, []string{"4+0", "6+2", "8+7"}},
		"RuleLossMap":      {article, []string{"The rule is exactly right in 575 of 690 cases, and loses at most 0.50 points"}},
		"CopiesByDeck":     {alloc.Problem{Shares: []float64{15, 40, 30, 10, 5}, Slots: 15, Deck: 60, Seen: 12}, []string{"deck 2, 40.0%"}},
	} {
		t.Run(name, func(t *testing.T) {
			kind, _, _ := strings.Cut(name, "-")
			f, err := allocFigures[kind](c.p)
			texts := drawnTexts(t, f, err)
			for _, want := range c.want {
				if !slices.Contains(texts, want) {
					t.Errorf("no %q among %q", want, texts)
				}
			}
		})
	}
}

func TestAllocFiguresAtTheEdges(t *testing.T) {
	for name, figure := range allocFigures {
		for _, p := range []alloc.Problem{
			{Shares: []float64{1, 0}, Slots: 4, Deck: 60, Seen: 12},
			{Shares: []float64{1, 1}, Slots: 3, Deck: 60, Seen: 1},
			{Shares: []float64{3, 7}, Slots: 60, Deck: 60, Seen: 60},
			{Shares: []float64{7, 3}, Slots: 10, Deck: 60, Seen: 12, Max: 4},
			{Shares: []float64{7, 3}, Slots: 1, Deck: 1, Seen: 1},
		} {
			if _, err := figure(p); err != nil {
				t.Errorf("%s(%+v): %v", name, p, err)
			}
		}
		if _, err := figure(alloc.Problem{Shares: []float64{7, 3}, Slots: 61, Deck: 60, Seen: 12}); err == nil {
			t.Errorf("%s drew 61 slots of 60 cards", name)
		}
	}
}
