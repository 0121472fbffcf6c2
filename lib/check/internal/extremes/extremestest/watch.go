// Package extremestest tests that a check tries the far end of its range.
package extremestest

import (
	"context"
	"errors"
	"testing"

	"github.com/gamebook/gamebook/lib/check"
)

// Watch keeps *ctx fit for the next check. A right answer calls stopAt with whether its input
// is the extreme, which ends that check. reached takes the check's results, and fails the test
// unless it was ended so.
func Watch(t *testing.T, ctx *context.Context) (stopAt func(extreme bool), reached func(check.Passed, error)) {
	var cancel context.CancelFunc
	*ctx, cancel = context.WithCancel(t.Context())
	stopAt = func(extreme bool) {
		if extreme {
			cancel()
		}
	}
	reached = func(passed check.Passed, err error) {
		t.Helper()
		if !errors.Is(err, context.Canceled) {
			t.Errorf("the extreme was not tried: got %v, %v", passed, err)
		}
		*ctx, cancel = context.WithCancel(t.Context())
	}
	return stopAt, reached
}
