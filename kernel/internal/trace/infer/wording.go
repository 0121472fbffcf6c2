package infer

import (
	"cmp"
	"go/token"
	"math"
	"slices"
	"strings"

	"github.com/gamebook/gamebook/kernel/internal/trace/history"
)

// maxExprTerms bounds the search for an expression, and maxExpr the text. One that is
// longer, or has a gap in it, is left out, and a caption lists the cells instead.
const (
	maxExprTerms = 400
	maxExpr      = 100
	gap          = "…"
)

// wording writes out the expression that won.
type wording struct {
	*analysis
	write   *write // whose value it is, if any
	byValue bool
	budget  int
}

// phrase is a piece of an expression, and how tightly its outermost operator binds.
type phrase struct {
	text       string
	precedence int
}

var precedences = func() map[string]int {
	bySymbol := map[string]int{}
	for operator := token.ADD; operator <= token.GEQ; operator++ {
		bySymbol[operator.String()] = operator.Precedence()
	}
	return bySymbol
}()

func (s *analysis) expression(t *term, of *write, byValue bool) string {
	w := &wording{analysis: s, write: of, byValue: byValue, budget: maxExprTerms}
	text := w.phrase(t).text
	if len(text) > maxExpr || strings.Contains(text, gap) {
		return ""
	}
	return text
}

func atom(text string) phrase { return phrase{text, token.HighestPrec} }

func (w *wording) valueOf(t *term) phrase { return atom(cmp.Or(w.spell(t.Value), gap)) }

func (w *wording) phrase(t *term) phrase {
	w.budget--
	if t == nil || w.budget < 0 {
		return atom(gap)
	}
	if x := w.refOf(t); x != nil {
		switch {
		case w.byValue || w.isBlank(x, w.write):
			return w.valueOf(t)
		case x.call != nil:
			called := w.record.Calls[w.callNumber[x.call]]
			return atom(called.Func + "(" + called.Args + ")" + x.part)
		}
		name := w.tableOf[x.cell].nameOf(cmp.Or(t.Cell, x.cell), t.Symbol) // t may be a field of the cell
		if x.isOldAt(w.write) {
			name = "old " + name
		}
		return atom(name)
	}
	switch t.Kind {
	case history.Operator:
		return w.operation(t)
	case history.Applied:
		if t.Symbol != "len" || len(w.originOf(t).from) > 0 {
			return atom(t.Symbol + "(" + w.list(t.Operands) + ")")
		}
	case history.List:
		if strings.HasPrefix(t.Value.Text, "(") { // several results
			return atom("(" + w.list(t.Operands) + ")")
		}
		if isVariable := t.Symbol != ""; !isVariable || !w.byValue && len(w.originOf(t).from) > 0 {
			return atom("{" + w.list(t.Operands) + "}")
		}
	case history.Written, history.Chosen, history.Guarded:
		return w.phrase(t.Operands[0])
	case history.Loaded, history.Unwritten, history.Called:
		// A variable or helper is opened only if there is a cell or a call in it.
		if o := w.originOf(t.Operands[0]); len(o.from) > 0 && (!o.tested || t.Winner().Kind == history.Operator) {
			if inner := t.Operands[0].Winner().Value.Text; inner != "" && t.Value.Text != "" && inner != t.Value.Text {
				return atom(gap) // it is a field of that value, or has been appended to
			}
			return w.phrase(t.Operands[0])
		}
	}
	return w.valueOf(t)
}

func (w *wording) list(terms []*term) string {
	texts := make([]string, len(terms))
	for i, t := range terms {
		texts[i] = w.phrase(t).text
	}
	return strings.Join(texts, ", ")
}

func (w *wording) operation(t *term) phrase {
	first := w.phrase(t.Operands[0])
	if len(t.Operands) == 1 {
		return phrase{t.Symbol + first.after(token.HighestPrec), token.UnaryPrec}
	}
	second, precedence := w.phrase(t.Operands[1]), precedences[t.Symbol]
	isNamed := func(source *ref) bool { return !w.isBlank(source, w.write) }
	isLogic := t.Symbol == "&&" || t.Symbol == "||"
	x, y := t.Operands[0].Value, t.Operands[1].Value
	switch {
	case t.Symbol == "+" && first.text == "0" && !slices.ContainsFunc(w.originOf(t.Operands[0]).from, isNamed):
		return second // the start of a sum
	case t.Symbol == "%" && x.Text != "" && y.Long != nil && math.Abs(x.Number) < y.Number:
		return first // a % 1000000007 that changes nothing
	case isLogic && w.originOf(t.Operands[0]).isEmpty():
		return second
	case isLogic && w.originOf(t.Operands[1]).isEmpty():
		return first
	case slices.Contains([]string{"&", "|", "^", "&^", "<<", ">>"}, t.Symbol): // few know how tightly these bind
		return phrase{first.atLeast(token.UnaryPrec) + " " + t.Symbol + " " + second.atLeast(token.UnaryPrec), token.LowestPrec}
	}
	right := second.after(precedence + 1)
	if t.Symbol == "+" {
		right = second.after(precedence)
	}
	return phrase{first.atLeast(precedence) + " " + t.Symbol + " " + right, precedence}
}

// after is atLeast for what follows an operator, where a minus sign needs brackets too.
func (p phrase) after(precedence int) string {
	if strings.HasPrefix(p.text, "-") {
		return "(" + p.text + ")"
	}
	return p.atLeast(precedence)
}

func (p phrase) atLeast(precedence int) string {
	if p.precedence < precedence {
		return "(" + p.text + ")"
	}
	return p.text
}
