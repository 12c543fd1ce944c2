// RUN: gomlir-opt %s --run=main | FileCheck %s

// CHECK: dense<[1, 4]> : tensor<2xi32>
sdy.mesh @m = <["x"=2, "one"=1]>
func.func @main() -> tensor<2xi32> {
  %0 = sdy.constant dense<[1, 2]> : tensor<2xi32>
  %1 = sdy.sharding_constraint %0 <@m, [{"x"}]> : tensor<2xi32>
  sdy.sharding_group %1 group_id=0 : tensor<2xi32>
  %2 = sdy.all_gather [{"x"}] %1 out_sharding=<@m, [{}]> : tensor<2xi32>
  %3 = sdy.manual_computation(%2) in_shardings=[<@m, [{"one"}]>] out_shardings=[<@m, [{"one"}]>] manual_axes={"one"} (%a: tensor<2xi32>) {
    %4 = sdy.named_computation<"square">(%a) (%b: tensor<2xi32>) {
      %5 = chlo.square %b : tensor<2xi32> -> tensor<2xi32>
      sdy.return %5 : tensor<2xi32>
    } : (tensor<2xi32>) -> tensor<2xi32>
    sdy.return %4 : tensor<2xi32>
  } : (tensor<2xi32>) -> tensor<2xi32>
  return %3 : tensor<2xi32>
}
