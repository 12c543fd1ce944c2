// RUN: gomlir-opt %s --split-input-file --run=main | FileCheck %s
// RUN: gomlir-opt %s --split-input-file --check-passes --inline --canonicalize --lower-affine --convert-scf-to-cf --run=main | FileCheck %s

// Carried values change places, and the counter stops short of wrapping.
// CHECK: 2 : i8
// CHECK-NEXT: 1 : i8
func.func @main() -> (i8, i8) {
  %1 = arith.constant 1 : i8
  %2 = arith.constant 2 : i8
  %end = arith.constant 120 : i8
  %step = arith.constant 40 : i8
  %r:2 = scf.for %i = %1 to %end step %step iter_args(%a = %1, %b = %2) -> (i8, i8) : i8 {
    scf.yield %b, %a : i8, i8
  }
  return %r#0, %r#1 : i8, i8
}

// -----

// Three rows and five columns fill no whole tile.
// CHECK: dense<{{\[}}[13, 16, 19, 22, 25], [27, 34, 41, 48, 55], [41, 52, 63, 74, 85]]> : tensor<3x5xi32>
// CHECK-NEXT: dense<[19, 40]> : tensor<2xi32>
func.func @main() -> (tensor<3x5xi32>, tensor<2xi32>) {
  %a = arith.constant dense<[[1, 2], [3, 4], [5, 6]]> : tensor<3x2xi32>
  %b = arith.constant dense<[[1, 2, 3, 4, 5], [6, 7, 8, 9, 10]]> : tensor<2x5xi32>
  %z = arith.constant dense<0> : tensor<3x5xi32>
  %p = linalg.matmul ins(%a, %b : tensor<3x2xi32>, tensor<2x5xi32>) outs(%z : tensor<3x5xi32>) -> tensor<3x5xi32>
  %start = arith.constant dense<[4, 0]> : tensor<2xi32>
  %s = linalg.reduce { arith.addi } ins(%b : tensor<2x5xi32>) outs(%start : tensor<2xi32>) dimensions = [1]
  return %p, %s : tensor<3x5xi32>, tensor<2xi32>
}

// -----

// CHECK: rank = 2 offset = 1 sizes = [2, 2] strides = [1, 3] data =
// CHECK-NEXT: {{^\[}}[1,   4],
// CHECK-NEXT: [2,   5]]
// CHECK-NEXT: -4 : index
// CHECK-NEXT: 258 : i16
func.func private @printMemrefI32(memref<*xi32>)
memref.global @bytes : memref<4xi8> = dense<[9, 9, 2, 1]>
func.func @main() -> (index, i16) {
  %m = memref.alloca() : memref<2x3xi32>
  affine.parallel (%i, %j) = (0, 0) to (2, 3) {
    %k = affine.linearize_index [%i, %j] by (2, 3) : index
    %x = arith.index_cast %k : index to i32
    affine.store %x, %m[%i, %j] : memref<2x3xi32>
  }
  %part = memref.subview %m[0, 1] [2, 2] [1, 1] : memref<2x3xi32> to memref<2x2xi32, strided<[3, 1], offset: 1>>
  %turned = memref.transpose %part (i, j) -> (j, i)
    : memref<2x2xi32, strided<[3, 1], offset: 1>> to memref<2x2xi32, strided<[1, 3], offset: 1>>
  %any = memref.cast %turned : memref<2x2xi32, strided<[1, 3], offset: 1>> to memref<*xi32>
  call @printMemrefI32(%any) : (memref<*xi32>) -> ()

  %seven = arith.constant -7 : index
  %down = affine.apply affine_map<(d) -> (d floordiv 2)>(%seven)
  %two = arith.constant 2 : index
  %bytes = memref.get_global @bytes : memref<4xi8>
  %word = memref.view %bytes[%two][] : memref<4xi8> to memref<i16>
  %w = memref.load %word[] : memref<i16>
  return %down, %w : index, i16
}

// -----

// Each new value is computed last, and one of the old ones is still needed then.
// CHECK: 55 : i32
// CHECK-NEXT: 10 : i32
func.func @main() -> (i32, i32) {
  %0 = arith.constant 0 : i32
  %1 = arith.constant 1 : i32
  %10 = arith.constant 10 : i32
  %f:2 = scf.for %i = %0 to %10 step %1 iter_args(%a = %1, %b = %0) -> (i32, i32) : i32 {
    %sum = arith.addi %a, %b : i32
    scf.yield %sum, %a : i32, i32
  }
  %n = scf.while (%k = %0) : (i32) -> i32 {
    %more = arith.cmpi slt, %k, %10 : i32
    scf.condition(%more) %k : i32
  } do {
  ^bb0(%k: i32):
    %next = arith.addi %k, %1 : i32
    scf.yield %next : i32
  }
  return %f#1, %n : i32, i32
}
