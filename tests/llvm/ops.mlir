// RUN: gomlir-opt %s --verify-roundtrip | FileCheck %s

#file = #llvm.di_file<"a.c" in "src">
#var = #llvm.di_local_variable<scope = #file, name = "">
llvm.mlir.global internal constant @text("hi")
llvm.func @log(!llvm.ptr, ...)
llvm.func @f(%p: !llvm.ptr, %n: i32) -> i32 {
  %q = llvm.getelementptr inbounds %p[%n, 1] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<(i8, i32)>
  %x = llvm.load %q atomic acquire {alignment = 4} : !llvm.ptr -> i32
  %y = llvm.add %x, %n overflow<nuw, nsw> : i32
  llvm.intr.dbg.value #var = %y : i32
  llvm.call tail @log(%p, %y) vararg(!llvm.func<void (ptr, ...)>) : (!llvm.ptr, i32) -> ()
  llvm.switch %y : i32, ^end(%x : i32) [-1: ^end(%y : i32)]
^end(%r: i32):
  llvm.return %r : i32
}

// CHECK: #di_file = #llvm.di_file<"a.c" in "src">
// CHECK: #di_local_variable = #llvm.di_local_variable<scope = #di_file, name = "">
// CHECK: module {
// CHECK:   llvm.mlir.global internal constant @text("hi") {addr_space = 0 : i32}
// CHECK:   llvm.func @log(!llvm.ptr, ...)
// CHECK:   llvm.func @f(%arg0: !llvm.ptr, %arg1: i32) -> i32 {
// CHECK:     %0 = llvm.getelementptr inbounds %arg0[%arg1, 1] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<(i8, i32)>
// CHECK:     %1 = llvm.load %0 atomic acquire {alignment = 4 : i64} : !llvm.ptr -> i32
// CHECK:     %2 = llvm.add %1, %arg1 overflow<nsw, nuw> : i32
// CHECK:     llvm.intr.dbg.value #di_local_variable = %2 : i32
// CHECK:     llvm.call tail @log(%arg0, %2) vararg(!llvm.func<void (ptr, ...)>) : (!llvm.ptr, i32) -> ()
// CHECK:     llvm.switch %2 : i32, ^bb1(%1 : i32) [
// CHECK:       -1: ^bb1(%2 : i32)
// CHECK:     ]
// CHECK:   ^bb1(%3: i32):
// CHECK:     llvm.return %3 : i32
// CHECK:   }
// CHECK: }
