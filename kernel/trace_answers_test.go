package kernel

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
)

// The wrong answers in lib/check are Go source in the middle of checks and tests. This
// file cuts each one out, and makes of it the cell that a student would have written.

// An answer is a cell that declares a function, and the cell that checks it.
type answer struct{ name, code, check string }

// checkSources are the packages of checks, with their tests.
type checkSources struct {
	t     testing.TB
	fset  *token.FileSet
	files map[string]string
	uses  map[*ast.Ident]types.Object
	// declarations has the top-level ones by the positions of their names, and methods
	// has the exported ones by those of their types' names.
	declarations map[token.Pos]ast.Node
	methods      map[token.Pos][]ast.Node
	functions    []*ast.FuncDecl
	checks       map[token.Pos]*types.Func
}

func loadChecks(t testing.TB, patterns ...string) *checkSources {
	s := &checkSources{
		t: t, fset: token.NewFileSet(), files: map[string]string{}, uses: map[*ast.Ident]types.Object{},
		declarations: map[token.Pos]ast.Node{}, methods: map[token.Pos][]ast.Node{}, checks: map[token.Pos]*types.Func{},
	}
	config := &packages.Config{Mode: packages.LoadSyntax, Tests: true, Fset: s.fset, Dir: "../lib/check"}
	loaded, err := packages.Load(config, append(patterns, "./internal/...")...)
	if err != nil || packages.PrintErrors(loaded) > 0 {
		t.Fatalf("cannot load the checks: %v", err)
	}
	for _, p := range loaded {
		maps.Copy(s.uses, p.TypesInfo.Uses)
		maps.Copy(s.uses, p.TypesInfo.Defs)
		for _, file := range p.Syntax {
			if name := s.fset.File(file.Pos()).Name(); s.files[name] == "" && strings.HasSuffix(name, ".go") {
				s.files[name] = contentOf(t, name)
				s.index(file)
			}
		}
	}
	return s
}

func (s *checkSources) index(file *ast.File) {
	for _, decl := range file.Decls {
		f, isFunc := decl.(*ast.FuncDecl)
		if !isFunc {
			for _, spec := range decl.(*ast.GenDecl).Specs {
				if _, isImport := spec.(*ast.ImportSpec); !isImport {
					s.declarations[spec.Pos()] = decl
				}
			}
			continue
		}
		s.declarations[f.Name.Pos()], s.functions = f, append(s.functions, f)
		object := s.uses[f.Name].(*types.Func)
		switch receiver := object.Signature().Recv(); {
		case !f.Name.IsExported():
		case receiver != nil:
			if named, ok := receiver.Type().(*types.Named); ok {
				s.methods[named.Obj().Pos()] = append(s.methods[named.Obj().Pos()], f)
			}
		case strings.Contains(object.Signature().Results().String(), "check.Passed"):
			s.checks[f.Name.Pos()] = object
		}
	}
}

func (s *checkSources) text(n ast.Node) string {
	from, to := s.fset.Position(n.Pos()), s.fset.Position(n.End())
	return s.files[from.Filename][from.Offset:to.Offset]
}

// answers returns each Mistake of a check, and each function that a test gives to one.
func (s *checkSources) answers() (all []answer) {
	for _, f := range s.functions {
		isTest := strings.HasPrefix(f.Name.Name, "Test") && f.Name.Name != "TestChecksTryTheExtremes" // whose answers are right
		ast.PreorderStack(f, nil, func(n ast.Node, stack []ast.Node) bool {
			switch n := n.(type) {
			case *ast.KeyValueExpr:
				if key, ok := n.Key.(*ast.Ident); ok && key.Name == "Mistakes" {
					all = append(all, s.mistakes(f, n.Value.(*ast.CompositeLit))...)
				}
			case *ast.CallExpr:
				if check := s.checkCalled(n); check != nil && isTest {
					all = append(all, s.tested(f, check, n.Args[1], stack)...)
				}
			}
			return true
		})
	}
	// The number tells apart the answers to one check that have no other name.
	seen := map[string]int{}
	for i, a := range all {
		if seen[a.name]++; seen[a.name] > 1 {
			all[i].name += fmt.Sprint(" ", seen[a.name])
		}
	}
	return all
}

