// RUN: gomlir-opt %s --canonicalize | FileCheck %s

func.func @wrap_around() -> (i8, i8, i8) {
  %k0 = arith.constant 100 : i8
  %0 = arith.addi %k0, %k0 : i8
  %k1 = arith.constant -100 : i8
  %1 = arith.subi %k1, %k0 : i8
  %k2 = arith.constant 20 : i8
  %2 = arith.muli %k2, %k2 : i8
  return %0, %1, %2 : i8, i8, i8
}
// CHECK-LABEL: @wrap_around(
// CHECK-NEXT: %c-56_i8 = arith.constant -56 : i8
// CHECK-NEXT: %c56_i8 = arith.constant 56 : i8
// CHECK-NEXT: %c-112_i8 = arith.constant -112 : i8
// CHECK-NEXT: return %c-56_i8, %c56_i8, %c-112_i8 : i8, i8, i8

func.func @wide() -> (i128, i128) {
  %k0 = arith.constant 18446744073709551615 : i128
  %k1 = arith.constant 1 : i128
  %0 = arith.addi %k0, %k1 : i128
  %k2 = arith.constant 18446744073709551616 : i128
  %k3 = arith.constant -3 : i128
  %1 = arith.muli %k2, %k3 : i128
  return %0, %1 : i128, i128
}
// CHECK-LABEL: @wide(
// CHECK-NEXT: %c18446744073709551616_i128 = arith.constant 18446744073709551616 : i128
// CHECK-NEXT: %c-55340232221128654848_i128 = arith.constant -55340232221128654848 : i128
// CHECK-NEXT: return %c18446744073709551616_i128, %c-55340232221128654848_i128 : i128, i128

func.func @lanes(%x: vector<2xi32>) -> (vector<2xi32>, vector<2xi32>, vector<2xi32>) {
  %k0 = arith.constant dense<[1, 2]> : vector<2xi32>
  %k1 = arith.constant dense<[10, 20]> : vector<2xi32>
  %0 = arith.addi %k0, %k1 : vector<2xi32>
  %k2 = arith.constant dense<[3, 4]> : vector<2xi32>
  %k3 = arith.constant dense<2> : vector<2xi32>
  %1 = arith.muli %k2, %k3 : vector<2xi32>
  %k4 = arith.constant dense<0> : vector<2xi32>
  %2 = arith.addi %x, %k4 : vector<2xi32>
  return %0, %1, %2 : vector<2xi32>, vector<2xi32>, vector<2xi32>
}
// CHECK-LABEL: @lanes(
// CHECK-NEXT: %cst = arith.constant dense<[11, 22]> : vector<2xi32>
// CHECK-NEXT: %cst_0 = arith.constant dense<[6, 8]> : vector<2xi32>
// CHECK-NEXT: return %cst, %cst_0, %arg0 : vector<2xi32>, vector<2xi32>, vector<2xi32>

func.func @lanes_kept(%x: vector<2xi32>) -> (vector<2xi32>, vector<2xi32>) {
  %k0 = arith.constant dense<[0, 1]> : vector<2xi32>
  %0 = arith.addi %x, %k0 : vector<2xi32>
  %k1 = arith.constant dense<[4, 6]> : vector<2xi32>
  %k2 = arith.constant dense<[2, 0]> : vector<2xi32>
  %1 = arith.divui %k1, %k2 : vector<2xi32>
  return %0, %1 : vector<2xi32>, vector<2xi32>
}
// CHECK-LABEL: @lanes_kept(
// CHECK-NEXT: %cst = arith.constant dense<[2, 0]> : vector<2xi32>
// CHECK-NEXT: %cst_0 = arith.constant dense<[4, 6]> : vector<2xi32>
// CHECK-NEXT: %cst_1 = arith.constant dense<[0, 1]> : vector<2xi32>
// CHECK-NEXT: %0 = arith.addi %arg0, %cst_1 : vector<2xi32>
// CHECK-NEXT: %1 = arith.divui %cst_0, %cst : vector<2xi32>
// CHECK-NEXT: return %0, %1 : vector<2xi32>, vector<2xi32>

func.func @poison() -> i32 {
  %k0 = ub.poison : i32
  %k1 = arith.constant 3 : i32
  %0 = arith.addi %k0, %k1 : i32
  return %0 : i32
}
// CHECK-LABEL: @poison(
// CHECK-NEXT: %0 = ub.poison : i32
// CHECK-NEXT: return %0 : i32

