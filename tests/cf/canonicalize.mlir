// RUN: gomlir-opt %s --canonicalize | FileCheck %s

func.func private @use(i32)
func.func private @flag(i1)
func.func private @next(i32) -> i32

func.func @assertion() {
  %true = arith.constant true
  cf.assert %true, "holds"
  return
}
// CHECK-LABEL: @assertion(
// CHECK-NEXT: return

func.func @assertion_kept(%c: i1) {
  %false = arith.constant false
  cf.assert %false, "fails"
  cf.assert %c, "may fail"
  return
}
// CHECK-LABEL: @assertion_kept(
// CHECK-NEXT: %false = arith.constant false
// CHECK-NEXT: cf.assert %false, "fails"
// CHECK-NEXT: cf.assert %arg0, "may fail"
// CHECK-NEXT: return

func.func @merge_successor(%x: i32, %y: i32) {
  func.call @use(%y) : (i32) -> ()
  cf.br ^a(%x : i32)
^a(%v: i32):
  func.call @use(%v) : (i32) -> ()
  return
}
// CHECK-LABEL: @merge_successor(
// CHECK-NEXT: call @use(%arg1) : (i32) -> ()
// CHECK-NEXT: call @use(%arg0) : (i32) -> ()
// CHECK-NEXT: return

func.func @merge_successor_kept(%x: i32) {
  cf.br ^a
^a:
  func.call @use(%x) : (i32) -> ()
  cf.br ^a
}
// CHECK-LABEL: @merge_successor_kept(
// CHECK-NEXT: cf.br ^bb1
// CHECK-NEXT: ^bb1:
// CHECK-NEXT: call @use(%arg0) : (i32) -> ()
// CHECK-NEXT: cf.br ^bb1

func.func @known_true(%x: i32, %y: i32) {
  %true = arith.constant true
  cf.cond_br %true, ^a, ^b
^a:
  func.call @use(%x) : (i32) -> ()
  return
^b:
  func.call @use(%y) : (i32) -> ()
  return
}
// CHECK-LABEL: @known_true(
// CHECK-NEXT: call @use(%arg0) : (i32) -> ()
// CHECK-NEXT: return

func.func @known_false(%x: i32, %y: i32) {
  %false = arith.constant false
  cf.cond_br %false, ^a, ^b
^a:
  func.call @use(%x) : (i32) -> ()
  return
^b:
  func.call @use(%y) : (i32) -> ()
  return
}
// CHECK-LABEL: @known_false(
// CHECK-NEXT: call @use(%arg1) : (i32) -> ()
// CHECK-NEXT: return

func.func @condition_kept(%c: i1, %x: i32, %y: i32) {
  cf.cond_br %c, ^a, ^b
^a:
  func.call @use(%x) : (i32) -> ()
  return
^b:
  func.call @use(%y) : (i32) -> ()
  return
}
// CHECK-LABEL: @condition_kept(
// CHECK-NEXT: cf.cond_br %arg0, ^bb1, ^bb2
// CHECK-NEXT: ^bb1:
// CHECK-NEXT: call @use(%arg1) : (i32) -> ()
// CHECK-NEXT: return
// CHECK-NEXT: ^bb2:
// CHECK-NEXT: call @use(%arg2) : (i32) -> ()
// CHECK-NEXT: return

func.func @skip_empty_block(%c: i1, %x: i32, %y: i32) {
  cf.cond_br %c, ^hop(%x : i32), ^b
^hop(%h: i32):
  cf.br ^a(%h : i32)
^b:
  func.call @use(%y) : (i32) -> ()
  cf.br ^a(%y : i32)
^a(%v: i32):
  func.call @use(%v) : (i32) -> ()
  return
}
// CHECK-LABEL: @skip_empty_block(
// CHECK-NEXT: cf.cond_br %arg0, ^bb2(%arg1 : i32), ^bb1
// CHECK-NEXT: ^bb1:
// CHECK-NEXT: call @use(%arg2) : (i32) -> ()
// CHECK-NEXT: cf.br ^bb2(%arg2 : i32)
// CHECK-NEXT: ^bb2(%0: i32):
// CHECK-NEXT: call @use(%0) : (i32) -> ()
// CHECK-NEXT: return

func.func @circle_of_jumps() {
  cf.br ^a
^a:
  cf.br ^b
^b:
  cf.br ^a
}
// CHECK-LABEL: @circle_of_jumps(
// CHECK-NEXT: cf.br ^bb1
// CHECK-NEXT: ^bb1:
// CHECK-NEXT: cf.br ^bb1

