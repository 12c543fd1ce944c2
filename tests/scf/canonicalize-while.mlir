// RUN: gomlir-opt %s --canonicalize | FileCheck %s

func.func private @use(i32)
func.func private @flag(i1)
func.func private @next(i32) -> i32
func.func private @test(i32) -> i1

func.func @condition_holds(%x: i32, %y: i32) -> i1 {
  %r = scf.while (%a = %x) : (i32) -> i1 {
    %go = func.call @test(%a) : (i32) -> i1
    scf.condition(%go) %go : i1
  } do {
  ^bb0(%b: i1):
    func.call @flag(%b) : (i1) -> ()
    scf.yield %y : i32
  }
  return %r : i1
}
// CHECK-LABEL: @condition_holds(
// CHECK-NEXT: %true = arith.constant true
// CHECK-NEXT: %0 = scf.while (%arg2 = %arg0) : (i32) -> i1 {
// CHECK-NEXT: %1 = func.call @test(%arg2) : (i32) -> i1
// CHECK-NEXT: scf.condition(%1) %1 : i1
// CHECK-NEXT: } do {
// CHECK-NEXT: ^bb0(%arg2: i1):
// CHECK-NEXT: func.call @flag(%true) : (i1) -> ()
// CHECK-NEXT: scf.yield %arg1 : i32
// CHECK-NEXT: }
// CHECK-NEXT: return %0 : i1

func.func @condition_holds_kept(%x: i32, %y: i32) -> i1 {
  %r = scf.while (%a = %x) : (i32) -> i1 {
    %go = func.call @test(%a) : (i32) -> i1
    %other = func.call @test(%y) : (i32) -> i1
    scf.condition(%go) %other : i1
  } do {
  ^bb0(%b: i1):
    func.call @flag(%b) : (i1) -> ()
    scf.yield %y : i32
  }
  return %r : i1
}
// CHECK-LABEL: @condition_holds_kept(
// CHECK-NEXT: %0 = scf.while (%arg2 = %arg0) : (i32) -> i1 {
// CHECK-NEXT: %1 = func.call @test(%arg2) : (i32) -> i1
// CHECK-NEXT: %2 = func.call @test(%arg1) : (i32) -> i1
// CHECK-NEXT: scf.condition(%1) %2 : i1
// CHECK-NEXT: } do {
// CHECK-NEXT: ^bb0(%arg2: i1):
// CHECK-NEXT: func.call @flag(%arg2) : (i1) -> ()
// CHECK-NEXT: scf.yield %arg1 : i32
// CHECK-NEXT: }
// CHECK-NEXT: return %0 : i1

func.func @comparison_holds(%x: i32, %y: i32) -> i32 {
  %r = scf.while (%a = %x) : (i32) -> i32 {
    %go = arith.cmpi slt, %a, %y : i32
    scf.condition(%go) %a : i32
  } do {
  ^bb0(%b: i32):
    %same = arith.cmpi slt, %b, %y : i32
    %inverse = arith.cmpi sge, %b, %y : i32
    func.call @flag(%same) : (i1) -> ()
    func.call @flag(%inverse) : (i1) -> ()
    %v = func.call @next(%b) : (i32) -> i32
    scf.yield %v : i32
  }
  return %r : i32
}
// CHECK-LABEL: @comparison_holds(
// CHECK-NEXT: %false = arith.constant false
// CHECK-NEXT: %true = arith.constant true
// CHECK-NEXT: %0 = scf.while (%arg2 = %arg0) : (i32) -> i32 {
// CHECK-NEXT: %1 = arith.cmpi slt, %arg2, %arg1 : i32
// CHECK-NEXT: scf.condition(%1) %arg2 : i32
// CHECK-NEXT: } do {
// CHECK-NEXT: ^bb0(%arg2: i32):
// CHECK-NEXT: func.call @flag(%true) : (i1) -> ()
// CHECK-NEXT: func.call @flag(%false) : (i1) -> ()
// CHECK-NEXT: %1 = func.call @next(%arg2) : (i32) -> i32
// CHECK-NEXT: scf.yield %1 : i32
// CHECK-NEXT: }
// CHECK-NEXT: return %0 : i32

