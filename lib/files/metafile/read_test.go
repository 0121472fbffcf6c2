package metafile

import (
	"fmt"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding/simplifiedchinese"

	"github.com/gamebook/gamebook/lib/metagame"
)

// write saves text in a new file, and returns its path; or "" for no text.
func write(t testing.TB, name, text string) string {
	t.Helper()
	if text == "" {
		return ""
	}
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func read(t testing.TB, field, cards string, options Options) (*Metagame, error) {
	t.Helper()
	return Read(write(t, "field.csv", field), write(t, "cards.csv", cards), options)
}

func describeDecks(m *Metagame) string {
	var parts []string
	for _, d := range m.Decks {
		parts = append(parts, fmt.Sprint(d.Name, " ", d.Share, d.Base, d.Seen))
	}
	return strings.Join(parts, "; ")
}

func describeCards(m *Metagame) string {
	var parts []string
	for _, c := range m.Cards {
		parts = append(parts, fmt.Sprint(c.Name, " ", c.Max, " ", strings.TrimPrefix(fmt.Sprint(c.Gains), "map")))
	}
	return strings.Join(parts, "; ")
}

func gbk(t *testing.T, text string) string {
	t.Helper()
	encoded, err := simplifiedchinese.GBK.NewEncoder().String(text)
	if err != nil {
		t.Fatal(err)
	}
	return encoded
}

func wantRemark(t *testing.T, got Remarks, want string) {
	t.Helper()
	if unwanted, not := strings.CutPrefix(want, "not "); strings.Contains(got.String(), unwanted) == not {
		t.Errorf("the remarks should hold %s:\n%v", want, got)
	}
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got error %v, want one with %q", err, part)
		}
	}
}

const anyCards = "card,against,gain\nDuress,all,10%\n"

