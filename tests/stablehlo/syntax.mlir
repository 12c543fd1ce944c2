// RUN: gomlir-opt %s | gomlir-opt | FileCheck %s
// RUN: gomlir-opt %s --mlir-print-op-generic | gomlir-opt | FileCheck %s

func.func private @attributes() attributes {
  // CHECK: a = #stablehlo.bounds<3, ?>
  a = #stablehlo.type_extensions<bounds = [3, ?]>,
  // CHECK-SAME: b = #stablehlo.gather<offset_dims = [2], index_vector_dim = 1>
  b = #stablehlo.gather<index_vector_dim = 1, start_index_map = [], offset_dims = [2]>,
  // CHECK-SAME: c = #stablehlo.conv<[f, 1, 0, b]x[o, i, 0, 1]->[b, f, 0, 1]>
  c = #stablehlo.conv<[f, 1, 0, b]x[o, i, 0, 1]->[b, f, 0, 1]>,
  // CHECK-SAME: d = #stablehlo.mesh<axes=[<name = "x", size = 2>], device_ids=dense<[1, 0]> : tensor<2xi64>>
  d = #stablehlo.mesh<axes = [<name = "x", size = 2>], device_ids = dense<[1, 0]> : tensor<2xi64>>,
  // CHECK-SAME: e = #stablehlo.replica_group_mesh_axes<mesh = @m, axes = [#stablehlo.axis_ref<name = "x", sub_axis_info = (1)2>]>
  e = #stablehlo.replica_group_mesh_axes<mesh = @m, axes = [#stablehlo.axis_ref<name = "x", sub_axis_info = (1)2>]>,
  // CHECK-SAME: f = #stablehlo.result_accuracy<ulps = 2, mode = #stablehlo.result_accuracy_mode<TOLERANCE>>
  f = #stablehlo.result_accuracy<atol = 0.0, ulps = 2, mode = #stablehlo.result_accuracy_mode<TOLERANCE>>
}

func.func @short_forms(%x: tensor<f32>, %v: tensor<6xf32>, %p: tensor<i1>) {
  // CHECK: %c = stablehlo.constant dense<1> : tensor<i8>
  %0 = "stablehlo.constant"() {value = dense<1> : tensor<i8>} : () -> tensor<i8>
  // CHECK: %cst = stablehlo.constant() <{value = dense<1> : tensor<i8>}> : () -> tensor<!quant.uniform<i8:f32, 5.000000e-01>>
  %1 = "stablehlo.constant"() {value = dense<1> : tensor<i8>} : () -> tensor<!quant.uniform<i8:f32, 0.5>>
  // CHECK: stablehlo.slice %arg1 [1:6:2] : (tensor<6xf32>) -> tensor<3xf32>
  %2 = stablehlo.slice %v [1:6:2] : (tensor<6xf32>) -> tensor<3xf32>
  // CHECK: stablehlo.select %arg2, %arg0, %arg0 : tensor<i1>, tensor<f32>
  %3 = stablehlo.select %p, %x, %x : (tensor<i1>, tensor<f32>, tensor<f32>) -> tensor<f32>
  // CHECK: stablehlo.complex %arg0, %arg0 : tensor<complex<f32>>
  %4 = stablehlo.complex %x, %x : (tensor<f32>, tensor<f32>) -> tensor<complex<f32>>
  // CHECK: stablehlo.reduce_precision %arg0, format = e5m10 : tensor<f32>
  %5 = "stablehlo.reduce_precision"(%x) {exponent_bits = 5 : i32, mantissa_bits = 10 : i32} : (tensor<f32>) -> tensor<f32>
  // CHECK: stablehlo.optimization_barrier()
  "stablehlo.optimization_barrier"() : () -> ()
  // CHECK: stablehlo.after_all : !stablehlo.token
  %6 = "stablehlo.after_all"() : () -> !stablehlo.token
  // CHECK: stablehlo.dot_general %arg1, %arg1, contracting_dims = [0] x [0], precision = [HIGH, DEFAULT] :
  %7 = stablehlo.dot_general %v, %v, contracting_dims = [0] x [0], precision = [HIGH, DEFAULT] : (tensor<6xf32>, tensor<6xf32>) -> tensor<f32>
  return
}

func.func @regions(%x: tensor<f32>, %v: tensor<6xf32>) {
  // CHECK: stablehlo.reduce(%arg1 init: %arg0) applies stablehlo.maximum across dimensions = [0]
  %0 = "stablehlo.reduce"(%v, %x) ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %m = stablehlo.maximum %a, %b : tensor<f32>
    stablehlo.return %m : tensor<f32>
  }) {dimensions = array<i64: 0>} : (tensor<6xf32>, tensor<f32>) -> tensor<f32>
  // CHECK: reducer(%[[A:.*]]: tensor<f32>, %[[B:.*]]: tensor<f32>)
  // CHECK-NEXT: stablehlo.add %[[B]], %[[A]]
  %1 = stablehlo.reduce(%v init: %x) across dimensions = [0] : (tensor<6xf32>, tensor<f32>) -> tensor<f32>
    reducer(%a: tensor<f32>, %b: tensor<f32>) {
    %m = stablehlo.add %b, %a : tensor<f32>
    stablehlo.return %m : tensor<f32>
  }
  // CHECK: stablehlo.while(%iterArg = %arg0) : tensor<f32> attributes {note}
  // CHECK-NEXT: cond {
  // CHECK-NEXT: stablehlo.compare LT, %iterArg, %arg0 :
  %2 = stablehlo.while(%i = %x) : tensor<f32> attributes {note} cond {
    %more = stablehlo.compare LT, %i, %x : (tensor<f32>, tensor<f32>) -> tensor<i1>
    stablehlo.return %more : tensor<i1>
  } do {
    stablehlo.return %i : tensor<f32>
  }
  return
}
