package infer

import (
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/gamebook/gamebook/internal/record"
	"github.com/gamebook/gamebook/kernel/internal/trace/history"
)

// usualInfinities are the numbers that programs use for infinity. math.MaxInt32,
// math.MaxInt/2 and the like are one short of these.
var usualInfinities = []float64{
	1e9, 2e9, 1e18, 0x3f3f3f3f, 0x7f7f7f7f, 0x3f3f3f3f3f3f3f3f, 1 << 30, 1 << 31, 1 << 32, 1 << 60, 1 << 61, 1 << 62, 1 << 63, 1 << 64,
}

// findInfinities finds those that a cell or a call was given. One that was only computed,
// as 2³⁰ paths might be, is a true value.
func (s *analysis) findInfinities() {
	note := func(v history.Value) {
		for _, n := range v.Long {
			for _, usual := range usualInfinities {
				if math.Abs(math.Abs(n.Number)-usual) <= 1 && !slices.Contains(s.infinities, usual) {
					s.infinities = append(s.infinities, usual)
				}
			}
		}
	}
	noteIfGiven := func(t *term) {
		if len(t.Value.Long) > 0 && t.Winner().Kind != history.Operator && t.Winner().Kind != history.Applied {
			if o := s.originOf(t); o.tested || len(o.from) == 0 && !o.unknown {
				note(t.Value)
			}
		}
	}
	for c := range s.tableOf {
		note(valueAt(c, 0))
	}
	for _, w := range s.writes {
		noteIfGiven(w.Origin)
	}
	for _, c := range s.calls {
		noteIfGiven(c.Result())
		// An argument may be a size, as in power(2, 1e9), unless it is negative or beyond any.
		for _, argument := range c.Arguments {
			if slices.ContainsFunc(argument.Long, func(n history.LongNumber) bool { return n.Number < 0 || n.Number >= 1<<63 }) {
				note(argument.Value)
			}
		}
	}
}

// isInfinite allows for a small sum, such as ∞ + the weight of an edge, and for ∞ + ∞.
func (s *analysis) isInfinite(number float64) bool {
	const smallSum, usualModulus = 1000, 1e9 + 7
	return number != usualModulus && slices.ContainsFunc(s.infinities, func(infinity float64) bool {
		return math.Abs(math.Abs(number)-infinity) <= smallSum || math.Abs(math.Abs(number)-2*infinity) <= smallSum
	})
}

// spell writes a value for a picture. Cells, labels and captions all come through here.
func (s *analysis) spell(v history.Value) string {
	var text strings.Builder
	done := 0
	for _, n := range v.Long {
		short := v.Text[n.From:n.To]
		switch {
		case s.isInfinite(n.Number):
			short = record.Brief(math.Inf(1) * n.Number)
		case n.Kind == reflect.Float64:
			short = record.Brief(n.Number)
		case s.HasCharacters && (n.Kind == reflect.Uint8 || n.Kind == reflect.Int32) && strconv.IsPrint(rune(n.Number)):
			if isAlone := short == v.Text; isAlone || n.Number == ' ' {
				short = strconv.QuoteRune(rune(n.Number))
			} else {
				short = string(rune(n.Number))
			}
		}
		text.WriteString(v.Text[done:n.From] + short)
		done = n.To
	}
	return text.String() + v.Text[done:]
}
