package notebook

import (
	"bytes"
	"encoding/json"
	"os"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

// savedByJupyter was written by Python's nbformat.
func savedByJupyter(t testing.TB) []byte {
	t.Helper()
	data, err := os.ReadFile("testdata/nbformat.ipynb")
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func rewrite(t *testing.T, data []byte) []byte {
	t.Helper()
	nb, err := Parse(data)
	if err != nil {
		t.Fatal(err)
	}
	out, err := nb.Marshal()
	if err != nil {
		t.Fatal(err)
	}
	return out
}

func TestWritesAsJupyterDoesHoweverSaved(t *testing.T) {
	want := savedByJupyter(t)
	var compact, escaped bytes.Buffer
	if err := json.Compact(&compact, want); err != nil {
		t.Fatal(err)
	}
	json.HTMLEscape(&escaped, want)
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(want)
	if err != nil {
		t.Fatal(err)
	}
	for name, data := range map[string][]byte{
		"as it is":        want,
		"byte-order mark": append([]byte("\ufeff"), want...),
		"UTF-16":          utf16,
		"CRLF":            bytes.ReplaceAll(want, []byte("\n"), []byte("\r\n")),
		"compact":         compact.Bytes(),
		"escaped":         escaped.Bytes(),
		"source whole":    bytes.Replace(compact.Bytes(), []byte(`["x := 1\n","x"]`), []byte(`"x := 1\nx"`), 1),
	} {
		if got := rewrite(t, data); !bytes.Equal(got, want) {
			t.Errorf("%s: %s", name, textDifference("the file", string(want), string(got)))
		}
	}
}

func TestKeepsUnknownFields(t *testing.T) {
	in := []byte(`{"nbformat":4,"nbformat_minor":9,"metadata":{},"new":[1],"Cells":2,"cells":[
		{"cell_type":"quiz","source":[],"metadata":{},"outputs":"its own"},
		{"cell_type":"code","source":[],"metadata":{},"execution_count":null,"new":3,"outputs":[
			{"output_type":"hologram","text":4},
			{"output_type":"stream","name":"stdout","text":["a"],"new":5}]}]}`)
	var want, got any
	if err := json.Unmarshal(in, &want); err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(rewrite(t, in), &got); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, %v\nwant %v", got, err, want)
	}
}

func TestParseNamesTheFault(t *testing.T) {
	for in, want := range map[string]string{
		" \n":                              "empty",
		"<!DOCTYPE html>":                  "web page",
		"package main":                     "not a JSON object",
		"[]":                               "not a JSON object",
		"null":                             `no "nbformat"`,
		"{\n \"cells\": [":                 "line 2, column 12: the file is cut short",
		"{\n \"é\": 1,\n}":                 "line 3, column 1: invalid character '}'",
		"{\n<<<<<<< HEAD\n":                "line 2, column 1: a merge conflict",
		"{\"é\": \"caf\xe9\"}":             "line 1, column 11: not UTF-8",
		`{"nbformat":3}`:                   "nbformat 3",
		`{"nbformat":"4"}`:                 `"nbformat" should be a whole number, not "4"`,
		`{"nbformat":4}`:                   `no "cells"`,
		`{"nbformat":4,"cells":[null]}`:    `cell 1: "cell_type" is missing`,
		`{"nbformat":4,"cells":{"a":[1]}}`: `"cells" should be a list of cells`,
		`{"nbformat":4,"cells":[{"cell_type":"raw"},{"cell_type":"code","source":7}]}`: `cell 2: "source" should be text or a list of lines, not 7`,
		`{"nbformat":4,"cells":[{"cell_type":"code","outputs":[{}]}]}`:                 `cell 1: output 1: "output_type" is missing`,
	} {
		if _, err := Parse([]byte(in)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Parse(%q) = %v, want %q", in, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(savedByJupyter(f))
	f.Add([]byte(`{"nbformat":4,"cells":[{"cell_type":"code","source":"// BEGIN SOLUTION\nx\n// END SOLUTION"}]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		nb, err := Parse(data)
		if err != nil {
			return
		}
		once := rewrite(t, data)
		if twice := rewrite(t, once); !bytes.Equal(once, twice) {
			t.Fatalf("written once:\n%s\ntwice:\n%s", once, twice)
		}
		again, _ := Parse(once)
		for i, c := range nb.Cells {
			if d := Difference(c.Outputs, again.Cells[i].Outputs); d != "" || c.Source != again.Cells[i].Source {
				t.Fatalf("writing changed cell %d: %s", i+1, d)
			}
		}
		if _, err := nb.Handout(); err == nil && strings.Contains(strings.Join(nb.Program(), "\n"), "BEGIN SOLUTION") {
			t.Fatal("a solution is left in the handout")
		}
	})
}
