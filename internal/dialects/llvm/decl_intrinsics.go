package llvm

import (
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/types"
)

const (
	signed   = " attr-dict `:` functional-type(operands, results)"
	callLike = "`(` operands `)`" + signed
	onePtr   = "$ptr attr-dict `:` type($ptr)"
)

func mathLike(in dialect.Values, list dialect.Attrs, traits dialect.Traits, ops ...string) family {
	return family{in: in, out: anyResult, attrs: list, traits: traits, format: callLike, ops: ops}
}

func constrained(format string, list dialect.Attrs, ops ...string) family {
	format = "$arg_0 " + format + " $fpExceptionBehavior attr-dict `:` type($arg_0) `to` type(results)"
	return family{in: each(anyType, "arg_0"), out: anyResult, attrs: list, traits: pure, format: format, ops: ops}
}

//go:noinline
func required[T any](kind *dialect.AttrKind[T], names ...string) dialect.Attrs {
	list := make(dialect.Attrs, len(names))
	for i, name := range names {
		list[i] = kind.Named(name)
	}
	return list
}

var mathIntrinsics = []family{
	mathLike(each(floatLike, "in"), fastMath, uniform,
		"llvm.intr.acos", "Acos", "The inverse cosine", "llvm.intr.asin", "Asin", "The inverse sine", "llvm.intr.atan", "Atan", "The inverse tangent",
		"llvm.intr.cos", "Cos", "The cosine", "llvm.intr.sin", "Sin", "The sine", "llvm.intr.tan", "Tan", "The tangent",
		"llvm.intr.cosh", "Cosh", "The hyperbolic cosine", "llvm.intr.sinh", "Sinh", "The hyperbolic sine", "llvm.intr.tanh", "Tanh", "The hyperbolic tangent",
		"llvm.intr.exp", "Exp", "A power of e", "llvm.intr.exp2", "Exp2", "A power of 2", "llvm.intr.exp10", "Exp10", "A power of 10",
		"llvm.intr.log", "Log", "The natural logarithm", "llvm.intr.log2", "Log2", "The logarithm to base 2", "llvm.intr.log10", "Log10", "The logarithm to base 10",
		"llvm.intr.fabs", "FAbs", "The magnitude of a float", "llvm.intr.sqrt", "Sqrt", "The square root",
		"llvm.intr.ceil", "Ceil", "Rounds up", "llvm.intr.floor", "Floor", "Rounds down", "llvm.intr.trunc", "FTrunc", "Rounds towards zero",
		"llvm.intr.nearbyint", "NearbyInt", "Rounds in the current mode, with no exception", "llvm.intr.rint", "Rint", "Rounds in the current mode",
		"llvm.intr.round", "Round", "Rounds to the nearest, halves away from zero", "llvm.intr.roundeven", "RoundEven", "Rounds to the nearest, halves to even"),
	mathLike(each(floatLike, "a", "b"), fastMath, uniform,
		"llvm.intr.atan2", "Atan2", "The angle of the point (b, a)", "llvm.intr.copysign", "CopySign", "The magnitude of a with the sign of b",
		"llvm.intr.maxnum", "MaxNum", "The greater float, ignoring a NaN", "llvm.intr.minnum", "MinNum", "The lesser float, ignoring a NaN",
		"llvm.intr.maximum", "Maximum", "The greater float, or a NaN", "llvm.intr.minimum", "Minimum", "The lesser float, or a NaN",
		"llvm.intr.pow", "Pow", "A float to the power of a float"),
	mathLike(each(floatLike, "a", "b", "c"), fastMath, uniform,
		"llvm.intr.fma", "FMA", "Computes a*b + c, rounded once", "llvm.intr.fmuladd", "FMulAdd", "Computes a*b + c, rounded once or twice"),
	mathLike(each(floatLike, "val"), fastMath, pure,
		"llvm.intr.frexp", "Frexp", "A float's fraction and exponent", "llvm.intr.sincos", "Sincos", "The sine and the cosine"),
	mathLike(dialect.Values{floatLike.Named("val"), integer.Named("power")}, fastMath, pure,
		"llvm.intr.ldexp", "Ldexp", "A float times a power of 2", "llvm.intr.powi", "PowI", "A float to the power of an integer"),
	mathLike(each(floatLike, "val"), nil, pure,
		"llvm.intr.lrint", "Lrint", "Rounds to a long in the current mode", "llvm.intr.llrint", "Llrint", "Rounds to a long long in the current mode",
		"llvm.intr.lround", "Lround", "Rounds to the nearest long"),
	mathLike(each(float, "val"), nil, pure, "llvm.intr.llround", "Llround", "Rounds to the nearest long long"),
	mathLike(each(intLike, "in"), nil, uniform,
		"llvm.intr.bitreverse", "BitReverse", "The bits in reverse order", "llvm.intr.bswap", "ByteSwap", "The bytes in reverse order",
		"llvm.intr.ctpop", "CtPop", "The number of set bits"),
	mathLike(each(intLike, "a", "b"), nil, uniform,
		"llvm.intr.smax", "SMax", "The greater signed integer", "llvm.intr.smin", "SMin", "The lesser signed integer",
		"llvm.intr.umax", "UMax", "The greater unsigned integer", "llvm.intr.umin", "UMin", "The lesser unsigned integer",
		"llvm.intr.sadd.sat", "SAddSat", "The signed sum, clamped", "llvm.intr.uadd.sat", "UAddSat", "The unsigned sum, clamped",
		"llvm.intr.ssub.sat", "SSubSat", "The signed difference, clamped", "llvm.intr.usub.sat", "USubSat", "The unsigned difference, clamped",
		"llvm.intr.sshl.sat", "SShlSat", "A signed shift to the left, clamped", "llvm.intr.ushl.sat", "UShlSat", "An unsigned shift to the left, clamped"),
	mathLike(each(intLike, "a", "b", "c"), nil, uniform,
		"llvm.intr.fshl", "FShl", "The high half of a and b, joined and shifted left", "llvm.intr.fshr", "FShr", "The low half of a and b, joined and shifted right"),
	{in: each(intLike, "a", "b"), out: res(intLike), traits: dialect.Traits{dialect.Pure, dialect.SameTypeOperands}, format: callLike, ops: []string{
		"llvm.intr.scmp", "SCmp", "The signed order of two integers, as -1, 0 or 1", "llvm.intr.ucmp", "UCmp", "The unsigned order of two integers, as -1, 0 or 1",
	}},
	{in: intPair, out: anyResult, traits: dialect.Traits{dialect.Pure, dialect.AllElementTypesMatch("lhs", "rhs")}, ops: []string{
		"llvm.intr.sadd.with.overflow", "SAddWithOverflow", "The signed sum, and whether it wrapped",
		"llvm.intr.uadd.with.overflow", "UAddWithOverflow", "The unsigned sum, and whether it wrapped",
		"llvm.intr.ssub.with.overflow", "SSubWithOverflow", "The signed difference, and whether it wrapped",
		"llvm.intr.usub.with.overflow", "USubWithOverflow", "The unsigned difference, and whether it wrapped",
		"llvm.intr.smul.with.overflow", "SMulWithOverflow", "The signed product, and whether it wrapped",
		"llvm.intr.umul.with.overflow", "UMulWithOverflow", "The unsigned product, and whether it wrapped",
	}},
	{
		in: each(intLike, "in"), out: anyResult, attrs: required(dialect.BoolAttr, "is_int_min_poison"), traits: pure,
		ops: []string{"llvm.intr.abs", "Abs", "The magnitude of an integer"},
	},
	{in: each(intLike, "in"), out: anyResult, attrs: required(dialect.BoolAttr, "is_zero_poison"), traits: uniform, ops: []string{
		"llvm.intr.ctlz", "CountLeadingZeros", "The number of zeros above the highest set bit",
		"llvm.intr.cttz", "CountTrailingZeros", "The number of zeros below the lowest set bit",
	}},
	{
		in: each(floatLike, "in"), out: anyResult, attrs: required(dialect.I32Attr, "bit"), traits: pure,
		ops: []string{"llvm.intr.is.fpclass", "IsFPClass", "Whether a float is in one of the classes of a mask"},
	},
	constrained("", dialect.Attrs{fpExceptions.Named("fpExceptionBehavior")},
		"llvm.intr.experimental.constrained.fpext", "ConstrainedFPExt", "An fpext with stated exceptions"),
	constrained("$roundingmode", dialect.Attrs{roundingModes.Named("roundingmode"), fpExceptions.Named("fpExceptionBehavior")},
		"llvm.intr.experimental.constrained.fptrunc", "ConstrainedFPTrunc", "An fptrunc with stated rounding and exceptions",
		"llvm.intr.experimental.constrained.sitofp", "ConstrainedSIToFP", "A sitofp with stated rounding and exceptions",
		"llvm.intr.experimental.constrained.uitofp", "ConstrainedUIToFP", "A uitofp with stated rounding and exceptions"),
}

