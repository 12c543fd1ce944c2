// RUN: gomlir-opt %s --canonicalize | FileCheck %s

func.func @add_to_offset(%x: i32, %y: i32, %z: i32) -> (i32, i32, i32) {
  %k0 = arith.constant 3 : i32
  %0 = arith.addi %x, %k0 : i32
  %k1 = arith.constant 4 : i32
  %1 = arith.addi %0, %k1 : i32
  %2 = arith.subi %y, %k0 : i32
  %k2 = arith.constant 8 : i32
  %3 = arith.addi %2, %k2 : i32
  %4 = arith.subi %k0, %z : i32
  %k3 = arith.constant 6 : i32
  %5 = arith.addi %4, %k3 : i32
  return %1, %3, %5 : i32, i32, i32
}
// CHECK-LABEL: @add_to_offset(
// CHECK-NEXT: %c9_i32 = arith.constant 9 : i32
// CHECK-NEXT: %c5_i32 = arith.constant 5 : i32
// CHECK-NEXT: %c7_i32 = arith.constant 7 : i32
// CHECK-NEXT: %0 = arith.addi %arg0, %c7_i32 : i32
// CHECK-NEXT: %1 = arith.addi %arg1, %c5_i32 : i32
// CHECK-NEXT: %2 = arith.subi %c9_i32, %arg2 : i32
// CHECK-NEXT: return %0, %1, %2 : i32, i32, i32

func.func @add_to_offset_kept(%x: i32, %y: i32) -> i32 {
  %0 = arith.addi %x, %y : i32
  %k0 = arith.constant 4 : i32
  %1 = arith.addi %0, %k0 : i32
  return %1 : i32
}
// CHECK-LABEL: @add_to_offset_kept(
// CHECK-NEXT: %c4_i32 = arith.constant 4 : i32
// CHECK-NEXT: %0 = arith.addi %arg0, %arg1 : i32
// CHECK-NEXT: %1 = arith.addi %0, %c4_i32 : i32
// CHECK-NEXT: return %1 : i32

func.func @subtract_from_offset(%x: i32, %y: i32, %z: i32) -> (i32, i32, i32) {
  %k0 = arith.constant 9 : i32
  %0 = arith.addi %x, %k0 : i32
  %k1 = arith.constant 4 : i32
  %1 = arith.subi %0, %k1 : i32
  %k2 = arith.constant 3 : i32
  %2 = arith.subi %y, %k2 : i32
  %k3 = arith.constant 8 : i32
  %3 = arith.subi %2, %k3 : i32
  %k4 = arith.constant 20 : i32
  %4 = arith.subi %k4, %z : i32
  %k5 = arith.constant 6 : i32
  %5 = arith.subi %4, %k5 : i32
  return %1, %3, %5 : i32, i32, i32
}
// CHECK-LABEL: @subtract_from_offset(
// CHECK-NEXT: %c14_i32 = arith.constant 14 : i32
// CHECK-NEXT: %c11_i32 = arith.constant 11 : i32
// CHECK-NEXT: %c5_i32 = arith.constant 5 : i32
// CHECK-NEXT: %0 = arith.addi %arg0, %c5_i32 : i32
// CHECK-NEXT: %1 = arith.subi %arg1, %c11_i32 : i32
// CHECK-NEXT: %2 = arith.subi %c14_i32, %arg2 : i32
// CHECK-NEXT: return %0, %1, %2 : i32, i32, i32

func.func @subtract_offset(%x: i32, %y: i32, %z: i32) -> (i32, i32, i32) {
  %k0 = arith.constant 4 : i32
  %0 = arith.addi %x, %k0 : i32
  %k1 = arith.constant 9 : i32
  %1 = arith.subi %k1, %0 : i32
  %k2 = arith.constant 3 : i32
  %2 = arith.subi %y, %k2 : i32
  %3 = arith.subi %k1, %2 : i32
  %k3 = arith.constant 2 : i32
  %4 = arith.subi %k3, %z : i32
  %5 = arith.subi %k1, %4 : i32
  return %1, %3, %5 : i32, i32, i32
}
// CHECK-LABEL: @subtract_offset(
// CHECK-NEXT: %c7_i32 = arith.constant 7 : i32
// CHECK-NEXT: %c12_i32 = arith.constant 12 : i32
// CHECK-NEXT: %c5_i32 = arith.constant 5 : i32
// CHECK-NEXT: %0 = arith.subi %c5_i32, %arg0 : i32
// CHECK-NEXT: %1 = arith.subi %c12_i32, %arg1 : i32
// CHECK-NEXT: %2 = arith.addi %arg2, %c7_i32 : i32
// CHECK-NEXT: return %0, %1, %2 : i32, i32, i32

