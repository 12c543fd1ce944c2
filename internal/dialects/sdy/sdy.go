// Package sdy is the core of dialect/sdy: the dialect without its views and builders.
package sdy

import (
	"slices"

	"github.com/go-mlir/mlir/asmprinter"
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/types"
)

//go:generate go tool gomlir-gen -views ../../../dialect/sdy

// Dialect is the sdy dialect.
var Dialect = &dialect.Dialect{
	Name: "sdy", GivesWay: true, Adopted: true,
	Defs:  defs,
	Hooks: slices.Concat(syntaxHooks, verifyHooks),
}

var syntaxHooks = dialect.Hooks{
	dialect.Inlining(dialect.Inliner{}),
	bytecodeHook,
	dialect.Directive("Shardings",
		func(p *parser.Parser, args []*dialect.Slot) { args[0].Attr = perValueDef.Must(parseShardings(p)) },
		func(p *asmprinter.Printer, _ *ir.Operation, args []*dialect.Slot) {
			printShardings(&p.Printer, args[0].Attr.(PerValueAttr).Params())
		}),
	dialect.Directive("Body", parseBody, printBody),
}

func parseBody(p *parser.Parser, slots []*dialect.Slot) {
	var args []parser.Argument
	p.List("()", func() { args = append(args, p.TypedArgument()) })
	if len(slots[0].Regions) == 0 {
		slots[0].Regions = append(slots[0].Regions, new(ir.Region))
	}
	p.Region(slots[0].Regions[0], args...)
}

func printBody(p *asmprinter.Printer, op *ir.Operation, _ []*dialect.Slot) {
	p.Text("(")
	for i, arg := range op.Region(0).Entry().ArgumentRange().All() {
		p.Comma(i)
		p.Argument(arg, attrs.Dictionary())
	}
	p.Text(") ")
	p.Region(op.Region(0), asmprinter.RegionOptions{HideArguments: true})
}

// Grid returns the mesh with those axes. It panics if a name is repeated or a size is not positive.
func Grid(axes ...MeshAxis) MeshAttr { return meshDef.Must(MeshParams{Axes: types.ListOf(axes...)}) }

// Split returns a dimension that is split along whole axes, or not at all.
func Split(axes ...string) Dim {
	list := make([]Axis, len(axes))
	for i, name := range axes {
		list[i].Name = name
	}
	return Dim{Axes: types.ListOf(list...)}
}

// Sharding returns the sharding over the named mesh, with a [Dim] for each dimension.
func Sharding(mesh string, dims ...Dim) ShardingAttr {
	return shardingDef.Must(ShardingParams{Mesh: attrs.SymbolRef(mesh), Dims: types.ListOf(dims...)})
}

// NewSharding returns any sharding, such as one with replicated axes.
func NewSharding(params ShardingParams) (ShardingAttr, error) { return shardingDef.New(params) }

// PerValue returns the shardings of several values.
func PerValue(shardings ...ShardingAttr) PerValueAttr {
	return perValueDef.Must(PerValueParams{types.ListOf(shardings...)})
}

// WithShardings is the option that gives the results of any op their shardings.
func WithShardings(shardings ...ShardingAttr) ir.BuildOption {
	return ir.WithAttr("sdy.sharding", PerValue(shardings...))
}

// Axes returns a list of axes.
func Axes(axes ...Axis) AxesAttr { return axesDef.Must(AxesParams{types.ListOf(axes...)}) }

// AxisLists returns a list of axes for each dimension.
func AxisLists(lists ...AxesAttr) AxisListsAttr {
	return axisListsDef.Must(AxisListsParams{types.ListOf(lists...)})
}

// ManualAxes returns the axes of a manual computation.
func ManualAxes(names ...string) ManualAxesAttr {
	return manualAxesDef.Must(ManualAxesParams{types.ListOf(names...)})
}

// Moves returns the moves of an all-to-all.
func Moves(moves ...Move) MovesAttr { return movesDef.Must(MovesParams{types.ListOf(moves...)}) }