func TestFields(t *testing.T) {
	for name, c := range map[string]struct{ text, decks, remark string }{
		"the documented form": {"deck,share,my_win,seen\nDredge,12%,30%,10\nBurn,20.5%,45%,\n",
			"Dredge 0.12 0.3 10; Burn 0.205 0.45 0", "sum to 32.5% and were normalised"},
		"own and my win rates": {"Deck,Source Deck Names,Meta,Winrate,Winrate Game Count,Archetype,My Deck Winrate,My Deck Winrate Game Count\n" +
			"Burn,Burn | Red,60.4,0.6,3,Aggro,0.4,100\nTron,Tron,39.5,NaN,900,Ramp,0.6667,3\n",
			"Burn 60.4 0.4 0; Tron 39.5 0.6667 0", "far off, against Tron (3)\n"},
		"only its own win rate": {"deck,share,win rate,games\nBurn,60,70%,2\nTron,40,NaN%,2\n", "Burn 60 0.5 0; Tron 40 0.5 0", `Options.Columns["my_win"] = "3"`},
		"games after the rate":  {"deck,share,my win\nBurn,60,70% (10)\nTron,40,50% (80)\n", "Burn 60 0.7 0; Tron 40 0.5 0", "against Burn (10)\n"},
		"a count in brackets":   {"Archetype\tMETA%\nBurn\t20.7% (478)\nTron\t79.3% (1,831)\n", "Burn 0.207 0.5 0; Tron 0.793 0.5 0", "not normalised"},
		"categories": {"Deck,Share\nAGGRO,45 %\nBurn,31 %\nUR Aggro,15 %\nCONTROL,55 %\nUWX,55 %\n",
			"Burn 0.31 0.5 0; UR Aggro 0.15 0.5 0; UWX 0.55 0.5 0", `subtotal: row 2 ("AGGRO"), row 5 ("CONTROL")`},
		"categories in part":        {"Deck,Share\nAGGRO,45 %\nBurn,14 %\nCOMBO,55 %\nStorm,9 %\n", "Burn 0.14 0.5 0; Storm 0.09 0.5 0", "subtotal"},
		"games of its own":          {"deck,share,win rate,games,my win\nBurn,100,70%,2,40%\n", "Burn 100 0.4 0", "not fewer than"},
		"decks named as categories": {"deck,share\nAggro,50\nControl,30\nCombo,20\n", "Aggro 50 0.5 0; Control 30 0.5 0; Combo 20 0.5 0", "not subtotal"},
		"decks named in capitals":   {"deck,share\nAGGRO,50\nCONTROL,30\nUR,20\n", "AGGRO 50 0.5 0; CONTROL 30 0.5 0; UR 20 0.5 0", "not subtotal"},
		"counts that happen to sum": {"deck,share\nA,100\nB,60\nC,40\n", "A 100 0.5 0; B 60 0.5 0; C 40 0.5 0", "sum to 200, and"},
		"totals": {"deck,share\nBurn,30\nZoo,20\nAggro total,50\nTotal Control,15\nTron,35\nGrand Total,100\n",
			"Burn 30 0.5 0; Zoo 20 0.5 0; Total Control 15 0.5 0; Tron 35 0.5 0", `row 4 ("Aggro total"), row 7 ("Grand Total")`},
		"a total with no name": {"deck,share\nBurn,0.6\nTron,0.4014\n,1.0014\n", "Burn 0.6 0.5 0; Tron 0.4014 0.5 0", "not normalised"},
		"German Excel": {"\ufeffrank;deck_name;count;share;share_numeric;win_rate\r\n1;Gholdengo;120;10.94%;10,94;NaN%\r\n2;Pult;90;8.2%;8,2;51.2%\r\nTotal;;210;;;\r\n",
			"Gholdengo 0.1094 0.5 0; Pult 0.082 0.5 0", `deck = "deck_name", share = "share"`},
		"Chinese Excel": {gbk(t, "套牌,占比,胜率,我的胜率\n红色快攻,６０．５％,70%,４５％\n蓝白控制,３９．５％,20%,５５％\n合计,１００％,,\n"),
			"红色快攻 0.605 0.45 0; 蓝白控制 0.395 0.55 0", "合计"},
		"one scale for a column": {"deck,share,my_win\nBurn,99.5,45\nTron,0.5,1\n", "Burn 99.5 0.45 0; Tron 0.5 0.01 0", "not normalised"},
		"a forgotten sign":       {"deck,share,my_win\nBurn,60%,45\nTron,40,0%\n", "Burn 0.6 0.45 0; Tron 0.4 0 0", "has no % sign"},
		"cards out by name":      {"deck,share,out\nBurn,1,2 Duress\n", "Burn 1 0.5 0", `; not used: "out"`},
		"an export's noise":      {"deck,share\nBurn,2.500000000000001\nTron,1\n", "Burn 2.500000000000001 0.5 0; Tron 1 0.5 0", "normalised"},
		"a deck in two rows":     {"deck,share\nBurn,1\nTron,2\n BURN ,3\n", "Burn 4 0.5 0; Tron 2 0.5 0", "added up: BURN"},
		"entries":                {"Player,Archetype\na,Burn\nb,Tron\nc,burn\nd,\n", "Burn 2 0.5 0; Tron 1 0.5 0", "counted as one entry"},
		"standings":              {"Deck,Points\nBurn,9\nTron,6\nBurn,3\n", "Burn 2 0.5 0; Tron 1 0.5 0", "counted as one entry"},
		"a blank corner":         {"My field\n,Share\nBurn,75\nTron,25\n", "Burn 75 0.5 0; Tron 25 0.5 0", "deck = column 1"},
		"thirds":                 {"deck,share\nBurn,1/3\nTron,2/3\n", "Burn 1 0.5 0; Tron 2 0.5 0", "not normalised"},
		"records":                {"deck,share,my_win\nBurn,1,3-1\nTron,1,0% (0W-0L)\n", "Burn 1 0.75 0; Tron 1 0.5 0", "against Burn (4)\n"},
		"one of several tables":  {"card,against,gain\nWall,Burn,5%\n\nThe field\ndeck,share\nBurn,1\n\n,Burn,Zoo\nBurn,50%,9%\n", "Burn 1 0.5 0", "3 tables, and the one in rows 5 to 6"},
		"a share beside a count": {"Archetype,Count,Meta %,Games\nBurn,3,75%,9\nTron,1,25%,9\n", "Burn 0.75 0.5 0; Tron 0.25 0.5 0", `share = "Meta %"`},
		"a count beside games":   {"Name,Archetype,Games,Count\nBurn,Aggro,9,3\nTron,Ramp,9,1\n", "Burn 3 0.5 0; Tron 1 0.5 0", `deck = "Name"`},
		"numbered entries":       {"N,Deck\n1,Burn\n2,Tron\n3,Burn\n", "Burn 2 0.5 0; Tron 1 0.5 0", "counted as one entry"},
		"no header":              {"Burn,3\nTron,1\n", "Burn 3 0.5 0; Tron 1 0.5 0", "deck = column 1"},
		"titles, units and footnotes": {"My field\n\n,deck,share\n,,(%)\n,Burn,75\n,deck,share\n,Tron,25\n,Source: my notes\n",
			"Burn 75 0.5 0; Tron 25 0.5 0", `row 8 ("Source: my notes")`},
		"a column given twice": {"deck,Meta,Meta %\nBurn,75,75\nTron,25,25\n", "Burn 75 0.5 0; Tron 25 0.5 0", `; not used: "Meta %"`},
		"groups that look alike": {"deck,share,type\nA,1,Graveyard\nB,1,Gravyard\nC,1,Tier 1\nD,1,Tier 2\n",
			"A 1 0.5 0; B 1 0.5 0; C 1 0.5 0; D 1 0.5 0", `slip: "Graveyard" and "Gravyard"` + "\n"},
	} {
		t.Run(name, func(t *testing.T) {
			m, err := read(t, c.text, anyCards, Options{Encoding: "gbk"})
			if err != nil {
				t.Fatal(err)
			}
			if got := describeDecks(m); got != c.decks {
				t.Errorf("got  %s\nwant %s", got, c.decks)
			}
			wantRemark(t, m.Remarks, c.remark)
		})
	}
}

