// RUN: gomlir-opt %s '--stablehlo-refine-arguments=types=tensor<5x2xf32>,tensor<f32>' --stablehlo-refine-shapes | FileCheck %s
// RUN: not gomlir-opt %s '--stablehlo-refine-arguments=types=tensor<5x3xf32>,tensor<f32>' 2>&1 | FileCheck %s --check-prefix=SIZE
// RUN: not gomlir-opt %s '--stablehlo-refine-arguments=types=tensor<5x2xf16>,tensor<f32>' 2>&1 | FileCheck %s --check-prefix=SIZE
// RUN: not gomlir-opt %s '--stablehlo-refine-arguments=types=tensor<5x2xf32>' 2>&1 | FileCheck %s --check-prefix=COUNT

// CHECK: @main(%arg0: tensor<5x2xf32>, %arg1: tensor<f32>) -> tensor<2x5xf32>
// CHECK-NEXT: stablehlo.transpose %arg0
// SIZE: is not a more specific form
// COUNT: each of its 2 arguments; 1 were given
func.func @main(%x: tensor<?x2xf32>, %unused: tensor<f32>) -> tensor<2x?xf32> {
  %t = stablehlo.transpose %x, dims = [1, 0] : (tensor<?x2xf32>) -> tensor<2x?xf32>
  return %t : tensor<2x?xf32>
}
