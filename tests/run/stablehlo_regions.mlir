// RUN: gomlir-opt %s --run=main --split-input-file --verify-diagnostics | FileCheck %s

// A long sum keeps its small terms.
// CHECK:      dense<1.000000e+03>
func.func @main() -> (tensor<bf16>) {
  %a = stablehlo.constant dense<1.0> : tensor<1000xbf16>
  %z = stablehlo.constant dense<0.0> : tensor<bf16>
  %0 = stablehlo.reduce(%a init: %z) applies stablehlo.add across dimensions = [0] : (tensor<1000xbf16>, tensor<bf16>) -> tensor<bf16>
  return %0 : tensor<bf16>
}

// -----

// The greatest of each row, and its place.
// CHECK:      dense<[9, 7]>
// CHECK-NEXT: dense<[1, 0]>
func.func @main() -> (tensor<2xi32>, tensor<2xi32>) {
  %a = stablehlo.constant dense<[[1, 9, 3], [7, 5, 6]]> : tensor<2x3xi32>
  %i = stablehlo.constant dense<[[0, 1, 2], [0, 1, 2]]> : tensor<2x3xi32>
  %z = stablehlo.constant dense<0> : tensor<i32>
  %0:2 = "stablehlo.reduce"(%a, %i, %z, %z) ({
  ^bb0(%x: tensor<i32>, %m: tensor<i32>, %y: tensor<i32>, %n: tensor<i32>):
    %p = stablehlo.compare GE, %x, %y : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %v = stablehlo.maximum %x, %y : tensor<i32>
    %k = stablehlo.select %p, %m, %n : tensor<i1>, tensor<i32>
    stablehlo.return %v, %k : tensor<i32>, tensor<i32>
  }) {dimensions = array<i64: 1>} : (tensor<2x3xi32>, tensor<2x3xi32>, tensor<i32>, tensor<i32>) -> (tensor<2xi32>, tensor<2xi32>)
  return %0#0, %0#1 : tensor<2xi32>, tensor<2xi32>
}

// -----

// Windows.
// CHECK:      dense<[3, 4, 5, 5]>
// CHECK-NEXT: dense<[10, 0, 20, 0, 30]>
func.func @main() -> (tensor<4xi32>, tensor<5xi32>) {
  %a = stablehlo.constant dense<[3, 1, 4, 1, 5]> : tensor<5xi32>
  %s = stablehlo.constant dense<[10, 20, 30]> : tensor<3xi32>
  %z = stablehlo.constant dense<0> : tensor<i32>
  %0 = "stablehlo.reduce_window"(%a, %z) ({
  ^bb0(%x: tensor<i32>, %y: tensor<i32>):
    %r = stablehlo.add %x, %y : tensor<i32>
    stablehlo.return %r : tensor<i32>
  }) {window_dimensions = array<i64: 2>, window_strides = array<i64: 2>, base_dilations = array<i64: 2>,
    window_dilations = array<i64: 2>, padding = dense<[[2, -1]]> : tensor<1x2xi64>} : (tensor<5xi32>, tensor<i32>) -> tensor<4xi32>
  %1 = "stablehlo.select_and_scatter"(%a, %s, %z) ({
  ^bb0(%x: tensor<i32>, %y: tensor<i32>):
    %r = stablehlo.compare GE, %x, %y : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %r : tensor<i1>
  }, {
  ^bb0(%x: tensor<i32>, %y: tensor<i32>):
    %r = stablehlo.add %x, %y : tensor<i32>
    stablehlo.return %r : tensor<i32>
  }) {window_dimensions = array<i64: 3>, window_strides = array<i64: 2>,
    padding = dense<[[2, 0]]> : tensor<1x2xi64>} : (tensor<5xi32>, tensor<3xi32>, tensor<i32>) -> tensor<5xi32>
  return %0, %1 : tensor<4xi32>, tensor<5xi32>
}

// -----

// A stable sort by keys, and a map whose region has a call.
// CHECK:      dense<[1, 1, 2, 2]>
// CHECK-NEXT: dense<[1, 3, 0, 2]>
// CHECK-NEXT: dense<[0, 1, 4, 9]>
func.func @main() -> (tensor<4xi32>, tensor<4xi32>, tensor<4xi32>) {
  %k = stablehlo.constant dense<[2, 1, 2, 1]> : tensor<4xi32>
  %v = stablehlo.constant dense<[0, 1, 2, 3]> : tensor<4xi32>
  %0:2 = "stablehlo.sort"(%k, %v) ({
  ^bb0(%x: tensor<i32>, %y: tensor<i32>, %m: tensor<i32>, %n: tensor<i32>):
    %r = stablehlo.compare LT, %x, %y : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %r : tensor<i1>
  }) {is_stable = true} : (tensor<4xi32>, tensor<4xi32>) -> (tensor<4xi32>, tensor<4xi32>)
  %1 = "stablehlo.map"(%v) ({
  ^bb0(%x: tensor<i32>):
    %y = stablehlo.composite "my.square" %x {decomposition = @square} : (tensor<i32>) -> tensor<i32>
    stablehlo.return %y : tensor<i32>
  }) {dimensions = array<i64: 0>} : (tensor<4xi32>) -> tensor<4xi32>
  return %0#0, %0#1, %1 : tensor<4xi32>, tensor<4xi32>, tensor<4xi32>
}
func.func private @square(%x: tensor<i32>) -> tensor<i32> {
  %y = stablehlo.multiply %x, %x : tensor<i32>
  return %y : tensor<i32>
}

