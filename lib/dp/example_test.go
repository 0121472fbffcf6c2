package dp_test

import (
	"fmt"

	"github.com/gamebook/gamebook/lib/dp"
)

func fibonacci(fib func(int) int, n int) int {
	if n < 2 {
		return n
	}
	return fib(n-1) + fib(n-2)
}

func Example() {
	for _, solver := range []*dp.Solver[int, int]{dp.Naive(fibonacci), dp.Memo(fibonacci)} {
		value, err := solver.Solve(20)
		fmt.Println(value, err, solver.Stats())
	}
	// Output:
	// 6765 <nil> 21891 calls, 0 cache hits, 21 states
	// 6765 <nil> 39 calls, 18 cache hits, 21 states
}

func ExampleSolver_Trace() {
	fmt.Println(dp.Memo(fibonacci).Trace(4))
	// Output:
	// 4 = 3
	//   3 = 2
	//     2 = 1
	//       1 = 1
	//       0 = 0
	//     1 = 1 (cache hit)
	//   2 = 1 (cache hit)
	// 7 calls, 2 cache hits, 5 states
}

func ExampleCycleError() {
	// Collatz's rule, with the base case at 1 forgotten.
	_, err := dp.Memo(func(steps func(int) int, n int) int {
		if n%2 == 0 {
			return 1 + steps(n/2)
		}
		return 1 + steps(3*n+1)
	}).Solve(6)
	fmt.Println(err)
	// Output: the recurrence goes round in a cycle: 4 → 2 → 1 → 4
}

func ExampleTable() {
	t := dp.NewTable[int](8)
	t.Set(0, 0)
	t.Set(1, 1)
	for n := 2; n < 7; n++ {
		t.Set(n, t.At(n-1)+t.At(n-2))
	}
	fmt.Println(t)
	fmt.Printf("%+v\n", t.Writes()[6])
	// Output:
	// 0 1 1 2 3 5 8 ·
	// {Cell:6 Value:8 Reads:[5 4]}
}

func ExampleTable_Err() {
	t := dp.NewTable[int](4)
	t.Set(0, 1)
	for n := 3; n > 0; n-- { // the wrong way round
		t.Set(n, 2*t.At(n-1))
	}
	fmt.Println(t.Err())
	// Output: filling cell 3: cell 2 was read, but is not filled yet
}

func ExampleGrid_Path() {
	// The cheapest way from the top left corner, moving right or down.
	toll := [][]int{{1, 3, 1}, {1, 5, 1}, {4, 2, 1}}
	g := dp.NewGrid[int](3, 3)
	for r, row := range toll {
		for c, price := range row {
			switch {
			case r > 0 && c > 0:
				price += min(g.At(r-1, c), g.At(r, c-1))
			case r > 0:
				price += g.At(r-1, c)
			case c > 0:
				price += g.At(r, c-1)
			}
			g.Set(r, c, price)
		}
	}
	fmt.Println(g)
	fmt.Println(g.Path(dp.Cell{Row: 2, Col: 2}, func(cell, from dp.Cell) bool {
		return g.At(cell.Row, cell.Col) == g.At(from.Row, from.Col)+toll[cell.Row][cell.Col]
	}))
	// Output:
	// 1 4 5
	// 2 7 6
	// 6 8 7
	// [(2, 2) (1, 2) (0, 2) (0, 1) (0, 0)] <nil>
}
