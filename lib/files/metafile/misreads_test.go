package metafile

import (
	"slices"
	"testing"
)

func TestHeadingsWithASecondMeaning(t *testing.T) {
	for _, c := range []struct {
		field      string
		seen, cuts int
	}{
		{"deck,share,Draws\nBurn,1,9\n", 9, 0},
		{"deck,share,Wins,Losses,Draws\nBurn,1,30,20,9\n", 0, 0},
		{"deck,share,Wins,Losses,seen\nBurn,1,30,20,9\n", 9, 0},
		{"deck,share,In,Out\nBurn,1,3,3\n", 0, 3},
		{"deck,share,In,Out\nBurn,1,+3,-3\n", 0, 0},
		{"deck,share,Out\nBurn,1,3 Shock\nTron,1,0\n", 0, 0},
		{"deck,share,My opponent's win rate\nBurn,1,70%\n", 0, 0},
	} {
		m, err := read(t, c.field, anyCards, Options{})
		if err != nil {
			t.Errorf("%q: %v", c.field, err)
			continue
		}
		if d := m.Decks[0]; d.Seen != c.seen || d.Cuts != c.cuts || d.Base != defaultWin {
			t.Errorf("%q: got %+v, want %d seen, %d cuts and the default win rate", c.field, d, c.seen, c.cuts)
		}
	}
	_, err := ReadMatchups(write(t, "pairs.csv", "deck,opponent,opponent win rate\nA,B,60%\n"), "")
	wantError(t, err, "no column of win rates")
}

func TestOppositeCellsAreWeightedByTheirGames(t *testing.T) {
	for text, want := range map[string]string{
		"deck,vs,win rate,games\nA,B,60%,100\nB,A,0%,1\n":    "61/101",
		"deck,vs,win rate,games\nA,B,60%,30.00\nB,A,0%,10\n": "7/10",
		"deck,vs,win rate,games\nA,B,60%,\nB,A,0%,1\n":       "4/5",
		",A,B\nA,,6-4\nB,1-4,\n":                             "2/3",
	} {
		m, err := ReadMatchups(write(t, "matchups.csv", text), "")
		if err != nil {
			t.Fatal(err)
		}
		checkConsistent(t, m)
		if got := m.Game.At(0, 1).RatString(); got != want {
			t.Errorf("%q: A beats B %s of the time, want %s", text, got, want)
		}
	}
}

func TestDoubtfulMatchupsAreWarnedOf(t *testing.T) {
	for text, want := range map[string]string{
		"deck,vs,win rate,games\nA,B,60%,<10\n":           `ignored: row 2 ("<10")`,
		"deck,vs,win rate,games\nA,B,60%,n/a\n":           "not warning",
		"deck,vs,win rate\nRed,Green,60%\nGren,Red,45%\n": `"Green" and "Gren"`,
		",A,B\nA,,12\nB,8,\n":                             "write each as a record",
	} {
		m, err := ReadMatchups(write(t, "matchups.csv", text), "")
		if err != nil {
			t.Fatal(err)
		}
		wantRemark(t, m.Remarks, want)
	}
}

func TestAShortNameInsideAnotherIsANearMiss(t *testing.T) {
	for _, deck := range []string{"**Red**", "Mono-Red"} {
		_, err := read(t, "deck,share\n"+deck+",1\nTron,1\n", "card,against,gain\nDuress,Red,9%\nDuress,Tron,5%\n", Options{})
		wantError(t, err, `"Red" is not a deck`, deck)
	}
}

func TestAListMayHaveColumnsCalledNameAndSideboard(t *testing.T) {
	m, err := read(t, "deck,share\nBurn,1\n", anyCards, Options{})
	if err != nil {
		t.Fatal(err)
	}
	list, err := m.ReadList(write(t, "list.csv", "Name,Qty,Sideboard\nDuress,1,no\nDuress,3,yes\n"), "")
	if err != nil || !slices.Equal(list.Copies, []int{3}) {
		t.Errorf("got %v, %v, want 3 copies", list, err)
	}
}

func TestOneCharacterMakesAnotherDeck(t *testing.T) {
	for known, other := range map[string]string{
		"快攻德": "快攻贼", "控制战": "宇宙控制战", "奥秘法师": "奥秘法", "赤単アグロ": "白単アグロ", "Deck 1": "Deck 12", "Deck A": "Deck B",
	} {
		cards := "card,against,gain\nDuress," + known + ",9%\nDuress," + other + ",5%\n"
		m, err := read(t, "deck,share\n"+known+",1\n", cards, Options{})
		if err != nil {
			t.Errorf("%s beside %s: %v", other, known, err)
			continue
		}
		wantRemark(t, m.Remarks, "count for nothing: "+other)
	}
}

func TestChineseCountsAndRecords(t *testing.T) {
	const field = "卡组,人数,我方胜率\n快攻德,14人,12胜8负\n奥秘法,６ 人,６胜３负１平\n控制战,20人,55%（11胜9负）\n"
	m, err := read(t, field, anyCards, Options{})
	if want := "快攻德 14 0.6 0; 奥秘法 6 0.65 0; 控制战 20 0.55 0"; err != nil || describeDecks(m) != want {
		t.Fatalf("got %v, %v", m, err)
	}
	wantRemark(t, m.Remarks, "against 奥秘法 (10)\n")
}

func TestMatchupsAreNoTableOfCards(t *testing.T) {
	for _, cards := range []string{
		",Burn,Zoo\nBurn,50%,60%\nZoo,40%,50%\n", ",Burn,Zoo\nMine,50%,60%\nZoo,40%,50%\n", "Deck,Burn,Zoo\nMine,50%,60%\n",
	} {
		_, err := read(t, groupedField, cards, Options{Flags: true})
		wantError(t, err, "the rows are decks", "--column card=1")
		if _, err := read(t, groupedField, cards, Options{Columns: map[Role]string{"card": "1"}}); err != nil {
			t.Errorf("%q, with its column chosen: %v", cards, err)
		}
	}
	m, err := read(t, "deck,share\nLiving End,1\n", "card,Living End\nLiving End,10%\n", Options{})
	if err != nil || describeCards(m) != "Living End 4 [Living End:0.1]" {
		t.Errorf("a card with a deck's name: got %v, %v", m, err)
	}
}

func TestTheRowsNamesAreNotTakenFromAnotherColumn(t *testing.T) {
	for _, text := range []string{
		"Deck,Burn,Tron,Best\nMine,58%,35%,Burn\nYours,45%,55%,Tron\n",
		"Tier,Deck,Burn,Tron\nTop,Mine,58%,35%\nLow,Yours,45%,55%\n",
	} {
		m, err := ReadMatchups(write(t, "matchups.csv", text), "")
		if err != nil || !slices.Equal(m.Decks, []string{"Mine", "Yours", "Burn", "Tron"}) {
			t.Errorf("%q: got %+v, %v", text, m, err)
		}
	}
}
