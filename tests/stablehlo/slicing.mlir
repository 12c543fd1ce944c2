// RUN: gomlir-opt %s --split-input-file --verify-diagnostics

func.func @f(%a: tensor<6xf32>) {
  %0 = "stablehlo.slice"(%a) {start_indices = array<i64: 1>, limit_indices = array<i64: 6>, strides = array<i64: 2>} : (tensor<6xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @f(%a: tensor<?xf32, #stablehlo.bounds<5>>) {
  // expected-error@below {{expected the limit in dimension 0 of 'operand' to be at most 5, found 6}}
  %0 = "stablehlo.slice"(%a) {start_indices = array<i64: 1>, limit_indices = array<i64: 6>, strides = array<i64: 2>} : (tensor<?xf32, #stablehlo.bounds<5>>) -> tensor<3xf32>
  return
}

// -----

func.func @f(%a: tensor<?xf32>) {
  // expected-error@below {{expected result #0 to have the inferred type tensor<3xf32>, found tensor<2xf32>}}
  %0 = "stablehlo.slice"(%a) {start_indices = array<i64: 1>, limit_indices = array<i64: 6>, strides = array<i64: 2>} : (tensor<?xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%a: tensor<6xf32>) {
  // expected-error@below {{expected the start in dimension 0 of 'operand' to be from 0 to the limit 2, found -1}}
  %0 = "stablehlo.slice"(%a) {start_indices = array<i64: -1>, limit_indices = array<i64: 2>, strides = array<i64: 1>} : (tensor<6xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @f(%a: tensor<2x!quant.uniform<i8:f32, 1.0>>) {
  // expected-error@below {{expected result #0 to have the inferred type tensor<2x!quant.uniform<i8:f32, 1.000000e+00>>}}
  %0 = "stablehlo.slice"(%a) {start_indices = array<i64: 0>, limit_indices = array<i64: 2>, strides = array<i64: 1>} : (tensor<2x!quant.uniform<i8:f32, 1.0>>) -> tensor<2x!quant.uniform<i8:f32, 2.0>>
  return
}

// -----

func.func @f(%a: tensor<2x!quant.uniform<i8:f32:0, {1.0, 2.0}>>) {
  // expected-error@below {{expected operand #0 ('operand') to be a ranked tensor of StableHLO elements, not quantized per axis}}
  %0 = "stablehlo.slice"(%a) {start_indices = array<i64: 0>, limit_indices = array<i64: 1>, strides = array<i64: 1>} : (tensor<2x!quant.uniform<i8:f32:0, {1.0, 2.0}>>) -> tensor<1x!quant.uniform<i8:f32:0, {1.0}>>
  return
}

// -----

func.func @f(%a: tensor<?xf32, #stablehlo.bounds<5>>, %b: tensor<i32>) {
  // expected-error@below {{expected the slice of dimension 0 of 'operand' to be at most 5 long, found 6}}
  %0 = "stablehlo.dynamic_slice"(%a, %b) {slice_sizes = array<i64: 6>} : (tensor<?xf32, #stablehlo.bounds<5>>, tensor<i32>) -> tensor<6xf32>
  return
}

// -----

func.func @f(%a: tensor<5xf32>, %b: tensor<i32>) {
  // expected-error@below {{expected the slice of dimension 0 of 'operand' to be at most 5 long, found 6}}
  %0 = "stablehlo.dynamic_slice"(%a, %b) {slice_sizes = array<i64: 6>} : (tensor<5xf32>, tensor<i32>) -> tensor<6xf32>
  return
}

// -----

func.func @f(%a: tensor<5xf32>, %b: tensor<2xi32>, %c: tensor<i32>) {
  // expected-error@below {{expected 'update' to have elements of type f32, like 'operand', found i32}}
  %0 = "stablehlo.dynamic_update_slice"(%a, %b, %c) : (tensor<5xf32>, tensor<2xi32>, tensor<i32>) -> tensor<5xf32>
  return
}

// -----

func.func @f(%a: tensor<?xf32, #stablehlo.bounds<5>>, %b: tensor<6xf32>, %c: tensor<i32>) {
  // expected-error@below {{expected dimension 0 of 'update' to be at most 5, to fit in 'operand', found 6}}
  %0 = "stablehlo.dynamic_update_slice"(%a, %b, %c) : (tensor<?xf32, #stablehlo.bounds<5>>, tensor<6xf32>, tensor<i32>) -> tensor<?xf32>
  return
}

// -----

func.func @f(%a: tensor<5xf32>, %b: tensor<?xf32, #stablehlo.bounds<6>>, %c: tensor<i32>) {
  %0 = "stablehlo.dynamic_update_slice"(%a, %b, %c) : (tensor<5xf32>, tensor<?xf32, #stablehlo.bounds<6>>, tensor<i32>) -> tensor<5xf32>
  return
}

// -----

func.func @f(%a: tensor<5xf32>, %b: tensor<1xi32>, %c: tensor<1xi32>, %d: tensor<1xi32>) {
  // expected-error@below {{expected the result to have elements of type f32, like 'operand', found i32}}
  %0 = "stablehlo.real_dynamic_slice"(%a, %b, %c, %d) : (tensor<5xf32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<?xi32>
  return
}

// -----

func.func @f(%a: tensor<5xf32>, %b: tensor<1xi32>, %c: tensor<1xi32>, %d: tensor<1xi32>) {
  // expected-error@below {{expected the result to have rank 1, found 2}}
  %0 = "stablehlo.real_dynamic_slice"(%a, %b, %c, %d) : (tensor<5xf32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<?x?xf32>
  return
}

// -----

func.func @f(%a: tensor<5xf32>, %b: tensor<2xi32>, %c: tensor<2xi32>, %d: tensor<2xi32>) {
  // expected-error@below {{expected 'start_indices' to have one entry for each dimension of 'operand', which has rank 1, found 2}}
  %0 = "stablehlo.real_dynamic_slice"(%a, %b, %c, %d) : (tensor<5xf32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<?xf32>
  return
}

// -----

func.func @f(%a: tensor<3xf32>, %b: tensor<f32>) {
  %0 = "stablehlo.pad"(%a, %b) {edge_padding_low = array<i64: 1>, edge_padding_high = array<i64: -2>, interior_padding = array<i64: 2>} : (tensor<3xf32>, tensor<f32>) -> tensor<6xf32>
  return
}

// -----

func.func @f(%a: tensor<0xf32>, %b: tensor<f32>) {
  %0 = "stablehlo.pad"(%a, %b) {edge_padding_low = array<i64: 1>, edge_padding_high = array<i64: 1>, interior_padding = array<i64: 2>} : (tensor<0xf32>, tensor<f32>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%a: tensor<?xf32, #stablehlo.bounds<3>>, %b: tensor<f32>) {
  // expected-error@below {{expected result #0 to have the inferred type tensor<?xf32, #stablehlo.bounds<5>>, found tensor<6xf32>}}
  %0 = "stablehlo.pad"(%a, %b) {edge_padding_low = array<i64: 1>, edge_padding_high = array<i64: 1>, interior_padding = array<i64: 0>} : (tensor<?xf32, #stablehlo.bounds<3>>, tensor<f32>) -> tensor<6xf32>
  return
}

// -----

func.func @f(%a: tensor<3xf32>, %b: tensor<i32>) {
  // expected-error@below {{expected 'padding_value' to have elements of type f32, like 'operand', found i32}}
  %0 = "stablehlo.pad"(%a, %b) {edge_padding_low = array<i64: 1>, edge_padding_high = array<i64: 1>, interior_padding = array<i64: 0>} : (tensor<3xf32>, tensor<i32>) -> tensor<5xf32>
  return
}

// -----

func.func @f(%a: tensor<3xf32>, %b: tensor<1xf32>) {
  // expected-error@below {{expected 'padding_value' to have rank 0, found 1}}
  %0 = "stablehlo.pad"(%a, %b) {edge_padding_low = array<i64: 1>, edge_padding_high = array<i64: 1>, interior_padding = array<i64: 0>} : (tensor<3xf32>, tensor<1xf32>) -> tensor<5xf32>
  return
}

// -----

func.func @f(%a: tensor<3xf32>, %b: tensor<f32>) {
  // expected-error@below {{expected dimension 0 of 'operand' to have a valid size after padding, found 18446744073709551617}}
  %0 = "stablehlo.pad"(%a, %b) {edge_padding_low = array<i64: 0>, edge_padding_high = array<i64: 0>, interior_padding = array<i64: 9223372036854775807>} : (tensor<3xf32>, tensor<f32>) -> tensor<1xf32>
  return
}

// -----

func.func @f(%a: tensor<3xf32>, %b: tensor<i32>, %c: tensor<1xi32>, %d: tensor<1xi32>, %e: tensor<1xi32>) {
  // expected-error@below {{expected 'padding_value' to have elements of type f32, like 'operand', found i32}}
  %0 = "stablehlo.dynamic_pad"(%a, %b, %c, %d, %e) : (tensor<3xf32>, tensor<i32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<?xf32>
  return
}

// -----

func.func @f(%a: tensor<3xf32>, %b: tensor<f32>, %c: tensor<1xi32>, %d: tensor<1xi32>, %e: tensor<1xi32>) {
  // expected-error@below {{expected the result to have rank 1, found 2}}
  %0 = "stablehlo.dynamic_pad"(%a, %b, %c, %d, %e) : (tensor<3xf32>, tensor<f32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<?x?xf32>
  return
}

// -----

func.func @f(%a: tensor<3xf32>, %b: tensor<f32>) {
  %c = stablehlo.constant dense<[1]> : tensor<1xi32>
  %d = stablehlo.constant dense<[2]> : tensor<1xi32>
  %e = stablehlo.constant dense<[1]> : tensor<1xi32>
  %0 = "stablehlo.dynamic_pad"(%a, %b, %c, %d, %e) : (tensor<3xf32>, tensor<f32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<8xf32>
  return
}

// -----

func.func @f(%a: tensor<?x2xf32, #stablehlo.bounds<3, ?>>, %b: tensor<2x?xf32>) {
  // expected-error@below {{expected result #0 to have the inferred type tensor<?x2xf32, #stablehlo.bounds<5, ?>>, found tensor<6x2xf32>}}
  %0 = "stablehlo.concatenate"(%a, %b) {dimension = 0} : (tensor<?x2xf32, #stablehlo.bounds<3, ?>>, tensor<2x?xf32>) -> tensor<6x2xf32>
  return
}

// -----

func.func @f(%a: tensor<?x2xf32, #stablehlo.bounds<3, ?>>, %b: tensor<2x?xf32>) {
  %0 = "stablehlo.concatenate"(%a, %b) {dimension = 0} : (tensor<?x2xf32, #stablehlo.bounds<3, ?>>, tensor<2x?xf32>) -> tensor<5x2xf32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>, %b: tensor<2xi32>) {
  // expected-error@below {{expected input #1 to have elements of type f32, like input #0, found i32}}
  %0 = "stablehlo.concatenate"(%a, %b) {dimension = 0} : (tensor<2xf32>, tensor<2xi32>) -> tensor<4xf32>
  return
}

// -----

func.func @f(%a: tensor<2x2xf32>, %b: tensor<2x3xf32>) {
  // expected-error@below {{expected dimension 1 of input #1 to be 2, like that of the inputs before it, found 3}}
  %0 = "stablehlo.concatenate"(%a, %b) {dimension = 0} : (tensor<2x2xf32>, tensor<2x3xf32>) -> tensor<4x2xf32>
  return
}

// -----

func.func @f(%a: tensor<2x!quant.uniform<i8:f32, 1.0>>, %b: tensor<2x!quant.uniform<i8:f32, 2.0>>) {
  // expected-error@below {{expected input #1 to have elements of type !quant.uniform<i8:f32, 1.000000e+00>, like input #0}}
  %0 = "stablehlo.concatenate"(%a, %b) {dimension = 0} : (tensor<2x!quant.uniform<i8:f32, 1.0>>, tensor<2x!quant.uniform<i8:f32, 2.0>>) -> tensor<4x!quant.uniform<i8:f32, 3.0>>
  return
}
