package main

import (
	"fmt"
	"reflect"
	"sync"
)

type point struct{ x, y int }

type vector struct{ x, y int }

var origin struct{ x, y int }

func shift(p struct{ x, y int }) struct{ x, y int } { return struct{ x, y int }{p.x + 1, p.y} }

func named() point { return shift(origin) }

type family struct {
	name string
	kids []struct {
		age   int
		child *family
	}
	meta struct {
		tags map[string]struct{ on bool }
	}
}

var counter struct {
	sync.Mutex
	point
	n int
}

type key = struct{ i, j int }

var memo = map[key]int{}

func paths(i, j int) int {
	if i == 0 || j == 0 {
		return 1
	}
	if _, ok := memo[key{i, j}]; !ok {
		memo[key{i, j}] = paths(i-1, j) + paths(i, j-1)
	}
	return memo[key{i: i, j: j}]
}

func local() any {
	type inner struct {
		point
		z int
	}
	type same point
	s := same{x: 4}
	return struct {
		inner
		w int
	}{inner{point{s.x, 2}, 3}, 4}
}

type padded struct {
	a byte
	_ int16
	b float64
	e struct{}
}

func main() {
	cases := []struct {
		in   string
		want int
	}{{"a", 1}, {in: "bb", want: 2}}
	cases = append(cases, struct {
		in   string
		want int
	}{"ccc", 3})
	for _, c := range cases {
		fmt.Printf("%+v %v\n", c, len(c.in) == c.want)
	}
	origin.y = 5
	var p point = origin
	origin = shift(p)
	fmt.Println(p, origin, named(), p == origin, vector(p), []point{origin}, map[point]int{origin: 1}[origin])
	var held any = origin
	_, same := held.(struct{ x, y int })
	_, other := held.(point)
	fmt.Printf("%v %v %T\n", same, other, held)
	f := family{name: "root"}
	f.kids = append(f.kids, struct {
		age   int
		child *family
	}{3, &family{name: "kid"}})
	f.meta.tags = map[string]struct{ on bool }{"t": {true}}
	fmt.Println(f.kids[0].child.name, f.kids[0].age, f.meta.tags["t"].on)
	counter.Lock()
	counter.n++
	counter.x = 7
	counter.Unlock()
	fmt.Println(counter.n, counter.point, paths(5, 5), memo[struct{ i, j int }{2, 2}])
	fmt.Printf("%+v\n", local())
	pointers := []*point{{1, 2}, {y: 3}, nil}
	pointers[1].x, pointers[0].y = pointers[0].y, pointers[1].x
	fmt.Println(*pointers[0], *pointers[1], reflect.TypeOf(p).Field(0).Name, reflect.TypeOf(p).Field(0).IsExported())
	d := padded{a: 1, b: 2}
	if d == (padded{1, 0, 2, struct{}{}}) {
		fmt.Println(d.b, d.e, map[int]padded{0: d}[0].e)
	}
}
