package kernel

import (
	"encoding/json"
	"fmt"
	"go/token"
	"go/types"
	"math"
	"math/bits"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/gamebook/gamebook/internal/record"
)

// seedsVariable sets how many inputs TestTracedSolutions gives each problem.
const seedsVariable = "GAMEBOOK_TEST_TRACE_SEEDS"

// traceInput serves all the problems. The cells read it from a file, so that they
// are built once.
type traceInput struct {
	N      int
	A, B   []int // six numbers from 1 to 9 each
	S, T   string
	Roads  [][]int // between five cities
	Leaves []int
}

const readInput = `var in struct {
	N int
	A, B []int
	S, T string
	Roads [][]int
	Leaves []int
}
text, _ := os.ReadFile("input.json")
json.Unmarshal(text, &in)
dist, leaves = in.Roads, in.Leaves
func tree(values []int, i int) *Node {
	if i >= len(values) {
		return nil
	}
	return &Node{values[i], tree(values, 2*i+1), tree(values, 2*i+2)}
}
func shortest(from, to int) int {
	d := grid(5, 5)
	for i := range d {
		d[i] = slices.Clone(in.Roads[i])
	}
	return floyd(d)[from][to]
}
house = tree(in.A, 0)
func oneIf(won bool) int { if won { return 1 }; return 0 }
func robBest() int { with, without := rob(house); return max(with, without) }`

func randomInput(seed uint64) traceInput {
	random := rand.New(rand.NewPCG(seed, 11))
	numbers := func(count, highest int) (list []int) {
		for range count {
			list = append(list, 1+random.IntN(highest))
		}
		return list
	}
	word := func() (text string) {
		for _, letter := range numbers(4+random.IntN(3), 3) {
			text += string(rune('a' + letter))
		}
		return text
	}
	in := traceInput{N: 8 + random.IntN(5), A: numbers(6, 9), B: numbers(6, 9), S: word(), T: word(), Leaves: numbers(8, 20)}
	for i := range 5 {
		in.Roads = append(in.Roads, numbers(5, 30))
		in.Roads[i][i] = 0
	}
	return in
}

// problem is a call, with two ways to its answer that share nothing with the tracer.
type problem struct {
	call string
	// best is by brute force or a closed form.
	best func(in traceInput) int
	// worth reads the marked solution as a choice of items, cuts or moves, and scores
	// that from the input alone. It gives invalid for a choice that breaks the rules.
	worth func(in traceInput, r *record.Record) int
}

const invalid = math.MinInt

var problems = map[string]problem{
	"fibonacci": {"fib(in.N)", fibonacci, func(_ traceInput, r *record.Record) (ones int) {
		for _, ref := range r.Solution {
			if r.Name(ref) == "fib(1)" {
				ones++
			}
		}
		return ones
	}},
	"fibonacci table": {"fibTable(in.N)", fibonacci, func(in traceInput, r *record.Record) int {
		if len(r.Solution) != in.N+1 {
			return invalid
		}
		return fibonacci(traceInput{N: r.Solution[0].Cell.Index[0]})
	}},
	"coins in a line":   {"oneIf(firstWins(in.N))", func(in traceInput) int { return min(1, in.N%3) }, worthOfStrategy},
	"coins with values": {"ends(in.A)", func(in traceInput) int { return bestLead(in.A) }, worthOfPlay},
	"rod cutting":       {"rod(append([]int{0}, in.A...), 6)", func(in traceInput) int { return bestCuts(in.A, 6) }, worthOfCuts},
	"coin change":       {"change([]int{1, in.A[0], in.A[1]}, in.N)", fewestCoins, worthOfCoins},
	"lcs":               {"lcs(in.S, in.T)", longestCommon, worthOfMatches},
	"edit distance":     {"edit(in.S, in.T)", func(in traceInput) int { return fewestEdits(in.S, in.T) }, worthOfEdits},
	"knapsack":          {"knapsack(in.A, in.B, in.N)", bestLoad, worthOfRows},
	"rolled knapsack":   {"rolled(in.A, in.B, in.N)", bestLoad, worthOfPasses},
	"lis":               {"lis(in.A)", longestRise, worthOfRise},
	"matrix chain":      {"chain(in.A)", func(in traceInput) int { return cheapestProduct(in.A) }, worthOfSplits},
	"tree":              {"robBest()", bestRobbery, nil},
	"salesman":          {"tsp(in.Roads)", shortestTour, worthOfTour},
	"floyd":             {"shortest(0, 4)", func(in traceInput) int { return shortestWalk(in.Roads, 0, 4) }, worthOfRoads},
	"minimax":           {"maxValue(1)", gameValue, worthOfLine},
	"alpha-beta":        {"abMax(1, math.MinInt, math.MaxInt)", gameValue, worthOfLine},
	"expectation":       {"int(1e6*rolls(7 - in.N%2))", func(in traceInput) int { return int(1e6 * math.Pow(7.0/6, float64(6-in.N%2))) }, nil},
}

