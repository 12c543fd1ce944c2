package tensor

import (
	"slices"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/internal/shapes"
	"github.com/go-mlir/mlir/types"
)

var (
	ranked      = dialect.AnyRankedTensor
	numbers     = dialect.AnyTensor.Of(dialect.OneOf(dialect.AnyInteger, dialect.AnyFloat))
	indices     = dialect.Index.Variadic("indices")
	coordinates = ranked.Of(dialect.SignlessOrIndex).Named("indices")
	pure        = dialect.Traits{dialect.Pure}
	yields      = dialect.ImplicitTerminator("tensor.yield")
	likeDest    = dialect.AllTypesMatch("dest", "result")
)

const (
	castFormat        = "$source attr-dict `:` type($source) `to` type($dest)"
	insertSliceFormat = "$source `into` $dest" + shapes.SliceFormat + "attr-dict `:` type($source) `into` type($dest)"

	// maxElements keeps a huge type in a short text from exhausting memory.
	maxElements = 1 << 24
)

//go:noinline
func result(c dialect.TypeConstraint, hint string) dialect.Values {
	return dialect.Values{c.Named("result").Hinted(hint)}
}

func elementTypes(t types.Type) []types.Type {
	n := t.(types.TensorType).NumElements()
	if n < 0 || n > maxElements {
		return nil
	}
	return slices.Repeat([]types.Type{types.ElemOrSelf(t)}, int(n))
}

