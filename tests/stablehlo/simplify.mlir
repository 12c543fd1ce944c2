// RUN: gomlir-opt %s --check-passes --stablehlo-simplify | FileCheck %s

// CHECK-LABEL: @cancels
// CHECK-NEXT: return %arg0
func.func @cancels(%x: tensor<2x3x4xf16>) -> tensor<2x3x4xf16> {
  %a = stablehlo.transpose %x, dims = [1, 2, 0] : (tensor<2x3x4xf16>) -> tensor<3x4x2xf16>
  %b = stablehlo.transpose %a, dims = [2, 0, 1] : (tensor<3x4x2xf16>) -> tensor<2x3x4xf16>
  %c = stablehlo.reshape %b : (tensor<2x3x4xf16>) -> tensor<24xf16>
  %d = stablehlo.reshape %c : (tensor<24xf16>) -> tensor<2x3x4xf16>
  %e = stablehlo.convert %d : (tensor<2x3x4xf16>) -> tensor<2x3x4xf32>
  %f = stablehlo.convert %e : (tensor<2x3x4xf32>) -> tensor<2x3x4xf16>
  %one = stablehlo.constant dense<1.0> : tensor<f16>
  %ones = stablehlo.broadcast_in_dim %one, dims = [] : (tensor<f16>) -> tensor<2x3x4xf16>
  %g = stablehlo.multiply %ones, %f : tensor<2x3x4xf16>
  return %g : tensor<2x3x4xf16>
}

// Each of these would change a sign, a rounding or an order.
// CHECK-LABEL: @stays
// CHECK: stablehlo.add
// CHECK: stablehlo.convert
// CHECK: stablehlo.convert
// CHECK: stablehlo.broadcast_in_dim
// CHECK: stablehlo.iota
func.func @stays(%x: tensor<2x2xf32>) -> (tensor<2x2xf32>, tensor<5000xi32>) {
  %zero = stablehlo.constant dense<0.0> : tensor<2x2xf32>
  %a = stablehlo.add %x, %zero : tensor<2x2xf32>
  %b = stablehlo.convert %a : (tensor<2x2xf32>) -> tensor<2x2xbf16>
  %c = stablehlo.convert %b : (tensor<2x2xbf16>) -> tensor<2x2xf32>
  %d = stablehlo.broadcast_in_dim %c, dims = [1, 0] : (tensor<2x2xf32>) -> tensor<2x2xf32>
  %i = stablehlo.iota dim = 0 : tensor<5000xi32>
  return %d, %i : tensor<2x2xf32>, tensor<5000xi32>
}

// CHECK-LABEL: @folds
// CHECK-NEXT: stablehlo.slice %arg0 [2:4]
// CHECK-NEXT: stablehlo.broadcast_in_dim %0, dims = [2]
// CHECK-NEXT: return
func.func @folds(%x: tensor<4xi8>) -> tensor<3x5x2xi8> {
  %list = stablehlo.constant dense<[1, 2, 3]> : tensor<3xi32>
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %six = stablehlo.reduce(%list init: %zero) applies stablehlo.add across dimensions = [0] : (tensor<3xi32>, tensor<i32>) -> tensor<i32>
  %r = "stablehlo.case"(%six) ({
    %no = stablehlo.constant dense<0> : tensor<2xi8>
    stablehlo.return %no : tensor<2xi8>
  }, {
    %end = stablehlo.dynamic_slice %x, %six, sizes = [2] : (tensor<4xi8>, tensor<i32>) -> tensor<2xi8>
    stablehlo.return %end : tensor<2xi8>
  }) : (tensor<i32>) -> tensor<2xi8>
  %b = stablehlo.broadcast_in_dim %r, dims = [0] : (tensor<2xi8>) -> tensor<2x3x5xi8>
  %t = stablehlo.transpose %b, dims = [1, 2, 0] : (tensor<2x3x5xi8>) -> tensor<3x5x2xi8>
  return %t : tensor<3x5x2xi8>
}
