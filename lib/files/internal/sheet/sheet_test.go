package sheet

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"runtime"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
	"golang.org/x/text/encoding/unicode"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func mustRead(t *testing.T, file string) *Sheet {
	t.Helper()
	s, err := read(strings.NewReader(file), "")
	must(t, err)
	return s
}

// flat writes a sheet as "a¦b¶c¦d".
func flat(s *Sheet) string {
	var rows []string
	for _, row := range s.Rows {
		var cells []string
		for _, cell := range row {
			cells = append(cells, cell.Text)
		}
		rows = append(rows, strings.Join(cells, "¦"))
	}
	return strings.Join(rows, "¶")
}

func TestLayouts(t *testing.T) {
	for file, want := range map[string]string{
		"a,b\r\n1,2\r3,4":                                  "a¦b¶1¦2¶3¦4",
		"\ufeffa;b;\n\n;;\n  \n1,5;2,5;\n":                 "a¦b¶1,5¦2,5",
		"1,5;2,5\n3,5;4,5":                                 "1,5¦2,5¶3,5¦4,5",
		"Games, 2026\nBurn;20,5\nTron;3,5":                 "Games, 2026¶Burn¦20,5¶Tron¦3,5",
		"a; b\n1,2\n3,4":                                   "a; b¶1¦2¶3¦4",
		"card,against,gain\nx,A;B,4\ny,C;D,5":              "card¦against¦gain¶x¦A;B¦4¶y¦C;D¦5",
		"deck,share\nTop 8,20.7% (478)":                    "deck¦share¶Top 8¦20.7% (478)",
		"\tL\tR\nT\t\t2":                                   "¦L¦R¶T¦¦2",
		"May, 2026\n;L\nT;(1, -1)":                         "May, 2026¶¦L¶T¦(1, -1)",
		"May | 2026\nPlayer;Deck\ns01;Burn\n\nPage 1 of 2": "May | 2026¶Player¦Deck¶s01¦Burn¶Page 1 of 2",
		"Week 3, 2026\n1 2\n3 4":                           "Week¦3,¦2026¶1¦2¶3¦4",
		"a, b\t1\nc, d\t2\nBy me, you":                     "a, b¦1¶c, d¦2¶By me, you",
		"deck share\nBurn 5":                               "deck¦share¶Burn¦5",
		"deck\n8 Rack\n8 Rack":                             "deck¶8 Rack¶8 Rack",
		"sep=|\na,b|2":                                     "a,b¦2",
		"1，2\n3，4":                                         "1¦2¶3¦4",
		"  1  -2\n-3   4 \n":                               "1¦-2¶-3¦4",
		"Boros Energy\nRuby Storm":                         "Boros Energy¶Ruby Storm",
		"```csv\n1,2\n```":                                 "1¦2",
		"|   | L |\n|---|--:|\n| T | 1 |":                  "¦L¶T¦1",
		"| **T** | **1** |\n| a | 2 |":                     "T¦1¶a¦2",
		`"a, b" , "c""d" ` + "\n1,2":                       `a, b¦c"d¶1¦2`,
		"12\" pizza,3\nx,4":                                `12" pizza¦3¶x¦4`,
		"\"a\nb\",\x1b[1me\u0301\u200b\x01\n1,2":           "a b¦é¶1¦2",
	} {
		if got := flat(mustRead(t, file)); got != want {
			t.Errorf("%q reads as %s, want %s", file, got, want)
		}
	}
}

func TestEncodings(t *testing.T) {
	for _, c := range []struct {
		enc        encoding.Encoding
		text, name string // a file with no name for its encoding must be read without one
	}{
		{unicode.UTF8, "套牌", ""},
		{unicode.UTF8BOM, "套牌", ""},
		{unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), "套牌", ""},
		{unicode.UTF16(unicode.BigEndian, unicode.UseBOM), "套牌", ""},
		{unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), "套牌", "utf-16le"},
		{unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM), "Tron", "utf-16be"},
		{simplifiedchinese.GBK, "套牌２０％", "gbk"},
		{traditionalchinese.Big5, "快攻德", "big5"},
		{korean.EUCKR, "어그로", "euc-kr"},
		{japanese.ShiftJIS, "赤単", "shift_jis"},
		{charmap.Windows1251, "Колода", "windows-1251"},
		{charmap.Windows1252, "Größe", "windows-1252"},
	} {
		file, err := c.enc.NewEncoder().String(c.text + ",1\nb,2\n")
		must(t, err)
		// An encoding that was named for another file does no harm to Unicode.
		s, err := Source{Path: "-", Stdin: strings.NewReader(file), Encoding: cmp.Or(c.name, "gbk")}.Read()
		if err != nil || flat(s) != c.text+"¦1¶b¦2" {
			t.Errorf("%s in %v reads as %v, %v", c.text, c.enc, s, err)
		}
		_, err = Source{Path: "-", Stdin: strings.NewReader(file), Flags: true}.Read()
		if refused := err != nil && strings.Contains(err.Error(), "--encoding gbk"); refused != (c.name != "") {
			t.Errorf("%s in %v, with no name, gave %v", c.text, c.enc, err)
		}
	}
}

