// RUN: gomlir-opt %s --buffer-deallocation-pipeline=private-function-dynamic-ownership | FileCheck %s

func.func private @e(memref<2xf32>) -> memref<2xf32>
func.func private @g(%a: memref<2xf32>,%c:i1,%n:index) -> (memref<2xf32>,memref<2xf32>) {
 %0 = memref.alloc() : memref<2xf32>
 %s = memref.alloca() : memref<2xf32>
 %1 = arith.select %c, %0, %a : memref<2xf32>
 %2 = scf.for %i = %n to %n step %n iter_args(%x=%1) -> memref<2xf32> {
   %3 = func.call @e(%x) : (memref<2xf32>) -> memref<2xf32>
   scf.yield %3 : memref<2xf32>
 }
 cf.cond_br %c, ^a(%2: memref<2xf32>), ^b(%s: memref<2xf32>)
^a(%y: memref<2xf32>):
 cf.br ^b(%y: memref<2xf32>)
^b(%z: memref<2xf32>):
 %k:2 = func.call @g(%z,%c,%n) : (memref<2xf32>,i1,index) -> (memref<2xf32>,memref<2xf32>)
 return %k#0,%0: memref<2xf32>,memref<2xf32>
}

// CHECK: module {
// CHECK-NEXT:   func.func private @e(memref<2xf32>) -> memref<2xf32>
// CHECK-NEXT:   func.func private @g(%arg0: memref<2xf32>, %arg1: i1, %arg2: index) -> (memref<2xf32>, memref<2xf32>, i1, i1) {
// CHECK-NEXT:     %c2 = arith.constant 2 : index
// CHECK-NEXT:     %c1 = arith.constant 1 : index
// CHECK-NEXT:     %c0 = arith.constant 0 : index
// CHECK-NEXT:     %true = arith.constant true
// CHECK-NEXT:     %alloc = memref.alloc() : memref<2xf32>
// CHECK-NEXT:     %alloca = memref.alloca() : memref<2xf32>
// CHECK-NEXT:     %0 = arith.select %arg1, %alloc, %alloca : memref<2xf32>
// CHECK-NEXT:     %1:4 = call @g(%0, %arg1, %arg2) : (memref<2xf32>, i1, index) -> (memref<2xf32>, memref<2xf32>, i1, i1)
// CHECK-NEXT:     %base_buffer, %offset, %sizes, %strides = memref.extract_strided_metadata %1#0 : memref<2xf32> -> memref<f32>, index, index, index
// CHECK-NEXT:     %base_buffer_0, %offset_1, %sizes_2, %strides_3 = memref.extract_strided_metadata %1#1 : memref<2xf32> -> memref<f32>, index, index, index
// CHECK-NEXT:     %alloc_4 = memref.alloc() : memref<3xindex>
// CHECK-NEXT:     %alloc_5 = memref.alloc() : memref<3xi1>
// CHECK-NEXT:     %alloc_6 = memref.alloc() : memref<2xindex>
// CHECK-NEXT:     %intptr = memref.extract_aligned_pointer_as_index %alloc : memref<2xf32> -> index
// CHECK-NEXT:     memref.store %intptr, %alloc_4[%c0] : memref<3xindex>
// CHECK-NEXT:     %intptr_7 = memref.extract_aligned_pointer_as_index %base_buffer : memref<f32> -> index
// CHECK-NEXT:     memref.store %intptr_7, %alloc_4[%c1] : memref<3xindex>
// CHECK-NEXT:     %intptr_8 = memref.extract_aligned_pointer_as_index %base_buffer_0 : memref<f32> -> index
// CHECK-NEXT:     memref.store %intptr_8, %alloc_4[%c2] : memref<3xindex>
// CHECK-NEXT:     memref.store %true, %alloc_5[%c0] : memref<3xi1>
// CHECK-NEXT:     memref.store %1#2, %alloc_5[%c1] : memref<3xi1>
// CHECK-NEXT:     memref.store %1#3, %alloc_5[%c2] : memref<3xi1>
// CHECK-NEXT:     %intptr_9 = memref.extract_aligned_pointer_as_index %1#0 : memref<2xf32> -> index
// CHECK-NEXT:     memref.store %intptr_9, %alloc_6[%c0] : memref<2xindex>
// CHECK-NEXT:     memref.store %intptr, %alloc_6[%c1] : memref<2xindex>
// CHECK-NEXT:     %cast = memref.cast %alloc_4 : memref<3xindex> to memref<?xindex>
// CHECK-NEXT:     %cast_10 = memref.cast %alloc_5 : memref<3xi1> to memref<?xi1>
// CHECK-NEXT:     %cast_11 = memref.cast %alloc_6 : memref<2xindex> to memref<?xindex>
// CHECK-NEXT:     %alloc_12 = memref.alloc() : memref<3xi1>
// CHECK-NEXT:     %alloc_13 = memref.alloc() : memref<2xi1>
// CHECK-NEXT:     %cast_14 = memref.cast %alloc_12 : memref<3xi1> to memref<?xi1>
// CHECK-NEXT:     %cast_15 = memref.cast %alloc_13 : memref<2xi1> to memref<?xi1>
// CHECK-NEXT:     call @dealloc_helper(%cast, %cast_11, %cast_10, %cast_14, %cast_15) : (memref<?xindex>, memref<?xindex>, memref<?xi1>, memref<?xi1>, memref<?xi1>) -> ()
// CHECK-NEXT:     %2 = memref.load %alloc_12[%c0] : memref<3xi1>
// CHECK-NEXT:     scf.if %2 {
// CHECK-NEXT:       memref.dealloc %alloc : memref<2xf32>
// CHECK-NEXT:     }
// CHECK-NEXT:     %3 = memref.load %alloc_12[%c1] : memref<3xi1>
// CHECK-NEXT:     scf.if %3 {
// CHECK-NEXT:       memref.dealloc %base_buffer : memref<f32>
// CHECK-NEXT:     }
// CHECK-NEXT:     %4 = memref.load %alloc_12[%c2] : memref<3xi1>
// CHECK-NEXT:     scf.if %4 {
// CHECK-NEXT:       memref.dealloc %base_buffer_0 : memref<f32>
// CHECK-NEXT:     }
// CHECK-NEXT:     %5 = memref.load %alloc_13[%c0] : memref<2xi1>
// CHECK-NEXT:     memref.dealloc %alloc_4 : memref<3xindex>
// CHECK-NEXT:     memref.dealloc %alloc_6 : memref<2xindex>
// CHECK-NEXT:     memref.dealloc %alloc_5 : memref<3xi1>
// CHECK-NEXT:     memref.dealloc %alloc_12 : memref<3xi1>
// CHECK-NEXT:     memref.dealloc %alloc_13 : memref<2xi1>
// CHECK-NEXT:     return %1#0, %alloc, %5, %true : memref<2xf32>, memref<2xf32>, i1, i1
// CHECK-NEXT:   }
// CHECK-NEXT:   func.func private @dealloc_helper(%arg0: memref<?xindex>, %arg1: memref<?xindex>, %arg2: memref<?xi1>, %arg3: memref<?xi1>, %arg4: memref<?xi1>) {
// CHECK-NEXT:     %c0 = arith.constant 0 : index
// CHECK-NEXT:     %c1 = arith.constant 1 : index
// CHECK-NEXT:     %true = arith.constant true
// CHECK-NEXT:     %false = arith.constant false
// CHECK-NEXT:     %dim = memref.dim %arg0, %c0 : memref<?xindex>
// CHECK-NEXT:     %dim_0 = memref.dim %arg1, %c0 : memref<?xindex>
// CHECK-NEXT:     scf.for %arg5 = %c0 to %dim_0 step %c1 {
// CHECK-NEXT:       memref.store %false, %arg4[%arg5] : memref<?xi1>
// CHECK-NEXT:     }
// CHECK-NEXT:     scf.for %arg5 = %c0 to %dim step %c1 {
// CHECK-NEXT:       %0 = memref.load %arg0[%arg5] : memref<?xindex>
// CHECK-NEXT:       %1 = memref.load %arg2[%arg5] : memref<?xi1>
// CHECK-NEXT:       %2 = scf.for %arg6 = %c0 to %dim_0 step %c1 iter_args(%arg7 = %true) -> (i1) {
// CHECK-NEXT:         %5 = memref.load %arg1[%arg6] : memref<?xindex>
// CHECK-NEXT:         %6 = arith.cmpi eq, %5, %0 : index
// CHECK-NEXT:         scf.if %6 {
// CHECK-NEXT:           %9 = memref.load %arg4[%arg6] : memref<?xi1>
// CHECK-NEXT:           %10 = arith.ori %9, %1 : i1
// CHECK-NEXT:           memref.store %10, %arg4[%arg6] : memref<?xi1>
// CHECK-NEXT:         }
// CHECK-NEXT:         %7 = arith.cmpi ne, %5, %0 : index
// CHECK-NEXT:         %8 = arith.andi %arg7, %7 : i1
// CHECK-NEXT:         scf.yield %8 : i1
// CHECK-NEXT:       }
// CHECK-NEXT:       %3 = scf.for %arg6 = %c0 to %arg5 step %c1 iter_args(%arg7 = %2) -> (i1) {
// CHECK-NEXT:         %5 = memref.load %arg0[%arg6] : memref<?xindex>
// CHECK-NEXT:         %6 = arith.cmpi ne, %5, %0 : index
// CHECK-NEXT:         %7 = arith.andi %arg7, %6 : i1
// CHECK-NEXT:         scf.yield %7 : i1
// CHECK-NEXT:       }
// CHECK-NEXT:       %4 = arith.andi %3, %1 : i1
// CHECK-NEXT:       memref.store %4, %arg3[%arg5] : memref<?xi1>
// CHECK-NEXT:     }
// CHECK-NEXT:     return
// CHECK-NEXT:   }
// CHECK-NEXT: }
