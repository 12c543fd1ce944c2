package llvm

import (
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/bytecode"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

const (
	binaryFormat   = "$lhs `,` $rhs attr-dict `:` type($res)"
	wrappingFormat = "$lhs `,` $rhs (custom<Overflow>($overflowFlags)^)? attr-dict `:` type($res)"
	exactFormat    = "(`exact` $isExact^)? " + binaryFormat
	castFormat     = "$arg attr-dict `:` type($arg) `to` type($res)"
	compareFormat  = "($predicate) $lhs `,` $rhs attr-dict `:` type($lhs)"
	scopeFormat    = "(`syncscope` `(` $syncscope^ `)`)? "
)

var (
	intPair   = each(intLike, "lhs", "rhs")
	floatPair = each(floatLike, "lhs", "rhs")
	wrapping  = dialect.Attrs{overflowKind.Default("overflowFlags", 0).Encoded(nativeOverflow)}
	comparing = dialect.Traits{dialect.Pure, dialect.SameTypeOperands, dialect.TypeFrom("res", "lhs", func(t types.Type) types.Type {
		if v, ok := t.(types.VectorType); ok {
			return v.WithElem(types.I1)
		}
		return types.I1
	})}
)

// Overflow flags are made as a number, and may also be given as an #llvm.overflow.
var overflowKind = &dialect.AttrKind[OverflowFlags]{
	Summary: "an #llvm.overflow, or an integer of type i32 below 4",
	Decode:  decodeOverflow,
	Encode:  func(f OverflowFlags) types.Attribute { return attrs.Int(types.I32, int64(f)) },
}

func decodeOverflow(a types.Attribute) (OverflowFlags, bool) {
	if n, ok := a.(attrs.IntegerAttr); ok {
		return OverflowFlags(n.Uint64()), n.Type() == types.I32 && n.Uint64() <= uint64(NSW|NUW)
	}
	return overflowFlags.Kind().Decode(a)
}

var nativeOverflow = &bytecode.PropertyEncoding{
	Write: func(e *bytecode.Encoder, a types.Attribute) {
		flags, _ := decodeOverflow(a)
		e.Uint(uint64(flags))
	},
	Read: nativeFlags.Read,
}

func cast(from, to dialect.TypeConstraint, ops ...string) family {
	return family{in: each(from, "arg"), out: res(to), traits: pure, format: castFormat, ops: ops}
}

func (f family) with(format string, list ...dialect.Attr) family {
	f.format, f.attrs = format, list
	return f
}

var arithmeticOps = []family{
	{
		in: intPair, out: res(intLike), attrs: wrapping, format: wrappingFormat,
		traits: dialect.Traits{dialect.Pure, dialect.SameOperandsAndResultType, ir.Commutative},
		ops:    []string{"llvm.add", "Add", "The sum of integers", "llvm.mul", "Mul", "The product of integers"},
	},
	{in: intPair, out: res(intLike), attrs: wrapping, traits: uniform, format: wrappingFormat, ops: []string{
		"llvm.sub", "Sub", "The difference of integers", "llvm.shl", "Shl", "A shift to the left",
	}},
	{
		in: intPair, out: res(intLike), attrs: dialect.Attrs{flag("isExact")}, format: exactFormat,
		traits: dialect.Traits{dialect.NoMemoryEffect, dialect.SameOperandsAndResultType},
		ops:    []string{"llvm.sdiv", "SDiv", "The signed quotient", "llvm.udiv", "UDiv", "The unsigned quotient"},
	},
	{in: intPair, out: res(intLike), attrs: dialect.Attrs{flag("isExact")}, traits: uniform, format: exactFormat, ops: []string{
		"llvm.ashr", "AShr", "A shift to the right that keeps the sign", "llvm.lshr", "LShr", "A shift to the right that fills with zeros",
	}},
	{in: intPair, out: res(intLike), traits: uniform, format: binaryFormat, ops: []string{
		"llvm.srem", "SRem", "The signed remainder", "llvm.urem", "URem", "The unsigned remainder",
		"llvm.and", "And", "The bits set in both operands", "llvm.xor", "Xor", "The bits set in exactly one operand",
	}},
	{
		in: intPair, out: res(intLike), attrs: dialect.Attrs{flag("isDisjoint")}, traits: uniform,
		format: "(`disjoint` $isDisjoint^)? " + binaryFormat, ops: []string{"llvm.or", "Or", "The bits set in either operand"},
	},
	{in: floatPair, out: res(floatLike), attrs: fastMath, traits: uniform, format: binaryFormat, ops: []string{
		"llvm.fadd", "FAdd", "The sum of floats", "llvm.fsub", "FSub", "The difference of floats", "llvm.fmul", "FMul", "The product of floats",
		"llvm.fdiv", "FDiv", "The quotient of floats", "llvm.frem", "FRem", "The remainder of floats",
	}},
	{
		in: each(floatLike, "operand"), out: res(floatLike), attrs: fastMath, traits: uniform,
		format: "$operand attr-dict `:` type($res)", ops: []string{"llvm.fneg", "FNeg", "A float with its sign flipped"},
	},
	{
		in: each(dialect.OneOf(intLike, pointerLike), "lhs", "rhs"), out: res(boolLike), attrs: dialect.Attrs{intPredicates.Named("predicate")},
		traits: comparing, format: "custom<IntPredicate>" + compareFormat, ops: []string{"llvm.icmp", "ICmp", "Compares integers or pointers"},
	},
	{
		in: floatPair, out: res(boolLike), attrs: dialect.Attrs{floatPredicates.Named("predicate"), fastMath[0]},
		traits: comparing, format: "custom<FloatPredicate>" + compareFormat, ops: []string{"llvm.fcmp", "FCmp", "Compares floats"},
	},
	{
		in: append(each(boolLike, "condition"), each(anyType, "trueValue", "falseValue")...), out: anyResult, attrs: fastMath,
		traits: dialect.Traits{dialect.Pure, dialect.AllTypesMatch("trueValue", "falseValue", "res")},
		format: "operands attr-dict `:` type($condition) `,` type($res)", ops: []string{"llvm.select", "Select", "One of two values, by a condition"},
	},
	{
		in: each(anyType, "val"), out: anyResult, traits: uniform, format: "$val attr-dict `:` type($val)",
		ops: []string{"llvm.freeze", "Freeze", "Its operand, or some fixed value in place of poison"},
	},

	cast(nonAggregate, nonAggregate, "llvm.bitcast", "Bitcast", "The same bits as another type"),
	cast(pointerLike, pointerLike, "llvm.addrspacecast", "AddrSpaceCast", "A pointer in another address space"),
	cast(pointerLike, intLike, "llvm.ptrtoint", "PtrToInt", "A pointer as an integer"),
	cast(intLike, pointerLike, "llvm.inttoptr", "IntToPtr", "An integer as a pointer").
		with("$arg (`dereferenceable` `` $dereferenceable^)? attr-dict `:` type($arg) `to` type($res)", dereferenceable.Optional("dereferenceable")),
	cast(intLike, intLike, "llvm.sext", "SExt", "An integer widened with its sign"),
	cast(intLike, intLike, "llvm.zext", "ZExt", "An integer widened with zeros").with("(`nneg` $nonNeg^)? "+castFormat, flag("nonNeg")),
	cast(intLike, intLike, "llvm.trunc", "Trunc", "The low bits of an integer").
		with("$arg (custom<Overflow>($overflowFlags)^)? attr-dict `:` type($arg) `to` type($res)", wrapping...),
	cast(intLike, floatLike, "llvm.sitofp", "SIToFP", "A signed integer as a float"),
	cast(intLike, floatLike, "llvm.uitofp", "UIToFP", "An unsigned integer as a float").with("(`nneg` $nonNeg^)? "+castFormat, flag("nonNeg")),
	cast(floatLike, intLike, "llvm.fptosi", "FPToSI", "A float as a signed integer", "llvm.fptoui", "FPToUI", "A float as an unsigned integer"),
	cast(floatLike, floatLike, "llvm.fpext", "FPExt", "A float widened", "llvm.fptrunc", "FPTrunc", "A float narrowed"),

	{
		in: dialect.Values{vector.Named("vector"), integer.Named("position")}, out: anyResult,
		traits: dialect.Traits{dialect.Pure, dialect.TypeFrom("res", "vector", types.ElemOrSelf)},
		format: "$vector `[` $position `:` type($position) `]` attr-dict `:` type($vector)",
		ops:    []string{"llvm.extractelement", "ExtractElement", "One element of a vector"},
	},
	{
		in: dialect.Values{vector.Named("vector"), primitive.Named("value"), integer.Named("position")}, out: res(vector),
		traits: dialect.Traits{dialect.Pure, dialect.TypeFrom("value", "vector", types.ElemOrSelf), dialect.AllTypesMatch("res", "vector")},
		format: "$value `,` $vector `[` $position `:` type($position) `]` attr-dict `:` type($vector)",
		ops:    []string{"llvm.insertelement", "InsertElement", "A vector with one element replaced"},
	},
	{
		in: each(vector, "v1", "v2"), out: res(vector), attrs: dialect.Attrs{dialect.DenseI32Array.Named("mask")},
		traits: dialect.Traits{dialect.Pure, dialect.AllTypesMatch("v1", "v2"), dialect.InferredResults},
		format: "$v1 `,` $v2 $mask attr-dict `:` type($v1) ` `",
		ops:    []string{"llvm.shufflevector", "ShuffleVector", "Elements picked from two vectors"},
	},
	{
		in: each(aggregate, "container"), out: anyResult, attrs: dialect.Attrs{dialect.DenseI64Array.Named("position")},
		traits: dialect.Traits{dialect.Pure, dialect.InferredResults}, format: "$container `` $position attr-dict `:` type($container) ` `",
		ops: []string{"llvm.extractvalue", "ExtractValue", "One part of a struct or an array"},
	},
	{
		in: dialect.Values{aggregate.Named("container"), primitive.Named("value")}, out: res(aggregate),
		attrs: dialect.Attrs{dialect.DenseI64Array.Named("position")}, traits: dialect.Traits{dialect.Pure, dialect.AllTypesMatch("container", "res")},
		format: "$value `,` $container `` $position attr-dict `:` type($container) custom<PartType>(type($value), ref(type($container)), ref($position))",
		ops:    []string{"llvm.insertvalue", "InsertValue", "A struct or an array with one part replaced"},
	},
	{
		out: anyResult, attrs: dialect.Attrs{dialect.AnyAttr.Named("value")}, traits: constantLike,
		format: "`(` $value `)` attr-dict `:` type($res)", ops: []string{"llvm.mlir.constant", "Constant", "A constant"},
	},
	{out: anyResult, traits: constantLike, format: "attr-dict `:` type($res)", ops: []string{
		"llvm.mlir.undef", "Undef", "A value whose bits may be any", "llvm.mlir.poison", "Poison", "A value that must not matter",
		"llvm.mlir.zero", "Zero", "The value whose bits are all zero",
	}},
	{out: res(token), traits: pure, format: "attr-dict `:` type($res)", ops: []string{"llvm.mlir.none", "NoneToken", "The empty token"}},
}

var (
	constantLike = dialect.Traits{dialect.Pure, dialect.ConstantLike}
	nonAggregate = dialect.Constraint("an LLVM type other than a struct or an array", func(t types.Type) bool { return isOuterType(t) && !isAggregate(t) })
	rmwOperand   = dialect.OneOf(float, pointer, integer, vector.Where("of fixed length", func(t types.Type) bool { return !t.(types.VectorType).IsScalable() }))
	exchanged    = dialect.OneOf(integer, pointer)
)

func aliasing(list ...dialect.Attr) dialect.Attrs { return append(list, aliasAttrs...) }

var memoryOps = []family{
	{
		in: each(integer, "arraySize"), out: dialect.Values{pointer.Named("res").With(dialect.Allocate).On(dialect.Stack)},
		attrs: dialect.Attrs{alignment, dialect.TypeAttr.Named("elem_type"), flag("inalloca")},
		ops:   []string{"llvm.alloca", "Alloca", "Memory for some elements on the stack"},
	},
	{
		in: dialect.Values{pointerLike.Named("base"), intLike.Variadic("dynamicIndices")}, out: res(pointerLike), traits: pure,
		attrs: dialect.Attrs{
			dialect.DenseI32Array.Named("rawConstantIndices"), dialect.TypeAttr.Named("elem_type"), gepFlags.Default("noWrapFlags", 0).Encoded(nativeFlags),
		},
		format: "(custom<GEPFlags>($noWrapFlags)^)? $base `[` custom<GEPIndices>($dynamicIndices, $rawConstantIndices) `]` attr-dict " +
			"`:` functional-type(operands, results) `,` $elem_type",
		ops: []string{"llvm.getelementptr", "GEP", "The address of a part of what a pointer points to"},
	},
	{
		in: each(pointer, "addr"), out: res(loadable),
		attrs: aliasing(alignment, flag("volatile_"), flag("nontemporal"), flag("invariant"), flag("invariantGroup"),
			orderings.Default("ordering", 0), syncScope, dereferenceable.Optional("dereferenceable")),
		format: "(`volatile` $volatile_^)? $addr (`atomic` " + scopeFormat + "$ordering^)? (`invariant` $invariant^)? (`invariant_group` $invariantGroup^)? " +
			"(`dereferenceable` `` $dereferenceable^)? attr-dict `:` type($addr) `->` type($res)",
		ops: []string{"llvm.load", "Load", "Reads a value from memory"},
	},
	{
		in:    dialect.Values{loadable.Named("value"), pointer.Named("addr")},
		attrs: aliasing(alignment, flag("volatile_"), flag("nontemporal"), flag("invariantGroup"), orderings.Default("ordering", 0), syncScope),
		format: "(`volatile` $volatile_^)? $value `,` $addr (`atomic` " + scopeFormat + "$ordering^)? (`invariant_group` $invariantGroup^)? " +
			"attr-dict `:` type($value) `,` type($addr)",
		ops: []string{"llvm.store", "Store", "Writes a value to memory"},
	},
	{
		in: dialect.Values{pointer.Named("ptr"), rmwOperand.Named("val")}, out: res(rmwOperand), traits: dialect.Traits{dialect.AllTypesMatch("val", "res")},
		attrs:  aliasing(atomicBinOps.Named("bin_op"), orderings.Named("ordering"), syncScope, alignment, flag("volatile_")),
		format: "(`volatile` $volatile_^)? $bin_op $ptr `,` $val " + scopeFormat + "$ordering attr-dict `:` type($ptr) `,` type($val)",
		ops:    []string{"llvm.atomicrmw", "AtomicRMW", "Updates memory in one step, and gives what was there"},
	},
	{
		in: append(each(pointer, "ptr"), each(exchanged, "cmp", "val")...), out: res(aggregate),
		attrs: aliasing(orderings.Named("success_ordering"), orderings.Named("failure_ordering"), syncScope, alignment, flag("weak"), flag("volatile_")),
		traits: dialect.Traits{dialect.AllTypesMatch("val", "cmp"), dialect.TypeFrom("res", "val", func(t types.Type) types.Type {
			return structType.Must(StructParams{Fields: types.ListOf[types.Type](t, types.I1)})
		})},
		format: "(`weak` $weak^)? (`volatile` $volatile_^)? $ptr `,` $cmp `,` $val " + scopeFormat +
			"$success_ordering $failure_ordering attr-dict `:` type($ptr) `,` type($val)",
		ops: []string{"llvm.cmpxchg", "CmpXchg", "Writes to memory if it holds a given value, in one step"},
	},
	{
		attrs: dialect.Attrs{orderings.Named("ordering"), syncScope}, format: scopeFormat + "$ordering attr-dict",
		ops: []string{"llvm.fence", "Fence", "Orders the memory accesses around it"},
	},
	{
		in: each(pointer, "arg"), out: anyResult, format: "$arg attr-dict `:` functional-type($arg, $res)",
		ops: []string{"llvm.va_arg", "VaArg", "Takes the next of a function's variadic arguments"},
	},
}

var (
	weights     = dialect.DenseI32Array.Optional("branch_weights")
	calleeAttrs = dialect.Attrs{signatureType.Optional("var_callee_type"), dialect.FlatSymbolRefAttr.Optional("callee")}
	branching   = dialect.Traits{dialect.Pure, ir.Terminator, dialect.OperandSegments}
	caseValues  = dialect.DenseAttr.Where("of an integer type", func(a attrs.DenseElementsAttr) bool { return types.IsInteger(a.Shaped().Elem()) })
)

var controlOps = []family{
	{
		in: dialect.Values{anyType.Variadic("destOperands")}, attrs: dialect.Attrs{loopAnnotation.Optional("loop_annotation")},
		successors: dialect.Successors{{Name: "dest"}}, traits: branching[:2],
		format: "$dest (`(` $destOperands^ `:` type($destOperands) `)`)? attr-dict", ops: []string{"llvm.br", "Br", "Goes on at another block"},
	},
	{
		in:    dialect.Values{dialect.I1.Named("condition"), anyType.Variadic("trueDestOperands"), anyType.Variadic("falseDestOperands")},
		attrs: dialect.Attrs{weights, loopAnnotation.Optional("loop_annotation")}, traits: branching,
		successors: dialect.Successors{{Name: "trueDest"}, {Name: "falseDest"}},
		format: "$condition (`weights` `(` $branch_weights^ `)`)? `,` $trueDest (`(` $trueDestOperands^ `:` type($trueDestOperands) `)`)? " +
			"`,` $falseDest (`(` $falseDestOperands^ `:` type($falseDestOperands) `)`)? attr-dict",
		ops: []string{"llvm.cond_br", "CondBr", "Goes on at one of two blocks, by a condition"},
	},
	{
		in: dialect.Values{
			integer.Named("value"), dialect.AnyType.Variadic("defaultOperands"), dialect.AnyType.VariadicOfVariadic("caseOperands", "case_operand_segments"),
		},
		attrs: dialect.Attrs{caseValues.Optional("case_values"), dialect.DenseI32Array.Named("case_operand_segments"), weights}, traits: branching,
		successors: dialect.Successors{{Name: "defaultDestination"}, {Name: "caseDestinations", Variadic: true}},
		ops:        []string{"llvm.switch", "Switch", "Goes on at the block that is listed for an integer"},
	},
	{
		in:    dialect.Values{pointer.Named("addr"), dialect.AnyType.VariadicOfVariadic("succOperands", "indbr_operand_segments")},
		attrs: dialect.Attrs{dialect.DenseI32Array.Named("indbr_operand_segments")}, traits: branching[:2],
		successors: dialect.Successors{{Name: "successors", Variadic: true}},
		ops:        []string{"llvm.indirectbr", "IndirectBr", "Goes on at the block with a given address"},
	},
	{
		in: dialect.Values{anyType.Optional("arg")}, traits: dialect.Traits{dialect.Pure, dialect.ReturnLike},
		format: "attr-dict ($arg^ `:` type($arg))?", ops: []string{"llvm.return", "Return", "Ends a function or an initializer, and gives its value"},
	},
	{traits: dialect.Traits{ir.Terminator}, format: "attr-dict", ops: []string{"llvm.unreachable", "Unreachable", "Marks a point that is never reached"}},
	{
		in: each(anyType, "value"), traits: dialect.Traits{ir.Terminator}, format: "$value attr-dict `:` type($value)",
		ops: []string{"llvm.resume", "Resume", "Passes an exception on to the caller"},
	},
	{
		in: dialect.Values{anyType.Variadic("clauses")}, out: anyResult, attrs: dialect.Attrs{flag("cleanup")},
		ops: []string{"llvm.landingpad", "LandingPad", "Receives the exceptions that its clauses choose"},
	},
	{
		in: dialect.Values{anyType.Variadic("callee_operands"), bundles}, out: dialect.Values{anyType.Optional("result")}, traits: branching[2:],
		attrs: slices.Concat(calleeAttrs, dialect.Attrs{
			fastMath[0], cconvs.Default("CConv", 0), tailCallKinds.Default("TailCallKind", 0), memoryEffects.Optional("memory_effects"),
			flag("convergent"), flag("no_unwind"), flag("will_return"),
		}, bundleAttrs, callAttrs, aliasing(flag("no_inline"), flag("always_inline"), flag("inline_hint"))),
		ops: []string{"llvm.call", "Call", "Calls a function by its name, or through its first operand"},
	},
	{
		in:  dialect.Values{anyType.Variadic("callee_operands"), anyType.Variadic("normalDestOperands"), anyType.Variadic("unwindDestOperands"), bundles},
		out: dialect.Values{anyType.Optional("result")}, traits: branching[1:], successors: dialect.Successors{{Name: "normalDest"}, {Name: "unwindDest"}},
		attrs: slices.Concat(calleeAttrs, callAttrs, dialect.Attrs{weights, cconvs.Default("CConv", 0)}, bundleAttrs),
		ops:   []string{"llvm.invoke", "Invoke", "Calls a function, and goes on at one block if it returns and at another if it throws"},
	},
	{
		in: dialect.Values{anyType.Variadic("args"), bundles}, out: dialect.Values{anyType.Optional("results")}, traits: branching[2:],
		attrs: slices.Concat(dialect.Attrs{dialect.StringAttr.Named("intrin"), fastMath[0]}, bundleAttrs, callAttrs),
		ops:   []string{"llvm.call_intrinsic", "CallIntrinsic", "Calls any of LLVM's intrinsics by its name"},
	},
	{
		in: dialect.Values{anyType.Variadic("operands")}, out: dialect.Values{anyType.Optional("res")},
		attrs: dialect.Attrs{
			dialect.StringAttr.Named("asm_string"), dialect.StringAttr.Named("constraints"), flag("has_side_effects"), flag("is_align_stack"),
			tailCallKinds.Default("tail_call_kind", 0), asmDialects.Optional("asm_dialect"), dialect.ArrayAttr.Optional("operand_attrs"),
		},
		format: "(`has_side_effects` $has_side_effects^)? (`is_align_stack` $is_align_stack^)? (`tail_call_kind` `=` $tail_call_kind^)? " +
			"(`asm_dialect` `=` $asm_dialect^)? (`operand_attrs` `=` $operand_attrs^)? attr-dict $asm_string `,` $constraints operands " +
			"`:` functional-type(operands, results)",
		ops: []string{"llvm.inline_asm", "InlineAsm", "Runs assembly code"},
	},
}