func.func @same_successors(%c: i1, %x: i32, %y: i32) -> (i32, i32) {
  cf.cond_br %c, ^a(%x, %x : i32, i32), ^a(%x, %y : i32, i32)
^a(%v: i32, %w: i32):
  return %v, %w : i32, i32
}
// CHECK-LABEL: @same_successors(
// CHECK-NEXT: %0 = arith.select %arg0, %arg1, %arg2 : i32
// CHECK-NEXT: return %arg1, %0 : i32, i32

func.func @same_successors_kept(%c: i1, %x: i32, %y: i32) {
  cf.cond_br %c, ^a(%x : i32), ^a(%y : i32)
^a(%v: i32):
  %w = func.call @next(%v) : (i32) -> i32
  cf.br ^a(%w : i32)
}
// CHECK-LABEL: @same_successors_kept(
// CHECK-NEXT: cf.cond_br %arg0, ^bb1(%arg1 : i32), ^bb1(%arg2 : i32)
// CHECK-NEXT: ^bb1(%0: i32):
// CHECK-NEXT: %1 = call @next(%0) : (i32) -> i32
// CHECK-NEXT: cf.br ^bb1(%1 : i32)

func.func @repeated_condition(%c: i1, %x: i32, %y: i32) {
  cf.cond_br %c, ^e, ^again
^again:
  func.call @use(%x) : (i32) -> ()
  cf.cond_br %c, ^a, ^b
^a:
  func.call @use(%x) : (i32) -> ()
  return
^b:
  func.call @use(%y) : (i32) -> ()
  return
^e:
  %z = func.call @next(%x) : (i32) -> i32
  return
}
// CHECK-LABEL: @repeated_condition(
// CHECK-NEXT: cf.cond_br %arg0, ^bb2, ^bb1
// CHECK-NEXT: ^bb1:
// CHECK-NEXT: call @use(%arg1) : (i32) -> ()
// CHECK-NEXT: call @use(%arg2) : (i32) -> ()
// CHECK-NEXT: return
// CHECK-NEXT: ^bb2:
// CHECK-NEXT: %0 = call @next(%arg1) : (i32) -> i32
// CHECK-NEXT: return

func.func @repeated_condition_kept(%c: i1, %d: i1, %x: i32, %y: i32) {
  cf.cond_br %c, ^e, ^again
^again:
  func.call @use(%x) : (i32) -> ()
  cf.cond_br %d, ^a, ^b
^a:
  func.call @use(%x) : (i32) -> ()
  return
^b:
  func.call @use(%y) : (i32) -> ()
  return
^e:
  %z = func.call @next(%x) : (i32) -> i32
  return
}
// CHECK-LABEL: @repeated_condition_kept(
// CHECK-NEXT: cf.cond_br %arg0, ^bb4, ^bb1
// CHECK-NEXT: ^bb1:
// CHECK-NEXT: call @use(%arg2) : (i32) -> ()
// CHECK-NEXT: cf.cond_br %arg1, ^bb2, ^bb3
// CHECK-NEXT: ^bb2:
// CHECK-NEXT: call @use(%arg2) : (i32) -> ()
// CHECK-NEXT: return
// CHECK-NEXT: ^bb3:
// CHECK-NEXT: call @use(%arg3) : (i32) -> ()
// CHECK-NEXT: return
// CHECK-NEXT: ^bb4:
// CHECK-NEXT: %0 = call @next(%arg2) : (i32) -> i32
// CHECK-NEXT: return

func.func @propagate_condition(%c: i1) {
  cf.cond_br %c, ^a, ^b
^a:
  func.call @flag(%c) : (i1) -> ()
  return
^b:
  func.call @flag(%c) : (i1) -> ()
  return
}
// CHECK-LABEL: @propagate_condition(
// CHECK-NEXT: %true = arith.constant true
// CHECK-NEXT: %false = arith.constant false
// CHECK-NEXT: cf.cond_br %arg0, ^bb1, ^bb2
// CHECK-NEXT: ^bb1:
// CHECK-NEXT: call @flag(%true) : (i1) -> ()
// CHECK-NEXT: return
// CHECK-NEXT: ^bb2:
// CHECK-NEXT: call @flag(%false) : (i1) -> ()
// CHECK-NEXT: return

func.func @propagate_condition_kept(%c: i1, %x: i32) {
  cf.cond_br %c, ^a, ^b
^a:
  func.call @use(%x) : (i32) -> ()
  cf.br ^b
^b:
  func.call @flag(%c) : (i1) -> ()
  return
}
// CHECK-LABEL: @propagate_condition_kept(
// CHECK-NEXT: cf.cond_br %arg0, ^bb1, ^bb2
// CHECK-NEXT: ^bb1:
// CHECK-NEXT: call @use(%arg1) : (i32) -> ()
// CHECK-NEXT: cf.br ^bb2
// CHECK-NEXT: ^bb2:
// CHECK-NEXT: call @flag(%arg0) : (i1) -> ()
// CHECK-NEXT: return