func.func @subtract_offset_kept(%x: i32, %y: i32) -> i32 {
  %k0 = arith.constant 4 : i32
  %0 = arith.addi %x, %k0 : i32
  %1 = arith.subi %y, %0 : i32
  return %1 : i32
}
// CHECK-LABEL: @subtract_offset_kept(
// CHECK-NEXT: %c4_i32 = arith.constant 4 : i32
// CHECK-NEXT: %0 = arith.addi %arg0, %c4_i32 : i32
// CHECK-NEXT: %1 = arith.subi %arg1, %0 : i32
// CHECK-NEXT: return %1 : i32

func.func @shared_flags_survive(%x: i32, %y: i32, %z: i32) -> (i32, i32, i32) {
  %k0 = arith.constant 3 : i32
  %0 = arith.addi %x, %k0 overflow<nsw> : i32
  %k1 = arith.constant 4 : i32
  %1 = arith.addi %0, %k1 overflow<nsw> : i32
  %2 = arith.addi %y, %k0 overflow<nsw> : i32
  %3 = arith.addi %2, %k1 overflow<nuw> : i32
  %4 = arith.muli %z, %k0 overflow<nuw> : i32
  %5 = arith.muli %4, %k1 overflow<nuw> : i32
  return %1, %3, %5 : i32, i32, i32
}
// CHECK-LABEL: @shared_flags_survive(
// CHECK-NEXT: %c12_i32 = arith.constant 12 : i32
// CHECK-NEXT: %c7_i32 = arith.constant 7 : i32
// CHECK-NEXT: %0 = arith.addi %arg0, %c7_i32 overflow<nsw> : i32
// CHECK-NEXT: %1 = arith.addi %arg1, %c7_i32 : i32
// CHECK-NEXT: %2 = arith.muli %arg2, %c12_i32 overflow<nuw> : i32
// CHECK-NEXT: return %0, %1, %2 : i32, i32, i32

func.func @gather_factors(%x: i32) -> i32 {
  %k0 = arith.constant 3 : i32
  %0 = arith.muli %x, %k0 overflow<nsw> : i32
  %k1 = arith.constant 5 : i32
  %1 = arith.muli %0, %k1 : i32
  return %1 : i32
}
// CHECK-LABEL: @gather_factors(
// CHECK-NEXT: %c15_i32 = arith.constant 15 : i32
// CHECK-NEXT: %0 = arith.muli %arg0, %c15_i32 : i32
// CHECK-NEXT: return %0 : i32

func.func @gather_factors_kept(%x: i32, %y: i32) -> (i32, i32) {
  %0 = arith.muli %x, %y : i32
  %k0 = arith.constant 5 : i32
  %1 = arith.muli %0, %k0 : i32
  %k1 = arith.constant 3 : i32
  %2 = arith.addi %x, %k1 : i32
  %3 = arith.muli %2, %k0 : i32
  return %1, %3 : i32, i32
}
// CHECK-LABEL: @gather_factors_kept(
// CHECK-NEXT: %c3_i32 = arith.constant 3 : i32
// CHECK-NEXT: %c5_i32 = arith.constant 5 : i32
// CHECK-NEXT: %0 = arith.muli %arg0, %arg1 : i32
// CHECK-NEXT: %1 = arith.muli %0, %c5_i32 : i32
// CHECK-NEXT: %2 = arith.addi %arg0, %c3_i32 : i32
// CHECK-NEXT: %3 = arith.muli %2, %c5_i32 : i32
// CHECK-NEXT: return %1, %3 : i32, i32

