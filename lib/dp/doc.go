// Package dp runs recurrences and fills tables while keeping a record of the
// work, so that the cost of dynamic programming can be counted and drawn.
//
// Top down, write a [Recurrence] once and run it with [Naive] or [Memo]. The
// [Solver] counts calls, cache hits and states, and [Solver.Trace] lists the
// calls one by one.
//
// Bottom up, use a [Table] or a [Grid] in place of a slice. Each records which
// cells every write read, and reports a read of a cell that is not filled yet.
//
// Package plots draws traces and tables. No type here is safe for concurrent
// use.
package dp
