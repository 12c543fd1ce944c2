package main

import (
	"fmt"
	"go/ast"
	"go/printer"
	"go/token"
	"iter"
	"path"
	"slices"
	"strconv"
	"strings"
)

// coreOnly, as a line of a declaration's comment, keeps it out of the views package.
const coreOnly = "//gomlir:core"

// forward declares each name that the handwritten files of core export.
func (g *generator) forward(core *goPackage) {
	for _, file := range core.files {
		f := forwarder{g, core, file}
		for _, decl := range file.Decls {
			switch decl := decl.(type) {
			case *ast.FuncDecl:
				if decl.Recv == nil && f.wants(decl.Name, decl.Doc) {
					f.function(decl)
				}
			case *ast.GenDecl:
				f.group(decl)
			}
		}
	}
}

// A forwarder writes the counterparts of one file's declarations.
type forwarder struct {
	*generator
	core   *goPackage
	source *ast.File
}

func (f forwarder) wants(name *ast.Ident, doc *ast.CommentGroup) bool {
	isHidden := doc != nil && slices.ContainsFunc(doc.List, func(c *ast.Comment) bool { return c.Text == coreOnly })
	return name.IsExported() && !isHidden && !f.pkg.has(name.Name)
}

func comment(doc *ast.CommentGroup) (text string) {
	for line := range strings.Lines(doc.Text()) {
		text += "// " + line
	}
	return strings.ReplaceAll(text, "// \t", "//\t")
}

func (f forwarder) group(decl *ast.GenDecl) {
	var lines []string
	for _, spec := range decl.Specs {
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			if f.wants(spec.Name, decl.Doc) {
				params, args := f.typeParams(spec.TypeParams)
				lines = append(lines, fmt.Sprintf("%s%s%s = %s.%[2]s%[5]s", comment(spec.Doc), spec.Name, params,
					f.use(f.core.path), args))
			}
		case *ast.ValueSpec:
			for _, name := range spec.Names {
				if f.wants(name, decl.Doc) {
					lines = append(lines, fmt.Sprintf("%s%s = %s.%[2]s", comment(spec.Doc), name, f.use(f.core.path)))
				}
			}
		}
	}
	if len(lines) == 1 && !decl.Lparen.IsValid() {
		f.printf("\n%s%v %s\n", comment(decl.Doc), decl.Tok, lines[0])
	} else if len(lines) > 0 {
		f.printf("\n%s%v (\n%s\n)\n", comment(decl.Doc), decl.Tok, strings.Join(lines, "\n"))
	}
}

func (f forwarder) typeParams(list *ast.FieldList) (params, args string) {
	if list == nil {
		return "", ""
	}
	declared, names := f.fields(list)
	return "[" + declared + "]", "[" + strings.Join(names, ", ") + "]"
}

// fields spells a parameter list, and returns the arguments that pass it on.
func (f forwarder) fields(list *ast.FieldList) (text string, args []string) {
	var groups []string
	for _, field := range list.List {
		names := make([]string, max(1, len(field.Names)))
		for i := range names {
			if names[i] = "arg" + strconv.Itoa(len(args)); i < len(field.Names) && field.Names[i].Name != "_" {
				names[i] = field.Names[i].Name
			}
			args = append(args, names[i])
		}
		if _, ok := field.Type.(*ast.Ellipsis); ok {
			args[len(args)-1] += "..."
		}
		groups = append(groups, strings.Join(names, ", ")+" "+f.spell(field.Type))
	}
	return strings.Join(groups, ", "), args
}

func (f forwarder) function(decl *ast.FuncDecl) {
	typeParams, typeArgs := f.typeParams(decl.Type.TypeParams)
	params, args := f.fields(decl.Type.Params)
	results := strings.TrimPrefix(f.spell(&ast.FuncType{Params: &ast.FieldList{}, Results: decl.Type.Results}),
		"func()")
	body := fmt.Sprintf("%s.%s%s(%s)", f.use(f.core.path), decl.Name, typeArgs, strings.Join(args, ", "))
	if results != "" {
		body = "return " + body
	}
	if len(args) > 0 && f.spell(decl.Type.Params.List[0].Type) == "*"+f.imports[irPath]+".Builder" {
		body = args[0] + ".Helper()\n" + body
	}
	f.printf("\n%sfunc %s%s(%s)%s {\n%s\n}\n", comment(decl.Doc), decl.Name, typeParams, params, results, body)
}

// spell returns a type as the generated file must write it.
func (f forwarder) spell(t ast.Expr) string {
	var text strings.Builder
	_ = printer.Fprint(&text, token.NewFileSet(), t) // a Builder does not fail
	var renames []string
	for qualifier := range selections(t) {
		i := slices.IndexFunc(f.source.Imports, func(spec *ast.ImportSpec) bool {
			return spec.Name.String() == qualifier || spec.Name == nil && path.Base(importedPath(spec)) == qualifier
		})
		if i < 0 {
			f.errorf("%v: give the import of %s that name, so that -views can tell which it is",
				f.core.fset.Position(f.source.Package), qualifier)
			continue
		}
		renames = append(renames, qualifier+".", f.use(importedPath(f.source.Imports[i]))+".")
	}
	return strings.NewReplacer(renames...).Replace(text.String())
}

func importedPath(spec *ast.ImportSpec) string { return strings.Trim(spec.Path.Value, "\"`") }

// selections ranges over both sides of each "x.y" under root.
func selections(root ast.Node) iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for node := range ast.Preorder(root) {
			if s, ok := node.(*ast.SelectorExpr); ok {
				if x, ok := s.X.(*ast.Ident); ok && !yield(x.Name, s.Sel.Name) {
					return
				}
			}
		}
	}
}
