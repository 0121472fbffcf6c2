//go:build unix

package build

import (
	"maps"
	"slices"
	"testing"
	"testing/fstest"

	"golang.org/x/mod/modfile"

	"github.com/gamebook/gamebook/kernel/internal/front/gen"
)

func TestSourcesFollowTheirImports(t *testing.T) {
	importing := func(dir string) *fstest.MapFile {
		return &fstest.MapFile{Data: []byte("import (\n\t\"" + gen.Module + "/" + dir + "\"\n)\n")}
	}
	s, err := readSources(fstest.MapFS{
		"go.mod":                {},
		"lib/linking.txt":       {},
		"lib/a/a.go":            importing("internal/used"),
		"lib/a/a_test.go":       importing("internal/cli"),
		"internal/used/u.go":    importing("internal/deeper"),
		"internal/deeper/d.go":  importing("lib/a"),
		"internal/cli/cli.go":   {},
		"notebooks/first.ipynb": {},
	})
	if err != nil {
		t.Fatal(err)
	}
	want := []string{"go.mod", "internal/deeper/d.go", "internal/used/u.go", "lib/a/a.go", "lib/linking.txt"}
	if got := slices.Sorted(maps.Keys(s.files)); !slices.Equal(got, want) {
		t.Errorf("read %v, want %v", got, want)
	}
}

func TestHints(t *testing.T) {
	files := map[string][]byte{
		"art/linking.txt": []byte("# why\r\n\r\npreload a/art\r\npreload b/plot/...\r\nseldom-reached c/pdf"),
		"art/notes.txt":   []byte("preload d"),
	}
	h, err := readHints(files)
	if err != nil || !slices.Equal(h.seldomReached, []string{"c/pdf"}) {
		t.Fatalf("read %v, %v", h, err)
	}
	for importPath, want := range map[string]bool{
		"a/art": true, "a/art/sub": false, "b/plot": true, "b/plot/vg": true, "b/plotter": false, "d": false,
	} {
		if h.isPreloaded(importPath) != want {
			t.Errorf("%s is preloaded: %v", importPath, !want)
		}
	}
	files["lib/linking.txt"] = []byte("prelaod e")
	if _, err := readHints(files); err == nil {
		t.Error("a misspelt line is taken")
	}
}

func TestAnyVersionGivesAValidGoDirective(t *testing.T) {
	for _, version := range []string{"go1.26.8", "go1.26.8-X:nodwarf5", "go1.26.8 X:nodwarf5", "go1.27rc1", "go1.27-devel_3f2a Tue"} {
		b := &Builder{tools: &tools{env: map[string]string{"GOVERSION": version}}}
		if _, err := modfile.Parse("go.mod", []byte(b.goDirective()), nil); err != nil {
			t.Errorf("%s: %v", version, err)
		}
	}
}
