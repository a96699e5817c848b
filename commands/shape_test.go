package commands

import (
	"bytes"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// A source is this package's functions, by name.
type source map[string]*ast.FuncDecl

func readSource(t *testing.T) source {
	files, _ := filepath.Glob("*.go")
	s := source{}
	for _, name := range slices.DeleteFunc(files, func(name string) bool { return strings.HasSuffix(name, "_test.go") }) {
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		for _, decl := range file.Decls {
			if f, ok := decl.(*ast.FuncDecl); ok && f.Recv == nil {
				s[f.Name.Name] = f
			} else if ok {
				s["r."+f.Name.Name] = f
			}
		}
	}
	return s
}

// asks returns the most calls that one way through some code makes to the use cases, or to the cards.
func (s source) asks(code ast.Node) (n int) {
	ast.Inspect(code, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.BlockStmt:
			n += s.asksInTurn(node.List)
			return false
		case *ast.SwitchStmt:
			n += s.asksInTurn([]ast.Stmt{node})
			return false
		case *ast.CallExpr:
			name := types.ExprString(node.Fun)
			later := strings.HasSuffix(name, "Sent") || name == "r.cards.Invited" // these only make a reply's callback
			if f, ok := s[name]; ok && name != "r.readPrefs" {                    // preferences are part of the request
				n += s.asks(f.Body)
			} else if strings.HasPrefix(name, "r.app.") || name == "do" || strings.HasPrefix(name, "r.cards.") && !later {
				n++
			}
		}
		return true
	})
	return n
}

func (s source) asksInTurn(statements []ast.Stmt) int {
	if len(statements) == 0 {
		return 0
	}
	rest, first := s.asksInTurn(statements[1:]), statements[0]
	branch := func(body []ast.Stmt) int {
		if len(body) > 0 {
			if _, returns := body[len(body)-1].(*ast.ReturnStmt); returns {
				return s.asksInTurn(body)
			}
		}
		return s.asksInTurn(body) + rest
	}
	switch first := first.(type) {
	case *ast.IfStmt:
		head := &ast.IfStmt{Init: first.Init, Cond: first.Cond, Body: new(ast.BlockStmt), Else: first.Else}
		return s.asks(head) + max(branch(first.Body.List), rest)
	case *ast.SwitchStmt:
		most := rest
		for _, c := range first.Body.List {
			most = max(most, branch(c.(*ast.CaseClause).Body))
		}
		if first.Init != nil {
			most += s.asks(first.Init)
		}
		return most
	}
	return s.asks(first) + rest
}

func TestAHandlerCallsOneUseCase(t *testing.T) {
	s, handlers := readSource(t), 0
	check := func(name string, signature *ast.FuncType, body *ast.BlockStmt) {
		if !strings.Contains(types.ExprString(signature), "r *request") {
			return
		}
		n := s.asks(body)
		if handlers += min(n, 1); n > 1 {
			t.Errorf("%s makes %d calls", name, n)
		}
	}
	for name, f := range s {
		check(name, f.Type, f.Body)
		ast.Inspect(f, func(node ast.Node) bool {
			if literal, ok := node.(*ast.FuncLit); ok {
				check("a handler in "+name, literal.Type, literal.Body)
			}
			return true
		})
	}
	if handlers < 50 {
		t.Errorf("found only %d handlers that call one", handlers)
	}
}

func TestTheUseCasesKnowNoFrontEnd(t *testing.T) {
	out, err := exec.Command("go", "list", "-deps", "leapfrog/internal/app").Output()
	if err != nil || !bytes.Contains(out, []byte("leapfrog/internal/game\n")) {
		t.Fatalf("%v: %s", err, out)
	}
	if found := regexp.MustCompile(`.*discord.*|leapfrog/(bot|commands|internal/(chat|control|console|web))\b`).Find(out); found != nil {
		t.Errorf("app depends on %s", found)
	}
}
