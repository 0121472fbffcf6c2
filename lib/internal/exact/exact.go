// Package exact reads numbers as fractions, within limits that keep a short
// text from becoming a huge number, and adds what math/big lacks.
package exact

import (
	"errors"
	"fmt"
	"math/big"
	"strconv"
	"strings"
)

// Limits on a written number.
const (
	MaxExponent = 400
	MaxLength   = 1000
)

// ErrSyntax is the error for text that is no number at all. Like the other
// errors of Parse, it reads as the end of a sentence that starts with the text.
var ErrSyntax = errors.New("is not a number")

// Parse reads an integer, a decimal with an optional exponent, or one of those
// divided by another, such as -12, .5, 2.5e-3 or 1/3. Unlike
// big.Rat.SetString it knows no other base, so 010/3 is ten thirds.
func Parse(text string) (*big.Rat, error) {
	top, bottom, isFraction := strings.Cut(text, "/")
	value, err := parseDecimal(top)
	if err != nil || !isFraction {
		return value, err
	}
	divisor, err := parseDecimal(bottom)
	if err != nil {
		return nil, err
	}
	if divisor.Sign() == 0 {
		return nil, errors.New("divides by zero")
	}
	return value.Quo(value, divisor), nil
}

func parseDecimal(text string) (*big.Rat, error) {
	mantissa, exponent := text, "0"
	if at := strings.IndexAny(text, "eE"); at >= 0 {
		mantissa, exponent = text[:at], text[at+1:]
	}
	whole, fraction, _ := strings.Cut(unsigned(mantissa), ".")
	if !IsDigits(whole+fraction) || !IsDigits(unsigned(exponent)) {
		return nil, ErrSyntax
	}
	if len(text) > MaxLength {
		return nil, fmt.Errorf("is longer than the limit of %d characters", MaxLength)
	}
	if e, err := strconv.Atoi(exponent); err != nil || e < -MaxExponent || e > MaxExponent {
		return nil, fmt.Errorf("has an exponent past the limit of ±%d", MaxExponent)
	}
	value, ok := new(big.Rat).SetString(text)
	if !ok {
		return nil, ErrSyntax
	}
	return value, nil
}

func unsigned(text string) string {
	if text != "" && (text[0] == '+' || text[0] == '-') {
		return text[1:]
	}
	return text
}

// IsDigits reports whether text is one or more ASCII digits.
func IsDigits(text string) bool {
	for _, c := range []byte(text) {
		if c < '0' || c > '9' {
			return false
		}
	}
	return text != ""
}