func.func @avoid_unreachable(%c: i1, %y: i32) {
  cf.cond_br %c, ^a, ^b
^a:
  ub.unreachable
^b:
  func.call @use(%y) : (i32) -> ()
  return
}
// CHECK-LABEL: @avoid_unreachable(
// CHECK-NEXT: call @use(%arg1) : (i32) -> ()
// CHECK-NEXT: return

func.func @avoid_unreachable_kept(%c: i1, %x: i32, %y: i32) {
  cf.cond_br %c, ^a, ^b
^a:
  func.call @use(%x) : (i32) -> ()
  ub.unreachable
^b:
  func.call @use(%y) : (i32) -> ()
  return
}
// CHECK-LABEL: @avoid_unreachable_kept(
// CHECK-NEXT: cf.cond_br %arg0, ^bb1, ^bb2
// CHECK-NEXT: ^bb1:
// CHECK-NEXT: call @use(%arg1) : (i32) -> ()
// CHECK-NEXT: ub.unreachable
// CHECK-NEXT: ^bb2:
// CHECK-NEXT: call @use(%arg2) : (i32) -> ()
// CHECK-NEXT: return

func.func @only_default(%x: i32) {
  cf.switch %x : i32, [default: ^a]
^a:
  func.call @use(%x) : (i32) -> ()
  return
}
// CHECK-LABEL: @only_default(
// CHECK-NEXT: call @use(%arg0) : (i32) -> ()
// CHECK-NEXT: return

func.func @known_case(%x: i32, %y: i32) {
  %k = arith.constant 7 : i32
  cf.switch %k : i32, [default: ^e, 3: ^a, 7: ^b]
^a:
  func.call @use(%x) : (i32) -> ()
  return
^b:
  func.call @use(%y) : (i32) -> ()
  return
^e:
  %z = func.call @next(%x) : (i32) -> i32
  return
}
// CHECK-LABEL: @known_case(
// CHECK-NEXT: call @use(%arg1) : (i32) -> ()
// CHECK-NEXT: return

func.func @known_default(%x: i32, %y: i32) {
  %k = arith.constant 8 : i32
  cf.switch %k : i32, [default: ^e, 3: ^a, 7: ^b]
^a:
  func.call @use(%x) : (i32) -> ()
  return
^b:
  func.call @use(%y) : (i32) -> ()
  return
^e:
  %z = func.call @next(%x) : (i32) -> i32
  return
}
// CHECK-LABEL: @known_default(
// CHECK-NEXT: %0 = call @next(%arg0) : (i32) -> i32
// CHECK-NEXT: return

func.func @case_like_default(%x: i32, %y: i32) {
  cf.switch %x : i32, [default: ^a, 3: ^a, 7: ^b]
^a:
  func.call @use(%x) : (i32) -> ()
  return
^b:
  func.call @use(%y) : (i32) -> ()
  return
}
// CHECK-LABEL: @case_like_default(
// CHECK-NEXT: cf.switch %arg0 : i32, [
// CHECK-NEXT: default: ^bb1,
// CHECK-NEXT: 7: ^bb2
// CHECK-NEXT: ]
// CHECK-NEXT: ^bb1:
// CHECK-NEXT: call @use(%arg0) : (i32) -> ()
// CHECK-NEXT: return
// CHECK-NEXT: ^bb2:
// CHECK-NEXT: call @use(%arg1) : (i32) -> ()
// CHECK-NEXT: return

func.func @case_like_default_kept(%x: i32, %y: i32) -> i32 {
  cf.switch %x : i32, [default: ^a(%x : i32), 3: ^a(%y : i32)]
^a(%v: i32):
  return %v : i32
}
// CHECK-LABEL: @case_like_default_kept(
// CHECK-NEXT: cf.switch %arg0 : i32, [
// CHECK-NEXT: default: ^bb1(%arg0 : i32),
// CHECK-NEXT: 3: ^bb1(%arg1 : i32)
// CHECK-NEXT: ]
// CHECK-NEXT: ^bb1(%0: i32):
// CHECK-NEXT: return %0 : i32

