package sheet

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"
)

const maxUnzippedBytes = 8 * MaxBytes

func (s *Sheet) readWorkbook(data []byte, worksheet string) (err error) {
	damaged := func(cause error) error {
		return fmt.Errorf("this cannot be read as an xlsx workbook (%w); save it again as .xlsx or CSV", cause)
	}
	defer func() { // excelize indexes by numbers that it takes from the file
		if r := recover(); r != nil {
			err = damaged(fmt.Errorf("%v", r))
		}
	}()
	file, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{
		RawCellValue: true, UnzipSizeLimit: maxUnzippedBytes, UnzipXMLSizeLimit: maxUnzippedBytes,
	})
	if err != nil {
		return damaged(err)
	}
	defer func() { _ = file.Close() }()

	all := file.GetSheetList()
	if len(all) == 0 {
		return damaged(errors.New("no worksheets"))
	}
	names := slices.DeleteFunc(slices.Clone(all), func(name string) bool {
		if worksheet != "" {
			return Key(name) != Key(worksheet)
		}
		visible, _ := file.GetSheetVisible(name)
		return !visible
	})
	if worksheet != "" && len(names) == 0 {
		return fmt.Errorf("there is no worksheet %q, only %q", worksheet, all)
	}
	for _, name := range names {
		label := s.Name
		if len(all) > 1 {
			label = fmt.Sprintf("%s[%s]", s.Name, tidy(name))
		}
		reader := worksheetReader{file, name, map[int]format{}}
		if s.Rows, err = reader.rows(label); errors.Is(err, errTooManyCells) {
			return err
		} else if err != nil {
			return damaged(err)
		}
		if len(s.Rows) == 0 {
			continue
		}
		if worksheet == "" && len(names) > 1 {
			s.Notes = append(s.Notes, fmt.Sprintf("%s has the worksheets %q; %q was read", s.Name, names, name))
		}
		s.Name = label
		break
	}
	return nil
}

type worksheetReader struct {
	file    *excelize.File
	name    string
	formats map[int]format // by style
}

func (w worksheetReader) rows(label string) ([]Row, error) {
	stream, err := w.file.Rows(w.name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = stream.Close() }()
	var lines [][]string
	for cells := 0; stream.Next(); {
		fields, err := stream.Columns(excelize.Options{RawCellValue: true})
		if err != nil {
			return nil, err
		}
		if cells += len(fields); cells > MaxCells || len(lines) == excelize.TotalRows {
			return nil, errTooManyCells
		}
		lines = append(lines, fields)
	}
	if err := stream.Error(); err != nil {
		return nil, err
	}
	// Only now, with the size known, is the whole worksheet loaded for its styles.
	var rows []Row
	for i, fields := range lines {
		for j, field := range fields {
			if field == "" {
				fields[j] = w.unsavedFormula(i+1, j+1)
			}
		}
		row := newRow(label, i+1, fields)
		for j := range row {
			if err := w.respell(&row[j]); err != nil {
				return nil, err
			}
		}
		if len(row) > 0 {
			rows = append(rows, row)
		}
	}
	return rows, nil
}

// unsavedFormula gives the formula of a cell that a script wrote with no result,
// so that it is not taken for an empty one.
func (w worksheetReader) unsavedFormula(row, col int) string {
	ref, _ := excelize.CoordinatesToCellName(col, row)
	formula, err := w.file.GetCellFormula(w.name, ref)
	// A formula that has "" in it may really give that.
	if err != nil || formula == "" || strings.Contains(formula, `""`) {
		return ""
	}
	return "=" + strings.TrimPrefix(formula, "=")
}

// respell turns a stored number into the one that the user typed.
func (w worksheetReader) respell(cell *Cell) error {
	value, err := strconv.ParseFloat(cell.Text, 64)
	if err != nil || math.IsInf(value, 0) || math.IsNaN(value) {
		return nil
	}
	ref, err := excelize.CoordinatesToCellName(cell.Col, cell.Row)
	if err != nil {
		return err
	}
	kind, err := w.file.GetCellType(w.name, ref)
	if err != nil {
		return err
	}
	if kind == excelize.CellTypeBool {
		cell.Text = strings.ToUpper(strconv.FormatBool(value != 0))
	}
	if kind != excelize.CellTypeUnset && kind != excelize.CellTypeNumber {
		return nil
	}
	style, err := w.file.GetCellStyle(w.name, ref)
	if err != nil {
		return err
	}
	if _, known := w.formats[style]; !known {
		w.formats[style] = w.formatOf(style)
	}
	cell.Text, cell.typed = w.formats[style].spell(value), true
	return nil
}

// format is what a cell's number format says about the meaning of its number.
type format int

const (
	plainFormat format = iota
	percentFormat
	fractionFormat
	dateFormat
)

// literalInFormat matches the parts of a format code that are only decoration.
var literalInFormat = regexp.MustCompile(`(?i)"[^"]*"|[\\_*].|\[[^\]]*\]|general|standard|G/通用格式`)

func (w worksheetReader) formatOf(styleID int) format {
	style, err := w.file.GetStyle(styleID)
	if err != nil {
		return plainFormat // a workbook need not have styles
	}
	code, id := "", style.NumFmt
	if style.CustomNumFmt != nil {
		code, id = strings.ToLower(literalInFormat.ReplaceAllString(*style.CustomNumFmt, "")), 0
	}
	// The numbers are ECMA-376's built-in formats, the East Asian dates among them.
	switch {
	case id == 9, id == 10, strings.Contains(code, "%"):
		return percentFormat
	case id == 12, id == 13, strings.Contains(code, "?/"):
		return fractionFormat
	case 14 <= id && id <= 22, 27 <= id && id <= 36, 45 <= id && id <= 47, 50 <= id && id <= 58, strings.ContainsAny(code, "ymdh"):
		return dateFormat
	}
	return plainFormat
}

func (f format) spell(value float64) string {
	// Spreadsheets show 15 digits; the rest is binary noise, as in 0.1 + 0.2.
	decimal := func(x float64) string { return strconv.FormatFloat(x, 'g', 15, 64) }
	switch f {
	case percentFormat:
		return decimal(100*value) + "%"
	case fractionFormat:
		for d := 1.0; d < 1000 && math.Abs(value) < 1e9; d++ {
			if n := math.Round(value * d); decimal(n/d) == decimal(value) {
				return big.NewRat(int64(n), int64(d)).RatString()
			}
		}
	case dateFormat:
		if day, err := excelize.ExcelDateToTime(value, false); err == nil {
			return day.Format(time.DateOnly)
		}
	}
	return decimal(value)
}