func.func @comparison_holds_kept(%x: i32, %y: i32) -> i32 {
  %r = scf.while (%a = %x) : (i32) -> i32 {
    %go = arith.cmpi slt, %a, %y : i32
    scf.condition(%go) %a : i32
  } do {
  ^bb0(%b: i32):
    %unsigned = arith.cmpi ult, %b, %y : i32
    %other = arith.cmpi slt, %b, %x : i32
    func.call @flag(%unsigned) : (i1) -> ()
    func.call @flag(%other) : (i1) -> ()
    %v = func.call @next(%b) : (i32) -> i32
    scf.yield %v : i32
  }
  return %r : i32
}
// CHECK-LABEL: @comparison_holds_kept(
// CHECK-NEXT: %0 = scf.while (%arg2 = %arg0) : (i32) -> i32 {
// CHECK-NEXT: %1 = arith.cmpi slt, %arg2, %arg1 : i32
// CHECK-NEXT: scf.condition(%1) %arg2 : i32
// CHECK-NEXT: } do {
// CHECK-NEXT: ^bb0(%arg2: i32):
// CHECK-NEXT: %1 = arith.cmpi ult, %arg2, %arg1 : i32
// CHECK-NEXT: %2 = arith.cmpi slt, %arg2, %arg0 : i32
// CHECK-NEXT: func.call @flag(%1) : (i1) -> ()
// CHECK-NEXT: func.call @flag(%2) : (i1) -> ()
// CHECK-NEXT: %3 = func.call @next(%arg2) : (i32) -> i32
// CHECK-NEXT: scf.yield %3 : i32
// CHECK-NEXT: }
// CHECK-NEXT: return %0 : i32

func.func @align_arguments(%x: i32, %y: i32) -> (i32, i32) {
  %r:2 = scf.while (%a = %x, %e = %y) : (i32, i32) -> (i32, i32) {
    %go = func.call @test(%a) : (i32) -> i1
    scf.condition(%go) %e, %a : i32, i32
  } do {
  ^bb0(%b: i32, %f: i32):
    %v = func.call @next(%b) : (i32) -> i32
    %w = func.call @next(%f) : (i32) -> i32
    scf.yield %v, %w : i32, i32
  }
  return %r#0, %r#1 : i32, i32
}
// CHECK-LABEL: @align_arguments(
// CHECK-NEXT: %0:2 = scf.while (%arg2 = %arg0, %arg3 = %arg1) : (i32, i32) -> (i32, i32) {
// CHECK-NEXT: %1 = func.call @test(%arg2) : (i32) -> i1
// CHECK-NEXT: scf.condition(%1) %arg2, %arg3 : i32, i32
// CHECK-NEXT: } do {
// CHECK-NEXT: ^bb0(%arg2: i32, %arg3: i32):
// CHECK-NEXT: %1 = func.call @next(%arg3) : (i32) -> i32
// CHECK-NEXT: %2 = func.call @next(%arg2) : (i32) -> i32
// CHECK-NEXT: scf.yield %1, %2 : i32, i32
// CHECK-NEXT: }
// CHECK-NEXT: return %0#1, %0#0 : i32, i32

func.func @align_arguments_kept(%x: i32, %y: i32) -> (i32, i32) {
  %r:2 = scf.while (%a = %x, %e = %y) : (i32, i32) -> (i32, i32) {
    %go = func.call @test(%a) : (i32) -> i1
    scf.condition(%go) %a, %e : i32, i32
  } do {
  ^bb0(%b: i32, %f: i32):
    %v = func.call @next(%b) : (i32) -> i32
    %w = func.call @next(%f) : (i32) -> i32
    scf.yield %v, %w : i32, i32
  }
  return %r#0, %r#1 : i32, i32
}
// CHECK-LABEL: @align_arguments_kept(
// CHECK-NEXT: %0:2 = scf.while (%arg2 = %arg0, %arg3 = %arg1) : (i32, i32) -> (i32, i32) {
// CHECK-NEXT: %1 = func.call @test(%arg2) : (i32) -> i1
// CHECK-NEXT: scf.condition(%1) %arg2, %arg3 : i32, i32
// CHECK-NEXT: } do {
// CHECK-NEXT: ^bb0(%arg2: i32, %arg3: i32):
// CHECK-NEXT: %1 = func.call @next(%arg2) : (i32) -> i32
// CHECK-NEXT: %2 = func.call @next(%arg3) : (i32) -> i32
// CHECK-NEXT: scf.yield %1, %2 : i32, i32
// CHECK-NEXT: }
// CHECK-NEXT: return %0#0, %0#1 : i32, i32

