package llvm

import (
	"strings"

	"github.com/go-mlir/mlir/dialect"
)

var (
	mask     = maskVector.Named("mask")
	evl      = dialect.I32.Named("evl")
	aligned  = required(dialect.I32Attr, "alignment")
	reducing = dialect.Traits{dialect.Pure, dialect.SameOperandsAndResultElementType}
	layout   = append(required(dialect.BoolAttr, "isVolatile"), required(dialect.I32Attr, "rows", "columns")...)
)

// series names ops after the scalar ones that they apply, given by their Go names.
func series(prefix, goPrefix, summary string, scalars ...string) []string {
	ops := make([]string, 0, 3*len(scalars))
	for _, name := range scalars {
		lower := strings.ToLower(name)
		ops = append(ops, prefix+lower, goPrefix+name, summary+lower)
	}
	return ops
}

func predicated(in dialect.Values, scalars ...string) family {
	return family{in: append(in, mask, evl), out: anyResult, traits: pure, ops: series("llvm.intr.vp.", "VP", "In the enabled lanes alone, applies ", scalars...)}
}

func predicatedReduction(scalar, whole dialect.TypeConstraint, scalars ...string) family {
	return family{
		in:  dialect.Values{scalar.Named("satrt_value"), whole.Named("val"), mask, evl}, // upstream's spelling
		out: anyResult, traits: pure, ops: series("llvm.intr.vp.reduce.", "VPReduce", "Combines the enabled lanes by ", scalars...),
	}
}

func reductions(scalars ...string) []string {
	return series("llvm.intr.vector.reduce.", "VectorReduce", "Combines a vector's elements by ", scalars...)
}

