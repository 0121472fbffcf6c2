package simplex

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/big"
	"slices"
	"sync"

	"github.com/gamebook/gamebook/lib/internal/lift"
	"github.com/gamebook/gamebook/lib/matrix/internal/ints"
)

// Solve returns optimal strategies for the maximising row player and the
// minimising column player, as whole-number weights.
func Solve(ctx context.Context, payoffs [][]big.Int) (row, col []big.Int, err error) {
	p := gameProgram(payoffs)
	row, col, err = p.solveFrom(ctx, guess(ctx, payoffs), nearMiss)
	if errors.Is(err, errTooFar) {
		return p.solveFrom(ctx, guessPrecisely(ctx, p), math.MaxInt)
	}
	return row, col, err
}

// nearMiss is how many exact pivots are tried before guessing again.
const nearMiss = 4

var errTooFar = errors.New("the optimum is too many pivots away")

// solveFrom reaches a game's optimum from any basis, be it infeasible or
// singular, unless one of its two stages needs more than maxPivots.
func (p program) solveFrom(ctx context.Context, b basis, maxPivots int) (row, col []big.Int, err error) {
	m, n := len(p.bound), len(p.gain)
	x, y, err := p.vertices(ctx, b)
	if errors.Is(err, lift.ErrSingular) {
		b = basis{}
		x, y, err = p.vertices(ctx, b)
	}
	if err != nil {
		return nil, nil, err
	}
	// Pivoting needs a feasible start. So the bounds are moved a little to make
	// b feasible, and its optimum there is feasible for the dual, whose
	// constraints do not depend on the bounds.
	if !feasible(x) {
		if b, x, err = p.movedToFit(b, y).optimise(ctx, b, maxPivots); err != nil {
			return nil, nil, err
		}
		if y, err = p.vertex(ctx, b); err != nil {
			return nil, nil, err
		}
	}
	if !feasible(y) {
		if b, y, err = p.dual().optimise(ctx, b.dual(), maxPivots); err != nil {
			return nil, nil, err
		}
		if x, err = p.dual().vertex(ctx, b); err != nil {
			return nil, nil, err
		}
	}
	return x[:m], y[:n], nil
}

// program is: maximise gain·y subject to Ay + slack = bound, y ≥ 0, slack ≥ 0.
// With n columns, variable j < n is y[j], and variable n+i is row i's slack.
type program struct {
	a           [][]big.Int // A, or in a dual program the negative of its transpose
	isDual      bool
	bound, gain []big.Int
}

// basis names the rows with no slack and as many columns that may be non-zero.
type basis struct{ rows, cols []int }

func (b basis) dual() basis { return basis{b.cols, b.rows} }

func (p program) dual() program {
	return program{p.a, !p.isDual, negated(p.gain), negated(p.bound)}
}

// magnitude is A's entry, or in a dual program its negative.
func (p program) magnitude(i, j int) *big.Int {
	if p.isDual {
		return &p.a[j][i]
	}
	return &p.a[i][j]
}

// signed multiplies v by the sign that magnitude leaves out.
func (p program) signed(v []big.Int) []big.Int {
	if p.isDual {
		return negated(v)
	}
	return v
}

// gameProgram makes the least payoff one unit, and so is every bound and gain.
// For short payoffs the unit is 1. For long ones it is a divisor of three of
// them, which leaves each row the large factor that equations takes out.
func gameProgram(payoffs [][]big.Int) program {
	least, most := &payoffs[0][0], &payoffs[0][0]
	for _, row := range payoffs {
		for j := range row {
			if row[j].Cmp(least) < 0 {
				least = &row[j]
			} else if row[j].Cmp(most) > 0 {
				most = &row[j]
			}
		}
	}
	unit := new(big.Int).GCD(nil, nil, least, most)
	unit.GCD(nil, nil, unit, &payoffs[0][0])
	if unit.Sign() == 0 || most.IsInt64() && least.IsInt64() {
		unit.SetInt64(1)
	}
	shift := new(big.Int).Sub(unit, least)
	a := ints.Matrix(len(payoffs), len(payoffs[0]))
	for i, row := range payoffs {
		for j := range row {
			a[i][j].Add(&row[j], shift)
		}
	}
	return program{a: a, bound: repeated(unit, len(a)), gain: repeated(unit, len(a[0]))}
}

// vertices solves the dual program and this one at a basis, side by side.
func (p program) vertices(ctx context.Context, b basis) (x, y []big.Int, err error) {
	var dual sync.WaitGroup
	var dualErr error
	dual.Go(func() { x, dualErr = p.dual().vertex(ctx, b.dual()) })
	y, err = p.vertex(ctx, b)
	dual.Wait()
	return x, y, cmp.Or(err, dualErr)
}

// equations returns the tight constraints of a basis, each in lowest terms.
// Fractions over one denominator are long, but a row needs only its own, which
// makes an n × n game of fractions about n² times quicker.
func (p program) equations(ctx context.Context, b basis) (*lift.System, []big.Int, error) {
	bounds, divisors := make([]big.Int, len(b.rows)), make([]big.Int, len(b.rows))
	for k, i := range b.rows {
		if err := ctx.Err(); err != nil {
			return nil, nil, err
		}
		divisor := divisors[k].Abs(&p.bound[i])
		for _, j := range b.cols {
			if divisor.BitLen() != 1 {
				divisor.GCD(nil, nil, divisor, p.magnitude(i, j))
			}
		}
		if divisor.Sign() == 0 {
			return nil, nil, lift.ErrSingular
		}
		bounds[k].Quo(&p.bound[i], divisor)
	}
	var entry big.Int
	system, err := lift.New(ctx, len(b.rows), func(i, j int) *big.Int {
		if divisors[i].BitLen() == 1 {
			return p.magnitude(b.rows[i], b.cols[j])
		}
		return entry.Quo(p.magnitude(b.rows[i], b.cols[j]), &divisors[i])
	})
	return system, bounds, err
}

