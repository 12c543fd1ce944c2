// RUN: gomlir-opt %s --canonicalize | FileCheck %s

func.func private @use(i32)
func.func private @flag(i1)
func.func private @next(i32) -> i32

func.func @negated(%c: i1, %x: i32, %y: i32) {
  %true = arith.constant true
  %not = arith.xori %c, %true : i1
  scf.if %not {
    func.call @use(%x) : (i32) -> ()
  } else {
    func.call @use(%y) : (i32) -> ()
  }
  return
}
// CHECK-LABEL: @negated(
// CHECK-NEXT: scf.if %arg0 {
// CHECK-NEXT: func.call @use(%arg2) : (i32) -> ()
// CHECK-NEXT: } else {
// CHECK-NEXT: func.call @use(%arg1) : (i32) -> ()
// CHECK-NEXT: }
// CHECK-NEXT: return

func.func @negated_kept(%c: i1, %x: i32) {
  %true = arith.constant true
  %not = arith.xori %c, %true : i1
  scf.if %not {
    func.call @use(%x) : (i32) -> ()
  }
  return
}
// CHECK-LABEL: @negated_kept(
// CHECK-NEXT: %true = arith.constant true
// CHECK-NEXT: %0 = arith.xori %arg0, %true : i1
// CHECK-NEXT: scf.if %0 {
// CHECK-NEXT: func.call @use(%arg1) : (i32) -> ()
// CHECK-NEXT: }
// CHECK-NEXT: return

func.func @constant(%x: i32, %y: i32) -> (i32, i32) {
  %true = arith.constant true
  %false = arith.constant false
  %a = scf.if %true -> i32 {
    %a1 = func.call @next(%x) : (i32) -> i32
    scf.yield %a1 : i32
  } else {
    scf.yield %y : i32
  }
  %b = scf.if %false -> i32 {
    %b1 = func.call @next(%a) : (i32) -> i32
    scf.yield %b1 : i32
  } else {
    scf.yield %y : i32
  }
  scf.if %false {
    func.call @use(%x) : (i32) -> ()
  }
  return %a, %b : i32, i32
}
// CHECK-LABEL: @constant(
// CHECK-NEXT: %0 = call @next(%arg0) : (i32) -> i32
// CHECK-NEXT: return %0, %arg1 : i32, i32

func.func @join(%c: i1, %x: i32, %y: i32) -> (i32, i32) {
  %a = scf.if %c -> i32 {
    %a1 = func.call @next(%x) : (i32) -> i32
    scf.yield %a1 : i32
  } else {
    scf.yield %y : i32
  }
  %b = scf.if %c -> i32 {
    %b1 = func.call @next(%a) : (i32) -> i32
    scf.yield %b1 : i32
  } else {
    scf.yield %a : i32
  }
  return %a, %b : i32, i32
}
// CHECK-LABEL: @join(
// CHECK-NEXT: %0:2 = scf.if %arg0 -> (i32, i32) {
// CHECK-NEXT: %1 = func.call @next(%arg1) : (i32) -> i32
// CHECK-NEXT: %2 = func.call @next(%1) : (i32) -> i32
// CHECK-NEXT: scf.yield %1, %2 : i32, i32
// CHECK-NEXT: } else {
// CHECK-NEXT: scf.yield %arg2, %arg2 : i32, i32
// CHECK-NEXT: }
// CHECK-NEXT: return %0#0, %0#1 : i32, i32

func.func @join_opposite(%c: i1, %x: i32, %y: i32) {
  %true = arith.constant true
  %not = arith.xori %c, %true : i1
  scf.if %c {
    func.call @use(%x) : (i32) -> ()
  }
  scf.if %not {
    func.call @use(%y) : (i32) -> ()
  }
  return
}
// CHECK-LABEL: @join_opposite(
// CHECK-NEXT: scf.if %arg0 {
// CHECK-NEXT: func.call @use(%arg1) : (i32) -> ()
// CHECK-NEXT: } else {
// CHECK-NEXT: func.call @use(%arg2) : (i32) -> ()
// CHECK-NEXT: }
// CHECK-NEXT: return

