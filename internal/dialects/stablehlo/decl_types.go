package stablehlo

import (
	"errors"
	"fmt"
	"math"

	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/quant"
	"github.com/go-mlir/mlir/types"
)

// TokenType is the type of the values that order side effects, !stablehlo.token.
type TokenType struct{ types.Interned[struct{}] }

var tokenDef = dialect.TypeDef[TokenType, struct{}]{Name: "stablehlo.token", Summary: "Orders side effects"}

// FutureType stands for the results of an op that is still running, as in
// !stablehlo.future<tensor<4xf32>>.
type FutureType struct{ types.Interned[FutureParams] }

// FutureParams are the parameters of [FutureType].
type FutureParams struct{ Types types.List[types.Type] }

var futureDef = dialect.TypeDef[FutureType, FutureParams]{
	Name:    "stablehlo.future",
	Summary: "The results of an op that is still running",
	Format:  "`<` $types `>`",
	Verify: func(p FutureParams) error {
		if p.Types.Len() == 0 {
			return errors.New("expected a future of at least one tensor")
		}
		for t := range p.Types.Values() {
			if !types.Is[types.TensorType](t) {
				return fmt.Errorf("expected a future of ranked tensors, found %v", t)
			}
		}
		return nil
	},
}

// elemKinds is a set of the specification's kinds of element type.
type elemKinds uint8

const (
	kindBool elemKinds = 1 << iota
	kindSigned
	kindUnsigned
	kindFloat
	kindComplex
	kindPerTensor
	kindPerAxis

	kindInteger = kindSigned | kindUnsigned
	kindNumber  = kindInteger | kindFloat | kindComplex
	kindPlain   = kindBool | kindNumber
)

func isStorageWidth(n int) bool { return n >= 2 && n <= 64 && n&(n-1) == 0 }

// elemKindOf returns the kind of t, or none if StableHLO has no such elements.
func elemKindOf(t types.Type) elemKinds {
	switch t := t.(type) {
	case types.IntegerType:
		switch {
		case t == types.I1:
			return kindBool
		case t.Signedness() == types.Signed || !isStorageWidth(t.Width()):
			return 0
		case t.Signedness() == types.Unsigned:
			return kindUnsigned
		}
		return kindSigned
	case types.FloatType:
		if t != types.TF32 && t.Width() <= 64 {
			return kindFloat
		}
	case types.ComplexType:
		if t.Elem() == types.F32 || t.Elem() == types.F64 {
			return kindComplex
		}
	case quant.UniformType:
		return quantizedKindOf(t.Params())
	}
	return 0
}

func quantizedKindOf(p quant.UniformParams) elemKinds {
	for step := range p.Steps.Values() {
		if step.ZeroPoint < p.Storage.Min || step.ZeroPoint > p.Storage.Max || !(step.Scale.Float64() > 0) || math.IsInf(step.Scale.Float64(), 0) {
			return 0
		}
	}
	switch {
	case !isStorageWidth(p.Storage.Width) || p.SignedStorageType:
		return 0
	case p.Granularity == quant.PerTensor:
		return kindPerTensor
	case p.Granularity == quant.PerAxis:
		return kindPerAxis
	}
	return 0
}

// tensorsOf allows the ranked tensors with those kinds of element.
func tensorsOf(summary string, kinds elemKinds) dialect.TypeConstraint {
	return dialect.Constraint(summary, func(t types.Type) bool {
		tensor, ok := t.(types.TensorType)
		if !ok {
			return false
		}
		kind := elemKindOf(tensor.Elem()) & kinds
		if kind == kindPerAxis {
			p := tensor.Elem().(quant.UniformType).Params()
			axis := int(p.Axis)
			return axis >= 0 && axis < tensor.Rank() && (tensor.Dim(axis) == types.Dynamic || tensor.Dim(axis) == int64(p.Steps.Len()))
		}
		return kind != 0
	})
}

