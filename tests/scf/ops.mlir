// RUN: gomlir-opt %s --verify-roundtrip | FileCheck %s
// RUN: gomlir-opt %s --mlir-print-op-generic | gomlir-opt | FileCheck %s

func.func @f(%c: i1, %n: index, %x: f32) {
  %0 = scf.for %i = %n to %n step %n iter_args(%s = %x) -> (f32) {
    scf.yield %s : f32
  }
  %1 = scf.if %c -> (f32) {
    scf.yield %0 : f32
  } else {
    scf.yield %x : f32
  }
  %2 = scf.while (%s = %x) : (f32) -> index {
    scf.condition(%c) %n : index
  } do {
^bb0(%k: index):
    scf.yield %1 : f32
  }
  scf.forall (%i, %j) in (4, %n) {
  }
  scf.parallel (%i) = (%n) to (%2) step (%n) {
    scf.reduce
  }
  return
}

// CHECK:      func.func @f(%arg0: i1, %arg1: index, %arg2: f32) {
// CHECK-NEXT:   %0 = scf.for %arg3 = %arg1 to %arg1 step %arg1 iter_args(%arg4 = %arg2) -> (f32) {
// CHECK-NEXT:     scf.yield %arg4 : f32
// CHECK-NEXT:   }
// CHECK-NEXT:   %1 = scf.if %arg0 -> (f32) {
// CHECK-NEXT:     scf.yield %0 : f32
// CHECK-NEXT:   } else {
// CHECK-NEXT:     scf.yield %arg2 : f32
// CHECK-NEXT:   }
// CHECK-NEXT:   %2 = scf.while (%arg3 = %arg2) : (f32) -> index {
// CHECK-NEXT:     scf.condition(%arg0) %arg1 : index
// CHECK-NEXT:   } do {
// CHECK-NEXT:   ^bb0(%arg3: index):
// CHECK-NEXT:     scf.yield %1 : f32
// CHECK-NEXT:   }
// CHECK-NEXT:   scf.forall (%arg3, %arg4) in (4, %arg1) {
// CHECK-NEXT:   }
// CHECK-NEXT:   scf.parallel (%arg3) = (%arg1) to (%2) step (%arg1) {
// CHECK-NEXT:     scf.reduce 
// CHECK-NEXT:   }
// CHECK-NEXT:   return
// CHECK-NEXT: }
