// RUN: gomlir-opt %s --canonicalize | FileCheck %s

func.func @circular() -> (f32, f32, f32, f32, f32, f32, f32) {
  %k0 = arith.constant 0.5 : f32
  %0 = math.sin %k0 : f32
  %1 = math.cos %k0 : f32
  %2 = math.tan %k0 : f32
  %3 = math.asin %k0 : f32
  %4 = math.acos %k0 : f32
  %5 = math.atan %k0 : f32
  %k1 = arith.constant 2.0 : f32
  %6 = math.atan2 %k0, %k1 : f32
  return %0, %1, %2, %3, %4, %5, %6 : f32, f32, f32, f32, f32, f32, f32
}
// CHECK-LABEL: @circular(
// CHECK-NEXT: %cst = arith.constant 0.47942555 : f32
// CHECK-NEXT: %cst_0 = arith.constant 0.87758255 : f32
// CHECK-NEXT: %cst_1 = arith.constant 0.546302497 : f32
// CHECK-NEXT: %cst_2 = arith.constant 0.52359879 : f32
// CHECK-NEXT: %cst_3 = arith.constant 1.04719758 : f32
// CHECK-NEXT: %cst_4 = arith.constant 0.463647604 : f32
// CHECK-NEXT: %cst_5 = arith.constant 0.244978666 : f32
// CHECK-NEXT: return %cst, %cst_0, %cst_1, %cst_2, %cst_3, %cst_4, %cst_5 : f32, f32, f32, f32, f32, f32, f32

func.func @circular_kept(%x: f32) -> (f32, f16, f32) {
  %0 = math.sin %x : f32
  %k0 = arith.constant 0.5 : f16
  %1 = math.sin %k0 : f16
  %k1 = arith.constant 1.0 : f32
  %2 = math.atan2 %x, %k1 : f32
  return %0, %1, %2 : f32, f16, f32
}
// CHECK-LABEL: @circular_kept(
// CHECK-NEXT: %cst = arith.constant 1.000000e+00 : f32
// CHECK-NEXT: %cst_0 = arith.constant 5.000000e-01 : f16
// CHECK-NEXT: %0 = math.sin %arg0 : f32
// CHECK-NEXT: %1 = math.sin %cst_0 : f16
// CHECK-NEXT: %2 = math.atan2 %arg0, %cst : f32
// CHECK-NEXT: return %0, %1, %2 : f32, f16, f32

func.func @hyperbolic() -> (f32, f32, f32, f32, f32, f32) {
  %k0 = arith.constant 0.5 : f32
  %0 = math.sinh %k0 : f32
  %1 = math.cosh %k0 : f32
  %2 = math.tanh %k0 : f32
  %k1 = arith.constant 2.0 : f32
  %3 = math.asinh %k1 : f32
  %4 = math.acosh %k1 : f32
  %5 = math.atanh %k0 : f32
  return %0, %1, %2, %3, %4, %5 : f32, f32, f32, f32, f32, f32
}
// CHECK-LABEL: @hyperbolic(
// CHECK-NEXT: %cst = arith.constant 0.521095276 : f32
// CHECK-NEXT: %cst_0 = arith.constant 1.12762594 : f32
// CHECK-NEXT: %cst_1 = arith.constant 0.462117165 : f32
// CHECK-NEXT: %cst_2 = arith.constant 1.44363546 : f32
// CHECK-NEXT: %cst_3 = arith.constant 1.31695795 : f32
// CHECK-NEXT: %cst_4 = arith.constant 0.549306154 : f32
// CHECK-NEXT: return %cst, %cst_0, %cst_1, %cst_2, %cst_3, %cst_4 : f32, f32, f32, f32, f32, f32

