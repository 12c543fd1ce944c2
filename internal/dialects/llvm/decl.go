package llvm

import (
	"slices"
	"strings"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/bytecode"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/types"
)

var defs = slices.Concat(typeDefs, enumDefs, attrDefs, declare(arithmeticOps, memoryOps, controlOps, symbolOps, mathIntrinsics, vectorIntrinsics, otherIntrinsics))

var typeDefs = []dialect.Def{
	&arrayType, &functionType, &labelType, &metadataType, &pointerType, &ppcFP128Type,
	&structType, &targetType, &tokenType, &voidType, &x86AMXType,
}

// A family is ops that differ only in name. They share their lists, which keeps
// start-up cheap.
type family struct {
	in, out    dialect.Values
	attrs      dialect.Attrs
	regions    dialect.Regions
	successors dialect.Successors
	traits     dialect.Traits
	format     string
	// ops has three strings for each op: its name, its Go name and its summary.
	ops []string
}

func declare(groups ...[]family) []dialect.Def {
	list := make([]dialect.Def, 0, 320)
	for _, group := range groups {
		for _, f := range group {
			for op := range slices.Chunk(f.ops, 3) {
				list = append(list, &dialect.OpDef{
					Name: op[0], GoName: op[1], Summary: op[2], Operands: f.in, Results: f.out, Attrs: f.attrs,
					Regions: f.regions, Successors: f.successors, Traits: f.traits, Format: f.format,
				})
			}
		}
	}
	return list
}

func isFloat(t types.Type) bool {
	switch t {
	case types.F32, types.F64, types.F16, types.BF16, types.F80, types.F128:
		return true
	}
	return types.Is[PPCFP128Type](t)
}

func isInteger(t types.Type) bool { return types.IsInteger(t) && types.IsSignless(t) }

func isVector(t types.Type) bool {
	v, ok := t.(types.VectorType)
	return ok && v.Rank() == 1 && (isInteger(v.Elem()) || isFloat(v.Elem()) || types.Is[PointerType](v.Elem()))
}

func isAggregate(t types.Type) bool { return types.Is[StructType](t) || types.Is[ArrayType](t) }

// isOuterType is like [IsCompatible], without a look at what t holds.
func isOuterType(t types.Type) bool {
	switch t := t.(type) {
	case PointerType, StructType, ArrayType, FunctionType, VoidType, TokenType, LabelType, MetadataType, TargetType, X86AMXType:
		return true
	case types.VectorType:
		return t.Rank() == 1
	}
	return isInteger(t) || isFloat(t)
}

func isPrimitive(t types.Type) bool {
	return isOuterType(t) && !types.Is[VoidType](t) && !types.Is[FunctionType](t)
}

func isLoadable(t types.Type) bool {
	switch t := t.(type) {
	case StructType:
		return t.Params().Kind != StructOpaque
	case TargetType:
		return hasMemoryForm(t)
	}
	return isPrimitive(t)
}

func hasMemoryForm(t TargetType) bool { return t.Params().Name == "aarch64.svcount" || isSPIRV(t) }

// isSPIRV tells the only target types that have a zero, and that a global may have.
func isSPIRV(t TargetType) bool { return strings.HasPrefix(t.Params().Name, "spirv.") }

func vectorOf(summary string, elem func(types.Type) bool) dialect.TypeConstraint {
	return dialect.Constraint(summary, func(t types.Type) bool { return isVector(t) && elem(types.ElemOrSelf(t)) })
}

func scalarOrVector(summary string, elem func(types.Type) bool) dialect.TypeConstraint {
	return dialect.Constraint(summary+", or a vector of them with one dimension", func(t types.Type) bool {
		return elem(t) || isVector(t) && elem(types.ElemOrSelf(t))
	})
}

func isBool(t types.Type) bool { return t == types.I1 }

var (
	anyType   = dialect.Constraint("a type that LLVM has", isOuterType)
	primitive = dialect.Constraint("an LLVM type that a value can have", isPrimitive)
	loadable  = dialect.Constraint("an LLVM type with a size", isLoadable)
	aggregate = dialect.Constraint("an LLVM struct or array", isAggregate)
	pointer   = dialect.Constraint("an LLVM pointer", types.Is[PointerType])
	token     = dialect.Exactly(tokenType.Must(struct{}{}))
	vector    = dialect.Constraint("a vector that LLVM has", isVector)
	float     = dialect.Constraint("a float that LLVM has", isFloat)
	integer   = dialect.AnySignless

	intLike     = scalarOrVector("a signless integer", isInteger)
	floatLike   = scalarOrVector("a float that LLVM has", isFloat)
	boolLike    = scalarOrVector("an i1", isBool)
	pointerLike = scalarOrVector("an LLVM pointer", types.Is[PointerType])

	intVector     = vectorOf("a vector of signless integers", isInteger)
	floatVector   = vectorOf("a vector of floats", isFloat)
	pointerVector = vectorOf("a vector of pointers", types.Is[PointerType])
	maskVector    = vectorOf("a vector of i1", isBool)

	anyResult = res(anyType)
	pure      = dialect.Traits{dialect.Pure}
	uniform   = dialect.Traits{dialect.Pure, dialect.SameOperandsAndResultType}
)

//go:noinline
func res(c dialect.TypeConstraint) dialect.Values { return dialect.Values{c.Named("res")} }

// each declares values of one constraint.
//
//go:noinline
func each(c dialect.TypeConstraint, names ...string) dialect.Values {
	list := make(dialect.Values, len(names))
	for i, name := range names {
		list[i] = c.Named(name)
	}
	return list
}

// The kinds of attribute that several ops have.
var (
	fastMath      = dialect.Attrs{fastMathFlags.Default("fastmathFlags", 0)}
	alignment     = dialect.I64Attr.Optional("alignment")
	syncScope     = dialect.StringAttr.Optional("syncscope")
	signatureType = dialect.TypeAttrOf[FunctionType]("an LLVM function type")
	dictionaries  = dialect.ArrayOf(dialect.DictionaryAttr)
	callAttrs     = dialect.Attrs{dictionaries.Optional("arg_attrs"), dictionaries.Optional("res_attrs")}
	bundles       = anyType.VariadicOfVariadic("op_bundle_operands", "op_bundle_sizes")
	bundleAttrs   = dialect.Attrs{dialect.DenseI32Array.Named("op_bundle_sizes"), dialect.ArrayAttr.Optional("op_bundle_tags")}
	aliasAttrs    = dialect.Attrs{
		dialect.ArrayOf(accessGroup.Kind()).Optional("access_groups"), dialect.ArrayOf(aliasScope.Kind()).Optional("alias_scopes"),
		dialect.ArrayOf(aliasScope.Kind()).Optional("noalias_scopes"), dialect.ArrayOf(tbaaTag.Kind()).Optional("tbaa"),
	}
)

func flag(name string) dialect.Attr { return dialect.UnitAttr.Named(name) }

// nativeFlags stores flags as upstream does those that are no attribute.
var nativeFlags = &bytecode.PropertyEncoding{
	Write: func(e *bytecode.Encoder, a types.Attribute) {
		var bits uint64
		if n, ok := a.(attrs.IntegerAttr); ok {
			bits = n.Uint64()
		}
		e.Uint(bits)
	},
	Read: func(d *bytecode.Decoder) (types.Attribute, error) { return attrs.NewInt(types.I32, int64(d.Uint())) },
}
