// RUN: gomlir-opt %s --split-input-file --verify-diagnostics

func.func @f(%a: tensor<2xf32>) {
  // expected-error@below {{expected entry 0 of 'broadcast_sizes' not to be negative, found -1}}
  %0 = "stablehlo.broadcast"(%a) {broadcast_sizes = array<i64: -1>} : (tensor<2xf32>) -> tensor<?x2xf32>
  return
}

// -----

func.func @f(%a: tensor<?xf32, #stablehlo.bounds<2>>) {
  // expected-error@below {{expected result #0 to have the inferred type tensor<3x?xf32, #stablehlo.bounds<?, 2>>, found tensor<3x4xf32>}}
  %0 = "stablehlo.broadcast"(%a) {broadcast_sizes = array<i64: 3>} : (tensor<?xf32, #stablehlo.bounds<2>>) -> tensor<3x4xf32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  // expected-error@below {{expected the result to have elements of type f32, like 'operand', found i32}}
  %0 = "stablehlo.broadcast_in_dim"(%a) {broadcast_dimensions = array<i64: 0>} : (tensor<2xf32>) -> tensor<2xi32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  // expected-error@below {{expected result #0 ('result') to be a ranked tensor of StableHLO elements, with a scale for each slice if quantized per axis of st}}
  %0 = "stablehlo.broadcast_in_dim"(%a) {broadcast_dimensions = array<i64: 0>} : (tensor<2xf32>) -> tensor<?xf32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  %0 = "stablehlo.broadcast_in_dim"(%a) {broadcast_dimensions = array<i64: 0>} : (tensor<2xf32>) -> tensor<?xf32, #stablehlo.bounds<2>>
  return
}

// -----

func.func @f(%a: tensor<1xf32>) {
  %0 = "stablehlo.broadcast_in_dim"(%a) {broadcast_dimensions = array<i64: 0>} : (tensor<1xf32>) -> tensor<?xf32, #stablehlo.bounds<2>>
  return
}

// -----

func.func @f(%a: tensor<?xf32, #stablehlo.bounds<3>>) {
  %0 = "stablehlo.broadcast_in_dim"(%a) {broadcast_dimensions = array<i64: 0>} : (tensor<?xf32, #stablehlo.bounds<3>>) -> tensor<?xf32, #stablehlo.bounds<2>>
  return
}

// -----

func.func @f(%a: tensor<?xf32, #stablehlo.bounds<3>>) {
  %0 = "stablehlo.broadcast_in_dim"(%a) {broadcast_dimensions = array<i64: 0>} : (tensor<?xf32, #stablehlo.bounds<3>>) -> tensor<5xf32>
  return
}

// -----

func.func @f(%a: tensor<?xf32, #stablehlo.bounds<3>>) {
  // expected-error@below {{expected result #0 ('result') to be a ranked tensor of StableHLO elements, with a scale for each slice if quantized per axis of st}}
  %0 = "stablehlo.broadcast_in_dim"(%a) {broadcast_dimensions = array<i64: 0>} : (tensor<?xf32, #stablehlo.bounds<3>>) -> tensor<?x?xf32, #stablehlo.bounds<3, 3>>
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  // expected-error@below {{expected dimension 0 of 'operand' to be 1 or 3, like dimension 1 of the result, found 2}}
  %0 = "stablehlo.broadcast_in_dim"(%a) {broadcast_dimensions = array<i64: 1>} : (tensor<2xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @f(%a: tensor<1x!quant.uniform<i8:f32:0, {2.0}>>) {
  %0 = "stablehlo.broadcast_in_dim"(%a) {broadcast_dimensions = array<i64: 1>} : (tensor<1x!quant.uniform<i8:f32:0, {2.0}>>) -> tensor<3x2x!quant.uniform<i8:f32:1, {2.0, 2.0}>>
  return
}

// -----

func.func @f(%a: tensor<2x!quant.uniform<i8:f32:0, {2.0, 3.0}>>) {
  %0 = "stablehlo.broadcast_in_dim"(%a) {broadcast_dimensions = array<i64: 1>} : (tensor<2x!quant.uniform<i8:f32:0, {2.0, 3.0}>>) -> tensor<3x2x!quant.uniform<i8:f32:1, {2.0, 2.0}>>
  return
}

// -----

func.func @f(%a: tensor<2xf32>, %b: tensor<2xi32>) {
  // expected-error@below {{expected 'output_dimensions' to have one entry for each dimension of the result, which has rank 1, found 2}}
  %0 = "stablehlo.dynamic_broadcast_in_dim"(%a, %b) {broadcast_dimensions = array<i64: 0>} : (tensor<2xf32>, tensor<2xi32>) -> tensor<?xf32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>, %b: tensor<1xi32>) {
  // expected-error@below {{expected the result to have elements of type f32, like 'operand', found i32}}
  %0 = "stablehlo.dynamic_broadcast_in_dim"(%a, %b) {broadcast_dimensions = array<i64: 0>} : (tensor<2xf32>, tensor<1xi32>) -> tensor<?xi32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  %b = stablehlo.constant dense<[3]> : tensor<1xi32>
  // expected-error@below {{expected dimension 0 of 'operand' to be 1 or 3, like dimension 0 of the result, found 2}}
  %0 = "stablehlo.dynamic_broadcast_in_dim"(%a, %b) {broadcast_dimensions = array<i64: 0>} : (tensor<2xf32>, tensor<1xi32>) -> tensor<?xf32>
  return
}

// -----

func.func @f(%a: tensor<?xf32>, %b: tensor<1xi32>) {
  // expected-error@below {{expected the known expanding and non-expanding dimensions to name dimension 0 of 'operand' only once}}
  %0 = "stablehlo.dynamic_broadcast_in_dim"(%a, %b) {broadcast_dimensions = array<i64: 0>, known_expanding_dimensions = array<i64: 0>, known_nonexpanding_dimensions = array<i64: 0>} : (tensor<?xf32>, tensor<1xi32>) -> tensor<?xf32>
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>) {
  // expected-error@below {{expected the result to have elements of type f32, like 'operand', found i32}}
  %0 = "stablehlo.reshape"(%a) : (tensor<2x3xf32>) -> tensor<6xi32>
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>) {
  // expected-error@below {{expected the result to have 6 elements, like 'operand', found 5}}
  %0 = "stablehlo.reshape"(%a) : (tensor<2x3xf32>) -> tensor<5xf32>
  return
}

// -----

func.func @f(%a: tensor<?x3xf32>) {
  %0 = "stablehlo.reshape"(%a) : (tensor<?x3xf32>) -> tensor<5xf32>
  return
}

// -----

func.func @f(%a: tensor<?x3xf32, #stablehlo.bounds<2, ?>>) {
  %0 = "stablehlo.reshape"(%a) : (tensor<?x3xf32, #stablehlo.bounds<2, ?>>) -> tensor<?xf32, #stablehlo.bounds<6>>
  return
}

// -----

func.func @f(%a: tensor<?x3xf32, #stablehlo.bounds<2, ?>>) {
  %0 = "stablehlo.reshape"(%a) : (tensor<?x3xf32, #stablehlo.bounds<2, ?>>) -> tensor<3x?xf32, #stablehlo.bounds<?, 4>>
  return
}

// -----

func.func @f(%a: tensor<?x3xf32, #stablehlo.bounds<2, ?>>) {
  %0 = "stablehlo.reshape"(%a) : (tensor<?x3xf32, #stablehlo.bounds<2, ?>>) -> tensor<7xf32>
  return
}

// -----

func.func @f(%a: tensor<6xf32>) {
  %0 = "stablehlo.reshape"(%a) : (tensor<6xf32>) -> tensor<?xf32, #stablehlo.bounds<6>>
  return
}

// -----

func.func @f(%a: tensor<2x!quant.uniform<i8:f32, 1.0>>) {
  // expected-error@below {{expected the result to have elements of type !quant.uniform<i8:f32, 1.000000e+00>, like 'operand'}}
  %0 = "stablehlo.reshape"(%a) : (tensor<2x!quant.uniform<i8:f32, 1.0>>) -> tensor<1x2x!quant.uniform<i8:f32, 2.0>>
  return
}

// -----

func.func @f(%a: tensor<3x2x!quant.uniform<i8:f32:1, {2.0, 3.0}>>) {
  %0 = "stablehlo.reshape"(%a) : (tensor<3x2x!quant.uniform<i8:f32:1, {2.0, 3.0}>>) -> tensor<1x3x2x!quant.uniform<i8:f32:2, {2.0, 3.0}>>
  return
}

// -----

func.func @f(%a: tensor<3x2x!quant.uniform<i8:f32:1, {2.0, 3.0}>>) {
  // expected-error@below {{expected the sizes before the quantized dimension of the result to multiply to 3, like those of 'operand', found 1}}
  %0 = "stablehlo.reshape"(%a) : (tensor<3x2x!quant.uniform<i8:f32:1, {2.0, 3.0}>>) -> tensor<2x3x!quant.uniform<i8:f32:0, {2.0, 3.0}>>
  return
}

// -----

func.func @f(%a: tensor<6xf32>, %b: tensor<1xi32>) {
  // expected-error@below {{expected the result to have 6 elements, like 'operand', found 5}}
  %0 = "stablehlo.dynamic_reshape"(%a, %b) : (tensor<6xf32>, tensor<1xi32>) -> tensor<5xf32>
  return
}

// -----

func.func @f(%a: tensor<6xf32>) {
  %b = stablehlo.constant dense<[5]> : tensor<1xi32>
  // expected-error@below {{expected the result to have 6 elements, like 'operand', found 5}}
  %0 = "stablehlo.dynamic_reshape"(%a, %b) : (tensor<6xf32>, tensor<1xi32>) -> tensor<?xf32>
  return
}

// -----

func.func @f(%a: tensor<3x2x!quant.uniform<i8:f32:1, {2.0, 3.0}>>) {
  %0 = "stablehlo.transpose"(%a) {permutation = array<i64: 1, 0>} : (tensor<3x2x!quant.uniform<i8:f32:1, {2.0, 3.0}>>) -> tensor<2x3x!quant.uniform<i8:f32:0, {2.0, 3.0}>>
  return
}

// -----

func.func @f(%a: tensor<2x2x2x!quant.uniform<i8:f32:1, {2.0, 3.0}>>) {
  %0 = "stablehlo.transpose"(%a) {permutation = array<i64: 1, 2, 0>} : (tensor<2x2x2x!quant.uniform<i8:f32:1, {2.0, 3.0}>>) -> tensor<2x2x2x!quant.uniform<i8:f32:0, {2.0, 3.0}>>
  return
}

// -----

func.func @f(%a: tensor<2x2x2x!quant.uniform<i8:f32:1, {2.0, 3.0}>>) {
  // expected-error@below {{expected result #0 to have the inferred type tensor<2x2x2x!quant.uniform<i8:f32:0, }}
  %0 = "stablehlo.transpose"(%a) {permutation = array<i64: 1, 2, 0>} : (tensor<2x2x2x!quant.uniform<i8:f32:1, {2.0, 3.0}>>) -> tensor<2x2x2x!quant.uniform<i8:f32:2, {2.0, 3.0}>>
  return
}

// -----

func.func @f(%a: tensor<2x2xf32>) {
  // expected-error@below {{expected 'permutation' to name dimension 1 of 'operand' only once}}
  %0 = "stablehlo.transpose"(%a) {permutation = array<i64: 1, 1>} : (tensor<2x2xf32>) -> tensor<2x2xf32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  // expected-error@below {{expected 'dimensions' to name a dimension of 'operand', which has rank 1, found 1}}
  %0 = "stablehlo.reverse"(%a) {dimensions = array<i64: 1>} : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%a: tensor<2x!quant.uniform<i8:f32, 1.0>>) {
  // expected-error@below {{expected result #0 to have the inferred type tensor<2x!quant.uniform<i8:f32, 1.000000e+00>>}}
  %0 = "stablehlo.reverse"(%a) {dimensions = array<i64: 0>} : (tensor<2x!quant.uniform<i8:f32, 1.0>>) -> tensor<2x!quant.uniform<i8:f32, 2.0>>
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  // expected-error@below {{expected 'dimension' to name a dimension of 'operand', which has rank 1, found 1}}
  %0 = "stablehlo.get_dimension_size"(%a) {dimension = 1} : (tensor<2xf32>) -> tensor<i32>
  return
}

// -----

func.func @f(%a: tensor<4xf32>, %b: tensor<i32>) {
  %0 = "stablehlo.set_dimension_size"(%a, %b) {dimension = 0} : (tensor<4xf32>, tensor<i32>) -> tensor<?xf32, #stablehlo.bounds<4>>
  return
}

// -----

func.func @f(%a: tensor<4xf32>, %b: tensor<i32>) {
  // expected-error@below {{expected result #0 to have the inferred type tensor<?xf32, #stablehlo.bounds<4>>, found tensor<5xf32>}}
  %0 = "stablehlo.set_dimension_size"(%a, %b) {dimension = 0} : (tensor<4xf32>, tensor<i32>) -> tensor<5xf32>
  return
}

// -----

func.func @f(%a: tensor<4xf32>) {
  %b = stablehlo.constant dense<2> : tensor<i32>
  %0 = "stablehlo.set_dimension_size"(%a, %b) {dimension = 0} : (tensor<4xf32>, tensor<i32>) -> tensor<3xf32>
  return
}

// -----

func.func @f(%a: tensor<?xf32, #stablehlo.bounds<4>>) {
  %b = stablehlo.constant dense<4> : tensor<i32>
  // expected-error@below {{expected result #0 to have the inferred type tensor<4xf32>, found tensor<3xf32>}}
  %0 = "stablehlo.set_dimension_size"(%a, %b) {dimension = 0} : (tensor<?xf32, #stablehlo.bounds<4>>, tensor<i32>) -> tensor<3xf32>
  return
}

// -----

func.func @f(%a: tensor<4xf32>) {
  %b = stablehlo.constant dense<5> : tensor<i32>
  %0 = "stablehlo.set_dimension_size"(%a, %b) {dimension = 0} : (tensor<4xf32>, tensor<i32>) -> tensor<?xf32>
  return
}