func.func @exponential() -> (f32, f32, f32, f32, f32, f32) {
  %k0 = arith.constant 2.0 : f32
  %0 = math.exp %k0 : f32
  %k1 = arith.constant 3.0 : f32
  %1 = math.exp2 %k1 : f32
  %2 = math.expm1 %k0 : f32
  %k2 = arith.constant 0.5 : f32
  %3 = math.erf %k2 : f32
  %4 = math.erfc %k2 : f32
  %5 = math.powf %k1, %k0 : f32
  return %0, %1, %2, %3, %4, %5 : f32, f32, f32, f32, f32, f32
}
// CHECK-LABEL: @exponential(
// CHECK-NEXT: %cst = arith.constant 7.3890562 : f32
// CHECK-NEXT: %cst_0 = arith.constant 8.000000e+00 : f32
// CHECK-NEXT: %cst_1 = arith.constant 6.3890562 : f32
// CHECK-NEXT: %cst_2 = arith.constant 0.520499885 : f32
// CHECK-NEXT: %cst_3 = arith.constant 0.479500115 : f32
// CHECK-NEXT: %cst_4 = arith.constant 9.000000e+00 : f32
// CHECK-NEXT: return %cst, %cst_0, %cst_1, %cst_2, %cst_3, %cst_4 : f32, f32, f32, f32, f32, f32

func.func @exponential_kept(%x: f32) -> (f128, f32) {
  %k0 = arith.constant 2.0 : f128
  %0 = math.exp %k0 : f128
  %k1 = arith.constant 2.0 : f32
  %1 = math.powf %x, %k1 : f32
  return %0, %1 : f128, f32
}
// CHECK-LABEL: @exponential_kept(
// CHECK-NEXT: %cst = arith.constant 2.000000e+00 : f32
// CHECK-NEXT: %cst_0 = arith.constant 2.000000e+00 : f128
// CHECK-NEXT: %0 = math.exp %cst_0 : f128
// CHECK-NEXT: %1 = math.powf %arg0, %cst : f32
// CHECK-NEXT: return %0, %1 : f128, f32

func.func @logarithm() -> (f32, f32, f32, f32, f64) {
  %k0 = arith.constant 8.0 : f32
  %0 = math.log %k0 : f32
  %1 = math.log2 %k0 : f32
  %k1 = arith.constant 100.0 : f32
  %2 = math.log10 %k1 : f32
  %k2 = arith.constant -0.5 : f32
  %3 = math.log1p %k2 : f32
  %k3 = arith.constant 6.25 : f64
  %4 = math.sqrt %k3 : f64
  return %0, %1, %2, %3, %4 : f32, f32, f32, f32, f64
}
// CHECK-LABEL: @logarithm(
// CHECK-NEXT: %cst = arith.constant 2.07944155 : f32
// CHECK-NEXT: %cst_0 = arith.constant 3.000000e+00 : f32
// CHECK-NEXT: %cst_1 = arith.constant 2.000000e+00 : f32
// CHECK-NEXT: %cst_2 = arith.constant -0.693147182 : f32
// CHECK-NEXT: %cst_3 = arith.constant 2.500000e+00 : f64
// CHECK-NEXT: return %cst, %cst_0, %cst_1, %cst_2, %cst_3 : f32, f32, f32, f32, f64

func.func @logarithm_kept() -> (f32, f32, f32, f32, f32) {
  %k0 = arith.constant -1.0 : f32
  %0 = math.log %k0 : f32
  %1 = math.log2 %k0 : f32
  %2 = math.log10 %k0 : f32
  %k1 = arith.constant -2.0 : f32
  %3 = math.log1p %k1 : f32
  %4 = math.sqrt %k0 : f32
  return %0, %1, %2, %3, %4 : f32, f32, f32, f32, f32
}
// CHECK-LABEL: @logarithm_kept(
// CHECK-NEXT: %cst = arith.constant -2.000000e+00 : f32
// CHECK-NEXT: %cst_0 = arith.constant -1.000000e+00 : f32
// CHECK-NEXT: %0 = math.log %cst_0 : f32
// CHECK-NEXT: %1 = math.log2 %cst_0 : f32
// CHECK-NEXT: %2 = math.log10 %cst_0 : f32
// CHECK-NEXT: %3 = math.log1p %cst : f32
// CHECK-NEXT: %4 = math.sqrt %cst_0 : f32
// CHECK-NEXT: return %0, %1, %2, %3, %4 : f32, f32, f32, f32, f32

