// RUN: gomlir-opt %s --run=main --split-input-file --verify-diagnostics | FileCheck %s

// Views of views.
// CHECK:      dense<{{\[}}[1, 4], [2, 5], [3, 6]]>
// CHECK-NEXT: dense<{{\[}}[3, 6], [2, 5], [1, 4]]>
// CHECK-NEXT: dense<[3, 6, 2, 5, 1, 4]>
// CHECK-NEXT: dense<[6, 5, 4]>
// CHECK-NEXT: dense<{{\[}}[6, 5, 4]]>
// CHECK-NEXT: dense<{{\[}}[6, 5, 4], [1, 2, 3], [4, 5, 6]]>
func.func @main() -> (tensor<3x2xi32>, tensor<3x2xi32>, tensor<6xi32>, tensor<3xi32>, tensor<1x3xi32>, tensor<3x3xi32>) {
  %a = stablehlo.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %0 = stablehlo.transpose %a, dims = [1, 0] : (tensor<2x3xi32>) -> tensor<3x2xi32>
  %1 = stablehlo.reverse %0, dims = [0] : (tensor<3x2xi32>) -> tensor<3x2xi32>
  %2 = stablehlo.reshape %1 : (tensor<3x2xi32>) -> tensor<6xi32>
  %3 = stablehlo.slice %2 [1:6:2] : (tensor<6xi32>) -> tensor<3xi32>
  %4 = stablehlo.broadcast_in_dim %3, dims = [1] : (tensor<3xi32>) -> tensor<1x3xi32>
  %5 = stablehlo.concatenate %4, %a, dim = 0 : (tensor<1x3xi32>, tensor<2x3xi32>) -> tensor<3x3xi32>
  return %0, %1, %2, %3, %4, %5 : tensor<3x2xi32>, tensor<3x2xi32>, tensor<6xi32>, tensor<3xi32>, tensor<1x3xi32>, tensor<3x3xi32>
}

// -----

// Padding may cut, and starts are clamped. An update leaves its operand alone.
// CHECK:      dense<{{\[}}[9, 2, 9, 3, 9]]>
// CHECK-NEXT: dense<{{\[}}[1, 2, 3], [4, 7, 8]]>
// CHECK-NEXT: dense<{{\[}}[4, 5]]>
func.func @main() -> (tensor<1x5xi32>, tensor<2x3xi32>, tensor<1x2xi32>) {
  %a = stablehlo.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %z = stablehlo.constant dense<9> : tensor<i32>
  %n = stablehlo.constant dense<-3> : tensor<i32>
  %u = stablehlo.constant dense<[[7, 8]]> : tensor<1x2xi32>
  %0 = stablehlo.pad %a, %z, low = [0, -1], high = [-1, 1], interior = [0, 1] : (tensor<2x3xi32>, tensor<i32>) -> tensor<1x5xi32>
  %1 = stablehlo.dynamic_update_slice %a, %u, %z, %z : (tensor<2x3xi32>, tensor<1x2xi32>, tensor<i32>, tensor<i32>) -> tensor<2x3xi32>
  %2 = stablehlo.dynamic_slice %a, %z, %n, sizes = [1, 2] : (tensor<2x3xi32>, tensor<i32>, tensor<i32>) -> tensor<1x2xi32>
  return %0, %1, %2 : tensor<1x5xi32>, tensor<2x3xi32>, tensor<1x2xi32>
}

// -----

// Sizes that are operands.
// CHECK:      dense<{{\[}}[1, 2], [3, 4], [5, 6]]>
// CHECK-NEXT: dense<{{\[}}[2], [5]]>
// CHECK-NEXT: dense<{{\[}}[0, 1], [0, 1], [0, 1]]>
// CHECK-NEXT: dense<3>
func.func @main() -> (tensor<?x?xi32>, tensor<?x?xi32>, tensor<?x?xi32>, tensor<i32>) {
  %a = stablehlo.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %s = stablehlo.constant dense<[3, 2]> : tensor<2xi64>
  %o = stablehlo.constant dense<[0, 1]> : tensor<2xi64>
  %l = stablehlo.constant dense<[2, 3]> : tensor<2xi64>
  %t = stablehlo.constant dense<[1, 2]> : tensor<2xi64>
  %0 = stablehlo.dynamic_reshape %a, %s : (tensor<2x3xi32>, tensor<2xi64>) -> tensor<?x?xi32>
  %1 = stablehlo.real_dynamic_slice %a, %o, %l, %t : (tensor<2x3xi32>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>) -> tensor<?x?xi32>
  %2 = stablehlo.dynamic_iota %s, dim = 1 : (tensor<2xi64>) -> tensor<?x?xi32>
  %3 = stablehlo.get_dimension_size %0, dim = 0 : (tensor<?x?xi32>) -> tensor<i32>
  return %0, %1, %2, %3 : tensor<?x?xi32>, tensor<?x?xi32>, tensor<?x?xi32>, tensor<i32>
}

// -----

// With batching dimensions. A gather clamps its indices, and a scatter skips those outside.
// CHECK:      dense<{{\[}}[3, 3], [4, 4]]>
// CHECK-NEXT: dense<{{\[}}[1, 2, 13], [74, 5, 6]]>
func.func @main() -> (tensor<2x2xi32>, tensor<2x3xi32>) {
  %a = stablehlo.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %i = stablehlo.constant dense<[[2, 7], [0, 0]]> : tensor<2x2xi32>
  %u = stablehlo.constant dense<[[10, 20], [30, 40]]> : tensor<2x2xi32>
  %0 = "stablehlo.gather"(%a, %i) {slice_sizes = array<i64: 1, 1>, dimension_numbers = #stablehlo.gather<
    collapsed_slice_dims = [1], operand_batching_dims = [0], start_indices_batching_dims = [0],
    start_index_map = [1], index_vector_dim = 2>} : (tensor<2x3xi32>, tensor<2x2xi32>) -> tensor<2x2xi32>
  %1 = "stablehlo.scatter"(%a, %i, %u) ({
  ^bb0(%x: tensor<i32>, %y: tensor<i32>):
    %r = stablehlo.add %x, %y : tensor<i32>
    stablehlo.return %r : tensor<i32>
  }) {scatter_dimension_numbers = #stablehlo.scatter<
    inserted_window_dims = [1], input_batching_dims = [0], scatter_indices_batching_dims = [0],
    scatter_dims_to_operand_dims = [1], index_vector_dim = 2>} : (tensor<2x3xi32>, tensor<2x2xi32>, tensor<2x2xi32>) -> tensor<2x3xi32>
  return %0, %1 : tensor<2x2xi32>, tensor<2x3xi32>
}

// -----

// One row at a time, and one element of each row.
// CHECK:      dense<{{\[}}[4, 5, 6], [1, 2, 3]]>
// CHECK-NEXT: dense<[2, 4]>
func.func @main() -> (tensor<2x3xi32>, tensor<2xi32>) {
  %a = stablehlo.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %i = stablehlo.constant dense<[1, 0]> : tensor<2xi32>
  %0 = "stablehlo.torch_index_select"(%a, %i) {dim = 0, batch_dims = 0} : (tensor<2x3xi32>, tensor<2xi32>) -> tensor<2x3xi32>
  %1 = "stablehlo.torch_index_select"(%a, %i) {dim = 1, batch_dims = 1} : (tensor<2x3xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %0, %1 : tensor<2x3xi32>, tensor<2xi32>
}
