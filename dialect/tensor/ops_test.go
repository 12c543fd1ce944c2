package tensor_test

import (
	"testing"

	"github.com/go-mlir/mlir/dialect/internal/optable"
	"github.com/go-mlir/mlir/dialect/tensor"
)

func TestOps(t *testing.T) {
	optable.Run(t, tensor.Dialect, [][3]string{
		{``, `tensor.empty() : tensor<?xf32>`, "dynamic sizes"},
		{``, `%splat = tensor.splat %i[%i] : tensor<?xindex>`, ""},
		{``, `tensor.splat %i : tensor<?xindex>`, "dynamic sizes"},
		{``, `%from_elements = tensor.from_elements %i, %i : tensor<2xindex>`, ""},
		{``, `tensor.from_elements %i : tensor<2xindex>`, "2"},
		{``, `%generated = tensor.generate %i { ^bb0(%a: index): tensor.yield %a : index } : tensor<?xindex>`, ""},
		{``, `tensor.generate { tensor.yield %i : index } : tensor<2xindex>`, "1 arguments"},
		{``, `tensor.generate { tensor.yield %i : index } : tensor<f32>`, "yield f32"},
		{`%a: tensor<2xindex>`, `%padded = tensor.pad %a nofold low[1] high[%i] { ^bb0(%b: index): tensor.yield %i : index } : tensor<2xindex> to tensor<9xindex>`, ""},
		{`%a: tensor<2xindex>`, `tensor.pad %a low[1] high[1] { ^bb0(%b: index): tensor.yield %i : index } : tensor<2xindex> to tensor<?xindex>`, "result of type"},
		{`%a: tensor<2xindex>`, `tensor.pad %a low[-1] high[0] { ^bb0(%b: index): tensor.yield %i : index } : tensor<2xindex> to tensor<1xindex>`, ""},
		{`%a: tensor<2xf32>`, `%concat = tensor.concat dim(0) %a, %a : (tensor<2xf32>, tensor<2xf32>) -> tensor<?xf32>`, ""},
		{`%a: tensor<2xf32>`, `tensor.concat dim(0) %a, %a : (tensor<2xf32>, tensor<2xf32>) -> tensor<3xf32>`, "compatible"},
		{`%a: tensor<2xf32>`, `tensor.concat dim(1) %a : (tensor<2xf32>) -> tensor<2xf32>`, "dimension 1"},
		{`%a: tensor<2x2xf32>, %b: tensor<2x3xf32>`, `tensor.concat dim(0) %a, %b : (tensor<2x2xf32>, tensor<2x3xf32>) -> tensor<4x?xf32>`, "each input"},
		{`%a: tensor<f32>`, `tensor.dim %a, %i : tensor<f32>`, "rank 0"},
		{`%a: tensor<f32>`, `tensor.extract %a[%i] : tensor<f32>`, "0 indices"},
		{`%a: tensor<2xindex>`, `tensor.insert %i into %a[] : tensor<2xindex>`, "1 indices"},
		{`%a: tensor<4x8xf32>`, `%extracted_slice = tensor.extract_slice %a[%i, 0] [1, 4] [1, 2] : tensor<4x8xf32> to tensor<4xf32>`, ""},
		{`%a: tensor<4xf32>`, `tensor.extract_slice %a[0] [2] [1] : tensor<4xf32> to tensor<?xf32>`, "slice's sizes"},
		{`%a: tensor<4xf32>`, `tensor.extract_slice %a[-1] [2] [1] : tensor<4xf32> to tensor<2xf32>`, "zero or more"},
		{`%a: tensor<4xf32>`, `tensor.extract_slice %a[4] [0] [1] : tensor<4xf32> to tensor<0xf32>`, "offset below"},
		{`%a: tensor<0xf32>`, `tensor.extract_slice %a[0] [0] [1] : tensor<0xf32> to tensor<0xf32>`, "offset below"},
		{`%a: tensor<4xf32>`, `tensor.insert_slice %a into %a[1] [4] [1] : tensor<4xf32> into tensor<4xf32>`, "stay inside"},
		{`%a: tensor<4xf32>`, `tensor.parallel_insert_slice %a into %a[0] [4] [1] : tensor<4xf32> into tensor<4xf32>`, "in_parallel"},
		{`%a: tensor<4x5xf32>, %b: tensor<3x1xi32>`, `%gather = tensor.gather %a[%b] gather_dims([1]) unique : (tensor<4x5xf32>, tensor<3x1xi32>) -> tensor<3x4xf32>`, ""},
		{`%a: tensor<4x5xf32>, %b: tensor<3x1xi32>`, `tensor.gather %a[%b] gather_dims([0]) : (tensor<4x5xf32>, tensor<3x1xi32>) -> tensor<3x4xf32>`, "tensor<3x1x5xf32> or"},
		{`%a: tensor<4x5xf32>, %b: tensor<2xi32>`, `tensor.gather %a[%b] gather_dims([1, 0]) : (tensor<4x5xf32>, tensor<2xi32>) -> tensor<f32>`, "rising"},
		{`%a: tensor<1xi32>`, `tensor.scatter %a into %a[%a] scatter_dims([0]) : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>`, "unique"},
		{`%a: tensor<2xf32>`, `tensor.cast %a : tensor<2xf32> to tensor<3xf32>`, "cannot cast"},
		{`%a: tensor<*xf32>`, `%cast = tensor.cast %a : tensor<*xf32> to tensor<*xf32>`, ""},
		{`%a: tensor<2xf32>`, `tensor.bitcast %a : tensor<2xf32> to tensor<2xi16>`, "one width"},
		{`%a: tensor<2x?xf32>`, `%collapsed = tensor.collapse_shape %a [[0, 1]] : tensor<2x?xf32> into tensor<?xf32>`, ""},
		{`%a: tensor<2x?xf32>`, `tensor.collapse_shape %a [[0, 1]] : tensor<2x?xf32> into tensor<4xf32>`, "group into"},
		{`%a: tensor<2xf32>`, `tensor.collapse_shape %a [] : tensor<2xf32> into tensor<f32>`, ""},
		{`%a: tensor<?xf32>`, `tensor.collapse_shape %a [] : tensor<?xf32> into tensor<f32>`, ""},
		{`%a: tensor<4xf32>`, `tensor.expand_shape %a [[0, 1]] output_shape [2] : tensor<4xf32> into tensor<2x2xf32>`, "2 output sizes"},
		{`%a: tensor<4xf32>`, `tensor.expand_shape %a [[0, 1]] output_shape [2, 3] : tensor<4xf32> into tensor<2x2xf32>`, ""},
		{`%a: tensor<4xf32>`, `tensor.expand_shape %a [[0, 1]] output_shape [2, %i] : tensor<4xf32> into tensor<2x2xf32>`, ""},
		{`%a: tensor<4xf32>`, `tensor.expand_shape %a [[0, 1]] output_shape [2, %i] : tensor<4xf32> into tensor<2x?xf32>`, "group into"},
		{`%a: tensor<1xi32>`, `tensor.reshape %a(%a) : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>`, "as many elements"},
	})
}
