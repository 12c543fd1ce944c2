// RUN: gomlir-opt %s --strip-debuginfo --mlir-print-debuginfo --mlir-print-local-scope | FileCheck %s

func.func @f(%c: i1 loc("flag"), %x: i32 loc("a.c":1:9)) -> i32 {
  scf.if %c {
    %y = func.call @f(%c, %x) : (i1, i32) -> i32 loc(callsite("f" at "a.c":2:3))
  } loc(fused["a.c":2:1, "b.c":7:1])
  cf.br ^end(%x : i32) loc("a.c":3:1)
^end(%r: i32 loc("a.c":4:1)):
  return {origin = loc("kept.c":5:6)} %r : i32
} loc("a.c":1:1)

// CHECK: @f(%arg0: i1 loc(unknown), %arg1: i32 loc(unknown))
// CHECK-NEXT: scf.if
// CHECK-NEXT: func.call {{.*}} -> i32 loc(unknown)
// CHECK-NEXT: } loc(unknown)
// CHECK-NEXT: cf.br ^bb1(%arg1 : i32) loc(unknown)
// CHECK-NEXT: ^bb1(%0: i32 loc(unknown)):
// CHECK-NEXT: return {origin = loc("kept.c":5:6)} %0 : i32 loc(unknown)
// CHECK-NEXT: } loc(unknown)
// CHECK-NEXT: } loc(unknown)
