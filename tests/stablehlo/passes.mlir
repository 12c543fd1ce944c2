// RUN: gomlir-opt %s --inline --cse --symbol-dce | FileCheck %s

// CHECK-LABEL: func.func @main
// CHECK-NEXT: %[[C:.*]] = stablehlo.constant dense<1.0
// CHECK-NEXT: %[[A:.*]] = stablehlo.add %arg0, %[[C]]
// CHECK-NEXT: %[[M:.*]] = stablehlo.multiply %[[A]], %[[A]]
// CHECK-NEXT: return %[[M]]
func.func @main(%x: tensor<f32>) -> tensor<f32> {
  %0 = call @next(%x) : (tensor<f32>) -> tensor<f32>
  %1 = call @next(%x) : (tensor<f32>) -> tensor<f32>
  %2 = stablehlo.multiply %0, %1 : tensor<f32>
  return %2 : tensor<f32>
}

// CHECK-NOT: @next
func.func private @next(%x: tensor<f32>) -> tensor<f32> {
  %one = stablehlo.constant dense<1.0> : tensor<f32>
  %0 = stablehlo.add %x, %one : tensor<f32>
  return %0 : tensor<f32>
}

// CHECK-LABEL: func.func @unused
// CHECK-NEXT: stablehlo.custom_call @writes
// CHECK-NEXT: stablehlo.outfeed
// CHECK-NEXT: stablehlo.rng
// CHECK-NEXT: stablehlo.collective_permute
// CHECK-NEXT: stablehlo.composite
// CHECK-NEXT: return
func.func @unused(%x: tensor<f32>, %v: tensor<4xf32>, %n: tensor<1xi64>, %t: !stablehlo.token) {
  %0 = stablehlo.custom_call @plain(%x) : (tensor<f32>) -> tensor<f32>
  %1 = stablehlo.custom_call @writes(%x) {has_side_effect = true} : (tensor<f32>) -> tensor<f32>
  %2 = stablehlo.custom_call @pure(%x) {has_side_effect = false} : (tensor<f32>) -> tensor<f32>
  %3 = "stablehlo.outfeed"(%x, %t) : (tensor<f32>, !stablehlo.token) -> !stablehlo.token
  %4 = stablehlo.rng %x, %x, %n, distribution = NORMAL : (tensor<f32>, tensor<f32>, tensor<1xi64>) -> tensor<4xf32>
  %5 = stablehlo.reduce(%v init: %x) applies stablehlo.add across dimensions = [0] : (tensor<4xf32>, tensor<f32>) -> tensor<f32>
  %6 = "stablehlo.collective_permute"(%x) {source_target_pairs = dense<[[0, 1]]> : tensor<1x2xi64>} : (tensor<f32>) -> tensor<f32>
  %7 = stablehlo.composite "my.main" %x {decomposition = @main} : (tensor<f32>) -> tensor<f32>
  %8 = stablehlo.after_all %t : !stablehlo.token
  %9 = stablehlo.optimization_barrier %x : tensor<f32>
  %10 = stablehlo.create_token : !stablehlo.token
  %11 = stablehlo.replica_id : tensor<ui32>
  return
}
