package search

import (
	"math"
	"slices"
)

const (
	minTableBits = 10
	maxTableBits = 23
)

// boundTable is the Solver's transposition table: an array in which a newcomer
// overwrites whatever shares its slot. It starts small and doubles, so that a
// short search stays in the processor's cache and is cheap to forget.
type boundTable struct {
	slots []slot
	bits  uint // len(slots) is 1 << bits
	used  int
}

// slot holds low ≤ value ≤ high. The limits of int32 stand for "not known".
type slot struct {
	key       uint64
	low, high int32
}

var emptySlot = slot{low: math.MinInt32, high: math.MaxInt32}

func (t *boundTable) reset() {
	t.bits, t.used = minTableBits, 0
	t.slots = slices.Grow(t.slots[:0], 1<<t.bits)[:1<<t.bits]
	for i := range t.slots {
		t.slots[i] = emptySlot
	}
}

// slot takes the top bits of the key times 2⁶⁴/φ (Fibonacci hashing),
// after folding the key so that its high bits count too.
func (t *boundTable) slot(key uint64) *slot {
	return &t.slots[(key^key>>29)*0x9E3779B97F4A7C15>>((64-t.bits)&63)]
}

// narrow tightens low and high by what is known of the key.
func (t *boundTable) narrow(key uint64, low, high int) (int, int) {
	if s := t.slot(key); s.key == key {
		if s.low != math.MinInt32 {
			low = max(low, int(s.low))
		}
		if s.high != math.MaxInt32 {
			high = min(high, int(s.high))
		}
	}
	return low, high
}

// store clamps the bounds to int32, which loosens them and so leaves them true.
func (t *boundTable) store(key uint64, low, high int) {
	s := t.slot(key)
	if *s == emptySlot {
		t.used++
	}
	*s = slot{key, clamp32(low), clamp32(high)}
	if t.used > len(t.slots)/4 && t.bits < maxTableBits {
		t.grow()
	}
}

func clamp32(v int) int32 { return int32(min(max(v, math.MinInt32), math.MaxInt32)) }

// grow doubles the table in place. Slot i moves to 2i or 2i+1, so going from
// the top down overwrites nothing that has yet to move.
func (t *boundTable) grow() {
	n := len(t.slots)
	if cap(t.slots) < 2*n {
		t.slots = append(make([]slot, 0, 2*n), t.slots...)
	}
	t.slots = t.slots[:2*n]
	t.bits++
	for i := n - 1; i >= 0; i-- {
		s := t.slots[i]
		t.slots[2*i], t.slots[2*i+1] = emptySlot, emptySlot
		if s != emptySlot {
			*t.slot(s.key) = s
		}
	}
}
