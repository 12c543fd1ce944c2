// RUN: gomlir-opt %s --linalg-fuse-elementwise-ops --stablehlo-refine-shapes | FileCheck %s

// In a block that nothing reaches, an op may use its own result.

#id = affine_map<(i) -> (i)>

// CHECK: %[[A:.*]] = linalg.generic {{.*}} outs(%[[A]] :
// CHECK: %[[B:.*]] = stablehlo.convert %[[B]]
func.func @main(%x: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  return %x, %x : tensor<4xf32>, tensor<4xf32>
^dead:
  %a = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]}
      ins(%x : tensor<4xf32>) outs(%a : tensor<4xf32>) {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %in : f32
  } -> tensor<4xf32>
  %b = stablehlo.convert %b : tensor<4xf32>
  return %a, %b : tensor<4xf32>, tensor<4xf32>
}
