package cmd

import (
	"fmt"
	"sync/atomic"
	"time"

	"github.com/gamebook/gamebook/internal/progress"
)

// slowWork tells the user what it is doing.
type slowWork struct {
	doing atomic.Value // a string
	stop  func()       // returns once nothing more will be written
}

// showProgress writes a line after two seconds, and then one every five, until
// stop is called. Nothing else may write to a.Stderr in that time.
func (a App) showProgress(doing, advice string) *slowWork {
	w := &slowWork{}
	w.set(doing)
	w.stop = progress.Report(2*time.Second, 5*time.Second, func(elapsed time.Duration) {
		fmt.Fprintf(a.Stderr, "%v: working on %s (%s)\n", elapsed, w.doing.Load(), advice)
	})
	return w
}

func (w *slowWork) set(doing string) { w.doing.Store(doing) }
