package kernel

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gamebook/gamebook/kernel/internal/assist"
	"github.com/gamebook/gamebook/kernel/internal/cell"
	"github.com/gamebook/gamebook/kernel/internal/protocol"
)

const timeMagic = "%%time"

var magicNames = []string{"%cd", "%get", "%go111module", "%help", "%reset", "%who", timeMagic}

const helpText = `A cell holds imports, declarations and statements in any order. Its variables,
functions and types stay for later cells, and any cell may be run again.
Standard and gamebook packages need no import. The last expression is shown,
unless it ends in ";". ctx is a context that an interrupt cancels.

%help                 this text
%who                  what has been declared
%reset                forget everything
%cd DIR               change the working directory
%get MODULE@VERSION   add a module, until the kernel restarts
%%time                time the cell
!COMMAND  $COMMAND    run a shell command
NAME?                 show a name's documentation (also Shift-Tab)

Display(value), display.HTML(text), display.Markdown(text), display.SVG(text),
display.Math(text) and display.Input(prompt) talk to the notebook.`

// checkMagics runs before anything in the cell does, like a compile error.
func checkMagics(source *cell.Source, segments []cell.Segment) error {
	for _, segment := range segments {
		message := ""
		switch {
		case segment.Magic == "" || segment.Magic == "!":
		case !slices.Contains(magicNames, segment.Magic):
			message = fmt.Sprintf("there is no %s; the magics are %s", segment.Magic, strings.Join(magicNames, ", "))
		case segment.Magic == timeMagic && segment.Argument != "":
			message = timeMagic + " goes on a line of its own, above the code to time"
		}
		if message != "" {
			return cell.Problems{{Place: source.AtOffset(segment.From), Message: message}}
		}
	}
	return nil
}

func (x *execution) magic(segment cell.Segment) error {
	switch segment.Magic {
	case "!":
		return x.inWorker(protocol.OpShell, segment.Argument)
	case "%cd":
		return x.changeDir(segment.Argument)
	case "%get":
		return x.get(strings.Fields(segment.Argument))
	case "%help":
		x.print(helpText)
	case "%reset":
		return x.discard()
	case "%who":
		t, err := x.openTools(x.ctx)
		if err != nil {
			return err
		}
		x.print(assist.Who(x.ctx, t.env, x.currentState()))
	}
	return nil
}

func (x *execution) print(text string) {
	x.out.send(Output{Type: "stream", Name: "stdout", Text: text + "\n"})
}

func (x *execution) inWorker(op protocol.Op, arg string) error {
	worker, err := x.liveWorker(x.ctx)
	if err != nil {
		return err
	}
	started := time.Now()
	done, err := x.do(x.ctx, worker, op, arg)
	if x.running += time.Since(started); err != nil {
		return err
	}
	return x.failureOf(done)
}

func (x *execution) changeDir(dir string) error {
	if dir = strings.Trim(dir, `"'`); dir == "" || dir == "~" || strings.HasPrefix(dir, "~/") {
		home, err := os.UserHomeDir()
		if err != nil {
			return err
		}
		dir = filepath.Join(home, strings.TrimPrefix(dir, "~"))
	}
	return x.inWorker(protocol.OpChdir, dir)
}

func (x *execution) get(modules []string) error {
	if len(modules) == 0 {
		return errors.New("%get needs a module, as in: %get github.com/google/uuid@latest")
	}
	t, err := x.openTools(x.ctx)
	if err != nil {
		return err
	}
	return t.builder.Get(x.ctx, modules)
}

func (x *execution) reportTime(started time.Time) {
	building := time.Since(started) - x.running
	x.print(fmt.Sprintf("Wall time: %v (and %v to build)", x.running.Round(10*time.Microsecond), building.Round(time.Millisecond)))
}
