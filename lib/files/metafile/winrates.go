package metafile

import (
	"fmt"
	"math"
	"regexp"
	"strconv"

	"github.com/gamebook/gamebook/lib/files/internal/grid"
	"github.com/gamebook/gamebook/lib/files/internal/sheet"
	"github.com/gamebook/gamebook/lib/metagame/choose"
)

// findGames finds the column that says how many games my win rates come from: the one
// after those rates, or one whose heading says that it is mine. Another plain "games"
// counts only if the decks have no win rates of their own for it to count.
func (f *field) findGames() error {
	if !f.Has(grid.MyWin) {
		return nil
	}
	if chosen := f.options.chosen(); chosen[grid.Games] != "" {
		return f.Assign(grid.Shape{Optional: []grid.Role{grid.Games}, Chosen: chosen})
	}
	next, found := f.Columns[grid.MyWin]+1, f.Candidates(grid.MyGames, "")
	if found == nil && f.Candidates(grid.WinRate, "") == nil {
		found = f.Candidates(grid.Games, "")
	}
	if !f.IsUsed(next) && grid.Suits(f.Header.At(next).Text, grid.Games, grid.MyGames) {
		found = []int{next}
	}
	if len(found) == 1 {
		f.Columns[grid.Games] = found[0]
	}
	return nil
}

var matchWord = regexp.MustCompile(`(?i)match(es)?([^u]|$)|bo3|best.of.(3|three)|大局`)

func (f *field) readWinRates() error {
	rates, err := f.WinRates(f.Cells(grid.MyWin))
	if err != nil {
		return err
	}
	f.WarnOfUnreadCounts()
	heading := sheet.Quote(f.Heading(grid.MyWin))
	ofMatches := matchWord.MatchString(f.Heading(grid.MyWin))
	var blank, doubtful []string
	for d, row := range f.Data {
		rate, deck := rates[d].Counted(f.Cell(row, grid.Games)), &f.decks[d]
		switch {
		case rate.Value == nil:
			deck.Base, blank = defaultWin, append(blank, deck.Name)
		case ofMatches && f.options.BestOf == 3:
			deck.Base = gameRate(rate.Float())
		default:
			deck.Base = rate.Float()
		}
		if rate.Value != nil && rate.Games > 0 && rate.Games < choose.FewGames {
			doubtful = append(doubtful, fmt.Sprintf("%s (%d)", deck.Name, rate.Games))
		}
	}
	switch own := f.Candidates(grid.WinRate, ""); {
	case !f.Has(grid.MyWin) && own != nil:
		f.Notef("your win rate is taken as 50%% against every deck. A column such as %s is usually each deck's own; "+
			"if it is yours, choose it with %s",
			sheet.Quote(f.Header[own[0]].Text), f.AdviseColumn(grid.MyWin, strconv.Itoa(own[0]+1)))
	case !f.Has(grid.MyWin):
		f.Notef("there is no my_win column, so your win rate is taken as 50%% against every deck")
	default:
		f.NoteAny(blank, "your win rate is taken as 50%% against %s")
	}
	if ofMatches && f.options.BestOf == 3 {
		f.Notef("%s is of matches, so each rate was turned into the game win rate that gives it in a best of three", heading)
	} else if ofMatches {
		f.Warnf("%s is of matches, and was read as the rate for one game, which is right only for a best of one", heading)
	}
	f.WarnAny(doubtful, "your win rate comes from fewer than %d games, and may be far off, against %s", choose.FewGames)
	return nil
}

// gameRate returns the p for which a best of three is won with the given
// chance: the root of 3p² − 2p³ = match that lies from 0 to 1.
func gameRate(match float64) float64 {
	if match == 0 || match == 1 {
		return match
	}
	return 0.5 + math.Sin(math.Asin(2*match-1)/3)
}
