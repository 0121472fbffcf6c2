package front

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gamebook/gamebook/kernel/internal/front/cell"
	"github.com/gamebook/gamebook/kernel/internal/front/program"
	"github.com/gamebook/gamebook/kernel/internal/front/rewrite"
	"github.com/gamebook/gamebook/kernel/internal/output"
	"github.com/gamebook/gamebook/kernel/internal/protocol"
)

const placesShown = 8

// Sites finds the user's code behind the frames of compiled code, and so words a
// failure. It is safe for concurrent use, and its zero value knows no code.
type Sites struct {
	mu    sync.Mutex
	known rewrite.Sites
}

// Add takes in the code of a plan that is about to run.
func (s *Sites) Add(p *Plan) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.known == nil {
		s.known = rewrite.Sites{}
	}
	maps.Copy(s.known, p.Code.Sites)
}

// Cells returns the cells whose statements have been added, in order.
func (s *Sites) Cells() []*cell.Source {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.known.Cells()
}

// PlaceLogs turns the generated file names in what t.Error prints into places in cells.
func (s *Sites) PlaceLogs(printed string) string {
	return protocol.ReplaceFrames(printed, func(frame protocol.Frame) string {
		if found := s.Locate([]protocol.Frame{frame}); len(found) > 0 {
			return found[0].Place.String()
		}
		return "a cell"
	})
}

// DescribeError words any error that ends a cell.
func (s *Sites) DescribeError(err error) *output.Error {
	if failure, ok := errors.AsType[*output.Error](err); ok {
		return failure
	}
	if problems, ok := errors.AsType[cell.Problems](err); ok {
		failure := &output.Error{Name: "CompileError", Value: problems.Error()}
		for _, problem := range problems {
			failure.Traceback = append(failure.Traceback, problem.Place.String()+": "+problem.Message)
			failure.Traceback = append(failure.Traceback, problem.Place.Quote()...)
		}
		return failure
	}
	if errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		return s.DescribeFailure(protocol.Failure{Kind: protocol.Interrupted})
	}
	return s.Traceback("Error", err.Error(), nil)
}

// panicHints go with the panics whose own words do not say what to do.
var panicHints = [][2]string{
	{"assignment to entry in nil map", "A map must be made before it is written to: m = map[K]V{}, or make(map[K]V)."},
	{"(types from different", "The value was made before its type, or the type's set of methods, was changed. Run the cell that made it again."},
}

// DescribeFailure words what the worker reports.
func (s *Sites) DescribeFailure(f protocol.Failure) *output.Error {
	var failure *output.Error
	switch f.Kind {
	case protocol.Panicked:
		prefix := "panic: "
		if f.InGoroutine {
			prefix = "panic in a goroutine: "
		}
		failure = s.Traceback("Panic", prefix+f.Message, f.Frames)
		for _, hint := range panicHints {
			if strings.Contains(f.Message, hint[0]) {
				failure.Traceback = append(failure.Traceback, hint[1])
			}
		}
	case protocol.Overflowed:
		// The first frame is the entry to the function, not the call that is at fault.
		frames := f.Frames[min(1, len(f.Frames)):]
		failure = s.Traceback("StackOverflow", "stack overflow in "+s.commonestFunction(frames)+": is a base case missing?", frames)
	case protocol.Interrupted:
		failure = s.Traceback(output.Interrupted, "interrupted; variables are kept", f.Frames)
	case protocol.Abandoned:
		const abandoned = "interrupted in a wait that cannot be ended, so the cell was abandoned; variables are kept, " +
			"but that call may still change them if its wait ends"
		failure = s.Traceback(output.Interrupted, abandoned, f.Frames)
	case protocol.Deadlocked:
		failure = s.Traceback("Deadlock", "this looks like a deadlock: every goroutine is waiting, and nothing is left to wake one", f.Frames)
		failure.Traceback[0] = "Note: " + failure.Traceback[0]
		failure.Traceback = append(failure.Traceback, "Interrupt the kernel to go on. Variables are kept.")
	case protocol.Unloadable:
		failure = s.Traceback("Error", "the cell was built but would not load; restart the kernel ("+f.Message+")", nil)
	default:
		failure = s.Traceback("Error", f.Message, f.Frames)
		failure.Verdict = f.Verdict
		// What follows a blank line is advice, such as a cell to paste, and so comes last.
		if cause, advice, found := strings.Cut(failure.Value, "\n\n"); found {
			failure.Traceback[0] = cause
			failure.Traceback = append(failure.Traceback, advice)
		}
	}
	return failure
}

// Location is a place in a cell, and the function there, if any.
type Location struct {
	Place    cell.Place
	Function string
}

// Locate returns the places of those frames that are in known code.
func (s *Sites) Locate(frames []protocol.Frame) []Location {
	s.mu.Lock()
	defer s.mu.Unlock()
	var locations []Location
	for _, frame := range frames {
		if place, function, ok := s.known.Locate(frame); ok {
			locations = append(locations, Location{place, function})
		}
	}
	return locations
}

func (s *Sites) commonestFunction(frames []protocol.Frame) string {
	counts, commonest := map[string]int{}, "a function literal"
	for _, l := range s.Locate(frames) {
		if counts[l.Function]++; l.Function != "" && counts[l.Function] > counts[commonest]+1 {
			commonest = l.Function
		}
	}
	return commonest
}

// Traceback lays out a message with the places that led to it, each place once.
func (s *Sites) Traceback(name, message string, frames []protocol.Frame) *output.Error {
	locations := s.Locate(frames)
	failure := &output.Error{Name: name, Value: withUsersNames(message)}
	if len(locations) > 0 {
		failure.Value = locations[0].Place.String() + ": " + failure.Value
	}
	failure.Traceback = []string{failure.Value}
	var shown []Location
	for _, l := range locations {
		if slices.Contains(shown, l) || len(shown) == placesShown {
			continue
		}
		if len(shown) > 0 {
			caller := "called from " + l.Place.String()
			if l.Function != "" {
				caller += ", in " + l.Function
			}
			failure.Traceback = append(failure.Traceback, caller)
		}
		shown = append(shown, l)
		failure.Traceback = append(failure.Traceback, l.Place.Quote()...)
	}
	return failure
}

var generatedPrefix = regexp.MustCompile(cell.Marker + `(p\d+|own)\.|[` + cell.Marker + cell.ExportedMarker + `]([ftv]_)?`)

// withUsersNames takes the generated names out of a message from the runtime or
// the compiler.
func withUsersNames(message string) string {
	return generatedPrefix.ReplaceAllString(protocol.AsMain(program.Unmark(message)), "")
}

// CompilerProblems places what the compiler refuses and go/types does not, such
// as an array that is too large. It returns nil if the complaint names no place in p.
func (p *Plan) CompilerProblems(complaint string) cell.Problems {
	var problems cell.Problems
	for line := range strings.Lines(complaint) {
		frames := protocol.FramesIn(line)
		if len(frames) == 0 {
			continue
		}
		if place, _, ok := p.Code.Sites.Locate(frames[0]); ok {
			_, message, _ := strings.Cut(line, fmt.Sprintf("%s:%d", frames[0].File, frames[0].Line))
			problems = append(problems, cell.Problem{Place: place, Message: withUsersNames(strings.Trim(message, ": \n"))})
		}
	}
	return problems
}