func.func @join_kept(%c: i1, %d: i1, %x: i32, %y: i32) {
  scf.if %c {
    func.call @use(%x) : (i32) -> ()
  }
  scf.if %d {
    func.call @use(%y) : (i32) -> ()
  }
  func.call @use(%x) : (i32) -> ()
  scf.if %d {
    func.call @use(%y) : (i32) -> ()
  }
  return
}
// CHECK-LABEL: @join_kept(
// CHECK-NEXT: scf.if %arg0 {
// CHECK-NEXT: func.call @use(%arg2) : (i32) -> ()
// CHECK-NEXT: }
// CHECK-NEXT: scf.if %arg1 {
// CHECK-NEXT: func.call @use(%arg3) : (i32) -> ()
// CHECK-NEXT: }
// CHECK-NEXT: call @use(%arg2) : (i32) -> ()
// CHECK-NEXT: scf.if %arg1 {
// CHECK-NEXT: func.call @use(%arg3) : (i32) -> ()
// CHECK-NEXT: }
// CHECK-NEXT: return

func.func @nested(%c: i1, %d: i1, %x: i32) {
  scf.if %c {
    scf.if %d {
      func.call @use(%x) : (i32) -> ()
    }
  }
  return
}
// CHECK-LABEL: @nested(
// CHECK-NEXT: %0 = arith.andi %arg0, %arg1 : i1
// CHECK-NEXT: scf.if %0 {
// CHECK-NEXT: func.call @use(%arg2) : (i32) -> ()
// CHECK-NEXT: }
// CHECK-NEXT: return

func.func @nested_results(%c: i1, %d: i1, %x: i32, %y: i32) -> i32 {
  %r = scf.if %c -> i32 {
    %a = scf.if %d -> i32 {
      %a1 = func.call @next(%x) : (i32) -> i32
      scf.yield %a1 : i32
    } else {
      scf.yield %y : i32
    }
    scf.yield %a : i32
  } else {
    scf.yield %y : i32
  }
  return %r : i32
}
// CHECK-LABEL: @nested_results(
// CHECK-NEXT: %0 = arith.andi %arg0, %arg1 : i1
// CHECK-NEXT: %1 = scf.if %0 -> (i32) {
// CHECK-NEXT: %2 = func.call @next(%arg2) : (i32) -> i32
// CHECK-NEXT: scf.yield %2 : i32
// CHECK-NEXT: } else {
// CHECK-NEXT: scf.yield %arg3 : i32
// CHECK-NEXT: }
// CHECK-NEXT: return %1 : i32

func.func @nested_results_kept(%c: i1, %d: i1, %x: i32, %y: i32) -> i32 {
  %r = scf.if %c -> i32 {
    %a = scf.if %d -> i32 {
      %a1 = func.call @next(%x) : (i32) -> i32
      scf.yield %a1 : i32
    } else {
      scf.yield %y : i32
    }
    scf.yield %a : i32
  } else {
    scf.yield %x : i32
  }
  return %r : i32
}
// CHECK-LABEL: @nested_results_kept(
// CHECK-NEXT: %0 = scf.if %arg0 -> (i32) {
// CHECK-NEXT: %1 = scf.if %arg1 -> (i32) {
// CHECK-NEXT: %2 = func.call @next(%arg2) : (i32) -> i32
// CHECK-NEXT: scf.yield %2 : i32
// CHECK-NEXT: } else {
// CHECK-NEXT: scf.yield %arg3 : i32
// CHECK-NEXT: }
// CHECK-NEXT: scf.yield %1 : i32
// CHECK-NEXT: } else {
// CHECK-NEXT: scf.yield %arg2 : i32
// CHECK-NEXT: }
// CHECK-NEXT: return %0 : i32

func.func @nested_kept(%c: i1, %d: i1, %x: i32, %y: i32) {
  scf.if %c {
    scf.if %d {
      func.call @use(%x) : (i32) -> ()
    } else {
      func.call @use(%y) : (i32) -> ()
    }
  }
  return
}
// CHECK-LABEL: @nested_kept(
// CHECK-NEXT: scf.if %arg0 {
// CHECK-NEXT: scf.if %arg1 {
// CHECK-NEXT: func.call @use(%arg2) : (i32) -> ()
// CHECK-NEXT: } else {
// CHECK-NEXT: func.call @use(%arg3) : (i32) -> ()
// CHECK-NEXT: }
// CHECK-NEXT: }
// CHECK-NEXT: return