func.func @no_angle() -> f32 {
  %k0 = arith.constant 0.0 : f32
  %0 = math.atan2 %k0, %k0 : f32
  return %0 : f32
}
// CHECK-LABEL: @no_angle(
// CHECK-NEXT: %cst = arith.constant 0.000000e+00 : f32
// CHECK-NEXT: return %cst : f32

func.func @sign() -> (f16, f16, f16, f16) {
  %k0 = arith.constant -2.0 : f16
  %0 = math.absf %k0 : f16
  %k1 = arith.constant 3.0 : f16
  %1 = math.absf %k1 : f16
  %k2 = arith.constant 4.0 : f16
  %k3 = arith.constant -0.0 : f16
  %2 = math.copysign %k2, %k3 : f16
  %k4 = arith.constant -5.0 : f16
  %3 = math.copysign %k4, %k1 : f16
  return %0, %1, %2, %3 : f16, f16, f16, f16
}
// CHECK-LABEL: @sign(
// CHECK-NEXT: %cst = arith.constant 2.000000e+00 : f16
// CHECK-NEXT: %cst_0 = arith.constant 3.000000e+00 : f16
// CHECK-NEXT: %cst_1 = arith.constant -4.000000e+00 : f16
// CHECK-NEXT: %cst_2 = arith.constant 5.000000e+00 : f16
// CHECK-NEXT: return %cst, %cst_0, %cst_1, %cst_2 : f16, f16, f16, f16

func.func @sign_kept(%x: f16) -> f16 {
  %k0 = arith.constant 3.0 : f16
  %0 = math.copysign %x, %k0 : f16
  return %0 : f16
}
// CHECK-LABEL: @sign_kept(
// CHECK-NEXT: %cst = arith.constant 3.000000e+00 : f16
// CHECK-NEXT: %0 = math.copysign %arg0, %cst : f16
// CHECK-NEXT: return %0 : f16

func.func @whole() -> (f32, f32, f32, f32, f32, f16) {
  %k0 = arith.constant -2.5 : f32
  %0 = math.floor %k0 : f32
  %1 = math.ceil %k0 : f32
  %k1 = arith.constant -0.5 : f32
  %2 = math.ceil %k1 : f32
  %k2 = arith.constant 4.5 : f32
  %3 = math.round %k2 : f32
  %k3 = arith.constant -7.5 : f32
  %4 = math.trunc %k3 : f32
  %k4 = arith.constant 1.5 : f16
  %5 = math.floor %k4 : f16
  return %0, %1, %2, %3, %4, %5 : f32, f32, f32, f32, f32, f16
}
// CHECK-LABEL: @whole(
// CHECK-NEXT: %cst = arith.constant -3.000000e+00 : f32
// CHECK-NEXT: %cst_0 = arith.constant -2.000000e+00 : f32
// CHECK-NEXT: %cst_1 = arith.constant -0.000000e+00 : f32
// CHECK-NEXT: %cst_2 = arith.constant 5.000000e+00 : f32
// CHECK-NEXT: %cst_3 = arith.constant -7.000000e+00 : f32
// CHECK-NEXT: %cst_4 = arith.constant 1.000000e+00 : f16
// CHECK-NEXT: return %cst, %cst_0, %cst_1, %cst_2, %cst_3, %cst_4 : f32, f32, f32, f32, f32, f16

func.func @whole_kept(%x: f32) -> (f16, f32) {
  %k0 = arith.constant 1.5 : f16
  %0 = math.round %k0 : f16
  %1 = math.floor %x : f32
  return %0, %1 : f16, f32
}
// CHECK-LABEL: @whole_kept(
// CHECK-NEXT: %cst = arith.constant 1.500000e+00 : f16
// CHECK-NEXT: %0 = math.round %cst : f16
// CHECK-NEXT: %1 = math.floor %arg0 : f32
// CHECK-NEXT: return %0, %1 : f16, f32

