package phrase

import (
	"go/ast"
	goparser "go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"text/template/parse"
)

// source is a phrase as it stands in the code or in a page.
type source struct {
	// singular is set only for one that is counted, whose key is its plural.
	singular string
	files    []string
}

// sources are by key.
type sources map[string]*source

func (all sources) add(file, key, singular string) {
	if all[key] == nil {
		all[key] = &source{singular: singular}
	}
	if s := all[key]; !slices.Contains(s.files, file) {
		s.files = append(s.files, file)
	}
}

// findSources reads everything below internal.
func findSources(t *testing.T) sources {
	t.Helper()
	all := sources{}
	err := filepath.WalkDir("../..", func(path string, _ fs.DirEntry, err error) error {
		switch {
		case err != nil || strings.HasSuffix(path, "_test.go"):
			return err
		case filepath.Ext(path) == ".go":
			return all.readCode(t, path)
		case filepath.Ext(path) == ".html":
			return all.readPage(path)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return all
}

func (all sources) readCode(t *testing.T, path string) error {
	files := token.NewFileSet()
	file, err := goparser.ParseFile(files, path, nil, goparser.SkipObjectResolution)
	if err != nil {
		return err
	}
	ast.Inspect(file, func(node ast.Node) bool {
		call, ok := node.(*ast.CallExpr)
		if !ok {
			return true
		}
		// A function that passes its own arguments on has no literal, and its callers are found by its name.
		literal := func(i int) string {
			if basic, ok := call.Args[i].(*ast.BasicLit); ok {
				text, _ := strconv.Unquote(basic.Value)
				return text
			}
			if name, ok := call.Args[i].(*ast.Ident); !ok || !slices.Contains([]string{"format", "singular", "plural"}, name.Name) {
				t.Errorf("%v: the format is not a literal, so it cannot be translated", files.Position(call.Pos()))
			}
			return ""
		}
		switch name := calledName(file, call); {
		case name == "phrase.Count":
			all.add(path, literal(2), literal(1))
		case name == "phrase.New" || name == "phrase.Errorf" || strings.EqualFold(filepath.Ext(name), ".tr"):
			all.add(path, literal(0), "")
		}
		return true
	})
	delete(all, "")
	return nil
}

// calledName is the package or the variable, if that is simple, and the function.
func calledName(file *ast.File, call *ast.CallExpr) string {
	switch function := call.Fun.(type) {
	case *ast.Ident:
		return file.Name.Name + "." + function.Name
	case *ast.SelectorExpr:
		if owner, ok := function.X.(*ast.Ident); ok {
			return owner.Name + "." + function.Sel.Name
		}
		return "." + function.Sel.Name
	}
	return ""
}

func (all sources) readPage(path string) error {
	page, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	top := parse.New(path)
	top.Mode = parse.SkipFuncCheck
	trees := map[string]*parse.Tree{}
	if _, err := top.Parse(string(page), "", "", trees); err != nil {
		return err
	}
	for _, tree := range trees {
		all.readNodes(path, tree.Root)
	}
	return nil
}

func (all sources) readNodes(path string, nodes ...parse.Node) {
	for _, node := range nodes {
		switch node := node.(type) {
		case *parse.ListNode:
			if node != nil {
				all.readNodes(path, node.Nodes...)
			}
		case *parse.IfNode:
			all.readNodes(path, node.List, node.ElseList)
		case *parse.RangeNode:
			all.readNodes(path, node.List, node.ElseList)
		case *parse.WithNode:
			all.readNodes(path, node.List, node.ElseList)
		case *parse.ActionNode:
			all.readNodes(path, node.Pipe)
		case *parse.PipeNode:
			for _, command := range node.Cmds {
				all.readCommand(path, command.Args)
			}
		}
	}
}

func (all sources) readCommand(path string, words []parse.Node) {
	literal := func(i int) string { return words[i].(*parse.StringNode).Text }
	switch words[0].String() {
	case "tr":
		all.add(path, literal(1), "")
	case "count":
		all.add(path, literal(3), literal(2))
	}
	all.readNodes(path, words[1:]...)
}
