// RUN: gomlir-opt %s --canonicalize | FileCheck %s

func.func @compute() -> (f32, f32, f32, f32, f32, f32) {
  %k0 = arith.constant 1.5 : f32
  %k1 = arith.constant 2.25 : f32
  %0 = arith.addf %k0, %k1 : f32
  %1 = arith.subf %k0, %k1 : f32
  %2 = arith.mulf %k0, %k1 : f32
  %k2 = arith.constant 1.0 : f32
  %k3 = arith.constant 3.0 : f32
  %3 = arith.divf %k2, %k3 : f32
  %k4 = arith.constant -7.5 : f32
  %k5 = arith.constant 2.0 : f32
  %4 = arith.remf %k4, %k5 : f32
  %5 = arith.negf %k0 : f32
  return %0, %1, %2, %3, %4, %5 : f32, f32, f32, f32, f32, f32
}
// CHECK-LABEL: @compute(
// CHECK-NEXT: %cst = arith.constant 3.750000e+00 : f32
// CHECK-NEXT: %cst_0 = arith.constant -7.500000e-01 : f32
// CHECK-NEXT: %cst_1 = arith.constant 3.375000e+00 : f32
// CHECK-NEXT: %cst_2 = arith.constant 0.333333343 : f32
// CHECK-NEXT: %cst_3 = arith.constant -1.500000e+00 : f32
// CHECK-NEXT: return %cst, %cst_0, %cst_1, %cst_2, %cst_3, %cst_3 : f32, f32, f32, f32, f32, f32

func.func @round_to_format() -> (f16, f16, bf16, f8E4M3FN) {
  %k0 = arith.constant 2048.0 : f16
  %k1 = arith.constant 3.0 : f16
  %0 = arith.addf %k0, %k1 : f16
  %k2 = arith.constant 300.0 : f16
  %1 = arith.mulf %k2, %k2 : f16
  %k3 = arith.constant 1.0 : bf16
  %k4 = arith.constant 3.0 : bf16
  %2 = arith.divf %k3, %k4 : bf16
  %k5 = arith.constant 16.0 : f8E4M3FN
  %k6 = arith.constant 3.0 : f8E4M3FN
  %3 = arith.addf %k5, %k6 : f8E4M3FN
  return %0, %1, %2, %3 : f16, f16, bf16, f8E4M3FN
}
// CHECK-LABEL: @round_to_format(
// CHECK-NEXT: %cst = arith.constant 2.052000e+03 : f16
// CHECK-NEXT: %cst_0 = arith.constant 0x7C00 : f16
// CHECK-NEXT: %cst_1 = arith.constant 3.339840e-01 : bf16
// CHECK-NEXT: %cst_2 = arith.constant 2.000000e+01 : f8E4M3FN
// CHECK-NEXT: return %cst, %cst_0, %cst_1, %cst_2 : f16, f16, bf16, f8E4M3FN

func.func @wide() -> (f128, f80, f128, f128) {
  %k0 = arith.constant 1.0 : f128
  %k1 = arith.constant 3.0 : f128
  %0 = arith.divf %k0, %k1 : f128
  %k2 = arith.constant 1.0 : f80
  %k3 = arith.constant 3.0 : f80
  %1 = arith.divf %k2, %k3 : f80
  %k4 = arith.constant 7.5 : f128
  %k5 = arith.constant 2.0 : f128
  %2 = arith.remf %k4, %k5 : f128
  %3 = arith.subf %k1, %k1 : f128
  return %0, %1, %2, %3 : f128, f80, f128, f128
}
// CHECK-LABEL: @wide(
// CHECK-NEXT: %cst = arith.constant 0.333333333333333333333333333333333317 : f128
// CHECK-NEXT: %cst_0 = arith.constant 0.333333333333333333342 : f80
// CHECK-NEXT: %cst_1 = arith.constant 1.500000e+00 : f128
// CHECK-NEXT: %cst_2 = arith.constant 0.000000e+00 : f128
// CHECK-NEXT: return %cst, %cst_0, %cst_1, %cst_2 : f128, f80, f128, f128

func.func @special_results() -> (f32, f32, f32, f32) {
  %k0 = arith.constant -1.0 : f32
  %k1 = arith.constant 0.0 : f32
  %0 = arith.divf %k0, %k1 : f32
  %1 = arith.divf %k1, %k1 : f32
  %k2 = arith.constant 0x7FC00001 : f32
  %k3 = arith.constant 1.0 : f32
  %2 = arith.addf %k2, %k3 : f32
  %k4 = arith.constant 2.0 : f32
  %k5 = arith.constant 0x7F800000 : f32
  %3 = arith.remf %k4, %k5 : f32
  return %0, %1, %2, %3 : f32, f32, f32, f32
}
// CHECK-LABEL: @special_results(
// CHECK-NEXT: %cst = arith.constant 0xFF800000 : f32
// CHECK-NEXT: %cst_0 = arith.constant 0x7FC00000 : f32
// CHECK-NEXT: %cst_1 = arith.constant 0x7FC00001 : f32
// CHECK-NEXT: %cst_2 = arith.constant 2.000000e+00 : f32
// CHECK-NEXT: return %cst, %cst_0, %cst_1, %cst_2 : f32, f32, f32, f32

