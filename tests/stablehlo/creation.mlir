// RUN: gomlir-opt %s --split-input-file --verify-diagnostics

func.func @f() {
  %0 = "stablehlo.constant"() {value = dense<1> : tensor<2xi8>} : () -> tensor<2x!quant.uniform<i8:f32, 1.0>>
  return
}

// -----

func.func @f() {
  // expected-error@below {{expected result #0 to have the inferred type tensor<2xui8>, found tensor<2x!quant.uniform<u8:f32, 1.000000e+00>>}}
  %0 = "stablehlo.constant"() {value = dense<1> : tensor<2xui8>} : () -> tensor<2x!quant.uniform<u8:f32, 1.0>>
  return
}

// -----

func.func @f() {
  %0 = "stablehlo.constant"() {value = dense<1> : tensor<2xi8>} : () -> tensor<2x!quant.uniform<u8:f32, 1.0>>
  return
}

// -----

func.func @f() {
  // expected-error@below {{expected result #0 to have the inferred type tensor<2xui8>, found tensor<2x!quant.uniform<i8:f32, 1.000000e+00>>}}
  %0 = "stablehlo.constant"() {value = dense<1> : tensor<2xui8>} : () -> tensor<2x!quant.uniform<i8:f32, 1.0>>
  return
}

// -----

func.func @f() {
  // expected-error@below {{expected result #0 to have the inferred type tensor<2xi16>, found tensor<2x!quant.uniform<i8:f32, 1.000000e+00>>}}
  %0 = "stablehlo.constant"() {value = dense<1> : tensor<2xi16>} : () -> tensor<2x!quant.uniform<i8:f32, 1.0>>
  return
}

// -----

func.func @f() {
  // expected-error@below {{expected result #0 to have the inferred type tensor<2xf32>, found tensor<2x!quant.uniform<i8:f32, 1.000000e+00>>}}
  %0 = "stablehlo.constant"() {value = dense<1.0> : tensor<2xf32>} : () -> tensor<2x!quant.uniform<i8:f32, 1.0>>
  return
}

// -----

func.func @f() {
  // expected-error@below {{expected result #0 to have the inferred type tensor<2xi8>, found tensor<3xi8>}}
  %0 = "stablehlo.constant"() {value = dense<1> : tensor<2xi8>} : () -> tensor<3xi8>
  return
}

// -----

func.func @f() {
  // expected-error@below {{expected 'iota_dimension' to name a dimension of the result, which has rank 1, found 1}}
  %0 = "stablehlo.iota"() {iota_dimension = 1} : () -> tensor<2xi8>
  return
}

// -----

func.func @f() {
  // expected-error@below {{expected result #0 ('output') to be a ranked tensor of integers, floats, complex numbers or per-tensor quantized values of static }}
  %0 = "stablehlo.iota"() {iota_dimension = 0} : () -> tensor<?xi8, #stablehlo.bounds<2>>
  return
}

// -----

func.func @f(%a: tensor<2xi32>) {
  // expected-error@below {{expected 'output_shape' to have one entry for each dimension of the result, which has rank 1, found 2}}
  %0 = "stablehlo.dynamic_iota"(%a) {iota_dimension = 0} : (tensor<2xi32>) -> tensor<?xi8>
  return
}

// -----

func.func @f() {
  %a = stablehlo.constant dense<[3]> : tensor<1xi32>
  // expected-error@below {{expected dimension 0 of the result to be 3, found at most 2}}
  %0 = "stablehlo.dynamic_iota"(%a) {iota_dimension = 0} : (tensor<1xi32>) -> tensor<?xi8, #stablehlo.bounds<2>>
  return
}

// -----

func.func @f() {
  %a = stablehlo.constant dense<[3]> : tensor<1xi32>
  // expected-error@below {{expected dimension 0 of the result to be 3, found 2}}
  %0 = "stablehlo.dynamic_iota"(%a) {iota_dimension = 0} : (tensor<1xi32>) -> tensor<2xi8>
  return
}

// -----

func.func @f(%a: tensor<i32>, %b: tensor<i32>, %c: tensor<1xi32>) {
  // expected-error@below {{expected 'a' and 'b' to be floats for a normal distribution, found i32}}
  %0 = "stablehlo.rng"(%a, %b, %c) {rng_distribution = #stablehlo<rng_distribution NORMAL>} : (tensor<i32>, tensor<i32>, tensor<1xi32>) -> tensor<2xi32>
  return
}

// -----

func.func @f(%a: tensor<i32>, %b: tensor<f32>, %c: tensor<1xi32>) {
  // expected-error@below {{expected 'b' to have elements of type i32, like 'a', found f32}}
  %0 = "stablehlo.rng"(%a, %b, %c) {rng_distribution = #stablehlo<rng_distribution UNIFORM>} : (tensor<i32>, tensor<f32>, tensor<1xi32>) -> tensor<2xi32>
  return
}

// -----

func.func @f(%a: tensor<i32>, %b: tensor<i32>) {
  %c = stablehlo.constant dense<[-1]> : tensor<1xi32>
  // expected-error@below {{expected entry 0 of 'shape' not to be negative, found -1}}
  %0 = "stablehlo.rng"(%a, %b, %c) {rng_distribution = #stablehlo<rng_distribution UNIFORM>} : (tensor<i32>, tensor<i32>, tensor<1xi32>) -> tensor<?xi32>
  return
}

// -----

func.func @f(%a: tensor<i32>, %b: tensor<i32>) {
  %c = stablehlo.constant dense<[3]> : tensor<1xi32>
  // expected-error@below {{expected dimension 0 of the result to be 3, found 2}}
  %0 = "stablehlo.rng"(%a, %b, %c) {rng_distribution = #stablehlo<rng_distribution UNIFORM>} : (tensor<i32>, tensor<i32>, tensor<1xi32>) -> tensor<2xi32>
  return
}

// -----

func.func @f(%a: tensor<5xui32>) {
  %0:2 = "stablehlo.rng_bit_generator"(%a) {rng_algorithm = #stablehlo<rng_algorithm THREE_FRY>} : (tensor<5xui32>) -> (tensor<5xui32>, tensor<2xf32>)
  return
}

// -----

func.func @f(%a: tensor<2xui64>) {
  %0:2 = "stablehlo.rng_bit_generator"(%a) {rng_algorithm = #stablehlo<rng_algorithm THREE_FRY>} : (tensor<2xui64>) -> (tensor<2xui32>, tensor<2xf32>)
  return
}

// -----

func.func @f(%a: tensor<2xui64>) {
  // expected-error@below {{expected dimension 0 of 'output_state' to be 2, like that of 'initial_state', found 3}}
  %0:2 = "stablehlo.rng_bit_generator"(%a) {rng_algorithm = #stablehlo<rng_algorithm THREE_FRY>} : (tensor<2xui64>) -> (tensor<3xui64>, tensor<2xf32>)
  return
}
