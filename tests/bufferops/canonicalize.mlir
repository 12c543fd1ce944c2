// RUN: gomlir-opt %s --canonicalize | FileCheck %s

func.func @boundary(%m: memref<4xf32>, %t: tensor<?xf32>, %i: index) -> (memref<4xf32, strided<[?]>>, f32, index) {
  %a = bufferization.to_tensor %m : memref<4xf32> to tensor<4xf32>
  %b = bufferization.to_buffer %a : tensor<4xf32> to memref<4xf32, strided<[?]>>
  %c = bufferization.to_buffer %t : tensor<?xf32> to memref<?xf32>
  %x = memref.load %c[%i] : memref<?xf32>
  %d = memref.dim %c, %i : memref<?xf32>
  return %b, %x, %d : memref<4xf32, strided<[?]>>, f32, index
}
func.func @frees(%m: memref<4xf32>, %k: memref<4xf32>, %p: i1, %q: i1) -> (i1, i1) {
  %no = arith.constant false
  %c = bufferization.clone %m : memref<4xf32> to memref<4xf32>
  memref.dealloc %c : memref<4xf32>
  %r:2 = bufferization.dealloc (%m, %m, %k : memref<4xf32>, memref<4xf32>, memref<4xf32>) if (%p, %q, %no) retain (%k, %k : memref<4xf32>, memref<4xf32>)
  return %r#0, %r#1 : i1, i1
}

// CHECK: module {
// CHECK-NEXT:   func.func @boundary(%arg0: memref<4xf32>, %arg1: tensor<?xf32>, %arg2: index) -> (memref<4xf32, strided<[?]>>, f32, index) {
// CHECK-NEXT:     %cast = memref.cast %arg0 : memref<4xf32> to memref<4xf32, strided<[?]>>
// CHECK-NEXT:     %extracted = tensor.extract %arg1[%arg2] : tensor<?xf32>
// CHECK-NEXT:     %dim = tensor.dim %arg1, %arg2 : tensor<?xf32>
// CHECK-NEXT:     return %cast, %extracted, %dim : memref<4xf32, strided<[?]>>, f32, index
// CHECK-NEXT:   }
// CHECK-NEXT:   func.func @frees(%arg0: memref<4xf32>, %arg1: memref<4xf32>, %arg2: i1, %arg3: i1) -> (i1, i1) {
// CHECK-NEXT:     %0 = arith.ori %arg2, %arg3 : i1
// CHECK-NEXT:     %1 = bufferization.dealloc (%arg0 : memref<4xf32>) if (%0) retain (%arg1 : memref<4xf32>)
// CHECK-NEXT:     return %1, %1 : i1, i1
// CHECK-NEXT:   }
// CHECK-NEXT: }
