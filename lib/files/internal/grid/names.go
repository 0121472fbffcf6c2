package grid

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"

	"github.com/gamebook/gamebook/lib/files/internal/sheet"
)

// Names numbers the names that it is given, whatever their case or spacing.
type Names struct {
	List  []string // as first written
	index map[string]int
}

// NamesOf numbers a list.
func NamesOf(list []string) *Names {
	n := new(Names)
	for _, name := range list {
		n.Add(name)
	}
	return n
}

// NameKey is [sheet.Key], without a full stop at the end or the second slash of a split card.
func NameKey(name string) string {
	key := strings.TrimRight(sheet.Key(name), ".。")
	return strings.ReplaceAll(strings.ReplaceAll(key, "///", "/"), "//", "/")
}

// Add returns the name's number, and whether it is new.
func (n *Names) Add(name string) (int, bool) {
	if i, known := n.Find(name); known {
		return i, false
	}
	if n.index == nil {
		n.index = map[string]int{}
	}
	n.index[NameKey(name)] = len(n.List)
	n.List = append(n.List, name)
	return len(n.List) - 1, true
}

// Find returns the name's number, and whether it has one.
func (n *Names) Find(name string) (int, bool) {
	i, ok := n.index[NameKey(name)]
	return i, ok
}

// Has reports whether the name has a number.
func (n *Names) Has(name string) bool {
	_, ok := n.Find(name)
	return ok
}

// Spelling returns a deck's name as it was first written.
func (n *Names) Spelling(name string) (string, error) {
	if d, ok := n.Find(name); ok {
		return n.List[d], nil
	}
	return "", fmt.Errorf("%s is not one of the decks; %s", sheet.Quote(name), Suggest(name, n.List))
}

// Suggest asks whether a near miss was meant, or else lists the names that there are.
func Suggest(name string, known []string) string {
	if other, ok := NearMiss(name, known); ok {
		return fmt.Sprintf("did you mean %s?", sheet.Quote(other))
	}
	return fmt.Sprintf("there are %s.", sheet.SomeOf(known))
}

// NearMiss finds the nearest known name of which this one is probably a slip or a
// part: "Brun" for "Burn", or "Storm" for "Ruby Storm", but not "Mono Red" for "Mono Blue".
func NearMiss(name string, known []string) (string, bool) {
	near := slices.DeleteFunc(slices.Clone(known), func(other string) bool {
		return !IsSlip(name, other) && !isPartOf(name, other) && !isPartOf(other, name)
	})
	if len(near) == 0 {
		return "", false
	}
	distance := func(other string) int { return levenshtein.ComputeDistance(shortKey(name), shortKey(other)) }
	return slices.MinFunc(near, func(a, b string) int { return distance(a) - distance(b) }), true
}

// exactParts are the parts of a name in which one character's difference means
// another deck: Chinese, Japanese or Korean, a number, and the A of "Deck A".
var exactParts = regexp.MustCompile(`[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}]|\d| \pL$`)

func differsExactly(a, b string) bool {
	parts := func(name string) string { return NameKey(strings.Join(exactParts.FindAllString(name, -1), "")) }
	return parts(a) != parts(b)
}

// IsSlip reports whether two names are at most two letters apart.
func IsSlip(a, b string) bool {
	const mostSlips = 2 // two letters that changed places count as two
	x, y := shortKey(a), shortKey(b)
	slips := min(mostSlips, max(utf8.RuneCountInString(x), utf8.RuneCountInString(y))/2)
	return levenshtein.ComputeDistance(x, y) <= slips && !differsExactly(a, b)
}

var (
	anyWord  = regexp.MustCompile(`\pL{2,}`)
	longWord = regexp.MustCompile(`[\p{Latin}\p{Cyrillic}\p{Greek}]{5,40}`)
)

// isPartOf takes a short name only as a word, so that "BR" is no part of "Homebrew".
func isPartOf(part, name string) bool {
	const shortest = 5 // bytes
	key := shortKey(part)
	if len(key) >= shortest {
		// "Deck 1" is no part of "Deck 12", but "Storm" is one of "Storm 2".
		isWhole := !exactParts.MatchString(part) || !differsExactly(part, name)
		return isWhole && strings.Contains(shortKey(name), key)
	}
	// "U/W" is a word, and so is the Red of "Mono-Red".
	words := slices.Concat(strings.Fields(name), anyWord.FindAllString(name, -1))
	return slices.ContainsFunc(words, func(word string) bool { return NameKey(word) == key })
}

// shortKey cuts a name short, since the distance between two takes quadratic time.
func shortKey(name string) string { return fmt.Sprintf("%.100s", NameKey(name)) }

// WarnOfLookalikes guards names that are defined by their use, where a slip makes
// a second name and no error. Two names look alike if they are equal once each
// loses at most one letter of a long word, as "Rest in Peace" and "Rest in Piece" do.
func (g *Grid) WarnOfLookalikes(names []string, what string) {
	var pairs []string
	owners := map[string]string{}
	for _, name := range names {
		lower := strings.ToLower(fmt.Sprintf("%.100s", name))
		forms := []string{lower}
		for _, word := range longWord.FindAllStringIndex(lower, -1) {
			for at, letter := range lower[word[0]:word[1]] {
				forms = append(forms, lower[:word[0]+at]+lower[word[0]+at+utf8.RuneLen(letter):])
			}
		}
		if at := slices.IndexFunc(forms, func(form string) bool { return owners[form] != "" }); at >= 0 {
			pairs = append(pairs, sheet.Quote(owners[forms[at]])+" and "+sheet.Quote(name))
		}
		for _, form := range forms {
			owners[form] = name
		}
	}
	g.WarnAny(pairs, "these were taken as different %s, though one may be a slip: %s", what)
}
