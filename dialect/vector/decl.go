package vector

import (
	"slices"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/types"
)

var (
	anyType  = dialect.AnyType
	anyRank  = dialect.AnyVector
	ranked   = anyRank.Where("of rank one or more", func(t types.Type) bool { return t.(types.VectorType).Rank() > 0 })
	fixed    = anyRank.Where("of fixed length", isFixed)
	flat     = anyRank.OfRank(1)
	scalable = flat.Where("of scalable length", func(t types.Type) bool { return !isFixed(t) })
	maskType = ranked.Of(dialect.I1)
	floats   = anyRank.Of(dialect.AnyFloat)
	ints     = dialect.ArrayOf(dialect.I64Attr)
	pure     = dialect.Pure

	indices = dialect.Index.Variadic("indices")
)

func isFixed(t types.Type) bool { return !t.(types.VectorType).IsScalable() }

func sameElements(names ...string) dialect.Trait { return dialect.AllElementTypesMatch(names...) }

func elementTypes(t types.Type) []types.Type {
	v := t.(types.VectorType)
	if n := v.NumElements(); n >= 0 && n <= maxListed {
		return slices.Repeat([]types.Type{v.Elem()}, int(n))
	}
	return nil
}

// maxListed is the most elements that an op may list one by one.
const maxListed = 1 << 24

// resized returns t with its last dimension multiplied by num/den.
func resized(t types.Type, num, den int64) types.Type {
	v := t.(types.VectorType)
	shape := v.Shape()
	if len(shape) == 0 {
		shape = []int64{1}
	}
	last := &shape[len(shape)-1]
	if *last%den != 0 {
		return nil
	}
	*last = types.MulSizes(*last/den, num)
	result, err := types.NewVector(shape, v.Elem(), v.ScalableDims()...)
	if err != nil {
		return nil
	}
	return result
}

func cast(name, summary string, from dialect.TypeConstraint, result string, traits ...dialect.Trait) *dialect.OpDef {
	return &dialect.OpDef{
		Name: "vector." + name, Summary: summary,
		Operands: dialect.Values{from.Named("source")},
		Results:  dialect.Values{anyRank.Named(result)},
		Traits:   append(traits, pure),
		Format:   "$source attr-dict `:` type($source) `to` type($" + result + ")",
	}
}

var defs = slices.Concat([]dialect.Def{&kind, &iterator, &punctuation}, elementDefs, arithmeticDefs, maskDefs, memoryDefs)

