// RUN: gomlir-opt %s --convert-elementwise-to-linalg | FileCheck %s

// CHECK: %[[OUT:.*]] = tensor.empty(%dim) : tensor<?xi1>
// CHECK-NEXT: linalg.generic {{.*}} outs(%[[OUT]] :
// CHECK: arith.cmpf olt, %in, %in_0 : f32
func.func @f(%a: tensor<?xf32>, %b: tensor<?xf32>) -> tensor<?xi1> {
  %less = arith.cmpf olt, %a, %b : tensor<?xf32>
  return %less : tensor<?xi1>
}
