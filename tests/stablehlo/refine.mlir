// RUN: gomlir-opt %s --split-input-file --verify-diagnostics --check-passes --stablehlo-refine-shapes | FileCheck %s

// A function is copied for each size, and sizes that are computed become constants.
// CHECK-LABEL: func.func @main(%arg0: tensor<2xf32>, %arg1: tensor<3xf32>) -> (tensor<4xf32>, tensor<6xf32>)
// CHECK: func.func private @twice(%arg0: tensor<2xf32>) -> tensor<4xf32>
// CHECK-NEXT: stablehlo.concatenate %arg0, %arg0
// CHECK-NEXT: stablehlo.iota dim = 0 : tensor<4xf32>
// CHECK: stablehlo.iota dim = 0 : tensor<6xf32>
// CHECK-NOT: ?
func.func @main(%a: tensor<2xf32>, %b: tensor<3xf32>) -> (tensor<?xf32>, tensor<?xf32>) {
  %x = stablehlo.convert %a : (tensor<2xf32>) -> tensor<?xf32>
  %y = stablehlo.convert %b : (tensor<3xf32>) -> tensor<?xf32>
  %p = call @twice(%x) : (tensor<?xf32>) -> tensor<?xf32>
  %q = call @twice(%y) : (tensor<?xf32>) -> tensor<?xf32>
  return %p, %q : tensor<?xf32>, tensor<?xf32>
}
func.func private @twice(%x: tensor<?xf32>) -> tensor<?xf32> {
  %n = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?xf32>) -> tensor<i32>
  %ok = stablehlo.compare GE, %n, %n : (tensor<i32>, tensor<i32>) -> tensor<i1>
  stablehlo.custom_call @shape_assertion(%ok) {has_side_effect = true} : (tensor<i1>) -> ()
  %both = stablehlo.concatenate %x, %x, dim = 0 : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %m = stablehlo.add %n, %n : tensor<i32>
  %shape = stablehlo.reshape %m : (tensor<i32>) -> tensor<1xi32>
  %i = stablehlo.dynamic_iota %shape, dim = 0 : (tensor<1xi32>) -> tensor<?xf32>
  %r = stablehlo.add %both, %i : tensor<?xf32>
  return %r : tensor<?xf32>
}

// -----

// One carried value keeps its size, and the other grows.
// CHECK-LABEL: func.func @loop(%arg0: tensor<2xi32>) -> (tensor<2xi32>, tensor<?xi32>)
// CHECK: stablehlo.get_dimension_size
func.func @loop(%a: tensor<2xi32>) -> (tensor<?xi32>, tensor<?xi32>) {
  %x = stablehlo.convert %a : (tensor<2xi32>) -> tensor<?xi32>
  %r:2 = stablehlo.while(%same = %x, %longer = %x) : tensor<?xi32>, tensor<?xi32>
  cond {
    %n = stablehlo.get_dimension_size %longer, dim = 0 : (tensor<?xi32>) -> tensor<i32>
    %most = stablehlo.constant dense<5> : tensor<i32>
    %more = stablehlo.compare LT, %n, %most : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %more : tensor<i1>
  } do {
    %s = stablehlo.negate %same : tensor<?xi32>
    %l = stablehlo.concatenate %longer, %s, dim = 0 : (tensor<?xi32>, tensor<?xi32>) -> tensor<?xi32>
    stablehlo.return %s, %l : tensor<?xi32>, tensor<?xi32>
  }
  return %r#0, %r#1 : tensor<?xi32>, tensor<?xi32>
}

// -----

// An op of another dialect sees the type that it had.
// CHECK-LABEL: func.func @foreign
// CHECK: arith.addi {{.*}} : tensor<?xi32>
func.func @foreign(%a: tensor<2xi32>, %b: tensor<?xi32>) -> tensor<?xi32> {
  %x = stablehlo.convert %a : (tensor<2xi32>) -> tensor<?xi32>
  %r = arith.addi %x, %b : tensor<?xi32>
  return %r : tensor<?xi32>
}

// -----

func.func @odd(%a: tensor<3xf32>) {
  %n = stablehlo.get_dimension_size %a, dim = 0 : (tensor<3xf32>) -> tensor<i32>
  %two = stablehlo.constant dense<2> : tensor<i32>
  %ok = stablehlo.compare EQ, %n, %two : (tensor<i32>, tensor<i32>) -> tensor<i1>
  // expected-error@+1 {{a shape assertion failed: b is 3}}
  stablehlo.custom_call @shape_assertion(%ok, %n) {error_message = "b is {0}", has_side_effect = true} : (tensor<i1>, tensor<i32>) -> ()
  return
}
