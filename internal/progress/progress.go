// Package progress lets slow work say that it goes on. Quick work says nothing.
package progress

import (
	"sync"
	"time"
)

// Report calls say once first has passed, and then at every interval, until stop is
// called. When stop returns, say is not running and will not run again.
func Report(first, interval time.Duration, say func(elapsed time.Duration)) (stop func()) {
	started, done := time.Now(), make(chan struct{})
	var speaker sync.WaitGroup
	speaker.Go(func() {
		for wait := first; ; wait = interval {
			select {
			case <-done:
				return
			case <-time.After(wait):
				say(time.Since(started).Round(time.Second))
			}
		}
	})
	return func() {
		close(done)
		speaker.Wait()
	}
}
