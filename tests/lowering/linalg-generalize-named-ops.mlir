// RUN: gomlir-opt %s --linalg-generalize-named-ops | FileCheck %s

// CHECK: linalg.generic {{.*}} iterator_types = ["parallel", "reduction"]
// CHECK: arith.mulf
// CHECK-NEXT: arith.addf
func.func @f(%a: memref<2x4xf32>, %x: memref<4xf32>, %y: memref<2xf32>) {
  linalg.matvec ins(%a, %x : memref<2x4xf32>, memref<4xf32>) outs(%y : memref<2xf32>)
  return
}
