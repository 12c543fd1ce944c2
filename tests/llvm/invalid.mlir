// RUN: gomlir-opt %s --split-input-file --verify-diagnostics

llvm.func @f(%p: !llvm.ptr, %n: i32) {
  // expected-error@below {{expected index #1 to be the constant number of a field}}
  %q = llvm.getelementptr %p[0, %n] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<(i8)>
  llvm.return
}

// -----

llvm.func @f(%n: i32) {
  // expected-error@below {{has 0 arguments}}
  llvm.call @f() : () -> ()
  llvm.return
}

// -----

// expected-error@below {{expected an array of 2 bytes}}
llvm.mlir.global @g("hi") : !llvm.array<3 x i8>
