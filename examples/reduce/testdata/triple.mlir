// RUN: reduce %s --strength-reduce | FileCheck %s

// CHECK-LABEL: @triple
// CHECK-NOT: arith.addi
func.func @triple(%x: i32) -> i32 {
  %three = arith.constant 3 : i32
  %y = arith.muli %x, %three : i32
  return %y : i32
}
