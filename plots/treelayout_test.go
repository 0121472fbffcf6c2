package plots

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/plot/vg"
)

func randomShape(rng *rand.Rand) treeShape {
	var shape treeShape
	reach := 1 + rng.IntN(30) // small makes deep trees, large makes bushy ones
	for i := range 1 + rng.IntN(80) {
		shape.parents = append(shape.parents, max(0, i-1-rng.IntN(reach)))
		shape.widths = append(shape.widths, vg.Length(5+rng.IntN(40)))
	}
	return shape
}

func TestTreeLayoutIsTidy(t *testing.T) {
	const slack = 1e-6
	rng := rand.New(rand.NewPCG(1, 2))
	cut := 0
	for range 500 {
		shape, maxWidth, maxLevels := randomShape(rng), vg.Length(50+rng.IntN(900)), 1+rng.IntN(30)
		l := shape.layout(maxWidth, maxLevels)
		if l.width > maxWidth || l.levels > maxLevels {
			t.Fatalf("%v: %v wide with %d levels, over %v and %d", shape, l.width, l.levels, maxWidth, maxLevels)
		}
		if l.count < len(shape.parents) {
			cut++
		}
		// Going through each level in the tree's own order also shows that no edges cross.
		for level := []int{0}; len(level) > 0; {
			var next []int
			var edge vg.Length
			for _, node := range level {
				if l.x[node]-shape.widths[node]/2 < edge-slack {
					t.Fatalf("%v: node %d overlaps its left neighbour", shape, node)
				}
				edge = l.x[node] + shape.widths[node]/2
				first := len(next)
				for child := 1; child < len(shape.parents); child++ {
					if shape.parents[child] == node && l.shown[child] {
						next = append(next, child)
					}
				}
				if len(next) > first && math.Abs(float64(l.x[next[first]]+l.x[next[len(next)-1]]-2*l.x[node])) > slack {
					t.Fatalf("%v: node %d is not centred over its children", shape, node)
				}
			}
			if edge > l.width+slack {
				t.Fatalf("%v: a level ends at %v, past %v", shape, edge, l.width)
			}
			l.count -= len(level)
			level = next
		}
		if l.count != 0 {
			t.Fatalf("%v: %d nodes are shown without their parents", shape, l.count)
		}
	}
	if cut < 50 || cut > 450 {
		t.Errorf("%d of 500 trees were cut: the test should see both kinds", cut)
	}
}

func TestSmallSubtreeIsCentredInItsGap(t *testing.T) {
	shape := treeShape{parents: []int{-1, 0, 0, 0, 1, 1, 1, 1, 3, 3, 3, 3}, widths: slices.Repeat([]vg.Length{10}, 12)}
	if l := shape.layout(1000, 10); l.x[2] != l.x[0] || l.width != 80 {
		t.Errorf("got %v in a width of %v", l.x, l.width)
	}
}
