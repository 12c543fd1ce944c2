// RUN: gomlir-opt %s --inline | FileCheck %s --check-prefixes=CHECK,FOLDED
// RUN: gomlir-opt %s --inline=default-pipeline= | FileCheck %s --check-prefixes=CHECK,PLAIN
// RUN: gomlir-opt %s --inline=default-pipeline=cse | FileCheck %s --check-prefixes=CHECK,SHARED
// RUN: gomlir-opt %s --inline='op-pipelines=func.func(cse)' | FileCheck %s --check-prefixes=CHECK,SHARED
// One round ends with inlining, and so leaves the result as it comes.
// RUN: gomlir-opt %s --inline=max-iterations=1 | FileCheck %s --check-prefixes=CHECK,PLAIN

func.func private @square(%x: i32) -> i32 {
  %y = arith.muli %x, %x : i32
  return %y : i32
}
func.func @main() -> (i32, i32) {
  %three = arith.constant 3 : i32
  %a = call @square(%three) : (i32) -> i32
  %b = call @square(%three) : (i32) -> i32
  return %a, %b : i32, i32
}

// CHECK: module {
// CHECK-NEXT: func.func @main(
// FOLDED-NEXT: arith.constant 9
// FOLDED-NEXT: return %c9_i32, %c9_i32
// PLAIN-NEXT: arith.constant 3
// PLAIN-NEXT: %0 = arith.muli %c3_i32, %c3_i32
// PLAIN-NEXT: %1 = arith.muli %c3_i32, %c3_i32
// PLAIN-NEXT: return %0, %1
// SHARED-NEXT: arith.constant 3
// SHARED-NEXT: %0 = arith.muli %c3_i32, %c3_i32
// SHARED-NEXT: return %0, %0