func (s *checkSources) checkCalled(call *ast.CallExpr) *types.Func {
	name, _ := call.Fun.(*ast.Ident)
	if selector, ok := call.Fun.(*ast.SelectorExpr); ok {
		name = selector.Sel
	}
	if object := s.uses[name]; object != nil {
		return s.checks[object.Pos()]
	}
	return nil
}

func (s *checkSources) mistakes(f *ast.FuncDecl, list *ast.CompositeLit) (all []answer) {
	check := s.checks[f.Name.Pos()]
	for _, other := range s.functions { // f may make the Problem for a check
		if check == nil && strings.Contains(s.text(other), f.Name.Name+"(") {
			check = s.checks[other.Name.Pos()]
		}
	}
	in := list.Type.(*ast.ArrayType).Elt.(*ast.IndexListExpr).Indices[0]
	for _, mistake := range list.Elts {
		if strings.HasPrefix(s.text(mistake), "keptCache(") {
			continue // it is no answer of its own, but the student's on another input
		}
		c := s.newCell(f, check)
		like := c.take(mistake) + ".Like"
		if literal, ok := mistake.(*ast.CompositeLit); ok {
			c = s.newCell(f, check)
			isLike := func(e ast.Expr) bool { return strings.HasPrefix(s.text(e), "Like:") }
			like = c.take(literal.Elts[slices.IndexFunc(literal.Elts, isLike)].(*ast.KeyValueExpr).Value)
		}
		input := c.arguments()
		if c.typeName(c.signature.Params().At(0).Type()) == s.text(in) {
			input, _, _ = strings.Cut(input, ",") // any others are always the same
		} else {
			input = c.take(in) + "{" + input + "}"
		}
		all = append(all, c.answer("mistake", "("+like+")("+input+")", true))
	}
	return all
}

// tested returns the answers that one call of a check is given. A test varies them in two ways:
//
//	{func(s slip) (check.Passed, error) { return Check(ctx, s.answer) }, map[slip]string{"one slip": "its hint"}}
//	for hint, part := range map[string]func(){"a hint": …} { Check(ctx, func() { part() }) }
func (s *checkSources) tested(test *ast.FuncDecl, check *types.Func, function ast.Expr, stack []ast.Node) (all []answer) {
	add := func(label string, declare func(*answerCell) string) {
		c := s.newCell(test, check)
		c.body = []string{declare(c)}
		all = append(all, c.answer(label, "("+c.take(function)+")("+c.arguments()+")", false))
	}
	for i, n := range stack {
		if run, ok := n.(*ast.FuncLit); ok && run.Type.Params.NumFields() == 1 && s.text(run.Type.Results) == "(check.Passed, error)" {
			parameter, row := run.Type.Params.List[0], stack[i-1].(*ast.CompositeLit).Elts
			for _, pair := range row[len(row)-1].(*ast.CompositeLit).Elts {
				slip := s.text(pair.(*ast.KeyValueExpr).Key)
				add(strings.Trim(slip, `"`), func(c *answerCell) string {
					value := c.take(parameter.Type) + "(" + slip + ")"
					if _, isStruct := s.uses[parameter.Names[0]].Type().Underlying().(*types.Struct); isStruct {
						value = c.take(parameter.Type) + "{" + slip + "}"
					}
					return fmt.Sprintf("%s := %s; _ = %[1]s", parameter.Names[0].Name, value)
				})
			}
		}
		if loop, ok := n.(*ast.RangeStmt); ok && loop.Value != nil && strings.Contains(s.text(function), s.text(loop.Value)+"(") {
			for _, pair := range loop.X.(*ast.CompositeLit).Elts {
				pair := pair.(*ast.KeyValueExpr)
				add(strings.Trim(s.text(pair.Key), `"`), func(c *answerCell) string { return s.text(loop.Value) + " := " + c.take(pair.Value) })
			}
		}
	}
	if all == nil {
		add("test", func(*answerCell) string { return "" })
	}
	return all
}

// An answerCell gathers what an expression inside a function needs in order to stand alone.
type answerCell struct {
	*checkSources
	around    *ast.FuncDecl
	check     *types.Func
	signature *types.Signature // of the function that the check takes
	taken     map[ast.Node]bool
	imports   map[string]bool
	top       []string
	locals    map[token.Pos]string
	body      []string
}

