package bufferops_test

import (
	"testing"

	"github.com/go-mlir/mlir/dialect/bufferops"
	"github.com/go-mlir/mlir/dialect/internal/optable"
)

func TestOps(t *testing.T) {
	optable.Run(t, bufferops.Dialect, [][3]string{
		{`%a: tensor<?xf32>`, `bufferization.alloc_tensor() copy(%a) size_hint=%i {memory_space = 1 : i64} : tensor<?xf32>`, ""},
		{`%a: tensor<?xf32>`, `bufferization.alloc_tensor(%i) copy(%a) : tensor<?xf32>`, "no sizes"},
		{``, `bufferization.alloc_tensor() : tensor<?xf32>`, "dynamic sizes"},
		{`%a: memref<2xf32>`, `bufferization.to_tensor %a restrict writable : memref<2xf32> to tensor<2xf32>`, ""},
		{`%a: memref<2xf32>`, `bufferization.to_tensor %a : memref<2xf32> to tensor<3xf32>`, "shape"},
		{`%a: memref<2xf32>`, `bufferization.to_tensor %a : memref<2xf32> to tensor<?xf32>`, "shape"},
		{`%a: tensor<2xf32>`, `bufferization.to_buffer %a : tensor<2xf32> to memref<*xf32>`, "shape"},
		{`%a: tensor<2xf32>`, `bufferization.to_buffer %a read_only : tensor<2xf32> to memref<2xi32>`, "element type"},
		{`%a: memref<2xf32>`, `bufferization.clone %a {bufferization.manual_deallocation} : memref<2xf32> to memref<?xf32>`, ""},
		{`%a: tensor<f32>, %b: memref<f32>`, `bufferization.materialize_in_destination %a in restrict writable %b : (tensor<f32>, memref<f32>) -> ()`, ""},
		{`%a: tensor<f32>, %b: memref<f32>`, `bufferization.materialize_in_destination %a in %b : (tensor<f32>, memref<f32>) -> ()`, "'writable'"},
		{`%a: tensor<f32>`, `bufferization.materialize_in_destination %a in restrict %a : (tensor<f32>, tensor<f32>) -> tensor<f32>`, "neither"},
		{`%a: tensor<f32>`, `bufferization.materialize_in_destination %a in %a : (tensor<f32>, tensor<f32>) -> ()`, "tensor results"},
		{`%a: tensor<f32>, %b: tensor<1xf32>`, `bufferization.materialize_in_destination %a in %b : (tensor<f32>, tensor<1xf32>) -> tensor<1xf32>`, "compatible"},
		{`%a: memref<f32>, %b: i1`, `%0 = bufferization.dealloc (%a : memref<f32>) if (%b) retain (%a : memref<f32>)`, ""},
		{`%a: memref<f32>`, `bufferization.dealloc (%a : memref<f32>) if ()`, "a condition"},
		{``, `tensor.empty() {bufferization.manual_deallocation} : tensor<f32>`, "neither allocates"},
		{``, `tensor.empty() {bufferization.writable = true} : tensor<f32>`, "does not define"},
		{`%a: tensor<f32> {bufferization.writable = true, bufferization.access = "read"}`, `tensor.rank %a : tensor<f32>`, ""},
		{`%a: tensor<f32> {bufferization.writable = 1}`, ``, "a boolean"},
		{`%a: tensor<f32> {bufferization.access = "all"}`, ``, "read-write"},
		{`%a: tensor<f32> {bufferization.buffer_layout = 1}`, ``, "layout"},
	})
}