// elementDefs are the ops that make vectors, and move their elements.
var elementDefs = []dialect.Def{
	cast("bitcast", "Reads a vector's bits as elements of another width", anyRank, "result"),
	cast("broadcast", "Repeats a scalar or a vector to fill a larger vector", anyType, "vector", sameElements("source", "vector")),
	cast("shape_cast", "The same elements in another shape", anyRank, "result", sameElements("source", "result")),
	&dialect.OpDef{
		Name: "vector.vscale", GoName: "VScale", Summary: "The factor by which scalable dimensions grow on this machine",
		Results: dialect.Values{dialect.Index.Named("res").Hinted("vscale")},
		Traits:  dialect.Traits{pure},
		Format:  "attr-dict",
	},
	&dialect.OpDef{
		Name: "vector.step", Summary: "The indices 0, 1, 2 and so on",
		Results: dialect.Values{flat.Of(dialect.Index).Named("result")},
		Traits:  dialect.Traits{pure},
		Format:  "attr-dict `:` type($result)",
	},
	&dialect.OpDef{
		Name: "vector.from_elements", Summary: "A vector of the given scalars",
		Operands: dialect.Values{anyType.Variadic("elements")},
		Results:  dialect.Values{fixed.Named("dest")},
		Traits:   dialect.Traits{pure, dialect.TypesFrom("elements", "dest", elementTypes)},
		Format:   "$elements attr-dict `:` type($dest)",
	},
	&dialect.OpDef{
		Name: "vector.to_elements", Summary: "Each element of a vector",
		Operands: dialect.Values{anyRank.Named("source")},
		Results:  dialect.Values{anyType.Variadic("elements")},
		Traits:   dialect.Traits{pure, dialect.TypesFrom("elements", "source", elementTypes)},
		Format:   "$source attr-dict `:` type($source)",
	},
	&dialect.OpDef{
		Name: "vector.extract", Summary: "The element or the inner vector at a position",
		Operands: dialect.Values{anyRank.Named("source"), dialect.Index.Variadic("dynamic_position")},
		Results:  dialect.Values{anyType.Named("result")},
		Attrs:    dialect.Attrs{dialect.DenseI64Array.Named("static_position")},
		Traits:   dialect.Traits{pure, dialect.InferredResults},
		Format:   "$source `` custom<DynamicIndexList>($dynamic_position, $static_position) attr-dict `:` type($result) `from` type($source)",
	},
	&dialect.OpDef{
		Name: "vector.insert", Summary: "A vector with the element or the inner vector at a position replaced",
		Operands: dialect.Values{anyType.Named("valueToStore"), anyRank.Named("dest"), dialect.Index.Variadic("dynamic_position")},
		Results:  dialect.Values{anyRank.Named("result")},
		Attrs:    dialect.Attrs{dialect.DenseI64Array.Named("static_position")},
		Traits:   dialect.Traits{pure, sameElements("valueToStore", "dest"), dialect.AllTypesMatch("dest", "result")},
		Format: "$valueToStore `,` $dest custom<DynamicIndexList>($dynamic_position, $static_position) " +
			"attr-dict `:` type($valueToStore) `into` type($dest)",
	},
	&dialect.OpDef{
		Name: "vector.extract_strided_slice", Summary: "A rectangular part of a vector",
		Operands: dialect.Values{ranked.Named("source")},
		Results:  dialect.Values{ranked.Named("result")},
		Attrs:    dialect.Attrs{ints.Named("offsets"), ints.Named("sizes"), ints.Named("strides")},
		Traits:   dialect.Traits{pure, dialect.InferredResults},
		Format:   "$source attr-dict `:` type($source) `to` type(results)",
	},
	&dialect.OpDef{
		Name: "vector.insert_strided_slice", Summary: "A vector with a rectangular part replaced",
		Operands: dialect.Values{ranked.Named("valueToStore"), ranked.Named("dest")},
		Results:  dialect.Values{ranked.Named("result")},
		Attrs:    dialect.Attrs{ints.Named("offsets"), ints.Named("strides")},
		Traits:   dialect.Traits{pure, sameElements("valueToStore", "dest"), dialect.AllTypesMatch("dest", "result")},
		Format:   "$valueToStore `,` $dest attr-dict `:` type($valueToStore) `into` type($dest)",
	},
	&dialect.OpDef{
		Name: "vector.scalable.extract", Summary: "A run of elements of a scalable vector",
		Operands: dialect.Values{scalable.Named("source")},
		Results:  dialect.Values{flat.Named("result")},
		Attrs:    dialect.Attrs{dialect.I64Attr.Named("pos")},
		Traits:   dialect.Traits{pure, sameElements("source", "result")},
		Format:   "$source `[` $pos `]` attr-dict `:` type($result) `from` type($source)",
	},
	&dialect.OpDef{
		Name: "vector.scalable.insert", Summary: "A scalable vector with a run of elements replaced",
		Operands: dialect.Values{flat.Named("valueToStore"), scalable.Named("dest")},
		Results:  dialect.Values{scalable.Named("result")},
		Attrs:    dialect.Attrs{dialect.I64Attr.Named("pos")},
		Traits:   dialect.Traits{pure, sameElements("valueToStore", "dest"), dialect.AllTypesMatch("dest", "result")},
		Format:   "$valueToStore `,` $dest `[` $pos `]` attr-dict `:` type($valueToStore) `into` type($dest)",
	},
	&dialect.OpDef{
		Name: "vector.shuffle", Summary: "Rows of two vectors, picked by number",
		Operands: dialect.Values{fixed.Named("v1"), fixed.Named("v2")},
		Results:  dialect.Values{ranked.Named("vector")},
		Attrs:    dialect.Attrs{dialect.DenseI64Array.Named("mask")},
		Traits:   dialect.Traits{pure, sameElements("v1", "v2"), dialect.InferredResults},
		Format:   "operands $mask attr-dict `:` type(operands)",
	},
	&dialect.OpDef{
		Name: "vector.interleave", Summary: "The elements of two vectors by turns",
		Operands: dialect.Values{anyRank.Named("lhs"), anyRank.Named("rhs")},
		Results:  dialect.Values{ranked.Named("result")},
		Traits: dialect.Traits{
			pure, dialect.AllTypesMatch("lhs", "rhs"), dialect.TypeFrom("result", "lhs", func(t types.Type) types.Type { return resized(t, 2, 1) }),
		},
		Format: "$lhs `,` $rhs attr-dict `:` type($lhs) `->` type($result)",
	},
	&dialect.OpDef{
		Name: "vector.deinterleave", Summary: "The even and the odd elements of a vector",
		Operands: dialect.Values{ranked.Named("source")},
		Results:  dialect.Values{ranked.Named("res1"), ranked.Named("res2")},
		Traits: dialect.Traits{
			pure, dialect.AllTypesMatch("res1", "res2"), dialect.TypeFrom("res1", "source", func(t types.Type) types.Type { return resized(t, 1, 2) }),
		},
		Format: "$source attr-dict `:` type($source) `->` type($res1)",
	},
	&dialect.OpDef{
		Name: "vector.transpose", Summary: "A vector with its dimensions in another order",
		Operands: dialect.Values{anyRank.Named("vector")},
		Results:  dialect.Values{anyRank.Named("result")},
		Attrs:    dialect.Attrs{dialect.DenseI64Array.Named("permutation")},
		Traits:   dialect.Traits{pure, dialect.InferredResults},
		Format:   "$vector `,` $permutation attr-dict `:` type($vector) `to` type($result)",
	},
	&dialect.OpDef{
		Name: "vector.print", Summary: "Writes a value or a string to standard output, for tests",
		Operands: dialect.Values{printable.Optional("source")},
		Attrs:    dialect.Attrs{punctuation.Default("punctuation", Newline), dialect.StringAttr.Optional("stringLiteral")},
		Traits:   dialect.Traits{dialect.Effects(dialect.Write)},
		Format:   "($source^ `:` type($source))? oilist(`str` $stringLiteral | `punctuation` $punctuation) attr-dict",
	},
}

