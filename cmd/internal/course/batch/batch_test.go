package batch

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestRunKeepsAnEditSavedMeanwhile(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := saveUnlessChanged("a.ipynb", nil, []byte("edited")); err != nil {
		t.Fatal(err)
	}
	err := saveUnlessChanged("a.ipynb", []byte("original"), []byte("executed"))
	results, _ := filepath.Glob("a.run-*.ipynb")
	if err == nil || len(results) != 1 || !strings.Contains(err.Error(), results[0]) {
		t.Fatalf("got %v and the files %q", err, results)
	}
	for file, want := range map[string]string{"a.ipynb": "edited", results[0]: "executed"} {
		if got, _ := os.ReadFile(file); string(got) != want {
			t.Errorf("%s holds %q, want %q", file, got, want)
		}
	}
}