var vectorIntrinsics = []family{
	{in: each(intVector, "in"), out: anyResult, traits: reducing, ops: reductions("Add", "And", "Mul", "Or", "SMax", "SMin", "UMax", "UMin", "Xor")},
	{in: dialect.Values{float.Named("start_value"), floatVector.Named("input")}, out: anyResult, attrs: fastMath, traits: reducing, ops: reductions("FAdd", "FMul")},
	mathLike(each(floatVector, "in"), fastMath, reducing, reductions("FMax", "FMaximum", "FMin", "FMinimum")...),
	{out: anyResult, ops: []string{"llvm.intr.vscale", "VScale", "The factor by which scalable vectors are longer"}},
	{out: res(intVector), traits: pure, format: "attr-dict `:` type($res)", ops: []string{"llvm.intr.stepvector", "StepVector", "The vector 0, 1, 2 and so on"}},
	{
		in: each(integer, "base", "n"), out: anyResult, traits: pure, format: "$base `,` $n attr-dict `:` type($base) `,` type($n) `to` type($res)",
		ops: []string{"llvm.intr.get.active.lane.mask", "GetActiveLaneMask", "The mask of the lanes i for which base + i < n"},
	},
	{
		in: each(vector, "srcvec"), out: res(vector), attrs: required(dialect.I64Attr, "pos"), traits: pure,
		format: "$srcvec `[` $pos `]` attr-dict `:` type($res) `from` type($srcvec)", ops: []string{"llvm.intr.vector.extract", "VectorExtract", "A stretch of a vector"},
	},
	{
		in: each(vector, "dstvec", "srcvec"), out: res(vector), attrs: required(dialect.I64Attr, "pos"),
		traits: dialect.Traits{dialect.Pure, dialect.AllTypesMatch("dstvec", "res")}, format: "$srcvec `,` $dstvec `[` $pos `]` attr-dict `:` type($srcvec) `into` type($res)",
		ops: []string{"llvm.intr.vector.insert", "VectorInsert", "A vector with a stretch replaced"},
	},
	{
		in: each(vector, "vec1", "vec2"), out: res(vector), traits: dialect.Traits{dialect.Pure, dialect.AllTypesMatch("vec1", "vec2")},
		ops: []string{"llvm.intr.vector.interleave2", "VectorInterleave2", "The elements of two vectors, in turns"},
	},
	{in: each(vector, "vec"), out: anyResult, traits: pure, ops: []string{"llvm.intr.vector.deinterleave2", "VectorDeinterleave2", "The even and the odd elements of a vector"}},

	{
		in: dialect.Values{pointer.Named("data"), mask, vector.Optional("pass_thru")}, out: res(vector), attrs: dialect.Attrs{aligned[0], flag("nontemporal")},
		format: "operands" + signed, ops: []string{"llvm.intr.masked.load", "MaskedLoad", "Reads the enabled lanes"},
	},
	{
		in: dialect.Values{vector.Named("value"), pointer.Named("data"), mask}, attrs: aligned,
		format: "$value `,` $data `,` $mask attr-dict `:` type($value) `,` type($mask) `into` type($data)",
		ops:    []string{"llvm.intr.masked.store", "MaskedStore", "Writes the enabled lanes"},
	},
	{
		in: dialect.Values{pointerVector.Named("ptrs"), mask, vector.Variadic("pass_thru")}, out: res(vector), attrs: aligned,
		format: "operands" + signed, ops: []string{"llvm.intr.masked.gather", "MaskedGather", "Reads each enabled lane from its own address"},
	},
	{
		in: dialect.Values{vector.Named("value"), pointerVector.Named("ptrs"), mask}, attrs: aligned,
		format: "$value `,` $ptrs `,` $mask attr-dict `:` type($value) `,` type($mask) `into` type($ptrs)",
		ops:    []string{"llvm.intr.masked.scatter", "MaskedScatter", "Writes each enabled lane to its own address"},
	},
	{
		in: dialect.Values{pointer.Named("ptr"), mask, vector.Named("passthru")}, out: anyResult, attrs: callAttrs,
		ops: []string{"llvm.intr.masked.expandload", "MaskedExpandLoad", "Reads adjacent elements into the enabled lanes"},
	},
	{
		in: dialect.Values{vector.Named("value"), pointer.Named("ptr"), mask}, attrs: callAttrs,
		ops: []string{"llvm.intr.masked.compressstore", "MaskedCompressStore", "Writes the enabled lanes next to each other"},
	},

	{
		in: dialect.Values{pointer.Named("data"), integer.Named("stride")}, out: res(vector), attrs: layout,
		format: "$data `,` `<` `stride` `=` $stride `>` attr-dict `:` type($res) `from` type($data) `stride` type($stride)",
		ops:    []string{"llvm.intr.matrix.column.major.load", "MatrixColumnMajorLoad", "Reads a matrix by columns"},
	},
	{
		in: dialect.Values{vector.Named("matrix"), pointer.Named("data"), integer.Named("stride")}, attrs: layout,
		format: "$matrix `,` $data `,` `<` `stride` `=` $stride `>` attr-dict `:` type($matrix) `to` type($data) `stride` type($stride)",
		ops:    []string{"llvm.intr.matrix.column.major.store", "MatrixColumnMajorStore", "Writes a matrix by columns"},
	},
	{
		in: each(vector, "lhs", "rhs"), out: res(vector), attrs: required(dialect.I32Attr, "lhs_rows", "lhs_columns", "rhs_columns"),
		format: "$lhs `,` $rhs attr-dict `:` `(` type($lhs) `,` type($rhs) `)` `->` type($res)",
		ops:    []string{"llvm.intr.matrix.multiply", "MatrixMultiply", "The product of two matrices"},
	},
	{
		in: each(vector, "matrix"), out: res(vector), attrs: layout[1:], format: "$matrix attr-dict `:` type($matrix) `into` type($res)",
		ops: []string{"llvm.intr.matrix.transpose", "MatrixTranspose", "A matrix with rows and columns swapped"},
	},

	predicated(each(intVector, "lhs", "rhs"),
		"Add", "Sub", "Mul", "SDiv", "UDiv", "SRem", "URem", "And", "Or", "Xor", "Shl", "AShr", "LShr", "SMax", "SMin", "UMax", "UMin"),
	predicated(each(floatVector, "lhs", "rhs"), "FAdd", "FSub", "FMul", "FDiv", "FRem"),
	predicated(each(floatVector, "op1", "op2", "op3"), "FMA", "FMulAdd"),
	predicated(each(floatVector, "op"), "FNeg"),
	predicated(each(floatVector, "src"), "FPExt", "FPTrunc", "FPToSI", "FPToUI"),
	predicated(each(intVector, "src"), "SExt", "ZExt", "Trunc", "SIToFP", "UIToFP", "IntToPtr"),
	predicated(each(pointerVector, "src"), "PtrToInt"),
	predicatedReduction(integer, intVector, "Add", "And", "Mul", "Or", "SMax", "SMin", "UMax", "UMin", "Xor"),
	predicatedReduction(float, floatVector, "FAdd", "FMax", "FMin", "FMul"),
	{in: dialect.Values{maskVector.Named("cond"), vector.Named("true_val"), vector.Named("false_val"), evl}, out: anyResult, traits: pure, ops: []string{
		"llvm.intr.vp.select", "VPSelect", "Picks lanes from two vectors, up to a length",
		"llvm.intr.vp.merge", "VPMerge", "Picks lanes from two vectors up to a length, and from the second beyond it",
	}},
	{in: dialect.Values{pointer.Named("ptr"), mask, evl}, out: anyResult, ops: []string{"llvm.intr.vp.load", "VPLoad", "Reads the enabled lanes, up to a length"}},
	{in: dialect.Values{vector.Named("val"), pointer.Named("ptr"), mask, evl}, ops: []string{"llvm.intr.vp.store", "VPStore", "Writes the enabled lanes, up to a length"}},
	{
		in: dialect.Values{pointer.Named("ptr"), integer.Named("stride"), mask, evl}, out: anyResult,
		ops: []string{"llvm.intr.experimental.vp.strided.load", "VPStridedLoad", "Reads the enabled lanes from evenly spaced addresses"},
	},
	{
		in:  dialect.Values{vector.Named("val"), pointer.Named("ptr"), integer.Named("stride"), mask, evl},
		ops: []string{"llvm.intr.experimental.vp.strided.store", "VPStridedStore", "Writes the enabled lanes to evenly spaced addresses"},
	},
}
