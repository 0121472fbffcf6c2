package cell

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gamebook/gamebook/internal/lex"
)

// The cell is parsed three times, each with all but one kind of item blanked.
// The heads are equally long, so that a position means the same in all three.
const (
	statementsHead = "package main;func _(){\n"
	statementsTail = "\n}"
	fileHead       = "package main;         \n"
)

// Parsed is the Go in a cell.
type Parsed struct {
	Source     *Source
	Imports    []*ast.ImportSpec
	Decls      []ast.Decl // of constants, types, functions and methods
	Statements []Statement
	Driver     Driver
}

// Statement is a top-level statement. A var declaration has one spec.
type Statement struct {
	Stmt   ast.Stmt
	Doc    *ast.CommentGroup
	IsInit bool // Stmt is the literal of an init function
	Shown  bool // Stmt is the cell's last expression
}

type itemKind int

const (
	statementItem itemKind = iota
	initItem
	declarationItem
	importItem
	packageItem
)

// item is one top-level declaration or statement. It starts where the one before
// ends, so that it includes its doc comment.
type item struct {
	kind     itemKind
	from, to int
	lexemes  []lex.Word
}

// Parse reads one segment of source and sets source.Start. With [Problems] it
// still returns what it could make out, which is enough for completion.
func Parse(fset *token.FileSet, source *Source, segment Segment) (*Parsed, error) {
	code := []byte(source.Text)
	Blank(code, 0, segment.From)
	Blank(code, segment.To, len(code))
	if strings.HasPrefix(source.Text[segment.From:], "\uFEFF") {
		Blank(code, segment.From, segment.From+len("\uFEFF"))
	}
	file := fset.AddFile(source.Label(), -1, len(statementsHead)+len(code)+len(statementsTail))
	source.Start = token.Pos(file.Base() + len(statementsHead))

	l := lex.Scan(string(code))
	items := itemsOf(l, len(code))
	p := &reader{Parsed: &Parsed{Source: source, Driver: segment.Driver}, code: code, items: items, base: file.Base()}
	p.checkLexemes(l)
	p.checkDirectives(l)
	p.Imports = p.parse(fileHead, "", importItem).Imports
	p.Decls = p.parse(fileHead, "", declarationItem).Decls
	p.readStatements(p.parse(statementsHead, statementsTail, statementItem, initItem))
	p.checkBodies()
	if lookAlikes := lookAlikeProblems(source, l); len(lookAlikes) > 0 {
		return p.Parsed, lookAlikes
	}
	if len(p.problems) > 0 {
		// Later syntax errors are nearly always echoes of the first.
		first := slices.MinFunc(p.problems, func(a, b Problem) int { return cmp.Compare(a.Place.Offset, b.Place.Offset) })
		return p.Parsed, Problems{blameOpenBracket(first, l)}
	}
	return p.Parsed, nil
}

// blameOpenBracket moves an error at the very end to the bracket that caused it.
func blameOpenBracket(problem Problem, l lex.Result) Problem {
	source := problem.Place.Source
	if len(l.Open) == 0 || l.Unterminated {
		return problem
	}
	last := l.Words[len(l.Words)-1]
	atEnd := problem.Place.Offset >= last.Offset-1 || problem.Place == source.AtOffset(len(source.Text))
	if !atEnd || last.Token == token.ILLEGAL {
		return problem
	}
	bracket := l.Open[len(l.Open)-1]
	return Problem{source.AtOffset(bracket.Offset), "syntax error: this " + bracket.Token.String() + " is never closed"}
}

// reader is the state of one call of [Parse].
type reader struct {
	*Parsed
	code     []byte
	items    []item
	base     int
	problems Problems
}

func (p *reader) report(offset int, message string) {
	p.problems = append(p.problems, Problem{p.Source.AtOffset(offset), message})
}

func itemsOf(l lex.Result, size int) []item {
	var items []item
	first, from := 0, 0
	for i, lx := range l.Words {
		to := size
		if lx.Token == token.SEMICOLON && lx.Depth == 0 {
			to = min(lx.Offset+1, size)
		} else if i < len(l.Words)-1 {
			continue
		}
		lexemes := l.Words[first : i+1]
		items = append(items, item{kindOf(lexemes), from, to, lexemes})
		first, from = i+1, to
	}
	return items
}

func kindOf(lexemes []lex.Word) itemKind {
	is := func(i int, tok token.Token) bool { return i < len(lexemes) && lexemes[i].Token == tok }
	switch {
	case is(0, token.PACKAGE) && is(1, token.IDENT) && is(2, token.SEMICOLON):
		return packageItem
	case is(0, token.IMPORT):
		return importItem
	case is(0, token.TYPE), is(0, token.CONST):
		return declarationItem
	case is(0, token.FUNC) && is(1, token.IDENT):
		if lexemes[1].Text == "init" && is(2, token.LPAREN) && is(3, token.RPAREN) && is(4, token.LBRACE) {
			return initItem
		}
		return declarationItem
	case is(0, token.FUNC) && is(1, token.LPAREN):
		// A method has a name and parameters where a literal has its result.
		name := pastBrackets(lexemes, 1)
		params := name + 1
		if is(params, token.LBRACK) { // type parameters
			params = pastBrackets(lexemes, params)
		}
		if is(name, token.IDENT) && is(params, token.LPAREN) {
			return declarationItem
		}
	}
	return statementItem
}

