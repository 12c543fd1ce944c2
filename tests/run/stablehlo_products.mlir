// RUN: gomlir-opt %s --run=main --split-input-file --verify-diagnostics | FileCheck %s

// Products widen their operands first.
// CHECK:      dense<[9994, 10]>
// CHECK-NEXT: dense<{{\[}}[7.000000e+00, 1.000000e+01], [1.500000e+01, 2.200000e+01]]>
// CHECK-NEXT: dense<(-4.000000e+00,4.000000e+00)>
func.func @main() -> (tensor<2xi32>, tensor<2x2xbf16>, tensor<complex<f32>>) {
  %a = stablehlo.constant dense<[[100, 2], [-3, 4]]> : tensor<2x2xi8>
  %b = stablehlo.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xbf16>
  %c = stablehlo.constant dense<[(1.0, 2.0), (0.0, 1.0)]> : tensor<2xcomplex<f32>>
  %0 = stablehlo.dot_general %a, %a, batching_dims = [0] x [1], contracting_dims = [1] x [0] : (tensor<2x2xi8>, tensor<2x2xi8>) -> tensor<2xi32>
  %1 = stablehlo.dot %b, %b : (tensor<2x2xbf16>, tensor<2x2xbf16>) -> tensor<2x2xbf16>
  %2 = stablehlo.dot %c, %c : (tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>) -> tensor<complex<f32>>
  return %0, %1, %2 : tensor<2xi32>, tensor<2x2xbf16>, tensor<complex<f32>>
}

// -----

// Einstein's notation.
// CHECK:      dense<{{\[}}[5, 11], [11, 25]]>
// CHECK-NEXT: dense<5>
func.func @main() -> (tensor<2x2xi32>, tensor<i32>) {
  %a = stablehlo.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %0 = stablehlo.einsum %a, %a, config = "ij,kj->ki" : (tensor<2x2xi32>, tensor<2x2xi32>) -> tensor<2x2xi32>
  %1 = stablehlo.unary_einsum %a, config = "ii" : (tensor<2x2xi32>) -> tensor<i32>
  return %0, %1 : tensor<2x2xi32>, tensor<i32>
}

// -----

// Convolutions in groups.
// CHECK:      dense<{{\[\[}}[1, 2, 3], [8, 10, 12]]]>
// CHECK-NEXT: dense<{{\[\[}}[31, 2]]]>
func.func @main() -> (tensor<1x2x3xi32>, tensor<1x1x2xi32>) {
  %a = stablehlo.constant dense<[[[1, 2, 3], [4, 5, 6]]]> : tensor<1x2x3xi32>
  %k = stablehlo.constant dense<[[[1, 10]], [[2, -1]]]> : tensor<2x1x2xi32>
  %0 = stablehlo.convolution(%a, %k) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0],
    window = {stride = [2], pad = [[1, 1]], lhs_dilate = [2], reverse = [true]}
    {feature_group_count = 2, batch_group_count = 1} : (tensor<1x2x3xi32>, tensor<2x1x2xi32>) -> tensor<1x2x3xi32>
  %1 = stablehlo.convolution(%a, %k) dim_numbers = [f, b, 0]x[o, i, 0]->[0, b, f], window = {rhs_dilate = [2]}
    {feature_group_count = 1, batch_group_count = 2} : (tensor<1x2x3xi32>, tensor<2x1x2xi32>) -> tensor<1x1x2xi32>
  return %0, %1 : tensor<1x2x3xi32>, tensor<1x1x2xi32>
}

// -----

