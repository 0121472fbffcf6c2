package matrix

import (
	"math/big"
	"testing"
)

func TestTheCheckRefusesAWrongAnswer(t *testing.T) {
	g, err := New([][]int{{4, 1}, {1, 2}})
	if err != nil {
		t.Fatal(err)
	}
	optimal, even := Mix{big.NewRat(1, 4), big.NewRat(3, 4)}, Mix{big.NewRat(1, 2), big.NewRat(1, 2)}
	for _, wrong := range []Mix{even, normalised(make([]big.Int, 2))} {
		if _, err := g.verified(optimal, wrong); err == nil {
			t.Errorf("%v passed for the column player", wrong)
		}
		if _, err := g.verified(wrong, optimal); err == nil {
			t.Errorf("%v passed for the row player", wrong)
		}
	}
}