func TestTracedSolutions(t *testing.T) {
	t.Parallel()
	seeds, err := strconv.ParseUint(os.Getenv(seedsVariable), 10, 64)
	if err != nil {
		seeds = 2
	}
	n, drawer := openTraced(t)
	n.run(contentOf(t, "testdata/trace/syllabus.go"))
	plain := "untraced := map[string]int{\n"
	for _, name := range sortedNames() {
		plain += fmt.Sprintf("%q: %s,\n", name, problems[name].call)
	}
	for seed := range seeds {
		in := randomInput(seed)
		text, _ := json.Marshal(in)
		if err := os.WriteFile(filepath.Join(n.config.Dir, "input.json"), text, 0o644); err != nil {
			t.Fatal(err)
		}
		var untraced map[string]int
		if err := json.Unmarshal([]byte(n.run(readInput, plain+"}\njson.NewEncoder(os.Stdout).Encode(untraced)").stdout), &untraced); err != nil {
			t.Fatal(err)
		}
		for _, name := range sortedNames() {
			p := problems[name]
			drawer.latest = nil
			shown := n.run("%%trace\n" + p.call).text
			want, r := p.best(in), drawer.latest
			switch {
			case untraced[name] != want || !strings.HasPrefix(shown, strconv.Itoa(want)+"\n") || len(r.Notes) > 0:
				t.Errorf("%s of %+v is %d, but untraced it gives %d, and traced:\n%s", name, in, want, untraced[name], shown)
			case p.worth != nil && p.worth(in, r) != want:
				t.Errorf("%s of %+v is %d, but its solution is worth %d:\n%s", name, in, want, p.worth(in, r), shown)
			default:
				checkArithmetic(t, r)
			}
		}
	}
}

func sortedNames() (names []string) {
	for name := range problems {
		names = append(names, name)
	}
	slices.Sort(names)
	return names
}

// checkArithmetic has Go's own evaluator work out each caption's sum.
func checkArithmetic(t *testing.T, r *record.Record) {
	var origins []record.Origin
	var values []string
	for _, w := range r.Writes {
		origins, values = append(origins, w.Origin), append(values, w.Value)
	}
	for _, call := range r.Calls {
		origins, values = append(origins, call.Origin), append(values, call.Value)
	}
	for i, o := range origins {
		if o.Worked == "" || strings.ContainsAny(o.Worked, "∞./{") {
			continue // rounded, or not one number
		}
		sums, parts := []string{o.Worked}, []string{values[i]}
		if several, ok := strings.CutPrefix(values[i], "("); ok {
			sums, parts = strings.Split(o.Worked[1:len(o.Worked)-1], ", "), strings.Split(strings.TrimSuffix(several, ")"), ", ")
		}
		for j, sum := range sums {
			if got, err := types.Eval(token.NewFileSet(), nil, token.NoPos, sum); err != nil || got.Value.String() != parts[j] {
				t.Errorf("%s is said to be %s, or %s, on line %d", values[i], o.Expr, o.Worked, o.Line)
			}
		}
	}
}

