package kernel

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// TestScripts plays the notebooks in testdata/scripts, each in a new session.
//
// "=== name" starts a notebook, and "--- run", "--- fail", "--- interrupt" or
// "--- either" a cell. After a cell's code, "=> text" is a line that it must show
// (all of them, in order, and nothing else), "~> text" something that its output
// must hold, and "!> text" something that it must not.
func TestScripts(t *testing.T) {
	files, err := filepath.Glob("testdata/scripts/*.txt")
	if err != nil || len(files) == 0 {
		t.Fatalf("found %d scripts: %v", len(files), err)
	}
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, script := range strings.Split("\n"+string(text), "\n=== ")[1:] {
			cells := strings.Split(script, "\n--- ")
			name, _, _ := strings.Cut(cells[0], "\n")
			t.Run(strings.TrimSuffix(filepath.Base(file), ".txt")+"/"+name, func(t *testing.T) {
				t.Parallel()
				n := open(t)
				for _, step := range cells[1:] {
					n.play(step)
				}
			})
		}
	}
}

func (n notebook) play(step string) {
	verb, rest, _ := strings.Cut(step, "\n")
	var code, exact, holds, lacks []string
	for line := range strings.SplitSeq(strings.TrimRight(rest, "\n"), "\n") {
		mark, text, _ := strings.Cut(line, " ")
		switch mark {
		case "=>":
			exact = append(exact, text)
		case "~>":
			holds = append(holds, text)
		case "!>":
			lacks = append(lacks, text)
		default:
			code = append(code, line)
		}
	}
	cell := strings.Join(code, "\n")

	var got result
	if verb == "interrupt" {
		got = n.interrupt(cell)
	} else {
		got = n.try(n.t.Context(), cell, nil)
	}
	if verb != "either" && (got.err == nil) != (verb == "run") {
		n.t.Fatalf("%s\nshould %s, but gave error %v and:\n%s", cell, verb, got.err, got.text)
	}
	wantsExact := exact != nil || verb == "run" && holds == nil && lacks == nil
	if want := strings.Join(exact, "\n"); wantsExact && strings.TrimRight(got.text, "\n") != want {
		n.t.Errorf("%s\nshows:\n%s\nwant:\n%s", cell, got.text, want)
	}
	for _, text := range holds {
		if !strings.Contains(got.text, text) {
			n.t.Errorf("%s\ndoes not show %q:\n%s", cell, text, got.text)
		}
	}
	for _, text := range lacks {
		if strings.Contains(got.text, text) {
			n.t.Errorf("%s\nshows %q:\n%s", cell, text, got.text)
		}
	}
}
