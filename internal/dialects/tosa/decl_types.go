package tosa

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/quant"
	"github.com/go-mlir/mlir/types"
)

// ShapeType is !tosa.shape<rank>: a list of sizes that is known before the program runs.
type ShapeType struct{ types.Interned[ShapeParams] }

// ShapeParams are the parameters of [ShapeType].
type ShapeParams struct{ Rank int32 }

// MXInt8Type is !tosa.mxint8: an 8-bit integer that counts sixty-fourths.
type MXInt8Type struct{ types.Interned[struct{}] }

// A NaNMode says what a NaN does to a comparison.
type NaNMode uint32

// The ways to treat a NaN.
const (
	Propagate NaNMode = iota + 1
	Ignore
)

// A ResizeMode is the way in which an image is sampled.
type ResizeMode uint32

// The ways to sample.
const (
	NearestNeighbor ResizeMode = iota + 1
	Bilinear
)

// A RoundingMode is the way in which a scaled integer is rounded.
type RoundingMode uint32

// The ways to round.
const (
	SingleRound RoundingMode = iota + 1
	InexactRound
	DoubleRound
)

// A BlockSize is the number of elements that share a scale.
type BlockSize uint32

// BlockSize32 is the only size of block.
const BlockSize32 BlockSize = 32

var (
	shapeDef = dialect.TypeDef[ShapeType, ShapeParams]{
		Name: "tosa.shape", Summary: "A list of sizes that is known before the program runs",
		Verify: func(p ShapeParams) error {
			if p.Rank < 0 {
				return fmt.Errorf("expected a rank that is not negative, found %d", p.Rank)
			}
			return nil
		},
	}
	mxint8Def = dialect.TypeDef[MXInt8Type, struct{}]{
		Name: "tosa.mxint8", Summary: "An 8-bit integer that counts sixty-fourths",
	}
	nanDef = dialect.EnumDef[NaNMode]{
		Name: "tosa.nan_mode", Summary: "What a NaN does to a comparison",
		Cases: map[NaNMode]string{Propagate: "PROPAGATE", Ignore: "IGNORE"},
	}
	resizeDef = dialect.EnumDef[ResizeMode]{
		Name: "tosa.resize_mode", Summary: "How an image is sampled",
		Cases: map[ResizeMode]string{NearestNeighbor: "NEAREST_NEIGHBOR", Bilinear: "BILINEAR"},
	}
	roundingDef = dialect.EnumDef[RoundingMode]{
		Name: "tosa.rounding_mode", Summary: "How a scaled integer is rounded",
		Cases: map[RoundingMode]string{
			SingleRound: "SINGLE_ROUND", InexactRound: "INEXACT_ROUND", DoubleRound: "DOUBLE_ROUND",
		},
	}
	blockDef = dialect.EnumDef[BlockSize]{
		Name: "tosa.block_size", Summary: "How many elements share a scale",
		Cases: map[BlockSize]string{BlockSize32: "BLOCK_SIZE_32"},
	}

	integer = dialect.Constraint("a signless or unsigned integer", func(t types.Type) bool {
		return types.Is[types.IntegerType](t) && !types.IsSigned(t)
	})
	number = dialect.Constraint("a number", func(t types.Type) bool {
		if q, ok := t.(quantized); ok {
			return slices.Contains([]int{4, 8, 16, 32}, q.Storage().Width)
		}
		return types.IsFloat(t) || integer.Allows(t) || isMXInt8(t)
	})
	mxNumber = dialect.OneOf(dialect.Constraint("!tosa.mxint8", isMXInt8), dialect.Exactly(types.F8E4M3FN),
		dialect.Exactly(types.F8E5M2), dialect.Exactly(types.F4E2M1FN), dialect.Exactly(types.F6E2M3FN),
		dialect.Exactly(types.F6E3M2FN))
	mxScale = dialect.Exactly(types.F8E8M0FNU)
	i8      = dialect.Exactly(types.I8)
	wide    = dialect.OneOf(dialect.I32, dialect.I64)

	tensor    = tensorOf(number)
	bools     = tensorOf(dialect.I1)
	floats    = tensorOf(dialect.AnyFloat)
	array     = withAxes(number)
	zeroPoint = single(dialect.OneOf(integer, dialect.AnyFloat))
	shape     = dialect.Constraint("a !tosa.shape", func(t types.Type) bool { return lengthOf(t) >= 0 })

	nanMode    = nanDef.Default("nan_mode", Propagate)
	rounding   = roundingDef.Named("rounding_mode")
	blockSize  = blockDef.Named("block_size")
	axis       = dialect.I32Attr.Named("axis")
	localBound = dialect.BoolAttr.OptionalDefault("local_bound", false)
	accType    = dialect.TypeAttr.Where("i32, i48, f16 or f32", func(t types.Type) bool {
		return t == types.I32 || t == types.Integer(48) || t == types.F16 || t == types.F32
	}).Named("acc_type")
	bound = dialect.TypedAttr.Where("an integer or a float", func(a attrs.Typed) bool {
		_, isInt := a.(attrs.IntegerAttr)
		_, isFloat := a.(attrs.FloatAttr)
		return isInt || isFloat
	})
	indexElements = dialect.DenseAttr.Where("dense elements of type index", func(a attrs.DenseElementsAttr) bool {
		return a.Shaped().Elem() == types.Index
	})
)

