// RUN: gomlir-opt %s --split-input-file --verify-diagnostics

func.func @f(%a0: tensor<2x9x4xf32>, %a1: tensor<2x5xi32>) {
  %r = "stablehlo.gather"(%a0, %a1) {dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [1], operand_batching_dims = [0], start_indices_batching_dims = [0], start_index_map = [1], index_vector_dim = 2>, slice_sizes = array<i64: 1, 1, 3>}
    : (tensor<2x9x4xf32>, tensor<2x5xi32>) -> tensor<2x3x5xf32>
  return
}

// -----

func.func @f(%a0: tensor<2x9x4xf32>, %a1: tensor<2x5xi32>) {
  // expected-error @below {{entry 2 of 'slice_sizes' to be from 0}}
  %r = "stablehlo.gather"(%a0, %a1) {dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [1], operand_batching_dims = [0], start_indices_batching_dims = [0], start_index_map = [1], index_vector_dim = 2>, slice_sizes = array<i64: 1, 1, 5>}
    : (tensor<2x9x4xf32>, tensor<2x5xi32>) -> tensor<2x3x5xf32>
  return
}

// -----

func.func @f(%a0: tensor<2x9x4xf32>, %a1: tensor<2x5xi32>) {
  // expected-error @below {{as it is in 'collapsed_slice_dims'}}
  %r = "stablehlo.gather"(%a0, %a1) {dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [1], operand_batching_dims = [0], start_indices_batching_dims = [0], start_index_map = [1], index_vector_dim = 2>, slice_sizes = array<i64: 1, 2, 3>}
    : (tensor<2x9x4xf32>, tensor<2x5xi32>) -> tensor<2x3x5xf32>
  return
}

// -----

