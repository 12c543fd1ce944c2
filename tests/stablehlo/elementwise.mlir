// RUN: gomlir-opt %s --split-input-file --verify-diagnostics

func.func @f(%a: tensor<?x3xf32>, %b: tensor<2x?xf32>) {
  %0 = "stablehlo.add"(%a, %b) : (tensor<?x3xf32>, tensor<2x?xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>, %b: tensor<2x4xf32>) {
  // expected-error@below {{expected dimension 1 of 'rhs' to be 3, like that of 'lhs', found 4}}
  %0 = "stablehlo.add"(%a, %b) : (tensor<2x3xf32>, tensor<2x4xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>, %b: tensor<2xi32>) {
  // expected-error@below {{expected 'rhs' to have elements of type f32, like 'lhs', found i32}}
  %0 = "stablehlo.add"(%a, %b) : (tensor<2xf32>, tensor<2xi32>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%a: tensor<?xf32, #stablehlo.bounds<4>>, %b: tensor<?xf32, #stablehlo.bounds<6>>) {
  // expected-error@below {{expected result #0 to have the inferred type tensor<?xf32, #stablehlo.bounds<4>>, found tensor<5xf32>}}
  %0 = "stablehlo.add"(%a, %b) : (tensor<?xf32, #stablehlo.bounds<4>>, tensor<?xf32, #stablehlo.bounds<6>>) -> tensor<5xf32>
  return
}

// -----

func.func @f(%a: tensor<2x!quant.uniform<i8:f32, 1.0>>, %b: tensor<2x!quant.uniform<i8:f32:0, {1.0,2.0}>>) {
  %0 = "stablehlo.add"(%a, %b) : (tensor<2x!quant.uniform<i8:f32, 1.0>>, tensor<2x!quant.uniform<i8:f32:0, {1.0,2.0}>>) -> tensor<2x!quant.uniform<i8:f32:0, {1.0,3.0}>>
  return
}

// -----

func.func @f(%a: tensor<2x!quant.uniform<i8:f32, 1.0>>, %b: tensor<2x!quant.uniform<i8:f32:0, {1.0,2.0}>>) {
  // expected-error@below {{expected result #0 to have the inferred type tensor<2x!quant.uniform<i8:f32:0, }}
  %0 = "stablehlo.add"(%a, %b) : (tensor<2x!quant.uniform<i8:f32, 1.0>>, tensor<2x!quant.uniform<i8:f32:0, {1.0,2.0}>>) -> tensor<2x!quant.uniform<i8:f32, 1.0>>
  return
}

// -----

func.func @f(%a: tensor<2x!quant.uniform<i8:f32, 1.0>>, %b: tensor<2x!quant.uniform<i8:f32, 1.0>>) {
  // expected-error@below {{expected result #0 to have the inferred type tensor<2x!quant.uniform<i8:f32, 1.000000e+00>>}}
  %0 = "stablehlo.add"(%a, %b) : (tensor<2x!quant.uniform<i8:f32, 1.0>>, tensor<2x!quant.uniform<i8:f32, 1.0>>) -> tensor<2x!quant.uniform<i8:f32:0, {1.0,3.0}>>
  return
}

// -----

func.func @f(%a: tensor<2x!quant.uniform<i8:f32, 1.0>>, %b: tensor<2x!quant.uniform<i8<-127:127>:f32, 1.0>>) {
  %0 = "stablehlo.add"(%a, %b) : (tensor<2x!quant.uniform<i8:f32, 1.0>>, tensor<2x!quant.uniform<i8<-127:127>:f32, 1.0>>) -> tensor<2x!quant.uniform<i8:f32, 1.0>>
  return
}

// -----

func.func @f(%a: tensor<2x!quant.uniform<i8:f32, 1.0>>, %b: tensor<2x!quant.uniform<i8:f32, 1.0>>) {
  // expected-error@below {{expected result #0 to have the inferred type tensor<2x!quant.uniform<i8:f32, 1.000000e+00>>}}
  %0 = "stablehlo.add"(%a, %b) : (tensor<2x!quant.uniform<i8:f32, 1.0>>, tensor<2x!quant.uniform<i8:f32, 1.0>>) -> tensor<2x!quant.uniform<i8<-127:127>:f32, 1.0>>
  return
}

// -----

func.func @f(%a: tensor<2x!quant.uniform<i8:f32, 1.0>>, %b: tensor<2x!quant.uniform<i8:f32, 1.0>>) {
  // expected-error@below {{expected result #0 to have the inferred type tensor<2x!quant.uniform<i8:f32, 1.000000e+00>>}}
  %0 = "stablehlo.add"(%a, %b) : (tensor<2x!quant.uniform<i8:f32, 1.0>>, tensor<2x!quant.uniform<i8:f32, 1.0>>) -> tensor<2x!quant.uniform<u8:f32, 1.0>>
  return
}

// -----

func.func @f(%a: tensor<2x!quant.uniform<i8:f32, 1.0>>, %b: tensor<2xf32>) {
  // expected-error@below {{expected 'rhs' to have elements of type !quant.uniform<i8:f32, 1.000000e+00>, like 'lhs', found f32}}
  %0 = "stablehlo.add"(%a, %b) : (tensor<2x!quant.uniform<i8:f32, 1.0>>, tensor<2xf32>) -> tensor<2x!quant.uniform<i8:f32, 1.0>>
  return
}

// -----

func.func @f(%a: tensor<2x!quant.uniform<i8:f32, 1.0>>, %b: tensor<2x!quant.uniform<i8:f32, 2.0:1>>) {
  %0 = "stablehlo.multiply"(%a, %b) : (tensor<2x!quant.uniform<i8:f32, 1.0>>, tensor<2x!quant.uniform<i8:f32, 2.0:1>>) -> tensor<2x!quant.uniform<i8:f32, 3.0>>
  return
}

// -----

func.func @f(%a: tensor<2x!quant.uniform<i8:f32, 1.0>>, %b: tensor<2x!quant.uniform<i8:f32, 2.0:1>>) {
  // expected-error@below {{expected result #0 to have the inferred type tensor<2x!quant.uniform<i8:f32, 1.000000e+00>>}}
  %0 = "stablehlo.multiply"(%a, %b) : (tensor<2x!quant.uniform<i8:f32, 1.0>>, tensor<2x!quant.uniform<i8:f32, 2.0:1>>) -> tensor<2x!quant.uniform<i16:f32, 3.0>>
  return
}

// -----

func.func @f(%a: tensor<2x!quant.uniform<i8:f32, 1.0>>, %b: tensor<2x!quant.uniform<i8:f32, 2.0:1>>) {
  // expected-error@below {{expected result #0 to have the inferred type tensor<2x!quant.uniform<i8:f32, 1.000000e+00>>}}
  %0 = "stablehlo.multiply"(%a, %b) : (tensor<2x!quant.uniform<i8:f32, 1.0>>, tensor<2x!quant.uniform<i8:f32, 2.0:1>>) -> tensor<2x!quant.uniform<i8<-127:127>:f32, 3.0>>
  return
}

// -----

func.func @f(%a: tensor<2x!quant.uniform<i8:f32, 1.0>>) {
  %0 = "stablehlo.abs"(%a) : (tensor<2x!quant.uniform<i8:f32, 1.0>>) -> tensor<2x!quant.uniform<i8:f32, 2.0>>
  return
}

// -----

func.func @f(%a: tensor<2xcomplex<f32>>) {
  // expected-error@below {{expected result #0 to have the inferred type tensor<2xf32>, found tensor<2xf64>}}
  %0 = "stablehlo.abs"(%a) : (tensor<2xcomplex<f32>>) -> tensor<2xf64>
  return
}

// -----

func.func @f(%a: tensor<?xcomplex<f32>, #stablehlo.bounds<3>>) {
  // expected-error@below {{expected result #0 to have the inferred type tensor<?xf32, #stablehlo.bounds<3>>, found tensor<4xf32>}}
  %0 = "stablehlo.abs"(%a) : (tensor<?xcomplex<f32>, #stablehlo.bounds<3>>) -> tensor<4xf32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  // expected-error@below {{expected dimension 0 of the result to be 2, like that of 'operand', found 3}}
  %0 = "stablehlo.convert"(%a) : (tensor<2xf32>) -> tensor<3xi32>
  return
}

// -----

func.func @f(%a: tensor<?xf32, #stablehlo.bounds<3>>) {
  // expected-error@below {{expected dimension 0 of the result to be at most 3, like that of 'operand', found 4}}
  %0 = "stablehlo.convert"(%a) : (tensor<?xf32, #stablehlo.bounds<3>>) -> tensor<4xi32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  // expected-error@below {{expected result #0 ('result') to be a ranked tensor of booleans, integers, floats or complex numbers}}
  %0 = "stablehlo.convert"(%a) : (tensor<2xf32>) -> tensor<2x!quant.uniform<i8:f32, 1.0>>
  return
}

// -----

func.func @f(%a: tensor<2xi32>, %b: tensor<2xi32>) {
  %0 = "stablehlo.compare"(%a, %b) {comparison_direction = #stablehlo<comparison_direction LT>, compare_type = #stablehlo<comparison_type FLOAT>} : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi1>
  return
}

// -----

func.func @f(%a: tensor<2xi32>, %b: tensor<2xf32>) {
  // expected-error@below {{expected 'rhs' to have elements of type i32, like 'lhs', found f32}}
  %0 = "stablehlo.compare"(%a, %b) {comparison_direction = #stablehlo<comparison_direction LT>} : (tensor<2xi32>, tensor<2xf32>) -> tensor<2xi1>
  return
}

// -----

func.func @f(%a: tensor<2x!quant.uniform<i8:f32, 1.0>>, %b: tensor<2x!quant.uniform<i8:f32, 2.0>>) {
  %0 = "stablehlo.compare"(%a, %b) {comparison_direction = #stablehlo<comparison_direction LT>} : (tensor<2x!quant.uniform<i8:f32, 1.0>>, tensor<2x!quant.uniform<i8:f32, 2.0>>) -> tensor<2xi1>
  return
}

// -----

func.func @f(%a: tensor<2xf32>, %b: tensor<2xf64>) {
  // expected-error@below {{expected 'rhs' to have elements of type f32, like 'lhs', found f64}}
  %0 = "stablehlo.complex"(%a, %b) : (tensor<2xf32>, tensor<2xf64>) -> tensor<2xcomplex<f32>>
  return
}

// -----

func.func @f(%a: tensor<2xf32>, %b: tensor<?xf32>) {
  %0 = "stablehlo.complex"(%a, %b) : (tensor<2xf32>, tensor<?xf32>) -> tensor<2xcomplex<f32>>
  return
}

// -----

func.func @f(%a: tensor<f32>, %b: tensor<2xi32>, %c: tensor<i32>) {
  // expected-error@below {{expected 'min' to have elements of type i32, like 'operand', found f32}}
  %0 = "stablehlo.clamp"(%a, %b, %c) : (tensor<f32>, tensor<2xi32>, tensor<i32>) -> tensor<2xi32>
  return
}

// -----

func.func @f(%a: tensor<!quant.uniform<i8:f32, 1.0>>, %b: tensor<2x!quant.uniform<i8:f32, 2.0>>, %c: tensor<!quant.uniform<i8:f32, 1.0>>) {
  %0 = "stablehlo.clamp"(%a, %b, %c) : (tensor<!quant.uniform<i8:f32, 1.0>>, tensor<2x!quant.uniform<i8:f32, 2.0>>, tensor<!quant.uniform<i8:f32, 1.0>>) -> tensor<2x!quant.uniform<i8:f32, 3.0>>
  return
}

// -----

func.func @f(%a: tensor<3xi1>, %b: tensor<?xf32>, %c: tensor<2xf32>) {
  %0 = "stablehlo.select"(%a, %b, %c) : (tensor<3xi1>, tensor<?xf32>, tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%a: tensor<2xi1>, %b: tensor<2xf32>, %c: tensor<2xi32>) {
  // expected-error@below {{expected 'on_false' to have elements of type f32, like 'on_true', found i32}}
  %0 = "stablehlo.select"(%a, %b, %c) : (tensor<2xi1>, tensor<2xf32>, tensor<2xi32>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%a: tensor<2xi1>) {
  // expected-error@below {{expected 'operand' to have rank 2, found 1}}
  %0 = "stablehlo.bitcast_convert"(%a) : (tensor<2xi1>) -> tensor<2xi8>
  return
}

// -----

func.func @f(%a: tensor<8xi1>) {
  %0 = "stablehlo.bitcast_convert"(%a) : (tensor<8xi1>) -> tensor<i8>
  return
}

// -----

func.func @f(%a: tensor<2x?xi8>) {
  %0 = "stablehlo.bitcast_convert"(%a) : (tensor<2x?xi8>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%a: tensor<2x!quant.uniform<i8:f32, 1.0>>) {
  %0 = "stablehlo.bitcast_convert"(%a) : (tensor<2x!quant.uniform<i8:f32, 1.0>>) -> tensor<2xi8>
  return
}

// -----

func.func @f(%a: tensor<5xf6E2M3FN>) {
  // expected-error@below {{expected one element width to divide the other, found 6 and 32 bits}}
  %0 = "stablehlo.bitcast_convert"(%a) : (tensor<5xf6E2M3FN>) -> tensor<i32>
  return
}

// -----

func.func @f(%a: tensor<2x!quant.uniform<i8:f32, 1.0>>) {
  // expected-error@below {{expected the result to express f32, like 'operand', found f16}}
  %0 = "stablehlo.uniform_quantize"(%a) : (tensor<2x!quant.uniform<i8:f32, 1.0>>) -> tensor<2x!quant.uniform<i4:f16, 1.0>>
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  // expected-error@below {{expected dimension 0 of the result to be 2, like that of 'operand', found 3}}
  %0 = "stablehlo.uniform_quantize"(%a) : (tensor<2xf32>) -> tensor<3x!quant.uniform<i4:f32, 1.0>>
  return
}

// -----

func.func @f(%a: tensor<2x!quant.uniform<i8:f32, 1.0>>) {
  // expected-error@below {{expected result #0 to have the inferred type tensor<2xf32>, found tensor<2xf16>}}
  %0 = "stablehlo.uniform_dequantize"(%a) : (tensor<2x!quant.uniform<i8:f32, 1.0>>) -> tensor<2xf16>
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  // expected-error@below {{expected attribute 'exponent_bits' to be an integer of type i32 that is positive, found 0 : i32}}
  %0 = "stablehlo.reduce_precision"(%a) {exponent_bits = 0 : i32, mantissa_bits = 1 : i32} : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%a: tensor<f32>) {
  // expected-error@below {{expected no tolerances in 'result_accuracy', as its mode is not TOLERANCE}}
  %0 = "stablehlo.tanh"(%a) {result_accuracy = #stablehlo.result_accuracy<atol = 1.0, rtol = 0.0, ulps = 0, mode = #stablehlo.result_accuracy_mode<DEFAULT>>} : (tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @f(%a: tensor<f32>) {
  %0 = "stablehlo.tanh"(%a) {result_accuracy = #stablehlo.result_accuracy<atol = 0.0, rtol = 0.0, ulps = 0, mode = #stablehlo.result_accuracy_mode<TOLERANCE>>} : (tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @f(%a: tensor<f32>) {
  // expected-error@below {{expected no negative tolerance in 'result_accuracy'}}
  %0 = "stablehlo.tanh"(%a) {result_accuracy = #stablehlo.result_accuracy<atol = -1.0, rtol = 0.0, ulps = 0, mode = #stablehlo.result_accuracy_mode<TOLERANCE>>} : (tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @f(%a: tensor<3xi1>, %b: tensor<2xf32>, %c: tensor<2xf32>) {
  // expected-error@below {{expected dimension 0 of 'pred' to be 2, like that of 'on_true', found 3}}
  %0 = "stablehlo.select"(%a, %b, %c) : (tensor<3xi1>, tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return
}
