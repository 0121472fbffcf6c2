package sheet

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
)

var (
	separatorLine = regexp.MustCompile(`^(?i)"?sep=([^"\n])"?[ ,;\t]*\n`)
	// markdownLine is a code fence, or the rule under a table's header.
	markdownLine = regexp.MustCompile("(?m)^ *(```\\w*|\\|?( *:?-+:? *\\|)+ *:?-+:? *\\|?) *$")
	outerPipes   = regexp.MustCompile(`(?m)^ *\|(.*)\| *$`)
	bold         = regexp.MustCompile(`\*\*([^*|\n]+)\*\*`)
	// spaceAfterQuote is padding that encoding/csv refuses.
	spaceAfterQuote = regexp.MustCompile(`(?m)" +([,;\t|]|$)`)
)

func (s *Sheet) readText(text string) (err error) {
	// Lines are emptied, never removed, so that row numbers stay true.
	if strings.Contains(text, "```") || strings.Contains(text, "|") {
		text = outerPipes.ReplaceAllString(markdownLine.ReplaceAllString(text, ""), "$1")
		text = bold.ReplaceAllString(text, "$1")
	}
	if m := separatorLine.FindStringSubmatch(text); m != nil {
		s.separator, text = []rune(m[1])[0], text[len(m[0])-1:]
	} else {
		s.separator = findSeparator(text)
	}

	text = spaceAfterQuote.ReplaceAllString(text, `"$1`)
	s.Rows, err = split(s.Name, text, s.separator, false)
	if errors.Is(err, csv.ErrBareQuote) {
		s.Rows, err = split(s.Name, text, s.separator, true)
	}
	if bad, ok := errors.AsType[*csv.ParseError](err); ok {
		return fmt.Errorf("row %d: a quotation mark is not closed where its cell ends; "+
			`close it, or write "" for one inside a cell`, bad.StartLine)
	}
	return err
}

// split cuts text into rows. With bareQuotes, a cell such as 12" may hold a
// quotation mark without being quoted.
func split(file, text string, separator rune, bareQuotes bool) ([]Row, error) {
	if err := checkWidth(text, separator); err != nil {
		return nil, err
	}
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma = separator
	reader.FieldsPerRecord = -1
	reader.TrimLeadingSpace = separator != '\t' // it would take an empty cell's tab for a space
	reader.LazyQuotes = bareQuotes
	var rows []Row
	for cells := 0; ; {
		fields, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return rows, nil
		}
		if err != nil {
			return nil, err
		}
		line, _ := reader.FieldPos(0)
		// Lazy quoting would let an unclosed quotation mark swallow the rows below it.
		if bareQuotes && slices.ContainsFunc(fields, func(f string) bool { return strings.Contains(f, "\n") }) {
			return nil, &csv.ParseError{StartLine: line, Err: csv.ErrQuote}
		}
		row := newRow(file, line, fields)
		cells += len(row)
		if cells > maxCells {
			return nil, errTooManyCells
		}
		if len(row) > 0 {
			rows = append(rows, row)
		}
	}
}

// checkWidth refuses a runaway row before encoding/csv spends some 70 bytes on each of its cells.
func checkWidth(text string, separator rune) error {
	if strings.Count(text, string(separator)) <= maxColumns {
		return nil
	}
	line, columns, inQuotes, previous := 1, 0, false, '\n'
	for _, r := range text {
		switch {
		case r == '"':
			inQuotes = !inQuotes && (previous == separator || strings.ContainsRune("\n\" ", previous))
		case r == '\n':
			line++
			if !inQuotes {
				columns = 0
			}
		case r == separator && (r != ' ' || previous != ' '):
			columns++
		}
		if columns > maxColumns {
			return fmt.Errorf("row %d has more than the limit of %d columns", line, maxColumns)
		}
		previous = r
	}
	return nil
}

// separators are in order of preference: in Burn;20,5 it is the semicolon that parts the cells.
const separators = "\t;|；，,"

var (
	quoted = regexp.MustCompile(`"[^"]*"`)
	figure = regexp.MustCompile(`^\PL*\pN(\pL?\PL)*\pL?$`) // such as -2, 60% (20) or 12W-8L
)

// findSeparator returns the first separator that stands in two rows running, as the
// punctuation of a title does not. One that sets a number apart there goes first.
// Failing that, it is whatever sets the last number apart, which may be a space.
func findSeparator(text string) rune {
	const sampleBytes = 64 << 10
	sample := quoted.ReplaceAllStringFunc(text[:min(len(text), sampleBytes)], withoutSeparators)
	rows := strings.FieldsFunc(sample, func(r rune) bool { return r == '\n' })
	for _, parts := range []func(row string, separator rune) bool{setsNumberApart, strings.ContainsRune} {
		for _, separator := range separators {
			for i := 1; i < len(rows); i++ {
				if strings.ContainsRune(rows[i-1], separator) && parts(rows[i], separator) {
					return separator
				}
			}
		}
	}
	for _, row := range slices.Backward(rows) {
		for _, separator := range separators + " " {
			if setsNumberApart(strings.Trim(row, " "), separator) {
				return separator
			}
		}
	}
	return ','
}

func withoutSeparators(text string) string {
	isSeparator := func(r rune) bool { return strings.ContainsRune(separators+" ", r) }
	return strings.Join(strings.FieldsFunc(text, isSeparator), "")
}

func setsNumberApart(row string, separator rune) bool {
	cells := strings.Split(row, string(separator))
	if separator == ' ' { // not in "8 Rack" or "1 234"
		return slices.ContainsFunc(cells[1:], figure.MatchString) && !Cell{Text: row}.IsNumber()
	}
	return len(cells) > 1 && slices.ContainsFunc(cells, figure.MatchString)
}
