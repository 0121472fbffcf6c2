package kernel

import (
	"archive/zip"
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func writeFiles(t *testing.T, dir string, files map[string]string) {
	t.Helper()
	for name, content := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func (n notebook) fail(code, want string) {
	n.t.Helper()
	if got := n.try(n.t.Context(), code, nil); got.err == nil || !strings.Contains(got.text, want) {
		n.t.Errorf("%s\nshould fail with %q, but shows:\n%s", code, want, got.text)
	}
}

func TestTheUsersOwnModule(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(t.TempDir(), "my 课程")
	const goMod = "module course\n\ngo 1.24\n"
	writeFiles(t, dir, map[string]string{
		"go.mod":          goMod,
		"notes/.keep":     "",
		"rules/rules.go":  "package rules\n\nimport \"course/limit\"\n\nfunc Most() int { return limit.Take }\n",
		"limit/limit.go":  "package limit\n\nconst Take = 2\n",
		"draft/draft.go":  "package draft\n\nfunc F() int { return oops }\n",
		"secret/value.go": "package secret\n\nfunc New() struct{ n int } { return struct{ n int }{4} }\n",
	})
	n := openIn(t, filepath.Join(dir, "notes"))
	if got := n.run(`import "course/rules"`, "kept := 1\nrules.Most() + len(display.MIMETypePNG)").text; got != "11\n" {
		t.Errorf("the cell shows %q", got)
	}

	n.fail(`import "course/draft"`, "undefined: oops")
	writeFiles(t, dir, map[string]string{"draft/draft.go": "package draft\n\nfunc F() int { return 1 }\n"})
	n.run(`import "course/draft"`)

	if got := n.run("import \"course/secret\"\nv, w := secret.New(), 5\nfmt.Print(v)").text; !strings.Contains(got, "v stays in this cell") || !strings.HasSuffix(got, "{4}") {
		t.Errorf("a variable whose type cannot be written gives %q", got)
	}
	n.run("w + 1")

	writeFiles(t, dir, map[string]string{"limit/limit.go": "package limit\n\nconst Take = 3\n"})
	n.fail("rules.Most()", "restart the kernel")
	n.run("kept")
	if got := n.run("%reset", "import \"course/rules\"\nrules.Most()").text; got != "3\n" {
		t.Errorf("after %%reset the cell shows %q", got)
	}
	if after, _ := os.ReadFile(filepath.Join(dir, "go.mod")); string(after) != goMod {
		t.Errorf("go.mod has become:\n%s", after)
	}
}

// The runtime makes a method table for each assertion here, before the library brings its own.
func TestInterfaceValuesThatALibraryMakesAsItStarts(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	writeFiles(t, dir, map[string]string{"go.mod": "module course\n\ngo 1.24\n", "days/days.go": `package days

import (
	"fmt"
	"time"
)

var (
	Hours  = map[fmt.Stringer]int{time.Monday: 8}
	Months = append([]fmt.Stringer(nil), time.May)
	Later  = make(chan fmt.Stringer, 1)
)

func init() { Later <- time.UTC }
`})
	n := openIn(t, dir)
	got := n.run("day, month, zone := any(time.Monday).(fmt.Stringer), any(time.May).(fmt.Stringer), any(time.UTC).(fmt.Stringer)",
		`import "course/days"`,
		"fmt.Println(days.Hours[day], slices.Index(days.Months, month), [1]fmt.Stringer{<-days.Later} == [1]fmt.Stringer{zone})").text
	if got != "8 0 true\n" {
		t.Errorf("the cell shows %q", got)
	}
}

// TestGet serves a module from a folder, as a proxy would.
func TestGet(t *testing.T) {
	modules, err := exec.Command("go", "env", "GOMODCACHE").Output()
	if err != nil {
		t.Fatal(err)
	}
	const module = "gamebook.invalid/dice"
	proxy := t.TempDir()
	for version, sides := range map[string]string{"v1.0.0": "6", "v1.1.0": "20"} {
		var archive bytes.Buffer
		files := zip.NewWriter(&archive)
		for name, content := range map[string]string{"go.mod": "module " + module + "\n", "dice.go": "package dice\n\nconst Sides = " + sides + "\n"} {
			file, _ := files.Create(module + "@" + version + "/" + name)
			_, _ = file.Write([]byte(content))
		}
		if err := files.Close(); err != nil {
			t.Fatal(err)
		}
		writeFiles(t, filepath.Join(proxy, module, "@v"), map[string]string{
			version + ".zip": archive.String(), version + ".mod": "module " + module + "\n", version + ".info": `{"Version":"` + version + `"}`,
		})
	}
	if err := Warm(t.Context(), Config{Sources: checkout}, nil); err != nil {
		t.Fatal(err)
	}
	t.Setenv("GOPROXY", "file://"+proxy+",file://"+filepath.Join(strings.TrimSpace(string(modules)), "cache", "download"))
	t.Setenv("GONOSUMDB", "*")
	t.Setenv("GOFLAGS", "-modcacherw")
	t.Setenv("GOMODCACHE", t.TempDir())

	n := open(t)
	n.fail(`import "`+module+`"`, "%get "+module)
	n.fail("%get "+module+"@v9.9.9", "v9.9.9")
	if got := n.run("%get " + module + "@v1.0.0\nimport \"" + module + "\"\ndice.Sides").text; got != "6\n" {
		t.Errorf("the cell shows %q", got)
	}
	n.run("%get " + module + "@v1.0.0")
	n.fail("%get "+module+"@v1.1.0", "restart the kernel")
}

func TestNoNetworkOnceWarm(t *testing.T) {
	if err := Warm(t.Context(), Config{Sources: checkout}, nil); err != nil {
		t.Fatal(err)
	}
	t.Setenv("GOPROXY", "off")
	inModule := t.TempDir()
	writeFiles(t, inModule, map[string]string{"go.mod": "module course\n\ngo 1.26\n"})
	for _, dir := range []string{t.TempDir(), inModule} {
		got := openIn(t, dir).run("import \"gonum.org/v1/gonum/stat/combin\"\ncombin.Binomial(5, 2) + ring.New(3).Len()")
		if got.text != "13\n" {
			t.Errorf("the cell shows %q", got.text)
		}
	}
}
