package tracer

import (
	"reflect"

	"github.com/gamebook/gamebook/kernel/internal/trace/history"
)

// noteUpdate logs a recursive call's assignment to what is no cell, in case calls share it.
func (a *activation) noteUpdate(p *place, origin *term, old reflect.Value) {
	writer := a.call.InTree()
	if writer == nil || !old.IsValid() {
		return
	}
	a.spend()
	address := p.value.Addr().UnsafePointer()
	v := a.variables[address]
	if v == nil {
		v = &history.Variable{Number: len(a.variables), Writer: writer}
		a.variables[address] = v
	}
	if sum := origin.Winner(); sum.Symbol == "+" && sum.Operands[0].Live.Location == p.value && v.Writer != writer {
		v.ReadsByOthers--
	}
	v.Writer = writer
	a.run.Updates = append(a.run.Updates, history.Update{Variable: v, Old: identityOf(old), New: identityOf(p.value), Time: a.tick()})
}

func (a *activation) noteRead(p *place) {
	if v, reader := a.variables[p.value.Addr().UnsafePointer()], a.call.InTree(); v != nil && reader != nil && v.Writer != reader {
		v.ReadsByOthers++
	}
}
