package gamefile

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gamebook/gamebook/lib/matrix"
)

// describe gives "rows | columns | payoffs | notes", or the error.
func describe(text string, names Names) string {
	file, err := ReadFile("-", Options{Names: names, Stdin: strings.NewReader(text)})
	if err != nil {
		return strings.Replace(err.Error(), "standard input", "f", 1)
	}
	var payoffs []string
	rows, cols := file.Game.Dims()
	for k := range rows * cols {
		payoffs = append(payoffs, file.Game.At(k/cols, k%cols).RatString())
	}
	return fmt.Sprintf("%s | %s | %s | %d notes", strings.Join(file.Game.Names(matrix.Row), " "),
		strings.Join(file.Game.Names(matrix.Col), " "), strings.Join(payoffs, " "), len(file.Notes))
}

func TestLayouts(t *testing.T) {
	const bare, named = "R1 R2 | C1 C2 | 5 6 7 8 | ", "T B | L R | 5 6 7 8 | "
	for text, want := range map[string]string{
		"5,6\n7,8":                   bare + "0 notes",
		"My game\n5,6\n\n7,8":        bare + "1 notes",
		"My game, again\n\n5;6\n7;8": bare + "1 notes",
		"My game\n,,\n,5,6\n,7,8":    bare + "1 notes",
		"5,6\n7,8\n\nSource: me":     bare + "1 notes",
		"(5,1);(6,0)\n(7,-1);(8,-2)": bare + "0 notes",
		"5,-5\t6, -6\n7,-7\t8,-8":    bare + "0 notes",
		"L,R\n5,6\n7,8":              "R1 R2 | L R | 5 6 7 8 | 0 notes",
		"T,5,6\nB,7,8":               "T B | C1 C2 | 5 6 7 8 | 0 notes",
		"Title\nT,5,6\nB,7,8":        "T B | C1 C2 | 5 6 7 8 | 1 notes",

		",L,R\nT,5,6\nB,7,8":                              named + "0 notes",
		"me,L,R\nT,5,6\nB,7,8":                            named + "0 notes",
		"L,R\nT,5,6\nB,7,8":                               named + "1 notes",
		"   L  R\nT  5  6\nB  7  8":                       named + "1 notes",
		"Title\n\n,,L,R\n,T,5,6\n,B,7,8":                  named + "1 notes",
		",You,\n,L,R\nT,5,6\nB,7,8":                       named + "1 notes",
		"By,someone\nRows,2\n\n,L,R\nT,5,6\nB,7,8":        named + "1 notes",
		"My game,again\n\n,,L,R\n,T,5,6\n,B,7,8":          named + "1 notes",
		"Title,2026\n,L,R\nT,5,6\nB,7,8":                  named + "1 notes",
		",L,R,Row min\nT,5,6,5\nB,7,8,7\nColumn max,7,8,": named + "2 notes",
		",1,2\nT,5,6\nB,7,8":                              "T B | 1 2 | 5 6 7 8 | 0 notes",
		"me\\you,L,R\n9,5,6\n4,7,8":                       "9 4 | L R | 5 6 7 8 | 0 notes",
		",fold,2\nfold,5,6\n2,7,8":                        "fold 2 | fold 2 | 5 6 7 8 | 0 notes",
		"5":                                               "R1 | C1 | 5 | 0 notes",
		"T,5,6":                                           "T | C1 C2 | 5 6 | 0 notes",
		"L\n5\n7":                                         "R1 R2 | L | 5 7 | 0 notes",
		"0,5;1,5\n2,5;3,5":                                "R1 R2 | C1 C2 | 1/2 3/2 5/2 7/2 | 1 notes",
		"50%,60\n0,0.1":                                   "R1 R2 | C1 C2 | 1/2 60 0 1/10 | 1 notes",
		"\ufeffNFG 1 R \"\" {\"\" \"\"} {1 2}\r5 -5 6 -6": "1 | 1 2 | 5 6 | 0 notes",
	} {
		if got := describe(text, GuessNames); got != want {
			t.Errorf("%q reads as %s, want %s", text, got, want)
		}
	}
}