func.func @neutral(%x: i32) -> (i32, i32, i32, i32, i32, i32) {
  %k0 = arith.constant 0 : i32
  %0 = arith.addi %x, %k0 : i32
  %1 = arith.addi %k0, %x : i32
  %2 = arith.subi %x, %k0 : i32
  %k1 = arith.constant 1 : i32
  %3 = arith.muli %x, %k1 : i32
  %4 = arith.muli %x, %k0 : i32
  %5 = arith.subi %x, %x : i32
  return %0, %1, %2, %3, %4, %5 : i32, i32, i32, i32, i32, i32
}
// CHECK-LABEL: @neutral(
// CHECK-NEXT: %c0_i32 = arith.constant 0 : i32
// CHECK-NEXT: return %arg0, %arg0, %arg0, %arg0, %c0_i32, %c0_i32 : i32, i32, i32, i32, i32, i32

func.func @neutral_kept(%x: i32, %y: i32) -> (i32, i32, i32, i32) {
  %k0 = arith.constant 0 : i32
  %0 = arith.subi %k0, %x : i32
  %k1 = arith.constant 1 : i32
  %1 = arith.addi %x, %k1 : i32
  %k2 = arith.constant 2 : i32
  %2 = arith.muli %x, %k2 : i32
  %3 = arith.subi %x, %y : i32
  return %0, %1, %2, %3 : i32, i32, i32, i32
}
// CHECK-LABEL: @neutral_kept(
// CHECK-NEXT: %c2_i32 = arith.constant 2 : i32
// CHECK-NEXT: %c1_i32 = arith.constant 1 : i32
// CHECK-NEXT: %c0_i32 = arith.constant 0 : i32
// CHECK-NEXT: %0 = arith.subi %c0_i32, %arg0 : i32
// CHECK-NEXT: %1 = arith.addi %arg0, %c1_i32 : i32
// CHECK-NEXT: %2 = arith.muli %arg0, %c2_i32 : i32
// CHECK-NEXT: %3 = arith.subi %arg0, %arg1 : i32
// CHECK-NEXT: return %0, %1, %2, %3 : i32, i32, i32, i32

func.func @cancel_difference(%x: i32, %y: i32) -> (i32, i32) {
  %0 = arith.subi %x, %y : i32
  %1 = arith.addi %0, %y : i32
  %2 = arith.addi %y, %0 : i32
  return %1, %2 : i32, i32
}
// CHECK-LABEL: @cancel_difference(
// CHECK-NEXT: return %arg0, %arg0 : i32, i32

func.func @cancel_difference_kept(%x: i32, %y: i32) -> i32 {
  %0 = arith.subi %x, %y : i32
  %1 = arith.addi %0, %x : i32
  return %1 : i32
}
// CHECK-LABEL: @cancel_difference_kept(
// CHECK-NEXT: %0 = arith.subi %arg0, %arg1 : i32
// CHECK-NEXT: %1 = arith.addi %0, %arg0 : i32
// CHECK-NEXT: return %1 : i32

func.func @cancel_sum(%x: i32, %y: i32) -> (i32, i32) {
  %0 = arith.addi %x, %y : i32
  %1 = arith.subi %0, %y : i32
  %2 = arith.subi %0, %x : i32
  return %1, %2 : i32, i32
}
// CHECK-LABEL: @cancel_sum(
// CHECK-NEXT: return %arg0, %arg1 : i32, i32

func.func @cancel_sum_kept(%x: i32, %y: i32, %z: i32) -> i32 {
  %0 = arith.addi %x, %y : i32
  %1 = arith.subi %0, %z : i32
  return %1 : i32
}
// CHECK-LABEL: @cancel_sum_kept(
// CHECK-NEXT: %0 = arith.addi %arg0, %arg1 : i32
// CHECK-NEXT: %1 = arith.subi %0, %arg2 : i32
// CHECK-NEXT: return %1 : i32

func.func @divide() -> (i8, i8, i8, i8) {
  %k0 = arith.constant -7 : i8
  %k1 = arith.constant 2 : i8
  %0 = arith.divui %k0, %k1 : i8
  %1 = arith.divsi %k0, %k1 : i8
  %k2 = arith.constant 4 : i8
  %2 = arith.remui %k0, %k2 : i8
  %3 = arith.remsi %k0, %k2 : i8
  return %0, %1, %2, %3 : i8, i8, i8, i8
}
// CHECK-LABEL: @divide(
// CHECK-NEXT: %c124_i8 = arith.constant 124 : i8
// CHECK-NEXT: %c-3_i8 = arith.constant -3 : i8
// CHECK-NEXT: %c1_i8 = arith.constant 1 : i8
// CHECK-NEXT: return %c124_i8, %c-3_i8, %c1_i8, %c-3_i8 : i8, i8, i8, i8

