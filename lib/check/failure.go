package check

import (
	"fmt"
	"strings"
)

// Passed is the result of a check that found nothing wrong.
type Passed struct {
	Name  string
	Cases int // how many different inputs were tried
}

// String gives the good news.
func (p Passed) String() string {
	if p.Cases == 1 {
		return fmt.Sprintf("✓ %s is right.", p.Name)
	}
	return fmt.Sprintf("✓ %s is right on all %d inputs.", p.Name, p.Cases)
}

// A Verdict is the kind of a [Failure].
type Verdict string

// The ways to fail a check.
const (
	NotWritten Verdict = "not written" // the blank of a handout is still there
	Wrong      Verdict = "wrong"       // a wrong answer
	Panicked   Verdict = "panicked"    // a panic in place of an answer
	Endless    Verdict = "endless"     // no answer to a small input
	TooSlow    Verdict = "too slow"    // right on small inputs, but no answer to a large one
)

// blank is what the unwritten part of a handout panics with.
const blank = "not written yet"

// A Failure is the error for a function that did not pass.
type Failure struct {
	Verdict Verdict
	Name    string // of the function
	Call    string // the smallest failing call found, such as "best([]int{5, -3})"
	Got     string // the answer, or what happened instead
	Want    string
	Hint    string // may be empty

	stack []uintptr
}

// Callers returns the stack of a panic, as [runtime.Callers] gives it, and nil for
// other failures. A notebook uses it to point at the student's line.
func (f *Failure) Callers() []uintptr { return f.stack }

func (f *Failure) Error() string {
	var b strings.Builder
	switch f.Verdict {
	case NotWritten:
		return fmt.Sprintf("%s is not written yet: put your code in place of panic(%q), run that cell, then run this one.", f.Name, blank)
	case TooSlow:
		return fmt.Sprintf("%s is %s\n  call: %s\n  got:  %s", f.Name, f.Hint, f.Call, f.Got)
	case Panicked:
		b.WriteString(f.Name + " panicked.")
	case Endless:
		b.WriteString(f.Name + " does not finish.")
	default:
		b.WriteString(f.Name + " gives a wrong answer.")
	}
	fmt.Fprintf(&b, " The smallest failing input found:\n  call: %s\n  got:  %s\n  want: %s", f.Call, f.Got, f.Want)
	if f.Hint != "" {
		b.WriteString("\nHint: " + f.Hint)
	}
	return b.String()
}
