package arith

import (
	"slices"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

var (
	fixedInt = dialect.AnySignless.Where("of at least one bit", func(t types.Type) bool { return types.Width(t) > 0 })
	anyInt   = dialect.Constraint("a signless integer of at least one bit or index", func(t types.Type) bool {
		return t == types.Index || types.IsSignless(t) && types.Width(t) > 0
	})
	fixedLike = fixedInt.Like()
	intLike   = anyInt.Like()
	floatLike = dialect.AnyFloat.Like()
	boolLike  = dialect.I1.Like()

	indexCastable = dialect.OneOf(intLike, dialect.AnyRankedMemRef.Of(anyInt))
	number        = dialect.OneOf(dialect.AnySignless, dialect.AnyFloat)
	bitCastable   = dialect.OneOf(number.Like(), dialect.AnyRankedMemRef.Of(number))
)

// A clause is an optional attribute, with its syntax.
type clause struct {
	attr   dialect.Attr
	format string
}

var (
	wraps     = clause{OverflowAttr.Default("overflowFlags", 0), "(`overflow` `` $overflowFlags^)? "}
	exact     = clause{dialect.UnitAttr.Named("isExact"), "(`exact` $isExact^)? "}
	fast      = clause{FastMathAttr.Default("fastmath", 0), "(`fastmath` `` $fastmath^)? "}
	maybeFast = clause{FastMathAttr.Optional("fastmath"), fast.format}
	rounds    = clause{roundingMode.Optional("roundingmode"), "($roundingmode^)? "}
)

// An op is a declaration in the making.
type op struct{ *dialect.OpDef }

func elementwise(name, goName, summary string, operands, results dialect.Values) op {
	return op{&dialect.OpDef{
		Name: "arith." + name, GoName: goName, Summary: summary, Operands: operands, Results: results,
		Traits: dialect.Traits{dialect.NoMemoryEffect, dialect.Elementwise, dialect.AlwaysSpeculatable},
	}}
}

func (o op) is(traits ...dialect.Trait) op {
	o.Traits = append(o.Traits, traits...)
	return o
}

// mayTrap leaves it to a hook to say when the op is speculatable.
func (o op) mayTrap() op {
	o.Traits = slices.DeleteFunc(o.Traits, func(t dialect.Trait) bool { return t == dialect.AlwaysSpeculatable })
	return o
}

func (o op) written(operands, typeList string, clauses ...clause) *dialect.OpDef {
	for _, c := range clauses {
		o.Attrs, operands = append(o.Attrs, c.attr), operands+c.format
	}
	o.Format = operands + "attr-dict `:` " + typeList
	return o.OpDef
}

func pair(t dialect.TypeConstraint) dialect.Values {
	return dialect.Values{t.Named("lhs"), t.Named("rhs")}
}

func binary(name, goName, summary string, t dialect.TypeConstraint) op {
	return elementwise(name, goName, summary, pair(t), dialect.Values{t.Named("result")}).is(dialect.SameOperandsAndResultType)
}

//go:noinline
func (o op) with(clauses ...clause) *dialect.OpDef {
	return o.written("$lhs `,` $rhs ", "type($result)", clauses...)
}

//go:noinline
func cast(name, goName, summary string, from, to dialect.TypeConstraint, clauses ...clause) *dialect.OpDef {
	return elementwise(name, goName, summary, dialect.Values{from.Named("in")}, dialect.Values{to.Named("out")}).
		is(dialect.SameOperandsAndResultShape).written("$in ", "type($in) `to` type($out)", clauses...)
}

func scaling(name, goName, summary string, clauses ...clause) *dialect.OpDef {
	return elementwise(name, goName, summary, dialect.Values{floatLike.Named("in"), floatLike.Named("scale")}, dialect.Values{floatLike.Named("out")}).
		written("$in `,` $scale ", "type($in) `,` type($scale) `to` type($out)", clauses...)
}

func mulExtended(name, goName, summary string) *dialect.OpDef {
	return elementwise(name, goName, summary, pair(intLike), dialect.Values{intLike.Named("low"), intLike.Named("high")}).
		is(ir.Commutative, dialect.AllTypesMatch("lhs", "rhs", "low", "high")).written("$lhs `,` $rhs ", "type($lhs)")
}

func boolsLike(t types.Type) types.Type { return types.WithElemOrSelf(t, types.I1) }

func compare(name, goName, summary string, t dialect.TypeConstraint, predicate dialect.Attr, clauses ...clause) *dialect.OpDef {
	o := elementwise(name, goName, summary, pair(t), dialect.Values{boolLike.Named("result")})
	o.Attrs = dialect.Attrs{predicate}
	return o.is(dialect.SameTypeOperands, dialect.TypeFrom("result", "lhs", boolsLike)).written("$predicate `,` $lhs `,` $rhs ", "type($lhs)", clauses...)
}

var commutes, idempotent = ir.Commutative, dialect.Idempotent

var defs = []dialect.Def{
	&intPredicate, &floatPredicate, &roundingMode, &atomicKind, &overflow, &fastMath,
	&dialect.OpDef{
		Name:    "arith.constant",
		Summary: "An integer, a float, or a vector or tensor of them",
		Results: dialect.Values{dialect.AnyType.Named("result")},
		Attrs:   dialect.Attrs{dialect.TypedAttr.Named("value")},
		Traits:  dialect.Traits{dialect.Pure, dialect.ConstantLike, dialect.AllTypesMatch("value", "result")},
		Format:  "attr-dict $value",
	},

	binary("addi", "AddI", "The sum of two integers", intLike).is(commutes).with(wraps),
	binary("subi", "SubI", "The difference of two integers", intLike).with(wraps),
	binary("muli", "MulI", "The product of two integers", intLike).is(commutes).with(wraps),
	binary("divsi", "DivSI", "Signed division, rounded towards zero", intLike).mayTrap().with(exact),
	binary("divui", "DivUI", "Unsigned division, rounded down", intLike).mayTrap().with(exact),
	binary("ceildivsi", "CeilDivSI", "Signed division, rounded up", intLike).mayTrap().with(),
	binary("ceildivui", "CeilDivUI", "Unsigned division, rounded up", intLike).mayTrap().with(),
	binary("floordivsi", "FloorDivSI", "Signed division, rounded down", intLike).with(),
	binary("remsi", "RemSI", "The remainder of signed division", intLike).with(),
	binary("remui", "RemUI", "The remainder of unsigned division", intLike).with(),
	binary("andi", "AndI", "The bits set in both integers", intLike).is(commutes, idempotent).with(),
	binary("ori", "OrI", "The bits set in either integer", intLike).is(commutes, idempotent).with(),
	binary("xori", "XOrI", "The bits in which two integers differ", intLike).is(commutes).with(),
	binary("shli", "ShLI", "A shift to the left", intLike).with(wraps),
	binary("shrsi", "ShRSI", "A shift to the right that copies the sign", intLike).with(exact),
	binary("shrui", "ShRUI", "A shift to the right that brings in zeros", intLike).with(exact),
	binary("maxsi", "MaxSI", "The greater of two signed integers", intLike).is(commutes).with(),
	binary("maxui", "MaxUI", "The greater of two unsigned integers", intLike).is(commutes).with(),
	binary("minsi", "MinSI", "The lesser of two signed integers", intLike).is(commutes).with(),
	binary("minui", "MinUI", "The lesser of two unsigned integers", intLike).is(commutes).with(),
	mulExtended("mulsi_extended", "MulSIExtended", "Both halves of a signed product"),
	mulExtended("mului_extended", "MulUIExtended", "Both halves of an unsigned product"),
	elementwise("addui_extended", "AddUIExtended", "An unsigned sum and its carry", pair(intLike), dialect.Values{intLike.Named("sum"), boolLike.Named("overflow")}).
		is(commutes, dialect.AllTypesMatch("lhs", "rhs", "sum")).written("$lhs `,` $rhs ", "type($sum) `,` type($overflow)"),

	binary("addf", "AddF", "The sum of two floats", floatLike).is(commutes).with(fast),
	binary("subf", "SubF", "The difference of two floats", floatLike).with(fast),
	binary("mulf", "MulF", "The product of two floats", floatLike).is(commutes).with(fast),
	binary("divf", "DivF", "The quotient of two floats", floatLike).with(fast),
	binary("remf", "RemF", "The remainder of dividing floats, with the sign of the first", floatLike).with(fast),
	binary("maximumf", "MaximumF", "The greater of two floats, or NaN if either is", floatLike).is(commutes).with(fast),
	binary("minimumf", "MinimumF", "The lesser of two floats, or NaN if either is", floatLike).is(commutes).with(fast),
	binary("maxnumf", "MaxNumF", "The greater of two floats, passing over a NaN", floatLike).is(commutes).with(fast),
	binary("minnumf", "MinNumF", "The lesser of two floats, passing over a NaN", floatLike).is(commutes).with(fast),
	elementwise("negf", "NegF", "A float with its sign flipped", dialect.Values{floatLike.Named("operand")}, dialect.Values{floatLike.Named("result")}).
		is(dialect.SameOperandsAndResultType).written("$operand ", "type($result)", fast),

	cast("extsi", "ExtSI", "Widens an integer by copying its sign", fixedLike, fixedLike),
	cast("extui", "ExtUI", "Widens an integer with zeros", fixedLike, fixedLike),
	cast("trunci", "TruncI", "Keeps the low bits of an integer", fixedLike, fixedLike, wraps),
	cast("extf", "ExtF", "Widens a float", floatLike, floatLike, maybeFast),
	cast("truncf", "TruncF", "Rounds a float to a narrower type", floatLike, floatLike, rounds, maybeFast),
	cast("sitofp", "SIToFP", "The float nearest to a signed integer", fixedLike, floatLike),
	cast("uitofp", "UIToFP", "The float nearest to an unsigned integer", fixedLike, floatLike),
	cast("fptosi", "FPToSI", "A float's whole part, as a signed integer", floatLike, fixedLike),
	cast("fptoui", "FPToUI", "A float's whole part, as an unsigned integer", floatLike, fixedLike),
	cast("index_cast", "IndexCast", "Converts between index and a signed integer", indexCastable, indexCastable),
	cast("index_castui", "IndexCastUI", "Converts between index and an unsigned integer", indexCastable, indexCastable),
	cast("bitcast", "Bitcast", "Reads the same bits as another type", bitCastable, bitCastable),
	scaling("scaling_extf", "ScalingExtF", "Widens a float and multiplies it by a scale", maybeFast),
	scaling("scaling_truncf", "ScalingTruncF", "Divides a float by a scale and narrows it", rounds, maybeFast),

	compare("cmpi", "CmpI", "Compares two integers", intLike, intPredicate.Named("predicate")),
	compare("cmpf", "CmpF", "Compares two floats", floatLike, floatPredicate.Named("predicate"), fast),
	elementwise("select", "Select", "One of two values, by a condition",
		dialect.Values{boolLike.Named("condition"), dialect.AnyType.Named("true_value"), dialect.AnyType.Named("false_value")},
		dialect.Values{dialect.AnyType.Named("result")}).is(dialect.AllTypesMatch("true_value", "false_value", "result")).OpDef,
}
