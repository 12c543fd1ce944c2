package dialect

import (
	"strings"

	"github.com/go-mlir/mlir/internal/bundled"
	"github.com/go-mlir/mlir/internal/opformat"
	"github.com/go-mlir/mlir/ir"
)

// generated is what a package's generated code was made from.
type generated struct{ importPath, layouts string }

func (g *generated) isBundled() bool { return g != nil && bundled.Owns(g.importPath) }

// Generated notes the layout that each op had when gomlir-gen wrote the code of the
// package with that import path, which calls it. An op whose operands, results,
// attributes, regions or successors have changed since is refused.
func Generated(defs []Def, importPath, layouts string) {
	g := &generated{importPath, layouts}
	for _, def := range defs {
		// Another package may list a dialect's ops among its own.
		if op, ok := def.(*OpDef); ok && op.generated == nil {
			op.generated = g
		}
	}
}

func (c *compiledOp) checkGenerated() {
	g := c.def.generated
	if g == nil || len(c.Errs) > 0 {
		return
	}
	var now opformat.Layout
	for _, v := range c.def.Operands {
		now.Add(opformat.OperandPlace, v.Name, v.Arity)
	}
	for _, v := range c.def.Results {
		now.Add(opformat.ResultPlace, v.Name, v.Arity)
	}
	for _, a := range c.def.Attrs {
		now.Add(opformat.AttrPlace, a.name, ir.Single)
	}
	for _, r := range c.def.Regions {
		now.Add(opformat.RegionPlace, r.Name, arityOf(r.Variadic))
	}
	for _, s := range c.def.Successors {
		now.Add(opformat.SuccessorPlace, s.Name, arityOf(s.Variadic))
	}
	_, rest, found := strings.Cut(g.layouts, "\n"+c.def.Name+" ")
	if was, _, _ := strings.Cut(rest, "\n"); found && was != now.String() {
		c.Mistake("the generated code in %s is stale, as it is for %s and the op now has %v; run go generate",
			g.importPath, was, &now)
	}
}

func arityOf(variadic bool) ir.Arity {
	if variadic {
		return ir.Variadic
	}
	return ir.Single
}
