package instrument

import (
	"fmt"
	"sort"
	"strings"

	"github.com/gamebook/gamebook/kernel/internal/front/cell"
)

// markByte opens and closes a mark. Go source cannot hold it.
const markByte = "\x00"

// mark says that the next length bytes of code are a copy of those at a position.
// What follows them, up to the next mark, stands for the position too.
func mark(pos, length int) string { return fmt.Sprintf("%s%d %d%[1]s", markByte, pos, length) }

// stretch is a part of a written cell that stands for a place in another.
type stretch struct {
	offset, copied int
	place          cell.Place
}

// sourceOf takes the marks out of code, which was written from original, and makes
// it a cell whose errors point there.
func sourceOf(code string, original *cell.Source) *cell.Source {
	var text strings.Builder
	var stretches []stretch
	for i, piece := range strings.Split(code, markByte) {
		if i%2 == 0 {
			text.WriteString(piece)
			continue
		}
		var pos, copied int
		_, _ = fmt.Sscan(piece, &pos, &copied) // as mark wrote them
		stretches = append(stretches, stretch{text.Len(), copied, cell.Place{Source: original, Offset: pos - int(original.Start)}})
	}
	return mapped(text.String(), stretches, original)
}

// mapped returns a cell that is put together from others, to be run as traced.
func mapped(text string, stretches []stretch, traced *cell.Source) *cell.Source {
	origin := func(offset int) cell.Place {
		after := sort.Search(len(stretches), func(i int) bool { return stretches[i].offset > offset })
		if after == 0 {
			return traced.AtOffset(len(traced.Text))
		}
		s := stretches[after-1]
		if within := offset - s.offset; within < s.copied {
			return s.place.Source.AtOffset(s.place.Offset + within)
		}
		return s.place.Source.AtOffset(s.place.Offset)
	}
	return &cell.Source{Count: traced.Count, Text: text, Origin: origin}
}