func.func @divide_kept() -> (i8, i8, i8, i8, i8) {
  %k0 = arith.constant 7 : i8
  %k1 = arith.constant 0 : i8
  %0 = arith.divui %k0, %k1 : i8
  %1 = arith.divsi %k0, %k1 : i8
  %2 = arith.remui %k0, %k1 : i8
  %3 = arith.remsi %k0, %k1 : i8
  %k2 = arith.constant -128 : i8
  %k3 = arith.constant -1 : i8
  %4 = arith.divsi %k2, %k3 : i8
  return %0, %1, %2, %3, %4 : i8, i8, i8, i8, i8
}
// CHECK-LABEL: @divide_kept(
// CHECK-NEXT: %c-1_i8 = arith.constant -1 : i8
// CHECK-NEXT: %c-128_i8 = arith.constant -128 : i8
// CHECK-NEXT: %c7_i8 = arith.constant 7 : i8
// CHECK-NEXT: %c0_i8 = arith.constant 0 : i8
// CHECK-NEXT: %0 = arith.divui %c7_i8, %c0_i8 : i8
// CHECK-NEXT: %1 = arith.divsi %c7_i8, %c0_i8 : i8
// CHECK-NEXT: %2 = arith.remui %c7_i8, %c0_i8 : i8
// CHECK-NEXT: %3 = arith.remsi %c7_i8, %c0_i8 : i8
// CHECK-NEXT: %4 = arith.divsi %c-128_i8, %c-1_i8 : i8
// CHECK-NEXT: return %0, %1, %2, %3, %4 : i8, i8, i8, i8, i8

func.func @divide_rounding() -> (i8, i8, i8, i8, i8) {
  %k0 = arith.constant -7 : i8
  %k1 = arith.constant 2 : i8
  %0 = arith.ceildivui %k0, %k1 : i8
  %k2 = arith.constant 7 : i8
  %1 = arith.ceildivsi %k2, %k1 : i8
  %k3 = arith.constant -5 : i8
  %2 = arith.ceildivsi %k3, %k1 : i8
  %3 = arith.floordivsi %k0, %k1 : i8
  %k4 = arith.constant 11 : i8
  %4 = arith.floordivsi %k4, %k1 : i8
  return %0, %1, %2, %3, %4 : i8, i8, i8, i8, i8
}
// CHECK-LABEL: @divide_rounding(
// CHECK-NEXT: %c125_i8 = arith.constant 125 : i8
// CHECK-NEXT: %c4_i8 = arith.constant 4 : i8
// CHECK-NEXT: %c-2_i8 = arith.constant -2 : i8
// CHECK-NEXT: %c-4_i8 = arith.constant -4 : i8
// CHECK-NEXT: %c5_i8 = arith.constant 5 : i8
// CHECK-NEXT: return %c125_i8, %c4_i8, %c-2_i8, %c-4_i8, %c5_i8 : i8, i8, i8, i8, i8

func.func @divide_rounding_kept() -> (i8, i8, i8, i8, i8) {
  %k0 = arith.constant 7 : i8
  %k1 = arith.constant 0 : i8
  %0 = arith.ceildivui %k0, %k1 : i8
  %1 = arith.ceildivsi %k0, %k1 : i8
  %2 = arith.floordivsi %k0, %k1 : i8
  %k2 = arith.constant -128 : i8
  %k3 = arith.constant -1 : i8
  %3 = arith.floordivsi %k2, %k3 : i8
  %k4 = arith.constant 2 : i8
  %4 = arith.ceildivsi %k2, %k4 : i8
  return %0, %1, %2, %3, %4 : i8, i8, i8, i8, i8
}
// CHECK-LABEL: @divide_rounding_kept(
// CHECK-NEXT: %c2_i8 = arith.constant 2 : i8
// CHECK-NEXT: %c-1_i8 = arith.constant -1 : i8
// CHECK-NEXT: %c-128_i8 = arith.constant -128 : i8
// CHECK-NEXT: %c7_i8 = arith.constant 7 : i8
// CHECK-NEXT: %c0_i8 = arith.constant 0 : i8
// CHECK-NEXT: %0 = arith.ceildivui %c7_i8, %c0_i8 : i8
// CHECK-NEXT: %1 = arith.ceildivsi %c7_i8, %c0_i8 : i8
// CHECK-NEXT: %2 = arith.floordivsi %c7_i8, %c0_i8 : i8
// CHECK-NEXT: %3 = arith.floordivsi %c-128_i8, %c-1_i8 : i8
// CHECK-NEXT: %4 = arith.ceildivsi %c-128_i8, %c2_i8 : i8
// CHECK-NEXT: return %0, %1, %2, %3, %4 : i8, i8, i8, i8, i8

