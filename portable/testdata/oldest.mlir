// Only what StableHLO 0.9.0 has.
module @oldest attributes {mhlo.num_replicas = 1 : i32} {
  func.func public @main(%x: tensor<2x3xf32> {user.name = "é"}) -> tensor<2xf32> {
    %w = stablehlo.constant dense<[[1.0, 2.0], [3.0, 4.0], [5.0, 6.0]]> : tensor<3x2xf32>
    %y = stablehlo.dot_general %x, %w, contracting_dims = [1] x [0], precision = [HIGH, DEFAULT]
      : (tensor<2x3xf32>, tensor<3x2xf32>) -> tensor<2x2xf32>
    %mask = stablehlo.constant dense<[[true, false], [true, true]]> : tensor<2x2xi1>
    %minus = call @flip(%y) : (tensor<2x2xf32>) -> tensor<2x2xf32>
    %z = stablehlo.select %mask, %y, %minus : tensor<2x2xi1>, tensor<2x2xf32>
    %zero = stablehlo.constant dense<0.0> : tensor<f32>
    %sum = stablehlo.reduce(%z init: %zero) applies stablehlo.add across dimensions = [1]
      : (tensor<2x2xf32>, tensor<f32>) -> tensor<2xf32>
    return %sum : tensor<2xf32>
  }
  func.func private @flip(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
    %y = stablehlo.negate %x {user.notes = [1 : index, 2.5 : f32, {on = true, of = ui8}]} : tensor<2x2xf32>
    return %y : tensor<2x2xf32>
  }
  func.func private @windows(%x: tensor<1x4x1xf32>, %k: tensor<2x1x1xf32>, %s: tensor<f32>, %i: tensor<1x1xi32>) {
    %0 = stablehlo.convolution(%x, %k) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f],
      window = {stride = [2], pad = [[1, 1]], reverse = [true]}
      {batch_group_count = 1 : i64, feature_group_count = 1 : i64}
      : (tensor<1x4x1xf32>, tensor<2x1x1xf32>) -> tensor<1x3x1xf32>
    %1 = "stablehlo.reduce_window"(%x, %s) <{window_dimensions = array<i64: 1, 2, 1>}> ({
    ^bb0(%a: tensor<f32>, %b: tensor<f32>):
      %c = stablehlo.maximum %a, %b : tensor<f32>
      stablehlo.return %c : tensor<f32>
    }) : (tensor<1x4x1xf32>, tensor<f32>) -> tensor<1x3x1xf32>
    %2 = "stablehlo.gather"(%x, %i) <{slice_sizes = array<i64: 1, 1, 1>, dimension_numbers = #stablehlo.gather<
      offset_dims = [1, 2], collapsed_slice_dims = [1], start_index_map = [1], index_vector_dim = 1>}>
      : (tensor<1x4x1xf32>, tensor<1x1xi32>) -> tensor<1x1x1xf32>
    %3 = stablehlo.compare LT, %s, %s, TOTALORDER : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %4 = stablehlo.custom_call @foreign(%s) {api_version = 2 : i32, called_computations = [@flip],
      output_operand_aliases = [#stablehlo.output_operand_alias<
        output_tuple_indices = [], operand_index = 0, operand_tuple_indices = []>]} : (tensor<f32>) -> tensor<f32>
    return
  }
  func.func private @types(!stablehlo.token, tuple<tensor<complex<f32>>, tensor<f8E5M2>>,
    tensor<?xui4, #stablehlo.bounds<8>>)
}