func (s *checkSources) newCell(around *ast.FuncDecl, check *types.Func) *answerCell {
	return &answerCell{
		checkSources: s, around: around, check: check, signature: check.Signature().Params().At(1).Type().(*types.Signature),
		taken: map[ast.Node]bool{}, imports: map[string]bool{}, locals: map[token.Pos]string{},
	}
}

func (c *answerCell) name() string { return strings.ToLower(c.check.Name()[:1]) + c.check.Name()[1:] }

func (c *answerCell) typeName(t types.Type) string { return types.TypeString(t, (*types.Package).Name) }

func (c *answerCell) arguments() string {
	var names []string
	for i := range c.signature.Params().Len() {
		names = append(names, fmt.Sprint("arg", i))
	}
	return strings.Join(names, ", ")
}

var internalPackage = regexp.MustCompile(`\b(graphs|extremes)\.`)

var outsideATest = strings.NewReplacer("t.Error(", "panic(", "t.Context()", "ctx")

// take returns a node's text, and adds the declarations that it uses. It leaves the
// answer's own name free.
func (c *answerCell) take(n ast.Node) string {
	for inner := range ast.Preorder(n) {
		name, _ := inner.(*ast.Ident)
		switch object := c.uses[name].(type) {
		case nil:
		case *types.PkgName:
			if !internalPackage.MatchString(object.Name() + ".") {
				c.imports[fmt.Sprintf("import %q", object.Imported().Path())] = true
			}
		default:
			c.declare(object)
		}
	}
	text := outsideATest.Replace(internalPackage.ReplaceAllString(c.text(n), ""))
	return regexp.MustCompile(`\b`+c.name()+`\b`).ReplaceAllString(text, "${0}Shipped")
}

func (c *answerCell) declare(object types.Object) {
	for _, decl := range append([]ast.Node{c.declarations[object.Pos()]}, c.methods[object.Pos()]...) {
		if decl != nil && !c.taken[decl] {
			c.taken[decl] = true
			text := c.take(decl)
			c.top = append(c.top, text)
		}
	}
	for _, statement := range c.around.Body.List {
		switch statement := statement.(type) {
		case *ast.DeclStmt:
			spec := statement.Decl.(*ast.GenDecl).Specs[0]
			if spec.Pos() == object.Pos() && !c.taken[statement] {
				c.taken[statement] = true
				c.locals[spec.Pos()] = c.take(statement)
			}
		case *ast.AssignStmt:
			for i, target := range statement.Lhs {
				if name, ok := target.(*ast.Ident); ok && c.uses[name] != nil && c.uses[name].Pos() == object.Pos() && !c.taken[name] {
					c.taken[name] = true
					c.locals[name.Pos()] = c.take(name) + " " + statement.Tok.String() + " " + c.take(statement.Rhs[i])
				}
			}
		}
	}
}

// A map that a test makes outside its answer is a cache that outlives a call.
var outlivesACall = regexp.MustCompile(`^type |^\w+ := map\[.*\{\}$`)

// answer makes the function that returns call. A mistake has several results in one struct.
func (c *answerCell) answer(label, call string, isMistake bool) answer {
	var parameters, results, locals []string
	for i, name := range strings.Split(c.arguments(), ", ") {
		parameters = append(parameters, name+" "+c.typeName(c.signature.Params().At(i).Type()))
	}
	for result := range c.signature.Results().Variables() {
		results = append(results, "both."+result.Name())
	}
	ending := "return " + call
	if isMistake && len(results) > 1 {
		ending = "both := " + call + "\nreturn " + strings.Join(results, ", ")
	}
	for _, pos := range slices.Sorted(maps.Keys(c.locals)) {
		if local := c.locals[pos]; outlivesACall.MatchString(local) {
			c.top = append(c.top, local)
		} else {
			locals = append(locals, local)
		}
	}
	returns := regexp.MustCompile(`\w+ `).ReplaceAllString(c.typeName(c.signature.Results()), "")
	function := fmt.Sprintf("func %s(%s) %s {\n%s\n%s\n}",
		c.name(), strings.Join(parameters, ", "), returns, strings.Join(slices.Concat(locals, c.body), "\n"), ending)
	check := c.check.Pkg().Name() + "." + c.check.Name()
	return answer{
		name:  check + ", " + label,
		code:  strings.Join(slices.Concat(slices.Sorted(maps.Keys(c.imports)), c.top, []string{function}), "\n"),
		check: check + "(ctx, " + c.name() + ")",
	}
}
