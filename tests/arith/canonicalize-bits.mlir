// RUN: gomlir-opt %s --canonicalize | FileCheck %s

func.func @constants() -> (i8, i8, i8) {
  %k0 = arith.constant 12 : i8
  %k1 = arith.constant 10 : i8
  %0 = arith.andi %k0, %k1 : i8
  %1 = arith.ori %k0, %k1 : i8
  %2 = arith.xori %k0, %k1 : i8
  return %0, %1, %2 : i8, i8, i8
}
// CHECK-LABEL: @constants(
// CHECK-NEXT: %c8_i8 = arith.constant 8 : i8
// CHECK-NEXT: %c14_i8 = arith.constant 14 : i8
// CHECK-NEXT: %c6_i8 = arith.constant 6 : i8
// CHECK-NEXT: return %c8_i8, %c14_i8, %c6_i8 : i8, i8, i8

func.func @neutral(%x: i8) -> (i8, i8, i8, i8, i8, i8) {
  %k0 = arith.constant -1 : i8
  %0 = arith.andi %x, %k0 : i8
  %k1 = arith.constant 0 : i8
  %1 = arith.andi %x, %k1 : i8
  %2 = arith.ori %x, %k1 : i8
  %3 = arith.ori %x, %k0 : i8
  %4 = arith.xori %x, %k1 : i8
  %5 = arith.xori %x, %x : i8
  return %0, %1, %2, %3, %4, %5 : i8, i8, i8, i8, i8, i8
}
// CHECK-LABEL: @neutral(
// CHECK-NEXT: %c0_i8 = arith.constant 0 : i8
// CHECK-NEXT: %c-1_i8 = arith.constant -1 : i8
// CHECK-NEXT: return %arg0, %c0_i8, %arg0, %c-1_i8, %arg0, %c0_i8 : i8, i8, i8, i8, i8, i8

func.func @neutral_kept(%x: i8) -> (i8, i8, i8) {
  %k0 = arith.constant 127 : i8
  %0 = arith.andi %x, %k0 : i8
  %k1 = arith.constant 1 : i8
  %1 = arith.ori %x, %k1 : i8
  %k2 = arith.constant -1 : i8
  %2 = arith.xori %x, %k2 : i8
  return %0, %1, %2 : i8, i8, i8
}
// CHECK-LABEL: @neutral_kept(
// CHECK-NEXT: %c-1_i8 = arith.constant -1 : i8
// CHECK-NEXT: %c1_i8 = arith.constant 1 : i8
// CHECK-NEXT: %c127_i8 = arith.constant 127 : i8
// CHECK-NEXT: %0 = arith.andi %arg0, %c127_i8 : i8
// CHECK-NEXT: %1 = arith.ori %arg0, %c1_i8 : i8
// CHECK-NEXT: %2 = arith.xori %arg0, %c-1_i8 : i8
// CHECK-NEXT: return %0, %1, %2 : i8, i8, i8

func.func @complement(%x: i8) -> (i8, i8, i8, i8) {
  %k0 = arith.constant -1 : i8
  %0 = arith.xori %x, %k0 : i8
  %1 = arith.andi %x, %0 : i8
  %2 = arith.andi %0, %x : i8
  %3 = arith.ori %x, %0 : i8
  %4 = arith.ori %0, %x : i8
  return %1, %2, %3, %4 : i8, i8, i8, i8
}
// CHECK-LABEL: @complement(
// CHECK-NEXT: %c-1_i8 = arith.constant -1 : i8
// CHECK-NEXT: %c0_i8 = arith.constant 0 : i8
// CHECK-NEXT: return %c0_i8, %c0_i8, %c-1_i8, %c-1_i8 : i8, i8, i8, i8

func.func @complement_kept(%x: i8, %y: i8) -> (i8, i8) {
  %k0 = arith.constant 1 : i8
  %0 = arith.xori %x, %k0 : i8
  %1 = arith.andi %x, %0 : i8
  %k1 = arith.constant -1 : i8
  %2 = arith.xori %x, %k1 : i8
  %3 = arith.ori %y, %2 : i8
  return %1, %3 : i8, i8
}
// CHECK-LABEL: @complement_kept(
// CHECK-NEXT: %c-1_i8 = arith.constant -1 : i8
// CHECK-NEXT: %c1_i8 = arith.constant 1 : i8
// CHECK-NEXT: %0 = arith.xori %arg0, %c1_i8 : i8
// CHECK-NEXT: %1 = arith.andi %arg0, %0 : i8
// CHECK-NEXT: %2 = arith.xori %arg0, %c-1_i8 : i8
// CHECK-NEXT: %3 = arith.ori %arg1, %2 : i8
// CHECK-NEXT: return %1, %3 : i8, i8

