package emitc

import (
	"slices"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

var defs = slices.Concat(
	[]dialect.Def{&array, &lvalue, &opaque, &pointer, &ptrDiffT, &signedSizeT, &sizeT, &opaqueAttr, &predicate},
	expressionDefs, placeDefs, controlDefs, declarationDefs,
)

// OpaqueAttr is a C value given as text, as in #emitc.opaque<"NULL">.
type OpaqueAttr struct{ attrs.Interned[OpaqueParams] }

var opaqueAttr = dialect.AttrDef[OpaqueAttr, OpaqueParams]{Name: "emitc.opaque", Summary: "A C value given as text"}

// A Predicate is the operator of a comparison.
type Predicate uint32

// The operators ==, !=, <, <=, >, >= and <=>.
const (
	EQ Predicate = iota
	NE
	LT
	LE
	GT
	GE
	ThreeWay
)

var predicate = dialect.EnumDef[Predicate]{
	Name: "emitc.predicate", Summary: "The operator of a comparison", Storage: types.I64,
	Cases: map[Predicate]string{EQ: "eq", NE: "ne", LT: "lt", LE: "le", GT: "gt", GE: "ge", ThreeWay: "three_way"},
}

var (
	cType        = dialect.Constraint("a type that C can spell", isSupported)
	integral     = dialect.Constraint("a C integer, index or opaque type", isIntegral)
	numeric      = dialect.Constraint("a C integer, float, index or opaque type", isScalar)
	anyLValue    = dialect.TypeIs[LValueType]()
	anyPointer   = dialect.TypeIs[PointerType]()
	anyArray     = dialect.TypeIs[ArrayType]()
	place        = dialect.OneOf(anyArray, anyLValue)
	valueOrPlace = dialect.OneOf(cType, anyLValue)

	dictionaries = dialect.ArrayOf(dialect.DictionaryAttr)
	initializer  = dialect.AnyAttr.Where("that has a type or is an #emitc.opaque", func(a types.Attribute) bool {
		_, typed := a.(attrs.Typed)
		_, text := a.(OpaqueAttr)
		return typed || text
	})

	// cExpression marks the ops that an emitc.expression may hold.
	cExpression = ir.NewTrait("CExpression")
	expression  = dialect.Traits{cExpression}
)

func isIntegral(t types.Type) bool { return isScalar(t) && !types.Is[types.FloatType](t) }

func held(t types.Type) types.Type { return t.(LValueType).Params().Elem }

func pointerTo(t types.Type) types.Type { return pointer.Must(PointerParams{held(t)}) }

func pointedTo(t types.Type) types.Type {
	if to, err := lvalue.New(LValueParams{t.(PointerType).Params().Elem}); err == nil {
		return to
	}
	return nil
}

func holds(c dialect.TypeConstraint) func(types.Type) bool {
	return func(t types.Type) bool { return c.Allows(held(t)) }
}
