// RUN: gomlir-opt %s --scf-forall-to-for | FileCheck %s

// CHECK: scf.for %[[I:.*]] = %{{.*}} to %arg1
// CHECK-NEXT: scf.for %[[J:.*]] = %{{.*}} to %c4
// CHECK-NEXT: memref.store %[[I]], %arg0[%[[J]]]
func.func @f(%m: memref<4xindex>, %n: index) {
  scf.forall (%i, %j) in (%n, 4) { memref.store %i, %m[%j] : memref<4xindex> }
  return
}
