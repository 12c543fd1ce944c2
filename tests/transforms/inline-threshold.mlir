// The callee has two ops and the caller four, which is 50 percent.
// RUN: gomlir-opt %s --inline=inlining-threshold=50 | FileCheck %s --check-prefix=INLINED
// RUN: gomlir-opt %s --inline=inlining-threshold=49 | FileCheck %s --check-prefix=CALLED
// RUN: gomlir-opt %s --inline=inlining-threshold=0 | FileCheck %s --check-prefix=CALLED

func.func private @square(%x: i32) -> i32 {
  %y = arith.muli %x, %x : i32
  return %y : i32
}
func.func @main(%x: i32) -> i32 {
  %a = call @square(%x) : (i32) -> i32
  %b = arith.addi %a, %x : i32
  %c = arith.ori %b, %x : i32
  return %c : i32
}

// INLINED: module {
// INLINED-NEXT: func.func @main(
// INLINED-NEXT: arith.muli %arg0, %arg0
// CALLED: func.func private @square(
// CALLED: func.func @main(
// CALLED-NEXT: call @square(%arg0)