func.func @divide_by_one(%x: i32) -> (i32, i32, i32, i32, i32, i32, i32) {
  %k0 = arith.constant 1 : i32
  %0 = arith.divui %x, %k0 : i32
  %1 = arith.divsi %x, %k0 : i32
  %2 = arith.ceildivui %x, %k0 : i32
  %3 = arith.ceildivsi %x, %k0 : i32
  %4 = arith.floordivsi %x, %k0 : i32
  %5 = arith.remui %x, %k0 : i32
  %6 = arith.remsi %x, %k0 : i32
  return %0, %1, %2, %3, %4, %5, %6 : i32, i32, i32, i32, i32, i32, i32
}
// CHECK-LABEL: @divide_by_one(
// CHECK-NEXT: %c0_i32 = arith.constant 0 : i32
// CHECK-NEXT: return %arg0, %arg0, %arg0, %arg0, %arg0, %c0_i32, %c0_i32 : i32, i32, i32, i32, i32, i32, i32

func.func @divide_by_one_kept(%x: i32) -> (i32, i32, i32) {
  %k0 = arith.constant 1 : i32
  %0 = arith.divsi %k0, %x : i32
  %1 = arith.remui %k0, %x : i32
  %k1 = arith.constant 2 : i32
  %2 = arith.remsi %x, %k1 : i32
  return %0, %1, %2 : i32, i32, i32
}
// CHECK-LABEL: @divide_by_one_kept(
// CHECK-NEXT: %c2_i32 = arith.constant 2 : i32
// CHECK-NEXT: %c1_i32 = arith.constant 1 : i32
// CHECK-NEXT: %0 = arith.divsi %c1_i32, %arg0 : i32
// CHECK-NEXT: %1 = arith.remui %c1_i32, %arg0 : i32
// CHECK-NEXT: %2 = arith.remsi %arg0, %c2_i32 : i32
// CHECK-NEXT: return %0, %1, %2 : i32, i32, i32

func.func @cancel_product(%x: i32, %y: i32) -> (i32, i32) {
  %0 = arith.muli %x, %y overflow<nuw> : i32
  %1 = arith.divui %0, %y : i32
  %2 = arith.muli %x, %y overflow<nsw> : i32
  %3 = arith.divsi %2, %x : i32
  return %1, %3 : i32, i32
}
// CHECK-LABEL: @cancel_product(
// CHECK-NEXT: return %arg0, %arg1 : i32, i32

func.func @cancel_product_kept(%x: i32, %y: i32, %z: i32) -> (i32, i32, i32) {
  %0 = arith.muli %x, %y overflow<nsw> : i32
  %1 = arith.divui %0, %y : i32
  %2 = arith.muli %x, %y overflow<nuw> : i32
  %3 = arith.divsi %2, %y : i32
  %4 = arith.divsi %0, %z : i32
  return %1, %3, %4 : i32, i32, i32
}
// CHECK-LABEL: @cancel_product_kept(
// CHECK-NEXT: %0 = arith.muli %arg0, %arg1 overflow<nsw> : i32
// CHECK-NEXT: %1 = arith.divui %0, %arg1 : i32
// CHECK-NEXT: %2 = arith.muli %arg0, %arg1 overflow<nuw> : i32
// CHECK-NEXT: %3 = arith.divsi %2, %arg1 : i32
// CHECK-NEXT: %4 = arith.divsi %0, %arg2 : i32
// CHECK-NEXT: return %1, %3, %4 : i32, i32, i32

