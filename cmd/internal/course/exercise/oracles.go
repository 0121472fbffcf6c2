package exercise

import (
	"context"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strings"

	"github.com/gamebook/gamebook/cmd/internal/course/runner"
	"github.com/gamebook/gamebook/internal/lex"
	"github.com/gamebook/gamebook/internal/notebook"
	"github.com/gamebook/gamebook/kernel"
)

// A span is a stretch of a cell's source, in bytes.
type span struct{ from, to int }

// A hiddenOracle is a check.Problem{…} that a handout would leave without its Oracle.
type hiddenOracle struct {
	cell     int
	literal  span
	brace    int    // the offset of its "{"
	dangling []span // fields that stay in view, but use a hidden name
}

// HiddenOracles are those of one exercise, in order.
type HiddenOracles []hiddenOracle

// FindHiddenOracles finds the checks whose Oracle is between the markers for hidden
// tests, or uses something that is declared there.
func FindHiddenOracles(nb *notebook.Notebook) (found HiddenOracles) {
	var hiddenNames, visibleNames []string
	for _, c := range nb.Cells {
		if c.Runs() {
			visible, hidden := splitHidden(c)
			hiddenNames, visibleNames = append(hiddenNames, declared(hidden)...), append(visibleNames, declared(visible)...)
		}
	}
	hiddenNames = slices.DeleteFunc(hiddenNames, func(name string) bool { return slices.Contains(visibleNames, name) })
	for i, c := range nb.Cells {
		if !c.Runs() {
			continue
		}
		for _, literal := range problemLiterals(c.Source) {
			if oracle, ok := examine(c, literal, hiddenNames); ok {
				oracle.cell = i
				found = append(found, oracle)
			}
		}
	}
	return found
}

func hiddenSpans(c notebook.Cell) (spans []span) {
	regions, _ := c.Regions() // Handout reports unpaired markers
	for _, r := range regions {
		if r.Name != notebook.Solution {
			spans = append(spans, span{r.From, r.To})
		}
	}
	return spans
}

func splitHidden(c notebook.Cell) (visible, hidden string) {
	from := 0
	for _, s := range hiddenSpans(c) {
		visible, hidden, from = visible+c.Source[from:s.from], hidden+c.Source[s.from:s.to], s.to
	}
	return visible + c.Source[from:], hidden
}

// problemLiterals finds each check.Problem[…]{…}.
func problemLiterals(source string) (literals []span) {
	words := lex.Scan(source).Words
	for i := 0; i+3 < len(words); i++ {
		if words[i].Text != "check" || words[i+1].Token != token.PERIOD || words[i+2].Text != "Problem" {
			continue
		}
		// At the literal's own depth come "[", "]", "{" and "}".
		var brackets []lex.Word
		for _, w := range words[i+3:] {
			if w.Depth <= words[i].Depth && len(brackets) < 4 {
				brackets = append(brackets, w)
			}
		}
		if len(brackets) == 4 && brackets[2].Token == token.LBRACE && brackets[3].Token == token.RBRACE {
			literals = append(literals, span{words[i].Offset, brackets[3].Offset + 1})
		}
	}
	return literals
}

// examine reports whether a handout keeps the literal but loses its Oracle.
func examine(c notebook.Cell, literal span, hiddenNames []string) (oracle hiddenOracle, lost bool) {
	isHidden := func(offset int) bool {
		return slices.ContainsFunc(hiddenSpans(c), func(s span) bool { return s.from <= offset && offset < s.to })
	}
	expr, err := parser.ParseExpr(c.Source[literal.from:literal.to])
	problem, ok := expr.(*ast.CompositeLit)
	if err != nil || !ok || isHidden(literal.from) {
		return oracle, false
	}
	offset := func(pos token.Pos) int { return literal.from + int(pos-problem.Pos()) }
	oracle = hiddenOracle{literal: literal, brace: offset(problem.Lbrace)}
	hasOracle := false
	for i, element := range problem.Elts {
		field, ok := element.(*ast.KeyValueExpr)
		if !ok {
			return oracle, false
		}
		whole := span{offset(field.Pos()), offset(problem.Rbrace)}
		if i+1 < len(problem.Elts) {
			whole.to = offset(problem.Elts[i+1].Pos())
		}
		// The field's comma goes with it, but not a marker that follows.
		end := offset(field.End())
		whole.to = end + strings.IndexByte(c.Source[end:whole.to], ',') + 1

		value := c.Source[offset(field.Value.Pos()):end]
		partlyHidden := slices.ContainsFunc(hiddenSpans(c), func(s span) bool { return whole.from < s.from && s.from < end })
		dangles := !isHidden(whole.from) && (partlyHidden || mentions(value, hiddenNames))
		if dangles {
			oracle.dangling = append(oracle.dangling, whole)
		}
		if strings.HasPrefix(c.Source[whole.from:], "Oracle") {
			hasOracle, lost = true, dangles || isHidden(whole.from)
		}
	}
	// With no such field, the Oracle may be assigned between the markers.
	_, hidden := splitHidden(c)
	return oracle, lost || !hasOracle && strings.Contains(hidden, ".Oracle")
}

