package main

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/gamebook/gamebook/"

// mayImport has, for each folder, the folders whose packages it may import. A package
// goes by the longest folder here that holds it. docs/architecture.md has the picture.
var mayImport = map[string][]string{
	"cmd":      {"cmd", "kernel", "plots", "lib", "internal"},
	"kernel":   {"kernel", "internal"},
	"plots":    {"plots", "lib", "internal"},
	"lib":      {"lib", "internal"},
	"internal": {"internal"},
	// Both hosts use these, so they know neither.
	"kernel/internal/front": {
		"kernel/internal/front", "kernel/internal/trace", "kernel/internal/output", "kernel/internal/protocol", "internal",
	},
	"kernel/internal/output": {"kernel/internal/protocol", "kernel/internal/panel", "internal"},
	"kernel/internal/trace":  {"kernel/internal/trace", "kernel/internal/front", "kernel/internal/protocol", "internal"},
}

// systemPackages reach a process, a plugin or a socket.
var systemPackages = []string{"os", "os/exec", "os/signal", "net", "plugin", "syscall"}

func isUnder(path, folder string) bool { return strings.HasPrefix(path+"/", folder+"/") }

func TestImportsRunOneWay(t *testing.T) {
	for _, target := range [][]string{{"GOOS=linux"}, {"GOOS=js", "GOARCH=wasm"}} {
		list := exec.Command("go", "list", "-e", "-f", `{{.ImportPath}} {{join .Imports " "}}`,
			"./cmd/...", "./kernel/...", "./plots/...", "./lib/...", "./internal/...")
		list.Env = append(os.Environ(), target...)
		packages, err := list.Output()
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(string(packages)) {
			paths := strings.Fields(line)
			checkImports(t, strings.TrimPrefix(paths[0], module), paths[1:])
		}
	}
}

func checkImports(t *testing.T, importer string, imports []string) {
	room := ""
	for folder := range mayImport {
		if isUnder(importer, folder) && len(folder) > len(room) {
			room = folder
		}
	}
	for _, path := range imports {
		imported, isOurs := strings.CutPrefix(path, module)
		isAllowed := slices.ContainsFunc(mayImport[room], func(folder string) bool { return isUnder(imported, folder) })
		if isOurs && !isAllowed {
			t.Errorf("%s imports %s, but what is in %s may import only %s", importer, imported, room, mayImport[room])
		}
		if room == "kernel/internal/front" && slices.Contains(systemPackages, path) {
			t.Errorf("%s imports %s, but the front end must run in a browser", importer, path)
		}
	}
}
