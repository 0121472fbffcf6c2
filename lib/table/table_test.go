package table

import (
	"encoding/csv"
	"encoding/json"
	"encoding/xml"
	"math"
	"math/big"
	"strings"
	"testing"
	"unicode"

	"github.com/gamebook/gamebook/internal/terminal"
)

func TestCells(t *testing.T) {
	for _, c := range []struct {
		cell       Cell
		text, json string
	}{
		{Cell{}, "", "null"},
		{Text("4+0"), "4+0", `"4+0"`},
		{Int(-3), "-3", "-3"},
		{Int(uint64(math.MaxUint64)), "18446744073709551615", "18446744073709551615"},
		{Float(-0.001, 2), "0.00", "-0.001"},
		{Float(math.NaN(), 2), "NaN", "null"},
		{Percent(0.42068, 1), "42.1%", "0.42068"},
		{Number(4.9e-11, "tiny"), "tiny", "4.9e-11"},
		{Rat(big.NewRat(-3, 4)), "-3/4", "-0.75"},
		{Rat(nil), "", "null"},
	} {
		encoded, err := json.Marshal(c.cell)
		if err != nil || c.cell.String() != c.text || string(encoded) != c.json {
			t.Errorf("got %q and %s (%v), want %q and %s", c.cell, encoded, err, c.text, c.json)
		}
	}
}

func TestDisplayWidth(t *testing.T) {
	for s, want := range map[string]int{"Burn": 4, "红烧": 4, "Ｕ/W": 4, "e\u0301": 1, "μ−": 2} {
		if got := terminal.Columns(s); got != want {
			t.Errorf("terminal.Columns(%q) = %d, want %d", s, got, want)
		}
	}
}

func TestRaggedRowsLoseNothing(t *testing.T) {
	tab := New("", "a", "b")
	tab.Add(Int(1))
	tab.Add(Int(1), Int(2), Int(3))
	if got, want := tab.CSV(), "a,b,\n1,,\n1,2,3\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestFormulasAreDefused(t *testing.T) {
	for s, want := range map[string]string{
		"=1+1": "'=1+1", "\t@SUM(A1)": "' @SUM(A1)", "-2+3": "'-2+3", "+x": "'+x", "-2.5": "-2.5", "3+1": "3+1",
	} {
		if got := defuse(s); got != want {
			t.Errorf("defuse(%q) = %q, want %q", s, got, want)
		}
	}
}

func TestMarkdownStaysText(t *testing.T) {
	tab := New("", "name")
	tab.Add(Text("a|b\n[c](d) <i> $e$"))
	tab.Notes = []string{"# one", "2. two", "3.5% is a number"}
	for _, want := range []string{`| a\|b \[c\](d) &lt;i&gt; \$e\$ |`, "\n\\# one", "\n2\\. two", "\n3.5% is"} {
		if got := tab.Markdown(); !strings.Contains(got, want) {
			t.Errorf("no %q in\n%s", want, got)
		}
	}
}

func TestWrite(t *testing.T) {
	var b strings.Builder
	if err := Write(&b, "CSV", New("one", "a"), New("two", "b")); err != nil || b.String() != "one\na\n\ntwo\nb\n" {
		t.Errorf("got %q, %v", b.String(), err)
	}
	if err := Write(&b, "yaml"); err == nil || !strings.Contains(err.Error(), `"yaml"`) {
		t.Errorf("an unknown format gave %v", err)
	}
}

// FuzzNamesStayText reads each format back with a parser that knows nothing
// of this package.
func FuzzNamesStayText(f *testing.F) {
	for _, s := range []string{"<script>alert(1)</script>", "=cmd|' /C calc'!A0", "\x1b[2J", "a\r\nb", `"红",烧`, "$x$ \\(y\\)", "\xff"} {
		f.Add(s)
	}
	f.Fuzz(func(t *testing.T, name string) {
		tab := New(name, name, "n")
		tab.Add(Text(name), Int(1))

		text := tab.String()
		if strings.Count(text, "\n") > 4 || strings.ContainsFunc(text, func(r rune) bool { return r != '\n' && unicode.IsControl(r) }) {
			t.Errorf("text: %q", text)
		}
		records, err := csv.NewReader(strings.NewReader(tab.CSV())).ReadAll()
		if err != nil || len(records) != 2 || strings.HasPrefix(records[1][0], "=") || !strings.HasSuffix(records[1][0], printable(name)) {
			t.Errorf("CSV: %q, %v", records, err)
		}
		if encoded, err := json.Marshal(tab); err != nil || !json.Valid(encoded) {
			t.Errorf("JSON: %s, %v", encoded, err)
		}
		if strings.ContainsAny(name, "\ufffe\uffff") {
			return // allowed in HTML, but not by the XML parser
		}
		var page struct {
			Cells []struct {
				Text     string `xml:",chardata"`
				Elements []struct {
					XMLName xml.Name
				} `xml:",any"`
			} `xml:"table>tbody>tr>td"`
		}
		if err := xml.Unmarshal([]byte("<div>"+tab.HTML()+"</div>"), &page); err != nil || len(page.Cells) != 2 {
			t.Fatalf("HTML: %s, %v", tab.HTML(), err)
		}
		if got, want := page.Cells[0].Text, strings.NewReplacer("$", "", `\`, "").Replace(printable(name)); got != want {
			t.Errorf("HTML holds %q, want %q", got, want)
		}
		for _, e := range page.Cells[0].Elements {
			if e.XMLName.Local != "span" {
				t.Errorf("the name became a <%s>", e.XMLName.Local)
			}
		}
	})
}

func TestMarkedIfFalseKeepsAMark(t *testing.T) {
	if !Int(1).Marked().MarkedIf(false).marked || Int(1).MarkedIf(false).marked || !Int(1).MarkedIf(true).marked {
		t.Error("MarkedIf must add a mark when its condition holds, and never take one away")
	}
}
