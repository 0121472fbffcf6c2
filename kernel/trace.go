package kernel

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/gamebook/gamebook/kernel/display"
	"github.com/gamebook/gamebook/kernel/internal/front"
	"github.com/gamebook/gamebook/kernel/internal/front/cell"
	"github.com/gamebook/gamebook/kernel/internal/output"
	"github.com/gamebook/gamebook/kernel/internal/protocol"
	"github.com/gamebook/gamebook/kernel/internal/trace/traceview"
)

func (x *execution) traceCell(_ cell.Segment, runCell func() error) (err error) {
	if x.trace, err = front.TraceOf(x.script); err != nil {
		return err
	}
	if x.trace.Options.Help {
		x.print(traceview.Help)
		return nil
	}
	x.trace.Options.JSON = x.trace.Options.JSON || x.config.DrawTrace == nil
	var failure *CellError
	if err := runCell(); err != nil {
		failure = x.sites.DescribeError(err)
	}
	x.setState(x.currentState().SlotsOverwritten())
	err = x.showTrace(failure)
	if failure != nil {
		return failure
	}
	return err
}

// showTrace ends the trace. There is no record if none began, or if the worker has died.
func (x *execution) showTrace(failure *CellError) error {
	var recorded []byte
	if worker := x.currentWorker(); worker != nil {
		// What happened before an interrupt is drawn too.
		done, err := x.do(context.WithoutCancel(x.ctx), worker, protocol.OpTrace, "")
		if err != nil {
			return err
		}
		if done.Failure != nil {
			return fmt.Errorf("the cell ran, but its trace could not be put together (%s)", done.Failure.Message)
		}
		recorded = done.Trace
	}
	shown, err := x.trace.Show(recorded, failure)
	if shown.Output != nil {
		x.out.Send(*shown.Output)
	}
	if shown.Draw != nil {
		return x.draw(shown.Draw)
	}
	return err
}

func (x *execution) draw(record []byte) (err error) {
	defer func() {
		// A fault in drawing must not cost the user their variables.
		if fault := recover(); fault != nil {
			err = fmt.Errorf("the cell ran, but its trace could not be drawn (%v)", fault)
		}
	}()
	picture, err := x.config.DrawTrace(record)
	if err != nil {
		return err
	}
	// In a console the words are all that there is to see, so they are given in full.
	shown := output.Notice(picture.String())
	for mimeType, content := range display.Value(picture).Data {
		if mimeType == display.MIMETypeText {
			continue
		}
		if shown.Data[mimeType], err = json.Marshal(content); err != nil {
			return err
		}
	}
	x.out.Send(shown)
	return nil
}