func.func @and_of_and(%x: i8, %y: i8) -> (i8, i8) {
  %0 = arith.andi %x, %y : i8
  %1 = arith.andi %x, %0 : i8
  %2 = arith.andi %0, %y : i8
  return %1, %2 : i8, i8
}
// CHECK-LABEL: @and_of_and(
// CHECK-NEXT: %0 = arith.andi %arg0, %arg1 : i8
// CHECK-NEXT: return %0, %0 : i8, i8

func.func @and_of_and_kept(%x: i8, %y: i8, %z: i8) -> i8 {
  %0 = arith.andi %x, %y : i8
  %1 = arith.andi %z, %0 : i8
  return %1 : i8
}
// CHECK-LABEL: @and_of_and_kept(
// CHECK-NEXT: %0 = arith.andi %arg0, %arg1 : i8
// CHECK-NEXT: %1 = arith.andi %arg2, %0 : i8
// CHECK-NEXT: return %1 : i8

func.func @cancel_xor(%x: i8, %y: i8) -> (i8, i8, i8) {
  %0 = arith.xori %x, %y : i8
  %1 = arith.xori %0, %y : i8
  %2 = arith.xori %0, %x : i8
  %3 = arith.xori %y, %0 : i8
  return %1, %2, %3 : i8, i8, i8
}
// CHECK-LABEL: @cancel_xor(
// CHECK-NEXT: return %arg0, %arg1, %arg0 : i8, i8, i8

func.func @cancel_xor_kept(%x: i8, %y: i8, %z: i8) -> i8 {
  %0 = arith.xori %x, %y : i8
  %1 = arith.xori %0, %z : i8
  return %1 : i8
}
// CHECK-LABEL: @cancel_xor_kept(
// CHECK-NEXT: %0 = arith.xori %arg0, %arg1 : i8
// CHECK-NEXT: %1 = arith.xori %0, %arg2 : i8
// CHECK-NEXT: return %1 : i8

func.func @shift() -> (i8, i8, i8) {
  %k0 = arith.constant 3 : i8
  %k1 = arith.constant 6 : i8
  %0 = arith.shli %k0, %k1 : i8
  %k2 = arith.constant -16 : i8
  %k3 = arith.constant 2 : i8
  %1 = arith.shrsi %k2, %k3 : i8
  %2 = arith.shrui %k2, %k3 : i8
  return %0, %1, %2 : i8, i8, i8
}
// CHECK-LABEL: @shift(
// CHECK-NEXT: %c-64_i8 = arith.constant -64 : i8
// CHECK-NEXT: %c-4_i8 = arith.constant -4 : i8
// CHECK-NEXT: %c60_i8 = arith.constant 60 : i8
// CHECK-NEXT: return %c-64_i8, %c-4_i8, %c60_i8 : i8, i8, i8

func.func @shift_kept() -> (i8, i8, i8) {
  %k0 = arith.constant 3 : i8
  %k1 = arith.constant 8 : i8
  %0 = arith.shli %k0, %k1 : i8
  %k2 = arith.constant -16 : i8
  %1 = arith.shrsi %k2, %k1 : i8
  %k3 = arith.constant -1 : i8
  %2 = arith.shrui %k2, %k3 : i8
  return %0, %1, %2 : i8, i8, i8
}
// CHECK-LABEL: @shift_kept(
// CHECK-NEXT: %c-1_i8 = arith.constant -1 : i8
// CHECK-NEXT: %c-16_i8 = arith.constant -16 : i8
// CHECK-NEXT: %c3_i8 = arith.constant 3 : i8
// CHECK-NEXT: %c8_i8 = arith.constant 8 : i8
// CHECK-NEXT: %0 = arith.shli %c3_i8, %c8_i8 : i8
// CHECK-NEXT: %1 = arith.shrsi %c-16_i8, %c8_i8 : i8
// CHECK-NEXT: %2 = arith.shrui %c-16_i8, %c-1_i8 : i8
// CHECK-NEXT: return %0, %1, %2 : i8, i8, i8

func.func @shift_by_zero(%x: i8) -> (i8, i8, i8) {
  %k0 = arith.constant 0 : i8
  %0 = arith.shli %x, %k0 : i8
  %1 = arith.shrsi %x, %k0 : i8
  %2 = arith.shrui %x, %k0 : i8
  return %0, %1, %2 : i8, i8, i8
}
// CHECK-LABEL: @shift_by_zero(
// CHECK-NEXT: return %arg0, %arg0, %arg0 : i8, i8, i8

