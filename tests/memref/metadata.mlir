// RUN: gomlir-opt %s --sccp | FileCheck %s
// RUN: gomlir-opt %s --canonicalize | FileCheck %s
// RUN: gomlir-opt %s --expand-strided-metadata | FileCheck %s

// CHECK-LABEL: @static_parts
// CHECK-NEXT: %[[OFFSET:.*]] = arith.constant 7
// CHECK-NEXT: %[[SIZE:.*]] = arith.constant 5
// CHECK-NEXT: %{{.*}}, %{{.*}}, %{{.*}}, %[[STRIDE:.*]] = memref.extract_strided_metadata
// CHECK-NEXT: return %[[OFFSET]], %[[SIZE]], %[[STRIDE]]
func.func @static_parts(%m: memref<5xf32, strided<[?], offset: 7>>) -> (index, index, index) {
  %base, %offset, %size, %stride = memref.extract_strided_metadata %m
    : memref<5xf32, strided<[?], offset: 7>> -> memref<f32>, index, index, index
  return %offset, %size, %stride : index, index, index
}
