// RUN: gomlir-opt %s --expand-strided-metadata --inline --canonicalize | FileCheck %s

func.func private @stride(%m: memref<f32>, %rows: index, %columns: index) -> index {
  %v = memref.reinterpret_cast %m to offset: [0], sizes: [2, %rows, 1, %columns], strides: [12, 4, 9, 2]
    : memref<f32> to memref<2x?x1x?xf32, strided<[12, 4, 9, 2]>>
  %flat = memref.collapse_shape %v [[0, 1, 2, 3]] : memref<2x?x1x?xf32, strided<[12, 4, 9, 2]>> into memref<?xf32, strided<[?]>>
  %r:4 = memref.extract_strided_metadata %flat : memref<?xf32, strided<[?]>> -> memref<f32>, index, index, index
  return %r#3 : index
}

// CHECK-LABEL: @collapsed
// CHECK: return %c2, %c4, %c12
func.func @collapsed(%m: memref<f32>) -> (index, index, index) {
  %1 = arith.constant 1 : index
  %2 = arith.constant 2 : index
  %3 = arith.constant 3 : index
  %all = call @stride(%m, %3, %2) : (memref<f32>, index, index) -> index
  %column = call @stride(%m, %3, %1) : (memref<f32>, index, index) -> index
  %pair = call @stride(%m, %1, %1) : (memref<f32>, index, index) -> index
  return %all, %column, %pair : index, index, index
}

// CHECK-LABEL: @last_dropped
// CHECK: sizes: [1, 4], strides: [%strides#0, %strides#1]
func.func @last_dropped(%m: memref<8x8x8xf32, strided<[?, ?, ?]>>) -> memref<1x4xf32, strided<[?, ?]>> {
  %v = memref.subview %m[0, 0, 0] [1, 4, 1] [1, 1, 1] : memref<8x8x8xf32, strided<[?, ?, ?]>> to memref<1x4xf32, strided<[?, ?]>>
  return %v : memref<1x4xf32, strided<[?, ?]>>
}