// -----

// A loop that updates one of two copies of a tensor, and a case out of range.
// CHECK:      dense<[-5, -6, -7]>
// CHECK-NEXT: dense<3>
// CHECK-NEXT: dense<[0, 1, 2]>
// CHECK-NEXT: dense<[-5, -6, -7]>
// CHECK-NEXT: dense<1>
func.func @main() -> (tensor<3xi32>, tensor<i32>, tensor<3xi32>, tensor<3xi32>, tensor<i32>) {
  %z = stablehlo.constant dense<0> : tensor<i32>
  %one = stablehlo.constant dense<1> : tensor<i32>
  %n = stablehlo.constant dense<3> : tensor<i32>
  %a = stablehlo.constant dense<[5, 6, 7]> : tensor<3xi32>
  %0 = stablehlo.negate %a : (tensor<3xi32>) -> tensor<3xi32>
  %1:3 = "stablehlo.while"(%z, %0, %0) ({
  ^bb0(%i: tensor<i32>, %x: tensor<3xi32>, %y: tensor<3xi32>):
    %p = stablehlo.compare LT, %i, %n : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %p : tensor<i1>
  }, {
  ^bb0(%i: tensor<i32>, %x: tensor<3xi32>, %y: tensor<3xi32>):
    %u = stablehlo.reshape %i : (tensor<i32>) -> tensor<1xi32>
    %w = stablehlo.dynamic_update_slice %x, %u, %i : (tensor<3xi32>, tensor<1xi32>, tensor<i32>) -> tensor<3xi32>
    %j = stablehlo.add %i, %one : tensor<i32>
    stablehlo.return %j, %w, %y : tensor<i32>, tensor<3xi32>, tensor<3xi32>
  }) : (tensor<i32>, tensor<3xi32>, tensor<3xi32>) -> (tensor<i32>, tensor<3xi32>, tensor<3xi32>)
  %2 = "stablehlo.case"(%n) ({
    stablehlo.return %z : tensor<i32>
  }, {
    stablehlo.return %one : tensor<i32>
  }) : (tensor<i32>) -> tensor<i32>
  return %0, %1#0, %1#1, %1#2, %2 : tensor<3xi32>, tensor<i32>, tensor<3xi32>, tensor<3xi32>, tensor<i32>
}

// -----

// Cumulative sums of 0 to 299, from each end.
// CHECK:      dense<[0, 5050, 20100]>
// CHECK-NEXT: dense<[44850, 39900, 24950]>
func.func @main() -> (tensor<3xi32>, tensor<3xi32>) {
  %a = stablehlo.iota dim = 0 : tensor<300xi32>
  %z = stablehlo.constant dense<0> : tensor<i32>
  %up = "stablehlo.reduce_window"(%a, %z) ({
  ^bb0(%x: tensor<i32>, %y: tensor<i32>):
    %r = stablehlo.add %x, %y : tensor<i32>
    stablehlo.return %r : tensor<i32>
  }) {window_dimensions = array<i64: 300>, padding = dense<[[299, 0]]> : tensor<1x2xi64>}
    : (tensor<300xi32>, tensor<i32>) -> tensor<300xi32>
  %down = "stablehlo.reduce_window"(%a, %z) ({
  ^bb0(%x: tensor<i32>, %y: tensor<i32>):
    %r = stablehlo.add %x, %y : tensor<i32>
    stablehlo.return %r : tensor<i32>
  }) {window_dimensions = array<i64: 300>, padding = dense<[[0, 299]]> : tensor<1x2xi64>}
    : (tensor<300xi32>, tensor<i32>) -> tensor<300xi32>
  %0 = stablehlo.slice %up [0:300:100] : (tensor<300xi32>) -> tensor<3xi32>
  %1 = stablehlo.slice %down [0:300:100] : (tensor<300xi32>) -> tensor<3xi32>
  return %0, %1 : tensor<3xi32>, tensor<3xi32>
}