// A game whose players have the same choices is not for that a table of matchups.
func TestMatchupsAndTheirLookalikes(t *testing.T) {
	const matchups = "A B | A B | 1/2 3/5 2/5 1/2 | "
	for text, want := range map[string]string{
		",A,B\nA,50%,60%\nB,40%,50%":                                            matchups + "0 notes",
		",A,B\nA,0,60%\nB,40%,0":                                                matchups + "2 notes",
		",Games,A,B\nA,9,50%,60%\nB,9,40%,50%":                                  matchups + "2 notes",
		",A,B\nA,50,60\nB,40,50":                                                "A B | A B | 50 60 40 50 | 0 notes",
		",A,B\nA,50%,55%\nB,40%,50%":                                            "A B | A B | 1/2 11/20 2/5 1/2 | 1 notes",
		",A,B,C\nA,50%,60%,10%\nB,40%,50%,20%":                                  "may or may not be opponents: C",
		",A,B\nA,0,95%\nB,93%,0":                                                "A B | A B | 0 19/20 93/100 0 | 0 notes",
		",A,B\nA,0,60\nB,40,0":                                                  "A B | A B | 0 60 40 0 | 0 notes",
		",A,B\nA,0,1\nB,-1,0":                                                   "A B | A B | 0 1 -1 0 | 0 notes",
		",A,B,C\nA,0,0,1\nB,1,0,0\nC,0,1,0":                                     "A B C | A B C | 0 0 1 1 0 0 0 1 0 | 0 notes",
		",A,B\nA,58%,\nB,93%,70%":                                               "a payoff is missing",
		",Share,A,B,C\nA,9%,50%,60%,10%\nB,9%,40%,50%,20%":                      "may or may not be opponents: C",
		",Share,A,B,Cee\nA,9%,50%,60%,10%\nB,9%,40%,50%,20%\nCe,9%,90%,80%,50%": "may or may not be opponents: Share",
		",A,B\nA,,6o%\nB,40%,":                                                  `row 2, column 3: "6o%" is not a number`,
		",A,B\nA,0,-5%\nB,5%,0":                                                 "A B | A B | 0 -1/20 1/20 0 | 0 notes",
		",A,B\nA,0,150%\nB,5%,0":                                                "A B | A B | 0 3/2 1/20 0 | 0 notes",
		",L,R\nT,1,2\nB,3,4\n\n,X,Y\nU,1,2\nD,3,4":                              "row 5, column 2: this row holds no payoff, and seems to start a second table",
	} {
		if got := describe(text, GuessNames); !strings.Contains(got, want) {
			t.Errorf("%q reads as %s, want %s", text, got, want)
		}
	}
	if got, want := describe(",A,B\nA,0,60%\nB,40%,0", BothNames), "A B | A B | 0 3/5 2/5 0 | 0 notes"; got != want {
		t.Errorf("with the names stated: got %s, want %s", got, want)
	}
}

func TestNamesCanBeStated(t *testing.T) {
	for names, want := range map[Names]string{
		NoNames: "R1 R2 | C1 C2 | 5 6 7 8", RowNames: "5 7 | C1 | 6 8", ColNames: "R1 | 5 6 | 7 8", BothNames: "7 | 6 | 8",
	} {
		if got := describe("5,6\n7,8", names); got != want+" | 0 notes" {
			t.Errorf("Names(%d) reads %s, want %s", names, got, want)
		}
	}
}

