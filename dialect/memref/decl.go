package memref

import (
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/arith"
	"github.com/go-mlir/mlir/dialect/internal/shapes"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

func isPowerOfTwo[T int32 | int64](n T) bool { return n > 0 && n&(n-1) == 0 }

var (
	ranked  = dialect.AnyRankedMemRef
	strided = ranked.Where("with a strided layout", func(t types.Type) bool {
		_, _, ok := t.(types.MemRefType).Strides()
		return ok
	})
	number  = dialect.OneOf(dialect.AnySignless, dialect.AnyFloat)
	updated = ranked.Of(number).Named("memref").With(dialect.Read, dialect.Write)
	indices = dialect.Index.Variadic("indices")
	pure    = dialect.Traits{dialect.Pure}

	alignment   = dialect.I64Attr.Where("that is a power of two", isPowerOfTwo).Optional("alignment")
	accessAttrs = dialect.Attrs{dialect.BoolAttr.OptionalDefault("nontemporal", false), alignment}
)

const castFormat = "$source attr-dict `:` type($source) `to` type($dest)"

func allocation(name, summary string, resource dialect.Resource) *dialect.OpDef {
	return &dialect.OpDef{
		Name:     "memref." + name,
		Summary:  summary,
		Operands: dialect.Values{dialect.Index.Variadic("dynamicSizes"), dialect.Index.Variadic("symbolOperands")},
		Results:  dialect.Values{ranked.Named("memref").With(dialect.Allocate).On(resource).Hinted(name)},
		Attrs:    dialect.Attrs{alignment},
		Traits:   dialect.Traits{dialect.OperandSegments},
		Format:   "`(` $dynamicSizes `)` (`` `[` $symbolOperands^ `]`)? attr-dict `:` type($memref)",
	}
}

var defs = []dialect.Def{
	allocation("alloc", "Allocates a buffer on the heap", ""),
	allocation("alloca", "Allocates a buffer on the stack", dialect.Stack),
	&dialect.OpDef{
		Name:     "memref.realloc",
		Summary:  "Changes the length of a buffer, and keeps what fits",
		Operands: dialect.Values{ranked.OfRank(1).Named("source").With(dialect.Free), dialect.Index.Optional("dynamicResultSize")},
		Results:  dialect.Values{ranked.OfRank(1).Named("result").With(dialect.Allocate)},
		Attrs:    dialect.Attrs{alignment},
		Format:   "$source (`(` $dynamicResultSize^ `)`)? attr-dict `:` type($source) `to` type(results)",
	},
	&dialect.OpDef{
		Name:     "memref.dealloc",
		Summary:  "Frees a buffer on the heap",
		Operands: dialect.Values{dialect.AnyMemRef.Named("memref").With(dialect.Free)},
		Format:   "$memref attr-dict `:` type($memref)",
	},
	&dialect.OpDef{
		Name:    "memref.alloca_scope",
		Summary: "Runs a region, and then frees what it put on the stack",
		Results: dialect.Values{dialect.AnyType.Variadic("results")},
		Regions: dialect.Regions{dialect.OneBlock.Named("bodyRegion")},
		Traits: dialect.Traits{
			dialect.AutomaticAllocationScope, dialect.ImplicitTerminator("memref.alloca_scope.return"),
			dialect.RecursiveMemoryEffects, dialect.NoRegionArguments,
		},
	},
	&dialect.OpDef{
		Name:     "memref.alloca_scope.return",
		Summary:  "Ends an alloca_scope, and gives its results",
		Operands: dialect.Values{dialect.AnyType.Variadic("results")},
		Traits:   dialect.Traits{dialect.Pure, dialect.ReturnLike, dialect.HasParent("memref.alloca_scope")},
		Format:   "attr-dict ($results^ `:` type($results))?",
	},
	&dialect.OpDef{
		Name:    "memref.global",
		Summary: "Declares a buffer that lasts as long as the program",
		Attrs: dialect.Attrs{
			dialect.SymbolNameAttr.Named("sym_name"), dialect.VisibilityAttr.Optional("sym_visibility"),
			dialect.TypeAttrOf[types.MemRefType]("a ranked memref type").Named("type"),
			dialect.AnyAttr.Optional("initial_value"), dialect.UnitAttr.Named("constant"), alignment,
		},
		Traits: dialect.Traits{ir.Symbol},
		Format: "($sym_visibility^)? (`constant` $constant^)? $sym_name `:` custom<Contents>($type, $initial_value) attr-dict",
	},
	&dialect.OpDef{
		Name:    "memref.get_global",
		Summary: "Gives the buffer of a global",
		Results: dialect.Values{ranked.Static().Named("result")},
		Attrs:   dialect.Attrs{dialect.FlatSymbolRefAttr.Named("name")},
		Traits:  pure,
		Format:  "$name `:` type($result) attr-dict",
	},

	&dialect.OpDef{
		Name:     "memref.load",
		Summary:  "Reads one element",
		Operands: dialect.Values{ranked.Named("memref").With(dialect.Read), indices},
		Results:  dialect.Values{dialect.AnyType.Named("result")},
		Attrs:    accessAttrs,
		Traits:   dialect.Traits{dialect.TypeFrom("result", "memref", types.ElemOrSelf)},
		Format:   "$memref `[` $indices `]` attr-dict `:` type($memref)",
	},
	&dialect.OpDef{
		Name:     "memref.store",
		Summary:  "Writes one element",
		Operands: dialect.Values{dialect.AnyType.Named("value"), ranked.Named("memref").With(dialect.Write), indices},
		Attrs:    accessAttrs,
		Traits:   dialect.Traits{dialect.TypeFrom("value", "memref", types.ElemOrSelf)},
		Format:   "$value `,` $memref `[` $indices `]` attr-dict `:` type($memref)",
	},
	&dialect.OpDef{
		Name:     "memref.copy",
		Summary:  "Copies every element to another buffer of the same shape",
		Operands: dialect.Values{dialect.AnyMemRef.Named("source").With(dialect.Read), dialect.AnyMemRef.Named("target").With(dialect.Write)},
		Traits:   dialect.Traits{dialect.SameOperandsAndResultElementType, dialect.SameOperandsAndResultShape},
		Format:   "$source `,` $target attr-dict `:` type($source) `to` type($target)",
	},
	&dialect.OpDef{
		Name:     "memref.atomic_rmw",
		GoName:   "AtomicRMW",
		Summary:  "Combines an element with a value, in one step",
		Operands: dialect.Values{number.Named("value"), updated, indices},
		Results:  dialect.Values{number.Named("result")},
		Attrs:    dialect.Attrs{arith.AtomicKindAttr.Named("kind")},
		Traits:   dialect.Traits{dialect.AllTypesMatch("value", "result"), dialect.TypeFrom("value", "memref", types.ElemOrSelf)},
		Format:   "$kind $value `,` $memref `[` $indices `]` attr-dict `:` `(` type($value) `,` type($memref) `)` `->` type($result)",
	},
	&dialect.OpDef{
		Name:     "memref.generic_atomic_rmw",
		GoName:   "GenericAtomicRMW",
		Summary:  "Replaces an element with what a region makes of it, in one step",
		Operands: dialect.Values{updated, indices},
		Results:  dialect.Values{number.Named("result")},
		Regions:  dialect.Regions{dialect.AnyRegion.Named("atomic_body")},
		Traits:   dialect.Traits{dialect.ImplicitTerminator("memref.atomic_yield"), dialect.TypeFrom("result", "memref", types.ElemOrSelf)},
	},
	&dialect.OpDef{
		Name:     "memref.atomic_yield",
		Summary:  "Gives the new element of a generic_atomic_rmw",
		Operands: dialect.Values{dialect.AnyType.Named("result")},
		Traits:   dialect.Traits{dialect.Pure, dialect.ReturnLike, dialect.HasParent("memref.generic_atomic_rmw")},
		Format:   "$result attr-dict `:` type($result)",
	},
	&dialect.OpDef{
		Name:     "memref.prefetch",
		Summary:  "Asks for an element to be brought into a cache",
		Operands: dialect.Values{ranked.Named("memref").With(dialect.Write), indices},
		Attrs: dialect.Attrs{
			dialect.BoolAttr.Named("isWrite"),
			dialect.I32Attr.Where("from 0 to 3", func(n int32) bool { return n >= 0 && n <= 3 }).Named("localityHint"),
			dialect.BoolAttr.Named("isDataCache"),
		},
	},
	&dialect.OpDef{
		Name:     "memref.dma_start",
		Summary:  "Starts a copy that runs in the background",
		Operands: dialect.Values{dialect.AnyType.Variadic("operands")},
	},
	&dialect.OpDef{
		Name:     "memref.dma_wait",
		Summary:  "Waits for the copy that has a tag",
		Operands: dialect.Values{ranked.Named("tagMemRef"), dialect.Index.Variadic("tagIndices"), dialect.Index.Named("numElements")},
		Format:   "$tagMemRef `[` $tagIndices `]` `,` $numElements attr-dict `:` type($tagMemRef)",
	},

	&dialect.OpDef{
		Name:     "memref.dim",
		Summary:  "Gives the size of one dimension",
		Operands: dialect.Values{shapes.HasDims(dialect.AnyMemRef).Named("source"), dialect.Index.Named("index")},
		Results:  dialect.Values{dialect.Index.Named("result").Hinted("dim")},
		Traits:   dialect.Traits{dialect.NoMemoryEffect},
		Format:   "attr-dict $source `,` $index `:` type($source)",
	},
	&dialect.OpDef{
		Name:     "memref.rank",
		Summary:  "Gives the number of dimensions",
		Operands: dialect.Values{dialect.AnyMemRef.Named("memref")},
		Results:  dialect.Values{dialect.Index.Named("result")},
		Traits:   pure,
		Format:   "$memref attr-dict `:` type($memref)",
	},
	&dialect.OpDef{
		Name:     "memref.extract_aligned_pointer_as_index",
		Summary:  "Gives the address of the buffer under a view",
		Operands: dialect.Values{dialect.AnyMemRef.Named("source")},
		Results:  dialect.Values{dialect.Index.Named("aligned_pointer").Hinted("intptr")},
		Traits:   pure,
		Format:   "$source `:` type($source) `->` type(results) attr-dict",
	},
	&dialect.OpDef{
		Name:     "memref.extract_strided_metadata",
		Summary:  "Takes a view apart into its buffer, offset, sizes and strides",
		Operands: dialect.Values{strided.Named("source")},
		Results: dialect.Values{
			strided.OfRank(0).Named("base_buffer").Hinted("base_buffer"), dialect.Index.Named("offset").Hinted("offset"),
			dialect.Index.Variadic("sizes").Hinted("sizes"), dialect.Index.Variadic("strides").Hinted("strides"),
		},
		Traits: dialect.Traits{dialect.Pure, dialect.EqualResultGroups, dialect.InferredResults},
		Format: "$source `:` type($source) `->` type(results) attr-dict",
	},

	&dialect.OpDef{
		Name:     "memref.assume_alignment",
		Summary:  "Promises that a buffer's address is a multiple of a number",
		Operands: dialect.Values{ranked.Named("memref")},
		Results:  dialect.Values{ranked.Named("result").Hinted("assume_align")},
		Attrs:    dialect.Attrs{dialect.I32Attr.Where("that is a power of two", isPowerOfTwo).Named("alignment")},
		Traits:   dialect.Traits{dialect.Pure, dialect.SameOperandsAndResultType},
		Format:   "$memref `,` $alignment attr-dict `:` type($memref)",
	},
	&dialect.OpDef{
		Name:     "memref.distinct_objects",
		Summary:  "Promises that buffers do not overlap",
		Operands: dialect.Values{ranked.Variadic("operands")},
		Results:  dialect.Values{ranked.Variadic("results")},
		Traits:   dialect.Traits{dialect.Pure, dialect.InferredResults},
		Format:   "$operands attr-dict `:` type($operands)",
	},
	&dialect.OpDef{
		Name:     "memref.cast",
		Summary:  "Changes what a type says of a view's rank, sizes or layout",
		Operands: dialect.Values{dialect.AnyMemRef.Named("source")},
		Results:  dialect.Values{dialect.AnyMemRef.Named("dest").Hinted("cast")},
		Traits:   dialect.Traits{dialect.Pure, dialect.CastLike},
		Format:   castFormat,
	},
	&dialect.OpDef{
		Name:     "memref.memory_space_cast",
		Summary:  "Shows a buffer in another memory space",
		Operands: dialect.Values{dialect.AnyMemRef.Named("source")},
		Results:  dialect.Values{dialect.AnyMemRef.Named("dest").Hinted("memspacecast")},
		Traits:   dialect.Traits{dialect.Pure, dialect.SameOperandsAndResultElementType},
		Format:   castFormat,
	},
	&dialect.OpDef{
		Name:     "memref.reinterpret_cast",
		Summary:  "Shows a buffer with a new offset, sizes and strides",
		Operands: shapes.SliceOperands(dialect.AnyMemRef.Named("source")),
		Results:  dialect.Values{strided.Named("result").Hinted("reinterpret_cast")},
		Attrs:    shapes.SliceAttrs,
		Traits:   dialect.Traits{dialect.Pure, dialect.OperandSegments},
		Format: "$source `to` `offset` `` `:` custom<DynamicIndexList>($offsets, $static_offsets)" +
			" `` `,` `sizes` `` `:` custom<DynamicIndexList>($sizes, $static_sizes)" +
			" `` `,` `strides` `` `:` custom<DynamicIndexList>($strides, $static_strides) attr-dict `:` type($source) `to` type($result)",
	},
	&dialect.OpDef{
		Name:     "memref.subview",
		GoName:   "SubView",
		Summary:  "Shows a slice of a view",
		Operands: shapes.SliceOperands(ranked.Named("source")),
		Results:  dialect.Values{ranked.Named("result").Hinted("subview")},
		Attrs:    shapes.SliceAttrs,
		Traits:   dialect.Traits{dialect.Pure, dialect.OperandSegments},
		Format:   "$source" + shapes.SliceFormat + "attr-dict `:` type($source) `to` type($result)",
	},
	&dialect.OpDef{
		Name:     "memref.collapse_shape",
		Summary:  "Shows neighbouring dimensions as one",
		Operands: dialect.Values{strided.Named("src")},
		Results:  dialect.Values{strided.Named("result").Hinted("collapse_shape")},
		Attrs:    dialect.Attrs{shapes.Reassociation},
		Traits:   pure,
		Format:   shapes.CollapseFormat,
	},
	&dialect.OpDef{
		Name:     "memref.expand_shape",
		Summary:  "Shows each dimension as several",
		Operands: dialect.Values{strided.Named("src"), dialect.Index.Variadic("output_shape")},
		Results:  dialect.Values{strided.Named("result").Hinted("expand_shape")},
		Attrs:    dialect.Attrs{shapes.Reassociation, dialect.DenseI64Array.Named("static_output_shape")},
		Traits:   pure,
		Format:   shapes.ExpandFormat,
	},
	&dialect.OpDef{
		Name:     "memref.reshape",
		Summary:  "Shows a buffer with the sizes that another holds",
		Operands: dialect.Values{dialect.AnyMemRef.Named("source"), ranked.OfRank(1).Of(dialect.SignlessOrIndex).Named("shape").With(dialect.Read)},
		Results:  dialect.Values{dialect.AnyMemRef.Named("result").Hinted("reshape")},
		Traits:   dialect.Traits{dialect.AlwaysSpeculatable},
		Format:   "$source `(` $shape `)` attr-dict `:` functional-type(operands, results)",
	},
	&dialect.OpDef{
		Name:     "memref.transpose",
		Summary:  "Shows the dimensions in another order",
		Operands: dialect.Values{strided.Named("in")},
		Results:  dialect.Values{strided.Named("result").Hinted("transpose")},
		Attrs:    dialect.Attrs{dialect.AffineMapAttr.Named("permutation")},
		Traits:   pure,
	},
	&dialect.OpDef{
		Name:    "memref.view",
		Summary: "Shows bytes as elements of some type and shape",
		Operands: dialect.Values{
			ranked.OfRank(1).Of(dialect.Exactly(types.I8)).Named("source"), dialect.Index.Named("byte_shift"), dialect.Index.Variadic("sizes"),
		},
		Results: dialect.Values{ranked.Named("result").Hinted("view")},
		Traits:  pure,
		Format:  "$source `[` $byte_shift `]` `` `[` $sizes `]` attr-dict `:` type($source) `to` type(results)",
	},
}
