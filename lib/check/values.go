package check

import (
	"fmt"
	"math"
	"math/big"
	"reflect"
	"regexp"
	"strings"
)

// sameAnswer is the comparison that Problem.Accept describes.
func sameAnswer(a, b boxed) bool { return same(reflect.ValueOf(a), reflect.ValueOf(b)) }

func same(a, b reflect.Value) bool {
	const tolerance = 1e-9
	if !a.IsValid() || !b.IsValid() || a.Type() != b.Type() {
		return !a.IsValid() && !b.IsValid()
	}
	if a.CanInterface() {
		if x, ok := reflect.TypeAssert[*big.Rat](a); ok && x != nil {
			y, _ := reflect.TypeAssert[*big.Rat](b)
			return y != nil && x.Cmp(y) == 0
		}
	}
	switch a.Kind() {
	case reflect.Float32, reflect.Float64:
		x, y := a.Float(), b.Float()
		return x == y || math.Abs(x-y) <= tolerance*max(1, min(math.Abs(x), math.Abs(y)))
	case reflect.Slice, reflect.Array:
		equal := a.Len() == b.Len()
		for i := 0; equal && i < a.Len(); i++ {
			equal = same(a.Index(i), b.Index(i))
		}
		return equal
	case reflect.Map:
		equal := a.Len() == b.Len()
		for entries := a.MapRange(); equal && entries.Next(); {
			equal = same(entries.Value(), b.MapIndex(entries.Key()))
		}
		return equal
	case reflect.Struct:
		equal := true
		for i := 0; equal && i < a.NumField(); i++ {
			equal = same(a.Field(i), b.Field(i))
		}
		return equal
	case reflect.Pointer, reflect.Interface:
		return same(a.Elem(), b.Elem())
	}
	return a.Comparable() && a.Equal(b)
}

// arguments writes an input as Problem.Args describes.
func arguments(input boxed) string {
	value := reflect.ValueOf(input)
	if s, ok := input.(fmt.Stringer); ok {
		return s.String()
	}
	if value.Kind() != reflect.Struct {
		return goSyntax(value)
	}
	var fields []string
	for _, field := range value.Fields() {
		fields = append(fields, goSyntax(field))
	}
	return strings.Join(fields, ", ")
}

// goSyntax writes a value as a person would type it: the rows of a matrix do not
// repeat their type.
func goSyntax(value reflect.Value) string {
	text := withoutMain(fmt.Sprintf("%#v", value))
	isList := func(t reflect.Type) bool { return t.Kind() == reflect.Slice || t.Kind() == reflect.Array }
	if value.Kind() != reflect.Slice || !isList(value.Type().Elem()) {
		return text
	}
	whole, row := withoutMain(value.Type().String()), withoutMain(value.Type().Elem().String())
	return whole + strings.ReplaceAll(strings.TrimPrefix(text, whole), row+"{", "{")
}

// stringOrMain matches a string literal too, so that what is inside one is passed over.
var stringOrMain = regexp.MustCompile(`("(?:[^"\\]|\\.)*")|\bmain\.`)

// withoutMain spells the notebook's types as a cell must: Job, not main.Job.
func withoutMain(code string) string { return stringOrMain.ReplaceAllString(code, "$1") }

// answer writes a result so that an empty string can be seen.
func answer(result boxed) string {
	if s, ok := result.(string); ok {
		return shorten(fmt.Sprintf("%q", s))
	}
	return shorten(fmt.Sprintf("%+v", result))
}

// shorten puts a text on one line, and cuts the middle out if it is too long to read.
func shorten(text string) string {
	const head, tail = 140, 30
	text = strings.ReplaceAll(text, "\n", " ")
	if r := []rune(text); len(r) > head+tail+10 {
		return string(r[:head]) + " … " + string(r[len(r)-tail:])
	}
	return text
}
