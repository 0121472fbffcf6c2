package display

import (
	"fmt"
	"reflect"
	"strings"
)

// plainLimit is how many bytes of a value are worth reading.
const plainLimit = 20_000

// plain shows a value as fmt.Println would, cut short with a note if very long.
func plain(value any) Data { return MakeData(MIMETypeText, plainText(value)) }

func plainText(value any) string {
	var text strings.Builder
	writePlain(&text, reflect.ValueOf(value), 0)
	if text.Len() <= plainLimit {
		return text.String()
	}
	return strings.ToValidUTF8(text.String()[:plainLimit], "") + "… [cut; fmt.Println prints more]"
}

// writePlain walks slices itself so that it can stop early in a huge table.
func writePlain(text *strings.Builder, v reflect.Value, depth int) {
	if !v.IsValid() {
		text.WriteString("<nil>")
		return
	}
	switch v.Interface().(type) {
	case fmt.Stringer, fmt.Formatter, error:
		fmt.Fprint(text, v.Interface())
		return
	}
	switch v.Kind() {
	case reflect.Slice, reflect.Array:
		text.WriteByte('[')
		for i := 0; i < v.Len() && text.Len() <= plainLimit; i++ {
			if i > 0 {
				text.WriteByte(' ')
			}
			writePlain(text, v.Index(i), depth+1)
		}
		text.WriteByte(']')
	case reflect.Interface:
		writePlain(text, v.Elem(), depth)
	case reflect.Func, reflect.Chan:
		if depth == 0 && !v.IsNil() {
			text.WriteString(v.Type().String()) // an address says nothing
			return
		}
		fallthrough
	default:
		fmt.Fprint(text, v.Interface())
	}
}