var defs = []dialect.Def{
	&dialect.OpDef{
		Name:     "tensor.empty",
		Summary:  "Makes a tensor whose elements are unspecified",
		Operands: dialect.Values{dialect.Index.Variadic("dynamicSizes")},
		Results:  dialect.Values{ranked.Named("result")},
		Traits:   pure,
		Format:   "`(` $dynamicSizes `)` attr-dict `:` type($result)",
	},
	&dialect.OpDef{
		Name:     "tensor.from_elements",
		Summary:  "Makes a tensor of the operands, in row-major order",
		Operands: dialect.Values{dialect.AnyType.Variadic("elements")},
		Results:  result(ranked.Static(), "from_elements"),
		Traits:   dialect.Traits{dialect.Pure, dialect.TypesFrom("elements", "result", elementTypes)},
		Format:   "$elements attr-dict `:` type($result)",
	},
	&dialect.OpDef{
		Name:     "tensor.splat",
		Summary:  "Makes a tensor with one value everywhere",
		Operands: dialect.Values{dialect.AnyType.Named("input"), dialect.Index.Variadic("dynamicSizes")},
		Results:  dialect.Values{ranked.Named("aggregate").Hinted("splat")},
		Traits:   dialect.Traits{dialect.Pure, dialect.TypeFrom("input", "aggregate", types.ElemOrSelf)},
		Format:   "$input (`[` $dynamicSizes^ `]`)? attr-dict `:` type($aggregate)",
	},
	&dialect.OpDef{
		Name:     "tensor.generate",
		Summary:  "Makes a tensor by running a region for each element",
		Operands: dialect.Values{dialect.Index.Variadic("dynamicExtents")},
		Results:  result(ranked, "generated"),
		Regions:  dialect.Regions{dialect.OneBlock.Named("body")},
		Traits:   dialect.Traits{dialect.RecursiveMemoryEffects, yields},
		Format:   "$dynamicExtents $body attr-dict `:` type($result)",
	},
	&dialect.OpDef{
		Name:     "tensor.pad",
		Summary:  "Surrounds a tensor with elements that a region gives",
		Operands: dialect.Values{ranked.Named("source"), dialect.Index.Variadic("low"), dialect.Index.Variadic("high")},
		Results:  result(ranked, "padded"),
		Attrs:    dialect.Attrs{dialect.DenseI64Array.Named("static_low"), dialect.DenseI64Array.Named("static_high"), dialect.UnitAttr.Named("nofold")},
		Regions:  dialect.Regions{dialect.OneBlock.Named("region")},
		Traits:   dialect.Traits{dialect.Pure, dialect.OperandSegments, yields},
		Format: "$source (`nofold` $nofold^)? `low` `` custom<DynamicIndexList>($low, $static_low)" +
			" `high` `` custom<DynamicIndexList>($high, $static_high) $region attr-dict `:` type($source) `to` type($result)",
	},
	&dialect.OpDef{
		Name:     "tensor.yield",
		Summary:  "Gives one element to a generate or a pad",
		Operands: dialect.Values{dialect.AnyType.Named("value")},
		Traits:   dialect.Traits{dialect.Pure, dialect.ReturnLike, dialect.HasParent("tensor.generate", "tensor.pad")},
		Format:   "$value attr-dict `:` type($value)",
	},
	&dialect.OpDef{
		Name:     "tensor.concat",
		Summary:  "Joins tensors along one dimension",
		Operands: dialect.Values{ranked.Variadic("inputs")},
		Results:  result(ranked, "concat"),
		Attrs:    dialect.Attrs{dialect.I64Attr.Named("dim")},
		Traits:   pure,
		Format:   "`dim` `(` $dim `)` $inputs attr-dict `:` functional-type(operands, results)",
	},

	&dialect.OpDef{
		Name:     "tensor.dim",
		Summary:  "Gives the size of one dimension",
		Operands: dialect.Values{shapes.HasDims(dialect.AnyTensor).Named("source"), dialect.Index.Named("index")},
		Results:  result(dialect.Index, "dim"),
		Traits:   dialect.Traits{dialect.NoMemoryEffect},
		Format:   "attr-dict $source `,` $index `:` type($source)",
	},
	&dialect.OpDef{
		Name:     "tensor.rank",
		Summary:  "Gives the number of dimensions",
		Operands: dialect.Values{dialect.AnyTensor.Named("tensor")},
		Results:  result(dialect.Index, "rank"),
		Traits:   pure,
		Format:   "$tensor attr-dict `:` type($tensor)",
	},
	&dialect.OpDef{
		Name:     "tensor.extract",
		Summary:  "Gives one element",
		Operands: dialect.Values{ranked.Named("tensor"), indices},
		Results:  result(dialect.AnyType, "extracted"),
		Traits:   dialect.Traits{dialect.Pure, dialect.TypeFrom("result", "tensor", types.ElemOrSelf)},
		Format:   "$tensor `[` $indices `]` attr-dict `:` type($tensor)",
	},
	&dialect.OpDef{
		Name:     "tensor.insert",
		Summary:  "Gives a tensor with one element replaced",
		Operands: dialect.Values{dialect.AnyType.Named("scalar"), ranked.Named("dest"), indices},
		Results:  result(ranked, "inserted"),
		Traits:   dialect.Traits{dialect.Pure, likeDest, dialect.TypeFrom("scalar", "dest", types.ElemOrSelf)},
		Format:   "$scalar `into` $dest `[` $indices `]` attr-dict `:` type($dest)",
	},
	&dialect.OpDef{
		Name:     "tensor.extract_slice",
		Summary:  "Gives a slice of a tensor",
		Operands: shapes.SliceOperands(ranked.Named("source")),
		Results:  result(ranked, "extracted_slice"),
		Attrs:    shapes.SliceAttrs,
		Traits:   dialect.Traits{dialect.Pure, dialect.OperandSegments},
		Format:   "$source" + shapes.SliceFormat + "attr-dict `:` type($source) `to` type($result)",
	},
	&dialect.OpDef{
		Name:     "tensor.insert_slice",
		Summary:  "Gives a tensor with a slice replaced",
		Operands: shapes.SliceOperands(ranked.Named("source"), ranked.Named("dest")),
		Results:  result(ranked, "inserted_slice"),
		Attrs:    shapes.SliceAttrs,
		Traits:   dialect.Traits{dialect.Pure, dialect.OperandSegments, likeDest},
		Format:   insertSliceFormat,
	},
	&dialect.OpDef{
		Name:     "tensor.parallel_insert_slice",
		Summary:  "Writes one thread's slice of a shared tensor",
		Operands: shapes.SliceOperands(ranked.Named("source"), ranked.Named("dest")),
		Attrs:    shapes.SliceAttrs,
		Traits:   dialect.Traits{dialect.OperandSegments, dialect.HasParent("scf.forall.in_parallel")},
		Format:   insertSliceFormat,
	},
	&dialect.OpDef{
		Name:     "tensor.gather",
		Summary:  "Gives the elements or slices at a list of coordinates",
		Operands: dialect.Values{ranked.Named("source"), coordinates},
		Results:  result(ranked, "gather"),
		Attrs:    dialect.Attrs{dialect.DenseI64Array.Named("gather_dims"), dialect.UnitAttr.Named("unique")},
		Traits:   pure,
		Format:   "$source `[` $indices `]` `gather_dims` `(` $gather_dims `)` (`unique` $unique^)? attr-dict `:` functional-type(operands, results)",
	},
	&dialect.OpDef{
		Name:     "tensor.scatter",
		Summary:  "Gives a tensor with the elements or slices at a list of coordinates replaced",
		Operands: dialect.Values{ranked.Named("source"), ranked.Named("dest"), coordinates},
		Results:  result(ranked, "scatter"),
		Attrs:    dialect.Attrs{dialect.DenseI64Array.Named("scatter_dims"), dialect.UnitAttr.Named("unique")},
		Traits:   pure,
		Format: "$source `into` $dest `[` $indices `]` `scatter_dims` `(` $scatter_dims `)` (`unique` $unique^)?" +
			" attr-dict `:` functional-type(operands, results)",
	},

	&dialect.OpDef{
		Name:     "tensor.cast",
		Summary:  "Changes what a type says of a tensor's rank or sizes",
		Operands: dialect.Values{dialect.AnyTensor.Named("source")},
		Results:  dialect.Values{dialect.AnyTensor.Named("dest").Hinted("cast")},
		Traits:   pure,
		Format:   castFormat,
	},
	&dialect.OpDef{
		Name:     "tensor.bitcast",
		Summary:  "Reads each element's bits as another type of the same width",
		Operands: dialect.Values{numbers.Named("source")},
		Results:  dialect.Values{numbers.Named("dest")},
		Traits:   dialect.Traits{dialect.Pure, dialect.SameOperandsAndResultShape},
		Format:   castFormat,
	},
	&dialect.OpDef{
		Name:     "tensor.collapse_shape",
		Summary:  "Makes neighbouring dimensions into one",
		Operands: dialect.Values{ranked.Named("src")},
		Results:  result(ranked, "collapsed"),
		Attrs:    dialect.Attrs{shapes.Reassociation},
		Traits:   pure,
		Format:   shapes.CollapseFormat,
	},
	&dialect.OpDef{
		Name:     "tensor.expand_shape",
		Summary:  "Splits each dimension into several",
		Operands: dialect.Values{ranked.Named("src"), dialect.Index.Variadic("output_shape")},
		Results:  result(ranked, "expanded"),
		Attrs:    dialect.Attrs{shapes.Reassociation, dialect.DenseI64Array.Named("static_output_shape")},
		Traits:   pure,
		Format:   shapes.ExpandFormat,
	},
	&dialect.OpDef{
		Name:     "tensor.reshape",
		Summary:  "Gives a tensor the sizes that another holds",
		Operands: dialect.Values{dialect.AnyTensor.Named("source"), ranked.OfRank(1).Of(dialect.SignlessOrIndex).Named("shape")},
		Results:  result(dialect.AnyTensor, "reshape"),
		Traits:   pure,
		Format:   "$source `(` $shape `)` attr-dict `:` functional-type(operands, results)",
	},
}
