// Package rewrite turns an analysed cell into Go packages that the compiler takes.
//
// A cell becomes up to two: one for its types and functions, which later cells
// import, and a plugin for its statements. Both are called main, so that %T
// prints what it would in a program. The user's text is copied as it stands,
// except where go/types says that a name or an operation needs more:
//
//   - A variable is a pointer to storage in the worker, found by key.
//   - A constant is written out by value.
//   - A lower-case type is reached through an exported alias, and its lower-case
//     fields through a cast to a twin struct. Renaming the fields would change
//     what fmt and encoding/json print.
//   - A lower-case method takes an exported prefix. Its body is a plain function
//     that static calls go straight to; the method itself calls through a slot,
//     so that editing the body keeps the type.
//   - Loops, calls, sleeps and channel operations can be interrupted.
package rewrite

import (
	"github.com/gamebook/gamebook/kernel/internal/build"
	"github.com/gamebook/gamebook/kernel/internal/program"
)

// Result is a cell as packages. Either may be nil.
type Result struct {
	Declarations *build.Generated
	Plugin       *build.Generated
	Shapes       map[string][]string // the new ones, with the IDs that each uses
	Sites        Sites
}

// Cell rewrites a cell that has no errors. An error is a limit of the kernel's,
// as cell.Problems.
func Cell(a *program.Analysis) (*Result, error) {
	c := &rewriter{analysis: a, result: &Result{Shapes: map[string][]string{}, Sites: Sites{}}}
	c.own = newFile(c)
	toCompile := a.ToCompile()
	for _, d := range toCompile {
		c.own.declaresFields(d.Node)
	}
	for _, d := range toCompile {
		c.declare(d)
	}
	for _, d := range a.Declared() {
		c.siteOf(d) // an unchanged function now stands in this cell
	}
	var plugin *file
	if _, onlyShows := a.ShownVariable(); !onlyShows && len(a.Cell.Statements)+len(a.SideEffects) > 0 {
		plugin = c.plugin()
	}
	if !c.own.empty() {
		c.own.helper(exports, func() string { return "type " + exports + " struct{}" })
		c.result.Declarations = c.own.finish()
	}
	if plugin != nil {
		c.result.Plugin = plugin.finish()
	}
	if c.problems != nil {
		return nil, c.problems
	}
	return c.result, nil
}
