package notebook

import (
	"encoding/json"
	"slices"
	"strings"
)

// Object is a JSON object whose values are left undecoded.
type Object = map[string]json.RawMessage

// Notebook is the content of an .ipynb file.
type Notebook struct {
	Cells    []Cell
	Metadata Object
	Minor    int // the file is nbformat 4.Minor
	unknown  Object
}

// OfCode returns a notebook of code cells.
func OfCode(sources ...string) *Notebook {
	nb := &Notebook{Metadata: Object{}}
	for _, source := range sources {
		nb.Cells = append(nb.Cells, Cell{Type: Code, Source: source})
	}
	return nb
}

// Cell types.
const (
	Code     = "code"
	Markdown = "markdown"
)

// Cell is one cell. Only code cells have a count and outputs.
type Cell struct {
	Type     string
	ID       string
	Source   string
	Metadata Object
	Count    int // the n of In[n], or 0 if the cell has not run
	Outputs  []Output
	unknown  Object
}

// Output types.
const (
	Stream  = "stream"
	Display = "display_data"
	Result  = "execute_result"
	Error   = "error"
)

// Output is one thing that a cell showed. Type decides which fields apply.
type Output struct {
	Type      string
	Name      string   // Stream: stdout or stderr. Error: its kind
	Text      string   // Stream: what was printed. Error: the message
	Traceback []string // Error
	Data      Object   // Display and Result: by MIME type, text in one string
	Metadata  Object   // Display and Result
	Count     int      // Result
	DisplayID string   // Display, while its kernel lives: it is not saved
	unknown   Object
}

// Cell tags, with the meanings that nbclient and nbval give them.
const (
	TagSkip         = "skip-execution"
	TagMayFail      = "raises-exception"
	TagIgnoreOutput = "nbval-ignore-output"
)

// HasTag reports whether the cell carries the tag.
func (c *Cell) HasTag(tag string) bool {
	return slices.Contains(lookUp[[]string](c.Metadata, "tags"), tag)
}

// Runs reports whether Run All executes the cell.
func (c *Cell) Runs() bool {
	return c.Type == Code && strings.TrimSpace(c.Source) != "" && !c.HasTag(TagSkip)
}

// Clear removes what running the cell left in it.
func (c *Cell) Clear() {
	c.Count, c.Outputs = 0, nil
	delete(c.Metadata, "execution") // nbclient's timings
}

// Program returns the sources of the cells that Run All executes, in order.
func (nb *Notebook) Program() []string {
	var sources []string
	for _, c := range nb.Cells {
		if c.Runs() {
			sources = append(sources, c.Source)
		}
	}
	return sources
}

// Language returns the notebook's language in lower case, or "" if it names none.
func (nb *Notebook) Language() string {
	language := lookUp[string](lookUp[Object](nb.Metadata, "kernelspec"), "language")
	if language == "" {
		language = lookUp[string](lookUp[Object](nb.Metadata, "language_info"), "name")
	}
	return strings.ToLower(language)
}

// Title returns the first top-level heading, or "" if there is none.
func (nb *Notebook) Title() string {
	for _, c := range nb.Cells {
		if c.Type != Markdown {
			continue
		}
		for line := range strings.Lines(c.Source) {
			if title, ok := strings.CutPrefix(line, "# "); ok {
				return strings.TrimSpace(title)
			}
		}
	}
	return ""
}

// SetKernel records the kernel that ran the notebook. A kernel that the
// notebook already asks for stays.
func (nb *Notebook) SetKernel(name, displayName string, languageInfo json.RawMessage) {
	nb.Metadata["language_info"] = languageInfo
	if lookUp[string](lookUp[Object](nb.Metadata, "kernelspec"), "name") == "" {
		nb.Metadata["kernelspec"], _ = json.Marshal(map[string]string{"name": name, "display_name": displayName, "language": "go"})
	}
}

// lookUp decodes an optional field. Metadata is free-form, so a value of
// another type counts as absent.
func lookUp[T any](o Object, key string) T {
	var value, absent T
	if json.Unmarshal(o[key], &value) != nil {
		return absent
	}
	return value
}
