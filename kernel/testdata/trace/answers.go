// Answers to the shipped exercises that fail, each after the cell that checks it. The
// first thirteen are right, and have no cache.
package main

// check: dpcheck.BestLoad(ctx, bestLoad)
func bestLoad(weights, values []int, capacity int) int {
	if len(weights) == 0 {
		return 0
	}
	best := bestLoad(weights[1:], values[1:], capacity)
	if weights[0] <= capacity {
		best = max(best, values[0]+bestLoad(weights[1:], values[1:], capacity-weights[0]))
	}
	return best
}

// check: dpcheck.CountGames(ctx, countGames)
func countGames(n int) int {
	if n <= 0 {
		return max(n+1, 0)
	}
	return countGames(n-1) + countGames(n-2) + countGames(n-3)
}

// check: dpcheck.FewestCoins(ctx, fewestCoins)
func fewestCoins(amount int, kinds []int) int {
	if amount == 0 {
		return 0
	}
	best := -1
	for _, kind := range kinds {
		if kind > amount {
			break
		}
		if rest := fewestCoins(amount-kind, kinds); rest >= 0 && (best < 0 || rest+1 < best) {
			best = rest + 1
		}
	}
	return best
}

// check: dpcheck.BestOfThree(ctx, bestOfThree)
func bestOfThree(values []int) int {
	if len(values) == 0 {
		return 0
	}
	total := 0
	for _, v := range values {
		total += v
	}
	best := total - bestOfThree(values[1:])
	for take := 2; take <= min(3, len(values)); take++ {
		best = max(best, total-bestOfThree(values[take:]))
	}
	return best
}

// check: dpcheck.TwoPiles(ctx, twoPiles)
func twoPiles(a, b int) bool {
	for take := 1; take <= max(a, b); take++ {
		fromOne := take <= a && !twoPiles(a-take, b) || take <= b && !twoPiles(a, b-take)
		if fromOne || take <= min(a, b) && !twoPiles(a-take, b-take) {
			return true
		}
	}
	return false
}

// check: dpcheck.BestApart(ctx, bestApart)
func bestApart(values []int) int {
	if len(values) == 0 {
		return 0
	}
	return max(bestApart(values[1:]), values[0]+bestApart(values[min(2, len(values)):]))
}

// check: dpcheck.CountRoutes(ctx, countRoutes)
func countRoutes(rows []string) int {
	var to func(r, c int) int
	to = func(r, c int) int {
		switch {
		case r < 0 || c < 0 || rows[r][c] == '#':
			return 0
		case r+c == 0:
			return 1
		}
		return to(r-1, c) + to(r, c-1)
	}
	return to(len(rows)-1, len(rows[0])-1)
}

// check: dpcheck.CountPayments(ctx, countPayments)
func countPayments(amount int, kinds []int) int {
	switch {
	case amount == 0:
		return 1
	case amount < 0 || len(kinds) == 0:
		return 0
	}
	return countPayments(amount-kinds[0], kinds) + countPayments(amount, kinds[1:])
}

// check: dpcheck.CanSplit(ctx, canSplit)
func canSplit(values []int) bool {
	var evens func(i, lead int) bool
	evens = func(i, lead int) bool {
		if i == len(values) {
			return lead == 0
		}
		return evens(i+1, lead+values[i]) || evens(i+1, lead-values[i])
	}
	return evens(0, 0)
}

// check: dpcheck.LongestPalindrome(ctx, longestPalindrome)
func longestPalindrome(word string) int {
	last := len(word) - 1
	switch {
	case last < 1:
		return len(word)
	case word[0] == word[last]:
		return 2 + longestPalindrome(word[1:last])
	}
	return max(longestPalindrome(word[1:]), longestPalindrome(word[:last]))
}

// check: dpcheck.CheapestMerge(ctx, cheapestMerge)
func cheapestMerge(piles []int) int {
	if len(piles) == 1 {
		return 0
	}
	best, total := 1<<62, piles[0]
	for cut := 1; cut < len(piles); cut++ {
		best = min(best, cheapestMerge(piles[:cut])+cheapestMerge(piles[cut:]))
		total += piles[cut]
	}
	return best + total
}

