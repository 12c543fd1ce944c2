// RUN: gomlir-opt %s --ownership-based-buffer-deallocation | FileCheck %s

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
// CHECK-NEXT:   func.func private @g(%arg0: memref<2xf32>, %arg1: i1, %arg2: index) -> (memref<2xf32>, memref<2xf32>) {
// CHECK-NEXT:     %false = arith.constant false
// CHECK-NEXT:     %false_0 = arith.constant false
// CHECK-NEXT:     %true = arith.constant true
// CHECK-NEXT:     %false_1 = arith.constant false
// CHECK-NEXT:     %alloc = memref.alloc() : memref<2xf32>
// CHECK-NEXT:     %alloca = memref.alloca() : memref<2xf32>
// CHECK-NEXT:     %0 = arith.select %arg1, %alloc, %arg0 : memref<2xf32>
// CHECK-NEXT:     %1:2 = scf.for %arg3 = %arg2 to %arg2 step %arg2 iter_args(%arg4 = %0, %arg5 = %false) -> (memref<2xf32>, i1) {
// CHECK-NEXT:       %true_43 = arith.constant true
// CHECK-NEXT:       %22 = func.call @e(%arg4) : (memref<2xf32>) -> memref<2xf32>
// CHECK-NEXT:       %base_buffer_44, %offset_45, %sizes_46, %strides_47 = memref.extract_strided_metadata %arg4 : memref<2xf32> -> memref<f32>, index, index, index
// CHECK-NEXT:       %base_buffer_48, %offset_49, %sizes_50, %strides_51 = memref.extract_strided_metadata %22 : memref<2xf32> -> memref<f32>, index, index, index
// CHECK-NEXT:       %23 = bufferization.dealloc (%base_buffer_44, %base_buffer_48 : memref<f32>, memref<f32>) if (%arg5, %true_43) retain (%22 : memref<2xf32>)
// CHECK-NEXT:       scf.yield %22, %23 : memref<2xf32>, i1
// CHECK-NEXT:     }
// CHECK-NEXT:     %base_buffer, %offset, %sizes, %strides = memref.extract_strided_metadata %arg0 : memref<2xf32> -> memref<f32>, index, index, index
// CHECK-NEXT:     %base_buffer_2, %offset_3, %sizes_4, %strides_5 = memref.extract_strided_metadata %alloc : memref<2xf32> -> memref<f32>, index, index, index
// CHECK-NEXT:     %base_buffer_6, %offset_7, %sizes_8, %strides_9 = memref.extract_strided_metadata %1#0 : memref<2xf32> -> memref<f32>, index, index, index
// CHECK-NEXT:     %2 = arith.andi %false_1, %arg1 : i1
// CHECK-NEXT:     %3 = arith.andi %true, %arg1 : i1
// CHECK-NEXT:     %4 = arith.andi %1#1, %arg1 : i1
// CHECK-NEXT:     %5:2 = bufferization.dealloc (%base_buffer, %base_buffer_2, %base_buffer_6 : memref<f32>, memref<f32>, memref<f32>) if (%2, %3, %4) retain (%1#0, %alloc : memref<2xf32>, memref<2xf32>)
// CHECK-NEXT:     %true_10 = arith.constant true
// CHECK-NEXT:     %6 = arith.xori %true_10, %arg1 : i1
// CHECK-NEXT:     %7 = arith.andi %false_1, %6 : i1
// CHECK-NEXT:     %true_11 = arith.constant true
// CHECK-NEXT:     %8 = arith.xori %true_11, %arg1 : i1
// CHECK-NEXT:     %9 = arith.andi %true, %8 : i1
// CHECK-NEXT:     %true_12 = arith.constant true
// CHECK-NEXT:     %10 = arith.xori %true_12, %arg1 : i1
// CHECK-NEXT:     %11 = arith.andi %1#1, %10 : i1
// CHECK-NEXT:     %12:2 = bufferization.dealloc (%base_buffer, %base_buffer_2, %base_buffer_6 : memref<f32>, memref<f32>, memref<f32>) if (%7, %9, %11) retain (%alloca, %alloc : memref<2xf32>, memref<2xf32>)
// CHECK-NEXT:     %13 = arith.select %arg1, %5#1, %12#1 : i1
// CHECK-NEXT:     cf.cond_br %arg1, ^bb1(%1#0, %5#0 : memref<2xf32>, i1), ^bb2(%alloca, %12#0 : memref<2xf32>, i1)
// CHECK-NEXT:   ^bb1(%14: memref<2xf32>, %15: i1):
// CHECK-NEXT:     %base_buffer_13, %offset_14, %sizes_15, %strides_16 = memref.extract_strided_metadata %alloc : memref<2xf32> -> memref<f32>, index, index, index
// CHECK-NEXT:     %base_buffer_17, %offset_18, %sizes_19, %strides_20 = memref.extract_strided_metadata %14 : memref<2xf32> -> memref<f32>, index, index, index
// CHECK-NEXT:     %16:2 = bufferization.dealloc (%base_buffer_13, %base_buffer_17 : memref<f32>, memref<f32>) if (%13, %15) retain (%14, %alloc : memref<2xf32>, memref<2xf32>)
// CHECK-NEXT:     cf.br ^bb2(%14, %16#0 : memref<2xf32>, i1)
// CHECK-NEXT:   ^bb2(%17: memref<2xf32>, %18: i1):
// CHECK-NEXT:     %true_21 = arith.constant true
// CHECK-NEXT:     %19:2 = call @g(%17, %arg1, %arg2) : (memref<2xf32>, i1, index) -> (memref<2xf32>, memref<2xf32>)
// CHECK-NEXT:     %20 = scf.if %13 -> (memref<2xf32>) {
// CHECK-NEXT:       scf.yield %alloc : memref<2xf32>
// CHECK-NEXT:     } else {
// CHECK-NEXT:       %22 = bufferization.clone %alloc : memref<2xf32> to memref<2xf32>
// CHECK-NEXT:       scf.yield %22 : memref<2xf32>
// CHECK-NEXT:     }
// CHECK-NEXT:     %true_22 = arith.constant true
// CHECK-NEXT:     %base_buffer_23, %offset_24, %sizes_25, %strides_26 = memref.extract_strided_metadata %alloc : memref<2xf32> -> memref<f32>, index, index, index
// CHECK-NEXT:     %base_buffer_27, %offset_28, %sizes_29, %strides_30 = memref.extract_strided_metadata %17 : memref<2xf32> -> memref<f32>, index, index, index
// CHECK-NEXT:     %base_buffer_31, %offset_32, %sizes_33, %strides_34 = memref.extract_strided_metadata %19#0 : memref<2xf32> -> memref<f32>, index, index, index
// CHECK-NEXT:     %base_buffer_35, %offset_36, %sizes_37, %strides_38 = memref.extract_strided_metadata %19#1 : memref<2xf32> -> memref<f32>, index, index, index
// CHECK-NEXT:     %base_buffer_39, %offset_40, %sizes_41, %strides_42 = memref.extract_strided_metadata %20 : memref<2xf32> -> memref<f32>, index, index, index
// CHECK-NEXT:     %21:2 = bufferization.dealloc (%base_buffer_23, %base_buffer_27, %base_buffer_31, %base_buffer_35, %base_buffer_39 : memref<f32>, memref<f32>, memref<f32>, memref<f32>, memref<f32>) if (%13, %18, %true_21, %true_21, %true_22) retain (%19#0, %20 : memref<2xf32>, memref<2xf32>)
// CHECK-NEXT:     return %19#0, %20 : memref<2xf32>, memref<2xf32>
// CHECK-NEXT:   }
// CHECK-NEXT: }
