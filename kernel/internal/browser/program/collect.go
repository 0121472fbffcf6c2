//go:build js

package program

import (
	"runtime"
	"runtime/debug"
)

// The first collection costs as much as many a cell, as the browser must compile the
// collector. So the page starts a program with a GOGC that puts it off until 32 MB are
// in use. After that the usual pace holds, or a large table would take nine times its size.
func init() {
	runtime.AddCleanup(new(*int), func(percent int) { debug.SetGCPercent(percent) }, 100)
}
