// RUN: gomlir-opt %s --canonicalize --split-input-file | FileCheck %s

// CHECK-LABEL: @dead_in_several_cases
// CHECK-NOT: arith.muli
// CHECK: default: ^bb1(%arg1 : i64)
// CHECK-NEXT: 3: ^bb2(%arg2 : i64)
// CHECK-NEXT: 4: ^bb1(%arg2 : i64)
// CHECK-NEXT: 5: ^bb2(%arg1 : i64)
func.func @dead_in_several_cases(%k: i8, %a: i64, %b: i64) -> i64 {
  %square = arith.muli %a, %a : i64
  cf.switch %k : i8, [
    default: ^same(%square, %a : i64, i64), 3: ^twice(%b, %square : i64, i64),
    4: ^same(%square, %b : i64, i64), 5: ^twice(%a, %square : i64, i64)
  ]
^same(%idle: i64, %x: i64):
  return %x : i64
^twice(%y: i64, %spare: i64):
  %sum = arith.addi %y, %y : i64
  return %sum : i64
}

// -----

// CHECK-LABEL: @dead_in_llvm_switch
// CHECK-NOT: llvm.mul
// CHECK: 1: ^bb1(%arg2 : i32)
llvm.func @dead_in_llvm_switch(%k: i32, %a: i32, %b: i32) -> i32 {
  %square = llvm.mul %a, %a : i32
  llvm.switch %k : i32, ^end(%a, %square : i32, i32) [1: ^end(%b, %square : i32, i32), 2: ^end(%k, %square : i32, i32)]
^end(%x: i32, %idle: i32):
  llvm.return %x : i32
}

// -----

func.func private @again() -> i1

// CHECK-LABEL: @dead_across_regions
// CHECK-NOT: f64
// CHECK: return
func.func @dead_across_regions() {
  %half = arith.constant 0.5 : f64
  cf.br ^outer(%half : f64)
^outer(%x: f64):
  scf.execute_region no_inline {
    cf.br ^inner(%x : f64)
  ^inner(%y: f64):
    %z = arith.addf %x, %y : f64
    %more = func.call @again() : () -> i1
    cf.cond_br %more, ^inner(%z : f64), ^done
  ^done:
    scf.yield
  }
  %next = arith.negf %x : f64
  %go = call @again() : () -> i1
  cf.cond_br %go, ^outer(%next : f64), ^exit
^exit:
  return
}

// -----

func.func private @test(index) -> i1

// CHECK-LABEL: @loops_that_nothing_enters
// CHECK-NEXT: return
func.func @loops_that_nothing_enters(%a: index, %c: i1) {
  %three = arith.constant 3 : index
  %k = arith.constant 7 : i32
  cf.switch %k : i32, [default: ^exit, 0: ^pair(%a, %a : index, index), 1: ^nested(%a : index), 2: ^forked(%a : index)]
^pair(%p: index, %q: index):
  %p1 = arith.subi %q, %three : index
  %q1 = arith.muli %p, %three : index
  %stay = call @test(%p) : (index) -> i1
  cf.cond_br %stay, ^swap, ^exit
^swap:
  %unused = call @test(%q) : (index) -> i1
  cf.br ^pair(%p1, %q1 : index, index)
^nested(%n: index):
  %more = call @test(%n) : (index) -> i1
  cf.cond_br %more, ^step, ^exit
^step:
  %n1 = scf.execute_region -> index {
    %sum = arith.addi %n, %three : index
    scf.yield %sum : index
  }
  cf.br ^nested(%n1 : index)
^forked(%f: index):
  %left = call @test(%f) : (index) -> i1
  cf.cond_br %left, ^side, ^join
^side:
  %out = call @test(%a) : (index) -> i1
  cf.cond_br %out, ^exit, ^join
^join:
  %f1 = arith.xori %f, %three : index
  cf.br ^forked(%f1 : index)
^exit:
  return
}