func.func @propagate_condition(%c: i1) {
  scf.if %c {
    func.call @flag(%c) : (i1) -> ()
  } else {
    func.call @flag(%c) : (i1) -> ()
  }
  func.call @flag(%c) : (i1) -> ()
  return
}
// CHECK-LABEL: @propagate_condition(
// CHECK-NEXT: %false = arith.constant false
// CHECK-NEXT: %true = arith.constant true
// CHECK-NEXT: scf.if %arg0 {
// CHECK-NEXT: func.call @flag(%true) : (i1) -> ()
// CHECK-NEXT: } else {
// CHECK-NEXT: func.call @flag(%false) : (i1) -> ()
// CHECK-NEXT: }
// CHECK-NEXT: call @flag(%arg0) : (i1) -> ()
// CHECK-NEXT: return

func.func @to_select(%c: i1, %x: i32, %y: i32) -> (i32, i32) {
  %r:2 = scf.if %c -> (i32, i32) {
    %v = func.call @next(%x) : (i32) -> i32
    scf.yield %x, %v : i32, i32
  } else {
    scf.yield %y, %y : i32, i32
  }
  return %r#0, %r#1 : i32, i32
}
// CHECK-LABEL: @to_select(
// CHECK-NEXT: %0 = arith.select %arg0, %arg1, %arg2 : i32
// CHECK-NEXT: %1 = scf.if %arg0 -> (i32) {
// CHECK-NEXT: %2 = func.call @next(%arg1) : (i32) -> i32
// CHECK-NEXT: scf.yield %2 : i32
// CHECK-NEXT: } else {
// CHECK-NEXT: scf.yield %arg2 : i32
// CHECK-NEXT: }
// CHECK-NEXT: return %0, %1 : i32, i32

func.func @to_select_kept(%c: i1, %x: i32, %y: i32) -> i32 {
  %a = scf.if %c -> i32 {
    %a1 = func.call @next(%x) : (i32) -> i32
    scf.yield %a1 : i32
  } else {
    scf.yield %y : i32
  }
  return %a : i32
}
// CHECK-LABEL: @to_select_kept(
// CHECK-NEXT: %0 = scf.if %arg0 -> (i32) {
// CHECK-NEXT: %1 = func.call @next(%arg1) : (i32) -> i32
// CHECK-NEXT: scf.yield %1 : i32
// CHECK-NEXT: } else {
// CHECK-NEXT: scf.yield %arg2 : i32
// CHECK-NEXT: }
// CHECK-NEXT: return %0 : i32

func.func @empty_else(%c: i1, %x: i32) {
  scf.if %c {
    func.call @use(%x) : (i32) -> ()
  } else {
  }
  return
}
// CHECK-LABEL: @empty_else(
// CHECK-NEXT: scf.if %arg0 {
// CHECK-NEXT: func.call @use(%arg1) : (i32) -> ()
// CHECK-NEXT: }
// CHECK-NEXT: return

func.func @yield_condition(%c: i1, %x: i32) -> (i1, i1, i32) {
  %true = arith.constant true
  %false = arith.constant false
  %r:3 = scf.if %c -> (i1, i1, i32) {
    func.call @use(%x) : (i32) -> ()
    scf.yield %true, %false, %x : i1, i1, i32
  } else {
    scf.yield %false, %true, %x : i1, i1, i32
  }
  return %r#0, %r#1, %r#2 : i1, i1, i32
}
// CHECK-LABEL: @yield_condition(
// CHECK-NEXT: %true = arith.constant true
// CHECK-NEXT: %0 = arith.xori %arg0, %true : i1
// CHECK-NEXT: scf.if %arg0 {
// CHECK-NEXT: func.call @use(%arg1) : (i32) -> ()
// CHECK-NEXT: }
// CHECK-NEXT: return %arg0, %0, %arg1 : i1, i1, i32

func.func @unused_result(%c: i1, %x: i32, %y: i32) {
  %a = scf.if %c -> i32 {
    %a1 = func.call @next(%x) : (i32) -> i32
    scf.yield %a1 : i32
  } else {
    scf.yield %y : i32
  }
  return
}
// CHECK-LABEL: @unused_result(
// CHECK-NEXT: scf.if %arg0 {
// CHECK-NEXT: %0 = func.call @next(%arg1) : (i32) -> i32
// CHECK-NEXT: }
// CHECK-NEXT: return

func.func @execute_region(%x: i32) -> i32 {
  %r = scf.execute_region -> i32 {
    %v = func.call @next(%x) : (i32) -> i32
    scf.yield %v : i32
  }
  return %r : i32
}
// CHECK-LABEL: @execute_region(
// CHECK-NEXT: %0 = call @next(%arg0) : (i32) -> i32
// CHECK-NEXT: return %0 : i32

