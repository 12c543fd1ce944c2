// RUN: gomlir-opt %s --split-input-file --verify-diagnostics

// expected-error @below {{expected 'offset_dims' only once}}
module attributes {a.b = #stablehlo.gather<offset_dims = [0], offset_dims = [1]>} {}

// -----

// expected-error @below {{expected dimension 0 in the list}}
module attributes {a.b = #stablehlo.conv<[b, 1, f]x[0, i, o]->[b, 0, f]>} {}

// -----

// expected-error @below {{expected a future of ranked tensors, found f32}}
func.func private @f(!stablehlo.future<f32>)

// -----

func.func @f(%x: tensor<f32>) {
  // expected-error @below {{expected the bits of exponent and mantissa}}
  %0 = stablehlo.reduce_precision %x, format = e8 : tensor<f32>
  return
}

// -----

func.func @f(%x: tensor<f32>) {
  // expected-error @below {{expected a commutative StableHLO op}}
  %0 = stablehlo.reduce(%x init: %x) applies stablehlo.divide across dimensions = [] : (tensor<f32>, tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @f(%x: tensor<f32>) {
  // expected-error @below {{expected the types of 2 operands and one result, found 1 and 1}}
  %0 = stablehlo.add %x, %x : (tensor<f32>) -> tensor<f32>
  return
}
