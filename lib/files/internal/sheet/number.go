package sheet

import (
	"errors"
	"math/big"
	"regexp"
	"strings"
	"sync"

	"github.com/gamebook/gamebook/internal/number"
)

// Number is the exact value of a cell.
type Number struct {
	Value   *big.Rat // 12.5% is 1/8; nil for an empty cell
	Percent bool     // whether it was written with a percent sign
}

// IsNumber reports whether the cell is written as a number, with either decimal mark.
func (c Cell) IsNumber() bool {
	if len(c.Text) <= number.MaxLength && number.IsDigits(strings.TrimPrefix(c.Text, "-")) {
		return true // the usual case, and much quicker
	}
	_, _, err := c.read()
	return err == nil
}

// Numbers reads cells that belong together, such as a column, in any form that
// [number.ParseWritten] knows. An empty cell gives a nil Value.
//
// Whether 1,234 and 1.234 hold a decimal mark is decided by the other cells
// given, and failing that by the rest of the sheet. Where nothing decides it,
// the error says so.
func (s *Sheet) Numbers(cells []Cell) ([]Number, error) {
	numbers := make([]Number, len(cells))
	usual := sync.OnceValue(func() number.Mark { return s.decimalMark(cells) })
	for i, cell := range cells {
		if cell.Text == "" {
			continue
		}
		point, comma, err := cell.read()
		switch {
		case err != nil:
			return nil, cell.Errorf("%s %w%s", Quote(cell.Text), err, hint(cell.Text))
		case point.Value == nil:
			numbers[i] = comma
		case comma.Value == nil, point == comma, usual() == number.Point:
			numbers[i] = point
		case usual() == number.Comma:
			numbers[i] = comma
		default:
			return nil, cell.Errorf("%s could be a decimal or thousands; write %s0 for the one or %s for the other",
				Quote(cell.Text), cell.Text, strings.NewReplacer(",", "", ".", "").Replace(cell.Text))
		}
	}
	return numbers, nil
}

// read returns the cell's number under each decimal mark. One of the two may have no Value.
func (c Cell) read() (point, comma Number, err error) {
	text := number.ASCII(c.Text)
	point.Value, point.Percent, err = number.ParseWritten(text, number.Point)
	if c.typed || !strings.ContainsAny(text, ".,") {
		return point, point, err
	}
	var commaErr error
	comma.Value, comma.Percent, commaErr = number.ParseWritten(text, number.Comma)
	if commaErr == nil || errors.Is(err, number.ErrSyntax) {
		err = commaErr
	}
	return point, comma, err
}

// decimalMark returns the one mark that the cells show, or else that the sheet shows. It is "" if it cannot tell.
func (s *Sheet) decimalMark(group []Cell) number.Mark {
	for _, rows := range [][]Row{{group}, s.Rows} {
		var hasPoint, hasComma bool
		for _, row := range rows {
			for _, cell := range row {
				if point, comma, err := cell.read(); err == nil {
					hasPoint, hasComma = hasPoint || comma.Value == nil, hasComma || point.Value == nil
				}
			}
		}
		switch {
		case hasPoint && hasComma:
			return ""
		case hasPoint:
			return number.Point
		case hasComma:
			return number.Comma
		}
	}
	if s.separator == ';' || strings.ContainsAny(strings.Join(Texts(group), ""), ",，") {
		return "" // semicolons are the sign of a decimal-comma country
	}
	return number.Point
}

var date = regexp.MustCompile(`(?i)^(\d{4}-\d\d-\d\d|\d\d?[-/.]\d\d?[-/.]\d{2,4}|` +
	`\d\d?[-. ]+[a-z]{3}|[a-z]{3}-\d\d|\d\d?月\d\d?日)$`)

func hint(text string) string {
	switch {
	case date.MatchString(text):
		return "; if a spreadsheet made this date from a fraction or a record, format the cell as text and type it again"
	case strings.HasPrefix(text, "="):
		return "; open the file in a spreadsheet and save it, so that the formula's result is stored"
	case strings.HasPrefix(text, "#"):
		return "; fix the formula that gave it"
	}
	return "; write it like 3, -0.25, 1/3 or 40%"
}
