// RUN: gomlir-opt %s | FileCheck %s

// An empty list of strides may follow a comma.
// CHECK: memref.dma_start %arg0[%arg1], %arg0[%arg1], %arg1, %arg0[%arg1] : memref
// CHECK: affine.dma_start %arg0[1], %arg0[2], %arg0[3], %arg1 : memref
// CHECK: affine.dma_start %arg0[1], %arg0[2], %arg0[3], %arg1, %arg1, %arg1 : memref
func.func @f(%m: memref<8xi32>, %n: index) {
  memref.dma_start %m[%n], %m[%n], %n, %m[%n], : memref<8xi32>, memref<8xi32>, memref<8xi32>
  affine.dma_start %m[1], %m[2], %m[3], %n, : memref<8xi32>, memref<8xi32>, memref<8xi32>
  affine.dma_start %m[1], %m[2], %m[3], %n, %n, %n : memref<8xi32>, memref<8xi32>, memref<8xi32>
  return
}
