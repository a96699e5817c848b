package words_test

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"maps"
	"os"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
)

// TestTheCodeAndTheCatalogueAgree reads the module's source, tests aside.
func TestTheCodeAndTheCatalogueAgree(t *testing.T) {
	english, err := readEntries(os.DirFS("."), "en")
	if err != nil {
		t.Fatal(err)
	}
	for _, fault := range checkUses(english, readSource(t, os.DirFS("../.."))) {
		t.Error(fault)
	}
}

type source struct {
	positions *token.FileSet
	files     []*ast.File
}

func readSource(t *testing.T, module fs.FS) source {
	t.Helper()
	s := source{positions: token.NewFileSet()}
	err := fs.WalkDir(module, ".", func(name string, d fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case d.IsDir() && name != "." && (d.Name() == "testdata" || strings.HasPrefix(d.Name(), ".")):
			return fs.SkipDir
		case path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		text, err := fs.ReadFile(module, name)
		if err != nil {
			return err
		}
		file, err := parser.ParseFile(s.positions, name, text, parser.SkipObjectResolution)
		s.files = append(s.files, file)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func (s source) nodes(yield func(ast.Node) bool) {
	for _, file := range s.files {
		for node := range ast.Preorder(file) {
			if !yield(node) {
				return
			}
		}
	}
}

var (
	idPattern       = regexp.MustCompile(`^[a-z]\w*(\.\w+)+$`)
	fileNamePattern = regexp.MustCompile(`\.(db|gif|png|json|jsonl|txt|tsv|toml)$`)
)

// checkUses lists the entries that nothing uses, the ids that have no entry,
// and the calls whose arguments are not their entry's.
func checkUses(english entries, s source) []string {
	sections := map[string]bool{}
	for id := range english {
		sections[section(id)] = true
	}
	var faults []string
	fault := func(at ast.Node, what string) {
		position := s.positions.Position(at.Pos())
		faults = append(faults, fmt.Sprintf("%s:%d: %s", position.Filename, position.Line, what))
	}
	unused, sayers := maps.Clone(english), findSayers(s)
	for node := range s.nodes {
		switch node := node.(type) {
		case *ast.BasicLit:
			id := literal(node)
			delete(unused, id)
			if english[id] == nil && idPattern.MatchString(id) && sections[section(id)] && !fileNamePattern.MatchString(id) {
				fault(node, id+" has no entry")
			}
		case *ast.CallExpr:
			callee := sayers[lastName(node.Fun)]
			for i, arg := range node.Args {
				id, exact := literal(arg), callee.place == i+1
				if exact && idPattern.MatchString(id) && !sections[section(id)] && !fileNamePattern.MatchString(id) {
					fault(node, id+" is in no section")
				}
			}
			for _, what := range checkCall(english, node, callee) {
				fault(node, what)
			}
		}
	}
	for _, id := range slices.Sorted(maps.Keys(unused)) {
		faults = append(faults, id+": nothing uses it; write each id as one whole string literal")
	}
	return faults
}

// A sayer is a function that takes ids, and ends in their arguments.
type sayer struct {
	ids   int // how many it takes
	place int // of its only id, from 1; or 0 if a call does not show all of that id's arguments
}

// findSayers returns the sayers by name.
func findSayers(s source) map[string]sayer {
	sayers := map[string]sayer{}
	for node := range s.nodes {
		f, ok := node.(*ast.FuncDecl)
		if !ok {
			continue
		}
		var params []string
		for _, field := range f.Type.Params.List {
			name := strings.ReplaceAll(types.ExprString(field.Type), "words.", "")
			params = append(params, slices.Repeat([]string{name}, max(len(field.Names), 1))...)
		}
		last := len(params) - 1
		if last < 1 || params[last] != "...Arg" {
			continue
		}
		namesake, shared := sayers[f.Name.Name]
		this := sayer{ids: max(namesake.ids, len(params)-len(without(params, []string{"ID"}))), place: last}
		if slices.Index(params, "ID") != last-1 || addsArguments(f) || shared && namesake.place != last {
			this.place = 0
		}
		sayers[f.Name.Name] = this
	}
	return sayers
}

func addsArguments(f *ast.FuncDecl) bool {
	last := f.Type.Params.List[len(f.Type.Params.List)-1]
	isArgs := func(e ast.Expr) bool { return len(last.Names) > 0 && types.ExprString(e) == last.Names[0].Name }
	for node := range ast.Preorder(f) {
		call, ok := node.(*ast.CallExpr)
		if ok && slices.Contains([]string{"append", "Concat"}, lastName(call.Fun)) && slices.ContainsFunc(call.Args, isArgs) {
			return true
		}
	}
	return false
}

// checkCall compares the arguments after a call's ids with their entries'. Any
// call can be seen to pass one too many, but only a sayer's to lack one.
func checkCall(english entries, call *ast.CallExpr, callee sayer) (faults []string) {
	var ids, wanted, named []string
	var place, unnamed int
	for i, arg := range call.Args {
		id := literal(arg)
		name, picksForm := argumentName(arg)
		switch {
		case english[id] != nil:
			ids, wanted, place = append(ids, id), append(wanted, english[id].needs()...), i+1
		case ids == nil:
		case name == "":
			unnamed++
		case name == "Count" && !picksForm:
			faults = append(faults, ids[0]+": fill Count with words.Count or words.Total, which pick the plural form")
			fallthrough
		default:
			named = append(named, name)
		}
	}
	if len(ids) < callee.ids {
		return faults // the id that is not written out may want any argument
	}
	id := strings.Join(ids, " or ")
	for _, name := range without(named, wanted) {
		faults = append(faults, fmt.Sprintf("%s has no {{.%s}}", id, name))
	}
	if len(ids) != 1 || callee.place != place || call.Ellipsis.IsValid() {
		return faults
	}
	if missing := without(wanted, named); len(missing) != unnamed {
		faults = append(faults, fmt.Sprintf("%s needs %v, but gets %v and %d more", id, wanted, named, unnamed))
	}
	return faults
}

// argumentName returns the name that e fills, if it is written out.
func argumentName(e ast.Expr) (name string, picksForm bool) {
	call, ok := e.(*ast.CallExpr)
	if !ok || len(call.Args) == 0 {
		return "", false
	}
	switch strings.TrimPrefix(types.ExprString(call.Fun), "words.") {
	case "Count", "Total":
		return "Count", true
	case "Text", "Int", "Grouped", "Inner", "And", "Or":
		return literal(call.Args[0]), false
	}
	return "", false
}

// literal returns the value of a string literal, and "" for anything else.
func literal(e ast.Expr) string {
	lit, ok := e.(*ast.BasicLit)
	if !ok || lit.Kind != token.STRING {
		return ""
	}
	text, _ := strconv.Unquote(lit.Value) // the parser has checked it
	return text
}

func lastName(e ast.Expr) string { return path.Ext("." + types.ExprString(e))[1:] }

func section(id string) string {
	name, _, _ := strings.Cut(id, ".")
	return name
}

func TestEachMisuseIsFound(t *testing.T) {
	files := fstest.MapFS{
		"catalogue/en.toml": {Data: []byte(`
[play]
moves = { one = "{{.Who}} moved once", other = "{{.Who}} moved {{.Count}} times" }
undo = "Undo"
spare = "Spare"`)},
		"a_test.go": {Data: []byte(`package a; var _ = "play.spare"`)},
		"a.go": {Data: []byte(`package a
func say(id words.ID, args ...words.Arg) {}
func mine(id words.ID, args ...words.Arg) { say(id, append(args, who)...) }
func sound() {
	say("play.moves", words.Total(n), words.Text("Who", "ann")); say("play.moves", words.Count(1), who)
	say("play.moves", args...); mine("play.moves", words.Count(1)); button("play.undo", 7); open("play.db")
	both(some, "play.undo", words.Int("Move", 1)); both("play.moves", "play.undo", words.Count(1), who)
}
func both(first, second words.ID, args ...words.Arg) {}
func unsound() {
	_ = []words.ID{"play.redo"}
	say("paly.undo")
	say("play.moves", words.Count(1))
	mine("play.undo", words.Int("Move", 1))
	say("play.moves", words.Int("Count", 1), who)
	say("play.undo", who)
}`)},
	}
	english, _ := readEntries(files, "en")
	want := []string{
		"a.go:11: play.redo has no entry",
		"a.go:12: paly.undo is in no section",
		"a.go:13: play.moves needs [Count Who], but gets [Count] and 0 more",
		"a.go:14: play.undo has no {{.Move}}",
		"a.go:15: play.moves: fill Count with words.Count or words.Total, which pick the plural form",
		"a.go:16: play.undo needs [], but gets [] and 1 more",
		"play.spare: nothing uses it; write each id as one whole string literal",
	}
	if diff := cmp.Diff(want, checkUses(english, readSource(t, files))); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}
