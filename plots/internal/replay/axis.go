package replay

import (
	"fmt"
	"math/bits"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/plot/vg"

	"github.com/gamebook/gamebook/internal/record"
	"github.com/gamebook/gamebook/plots/internal/typeset"
)

// An axis is one direction of a drawn table.
type axis struct {
	record.Axis
	kept []int // the indexes worth drawing, in order
	room int   // how many of them are shown at once
	bits int   // if not 0, an index is a set of so many members, and is shown in binary too
}

// maskName matches what programs call an index that stands for a set.
var maskName = regexp.MustCompile(`(?i)mask|set$|visited|^(vis|used|seen|bits)$|^(?-i:S)$`)

func newAxis(a record.Axis, used []int) axis {
	// A short axis, or one that is mostly used, is easier to read whole.
	const short = 12
	slices.Sort(used)
	x := axis{Axis: a, kept: slices.Compact(used)}
	if a.Len <= short || 3*len(x.kept) > 2*a.Len || len(x.kept) == 0 {
		x.kept = make([]int, a.Len)
		for i := range x.kept {
			x.kept[i] = i
		}
	}
	if a.Keys == nil && a.Labels == nil && a.Len >= 4 && maskName.MatchString(a.Name) {
		x.bits = bits.Len(uint(a.Len - 1))
	}
	x.room = len(x.kept)
	return x
}

func (t *table) setAxes(used []spot) {
	last := len(t.Axes) - 1
	shape := [3]record.Axis{slabs: {Len: 1}, rows: {Len: 1}, cols: t.Axes[last]}
	if last > 0 {
		shape[rows] = t.Axes[last-1]
		for _, a := range t.Axes[:last-1] {
			shape[slabs].Len *= a.Len
		}
	}
	for direction, a := range shape {
		t.axes[direction] = newAxis(a, t.along(direction, used))
	}
}

const maxHeading vg.Length = 80

// key is an index as the program writes it.
func (a axis) key(i int) string {
	if a.Keys != nil {
		return typeset.Shorten(a.Keys[i], *styleIndex, maxHeading)
	}
	return strconv.Itoa(i)
}

// label is what an index means, or "".
func (a axis) label(i int) string {
	switch {
	case a.bits > 0:
		return fmt.Sprintf("%0*b", a.bits, i)
	case i < len(a.Labels):
		return typeset.Shorten(strings.TrimSpace(a.Labels[i]), *styleName, maxHeading)
	}
	return ""
}

// widths returns those of the widest key and the widest label.
func (a axis) widths() (key, label vg.Length) {
	const sample = 100 // the last numbers are the widest
	for _, i := range a.kept[max(len(a.kept)-sample, 0):] {
		key, label = max(key, styleIndex.Width(a.key(i))), max(label, styleName.Width(a.label(i)))
	}
	return key, label
}

// pick returns the indexes to show: those wanted, the most wanted first, and
// then the ones nearest to them. The pinned ones bring no neighbours.
func (a axis) pick(pinned, wanted []int) (picked []int) {
	if a.room == len(a.kept) {
		return a.kept
	}
	if len(wanted) == 0 {
		wanted = append(pinned, a.kept[0])[:1]
	}
	take := func(index, offset int) {
		at, _ := slices.BinarySearch(a.kept, index)
		at += offset
		if 0 <= at && at < len(a.kept) && len(picked) < a.room && !slices.Contains(picked, a.kept[at]) {
			picked = append(picked, a.kept[at])
		}
	}
	for _, index := range slices.Concat(wanted[:1], pinned, wanted[1:]) {
		take(index, 0)
	}
	for distance := 1; len(picked) < a.room; distance++ {
		for _, index := range wanted {
			take(index, distance)
			take(index, -distance)
		}
	}
	slices.Sort(picked)
	return picked
}

// skipsBetween reports whether a window has left out something worth drawing.
func (a axis) skipsBetween(index, next int) bool {
	at, _ := slices.BinarySearch(a.kept, index)
	return a.kept[at+1] != next
}