func.func @f(%a0: tensor<2x9x4xf32>, %a1: tensor<2x5xi32>) {
  // expected-error @below {{'offset_dims' to name a dimension of the result}}
  %r = "stablehlo.gather"(%a0, %a1) {dimension_numbers = #stablehlo.gather<offset_dims = [3], collapsed_slice_dims = [1], operand_batching_dims = [0], start_indices_batching_dims = [0], start_index_map = [1], index_vector_dim = 2>, slice_sizes = array<i64: 1, 1, 3>}
    : (tensor<2x9x4xf32>, tensor<2x5xi32>) -> tensor<2x3x5xf32>
  return
}

// -----

func.func @f(%a0: tensor<2x9x4xf32>, %a1: tensor<2x5xi32>) {
  // expected-error @below {{'operand' to have rank 4}}
  %r = "stablehlo.gather"(%a0, %a1) {dimension_numbers = #stablehlo.gather<offset_dims = [0, 1], collapsed_slice_dims = [1], operand_batching_dims = [0], start_indices_batching_dims = [0], start_index_map = [1], index_vector_dim = 2>, slice_sizes = array<i64: 1, 1, 3>}
    : (tensor<2x9x4xf32>, tensor<2x5xi32>) -> tensor<2x3x5xf32>
  return
}

// -----

func.func @f(%a0: tensor<2x9x4xf32>, %a1: tensor<2x5xi32>) {
  // expected-error @below {{which is in 'operand_batching_dims'}}
  %r = "stablehlo.gather"(%a0, %a1) {dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [1], operand_batching_dims = [0], start_indices_batching_dims = [0], start_index_map = [0], index_vector_dim = 2>, slice_sizes = array<i64: 1, 1, 3>}
    : (tensor<2x9x4xf32>, tensor<2x5xi32>) -> tensor<2x3x5xf32>
  return
}

// -----

func.func @f(%a0: tensor<2x9x4xf32>, %a1: tensor<2x5xi32>) {
  // expected-error @below {{length of 'start_index_map' to be 1}}
  %r = "stablehlo.gather"(%a0, %a1) {dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [1], operand_batching_dims = [0], start_indices_batching_dims = [0], start_index_map = [1, 2], index_vector_dim = 2>, slice_sizes = array<i64: 1, 1, 3>}
    : (tensor<2x9x4xf32>, tensor<2x5xi32>) -> tensor<2x3x5xf32>
  return
}

// -----

func.func @f(%a0: tensor<2x9x4xf32>, %a1: tensor<2x5xi32>) {
  // expected-error @below {{'index_vector_dim' to be from 0 to 2}}
  %r = "stablehlo.gather"(%a0, %a1) {dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [1], operand_batching_dims = [0], start_indices_batching_dims = [0], start_index_map = [1], index_vector_dim = 3>, slice_sizes = array<i64: 1, 1, 3>}
    : (tensor<2x9x4xf32>, tensor<2x5xi32>) -> tensor<2x3x5xf32>
  return
}

// -----

func.func @f(%a0: tensor<2x9x4xf32>, %a1: tensor<2x5xi32>) {
  // expected-error @below {{batching dimension 1 of 'start_indices' to be 2}}
  %r = "stablehlo.gather"(%a0, %a1) {dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [1], operand_batching_dims = [0], start_indices_batching_dims = [1], start_index_map = [1], index_vector_dim = 2>, slice_sizes = array<i64: 1, 1, 3>}
    : (tensor<2x9x4xf32>, tensor<2x5xi32>) -> tensor<2x3x5xf32>
  return
}

// -----

func.func @f(%a0: tensor<2x9x4xf32>, %a1: tensor<2x5xi32>, %a2: tensor<3xi32>) {
  %r = "stablehlo.dynamic_gather"(%a0, %a1, %a2) {dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [1], operand_batching_dims = [0], start_indices_batching_dims = [0], start_index_map = [1], index_vector_dim = 2>}
    : (tensor<2x9x4xf32>, tensor<2x5xi32>, tensor<3xi32>) -> tensor<2x?x5xf32>
  return
}

// -----

func.func @f(%a0: tensor<2x9x4xf32>, %a1: tensor<2x5xi32>, %a2: tensor<2xi32>) {
  // expected-error @below {{'slice_sizes' to have one entry}}
  %r = "stablehlo.dynamic_gather"(%a0, %a1, %a2) {dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [1], operand_batching_dims = [0], start_indices_batching_dims = [0], start_index_map = [1], index_vector_dim = 2>}
    : (tensor<2x9x4xf32>, tensor<2x5xi32>, tensor<2xi32>) -> tensor<2x?x5xf32>
  return
}

// -----

func.func @f(%a0: tensor<9x4xi8>, %a1: tensor<5xi32>, %a2: tensor<5x3xi8>) {
  %r = "stablehlo.scatter"(%a0, %a1, %a2) ({
  ^bb0(%x0: tensor<i32>, %x1: tensor<i32>):
    stablehlo.return %x0 : tensor<i32>
  }) {scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}
    : (tensor<9x4xi8>, tensor<5xi32>, tensor<5x3xi8>) -> tensor<9x4xi32>
  return
}

// -----

func.func @f(%a0: tensor<9x4xf32>, %a1: tensor<5xi32>, %a2: tensor<5x6xf32>) {
  // expected-error @below {{dimension 1 of each update to be at most 4}}
  %r = "stablehlo.scatter"(%a0, %a1, %a2) ({
  ^bb0(%x0: tensor<f32>, %x1: tensor<f32>):
    stablehlo.return %x0 : tensor<f32>
  }) {scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}
    : (tensor<9x4xf32>, tensor<5xi32>, tensor<5x6xf32>) -> tensor<9x4xf32>
  return
}

// -----

func.func @f(%a0: tensor<9x4xf32>, %a1: tensor<5xi32>, %a2: tensor<6x4xf32>) {
  // expected-error @below {{dimension 0 of each update to be 5}}
  %r = "stablehlo.scatter"(%a0, %a1, %a2) ({
  ^bb0(%x0: tensor<f32>, %x1: tensor<f32>):
    stablehlo.return %x0 : tensor<f32>
  }) {scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}
    : (tensor<9x4xf32>, tensor<5xi32>, tensor<6x4xf32>) -> tensor<9x4xf32>
  return
}

// -----

func.func @f(%a0: tensor<2x3x4x5xf32>, %a1: tensor<2x7xi32>) {
  %r = "stablehlo.torch_index_select"(%a0, %a1) {dim = 2, batch_dims = 1}
    : (tensor<2x3x4x5xf32>, tensor<2x7xi32>) -> tensor<2x3x7x5xf32>
  return
}

// -----

func.func @f(%a0: tensor<2x3xf32>, %a1: tensor<2xi32>) {
  // expected-error @below {{'batch_dims' to be from 0 to 0}}
  %r = "stablehlo.torch_index_select"(%a0, %a1) {dim = 0, batch_dims = 1}
    : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  return
}
