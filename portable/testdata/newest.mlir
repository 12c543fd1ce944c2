// What came after StableHLO 0.9.0, and sdy.
sdy.mesh @mesh = <["x"=4, "y"=2], device_ids=[7, 6, 5, 4, 3, 2, 1, 0]>
func.func @main(%x: tensor<8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x":(1)2, ?}p3], replicated={"y"}>})
    -> tensor<f32> {
  %0 = stablehlo.tan %x {result_accuracy = #stablehlo.result_accuracy<
    atol = 0.5, ulps = 3, mode = #stablehlo.result_accuracy_mode<TOLERANCE>>} : tensor<8xf32>
  %1 = sdy.sharding_constraint %0 <@mesh, [{"x"}], unreduced={"y"}> : tensor<8xf32>
  %2 = sdy.manual_computation(%0) in_shardings=[<@mesh, [{"y"}]>] out_shardings=[<@mesh, [{"y"}]>] manual_axes={"y"}
      (%part: tensor<4xf32>) {
    %size = stablehlo.abs %part {sdy.sharding_rule = #sdy.op_sharding_rule<([i])->([i]) {i=4}>} : tensor<4xf32>
    sdy.return %size : tensor<4xf32>
  } : (tensor<8xf32>) -> tensor<8xf32>
  %3 = "stablehlo.collective_broadcast"(%2) <{channel_handle = #stablehlo.channel_handle<handle = 3, type = 0>,
    replica_groups = #stablehlo.replica_group_mesh_axes<mesh = #stablehlo.mesh<
      axes=[<name = "x", size = 4>], device_ids=dense<[3, 2, 1, 0]> : tensor<4xi64>>,
      axes = [#stablehlo.axis_ref<name = "x", sub_axis_info = (1)2>]>}> : (tensor<8xf32>) -> tensor<8xf32>
  %4 = stablehlo.composite "user.same" %3 {composite_attributes = {n = 2 : i64}, decomposition = @same,
    version = 1 : i32} : (tensor<8xf32>) -> tensor<8xf32>
  %5 = stablehlo.custom_call @foreign(%4) {api_version = 4 : i32, backend_config = {mode = "fast"}}
    : (tensor<8xf32>) -> tensor<8xf32>
  %6 = stablehlo.dot_general %1, %5, contracting_dims = [0] x [0], algorithm = <lhs_precision_type = tf32,
    rhs_precision_type = tf32, accumulation_type = f32, lhs_component_count = 1, rhs_component_count = 1,
    num_primitive_operations = 3, allow_imprecise_accumulation = false> : (tensor<8xf32>, tensor<8xf32>) -> tensor<f32>
  return %6 : tensor<f32>
}
func.func private @same(%x: tensor<8xf32>) -> tensor<8xf32> {
  return %x : tensor<8xf32>
}
func.func private @types(i2, ui2, f8E4M3, f8E4M3FN, f8E5M2, f8E4M3FNUZ, f8E5M2FNUZ, f8E4M3B11FNUZ, f8E3M4, f4E2M1FN,
  f6E2M3FN, f6E3M2FN, f8E8M0FNU, memref<2xf32>, !stablehlo.future<tensor<2xf32>>)
  attributes {user.enums = [#chlo<comparison_direction LE>, #chlo<comparison_type SIGNED>]}