func TestBadFields(t *testing.T) {
	for text, want := range map[string][]string{
		"deck,share\nBurn,1\nTron,2\nBurn,1\n":            {"field.csv: row 4", `"Burn" is already in row 2`},
		"deck,share,my_win\nBurn,1,40%\nburn,2,50%\n":     {"row 3, column 3", "another my_win"},
		"deck,share\nBurn,1\n\ndeck,share\nBurn,2\n":      {"several tables"},
		"deck,share\nBurn,1\n\nName,Meta %\nTron,2\n":     {"several tables of decks, at rows 1, 4"},
		"deck,share\nBurn,1\n\nTron,some\nZoo,2\n":        {"row 4, column 2"},
		"deck,opponent,result\nBurn,Tron,W\nBurn,Zoo,L\n": {"found no share column"},
		"deck,share\nBurn,NaN%\n":                         {"row 2, column 2", `"NaN%"`, "write it like"},
		"deck,share,my_win\nBurn,1,NaN\n":                 {"row 2, column 3", `"NaN"`},
		"deck,share\nBurn,-3\n":                           {`"-3" is negative`},
		"deck,share\nBurn,1\nTron,\n":                     {"row 3", `"Tron" has no share`},
		"deck,share\nBurn,1\nTron\n":                      {"row 3", `"Tron" has no share`},
		"deck,share\nBurn,5\n,5\nTron,3\n":                {"row 3", "has no name"},
		"deck,share\nBurn,0\nTron,0\n":                    {"no deck has a share above zero"},
		"deck,share\nBurn,1e300\n":                        {"too large"},
		"deck,share\nBurn,60%\nTron,0.4\n":                {"row 3", `"0.4" could be 0.4% or 40%`, "with a % sign"},
		"deck,share,my_win\nBurn,1,45\nTron,1,0.55\n":     {"row 3, column 3", "could be 0.55% or 55%"},
		"deck,share,my_win\nBurn,1,145%\n":                {"above 100%"},
		"deck;share\nBurn;1,234\nTron;2,345\n":            {"could be a decimal or thousands"},
		"deck,Share (May),Share (June)\nBurn,1,2\n":       {`column 2 ("Share (May)") or column 3`, `Options.Columns["share"] = "3"`},
		"deck,win rate\nBurn,55%\n":                       {"found no share column", `"win rate"`, `Options.Columns["share"]`},
		"deck,share\nBurn,20,5%\nTron,30,1%\nZoo,1\n":     {"row 2, column 3", "under no heading"},
		"deck,share,seen\nBurn,1,61\n":                    {"row 2, column 3", `"61"`, "from 1 to 60"},
		"deck,share,seen\nBurn,1,7.5\n":                   {"whole number"},
		"Name,Deck name,share\nStudent A,Burn,1\n":        {`the deck could be column 1 ("Name") or column 2`},
		"deck,Meta %,Usage\nBurn,60%,55%\n":               {`the share could be column 2 ("Meta %") or column 3`},
		"deck,share\nAGGRO,20%\nBurn,80%\n":               {`may be subtotals`, `row 2 ("AGGRO")`},
		"deck,share\n":                                    {"no rows"},
		"deck,share\n" + strings.Repeat("A,1\n", 5000):    {"the limit is 2000"},
	} {
		_, err := read(t, text, anyCards, Options{DeckSize: 60})
		wantError(t, err, want...)
	}
}