func.func @ties_to_even() -> (f32, f32, f32) {
  %k0 = arith.constant 2.5 : f32
  %0 = math.roundeven %k0 : f32
  %k1 = arith.constant 3.5 : f32
  %1 = math.roundeven %k1 : f32
  %k2 = arith.constant -4.75 : f32
  %2 = math.roundeven %k2 : f32
  return %0, %1, %2 : f32, f32, f32
}
// CHECK-LABEL: @ties_to_even(
// CHECK-NEXT: %cst = arith.constant 2.000000e+00 : f32
// CHECK-NEXT: %cst_0 = arith.constant 4.000000e+00 : f32
// CHECK-NEXT: %cst_1 = arith.constant -5.000000e+00 : f32
// CHECK-NEXT: return %cst, %cst_0, %cst_1 : f32, f32, f32

func.func @classify() -> (i1, i1, i1, i1, i1, i1) {
  %k0 = arith.constant 0x7FC00000 : f32
  %0 = math.isnan %k0 : f32
  %k1 = arith.constant 1.0 : f32
  %1 = math.isnan %k1 : f32
  %k2 = arith.constant 0x7F800000 : f32
  %2 = math.isinf %k2 : f32
  %3 = math.isinf %k0 : f32
  %4 = math.isfinite %k1 : f32
  %5 = math.isfinite %k2 : f32
  return %0, %1, %2, %3, %4, %5 : i1, i1, i1, i1, i1, i1
}
// CHECK-LABEL: @classify(
// CHECK-NEXT: %true = arith.constant true
// CHECK-NEXT: %false = arith.constant false
// CHECK-NEXT: return %true, %false, %true, %false, %true, %false : i1, i1, i1, i1, i1, i1

func.func @classify_kept(%x: f32) -> i1 {
  %0 = math.isnan %x : f32
  return %0 : i1
}
// CHECK-LABEL: @classify_kept(
// CHECK-NEXT: %0 = math.isnan %arg0 : f32
// CHECK-NEXT: return %0 : i1

func.func @normal() -> (i1, i1, i1, i1) {
  %k0 = arith.constant 1.0 : f32
  %0 = math.isnormal %k0 : f32
  %k1 = arith.constant 0.0 : f32
  %1 = math.isnormal %k1 : f32
  %k2 = arith.constant 0x00000001 : f32
  %2 = math.isnormal %k2 : f32
  %k3 = arith.constant 0x00800000 : f32
  %3 = math.isnormal %k3 : f32
  return %0, %1, %2, %3 : i1, i1, i1, i1
}
// CHECK-LABEL: @normal(
// CHECK-NEXT: %true = arith.constant true
// CHECK-NEXT: %false = arith.constant false
// CHECK-NEXT: return %true, %false, %false, %true : i1, i1, i1, i1

func.func @count_bits() -> (i8, i8, i8, i8, i8, i8, i8) {
  %k0 = arith.constant -7 : i8
  %0 = math.absi %k0 : i8
  %k1 = arith.constant -128 : i8
  %1 = math.absi %k1 : i8
  %k2 = arith.constant 12 : i8
  %2 = math.ctlz %k2 : i8
  %3 = math.cttz %k2 : i8
  %k3 = arith.constant -5 : i8
  %4 = math.ctpop %k3 : i8
  %k4 = arith.constant 0 : i8
  %5 = math.ctlz %k4 : i8
  %6 = math.cttz %k4 : i8
  return %0, %1, %2, %3, %4, %5, %6 : i8, i8, i8, i8, i8, i8, i8
}
// CHECK-LABEL: @count_bits(
// CHECK-NEXT: %c7_i8 = arith.constant 7 : i8
// CHECK-NEXT: %c-128_i8 = arith.constant -128 : i8
// CHECK-NEXT: %c4_i8 = arith.constant 4 : i8
// CHECK-NEXT: %c2_i8 = arith.constant 2 : i8
// CHECK-NEXT: %c8_i8 = arith.constant 8 : i8
// CHECK-NEXT: return %c7_i8, %c-128_i8, %c4_i8, %c2_i8, %c7_i8, %c8_i8, %c8_i8 : i8, i8, i8, i8, i8, i8, i8

