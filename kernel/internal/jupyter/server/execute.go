package server

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/gamebook/gamebook/internal/notebook"
	"github.com/gamebook/gamebook/kernel/internal/front/cell"
	"github.com/gamebook/gamebook/kernel/internal/jupyter/wire"
)

// arrivalTime lets the rest of a Run All arrive before it is given up on.
const arrivalTime = 50 * time.Millisecond

var errInterrupt = errors.New("interrupted by the user")

type executeRequest struct {
	Code         string
	Silent       bool
	StoreHistory *bool             `json:"store_history"`
	AllowStdin   bool              `json:"allow_stdin"`
	StopOnError  *bool             `json:"stop_on_error"`
	Expressions  map[string]string `json:"user_expressions"`
}

func trueByDefault(flag *bool) bool { return flag == nil || *flag }

func (s *server) executeRequest(request wire.Message) (object, error) {
	content, err := decode[executeRequest](request)
	if err != nil {
		return nil, err
	}
	stored := !content.Silent && trueByDefault(content.StoreHistory)
	count := s.session.NextCount(stored)
	ctx, cancel := context.WithCancelCause(s.ctx)
	s.setRunning(func() { cancel(errInterrupt) })
	defer s.setRunning(nil)
	defer cancel(nil)
	if !content.Silent {
		s.IOPub.Send(request, "execute_input", object{"code": content.Code, "execution_count": count})
	}
	if stored {
		s.history.add(count, content.Code)
	}

	reply := object{"execution_count": count, "payload": []object{}}
	if help, asked := s.session.HelpOn(ctx, content.Code); asked {
		reply["payload"] = []object{{"source": "page", "data": object{"text/plain": help}, "start": 0}}
		reply["user_expressions"] = object{}
		return reply, nil
	}

	if s.asksToExit(content.Code) {
		s.explainExit(request, count)
		reply["payload"] = []object{{"source": "ask_exit", "keepkernel": false}}
		reply["user_expressions"] = object{}
		return reply, nil
	}

	to := Audience{Paced: true, Aside: content.Silent, Silent: content.Silent, Emit: func(output Output) {
		if output.Type == "execute_result" && stored {
			s.history.setResult(count, output.Data["text/plain"])
		}
		if !content.Silent {
			s.publish(request, count, output)
		}
	}}
	if content.AllowStdin {
		to.Input = func(prompt string, answer func(string, error)) { s.askUser(ctx, request, prompt, answer) }
	}
	if !content.Silent {
		name := s.widgets.cellStarts(request, content.Code)
		to.Adopt = func(first Drawing, still *Output) {
			still.Data[notebook.WidgetView] = s.widgets.add(request, name, count, s.session.PanelOf(first), first)
		}
		to.LiveControls = s.widgets.liveCounts()
	}
	defer s.widgets.retireDead(request) // after %reset, or the end of the program
	s.buildAhead(content.Code)
	if failure := s.session.Execute(ctx, &cell.Source{Count: count, Text: content.Code}, to); failure != nil {
		if trueByDefault(content.StopOnError) && !content.Silent {
			time.Sleep(arrivalTime)
			s.requests.abortCells()
			s.stopBuildingAhead()
		}
		reply = errorContent(failure)
		reply["status"], reply["execution_count"] = "error", count
		return reply, nil
	}
	reply["user_expressions"] = s.evaluate(ctx, count, content.Expressions)
	return reply, nil
}

func (s *server) setRunning(cancel context.CancelFunc) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.cancelCell = cancel
}

func (s *server) publish(request wire.Message, count int, output Output) {
	content := contentOf(output)
	if output.Type == "execute_result" {
		content["execution_count"] = count
	}
	s.IOPub.Send(request, output.Type, content)
}

func contentOf(output Output) object {
	switch output.Type {
	case "stream":
		return object{"name": output.Name, "text": output.Text}
	case "error":
		return errorContent(output.Error)
	case "clear_output":
		return object{"wait": !output.ClearNow}
	case "execute_result":
		return object{"data": output.Data, "metadata": output.Metadata}
	}
	transient := object{}
	if output.DisplayID != "" {
		transient["display_id"] = output.DisplayID
	}
	return object{"data": output.Data, "metadata": output.Metadata, "transient": transient}
}

func (s *server) evaluate(ctx context.Context, count int, expressions map[string]string) object {
	results := object{}
	for name, code := range expressions {
		data := map[string]json.RawMessage{}
		to := Audience{Paced: true, Aside: true, Silent: true, Emit: func(output Output) {
			if output.Type == "execute_result" {
				data = output.Data
			}
		}}
		failure := s.session.Execute(ctx, &cell.Source{Count: count, Text: code}, to)
		result := object{"status": "ok", "data": data, "metadata": object{}}
		if failure != nil {
			result = errorContent(failure)
			result["status"] = "error"
		}
		results[name] = result
	}
	return results
}

// buildAhead builds the queued cells of a Run All while the earlier ones run.
func (s *server) buildAhead(current string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.cancelAhead != nil {
		return
	}
	queued := s.requests.cells()
	if len(queued) == 0 {
		return
	}
	ctx, cancel := context.WithCancel(s.ctx)
	s.cancelAhead = cancel
	build := s.session.BuildAhead(append([]string{current}, queued...))
	go func() {
		defer cancel()
		build(ctx)
		s.mu.Lock()
		defer s.mu.Unlock()
		s.cancelAhead = nil
	}()
}

func (s *server) stopBuildingAhead() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.cancelAhead != nil {
		s.cancelAhead()
	}
}
