// RUN: gomlir-opt %s --convert-bufferization-to-memref | FileCheck %s

// CHECK: %alloc = memref.alloc(%dim) : memref<?xf32>
// CHECK-NEXT: memref.copy %arg0, %alloc
// CHECK-NEXT: scf.if %arg1
// CHECK-NEXT: memref.dealloc %arg0
// CHECK: return %alloc
func.func @f(%m: memref<?xf32>, %c: i1) -> memref<?xf32> {
  %copy = bufferization.clone %m : memref<?xf32> to memref<?xf32>
  bufferization.dealloc (%m : memref<?xf32>) if (%c)
  return %copy : memref<?xf32>
}
