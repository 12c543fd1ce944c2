// RUN: gomlir-opt %s --run=main --split-input-file --verify-diagnostics | FileCheck %s

// An op that cannot run does no harm until it is reached.
// CHECK: dense<0> : tensor<ui32>
func.func @main() -> tensor<ui32> {
  %yes = stablehlo.constant dense<true> : tensor<i1>
  %id = stablehlo.replica_id : tensor<ui32>
  %token = stablehlo.after_all : !stablehlo.token
  %pair = stablehlo.tuple %token, %id : tuple<!stablehlo.token, tensor<ui32>>
  %0 = "stablehlo.if"(%yes) ({
    %x = stablehlo.get_tuple_element %pair[1] : (tuple<!stablehlo.token, tensor<ui32>>) -> tensor<ui32>
    %y = stablehlo.custom_call @Sharding(%x) : (tensor<ui32>) -> tensor<ui32>
    stablehlo.return %y : tensor<ui32>
  }, {
    %x = stablehlo.custom_call @mystery() : () -> tensor<ui32>
    stablehlo.return %x : tensor<ui32>
  }) : (tensor<i1>) -> tensor<ui32>
  return %0 : tensor<ui32>
}

// -----

func.func @main() {
  // expected-error @+1 {{cannot run: the target "mystery" is not known}}
  stablehlo.custom_call @mystery() : () -> ()
  return
}

// -----

func.func @main() {
  %x = stablehlo.constant dense<1> : tensor<i32>
  // expected-error @+1 {{cannot run: it needs other devices or a host}}
  %0 = "stablehlo.collective_broadcast"(%x) {replica_groups = dense<0> : tensor<1x1xi64>} : (tensor<i32>) -> tensor<i32>
  return
}

// -----

func.func @main() {
  %no = stablehlo.constant dense<false> : tensor<i1>
  %n = stablehlo.constant dense<-3> : tensor<i32>
  // expected-error @+1 {{a shape assertion failed: the batch is -3}}
  stablehlo.custom_call @shape_assertion(%no, %n) {error_message = "the batch is {0}"} : (tensor<i1>, tensor<i32>) -> ()
  return
}
