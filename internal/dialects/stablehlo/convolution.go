package stablehlo

import (
	"cmp"
	"fmt"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/types"
)

// A convolutionLike is a convolution or a dynamic_conv, or the adaptor of one.
type convolutionLike interface {
	LHS() *ir.Value
	RHS() *ir.Value
	DimensionNumbers() ConvDimensions
	FeatureGroupCount() int64
	BatchGroupCount() int64
	WindowStrides() ([]int64, bool)
	LHSDilation() ([]int64, bool)
	RHSDilation() ([]int64, bool)
	WindowReversal() ([]bool, bool)
	PrecisionConfig() ([]Precision, bool)
}

func inferConvolution(op ConvolutionAdaptor) ([]types.Type, error) {
	result, err := convolvedShape(op, given(op.Padding()))
	if err != nil {
		return nil, err
	}
	return result.result(elemOf(op.LHS()))
}

func inferDynamicConv(op DynamicConvAdaptor) ([]types.Type, error) {
	result, err := convolvedShape(op, nil)
	if err != nil {
		return nil, err
	}
	spatial := op.DimensionNumbers().OutputSpatial
	if err := checkShape("'padding'", op.Padding().Type(), shape{sized(int64(len(spatial))), sized(2)}); err != nil {
		return nil, err
	}
	if flat, ok := dialect.ConstantOf(op.Padding()).(attrs.DenseElementsAttr); ok && flat.Len() == 2*int64(len(spatial)) {
		padding := make([][2]int64, len(spatial))
		for i := range padding {
			padding[i] = [2]int64{integerAt(flat, 2*i), integerAt(flat, 2*i+1)}
		}
		if result, err = convolvedShape(op, padding); err != nil {
			return nil, err
		}
	} else {
		for _, axis := range spatial {
			result[axis] = unknownDim
		}
	}
	return result.result(elemOf(op.LHS()))
}

func convolvedShape(op convolutionLike, padding [][2]int64) (shape, error) {
	lhs, rhs, d := shapeOf(op.LHS().Type()), shapeOf(op.RHS().Type()), op.DimensionNumbers()
	rank := len(lhs)
	if rank < 2 {
		return nil, fmt.Errorf("expected 'lhs' to have a batch and a feature dimension, found rank %d", rank)
	}
	if err := cmp.Or(
		checkRank("'rhs'", op.RHS(), rank),
		checkRoles("'lhs'", rank, d.InputSpatial, d.InputBatch, d.InputFeature),
		checkRoles("'rhs'", rank, d.KernelSpatial, d.KernelInputFeature, d.KernelOutputFeature),
		checkRoles("the result", rank, d.OutputSpatial, d.OutputBatch, d.OutputFeature),
		checkPerWindowDim("'window_reversal'", len(given(op.WindowReversal())), rank-2),
		checkPrecisions(given(op.PrecisionConfig())),
	); err != nil {
		return nil, err
	}
	if !isQuantized(op.LHS().Type()) && !isQuantized(op.RHS().Type()) {
		if err := checkSameElem("'rhs'", op.RHS().Type(), "'lhs'", op.LHS().Type()); err != nil {
			return nil, err
		}
	}
	if err := checkFeatureGroups(lhs, rhs, d, op.FeatureGroupCount(), op.BatchGroupCount()); err != nil {
		return nil, err
	}
	spatial, err := window{
		strides:       factors{"'window_strides'", given(op.WindowStrides())},
		baseDilations: factors{"'lhs_dilation'", given(op.LHSDilation())},
		dilations:     factors{"'rhs_dilation'", given(op.RHSDilation())},
		padding:       padding,
	}.positions(lhs.pick(d.InputSpatial), rhs.pick(d.KernelSpatial))
	if err != nil {
		return nil, err
	}
	result := make(shape, rank)
	for i, axis := range d.OutputSpatial {
		result[axis] = spatial[i]
	}
	batch := lhs[d.InputBatch]
	if batch != unknownDim {
		batch = batch.withLimit(batch.limit() / op.BatchGroupCount())
	}
	result[d.OutputBatch], result[d.OutputFeature] = batch, rhs[d.KernelOutputFeature]
	return result, nil
}

// checkRoles checks that each dimension of the value called of has one role.
func checkRoles(of string, rank int, spatial []int64, others ...int64) error {
	if len(spatial) != rank-len(others) {
		return fmt.Errorf("expected 'dimension_numbers' to give %s %d spatial dimensions, found %d", of, rank-len(others), len(spatial))
	}
	return checkAxes("'dimension_numbers'", of, rank, spatial, others)
}

func checkFeatureGroups(lhs, rhs shape, d ConvDimensions, featureGroups, batchGroups int64) error {
	if featureGroups != 1 && batchGroups != 1 {
		return fmt.Errorf("expected 'feature_group_count' or 'batch_group_count' to be 1, found %d and %d", featureGroups, batchGroups)
	}
	if err := cmp.Or(
		checkDivisible("'lhs'", lhs, d.InputBatch, "'batch_group_count'", batchGroups),
		checkDivisible("'lhs'", lhs, d.InputFeature, "'feature_group_count'", featureGroups),
		checkDivisible("'rhs'", rhs, d.KernelOutputFeature, "'batch_group_count'", batchGroups),
		checkDivisible("'rhs'", rhs, d.KernelOutputFeature, "'feature_group_count'", featureGroups),
	); err != nil {
		return err
	}
	if features, got := lhs[d.InputFeature], rhs[d.KernelInputFeature]; features != unknownDim {
		if want := features.withLimit(features.limit() / featureGroups); !want.compatible(got) {
			return fmt.Errorf("expected input feature dimension %d of 'rhs' to be %v, which is dimension %d of 'lhs' over 'feature_group_count', found %v",
				d.KernelInputFeature, want, d.InputFeature, got)
		}
	}
	return nil
}

func checkDivisible(of string, s shape, axis int64, by string, n int64) error {
	if d := s[axis]; d.isStatic() && d.size%n != 0 {
		return fmt.Errorf("expected dimension %d of %s to be a multiple of %s, which is %d, found %v", axis, of, by, n, d)
	}
	return nil
}

func verifyConvolution(op ConvolutionOp) error { return checkQuantizedConvolution(op, op.Result(0)) }
func verifyDynamicConv(op DynamicConvOp) error { return checkQuantizedConvolution(op, op.Result(0)) }

func checkQuantizedConvolution(op convolutionLike, result *ir.Value) error {
	if err := checkQuantizedProduct(op.LHS(), op.RHS(), result); err != nil || !isPerAxis(op.RHS().Type()) {
		return err
	}
	d := op.DimensionNumbers()
	return cmp.Or(checkQuantizedAlong("'rhs'", op.RHS(), d.KernelOutputFeature), checkQuantizedAlong("the result", result, d.OutputFeature))
}

func checkQuantizedAlong(what string, v *ir.Value, feature int64) error {
	if q, _ := uniformOf(v.Type()); isPerAxis(v.Type()) && int64(q.Axis()) != feature {
		return fmt.Errorf("expected %s to be quantized along its output feature dimension %d, found dimension %d", what, feature, q.Axis())
	}
	return nil
}
