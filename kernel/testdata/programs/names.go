package main

import (
	"fmt"
	str "strings"
	"unsafe"
)

type 硬币 struct {
	面值  int
	Año int
}

func (c 硬币) 翻倍() 硬币 { return 硬币{c.面值 * 2, c.Año} }

type 可翻倍 interface{ 翻倍() 硬币 }

var π, größe = 3.14, 2

func Σ(xs ...硬币) (和 int) {
	for _, x := range xs {
		和 += x.面值
	}
	return
}

type Run struct{ Cell, run int }

type holder struct{ Run }

func Poll(rt int) int { return rt + 1 }

func min(a, b string) string { return a + "<" + b }

type point struct{ x int }

func shadows(point point, int string, unsafe bool) string {
	fmt := point.x
	return str.Repeat(int, fmt)
}

type both struct{}

func (both) name() string { return "lower" }

func (both) Name() string { return "upper" }

func _() {}

func _() {}

var _ 可翻倍 = 硬币{}

func main() {
	钱 := []硬币{{1, 2020}, {面值: 5}}
	var 接口 可翻倍 = 钱[1]
	fmt.Printf("%+v %T %d %v %v\n", 钱, 接口, Σ(接口.翻倍(), 钱[0]), π, größe)
	h := holder{Run{1, 2}}
	fmt.Println(h, Poll(h.run), min("a", "b"), shadows(point{2}, "ab", true))
	fmt.Println(both{}.name(), both{}.Name(), unsafe.Sizeof(h), unsafe.Offsetof(h.Run.run))
	point := point{3}
	len := len(钱)
	string := `raw
	% text`
	fmt.Println(point.x, len, string /* inline */, 'x') // trailing
}
