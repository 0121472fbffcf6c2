package tracer

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
	"unsafe"

	"github.com/gamebook/gamebook/kernel/internal/trace/history"
)

const (
	maxText   = 80 // bytes of a value, after which the rest is "…"
	maxLabels = 1000
)

// valueOf is like fmt.Sprint, but bounded, and it calls no method of the notebook's:
// a trace must not run code that the cell would not.
func valueOf(v reflect.Value) history.Value {
	var w valueWriter
	writeValue(&w, v, 0)
	text := w.String()
	if len(text) > maxText {
		cut := maxText
		for !utf8.RuneStart(text[cut]) {
			cut--
		}
		if space := strings.LastIndexByte(text[:cut], ' '); space > cut/2 { // so as not to cut a number
			cut = space + 1
		}
		text, w.long = text[:cut]+"…", slices.DeleteFunc(w.long, func(n history.LongNumber) bool { return n.To > cut })
	}
	return history.Value{Text: text, Number: w.first, Long: w.long}
}

// A valueWriter remembers where it wrote the numbers that a picture may shorten.
type valueWriter struct {
	strings.Builder
	first float64 // if the text begins with a number
	long  []history.LongNumber
}

func (w *valueWriter) number(text string, number float64, kind reflect.Kind) {
	const huge = 9e8 // less than any usual stand-in for infinity
	if w.Len() == 0 {
		w.first = number
	}
	if kind == reflect.Float64 || kind == reflect.Uint8 || kind == reflect.Int32 || math.Abs(number) > huge {
		w.long = append(w.long, history.LongNumber{From: w.Len(), To: w.Len() + len(text), Number: number, Kind: kind})
	}
	w.WriteString(text)
}

// quoted is valueOf for an argument or a key, where every string has quotes.
func quoted(v reflect.Value) history.Value {
	if v.Kind() == reflect.String && strings.TrimSpace(v.String()) != "" {
		return history.Value{Text: strconv.Quote(valueOf(v).Text)}
	}
	return valueOf(v)
}

const libraryPath = "github.com/gamebook/gamebook/lib/"

// argumentValue lets a position from our own library, such as a search.Tree, spell
// itself, if that is short. A generic type could call the notebook's methods.
func argumentValue(v reflect.Value) history.Value {
	if t := v.Type(); !strings.HasPrefix(t.PkgPath(), libraryPath) || strings.Contains(t.Name(), "[") {
		return quoted(v)
	}
	position, ok := reflect.TypeAssert[fmt.Stringer](v)
	if !ok || v.Kind() != reflect.Struct {
		return quoted(v)
	}
	text := position.String()
	if strings.Contains(text, "\n") && len(text) > maxText {
		return quoted(v) // the top of a large board would not tell it from another
	}
	return valueOf(reflect.ValueOf(strings.ReplaceAll(text, "\n", " / ")))
}

func writeValue(text *valueWriter, v reflect.Value, depth int) {
	switch {
	case !v.IsValid(), (v.Kind() == reflect.Pointer || v.Kind() == reflect.Slice) && v.IsNil():
		text.WriteString("nil")
	case v.Kind() == reflect.Bool:
		text.WriteString(strconv.FormatBool(v.Bool()))
	case v.CanInt():
		text.number(strconv.FormatInt(v.Int(), 10), float64(v.Int()), v.Kind())
	case v.CanUint():
		text.number(strconv.FormatUint(v.Uint(), 10), float64(v.Uint()), v.Kind())
	case v.CanFloat():
		text.number(strconv.FormatFloat(v.Float(), 'g', -1, v.Type().Bits()), v.Float(), reflect.Float64)
	case v.CanComplex():
		fmt.Fprint(text, v.Complex())
	case v.Kind() == reflect.String:
		start := v.String()[:min(v.Len(), maxText+utf8.UTFMax)]
		if strings.TrimSpace(start) == "" || depth > 0 && strings.Contains(start, " ") {
			start = strconv.Quote(start) // or it could not be seen, or told from its neighbours
		}
		text.WriteString(start)
	case v.Kind() == reflect.Interface:
		writeValue(text, v.Elem(), depth)
	case v.Kind() == reflect.Pointer:
		writePointer(text, v, depth)
	case v.Kind() == reflect.Struct:
		writeParts(text, "{", "}", v.NumField(), v.Field, depth)
	case v.Kind() == reflect.Slice || v.Kind() == reflect.Array:
		writeParts(text, "[", "]", v.Len(), v.Index, depth)
	case v.Kind() == reflect.Map:
		// Going through a map that another goroutine holds the lock of is fatal.
		text.WriteString("map[…]")
	default:
		text.WriteString(v.Kind().String())
	}
}

