// RUN: gomlir-opt %s --expand-realloc | FileCheck %s

func.func @g(%a: memref<2xf32>,%b: memref<?xf32>,%n:index) -> (memref<4xf32>,memref<?xf32>) {
 %0 = memref.realloc %a {alignment=8} : memref<2xf32> to memref<4xf32>
 %1 = memref.realloc %b(%n) : memref<?xf32> to memref<?xf32>
 return %0,%1: memref<4xf32>,memref<?xf32>
}

// CHECK: module {
// CHECK-NEXT:   func.func @g(%arg0: memref<2xf32>, %arg1: memref<?xf32>, %arg2: index) -> (memref<4xf32>, memref<?xf32>) {
// CHECK-NEXT:     %c2 = arith.constant 2 : index
// CHECK-NEXT:     %c4 = arith.constant 4 : index
// CHECK-NEXT:     %0 = arith.cmpi ult, %c2, %c4 : index
// CHECK-NEXT:     %1 = scf.if %0 -> (memref<4xf32>) {
// CHECK-NEXT:       %alloc = memref.alloc() {alignment = 8 : i64} : memref<4xf32>
// CHECK-NEXT:       %subview = memref.subview %alloc[0] [2] [1] : memref<4xf32> to memref<2xf32, strided<[1]>>
// CHECK-NEXT:       memref.copy %arg0, %subview : memref<2xf32> to memref<2xf32, strided<[1]>>
// CHECK-NEXT:       memref.dealloc %arg0 : memref<2xf32>
// CHECK-NEXT:       scf.yield %alloc : memref<4xf32>
// CHECK-NEXT:     } else {
// CHECK-NEXT:       %reinterpret_cast = memref.reinterpret_cast %arg0 to offset: [0], sizes: [4], strides: [1] : memref<2xf32> to memref<4xf32>
// CHECK-NEXT:       scf.yield %reinterpret_cast : memref<4xf32>
// CHECK-NEXT:     }
// CHECK-NEXT:     %c0 = arith.constant 0 : index
// CHECK-NEXT:     %dim = memref.dim %arg1, %c0 : memref<?xf32>
// CHECK-NEXT:     %2 = arith.cmpi ult, %dim, %arg2 : index
// CHECK-NEXT:     %3 = scf.if %2 -> (memref<?xf32>) {
// CHECK-NEXT:       %alloc = memref.alloc(%arg2) : memref<?xf32>
// CHECK-NEXT:       %subview = memref.subview %alloc[0] [%dim] [1] : memref<?xf32> to memref<?xf32, strided<[1]>>
// CHECK-NEXT:       memref.copy %arg1, %subview : memref<?xf32> to memref<?xf32, strided<[1]>>
// CHECK-NEXT:       memref.dealloc %arg1 : memref<?xf32>
// CHECK-NEXT:       scf.yield %alloc : memref<?xf32>
// CHECK-NEXT:     } else {
// CHECK-NEXT:       %reinterpret_cast = memref.reinterpret_cast %arg1 to offset: [0], sizes: [%arg2], strides: [1] : memref<?xf32> to memref<?xf32>
// CHECK-NEXT:       scf.yield %reinterpret_cast : memref<?xf32>
// CHECK-NEXT:     }
// CHECK-NEXT:     return %1, %3 : memref<4xf32>, memref<?xf32>
// CHECK-NEXT:   }
// CHECK-NEXT: }
