// RUN: gomlir-opt %s --keep-names --canonicalize | gomlir-opt --keep-names --mlir-print-op-generic \
// RUN:   | gomlir-opt --keep-names | FileCheck %s
// The checks, being comments, are printed too: hence the anchors.

// CHECK: {{^ *}}%sum = arith.constant 3 : i32 // folded
// CHECK: {{^ *}}return %sum, %x
func.func @handed_on(%x: i32) -> (i32, i32) {
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  %sum = arith.addi %one, %two : i32 // folded
  %0 = arith.constant 0 : i32
  %same = arith.addi %x, %0 : i32
  return %sum, %same : i32, i32
}