func.func @add_negated(%x: i32, %y: i32, %z: i32) -> (i32, i32) {
  %k0 = arith.constant -1 : i32
  %0 = arith.muli %y, %k0 : i32
  %1 = arith.addi %x, %0 : i32
  %2 = arith.addi %0, %z : i32
  return %1, %2 : i32, i32
}
// CHECK-LABEL: @add_negated(
// CHECK-NEXT: %0 = arith.subi %arg0, %arg1 : i32
// CHECK-NEXT: %1 = arith.subi %arg2, %arg1 : i32
// CHECK-NEXT: return %0, %1 : i32, i32

func.func @add_negated_kept(%x: i32, %y: i32) -> i32 {
  %k0 = arith.constant -2 : i32
  %0 = arith.muli %y, %k0 : i32
  %1 = arith.addi %x, %0 : i32
  return %1 : i32
}
// CHECK-LABEL: @add_negated_kept(
// CHECK-NEXT: %c-2_i32 = arith.constant -2 : i32
// CHECK-NEXT: %0 = arith.muli %arg1, %c-2_i32 : i32
// CHECK-NEXT: %1 = arith.addi %arg0, %0 : i32
// CHECK-NEXT: return %1 : i32

func.func @subtract_minuend(%x: i32, %y: i32) -> i32 {
  %0 = arith.subi %x, %y : i32
  %1 = arith.subi %0, %x : i32
  return %1 : i32
}
// CHECK-LABEL: @subtract_minuend(
// CHECK-NEXT: %c0_i32 = arith.constant 0 : i32
// CHECK-NEXT: %0 = arith.subi %c0_i32, %arg1 : i32
// CHECK-NEXT: return %0 : i32

func.func @subtract_minuend_kept(%x: i32, %y: i32) -> i32 {
  %0 = arith.subi %x, %y : i32
  %1 = arith.subi %0, %y : i32
  return %1 : i32
}
// CHECK-LABEL: @subtract_minuend_kept(
// CHECK-NEXT: %0 = arith.subi %arg0, %arg1 : i32
// CHECK-NEXT: %1 = arith.subi %0, %arg1 : i32
// CHECK-NEXT: return %1 : i32

func.func @extended_sum(%x: i8) -> (i8, i1, i8, i1, i8, i1) {
  %k0 = arith.constant -56 : i8
  %k1 = arith.constant 100 : i8
  %0:2 = arith.addui_extended %k0, %k1 : i8, i1
  %k2 = arith.constant 3 : i8
  %k3 = arith.constant 4 : i8
  %1:2 = arith.addui_extended %k2, %k3 : i8, i1
  %k4 = arith.constant 0 : i8
  %2:2 = arith.addui_extended %x, %k4 : i8, i1
  return %0#0, %0#1, %1#0, %1#1, %2#0, %2#1 : i8, i1, i8, i1, i8, i1
}
// CHECK-LABEL: @extended_sum(
// CHECK-NEXT: %c44_i8 = arith.constant 44 : i8
// CHECK-NEXT: %true = arith.constant true
// CHECK-NEXT: %c7_i8 = arith.constant 7 : i8
// CHECK-NEXT: %false = arith.constant false
// CHECK-NEXT: return %c44_i8, %true, %c7_i8, %false, %arg0, %false : i8, i1, i8, i1, i8, i1

func.func @extended_sum_kept(%x: i8) -> (i8, i1) {
  %k0 = arith.constant 1 : i8
  %0:2 = arith.addui_extended %x, %k0 : i8, i1
  return %0#0, %0#1 : i8, i1
}
// CHECK-LABEL: @extended_sum_kept(
// CHECK-NEXT: %c1_i8 = arith.constant 1 : i8
// CHECK-NEXT: %sum, %overflow = arith.addui_extended %arg0, %c1_i8 : i8, i1
// CHECK-NEXT: return %sum, %overflow : i8, i1

func.func @extended_product() -> (i8, i8, i8, i8) {
  %k0 = arith.constant -100 : i8
  %k1 = arith.constant 7 : i8
  %0:2 = arith.mulsi_extended %k0, %k1 : i8
  %1:2 = arith.mului_extended %k0, %k1 : i8
  return %0#0, %0#1, %1#0, %1#1 : i8, i8, i8, i8
}
// CHECK-LABEL: @extended_product(
// CHECK-NEXT: %c68_i8 = arith.constant 68 : i8
// CHECK-NEXT: %c-3_i8 = arith.constant -3 : i8
// CHECK-NEXT: %c4_i8 = arith.constant 4 : i8
// CHECK-NEXT: return %c68_i8, %c-3_i8, %c68_i8, %c4_i8 : i8, i8, i8, i8

