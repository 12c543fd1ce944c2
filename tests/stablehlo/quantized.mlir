// RUN: gomlir-opt %s --split-input-file --verify-diagnostics

func.func @f(%a: tensor<2x!quant.uniform<si4:f32:0, {1.0, 2.0}>>) {
  // expected-error@below {{quantized values}}
  %0 = stablehlo.uniform_dequantize %a : (tensor<2x!quant.uniform<si4:f32:0, {1.0, 2.0}>>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%a: tensor<2x!quant.uniform<ui4:f32, 1.0>>) {
  %0 = stablehlo.uniform_dequantize %a : (tensor<2x!quant.uniform<ui4:f32, 1.0>>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%a: tensor<2x!quant.uniform<i8:f32, 0.5>>, %i: tensor<3xi32>) {
  // expected-error@below {{the inferred type}}
  %0 = "stablehlo.gather"(%a, %i) {dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1>} : (tensor<2x!quant.uniform<i8:f32, 0.5>>, tensor<3xi32>) -> tensor<3x!quant.uniform<i8:f32, 0.25:1>>
  return
}

// -----

func.func @f(%a: tensor<2x!quant.uniform<i8:f32, 0.5>>) {
  // expected-error@below {{the inferred type}}
  %0 = "stablehlo.collective_permute"(%a) {source_target_pairs = dense<[[0, 1]]> : tensor<1x2xi64>} : (tensor<2x!quant.uniform<i8:f32, 0.5>>) -> tensor<2x!quant.uniform<i8:f32, 0.25:1>>
  return
}

// -----

func.func @f(%a: tensor<2x!quant.uniform<i8:f32, 0.5>>) {
  // expected-error@below {{the inferred type}}
  %0 = "stablehlo.collective_broadcast"(%a) {replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>} : (tensor<2x!quant.uniform<i8:f32, 0.5>>) -> tensor<2x!quant.uniform<i8:f32, 0.25:1>>
  return
}

// -----

func.func @f(%a: tensor<2x!quant.uniform<i8:f32, 0.5>>, %b: tensor<2x!quant.uniform<i8:f32, 0.25:1>>, %c: tensor<i1>) {
  // expected-error@below {{'on_false' to have elements}}
  %0 = "stablehlo.select"(%c, %a, %b) : (tensor<i1>, tensor<2x!quant.uniform<i8:f32, 0.5>>, tensor<2x!quant.uniform<i8:f32, 0.25:1>>) -> tensor<2x!quant.uniform<i8:f32, 0.5>>
  return
}

// -----

func.func @f(%a: tensor<2x!quant.uniform<i8:f32, 0.5>>) {
  // expected-error@below {{'computation' argument #0}}
  %0 = "stablehlo.map"(%a) ({
  ^bb0(%x: tensor<!quant.uniform<i8:f32, 0.25:1>>):
    stablehlo.return %x : tensor<!quant.uniform<i8:f32, 0.25:1>>
  }) {dimensions = array<i64: 0>} : (tensor<2x!quant.uniform<i8:f32, 0.5>>) -> tensor<2x!quant.uniform<i8:f32, 0.25:1>>
  return
}

// -----

func.func @f(%a: tensor<2x2x!quant.uniform<i8:f32, 0.5>>) {
  // expected-error@below {{float or complex elements}}
  %0 = "stablehlo.triangular_solve"(%a, %a) {left_side = true, lower = true, unit_diagonal = true, transpose_a = #stablehlo<transpose NO_TRANSPOSE>} : (tensor<2x2x!quant.uniform<i8:f32, 0.5>>, tensor<2x2x!quant.uniform<i8:f32, 0.5>>) -> tensor<2x2x!quant.uniform<i8:f32, 0.5>>
  return
}

// -----

func.func @f(%a: tensor<2x!quant.uniform<i8:f32, 0.5>>, %n: tensor<i32>, %s: tensor<1xi32>) {
  // XLA accepts these, though the specification does not.
  %0 = stablehlo.dynamic_reshape %a, %s : (tensor<2x!quant.uniform<i8:f32, 0.5>>, tensor<1xi32>) -> tensor<2xf32>
  %1 = stablehlo.set_dimension_size %a, %n, dim = 0 : (tensor<2x!quant.uniform<i8:f32, 0.5>>, tensor<i32>) -> tensor<2x!quant.uniform<i8:f32, 0.25:1>>
  %2 = "stablehlo.torch_index_select"(%a, %s) {dim = 0, batch_dims = 0} : (tensor<2x!quant.uniform<i8:f32, 0.5>>, tensor<1xi32>) -> tensor<1xf32>
  return
}
