package notebook

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const maxFileSize = 128 << 20

// ReadFile reads the notebook at path. Its errors name the file.
func ReadFile(path string) (*Notebook, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close() //nolint:errcheck // only read
	info, err := f.Stat()
	if err != nil {
		return nil, err
	}
	data := bytes.NewBuffer(make([]byte, 0, min(info.Size(), maxFileSize)+bytes.MinRead))
	if _, err := data.ReadFrom(io.LimitReader(f, maxFileSize+1)); err != nil {
		return nil, err
	}
	if data.Len() > maxFileSize {
		return nil, fmt.Errorf("%s: larger than %d MiB: clear its outputs in Jupyter", path, maxFileSize>>20)
	}
	nb, err := Parse(data.Bytes())
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return nb, nil
}

// Parse reads a notebook in UTF-8, or in UTF-16 with a byte-order mark.
func Parse(data []byte) (*Notebook, error) {
	data, _, err := transform.Bytes(unicode.BOMOverride(encoding.Nop.NewDecoder()), data)
	if err != nil {
		return nil, err
	}
	if !utf8.Valid(data) {
		return nil, fmt.Errorf("%s: not UTF-8 text: save the notebook as UTF-8", position(data, firstInvalidRune(data)))
	}
	var top Object
	if !json.Valid(data) || !decode(bytes.Trim(data, jsonSpace), &top) {
		return nil, explainSyntax(data, json.Unmarshal(data, &top))
	}

	f := fields{left: top}
	major := take[int](&f, "nbformat", "a whole number")
	if f.err == nil && major == 0 {
		return nil, errors.New(`not a notebook: it has no "nbformat"`)
	}
	if f.err == nil && major != 4 {
		return nil, fmt.Errorf("nbformat %d, but only 4 can be read: open and save it in Jupyter", major)
	}
	nb := &Notebook{
		Minor:    take[int](&f, "nbformat_minor", "a whole number"),
		Metadata: f.object("metadata"),
		unknown:  top,
	}
	cells := take[[]Object](&f, "cells", "a list of cells")
	if f.err != nil {
		return nil, f.err
	}
	if cells == nil {
		return nil, errors.New(`not a notebook: it has no "cells"`)
	}
	for i, object := range cells {
		cell, err := parseCell(object)
		if err != nil {
			return nil, fmt.Errorf("cell %d: %w", i+1, err)
		}
		nb.Cells = append(nb.Cells, cell)
	}
	return nb, nil
}

func parseCell(object Object) (Cell, error) {
	f := fields{left: object}
	c := Cell{
		Type:     f.kind("cell_type"),
		ID:       take[string](&f, "id", "text"),
		Source:   f.text("source"),
		Metadata: f.object("metadata"),
		unknown:  object,
	}
	if c.Type != Code {
		return c, f.err
	}
	c.Count = take[int](&f, "execution_count", "a whole number")
	for i, object := range take[[]Object](&f, "outputs", "a list of outputs") {
		output, err := parseOutput(object)
		if err != nil {
			return c, fmt.Errorf("output %d: %w", i+1, err)
		}
		c.Outputs = append(c.Outputs, output)
	}
	return c, f.err
}

func parseOutput(object Object) (Output, error) {
	f := fields{left: object}
	o := Output{Type: f.kind("output_type"), unknown: object}
	switch o.Type {
	case Stream:
		o.Name, o.Text = take[string](&f, "name", "text"), f.text("text")
	case Error:
		o.Name, o.Text = take[string](&f, "ename", "text"), take[string](&f, "evalue", "text")
		o.Traceback = take[[]string](&f, "traceback", "a list of lines")
	case Result:
		o.Count = take[int](&f, "execution_count", "a whole number")
		fallthrough
	case Display:
		o.Data, o.Metadata = f.object("data"), f.object("metadata")
		for mime, value := range o.Data {
			if !isJSONType(mime) {
				o.Data[mime] = joinLines(value)
			}
		}
	}
	return o, f.err
}

func isJSONType(mime string) bool {
	return mime == "application/json" || strings.HasPrefix(mime, "application/") && strings.HasSuffix(mime, "+json")
}

// fields takes the known fields out of an object and remembers the first bad one.
type fields struct {
	left Object
	err  error
}

func take[T any](f *fields, key, want string) T {
	var value T
	if raw, ok := f.left[key]; ok && !decode(raw, &value) && f.err == nil {
		f.err = fmt.Errorf("%q should be %s, not %s", key, want, excerpt(strings.Join(strings.Fields(string(raw)), " "), 0))
	}
	delete(f.left, key)
	return value
}

func (f *fields) kind(key string) string {
	kind := take[string](f, key, "text")
	if kind == "" && f.err == nil {
		f.err = fmt.Errorf("%q is missing", key)
	}
	return kind
}

func (f *fields) text(key string) string {
	if raw, ok := f.left[key]; ok {
		f.left[key] = joinLines(raw)
	}
	return take[string](f, key, "text or a list of lines")
}

func (f *fields) object(key string) Object {
	if object := take[Object](f, key, "an object"); object != nil {
		return object
	}
	return Object{}
}

var conflictMarker = regexp.MustCompile(`(?m)^<{7} `)

// explainSyntax names the usual ways in which a file comes not to be JSON.
func explainSyntax(data []byte, err error) error {
	trimmed := bytes.TrimSpace(data)
	if len(trimmed) == 0 {
		return errors.New("the file is empty")
	}
	if at := conflictMarker.FindIndex(data); at != nil {
		return fmt.Errorf("%s: a merge conflict is unresolved", position(data, at[0]))
	}
	if trimmed[0] == '<' {
		return errors.New("a web page, not a notebook: download the raw .ipynb file")
	}
	syntax, ok := errors.AsType[*json.SyntaxError](err)
	if !ok || trimmed[0] != '{' {
		return errors.New("not a notebook: it is not a JSON object")
	}
	if strings.Contains(syntax.Error(), "unexpected end") {
		return fmt.Errorf("%s: the file is cut short", position(data, len(data)))
	}
	return fmt.Errorf("%s: %w", position(data, int(syntax.Offset)-1), err)
}

func position(data []byte, offset int) string {
	before := data[:offset]
	column := utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:]) + 1
	return fmt.Sprintf("line %d, column %d", bytes.Count(before, []byte("\n"))+1, column)
}

func firstInvalidRune(data []byte) int {
	for at := 0; at < len(data); {
		r, size := utf8.DecodeRune(data[at:])
		if r == utf8.RuneError && size == 1 {
			return at
		}
		at += size
	}
	return -1
}
