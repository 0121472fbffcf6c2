package check

import (
	"context"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
)

// A cache that is declared outside the function keeps entries from one input to the
// next, so the failing input may well be right when the student tries it alone. This
// file finds that out by experiment: it empties the notebook's variables, calls the
// function again, and puts them back.

// A dependence is what the experiments showed.
type dependence struct {
	variables  []string // those that the function writes to
	rightAlone bool     // with them emptied, the answer is right
}

// dependenceOnEarlierCalls reports whether the failing call can give another result.
func (m *marking) dependenceOnEarlierCalls(ctx context.Context, t trial) (d dependence, found bool) {
	differs := func(again trial) bool {
		return again.ending != t.ending || !sameAnswer(again.got, t.got)
	}
	variables := notebookVariables(ctx)
	for _, keepLength := range []bool{true, false} { // a slice is made whole, or appended to
		var written []string
		for untried := slices.Sorted(maps.Keys(variables)); len(untried) > 0 && !m.overBudget(); untried = untried[1:] {
			names := append(slices.Clone(written), untried[0])
			again, wroteLast := m.tryEmptied(ctx, t, variables, names, keepLength)
			if !wroteLast {
				continue
			}
			if again.right {
				return dependence{names, true}, true
			}
			if differs(again) {
				d, found = dependence{names, false}, true
			}
			// Its entries may have kept the function from reaching another cache.
			written = names
			others := slices.DeleteFunc(slices.Sorted(maps.Keys(variables)), func(name string) bool {
				return slices.Contains(written, name)
			})
			untried = append(untried[:1], others...)
		}
	}
	if !found && m.try(ctx, t.size, t.choices).right {
		return dependence{rightAlone: true}, true
	}
	return d, found
}

// tryEmptied repeats a trial with the named variables emptied, and reports whether
// the function writes to the last of them.
func (m *marking) tryEmptied(
	ctx context.Context, t trial, variables map[string]any, names []string, keepLength bool,
) (again trial, wroteLast bool) {
	var stores, originals []reflect.Value
	lastBegins := 0
	for _, name := range names {
		lastBegins = len(stores)
		stores = append(stores, storesIn(reflect.ValueOf(variables[name]).Elem(), 0)...)
	}
	if lastBegins == len(stores) {
		return t, false
	}
	again = m.ask(t.size, t.choices) // first, as the oracle may use the same variables
	for _, store := range stores {
		original := reflect.New(store.Type()).Elem()
		original.Set(store)
		originals = append(originals, original)
		store.Set(emptied(original, keepLength))
	}
	again.got, again.outcome = m.call(ctx, m.f, again.input())
	ended := again.finished()
	// The smallest failing input may be too small to leave a mark.
	for c := range m.generator(small).random(usualSeed, 3) {
		if ended {
			_, other := m.call(ctx, m.f, m.generator(small).build(c))
			ended = other.finished()
		}
	}
	for i, store := range slices.Backward(stores) {
		if ended && i >= lastBegins && !reflect.DeepEqual(store.Interface(), emptied(originals[i], keepLength).Interface()) {
			wroteLast = true
		}
		store.Set(originals[i])
	}
	again.right = m.isRight(again)
	return again, wroteLast
}

// storesIn returns the parts of a variable that a function could keep results in:
// the variable itself, or the maps, slices and arrays inside it.
func storesIn(v reflect.Value, depth int) (stores []reflect.Value) {
	const deepest = 4
	switch v.Kind() {
	case reflect.Map, reflect.Slice, reflect.Array:
		return []reflect.Value{reflect.NewAt(v.Type(), v.Addr().UnsafePointer()).Elem()} // even if not exported
	case reflect.Pointer:
		if !v.IsNil() && depth < deepest {
			return storesIn(v.Elem(), depth+1)
		}
	case reflect.Struct:
		// Other packages' types, such as a file, are not safe to change.
		if pkg, _, _ := strings.Cut(v.Type().String(), "."); v.Type().Name() == "" || pkg == "main" || pkg == "dp" {
			for _, field := range v.Fields() {
				stores = append(stores, storesIn(field, depth+1)...)
			}
		}
	case reflect.Func, reflect.Chan, reflect.Interface:
	default:
		if depth == 0 {
			return []reflect.Value{v}
		}
	}
	return stores
}

// emptied returns a new value like v, as it would be before any call.
func emptied(v reflect.Value, keepLength bool) reflect.Value {
	empty := reflect.New(v.Type()).Elem()
	switch {
	case v.Kind() == reflect.Map && !v.IsNil():
		empty.Set(reflect.MakeMap(v.Type()))
	case v.Kind() == reflect.Slice && keepLength:
		empty.Set(reflect.MakeSlice(v.Type(), v.Len(), v.Len()))
	}
	if v.Kind() != reflect.Slice && v.Kind() != reflect.Array {
		return empty
	}
	if row := v.Type().Elem().Kind(); row == reflect.Slice || row == reflect.Map {
		for i := range empty.Len() {
			empty.Index(i).Set(emptied(v.Index(i), keepLength))
		}
	}
	return empty
}

func (d dependence) hint(function string) string {
	const advice = "Make it anew each time that %s is called, and hand it to a helper that does the recursion."
	variables := strings.Join(slices.Sorted(slices.Values(d.variables)), " and ")
	switch {
	case d.variables == nil:
		return "Asked the same again, it was right. Does it keep something from one call to the next, or choose at random?"
	case d.rightAlone:
		return fmt.Sprintf("With %s emptied first, this call is right. A variable that is declared outside a function "+
			"keeps what earlier calls put in it. "+advice, variables, function)
	}
	return fmt.Sprintf("The answer may depend on earlier calls, as what they put in %s is still there.", variables)
}
