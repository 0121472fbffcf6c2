package main

import (
	"container/heap"
	"fmt"
	"iter"
	"maps"
	"slices"
	"sort"
)

var calls int

func counter() func() int {
	n := 0
	return func() int { n++; calls++; return n }
}

type list struct {
	head int
	tail *list
}

func (l *list) all() iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for i := 0; l != nil && yield(i, l.head); i++ {
			l = l.tail
		}
	}
}

func fibs(yield func(int) bool) {
	for a, b := 0, 1; yield(a); a, b = b, a+b {
	}
}

func firstOver(limit int) int {
	for f := range fibs {
		if f > limit {
			return f
		}
	}
	return -1
}

type op func(int) int

func (f op) then(g op) op { return func(n int) int { return g(f(n)) } }

func inc(n int) int { return n + 1 }

type task struct {
	name string
	cost int
}

type queue []task

func (q queue) Len() int           { return len(q) }
func (q queue) Less(i, j int) bool { return q[i].cost < q[j].cost }
func (q queue) Swap(i, j int)      { q[i], q[j] = q[j], q[i] }
func (q *queue) Push(t any)        { *q = append(*q, t.(task)) }
func (q *queue) Pop() any {
	t := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return t
}

var ops = map[string]op{"inc": inc, "twice": func(n int) int { return 2 * n }}

func main() {
	next := counter()
	next()
	fmt.Println(next(), calls)
	total := 0
	add := func(n int) { total += n }
	add(2)
	total *= 10
	add(1)
	var later []func() int
	for i := 0; i < 3; i++ {
		later = append(later, func() int { return i + total })
	}
	total++
	fmt.Println(later[0](), later[2](), firstOver(100))
	l := &list{1, &list{head: 2, tail: &list{3, nil}}}
	for i, v := range l.all() {
		fmt.Print(i, ":", v, " ")
	}
	pull, stop := iter.Pull(fibs)
	pull()
	a, _ := pull()
	b, _ := pull()
	stop()
	fmt.Println(a, b, op(inc).then(ops["twice"])(4), slices.Sorted(maps.Keys(ops)))
	q := &queue{{"c", 3}, {"a", 1}}
	heap.Init(q)
	heap.Push(q, task{"b", 2})
	fmt.Println(heap.Pop(q).(task).name, q.Len())
	tasks := []task{{"x", 2}, {"y", 1}}
	sort.Slice(tasks, func(i, j int) bool { return tasks[i].cost < tasks[j].cost })
	var fact func(int) int
	fact = func(n int) int {
		return max(1, n) * map[bool]func(int) int{true: fact, false: func(int) int { return 1 }}[n > 1](n-1)
	}
	func(n int) { fmt.Println(tasks, fact(n)) }(5)
}
