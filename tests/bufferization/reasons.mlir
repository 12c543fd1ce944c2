// RUN: gomlir-opt %s --one-shot-bufferize="bufferize-function-boundaries allow-return-allocs-from-loops explain-copies" --split-input-file --verify-diagnostics

func.func private @table() -> tensor<4xi32> {
  %c = arith.constant dense<1> : tensor<4xi32>
  return %c : tensor<4xi32>
}
func.func @constant_from_a_call(%x: i32, %i: index) -> tensor<4xi32> {
  %t = call @table() : () -> tensor<4xi32>
  // expected-remark @+1 {{copies a tensor<4xi32> (16 bytes)}}
  %u = tensor.insert %x into %t[%i] : tensor<4xi32>
  return %u : tensor<4xi32>
}

// -----

func.func @marked(%t: tensor<?xi32> {bufferization.writable = false}, %x: i32, %i: index) -> tensor<?xi32> {
  // expected-remark @+1 {{which is not writable}}
  %u = tensor.insert %x into %t[%i] : tensor<?xi32>
  return %u : tensor<?xi32>
}

// -----

func.func @threads(%t: tensor<4xi32>, %x: i32) {
  scf.forall (%i) in (4) {
    // expected-remark @+1 {{from every thread of a parallel loop}}
    %u = tensor.insert %x into %t[%i] : tensor<4xi32>
    %y = tensor.extract %u[%i] : tensor<4xi32>
    vector.print %y : i32
  }
  return
}

// -----

func.func @yielded(%t: tensor<4xi32>, %u: tensor<4xi32>, %n: index) -> tensor<4xi32> {
  %r = scf.for %i = %n to %n step %n iter_args(%a = %t) -> tensor<4xi32> {
    // expected-remark @+1 {{also known by another name}}
    scf.yield %u : tensor<4xi32>
  }
  return %r : tensor<4xi32>
}

// -----

func.func @strided(%t: tensor<2x2xi32>) -> tensor<4xi32> {
  // expected-remark @+1 {{layout is not one that the op can take}}
  %u = tensor.collapse_shape %t [[0, 1]] : tensor<2x2xi32> into tensor<4xi32>
  return %u : tensor<4xi32>
}

// -----

func.func @switch_aliases_its_yields(%t: tensor<4xi32>, %x: i32, %i: index) -> (tensor<4xi32>, i32) {
  %r = scf.index_switch %i -> tensor<4xi32>
  default {
    scf.yield %t : tensor<4xi32>
  }
  // expected-remark @+1 {{still reads}}
  %u = tensor.insert %x into %r[%i] : tensor<4xi32>
  %y = tensor.extract %t[%i] : tensor<4xi32>
  return %u, %y : tensor<4xi32>, i32
}

// -----

func.func @argument_in_a_later_block(%t: tensor<4xi32>, %x: i32, %i: index) -> (tensor<4xi32>, i32) {
  cf.br ^next
^next:
  // expected-remark @+1 {{still reads}}
  %u = tensor.insert %x into %t[%i] : tensor<4xi32>
  %y = tensor.extract %t[%i] : tensor<4xi32>
  return %u, %y : tensor<4xi32>, i32
}
