package arith

import (
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/types"
)

// An IntPredicate is how [CmpI] compares.
type IntPredicate uint8

// The integer predicates: S is signed, and U unsigned.
const (
	EQ IntPredicate = iota
	NE
	SLT
	SLE
	SGT
	SGE
	ULT
	ULE
	UGT
	UGE
)

// A FloatPredicate is how [CmpF] compares.
type FloatPredicate uint8

// The float predicates. With a NaN, those with O are false and those with U true.
const (
	FloatFalse FloatPredicate = iota
	FloatOEQ
	FloatOGT
	FloatOGE
	FloatOLT
	FloatOLE
	FloatONE
	FloatORD
	FloatUEQ
	FloatUGT
	FloatUGE
	FloatULT
	FloatULE
	FloatUNE
	FloatUNO
	FloatTrue
)

// OverflowFlags promises that an integer op does not wrap.
type OverflowFlags uint8

// The overflow flags.
const (
	NSW OverflowFlags = 1 << iota // no signed wrap
	NUW                           // no unsigned wrap
)

// FastMathFlags lists the liberties that may be taken with a float op.
type FastMathFlags uint8

// The fast-math flags.
const (
	Reassoc FastMathFlags = 1 << iota
	NoNaNs
	NoInfs
	NoSignedZeros
	AllowReciprocal
	Contract
	ApproxFunctions
	Fast FastMathFlags = 1<<iota - 1
)

// A RoundingMode is how a float is narrowed.
type RoundingMode uint8

// The rounding modes.
const (
	ToNearestEven RoundingMode = iota
	Downward
	Upward
	TowardZero
	ToNearestAway
)

// An AtomicKind is how an atomic update, or a reduction, combines two values.
type AtomicKind uint8

// The kinds of atomic update.
const (
	AtomicAddF AtomicKind = iota
	AtomicAddI
	AtomicAndI
	AtomicAssign
	AtomicMaximumF
	AtomicMaxNumF
	AtomicMaxS
	AtomicMaxU
	AtomicMinimumF
	AtomicMinNumF
	AtomicMinS
	AtomicMinU
	AtomicMulF
	AtomicMulI
	AtomicOrI
	AtomicXOrI
)

func counted[E ~uint8](names ...string) map[E]string {
	cases := make(map[E]string, len(names))
	for i, name := range names {
		cases[E(i)] = name
	}
	return cases
}

var (
	intPredicate = dialect.EnumDef[IntPredicate]{
		Name: "arith.cmpi_predicate", Summary: "How integers are compared", Storage: types.I64,
		Cases: counted[IntPredicate]("eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"),
	}
	floatPredicate = dialect.EnumDef[FloatPredicate]{
		Name: "arith.cmpf_predicate", Summary: "How floats are compared", Storage: types.I64,
		Cases: counted[FloatPredicate]("false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "ueq", "ugt", "uge", "ult", "ule", "une", "uno", "true"),
	}
	roundingMode = dialect.EnumDef[RoundingMode]{
		Name: "arith.rounding_mode", Summary: "How a float is narrowed", Storage: types.I32,
		Cases: counted[RoundingMode]("to_nearest_even", "downward", "upward", "toward_zero", "to_nearest_away"),
	}
	atomicKind = dialect.EnumDef[AtomicKind]{
		Name: "arith.atomic_kind", Summary: "How an atomic update combines two values", Storage: types.I64,
		Cases: counted[AtomicKind]("addf", "addi", "andi", "assign", "maximumf", "maxnumf", "maxs", "maxu",
			"minimumf", "minnumf", "mins", "minu", "mulf", "muli", "ori", "xori"),
	}
	overflow = dialect.EnumDef[OverflowFlags]{
		Name: "arith.overflow", Summary: "Promises that an integer op does not wrap", Separator: ", ",
		Cases: map[OverflowFlags]string{0: "none", NSW: "nsw", NUW: "nuw"},
	}
	fastMath = dialect.EnumDef[FastMathFlags]{
		Name: "arith.fastmath", Summary: "Liberties that may be taken with a float op", Separator: ",",
		Cases: map[FastMathFlags]string{
			0: "none", Reassoc: "reassoc", NoNaNs: "nnan", NoInfs: "ninf", NoSignedZeros: "nsz",
			AllowReciprocal: "arcp", Contract: "contract", ApproxFunctions: "afn", Fast: "fast",
		},
	}
)

// Kinds of attribute, for the declarations of other dialects.
var (
	FastMathAttr   = fastMath.Kind()
	OverflowAttr   = overflow.Kind()
	AtomicKindAttr = atomicKind.Kind()
)
