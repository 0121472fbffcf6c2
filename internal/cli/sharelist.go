package cli

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/width"
)

// A shareList is the value of --shares.
type shareList struct {
	names   []string // "deck 1" and so on where none was given
	shares  []float64
	percent bool // every share had a % sign
}

var (
	shareSeparator = regexp.MustCompile(`[,;、，；]`)
	ratioSeparator = regexp.MustCompile(`[:：]`)
	shareName      = regexp.MustCompile(`(?s)^(.*)[=＝](.*)$`)
	decimalComma   = regexp.MustCompile(`\d,\d`)
	decimalNumber  = regexp.MustCompile(`^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$`)
)

// parseShareList reads lists such as "70,30", "2:1" and "Burn=40%, Tron=15%".
func parseShareList(text string) (shareList, error) {
	if decimalComma.MatchString(text) && strings.ContainsAny(text, ";；") {
		return shareList{}, fmt.Errorf("%q mixes commas and semicolons: write decimals with a point, as in 70.5,29.5", text)
	}
	items := shareSeparator.Split(text, -1)
	if len(items) == 1 && !shareName.MatchString(text) {
		items = ratioSeparator.Split(text, -1)
	}
	var (
		list          shareList
		percent, bare string // an example of each
	)
	for i, item := range items {
		name := fmt.Sprintf("deck %d", i+1)
		if match := shareName.FindStringSubmatch(item); match != nil {
			if name, item = strings.TrimSpace(match[1]), match[2]; name == "" {
				return shareList{}, fmt.Errorf("share %d has no name before its =", i+1)
			}
		}
		if slices.ContainsFunc(list.names, func(other string) bool { return strings.EqualFold(name, other) }) {
			return shareList{}, fmt.Errorf("%q is named twice: add its shares together", name)
		}
		item = strings.TrimSpace(item)
		share, isPercent, err := parseShare(item)
		if err != nil {
			return shareList{}, fmt.Errorf("share %d, %q, %w", i+1, item, err)
		}
		if isPercent {
			percent = item
		} else if share != 0 {
			bare = item
		}
		list.names, list.shares = append(list.names, name), append(list.shares, share)
	}
	if percent != "" && bare != "" {
		return shareList{}, fmt.Errorf("%s has a %% sign and %s has none, so their scales are unclear: write every share the same way", percent, bare)
	}
	list.percent = percent != ""
	return list, nil
}

// parseShare reads a number with an optional % sign, in ordinary or full-width
// characters. Its errors read as the end of a sentence about the text.
func parseShare(text string) (share float64, percent bool, err error) {
	text, percent = strings.CutSuffix(strings.TrimSpace(width.Narrow.String(text)), "%")
	text = strings.TrimSpace(text)
	share, err = strconv.ParseFloat(text, 64)
	mantissa, _, _ := strings.Cut(strings.ToLower(text), "e")
	switch {
	case text == "":
		err = errors.New("is empty")
	case !decimalNumber.MatchString(text):
		err = errors.New("is not a number such as 70, 70% or 0.7")
	case err != nil, share == 0 && strings.ContainsAny(mantissa, "123456789"):
		err = errors.New("is too large or too small")
	case share < 0:
		err = errors.New("is negative")
	}
	return math.Abs(share), percent, err // Abs, or −0 would get through
}

// note says so if the shares look like parts of a whole field but are not.
// Whole numbers without a % sign may be counts, which have no proper sum.
func (l shareList) note() string {
	total, counts := 0.0, !l.percent
	for _, share := range l.shares {
		total, counts = total+share, counts && share == math.Trunc(share)
	}
	if counts || math.Abs(total-100) <= 0.5 || !l.percent && math.Abs(total-1) <= 0.005 {
		return ""
	}
	return fmt.Sprintf("the shares sum to %.6g and were scaled to 100%%: chances are for games against these decks", total)
}