func TestRefusedFiles(t *testing.T) {
	for file, want := range map[string]string{
		" \n,,\n":                             "f: the file is empty",
		"a,1\n\"b,2\nc,3\n":                   "f: row 2: a quotation mark",
		"a\",1\n\"b,2\nc,3\n":                 "f: row 2: a quotation mark",
		"\xd0\xcf\x11\xe0":                    "old .xls",
		"PK\x03\x04":                          "cannot be read as an xlsx",
		"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR": "save it as CSV UTF-8 or xlsx",
		strings.Repeat("1", maxBytes+1):       "32 MiB",
	} {
		if _, err := read(strings.NewReader(file), ""); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q: error %v, want %q", file, err, want)
		}
	}
}

func TestPlaces(t *testing.T) {
	s := mustRead(t, "sep=;\n\n\"a\nb\";1\n\nc;2")
	if got := s.Rows[1].At(4).Place(); got != "f: row 6, column 5" {
		t.Error(got)
	}
}

// lastRow reads the last row of a file as numbers, or gives the error.
func lastRow(s *Sheet) string {
	numbers, err := s.Numbers(s.Rows[len(s.Rows)-1])
	if err != nil {
		return err.Error()
	}
	var values []string
	for _, n := range numbers {
		values = append(values, n.Value.RatString())
	}
	return strings.Join(values, " ")
}

func TestNumbers(t *testing.T) {
	for file, want := range map[string]string{
		"0.1;−2;– 3;+4;(5);6-":          "1/10 -2 -3 4 -5 -6",
		"1/3;-1 1/2;½;-1½;2 / 3;1,5e-1": "1/3 -3/2 1/2 -3/2 2/3 3/20",
		"14 %;１２．５％;10,94%;12,500%":     "7/50 1/8 547/5000 1/8",
		"1,234.5;1.234,5;1 234;1'234":   "2469/2 2469/2 1234 1234",
		"1,250;2,5":                     "5/4 5/2",
		"1,250;2.5":                     "1250 5/2",
		"0,5;x\n1.250;7":                "1250 7",
		"0,5;x\n1.250;0.5":              "5/4 1/2",
		"1.250,7":                       "5/4 7",
		"0,125;7":                       "1/8 7",
	} {
		if got := lastRow(mustRead(t, file)); got != want {
			t.Errorf("%q reads as %s, want %s", file, got, want)
		}
	}
}

func TestRefusedNumbers(t *testing.T) {
	for file, want := range map[string]string{
		"7;1,250":           `f: row 1, column 2: "1,250" could be a decimal or thousands; write 1,2500 for the one or 1250 for the other`,
		"7;1.250":           "could be a decimal",
		`1.250,"1,250"`:     "could be a decimal",
		"0.5;0,5;1,250":     "could be a decimal",
		"7;NaN%":            "not a number",
		"7;--1":             "not a number",
		"7;- -1":            "not a number",
		"7;-":               "not a number",
		"7;1 2":             "not a number",
		"7;1,2,3;4;5;6;7;8": "not a number",
		"7;2²":              "not a number",
		"7;3-Jan":           "made this date from a fraction",
		"7;#DIV/0!":         "formula",
		"7;1/0":             "divides by zero",
		"7;1,5e999":         "exponent",
	} {
		if got := lastRow(mustRead(t, file)); !strings.Contains(got, want) {
			t.Errorf("%q reads as %s, want %s", file, got, want)
		}
	}
}

func workbook(t testing.TB) []byte {
	book := excelize.NewFile()
	for _, name := range []string{"Data", "Other"} {
		_, err := book.NewSheet(name)
		must(t, err)
	}
	must(t, book.SetSheetRow("Data", "B2", &[]any{"0,5", true, 46025}))
	must(t, book.SetSheetRow("Data", "A4", &[]any{0.07, 0.205, 1.0 / 3, 0.30000000000000004, 1.234, "1,250", 5}))
	must(t, book.SetCellValue("Other", "A1", 9))
	must(t, book.SetCellFormula("Other", "B1", "A1*2"))
	must(t, book.SetCellFormula("Other", "C1", `IF(A1>0,"",1)`))
	for ref, style := range map[string]*excelize.Style{
		"D2": {NumFmt: 16}, "A4": {NumFmt: 9}, "B4": {CustomNumFmt: new("0.0%")}, "C4": {NumFmt: 12},
		"G4": {CustomNumFmt: new(`[Red]0"% a day"`)},
	} {
		id, err := book.NewStyle(style)
		must(t, err)
		must(t, book.SetCellStyle("Data", ref, ref, id))
	}
	data, err := book.WriteToBuffer()
	must(t, err)
	return data.Bytes()
}

