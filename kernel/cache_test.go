package kernel

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

func TestTheCacheMendsItself(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("GAMEBOOK_CACHE", dir)
	cells := []string{"type pile struct{ left int }", `p := pile{len(strings.Fields("a b"))}`, "p.left"}
	eachEntry := func(damage func(path string, size int64) error) func() {
		return func() {
			entries, _ := filepath.Glob(filepath.Join(dir, "kernel", "entries", "*[0-9a-f]"))
			if len(entries) == 0 {
				t.Fatal("the cache is empty")
			}
			for _, entry := range entries {
				if info, err := os.Stat(entry); err != nil || !strings.HasSuffix(entry, ".size") && damage(entry, info.Size()) != nil {
					t.Fatal("cannot damage", entry)
				}
			}
		}
	}
	for _, test := range []struct {
		name   string
		damage func()
	}{
		{"nothing", func() {}},
		{"files cut short", eachEntry(func(path string, size int64) error { return os.Truncate(path, size/2) })},
		{"files zeroed", eachEntry(func(path string, size int64) error { return os.WriteFile(path, make([]byte, size), 0o755) })},
		{"the index and sources", func() {
			trees, _ := filepath.Glob(filepath.Join(dir, "kernel", "trees", "*"))
			writeFiles(t, trees[0], map[string]string{"index.json": `{"Packages`, "src/go.mod": "modu"})
		}},
	} {
		test.damage()
		n := open(t)
		if got := n.run(cells...).text; got != "2\n" {
			t.Errorf("after damage to %s the cell shows %q", test.name, got)
		}
		if err := n.Close(); err != nil {
			t.Error(err)
		}
	}
	if left, _ := os.ReadDir(filepath.Join(dir, "kernel", "tmp")); len(left) > 0 {
		t.Errorf("temporary files are left: %v", left)
	}

	n := open(t)
	n.run(cells...)
	if err := os.RemoveAll(dir); err != nil {
		t.Fatal(err)
	}
	if got := n.run("p.left + 1").text; got != "3\n" {
		t.Errorf("with the cache removed under it, the kernel shows %q", got)
	}
}

func TestThirtyKernelsShareACache(t *testing.T) {
	t.Setenv("GAMEBOOK_CACHE", t.TempDir())
	var kernels sync.WaitGroup
	for i := range 30 {
		n := open(t)
		kernels.Go(func() {
			code := fmt.Sprintf("func square(n int) int { return n * n }\nsquare(%d)", i%3)
			if got, want := n.try(t.Context(), code, nil).text, fmt.Sprintln(i%3*(i%3)); got != want {
				t.Errorf("kernel %d shows %q, want %q", i, got, want)
			}
		})
	}
	kernels.Wait()
}

func TestMissingToolsAreNamed(t *testing.T) {
	t.Setenv("GAMEBOOK_CACHE", t.TempDir())
	t.Setenv("CC", "no-such-compiler")
	open(t).fail("1", `the C compiler "no-such-compiler" is not on PATH`)
	t.Setenv("PATH", t.TempDir())
	open(t).fail("1", "the go command is not on PATH")
}

func TestRunningOutOfMemory(t *testing.T) {
	t.Setenv("GAMEBOOK_MEMORY_MB", "64")
	n := open(t)
	n.run("func kept() int { return 1 }")
	n.fail("var hoard [][]byte\nfor len(hoard) < 2000 { hoard = append(hoard, make([]byte, 1<<20)); time.Sleep(time.Millisecond) }", "out of memory (the limit is 64 MB)")
	n.run("kept()")
}
