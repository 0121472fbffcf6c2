package kernel

import (
	"time"

	"github.com/gamebook/gamebook/internal/progress"
	"github.com/gamebook/gamebook/kernel/internal/native/build"
)

// quietWait is how long a cell may wait for its libraries before it says so.
const quietWait = 2 * time.Second

// explainWait tells a person at the notebook why a cell has not started, until
// done is called. The note is then cleared, unless other output would go with it.
func (x *execution) explainWait(builder *build.Builder) (done func()) {
	var withdraw func()
	stop := progress.Report(quietWait, quietWait, func(time.Duration) {
		if reason := builder.Busy(); reason != "" && withdraw == nil {
			withdraw = x.out.Status("Waiting: " + reason)
		}
	})
	return func() {
		stop()
		if withdraw != nil {
			withdraw()
		}
	}
}
