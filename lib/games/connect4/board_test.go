package connect4_test

import (
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/gamebook/gamebook/lib/games/connect4"
	"github.com/gamebook/gamebook/lib/search"
)

// grid is the game with no bit tricks, to check the real one against.
type grid struct {
	cells  [7][6]rune
	height [7]int
	stones int
}

func (g grid) Moves() (moves []int) {
	if g.Score() != 0 {
		return nil
	}
	for column, height := range g.height {
		if height < 6 {
			moves = append(moves, column+1)
		}
	}
	return moves
}

func (g grid) Play(column int) grid {
	g.cells[column-1][g.height[column-1]] = rune("XO"[g.stones%2])
	g.height[column-1]++
	g.stones++
	return g
}

func (g grid) MaxToMove() bool { return g.stones%2 == 0 }

func (g grid) Score() int {
	for x := range 7 {
		for y := range g.height[x] {
			for _, step := range [][2]int{{0, 1}, {1, 0}, {1, 1}, {1, -1}} {
				n := 1
				for i, j := x+step[0], y+step[1]; i < 7 && j >= 0 && j < 6 && g.cells[i][j] == g.cells[x][y]; i, j = i+step[0], j+step[1] {
					n++
				}
				if n >= 4 && g.cells[x][y] == 'X' {
					return 22 - (g.stones+1)/2
				}
				if n >= 4 {
					return g.stones/2 - 22
				}
			}
		}
	}
	return 0
}

// randomGame plays up to n moves. It ends the game only when every move does.
func randomGame(random *rand.Rand, n int) (moves string, g grid) {
	for len(moves) < n && len(g.Moves()) > 0 {
		legal := g.Moves()
		random.Shuffle(len(legal), func(i, j int) { legal[i], legal[j] = legal[j], legal[i] })
		for len(legal) > 1 && g.Play(legal[0]).Score() != 0 {
			legal = legal[1:]
		}
		moves, g = moves+strconv.Itoa(legal[0]), g.Play(legal[0])
	}
	return moves, g
}

func TestRulesMatchPlainGrid(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for i := range 1000 {
		moves, g := randomGame(random, i%43)
		before := parse(t, moves)
		if got, want := len(before.Moves()), len(g.Moves()); got != want {
			t.Fatalf("%s: %d moves, want %d", moves, got, want)
		}
		for _, column := range g.Moves() {
			b, next := before.Play(column), g.Play(column)
			if b.Score() != next.Score() || b.Over() != (len(next.Moves()) == 0) || b.MaxToMove() != next.MaxToMove() {
				t.Fatalf("%s%d: score %d, want %d\n%v", moves, column, b.Score(), next.Score(), b)
			}
			if row := next.height[column-1]; b.At(column, row) != next.cells[column-1][row-1] || b.At(column, row+1) != '.' {
				t.Fatalf("%s%d: the stone is misplaced\n%v", moves, column, b)
			}
		}
	}
}

// The counts are sequence A212693 of the OEIS.
func TestPositionsByStoneCount(t *testing.T) {
	level := map[connect4.Board]bool{{}: true}
	for stones, want := range []int{1, 7, 49, 238, 1120, 4263, 16422, 54859, 184275} {
		if len(level) != want {
			t.Fatalf("%d positions with %d stones, want %d", len(level), stones, want)
		}
		if stones == 8 {
			break
		}
		next := map[connect4.Board]bool{}
		for b := range level {
			for _, column := range b.Moves() {
				next[b.Play(column)] = true
			}
		}
		level = next
	}
}

func TestIllegalMoves(t *testing.T) {
	for moves, want := range map[string]string{
		"40":       `move 2 is '0'`,
		"8":        `move 1 is '8'`,
		"4455 11":  `move 5 is ' '`,
		"4４":       `move 2 is '４'`,
		"4444444":  "move 7 is in column 4, which is full",
		"12121213": "the game ended at move 7",
	} {
		if _, err := connect4.Score(t.Context(), moves); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Score(%q): %v, want %q", moves, err, want)
		}
	}
	for moves, column := range map[string]int{"": 0, "4": 8, "1": -70, "444444": 4, "1212121": 3} {
		if b := parse(t, moves); b.Play(column) != b {
			t.Errorf("playing %d after %q changed the board", column, moves)
		}
	}
}

func TestEvaluate(t *testing.T) {
	for moves, want := range map[string]int{"": 0, "1": 3, "4": 7, "44": 7 - 10, "444": 7 - 10 + 13, "1212121": 1800, "12121232": -1800} {
		if got := connect4.Evaluate(parse(t, moves)); got != want {
			t.Errorf("Evaluate(%q) = %d, want %d", moves, got, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("12121213")
	f.Add(" 444444\n")
	f.Fuzz(func(t *testing.T, moves string) {
		var columns []int
		for _, r := range strings.TrimSpace(moves) {
			columns = append(columns, int(r-'0'))
		}
		want, wantErr := search.After(grid{}, columns...)
		if got, err := connect4.Parse(moves); got.Score() != want.Score() || (err == nil) != (wantErr == nil) {
			t.Errorf("Parse(%q) scores %d, %v; want %d, %v", moves, got.Score(), err, want.Score(), wantErr)
		}
	})
}