// pastBrackets returns the index after the bracket that closes lexemes[open].
func pastBrackets(lexemes []lex.Word, open int) int {
	for i := open + 1; i < len(lexemes); i++ {
		if lexemes[i].Depth == lexemes[open].Depth {
			return i + 1
		}
	}
	return len(lexemes)
}

func (p *reader) checkLexemes(l lex.Result) {
	if l.Stray != nil {
		p.report(l.Stray.Offset, "syntax error: unexpected "+l.Stray.Token.String())
	}
	for _, lx := range l.Words {
		if lx.Token == token.IDENT && strings.ContainsAny(lx.Text, Marker+ExportedMarker) {
			p.report(lx.Offset, "the letters U+AB53 and U+A7B3 are reserved by the kernel, and cannot be used in a name")
		}
		if lx.Token == token.ILLEGAL {
			p.report(lx.Offset, illegalCharacter(lx.Text))
		}
	}
}

func illegalCharacter(text string) string {
	r, _ := utf8.DecodeRuneInString(text)
	message := fmt.Sprintf("syntax error: the character %#U is not part of Go", r)
	if r == '#' {
		message += "; a comment starts with //"
	}
	return message
}

// parse parses the items of some kinds.
func (p *reader) parse(head, tail string, kinds ...itemKind) *ast.File {
	code := slices.Clone(p.code)
	for _, it := range p.items {
		if !slices.Contains(kinds, it.kind) {
			Blank(code, it.from, it.to)
		} else if it.kind == initItem {
			Blank(code, it.lexemes[1].Offset, it.lexemes[1].Offset+len("init"))
		}
	}
	fset := token.NewFileSet()
	if p.base > 1 {
		fset.AddFile("", p.base-1, 0) // so that the next file starts at base
	}
	file, err := parser.ParseFile(fset, "", head+string(code)+tail, parser.ParseComments|parser.SkipObjectResolution|parser.AllErrors)
	if list, ok := errors.AsType[scanner.ErrorList](err); ok {
		for _, e := range list {
			p.report(e.Pos.Offset-len(head), "syntax error: "+strings.TrimPrefix(e.Msg, "syntax error: "))
		}
	}
	return file
}

func (p *reader) readStatements(file *ast.File) {
	if len(file.Decls) == 0 {
		return
	}
	wrapper, ok := file.Decls[0].(*ast.FuncDecl)
	if !ok || wrapper.Body == nil {
		return
	}
	for _, stmt := range wrapper.Body.List {
		if _, empty := stmt.(*ast.EmptyStmt); empty {
			continue
		}
		// "label: x := 1" becomes two statements, so that x persists too.
		if labeled, ok := stmt.(*ast.LabeledStmt); ok && len(Statement{Stmt: labeled.Stmt}.Declares()) > 0 {
			stmt, labeled.Stmt = labeled.Stmt, &ast.EmptyStmt{Semicolon: labeled.Colon + 1, Implicit: true}
			p.Statements = append(p.Statements, Statement{Stmt: labeled})
		}
		if group := varGroup(stmt); group != nil {
			for _, spec := range group.Specs {
				single := &ast.GenDecl{TokPos: spec.Pos(), Tok: token.VAR, Specs: []ast.Spec{spec}}
				p.Statements = append(p.Statements, Statement{Stmt: &ast.DeclStmt{Decl: single}, Doc: cmp.Or(spec.(*ast.ValueSpec).Doc, group.Doc)})
			}
			continue
		}
		isInit := slices.ContainsFunc(p.items, func(it item) bool {
			return it.kind == initItem && it.lexemes[0].Offset == int(stmt.Pos()-p.Source.Start)
		})
		p.Statements = append(p.Statements, Statement{Stmt: stmt, IsInit: isInit})
	}
	if len(p.Statements) > 0 && len(p.items) > 0 {
		last, lastItem := &p.Statements[len(p.Statements)-1], p.items[len(p.items)-1]
		_, isExpr := last.Stmt.(*ast.ExprStmt)
		endsInSemicolon := lastItem.lexemes[len(lastItem.lexemes)-1].Text == ";"
		last.Shown = isExpr && lastItem.kind == statementItem && !endsInSemicolon
	}
}

func varGroup(stmt ast.Stmt) *ast.GenDecl {
	if decl, ok := stmt.(*ast.DeclStmt); ok {
		if group, ok := decl.Decl.(*ast.GenDecl); ok && group.Tok == token.VAR {
			return group
		}
	}
	return nil
}

// VarSpec returns the spec of a var declaration, or nil.
func (s Statement) VarSpec() *ast.ValueSpec {
	if group := varGroup(s.Stmt); group != nil {
		return group.Specs[0].(*ast.ValueSpec)
	}
	return nil
}

// Declares returns the names to the left of := or after var, blanks included.
func (s Statement) Declares() []*ast.Ident {
	if spec := s.VarSpec(); spec != nil {
		return spec.Names
	}
	var names []*ast.Ident
	if assign, ok := s.Stmt.(*ast.AssignStmt); ok && assign.Tok == token.DEFINE {
		for _, target := range assign.Lhs {
			if name, ok := target.(*ast.Ident); ok {
				names = append(names, name)
			}
		}
	}
	return names
}

func (p *reader) checkBodies() {
	for _, decl := range p.Decls {
		if f, ok := decl.(*ast.FuncDecl); ok && f.Body == nil {
			p.report(int(f.Type.End()-p.Source.Start), "syntax error: missing function body; its { must be on the same line as func")
		}
	}
}