func TestChosenColumns(t *testing.T) {
	const text = "Liste,Mai,Juni,Quote,seen\nBurn,10,30,45%,x\nTron,90,70,55%,y\n"
	for _, columns := range []map[Role]string{
		{"deck": "liste", "share": "JUNI", "my_win": "Quote", Seen: "none"},
		{"deck": "1", "share": "3", "my_win": "4", Seen: "None"},
	} {
		m, err := read(t, text, anyCards, Options{Columns: columns})
		if want := "Burn 30 0.45 0; Tron 70 0.55 0"; err != nil || describeDecks(m) != want {
			t.Errorf("%v: got %v, %v", columns, m, err)
		}
	}
	m, err := read(t, "1,Burn,30,x\n2,Tron,70,y\n", anyCards, Options{Columns: map[Role]string{"deck": "2", "share": "3"}})
	if want := "Burn 30 0.5 0; Tron 70 0.5 0"; err != nil || describeDecks(m) != want {
		t.Errorf("with no header: got %v, %v", m, err)
	}
	for want, columns := range map[string]map[Role]string{
		`no free column "Juli"`: {"deck": "Liste", "share": "Juli"},
		"no column 9":           {"deck": "Liste", "share": "9"},
		`the role "shares"`:     {"shares": "Mai"},
	} {
		_, err := read(t, text, anyCards, Options{Columns: columns})
		wantError(t, err, want)
	}
}

const groupedField = "deck,share,archetype\nBurn,40,Aggro\nZoo,20,Aggro | Green\nRuby Storm,20,Combo\nCombo,10,Combo\nOther,10,Other\n"

