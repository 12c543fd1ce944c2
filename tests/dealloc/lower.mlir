// RUN: gomlir-opt %s --bufferization-lower-deallocations | FileCheck %s

func.func @g(%a: memref<2xf32>,%b: memref<?xf32>,%c:i1,%d:i1,%r: memref<2xf32>,%s: memref<3xf32>) -> (i1,i1,i1,i1) {
 bufferization.dealloc (%a: memref<2xf32>) if (%c)
 %0:2 = bufferization.dealloc (%a: memref<2xf32>) if (%c) retain (%r,%s: memref<2xf32>,memref<3xf32>)
 %1:2 = bufferization.dealloc (%a,%b: memref<2xf32>, memref<?xf32>) if (%c,%d) retain (%r,%s: memref<2xf32>,memref<3xf32>)
 return %0#0,%0#1,%1#0,%1#1: i1,i1,i1,i1
}

// CHECK: module {
// CHECK-NEXT:   func.func @g(%arg0: memref<2xf32>, %arg1: memref<?xf32>, %arg2: i1, %arg3: i1, %arg4: memref<2xf32>, %arg5: memref<3xf32>) -> (i1, i1, i1, i1) {
// CHECK-NEXT:     scf.if %arg2 {
// CHECK-NEXT:       memref.dealloc %arg0 : memref<2xf32>
// CHECK-NEXT:     }
// CHECK-NEXT:     %intptr = memref.extract_aligned_pointer_as_index %arg0 : memref<2xf32> -> index
// CHECK-NEXT:     %intptr_0 = memref.extract_aligned_pointer_as_index %arg4 : memref<2xf32> -> index
// CHECK-NEXT:     %0 = arith.cmpi ne, %intptr, %intptr_0 : index
// CHECK-NEXT:     %intptr_1 = memref.extract_aligned_pointer_as_index %arg5 : memref<3xf32> -> index
// CHECK-NEXT:     %1 = arith.cmpi ne, %intptr, %intptr_1 : index
// CHECK-NEXT:     %2 = arith.andi %0, %1 : i1
// CHECK-NEXT:     %3 = arith.andi %2, %arg2 : i1
// CHECK-NEXT:     scf.if %3 {
// CHECK-NEXT:       memref.dealloc %arg0 : memref<2xf32>
// CHECK-NEXT:     }
// CHECK-NEXT:     %true = arith.constant true
// CHECK-NEXT:     %4 = arith.xori %0, %true : i1
// CHECK-NEXT:     %5 = arith.andi %4, %arg2 : i1
// CHECK-NEXT:     %6 = arith.xori %1, %true : i1
// CHECK-NEXT:     %7 = arith.andi %6, %arg2 : i1
// CHECK-NEXT:     %alloc = memref.alloc() : memref<2xindex>
// CHECK-NEXT:     %alloc_2 = memref.alloc() : memref<2xi1>
// CHECK-NEXT:     %alloc_3 = memref.alloc() : memref<2xindex>
// CHECK-NEXT:     %intptr_4 = memref.extract_aligned_pointer_as_index %arg0 : memref<2xf32> -> index
// CHECK-NEXT:     %c0 = arith.constant 0 : index
// CHECK-NEXT:     memref.store %intptr_4, %alloc[%c0] : memref<2xindex>
// CHECK-NEXT:     %intptr_5 = memref.extract_aligned_pointer_as_index %arg1 : memref<?xf32> -> index
// CHECK-NEXT:     %c1 = arith.constant 1 : index
// CHECK-NEXT:     memref.store %intptr_5, %alloc[%c1] : memref<2xindex>
// CHECK-NEXT:     %c0_6 = arith.constant 0 : index
// CHECK-NEXT:     memref.store %arg2, %alloc_2[%c0_6] : memref<2xi1>
// CHECK-NEXT:     %c1_7 = arith.constant 1 : index
// CHECK-NEXT:     memref.store %arg3, %alloc_2[%c1_7] : memref<2xi1>
// CHECK-NEXT:     %intptr_8 = memref.extract_aligned_pointer_as_index %arg4 : memref<2xf32> -> index
// CHECK-NEXT:     %c0_9 = arith.constant 0 : index
// CHECK-NEXT:     memref.store %intptr_8, %alloc_3[%c0_9] : memref<2xindex>
// CHECK-NEXT:     %intptr_10 = memref.extract_aligned_pointer_as_index %arg5 : memref<3xf32> -> index
// CHECK-NEXT:     %c1_11 = arith.constant 1 : index
// CHECK-NEXT:     memref.store %intptr_10, %alloc_3[%c1_11] : memref<2xindex>
// CHECK-NEXT:     %cast = memref.cast %alloc : memref<2xindex> to memref<?xindex>
// CHECK-NEXT:     %cast_12 = memref.cast %alloc_2 : memref<2xi1> to memref<?xi1>
// CHECK-NEXT:     %cast_13 = memref.cast %alloc_3 : memref<2xindex> to memref<?xindex>
// CHECK-NEXT:     %alloc_14 = memref.alloc() : memref<2xi1>
// CHECK-NEXT:     %alloc_15 = memref.alloc() : memref<2xi1>
// CHECK-NEXT:     %cast_16 = memref.cast %alloc_14 : memref<2xi1> to memref<?xi1>
// CHECK-NEXT:     %cast_17 = memref.cast %alloc_15 : memref<2xi1> to memref<?xi1>
// CHECK-NEXT:     call @dealloc_helper(%cast, %cast_13, %cast_12, %cast_16, %cast_17) : (memref<?xindex>, memref<?xindex>, memref<?xi1>, memref<?xi1>, memref<?xi1>) -> ()
// CHECK-NEXT:     %c0_18 = arith.constant 0 : index
// CHECK-NEXT:     %8 = memref.load %alloc_14[%c0_18] : memref<2xi1>
// CHECK-NEXT:     scf.if %8 {
// CHECK-NEXT:       memref.dealloc %arg0 : memref<2xf32>
// CHECK-NEXT:     }
// CHECK-NEXT:     %c1_19 = arith.constant 1 : index
// CHECK-NEXT:     %9 = memref.load %alloc_14[%c1_19] : memref<2xi1>
// CHECK-NEXT:     scf.if %9 {
// CHECK-NEXT:       memref.dealloc %arg1 : memref<?xf32>
// CHECK-NEXT:     }
// CHECK-NEXT:     %c0_20 = arith.constant 0 : index
// CHECK-NEXT:     %10 = memref.load %alloc_15[%c0_20] : memref<2xi1>
// CHECK-NEXT:     %c1_21 = arith.constant 1 : index
// CHECK-NEXT:     %11 = memref.load %alloc_15[%c1_21] : memref<2xi1>
// CHECK-NEXT:     memref.dealloc %alloc : memref<2xindex>
// CHECK-NEXT:     memref.dealloc %alloc_3 : memref<2xindex>
// CHECK-NEXT:     memref.dealloc %alloc_2 : memref<2xi1>
// CHECK-NEXT:     memref.dealloc %alloc_14 : memref<2xi1>
// CHECK-NEXT:     memref.dealloc %alloc_15 : memref<2xi1>
// CHECK-NEXT:     return %5, %7, %10, %11 : i1, i1, i1, i1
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
