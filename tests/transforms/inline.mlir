// RUN: gomlir-opt %s --inline=default-pipeline= --split-input-file | FileCheck %s

// CHECK-NOT: @pick
// CHECK: func.func @main(%[[X:.*]]: i32, %[[C:.*]]: i1)
// CHECK-NEXT: cf.cond_br %[[C]]
// CHECK: cf.br ^bb3(%[[X]] : i32)
// CHECK: ^bb3(%[[R:[0-9]+]]: i32):
// CHECK-NEXT: return %[[R]]
func.func private @pick(%x: i32, %c: i1) -> i32 {
  cf.cond_br %c, ^a, ^b
^a:
  return %x : i32
^b:
  %y = arith.muli %x, %x : i32
  return %y : i32
}
func.func @main(%x: i32, %c: i1) -> i32 {
  %r = call @pick(%x, %c) : (i32, i1) -> i32
  return %r : i32
}
