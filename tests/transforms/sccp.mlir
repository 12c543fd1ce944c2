// RUN: gomlir-opt %s --sccp --symbol-dce --loop-invariant-code-motion --reconcile-unrealized-casts --split-input-file | FileCheck %s

// CHECK-NOT: @unused
func.func private @unused()

// CHECK-LABEL: @steady
// CHECK: %[[ONE:.*]] = arith.constant 1 : index
// CHECK-NEXT: arith.muli %arg0, %arg0
// CHECK-NEXT: scf.for
// CHECK-NOT: unrealized
// CHECK: return %[[ONE]], %arg0
func.func @steady(%n: index) -> (index, index) {
  %one = arith.constant 1 : index
  %r = scf.for %i = %one to %n step %one iter_args(%x = %one) -> index {
    %square = arith.muli %n, %n : index
    vector.print %square : index
    %y = arith.muli %x, %x : index
    scf.yield %y : index
  }
  %a = builtin.unrealized_conversion_cast %n : index to i64
  %b = builtin.unrealized_conversion_cast %a : i64 to f64
  %c = builtin.unrealized_conversion_cast %b : f64 to index
  return %r, %c : index, index
}