func TestCards(t *testing.T) {
	for name, c := range map[string]struct{ text, cards, remark string }{
		"the documented form": {"card,against,gain,max\nRest in Peace,Zoo,40%,3\nrest  in peace,BURN,5%,\nDuress,rubystorm,10%,\n",
			"Rest in Peace 3 [Burn:0.05 Zoo:0.4]; Duress 4 [Ruby Storm:0.1]", `gain = "gain"`},
		"groups": {"card,against,gain\nWall,Burn,5%\nWall,Aggro,20%\nWall,green,30%\nWall,all,1%\nHex,deck:Combo,10%\nVeil,group: combo,10%\n",
			"Wall 4 [Burn:0.05 Combo:0.01 Other:0.01 Ruby Storm:0.01 Zoo:0.3]; Hex 4 [Combo:0.1]; Veil 4 [Combo:0.1 Ruby Storm:0.1]", "not warning"},
		"a list of decks":  {"card,against,gain\nWall,Burn; Zoo,20%\n", "Wall 4 [Burn:0.2 Zoo:0.2]", ""},
		"fractions":        {"card,against,gain\nWall,Burn,1\nWall,Zoo,0.25\n", "Wall 4 [Burn:1 Zoo:0.25]", "read as fractions"},
		"percentages":      {"card,against,gain\nWall,Burn,40\nWall,Zoo,0.5\n", "Wall 4 [Burn:0.4 Zoo:0.005]", `"0.5" in row 3 is 0.5%`},
		"over 100%":        {"card,against,gain\nWall,Burn,+120%\n", "Wall 4 [Burn:1]", "is cut"},
		"merged cells":     {"card,against,gain,max\nWall,Burn,10%,0\n,Zoo,20%,\nBlank,,,\n", "Wall 0 [Burn:0.1 Zoo:0.2]; Blank 4 []", "continue the one above: row 3"},
		"a slip":           {"card,against,gain\nRest in Peace,Burn,10%\nRest in Piece,Zoo,20%\n", "Rest in Peace 4 [Burn:0.1]; Rest in Piece 4 [Zoo:0.2]", "may be a slip"},
		"Chinese":          {gbk(t, "卡牌,针对,胜率提升,上限\n安眠,Burn,４０％,２\n"), "安眠 2 [Burn:0.4]", ""},
		"a deck that left": {"card,against,gain\nWall,Burn; Merfolk,10%\nHex,Dredge,5%\n", "Wall 4 [Burn:0.1]; Hex 4 []", "count for nothing: Merfolk, Dredge"},
		"seen by card":     {"card,Burn,seen\nWall,10%,7\n", "Wall 4 [Burn:0.1]", `ignores the column "seen"`},
		"no header":        {"Wall,Burn,10%\nWall,Zoo,20%\n", "Wall 4 [Burn:0.1 Zoo:0.2]", ""},
		"decks along the top": {",Burn,Green,max\nWall,10,-,2\nHex,,30,\nTotal,10,30,\n",
			"Wall 2 [Burn:0.1]; Hex 4 [Zoo:0.3]", "a column for each matchup"},
	} {
		t.Run(name, func(t *testing.T) {
			m, err := read(t, groupedField, c.text, Options{Encoding: "gbk"})
			if err != nil {
				t.Fatal(err)
			}
			if got := describeCards(m); got != c.cards {
				t.Errorf("got  %s\nwant %s", got, c.cards)
			}
			wantRemark(t, m.Remarks, c.remark)
		})
	}
}

func TestBadCards(t *testing.T) {
	for rows, want := range map[string][]string{
		"Wall,Brun,10%":                  {"cards.csv: row 2, column 2", `"Brun" is not a deck`, `did you mean "Burn"?`},
		"Wall,Merfolk,10%":               {"none of the decks"},
		"Wall,Storm,10%":                 {`did you mean "Ruby Storm"?`},
		"Wall,Combo,10%":                 {"both a deck and a group", "deck:Combo or group:Combo"},
		"Wall,Burn,10%\nwall,burn,20%":   {"row 3", "already in row 2"},
		"Wall,Burn,NaN":                  {"row 2, column 3", `"NaN"`},
		"Wall,Burn,-5%":                  {"negative"},
		"Wall,Burn,":                     {`no gain against "Burn"`},
		"Wall,,5%":                       {"against no deck"},
		"Wall,Burn,40%\nWall,Zoo,0.2":    {"row 3", "could be 0.2% or 20%"},
		"Wall,Burn,5%,4\nWall,Zoo,5%,2":  {"row 3", "2 here and to 4 in row 2"},
		"Wall,Burn,5%,1.5":               {"whole number"},
		",Burn,5%":                       {"no name"},
		"Thalia, Guardian,Burn,5%,4":     {"put it in quotes"},
		"Thalia, Guardian,Burn,5%\nA,,,": {"row 2"},
	} {
		_, err := read(t, groupedField, "card,against,gain,max\n"+rows+"\n", Options{})
		wantError(t, err, want...)
	}
	_, err := read(t, groupedField, "card,against,gain (%)\nWall,Burn,0.4\n", Options{})
	wantError(t, err, "could be 0.4% or 40%", `"gain (%)"`)
	_, err = read(t, groupedField, "card,Burn,Zo\nWall,5%,5%\n", Options{})
	wantError(t, err, "row 1, column 3", `did you mean "Zoo"?`)
}