// indexOf leaves out the sweep, which is no index of the program's.
func indexOf(r *record.Record, ref record.Ref) []int {
	if r.Tables[ref.Cell.Table].InSweeps {
		return ref.Cell.Index[1:]
	}
	return ref.Cell.Index
}

// indexesOf lists the cells of a solution, the answer's first.
func indexesOf(r *record.Record) (indexes [][]int) {
	for _, ref := range r.Solution {
		indexes = append(indexes, indexOf(r, ref))
	}
	return indexes
}

// worthOfChain adds up the steps between neighbouring cells, and then end for the last.
func worthOfChain(r *record.Record, first []int, step func(to, from []int) int, end func(last []int) int) (total int) {
	chain := indexesOf(r)
	if len(chain) == 0 || first != nil && !slices.Equal(chain[0], first) {
		return invalid
	}
	for i, cell := range chain {
		var worth int
		if i+1 < len(chain) {
			worth = step(cell, chain[i+1])
		} else {
			worth = end(cell)
		}
		if worth == invalid {
			return invalid
		}
		total += worth
	}
	return total
}

func worthIf(valid bool, worth int) int {
	if !valid {
		return invalid
	}
	return worth
}

func fibonacci(in traceInput) int {
	return int(math.Round(math.Pow(math.Phi, float64(in.N)) / math.Sqrt(5)))
}

func bestLead(coins []int) int {
	if len(coins) == 0 {
		return 0
	}
	return max(coins[0]-bestLead(coins[1:]), coins[len(coins)-1]-bestLead(coins[:len(coins)-1]))
}

func worthOfPlay(in traceInput, r *record.Record) int {
	forMover := func(row []int, coin int) int { return in.A[coin] * (1 - 2*((5-row[1]+row[0])%2)) }
	return worthOfChain(r, []int{0, 5}, func(to, from []int) int {
		if from[0] == to[0]+1 && from[1] == to[1] {
			return forMover(to, to[0])
		}
		return worthIf(from[0] == to[0] && from[1] == to[1]-1, forMover(to, to[1]))
	}, func(last []int) int { return worthIf(last[0] == last[1], forMover(last, last[0])) })
}

func bestCuts(prices []int, length int) (best int) {
	for piece := 1; piece <= length; piece++ {
		best = max(best, prices[piece-1]+bestCuts(prices, length-piece))
	}
	return best
}

func endsAtZero(last []int) int { return worthIf(last[0] == 0, 0) }

func worthOfCuts(in traceInput, r *record.Record) int {
	return worthOfChain(r, []int{6}, func(to, from []int) int { return in.A[to[0]-from[0]-1] }, endsAtZero)
}

func fewestCoins(in traceInput) int {
	fewest := in.N
	for first := 0; first*in.A[0] <= in.N; first++ {
		rest := in.N - first*in.A[0]
		fewest = min(fewest, first+rest/in.A[1]+rest%in.A[1])
	}
	return fewest
}

func worthOfCoins(in traceInput, r *record.Record) int {
	return worthOfChain(r, []int{in.N}, func(to, from []int) int {
		return worthIf(slices.Contains([]int{1, in.A[0], in.A[1]}, to[0]-from[0]), 1)
	}, endsAtZero)
}

// bestSubset tries every subset of count things.
func bestSubset(count int, worth func(chosen []int) int) (best int) {
	for set := range 1 << count {
		var chosen []int
		for rest := uint(set); rest != 0; rest &= rest - 1 {
			chosen = append(chosen, bits.TrailingZeros(rest))
		}
		best = max(best, worth(chosen))
	}
	return best
}

