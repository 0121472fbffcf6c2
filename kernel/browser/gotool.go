package browser

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/gamebook/gamebook/kernel/internal/front/gen"
)

// forBrowsers overrides the user's own settings, which are for their own projects.
var forBrowsers = []string{
	"GOOS=js", "GOARCH=wasm", "GOWASM=", "CGO_ENABLED=0", "GOEXPERIMENT=", "GOWORK=off", "GO111MODULE=on",
	"GOFLAGS=-trimpath -buildvcs=false",
}

// runGo runs the go command in the folder of gamebook's sources.
func (b *Builder) runGo(ctx context.Context, args ...string) ([]byte, error) {
	return runIn(ctx, b.dir, nil, b.goTools.Go, args...)
}

// runIn returns a program's standard output.
func runIn(ctx context.Context, dir string, env []string, program string, args ...string) ([]byte, error) {
	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = dir, slices.Concat(os.Environ(), forBrowsers, env), &stdout, &stderr
	if err := cmd.Run(); ctx.Err() != nil {
		return nil, context.Cause(ctx)
	} else if err != nil {
		return nil, fmt.Errorf("%s %s: %w\n%s%s", filepath.Base(program), args[0], err, &stderr, &stdout)
	}
	return stdout.Bytes(), nil
}

// These take the place of the tools' main functions, which name every architecture.
const (
	compileMain = `package main

import (
	"cmd/compile/internal/base"
	"cmd/compile/internal/gc"
	"cmd/compile/internal/wasm"
)

func main() {
	gc.Main(wasm.Init)
	base.Exit(0)
}
`
	linkMain = `package main

import (
	"cmd/link/internal/ld"
	"cmd/link/internal/loader"
	"cmd/link/internal/wasm"
)

func main() {
	arch, steps := wasm.Init()
	write := steps.Asmb2
	steps.Asmb2 = func(link *ld.Link, symbols *loader.Loader) {
		link.Out.Reserve()
		write(link, symbols)
	}
	ld.Main(arch, steps)
}
`
	// reserve makes room for a usual program. Grown by append, the output leaves four times its size as garbage.
	reserve = `package ld

func (out *OutBuf) Reserve() { out.heap = append(make([]byte, 0, 8<<20), out.heap...) }
`
	// directRead takes the place of mmap, with which the linker reads objects elsewhere.
	// Package os would copy each twice, and leave the first copy as garbage.
	directRead = `package bio

import "unsafe"

//go:wasmimport gamebook read
func read(descriptor, at uint32, into unsafe.Pointer, length uint32)

func (r *Reader) sliceOS(length uint64) ([]byte, bool) {
	data := make([]byte, length)
	read(uint32(r.f.Fd()), uint32(r.Offset()), unsafe.Pointer(unsafe.SliceData(data)), uint32(length))
	r.MustSeek(int64(length), 1)
	return data, true
}
`
	// ifSIMD guards a tenth of the compiler, for an experiment that is always off here.
	ifSIMD  = "if buildcfg.Experiment.SIMD {"
	noRules = `package ssa

func rewriteValue%[1]s(*Value) bool { return false }
func rewriteBlock%[1]s(*Block) bool { return false }
`
)

// buildGoTools builds a compiler and a linker that know only WebAssembly, which makes
// them a third smaller.
func (b *Builder) buildGoTools(ctx context.Context) error {
	commands := filepath.Join(b.goTools.Env["GOROOT"], "src", "cmd")
	replaced := map[string]string{
		filepath.Join(commands, "compile", "main.go"): compileMain,
		filepath.Join(commands, "link", "main.go"):    linkMain,

		filepath.Join(commands, "internal", "bio", "buf_nommap.go"):     directRead,
		filepath.Join(commands, "link", "internal", "ld", "reserve.go"): reserve,
	}
	rulesDir := filepath.Join(commands, "compile", "internal", "ssa")
	entries, err := os.ReadDir(rulesDir)
	if err != nil {
		return fmt.Errorf("this Go came without its compiler's sources: install it from https://go.dev/dl (%w)", err)
	}
	for _, entry := range entries {
		if match := rulesFile.FindStringSubmatch(entry.Name()); match != nil && match[1] != "Wasm" {
			replaced[filepath.Join(rulesDir, entry.Name())] = fmt.Sprintf(noRules, match[1])
		}
	}
	intrinsicsFile := filepath.Join(commands, "compile", "internal", "ssagen", "intrinsics.go")
	intrinsics, err := os.ReadFile(intrinsicsFile)
	if err != nil {
		return err
	}
	replaced[intrinsicsFile] = strings.ReplaceAll(string(intrinsics), ifSIMD, "if false {")
	overlay, err := writeOverlay(b.cache.Temp(), replaced)
	if err != nil {
		return err
	}
	// An overlay may not touch the module cache, which is where a Go that the go command
	// has fetched lies. The tools need no modules.
	noModules := []string{"GOMODCACHE=" + filepath.Join(b.cache.Temp(), "no-modules"), "GOTOOLCHAIN=local"}
	goCommand := filepath.Join(b.goTools.Env["GOROOT"], "bin", "go")
	for name, key := range map[string]*string{"compile": &b.tools.Compile, "link": &b.tools.Link} {
		*key = gen.Hash(b.goTools.Env["GOVERSION"], name, compileMain, linkMain, reserve, directRead, ifSIMD, noRules)
		err := b.make(ctx, *key, func(output string) error {
			_, err := runIn(ctx, commands, noModules, goCommand,
				"build", "-pgo=off", "-overlay", overlay, "-ldflags=-s -w", "-o", output, "cmd/"+name)
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// rulesFile matches the compiler's rules for one architecture, such as rewriteARM64.go.
var rulesFile = regexp.MustCompile(`^rewrite([A-Z0-9][A-Za-z0-9]*)\.go$`)

// writeOverlay writes, in dir, the file for go's -overlay flag and the sources that it names.
func writeOverlay(dir string, sources map[string]string) (file string, err error) {
	replace := map[string]string{}
	for original, source := range sources {
		replace[original] = filepath.Join(dir, gen.Hash(original)+".go")
		if err := os.WriteFile(replace[original], []byte(source), 0o644); err != nil {
			return "", err
		}
	}
	overlay, err := json.Marshal(struct{ Replace map[string]string }{replace})
	if err != nil {
		return "", err
	}
	file = filepath.Join(dir, "overlay.json")
	return file, os.WriteFile(file, overlay, 0o644)
}

// buildCommand builds one of gamebook's own programs for the page, and returns its key.
func (b *Builder) buildCommand(ctx context.Context, path string) (key string, err error) {
	packages, err := b.list(ctx, path)
	if err != nil {
		return "", err
	}
	var parts []string
	for _, pkg := range packages {
		parts = append(parts, pkg.BuildID)
	}
	key = gen.Hash(path, strings.Join(parts, " "))
	return key, b.make(ctx, key, func(output string) error {
		_, err := b.runGo(ctx, "build", "-ldflags=-s -w", "-o", output, path)
		return err
	})
}
