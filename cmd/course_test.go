package cmd

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

const (
	lessonFile   = `{"nbformat":4,"cells":[{"cell_type":"markdown","source":"# Lesson"}]}`
	exerciseFile = `{"nbformat":4,"cells":[{"cell_type":"code","source":"// BEGIN SOLUTION\nsecret\n// END SOLUTION"}]}`
)

// smallCourse runs a command line, split at spaces, in a program that ships three files.
func smallCourse(t *testing.T, status int, line string) (output string) {
	t.Helper()
	var out bytes.Buffer
	app := App{Stdout: &out, Stderr: &out, Shipped: fstest.MapFS{
		"environment.yml":              {},
		"notebooks/00-lesson.ipynb":    {Data: []byte(lessonFile)},
		"notebooks/data/decks.csv":     {Data: []byte("deck")},
		"notebooks/exercises/dp.ipynb": {Data: []byte(exerciseFile)},
	}}
	if got := app.Run(t.Context(), strings.Fields(line)); got != status {
		t.Errorf("%s: exit status %d, want %d\n%s", line, got, status, &out)
	}
	return out.String()
}

func inFolderWith(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, text := range files {
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o755), os.WriteFile(name, []byte(text), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
}

func fileHolds(t *testing.T, name, want string) {
	t.Helper()
	if data, err := os.ReadFile(name); err != nil || !strings.Contains(string(data), want) {
		t.Errorf("%s holds %q (%v), want %q in it", name, data, err, want)
	}
}

func TestInitAddsOnlyWhatIsMissing(t *testing.T) {
	inFolderWith(t, map[string]string{"mine/00-lesson.ipynb": "my work"})
	if got := smallCourse(t, 0, "init mine"); !strings.Contains(got, "Kept your mine/00-lesson.ipynb") || !strings.Contains(got, "Wrote 2 files") {
		t.Errorf("init said %q", got)
	}
	fileHolds(t, "mine/00-lesson.ipynb", "my work")
	fileHolds(t, "mine/data/decks.csv", "deck")
	fileHolds(t, "mine/exercises/dp.ipynb", "YOUR CODE HERE")

	smallCourse(t, 0, "init --solutions new/teacher")
	fileHolds(t, "new/teacher/exercises/dp.ipynb", "secret")
}

func TestHandoutOverwritesNoWork(t *testing.T) {
	inFolderWith(t, map[string]string{"source.ipynb": exerciseFile, "mine.ipynb": "my work"})
	if got := smallCourse(t, 0, "handout source.ipynb"); strings.Contains(got, "secret") || !strings.Contains(got, "not written yet") {
		t.Errorf("the handout is %s", got)
	}
	smallCourse(t, 0, "handout source.ipynb -o new.ipynb")
	smallCourse(t, 0, "handout source.ipynb -o new.ipynb")
	smallCourse(t, 2, "handout source.ipynb -o ./source.ipynb --force")
	fileHolds(t, "source.ipynb", "secret")
	smallCourse(t, 2, "handout source.ipynb -o mine.ipynb")
	fileHolds(t, "mine.ipynb", "my work")
	smallCourse(t, 0, "handout source.ipynb -o mine.ipynb --force")
	fileHolds(t, "mine.ipynb", "YOUR CODE HERE")
}

func TestNotebookCommandsRefuseBadInput(t *testing.T) {
	inFolderWith(t, map[string]string{
		"a.ipynb":      lessonFile,
		"page.ipynb":   "<html>",
		"python.ipynb": `{"nbformat":4,"cells":[],"metadata":{"kernelspec":{"language":"python"}}}`,
		"none/a.txt":   "",
	})
	for line, want := range map[string]string{
		"run":                          "at least 1 arg",
		"run missing.ipynb":            "missing.ipynb: no such file",
		"run none":                     "none holds no .ipynb",
		"run a.ipynb page.ipynb":       "page.ipynb: a web page",
		"run python.ipynb":             "a notebook in python",
		"run a.ipynb a.ipynb -o b":     "-o takes one notebook",
		"run a.ipynb -o no/b":          "there is no folder no",
		"run a.ipynb -o none":          "not an ordinary file",
		"run a.ipynb --timeout 30":     "missing unit",
		"run a.ipynb --timeout -1s":    "negative",
		"handout a.ipynb":              "no solution to remove",
		"init a.ipynb":                 "a file, not a folder",
		"export a.ipynb":               "a file, not a folder",
		"lab none/a.txt":               "a file, not a folder",
		"lab missing.ipynb":            "no such file",
		"lab one two -- --port 1":      "at most 1 arg",
		"lab --no-browser":             "go after --",
		"install --name ../x":          `kernel name "../x"`,
		"install --shared":             "needs --prefix",
		"install --prefix a.ipynb":     "a file, not a folder",
		"install none":                 "--prefix none",
		"doctor --name my/kernel.json": "kernel name",
	} {
		if got := smallCourse(t, 2, line); !strings.Contains(got, want) {
			t.Errorf("%s said %q, want %q", line, got, want)
		}
	}
}

func TestVersionAndCompletion(t *testing.T) {
	for line, want := range map[string]string{
		"--version":                "gamebook version ",
		"completion bash":          "__start_gamebook",
		"completion zsh":           "#compdef gamebook",
		"__complete han":           "handout\t",
		"__complete run --keep":    "--keep-going\t",
		"__complete run --check a": "ipynb\n",
	} {
		if got := smallCourse(t, 0, line); !strings.Contains(got, want) {
			t.Errorf("%s said %q, want %q", line, got, want)
		}
	}
}