var (
	anyTensor       = tensorsOf("a ranked tensor of StableHLO elements, with a scale for each slice if quantized per axis", kindPlain|kindPerTensor|kindPerAxis)
	valueTensor     = tensorsOf("a ranked tensor of StableHLO elements, not quantized per axis", kindPlain|kindPerTensor)
	plainTensor     = tensorsOf("a ranked tensor of booleans, integers, floats or complex numbers", kindPlain)
	numberTensor    = tensorsOf("a ranked tensor of integers, floats, complex numbers or per-tensor quantized values", kindNumber|kindPerTensor)
	signedTensor    = tensorsOf("a ranked tensor of signed integers, floats, complex numbers or per-tensor quantized values", kindNumber&^kindUnsigned|kindPerTensor)
	inexactTensor   = tensorsOf("a ranked tensor of floats, complex numbers or per-tensor quantized values", kindFloat|kindComplex|kindPerTensor)
	realTensor      = tensorsOf("a ranked tensor of floats or per-tensor quantized values", kindFloat|kindPerTensor)
	fourierTensor   = tensorsOf("a ranked tensor of floats or complex numbers", kindFloat|kindComplex)
	floatTensor     = tensorsOf("a ranked tensor of floats", kindFloat)
	complexTensor   = tensorsOf("a ranked tensor of complex numbers", kindComplex)
	integerTensor   = tensorsOf("a ranked tensor of integers", kindInteger)
	bitsTensor      = tensorsOf("a ranked tensor of booleans or integers", kindBool|kindInteger)
	boolTensor      = tensorsOf("a ranked tensor of booleans", kindBool)
	sampleTensor    = tensorsOf("a ranked tensor of booleans, integers or floats", kindBool|kindInteger|kindFloat)
	stateTensor     = tensorsOf("a ranked tensor of integers or floats", kindInteger|kindFloat)
	quantizedTensor = tensorsOf("a ranked tensor of quantized values", kindPerTensor|kindPerAxis)
	partTensor      = dialect.AnyRankedTensor.Of(dialect.OneOf(dialect.Exactly(types.F32), dialect.Exactly(types.F64)))
	i32Tensor       = dialect.AnyRankedTensor.Of(dialect.I32)
	ui32Tensor      = dialect.AnyRankedTensor.Of(dialect.Exactly(types.UnsignedInteger(32)))

	indexElem   = dialect.Constraint("an integer or index", func(t types.Type) bool { return t == types.Index || elemKindOf(t)&kindInteger != 0 })
	indexTensor = dialect.AnyRankedTensor.Of(indexElem)
	shapeTensor = indexTensor.OfRank(1).Static()

	// Shapes that an op spells out must be known, but for one bounded dimension.
	spelledTensor = anyTensor.Where("of static shape, or with one dynamic dimension that has a bound", func(t types.Type) bool {
		tensor := t.(types.TensorType)
		if tensor.HasStaticShape() {
			return true
		}
		encoding, ok := tensor.Encoding().(BoundsAttr)
		for i := 0; ok && i < min(tensor.Rank(), encoding.Params().Bounds.Len()); i++ {
			if tensor.Dim(i) == types.Dynamic {
				return tensor.NumDynamicDims() == 1 && encoding.Params().Bounds.At(i) != types.Dynamic
			}
		}
		return false
	})

	anyToken      = dialect.Constraint("a token", types.Is[TokenType])
	anyFuture     = dialect.Constraint("a future", types.Is[FutureType])
	anyBuffer     = dialect.AnyRankedMemRef
	tensorOrToken = dialect.OneOf(anyTensor, anyToken)
	carriedValue  = dialect.OneOf(anyTensor, anyToken, anyBuffer, anyFuture)
	anyTuple      = dialect.Constraint("a tuple of tensors, tokens, buffers and such tuples", isValueTuple)
	anyValue      = dialect.OneOf(carriedValue, anyTuple)
	foreignValue  = dialect.OneOf(anyValue, dialect.AnyUnrankedTensor, dialect.Constraint("a tuple", types.Is[types.TupleType]))
)

func isValueTuple(t types.Type) bool {
	tuple, ok := t.(types.TupleType)
	for i := 0; ok && i < tuple.Len(); i++ {
		ok = carriedValue.Allows(tuple.At(i)) || isValueTuple(tuple.At(i))
	}
	return ok
}
