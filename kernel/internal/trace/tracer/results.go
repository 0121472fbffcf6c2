package tracer

import (
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/gamebook/gamebook/kernel/internal/trace/history"
	"github.com/gamebook/gamebook/kernel/internal/trace/probe"
)

func (a *activation) Return(site probe.Site, values ...probe.Value) {
	results := a.readAll(values)
	a.call.ReturnedAt, a.call.Returned, a.call.Results = a.at(site), true, results
	for i, result := range results {
		if probe.Full.Load() {
			results[i] = withValueOf(result, a.unknown())
			continue
		}
		results[i] = a.under(result, true, a.passed)
		// A deferred call may read a named result, which is about to get this value.
		if i < len(a.namedResults) && a.namedResults[i] != nil {
			a.shadows[reflect.ValueOf(a.namedResults[i]).UnsafePointer()] = shadow{results[i], identityOfTerm(result)}
		}
	}
}

func (a *activation) Returned(slot, i int) probe.Value {
	k := a.slots[slot]
	call := k.call
	if at := slices.Index(a.announced, call); at >= 0 {
		a.announced = a.announced[:at]
	}
	if call.Prints {
		return a.printed(call)
	}
	if call.Signature != "" && !call.settled {
		a.noticeHit(call, k.term)
	}
	callee := call.entered
	if call.Signature != "" && callee != nil && callee.wraps() {
		callee = callee.inner
	}
	if !call.direct && callee != nil && !callee.function.Recursive {
		callee = nil // such as the comparison that a sort calls
	}
	if callee != nil && i < len(callee.call.Results) {
		if call.direct || k.term == nil || k.term.Value.Text == callee.call.Results[i].Value.Text {
			return a.resultOf(callee, i)
		}
	}
	if call.ID != "" || call.Signature != "" {
		return a.unknown()
	}
	return a.untraced(a.argumentsOf(call))
}

// printed logs the values that fmt was given, and returns the origin of Sprint's string.
func (a *activation) printed(call *pendingCall) *term {
	terms := slices.DeleteFunc(slices.Clone(a.argumentsOf(call)), func(t *term) bool { return !t.Traced })
	values := make([]history.Value, len(terms))
	for i, t := range terms {
		values[i] = t.Value
	}
	all := a.newTerm(term{Kind: history.List, Operands: terms, Value: history.Join("", " ", "", values)})
	if len(terms) == 1 {
		all = terms[0]
	}
	if call.Site.Loops == 0 { // a loop prints a path or a table, of which no one value is the result
		a.run.Printed = append(a.run.Printed, all)
	}
	return a.newTerm(term{Kind: history.Applied, Symbol: "Sprint", Operands: terms})
}

// wraps reports whether a is a helper that passed on a recursive call's arguments
// and its result, as the function that memoize(f) returns does.
func (a *activation) wraps() bool {
	return a.inner != nil && a.inner.call.Result().Value.Text == a.call.Result().Value.Text &&
		slices.EqualFunc(a.inner.call.Arguments, a.call.Arguments, history.Argument.Equals)
}

func (a *activation) resultOf(callee *activation, i int) *term {
	result := a.called(callee.call, callee.call.Results[i])
	if names := strings.Split(callee.function.ResultNames, ", "); names[i] != "" && len(names) > 1 {
		result.Symbol = "." + names[i]
	} else if len(names) > 1 {
		result.Symbol = "[" + strconv.Itoa(i) + "]"
	}
	return result
}

func (r *recorder) called(call *history.Call, result *term) *term {
	return withValueOf(result, r.newTerm(term{Kind: history.Called, Call: call, Traced: true, Operands: []*term{result}}))
}

// noticeHit records a call of a function value that led to no recursive call,
// where an earlier one with the same arguments did: a cache has answered it.
func (a *activation) noticeHit(call *pendingCall, result *term) {
	call.settled = true
	state := a.function.ID + "\x00" + call.Source
	for _, arg := range a.argumentsOf(call) {
		state += "\x00" + identityOfTerm(arg)
	}

	reached := call.entered
	if reached != nil && !reached.function.Recursive {
		reached = reached.inner
	}
	if reached != nil {
		a.answered[state] = reached
		return
	}
	first := a.answered[state]
	if first == nil || result == nil || len(first.call.Results) != 1 || first.call.Results[0].Value.Text != result.Value.Text {
		return
	}
	hit := a.newActivation(first.function, a)
	hit.call.Arguments, hit.call.Captured = first.call.Arguments, first.call.Captured
	hit.call.Repeats, hit.call.Returned, hit.workspace = first.call, true, nil
	hit.call.CalledAt, hit.call.Results = a.at(call.Site), []*term{a.resultOf(first, 0)}
	if call.direct {
		hit.call.Results = call.entered.call.Results // the cache is traced, so name its cell
	}
	hit.call.Ended = a.tick()
	a.add(hit)
	call.entered, call.direct = hit, true
}

func (a *activation) Result(x probe.Value) { a.run.Result, a.resultCall = a.read(x), nil }

func (a *activation) ResultOfCall(slot int) { a.run.Result, a.resultCall = nil, a.slots[slot].call }

// takeResultOfCall comes after the call that ResultOfCall announced.
func (r *recorder) takeResultOfCall() {
	if r.resultCall == nil || r.resultCall.entered == nil {
		return
	}
	callee := r.resultCall.entered.call
	if callee.Returned && (r.resultCall.direct || callee.Function.Recursive) {
		r.run.Result = r.called(callee, callee.Result())
	}
}
