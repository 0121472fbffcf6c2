package kernel

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/gamebook/gamebook/kernel/internal/front/magic"
)

// checkout is the module that the tests' kernels build from.
var checkout = os.DirFS("..")

// connectionVariable makes the test binary a kernel, for tests that need one in a
// process of its own.
const connectionVariable = "GAMEBOOK_TEST_CONNECTION"

func TestMain(m *testing.M) {
	if file := os.Getenv(connectionVariable); file != "" {
		if err := Serve(context.Background(), Config{Sources: checkout}, file); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
		return
	}
	// With the default size, each run of the tests would evict cells that the next one needs.
	if err := os.Setenv("GAMEBOOK_CACHE_MB", cmp.Or(os.Getenv("GAMEBOOK_CACHE_MB"), "8192")); err != nil {
		panic(err)
	}
	os.Exit(failingOnWorkersRaces(m.Run))
}

// failingOnWorkersRaces runs the tests, and fails if a worker's race detector has
// reported anything. Under -race each worker has one, and may report between cells.
func failingOnWorkersRaces(run func() int) (status int) {
	dir, err := os.MkdirTemp("", "races")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir) //nolint:errcheck // a temporary folder
	if err := os.Setenv("GORACE", "log_path="+filepath.Join(dir, "report")); err != nil {
		panic(err)
	}
	status = run()
	if reports := raceReportsIn(dir); reports != "" {
		fmt.Printf("FAIL: a worker found a race\n%s", reports)
		return 1
	}
	return status
}

func raceReportsIn(dir string) (reports string) {
	files, _ := filepath.Glob(filepath.Join(dir, "report.*")) // the pattern is valid
	for _, file := range files {
		report, err := os.ReadFile(file)
		if err != nil {
			report = []byte(err.Error())
		}
		reports += string(report)
	}
	return reports
}

// notebook is a session under test.
type notebook struct {
	*Session
	t testing.TB
}

func open(t testing.TB) notebook { return openIn(t, t.TempDir()) }

func openIn(t testing.TB, dir string) notebook {
	t.Helper()
	session, err := Start(Config{Sources: checkout, Dir: dir})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := session.Close(); err != nil {
			t.Error(err)
		}
	})
	return notebook{session, t}
}

// result is what a cell showed.
type result struct {
	outputs []Output
	stdout  string
	text    string // everything, as a reader sees it
	err     error
}

func (r *result) add(output Output) {
	r.outputs = append(r.outputs, output)
	switch {
	case output.Error != nil:
		r.text += strings.Join(output.Error.Traceback, "\n") + "\n"
	case output.Type == "stream":
		if r.text += output.Text; output.Name == "stdout" {
			r.stdout += output.Text
		}
	default:
		r.text += mime(output, "text/plain") + "\n"
	}
}

func mime(output Output, mimeType string) (text string) {
	if json.Unmarshal(output.Data[mimeType], &text) != nil {
		return string(output.Data[mimeType])
	}
	return text
}

// try runs a cell, which may fail but must never show the kernel's insides.
func (n notebook) try(ctx context.Context, code string, watch func(Output)) result {
	n.t.Helper()
	var r result
	_, r.err = n.Execute(ctx, code, func(output Output) {
		if r.add(output); watch != nil {
			watch(output)
		}
	})
	for _, leak := range []string{"ꭓ", "Ꭓ", "notebook-code-", "cell.go", "internal/rt", "could not handle"} {
		if strings.Contains(r.text, leak) && !strings.Contains(code, leak) && !strings.Contains(code, magic.Generated) {
			n.t.Errorf("%s\nshows %q:\n%s", code, leak, r.text)
		}
	}
	return r
}

// run runs cells that must succeed, and returns what the last showed.
func (n notebook) run(cells ...string) (last result) {
	n.t.Helper()
	for _, code := range cells {
		if last = n.try(n.t.Context(), code, nil); last.err != nil {
			n.t.Fatalf("%s\nfailed:\n%s", code, last.text)
		}
	}
	return last
}

// interrupt runs a cell that never ends, and interrupts it once it is under way.
func (n notebook) interrupt(code string) result {
	n.t.Helper()
	n.Prepare(n.t.Context(), []string{code})
	if _, err := n.liveWorker(n.t.Context()); err != nil {
		n.t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(n.t.Context())
	defer cancel()
	wait := time.Second
	if strings.Contains(code, `println("started")`) {
		wait = time.Minute
	}
	timer := time.AfterFunc(wait, cancel)
	return n.try(ctx, code, func(output Output) {
		if strings.Contains(output.Text, "started") {
			timer.Reset(50 * time.Millisecond)
		}
	})
}
