// RUN: gomlir-opt %s --stablehlo-legalize-to-linalg | FileCheck %s

func.func private @g(tensor<i32>, tensor<i32>)

// Nothing checks the length of a call's lists of attributes.
// CHECK: call @g(%arg0, %arg0) {arg_attrs = [{my.a}]}
func.func @f(%x: tensor<i32>) {
  call @g(%x, %x) {arg_attrs = [{my.a}]} : (tensor<i32>, tensor<i32>) -> ()
  return
}
