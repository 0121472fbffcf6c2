package metafile

import (
	"fmt"
	"math/big"
	"testing"
)

func checkConsistent(t *testing.T, m *Matchups) {
	t.Helper()
	for i := range m.Decks {
		for j := range m.Decks {
			if a := m.Game.At(i, j); a.Sign() < 0 || new(big.Rat).Add(a, m.Game.At(j, i)).Cmp(big.NewRat(1, 1)) != 0 {
				t.Errorf("entries (%d, %d) and its opposite are %v and %v", i, j, a, m.Game.At(j, i))
			}
		}
	}
}

func TestMatchups(t *testing.T) {
	for text, remark := range map[string]string{
		",A,B,C\nA,50%,60%,30%\nB,40%,50%,50%\nC,70%,50%,50%\n":                                                                         "not note",
		",A,B,C\nA,--,61%,30%\nB,41%,,50%\nC,70%,50%,X\n":                                                                               "in 1 matchup; the furthest off was A against B, 61% and 41%",
		"Matchups\nDeck;c;a;b;Overall\nA;0,3;;0,6;0,45\nB;0,5;0,4;;0,45\nC;;0,7;0,5;0,6\n":                                              "no row has their name: Overall",
		",A,B,C\nA,,60,30\nB,,,50\nC,,,\n":                                                                                              "100% less its opposite",
		",A,B,C\nA,,,\nB,40,,50\nC,70,50,\n":                                                                                            "100% less its opposite",
		",A,B,C\nA,48% (9),60% (20),30% (10)\nB,40% (20),,n/a\nC,70% (10),-,\nTotal,55%,60%\n":                                          "warning",
		"Rank,C,Deck,A,B\n1,30,A,50,60\n2,50,B,40,50\n3,50,C,70,50\n":                                                                   "no row has their name: Rank",
		",A,B,C\nA,-,6-4,3W-7L\nB,4-6,-,4-4-2\nC,7-3,4-4-2,-\n":                                                                         "3 mirrors",
		"Deck,vs A,vs B,vs C\nA,0,60% 20 matches,30% n=10\nB,40%,0,0\nC,70%,0,0\nShare,50%,30%,20%\n":                                   "for B against C",
		"Archetype,Opponent,W,L\nA,B,6,4\nC,A,7,3\nB,C,0,0\nA,Total,9,11\n":                                                             "for B against C",
		"deck1,deck2,matches,win %\nA,B,10,60\nA,C,10,30\nB,C,0,0\n":                                                                    "for B against C",
		"| | A | B | C |\n|-|-|-|-|\n| A | | 60 | 30 |\n| B | | | 50 |\n| C | | | |\n\n## Shares\n| deck | share |\n|-|-|\n| A | 5 |\n": "2 tables",
		"Details,,,Values\nDeck,A,B,C\nA,50,60,30\nB,40,50,50\nC,70,50,50\n":                                                            "above the header: row 1",
		"Tier,Deck,A,B,C\nTop,A,50,60,30\nTop,B,40,50,50\nLow,C,70,50,50\n":                                                             "no row has their name: Tier",
		"A,B,C\nA,50,60,30\nB,40,50,50\nC,70,50,50\n":                                                                                   "no corner",
	} {
		m, err := ReadMatchups(write(t, "matchups.csv", text), "")
		if err != nil {
			t.Errorf("%q: %v", text, err)
			continue
		}
		if got, want := fmt.Sprint(m.Decks, m.Game.At(0, 1), m.Game.At(0, 2), m.Game.At(1, 2)), "[A B C] 3/5 3/10 1/2"; got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
		checkConsistent(t, m)
		wantRemark(t, m.Remarks, remark)
	}
	for text, want := range map[string][]string{
		",Burn,Tron\nBurn,,NaN%\nTron,40%,\n":               {"row 2, column 3", "NaN%"},
		",Burn,Torn\nBurn,,60%\nTron,40%,\n":                {"row 1, column 3", `"Tron" has no column`, `"Torn"`},
		",Burn,Tron\nBurn,,60%\nburn,40%,\n":                {"already in row 2"},
		",Burn,Burn\nBurn,,60%\n":                           {"already heads column 2"},
		",Burn,Tron\nBurn,,60\nTron,0.4,\n":                 {"could be 0.4% or 40%"},
		",Burn,Tron\nBurn,,160%\nTron,40%,\n":               {"above 100%"},
		",A,B\nA,,2026-12-10\nB,,\n":                        {"date"},
		",A,B\nA,,60%\nB,,\n\nMay,A,B\nA,,55%\nB,,\n":       {"several tables of matchups"},
		"deck,vs,record\nA,B,1-0\nA,B,2-1\n":                {"A against B is already in row 2"},
		",A,B,Azorius\nA,,60%,9%\nB,40%,,9%\nUW,91%,91%,\n": {`"UW" has no column`, `"Azorius"`},
		"Burn,Tron\n58%,35%\n45%,55%\n":                     {"found no matchups"},
		"rank,deck,count\n1,Red,50\n2,Grey,6\n3,Blue,4\n":   {"found no matchups"},
		"deck,vs,notes\nA,B,good\n":                         {"no column of win rates"},
		"0.5,0.6\n0.4,0.5\n":                                {"found no matchups"},
	} {
		_, err := ReadMatchups(write(t, "matchups.csv", text), "")
		wantError(t, err, want...)
	}
}
