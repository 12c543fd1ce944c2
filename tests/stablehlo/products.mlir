// RUN: gomlir-opt %s --split-input-file --verify-diagnostics

func.func @f(%a0: tensor<2x3xi8>, %a1: tensor<3xi8>) {
  %r = "stablehlo.dot"(%a0, %a1)
    : (tensor<2x3xi8>, tensor<3xi8>) -> tensor<2xi32>
  return
}

// -----

func.func @f(%a0: tensor<2x3xf32>, %a1: tensor<4xf32>) {
  // expected-error @below {{contracting dimension 0 of 'rhs' to be 3, like dimension 1 of 'lhs', found 4}}
  %r = "stablehlo.dot"(%a0, %a1)
    : (tensor<2x3xf32>, tensor<4xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%a0: tensor<f32>, %a1: tensor<4xf32>) {
  // expected-error @below {{'lhs' to have rank 1 or 2}}
  %r = "stablehlo.dot"(%a0, %a1)
    : (tensor<f32>, tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @f(%a0: tensor<?x2x3xbf16>, %a1: tensor<5x3x4xbf16>) {
  %r = "stablehlo.dot_general"(%a0, %a1) {dot_dimension_numbers = #stablehlo.dot<lhs_batching_dimensions = [0], rhs_batching_dimensions = [0], lhs_contracting_dimensions = [2], rhs_contracting_dimensions = [1]>}
    : (tensor<?x2x3xbf16>, tensor<5x3x4xbf16>) -> tensor<5x2x4xf32>
  return
}

// -----

func.func @f(%a0: tensor<6x2x3xf32>, %a1: tensor<5x3x4xf32>) {
  // expected-error @below {{batching dimension 0 of 'rhs' to be 6}}
  %r = "stablehlo.dot_general"(%a0, %a1) {dot_dimension_numbers = #stablehlo.dot<lhs_batching_dimensions = [0], rhs_batching_dimensions = [0], lhs_contracting_dimensions = [2], rhs_contracting_dimensions = [1]>}
    : (tensor<6x2x3xf32>, tensor<5x3x4xf32>) -> tensor<5x2x4xf32>
  return
}

// -----

func.func @f(%a0: tensor<3x2x3xf32>, %a1: tensor<3x3x4xf32>) {
  // expected-error @below {{only once}}
  %r = "stablehlo.dot_general"(%a0, %a1) {dot_dimension_numbers = #stablehlo.dot<lhs_batching_dimensions = [0], rhs_batching_dimensions = [0], lhs_contracting_dimensions = [0], rhs_contracting_dimensions = [1]>}
    : (tensor<3x2x3xf32>, tensor<3x3x4xf32>) -> tensor<5x2x4xf32>
  return
}

// -----

func.func @f(%a0: tensor<2x3xf32>, %a1: tensor<2x3xf32>) {
  // expected-error @below {{as many contracting dimensions}}
  %r = "stablehlo.dot_general"(%a0, %a1) {dot_dimension_numbers = #stablehlo.dot<lhs_contracting_dimensions = [0, 1], rhs_contracting_dimensions = [0]>}
    : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @f(%a0: tensor<2x3xf32>, %a1: tensor<3x4xf32>) {
  // expected-error @below {{inferred type tensor<2x4xf32>}}
  %r = "stablehlo.dot_general"(%a0, %a1) {dot_dimension_numbers = #stablehlo.dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [0]>}
    : (tensor<2x3xf32>, tensor<3x4xf32>) -> tensor<4x2xf32>
  return
}

// -----

func.func @f(%a0: tensor<2x3xf32>, %a1: tensor<3x2x!quant.uniform<i8:f32:1, {1.0, 2.0}>>) {
  %r = "stablehlo.dot_general"(%a0, %a1) {dot_dimension_numbers = #stablehlo.dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [0]>}
    : (tensor<2x3xf32>, tensor<3x2x!quant.uniform<i8:f32:1, {1.0, 2.0}>>) -> tensor<2x2xf32>
  return
}

// -----

func.func @f(%a0: tensor<2x2xf32>, %a1: tensor<2x3x!quant.uniform<i8:f32:0, {1.0, 2.0}>>) {
  // expected-error @below {{a dimension that is not contracted}}
  %r = "stablehlo.dot_general"(%a0, %a1) {dot_dimension_numbers = #stablehlo.dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [0]>}
    : (tensor<2x2xf32>, tensor<2x3x!quant.uniform<i8:f32:0, {1.0, 2.0}>>) -> tensor<2x3xf32>
  return
}

// -----

func.func @f(%a0: tensor<2x3xf32>, %a1: tensor<3x2x!quant.uniform<i8:f32, 1.0:4>>) {
  // expected-error @below {{zero points of 'rhs' to be 0, found 4}}
  %r = "stablehlo.dot_general"(%a0, %a1) {dot_dimension_numbers = #stablehlo.dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [0]>}
    : (tensor<2x3xf32>, tensor<3x2x!quant.uniform<i8:f32, 1.0:4>>) -> tensor<2x2xf32>
  return
}

// -----

func.func @f(%a0: tensor<2x3xf16>, %a1: tensor<3x2x!quant.uniform<i8:f32, 1.0>>) {
  // expected-error @below {{'lhs' to express f32}}
  %r = "stablehlo.dot_general"(%a0, %a1) {dot_dimension_numbers = #stablehlo.dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [0]>}
    : (tensor<2x3xf16>, tensor<3x2x!quant.uniform<i8:f32, 1.0>>) -> tensor<2x2xf32>
  return
}

// -----

func.func @f(%a0: tensor<2x3x!quant.uniform<i4:f32, 1.0>>, %a1: tensor<3x2x!quant.uniform<i8:f32, 1.0>>) {
  // expected-error @below {{stored in 4 bits}}
  %r = "stablehlo.dot_general"(%a0, %a1) {dot_dimension_numbers = #stablehlo.dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [0]>}
    : (tensor<2x3x!quant.uniform<i4:f32, 1.0>>, tensor<3x2x!quant.uniform<i8:f32, 1.0>>) -> tensor<2x2x!quant.uniform<i8:f32, 1.0>>
  return
}

// -----

func.func @f(%a0: tensor<2x3x!quant.uniform<i8:f32, 1.0>>, %a1: tensor<3x2xf32>) {
  // expected-error @below {{'rhs' to be quantized}}
  %r = "stablehlo.dot_general"(%a0, %a1) {dot_dimension_numbers = #stablehlo.dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [0]>}
    : (tensor<2x3x!quant.uniform<i8:f32, 1.0>>, tensor<3x2xf32>) -> tensor<2x2x!quant.uniform<i8:f32, 1.0>>
  return
}

// -----

func.func @f(%a0: tensor<2x3xf32>, %a1: tensor<3x4xf32>) {
  %r = "stablehlo.dot_general"(%a0, %a1) {dot_dimension_numbers = #stablehlo.dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [0]>, algorithm = #stablehlo.dot_algorithm<lhs_precision_type = bf16, rhs_precision_type = bf16, accumulation_type = f32, lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = 6, allow_imprecise_accumulation = false>}
    : (tensor<2x3xf32>, tensor<3x4xf32>) -> tensor<2x4xf32>
  return
}

// -----

func.func @f(%a0: tensor<2x3xf32>, %a1: tensor<3x4xf32>) {
  // expected-error @below {{an algorithm that XLA has}}
  %r = "stablehlo.dot_general"(%a0, %a1) {dot_dimension_numbers = #stablehlo.dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [0]>, algorithm = #stablehlo.dot_algorithm<lhs_precision_type = f16, rhs_precision_type = f16, accumulation_type = f32, lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = 6, allow_imprecise_accumulation = false>}
    : (tensor<2x3xf32>, tensor<3x4xf32>) -> tensor<2x4xf32>
  return
}

// -----

func.func @f(%a0: tensor<2x3xf32>, %a1: tensor<3x4xf32>) {
  // expected-error @below {{only the precision DEFAULT}}
  %r = "stablehlo.dot_general"(%a0, %a1) {dot_dimension_numbers = #stablehlo.dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [0]>, algorithm = #stablehlo.dot_algorithm<lhs_precision_type = tf32, rhs_precision_type = tf32, accumulation_type = f32, lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = 3, allow_imprecise_accumulation = false>, precision_config = [#stablehlo<precision HIGH>]}
    : (tensor<2x3xf32>, tensor<3x4xf32>) -> tensor<2x4xf32>
  return
}

// -----

func.func @f(%a0: tensor<7x1x2x3xf32>, %a1: tensor<5x3x4xf32>) {
  %r = "stablehlo.einsum"(%a0, %a1) {einsum_config = "...ij,...jk->...ik"}
    : (tensor<7x1x2x3xf32>, tensor<5x3x4xf32>) -> tensor<7x5x2x4xf32>
  return
}

// -----

func.func @f(%a0: tensor<2x3xf32>, %a1: tensor<3x4xf32>) {
  %r = "stablehlo.einsum"(%a0, %a1) {einsum_config = "kj,ji"}
    : (tensor<2x3xf32>, tensor<3x4xf32>) -> tensor<4x2xf32>
  return
}

// -----

func.func @f(%a0: tensor<2x3xf32>, %a1: tensor<5x4xf32>) {
  // expected-error @below {{dimension 0 of operand #1 to be 3}}
  %r = "stablehlo.einsum"(%a0, %a1) {einsum_config = "ij,jk->ik"}
    : (tensor<2x3xf32>, tensor<5x4xf32>) -> tensor<2x4xf32>
  return
}

// -----

func.func @f(%a0: tensor<2x3xf32>) {
  // expected-error @below {{each once}}
  %r = "stablehlo.unary_einsum"(%a0) {einsum_config = "ij->jj"}
    : (tensor<2x3xf32>) -> tensor<3x3xf32>
  return
}
