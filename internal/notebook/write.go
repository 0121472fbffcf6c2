package notebook

import (
	"bytes"
	"encoding/json"
	"maps"
	"strings"
	"unicode/utf8"
)

// tree is a JSON object on its way to the encoder, which sorts its keys.
type tree = map[string]any

// Marshal returns the notebook as Jupyter would save it.
func (nb *Notebook) Marshal() ([]byte, error) {
	cells := []tree{}
	for _, c := range nb.Cells {
		cells = append(cells, c.tree())
	}
	return canonical(merge(nb.unknown, tree{
		"cells":          cells,
		"metadata":       merge(nb.Metadata, nil),
		"nbformat":       4,
		"nbformat_minor": nb.Minor,
	}))
}

func (c *Cell) tree() tree {
	t := tree{"cell_type": c.Type, "metadata": merge(c.Metadata, nil), "source": splitLines(c.Source)}
	if c.ID != "" {
		t["id"] = c.ID
	}
	if c.Type == Code {
		outputs := []tree{}
		for _, o := range c.Outputs {
			outputs = append(outputs, o.tree())
		}
		t["outputs"], t["execution_count"] = outputs, countOrNull(c.Count)
	}
	return merge(c.unknown, t)
}

func (o Output) tree() tree {
	t := tree{"output_type": o.Type}
	switch o.Type {
	case Stream:
		t["name"], t["text"] = o.Name, splitLines(o.Text)
	case Error:
		t["ename"], t["evalue"], t["traceback"] = o.Name, o.Text, append([]string{}, o.Traceback...)
	case Result:
		t["execution_count"] = countOrNull(o.Count)
		fallthrough
	case Display:
		data := merge(o.Data, nil)
		for mime, value := range o.Data {
			var text string
			if isStoredAsLines(mime) && json.Unmarshal(value, &text) == nil {
				data[mime] = splitLines(text)
			}
		}
		t["data"], t["metadata"] = data, merge(o.Metadata, nil)
	}
	return merge(o.unknown, t)
}

func isStoredAsLines(mime string) bool {
	return strings.HasPrefix(mime, "text/") || mime == "image/svg+xml" || mime == "application/javascript"
}

func countOrNull(count int) *int {
	if count == 0 {
		return nil
	}
	return &count
}

func merge(undecoded Object, known tree) tree {
	t := tree{}
	for key, value := range undecoded {
		t[key] = value
	}
	maps.Copy(t, known)
	return t
}

// splitLines is Python's splitlines(keepends=True).
func splitLines(text string) []string {
	lines := []string{}
	for text != "" {
		end := strings.IndexAny(text, "\n\r\v\f\x1c\x1d\x1e\u0085\u2028\u2029")
		switch {
		case end < 0:
			end = len(text)
		case strings.HasPrefix(text[end:], "\r\n"):
			end += 2
		default:
			_, size := utf8.DecodeRuneInString(text[end:])
			end += size
		}
		lines, text = append(lines, text[:end]), text[end:]
	}
	return lines
}

// Go escapes these two separators and Python does not. The first pair steps
// over an escaped backslash.
var unescapeSeparators = strings.NewReplacer(`\\`, `\\`, `\u2028`, "\u2028", `\u2029`, "\u2029")

// canonical encodes v in Jupyter's style. Decoding it once first brings the
// undecoded parts to that style too.
func canonical(v any) ([]byte, error) {
	data, err := json.Marshal(v)
	if err != nil {
		return nil, err
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	var decoded any
	if err := decoder.Decode(&decoded); err != nil {
		return nil, err
	}
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", " ")
	if err := encoder.Encode(decoded); err != nil {
		return nil, err
	}
	return []byte(unescapeSeparators.Replace(out.String())), nil
}
