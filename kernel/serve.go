package kernel

import (
	"context"
	"encoding/json"

	"github.com/gamebook/gamebook/kernel/internal/front/assist"
	"github.com/gamebook/gamebook/kernel/internal/front/cell"
	"github.com/gamebook/gamebook/kernel/internal/jupyter/server"
	"github.com/gamebook/gamebook/kernel/internal/output"
)

// Serve is a Jupyter kernel on the sockets that connectionFile names. It returns
// when Jupyter shuts it down or goes away, on SIGTERM, or when ctx ends. SIGINT
// interrupts the running cell. Its kernelspec should set "interrupt_mode" to
// "message".
func Serve(ctx context.Context, config Config, connectionFile string) error {
	return server.Serve(ctx, connectionFile, func() (server.Session, error) {
		session, err := Start(config)
		return served{session}, err
	})
}

// served gives the server what it needs of a session, without making that public.
type served struct{ *Session }

func (s served) NextCount(advance bool) int    { return s.nextCount(advance) }
func (s served) Declares(name string) bool     { return s.currentState().Declares(name) }
func (s served) InterruptIdle()                { s.interruptIdle() }
func (s served) LanguageInfo() json.RawMessage { return LanguageInfo() }

func (s served) Execute(ctx context.Context, source *cell.Source, to output.Audience) *CellError {
	return s.execute(ctx, source, to)
}

func (s served) PanelOf(first output.Drawing) server.Panel { return s.panelOf(first) }

func (s served) BuildAhead(cells []string) func(context.Context) {
	state := s.currentState()
	return func(ctx context.Context) { s.prepare(ctx, state, cells) }
}

func (s served) HelpOn(ctx context.Context, code string) (help string, asked bool) {
	return s.helpOn(ctx, code)
}

func (s served) Inspect(ctx context.Context, code string, cursor int) string {
	return s.inspect(ctx, code, cursor)
}

func (s served) Complete(ctx context.Context, code string, cursor int) (matches []assist.Match, start int) {
	return s.complete(ctx, code, cursor)
}