func.func @count_bits_kept(%x: i8) -> i8 {
  %0 = math.ctpop %x : i8
  return %0 : i8
}
// CHECK-LABEL: @count_bits_kept(
// CHECK-NEXT: %0 = math.ctpop %arg0 : i8
// CHECK-NEXT: return %0 : i8

func.func @integer_power() -> (i8, i8, i8, i8, i8) {
  %k0 = arith.constant 3 : i8
  %k1 = arith.constant 4 : i8
  %0 = math.ipowi %k0, %k1 : i8
  %k2 = arith.constant 5 : i8
  %1 = math.ipowi %k0, %k2 : i8
  %k3 = arith.constant 0 : i8
  %2 = math.ipowi %k0, %k3 : i8
  %k4 = arith.constant -1 : i8
  %3 = math.ipowi %k0, %k4 : i8
  %k5 = arith.constant -3 : i8
  %4 = math.ipowi %k4, %k5 : i8
  return %0, %1, %2, %3, %4 : i8, i8, i8, i8, i8
}
// CHECK-LABEL: @integer_power(
// CHECK-NEXT: %c81_i8 = arith.constant 81 : i8
// CHECK-NEXT: %c-13_i8 = arith.constant -13 : i8
// CHECK-NEXT: %c1_i8 = arith.constant 1 : i8
// CHECK-NEXT: %c0_i8 = arith.constant 0 : i8
// CHECK-NEXT: %c-1_i8 = arith.constant -1 : i8
// CHECK-NEXT: return %c81_i8, %c-13_i8, %c1_i8, %c0_i8, %c-1_i8 : i8, i8, i8, i8, i8

func.func @integer_power_kept(%x: i8) -> (i8, i8) {
  %k0 = arith.constant 0 : i8
  %k1 = arith.constant -1 : i8
  %0 = math.ipowi %k0, %k1 : i8
  %k2 = arith.constant 2 : i8
  %1 = math.ipowi %x, %k2 : i8
  return %0, %1 : i8, i8
}
// CHECK-LABEL: @integer_power_kept(
// CHECK-NEXT: %c2_i8 = arith.constant 2 : i8
// CHECK-NEXT: %c0_i8 = arith.constant 0 : i8
// CHECK-NEXT: %c-1_i8 = arith.constant -1 : i8
// CHECK-NEXT: %0 = math.ipowi %c0_i8, %c-1_i8 : i8
// CHECK-NEXT: %1 = math.ipowi %arg0, %c2_i8 : i8
// CHECK-NEXT: return %0, %1 : i8, i8

func.func @lanes() -> (vector<2xf32>, vector<2xf32>) {
  %k0 = arith.constant dense<[4.0, 9.0]> : vector<2xf32>
  %0 = math.sqrt %k0 : vector<2xf32>
  %k1 = arith.constant dense<[-1.0, 5.0]> : vector<2xf32>
  %1 = math.absf %k1 : vector<2xf32>
  return %0, %1 : vector<2xf32>, vector<2xf32>
}
// CHECK-LABEL: @lanes(
// CHECK-NEXT: %cst = arith.constant dense<[2.000000e+00, 3.000000e+00]> : vector<2xf32>
// CHECK-NEXT: %cst_0 = arith.constant dense<[1.000000e+00, 5.000000e+00]> : vector<2xf32>
// CHECK-NEXT: return %cst, %cst_0 : vector<2xf32>, vector<2xf32>

func.func @lanes_kept() -> vector<2xf32> {
  %k0 = arith.constant dense<[4.0, -9.0]> : vector<2xf32>
  %0 = math.sqrt %k0 : vector<2xf32>
  return %0 : vector<2xf32>
}
// CHECK-LABEL: @lanes_kept(
// CHECK-NEXT: %cst = arith.constant dense<[4.000000e+00, -9.000000e+00]> : vector<2xf32>
// CHECK-NEXT: %0 = math.sqrt %cst : vector<2xf32>
// CHECK-NEXT: return %0 : vector<2xf32>