func.func @lanes() -> (vector<2xf32>, vector<2xf32>) {
  %k0 = arith.constant dense<[1.0, 2.0]> : vector<2xf32>
  %k1 = arith.constant dense<0.5> : vector<2xf32>
  %0 = arith.addf %k0, %k1 : vector<2xf32>
  %k2 = arith.constant dense<[1.0, -0.0]> : vector<2xf32>
  %1 = arith.negf %k2 : vector<2xf32>
  return %0, %1 : vector<2xf32>, vector<2xf32>
}
// CHECK-LABEL: @lanes(
// CHECK-NEXT: %cst = arith.constant dense<[1.500000e+00, 2.500000e+00]> : vector<2xf32>
// CHECK-NEXT: %cst_0 = arith.constant dense<[-1.000000e+00, 0.000000e+00]> : vector<2xf32>
// CHECK-NEXT: return %cst, %cst_0 : vector<2xf32>, vector<2xf32>

func.func @neutral(%x: f32) -> (f32, f32, f32, f32) {
  %k0 = arith.constant -0.0 : f32
  %0 = arith.addf %x, %k0 : f32
  %k1 = arith.constant 0.0 : f32
  %1 = arith.subf %x, %k1 : f32
  %k2 = arith.constant 1.0 : f32
  %2 = arith.mulf %x, %k2 : f32
  %3 = arith.divf %x, %k2 : f32
  return %0, %1, %2, %3 : f32, f32, f32, f32
}
// CHECK-LABEL: @neutral(
// CHECK-NEXT: return %arg0, %arg0, %arg0, %arg0 : f32, f32, f32, f32

func.func @neutral_kept(%x: f32) -> (f32, f32, f32, f32) {
  %k0 = arith.constant 0.0 : f32
  %0 = arith.addf %x, %k0 : f32
  %k1 = arith.constant -0.0 : f32
  %1 = arith.subf %x, %k1 : f32
  %k2 = arith.constant 1.0 : f32
  %2 = arith.divf %k2, %x : f32
  %3 = arith.subf %x, %x : f32
  return %0, %1, %2, %3 : f32, f32, f32, f32
}
// CHECK-LABEL: @neutral_kept(
// CHECK-NEXT: %cst = arith.constant 1.000000e+00 : f32
// CHECK-NEXT: %cst_0 = arith.constant -0.000000e+00 : f32
// CHECK-NEXT: %cst_1 = arith.constant 0.000000e+00 : f32
// CHECK-NEXT: %0 = arith.addf %arg0, %cst_1 : f32
// CHECK-NEXT: %1 = arith.subf %arg0, %cst_0 : f32
// CHECK-NEXT: %2 = arith.divf %cst, %arg0 : f32
// CHECK-NEXT: %3 = arith.subf %arg0, %arg0 : f32
// CHECK-NEXT: return %0, %1, %2, %3 : f32, f32, f32, f32

func.func @times_zero(%x: f32) -> f32 {
  %k0 = arith.constant 0.0 : f32
  %0 = arith.mulf %x, %k0 fastmath<nnan,nsz> : f32
  return %0 : f32
}
// CHECK-LABEL: @times_zero(
// CHECK-NEXT: %cst = arith.constant 0.000000e+00 : f32
// CHECK-NEXT: return %cst : f32

func.func @times_zero_kept(%x: f32) -> (f32, f32) {
  %k0 = arith.constant 0.0 : f32
  %0 = arith.mulf %x, %k0 : f32
  %1 = arith.mulf %x, %k0 fastmath<nnan> : f32
  return %0, %1 : f32, f32
}
// CHECK-LABEL: @times_zero_kept(
// CHECK-NEXT: %cst = arith.constant 0.000000e+00 : f32
// CHECK-NEXT: %0 = arith.mulf %arg0, %cst : f32
// CHECK-NEXT: %1 = arith.mulf %arg0, %cst fastmath<nnan> : f32
// CHECK-NEXT: return %0, %1 : f32, f32

func.func @extremes() -> (f32, f32, f32, f32, f32, f32) {
  %k0 = arith.constant 1.0 : f32
  %k1 = arith.constant 2.0 : f32
  %0 = arith.maximumf %k0, %k1 : f32
  %1 = arith.minimumf %k0, %k1 : f32
  %k2 = arith.constant 3.0 : f32
  %k3 = arith.constant 4.0 : f32
  %2 = arith.maxnumf %k2, %k3 : f32
  %3 = arith.minnumf %k2, %k3 : f32
  %k4 = arith.constant -0.0 : f32
  %k5 = arith.constant 0.0 : f32
  %4 = arith.maximumf %k4, %k5 : f32
  %5 = arith.minimumf %k5, %k4 : f32
  return %0, %1, %2, %3, %4, %5 : f32, f32, f32, f32, f32, f32
}
// CHECK-LABEL: @extremes(
// CHECK-NEXT: %cst = arith.constant 2.000000e+00 : f32
// CHECK-NEXT: %cst_0 = arith.constant 1.000000e+00 : f32
// CHECK-NEXT: %cst_1 = arith.constant 4.000000e+00 : f32
// CHECK-NEXT: %cst_2 = arith.constant 3.000000e+00 : f32
// CHECK-NEXT: %cst_3 = arith.constant 0.000000e+00 : f32
// CHECK-NEXT: %cst_4 = arith.constant -0.000000e+00 : f32
// CHECK-NEXT: return %cst, %cst_0, %cst_1, %cst_2, %cst_3, %cst_4 : f32, f32, f32, f32, f32, f32