type quantized interface{ Storage() quant.Storage }

// spelling gives the text of an opaque type of this dialect. Programs made those
// before the dialect was bundled.
func spelling(t types.Type) string {
	if o, ok := t.(types.OpaqueType); ok && o.DialectName() == "tosa" {
		return o.Data()
	}
	return ""
}

func isMXInt8(t types.Type) bool {
	_, ok := t.(MXInt8Type)
	return ok || spelling(t) == "mxint8"
}

// lengthOf returns the rank of a !tosa.shape, and -1 for any other type.
func lengthOf(t types.Type) int64 {
	if s, ok := t.(ShapeType); ok {
		return int64(s.Params().Rank)
	}
	if rest, ok := strings.CutPrefix(spelling(t), "shape<"); ok {
		if n, err := strconv.ParseInt(strings.TrimSuffix(rest, ">"), 10, 32); err == nil {
			return n
		}
	}
	return -1
}

func shapeOf(n int64) dialect.TypeConstraint {
	return dialect.Constraint(fmt.Sprintf("!tosa.shape<%d>", n), func(t types.Type) bool { return lengthOf(t) == n })
}

// tensors takes the tensors of elem that are unranked, or that fit and are not empty.
func tensors(what string, elem dialect.TypeConstraint, fits func(types.TensorType) bool) dialect.TypeConstraint {
	return dialect.Constraint(what+" whose element is "+elem.String(), func(t types.Type) bool {
		if r, ok := t.(types.TensorType); ok {
			for i := range r.Rank() {
				if r.Dim(i) == 0 {
					return false
				}
			}
			return fits(r) && elem.Allows(r.Elem())
		}
		return types.IsTensor(t) && elem.Allows(types.ElemOrSelf(t))
	})
}

func tensorOf(elem dialect.TypeConstraint) dialect.TypeConstraint {
	return tensors("a non-empty tensor", elem, func(types.TensorType) bool { return true })
}

func withAxes(elem dialect.TypeConstraint) dialect.TypeConstraint {
	return tensors("a non-empty tensor of rank 1 or more", elem, func(t types.TensorType) bool { return t.Rank() > 0 })
}

func ranked(n int, elem dialect.TypeConstraint) dialect.TypeConstraint {
	return tensors(fmt.Sprint("a non-empty tensor of rank ", n), elem,
		func(t types.TensorType) bool { return t.Rank() == n })
}

func single(elem dialect.TypeConstraint) dialect.TypeConstraint {
	return tensors("a tensor of shape [1]", elem, func(t types.TensorType) bool {
		return t.Rank() == 1 && t.Dim(0) == 1
	})
}

func like(elem dialect.TypeConstraint) dialect.TypeConstraint {
	vector := dialect.AnyVector.Where("a vector of rank 1 or more", func(t types.Type) bool {
		return t.(types.Shaped).Rank() > 0
	})
	return dialect.OneOf(elem, vector.Of(elem), tensorOf(elem))
}

func ints(name string, n int) dialect.Attr {
	return dialect.DenseI64Array.Where(fmt.Sprintf("an array of %d i64", n),
		func(list []int64) bool { return len(list) == n }).Named(name)
}
