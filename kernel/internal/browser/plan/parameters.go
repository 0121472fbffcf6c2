package plan

import (
	"context"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"github.com/gamebook/gamebook/kernel/internal/front"
	"github.com/gamebook/gamebook/kernel/internal/front/cell"
	"github.com/gamebook/gamebook/kernel/internal/front/program"
)

// A parameter is a top-level line such as "m1 := 0.7": a variable that starts as a
// constant int or float64. Its number is given to the program as data, so that trying
// another needs no compiler. The cell is compiled with zeros in their place:
//
//	m1 := 0.7      →   m1 := 0.0     and the step says that m1 starts as 0.7
//	m2 := 1 - m1       m2 := 1 - m1
//
// Every other line stays where it was, so errors are placed and quoted rightly.

// withParameters returns the plan of a cell of plain Go with zeros for its parameters,
// and their numbers by the variables' keys. If it has none, that is plan itself.
func (p *Planner) withParameters(ctx context.Context, before *program.State, plan *front.Plan) (*front.Plan, map[string]string) {
	a := plan.Analysis
	if plan.Code.Declarations != nil || a.Check != nil {
		return plan, nil
	}
	source, numbers := *a.Cell.Source, map[string]string{}
	for _, statement := range slices.Backward(a.Cell.Statements) {
		if found, ok := parameterIn(a, statement); ok {
			source.Text = source.Text[:found.from] + found.zero + source.Text[found.to:]
			numbers[found.key] = found.number
		}
	}
	if len(numbers) == 0 {
		return plan, nil
	}
	zeroed, err := front.NewPlan(ctx, p.env, before, source, cell.Segment{To: len(source.Text)})
	if err != nil || zeroed.Code.Declarations != nil {
		return plan, nil
	}
	return zeroed, numbers
}

// differsInParametersOnly reports whether later cells can be spared another reading.
func (c *readCell) differsInParametersOnly(other *readCell) bool {
	return c.zeroed != "" && c.zeroed == other.zeroed
}

type parameter struct {
	key          string // of the variable
	from, to     int    // the constant's offsets in the cell
	number, zero string
}

func parameterIn(a *program.Analysis, statement cell.Statement) (found parameter, ok bool) {
	assign, ok := statement.Stmt.(*ast.AssignStmt)
	if !ok || assign.Tok != token.DEFINE || len(assign.Lhs) != 1 || !fillsItsLine(a.Cell.Source, assign) {
		return found, false
	}
	name := assign.Lhs[0].(*ast.Ident).Name
	namesakes := slices.DeleteFunc(slices.Clone(a.Variables), func(v program.Variable) bool { return v.Object.Name() != name })
	value := a.Statements.Info.Types[assign.Rhs[0]].Value
	if value == nil || len(namesakes) != 1 || namesakes[0].Decl == nil {
		return found, false
	}
	start := a.Cell.Source.Start
	found = parameter{key: namesakes[0].Decl.Key, from: int(assign.Rhs[0].Pos() - start), to: int(assign.Rhs[0].End() - start)}
	switch namesakes[0].Object.Type() {
	case types.Typ[types.Int]:
		found.number, found.zero = value.ExactString(), "0"
	case types.Typ[types.Float64]:
		number, _ := constant.Float64Val(value) // rounded, as the compiler would
		found.number, found.zero = strconv.FormatFloat(number, 'g', -1, 64), "0.0"
	}
	return found, found.zero != ""
}

// fillsItsLine reports whether a statement has one line to itself, but for a comment.
func fillsItsLine(source *cell.Source, statement ast.Stmt) bool {
	before, after := source.Text[:statement.Pos()-source.Start], source.Text[statement.End()-source.Start:]
	before = before[strings.LastIndexByte(before, '\n')+1:]
	after, _, _ = strings.Cut(after, "\n")
	after, _, _ = strings.Cut(after, "//")
	return strings.TrimSpace(before+after) == "" && !strings.Contains(source.Of(statement), "\n")
}
