// RUN: gomlir-opt %s --split-input-file --verify-diagnostics

func.func @f(%a0: tensor<1x5x4xf32>, %a1: tensor<3x2x6xf32>) {
  %r = "stablehlo.convolution"(%a0, %a1) {dimension_numbers = #stablehlo.conv<[b, 0, f]x[0, i, o]->[f, b, 0]>, feature_group_count = 2, batch_group_count = 1, window_strides = array<i64: 2>, lhs_dilation = array<i64: 3>, rhs_dilation = array<i64: 2>, padding = dense<[[-1, 4]]> : tensor<1x2xi64>}
    : (tensor<1x5x4xf32>, tensor<3x2x6xf32>) -> tensor<6x1x6xf32>
  return
}

// -----

func.func @f(%a0: tensor<4x2x3xf32>, %a1: tensor<5x3x6xf32>) {
  %r = "stablehlo.convolution"(%a0, %a1) {dimension_numbers = #stablehlo.conv<[b, 0, f]x[0, i, o]->[f, b, 0]>, feature_group_count = 1, batch_group_count = 2}
    : (tensor<4x2x3xf32>, tensor<5x3x6xf32>) -> tensor<6x2x0xf32>
  return
}

// -----

func.func @f(%a0: tensor<1x5x4xf32>, %a1: tensor<3x4x6xf32>) {
  // expected-error @below {{input feature dimension 1 of 'rhs' to be 2}}
  %r = "stablehlo.convolution"(%a0, %a1) {dimension_numbers = #stablehlo.conv<[b, 0, f]x[0, i, o]->[f, b, 0]>, feature_group_count = 2, batch_group_count = 1}
    : (tensor<1x5x4xf32>, tensor<3x4x6xf32>) -> tensor<6x1x3xf32>
  return
}

// -----

func.func @f(%a0: tensor<1x5x4xf32>, %a1: tensor<3x4x6xf32>) {
  // expected-error @below {{dimension 2 of 'lhs' to be a multiple of 'feature_group_count'}}
  %r = "stablehlo.convolution"(%a0, %a1) {dimension_numbers = #stablehlo.conv<[b, 0, f]x[0, i, o]->[f, b, 0]>, feature_group_count = 3, batch_group_count = 1}
    : (tensor<1x5x4xf32>, tensor<3x4x6xf32>) -> tensor<6x1x3xf32>
  return
}

// -----

func.func @f(%a0: tensor<1x5x4xf32>, %a1: tensor<3x4x6xf32>) {
  // expected-error @below {{to be 1, found 2 and 2}}
  %r = "stablehlo.convolution"(%a0, %a1) {dimension_numbers = #stablehlo.conv<[b, 0, f]x[0, i, o]->[f, b, 0]>, feature_group_count = 2, batch_group_count = 2}
    : (tensor<1x5x4xf32>, tensor<3x4x6xf32>) -> tensor<6x1x3xf32>
  return
}

// -----

func.func @f(%a0: tensor<1x5x4xf32>, %a1: tensor<3x4x6xf32>) {
  // expected-error @below {{entry 0 of 'window_strides' to be positive}}
  %r = "stablehlo.convolution"(%a0, %a1) {dimension_numbers = #stablehlo.conv<[b, 0, f]x[0, i, o]->[f, b, 0]>, feature_group_count = 1, batch_group_count = 1, window_strides = array<i64: 0>}
    : (tensor<1x5x4xf32>, tensor<3x4x6xf32>) -> tensor<6x1x3xf32>
  return
}

// -----

func.func @f(%a0: tensor<1x5x4xf32>, %a1: tensor<3x4x6xf32>) {
  // expected-error @below {{'rhs_dilation' to have one entry for each dimension of the window}}
  %r = "stablehlo.convolution"(%a0, %a1) {dimension_numbers = #stablehlo.conv<[b, 0, f]x[0, i, o]->[f, b, 0]>, feature_group_count = 1, batch_group_count = 1, rhs_dilation = array<i64: 1, 1>}
    : (tensor<1x5x4xf32>, tensor<3x4x6xf32>) -> tensor<6x1x3xf32>
  return
}

// -----

func.func @f(%a0: tensor<1x5x4xf32>, %a1: tensor<3x4x6xf32>) {
  // expected-error @below {{beyond the range of sizes}}
  %r = "stablehlo.convolution"(%a0, %a1) {dimension_numbers = #stablehlo.conv<[b, 0, f]x[0, i, o]->[f, b, 0]>, feature_group_count = 1, batch_group_count = 1, lhs_dilation = array<i64: 4611686018427387904>}
    : (tensor<1x5x4xf32>, tensor<3x4x6xf32>) -> tensor<6x1x3xf32>
  return
}

// -----

func.func @f(%a0: tensor<1x5x4xf32>, %a1: tensor<3x4x6xf16>) {
  // expected-error @below {{'rhs' to have elements of type f32}}
  %r = "stablehlo.convolution"(%a0, %a1) {dimension_numbers = #stablehlo.conv<[b, 0, f]x[0, i, o]->[f, b, 0]>, feature_group_count = 1, batch_group_count = 1}
    : (tensor<1x5x4xf32>, tensor<3x4x6xf16>) -> tensor<6x1x3xf32>
  return
}

// -----

func.func @f(%a0: tensor<1x5x4xf32>, %a1: tensor<1x4x6x!quant.uniform<i8:f32:0, {1.0}>>) {
  // expected-error @below {{output feature dimension 2, found dimension 0}}
  %r = "stablehlo.convolution"(%a0, %a1) {dimension_numbers = #stablehlo.conv<[b, 0, f]x[0, i, o]->[f, b, 0]>, feature_group_count = 1, batch_group_count = 1}
    : (tensor<1x5x4xf32>, tensor<1x4x6x!quant.uniform<i8:f32:0, {1.0}>>) -> tensor<6x1x5xf32>
  return
}

// -----

func.func @f(%a0: tensor<1x5x4xf32>, %a1: tensor<3x4x6xf32>, %a2: tensor<1x2xi32>) {
  %r = "stablehlo.dynamic_conv"(%a0, %a1, %a2) {dimension_numbers = #stablehlo.conv<[b, 0, f]x[0, i, o]->[f, b, 0]>, feature_group_count = 1, batch_group_count = 1}
    : (tensor<1x5x4xf32>, tensor<3x4x6xf32>, tensor<1x2xi32>) -> tensor<6x1x9xf32>
  return
}

// -----

func.func @f(%a0: tensor<1x5x4xf32>, %a1: tensor<3x4x6xf32>, %a2: tensor<2x2xi32>) {
  // expected-error @below {{dimension 0 of 'padding' to be 1}}
  %r = "stablehlo.dynamic_conv"(%a0, %a1, %a2) {dimension_numbers = #stablehlo.conv<[b, 0, f]x[0, i, o]->[f, b, 0]>, feature_group_count = 1, batch_group_count = 1}
    : (tensor<1x5x4xf32>, tensor<3x4x6xf32>, tensor<2x2xi32>) -> tensor<6x1x9xf32>
  return
}