func.func @case_skips_empty_block(%x: i32, %y: i32) {
  cf.switch %x : i32, [default: ^a, 3: ^hop, 7: ^b]
^hop:
  cf.br ^b
^a:
  func.call @use(%x) : (i32) -> ()
  return
^b:
  func.call @use(%y) : (i32) -> ()
  return
}
// CHECK-LABEL: @case_skips_empty_block(
// CHECK-NEXT: cf.switch %arg0 : i32, [
// CHECK-NEXT: default: ^bb1,
// CHECK-NEXT: 3: ^bb2,
// CHECK-NEXT: 7: ^bb2
// CHECK-NEXT: ]
// CHECK-NEXT: ^bb1:
// CHECK-NEXT: call @use(%arg0) : (i32) -> ()
// CHECK-NEXT: return
// CHECK-NEXT: ^bb2:
// CHECK-NEXT: call @use(%arg1) : (i32) -> ()
// CHECK-NEXT: return

func.func @repeated_case(%x: i32, %y: i32) {
  cf.switch %x : i32, [default: ^e, 3: ^again]
^again:
  func.call @use(%x) : (i32) -> ()
  cf.switch %x : i32, [default: ^a, 3: ^b]
^a:
  func.call @use(%x) : (i32) -> ()
  return
^b:
  func.call @use(%y) : (i32) -> ()
  return
^e:
  %z = func.call @next(%x) : (i32) -> i32
  return
}
// CHECK-LABEL: @repeated_case(
// CHECK-NEXT: cf.switch %arg0 : i32, [
// CHECK-NEXT: default: ^bb2,
// CHECK-NEXT: 3: ^bb1
// CHECK-NEXT: ]
// CHECK-NEXT: ^bb1:
// CHECK-NEXT: call @use(%arg0) : (i32) -> ()
// CHECK-NEXT: call @use(%arg1) : (i32) -> ()
// CHECK-NEXT: return
// CHECK-NEXT: ^bb2:
// CHECK-NEXT: %0 = call @next(%arg0) : (i32) -> i32
// CHECK-NEXT: return

func.func @ruled_out_case(%x: i32, %y: i32) {
  cf.switch %x : i32, [default: ^again, 3: ^e]
^again:
  func.call @use(%x) : (i32) -> ()
  cf.switch %x : i32, [default: ^a, 3: ^e, 7: ^b]
^a:
  func.call @use(%x) : (i32) -> ()
  return
^b:
  func.call @use(%y) : (i32) -> ()
  return
^e:
  %z = func.call @next(%x) : (i32) -> i32
  return
}
// CHECK-LABEL: @ruled_out_case(
// CHECK-NEXT: cf.switch %arg0 : i32, [
// CHECK-NEXT: default: ^bb1,
// CHECK-NEXT: 3: ^bb4
// CHECK-NEXT: ]
// CHECK-NEXT: ^bb1:
// CHECK-NEXT: call @use(%arg0) : (i32) -> ()
// CHECK-NEXT: cf.switch %arg0 : i32, [
// CHECK-NEXT: default: ^bb2,
// CHECK-NEXT: 7: ^bb3
// CHECK-NEXT: ]
// CHECK-NEXT: ^bb2:
// CHECK-NEXT: call @use(%arg0) : (i32) -> ()
// CHECK-NEXT: return
// CHECK-NEXT: ^bb3:
// CHECK-NEXT: call @use(%arg1) : (i32) -> ()
// CHECK-NEXT: return
// CHECK-NEXT: ^bb4:
// CHECK-NEXT: %0 = call @next(%arg0) : (i32) -> i32
// CHECK-NEXT: return

func.func @repeated_switch_kept(%x: i32, %y: i32) {
  cf.switch %x : i32, [default: ^e, 3: ^again]
^again:
  func.call @use(%x) : (i32) -> ()
  cf.switch %y : i32, [default: ^a, 3: ^b]
^a:
  func.call @use(%x) : (i32) -> ()
  return
^b:
  func.call @use(%y) : (i32) -> ()
  return
^e:
  %z = func.call @next(%x) : (i32) -> i32
  return
}
// CHECK-LABEL: @repeated_switch_kept(
// CHECK-NEXT: cf.switch %arg0 : i32, [
// CHECK-NEXT: default: ^bb4,
// CHECK-NEXT: 3: ^bb1
// CHECK-NEXT: ]
// CHECK-NEXT: ^bb1:
// CHECK-NEXT: call @use(%arg0) : (i32) -> ()
// CHECK-NEXT: cf.switch %arg1 : i32, [
// CHECK-NEXT: default: ^bb2,
// CHECK-NEXT: 3: ^bb3
// CHECK-NEXT: ]
// CHECK-NEXT: ^bb2:
// CHECK-NEXT: call @use(%arg0) : (i32) -> ()
// CHECK-NEXT: return
// CHECK-NEXT: ^bb3:
// CHECK-NEXT: call @use(%arg1) : (i32) -> ()
// CHECK-NEXT: return
// CHECK-NEXT: ^bb4:
// CHECK-NEXT: %0 = call @next(%arg0) : (i32) -> i32
// CHECK-NEXT: return
