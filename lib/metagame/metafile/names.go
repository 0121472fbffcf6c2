package metafile

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"

	"github.com/gamebook/gamebook/lib/sheet"
)

// names numbers the names that it is given, whatever their case or spacing.
type names struct {
	list  []string // as first written
	index map[string]int
}

// nameKey also passes over a full stop at the end.
func nameKey(name string) string { return strings.TrimRight(sheet.Key(name), ".。") }

// add returns the name's number, and whether it is new.
func (n *names) add(name string) (int, bool) {
	if i, known := n.find(name); known {
		return i, false
	}
	if n.index == nil {
		n.index = map[string]int{}
	}
	n.index[nameKey(name)] = len(n.list)
	n.list = append(n.list, name)
	return len(n.list) - 1, true
}

func (n *names) find(name string) (int, bool) {
	i, ok := n.index[nameKey(name)]
	return i, ok
}

var longWord = regexp.MustCompile(`\pL{5,40}`)

// lookalikes returns the pairs of names that become equal when each loses at
// most one letter of a long word, as "Rest in Peace" and "Rest in Piece" do.
func (n *names) lookalikes() (pairs []string) {
	owners := map[string]int{}
	for i, name := range n.list {
		name = strings.ToLower(fmt.Sprintf("%.100s", name))
		forms := []string{name}
		for _, word := range longWord.FindAllStringIndex(name, -1) {
			for at, letter := range name[word[0]:word[1]] {
				forms = append(forms, name[:word[0]+at]+name[word[0]+at+utf8.RuneLen(letter):])
			}
		}
		if at := slices.IndexFunc(forms, func(form string) bool { return owners[form] > 0 }); at >= 0 {
			pairs = append(pairs, quote(n.list[owners[forms[at]]-1])+" and "+quote(n.list[i]))
		}
		for _, form := range forms {
			owners[form] = i + 1
		}
	}
	return pairs
}

// warnOfLookalikes guards names that are defined by their use, where a slip makes a second name and no error.
func (g *grid) warnOfLookalikes(n *names, what string) {
	if pairs := n.lookalikes(); len(pairs) > 0 {
		g.warnf("these were taken as different %s, though one may be a slip: %s", what, someOf(pairs))
	}
}

// suggest asks whether the nearest of some candidates was meant.
func suggest(name string, candidates []string) string {
	short := func(s string) string { return fmt.Sprintf("%.100s", sheet.Key(s)) } // distance is quadratic
	key, nearest, least := short(name), "", 2.0
	for _, candidate := range candidates {
		other := short(candidate)
		longer := max(utf8.RuneCountInString(key), utf8.RuneCountInString(other), 1)
		distance := float64(levenshtein.ComputeDistance(key, other)) / float64(longer)
		if strings.Contains(other, key) || strings.Contains(key, other) { // "Storm" for "Ruby Storm"
			distance /= 3
		}
		if distance < least {
			nearest, least = candidate, distance
		}
	}
	if least > 0.5 {
		return fmt.Sprintf("the nearest name is %s.", quote(nearest))
	}
	return fmt.Sprintf("did you mean %s?", quote(nearest))
}
