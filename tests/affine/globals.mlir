// RUN: gomlir-opt %s --canonicalize | FileCheck %s

// Each load sees the global of its own module.
// CHECK-LABEL: module @first
// CHECK: arith.constant 4 : i32
module @first {
  memref.global constant @table : memref<2xi32> = dense<[3, 4]>
  func.func @f() -> i32 {
    %m = memref.get_global @table : memref<2xi32>
    %0 = affine.load %m[1] : memref<2xi32>
    return %0 : i32
  }
}

// CHECK-LABEL: module @second
// CHECK: arith.constant 9 : i32
module @second {
  memref.global constant @table : memref<2xi32> = dense<[8, 9]>
  func.func @f() -> i32 {
    %m = memref.get_global @table : memref<2xi32>
    %0 = affine.load %m[1] : memref<2xi32>
    return %0 : i32
  }
}
