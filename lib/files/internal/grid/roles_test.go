package grid

import (
	"strings"
	"testing"
)

func TestHeadings(t *testing.T) {
	for role, c := range map[Role]struct{ suit, suitNot string }{
		Deck:      {"Deck name;Opponent;Name;套牌;卡组;對手牌組", "Source Deck Names"},
		Share:     {"Meta %;Usage;占比;使用率;Percent;% of field", "Points;Win share;Place"},
		Count:     {"Count;Players;人数", "N"},
		MyGames:   {"My Deck Winrate Game Count", "Winrate Game Count"},
		MyWin:     {"My Deck Winrate;我的胜率;我方勝率;My win %;My WR;My win rate (G1)", "Winrate;My opponent's win rate"},
		Games:     {"场次;Matches", "Wins"},
		Seen:      {"Cards seen;可见牌数;Draws", "Wins"},
		Cuts:      {"Out;Cards out;换出", "In"},
		Archetype: {"Type;Group;类型", "Deck"},
		Card:      {"Card name;卡牌", "Against"},
		Against:   {"Vs;Deck;Matchup;针对", "Gain"},
		Gain:      {"Boost;Win rate gain;Gain, points;胜率提升", "Against;Win rate"},
		Max:       {"Limit;上限;Maximum copies", "Copies"},
		Player:    {"Deck;我方卡组;Deck 1", "对方卡组"},
		Opponent:  {"Opp;对方卡组;Deck B", "我方卡组"},
		WinRate:   {"Win %;Match win rate;胜率", "Splinter Twin;Winota;Opponent win rate"},
	} {
		for want, headings := range map[bool]string{true: c.suit, false: c.suitNot} {
			for heading := range strings.SplitSeq(headings, ";") {
				if Suits(heading, role) != want {
					t.Errorf("%q suits %s: want %v", heading, role, want)
				}
			}
		}
	}
}
