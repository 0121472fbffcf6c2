package notebook

import (
	"bytes"
	"encoding/json"
)

// Most of a large notebook is a few long strings, five levels down. encoding/json would
// scan and copy them again at every level, so these functions cut JSON that is known to be
// valid into slices of itself.

const jsonSpace = " \t\r\n"

// decode is json.Unmarshal for valid JSON. The objects that it returns share memory with raw.
func decode[T any](raw json.RawMessage, value *T) (ok bool) {
	switch value := any(value).(type) {
	case *string:
		*value, ok = unquote(raw)
		return ok
	case *Object:
		if raw[0] == '{' {
			*value = members(raw)
			return true
		}
	case *[]Object:
		if raw[0] == '[' {
			*value = []Object{}
			for _, item := range items(raw) {
				var object Object
				if !decode(item, &object) {
					return false
				}
				*value = append(*value, object)
			}
			return true
		}
	}
	return json.Unmarshal(raw, value) == nil
}

func members(object json.RawMessage) Object {
	all := Object{}
	for pair := items(object); len(pair) > 0; pair = pair[2:] {
		key, _ := unquote(pair[0])
		all[key] = pair[1]
	}
	return all
}

// items returns the elements of an array, or an object's keys and values in turn.
func items(container json.RawMessage) (all []json.RawMessage) {
	depth, start := 0, 1
	for at := 0; at < len(container); at++ {
		char := container[at]
		switch char {
		case '"':
			at = closingQuote(container, at)
		case '{', '[':
			depth++
		case '}', ']':
			depth--
		}
		isSeparator := depth == 1 && (char == ',' || char == ':')
		if isSeparator || depth == 0 {
			if item := bytes.Trim(container[start:at], jsonSpace); len(item) > 0 {
				all = append(all, item[:len(item):len(item)])
			}
			start = at + 1
		}
	}
	return all
}

func closingQuote(data []byte, opening int) int {
	for at := opening + 1; ; at++ {
		at += bytes.IndexByte(data[at:], '"')
		if backslashes := at - len(bytes.TrimRight(data[:at], `\`)); backslashes%2 == 0 {
			return at
		}
	}
}

// unquote decodes a JSON string.
func unquote(raw json.RawMessage) (text string, ok bool) {
	if len(raw) > 1 && raw[0] == '"' && bytes.IndexByte(raw, '\\') < 0 {
		return string(raw[1 : len(raw)-1]), true
	}
	ok = json.Unmarshal(raw, &text) == nil
	return text, ok
}

// joinLines turns a list of strings into one string, without decoding them. It returns any
// other value as it is.
func joinLines(raw json.RawMessage) json.RawMessage {
	if raw[0] != '[' {
		return raw
	}
	joined := append(make([]byte, 0, len(raw)), '"')
	for _, line := range items(raw) {
		if line[0] != '"' {
			return raw
		}
		joined = append(joined, line[1:len(line)-1]...)
	}
	return append(joined, '"')
}