func.func @execute_region_kept(%x: i32) -> i32 {
  %r = scf.execute_region -> i32 no_inline {
    %v = func.call @next(%x) : (i32) -> i32
    scf.yield %v : i32
  }
  return %r : i32
}
// CHECK-LABEL: @execute_region_kept(
// CHECK-NEXT: %0 = scf.execute_region -> i32 no_inline {
// CHECK-NEXT: %1 = func.call @next(%arg0) : (i32) -> i32
// CHECK-NEXT: scf.yield %1 : i32
// CHECK-NEXT: }
// CHECK-NEXT: return %0 : i32

func.func @execute_blocks(%c: i1, %x: i32, %y: i32) -> i32 {
  %r = scf.execute_region -> i32 {
    cf.cond_br %c, ^a, ^b
  ^a:
    %v = func.call @next(%x) : (i32) -> i32
    scf.yield %v : i32
  ^b:
    scf.yield %y : i32
  }
  return %r : i32
}
// CHECK-LABEL: @execute_blocks(
// CHECK-NEXT: cf.cond_br %arg0, ^bb1, ^bb2(%arg2 : i32)
// CHECK-NEXT: ^bb1:
// CHECK-NEXT: %0 = call @next(%arg1) : (i32) -> i32
// CHECK-NEXT: cf.br ^bb2(%0 : i32)
// CHECK-NEXT: ^bb2(%1: i32):
// CHECK-NEXT: return %1 : i32

func.func @execute_blocks_kept(%c: i1, %d: i1, %x: i32, %y: i32) {
  scf.if %d {
    scf.execute_region {
      cf.cond_br %c, ^a, ^b
    ^a:
      func.call @use(%x) : (i32) -> ()
      scf.yield
    ^b:
      func.call @use(%y) : (i32) -> ()
      scf.yield
    }
  }
  return
}
// CHECK-LABEL: @execute_blocks_kept(
// CHECK-NEXT: scf.if %arg1 {
// CHECK-NEXT: scf.execute_region {
// CHECK-NEXT: cf.cond_br %arg0, ^bb1, ^bb2
// CHECK-NEXT: ^bb1:
// CHECK-NEXT: func.call @use(%arg2) : (i32) -> ()
// CHECK-NEXT: scf.yield
// CHECK-NEXT: ^bb2:
// CHECK-NEXT: func.call @use(%arg3) : (i32) -> ()
// CHECK-NEXT: scf.yield
// CHECK-NEXT: }
// CHECK-NEXT: }
// CHECK-NEXT: return

func.func @switch_case(%x: i32, %y: i32) {
  %c2 = arith.constant 2 : index
  scf.index_switch %c2
  case 2 {
    func.call @use(%x) : (i32) -> ()
    scf.yield
  }
  default {
    func.call @use(%y) : (i32) -> ()
    scf.yield
  }
  return
}
// CHECK-LABEL: @switch_case(
// CHECK-NEXT: call @use(%arg0) : (i32) -> ()
// CHECK-NEXT: return

func.func @switch_default(%x: i32, %y: i32) {
  %c3 = arith.constant 3 : index
  scf.index_switch %c3
  case 2 {
    func.call @use(%x) : (i32) -> ()
    scf.yield
  }
  default {
    func.call @use(%y) : (i32) -> ()
    scf.yield
  }
  return
}
// CHECK-LABEL: @switch_default(
// CHECK-NEXT: call @use(%arg1) : (i32) -> ()
// CHECK-NEXT: return

func.func @switch_kept(%x: i32, %y: i32, %n: index) {
  scf.index_switch %n
  case 2 {
    func.call @use(%x) : (i32) -> ()
    scf.yield
  }
  default {
    func.call @use(%y) : (i32) -> ()
    scf.yield
  }
  return
}
// CHECK-LABEL: @switch_kept(
// CHECK-NEXT: scf.index_switch %arg2
// CHECK-NEXT: case 2 {
// CHECK-NEXT: func.call @use(%arg0) : (i32) -> ()
// CHECK-NEXT: scf.yield
// CHECK-NEXT: }
// CHECK-NEXT: default {
// CHECK-NEXT: func.call @use(%arg1) : (i32) -> ()
// CHECK-NEXT: }
// CHECK-NEXT: return