func TestWorkbook(t *testing.T) {
	data := workbook(t)
	s := mustRead(t, string(data))
	if got, want := flat(s), "¦0,5¦TRUE¦2026-01-03¶7%¦20.5%¦1/3¦0.3¦1.234¦1,250¦5"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if got, want := lastRow(s), "7/100 41/200 1/3 3/10 617/500 5/4 5"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if got := s.Rows[1][2].Place(); got != "f[Data]: row 4, column 3" || len(s.Notes) != 1 {
		t.Errorf("place %s, notes %q", got, s.Notes)
	}
	if s, err := read(bytes.NewReader(data), "other"); err != nil || flat(s) != "9¦=A1*2" {
		t.Errorf("worksheet Other: %v, %v", s, err)
	}
	if _, err := read(bytes.NewReader(data), "Nope"); err == nil || !strings.Contains(err.Error(), `"Data"`) {
		t.Errorf("a missing worksheet gives %v", err)
	}
}

// savedBook reads a workbook of one worksheet, after a change to it.
func savedBook(t *testing.T, rows [][]any, change func(*excelize.File)) *Sheet {
	t.Helper()
	book := excelize.NewFile()
	for i, row := range rows {
		must(t, book.SetSheetRow("Sheet1", fmt.Sprint("A", i+1), &row))
	}
	change(book)
	data, err := book.WriteToBuffer()
	must(t, err)
	return mustRead(t, data.String())
}

func TestFormulasSavedAsZero(t *testing.T) {
	for recalculate, want := range map[bool]string{true: "3¦6¦7¦0¦=NOSUCH(1)", false: "3¦0¦0¦0¦0"} {
		s := savedBook(t, [][]any{{3, 0, 0, 0, 0}}, func(book *excelize.File) {
			for ref, formula := range map[string]string{"B1": "A1*2", "C1": "B1+1", "E1": "NOSUCH(1)"} {
				must(t, book.SetCellFormula("Sheet1", ref, formula))
			}
			must(t, book.SetCalcProps(&excelize.CalcPropsOptions{FullCalcOnLoad: &recalculate}))
		})
		if flat(s) != want || strings.Contains(fmt.Sprint(s.Notes), "2 formulas") != recalculate {
			t.Errorf("got %s with notes %q, want %s", flat(s), s.Notes, want)
		}
	}
}

func TestMergedAndHiddenCells(t *testing.T) {
	s := savedBook(t, [][]any{{2026}, {"a", "b", nil, "c"}, {"x", 1, nil, 2}, {nil, 3, 4}, {}, {"y", 5, 6, 7}}, func(book *excelize.File) {
		for from, to := range map[string]string{"A1": "D1", "B2": "C2", "A3": "A5", "B3": "C3", "D3": "D4"} {
			must(t, book.MergeCell("Sheet1", from, to))
		}
		must(t, book.SetRowVisible("Sheet1", 6, false))
		must(t, book.SetColVisible("Sheet1", "C", false))
	})
	if got, want := flat(s), "2026¶a¦b¦¦c¶x¦1¦1¦2¶x¦3¦4¦2¶y¦5¦6¦7"; got != want || s.Rows[2][0].Merged || !s.Rows[3][0].Merged {
		t.Errorf("got %s, want %s", got, want)
	}
	if len(s.Notes) != 1 || !strings.HasSuffix(s.Notes[0], "row 6, column C") {
		t.Errorf("the notes are %q", s.Notes)
	}
}

func TestARunawayRowTakesLittleMemory(t *testing.T) {
	for _, piece := range []string{",", strings.Repeat(",", 1000) + "\"\n\""} {
		file := strings.Repeat(piece, 4<<20/len(piece))
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := read(strings.NewReader(file), "")
		runtime.ReadMemStats(&after)
		if used := after.TotalAlloc - before.TotalAlloc; err == nil || !strings.Contains(err.Error(), "columns") || used > 15*uint64(len(file)) {
			t.Errorf("%d bytes took %d, and gave %v", len(file), used, err)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add([]byte("sep=;\n\"a\";1.234,5\n(½);-1e3%"))
	f.Add([]byte("|a|b|\n|-|-|\n|1,250|\xcc\xd7|"))
	f.Add(workbook(f))
	f.Fuzz(func(t *testing.T, data []byte) {
		s, err := read(bytes.NewReader(data), "")
		if err != nil {
			return
		}
		for _, row := range s.Rows {
			if row[len(row)-1].Text == "" {
				t.Errorf("row %v ends in an empty cell", row)
			}
			numbers, _ := s.Numbers(row)
			for i, n := range numbers {
				if row[i].IsNumber() != (n.Value != nil) {
					t.Errorf("%q reads as %v", row[i].Text, n.Value)
				}
			}
		}
	})
}

// read reads a file that errors call f.
func read(r io.Reader, worksheet string) (*Sheet, error) {
	file, err := Source{Path: "-", Stdin: r, Worksheet: worksheet}.Open()
	if err != nil {
		return nil, err
	}
	file.Name = "f"
	return file.Table()
}