func TestLimitsAndSkip(t *testing.T) {
	const cards = "card,against,gain,max\nA,all,10%,8\nB,Other,10%,1\nC,Burn,10%,\n"
	for most, want := range map[int][]int{0: {8, 1, 4}, 2: {2, 1, 2}, 9: {8, 1, 9}} {
		m, err := read(t, groupedField, cards, Options{Max: most, Skip: []string{"other", "Green,deck:Combo"}})
		if err != nil {
			t.Fatal(err)
		}
		if got := []int{m.Cards[0].Max, m.Cards[1].Max, m.Cards[2].Max}; !slices.Equal(got, want) {
			t.Errorf("Max %d: got limits %v, want %v", most, got, want)
		}
		if got := slices.Sorted(maps.Keys(m.Cards[0].Gains)); len(m.Decks) != 5 || !slices.Equal(got, []string{"Burn", "Ruby Storm"}) {
			t.Errorf("after skipping, %d decks and gains against %v", len(m.Decks), got)
		}
	}
	_, err := read(t, groupedField, cards, Options{Skip: []string{"Brun"}})
	wantError(t, err, "cannot skip", `did you mean "Burn"?`)
}

func TestSkippedDecksAreNamedAsInTheFile(t *testing.T) {
	m, err := read(t, "deck,share\nBurn,9\nOTHER,1\n", "", Options{Skip: []string{"Other", "Rogue"}})
	if err != nil || !slices.Equal(m.Skipped, []string{"OTHER"}) || m.Cards[1].Max != 0 {
		t.Fatalf("got %+v, %v", m, err)
	}
	_, err = read(t, groupedField, "", Options{Skip: []string{"Merfolk"}})
	wantError(t, err, "cannot skip")
}

func TestMatchRatesBecomeGameRates(t *testing.T) {
	for percent := range 101 {
		match := float64(percent) / 100
		if p := gameRate(match); p < 0 || p > 1 || math.Abs(3*p*p-2*p*p*p-match) > 1e-12 {
			t.Errorf("a match rate of %v gives %v", match, p)
		}
	}
	for heading, converted := range map[string]bool{"My match win %": true, "my win (Bo3)": true, "My matchup win rate": false, "my_win": false} {
		m, err := read(t, "deck,share,"+heading+"\nBurn,1,64.8%\n", anyCards, Options{BestOf: 3})
		if err != nil || (math.Abs(m.Decks[0].Base-0.6) < 1e-12) != converted {
			t.Errorf("%s: got %+v, %v", heading, m, err)
		}
	}
}

func TestSeenAgainstTheFilesOwn(t *testing.T) {
	for seen, want := range map[string]string{"9": "changes nothing", "": "so not against Burn\n"} {
		m, err := read(t, "deck,share,seen\nBurn,1,10\nTron,1,"+seen+"\n", "", Options{Seen: 11})
		if err != nil {
			t.Fatal(err)
		}
		wantRemark(t, m.Remarks, want)
	}
}

func TestCuts(t *testing.T) {
	m, err := read(t, "deck,share,Cards out\nBurn,1,5\nTron,1,\nZoo,1,0\n", anyCards, Options{})
	if err != nil || m.Decks[0].Cuts != 5 || m.Decks[1].Cuts != 0 || m.Decks[2].Cuts != metagame.NoCuts {
		t.Errorf("got %+v, %v", m, err)
	}
	_, err = read(t, "deck,share,cuts\nBurn,1,2.5\n", anyCards, Options{})
	wantError(t, err, "row 2, column 3", "whole number")
}