func writeParts(text *valueWriter, opening, closing string, count int, part func(int) reflect.Value, depth int) {
	text.WriteString(opening)
	for i := 0; i < count && text.Len() <= maxText; i++ {
		if i > 0 {
			text.WriteString(" ")
		}
		writeValue(text, part(i), depth+1)
	}
	text.WriteString(closing)
}

// writePointer names a node of a tree or a list by its name, or else by its first
// number. An address would differ from run to run.
func writePointer(text *valueWriter, v reflect.Value, depth int) {
	const maxDepth = 3
	if v.Type().Elem().PkgPath() == "math/big" {
		text.WriteString(bigNumber(reflect.NewAt(v.Type().Elem(), v.UnsafePointer()).Interface()))
		return
	}
	switch name := namingField(v.Elem()); {
	case name.IsValid():
		writeValue(text, name, depth)
		text.WriteString(current.namesakeMark(valueOf(name).Text, v.UnsafePointer()))
	case depth < maxDepth:
		text.WriteString("&")
		writeValue(text, v.Elem(), depth+1)
	default:
		text.WriteString("…")
	}
}

// namesakeMark tells apart the nodes that have one name: 3, 3#2, 3#3.
func (r *recorder) namesakeMark(name string, node unsafe.Pointer) string {
	if r.namesakes[name] == nil {
		r.namesakes[name] = map[unsafe.Pointer]string{node: ""}
	}
	marks := r.namesakes[name]
	if _, seen := marks[node]; !seen {
		marks[node] = "#" + strconv.Itoa(len(marks)+1)
	}
	return marks[node]
}

// bigNumber goes by methods, so that the worker need not link math/big.
func bigNumber(number any) string {
	const maxBits = 1 << 12 // more would be slow to print
	if whole, ok := number.(interface{ BitLen() int }); ok && whole.BitLen() > maxBits {
		return "…"
	}
	if fraction, ok := number.(interface{ RatString() string }); ok {
		return fraction.RatString()
	}
	return fmt.Sprint(number)
}

// namingField returns the field that stands for a struct which points to others of
// its kind, or nothing.
func namingField(v reflect.Value) (name reflect.Value) {
	if v.Kind() != reflect.Struct {
		return reflect.Value{}
	}
	links := false
	for i := range v.NumField() {
		switch field := v.Field(i); {
		case field.Kind() == reflect.String && field.Len() > 0 && name.Kind() != reflect.String:
			name = field
		case (field.CanInt() || field.CanUint() || field.CanFloat()) && !name.IsValid():
			name = field
		case field.Kind() == reflect.Pointer, field.Kind() == reflect.Slice, field.Kind() == reflect.Array,
			field.Kind() == reflect.Map, field.Kind() == reflect.Interface:
			links = true
		}
	}
	if !links {
		return reflect.Value{}
	}
	return name
}

// identityOf is the same for two values just when they are equal, with a slice, a
// map or a pointer equal only to itself.
func identityOf(v reflect.Value) string {
	switch v.Kind() {
	case reflect.String:
		return v.String()
	case reflect.Interface:
		return identityOf(v.Elem())
	case reflect.Slice:
		return strconv.FormatUint(uint64(v.Pointer()), 36) + "+" + strconv.Itoa(v.Len())
	case reflect.Pointer, reflect.Map, reflect.Chan, reflect.Func, reflect.UnsafePointer:
		if v.IsNil() {
			return "nil"
		}
		return "@" + strconv.FormatUint(uint64(v.Pointer()), 36)
	case reflect.Struct, reflect.Array:
		parts := make([]string, min(countParts(v), maxWrites))
		for i := range parts {
			parts[i] = identityOf(partOf(v, i))
		}
		return strings.Join(parts, "\x00")
	}
	return valueOf(v).Text
}

func (a *activation) Labels(rows, columns any) {
	a.run.RowLabels, a.run.ColumnLabels = labelsIn(rows), labelsIn(columns)
}

// textOf returns a string or a []rune that is short enough to label an axis.
func textOf(v reflect.Value) (text string, ok bool) {
	if isText := v.Kind() == reflect.String || v.Type() == reflect.TypeFor[[]rune](); !isText || v.Len() > maxLabels {
		return "", false
	}
	return v.Convert(reflect.TypeFor[string]()).String(), true
}

func labelsIn(labels any) (texts []string) {
	v := reflect.ValueOf(labels)
	if text, ok := textOf(v); ok {
		return strings.Split(text, "")
	}
	for i := range min(v.Len(), maxLabels) {
		texts = append(texts, valueOf(v.Index(i)).Text)
	}
	return texts
}