func longestCommon(in traceInput) int {
	return bestSubset(len(in.S), func(chosen []int) int {
		rest, found := in.T, true
		for i := 0; i < len(chosen) && found; i++ {
			_, rest, found = strings.Cut(rest, in.S[chosen[i]:chosen[i]+1])
		}
		return worthIf(found, len(chosen))
	})
}

// move says whether a step of an alignment uses a letter of each word, or of one.
func move(to, from []int) (both, one bool) {
	down, across := to[0]-from[0], to[1]-from[1]
	return down == 1 && across == 1, down+across == 1 && down*across == 0
}

func worthOfMatches(in traceInput, r *record.Record) int {
	return worthOfChain(r, []int{len(in.S), len(in.T)}, func(to, from []int) int {
		both, one := move(to, from)
		if both {
			return worthIf(in.S[from[0]] == in.T[from[1]], 1)
		}
		return worthIf(one, 0)
	}, func(last []int) int { return worthIf(last[0]*last[1] == 0, 0) })
}

func fewestEdits(s, t string) int {
	switch {
	case s == "" || t == "":
		return len(s + t)
	case s[0] == t[0]:
		return fewestEdits(s[1:], t[1:])
	}
	return 1 + min(fewestEdits(s[1:], t), fewestEdits(s, t[1:]), fewestEdits(s[1:], t[1:]))
}

func worthOfEdits(in traceInput, r *record.Record) int {
	return worthOfChain(r, []int{len(in.S), len(in.T)}, func(to, from []int) int {
		both, one := move(to, from)
		if both && in.S[from[0]] == in.T[from[1]] {
			return 0
		}
		return worthIf(both || one, 1)
	}, func(last []int) int { return worthIf(last[0]*last[1] == 0, last[0]+last[1]) })
}

func worthOfItems(in traceInput, items []int) int {
	weight, value := 0, 0
	for _, item := range items {
		weight, value = weight+in.A[item], value+in.B[item]
	}
	return worthIf(weight <= in.N, value)
}

func bestLoad(in traceInput) int {
	return bestSubset(6, func(items []int) int { return worthOfItems(in, items) })
}

func worthOfRows(in traceInput, r *record.Record) int {
	return worthOfChain(r, []int{6, in.N}, func(to, from []int) int {
		if to[1] == from[1] {
			return worthIf(from[0] == to[0]-1, 0)
		}
		return worthIf(from[0] == to[0]-1 && to[1]-from[1] == in.A[from[0]], in.B[from[0]])
	}, endsAtZero)
}

// worthOfPasses finds the best set of distinct items that has the chain's weights.
func worthOfPasses(in traceInput, r *record.Record) int {
	var weights []int
	chain := indexesOf(r)
	for i := 1; i < len(chain); i++ {
		weights = append(weights, chain[i-1][0]-chain[i][0])
	}
	slices.Reverse(weights)
	return bestSubset(6, func(items []int) int {
		return worthIf(slices.EqualFunc(items, weights, func(item, weight int) bool { return in.A[item] == weight }), worthOfItems(in, items))
	})
}

func longestRise(in traceInput) int {
	return bestSubset(6, func(chosen []int) int {
		for i := 1; i < len(chosen); i++ {
			if in.A[chosen[i-1]] >= in.A[chosen[i]] {
				return invalid
			}
		}
		return len(chosen)
	})
}

func worthOfRise(in traceInput, r *record.Record) int {
	return worthOfChain(r, nil, func(to, from []int) int {
		return worthIf(from[0] < to[0] && in.A[from[0]] < in.A[to[0]], 1)
	}, func([]int) int { return 1 })
}

func cheapestProduct(sides []int) int {
	last, cheapest := len(sides)-1, math.MaxInt
	if last == 1 {
		return 0
	}
	for k := 1; k < last; k++ {
		cheapest = min(cheapest, cheapestProduct(sides[:k+1])+cheapestProduct(sides[k:])+sides[0]*sides[k]*sides[last])
	}
	return cheapest
}

