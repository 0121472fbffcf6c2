// Package traceview is the part of %%trace that faces the user: its options, and
// what is said about a record or printed in place of its picture.
package traceview

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/gamebook/gamebook/internal/record"
)

// Help is what %%trace --help prints.
const Help = `%%trace [NAME...] [OPTIONS]

Runs the cell, and draws the calls of its recursive functions and the filling of
its slices, arrays and maps, with where each value came from.

NAME            draw this table or function; also --table NAME, --func NAME
--graph         draw each state once, in place of the call tree
--still         draw one figure of the end, in place of a stepper
--quiz          ask for each value before showing it
--rows LABELS   label the rows: a variable, a word, or a list such as "A,B,C"
--cols LABELS   label the columns, or a table of one row; also --labels
--title TEXT    set the title; put it in quotes if it has spaces
--stop          end the run once it is too long to draw, as an endless loop is
--json          print the record in place of the picture`

// Options are those of one %%trace line.
type Options struct {
	record.Options
	Names            []string // of tables and functions
	Rows, Cols       string
	Stop, JSON, Help bool
}

var (
	// Text that is pasted from a document has the curly quotes.
	inQuotes = regexp.MustCompile(`"([^"]*)"|“([^”]*)”|\B'([^']*)'`)
	word     = regexp.MustCompile(`//.*|(?:` + inQuotes.String() + `|\S)+`)
	isName   = regexp.MustCompile(`^[\pL\pN_.]+$`).MatchString
)

// Parse reads what follows %%trace.
func Parse(line string) (o Options, err error) {
	switches := map[string]*bool{
		"graph": &o.Graph, "still": &o.Still, "quiz": &o.Quiz, "stop": &o.Stop, "json": &o.JSON, "help": &o.Help,
	}
	settings := map[string]*string{"rows": &o.Rows, "cols": &o.Cols, "labels": &o.Cols, "title": &o.Title}
	words := word.FindAllString(line, -1)
	for ; len(words) > 0 && !strings.HasPrefix(words[0], "//"); words = words[1:] {
		name, value, hasValue := strings.Cut(strings.TrimLeft(words[0], "-"), "=")
		switch {
		case isName(words[0]):
			o.Names = append(o.Names, name)
			continue
		case !strings.HasPrefix(words[0], "-"):
			return o, fmt.Errorf("%q is not the name of a table or a function: the code goes on the lines below %%%%trace", words[0])
		case switches[name] != nil && !hasValue:
			*switches[name] = true
			continue
		case settings[name] == nil && name != "table" && name != "func":
			return o, fmt.Errorf("%%%%trace has no option %s; %%%%trace --help lists them", words[0])
		case hasValue:
		case len(words) == 1 || strings.HasPrefix(words[1], "--"):
			return o, fmt.Errorf("--%s needs a value after it", name)
		default:
			value, words = words[1], words[1:]
		}
		if strings.Contains(inQuotes.ReplaceAllString(value, ""), `"`) {
			return o, errors.New(`the closing " is missing`)
		}
		if value = inQuotes.ReplaceAllString(value, "$1$2$3"); settings[name] != nil {
			*settings[name] = value
		} else {
			o.Names = append(o.Names, value)
		}
	}
	if o.Still && o.Quiz {
		return o, errors.New("--quiz needs the stepper, so it cannot go with --still")
	}
	return o, nil
}

// Labels returns the value of --rows or --cols as a Go expression: a variable, a list or a string.
func Labels(text string, isVariable func(name string) bool) string {
	labels := strings.Fields(text)
	if strings.Contains(text, ",") {
		labels = strings.Split(text, ",")
	}
	switch {
	case isVariable(text):
		return text
	case len(labels) < 2:
		return fmt.Sprintf("%q", text)
	}
	return fmt.Sprintf("%#v", labels)
}
