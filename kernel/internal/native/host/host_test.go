//go:build unix

package host

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/gamebook/gamebook/kernel/internal/output"
	"github.com/gamebook/gamebook/kernel/internal/protocol"
)

func TestTheEndIsSeenAfterUnaskedDones(t *testing.T) {
	script := strings.Repeat(fmt.Sprintf(`echo '{"Done":{}}' >&%d; `, protocol.EventsFD), 3) + "exit 7"
	w, err := Start([]string{"/bin/sh", "-c", script}, t.TempDir(), output.NewOutbox(nil))
	if err != nil {
		t.Fatal(err)
	}
	select {
	case <-w.exited:
	case <-time.After(time.Minute):
		t.Fatal("the host is blocked")
	}
	if _, err := w.Do(t.Context(), protocol.OpShow, "x"); err == nil || !strings.Contains(err.Error(), "status 7") {
		t.Errorf("the next request gives %v, want the worker's end", err)
	}
}
