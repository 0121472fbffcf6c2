package cell

import (
	"fmt"
	"go/token"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"github.com/gamebook/gamebook/internal/lex"
)

// lookAlike is a character that an input method or a word processor writes in
// place of one of Go's.
type lookAlike struct {
	name  string
	meant string // empty if it should not be there at all
}

// lookAlikes leaves out what Unicode itself classes: see lookAlikeOf.
var lookAlikes = map[rune]lookAlike{
	'“': {"a curly quote", `"`}, '”': {"a curly quote", `"`}, '„': {"a low quote", `"`}, '″': {"a double prime", `"`},
	'‘': {"a curly quote", "'"}, '’': {"a curly quote", "'"}, '‚': {"a low quote", "'"}, '′': {"a prime", "'"},
	'«': {"an angle quote", `"`}, '»': {"an angle quote", `"`}, '´': {"an accent", "'"},
	'「': {"a corner bracket", `"`}, '」': {"a corner bracket", `"`}, '『': {"a corner bracket", `"`}, '』': {"a corner bracket", `"`},
	'【': {"a full-width bracket", "["}, '】': {"a full-width bracket", "]"},
	'〔': {"a full-width bracket", "["}, '〕': {"a full-width bracket", "]"},
	'《': {"an angle bracket", "<"}, '》': {"an angle bracket", ">"}, '〈': {"an angle bracket", "<"}, '〉': {"an angle bracket", ">"},
	'。': {"an ideographic full stop", "."}, '｡': {"an ideographic full stop", "."}, '、': {"an ideographic comma", ","},
	'·': {"a middle dot", "*"}, '×': {"a multiplication sign", "*"}, '∗': {"an asterisk operator", "*"}, '÷': {"a division sign", "/"},
	'−': {"a minus sign", "-"}, '‐': {"a hyphen", "-"}, '‑': {"a hyphen", "-"}, '–': {"an en dash", "-"}, '—': {"an em dash", "-"},
	'≤': {"a mathematical sign", "<="}, '≥': {"a mathematical sign", ">="}, '≠': {"a mathematical sign", "!="},
	'≔': {"a mathematical sign", ":="}, '←': {"an arrow", "<-"}, '…': {"an ellipsis", "..."},
	'\u037E': {"a Greek question mark", ";"}, '\u3000': {"an ideographic space", " "}, '\u00A0': {"a no-break space", " "},
}

// Each letter of foreignLetters is drawn like the one at its place in latinLetters.
const (
	foreignLetters = "аеорсухіАВЕКМНОРСТХοΑΒΕΗΙΚΜΝΟΡΤΧΖ" // Cyrillic, then Greek
	latinLetters   = "aeopcyxiABEKMHOPCTXoABEHIKMNOPTXZ"
)

func lookAlikeOf(r rune) (lookAlike, bool) {
	if known, ok := lookAlikes[r]; ok {
		return known, true
	}
	if narrow := width.Narrow.String(string(r)); r >= utf8.RuneSelf && len(narrow) == 1 {
		return lookAlike{"a full-width character", narrow}, true
	}
	if before, _, ok := strings.Cut(foreignLetters, string(r)); ok {
		return lookAlike{"a Cyrillic or Greek letter", string(latinLetters[utf8.RuneCountInString(before)])}, true
	}
	if r >= utf8.RuneSelf && unicode.IsSpace(r) {
		return lookAlike{"a special space", " "}, true
	}
	if unicode.Is(unicode.Cf, r) {
		return lookAlike{"an invisible character", ""}, true
	}
	return lookAlike{}, false
}

// advice names r and says what to write instead.
func (l lookAlike) advice(r rune) string {
	switch l.meant {
	case "":
		return fmt.Sprintf("%U is %s: delete it", r, l.name)
	case " ":
		return fmt.Sprintf("%U is %s: write an ordinary space instead", r, l.name)
	}
	return fmt.Sprintf("%c (%U) is %s: write %s instead", r, r, l.name, l.meant)
}

// LookAlikeIn describes the first character of a name that only looks like an
// ASCII one. It returns "" if there is none, or if the name is in another script.
func LookAlikeIn(name string) (advice string) {
	for _, r := range name {
		if r < utf8.RuneSelf {
			continue
		}
		l, ok := lookAlikeOf(r)
		if !ok {
			return ""
		}
		if advice == "" {
			advice = l.advice(r)
		}
	}
	return advice
}

// lookAlikeProblems reports each look-alike in the code, where it first appears.
// Any other syntax error is likely to come of these.
func lookAlikeProblems(source *Source, l lex.Result) (problems Problems) {
	const most = 5
	seen := map[rune]bool{}
	report := func(offset int, r rune, like lookAlike) {
		if !seen[r] && len(problems) < most {
			problems = append(problems, Problem{source.AtOffset(offset), "syntax error: " + like.advice(r)})
		}
		seen[r] = true
	}
	inQuotes := false // of the wrong kind; what is between them is text, and may stay
	for _, lx := range l.Words {
		switch lx.Token {
		case token.SEMICOLON:
			inQuotes = false
		case token.ILLEGAL:
			r, _ := utf8.DecodeRuneInString(lx.Text)
			like, ok := lookAlikeOf(r)
			isQuote := like.meant == `"` || like.meant == "'" || like.meant == "`"
			if ok && (isQuote || !inQuotes) {
				report(lx.Offset, r, like)
			}
			inQuotes = inQuotes != isQuote
		case token.STRING, token.CHAR:
			if i, r, ok := wrongClosingQuote(lx.Text); ok && !inQuotes {
				like, _ := lookAlikeOf(r)
				report(lx.Offset+i, r, like)
			}
		}
	}
	return problems
}

// wrongClosingQuote finds what was meant to close a literal that is left open.
func wrongClosingQuote(literal string) (index int, r rune, found bool) {
	quote := literal[:1]
	if strings.HasSuffix(literal[1:], quote) {
		return 0, 0, false
	}
	index = strings.LastIndexFunc(literal, func(r rune) bool {
		like, _ := lookAlikeOf(r)
		return like.meant == quote
	})
	if index < 0 {
		return 0, 0, false
	}
	r, _ = utf8.DecodeRuneInString(literal[index:])
	return index, r, true
}
