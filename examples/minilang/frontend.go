package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	gotypes "go/types"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/dialect/builtin"
	"github.com/go-mlir/mlir/dialect/funcops"
	"github.com/go-mlir/mlir/examples/minilang/mini"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// A frontEnd turns one type-checked file into IR.
type frontEnd struct {
	b     *ir.Builder
	files *token.FileSet
	info  *gotypes.Info
	vars  map[gotypes.Object]*ir.Value // the mini.declare of each variable

	body            *ir.Region // of the function being built
	isMain          bool
	reachable       bool      // false after a terminator, until the next block
	onBreak, onNext *ir.Block // where break and continue go
}

// translate returns the module for a source file. Go's own parser and type checker find most mistakes.
func translate(c *ir.Context, filename, source string) (*ir.Operation, error) {
	g := &frontEnd{
		b: ir.NewBuilder(c, ir.BuilderOptions{}), files: token.NewFileSet(), vars: map[gotypes.Object]*ir.Value{},
		info: &gotypes.Info{
			Types: map[ast.Expr]gotypes.TypeAndValue{},
			Defs:  map[*ast.Ident]gotypes.Object{}, Uses: map[*ast.Ident]gotypes.Object{},
		},
	}
	file, err := parser.ParseFile(g.files, filename, source, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	for _, decl := range file.Decls {
		if other, ok := decl.(*ast.GenDecl); ok {
			return nil, g.unsupported(decl.Pos(), "a top-level "+other.Tok.String())
		}
	}
	if _, err := new(gotypes.Config).Check("main", g.files, []*ast.File{file}, g.info); err != nil {
		return nil, err
	}
	g.at(file.Pos())
	module := builtin.Module(g.b, func() {
		for _, decl := range file.Decls {
			g.function(decl.(*ast.FuncDecl))
		}
	})
	return module.Operation, g.b.Err()
}

func (g *frontEnd) loc(pos token.Pos) attrs.Location {
	p := g.files.Position(pos)
	return attrs.FileLoc(p.Filename, p.Line, p.Column)
}

// at returns the builder, set to give its ops the location pos.
func (g *frontEnd) at(pos token.Pos) *ir.Builder {
	g.b.SetLoc(g.loc(pos))
	return g.b
}

func (g *frontEnd) unsupported(pos token.Pos, what string) error {
	return ir.Errorf(g.loc(pos), "%s is not part of minilang", what)
}

// reject stops the builder, and returns a placeholder that the caller can go on with.
func (g *frontEnd) reject(pos token.Pos, what string) *ir.Value {
	return g.b.Fail(g.unsupported(pos, what)).Result(0)
}

func (g *frontEnd) typeOf(pos token.Pos, t gotypes.Type) types.Type {
	if t != gotypes.Typ[gotypes.Int] && t != gotypes.Typ[gotypes.Int64] && t != gotypes.Typ[gotypes.UntypedInt] {
		g.reject(pos, "a value of type "+t.String())
	}
	return types.I64
}

func (g *frontEnd) typesOf(list *gotypes.Tuple) (all []types.Type) {
	for v := range list.Variables() {
		all = append(all, g.typeOf(v.Pos(), v.Type()))
	}
	return all
}

// signature gives main the result that C expects of it: an exit status.
func (g *frontEnd) signature(fn *gotypes.Func) (params, results []types.Type) {
	if fn.Name() == "main" {
		return nil, []types.Type{types.I32}
	}
	return g.typesOf(fn.Signature().Params()), g.typesOf(fn.Signature().Results())
}

func (g *frontEnd) function(decl *ast.FuncDecl) {
	fn := g.info.Defs[decl.Name].(*gotypes.Func)
	switch results := fn.Signature().Results(); {
	case fn.Name() == "init" || fn.Name() == "_":
		g.reject(decl.Pos(), "a function named "+fn.Name())
	case decl.Type.TypeParams != nil:
		g.reject(decl.Pos(), "a generic function")
	case results.Len() > 1 || results.Len() == 1 && results.At(0).Name() != "":
		g.reject(decl.Type.Results.Pos(), "a named or second result")
	}
	funcops.Func(g.at(decl.Pos()), fn.Name(), types.Function(g.signature(fn)), func(args []*ir.Value) {
		g.body, g.isMain, g.reachable = g.b.Point().Block().Parent(), fn.Name() == "main", true
		for i, arg := range args {
			g.assign(fn.Signature().Params().At(i), arg)
		}
		if g.statement(decl.Body); g.reachable {
			g.leave(decl.Body.Rbrace, nil)
		}
	})
}

// assign sets a variable, and declares it first if it is new.
func (g *frontEnd) assign(v gotypes.Object, value *ir.Value) {
	if g.vars[v] == nil {
		g.vars[v] = mini.Declare(g.b)
	}
	mini.Set(g.b, g.vars[v], value)
}

func (g *frontEnd) leave(pos token.Pos, results []*ir.Value) {
	if g.isMain {
		results = []*ir.Value{arith.ConstantInt(g.at(pos), types.I32, 0)}
	}
	funcops.Return(g.at(pos), results)
	g.reachable = false
}
