package main

import (
	"fmt"
	"sync"
	"sync/atomic"
	"time"
)

type job struct{ id, result int }

type jobs chan job

func produce(out chan<- job, ids ...int) {
	defer close(out)
	for _, id := range ids {
		out <- job{id: id}
	}
}

func relay[T any, C ~chan T](in C, out chan<- T) {
	for v := range in {
		out <- v
	}
	close(out)
}

type pool struct {
	mu   sync.RWMutex
	done []int
	wg   sync.WaitGroup
}

func (p *pool) work(in jobs) int {
	defer p.wg.Done()
	for j := range in {
		p.mu.Lock()
		p.done[j.id] = j.id * j.id
		p.mu.Unlock()
	}
	return 0
}

func first(a, b <-chan string) string {
	select {
	case s := <-a:
		return s
	case s, ok := (<-b):
		return fmt.Sprint(s, ok)
	}
}

var hits atomic.Int32

func main() {
	raw, in := make(jobs), make(jobs, 2)
	go produce(raw, []int{0, 1, 2, 3}...)
	go relay(raw, in)
	p := &pool{done: make([]int, 4)}
	for range 3 {
		p.wg.Add(1)
		go p.work(in)
	}
	p.wg.Wait()
	fmt.Println(p.done)
	values := make(chan any, 3)
	values <- 1
	values <- job{2, 3}
	values <- nil
	v, ok := <-values
	fmt.Println(v, ok, (<-values).(job).result, <-values)
	nested := make(chan chan string, 1)
	nested <- make(chan string, 1)
	inner := <-nested
	for inner <- "x"; len(inner) > 0; <-inner {
		fmt.Print("once ")
	}
	go close(inner)
	fmt.Println(first(nil, inner))
	select {
	case values <- len(inner):
		fmt.Println("sent")
	case <-time.After(time.Minute):
	}
	select {
	case <-nested:
	default:
		fmt.Println("empty")
	}
	var wg sync.WaitGroup
	n := 1
	wg.Add(1)
	go func(captured int32) { defer wg.Done(); time.Sleep(time.Millisecond); hits.Add(captured) }(int32(n))
	n = 100
	wg.Go(func() { hits.Add(10) })
	wg.Wait()
	fmt.Println(hits.Load(), n)
}
