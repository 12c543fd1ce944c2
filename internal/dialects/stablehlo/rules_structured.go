package stablehlo

import (
	"github.com/go-mlir/mlir/dialect"
	"github.com/go-mlir/mlir/types"
)

var structuredHooks = dialect.Hooks{
	dialect.Infer(inferDot), dialect.Infer(inferDotGeneral), dialect.Infer(inferEinsum), dialect.Infer(inferUnaryEinsum),
	dialect.Infer(inferConvolution), dialect.Infer(inferDynamicConv),
	dialect.Verify(verifyDotGeneral), dialect.Verify(verifyConvolution), dialect.Verify(verifyDynamicConv),
	// A product may be summed in any type. That of lhs is only the default.
	dialect.CompatibleResults(sameShape).For(qualify(
		"dot", "dot_general", "einsum", "unary_einsum", "convolution", "dynamic_conv")...),
	dialect.CompatibleResults(sameShape).For(qualify("torch_index_select")...),
	dialect.CompatibleResults(sameValues).For(qualify("gather")...),

	dialect.Infer(inferGather), dialect.Infer(inferDynamicGather), dialect.Infer(inferTorchIndexSelect), dialect.Infer(inferScatter),
	dialect.Infer(inferReduce), dialect.Infer(inferReduceWindow), dialect.Infer(inferSelectAndScatter), dialect.Infer(inferMap), dialect.Infer(inferSort),
	dialect.Infer(inferBatchNormInference), dialect.Infer(inferBatchNormTraining), dialect.Infer(inferBatchNormGrad),
	dialect.Infer(inferFFT), dialect.Infer(inferCholesky), dialect.Infer(inferTriangularSolve),
	dialect.CompatibleResults(compatible).For(qualify(
		"dynamic_gather", "scatter",
		"reduce", "reduce_window", "select_and_scatter", "map", "sort",
		"batch_norm_inference", "batch_norm_training", "batch_norm_grad",
		"fft", "cholesky", "triangular_solve")...),
}

// sameShape reports whether a and b are tensors that can have one shape.
func sameShape(a, b types.Type) bool {
	return types.IsTensor(a) && types.IsTensor(b) && checkSameShape("", a, "", b) == nil
}

// given returns an optional attribute, or its zero value.
func given[T any](value T, _ bool) T { return value }
