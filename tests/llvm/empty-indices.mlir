// RUN: gomlir-opt %s --verify-roundtrip | FileCheck %s

// CHECK: llvm.getelementptr %0[] : (!llvm.ptr) -> !llvm.ptr, i8
%p = llvm.mlir.zero : !llvm.ptr
%q = "llvm.getelementptr"(%p) <{elem_type = i8, rawConstantIndices = array<i32>}> : (!llvm.ptr) -> !llvm.ptr
