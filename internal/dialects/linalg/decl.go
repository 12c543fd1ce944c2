package linalg

import (
	"slices"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
)

var (
	insAndOuts = dialect.Values{dialect.AnyType.Variadic("inputs"), dialect.AnyShaped.Variadic("outputs")}
	tensors    = dialect.Values{dialect.AnyRankedTensor.Variadic("result_tensors")}
	anyBody    = dialect.Regions{dialect.AnyRegion.Named("region")}
	oneBlock   = dialect.Regions{dialect.OneBlock.Named("region")}
	loopNest   = dialect.Traits{dialect.ImplicitTerminator("linalg.yield"), dialect.RecursiveMemoryEffects, dialect.RecursivelySpeculatable}
	segmented  = slices.Concat(loopNest, dialect.Traits{dialect.OperandSegments})
	ranked     = dialect.OneOf(dialect.AnyRankedTensor, dialect.AnyMemRef)
	mapList    = dialect.ArrayOf(dialect.AffineMapAttr)
	castAttr   = cast.Kind().OptionalDefault("cast", CastSigned)
	increasing = dialect.DenseI64Array.Where("in increasing order", func(list []int64) bool {
		return slices.IsSorted(list) && len(slices.Compact(slices.Clone(list))) == len(list)
	})
	tiling = dialect.Attrs{
		dialect.DenseI64Array.OptionalDefault("outer_dims_perm", nil),
		dialect.DenseI64Array.Named("inner_dims_pos"), dialect.DenseI64Array.Named("static_inner_tiles"),
	}
)

const tilingFormat = "(`outer_dims_perm` `=` $outer_dims_perm^)? `inner_dims_pos` `=` $inner_dims_pos " +
	"`inner_tiles` `=` custom<DynamicIndexList>($inner_tiles, $static_inner_tiles) `into` $dest attr-dict `:` type($source) `->` type($dest)"

func winograd(stage, input string, from, to int, summary string) *dialect.OpDef {
	output := dialect.AnyRankedTensor.OfRank(to)
	return &dialect.OpDef{
		Name: "linalg.winograd_" + stage + "_transform", Summary: summary,
		Operands: dialect.Values{dialect.AnyRankedTensor.OfRank(from).Named(input), output.Named("output")},
		Results:  dialect.Values{output.Named("result")},
		Attrs:    dialect.Attrs{winogradSize.Named("fmr")},
		Traits:   dialect.Traits{dialect.AllElementTypesMatch(input, "output")},
		Format: "attr-dict `fmr` `(` $fmr `)` `ins` `(` $" + input + " `:` type($" + input + ") `)` " +
			"`outs` `(` $output `:` type($output) `)` `->` type($result)",
	}
}

