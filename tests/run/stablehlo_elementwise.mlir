// RUN: gomlir-opt %s --run=main --split-input-file --verify-diagnostics | FileCheck %s

// Division by zero, overflow and wide shifts are defined.
// CHECK:      dense<[-1, -128, -3, 0]>
// CHECK-NEXT: dense<[7, 0, -1, -1]>
// CHECK-NEXT: dense<[7, 0, -28, 0]>
// CHECK-NEXT: dense<[7, -1, -2, -1]>
// CHECK-NEXT: dense<[7, 0, 62, 0]>
// CHECK-NEXT: dense<[1, 0, 49, 1]>
func.func @main() -> (tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>) {
  %a = stablehlo.constant dense<[7, -128, -7, -1]> : tensor<4xi8>
  %b = stablehlo.constant dense<[0, -1, 2, 8]> : tensor<4xi8>
  %0 = stablehlo.divide %a, %b : (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi8>
  %1 = stablehlo.remainder %a, %b : (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi8>
  %2 = stablehlo.shift_left %a, %b : (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi8>
  %3 = stablehlo.shift_right_arithmetic %a, %b : (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi8>
  %4 = stablehlo.shift_right_logical %a, %b : (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi8>
  %5 = stablehlo.power %a, %b : (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi8>
  return %0, %1, %2, %3, %4, %5 : tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>
}

// -----

// Unsigned integers and booleans.
// CHECK:      dense<[28, 255]>
// CHECK-NEXT: dense<[200, 5]>
// CHECK-NEXT: dense<true>
// CHECK-NEXT: dense<[false, true]>
func.func @main() -> (tensor<2xui8>, tensor<2xui8>, tensor<2xi1>, tensor<2xi1>) {
  %a = stablehlo.constant dense<[200, 5]> : tensor<2xui8>
  %b = stablehlo.constant dense<[7, 0]> : tensor<2xui8>
  %p = stablehlo.constant dense<[true, true]> : tensor<2xi1>
  %q = stablehlo.constant dense<[true, false]> : tensor<2xi1>
  %0 = stablehlo.divide %a, %b : (tensor<2xui8>, tensor<2xui8>) -> tensor<2xui8>
  %1 = stablehlo.maximum %a, %b : (tensor<2xui8>, tensor<2xui8>) -> tensor<2xui8>
  %2 = stablehlo.add %p, %q : (tensor<2xi1>, tensor<2xi1>) -> tensor<2xi1>
  %3 = stablehlo.compare GT, %p, %q : (tensor<2xi1>, tensor<2xi1>) -> tensor<2xi1>
  return %0, %1, %2, %3 : tensor<2xui8>, tensor<2xui8>, tensor<2xi1>, tensor<2xi1>
}

// -----

// Conversions saturate, and the total order parts the zeros.
// CHECK:      dense<[127, -1, 0, 0]>
// CHECK-NEXT: dense<[255, 0, 0, 0]>
// CHECK-NEXT: dense<[true, true, true, false]>
// CHECK-NEXT: dense<[false, true, false, true]>
func.func @main() -> (tensor<4xi8>, tensor<4xui8>, tensor<4xi1>, tensor<4xi1>) {
  %a = stablehlo.constant dense<[300.0, -1.5, 0x7FC00000, -0.0]> : tensor<4xf32>
  %b = stablehlo.constant dense<0.0> : tensor<4xf32>
  %0 = stablehlo.convert %a : (tensor<4xf32>) -> tensor<4xi8>
  %1 = stablehlo.convert %a : (tensor<4xf32>) -> tensor<4xui8>
  %2 = stablehlo.convert %a : (tensor<4xf32>) -> tensor<4xi1>
  %3 = stablehlo.compare LT, %a, %b, TOTALORDER : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  return %0, %1, %2, %3 : tensor<4xi8>, tensor<4xui8>, tensor<4xi1>, tensor<4xi1>
}

// -----

// Bits are regrouped from the low end.
// CHECK:      dense<{{\[}}[2, 1], [255, 255]]>
// CHECK-NEXT: dense<131073>
func.func @main() -> (tensor<2x2xui8>, tensor<i32>) {
  %a = stablehlo.constant dense<[258, -1]> : tensor<2xi16>
  %b = stablehlo.constant dense<[1, 2]> : tensor<2xui16>
  %0 = stablehlo.bitcast_convert %a : (tensor<2xi16>) -> tensor<2x2xui8>
  %1 = stablehlo.bitcast_convert %b : (tensor<2xui16>) -> tensor<i32>
  return %0, %1 : tensor<2x2xui8>, tensor<i32>
}

// -----

// Less precision: a tie, an overflow and an underflow.
// CHECK:      dense<[1.000000e+00, 1.500000e+00, 0x7F800000, 0.000000e+00]>
func.func @main() -> (tensor<4xf32>) {
  %a = stablehlo.constant dense<[1.125, 1.375, 70000.0, 1.0e-6]> : tensor<4xf32>
  %0 = stablehlo.reduce_precision %a, format = e5m2 : (tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// -----

// Complex numbers.
// CHECK:      dense<[5.000000e+00, 2.000000e+00]>
// CHECK-NEXT: dense<[(-1.100000e+01,2.700000e+01), (-0.000000e+00,-2.000000e+00)]>
// CHECK-NEXT: dense<[(3.000000e+00,5.000000e+00), (0.000000e+00,2.000000e+00)]>
func.func @main() -> (tensor<2xf32>, tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>) {
  %a = stablehlo.constant dense<[(3.0, 4.0), (0.0, 2.0)]> : tensor<2xcomplex<f32>>
  %b = stablehlo.constant dense<[(3.0, 5.0), (-1.0, 0.0)]> : tensor<2xcomplex<f32>>
  %0 = stablehlo.abs %a : (tensor<2xcomplex<f32>>) -> tensor<2xf32>
  %1 = stablehlo.multiply %a, %b : (tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>) -> tensor<2xcomplex<f32>>
  %2 = stablehlo.maximum %a, %b : (tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>) -> tensor<2xcomplex<f32>>
  return %0, %1, %2 : tensor<2xf32>, tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>
}

// -----

// Quantized values are rounded to even, and clamped after each op.
// CHECK:      dense<[3.000000e+00, 6.300000e+01]>
// CHECK-NEXT: dense<{{\[}}[1.000000e+00, 4.800000e+01]]>
!whole = tensor<2x!quant.uniform<i8:f32, 0.5:1>>
!rows = tensor<2x1x!quant.uniform<i8:f32:0, {1.0, 4.0}>>
!columns = tensor<1x2x!quant.uniform<i8:f32:1, {1.0, 4.0}>>
func.func @main() -> (tensor<2xf32>, tensor<1x2xf32>) {
  %a = stablehlo.constant dense<[1.25, 50.0]> : tensor<2xf32>
  %q = stablehlo.uniform_quantize %a : (tensor<2xf32>) -> !whole
  %s = stablehlo.add %q, %q : !whole
  %0 = stablehlo.uniform_dequantize %s : (!whole) -> tensor<2xf32>
  %p = stablehlo.constant() {value = dense<[[1], [12]]> : tensor<2x1xi8>} : () -> !rows
  %t = stablehlo.transpose %p, dims = [1, 0] : (!rows) -> !columns
  %1 = stablehlo.uniform_dequantize %t : (!columns) -> tensor<1x2xf32>
  return %0, %1 : tensor<2xf32>, tensor<1x2xf32>
}

// -----

// Without a mantissa, a tie goes to the even exponent, and a NaN is infinite.
// CHECK: dense<[2.000000e+00, 2.000000e+00, 0x7F800000]>
func.func @main() -> tensor<3xf32> {
  %a = stablehlo.constant dense<[1.5, 3.0, 0x7FC00000]> : tensor<3xf32>
  %0 = stablehlo.reduce_precision %a, format = e8m0 : tensor<3xf32>
  return %0 : tensor<3xf32>
}