// examplesPrefix starts the line on which a running check prints its examples.
const examplesPrefix = "gamebook examples "

// Replace runs the exercise, and gives each check some of its oracle's answers. It
// then runs the teacher's solutions against those, so that the handout is known to
// check itself. The error wraps a [*kernel.CellError] if the exercise is at fault.
func (h HiddenOracles) Replace(ctx context.Context, config kernel.Config, nb *notebook.Notebook) error {
	cells := slices.Clone(nb.Cells[:h[len(h)-1].cell+1])
	for i, oracle := range slices.Backward(h) {
		cells[oracle.cell].Source = oracle.printingExamples(cells[oracle.cell].Source, i)
	}
	printed, err := runCells(ctx, config, cells)
	if err != nil {
		return fmt.Errorf("the exercise must run with its solutions: %w", err)
	}
	for i, oracle := range slices.Backward(h) {
		_, rest, ok := strings.Cut(printed, fmt.Sprint(examplesPrefix, i, " "))
		if !ok {
			const reason = "a check with a hidden Oracle is not run in its own cell, so no examples can be saved for it"
			return fmt.Errorf("cell %d: %w", oracle.cell+1, &kernel.CellError{Value: reason})
		}
		examples, _, _ := strings.Cut(rest, "\n")
		nb.Cells[oracle.cell].Source = oracle.withExamples(nb.Cells[oracle.cell].Source, examples)
	}

	cells = slices.Clone(nb.Cells[:len(cells)])
	for i := range cells {
		cells[i].Source, _ = splitHidden(cells[i])
	}
	if _, err := runCells(ctx, config, cells); err != nil {
		return fmt.Errorf("without the hidden tests, even the solutions would fail: %w", err)
	}
	return nil
}

// printingExamples makes the check print its examples when it is run. It does so at
// the call of Run that follows, when the Oracle is sure to be set.
func (o hiddenOracle) printingExamples(source string, number int) string {
	words := lex.Scan(source).Words
	receiver := o.literal
	if !strings.HasPrefix(source[o.literal.to:], ".Run(") {
		at := slices.IndexFunc(words, func(w lex.Word) bool { return w.Offset == o.literal.from })
		if at < 2 {
			return source
		}
		name := words[at-2].Text // of name := check.Problem…
		call := strings.Index(source[o.literal.to:], name+".Run(")
		if name == "" || call < 0 {
			return source
		}
		receiver = span{o.literal.to + call, o.literal.to + call + len(name)}
	}
	wrapper := fmt.Sprintf(`func(p %[1]s) %[1]s { fmt.Println(%[2]q, Must(p.SaveExamples())); return p }`,
		source[o.literal.from:o.brace], fmt.Sprint(examplesPrefix, number))
	return source[:receiver.from] + wrapper + "(" + source[receiver.from:receiver.to] + ")" + source[receiver.to:]
}

func (o hiddenOracle) withExamples(source, examples string) string {
	closing := o.literal.to - 1
	fields := source[:closing]
	for _, field := range slices.Backward(o.dangling) {
		before := strings.TrimRight(fields[:field.from], " \t")
		if strings.HasSuffix(before, "\n") {
			fields = before + strings.TrimPrefix(fields[field.to:], "\n")
		} else {
			fields = before + fields[field.to:]
		}
	}
	opening := o.brace + 1
	field := fmt.Sprintf("\n\tExamples: %q, // the teacher's answers, in place of an Oracle", examples)
	if !strings.HasPrefix(strings.TrimLeft(fields[opening:], " \t\r"), "\n") {
		field += "\n\t"
	}
	return fields[:opening] + field + fields[opening:] + source[closing:]
}

// runCells runs the cells in a new kernel, and returns what they printed.
func runCells(ctx context.Context, config kernel.Config, cells []notebook.Cell) (printed string, err error) {
	err = runner.Runner{Config: config}.Run(ctx, &notebook.Notebook{Cells: slices.Clone(cells)}, func(ran runner.Ran) error {
		for _, output := range ran.Cell.Outputs {
			printed += output.Text
		}
		return ran.Unexpected()
	})
	return printed, err
}
