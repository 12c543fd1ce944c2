package affineops

import (
	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/bytecode"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

var (
	results   = dialect.Values{dialect.AnyType.Variadic("results")}
	oneIndex  = dialect.Values{dialect.Index.Named("result")}
	oneBlock  = dialect.Regions{dialect.OneBlock.Named("region")}
	mapAttr   = dialect.Attrs{dialect.AffineMapAttr.Named("map")}
	pure      = dialect.Traits{dialect.Pure}
	yields    = dialect.ImplicitTerminator("affine.yield")
	recursive = dialect.RecursiveMemoryEffects
	buffer    = dialect.AnyRankedMemRef.Named("memref")
	indices   = dialect.Index.Variadic("indices")
	groups    = dialect.ElementsOf[int32](types.I32)
	vector    = dialect.AnyVector.Where("of rank one or more", func(t types.Type) bool { return t.(types.VectorType).Rank() > 0 })
	locality  = dialect.I32Attr.Where("from 0 to 3", func(n int32) bool { return n >= 0 && n <= 3 })
)

var flagEncoding = &bytecode.PropertyEncoding{
	Write: func(e *bytecode.Encoder, a types.Attribute) {
		set, _ := flag.Decode(a)
		e.Bool(set)
	},
	Read: func(d *bytecode.Decoder) (types.Attribute, error) { return flag.Encode(d.Bool()), nil },
}

// A flag is always there in the generic form: as a unit attribute, or as false.
var flag = &dialect.AttrKind[bool]{
	Summary: "a unit attribute or a boolean",
	Decode: func(a types.Attribute) (bool, bool) {
		if a == attrs.Unit {
			return true, true
		}
		return dialect.BoolAttr.Decode(a)
	},
	Encode: func(set bool) types.Attribute {
		if set {
			return attrs.Unit
		}
		return attrs.Bool(false)
	},
}

var defs = []dialect.Def{
	&dialect.OpDef{
		Name: "affine.apply", Summary: "Evaluates a map of one result",
		Operands: dialect.Values{dialect.Index.Variadic("mapOperands")}, Results: oneIndex, Attrs: mapAttr, Traits: pure,
	},
	&dialect.OpDef{
		Name: "affine.min", Summary: "The least of a map's results",
		Operands: dialect.Values{dialect.Index.Variadic("operands")}, Results: oneIndex, Attrs: mapAttr, Traits: pure,
	},
	&dialect.OpDef{
		Name: "affine.max", Summary: "The greatest of a map's results",
		Operands: dialect.Values{dialect.Index.Variadic("operands")}, Results: oneIndex, Attrs: mapAttr, Traits: pure,
	},
	&dialect.OpDef{
		Name:    "affine.for",
		Summary: "A counted loop whose bounds are maps",
		Operands: dialect.Values{
			dialect.Index.Variadic("lowerBoundOperands"), dialect.Index.Variadic("upperBoundOperands"), dialect.AnyType.Variadic("inits"),
		},
		Results: results,
		Attrs: dialect.Attrs{
			dialect.AffineMapAttr.Named("lowerBoundMap"), dialect.AffineMapAttr.Named("upperBoundMap"), dialect.IndexAttr.Named("step"),
		},
		Regions: oneBlock,
		Traits:  dialect.Traits{dialect.OperandSegments, yields, recursive, dialect.RecursivelySpeculatable, dialect.AutomaticAllocationScope},
	},
	&dialect.OpDef{
		Name:     "affine.if",
		Summary:  "Runs one of two regions, by whether a point is in a set",
		Operands: dialect.Values{dialect.AnyType.Variadic("operands")},
		Results:  results,
		Attrs:    dialect.Attrs{dialect.IntegerSetAttr.Named("condition")},
		Regions:  dialect.Regions{dialect.OneBlock.Named("thenRegion"), dialect.AnyRegion.Named("elseRegion")},
		Traits:   dialect.Traits{yields, recursive, dialect.RecursivelySpeculatable, dialect.NoRegionArguments},
	},
	&dialect.OpDef{
		Name:     "affine.parallel",
		Summary:  "A nest of loops whose iterations may run at once, with reductions",
		Operands: dialect.Values{dialect.Index.Variadic("mapOperands")},
		Results:  results,
		Attrs: dialect.Attrs{
			dialect.ArrayOf(arith.AtomicKindAttr).Named("reductions"),
			dialect.AffineMapAttr.Named("lowerBoundsMap"), groups.Named("lowerBoundsGroups"),
			dialect.AffineMapAttr.Named("upperBoundsMap"), groups.Named("upperBoundsGroups"),
			dialect.ArrayOf(dialect.I64Attr).Named("steps"),
		},
		Regions: oneBlock,
		Traits:  dialect.Traits{yields, recursive, dialect.RecursivelySpeculatable, dialect.AutomaticAllocationScope},
	},
	&dialect.OpDef{
		Name:     "affine.yield",
		Summary:  "Ends a region, and passes values to its op",
		Operands: dialect.Values{dialect.AnyType.Variadic("operands")},
		Traits:   dialect.Traits{dialect.Pure, ir.Terminator, dialect.ReturnLike, dialect.HasParent("affine.for", "affine.if", "affine.parallel")},
		Format:   "attr-dict ($operands^ `:` type($operands))?",
	},
	&dialect.OpDef{
		Name: "affine.load", Summary: "Reads the element that a map selects",
		Operands: dialect.Values{buffer.With(dialect.Read), indices}, Results: dialect.Values{dialect.AnyType.Named("result")}, Attrs: mapAttr,
		Traits: dialect.Traits{dialect.TypeFrom("result", "memref", types.ElemOrSelf)},
	},
	&dialect.OpDef{
		Name: "affine.store", Summary: "Writes the element that a map selects",
		Operands: dialect.Values{dialect.AnyType.Named("value"), buffer.With(dialect.Write), indices}, Attrs: mapAttr,
		Traits: dialect.Traits{dialect.TypeFrom("value", "memref", types.ElemOrSelf)},
	},
	&dialect.OpDef{
		Name: "affine.vector_load", Summary: "Reads a vector that starts where a map says",
		Operands: dialect.Values{buffer.With(dialect.Read), indices}, Results: dialect.Values{vector.Named("result")}, Attrs: mapAttr,
		Traits: dialect.Traits{dialect.AllElementTypesMatch("memref", "result")},
	},
	&dialect.OpDef{
		Name: "affine.vector_store", Summary: "Writes a vector that starts where a map says",
		Operands: dialect.Values{vector.Named("value"), buffer.With(dialect.Write), indices}, Attrs: mapAttr,
		Traits: dialect.Traits{dialect.AllElementTypesMatch("memref", "value")},
	},
	&dialect.OpDef{
		Name: "affine.prefetch", Summary: "Hints that an element will soon be used",
		Operands: dialect.Values{buffer, indices},
		Attrs:    dialect.Attrs{dialect.BoolAttr.Named("isWrite"), locality.Named("localityHint"), dialect.BoolAttr.Named("isDataCache"), mapAttr[0]},
	},
	// The maps of the two transfer ops are discardable attributes, as upstream's are.
	&dialect.OpDef{
		Name: "affine.dma_start", GoName: "DMAStart", Summary: "Starts a transfer between two memrefs",
		Operands: dialect.Values{dialect.AnyType.Variadic("operands")},
	},
	&dialect.OpDef{
		Name: "affine.dma_wait", GoName: "DMAWait", Summary: "Waits for the transfer that a tag stands for",
		Operands: dialect.Values{dialect.AnyType.Variadic("operands")},
	},
	&dialect.OpDef{
		Name:     "affine.delinearize_index",
		Summary:  "Splits an index into its digits in a mixed basis",
		Operands: dialect.Values{dialect.Index.Named("linear_index"), dialect.Index.Variadic("dynamic_basis")},
		Results:  dialect.Values{dialect.Index.Variadic("multi_index")},
		Attrs:    dialect.Attrs{dialect.DenseI64Array.Named("static_basis")},
		Traits:   pure,
		Format:   "$linear_index `into` custom<Basis>($dynamic_basis, $static_basis) attr-dict `:` type($multi_index)",
	},
	&dialect.OpDef{
		Name:     "affine.linearize_index",
		Summary:  "Joins digits in a mixed basis into one index",
		Operands: dialect.Values{dialect.Index.Variadic("multi_index"), dialect.Index.Variadic("dynamic_basis")},
		Results:  dialect.Values{dialect.Index.Named("linear_index")},
		Attrs:    dialect.Attrs{dialect.DenseI64Array.Named("static_basis"), flag.Default("disjoint", false).Encoded(flagEncoding)},
		Traits:   dialect.Traits{dialect.Pure, dialect.OperandSegments},
		Format: "custom<Disjoint>($disjoint) `` `[` $multi_index `]` `by` custom<Basis>($dynamic_basis, $static_basis) " +
			"attr-dict `:` type($linear_index)",
	},
}
