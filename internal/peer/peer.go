// Package peer runs the Python programs that benchmarks compare against.
package peer

import (
	"bytes"
	"cmp"
	"encoding/json"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// Python is an interpreter that has the peer installed.
type Python struct{ Path string }

// SciPy finds a Python that has scipy, and with it HiGHS.
func SciPy(b *testing.B) Python { return With(b, "scipy.optimize") }

// With finds the interpreter named by GAMEBOOK_PYTHON, or else python3 on
// PATH. It skips the benchmark if that cannot import module.
func With(b *testing.B, module string) Python {
	b.Helper()
	path := cmp.Or(os.Getenv("GAMEBOOK_PYTHON"), "python3")
	if err := exec.CommandContext(b.Context(), path, "-c", "import "+module).Run(); err != nil {
		b.Skipf("%s cannot import %s (%v); set GAMEBOOK_PYTHON to a Python that can", path, module, err)
	}
	return Python{path}
}

// Run gives input to the script file as JSON on standard input, and decodes
// the JSON that it prints. The script should time itself, so that starting
// Python is not counted against the peer.
func Run[Out, In any](b *testing.B, python Python, script string, input In) Out {
	b.Helper()
	request, err := json.Marshal(input)
	if err != nil {
		b.Fatal(err)
	}
	var stderr bytes.Buffer
	cmd := exec.CommandContext(b.Context(), python.Path, script)
	cmd.Stdin, cmd.Stderr = bytes.NewReader(request), &stderr
	// These pin OpenBLAS to an older processor, which would slow the peer.
	cmd.Env = slices.DeleteFunc(os.Environ(), func(setting string) bool {
		return strings.HasPrefix(setting, "OPENBLAS_CORETYPE=") || strings.HasPrefix(setting, "OPENBLAS_L2_SIZE=")
	})
	reply, err := cmd.Output()
	if err != nil {
		b.Fatalf("%s: %v\n%s", script, err, &stderr)
	}
	var out Out
	if err := json.Unmarshal(reply, &out); err != nil {
		b.Fatalf("%s printed %.200q: %v", script, reply, err)
	}
	return out
}