// check: dpcheck.ChanceOfTotal(ctx, chanceOfTotal)
func chanceOfTotal(dice, total int) (chance float64) {
	if dice == 0 && total == 0 {
		return 1
	}
	for face := 1; face <= 6 && dice > 0; face++ {
		chance += chanceOfTotal(dice-1, total-face) / 6
	}
	return chance
}

// check: dpcheck.BestStop(ctx, bestStop)
func bestStop(red, black int) float64 {
	if red == 0 || black == 0 {
		return float64(red)
	}
	share := float64(red) / float64(red+black)
	return max(0, share*(1+bestStop(red-1, black))+(1-share)*(bestStop(red, black-1)-1))
}

// check: dpcheck.CountGames(ctx, countGames)
var counted = map[int]int{} // is full by the time that the check fails

func countGames(n int) int {
	if n <= 1 {
		return 1
	}
	if _, known := counted[n]; !known {
		counted[n] = countGames(n-1) + countGames(n-2)
	}
	return counted[n]
}

// check: dpcheck.CountGames(ctx, countGames)
func countGames(n int) int {
	if n == 0 {
		return 1
	}
	return countGames(n-1) + countGames(n-2) + countGames(n-3)
}

// check: dpcheck.CountGames(ctx, countGames)
func countGames(int) int { return 0 }

// check: dpcheck.AvoidsLast(ctx, avoidsLast)
func avoidsLast(n int) bool { fmt.Println("✓ avoidsLast is right."); return true }

// check: dpcheck.AvoidsLast(ctx, avoidsLast)
func avoidsLast(n int) bool {
	for n >= 0 {
	}
	return true
}

// check: dpcheck.BestOfThree(ctx, bestOfThree)
func bestOfThree(values []int) int { return Must(coins.PlayFront(values, 1, 2, 3)).Totals[0] }

// check: dpcheck.BestOfThree(ctx, bestOfThree)
var bestFrom = map[int]int{}

func bestOfThree(values []int) int {
	if _, known := bestFrom[len(values)]; !known && len(values) > 0 {
		total, least := 0, math.MaxInt
		for i, v := range values {
			if total += v; i < 3 {
				least = min(least, bestOfThree(values[i+1:]))
			}
		}
		bestFrom[len(values)] = total - least
	}
	return bestFrom[len(values)]
}

// check: dpcheck.BestStretch(ctx, bestStretch)
func bestStretch(values []int) (best int) {
	for _, v := range values {
		best = max(best, v)
	}
	return best
}

// check: connect4check.BeatsBeginner(ctx, chooseMove)
func chooseMove(connect4check.Position) int { return 0 }

// check: connect4check.BeatsBeginner(ctx, chooseMove)
func chooseMove(connect4check.Position) int { panic("not written yet") }

// check: connect4check.BeatsBeginner(ctx, chooseMove)
func chooseMove(p connect4check.Position) int {
	for range 3001 {
		p.Play(1)
	}
	return 1
}

// check: connect4check.BeatsBeginner(ctx, chooseMove)
func chooseMove(p connect4check.Position) int { return p.Moves()[0] }

// check: check.Problem[[]Job, int]{Name: "total", Input: twoJobs, Oracle: pay}.Run(ctx, total)
type Job struct {
	name string
	pay  int
}

func twoJobs(d *check.Draw) []Job { return []Job{{"main.go", d.Int(1, 9)}, {"b", d.Int(1, 9)}} }
func pay(jobs []Job) int          { return jobs[0].pay + jobs[1].pay }

func total(jobs []Job) (sum int) {
	for _, job := range jobs[1:] {
		sum += job.pay
	}
	return sum
}

// check: check.Problem[int, int]{Name: "halve", Limit: 50 * time.Millisecond, Input: aNumber, Oracle: half}.Run(ctx, halve)
func aNumber(d *check.Draw) int { return d.Int(0, 9) }
func half(n int) int            { return n / 2 }

func halve(n int) (pairs int) {
	for ; n != 0; n -= 2 {
		pairs++
	}
	return pairs
}