func.func @shift_by_zero_kept(%x: i8) -> (i8, i8) {
  %k0 = arith.constant 1 : i8
  %0 = arith.shli %x, %k0 : i8
  %k1 = arith.constant 0 : i8
  %1 = arith.shrui %k1, %x : i8
  return %0, %1 : i8, i8
}
// CHECK-LABEL: @shift_by_zero_kept(
// CHECK-NEXT: %c0_i8 = arith.constant 0 : i8
// CHECK-NEXT: %c1_i8 = arith.constant 1 : i8
// CHECK-NEXT: %0 = arith.shli %arg0, %c1_i8 : i8
// CHECK-NEXT: %1 = arith.shrui %c0_i8, %arg0 : i8
// CHECK-NEXT: return %0, %1 : i8, i8

func.func @not_of_comparison(%x: i32, %y: i32) -> (i1, i1, i1) {
  %0 = arith.cmpi slt, %x, %y : i32
  %k0 = arith.constant true
  %1 = arith.xori %0, %k0 : i1
  %2 = arith.cmpi eq, %x, %y : i32
  %3 = arith.xori %2, %k0 : i1
  %4 = arith.cmpi ule, %x, %y : i32
  %5 = arith.xori %4, %k0 : i1
  return %1, %3, %5 : i1, i1, i1
}
// CHECK-LABEL: @not_of_comparison(
// CHECK-NEXT: %0 = arith.cmpi sge, %arg0, %arg1 : i32
// CHECK-NEXT: %1 = arith.cmpi ne, %arg0, %arg1 : i32
// CHECK-NEXT: %2 = arith.cmpi ugt, %arg0, %arg1 : i32
// CHECK-NEXT: return %0, %1, %2 : i1, i1, i1

func.func @not_of_comparison_kept(%c: i1, %x: i32, %y: i32) -> i1 {
  %0 = arith.cmpi slt, %x, %y : i32
  %1 = arith.xori %0, %c : i1
  return %1 : i1
}
// CHECK-LABEL: @not_of_comparison_kept(
// CHECK-NEXT: %0 = arith.cmpi slt, %arg1, %arg2 : i32
// CHECK-NEXT: %1 = arith.xori %0, %arg0 : i1
// CHECK-NEXT: return %1 : i1

func.func @extend_last(%x: i8, %y: i8) -> (i32, i32, i32) {
  %0 = arith.extui %x : i8 to i32
  %1 = arith.extui %y : i8 to i32
  %2 = arith.andi %0, %1 : i32
  %3 = arith.extsi %x : i8 to i32
  %4 = arith.extsi %y : i8 to i32
  %5 = arith.ori %3, %4 : i32
  %6 = arith.xori %0, %1 : i32
  return %2, %5, %6 : i32, i32, i32
}
// CHECK-LABEL: @extend_last(
// CHECK-NEXT: %0 = arith.andi %arg0, %arg1 : i8
// CHECK-NEXT: %1 = arith.extui %0 : i8 to i32
// CHECK-NEXT: %2 = arith.ori %arg0, %arg1 : i8
// CHECK-NEXT: %3 = arith.extsi %2 : i8 to i32
// CHECK-NEXT: %4 = arith.xori %arg0, %arg1 : i8
// CHECK-NEXT: %5 = arith.extui %4 : i8 to i32
// CHECK-NEXT: return %1, %3, %5 : i32, i32, i32

func.func @extend_last_kept(%w_i16: i16, %x: i8, %y: i8) -> (i32, i32) {
  %0 = arith.extui %x : i8 to i32
  %1 = arith.extsi %y : i8 to i32
  %2 = arith.andi %0, %1 : i32
  %3 = arith.extui %w_i16 : i16 to i32
  %4 = arith.ori %0, %3 : i32
  return %2, %4 : i32, i32
}
// CHECK-LABEL: @extend_last_kept(
// CHECK-NEXT: %0 = arith.extui %arg1 : i8 to i32
// CHECK-NEXT: %1 = arith.extsi %arg2 : i8 to i32
// CHECK-NEXT: %2 = arith.andi %0, %1 : i32
// CHECK-NEXT: %3 = arith.extui %arg0 : i16 to i32
// CHECK-NEXT: %4 = arith.ori %0, %3 : i32
// CHECK-NEXT: return %2, %4 : i32, i32
