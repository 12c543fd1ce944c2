// RUN: not gomlir-opt %s 2>&1 | FileCheck %s

// CHECK: 'llvm.call' op needs a location
#sub = #llvm.di_subprogram<name = "f">
llvm.func @f() {
  llvm.call @f() : () -> () loc(unknown)
  llvm.return
} loc(fused<#sub>["a.c":1:1])
