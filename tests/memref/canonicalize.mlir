// RUN: gomlir-opt %s --canonicalize | FileCheck %s

func.func @sizes(%n: index, %m: memref<4xf32>) -> (index, index, index, memref<?xf32>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %a = memref.alloc(%n) : memref<?xf32>
  %d = memref.dim %a, %c0 : memref<?xf32>
  %r = memref.rank %a : memref<?xf32>
  %b:4 = memref.extract_strided_metadata %m : memref<4xf32> -> memref<f32>, index, index, index
  %s = memref.alloc(%c4) : memref<?xf32>
  memref.copy %m, %m : memref<4xf32> to memref<4xf32>
  memref.dealloc %a : memref<?xf32>
  return %d, %r, %b#2, %s : index, index, index, memref<?xf32>
}
func.func @views(%m: memref<8xf32>, %i: index) -> (f32, memref<2xf32, strided<[1], offset: ?>>, memref<8xf32>) {
  %c1 = arith.constant 1 : index
  %c = memref.cast %m : memref<8xf32> to memref<?xf32>
  %x = memref.alloca_scope -> f32 {
    %l = memref.load %c[%i] : memref<?xf32>
    memref.alloca_scope.return %l : f32
  }
  %s = memref.subview %c[%c1] [2] [1] : memref<?xf32> to memref<2xf32, strided<[1], offset: ?>>
  %r = memref.reinterpret_cast %c to offset: [0], sizes: [8], strides: [1] : memref<?xf32> to memref<8xf32>
  return %x, %s, %r : f32, memref<2xf32, strided<[1], offset: ?>>, memref<8xf32>
}
func.func @reshapes(%m: memref<2x3x4xf32>) -> (memref<24xf32>, memref<2x12xf32>) {
  %a = memref.collapse_shape %m [[0, 1], [2]] : memref<2x3x4xf32> into memref<6x4xf32>
  %b = memref.collapse_shape %a [[0, 1]] : memref<6x4xf32> into memref<24xf32>
  %c = memref.expand_shape %b [[0, 1]] output_shape [2, 12] : memref<24xf32> into memref<2x12xf32>
  return %b, %c : memref<24xf32>, memref<2x12xf32>
}

// CHECK: module {
// CHECK-NEXT:   func.func @sizes(%arg0: index, %arg1: memref<4xf32>) -> (index, index, index, memref<?xf32>) {
// CHECK-NEXT:     %c1 = arith.constant 1 : index
// CHECK-NEXT:     %c4 = arith.constant 4 : index
// CHECK-NEXT:     %alloc = memref.alloc() : memref<4xf32>
// CHECK-NEXT:     %cast = memref.cast %alloc : memref<4xf32> to memref<?xf32>
// CHECK-NEXT:     return %arg0, %c1, %c4, %cast : index, index, index, memref<?xf32>
// CHECK-NEXT:   }
// CHECK-NEXT:   func.func @views(%arg0: memref<8xf32>, %arg1: index) -> (f32, memref<2xf32, strided<[1], offset: ?>>, memref<8xf32>) {
// CHECK-NEXT:     %0 = memref.load %arg0[%arg1] : memref<8xf32>
// CHECK-NEXT:     %subview = memref.subview %arg0[1] [2] [1] : memref<8xf32> to memref<2xf32, strided<[1], offset: 1>>
// CHECK-NEXT:     %cast = memref.cast %subview : memref<2xf32, strided<[1], offset: 1>> to memref<2xf32, strided<[1], offset: ?>>
// CHECK-NEXT:     return %0, %cast, %arg0 : f32, memref<2xf32, strided<[1], offset: ?>>, memref<8xf32>
// CHECK-NEXT:   }
// CHECK-NEXT:   func.func @reshapes(%arg0: memref<2x3x4xf32>) -> (memref<24xf32>, memref<2x12xf32>) {
// CHECK-NEXT:     %collapse_shape = memref.collapse_shape %arg0 {{\[\[}}0, 1, 2]] : memref<2x3x4xf32> into memref<24xf32>
// CHECK-NEXT:     %collapse_shape_0 = memref.collapse_shape %arg0 {{\[\[}}0], [1, 2]] : memref<2x3x4xf32> into memref<2x12xf32>
// CHECK-NEXT:     return %collapse_shape, %collapse_shape_0 : memref<24xf32>, memref<2x12xf32>
// CHECK-NEXT:   }
// CHECK-NEXT: }
