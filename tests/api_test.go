package tests_test

import (
	"flag"
	"fmt"
	"go/ast"
	"go/importer"
	goparser "go/parser"
	"go/token"
	gotypes "go/types"
	"io"
	"maps"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir"
	"github.com/go-mlir/mlir/opt"
)

var extendAPI = flag.Bool("extend-api", false, "add new names to the listings in api/")

// holdTo fails if a promised line is gone, or a new one is not yet promised. A
// line is never removed from a listing.
func holdTo(t *testing.T, listing string, lines []string) {
	t.Helper()
	data, err := os.ReadFile("../api/" + listing)
	require.NoError(t, err)
	promised := strings.FieldsFunc(string(data), func(r rune) bool { return r == '\n' || r == '\r' })
	assert.Empty(t, without(promised, lines), "incompatible change: api/%s promises these", listing)
	if added := without(lines, promised); *extendAPI {
		all := slices.Compact(slices.Sorted(slices.Values(append(promised, added...))))
		require.NoError(t, os.WriteFile("../api/"+listing, []byte(strings.Join(all, "\n")+"\n"), 0o666))
	} else {
		assert.Empty(t, added, "to promise these for good, run: go test ./tests -run API -extend-api")
	}
}

func without(lines, others []string) []string {
	others = slices.Sorted(slices.Values(others))
	return slices.DeleteFunc(slices.Clone(lines), func(line string) bool {
		_, found := slices.BinarySearch(others, line)
		return found
	})
}

func goCommand(t *testing.T, args ...string) string {
	t.Helper()
	out, err := exec.CommandContext(t.Context(), "go", args...).CombinedOutput()
	require.NoError(t, err, "%s", out)
	return string(out)
}

func TestCommandLineAPI(t *testing.T) {
	var help strings.Builder
	tool := opt.Tool{NewContext: mlir.NewContext, Passes: mlir.Passes()}
	for _, arg := range []string{"--help", "--list-passes"} {
		require.Zero(t, tool.Run(t.Context(), []string{arg}, nil, &help, &help))
	}
	var lines []string
	last := ""
	for _, m := range regexp.MustCompile(`(?m)^  (-[\w-]+)|^      ([\w-]+=<[^>]+>)`).FindAllStringSubmatch(help.String(), -1) {
		if m[1] != "" {
			last = m[1]
		}
		lines = append(lines, strings.TrimSpace("gomlir-opt "+last+" "+m[2]))
	}
	for _, command := range []string{"gomlir-gen", "gomlir-gen import"} {
		usage := goCommand(t, strings.Fields("tool "+command+" -h")...)
		for _, m := range regexp.MustCompile(`(?m)^  (-[\w-]+)`).FindAllStringSubmatch(usage, -1) {
			lines = append(lines, command+" "+m[1])
		}
	}
	holdTo(t, "commands.txt", lines)
}

func TestGoAPI(t *testing.T) {
	exports := map[string]string{}
	for line := range strings.Lines(goCommand(t, "list", "-export", "-deps", "-f", "{{.ImportPath}}={{.Export}}", "../...")) {
		path, file, _ := strings.Cut(strings.TrimSpace(line), "=")
		exports[path] = file
	}
	load := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) })
	private := regexp.MustCompile(`/(internal|cmd|examples|tests|docs)(/|$)`)
	var lines []string
	for _, path := range slices.Sorted(maps.Keys(exports)) {
		if short, ours := strings.CutPrefix(path, "github.com/go-mlir/"); ours && !private.MatchString(path) {
			pkg, err := load.Import(path)
			require.NoError(t, err)
			for _, line := range featuresOf(pkg) {
				lines = append(lines, strings.TrimPrefix(short, "mlir/")+": "+line)
			}
		}
	}
	holdTo(t, "go.txt", lines)
}

