// RUN: not gomlir-opt %s --emit-llvm 2>&1 | FileCheck %s

// CHECK: errors.mlir:5:8: error: 'arith.addi' op cannot be written as LLVM IR: lower it to the llvm dialect first
llvm.func @f(%x: i32) -> i32 {
  %y = arith.addi %x, %x : i32
  llvm.return %y : i32
}
