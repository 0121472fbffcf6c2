package number

import (
	"encoding/json"
	"fmt"
	"io"
	"math/big"
	"strconv"
	"strings"
)

// Chance writes a fraction of 1 as a percentage, such as "42.068%". Only a
// certainty is 100% and only an impossibility 0%: what would round to those is
// "over 99.999%" or "under 0.001%". Nil counts as 0.
func Chance(x *big.Rat, decimals int) string {
	if x == nil {
		x = new(big.Rat)
	}
	text := percentage(x).FloatString(decimals)
	if x.Sign() > 0 && x.Cmp(big.NewRat(1, 1)) < 0 {
		step := new(big.Rat).SetFrac(big.NewInt(1), new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(decimals)), nil))
		switch {
		case isZero(text):
			return "under " + step.FloatString(decimals) + "%"
		case strings.HasPrefix(text, "100"):
			return "over " + step.Sub(big.NewRat(100, 1), step).FloatString(decimals) + "%"
		}
	}
	if isZero(text) {
		text = strings.TrimPrefix(text, "-")
	}
	return text + "%"
}

// Percent is [Chance] for a float.
func Percent(x float64, decimals int) string {
	exact := Exact(x)
	if exact == nil {
		return fmt.Sprint(x, "%")
	}
	return Chance(exact, decimals)
}

// Points writes the gap between two chances in percentage points, such as
// "1.449". Only a tie is "0": a gap too small for the decimals is written like
// "4.9e-09".
func Points(gap *big.Rat, decimals int) string {
	if gap.Sign() == 0 {
		return "0"
	}
	points := percentage(gap)
	if text := points.FloatString(decimals); !isZero(text) {
		return text
	}
	return new(big.Float).SetPrec(64).SetRat(points).Text('e', 1)
}

func percentage(x *big.Rat) *big.Rat { return new(big.Rat).Mul(x, big.NewRat(100, 1)) }

func isZero(decimal string) bool { return strings.Trim(decimal, "-0.") == "" }

// Count writes "1 call" or "1,200 calls".
func Count(n int, noun string) string { return Commas(n) + " " + Plural(n, noun) }

// Plural returns the form of a regular noun that follows the number n.
func Plural(n int, noun string) string {
	if n == 1 {
		return noun
	}
	if stem, ok := strings.CutSuffix(noun, "y"); ok && strings.TrimRight(stem, "aeiou") == stem {
		return stem + "ies"
	}
	for _, ending := range []string{"s", "x", "ch", "sh"} {
		if strings.HasSuffix(noun, ending) {
			return noun + "es"
		}
	}
	return noun + "s"
}

// Commas writes a whole number with its thousands separated.
func Commas(n int) string {
	if -1000 < n && n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", Commas(n/1000), max(n%1000, -(n%1000)))
}

// WriteJSON writes a command's result, indented, with names as they are
// spelled: "R&D" is not escaped.
func WriteJSON(w io.Writer, result any) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(result)
}

// And writes "a", "a and b" or "a, b and c".
func And(items []string) string {
	last := len(items) - 1
	if last <= 0 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:last], ", ") + " and " + items[last]
}