func.func @extremes_of_nan(%x: f32) -> (f32, f32, f32, f32, f32) {
  %k0 = arith.constant 0x7FC00000 : f32
  %k1 = arith.constant 1.0 : f32
  %0 = arith.maximumf %k0, %k1 : f32
  %1 = arith.minimumf %k0, %k1 : f32
  %2 = arith.maxnumf %k0, %k1 : f32
  %3 = arith.minnumf %x, %k0 : f32
  %4 = arith.maxnumf %x, %k0 : f32
  return %0, %1, %2, %3, %4 : f32, f32, f32, f32, f32
}
// CHECK-LABEL: @extremes_of_nan(
// CHECK-NEXT: %cst = arith.constant 0x7FC00000 : f32
// CHECK-NEXT: %cst_0 = arith.constant 1.000000e+00 : f32
// CHECK-NEXT: return %cst, %cst, %cst_0, %arg0, %arg0 : f32, f32, f32, f32, f32

func.func @extremes_of_infinity(%x: f32) -> (f32, f32) {
  %k0 = arith.constant 0xFF800000 : f32
  %0 = arith.maximumf %x, %k0 : f32
  %k1 = arith.constant 0x7F800000 : f32
  %1 = arith.minimumf %x, %k1 : f32
  return %0, %1 : f32, f32
}
// CHECK-LABEL: @extremes_of_infinity(
// CHECK-NEXT: return %arg0, %arg0 : f32, f32

func.func @extremes_of_infinity_kept(%x: f32) -> (f32, f32, f32) {
  %k0 = arith.constant 0x7F800000 : f32
  %0 = arith.maximumf %x, %k0 : f32
  %k1 = arith.constant 0xFF800000 : f32
  %1 = arith.maxnumf %x, %k1 : f32
  %2 = arith.minnumf %x, %k0 : f32
  return %0, %1, %2 : f32, f32, f32
}
// CHECK-LABEL: @extremes_of_infinity_kept(
// CHECK-NEXT: %cst = arith.constant 0xFF800000 : f32
// CHECK-NEXT: %cst_0 = arith.constant 0x7F800000 : f32
// CHECK-NEXT: %0 = arith.maximumf %arg0, %cst_0 : f32
// CHECK-NEXT: %1 = arith.maxnumf %arg0, %cst : f32
// CHECK-NEXT: %2 = arith.minnumf %arg0, %cst_0 : f32
// CHECK-NEXT: return %0, %1, %2 : f32, f32, f32

func.func @extreme_of_one_value(%x: f32) -> (f32, f32, f32, f32) {
  %0 = arith.maximumf %x, %x : f32
  %1 = arith.minimumf %x, %x : f32
  %2 = arith.maxnumf %x, %x : f32
  %3 = arith.minnumf %x, %x : f32
  return %0, %1, %2, %3 : f32, f32, f32, f32
}
// CHECK-LABEL: @extreme_of_one_value(
// CHECK-NEXT: return %arg0, %arg0, %arg0, %arg0 : f32, f32, f32, f32

func.func @cancel_negations(%x: f32, %y: f32) -> (f32, f32, f32) {
  %0 = arith.negf %x : f32
  %1 = arith.negf %0 : f32
  %2 = arith.negf %y : f32
  %3 = arith.mulf %0, %2 fastmath<nnan> : f32
  %4 = arith.divf %0, %2 : f32
  return %1, %3, %4 : f32, f32, f32
}
// CHECK-LABEL: @cancel_negations(
// CHECK-NEXT: %0 = arith.mulf %arg0, %arg1 fastmath<nnan> : f32
// CHECK-NEXT: %1 = arith.divf %arg0, %arg1 : f32
// CHECK-NEXT: return %arg0, %0, %1 : f32, f32, f32

func.func @cancel_negations_kept(%x: f32, %y: f32) -> (f32, f32) {
  %0 = arith.negf %x : f32
  %1 = arith.mulf %0, %y : f32
  %2 = arith.negf %y : f32
  %3 = arith.addf %0, %2 : f32
  return %1, %3 : f32, f32
}
// CHECK-LABEL: @cancel_negations_kept(
// CHECK-NEXT: %0 = arith.negf %arg0 : f32
// CHECK-NEXT: %1 = arith.mulf %0, %arg1 : f32
// CHECK-NEXT: %2 = arith.negf %arg1 : f32
// CHECK-NEXT: %3 = arith.addf %0, %2 : f32
// CHECK-NEXT: return %1, %3 : f32, f32