func transfer(source dialect.Value, inline bool, ops ...string) family {
	f := family{
		in:    dialect.Values{pointer.Named("dst").With(dialect.Write), source, integer.Named("len")},
		attrs: slices.Concat(dialect.Attrs{dialect.AttrIs[attrs.IntegerAttr]("an integer").Named("len"), dialect.BoolAttr.Named("isVolatile")}, aliasAttrs, callAttrs),
		ops:   ops,
	}
	if inline {
		f.in = f.in[:2]
	} else {
		f.attrs = f.attrs[1:]
	}
	return f
}

func debugged(operand dialect.Value, ops ...string) family {
	expression := diExpression.Kind()
	empty := *expression // the default is made on first use, not at start-up
	empty.Encode = func(a DIExpressionAttr) types.Attribute {
		if a == (DIExpressionAttr{}) {
			return diExpression.Must(DIExpressionParams{})
		}
		return a
	}
	return family{
		in: dialect.Values{operand}, attrs: dialect.Attrs{diLocalVariable.Named("varInfo"), empty.Default("locationExpr", DIExpressionAttr{})}, ops: ops,
		format: "qualified($varInfo) (qualified($locationExpr)^)? `=` $" + operand.Name + " `:` type($" + operand.Name + ") attr-dict",
	}
}

