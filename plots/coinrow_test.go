package plots

import (
	"strings"
	"testing"

	"github.com/gamebook/gamebook/lib/coins"
)

func TestCoinRow(t *testing.T) {
	line, _ := coins.PlayFront([]int{1, 2, -4, 8, 100, 3, 7}, 2, 4)
	f, err := CoinRow(line)
	wantPhrases(t, f, err, line.Summary(), "-4", "nobody")
}

func TestCoinRowColoursEachPlayersCoins(t *testing.T) {
	line, _ := coins.PlayLastCoin(7)
	f, err := CoinRow(line)
	wantPhrases(t, f, err, "The first player wins")
	for player, fill := range []string{`fill="#0072b2"`, `fill="#e69f00"`} {
		if got := strings.Count(f.SVG(), fill) - 1; got != line.Totals[player] { // one is in the legend
			t.Errorf("player %d has %d coins, want %d", player, got, line.Totals[player])
		}
	}
}

func TestCoinRowOfAnyLength(t *testing.T) {
	for n, want := range map[int]string{0: "The second player wins", 1000: "Cut to the first 160 of 1,000 coins"} {
		line, _ := coins.PlayLastCoin(n)
		f, err := CoinRow(line)
		wantPhrases(t, f, err, want)
	}
	if _, err := CoinRow(coins.Line{Coins: 2, Moves: []coins.Move{{Start: 1, Count: 2}}}); err == nil {
		t.Error("a move past the end was drawn")
	}
}
