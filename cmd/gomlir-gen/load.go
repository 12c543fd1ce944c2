package main

import (
	"bytes"
	"context"
	"encoding/gob"
	"encoding/json"
	"errors"
	"fmt"
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/go-mlir/mlir/cmd/gomlir-gen/internal/describe"
)

// A goPackage is the handwritten files of a dialect's package.
type goPackage struct {
	dir, name string
	path      string // for imports; runDecls finds it
	docs      opDocs // runDecls reads them
	fset      *token.FileSet
	files     []*ast.File
	decls     map[string][]byte      // the decl*.go files by name, as package main
	vars      []string               // their package-level variables
	declared  map[string]token.Token // each "Name" and "Type.Method", with its keyword
}

func readPackage(dir string) (*goPackage, error) {
	p, err := readFiles(dir)
	if err == nil && !slices.Contains(p.vars, "defs") {
		return nil, fmt.Errorf("expected a decl*.go file with 'var defs []dialect.Def' in %s", p.dir)
	}
	return p, err
}

// readViewsPackage reads the package that presents core. It need not exist yet.
func readViewsPackage(dir string, core *goPackage) (*goPackage, error) {
	p, err := readFiles(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	if p.dir == core.dir {
		return nil, errors.New("-views needs a directory other than the dialect's own")
	}
	if p.name = strings.ToLower(exported(filepath.Base(p.dir))); len(p.files) > 0 {
		p.name = p.files[0].Name.Name
	}
	return p, nil
}

func readFiles(dir string) (*goPackage, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	p := &goPackage{dir: dir, fset: token.NewFileSet(), decls: map[string][]byte{}, declared: map[string]token.Token{}}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return p, err
	}
	for _, entry := range entries {
		name := entry.Name()
		if entry.IsDir() || name == outputName || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
			continue
		}
		match, err := build.Default.MatchFile(dir, name)
		if match && err == nil {
			err = p.readFile(name)
		}
		if err != nil {
			return nil, err
		}
	}
	return p, nil
}

func (p *goPackage) readFile(name string) error {
	path := filepath.Join(p.dir, name)
	src, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	file, err := parser.ParseFile(p.fset, path, src, parser.SkipObjectResolution|parser.ParseComments)
	if err != nil {
		return err
	}
	p.files = append(p.files, file)
	vars := p.addNames(file)
	if strings.HasPrefix(name, "decl") {
		p.name, p.vars = file.Name.Name, append(p.vars, vars...)
		// The line directive keeps the compiler's errors on the real file.
		clause := fmt.Sprintf("main/*line %s:%d:1*/", path, 1+bytes.Count(src[:file.Name.End()-file.FileStart], []byte("\n")))
		p.decls[name] = slices.Concat(src[:file.Name.Pos()-file.FileStart], []byte(clause), src[file.Name.End()-file.FileStart:])
	}
	return nil
}

// addNames records what file declares, and returns its variables.
func (p *goPackage) addNames(file *ast.File) (vars []string) {
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			p.declared[receiverPrefix(decl)+decl.Name.Name] = token.FUNC
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				switch spec := spec.(type) {
				case *ast.TypeSpec:
					p.declared[spec.Name.Name] = token.TYPE
				case *ast.ValueSpec:
					for _, id := range spec.Names {
						if p.declared[id.Name] = decl.Tok; decl.Tok == token.VAR && id.Name != "_" {
							vars = append(vars, id.Name)
						}
					}
				}
			}
		}
	}
	return vars
}

func receiverPrefix(f *ast.FuncDecl) string {
	if f.Recv != nil && len(f.Recv.List) > 0 {
		for node := range ast.Preorder(f.Recv.List[0].Type) {
			if id, ok := node.(*ast.Ident); ok {
				return id.Name + "."
			}
		}
	}
	return ""
}

func (p *goPackage) has(name string) bool { return p.declared[name] != token.ILLEGAL }

const probeMain = `package main

import gomlirDescribe %q

func main() { gomlirDescribe.Main(defs, []gomlirDescribe.Var{%s}) }
`

// runDecls builds the decl*.go files into a program that describes them, and
// runs it. An overlay keeps the package's directory untouched.
func (p *goPackage) runDecls(ctx context.Context) (*describe.Dialect, error) {
	importPath, err := p.command(ctx, "go", "list", "-e", "-find", "-f", "{{.ImportPath}}", ".")
	if err != nil {
		return nil, err
	}
	p.path = importPath
	temp, err := os.MkdirTemp("", "gomlir-gen")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(temp) }()

	var vars strings.Builder
	for _, name := range p.vars {
		fmt.Fprintf(&vars, "{Name: %q, Address: &%s},", name, name)
	}
	sources := []string{"gomlir-gen.go"}
	files := map[string][]byte{
		"gomlir-gen.go":              fmt.Appendf(nil, probeMain, importPath+"/gomlirdescribe", &vars),
		"gomlirdescribe/describe.go": describe.Source,
	}
	for name, src := range p.decls {
		files[name], sources = src, append(sources, name)
	}
	slices.Sort(sources)
	overlay, err := p.writeOverlay(temp, files)
	if err != nil {
		return nil, err
	}

	program, result := filepath.Join(temp, "describe.exe"), filepath.Join(temp, "result")
	args := append([]string{"build", "-overlay", overlay, "-buildvcs=false", "-ldflags=-s -w", "-o", program}, sources...)
	if _, err := p.command(ctx, "go", args...); err != nil {
		return nil, fmt.Errorf("the decl*.go files must compile without the package's other files:\n%w", err)
	}
	if _, err := p.command(ctx, program, result); err != nil {
		return nil, err
	}
	data, err := os.ReadFile(result)
	if err != nil {
		return nil, err
	}
	d := new(describe.Dialect)
	if err := gob.NewDecoder(bytes.NewReader(data)).Decode(d); err != nil {
		return nil, err
	}
	p.docs, err = readOpDocs(p.dir, d)
	return d, err
}

func (p *goPackage) writeOverlay(temp string, files map[string][]byte) (path string, err error) {
	replace := map[string]string{}
	for name, src := range files {
		backing := filepath.Join(temp, filepath.Base(name))
		if err := os.WriteFile(backing, src, 0o600); err != nil {
			return "", err
		}
		replace[filepath.Join(p.dir, name)] = backing
	}
	data, err := json.Marshal(struct{ Replace map[string]string }{replace})
	if err != nil {
		return "", err
	}
	path = filepath.Join(temp, "overlay.json")
	return path, os.WriteFile(path, data, 0o600)
}

// command runs a program in the package's directory and returns its output.
func (p *goPackage) command(ctx context.Context, name string, args ...string) (string, error) {
	var stderr strings.Builder
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Dir, cmd.Stderr = p.dir, &stderr
	cmd.Env = append(cmd.Environ(), "GOOS="+runtime.GOOS, "GOARCH="+runtime.GOARCH)
	out, err := cmd.Output()
	if err != nil && stderr.Len() > 0 {
		err = fmt.Errorf("%s", strings.TrimPrefix(strings.TrimSpace(stderr.String()), "# command-line-arguments\n"))
	}
	return strings.TrimSpace(string(out)), err
}
