// RUN: gomlir-opt %s --convert-linalg-to-loops | FileCheck %s

// CHECK: %[[N:.*]] = memref.dim %arg0, %c0
// CHECK: scf.for %[[I:.*]] = %c0 to %[[N]]
// CHECK-NEXT: scf.for %[[J:.*]] = %c0 to %c4
// CHECK-NEXT: memref.load %arg0[%[[I]], %[[J]]]
// CHECK-NEXT: memref.load %arg1[%[[J]]]
// CHECK: %[[SUM:.*]] = arith.addf
// CHECK-NEXT: memref.store %[[SUM]], %arg2[%[[I]]]
func.func @f(%a: memref<?x4xf32>, %x: memref<4xf32>, %y: memref<?xf32>) {
  linalg.matvec ins(%a, %x : memref<?x4xf32>, memref<4xf32>) outs(%y : memref<?xf32>)
  return
}
