// RUN: gomlir-opt %s | FileCheck %s

// What lies just on the right side of the rules in invalid.mlir.
// CHECK: llvm.data_layout = "e-m:e-p270:32:32-pu1(heap):64:64:64:32-a:0:32-i64:64-Fn8-n8:16-S128-ni:2"
module attributes {llvm.data_layout = "e-m:e-p270:32:32-pu1(heap):64:64:64:32-a:0:32-i64:64-Fn8-n8:16-S128-ni:2"} {
  // CHECK: common @zero(dense<0> : tensor<2xi8>)
  llvm.mlir.global common @zero(dense<0> : tensor<2xi8>) {alignment = 16} : !llvm.array<2 x i8>
  llvm.mlir.global @event() : !llvm.target<"spirv.Event">
  func.func private @unlowered(memref<f32> {llvm.noalias})
  llvm.mlir.alias @other : !llvm.func<ptr ()> {
    %0 = llvm.mlir.addressof @resolver : !llvm.ptr
    llvm.return %0 : !llvm.ptr
  }
  llvm.mlir.ifunc external @chosen : !llvm.func<void ()>, !llvm.ptr @other
  llvm.func @resolver() -> (!llvm.ptr {llvm.nonnull}) attributes {personality = @resolver} {
    // CHECK: constant({{.}}[1 : i8], #llvm.zero])
    %0 = llvm.mlir.constant([[1 : i8], #llvm.zero]) : !llvm.array<2 x struct<(i8)>>
    %1 = llvm.mlir.constant(dense<1> : vector<[2]xi8>) : vector<[2]xi8>
    %2 = llvm.mlir.constant(1.0 : f8E5M2) : i8
    %3 = llvm.dso_local_equivalent @other : !llvm.ptr
    %4 = llvm.blockaddress <function = @resolver, tag = <id = 1>> : !llvm.ptr
    %5 = llvm.mlir.addressof @zero : !llvm.ptr
    // CHECK: llvm.invoke @chosen()
    llvm.invoke @chosen() to ^returned unwind ^thrown : () -> ()
  ^returned:
    llvm.blocktag <id = 1>
    llvm.return %4 : !llvm.ptr
  ^thrown:
    %6 = llvm.landingpad (catch %5 : !llvm.ptr) : i32
    llvm.resume %6 : i32
  }
}
