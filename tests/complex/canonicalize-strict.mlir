// RUN: gomlir-opt %s --canonicalize | FileCheck %s

!c = complex<f32>

// CHECK-LABEL: @rounding(
// CHECK: return %1, %3
func.func @rounding(%x: !c, %y: !c) -> (!c, !c) {
  %0 = complex.sub %x, %y : !c
  %1 = complex.add %y, %0 fastmath<fast> : !c
  %2 = complex.add %x, %y fastmath<fast> : !c
  %3 = complex.sub %2, %y : !c
  return %1, %3 : !c, !c
}

// CHECK-LABEL: @zeros(
// CHECK: %0 = complex.add %arg0
// CHECK-NEXT: %1 = complex.sub %arg0
// CHECK-NEXT: return %arg0, %arg0, %0, %1
func.func @zeros(%x: !c) -> (!c, !c, !c, !c) {
  %plus = complex.constant [0.0 : f32, 0.0 : f32] : !c
  %minus = complex.constant [-0.0 : f32, -0.0 : f32] : !c
  %mixed = complex.constant [-0.0 : f32, 0.0 : f32] : !c
  %0 = complex.add %x, %minus : !c
  %1 = complex.sub %x, %plus : !c
  %2 = complex.add %x, %mixed : !c
  %3 = complex.sub %x, %mixed : !c
  return %0, %1, %2, %3 : !c, !c, !c, !c
}

// CHECK-LABEL: @one(
// CHECK: return %0, %1, %2
func.func @one(%x: !c) -> (!c, !c, !c) {
  %one = complex.constant [1.0 : f32, 0.0 : f32] : !c
  %infinite = complex.constant [0x7F800000 : f32, 2.0 : f32] : !c
  %0 = complex.mul %x, %one fastmath<nnan> : !c
  %1 = complex.div %x, %one fastmath<nsz> : !c
  %2 = complex.mul %infinite, %one : !c
  return %0, %1, %2 : !c, !c, !c
}

// CHECK-LABEL: @logarithms(
// CHECK: return %1, %3
func.func @logarithms(%x: !c) -> (!c, !c) {
  %0 = complex.exp %x fastmath<fast> : !c
  %1 = complex.log %0 fastmath<fast> : !c
  %2 = complex.log %x : !c
  %3 = complex.exp %2 : !c
  return %1, %3 : !c, !c
}

// CHECK-LABEL: @constants_that_come_back(
// CHECK-NEXT: %cst = complex.constant [1.000000e+00 : f32, 0.000000e+00 : f32]
// CHECK-NEXT: return %cst, %cst, %cst, %cst
func.func @constants_that_come_back() -> (!c, !c, !c, !c) {
  %x = complex.constant [1.0 : f32, 0.0 : f32] : !c
  %y = complex.constant [4.0 : f32, 2.0 : f32] : !c
  %0 = complex.add %x, %y : !c
  %1 = complex.sub %0, %y : !c
  %2 = complex.exp %x : !c
  %3 = complex.log %2 : !c
  %4 = complex.log %x : !c
  %5 = complex.exp %4 : !c
  %6 = complex.div %x, %x : !c
  return %1, %3, %5, %6 : !c, !c, !c, !c
}

// CHECK-LABEL: @constants_that_change(
// CHECK: return %1, %3
func.func @constants_that_change() -> (!c, !c) {
  %x = complex.constant [1.0 : f32, 4.0 : f32] : !c
  %y = complex.constant [1.0e9 : f32, 0.0 : f32] : !c
  %0 = complex.add %x, %y : !c
  %1 = complex.sub %0, %y : !c
  %2 = complex.exp %x : !c
  %3 = complex.log %2 : !c
  return %1, %3 : !c, !c
}
