package tracer

import (
	"path"
	"reflect"
	"runtime"
)

// Replace implements [probe.Recorder].
func (Host) Replace(variable any, file string, fromLine, toLine int, twin any) {
	const maxDepth = 4 // a variable, a pointer, a struct and its field
	lock.Lock()
	defer lock.Unlock()
	traced := reflect.ValueOf(twin)
	isOriginal := func(v reflect.Value) bool {
		if v.IsNil() || !traced.CanConvert(v.Type()) {
			return false
		}
		name, line := runtime.FuncForPC(v.Pointer()).FileLine(v.Pointer())
		return path.Base(name) == file && fromLine <= line && line <= toLine
	}
	var search func(v reflect.Value, depth int)
	search = func(v reflect.Value, depth int) {
		switch {
		case depth > maxDepth:
		case v.Kind() == reflect.Func && isOriginal(v):
			original := copyOf(v)
			current.restorers = append(current.restorers, func() {
				if v.Pointer() == traced.Pointer() { // or the cell has assigned another value
					v.Set(original)
				}
			})
			v.Set(traced.Convert(v.Type()))
		case v.Kind() == reflect.Pointer && !v.IsNil():
			search(v.Elem(), depth+1)
		case v.Kind() == reflect.Struct:
			for i := range v.NumField() {
				search(partOf(v, i), depth+1)
			}
		}
	}
	search(reflect.ValueOf(variable), 0)
}
