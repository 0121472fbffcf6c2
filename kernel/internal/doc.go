/*
Package internal holds no code. Its comment says why the kernel is built as it is, and
what must be checked when a new Go comes out. docs/architecture.md has the parts.

# Why it is built this way

  - Plugins in one long-lived process. The real compiler gives all of Go at full speed,
    and values, closures and type identity survive from cell to cell. -linkshared links,
    but crashes on load.
  - Check the cell as written, then rewrite from go/types. Errors are about the user's
    own text, and no rule depends on guessing from syntax.
  - Declarations in a small package apart from the statements. A later cell links only
    what it names. Otherwise x++ would link gonum/plot.
  - Types and fields keep their names, in a package called main. fmt and JSON treat
    exported fields differently, so renaming them would change a program's output.
    Output is never filtered.
  - Calls are direct, and an edit compiles the callers again. A call through a variable
    more than doubles the time of a small recursive function.
  - Stopping polls a flag and calls runtime.Goexit. A panic would be swallowed by the
    user's recover or by fmt's, and under time.AfterFunc it would end the worker.
  - No poll on entry to a function that calls nothing, or to a deferred literal. It
    would keep the first from being inlined, and make the second skip its Unlock.
  - A watchdog reads the size of the stacks. Go's own stack overflow is fatal, and would
    take the variables along.
  - The compiler and linker are run directly. Linking is nearly all of a cell's time,
    and the go command would add to it.
  - Heavy libraries, which plots/linking.txt names, are loaded from a plugin of their
    own before a cell that imports them. The cell is then linked without their
    initialisers, which alone mention the fonts and the code for PDF, raster and LaTeX.
    The linker gets an empty object in place of that code, so as not to read it.
  - Cells are never built with a later Go than gamebook was. go/types is the one that
    built gamebook, and cannot represent a later Go's features.
  - A cache by content, with a bound. A second Run All builds nothing, but each plugin
    holds a copy of the runtime. Keys never include a cell's number or a notebook.
  - %reset restarts the worker. A plugin cannot be unloaded, and loads only once.
  - The kernelspec carries the toolchain's environment. conda's Go finds its C compiler
    only when activated, and editors start kernels without activation.
  - Protocol 5.3. 5.5 needs a welcome message that zmq4 cannot send.
  - Output is batched and capped. Jupyter's server drops output above 1,000 messages or
    1 MB a second.
  - A check reaches the kernel only through values in ctx. lib/check imports no kernel
    and works in a plain program. The values stop a goroutine, and say what a function
    uses in other packages.
  - Notes are displays, never standard error. nbgrader scores a cell that writes to
    standard error as zero.
  - A new plugin's duplicate method tables (itabs) are pointed at the runtime's. Only
    that makes equal interface values equal as map keys and in libraries' type switches.
  - Checks have a scope of their own. Otherwise a student's helper could replace the
    oracle. A grader says which cells are the teacher's. Jupyter sends only text, so
    there cell/check.go tells from that.
  - A restarting kernel leaves its panels in CONNECTION_FILE.panels. JupyterLab stops
    listening before it asks for the restart.
  - An extension for indenting is installed with the kernel. JupyterLab's Go mode moves
    a typed } back only after exactly one space.

# Checklist for a new Go

The kernel relies on these, and Go promises none of them. Check each, then raise newest in
internal/toolchain/versions.go and the bound in the environment files. The tests of this
folder and of package kernel, with their sweeps, exercise most of them.

Building:

  - The linker's words "running /bin/sh failed" (build/link.go).
  - go list -export names the compiler's archives, which the linker takes and
    gcexportdata reads. Go 1.28 changes this (build/list.go, program/environment.go).
  - The wording of go list's errors, such as "is not in std" (build).
  - The flags of go tool compile and go tool link, and the importcfg format
    (build/compile.go, build/link.go).
  - The compiler's -d=wrapglobalmapctl=1 keeps the initialisers of large maps
    (build/tools.go).
  - A later plugin shares the variables of the first that held their package
    (build/preload.go).
  - The linker adds runtime, runtime/cgo, syscall and math by itself (build/compile.go).
  - The linker tries the C compiler on a file named trivial.c, and failing that is
    harmless (build/link.go).
  - Archives compiled for plugins link into a PIE worker, along with a runtime compiled
    for a program (build/runtime.go).

Meaning:

  - runtime.getitab can be reached by linkname and returns the first itab of a pair. An
    itab starts with interface, type and hash. A plugin exports it as a go:itab. symbol,
    and its code reads the address from its data (worker/itabs.go).
  - go/types calls its Importer after making a file's scope, and only complains of a
    name that is also the package's (program/scope.go).
  - A package called main can be imported and loaded in a plugin, if it exports no
    variable or plain function (rewrite/file.go).
  - Structs with the same field types in the same order have one layout
    (rewrite/fields.go, rt.Var).
  - A type has one descriptor across plugins, though not one method table
    (rewrite/interfaces.go).
  - A line directive may give any number, and tracebacks blame the token that it
    precedes (rewrite/sites.go, rewrite/expressions.go).
  - The wording of go/types' errors: "undefined: ", "declared and not used", "is not
    used", "missing method", "func main must have" (program/problems.go,
    program/check.go).
  - go/types accepts objects put in a package's scope before the check
    (program/check.go).
  - The wording of go/scanner's "not terminated" errors (cell/tokens.go).
  - runtime.TypeAssertionError keeps the missing method's name in a string field
    (worker/spelling.go).
  - New syntax needs new rewriting, as generic methods and promoted fields in literals
    did (cell/parse.go, rewrite).

Stopping:

  - testing.MainStart takes testing/internal/testdeps, and may be run again and again
    (rewrite/drivers.go, testrun).
  - A read of no bytes waits for another read of the same file (worker/stdin.go).
  - runtime/pprof.runtime_getProfLabel can be reached by linkname, and a new goroutine
    inherits that pointer (worker/scope.go).
  - The text of runtime.Stack: "goroutine N [state]", the names of the wait states, and
    file lines that start with a tab (worker/goroutines.go).
  - Deferred calls run on top of the old stack, under a frame named runtime.Goexit
    (worker/stop.go, worker/failure.go).
  - A blocked read may write a byte of rt.Alert while others use it atomically, and
    Gosched queues behind a goroutine that is back from a system call
    (worker/requests.go).
  - Stacks double, and are counted in /memory/classes/heap/stacks:bytes
    (worker/watchdog.go).
  - The wording of a crash: "fatal error: ", "panic: ", "SIGSEGV: " (host/crash.go).
  - *os.Stderr may be overwritten in place (worker/worker.go).

Speed only (BenchmarkNewCell, BenchmarkCompute):

  - An archive asks for an import's initialisers by the symbol PATH..inittask
    (build/preload.go).
  - The linker takes an empty object from the assembler for any package, and fails if
    the cell reaches into it (build/standin.go).
  - Accessors, rt.Alerted, rt.Mark and rt.Resume are inlined (rewrite, rt).

In a browser (TestLivePages, in cmd/internal/e2e/frontend):

  - The main functions of cmd/compile and cmd/link, and the names of the compiler's
    rewrite*.go files, bio.Reader.sliceOS and ld.OutBuf.heap. The SIMD experiment is
    off (kernel/browser/gotool.go).
  - An archive starts with its export data, and the linker does without that
    (kernel/browser/archive.go).
  - lib/wasm/wasm_exec.js has _resume and _scheduledTimeouts, and package syscall calls
    Node's fs (kernel/browser/*.js).
  - A program starts from whatever memory it is given, so that one memory can serve
    every run of the tools (kernel/browser/tool.js).
  - runtime.Gosched unwinds the browser's stack, and a call to the browser returns only
    when no goroutine can run (rt/poll_js.go).
*/
package internal
