package notebook

import (
	"strings"
	"testing"
)

func TestDifference(t *testing.T) {
	out := func(text string) Output { return Output{Type: Stream, Name: "stdout", Text: text} }
	errOut := func(text string) Output { return Output{Type: Stream, Name: "stderr", Text: text} }
	data := func(mime, value string) Output { return Output{Type: Display, Data: Object{mime: []byte(value)}} }
	long := strings.Repeat("é", 500)
	for _, c := range []struct {
		name        string
		stored, got []Output
		want        string
	}{
		{"streams cut and mixed otherwise", []Output{out("a"), errOut("x"), out("b")}, []Output{errOut("x"), out("ab")}, ""},
		{"counts", []Output{{Type: Result, Count: 1}}, []Output{{Type: Result, Count: 2}}, ""},
		{"JSON spelled otherwise", []Output{data("application/json", `{"a":1,"b":"<"}`)}, []Output{data("application/json", `{"b": "\u003c", "a": 1}`)}, ""},
		{"wrapped base64", []Output{data("image/png", `"AA\nBB\n"`)}, []Output{data("image/png", `"AABB"`)}, ""},
		{"a line", []Output{out("a\nb\n")}, []Output{out("a\nc\n")}, "stdout differs on line 2\n  stored: \"b\\n\"\n  now:    \"c\\n\""},
		{"far along a line", []Output{out(long + "1")}, []Output{out(long + "2")}, `now:    "…ééééééééééééééé2"`},
		{"the other stream", []Output{out("a")}, []Output{errOut("a")}, "kind of output"},
		{"a picture", []Output{data("image/svg+xml", `"<a/>"`)}, []Output{data("image/svg+xml", `"<b/>"`)}, "image/svg+xml differs"},
		{"another MIME type", []Output{data("text/html", `""`)}, []Output{data("text/latex", `""`)}, "kind of output"},
		{"an error's message", []Output{{Type: Error, Name: "panic", Text: "a"}}, []Output{{Type: Error, Name: "panic", Text: "b"}}, "error (panic) differs"},
		{"one more", nil, []Output{out("a")}, `new stdout: "a"`},
		{"one fewer", []Output{out("a")}, nil, `missing stdout: "a"`},
	} {
		if got := Difference(c.stored, c.got); !strings.Contains(got, c.want) || (got == "") != (c.want == "") {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}
