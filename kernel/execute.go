package kernel

import (
	"context"
	"slices"
	"time"

	"github.com/gamebook/gamebook/kernel/internal/front"
	"github.com/gamebook/gamebook/kernel/internal/front/cell"
	"github.com/gamebook/gamebook/kernel/internal/front/magic"
	"github.com/gamebook/gamebook/kernel/internal/native/build"
	"github.com/gamebook/gamebook/kernel/internal/output"
	"github.com/gamebook/gamebook/kernel/internal/protocol"
)

// Output is one thing that a cell shows, in Jupyter's terms. Its Type is "stream",
// "display_data", "execute_result", "error", "clear_output" or "update_display_data".
type Output = output.Output

// Gathered applies outputs in turn, and holds them as they would stand on a page.
type Gathered = output.Gathered

// CellError is why a cell failed: a Name such as CompileError or Panic, the cause
// with its place as Value, and the lines to show as Traceback.
type CellError = output.Error

// Execute runs one cell and returns its number, the n of In[n]. It calls emit,
// never concurrently and not after it returns, for each output; what goroutines
// print between cells comes with the next one.
//
// Cancelling ctx interrupts the cell, and the session lives on. A cell that
// fails emits an output of type "error" and returns its [*CellError].
func (s *Session) Execute(ctx context.Context, code string, emit func(Output)) (count int, err error) {
	defer s.out.Detach()
	count = s.nextCount(true)
	audience := output.Audience{Emit: emit, Adopt: s.keepForFrames}
	if failure := s.execute(ctx, s.source(count, code), audience); failure != nil {
		return count, failure
	}
	return count, nil
}

func (s *Session) source(count int, code string) *cell.Source {
	source := &cell.Source{Count: count, Text: code, Graded: s.config.Teachers != nil}
	if check, ok := s.config.Teachers[code]; ok {
		source.Check = &check
	}
	return source
}

func (s *Session) nextCount(advance bool) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	if advance {
		s.count++
	}
	return s.count
}

// execution is one cell being run.
type execution struct {
	*Session
	ctx     context.Context
	script  *magic.Script
	running time.Duration // in the worker
	trace   *front.Trace  // nil unless the cell has %%trace

	liveControls []int // see [output.Audience]
}

func (s *Session) execute(ctx context.Context, source *cell.Source, to output.Audience) *CellError {
	s.running.Lock()
	defer s.running.Unlock()
	ctx, cancel := s.within(ctx)
	defer cancel()

	if to.Aside {
		s.noticeIdleDeath() // under the last cell, where it will be seen
	}
	leave := s.out.Attach(countingSliders(to))
	defer leave()
	s.noticeIdleDeath()
	x := &execution{Session: s, ctx: ctx, liveControls: to.LiveControls}
	err := x.segments(source)
	s.out.Finish()
	if err == nil {
		return nil
	}
	failure := s.sites.DescribeError(err).Shortened()
	if failure.Name == output.Interrupted {
		s.interruptIdle() // it may have come during the build
	}
	s.out.Send(Output{Type: "error", Error: failure})
	return failure
}

func (x *execution) segments(source *cell.Source) error {
	if x.lifetime.Err() != nil {
		return errClosed
	}
	if help, asked := x.helpOn(x.ctx, source.Text); asked {
		x.out.Notice(help)
		return nil
	}
	script, err := magic.Read(*source, x.currentState().Declares)
	if err != nil {
		return err
	}
	x.script = script
	return x.runSegments(script.Segments)
}

func (x *execution) goCode(segment cell.Segment) error {
	t, err := x.openTools(x.ctx)
	if err != nil {
		return err
	}
	p, plugin, err := x.compile(t, segment)
	if err != nil {
		return err
	}
	if err := x.confirmNotices(p); err != nil {
		return err
	}
	if !p.Runs() {
		x.commit(p)
		return nil
	}

	worker, err := x.liveWorker(x.ctx)
	if err != nil {
		return err
	}
	before := x.currentState()
	x.commit(p)
	started := time.Now()
	defer func() { x.running += time.Since(started) }()
	var done protocol.Done
	if p.ShownVariable != "" {
		done, err = x.do(x.ctx, worker, protocol.OpShow, p.ShownVariable)
	} else {
		done, err = x.runPlugin(x.ctx, worker, plugin)
	}
	if err == nil && done.Failure != nil && done.Failure.Kind == protocol.Unloadable {
		t.builder.Reject(plugin)
		if plugin, err = t.build(x.ctx, p); err != nil {
			x.setState(before)
			return err
		}
		done, err = x.runPlugin(x.ctx, worker, plugin)
	}
	switch {
	case err != nil:
		return err
	case done.Failure != nil && done.Failure.Kind == protocol.Unloadable:
		x.setState(before)
	default:
		x.setState(p.Outcome.After(func(key string) bool { return slices.Contains(done.Declared, key) }))
	}
	done.Failure = done.FailureOfCell(p.Code.EndKey)
	return x.failureOf(done)
}

func (x *execution) compile(t *tools, segment cell.Segment) (*front.Plan, build.Linked, error) {
	defer x.explainWait(t.builder)()
	p, err := front.NewPlan(x.ctx, t.env, x.currentState(), x.script.Source, segment)
	if err != nil {
		return nil, build.Linked{}, err
	}
	if x.trace != nil {
		p = x.trace.Instrument(x.ctx, t.env, &x.sites, p, x.script.Source, segment)
	}
	plugin, err := t.build(x.ctx, p)
	return p, plugin, err
}

func (x *execution) commit(p *front.Plan) {
	x.setState(p.Outcome.Completed())
	x.sites.Add(p)
	for _, notice := range p.Notices {
		x.out.Notice(notice.Text)
	}
}

func (x *execution) failureOf(done protocol.Done) error {
	if done.Failure == nil {
		return nil
	}
	return x.sites.DescribeFailure(*done.Failure)
}
