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

// A written type need only be compatible, so only a test of the inferred type
// itself shows that nothing known was lost.
func TestInferenceKeepsWhatIsKnown(t *testing.T) {
	c := dialect.NewContext(stablehlo.Dialect)
	const groups = "replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>"
	spell := strings.NewReplacer("#<", "#stablehlo.bounds<", "q<", "!quant.uniform<")
	tensor := func(text string) types.Type {
		parsed, err := parser.ParseType(c, "tensor<"+spell.Replace(text)+">")
		require.NoError(t, err)
		return parsed
	}
	for _, test := range []struct{ op, attrs, operands, want string }{
		{"add", "", "?x3xf32; 2x?xf32", "2x3xf32"},
		{"add", "", "?xf32, #<6>; ?xf32, #<4>", "?xf32, #<4>"},
		{"add", "", "?xf32, #<6>; 5xf32", "5xf32"},
		{"add", "", "2xq<i8:f32, 1.0>; 2xq<i8:f32:0, {1.0, 2.0}>", "2xq<i8:f32:0, {1.0, 2.0}>"},
		{"abs", "", "?xcomplex<f64>, #<3>", "?xf64, #<3>"},
		{"complex", "", "?xf32; 2xf32", "2xcomplex<f32>"},
		{"compare", "comparison_direction = #stablehlo<comparison_direction LT>", "?xi8; ?xi8, #<2>", "?xi1, #<2>"},
		{"select", "", "i1; ?x3xf32; 2x?xf32", "2x3xf32"},
		{"clamp", "", "f32; 4xf32; 4xf32", "4xf32"},
		{"uniform_dequantize", "", "2xq<i8:bf16, 1.0>", "2xbf16"},
		{"broadcast", "broadcast_sizes = array<i64: 3>", "?xf32, #<2>", "3x?xf32, #<?, 2>"},
		{"transpose", "permutation = array<i64: 1, 0>", "?x3xf32, #<2, ?>", "3x?xf32, #<?, 2>"},
		{"transpose", "permutation = array<i64: 1, 2, 0>", "4x1x3xq<i8:f32:1, {2.0}>", "1x3x4xq<i8:f32:0, {2.0}>"},
		{"concatenate", "dimension = 0", "?x2xf32, #<3, ?>; 2x?xf32", "?x2xf32, #<5, ?>"},
		{"concatenate", "dimension = 0", "?xf32, #<3>; ?xf32", "?xf32"},
		{"slice", "start_indices = array<i64: 1>, limit_indices = array<i64: 6>, strides = array<i64: 2>", "?xf32", "3xf32"},
		{"pad", "edge_padding_low = array<i64: 1>, edge_padding_high = array<i64: -2>, interior_padding = array<i64: 2>", "?xf32, #<3>; f32", "?xf32, #<6>"},
		{"dynamic_slice", "slice_sizes = array<i64: 2>", "?xf32; i32", "2xf32"},
		{"set_dimension_size", "dimension = 1", "2x4xf32; i32", "2x?xf32, #<?, 4>"},
		{"rng", "rng_distribution = #stablehlo<rng_distribution UNIFORM>", "i8; i8; 2xi64", "?x?xi8"},
		{"all_to_all", "split_dimension = 0, concat_dimension = 1, split_count = 2, " + groups, "?x3xf32, #<8, ?>", "?x6xf32, #<4, ?>"},
	} {
		t.Run(test.op, func(t *testing.T) {
			s := ir.OperationState{Name: "stablehlo." + test.op, InferResultTypes: true}
			var block ir.Block
			for text := range strings.SplitSeq(test.operands, "; ") {
				s.Operands = append(s.Operands, block.AddArgument(tensor(text), attrs.Location{}))
			}
			var err error
			s.Properties, err = parser.ParseAttribute(c, "{"+test.attrs+"}")
			require.NoError(t, err)
			if test.attrs == "" {
				s.Properties = nil
			}
			op, err := ir.NewOperation(c, &s)
			require.NoError(t, err)
			assert.Equal(t, tensor(test.want).String(), op.Result(0).Type().String())
		})
	}
}

func TestBuilderChecksGivenResultType(t *testing.T) {
	b := ir.NewBuilder(dialect.NewContext(stablehlo.Dialect), ir.BuilderOptions{CallerLocations: true})
	var block ir.Block
	x := block.AddArgument(types.Tensor([]int64{2, 3}, types.F32), attrs.Location{})
	b.At(ir.AtEnd(&block), func() { stablehlo.Reshape(b, x, []int64{5}) })
	require.Error(t, b.Err())
	assert.Regexp(t, `rules_test.go:\d+.*expected the result to have 6 elements, like 'operand', found 5`, b.Err().Error())
}
