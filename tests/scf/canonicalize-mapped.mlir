// RUN: gomlir-opt %s --canonicalize --allow-unregistered-dialect | FileCheck %s

// A loop that is mapped to a device stays, even if it runs once, but its counter is known.
func.func @mapped() {
  scf.forall (%i, %j) = (2, 0) to (3, 4) step (1, 1) {
    "test.at"(%i, %j) : (index, index) -> ()
  } {mapping = [#gpu.thread<x>, #gpu.thread<y>]}
  return
}
// CHECK-LABEL: @mapped(
// CHECK-NEXT: %c2 = arith.constant 2 : index
// CHECK-NEXT: scf.forall (%arg0, %arg1) = (2, 0) to (3, 4) step (1, 1) {
// CHECK-NEXT: "test.at"(%c2, %arg1)
// CHECK-NEXT: } {mapping = [#gpu.thread<x>, #gpu.thread<y>]}
