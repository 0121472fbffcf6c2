package main

import (
	"errors"
	"fmt"
	"time"
)

type suit int

const (
	clubs suit = iota + 1
	diamonds
	_
	spades
)

const (
	_ = 1 << (10 * iota)
	kb
	mb
)

const ratio, timeout = 2.0, 3 * time.Second

var suitNames = [...]string{clubs: "C", diamonds: "D", spades: "S"}

func (s suit) String() string { return suitNames[s] }

type tooBig struct{ n int }

func (e *tooBig) Error() string { return fmt.Sprint(e.n, " is too big") }

func check(n int) (err error) {
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("recovered: %w", r.(error))
		}
	}()
	if n > 2 {
		panic(&tooBig{n})
	}
	return nil
}

func rescue() { fmt.Println("rescued", recover()) }

type guard struct{ name string }

func (g guard) rescue() { fmt.Println(g.name, recover()) }

func (g guard) say(n int) { fmt.Println(g.name, n) }

func risky() (n int) {
	defer rescue()
	g := guard{"first"}
	for i := range 2 {
		defer g.say(i)
		g.name = "second"
	}
	defer func() { n *= 2 }()
	n = 4
	panic("oops")
}

func viaInterface(r interface{ rescue() }) {
	defer r.rescue()
	panic("again")
}

func collatz(n int) (steps int) {
loop:
	if n == 1 {
		return
	}
	if steps++; n%2 == 0 {
		n /= 2
	} else {
		n = 3*n + 1
	}
	goto loop
}

func classify(n int) string {
	switch {
	case n < 0:
		return "negative"
	case n == 0:
		fallthrough
	default:
		return "natural"
	}
}

func main() {
	fmt.Printf("%v %d %v %v %T %v\n", []suit{clubs, spades}, diamonds, mb/kb, 3/ratio, ratio, timeout)
	found := -1
outer:
	for i := range 5 {
		for j := range 5 {
			switch {
			case j > i:
				continue outer
			case i*j == 6:
				found = i*10 + j
				break outer
			}
		}
	}
	var target *tooBig
	err := check(3)
	fmt.Println(found, check(1), err, errors.As(err, &target), target.n)
	fmt.Println(risky(), collatz(27), classify(0))
	viaInterface(guard{"iface"})
	var (
		a, b       = 1, "two"
		c, _ uint8 = 255, 0
		grid [2][3]int
	)
	c++
	shift := 3
	var wide int64 = 1 << shift
	n := 4
	table := make([][]int, n)
	for i := range table {
		table[i] = make([]int, n)
		for j := range n {
			table[i][j] = i*n + j + a
			grid[i%2][j%3] += table[i][j]
			a = a % 3
		}
	}
	fmt.Println(a, b, c, wide, grid, table)
	pointer := &n
	for i := 0; i < n; i++ {
		*pointer = 2
		fmt.Print(i)
	}
	for i := 0; i < n; i++ {
		*pointer = 5
		a = i
	}
	fmt.Println(a, n / *pointer, -n, ^n, n&^1)
}
