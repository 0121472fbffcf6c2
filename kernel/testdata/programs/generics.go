package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

type number interface{ ~int | ~float64 }

type pair[K comparable, V any] struct {
	key K
	val V
}

func (p pair[K, V]) String() string { return fmt.Sprint(p.key, "=", p.val) }

type tree[T cmp.Ordered] struct {
	left, right *tree[T]
	value       T
}

func (t *tree[T]) insert(v T) *tree[T] {
	switch {
	case t == nil:
		return &tree[T]{value: v}
	case v < t.value:
		t.left = t.left.insert(v)
	default:
		t.right = t.right.insert(v)
	}
	return t
}

func height[T cmp.Ordered](t *tree[T]) int {
	if t == nil {
		return 0
	}
	return 1 + max(height(t.left), height(t.right))
}

func sum[T number](xs ...T) (total T) {
	for _, x := range xs {
		total += x
	}
	return
}

func zip[A, B any](as []A, bs []B) (out []struct {
	a A
	b B
}) {
	for i := range as {
		out = append(out, struct {
			a A
			b B
		}{as[i], bs[i]})
	}
	return out
}

type game[M any] interface {
	moves() []M
	play(M) game[M]
}

type nim int

func (n nim) moves() []int { return []int{1, 2}[:min(n, 2)] }

func (n nim) play(m int) game[int] { return n - nim(m) }

func wins[M any](g game[M]) bool {
	return slices.ContainsFunc(g.moves(), func(m M) bool { return !wins(g.play(m)) })
}

type sizer interface{ size() int }

type word string

func (w word) size() int { return len(w) }

func largest[T sizer](xs []T) T {
	return slices.MaxFunc(xs, func(a, b T) int { return a.size() - b.size() })
}

type set[T comparable] = map[T]struct{}

type counted[T any] struct {
	pair[string, T]
	*tree[int]
	n int
}

type setter[T any] interface {
	*T
	set(int)
}

type box struct{ v int }

func (b *box) set(v int) { b.v = v }

func made[T any, P setter[T]](v int) (t T) { P(&t).set(v); return }

type cents int

func main() {
	var root *tree[string]
	for _, w := range strings.Fields("m a z b c") {
		root = root.insert(w)
	}
	fmt.Println(height(root), root.left.right.value)
	p := pair[string, float64]{"pi", 3.14}
	p.val *= 2
	fmt.Printf("%v %T %#v\n", p, p, p)
	fmt.Println(sum(cents(1), 2), sum(0.5, 1))
	zipped := zip([]int{1, 2}, []string{"x", "y"})
	zipped[1].a += 5
	fmt.Printf("%+v %T\n", zipped, zipped)
	fmt.Println(wins[int](nim(3)), wins(game[int](nim(4))), largest([]word{"a", "ccc", "bb"}))
	seen := set[pair[int, int]]{{1, 2}: {}}
	_, ok := seen[pair[int, int]{key: 1, val: 2}]
	c := counted[[]int]{pair: pair[string, []int]{"k", []int{1}}, tree: &tree[int]{value: 4}}
	c.insert(9)
	c.val = append(c.val, c.right.value)
	fmt.Println(ok, c, c.n, made[box](3).v)
	var held any = &tree[cents]{}
	fmt.Printf("%d%% %T|%-30T|%#v %T %[1]d\n", 5, 1, 2.5, 3, "x")
	fmt.Printf("%d%% %T|%-30T|%#v %T %*d\n", 5, held, held, pair[word, box]{}, nil, 3, 4)
	total := sum[int]
	fmt.Println(total(1, 2, 3))
}
