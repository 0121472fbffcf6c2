package coins_test

import (
	"fmt"

	"github.com/gamebook/gamebook/lib/coins"
)

func ExampleFirstWins() {
	fmt.Println(coins.FirstWins(4))
	fmt.Println(coins.FirstWins(6))
	// Output:
	// true <nil>
	// false <nil>
}

func ExampleBestTotal() {
	fmt.Println(coins.BestTotal([]int{1, 2, 4, 8}))
	fmt.Println(coins.BestTotal([]int{5, -3}))
	// Output:
	// 9 <nil>
	// 5 <nil>
}

func ExamplePlayLastCoin() {
	line, _ := coins.PlayLastCoin(10, 1, 3, 4)
	fmt.Println(line)
	// Output:
	// first  takes 1, leaving 9
	// second takes 1, leaving 8
	// first  takes 1, leaving 7
	// second takes 1, leaving 6
	// first  takes 4, leaving 2
	// second takes 1, leaving 1
	// first  takes 1, leaving 0
	// The first player wins
}

func ExamplePlayFront() {
	line, _ := coins.PlayFront([]int{1, 2, 4, 8})
	fmt.Println(line)
	move, _ := line.BestMove()
	fmt.Println("take", move.Count, "for a", line.Outcome)
	// Output:
	// first  takes [1]
	// second takes [2 4]
	// first  takes [8]
	// The first player wins, 9 to 6
	// take 1 for a win
}

func ExamplePlayEnds() {
	line, _ := coins.PlayEnds([]int{3, 9, 1, 2})
	fmt.Println(line)
	// Output:
	// first  takes [2]
	// second takes [3]
	// first  takes [9]
	// second takes [1]
	// The first player wins, 11 to 4
}