// worthOfSplits reads the solution as a tree of brackets, each product before its two parts.
func worthOfSplits(in traceInput, r *record.Record) int {
	cells, valid := indexesOf(r), true
	var cost func(i, j int) int
	cost = func(i, j int) int {
		if len(cells) < min(j-i+1, 2) || !slices.Equal(cells[0], []int{i, j}) {
			valid = false
			return 0
		}
		cells = cells[1:]
		if i == j {
			return 0
		}
		k := cells[0][1]
		return cost(i, k) + cost(k+1, j) + in.A[i-1]*in.A[k]*in.A[j]
	}
	total := cost(1, 5)
	return worthIf(valid && len(cells) == 0, total)
}

func bestRobbery(in traceInput) int {
	return bestSubset(6, func(houses []int) (total int) {
		for _, house := range houses {
			if house > 0 && slices.Contains(houses, (house-1)/2) {
				return invalid
			}
			total += in.A[house]
		}
		return total
	})
}

func shortestTour(in traceInput) int {
	var from func(at int, left []int) int
	from = func(at int, left []int) int {
		if len(left) == 0 {
			return in.Roads[at][0]
		}
		shortest := math.MaxInt
		for i, next := range left {
			shortest = min(shortest, in.Roads[at][next]+from(next, slices.Concat(left[:i], left[i+1:])))
		}
		return shortest
	}
	return from(0, []int{1, 2, 3, 4})
}

func worthOfTour(in traceInput, r *record.Record) int {
	first := indexesOf(r)[0]
	return in.Roads[first[1]][0] + worthOfChain(r, []int{0b11111, first[1]}, func(to, from []int) int {
		return worthIf(to[0]-from[0] == 1<<to[1], in.Roads[from[1]][to[1]])
	}, func(last []int) int { return worthIf(slices.Equal(last, []int{1, 0}), 0) })
}

// shortestWalk to the last city tries every walk of so many roads.
func shortestWalk(roads [][]int, from, steps int) int {
	shortest := roads[from][4]
	for next := 0; next < len(roads) && steps > 1; next++ {
		shortest = min(shortest, roads[from][next]+shortestWalk(roads, next, steps-1))
	}
	return shortest
}

// worthOfRoads takes the cells that were never improved as the roads of a route.
func worthOfRoads(in traceInput, r *record.Record) (length int) {
	at := 0
	for _, ref := range r.Solution {
		if road := indexOf(r, ref); ref.Write == record.None {
			if road[0] != at {
				return invalid
			}
			at, length = road[1], length+in.Roads[road[0]][road[1]]
		}
	}
	return worthIf(at == 4, length)
}

func gameValue(in traceInput) int {
	l := in.Leaves
	return max(min(max(l[0], l[1]), max(l[2], l[3])), min(max(l[4], l[5]), max(l[6], l[7])))
}

// worthOfLine follows the solution from the root to a leaf, one move at a time.
func worthOfLine(in traceInput, r *record.Record) int {
	node := 0
	for _, ref := range r.Solution {
		first, _, _ := strings.Cut(r.Calls[ref.Call].Args, ",")
		child, err := strconv.Atoi(first)
		if err != nil || child/2 != node {
			return invalid
		}
		node = child
	}
	if node < 8 {
		return invalid
	}
	return in.Leaves[node-8]
}

// worthOfStrategy wants one move to a multiple of three from each won row, and both
// moves from each lost one.
func worthOfStrategy(in traceInput, r *record.Record) int {
	for _, ref := range r.Solution {
		coins := ref.Cell.Index[0]
		want := fmt.Sprintf("win[%d]", coins-coins%3)
		if coins%3 == 0 {
			want = fmt.Sprintf("win[%d], win[%d]", coins-1, coins-2)
		}
		if coins > 2 && refNames(r, r.OriginOf(ref).From) != want {
			return invalid
		}
	}
	return worthIf(len(r.Solution) > 0 && r.Solution[0].Cell.Index[0] == in.N, min(1, in.N%3))
}