// Triangles.
// CHECK:      dense<{{\[}}[2.000000e+00, 0.000000e+00], [1.000000e+00, 3.000000e+00]]>
// CHECK-NEXT: dense<{{\[}}[1.000000e+00, 2.000000e+00]]>
func.func @main() -> (tensor<2x2xf32>, tensor<1x2xf32>) {
  %a = stablehlo.constant dense<[[4.0, 2.0], [2.0, 10.0]]> : tensor<2x2xf32>
  %b = stablehlo.constant dense<[[2.0, 7.0]]> : tensor<1x2xf32>
  %0 = stablehlo.cholesky %a, lower = true : (tensor<2x2xf32>) -> tensor<2x2xf32>
  %1 = "stablehlo.triangular_solve"(%0, %b) {left_side = false, lower = true, unit_diagonal = false,
    transpose_a = #stablehlo<transpose TRANSPOSE>} : (tensor<2x2xf32>, tensor<1x2xf32>) -> tensor<1x2xf32>
  return %0, %1 : tensor<2x2xf32>, tensor<1x2xf32>
}

// -----

// Fourier transforms, there and back.
// CHECK:      dense<[(1.100000e+01,0.000000e+00), (-2.000000e+00,3.000000e+00), (-3.000000e+00,0.000000e+00)]>
// CHECK-NEXT: dense<[1.000000e+00, 2.000000e+00, 3.000000e+00, 5.000000e+00]>
// CHECK-NEXT: dense<[(7.000000e+00,{{.*}}), (-2.000000e+00,1.73205078)]>
// CHECK-NEXT: dense<[7.000000e+00, 2.64575124]>
// CHECK-NEXT: dense<[1.000000e+00, 2.000000e+00, 4.000000e+00]>
func.func @main() -> (tensor<3xcomplex<f32>>, tensor<4xf32>, tensor<2xcomplex<f32>>, tensor<2xf32>, tensor<3xf32>) {
  %a = stablehlo.constant dense<[1.0, 2.0, 3.0, 5.0]> : tensor<4xf32>
  %b = stablehlo.constant dense<[1.0, 2.0, 4.0]> : tensor<3xf32>
  %0 = stablehlo.fft %a, type = RFFT, length = [4] : (tensor<4xf32>) -> tensor<3xcomplex<f32>>
  %1 = stablehlo.fft %0, type = IRFFT, length = [4] : (tensor<3xcomplex<f32>>) -> tensor<4xf32>
  %2 = stablehlo.fft %b, type = RFFT, length = [3] : (tensor<3xf32>) -> tensor<2xcomplex<f32>>
  %3 = stablehlo.abs %2 : (tensor<2xcomplex<f32>>) -> tensor<2xf32>
  %4 = stablehlo.fft %2, type = IRFFT, length = [3] : (tensor<2xcomplex<f32>>) -> tensor<3xf32>
  return %0, %1, %2, %3, %4 : tensor<3xcomplex<f32>>, tensor<4xf32>, tensor<2xcomplex<f32>>, tensor<2xf32>, tensor<3xf32>
}

// -----

// Normalization.
// CHECK:      dense<{{\[}}[-1.000000e+00, -1.000000e+00], [1.000000e+00, 3.000000e+00]]>
// CHECK-NEXT: dense<[2.000000e+00, 1.000000e+00]>
// CHECK-NEXT: dense<1.000000e+00>
// CHECK-NEXT: dense<{{\[}}[-2.250000e+00, -1.500000e+00], [-2.750000e+00, 1.500000e+00]]>
// CHECK-NEXT: dense<[5.000000e+00, 1.000000e+00]>
// CHECK-NEXT: dense<[4.000000e+00, 2.000000e+00]>
func.func @main() -> (tensor<2x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2x2xf32>, tensor<2xf32>, tensor<2xf32>) {
  %a = stablehlo.constant dense<[[1.0, 0.0], [3.0, 2.0]]> : tensor<2x2xf32>
  %s = stablehlo.constant dense<[2.0, 4.0]> : tensor<2xf32>
  %o = stablehlo.constant dense<[0.0, 1.0]> : tensor<2xf32>
  %v = stablehlo.constant dense<1.0> : tensor<2xf32>
  %0:3 = "stablehlo.batch_norm_training"(%a, %s, %o) {epsilon = 3.0 : f32, feature_index = 1} : (tensor<2x2xf32>, tensor<2xf32>, tensor<2xf32>) -> (tensor<2x2xf32>, tensor<2xf32>, tensor<2xf32>)
  %1:3 = "stablehlo.batch_norm_grad"(%a, %s, %o, %v, %a) {epsilon = 3.0 : f32, feature_index = 1} : (tensor<2x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2x2xf32>) -> (tensor<2x2xf32>, tensor<2xf32>, tensor<2xf32>)
  return %0#0, %0#1, %0#2, %1#0, %1#1, %1#2 : tensor<2x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2x2xf32>, tensor<2xf32>, tensor<2xf32>
}
