package browser

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// compiled returns what the compiler writes for one small package, with and without -linkobj.
func compiled(t testing.TB) (whole, exports, objects []byte) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "p.go"), []byte("package p\n\nfunc F() int { return 1 }\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	for _, outputs := range [][]string{{"-o", "whole"}, {"-o", "exports", "-linkobj", "objects"}} {
		compile := exec.Command("go", append(append([]string{"tool", "compile", "-p", "p", "-pack"}, outputs...), "p.go")...)
		compile.Dir = dir
		if printed, err := compile.CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, printed)
		}
	}
	read := func(name string) []byte {
		content, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			t.Fatal(err)
		}
		return content
	}
	return read("whole"), read("exports"), read("objects")
}

func TestSplitArchiveAgainstTheCompiler(t *testing.T) {
	whole, wantExports, wantObjects := compiled(t)
	exports, objects, err := splitArchive(whole)
	if err != nil || !bytes.Equal(exports, wantExports) || !bytes.Equal(objects, wantObjects) {
		t.Errorf("got %q\nand %q (%v)", exports, objects, err)
	}
	if _, _, err := splitArchive(wantObjects); err == nil {
		t.Error("an archive with no export data was split")
	}
}

func FuzzSplitArchive(f *testing.F) {
	whole, _, _ := compiled(f)
	f.Add(whole)
	f.Add(whole[:100])
	f.Fuzz(func(t *testing.T, archive []byte) {
		exports, objects, err := splitArchive(archive)
		if err == nil && !bytes.Equal(append(bytes.Clone(exports), objects[len("!<arch>\n"):]...), archive) {
			t.Error("the parts do not make the whole")
		}
	})
}
