// RUN: gomlir-opt %s --ownership-based-buffer-deallocation | FileCheck %s

// CHECK: affine.for {{.*}} -> (memref<2xf32>, i1)
// CHECK: %[[OWNED:.*]] = bufferization.dealloc
// CHECK-NEXT: affine.yield %alloc, %[[OWNED]]
func.func @f(%m: memref<2xf32>) {
  %r = affine.for %i = 0 to 4 iter_args(%x = %m) -> memref<2xf32> {
    %a = memref.alloc() : memref<2xf32>
    affine.yield %a : memref<2xf32>
  }
  return
}