// vertex gives every variable's value at a basis, times some positive number.
func (p program) vertex(ctx context.Context, b basis) ([]big.Int, error) {
	system, tight, err := p.equations(ctx, b)
	if err != nil {
		return nil, err
	}
	y, scale, err := system.Solve(ctx, p.signed(tight))
	if err != nil {
		return nil, err
	}
	n := len(p.gain)
	values := make([]big.Int, n+len(p.bound))
	for k, j := range b.cols {
		values[j].Set(&y[k])
	}
	y = p.signed(y)
	var term big.Int
	for i := range p.bound {
		if slices.Contains(b.rows, i) {
			continue
		}
		slack := values[n+i].Mul(&p.bound[i], scale)
		for k, j := range b.cols {
			slack.Sub(slack, term.Mul(p.magnitude(i, j), &y[k]))
		}
	}
	return values, nil
}

// movedToFit returns a game's program with the bounds for which the vertex at
// b is about values, but with every basic variable positive.
func (p program) movedToFit(b basis, values []big.Int) program {
	const keptBits = 128
	excess := 0
	for v := range values {
		excess = max(excess, values[v].BitLen()-keptBits)
	}
	positive := func(v int) *big.Int {
		value := new(big.Int).Rsh(&values[v], uint(excess))
		return value.Add(value.Abs(value), big.NewInt(1))
	}
	bound := make([]big.Int, len(p.bound))
	var term big.Int
	for i := range bound {
		if !slices.Contains(b.rows, i) {
			bound[i].Set(positive(len(p.gain) + i))
		}
	}
	for _, j := range b.cols {
		y := positive(j)
		for i := range bound {
			bound[i].Add(&bound[i], term.Mul(&p.a[i][j], y))
		}
	}
	p.bound = bound
	return p
}

// optimise pivots from a feasible basis to an optimal one, and returns it with
// the dual program's vertex there.
func (p program) optimise(ctx context.Context, b basis, maxPivots int) (basis, []big.Int, error) {
	m, n := len(p.bound), len(p.gain)
	for pivots, stalled := 0, false; ; pivots++ {
		prices, err := p.dual().vertex(ctx, b.dual())
		if err != nil || feasible(prices) {
			return b, prices, err
		}
		if pivots == maxPivots {
			return b, nil, errTooFar
		}
		// Each variable's price is its partner's value in the dual. After a
		// pivot that gained nothing, Bland's rule of the lowest number
		// prevents a cycle.
		entering, lowest := -1, new(big.Int)
		for v := 0; v < n+m && (entering < 0 || !stalled); v++ {
			if price := &prices[(v+m)%(n+m)]; price.Cmp(lowest) < 0 {
				entering, lowest = v, price
			}
		}
		values, err := p.vertex(ctx, b)
		if err != nil {
			return b, nil, err
		}
		rates, err := p.withBoundFromColumn(entering).vertex(ctx, b)
		if err != nil {
			return b, nil, err
		}
		leaving := firstToZero(values, rates)
		if leaving < 0 {
			return b, nil, errors.New("the linear program of a game cannot be unbounded")
		}
		stalled = values[leaving].Sign() == 0
		b = b.toggled(entering, n).toggled(leaving, n)
	}
}

// withBoundFromColumn gives the program whose vertex says how fast each basic
// variable falls as variable v rises.
func (p program) withBoundFromColumn(v int) program {
	p.bound = make([]big.Int, len(p.bound))
	if n := len(p.gain); v >= n {
		p.bound[v-n].SetInt64(1)
		return p
	}
	for i := range p.bound {
		p.bound[i].Set(p.magnitude(i, v))
	}
	p.bound = p.signed(p.bound)
	return p
}

// firstToZero gives the lowest variable with the least value ÷ rate.
func firstToZero(values, rates []big.Int) int {
	first := -1
	var left, right big.Int
	for v := range values {
		if rates[v].Sign() > 0 && (first < 0 || left.Mul(&values[v], &rates[first]).Cmp(right.Mul(&values[first], &rates[v])) < 0) {
			first = v
		}
	}
	return first
}

// toggled moves variable v into or out of the basis of a program with n columns.
func (b basis) toggled(v, n int) basis {
	toggle := func(set []int, member int) []int {
		set = slices.Clone(set)
		if at := slices.Index(set, member); at >= 0 {
			return slices.Delete(set, at, at+1)
		}
		return append(set, member)
	}
	if v < n {
		return basis{b.rows, toggle(b.cols, v)}
	}
	return basis{toggle(b.rows, v-n), b.cols}
}

func feasible(values []big.Int) bool {
	for v := range values {
		if values[v].Sign() < 0 {
			return false
		}
	}
	return true
}

func repeated(value *big.Int, n int) []big.Int {
	v := make([]big.Int, n)
	for i := range v {
		v[i].Set(value)
	}
	return v
}

func negated(v []big.Int) []big.Int {
	minus := make([]big.Int, len(v))
	for i := range v {
		minus[i].Neg(&v[i])
	}
	return minus
}
