// RUN: gomlir-opt %s --split-input-file --verify-diagnostics --stablehlo-legalize-composite-to-call | FileCheck %s

// CHECK: sdy.mesh @m = <["x"=4, "y"=2]>{{$}}
sdy.mesh @m = <["x"=4, "y"=2], device_ids=[0, 1, 2, 3, 4, 5, 6, 7]>
// CHECK: #sdy.sharding<@m, [{"x"}p1, {?}], replicated={"y"}>
func.func @f(%a: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@m, [{"x"}p1, {?}], replicated={"y"}>}) -> tensor<8x8xf32> {
  // CHECK: sdy.all_to_all [{"x":(2)2}: 0->1] %arg0 out_sharding=<@m, [{"x":(1)2}, {"x":(2)2}]>
  %0 = sdy.all_to_all [{"x":(2)2}: 0->1] %a out_sharding=<@m, [{"x":(1)2}, {"x":(2)2}]> : tensor<8x8xf32>
  // CHECK: #sdy.op_sharding_rule<([ij, k])->([ij, k]) {i=2, j=4, k=8} permutation={k}, custom>
  %1 = stablehlo.abs %0 {sdy.sharding_rule = #sdy.op_sharding_rule<([ij, k])->([ij, k]) {i=2, j=4, k=8} permutation={k}, custom>} : tensor<8x8xf32>
  // CHECK: call @g(%1)
  %2 = stablehlo.composite "my.op" %1 {decomposition = @g} : (tensor<8x8xf32>) -> tensor<8x8xf32>
  return %2 : tensor<8x8xf32>
}
func.func private @g(tensor<8x8xf32>) -> tensor<8x8xf32>

// -----

sdy.mesh @m = <["x"=4]>
func.func @f(%a: tensor<8x8xf32>) {
  // expected-error @below {{axis "x" is used twice}}
  %0 = sdy.reshard %a <@m, [{"x"}, {"x":(1)2}]> : tensor<8x8xf32>
  return
}

// -----

sdy.mesh @m = <["x"=4, "y"=2]>
func.func @f(%a: tensor<8xf32> {sdy.sharding = #sdy.sharding<@m, [{"x", "y"}]>}) {
  // expected-error @below {{cannot gather}}
  %0 = sdy.all_gather [{"x"}] %a out_sharding=<@m, [{"y"}]> : tensor<8xf32>
  return
}

// -----

// expected-error @below {{there is no mesh @m}}
func.func private @f(tensor<8xf32> {sdy.sharding = #sdy.sharding<@m, [{}]>})

// -----

func.func @f(%a: tensor<3xf32>, %b: tensor<2xf32>) {
  // expected-error @below {{dimension 0 is both 3 and 2}}
  %0 = chlo.broadcast_add %a, %b : (tensor<3xf32>, tensor<2xf32>) -> tensor<3xf32>
  return
}
