// RUN: gomlir-opt %s --check-passes --remove-dead-values | FileCheck %s

// The second argument only feeds the second result, which only feeds itself.
// CHECK-LABEL: func.func private @step(%arg0: i32 {test.kept}) -> i32
// CHECK-NOT: arith.muli
func.func private @step(%x: i32 {test.kept}, %y: i32 {test.gone}) -> (i32, i32) {
  %a = arith.addi %x, %x : i32
  %b = arith.muli %y, %x : i32
  return %a, %b : i32, i32
}

// CHECK-LABEL: func.func @loop(%arg0: i32, %arg1: i32)
// CHECK: iter_args(%{{[a-z0-9]+}} = %arg0) -> (i32)
// CHECK-NEXT: func.call @step(%{{[a-z0-9]+}}) : (i32) -> i32
func.func @loop(%x: i32, %y: i32) -> i32 {
  %0 = arith.constant 0 : index
  %1 = arith.constant 1 : index
  %3 = arith.constant 3 : index
  %r:2 = scf.for %i = %0 to %3 step %1 iter_args(%a = %x, %b = %y) -> (i32, i32) {
    %s:2 = func.call @step(%a, %b) : (i32, i32) -> (i32, i32)
    scf.yield %s#0, %s#1 : i32, i32
  }
  return %r#0 : i32
}

// CHECK-LABEL: func.func @blocks
// CHECK-NOT: i64
// CHECK: vector.print
// CHECK-NOT: i64
func.func @blocks(%c: i1) {
  %one = arith.constant 1 : i64
  cf.br ^head(%one, %c : i64, i1)
^head(%n: i64, %again: i1):
  %m = arith.addi %n, %one : i64
  %no = arith.xori %again, %again : i1
  scf.if %again {
    %unused = arith.muli %m, %m : i64
    vector.print %again : i1
  }
  cf.cond_br %again, ^head(%m, %no : i64, i1), ^end
^end:
  return
}

// A function whose address is taken keeps its type.
// CHECK-LABEL: func.func private @taken(%arg0: i8)
func.func private @taken(%x: i8) {
  return
}
func.func @takes(%x: i8) {
  %f = func.constant @taken : (i8) -> ()
  func.call_indirect %f(%x) : (i8) -> ()
  call @taken(%x) : (i8) -> ()
  return
}