var (
	copied         = pointer.Named("src").With(dialect.Read)
	filler         = dialect.Exactly(types.I8).Named("val")
	noted          = dialect.Values{pointer.Named("annotation"), pointer.Named("fileName"), dialect.I32.Named("line"), pointer.Named("attr")}
	sameNotes      = dialect.AllTypesMatch("annotation", "fileName", "attr")
	handle         = pointer.Named("handle")
	defaultPointer = dialect.Exactly(pointerType.Must(PointerParams{}))
)

var otherIntrinsics = []family{
	transfer(copied, false, "llvm.intr.memcpy", "Memcpy", "Copies bytes between areas that do not overlap",
		"llvm.intr.memmove", "Memmove", "Copies bytes between areas that may overlap"),
	transfer(copied, true, "llvm.intr.memcpy.inline", "MemcpyInline", "Copies a fixed number of bytes, without a call"),
	transfer(filler, false, "llvm.intr.memset", "Memset", "Fills memory with a byte"),
	transfer(filler, true, "llvm.intr.memset.inline", "MemsetInline", "Fills a fixed number of bytes, without a call"),
	{in: dialect.Values{dialect.I1.Named("cond"), bundles}, attrs: bundleAttrs, ops: []string{"llvm.intr.assume", "Assume", "Promises that a condition holds"}},
	{out: anyResult, format: "attr-dict `:` type($res)", ops: []string{
		"llvm.intr.stacksave", "StackSave", "The present top of the stack",
		"llvm.intr.coro.align", "CoroAlign", "The alignment of a coroutine's frame", "llvm.intr.coro.size", "CoroSize", "The size of a coroutine's frame",
	}},
	{in: each(pointer, "ptr"), format: onePtr, ops: []string{
		"llvm.intr.stackrestore", "StackRestore", "Frees the stack down to a saved top",
		"llvm.intr.lifetime.start", "LifetimeStart", "Marks where stack memory comes into use",
		"llvm.intr.lifetime.end", "LifetimeEnd", "Marks where stack memory goes out of use",
	}},
	{in: each(pointer, "ptr"), out: res(pointer), traits: uniform[1:], format: onePtr, ops: []string{
		"llvm.intr.launder.invariant.group", "LaunderInvariantGroup", "A pointer in a new invariant group",
		"llvm.intr.strip.invariant.group", "StripInvariantGroup", "A pointer in no invariant group",
	}},
	{
		in: each(pointer, "ptr"), out: res(defaultPointer), attrs: required(dialect.I64Attr, "size"), format: "$size `,` " + onePtr,
		ops: []string{"llvm.intr.invariant.start", "InvariantStart", "Marks where memory stops changing"},
	},
	{
		in: dialect.Values{defaultPointer.Named("start"), pointer.Named("ptr")}, attrs: required(dialect.I64Attr, "size"),
		format: "$start `,` $size `,` " + onePtr, ops: []string{"llvm.intr.invariant.end", "InvariantEnd", "Marks where memory may change again"},
	},
	{in: each(pointer, "addr"), attrs: required(dialect.I32Attr, "rw", "hint", "cache"), ops: []string{"llvm.intr.prefetch", "Prefetch", "Asks for memory to be cached"}},
	{
		in: dialect.Values{pointerLike.Named("ptr"), intLike.Named("mask")}, out: res(pointerLike), format: "$ptr `,` $mask" + signed,
		traits: dialect.Traits{dialect.Pure, dialect.AllTypesMatch("ptr", "res")}, ops: []string{"llvm.intr.ptrmask", "PtrMask", "A pointer with some bits cleared"},
	},
	{in: each(pointer, "global"), out: anyResult, traits: pure, ops: []string{"llvm.intr.threadlocal.address", "ThreadLocalAddress", "The address of this thread's copy of a global"}},
	{
		attrs: dialect.Attrs{aliasScope.Named("scope")}, format: "$scope attr-dict",
		ops: []string{"llvm.intr.experimental.noalias.scope.decl", "NoAliasScopeDecl", "Marks where an alias scope starts"},
	},
	{
		in: each(integer, "val", "expected"), out: anyResult, traits: uniform, format: "$val `,` $expected attr-dict `:` type($val)",
		ops: []string{"llvm.intr.expect", "Expect", "An integer, with a hint of its likely value"},
	},
	{
		in: each(integer, "val", "expected"), out: anyResult, attrs: required(dialect.F64Attr, "prob"),
		traits: dialect.Traits{dialect.Pure, dialect.AllTypesMatch("val", "expected", "res")}, format: "$val `,` $expected `,` $prob attr-dict `:` type($val)",
		ops: []string{"llvm.intr.expect.with.probability", "ExpectWithProbability", "An integer, with the chance that it has some value"},
	},
	{in: each(anyType, "val"), out: res(dialect.I1), traits: pure, ops: []string{"llvm.intr.is.constant", "IsConstant", "Whether the optimizer knows a value"}},
	{
		in: each(dialect.AnyType, "operand"), out: anyResult, traits: uniform, format: "$operand attr-dict `:` type($operand)",
		ops: []string{"llvm.intr.ssa.copy", "SSACopy", "Its operand, under a new name"},
	},
	{format: "attr-dict", ops: []string{"llvm.intr.trap", "Trap", "Stops the program", "llvm.intr.debugtrap", "DebugTrap", "Stops in the debugger"}},
	{
		attrs: required(dialect.IntegerAttr[int8](types.I8), "failureKind"), format: "prop-dict attr-dict",
		ops: []string{"llvm.intr.ubsantrap", "UBSanTrap", "Stops the program for a failed sanitizer check"},
	},
	{
		in: append(each(integer, "integer"), noted[:3]...), out: res(integer),
		traits: dialect.Traits{dialect.AllTypesMatch("res", "integer"), dialect.AllTypesMatch("annotation", "fileName")},
		ops:    []string{"llvm.intr.annotation", "Annotation", "An integer with a note for tools"},
	},
	{
		in: append(each(pointer, "ptr"), noted...), out: res(pointer), traits: dialect.Traits{dialect.AllTypesMatch("res", "ptr"), sameNotes},
		ops: []string{"llvm.intr.ptr.annotation", "PtrAnnotation", "A pointer with a note for tools"},
	},
	{in: append(each(pointer, "val"), noted...), traits: dialect.Traits{sameNotes}, ops: []string{"llvm.intr.var.annotation", "VarAnnotation", "Gives a variable a note for tools"}},
	debugged(pointer.Named("addr"), "llvm.intr.dbg.declare", "DbgDeclare", "Tells a debugger the address of a variable"),
	debugged(anyType.Named("value"), "llvm.intr.dbg.value", "DbgValue", "Tells a debugger the value of a variable"),
	{attrs: dialect.Attrs{diLabel.Named("label")}, format: "$label attr-dict", ops: []string{"llvm.intr.dbg.label", "DbgLabel", "Tells a debugger where a label is"}},
	{in: each(pointer, "arg_list"), format: "$arg_list attr-dict `:` type($arg_list)", ops: []string{
		"llvm.intr.vastart", "VaStart", "Opens a list of the variadic arguments", "llvm.intr.vaend", "VaEnd", "Closes a list of variadic arguments",
	}},
	{
		in: each(pointer, "dest_list", "src_list"), format: "$src_list `to` $dest_list attr-dict `:` type(operands)",
		ops: []string{"llvm.intr.vacopy", "VaCopy", "Copies a list of variadic arguments"},
	},
	listed(each(pointer, "type_info"), "llvm.intr.eh.typeid.for", "EHTypeIDFor", "The number by which a landing pad knows an exception's type"),
	listed(append(each(dialect.I32, "align"), each(pointer, "promise", "coroaddr", "fnaddrs")...), "llvm.intr.coro.id", "CoroID", "The token of a coroutine"),
	listed(dialect.Values{token.Named("token"), pointer.Named("mem")}, "llvm.intr.coro.begin", "CoroBegin", "Sets up a coroutine's frame"),
	listed(dialect.Values{handle, dialect.I1.Named("unwind"), token.Named("retvals")}, "llvm.intr.coro.end", "CoroEnd", "Marks where a coroutine ends"),
	listed(dialect.Values{token.Named("id"), handle}, "llvm.intr.coro.free", "CoroFree", "The memory of a coroutine that must be freed"),
	listed(dialect.Values{handle}, "llvm.intr.coro.save", "CoroSave", "Readies a coroutine to be resumed"),
	{
		in: dialect.Values{handle, dialect.I32.Named("align"), dialect.I1.Named("from")}, out: res(pointer), format: "operands" + signed,
		ops: []string{"llvm.intr.coro.promise", "CoroPromise", "A coroutine's promise from its handle, or the reverse"},
	},
	{in: dialect.Values{handle}, format: "$handle attr-dict `:` type($handle)", ops: []string{"llvm.intr.coro.resume", "CoroResume", "Resumes a coroutine"}},
	{
		in: dialect.Values{token.Named("save"), dialect.I1.Named("final")}, out: anyResult, format: "$save `,` $final attr-dict `:` type($res)",
		ops: []string{"llvm.intr.coro.suspend", "CoroSuspend", "Suspends a coroutine"},
	},
}

func listed(in dialect.Values, ops ...string) family {
	return family{in: in, out: anyResult, format: "operands" + signed, ops: ops}
}
