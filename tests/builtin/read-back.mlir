// RUN: gomlir-opt %s --allow-unregistered-dialect --split-input-file --mlir-print-local-scope | gomlir-opt --allow-unregistered-dialect --split-input-file --mlir-print-local-scope | FileCheck %s

// Valid IR whose usual syntax would not read back.

// CHECK: (d0, d1) -> (-9223372036854775808, d0 + -9223372036854775808, d0 + d1 * -9223372036854775808)
"t.op"() {map = affine_map<(d0, d1) -> (-9223372036854775807 - 1, d0 + -9223372036854775808, d0 + d1 * -9223372036854775808)>} : () -> ()

// CHECK: #complex.number<:f16 0x7C00, 0xFC00>
"t.op"() {number = #complex.number<:f16 1.0e10, -1.0e10>} : () -> ()

// CHECK: llvm.comdat @empty {
"llvm.comdat"() <{sym_name = "empty"}> ({
^bb0:
}) : () -> ()

// CHECK: "llvm.func"
"llvm.func"() <{function_type = !llvm.func<void (none)>, sym_name = "foreign"}> ({}) : () -> ()

// -----

// CHECK-LABEL: @results_after_an_optional_operand
func.func @results_after_an_optional_operand(%x: i32) {
  // CHECK-NEXT: vector.print{{$}}
  // CHECK-NEXT: %{{.*}}, %{{.*}} = arith.mului_extended
  "vector.print"() : () -> ()
  %low, %high = arith.mului_extended %x, %x : i32
  // CHECK-NEXT: vector.print %{{.*}} : i32
  vector.print
    %x : i32
  return
}

// CHECK-LABEL: @body_that_the_name_cannot_imply
func.func @body_that_the_name_cannot_imply(%i: memref<2xi32>, %f: memref<2xf32>) {
  // CHECK-NEXT: "linalg.sqrt"
  "linalg.sqrt"(%i, %i) <{operandSegmentSizes = array<i32: 1, 1>}> ({
  ^bb0(%in: i32, %out: i32):
    linalg.yield %in : i32
  }) : (memref<2xi32>, memref<2xi32>) -> ()
  // CHECK: linalg.copy ins
  linalg.copy ins(%i : memref<2xi32>) outs(%f : memref<2xf32>)
  return
}

// CHECK-LABEL: @loop_that_forgets_a_size
func.func @loop_that_forgets_a_size(%x: tensor<2xi32>, %go: tensor<i1>) {
  // CHECK-NEXT: "stablehlo.while"
  %0 = "stablehlo.while"(%x) ({
  ^bb0(%a: tensor<2xi32>):
    stablehlo.return %go : tensor<i1>
  }, {
  ^bb0(%a: tensor<?xi32>):
    stablehlo.return %a : tensor<?xi32>
  }) : (tensor<2xi32>) -> tensor<2xi32>
  return
}

// CHECK-LABEL: @negative_step
func.func @negative_step() {
  // CHECK-NEXT: "affine.for"
  "affine.for"() <{lowerBoundMap = affine_map<() -> (0)>, upperBoundMap = affine_map<() -> (3)>, step = -1 : index, operandSegmentSizes = array<i32: 0, 0, 0>}> ({
  ^bb0(%i: index):
    affine.yield
  }) : () -> ()
  return
}
