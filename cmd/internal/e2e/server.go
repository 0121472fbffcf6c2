package e2e

import (
	"bytes"
	"io"
	"net"
	"net/http"
	"net/url"
	"os/exec"
	"regexp"
	"sync"
	"syscall"
	"testing"
	"time"
)

// Server is a process that runs until the test ends.
type Server struct {
	cmd    *exec.Cmd
	exited chan struct{}
	mu     sync.Mutex
	log    bytes.Buffer
}

// StartServer starts cmd. Its output is shown if the test fails.
func StartServer(t testing.TB, cmd *exec.Cmd) *Server {
	t.Helper()
	return StartServerWith(t, cmd, cmd.Start)
}

// StartServerWith is StartServer for a command that start has to start.
func StartServerWith(t testing.TB, cmd *exec.Cmd, start func() error) *Server {
	t.Helper()
	s := &Server{cmd: cmd, exited: make(chan struct{})}
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = s, s, 5*time.Second
	Check(t, start())
	go func() {
		_ = cmd.Wait()
		close(s.exited)
	}()
	t.Cleanup(func() {
		s.Stop(t)
		if log := s.Log(); t.Failed() {
			t.Logf("the end of the output of %s:\n%s", cmd, log[max(0, len(log)-8000):])
		}
	})
	return s
}

func (s *Server) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.log.Write(p)
}

// Log returns what the server has printed so far.
func (s *Server) Log() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.log.String()
}

// Await returns the first match of a regular expression in the server's output.
func (s *Server) Await(t testing.TB, pattern string) string {
	t.Helper()
	re, deadline := regexp.MustCompile(pattern), time.After(20*time.Minute)
	for exited := false; ; {
		if match := re.FindString(s.Log()); match != "" {
			return match
		} else if exited {
			t.Fatalf("the process ended without printing %s", pattern)
		}
		select {
		case <-s.exited:
			exited = true
		case <-deadline:
			t.Fatalf("the process did not print %s", pattern)
		case <-time.After(50 * time.Millisecond):
		}
	}
}

// Stop asks the server to end, waits for that, and returns its exit status.
func (s *Server) Stop(t testing.TB) int {
	t.Helper()
	_ = s.cmd.Process.Signal(syscall.SIGTERM)
	select {
	case <-s.exited:
	case <-time.After(time.Minute):
		t.Errorf("%s ignored SIGTERM", s.cmd)
		_ = s.cmd.Process.Kill()
		<-s.exited
	}
	return s.cmd.ProcessState.ExitCode()
}

// Lab is a running "gamebook lab".
type Lab struct {
	*Server
	URL *url.URL // with the token
}

// plainLab leaves out what only the tests' tools add to JupyterLab, and its search for language servers.
var plainLab = map[string]string{
	"labconfig/page_config.json": `{"disabledExtensions": {"@jupyter/nbgrader": true, "@jupyter-notebook/lab-extension": true}}`,
	"jupyter_server_config.json": `{"LanguageServerManager": {"autodetect": false}, "ServerApp": {"jpserver_extensions": {
		"notebook": false, "nbgrader.server_extensions.formgrader": false, "nbgrader.server_extensions.validate_assignment": false,
		"nbgrader.server_extensions.assignment_list": false, "nbgrader.server_extensions.course_list": false}}}`,
}

// StartLab runs "gamebook lab DIR" until the test ends.
func (u *User) StartLab(t testing.TB, dir string, jupyterFlags ...string) Lab {
	t.Helper()
	for name, text := range plainLab {
		u.Write(t, "../.jupyter/"+name, []byte(text))
	}
	args := append([]string{"lab", dir, "--", "--no-browser", "--port=0"}, jupyterFlags...)
	return AwaitLab(t, u.Command("gamebook", args...))
}

// AwaitLab is StartLab for a command of one's own.
func AwaitLab(t testing.TB, cmd *exec.Cmd) Lab {
	t.Helper()
	s := StartServer(t, cmd)
	address := Must(url.Parse(s.Await(t, `http://127\.0\.0\.1:[1-9]\d*/\S*\?token=[0-9a-f]{48}`)))(t)
	// Jupyter prints its address before it listens there.
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(20 * time.Millisecond) {
		connection, err := net.Dial("tcp", address.Host)
		if err == nil {
			Check(t, connection.Close())
			return Lab{s, address}
		}
		if time.Now().After(deadline) {
			t.Fatal(err)
		}
	}
}

// Get returns the status and the body of a page, asked for with or without the token.
func (l Lab) Get(t testing.TB, path string, withToken bool) (int, string) {
	t.Helper()
	page := *l.URL
	page.Path = path
	if !withToken {
		page.RawQuery = ""
	}
	response := Must(http.Get(page.String()))(t)
	defer response.Body.Close() //nolint:errcheck // only read
	return response.StatusCode, string(Must(io.ReadAll(response.Body))(t))
}