// Damage to any one payoff must be an error at its place, never a smaller game.
func TestEveryDamagedPayoffIsFound(t *testing.T) {
	for _, clean := range []string{"3,-2\n-1,0", "3,-2,2\n-1,0,4\n-4,-3,1", "L,R\n3,-2\n-1,0", "T,3,-2\nB,-1,0", "Title\n,L,R\nT,3,-2\nB,-1,0"} {
		lines := strings.Split(clean, "\n")
		for i, line := range lines {
			for j, cell := range strings.Split(line, ",") {
				if !strings.ContainsAny(cell, "01234") {
					continue
				}
				for _, damage := range []string{"", "abc", "3x", "NaN", "n/a", "#DIV/0!", "1/0", "3-Jan", "1e999"} {
					cells := strings.Split(line, ",")
					cells[j] = damage
					lines[i] = strings.Join(cells, ",")
					text := strings.Join(lines, "\n")
					if got := describe(text, GuessNames); !strings.HasPrefix(got, fmt.Sprintf("f: row %d, column %d: ", i+1, j+1)) || strings.HasSuffix(got, "notes") {
						t.Errorf("%q gives %s", text, got)
					}
				}
				lines[i] = line
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]string{
		"1,2,3\n4,5\n6,7,8":        "row 2, column 3: a payoff is missing",
		"1,2\n4,5,9\n6,7":          `row 2, column 3: "9" stands past the end`,
		",L,R\nT,5\nB,7":           "row 2, column 3: a payoff is missing",
		",L,M\nT,5,6,7\nB,7,8,9":   "row 1, column 4: this column has payoffs but no name",
		",L,R\nT\nB,7,8":           "row 2, column 2: a payoff is missing",
		",L,R\nT,5,6\nB":           "row 3, column 2: a payoff is missing",
		",L,R\nT,x,y\nB,7,8":       `row 2, column 2: "x" is not a number`,
		",,L,R\nMe,T,5,6\n,B,7,8":  `row 2, column 2: "T" is not a number`,
		",L,R":                     "No cell holds a payoff",
		"(3,3);(0,5)\n(5,0);(1,1)": "not constant-sum: the payoffs sum to 6 at (R1, C1), but to 5 at (R2, C1)",
		",0,1\n0,5,6\n1,7,8":       "row 1, column 1: the corner holds no payoff",
		"me,L,R\nT,5,6\n8,7,8":     "if they are all names, say so with",
		"T,1,2\nB,3,4\n\n,X,Y,Z\nU,1,2,3\nM,1,2,3\nD,3,4,5": "row 1, column 4: a payoff is missing",
		"EFG 2 R":                       ".efg",
		strings.Repeat("1,2\n", 1001):   "limit of 1000",
		"(3,-3);(0,0)\n(5,-5);(1,oops)": "row 2, column 2",
	} {
		if got := describe(text, GuessNames); !strings.Contains(got, want) {
			t.Errorf("%.40q gives %s, want %s", text, got, want)
		}
	}
}

// The layout rules index by what they find, so try them on every small shape.
func TestNoShapePanics(t *testing.T) {
	pieces := []string{",", "\n", "1,", "a,", "total,"}
	var grow func(text string, more int)
	grow = func(text string, more int) {
		for names := range BothNames + 1 {
			if got := describe(text, names); !strings.HasPrefix(got, "f") && !strings.HasSuffix(got, "notes") {
				t.Fatalf("%q gives %s", text, got)
			}
		}
		for _, piece := range pieces[:min(more, 1)*len(pieces)] {
			grow(text+piece, more-1)
		}
	}
	grow("", 4)
}

func FuzzRead(f *testing.F) {
	f.Add("Title\n\n,L,R,total\nT,5,6\nB,7,8\nsum,1,2\n\nend", uint8(0))
	f.Add("(5,1);(6,0)\n(7,-1);(8,-2)", uint8(4))
	f.Add("a,2\n\nL,R\nT,1/2,3%", uint8(2))
	f.Add(",Share,A,B\nA,9%,0,60% (3-2)\nB,9%,40%,\n", uint8(0))
	f.Fuzz(func(t *testing.T, text string, names uint8) {
		file, err := ReadFile("-", Options{Names: Names(names % 5), Stdin: strings.NewReader(text)})
		if err != nil {
			if !strings.Contains(err.Error(), "standard input") {
				t.Errorf("%q does not name the file", err)
			}
			return
		}
		if _, err := matrix.Solve(t.Context(), file.Game); err != nil {
			t.Error(err)
		}
	})
}
