// RUN: gomlir-opt %s | FileCheck %s
// RUN: gomlir-opt %s --emit-bytecode | gomlir-opt | FileCheck %s

// CHECK: llvm.add %arg0, %arg0 overflow<nsw> : i32
// CHECK-NEXT: llvm.sub %arg0, %arg0 overflow<nuw> : i32
// CHECK-NEXT: llvm.trunc %arg0 overflow<nsw, nuw> : i32 to i8
llvm.func @flags(%x: i32) {
  %0 = "llvm.add"(%x, %x) <{overflowFlags = #llvm.overflow<nsw>}> : (i32, i32) -> i32
  %1 = "llvm.sub"(%x, %x) {overflowFlags = #llvm.overflow<nuw>} : (i32, i32) -> i32
  %2 = llvm.trunc %x {overflowFlags = #llvm.overflow<nsw, nuw>} : i32 to i8
  llvm.return
}