func TestAnswersIgnoreMyWinRate(t *testing.T) {
	m, err := read(t, "deck,share,my_win,seen,max\nBurn,60,NaN,9,6\nTron,30,40%,,\nOther,10,,,\n", "", Options{Skip: []string{"Other"}})
	if err != nil {
		t.Fatal(err)
	}
	want := "Burn 60 0 9; Tron 30 0 0; Other 10 0 0 with Burn 6 [Burn:1]; Tron 4 [Tron:1]; Other 0 []"
	if got := describeDecks(m) + " with " + describeCards(m); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestOnlyTheCardsCanAnswerTheRestOfTheField(t *testing.T) {
	const field = "deck,share\nRogue,6\nOther - Aggro,3\nDimir Rogues,1\nOthers,5\n"
	for cards, want := range map[string][]string{
		"":                                      {"Rogue", "Other - Aggro", "Others"},
		anyCards:                                nil,
		"card,against,gain\nDuress,Others,9%\n": {"Rogue", "Other - Aggro"},
	} {
		m, err := read(t, field, cards, Options{})
		if err != nil || !slices.Equal(m.Skipped, want) || len(m.Decks) != 4 {
			t.Errorf("with the cards %q: got %+v, %v", cards, m, err)
		}
	}
}

func TestAColumnThatNeedsCardsIsRefusedWithoutThem(t *testing.T) {
	_, err := read(t, groupedField, "", Options{Columns: map[Role]string{"my_win": "3"}})
	wantError(t, err, "not used without a table of cards")
}

func TestOneWorkbookHoldsBothTables(t *testing.T) {
	book := excelize.NewFile()
	percent, err := book.NewStyle(&excelize.Style{NumFmt: 9})
	check := func(errs ...error) {
		t.Helper()
		for _, err := range errs {
			if err != nil {
				t.Fatal(err)
			}
		}
	}
	_, sheetErr := book.NewSheet("cards")
	path := filepath.Join(t.TempDir(), "mine.xlsx")
	check(err, sheetErr,
		book.SetSheetRow("Sheet1", "B2", &[]string{"Deck", "Share", "My win"}),
		book.SetSheetRow("Sheet1", "B3", &[]any{"Burn", 0.205, 0.45}),
		book.SetSheetRow("Sheet1", "B4", &[]any{"Tron", 0.795, 0.125}),
		book.SetCellStyle("Sheet1", "C3", "C4", percent),
		book.SetSheetRow("cards", "A1", &[]string{"Card", "Against", "Gain"}),
		book.SetSheetRow("cards", "A2", &[]any{"Wall", "Burn", 12.5}),
		book.SaveAs(path))
	m, err := Read(path, path, Options{CardsSheet: "cards"})
	check(err)
	if got, want := describeDecks(m)+" with "+describeCards(m), "Burn 0.205 0.45 0; Tron 0.795 0.125 0 with Wall 4 [Burn:0.125]"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(groupedField, "card,against,gain,max\nWall,Aggro,20%,3\n,Other,5%,\n", "2 Wall\n")
	f.Add("Deck;Share;my_win;seen\nAGGRO;45 %\nBurn;45 % (3);0,4;9\nTotal;45\n", ",Burn\nWall,0.2\n", "card,copies\nWall,1\n")
	f.Add(",A,B\nA,--,55%\nB,44%,\n", "", "Deck\n40 A\n\nSideboard\nB x2\n")
	f.Add("deck,opponent,wins,losses\nA,B,3,1\n\n,A,B\nA,,60% (3W-2L)\n", "", `<Deck><Cards Name="A" Quantity="1"/></Deck>`)
	f.Add("Place,Deck\n1,A\n2,A\n", "card,A,seen\nW,5%,7\n", "[Main]\n1 W|A|1\n1x W (a1) 2 [Sideboard]\n")
	f.Fuzz(func(t *testing.T, field, cards, list string) {
		if matchups, err := ReadMatchups(write(t, "matchups.csv", field), ""); err == nil {
			checkConsistent(t, matchups)
		}
		m, err := read(t, field, cards, Options{DeckSize: 60})
		if err != nil {
			return
		}
		if err := (metagame.Problem{Decks: m.Decks, Cards: m.Cards, Slots: 15, Deck: 60, Seen: 12}).Check(); err != nil {
			t.Errorf("the files were accepted, but: %v", err)
		}
		if got, err := m.ReadList(write(t, "list.txt", list), ""); err == nil && (len(got.Copies) != len(m.Cards) || slices.Min(got.Copies) < 0) {
			t.Errorf("the list was read as %v", got.Copies)
		}
	})
}