func.func @signed_extremes(%x: i8) -> (i8, i8, i8, i8, i8, i8) {
  %k0 = arith.constant -3 : i8
  %k1 = arith.constant 5 : i8
  %0 = arith.maxsi %k0, %k1 : i8
  %1 = arith.minsi %k0, %k1 : i8
  %k2 = arith.constant 127 : i8
  %2 = arith.maxsi %x, %k2 : i8
  %k3 = arith.constant -128 : i8
  %3 = arith.maxsi %x, %k3 : i8
  %4 = arith.minsi %x, %k2 : i8
  %5 = arith.minsi %x, %k3 : i8
  return %0, %1, %2, %3, %4, %5 : i8, i8, i8, i8, i8, i8
}
// CHECK-LABEL: @signed_extremes(
// CHECK-NEXT: %c-128_i8 = arith.constant -128 : i8
// CHECK-NEXT: %c127_i8 = arith.constant 127 : i8
// CHECK-NEXT: %c5_i8 = arith.constant 5 : i8
// CHECK-NEXT: %c-3_i8 = arith.constant -3 : i8
// CHECK-NEXT: return %c5_i8, %c-3_i8, %c127_i8, %arg0, %arg0, %c-128_i8 : i8, i8, i8, i8, i8, i8

func.func @signed_extremes_kept(%x: i8) -> (i8, i8, i8) {
  %k0 = arith.constant 126 : i8
  %0 = arith.maxsi %x, %k0 : i8
  %k1 = arith.constant -127 : i8
  %1 = arith.minsi %x, %k1 : i8
  %k2 = arith.constant 0 : i8
  %2 = arith.maxsi %x, %k2 : i8
  return %0, %1, %2 : i8, i8, i8
}
// CHECK-LABEL: @signed_extremes_kept(
// CHECK-NEXT: %c0_i8 = arith.constant 0 : i8
// CHECK-NEXT: %c-127_i8 = arith.constant -127 : i8
// CHECK-NEXT: %c126_i8 = arith.constant 126 : i8
// CHECK-NEXT: %0 = arith.maxsi %arg0, %c126_i8 : i8
// CHECK-NEXT: %1 = arith.minsi %arg0, %c-127_i8 : i8
// CHECK-NEXT: %2 = arith.maxsi %arg0, %c0_i8 : i8
// CHECK-NEXT: return %0, %1, %2 : i8, i8, i8

func.func @unsigned_extremes(%x: i8) -> (i8, i8, i8, i8, i8, i8) {
  %k0 = arith.constant -3 : i8
  %k1 = arith.constant 5 : i8
  %0 = arith.maxui %k0, %k1 : i8
  %1 = arith.minui %k0, %k1 : i8
  %k2 = arith.constant -1 : i8
  %2 = arith.maxui %x, %k2 : i8
  %k3 = arith.constant 0 : i8
  %3 = arith.maxui %x, %k3 : i8
  %4 = arith.minui %x, %k2 : i8
  %5 = arith.minui %x, %k3 : i8
  return %0, %1, %2, %3, %4, %5 : i8, i8, i8, i8, i8, i8
}
// CHECK-LABEL: @unsigned_extremes(
// CHECK-NEXT: %c0_i8 = arith.constant 0 : i8
// CHECK-NEXT: %c-1_i8 = arith.constant -1 : i8
// CHECK-NEXT: %c-3_i8 = arith.constant -3 : i8
// CHECK-NEXT: %c5_i8 = arith.constant 5 : i8
// CHECK-NEXT: return %c-3_i8, %c5_i8, %c-1_i8, %arg0, %arg0, %c0_i8 : i8, i8, i8, i8, i8, i8

func.func @unsigned_extremes_kept(%x: i8) -> (i8, i8) {
  %k0 = arith.constant 127 : i8
  %0 = arith.maxui %x, %k0 : i8
  %k1 = arith.constant -128 : i8
  %1 = arith.minui %x, %k1 : i8
  return %0, %1 : i8, i8
}
// CHECK-LABEL: @unsigned_extremes_kept(
// CHECK-NEXT: %c-128_i8 = arith.constant -128 : i8
// CHECK-NEXT: %c127_i8 = arith.constant 127 : i8
// CHECK-NEXT: %0 = arith.maxui %arg0, %c127_i8 : i8
// CHECK-NEXT: %1 = arith.minui %arg0, %c-128_i8 : i8
// CHECK-NEXT: return %0, %1 : i8, i8

func.func @extreme_of_one_value(%x: i8) -> (i8, i8, i8, i8) {
  %0 = arith.maxsi %x, %x : i8
  %1 = arith.minsi %x, %x : i8
  %2 = arith.maxui %x, %x : i8
  %3 = arith.minui %x, %x : i8
  return %0, %1, %2, %3 : i8, i8, i8, i8
}
// CHECK-LABEL: @extreme_of_one_value(
// CHECK-NEXT: return %arg0, %arg0, %arg0, %arg0 : i8, i8, i8, i8
