// RUN: gomlir-opt %s --emit-llvm | FileCheck %s

// CHECK: target datalayout = "E-p1:32:32:32"
// CHECK-DAG: $one = comdat any
// CHECK-DAG: %"a pair" = type <{i8, ptr}>
module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "big", !llvm.ptr<1> = dense<32> : vector<3xi64>>} {
  llvm.comdat @all { llvm.comdat_selector @one any }
  // CHECK: @"h\C3\A9" = private unnamed_addr constant [3 x i8] c"\22\0A\00"
  llvm.mlir.global private unnamed_addr constant @"hé"("\"\n\00")
  // CHECK: @grid = global [2 x <2 x i8>] [<2 x i8> <i8 1, i8 2>, <2 x i8> <i8 3, i8 -4>], comdat($one), align 16
  llvm.mlir.global @grid(dense<[[1, 2], [3, -4]]> : tensor<2x2xi8>) comdat(@all::@one) {alignment = 16} : !llvm.array<2 x vector<2xi8>>
  // CHECK: @few = global [3 x i32] [i32 zeroinitializer, i32 7, i32 zeroinitializer]
  llvm.mlir.global @few(sparse<[[1]], [7]> : tensor<3xi32>) : !llvm.array<3 x i32>
  // CHECK: @floats = global [3 x float] [float -0.0, float 0x7FF8000020000000, float 0xFFF0000000000000]
  llvm.mlir.global @floats(dense<[-0.0, 0x7FC00001, 0xFF800000]> : tensor<3xf32>) : !llvm.array<3 x f32>
  // CHECK: @quad = global fp128 0xL00000000000000003FFF000000000000
  llvm.mlir.global @quad(1.0 : f128) : f128
  // CHECK: @elsewhere = external thread_local global i32
  llvm.mlir.global external thread_local @elsewhere() : i32
  // CHECK: @pair = global %"a pair" <{i8 undef, ptr getelementptr (i8, ptr @grid, i32 3)}>
  llvm.mlir.global @pair() : !llvm.struct<"a pair", packed (i8, ptr)> {
    %u = llvm.mlir.undef : !llvm.struct<"a pair", packed (i8, ptr)>
    %g = llvm.mlir.addressof @grid : !llvm.ptr
    %p = llvm.getelementptr %g[3] : (!llvm.ptr) -> !llvm.ptr, i8
    %s = llvm.insertvalue %p, %u[1] : !llvm.struct<"a pair", packed (i8, ptr)>
    llvm.return %s : !llvm.struct<"a pair", packed (i8, ptr)>
  }
  // CHECK: @other = alias i8, ptr @grid
  llvm.mlir.alias external @other : i8 {
    %g = llvm.mlir.addressof @grid : !llvm.ptr
    llvm.return %g : !llvm.ptr
  }
  llvm.func @start() { llvm.return }
  // CHECK: @llvm.global_ctors = appending global [1 x {i32, ptr, ptr}] [{i32, ptr, ptr} {i32 5, ptr @start, ptr null}]
  llvm.mlir.global_ctors ctors = [@start], priorities = [5 : i32], data = [#llvm.zero]
}