func.func @twin_results(%x: i32, %y: i32) -> (i32, i32) {
  %r:2 = scf.while (%a = %x, %e = %y) : (i32, i32) -> (i32, i32) {
    %go = func.call @test(%a) : (i32) -> i1
    scf.condition(%go) %a, %a : i32, i32
  } do {
  ^bb0(%b: i32, %f: i32):
    %v = func.call @next(%b) : (i32) -> i32
    %w = func.call @next(%f) : (i32) -> i32
    scf.yield %v, %w : i32, i32
  }
  return %r#0, %r#1 : i32, i32
}
// CHECK-LABEL: @twin_results(
// CHECK-NEXT: %0 = scf.while (%arg2 = %arg0) : (i32) -> i32 {
// CHECK-NEXT: %1 = func.call @test(%arg2) : (i32) -> i1
// CHECK-NEXT: scf.condition(%1) %arg2 : i32
// CHECK-NEXT: } do {
// CHECK-NEXT: ^bb0(%arg2: i32):
// CHECK-NEXT: %1 = func.call @next(%arg2) : (i32) -> i32
// CHECK-NEXT: %2 = func.call @next(%arg2) : (i32) -> i32
// CHECK-NEXT: scf.yield %1 : i32
// CHECK-NEXT: }
// CHECK-NEXT: return %0, %0 : i32, i32

func.func @unchanging_argument(%x: i32) -> i32 {
  %r = scf.while (%a = %x) : (i32) -> i32 {
    %go = func.call @test(%a) : (i32) -> i1
    scf.condition(%go) %a : i32
  } do {
  ^bb0(%b: i32):
    func.call @use(%b) : (i32) -> ()
    scf.yield %b : i32
  }
  return %r : i32
}
// CHECK-LABEL: @unchanging_argument(
// CHECK-NEXT: scf.while : () -> () {
// CHECK-NEXT: %0 = func.call @test(%arg0) : (i32) -> i1
// CHECK-NEXT: scf.condition(%0)
// CHECK-NEXT: } do {
// CHECK-NEXT: func.call @use(%arg0) : (i32) -> ()
// CHECK-NEXT: scf.yield
// CHECK-NEXT: }
// CHECK-NEXT: return %arg0 : i32

func.func @sink_if(%x: i32, %y: i32) -> i32 {
  %r = scf.while (%a = %x) : (i32) -> i32 {
    %go = func.call @test(%a) : (i32) -> i1
    %g = scf.if %go -> i32 {
      %g1 = func.call @next(%a) : (i32) -> i32
      scf.yield %g1 : i32
    } else {
      scf.yield %y : i32
    }
    scf.condition(%go) %g : i32
  } do {
  ^bb0(%b: i32):
    %v = func.call @next(%b) : (i32) -> i32
    scf.yield %v : i32
  }
  return %r : i32
}
// CHECK-LABEL: @sink_if(
// CHECK-NEXT: %0 = scf.while (%arg2 = %arg0) : (i32) -> i32 {
// CHECK-NEXT: %1 = func.call @test(%arg2) : (i32) -> i1
// CHECK-NEXT: scf.condition(%1) %arg2 : i32
// CHECK-NEXT: } do {
// CHECK-NEXT: ^bb0(%arg2: i32):
// CHECK-NEXT: %1 = func.call @next(%arg2) : (i32) -> i32
// CHECK-NEXT: %2 = func.call @next(%1) : (i32) -> i32
// CHECK-NEXT: scf.yield %2 : i32
// CHECK-NEXT: }
// CHECK-NEXT: return %arg1 : i32

func.func @sink_if_kept(%c: i1, %x: i32, %y: i32) -> i32 {
  %r = scf.while (%a = %x) : (i32) -> i32 {
    %go = func.call @test(%a) : (i32) -> i1
    %g = scf.if %c -> i32 {
      %g1 = func.call @next(%a) : (i32) -> i32
      scf.yield %g1 : i32
    } else {
      scf.yield %y : i32
    }
    scf.condition(%go) %g : i32
  } do {
  ^bb0(%b: i32):
    %v = func.call @next(%b) : (i32) -> i32
    scf.yield %v : i32
  }
  return %r : i32
}
// CHECK-LABEL: @sink_if_kept(
// CHECK-NEXT: %0 = scf.while (%arg3 = %arg1) : (i32) -> i32 {
// CHECK-NEXT: %1 = func.call @test(%arg3) : (i32) -> i1
// CHECK-NEXT: %2 = scf.if %arg0 -> (i32) {
// CHECK-NEXT: %3 = func.call @next(%arg3) : (i32) -> i32
// CHECK-NEXT: scf.yield %3 : i32
// CHECK-NEXT: } else {
// CHECK-NEXT: scf.yield %arg2 : i32
// CHECK-NEXT: }
// CHECK-NEXT: scf.condition(%1) %2 : i32
// CHECK-NEXT: } do {
// CHECK-NEXT: ^bb0(%arg3: i32):
// CHECK-NEXT: %1 = func.call @next(%arg3) : (i32) -> i32
// CHECK-NEXT: scf.yield %1 : i32
// CHECK-NEXT: }
// CHECK-NEXT: return %0 : i32
