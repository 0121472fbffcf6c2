package tracer

import (
	"reflect"

	"github.com/gamebook/gamebook/kernel/internal/trace/history"
	"github.com/gamebook/gamebook/kernel/internal/trace/probe"
)

// activation is one call of a traced function, or the cell's own statements.
type activation struct {
	*recorder
	call     *history.Call
	frame    probe.Frame
	function *history.Function
	parent   *activation
	inner    *activation // the latest recursive call that a helper led to

	*workspace // nil once it has ended
}

// workspace is what a call needs only while it runs.
type workspace struct {
	slots        map[int]*kept
	caller       *pendingCall
	announced    []*pendingCall // innermost last
	namedResults []any
	loops        []loop  // outermost first
	passed       []*term // conditions under which it would have returned
	afterStore   []func(declared []probe.Value)
}

// kept is the content of a slot.
type kept struct {
	value any
	term  *term
	call  *pendingCall
}

// pendingCall is a call expression that is being evaluated, or just has been.
type pendingCall struct {
	probe.Callee
	hook      func(probe.Shadow) []probe.Value
	arguments []*term
	entered   *activation // the latest
	direct    bool        // entered is the callee itself
	settled   bool
}

func (r *recorder) newActivation(f *history.Function, parent *activation) *activation {
	r.spend()
	a := &activation{recorder: r, function: f, parent: parent, workspace: &workspace{slots: map[int]*kept{}}}
	a.call = &history.Call{Function: f, Began: r.tick(), Epoch: r.epoch}
	if parent != nil {
		a.call.Parent, a.call.CalledAt.Pass = parent.call, parent.call.CalledAt.Pass
	}
	a.frame = probe.Frame{Activation: a, Shown: f.Recursive}
	return a
}

// Enter implements [probe.Recorder].
func (Host) Enter(described probe.Function) *probe.Frame {
	lock.Lock()
	defer lock.Unlock()
	r := current
	if r == nil {
		return nil
	}
	f := r.functions[described.ID]
	if f == nil {
		f = new(described)
		r.functions[described.ID] = f
	}
	if probe.Full.Load() && (!f.Recursive || !r.takesLateCall()) {
		return nil
	}
	if r.onOtherGoroutine() {
		r.run.SawGoroutine = true
		return nil
	}
	r.noticeRecursion(f)
	a := r.newActivation(f, r.top)
	a.meetCaller()
	r.top = a
	r.add(a)
	return &a.frame
}

func (r *recorder) add(a *activation) {
	r.run.Calls = append(r.run.Calls, a.call)
	if !a.function.Recursive {
		return
	}
	for helper := a.parent; helper != nil && !helper.function.Recursive; helper = helper.parent {
		helper.inner = a
	}
	if caller := a.call.Parent.InTree(); caller != nil {
		caller.Tested, a.call.Depth = a.call.Began, caller.Depth+1
	}
	r.shownCalls++
	if r.shownCalls >= maxCalls {
		probe.Full.Store(true)
	}
}

// takesLateCall decides about a recursive call once the record is full, and counts one
// that is left out. If f calls g, which is left out, then g's calls would look like f's
// own. So once a call of f's is left out, all its later ones are too.
func (r *recorder) takesLateCall() bool {
	caller, depth := r.cellFrame.call, 0
	if inTree := r.top.call.InTree(); inTree != nil {
		caller, depth = inTree, inTree.Depth+1
	}
	if caller.Omitted == 0 && depth < topLevels && r.lateCalls[depth] < callsPerLevel {
		r.lateCalls[depth]++
		return true
	}
	caller.Omitted++
	r.run.OmittedCalls++
	return false
}

// noticeRecursion finds what the source does not show, such as a function that
// calls itself by way of a library. A helper that a recursive function calls at
// every level is not recursive itself.
func (r *recorder) noticeRecursion(f *history.Function) {
	for a := r.top; a != nil && !a.function.Recursive && !f.Recursive; a = a.parent {
		if a.function == f {
			f.Recursive, a.frame.Shown = true, true
		}
	}
}

// meetCaller ties a new call to the call expression that is being evaluated.
func (a *activation) meetCaller() {
	announced := a.parent.announced
	if len(announced) == 0 || probe.Full.Load() {
		return
	}
	call := announced[len(announced)-1]
	if call.direct && call.IsArguments {
		call = announced[len(announced)-2]
	}
	if call.direct {
		return // it has been made, so this is a deferred call
	}
	a.call.CalledAt = a.parent.at(call.Site)
	matches := call.ID == a.function.ID || call.Signature == a.function.Signature
	call.direct = call.entered == nil && matches
	if call.direct || call.ID == "" {
		call.entered, a.caller = a, call
	}
}

func (a *activation) Lock() bool {
	lock.Lock()
	if current != a.recorder || a.workspace == nil {
		lock.Unlock()
		return false
	}
	// A panic that was recovered ends calls without a word.
	for a.top != a && a.top.call.Began > a.call.Began {
		a.top.Leave()
	}
	return true
}

func (a *activation) Unlock() { lock.Unlock() }

func (a *activation) Leave() { a.workspace, a.call.Ended, a.top = nil, a.tick(), a.parent }

func (a *activation) Calling(slot int, callee probe.Callee, arguments func(probe.Shadow) []probe.Value) {
	call := &pendingCall{Callee: callee, hook: arguments}
	a.slots[slot] = &kept{call: call}
	a.announced = append(a.announced, call)
}

// argumentsOf runs a call's hook, once.
func (a *activation) argumentsOf(call *pendingCall) []*term {
	if hook := call.hook; hook != nil {
		call.hook = nil
		call.arguments = a.readAll(hook(a))
	}
	return call.arguments
}

func (a *activation) Parameters(pointers ...any) {
	for _, pointer := range pointers {
		if pointer != nil {
			v := reflect.ValueOf(pointer).Elem()
			argument := history.Argument{Value: argumentValue(v), Identity: identityOf(v), Kind: v.Kind()}
			if known, _ := a.rowOf(v, nil); known != nil {
				argument.Row = &known.Row
			}
			a.call.Arguments = append(a.call.Arguments, argument)
		}
	}
	if a.caller == nil {
		return
	}
	origins := a.parent.argumentsOf(a.caller)
	if !a.caller.direct {
		return
	}
	// From the end, as a receiver may be missing from either.
	for i := 1; i <= min(len(origins), len(pointers)); i++ {
		if pointer := pointers[len(pointers)-i]; pointer != nil {
			a.initialise(reflect.ValueOf(pointer).Elem(), origins[len(origins)-i])
		}
	}
}

func (a *activation) Captures(pointers ...any) {
	for _, pointer := range pointers {
		a.call.Captured += identityOf(reflect.ValueOf(pointer).Elem()) + "\x00"
	}
}

func (a *activation) Shares() { a.epoch++ }

func (a *activation) Results(pointers ...any) { a.namedResults = pointers }
