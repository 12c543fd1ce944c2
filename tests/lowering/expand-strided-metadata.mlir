// RUN: gomlir-opt %s --expand-strided-metadata | FileCheck %s

// CHECK: affine_map<()[s0] -> (s0 * 8 + 2)>
// CHECK: %[[AT:.*]] = affine.apply #map()[%arg1]
// CHECK: memref.reinterpret_cast %base_buffer to offset: [%[[AT]]], sizes: [3], strides: [2]
func.func @f(%m: memref<4x8xf32>, %i: index) -> memref<3xf32, strided<[2], offset: ?>> {
  %v = memref.subview %m[%i, 2] [1, 3] [1, 2] : memref<4x8xf32> to memref<3xf32, strided<[2], offset: ?>>
  return %v : memref<3xf32, strided<[2], offset: ?>>
}
