package kernel

import (
	"context"
	"log"
	"os"
	"os/signal"
	"sync"
	"syscall"
	"time"

	"github.com/gamebook/gamebook/kernel/internal/wire"
)

// flushTime lets the last messages leave, as closing a socket drops them.
const flushTime = 100 * time.Millisecond

// server connects a session to Jupyter's sockets.
type server struct {
	*wire.Sockets
	session  *Session
	ctx      context.Context
	shutDown context.CancelFunc
	requests requestQueue
	history  history

	mu          sync.Mutex
	cancelCell  context.CancelFunc // nil between cells
	cancelAhead context.CancelFunc // nil unless queued cells are being built
	answer      func(string, error)
}

// Serve is a Jupyter kernel on the sockets that connectionFile names. It returns
// when Jupyter shuts it down or goes away, on SIGTERM, or when ctx ends. SIGINT
// interrupts the running cell. Its kernelspec should set "interrupt_mode" to
// "message".
func Serve(ctx context.Context, config Config, connectionFile string) error {
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt)
	defer signal.Stop(interrupts)
	ctx, shutDown := signal.NotifyContext(ctx, syscall.SIGTERM, syscall.SIGHUP)
	defer shutDown()

	connection, err := wire.ReadConnection(connectionFile)
	if err != nil {
		return err
	}
	sockets, err := wire.Listen(connection, log.New(os.Stderr, "gamebook kernel: ", 0))
	if err != nil {
		return err
	}
	defer sockets.Close()
	session, err := Start(config)
	if err != nil {
		return err
	}
	s := &server{Sockets: sockets, session: session, ctx: ctx, shutDown: shutDown}
	s.requests.arrived = make(chan struct{}, 1)
	s.publishStatus(wire.Message{}, "starting")

	go s.Control.Messages(func(request wire.Message) bool { s.handle(s.Control, request); return true })
	go s.Shell.Messages(func(request wire.Message) bool { s.requests.add(request); return true })
	go s.Stdin.Messages(func(reply wire.Message) bool { s.inputArrived(reply); return true })
	go func() {
		for request, ok := s.requests.next(ctx); ok; request, ok = s.requests.next(ctx) {
			s.handle(s.Shell, request)
		}
	}()

	parent, watch := os.Getppid(), time.NewTicker(time.Second)
	defer watch.Stop()
	for ctx.Err() == nil {
		select {
		case <-ctx.Done():
		case <-interrupts:
			s.interrupt()
		case <-watch.C:
			if os.Getenv("JPY_PARENT_PID") != "" && os.Getppid() != parent {
				shutDown()
			}
		}
	}
	flushed := time.After(flushTime)
	err = session.Close()
	<-flushed
	return err
}

func (s *server) interrupt() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.cancelAhead != nil {
		s.cancelAhead()
	}
	if s.cancelCell != nil {
		s.cancelCell()
	} else {
		s.session.interruptIdle()
	}
}

func (s *server) publishStatus(parent wire.Message, state string) {
	s.IOPub.Send(parent, "status", object{"execution_state": state})
}