func.func @extended_product_kept(%x: i8) -> (i8, i8, i8, i8) {
  %k0 = arith.constant 2 : i8
  %0:2 = arith.mulsi_extended %x, %k0 : i8
  %1:2 = arith.mului_extended %x, %k0 : i8
  return %0#0, %0#1, %1#0, %1#1 : i8, i8, i8, i8
}
// CHECK-LABEL: @extended_product_kept(
// CHECK-NEXT: %c2_i8 = arith.constant 2 : i8
// CHECK-NEXT: %low, %high = arith.mulsi_extended %arg0, %c2_i8 : i8
// CHECK-NEXT: %low_0, %high_1 = arith.mului_extended %arg0, %c2_i8 : i8
// CHECK-NEXT: return %low, %high, %low_0, %high_1 : i8, i8, i8, i8

func.func @extended_by_zero(%x: i8) -> (i8, i8, i8, i8) {
  %k0 = arith.constant 0 : i8
  %0:2 = arith.mulsi_extended %x, %k0 : i8
  %1:2 = arith.mului_extended %x, %k0 : i8
  return %0#0, %0#1, %1#0, %1#1 : i8, i8, i8, i8
}
// CHECK-LABEL: @extended_by_zero(
// CHECK-NEXT: %c0_i8 = arith.constant 0 : i8
// CHECK-NEXT: return %c0_i8, %c0_i8, %c0_i8, %c0_i8 : i8, i8, i8, i8

func.func @extended_by_one(%x: i8, %y: i8) -> (i8, i8, i8, i8) {
  %k0 = arith.constant 1 : i8
  %0:2 = arith.mulsi_extended %x, %k0 : i8
  %1:2 = arith.mului_extended %y, %k0 : i8
  return %0#0, %0#1, %1#0, %1#1 : i8, i8, i8, i8
}
// CHECK-LABEL: @extended_by_one(
// CHECK-NEXT: %c0_i8 = arith.constant 0 : i8
// CHECK-NEXT: %0 = arith.cmpi slt, %arg0, %c0_i8 : i8
// CHECK-NEXT: %1 = arith.extsi %0 : i1 to i8
// CHECK-NEXT: return %arg0, %1, %arg1, %c0_i8 : i8, i8, i8, i8

func.func @extended_by_true_kept(%x: i1) -> (i1, i1) {
  %k0 = arith.constant true
  %0:2 = arith.mulsi_extended %x, %k0 : i1
  return %0#0, %0#1 : i1, i1
}
// CHECK-LABEL: @extended_by_true_kept(
// CHECK-NEXT: %true = arith.constant true
// CHECK-NEXT: %low, %high = arith.mulsi_extended %arg0, %true : i1
// CHECK-NEXT: return %low, %high : i1, i1

func.func @unused_high_part(%x: i8, %y: i8, %z: i8) -> (i8, i8, i8) {
  %0:2 = arith.addui_extended %x, %y : i8, i1
  %1:2 = arith.mulsi_extended %x, %y : i8
  %2:2 = arith.mului_extended %x, %z : i8
  return %0#0, %1#0, %2#0 : i8, i8, i8
}
// CHECK-LABEL: @unused_high_part(
// CHECK-NEXT: %0 = arith.addi %arg0, %arg1 : i8
// CHECK-NEXT: %1 = arith.muli %arg0, %arg1 : i8
// CHECK-NEXT: %2 = arith.muli %arg0, %arg2 : i8
// CHECK-NEXT: return %0, %1, %2 : i8, i8, i8

func.func @unused_high_part_kept(%x: i8, %y: i8) -> (i1, i8) {
  %0:2 = arith.addui_extended %x, %y : i8, i1
  %1:2 = arith.mulsi_extended %x, %y : i8
  return %0#1, %1#1 : i1, i8
}
// CHECK-LABEL: @unused_high_part_kept(
// CHECK-NEXT: %sum, %overflow = arith.addui_extended %arg0, %arg1 : i8, i1
// CHECK-NEXT: %low, %high = arith.mulsi_extended %arg0, %arg1 : i8
// CHECK-NEXT: return %overflow, %high : i1, i8
