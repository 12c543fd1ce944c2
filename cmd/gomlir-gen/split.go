package main

import (
	"context"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/go-mlir/mlir/cmd/gomlir-gen/internal/describe"
)

// A split says which generated declarations go to which package.
type split struct {
	views        *goPackage // nil if the dialect is one package
	usedAdaptors bool
	named        map[string]bool // what the module names in the core
}

// goFiles returns the generated files by path.
func (s split) goFiles(pkg *goPackage, d *describe.Dialect) (map[string][]byte, error) {
	core := newGenerator(pkg, d)
	for _, e := range d.Enums {
		core.enum(e)
	}
	for i := range d.Ops {
		core.op(&d.Ops[i], func(name string) bool { return s.isInCore(&d.Ops[i], name) })
	}
	core.layouts(d.Ops)
	code, err := core.file()
	files := map[string][]byte{filepath.Join(pkg.dir, outputName): code}
	if err == nil && s.views != nil {
		files[filepath.Join(s.views.dir, outputName)], err = s.viewsFile(pkg, d)
	}
	return files, err
}

func (s split) isInCore(op *describe.Op, name string) bool {
	builder := goName(op)
	switch {
	case s.views != nil && s.views.has(name):
		return false
	case s.named[name]:
		return true
	case name == builder+"Adaptor":
		return s.views == nil && !s.usedAdaptors
	case name == builder+"Op" && s.named[builder] && !hasOneResult(op):
		return true
	}
	return s.views == nil
}

func (s split) viewsFile(core *goPackage, d *describe.Dialect) ([]byte, error) {
	g := newGenerator(s.views, d)
	g.isViews, g.packages[core.path], g.docs = true, "core", core.docs
	g.forward(core)
	for i := range d.Ops {
		op := &d.Ops[i]
		builder := goName(op)
		comments := map[string]string{
			builder + "Op":      viewComment(op),
			builder + "Options": "// " + builder + "Options has the attributes that [" + builder + "] may leave out.\n",
			builder + "Adaptor": "// " + builder + "Adaptor has the getters of [" + builder +
				"Op], over loose parts.\n",
		}
		g.op(op, func(name string) bool {
			switch {
			case core.has(name):
			case name == builder:
				return true
			case s.isInCore(op, name):
				if name != builder+"Options" || slices.ContainsFunc(op.Attrs,
					func(a describe.Attr) bool { return !isRequired(a) }) {
					g.printf("\n%stype %s = %s.%[2]s\n", comments[name], name, g.use(core.path))
				}
			default:
				return name != builder+"Adaptor" || !s.usedAdaptors
			}
			return false
		})
	}
	return g.file()
}

// namesInUse returns the names that the package's handwritten files mention, and
// those that the rest of its module selects from it.
func (p *goPackage) namesInUse(ctx context.Context) (map[string]bool, error) {
	names := map[string]bool{}
	for _, file := range p.files {
		addMentions(names, file)
	}
	root, err := p.command(ctx, "go", "list", "-e", "-find", "-f", "{{.Module.Dir}}", ".")
	if err != nil {
		return nil, err
	}
	return names, filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if name := filepath.Base(path); err != nil || name == outputName {
			return err
		} else if entry.IsDir() && path != root &&
			(name == "testdata" || name == "vendor" || name[0] == '.' || name[0] == '_') {
			return fs.SkipDir
		} else if entry.IsDir() || !strings.HasSuffix(name, ".go") {
			return nil
		}
		return p.addUses(names, path)
	})
}

func (p *goPackage) addUses(names map[string]bool, path string) error {
	src, err := os.ReadFile(path)
	isOwnTest := filepath.Dir(path) == p.dir && strings.HasSuffix(path, "_test.go")
	if err != nil || !isOwnTest && !strings.Contains(string(src), strconv.Quote(p.path)) {
		return err
	}
	file, err := parser.ParseFile(token.NewFileSet(), path, src, parser.SkipObjectResolution)
	if err != nil {
		return err
	}
	if isOwnTest && file.Name.Name == p.name {
		addMentions(names, file)
	}
	for _, spec := range file.Imports {
		if spec.Path.Value != strconv.Quote(p.path) {
			continue
		}
		local := p.name
		if spec.Name != nil {
			local = spec.Name.Name
		}
		if local == "." {
			addMentions(names, file)
		}
		for qualifier, name := range selections(file) {
			names[name] = names[name] || qualifier == local
		}
	}
	return nil
}

// addMentions adds the identifiers that may stand for something at package level.
func addMentions(names map[string]bool, root ast.Node) {
	ast.Inspect(root, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.SelectorExpr:
			addMentions(names, node.X)
			return false
		case *ast.Ident:
			names[node.Name] = true
		}
		return true
	})
}