var printable = dialect.OneOf(anyRank, dialect.Index, dialect.AnyInteger, dialect.AnyFloat)

var arithmeticDefs = []dialect.Def{
	&dialect.OpDef{
		Name: "vector.fma", GoName: "FMA", Summary: "A product and a sum of floats, rounded once",
		Operands: dialect.Values{floats.Named("lhs"), floats.Named("rhs"), floats.Named("acc")},
		Results:  dialect.Values{floats.Named("result")},
		Traits:   dialect.Traits{pure, dialect.Elementwise, dialect.AllTypesMatch("lhs", "rhs", "acc", "result")},
		Format:   "$lhs `,` $rhs `,` $acc attr-dict `:` type($lhs)",
	},
	&dialect.OpDef{
		Name: "vector.contract", Summary: "Sums the products of two vectors over some dimensions, into an accumulator",
		Operands: dialect.Values{ranked.Named("lhs"), ranked.Named("rhs"), anyType.Named("acc")},
		Results:  dialect.Values{anyType.Named("result")},
		Attrs: dialect.Attrs{
			dialect.ArrayOf(dialect.AffineMapAttr).Named("indexing_maps"), dialect.ArrayOf(iterator.Kind()).Named("iterator_types"),
			kind.Default("kind", Add),
		},
		Traits: dialect.Traits{pure, sameElements("lhs", "rhs"), dialect.AllTypesMatch("acc", "result")},
	},
	&dialect.OpDef{
		Name: "vector.outerproduct", GoName: "OuterProduct", Summary: "The product of each element of one vector with each of another, or with a scalar",
		Operands: dialect.Values{ranked.Named("lhs"), anyType.Named("rhs"), ranked.Optional("acc")},
		Results:  dialect.Values{ranked.Named("result")},
		Attrs:    dialect.Attrs{kind.Default("kind", Add)},
		Traits:   dialect.Traits{pure, sameElements("lhs", "rhs"), dialect.InferredResults},
	},
	&dialect.OpDef{
		Name: "vector.reduction", Summary: "Combines all the elements of a flat vector",
		Operands: dialect.Values{anyRank.OfRank(0, 1).Named("vector"), anyType.Optional("acc")},
		Results:  dialect.Values{anyType.Named("dest")},
		Attrs:    dialect.Attrs{kind.Named("kind"), arith.FastMathAttr.Default("fastmath", 0)},
		Traits: dialect.Traits{
			pure, dialect.TypeFrom("dest", "vector", types.ElemOrSelf), dialect.TypeFrom("acc", "dest", func(t types.Type) types.Type { return t }),
		},
		Format: "$kind `,` $vector (`,` $acc^)? (`fastmath` `` $fastmath^)? attr-dict `:` type($vector) `into` type($dest)",
	},
	&dialect.OpDef{
		Name: "vector.multi_reduction", Summary: "Combines a vector's elements along some dimensions",
		Operands: dialect.Values{ranked.Named("source"), anyType.Named("acc")},
		Results:  dialect.Values{anyType.Named("dest")},
		Attrs:    dialect.Attrs{kind.Named("kind"), dialect.DenseI64Array.Named("reduction_dims")},
		Traits:   dialect.Traits{pure, dialect.AllTypesMatch("dest", "acc")},
		Format:   "$kind `,` $source `,` $acc attr-dict $reduction_dims `:` type($source) `to` type($dest)",
	},
	&dialect.OpDef{
		Name: "vector.scan", Summary: "The running combination of a vector's elements along one dimension",
		Operands: dialect.Values{ranked.Named("source"), anyRank.Named("initial_value")},
		Results:  dialect.Values{ranked.Named("dest"), anyRank.Named("accumulated_value")},
		Attrs:    dialect.Attrs{kind.Named("kind"), dialect.I64Attr.Named("reduction_dim"), dialect.BoolAttr.Named("inclusive")},
		Traits:   dialect.Traits{pure, dialect.AllTypesMatch("source", "dest"), dialect.AllTypesMatch("initial_value", "accumulated_value")},
		Format:   "$kind `,` $source `,` $initial_value attr-dict `:` type($source) `,` type($initial_value)",
	},
}