// featuresOf has a line for each thing about pkg that a program can depend on.
func featuresOf(pkg *gotypes.Package) (lines []string) {
	add := func(format string, args ...any) { lines = append(lines, fmt.Sprintf(format, args...)) }
	spell := func(t gotypes.Type) string { return spelling(pkg, t) }
	for _, name := range pkg.Scope().Names() {
		if !token.IsExported(name) {
			continue
		}
		switch object := pkg.Scope().Lookup(name).(type) {
		case *gotypes.Const:
			add("const %s %v = %v", name, gotypes.TypeString(object.Type(), (*gotypes.Package).Name), object.Val().ExactString())
		case *gotypes.Var:
			add("var %s %s", name, spell(object.Type()))
		case *gotypes.Func:
			add("func %s%s", name, strings.TrimPrefix(spell(object.Type()), "func"))
		case *gotypes.TypeName:
			// To a user, an alias is the only name of a type in an internal package.
			named, _ := gotypes.Unalias(object.Type()).(*gotypes.Named)
			if object.IsAlias() && (named == nil || named.Obj().Name() != name || !isHidden(named.Obj().Pkg())) {
				add("type %s = %s", name, spell(gotypes.Unalias(object.Type())))
			} else {
				lines = append(lines, featuresOfType(named, spell)...)
			}
		}
	}
	return lines
}

func isHidden(pkg *gotypes.Package) bool { return strings.Contains(pkg.Path(), "/internal/") }

func featuresOfType(t *gotypes.Named, spell func(gotypes.Type) string) (lines []string) {
	name, kind := t.Obj().Name(), "struct"
	fields, isStruct := t.Underlying().(*gotypes.Struct)
	for i := 0; isStruct && i < fields.NumFields(); i++ {
		if f := fields.Field(i); f.Exported() && f.Embedded() {
			lines = append(lines, fmt.Sprintf("type %s embeds %s", name, spell(f.Type())))
		} else if f.Exported() {
			lines = append(lines, fmt.Sprintf("field %s.%s %s", name, f.Name(), spell(f.Type())))
		}
	}
	if !isStruct {
		kind = spell(t.Underlying()) // all of an interface, which must not even grow
	} else if gotypes.Comparable(t) {
		lines = append(lines, "type "+name+" is comparable")
	}
	for p := range t.TypeParams().TypeParams() {
		lines = append(lines, fmt.Sprintf("type %s has parameter %d of %d: %s", name, p.Index(), t.TypeParams().Len(), spell(p.Constraint())))
	}
	onValue := gotypes.NewMethodSet(t)
	for m := range gotypes.NewMethodSet(gotypes.NewPointer(t)).Methods() {
		if !m.Obj().Exported() || len(m.Index()) > 1 && fields.Field(m.Index()[0]).Exported() {
			continue
		}
		receiver := name
		if onValue.Lookup(nil, m.Obj().Name()) == nil {
			receiver = "*" + name
		}
		lines = append(lines, fmt.Sprintf("method %s.%s%s", receiver, m.Obj().Name(), strings.TrimPrefix(spell(m.Type()), "func")))
	}
	return append(lines, "type "+name+" "+kind)
}

// The compiler gives names such as #rv1 to some results.
var madeUpName = regexp.MustCompile(`[#~][a-z]{1,2}\d+`)

// spelling leaves out the names of parameters, which are free to change.
func spelling(pkg *gotypes.Package, t gotypes.Type) string {
	text := gotypes.TypeString(t, func(other *gotypes.Package) string {
		if other == pkg || isHidden(other) && other.Name() == pkg.Name() {
			return ""
		}
		return other.Name()
	})
	if s, ok := t.(*gotypes.Signature); ok && s.TypeParams().Len() > 0 {
		var constraints []string
		for p := range s.TypeParams().TypeParams() {
			constraints = append(constraints, p.String()+" "+spelling(pkg, p.Constraint()))
		}
		generic := "[" + strings.Join(constraints, ", ") + "]"
		return generic + strings.TrimPrefix(spelling(pkg, gotypes.NewSignatureType(nil, nil, nil, s.Params(), s.Results(), s.Variadic())), "func")
	}
	expr, err := goparser.ParseExpr("(*" + madeUpName.ReplaceAllString(text, "_") + ")(nil)")
	if err != nil {
		panic(fmt.Sprint(text, ": ", err))
	}
	ast.Inspect(expr, func(n ast.Node) bool {
		if f, ok := n.(*ast.FuncType); ok {
			for _, list := range []*ast.FieldList{f.Params, f.Results} {
				for i := 0; list != nil && i < len(list.List); i++ {
					list.List[i].Names = nil
				}
			}
		}
		return true
	})
	return strings.TrimSuffix(strings.TrimPrefix(gotypes.ExprString(expr), "(*"), ")(nil)")
}