var defs = slices.Concat(enums, namedDefs(), []dialect.Def{
	&dialect.OpDef{
		Name: "linalg.generic", Summary: "Runs its body at each point of a loop nest, on the elements that its maps select",
		Operands: insAndOuts, Results: tensors, Regions: anyBody, Traits: segmented,
		Attrs: dialect.Attrs{
			mapList.Named("indexing_maps"), dialect.ArrayOf(iteratorKind.Kind()).Named("iterator_types"),
			dialect.StringAttr.Optional("doc"), dialect.StringAttr.Optional("library_call"),
		},
	},
	&dialect.OpDef{
		Name: "linalg.contract", Summary: "Sums products over the loops that its output does not use",
		Operands: insAndOuts, Results: dialect.Values{dialect.AnyShaped.Variadic("result_tensors")},
		Attrs:   dialect.Attrs{mapList.Named("indexing_maps"), castAttr},
		Regions: dialect.Regions{dialect.OneBlock.Named("combiner")}, Traits: segmented,
	},
	&dialect.OpDef{
		Name: "linalg.elementwise", Summary: "Applies a function to inputs that may be transposed or broadcast",
		Operands: insAndOuts, Results: tensors, Regions: anyBody, Traits: segmented,
		Attrs: dialect.Attrs{function.Named("kind"), mapList.OptionalDefault("indexing_maps", nil)},
	},
	&dialect.OpDef{
		Name: "linalg.map", Summary: "Runs its body on the matching elements of inputs of one shape",
		Operands: dialect.Values{ranked.Variadic("inputs"), ranked.Named("init")},
		Results:  dialect.Values{dialect.AnyTensor.Variadic("result").Hinted("mapped")},
		Regions:  dialect.Regions{dialect.OneBlock.Named("mapper")}, Traits: loopNest,
	},
	&dialect.OpDef{
		Name: "linalg.reduce", Summary: "Combines the elements along some dimensions",
		Operands: dialect.Values{ranked.Variadic("inputs"), ranked.Variadic("inits")},
		Results:  dialect.Values{dialect.AnyTensor.Variadic("results")},
		Attrs:    dialect.Attrs{increasing.Named("dimensions")},
		Regions:  dialect.Regions{dialect.OneBlock.Named("combiner")}, Traits: slices.Concat(loopNest, dialect.Traits{dialect.EqualOperandGroups}),
	},
	&dialect.OpDef{
		Name: "linalg.transpose", Summary: "Copies with the dimensions in another order",
		Operands: dialect.Values{ranked.Named("input"), ranked.Named("init")},
		Results:  dialect.Values{dialect.AnyTensor.Variadic("result").Hinted("transposed")},
		Attrs:    dialect.Attrs{dialect.DenseI64Array.Named("permutation")}, Regions: oneBlock, Traits: loopNest,
	},
	&dialect.OpDef{
		Name: "linalg.broadcast", Summary: "Repeats its input along new dimensions",
		Operands: dialect.Values{ranked.Named("input"), ranked.Named("init")},
		Results:  dialect.Values{dialect.AnyTensor.Variadic("result").Hinted("broadcasted")},
		Attrs:    dialect.Attrs{dialect.DenseI64Array.Named("dimensions")}, Regions: oneBlock, Traits: loopNest,
	},
	&dialect.OpDef{
		Name: "linalg.yield", Summary: "Ends a body with an element for each output",
		Operands: dialect.Values{dialect.AnyType.Variadic("values")},
		Traits:   dialect.Traits{dialect.Pure, ir.Terminator, dialect.ReturnLike},
	},
	&dialect.OpDef{
		Name: "linalg.index", Summary: "The counter of one of the enclosing op's loops",
		Results: dialect.Values{dialect.Index.Named("result")},
		Attrs:   dialect.Attrs{dialect.I64Attr.Where("that is not negative", func(n int64) bool { return n >= 0 }).Named("dim")},
		Traits:  dialect.Traits{dialect.Pure},
		Format:  "$dim attr-dict `:` type($result)",
	},
	&dialect.OpDef{
		Name: "linalg.softmax", Summary: "Scales exponentials to sum to one along a dimension",
		Operands: dialect.Values{dialect.AnyShaped.Named("input"), dialect.AnyShaped.Named("output")},
		Results:  dialect.Values{dialect.AnyRankedTensor.Variadic("result")},
		Attrs:    dialect.Attrs{dialect.I64Attr.Named("dimension")},
		Traits:   dialect.Traits{dialect.AllElementTypesMatch("input", "output")},
		Format: "attr-dict `dimension` `(` $dimension `)` `ins` `(` $input `:` type($input) `)` " +
			"`outs` `(` $output `:` type($output) `)` (`->` type($result)^)?",
	},
	&dialect.OpDef{
		Name: "linalg.pack", Summary: "Cuts dimensions into tiles, which become the innermost ones",
		Operands: dialect.Values{
			dialect.AnyRankedTensor.Named("source"), dialect.AnyRankedTensor.Named("dest"),
			dialect.AnyType.Optional("padding_value"), dialect.Index.Variadic("inner_tiles"),
		},
		Results: dialect.Values{dialect.AnyRankedTensor.Named("result").Hinted("pack")}, Attrs: tiling,
		Traits: dialect.Traits{dialect.OperandSegments, dialect.NoMemoryEffect, dialect.AllTypesMatch("dest", "result")},
		Format: "$source (`padding_value` `(` $padding_value^ `:` type($padding_value) `)`)? " + tilingFormat,
	},
	&dialect.OpDef{
		Name: "linalg.unpack", Summary: "Joins the tiles that a pack made",
		Operands: dialect.Values{
			dialect.AnyRankedTensor.Named("source"), dialect.AnyRankedTensor.Named("dest"), dialect.Index.Variadic("inner_tiles"),
		},
		Results: dialect.Values{dialect.AnyRankedTensor.Named("result").Hinted("unpack")}, Attrs: tiling,
		Traits: dialect.Traits{dialect.NoMemoryEffect, dialect.AllTypesMatch("dest", "result")},
		Format: "$source " + tilingFormat,
	},
	winograd("filter", "filter", 4, 4, "Takes a filter into the Winograd domain"),
	winograd("input", "input", 4, 6, "Takes the tiles of an image into the Winograd domain"),
	winograd("output", "value", 6, 4, "Takes tiles back from the Winograd domain"),
})