var maskDefs = []dialect.Def{
	&dialect.OpDef{
		Name: "vector.constant_mask", Summary: "A mask that is true below fixed sizes",
		Results: dialect.Values{anyRank.Of(dialect.I1).Named("result")},
		Attrs:   dialect.Attrs{dialect.DenseI64Array.Named("mask_dim_sizes")},
		Traits:  dialect.Traits{pure},
		Format:  "$mask_dim_sizes attr-dict `:` type(results)",
	},
	&dialect.OpDef{
		Name: "vector.create_mask", Summary: "A mask that is true below the given sizes",
		Operands: dialect.Values{dialect.Index.Variadic("operands")},
		Results:  dialect.Values{anyRank.Of(dialect.I1).Named("result")},
		Traits:   dialect.Traits{pure},
		Format:   "$operands attr-dict `:` type(results)",
	},
	&dialect.OpDef{
		Name: "vector.mask", Summary: "Runs one op on the lanes that a mask selects",
		Operands: dialect.Values{maskType.Named("mask"), anyType.Optional("passthru")},
		Results:  dialect.Values{anyType.Variadic("results")},
		Regions:  dialect.Regions{dialect.OneBlock.Named("maskRegion")},
		Traits: dialect.Traits{
			dialect.ImplicitTerminator("vector.yield"), dialect.RecursiveMemoryEffects, dialect.NoRegionArguments,
			dialect.WrapsOneOp,
		},
	},
	&dialect.OpDef{
		Name: "vector.yield", Summary: "Ends a region, and passes values to its op",
		Operands: dialect.Values{anyType.Variadic("operands")},
		Traits:   dialect.Traits{pure, dialect.ReturnLike},
		Format:   "attr-dict ($operands^ `:` type($operands))?",
	},
}
