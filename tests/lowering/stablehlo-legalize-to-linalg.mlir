// RUN: gomlir-opt %s --run=main | FileCheck %s
// RUN: gomlir-opt %s --stablehlo-legalize-to-linalg --one-shot-bufferize=bufferize-function-boundaries --run=main | FileCheck %s

// CHECK: dense<[-1, -2147483648, 3]>
// CHECK: dense<[0, 0, 28]>
// CHECK: dense<[0, 255, 0]>
// CHECK: dense<[-2147483648, 5, 7]>
// CHECK: dense<[0, -1, 2]>
// CHECK: dense<[5, -2147483648, 7]>
// CHECK: dense<14>
func.func @main() -> (tensor<3xi32>, tensor<3xi32>, tensor<3xi32>, tensor<3xi32>, tensor<3xi32>, tensor<3xi32>, tensor<i32>) {
  %x = stablehlo.constant dense<[5, -2147483648, 7]> : tensor<3xi32>
  %y = stablehlo.constant dense<[0, -1, 2]> : tensor<3xi32>
  %f = stablehlo.constant dense<[-4.0, 1.0e9, 0x7FC00000]> : tensor<3xf32>
  %div = stablehlo.divide %x, %y : tensor<3xi32>
  %by = stablehlo.constant dense<[32, -1, 2]> : tensor<3xi32>
  %shl = stablehlo.shift_left %x, %by : tensor<3xi32>
  %u = call @bytes(%f) : (tensor<3xf32>) -> tensor<3xui8>
  %sat = stablehlo.convert %u : (tensor<3xui8>) -> tensor<3xi32>
  %sorted = "stablehlo.sort"(%x) ({
  ^bb0(%a: tensor<i32>, %b: tensor<i32>):
    %lt = stablehlo.compare LT, %a, %b : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %lt : tensor<i1>
  }) : (tensor<3xi32>) -> tensor<3xi32>
  %n = stablehlo.constant dense<3> : tensor<i32>
  %one = stablehlo.constant dense<1> : tensor<i32>
  %swap:3 = stablehlo.while(%i = %n, %p = %x, %q = %y) : tensor<i32>, tensor<3xi32>, tensor<3xi32> cond {
    %go = stablehlo.compare GE, %i, %one : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %go : tensor<i1>
  } do {
    %j = stablehlo.subtract %i, %one : tensor<i32>
    stablehlo.return %j, %q, %p : tensor<i32>, tensor<3xi32>, tensor<3xi32>
  }
  %t = stablehlo.tuple %x, %y : tuple<tensor<3xi32>, tensor<3xi32>>
  %dot = call @dot(%t) : (tuple<tensor<3xi32>, tensor<3xi32>>) -> tensor<i32>
  %min = stablehlo.constant dense<-2147483648> : tensor<i32>
  %even = stablehlo.xor %dot, %min : tensor<i32>
  return %div, %shl, %sat, %sorted, %swap#1, %swap#2, %even : tensor<3xi32>, tensor<3xi32>, tensor<3xi32>, tensor<3xi32>, tensor<3xi32>, tensor<3xi32>, tensor<i32>
}

func.func private @bytes(%f: tensor<3xf32>) -> tensor<3xui8> {
  %u = stablehlo.convert %f : (tensor<3xf32>) -> tensor<3xui8>
  return %u : tensor<3xui8>
}

func.func private @dot(%t: tuple<tensor<3xi32>, tensor<3xi32>>) -> tensor<i32> {
  %x = stablehlo.get_tuple_element %t[0] : (tuple<tensor<3xi32>, tensor<3xi32>>) -> tensor<3xi32>
  %y = stablehlo.get_tuple_element %t[1] : (tuple<tensor<3xi32>, tensor<3xi32>>) -> tensor<3xi32>
  %z = stablehlo.dot %x, %y : (tensor<3xi32>, tensor<3xi32>) -> tensor<i32>
  return %z : tensor<i32>
}
