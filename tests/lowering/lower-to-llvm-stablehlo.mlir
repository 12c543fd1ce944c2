// RUN: gomlir-opt %s --run=main | FileCheck %s
// RUN: gomlir-opt %s --lower-to-llvm --run=main | FileCheck %s

// CHECK: 26.5
func.func @main() -> f32 {
  %x = stablehlo.constant dense<[0.5, 3.0, -4.0]> : tensor<3xf32>
  %y = chlo.square %x : tensor<3xf32> -> tensor<3xf32>
  %start = stablehlo.constant dense<1.25> : tensor<f32>
  %sum = stablehlo.reduce(%y init: %start) applies stablehlo.add across dimensions = [0] : (tensor<3xf32>, tensor<f32>) -> tensor<f32>
  %r = tensor.extract %sum[] : tensor<f32>
  vector.print %r : f32
  return %r : f32
}
