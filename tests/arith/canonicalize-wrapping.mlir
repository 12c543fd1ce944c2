// RUN: gomlir-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @casts_that_lose_bits(
// CHECK-NEXT: arith.index_cast %arg0 : index to i32
// CHECK-NEXT: arith.index_cast %0 : i32 to index
// CHECK-NEXT: arith.index_castui %arg1 : vector<2xi65> to vector<2xindex>
// CHECK-NEXT: arith.index_castui %2 : vector<2xindex> to vector<2xi65>
// CHECK-NEXT: return %1, %3
func.func @casts_that_lose_bits(%n: index, %v: vector<2xi65>) -> (index, vector<2xi65>) {
  %0 = arith.index_cast %n : index to i32
  %1 = arith.index_cast %0 : i32 to index
  %2 = arith.index_castui %v : vector<2xi65> to vector<2xindex>
  %3 = arith.index_castui %2 : vector<2xindex> to vector<2xi65>
  return %1, %3 : index, vector<2xi65>
}

// CHECK-LABEL: @casts_that_keep_bits(
// CHECK-NEXT: return %arg0, %arg1
func.func @casts_that_keep_bits(%n: index, %x: i8) -> (index, i8) {
  %0 = arith.index_cast %n : index to i64
  %1 = arith.index_cast %0 : i64 to index
  %2 = arith.index_castui %x : i8 to index
  %3 = arith.index_castui %2 : index to i8
  return %1, %3 : index, i8
}

// For x = -90 neither sum wraps, but x + -126 would.
// CHECK-LABEL: @signed_sums(
// CHECK: arith.addi %arg0, %c-126_i8 overflow<nuw> : i8
// CHECK: arith.addi %arg0, %c127_i8 overflow<nsw, nuw> : i8
// CHECK: arith.subi %arg0, %c-128_i8 : i8
func.func @signed_sums(%x: i8) -> (i8, i8, i8) {
  %c63 = arith.constant 63 : i8
  %c64 = arith.constant 64 : i8
  %c66 = arith.constant 66 : i8
  %0 = arith.addi %x, %c64 overflow<nsw, nuw> : i8
  %1 = arith.addi %0, %c66 overflow<nsw, nuw> : i8
  %2 = arith.addi %0, %c63 overflow<nsw, nuw> : i8
  %3 = arith.subi %x, %c64 overflow<nsw> : i8
  %4 = arith.subi %3, %c64 overflow<nsw> : i8
  return %1, %2, %4 : i8, i8, i8
}

// CHECK-LABEL: @unsigned_sums(
// CHECK: arith.addi %arg0, %c-2_i8 overflow<nsw> : i8
// CHECK: arith.addi %arg0, %c2_i8 overflow<nsw, nuw> : i8
// CHECK: arith.subi %c4_i8, %arg0 : i8
func.func @unsigned_sums(%x: i8) -> (i8, i8, i8) {
  %c3 = arith.constant 3 : i8
  %c5 = arith.constant 5 : i8
  %c255 = arith.constant 255 : i8
  %0 = arith.subi %x, %c5 overflow<nsw, nuw> : i8
  %1 = arith.addi %0, %c3 overflow<nsw, nuw> : i8
  %2 = arith.addi %x, %c5 overflow<nsw, nuw> : i8
  %3 = arith.subi %2, %c3 overflow<nsw, nuw> : i8
  %4 = arith.subi %c255, %x overflow<nuw> : i8
  %5 = arith.addi %4, %c5 overflow<nuw> : i8
  return %1, %3, %5 : i8, i8, i8
}

// CHECK-LABEL: @products(
// CHECK: arith.muli %arg0, %c-128_i8 overflow<nuw> : i8
// CHECK: arith.muli %arg0, %c96_i8 overflow<nsw> : i8
func.func @products(%x: i8) -> (i8, i8) {
  %c3 = arith.constant 3 : i8
  %c4 = arith.constant 4 : i8
  %c32 = arith.constant 32 : i8
  %0 = arith.muli %x, %c32 overflow<nsw, nuw> : i8
  %1 = arith.muli %0, %c4 overflow<nsw, nuw> : i8
  %2 = arith.muli %0, %c3 overflow<nsw> : i8
  return %1, %2 : i8, i8
}

// CHECK-LABEL: @truncations(
// CHECK: arith.trunci %arg0 : i32 to i8
// CHECK: arith.trunci %arg0 overflow<nsw> : i32 to i8
// CHECK: %[[HIGH:.*]] = arith.shrui
// CHECK: arith.trunci %[[HIGH]] : i32 to i8
func.func @truncations(%x: i32) -> (i8, i8, i8) {
  %0 = arith.trunci %x : i32 to i16
  %1 = arith.trunci %0 overflow<nsw, nuw> : i16 to i8
  %2 = arith.trunci %x overflow<nsw> : i32 to i16
  %3 = arith.trunci %2 overflow<nsw, nuw> : i16 to i8
  %c24 = arith.constant 24 : i32
  %4 = arith.shrsi %x, %c24 : i32
  %5 = arith.trunci %4 overflow<nsw> : i32 to i8
  return %1, %3, %5 : i8, i8, i8
}

// CHECK-LABEL: @two_roundings(
// CHECK-NEXT: %0 = arith.uitofp %arg0 : vector<2xi54> to vector<2xf64>
// CHECK-NEXT: arith.truncf %0
// CHECK-NEXT: %2 = arith.sitofp %arg1 : i32 to f32
// CHECK-NEXT: arith.truncf %2
// CHECK-NEXT: %4 = arith.extf %arg2 : f8E8M0FNU to f16
// CHECK-NEXT: arith.truncf %4
func.func @two_roundings(%v: vector<2xi54>, %x: i32, %scale: f8E8M0FNU) -> (vector<2xf32>, bf16, f8E8M0FNU) {
  %0 = arith.uitofp %v : vector<2xi54> to vector<2xf64>
  %1 = arith.truncf %0 : vector<2xf64> to vector<2xf32>
  %2 = arith.sitofp %x : i32 to f32
  %3 = arith.truncf %2 : f32 to bf16
  %4 = arith.extf %scale : f8E8M0FNU to f16
  %5 = arith.truncf %4 : f16 to f8E8M0FNU
  return %1, %3, %5 : vector<2xf32>, bf16, f8E8M0FNU
}

// CHECK-LABEL: @one_rounding(
// CHECK-NEXT: arith.sitofp %arg0 : i54 to f32
// CHECK-NEXT: arith.uitofp %arg0 : i54 to f16
// CHECK-NEXT: return
func.func @one_rounding(%x: i54) -> (f32, f16) {
  %0 = arith.sitofp %x : i54 to f64
  %1 = arith.truncf %0 : f64 to f32
  %2 = arith.uitofp %x : i54 to f32
  %3 = arith.truncf %2 : f32 to f16
  return %1, %3 : f32, f16
}

// CHECK-LABEL: @conversion_to_nan(
// CHECK: arith.cmpf uno
func.func @conversion_to_nan(%x: i32) -> i1 {
  %one = arith.constant 1.0 : f8E4M3FN
  %0 = arith.sitofp %x : i32 to f8E4M3FN
  %1 = arith.cmpf uno, %0, %one : f8E4M3FN
  return %1 : i1
}
