//go:build unix

package toolchain

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// install makes a folder of shell scripts, and returns it.
func install(t *testing.T, scripts map[string]string) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "bin")
	if err := os.Mkdir(dir, 0o755); err != nil {
		t.Fatal(err)
	}
	for name, body := range scripts {
		if err := os.WriteFile(filepath.Join(dir, name), []byte("#!/bin/sh\n"+body), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// fakeGo answers "go env".
func fakeGo(version, cc string) string {
	return `echo '{"GOVERSION":"` + version + `","GOROOT":"/none/go","CC":"` + cc + `"}'`
}

func pretendBuiltWith(t *testing.T, version string) {
	actual := builtWith
	builtWith = version
	t.Cleanup(func() { builtWith = actual })
}

func TestAnyGoWorksOrIsExplained(t *testing.T) {
	for _, c := range []struct {
		built, onPath string
		want          string // a version, or part of the error
	}{
		{"go1.26.8", "go1.26.0", "go1.26.0"},
		{"go1.26.8-X:nodwarf5", "go1.26.8-X:nodwarf5", "go1.26.8-X:nodwarf5"},
		{"go1.27.0", "go1.26.3 (Red Hat 1.26.3-1.el10) X:strictfipsruntime", "go1.26.3 (Red Hat"},
		{"go1.27.1", "go1.27rc1 X:new", "go1.27rc1"},
		{"go1.26.8-X:nodwarf5", "go1.27.0", "set GOTOOLCHAIN=go1.26.8,"},
		{"go1.26.8", "go1.22.1", "set GOTOOLCHAIN=go1.26.8,"},
		{"go1.28.0", "go1.28.0", "set GOTOOLCHAIN=go1.27.0,"},
		{"go1.27rc2", "devel go1.28-3f2a Tue", "set GOTOOLCHAIN=go1.27.0,"},
		{"go1.26.8", "go1.27.0", "build gamebook again with this Go"},
		{"go1.27.0", "go1.19", "builds cells with Go 1.26 to 1.27. Do one of these:\n  install Go 1.27"},
		{"go1.26.8", "unknown", "is unknown, but"},
	} {
		pretendBuiltWith(t, c.built)
		t.Setenv("PATH", install(t, map[string]string{"go": fakeGo(c.onPath, "zig cc"), "zig": ""}))
		found, err := Find(t.Context())
		got := found.Version()
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, c.want) || (err == nil) != strings.HasPrefix(c.want, "go1") {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

func TestWhatIsMissingIsNamed(t *testing.T) {
	pretendBuiltWith(t, "go1.26.8")
	for name, c := range map[string]struct {
		scripts          map[string]string
		find, findOnlyGo error
	}{
		"no Go":       {nil, ErrNoGo, ErrNoGo},
		"broken Go":   {map[string]string{"go": "exit 2"}, ErrNoGo, ErrNoGo},
		"no compiler": {map[string]string{"go": fakeGo("go1.26.0", "gcc")}, ErrNoCC, nil},
	} {
		t.Setenv("PATH", install(t, c.scripts))
		if _, err := Find(t.Context()); !errors.Is(err, c.find) {
			t.Errorf("%s: Find gave %v, want %v", name, err, c.find)
		}
		if _, err := FindGo(t.Context()); !errors.Is(err, c.findOnlyGo) {
			t.Errorf("%s: FindGo gave %v, want %v", name, err, c.findOnlyGo)
		}
	}
}

func TestCondasCompilerIsFoundWithoutActivation(t *testing.T) {
	pretendBuiltWith(t, "go1.26.8")
	conda := install(t, map[string]string{"conda-cc": ""})
	t.Setenv("PATH", install(t, map[string]string{"go": `echo '{"GOVERSION":"go1.26.3","CC":"conda-cc","GOROOT":"` + conda + `/../go"}'`}))
	found, err := Find(t.Context())
	if err != nil || !slices.Contains(filepath.SplitList(found.SearchPath("")), conda) {
		t.Errorf("PATH is %s: %v", found.SearchPath(""), err)
	}
}

func TestEnvironmentFilesBoundGo(t *testing.T) {
	pretendBuiltWith(t, "go1.99.0")
	for _, file := range []string{"../../environment.yml", "../../docs/classroom/environment.yml", "../../.binder/environment.yml"} {
		if text, err := os.ReadFile(file); err != nil || !strings.Contains(string(text), "- "+CondaPackage()) {
			t.Errorf("%s does not ask for %s (%v)", file, CondaPackage(), err)
		}
	}
}

func TestStandardPackagesAreThoseThatCanBeImported(t *testing.T) {
	paths, err := Toolchain{Go: "go"}.StandardPackages(t.Context())
	for path, want := range map[string]bool{"hash/fnv": true, "internal/abi": false, "vendor/golang.org/x/net/idna": false} {
		if err != nil || slices.Contains(paths, path) != want {
			t.Errorf("%s is listed: %v (%v)", path, !want, err)
		}
	}
}
