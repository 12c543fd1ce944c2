package stablehlo_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/go-mlir/mlir/attrs"
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/dialect/stablehlo"
	"github.com/go-mlir/mlir/ir"
	"github.com/go-mlir/mlir/parser"
	"github.com/go-mlir/mlir/types"
)

func TestStructuredBuildersInferTypes(t *testing.T) {
	c := dialect.NewContext(stablehlo.Dialect)
	matmul := stablehlo.DotDimensions{LHSContracting: []int64{1}, RHSContracting: []int64{0}}
	rows := stablehlo.GatherDimensions{OffsetDims: []int64{1}, CollapsedSliceDims: []int64{0}, StartIndexMap: []int64{0}, IndexVectorDim: 1}
	conv := stablehlo.ConvDimensions{
		InputSpatial: []int64{1}, InputFeature: 2,
		KernelSpatial: []int64{0}, KernelInputFeature: 1, KernelOutputFeature: 2,
		OutputSpatial: []int64{1}, OutputFeature: 2,
	}
	for _, test := range []struct {
		name, operands string
		build          func(b *ir.Builder, x []*ir.Value) *ir.Value
		want, err      string
	}{
		{"product", "?x3xi8, #<6, ?>; 3x4xi8", func(b *ir.Builder, x []*ir.Value) *ir.Value {
			return stablehlo.DotGeneral(b, x[0], x[1], matmul)
		}, "?x4xi8, #<6, ?>", ""},
		{"wider product", "?x3xi8, #<6, ?>; 3x4xi8", func(b *ir.Builder, x []*ir.Value) *ir.Value {
			return stablehlo.DotGeneral(b, x[0], x[1], matmul, ir.WithResultElem(types.I32))
		}, "?x4xi32, #<6, ?>", ""},
		{"wider product of a wrong shape", "2x3xi8; 5x4xi8", func(b *ir.Builder, x []*ir.Value) *ir.Value {
			return stablehlo.DotGeneral(b, x[0], x[1], matmul, ir.WithResultElem(types.I32))
		}, "", "dimension 0 of 'rhs' to be 3"},
		{"product of no elements", "2x3xi8; 3x4xi8", func(b *ir.Builder, x []*ir.Value) *ir.Value {
			return stablehlo.DotGeneral(b, x[0], x[1], matmul, ir.WithResultElem(x[0].Type()))
		}, "", "element"},
		{"two result types", "2x3xi8; 3x4xi8", func(b *ir.Builder, x []*ir.Value) *ir.Value {
			return stablehlo.DotGeneral(b, x[0], x[1], matmul, ir.WithResultElem(types.I32), ir.WithResultTypes(x[0].Type()))
		}, "", "not inferred"},
		{"convolution", "2x?x4xbf16, #<?, 9, ?>; 3x4x5xbf16", func(b *ir.Builder, x []*ir.Value) *ir.Value {
			return stablehlo.Convolution(b, x[0], x[1], conv, 1, 1, ir.WithResultElem(types.F32), stablehlo.ConvolutionOptions{WindowStrides: []int64{2}})
		}, "2x?x5xf32, #<?, 4, ?>", ""},
		{"unknown padding", "2x9x4xf32; 3x4x5xf32; 1x2xi64", func(b *ir.Builder, x []*ir.Value) *ir.Value {
			return stablehlo.DynamicConv(b, x[0], x[1], x[2], conv, 1, 1)
		}, "2x?x5xf32", ""},
		{"constant padding", "2x9x4xf32; 3x4x5xf32", func(b *ir.Builder, x []*ir.Value) *ir.Value {
			padding := stablehlo.Literal(b, types.Tensor([]int64{1, 2}, types.I64), []int64{1, 2})
			return stablehlo.DynamicConv(b, x[0], x[1], padding, conv, 1, 1)
		}, "2x10x5xf32", ""},
		{"gather", "9x4xf32; ?xi32, #<7>", func(b *ir.Builder, x []*ir.Value) *ir.Value {
			return stablehlo.Gather(b, x[0], x[1], rows, []int64{1, 3})
		}, "?x3xf32, #<7, ?>", ""},
		{"constant slice sizes", "9x4xf32; 5xi32", func(b *ir.Builder, x []*ir.Value) *ir.Value {
			sizes := stablehlo.Literal(b, types.Tensor([]int64{2}, types.I64), []int64{1, 2})
			return stablehlo.DynamicGather(b, x[0], x[1], sizes, rows)
		}, "5x2xf32", ""},
		{"wider reduction", "3x?xi8, #<?, 5>; i32", func(b *ir.Builder, x []*ir.Value) *ir.Value {
			return stablehlo.Reduce(b, x[:1], x[1:], []int64{0}, stablehlo.Apply(b, stablehlo.Add)).Result(0)
		}, "?xi32, #<5>", ""},
		{"spectrum", "?x?xf32, #<2, 8>", func(b *ir.Builder, x []*ir.Value) *ir.Value {
			return stablehlo.FFT(b, x[0], stablehlo.FFTReal, []int64{8})
		}, "?x5xcomplex<f32>, #<2, ?>", ""},
	} {
		t.Run(test.name, func(t *testing.T) {
			tensor := func(text string) types.Type {
				parsed, err := parser.ParseType(c, "tensor<"+strings.ReplaceAll(text, "#<", "#stablehlo.bounds<")+">")
				require.NoError(t, err)
				return parsed
			}
			block := new(ir.Region).AddBlock()
			for text := range strings.SplitSeq(test.operands, "; ") {
				block.AddArgument(tensor(text), attrs.Location{})
			}
			b := ir.NewBuilder(c, ir.BuilderOptions{})
			b.SetPoint(ir.AtEnd(block))
			result := test.build(b, block.ArgumentRange().Slice())
			if test.err != "" {
				require.ErrorContains(t, b.Err(), test.err)
				return
			}
			require.NoError(t, b.Err())
			assert.Equal(t, tensor(test.want).String(), result.Type().String())
		})
	}
}
